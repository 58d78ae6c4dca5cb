//! Writes to the client from any thread.
//!
//! Notifications go straight out, so a thread that has diagnostics needs no other thread to deliver them.

use std::fs::File;
use std::io::{self, Write};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll};

use serde::Serialize;
use tokio::io::AsyncWrite;
use tower_lsp::lsp_types::notification::{LogMessage, Notification, ShowMessage};
use tower_lsp::lsp_types::{Diagnostic, LogMessageParams, MessageType, ShowMessageParams, Url};

use crate::lsp::sync::lock;

#[derive(Clone)]
pub struct Output(Arc<Mutex<dyn Write + Send>>);

impl Output {
    pub fn new(sink: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(sink)))
    }

    /// Standard output without its line buffer, which would send a header and its body apart.
    pub fn stdout() -> io::Result<Self> {
        #[cfg(unix)]
        let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
        #[cfg(windows)]
        let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
        Ok(Self::new(File::from(handle)))
    }

    pub fn send(&self, message: &impl Serialize) {
        let body = serde_json::to_vec(message).expect("protocol messages have only string keys");
        // A client that has gone away is noticed at the input.
        let _ = lock(&self.0).write_all(&frame(&body));
    }

    pub fn notify<N: Notification>(&self, params: N::Params) {
        self.send(&Envelope { jsonrpc: "2.0", method: N::METHOD, params });
    }

    pub fn publish(&self, uri: &Url, version: Option<i32>, diagnostics: &[Diagnostic]) {
        let params = Published { uri, version, diagnostics };
        self.send(&Envelope { jsonrpc: "2.0", method: "textDocument/publishDiagnostics", params });
    }

    /// Shows a message to the user.
    pub fn warn(&self, message: &str) {
        self.notify::<ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message: inert(message) });
    }

    pub fn log(&self, typ: MessageType, message: &str) {
        self.notify::<LogMessage>(LogMessageParams { typ, message: inert(message) });
    }
}

/// tower-lsp hands over whole messages, so each write stays whole among those of other threads.
impl AsyncWrite for Output {
    fn poll_write(self: Pin<&mut Self>, _: &mut Context<'_>, messages: &[u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(lock(&self.0).write_all(messages).map(|()| messages.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

#[derive(Serialize)]
struct Envelope<P> {
    jsonrpc: &'static str,
    method: &'static str,
    params: P,
}

#[derive(Serialize)]
struct Published<'a> {
    uri: &'a Url,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<i32>,
    diagnostics: &'a [Diagnostic],
}

pub fn frame(body: &[u8]) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()
}

/// Messages quote file names and settings, and VS Code would make `[text](command:…)` in them a link.
fn inert(message: &str) -> String {
    format!("spelt: {}", message.replace(char::is_control, " ").replace("](", "] ("))
}
