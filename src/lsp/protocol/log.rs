//! Sends `tracing` events to the client's log.

use std::io::{self, Write};

use tower_lsp::lsp_types::MessageType;
use tracing::{Level, Metadata};
use tracing_subscriber::filter::{Targets, dynamic_filter_fn};
use tracing_subscriber::fmt::{self, MakeWriter};
use tracing_subscriber::prelude::*;

use super::output::Output;

/// The name of the span in which a document is checked again. It would repeat its debug events at every key.
pub const RECHECK: &str = "recheck";

/// Makes the client's log the process's subscriber.
pub fn install(output: Output) {
    let is_news = dynamic_filter_fn(|event, context| {
        let is_repeat = || context.lookup_current().is_some_and(|span| span.scope().any(|it| it.name() == RECHECK));
        event.is_span() || *event.level() < Level::DEBUG || !is_repeat()
    });
    let lines = fmt::layer().without_time().with_level(false).with_target(false).with_writer(Log(output));
    let own = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::DEBUG);
    let _ = tracing_subscriber::registry().with(own).with(lines.with_filter(is_news)).try_init();
}

struct Log(Output);

/// Takes one event in one write.
struct Line<'a>(&'a Output, MessageType);

impl<'a> MakeWriter<'a> for Log {
    type Writer = Line<'a>;

    fn make_writer(&'a self) -> Line<'a> {
        Line(&self.0, MessageType::LOG)
    }

    fn make_writer_for(&'a self, event: &Metadata<'_>) -> Line<'a> {
        match *event.level() {
            Level::ERROR => Line(&self.0, MessageType::ERROR),
            Level::WARN => Line(&self.0, MessageType::WARNING),
            Level::INFO => Line(&self.0, MessageType::INFO),
            _ => self.make_writer(),
        }
    }
}

impl Write for Line<'_> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.0.log(self.1, String::from_utf8_lossy(line).trim());
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
