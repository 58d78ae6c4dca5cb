//! Running git so that a repository's configuration cannot make it run anything else.
//!
//! Only commands that read stored objects are used. Those that look at the work tree would run filters.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, bail};

use crate::text::MAX_TEXT_BYTES;

const NO_GIT: &str = "--since needs git, which cannot be run";

fn command(top: &Path, args: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.arg("-C").arg(top).args(["--no-pager", "--no-optional-locks", "-c", "core.fsmonitor="]).args(args);
    // A partial clone would fetch missing objects, through programs that its configuration names.
    git.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "none").stdin(Stdio::null());
    git
}

/// What a command prints.
pub fn output(top: &Path, args: &[&str]) -> anyhow::Result<Vec<u8>> {
    let output = command(top, args).output().context(NO_GIT)?;
    if !output.status.success() {
        bail!("git says: {}", String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or("it failed"));
    }
    Ok(output.stdout)
}

/// One git process that hands over any number of stored files. It ends when its input closes.
pub struct Blobs {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Blobs {
    pub fn open(top: &Path) -> anyhow::Result<Self> {
        let mut git = command(top, &["cat-file", "--batch"]);
        let mut process =
            git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().context(NO_GIT)?;
        let replies = BufReader::new(process.stdout.take().context(NO_GIT)?);
        Ok(Self { process, replies })
    }

    /// The bytes of a file, as far as the size limit.
    pub fn read(&mut self, id: &str) -> anyhow::Result<Vec<u8>> {
        let mut header = String::new();
        writeln!(self.process.stdin.as_ref().context(NO_GIT)?, "{id}")?;
        self.replies.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
        let size = size.context("its old text is not in this clone; fetch the full history")?;
        let (mut bytes, mut reply) = (Vec::new(), self.replies.by_ref().take(size + 1));
        reply.by_ref().take(size.min(MAX_TEXT_BYTES as u64)).read_to_end(&mut bytes)?;
        std::io::copy(&mut reply, &mut std::io::sink())?;
        Ok(bytes)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}
