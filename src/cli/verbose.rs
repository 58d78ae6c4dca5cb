//! `--verbose`: spelt's `tracing` events as lines on standard error.

use std::fmt::{self, Write};

use tracing::field::{Field, Visit};
use tracing::span::{Attributes, Id};
use tracing::{Event, Level, Metadata, Subscriber};
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::registry::LookupSpan;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, Registry};

use super::{console, paths};

/// Prints events from now on. The flag was given this many times.
pub fn start(times: u8) {
    let level = if times > 1 { Level::TRACE } else { Level::DEBUG };
    Registry::default().with(Notes { here: paths::here().unwrap_or_default(), level }).init();
}

struct Notes {
    here: std::path::PathBuf,
    level: Level,
}

/// What an event or a span says. An event is about the `path` of the nearest span, if it has none of its own.
#[derive(Default)]
struct Fields {
    path: Option<String>,
    message: String,
}

impl Visit for Fields {
    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        match field.name() {
            "path" => self.path = Some(format!("{value:?}")),
            "message" => self.message.insert_str(0, &format!("{value:?}")),
            name => _ = write!(self.message, " {name}={value:?}"),
        }
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Notes {
    fn enabled(&self, metadata: &Metadata, _: Context<S>) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME")) && *metadata.level() <= self.level
    }

    fn on_new_span(&self, attributes: &Attributes, id: &Id, context: Context<S>) {
        let mut fields = Fields::default();
        attributes.record(&mut fields);
        if let Some(span) = context.span(id) {
            span.extensions_mut().insert(fields);
        }
    }

    fn on_event(&self, event: &Event, context: Context<S>) {
        let mut fields = Fields::default();
        event.record(&mut fields);
        let of_span = || context.event_scope(event)?.find_map(|span| span.extensions().get::<Fields>()?.path.clone());
        let path = fields.path.or_else(of_span).map(|path| paths::brief(&self.here, path.as_ref()));
        console::note(&path.map(|path| format!("{}: {}", path.display(), fields.message)).unwrap_or(fields.message));
    }
}
