//! Routes each method of the protocol to its handler.

use std::sync::{Arc, Mutex};

use serde_json::Value;
use tower_lsp::LanguageServer;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::*;

use super::handlers::*;
use super::session::Session;
use super::session::event::{Inboxes, Status};
use super::sync::lock;

pub struct Server {
    session: Arc<Session>,
    /// Until `initialized` takes them.
    inboxes: Mutex<Option<Inboxes>>,
}

impl Server {
    pub fn new((session, inboxes): (Arc<Session>, Inboxes)) -> Self {
        Self { session, inboxes: Mutex::new(Some(inboxes)) }
    }

    pub fn session(&self) -> Arc<Session> {
        Arc::clone(&self.session)
    }

    pub async fn status(&self) -> Result<Status> {
        status::handle(&self.session).await
    }

    pub async fn word_lists(&self, params: word_lists::Params) -> Result<word_lists::Lists> {
        word_lists::handle(&self.session, params).await
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        Ok(initialize::handle(&self.session, params))
    }

    async fn initialized(&self, _: InitializedParams) {
        if let Some(inboxes) = lock(&self.inboxes).take() {
            initialized::handle(&self.session, inboxes);
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.session.shut_down();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        did_open::handle(&self.session, params);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        did_change::handle(&self.session, params);
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        did_save::handle(&self.session, params);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        did_close::handle(&self.session, params);
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        did_change_watched_files::handle(&self.session, params);
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        did_change_configuration::handle(&self.session, params);
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        did_change_workspace_folders::handle(&self.session, params);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        hover::handle(&self.session, params).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        code_action::handle(&self.session, params).await.map(Some)
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        code_action_resolve::handle(&self.session, action).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        execute_command::handle(&self.session, params).await.map(|()| None)
    }
}
