//! A client that fails its test if the server says anything that the test does not read, apart from its debug log.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::project::Project;
use crate::text;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client<'a> {
    pub project: &'a Project,
    pub process: Child,
    inbox: Receiver<Value>,
    pub unread: VecDeque<Value>,
    last_id: u64,
    /// It answers the server's requests as an editor with no settings does, and passes over progress.
    pub grants_requests: bool,
    /// The text and version of each open document, by name.
    pub buffers: BTreeMap<String, (String, i64)>,
    /// The diagnostics that an editor would be showing, by name.
    pub shown: BTreeMap<String, Vec<Value>>,
}

fn read_message(source: &mut BufReader<ChildStdout>) -> Option<Value> {
    let mut header = String::new();
    while !header.ends_with("\r\n\r\n") {
        source.read_line(&mut header).ok().filter(|&read| read > 0)?;
    }
    let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
    source.read_exact(&mut body).ok()?;
    Some(serde_json::from_slice(&body).unwrap())
}

/// The first word that a diagnostic's message quotes.
pub fn word(diagnostic: &Value) -> &str {
    diagnostic["message"].as_str().unwrap().split('"').nth(1).unwrap()
}

impl<'a> Client<'a> {
    pub fn spawn(project: &'a Project) -> Self {
        let mut command = project.spelt();
        let mut process =
            command.args(["lsp", "--stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (sender, inbox) = mpsc::channel();
        let mut source = BufReader::new(process.stdout.take().unwrap());
        std::thread::spawn(move || std::iter::from_fn(|| read_message(&mut source)).try_for_each(|it| sender.send(it)));
        Self {
            project,
            process,
            inbox,
            unread: VecDeque::new(),
            last_id: 0,
            grants_requests: false,
            buffers: BTreeMap::new(),
            shown: BTreeMap::new(),
        }
    }

    pub fn send_bytes(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.process.stdin.as_mut().unwrap().write_all(&[header.as_bytes(), body].concat()).unwrap();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        self.send_bytes(message.to_string().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({ "method": method, "params": params }));
    }

    /// Sends a request, and gives its id.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
        self.last_id
    }

    pub fn response(&mut self, id: u64) -> Value {
        self.take(|message| message["id"] == id && message["method"].is_null())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut response = self.response(id);
        assert_eq!(response["error"], Value::Null, "{method}");
        response["result"].take()
    }

    fn receive(&mut self, message: Value) {
        match message["method"].as_str().filter(|_| self.grants_requests) {
            Some("$/progress") => {}
            Some(_) if !message["id"].is_null() => {
                let sections = message["params"]["items"].as_array().map(|items| vec![Value::Null; items.len()]);
                self.send(json!({ "id": message["id"], "result": sections }));
            }
            _ => self.unread.push_back(message),
        }
    }

    /// Reads the first message that `wanted` takes.
    pub fn take(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let mut found = self.unread.iter().position(&wanted);
        while found.is_none() {
            let message =
                self.inbox.recv_timeout(PATIENCE).unwrap_or_else(|end| panic!("{end}; unread: {:#?}", self.unread));
            found = wanted(&message).then_some(self.unread.len());
            self.receive(message);
        }
        let message = self.unread.remove(found.unwrap()).unwrap();
        if message["method"] == "textDocument/publishDiagnostics" {
            let name = self.project.name(message["params"]["uri"].as_str().unwrap());
            self.shown.insert(name, message["params"]["diagnostics"].as_array().unwrap().clone());
            self.shown.retain(|_, diagnostics| !diagnostics.is_empty());
        }
        message
    }

    pub fn next(&mut self, method: &str) -> Value {
        self.take(|message| message["method"] == method)
    }

    pub fn answer(&mut self, method: &str, result: Value) -> Value {
        let mut request = self.next(method);
        self.send(json!({ "id": request["id"], "result": result }));
        request["params"].take()
    }

    pub fn warning(&mut self) -> String {
        self.next("window/showMessage")["params"]["message"].as_str().unwrap().into()
    }

    /// Waits until the server has nothing left to do, and reads what it has published.
    pub fn settle(&mut self) -> Vec<Value> {
        self.request("spelt/status", Value::Null);
        let method = "textDocument/publishDiagnostics";
        let published = self.unread.iter().filter(|message| message["method"] == method).count();
        (0..published).map(|_| self.next(method)["params"].take()).collect()
    }

    /// Waits for a line of the log that has all of these parts.
    pub fn logged(&mut self, parts: &[&str]) {
        let has_parts = |line: &str| parts.iter().all(|part| line.contains(part));
        self.take(|it| it["method"] == "window/logMessage" && it["params"]["message"].as_str().is_some_and(has_parts));
    }

    /// "name word" for each finding that is not a hint.
    pub fn findings(&self) -> Vec<String> {
        let all = self.shown.iter().flat_map(|(name, diagnostics)| diagnostics.iter().map(move |it| (name, it)));
        all.filter(|(_, it)| it["code"] != "unknown" && it["code"] != "settings")
            .map(|(name, it)| format!("{name} {}", word(it)))
            .collect()
    }

    /// Waits until exactly these findings are shown. The server must come to them unprompted.
    #[track_caller]
    pub fn expect(&mut self, expected: &[&str]) {
        while self.findings() != expected {
            let is_published = |message: &Value| message["method"] == "textDocument/publishDiagnostics";
            if !self.unread.iter().any(is_published) {
                let Ok(message) = self.inbox.recv_timeout(PATIENCE) else { break };
                self.receive(message);
                continue;
            }
            self.take(is_published);
        }
        assert_eq!(self.findings(), expected);
        self.settle();
        assert_eq!(self.findings(), expected, "once settled");
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.open_as(name, "", text);
    }

    pub fn open_as(&mut self, name: &str, language: &str, text: &str) {
        self.buffers.insert(name.into(), (text.into(), 1));
        let document = json!({ "uri": self.project.uri(name), "languageId": language, "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn open_saved(&mut self, name: &str) {
        self.open(name, &self.project.read(name));
    }

    pub fn text(&self, name: &str) -> &str {
        &self.buffers[name].0
    }

    /// Sends changes, after which the buffer holds `text`.
    pub fn change(&mut self, name: &str, changes: Value, text: String) {
        let buffer = self.buffers.get_mut(name).unwrap();
        *buffer = (text, buffer.1 + 1);
        let document = json!({ "uri": self.project.uri(name), "version": buffer.1 });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    }

    /// Types over the first occurrence of `old`.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let changes = json!([{ "range": self.range_of(name, old), "text": new }]);
        self.change(name, changes, self.text(name).replacen(old, new, 1));
    }

    /// Presses one key with the cursor at a byte offset. A backspace is `\x08`.
    pub fn press(&mut self, name: &str, at: usize, key: char) {
        let (start, typed) = if key == '\x08' { (at - 1, String::new()) } else { (at, key.into()) };
        let mut text = self.text(name).to_owned();
        let changes = json!([{ "range": text::range(&text, start, at), "text": typed }]);
        text.replace_range(start..at, &typed);
        self.change(name, changes, text);
    }

    pub fn range_of(&self, name: &str, needle: &str) -> Value {
        let start = self.text(name).find(needle).unwrap();
        text::range(self.text(name), start, start + needle.len())
    }

    pub fn document(&self, name: &str) -> Value {
        json!({ "uri": self.project.uri(name) })
    }

    pub fn save(&mut self, name: &str) {
        self.project.write(name, self.text(name));
        self.notify("textDocument/didSave", json!({ "textDocument": self.document(name) }));
    }

    pub fn close(&mut self, name: &str) {
        self.buffers.remove(name);
        self.notify("textDocument/didClose", json!({ "textDocument": self.document(name) }));
    }

    pub fn actions_with(&mut self, name: &str, range: Value, context: Value) -> Vec<Value> {
        let params = json!({ "textDocument": self.document(name), "range": range, "context": context });
        self.request("textDocument/codeAction", params).as_array().unwrap().clone()
    }

    /// The actions for the first occurrence of `needle`, once the server has settled.
    pub fn actions(&mut self, name: &str, needle: &str) -> Vec<Value> {
        self.settle();
        self.actions_with(name, self.range_of(name, needle), json!({ "diagnostics": [] }))
    }

    /// Carries out the action whose title starts with `title`, and gives it.
    #[track_caller]
    pub fn act(&mut self, name: &str, needle: &str, title: &str) -> Value {
        let actions = self.actions(name, needle);
        let action = actions.iter().find(|action| action["title"].as_str().unwrap().starts_with(title));
        let action = action.unwrap_or_else(|| panic!("{title} is not among {:#?}", titles(&actions))).clone();
        self.apply(&action);
        action
    }

    /// The actions that an editor applies on a save.
    pub fn fix_all(&mut self, name: &str, kind: &str) -> Vec<Value> {
        self.settle();
        self.actions_with(name, text::range("", 0, 0), json!({ "diagnostics": [], "only": [kind] }))
    }

    /// Edits buffers, and other files as an editor does: they keep their byte order mark.
    pub fn apply(&mut self, action: &Value) {
        let versioned = action["edit"]["documentChanges"].as_array().into_iter().flatten();
        let versioned = versioned.map(|change| (change["textDocument"]["uri"].as_str().unwrap(), &change["edits"]));
        let plain = action["edit"]["changes"].as_object().into_iter().flatten();
        if action["command"].is_object() {
            self.request("workspace/executeCommand", action["command"].clone());
        }
        for (uri, edits) in plain.map(|(uri, edits)| (uri.as_str(), edits)).chain(versioned) {
            let name = self.project.name(uri);
            if self.buffers.contains_key(&name) {
                let text = text::edited(self.text(&name), edits);
                self.change(&name, json!([{ "text": text }]), text);
            } else {
                let saved = self.project.read(&name);
                let (mark, text) = saved.split_at(saved.len() - saved.trim_start_matches('\u{feff}').len());
                self.project.write(&name, mark.to_owned() + &text::edited(text, edits));
            }
        }
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        let start = Instant::now();
        while self.process.try_wait().unwrap().is_none() {
            assert!(start.elapsed() < PATIENCE, "the server is still running");
            std::thread::sleep(Duration::from_millis(10));
        }
        self.process.wait().unwrap().code()
    }
}

pub fn titles(actions: &[Value]) -> Vec<&str> {
    actions.iter().map(|action| action["title"].as_str().unwrap()).collect()
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() && self.process.try_wait().unwrap().is_none() {
            self.request("spelt/status", Value::Null);
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
        self.unread.retain(|it| it["method"] != "window/logMessage" || it["params"]["type"].as_u64() < Some(3));
        assert!(std::thread::panicking() || self.unread.is_empty(), "unread messages: {:#?}", self.unread);
    }
}
