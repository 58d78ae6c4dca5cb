//! The language server.
//!
//! One thread reads input. One runs the `handlers`, which apply changes in order and never block. Each change makes
//! a new `snapshot`, and a request reads one snapshot from start to end. The `publisher` checks open documents on
//! tokio's blocking threads. The `scan` of saved files and the `second_opinion` have threads of low priority.
//!
//! Imports point one way: `server`, `handlers`, then `actions`, `publisher`, `scan` and `second_opinion`, then
//! `session`, `diagnostics`, `snapshot` and `protocol`.

mod actions;
mod diagnostics;
mod handlers;
mod process;
mod protocol;
mod publisher;
mod scan;
mod second_opinion;
mod server;
mod session;
mod snapshot;
mod sync;
mod wording;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use tower_lsp::LspService;

use protocol::output::Output;
use protocol::{input, log, names};
use server::Server;
use session::Session;

/// Enough that requests which wait for the scan never hold up a change or a cancellation.
const CONCURRENT_HANDLERS: usize = 1024;
/// How long the last answers may take to go out once input has ended.
const EXIT_GRACE: Duration = Duration::from_secs(1);

/// Serves one client on standard input and output. `model` overrides the `model` setting.
pub fn serve(model: Option<PathBuf>) -> ExitCode {
    run(model).map(ExitCode::from).unwrap_or_else(|error| {
        eprintln!("spelt: cannot start the language server: {error}");
        ExitCode::from(2)
    })
}

fn run(model: Option<PathBuf>) -> io::Result<u8> {
    // Each thread keeps a heap of its own, and work that waits does so in the runtime, so a few are enough.
    let threads = thread::available_parallelism().map_or(0, usize::from).max(4);
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().max_blocking_threads(threads).build()?;
    let output = Output::stdout()?;
    log::install(output.clone());
    let (service, socket) = LspService::build(|client| Server::new(Session::new(client, output.clone(), model)))
        .custom_method(names::STATUS, Server::status)
        .custom_method(names::WORD_LISTS, Server::word_lists)
        .finish();
    let session = service.inner().session();

    let (feeder, input) = input::channel();
    let reader = Arc::clone(&session);
    thread::Builder::new().name("input".into()).spawn(move || {
        feeder.feed(io::stdin().lock(), &reader.output);
        thread::sleep(EXIT_GRACE);
        std::process::exit(reader.exit_status().into());
    })?;

    runtime
        .block_on(tower_lsp::Server::new(input, output, socket).concurrency_level(CONCURRENT_HANDLERS).serve(service));
    runtime.shutdown_background();
    Ok(session.exit_status())
}
