//! The language server: ropes, positions, diagnostics and code actions.
//!
//! One thread reads input. One runs tower-lsp's handlers, which apply changes in order and never block.
//! Documents are checked on tokio's blocking threads, and saved files on the thread of `scan`.

mod actions;
mod basis;
mod board;
mod capabilities;
mod commands;
mod diagnostics;
mod document;
mod hover;
mod input;
mod output;
mod position;
mod process;
mod roots;
mod scan;
mod server;
mod session;
mod uri;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use tower_lsp::LspService;

use output::Output;
use server::Server;
use session::Session;

/// Enough that requests which wait for the scan never hold up a change or a cancellation.
const CONCURRENT_HANDLERS: usize = 1024;
/// How long the last answers may take to go out once input has ended.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// Serves one client on standard input and output. `model` overrides the `model` setting.
pub fn serve(model: Option<PathBuf>) -> ExitCode {
    run(model).map(ExitCode::from).unwrap_or_else(|error| {
        eprintln!("spelt: cannot start the language server: {error}");
        ExitCode::from(2)
    })
}

fn run(model: Option<PathBuf>) -> io::Result<u8> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
    let output = Output::stdout()?;
    let (session, events) = Session::new(output.clone(), runtime.handle().clone(), model);
    let status = |session: &Session| u8::from(!session.shut_down.load(Ordering::Relaxed));

    let (feeder, input) = input::channel();
    let reader = Arc::clone(&session);
    thread::Builder::new().name("input".into()).spawn(move || {
        feeder.feed(io::stdin().lock(), &reader.output);
        thread::sleep(LAST_WORDS);
        std::process::exit(status(&reader).into());
    })?;

    let (service, socket) = LspService::build(|client| Server::new(client, Arc::clone(&session), events))
        .custom_method(server::STATUS, Server::status)
        .finish();
    runtime
        .block_on(tower_lsp::Server::new(input, output, socket).concurrency_level(CONCURRENT_HANDLERS).serve(service));
    runtime.shutdown_background();
    Ok(status(&session))
}

/// A panic costs one result, so what it left locked stays in use.
fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
