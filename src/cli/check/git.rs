//! Reading files out of git's store.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use anyhow::Context;

use crate::text::MAX_TEXT_BYTES;
use crate::workspace::git::command;

const NO_GIT: &str = "git cannot be run";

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
