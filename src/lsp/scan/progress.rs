//! Shows the scan's progress in the editor.

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tower_lsp::Client;
use tower_lsp::lsp_types::notification::Progress as Notification;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

use crate::lsp::protocol::output::Output;
use crate::lsp::wording::count;

pub struct Progress {
    /// A percentage and the number of files read; `None` ends a bar.
    reports: UnboundedSender<Option<(u32, usize)>>,
    /// The work done since the bar appeared, and the percentage shown.
    bar: Option<(usize, u32)>,
}

impl Progress {
    /// `client` is `None` if it cannot show progress.
    pub fn new(client: Option<Client>, output: Output) -> Self {
        let (reports, receiver) = unbounded_channel();
        if let Some(client) = client {
            tokio::spawn(relay(receiver, client, output));
        }
        Self { reports, bar: None }
    }

    pub fn begin(&mut self) {
        if self.bar.is_none() {
            self.bar = Some((0, 0));
            let _ = self.reports.send(Some((0, 0)));
        }
    }

    /// Does nothing unless a bar has begun.
    pub fn advance(&mut self, just_done: usize, left: usize, files: usize) {
        let Some((done, shown)) = &mut self.bar else { return };
        *done += just_done;
        let percentage = (100 * *done / (*done + left).max(1)) as u32;
        if percentage > *shown {
            *shown = percentage;
            let _ = self.reports.send(Some((percentage, files)));
        }
    }

    pub fn end(&mut self) {
        if self.bar.take().is_some() {
            let _ = self.reports.send(None);
        }
    }
}

/// Only this task waits for the client to accept a token.
async fn relay(mut reports: UnboundedReceiver<Option<(u32, usize)>>, client: Client, output: Output) {
    for number in 0.. {
        let token = NumberOrString::String(format!("spelt/scan/{number}"));
        let create = WorkDoneProgressCreateParams { token: token.clone() };
        if reports.recv().await.is_none() || client.send_request::<WorkDoneProgressCreate>(create).await.is_err() {
            return;
        }
        let send = |value| {
            output.notify::<Notification>(ProgressParams {
                token: token.clone(),
                value: ProgressParamsValue::WorkDone(value),
            });
        };
        let title = "Checking spelling".into();
        send(WorkDoneProgress::Begin(WorkDoneProgressBegin { title, percentage: Some(0), ..Default::default() }));
        while let Some(Some((percentage, files))) = reports.recv().await {
            let (percentage, message) = (Some(percentage), Some(count(files, "file")));
            send(WorkDoneProgress::Report(WorkDoneProgressReport { percentage, message, cancellable: None }));
        }
        send(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
    }
}
