//! Reads the client's messages, and passes on only what tower-lsp can decode: anything else would end it.

use std::borrow::Cow;
use std::io::{self, BufRead, Cursor, Read};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use serde_json::{Value, json};
use tokio::io::{AsyncRead, ReadBuf};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tower_lsp::jsonrpc::{Error, Id, Request, Response};

use super::output::{Output, frame};
use super::{capabilities, names};

/// Gives tower-lsp one message at a time.
pub struct Input {
    messages: UnboundedReceiver<Vec<u8>>,
    current: Cursor<Vec<u8>>,
    /// tower-lsp turns away what it reads before it has answered `initialize`, so it gets a turn after each message.
    turn_owed: bool,
}

/// The other end of an [`Input`], for a thread that may block.
pub struct Feeder(UnboundedSender<Vec<u8>>);

pub fn channel() -> (Feeder, Input) {
    let (sender, messages) = unbounded_channel();
    (Feeder(sender), Input { messages, current: Cursor::default(), turn_owed: false })
}

impl AsyncRead for Input {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            if std::mem::take(&mut self.turn_owed) {
                cx.waker().wake_by_ref();
                return Poll::Pending;
            }
            self.current = Cursor::new(ready!(self.messages.poll_recv(cx)).unwrap_or_default());
            self.turn_owed = true;
        }
        Pin::new(&mut self.current).poll_read(cx, buffer)
    }
}

impl Feeder {
    /// Passes messages on until `exit` or the end of input.
    pub fn feed(self, mut source: impl BufRead, output: &Output) {
        while let Some(body) = read_body(&mut source) {
            let (text, _) = encoding_rs::UTF_8.decode_without_bom_handling(&body);
            let text = without_lone_surrogates(&text);
            match vet(&text) {
                Ok(Vetted::Exit) => break,
                Ok(Vetted::Sound) => self.pass(text.as_bytes()),
                Ok(Vetted::Mended(request)) => self.pass(request.to_string().as_bytes()),
                Err(error) => output.send(&Response::from_error(Id::Null, error)),
            }
        }
        // This cancels the handlers that still wait.
        self.pass(Request::build("exit").finish().to_string().as_bytes());
    }

    fn pass(&self, body: &[u8]) {
        let _ = self.0.send(frame(body));
    }
}

fn read_body(source: &mut impl BufRead) -> Option<Vec<u8>> {
    let (mut header, mut length) = (Vec::new(), None);
    loop {
        header.clear();
        source.read_until(b'\n', &mut header).ok().filter(|&read| read > 0)?;
        let header = String::from_utf8_lossy(&header).to_ascii_lowercase();
        if let Some((_, value)) = header.rsplit_once("content-length:") {
            length = value.trim().parse::<u64>().ok();
        } else if let (Some(length), "") = (length, header.trim()) {
            let mut body = Vec::with_capacity(length.min(1 << 24) as usize);
            let read = source.take(length).read_to_end(&mut body).ok()?;
            return (read as u64 == length).then_some(body);
        }
    }
}

enum Vetted {
    Sound,
    Mended(Request),
    Exit,
}

fn vet(text: &str) -> Result<Vetted, Error> {
    let message: Value = serde_json::from_str(text).map_err(|_| Error::parse_error())?;
    if message.get("method").is_none() {
        return serde_json::from_value::<Response>(message)
            .map(|_| Vetted::Sound)
            .map_err(|_| Error::invalid_request());
    }
    let request: Request = serde_json::from_value(message).map_err(|_| Error::invalid_request())?;
    // Clients disagree on how to send no parameters, and tower-lsp takes one way for each method.
    let mut mended = match request.method() {
        "exit" => return Ok(Vetted::Exit),
        "initialize" => {
            let mut params = request.params().cloned().unwrap_or_default();
            capabilities::shield(&mut params);
            Request::build("initialize").params(params)
        }
        "initialized" => Request::build("initialized").params(json!({})),
        method @ ("shutdown" | names::STATUS) => Request::build(method.to_owned()),
        _ => return Ok(Vetted::Sound),
    };
    if let Some(id) = request.id() {
        mended = mended.id(id.clone());
    }
    Ok(Vetted::Mended(mended.finish()))
}

/// Node writes half a surrogate pair as an escape, which no Rust string can hold. U+FFFD is as long in UTF-16.
fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    let unit_at = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut mended, mut pair_end) = (Cow::Borrowed(json), 0);
    for at in memchr::memmem::find_iter(json.as_bytes(), "\\u") {
        let backslashes_before = json[..at].bytes().rev().take_while(|&byte| byte == b'\\').count();
        match unit_at(at) {
            _ if at < pair_end || backslashes_before % 2 == 1 => {}
            Some(0xD800..=0xDBFF) if matches!(unit_at(at + 6), Some(0xDC00..=0xDFFF)) => pair_end = at + 12,
            Some(0xD800..=0xDFFF) => mended.to_mut().replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
    }
    mended
}
