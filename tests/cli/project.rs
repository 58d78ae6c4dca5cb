//! A scratch project with a home folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A sentence with one misspelling that is safe to fix, and the same sentence corrected.
pub const TYPO: &str = "We will recieve the message.\n";
pub const FIXED: &str = "We will receive the message.\n";
/// Another misspelling.
pub const OTHER_TYPO: &str = "Keep the two files in seperate folders.\n";

pub struct Project {
    _scratch: TempDir,
    pub root: PathBuf,
}

impl Project {
    /// A project with no mark of a workspace.
    pub fn loose(files: &[(&str, &str)]) -> Self {
        let scratch = TempDir::new().unwrap();
        let root = spelt::internals::workspace::real_path(scratch.path()).unwrap().join("project");
        fs::create_dir(&root).unwrap();
        let project = Self { _scratch: scratch, root };
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    /// A project that looks like a git checkout.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self::loose(files);
        fs::create_dir_all(project.path(".git")).unwrap();
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        spelt::internals::workspace::absolute(&self.root, Path::new(name))
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// A program that starts in the project. The user's settings are in `../config`, and the cache in `../cache`.
    pub fn program(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.current_dir(&self.root).env("HOME", self.path("../home")).env("GIT_CONFIG_NOSYSTEM", "1");
        command.envs(["XDG_CONFIG_HOME", "APPDATA"].map(|name| (name, self.path("../config"))));
        command.envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, self.path("../cache"))));
        for name in ["CLICOLOR_FORCE", "DICPATH", "GITHUB_WORKSPACE", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(name);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// spelt, with arguments that are split at spaces.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(&crate::binary::path());
        command.args(args.split_whitespace());
        command
    }

    pub fn spelt(&self, args: &str) -> Output {
        run(&mut self.command(args), "")
    }

    pub fn pipe(&self, args: &str, input: impl AsRef<[u8]>) -> Output {
        run(&mut self.command(args), input)
    }

    pub fn json(&self, args: &str) -> Output {
        self.spelt(&format!("check --format json {args}"))
    }

    /// Each finding as `path:line:column word`, from a check that met no error.
    #[track_caller]
    pub fn findings(&self, args: &str) -> Vec<String> {
        self.json(args).findings()
    }

    /// The path of each finding.
    #[track_caller]
    pub fn flagged(&self, args: &str) -> Vec<String> {
        self.json(args).field("path")
    }

    /// The word of each finding.
    #[track_caller]
    pub fn words(&self, args: &str) -> Vec<String> {
        self.json(args).field("word")
    }

    #[track_caller]
    pub fn git(&self, args: &[&str]) {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
        run(self.program("git").args(identity).args(args), "").exits(0);
    }
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The program may end without reading.
    std::thread::spawn(move || _ = stdin.write_all(&input));
    child.wait_with_output().unwrap().into()
}

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Self {
        let [stdout, stderr] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Self { status: output.status.code().unwrap(), bytes: output.stdout, stdout, stderr }
    }
}

impl Output {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "stdout: {}\nstderr: {}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        assert!(self.stderr.contains(message), "{message:?} is not in: {}", self.stderr);
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.stderr.contains(text) && !self.stdout.contains(text), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn rows(&self) -> Vec<Value> {
        assert_eq!(self.status, i32::from(!self.stdout.is_empty()), "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn field(&self, name: &str) -> Vec<String> {
        self.rows().iter().map(|row| row[name].as_str().unwrap().to_owned()).collect()
    }

    #[track_caller]
    pub fn findings(&self) -> Vec<String> {
        let place = |row: &Value| {
            format!(
                "{}:{}:{} {}",
                row["path"].as_str().unwrap(),
                row["line"],
                row["column"],
                row["word"].as_str().unwrap()
            )
        };
        self.rows().iter().map(place).collect()
    }
}

pub const NONE: [&str; 0] = [];

/// A text in each way that people save one.
pub fn saved_forms(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("LF", text.into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no final line end", text.trim_end().into()),
        ("byte order mark", windows.clone().into()),
        ("UTF-16LE", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", windows.encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ]
}
