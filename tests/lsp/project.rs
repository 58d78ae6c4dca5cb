//! A folder of files, and a user with no settings.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use tower_lsp::lsp_types::Url;

use crate::client::Client;

pub struct Project {
    _home: TempDir,
    pub root: PathBuf,
}

impl Project {
    /// A version-control root with these files.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let project =
            Self { root: spelt::internals::workspace::real_path(home.path()).unwrap().join("project"), _home: home };
        fs::create_dir_all(project.path(".git")).unwrap();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    /// A name may start with `../` to leave the root.
    pub fn path(&self, name: &str) -> PathBuf {
        spelt::internals::workspace::absolute(&self.root, Path::new(name))
    }

    /// A name with a colon is a URI already.
    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') { name.into() } else { Url::from_file_path(self.path(name)).unwrap().into() }
    }

    /// The reverse of [`Self::uri`].
    pub fn name(&self, uri: &str) -> String {
        let within = |folder: &str| uri.strip_prefix(&format!("{}/", self.uri(folder)));
        within("").map(String::from).or(within("..").map(|name| format!("../{name}"))).unwrap_or(uri.into())
    }

    pub fn folder(&self, name: &str) -> Value {
        json!({ "uri": self.uri(name), "name": name })
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn spelt(&self) -> Command {
        let mut command = Command::new(crate::binary::path());
        command.current_dir(&self.root).env("HOME", self.path(".."));
        for (variable, folder) in [
            ("XDG_CONFIG_HOME", "../config"),
            ("XDG_DATA_HOME", "../data"),
            ("APPDATA", "../config"),
            ("XDG_CACHE_HOME", "../cache"),
            ("LOCALAPPDATA", "../cache"),
        ] {
            command.env(variable, self.path(folder));
        }
        command
    }

    pub fn start(&self) -> Client<'_> {
        self.start_with(json!({}))
    }

    /// `params` replace those of a plain `initialize`. The client takes code actions unless they say otherwise.
    pub fn start_with(&self, params: Value) -> Client<'_> {
        let mut client = Client::spawn(self);
        let mut all = json!({ "capabilities": {}, "workspaceFolders": [self.folder("")] });
        all.as_object_mut().unwrap().extend(params.as_object().unwrap().clone());
        if all.pointer("/capabilities/textDocument/codeAction").is_none() {
            let literals = json!({ "codeActionKind": { "valueSet": ["quickfix"] } });
            all["capabilities"]["textDocument"]["codeAction"] = json!({ "codeActionLiteralSupport": literals });
        }
        client.request("initialize", all);
        client.notify("initialized", json!({}));
        client
    }
}
