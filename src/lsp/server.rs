//! The protocol's handlers.
//!
//! They share one task and finish out of order once they await. So a notification is applied before any await,
//! slow work goes to another thread, and requests to the client are spawned.

use std::sync::atomic::Ordering;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::actions::Menu;
use super::capabilities::{self, Abilities};
use super::scan::{self, Event, Status};
use super::session::Session;
use super::uri::Folder;
use super::{actions, commands, hover, lock, process};

/// A request that is answered once all diagnostics are up to date.
pub const STATUS: &str = "spelt/status";
const SECTION: &str = "spelt";
/// How long a fix-all waits for the workspace's own words. It often holds up a save.
const FIX_ALL_PATIENCE: Duration = Duration::from_secs(3);

pub struct Server {
    client: Client,
    session: Arc<Session>,
    abilities: OnceLock<Abilities>,
    /// Until the scan starts.
    events: Mutex<Option<Receiver<Event>>>,
}

impl Server {
    pub fn new(client: Client, session: Arc<Session>, events: Receiver<Event>) -> Self {
        Self { client, session, abilities: OnceLock::new(), events: Mutex::new(Some(events)) }
    }

    pub async fn status(&self) -> Result<Status> {
        // Changes to the editor's settings may still be on their way.
        self.blocking(Session::reload).await?;
        let status = self.scanned().await?;
        self.blocking(|session| session.documents().iter().for_each(|document| document.settle())).await?;
        Ok(status)
    }

    async fn scanned(&self) -> Result<Status> {
        let (reply, status) = oneshot::channel();
        self.session.tell_scan(Event::Ask(reply));
        status.await.map_err(|_| Error::internal_error())
    }

    async fn blocking<T: Send + 'static>(&self, work: impl FnOnce(&Session) -> T + Send + 'static) -> Result<T> {
        let session = Arc::clone(&self.session);
        tokio::task::spawn_blocking(move || work(&session)).await.map_err(|_| Error::internal_error())
    }

    fn abilities(&self) -> Abilities {
        self.abilities.get().copied().unwrap_or_default()
    }

    /// For clients that only say that settings exist or have changed. Nothing waits for the answer.
    fn fetch_settings(&self) {
        if !self.abilities().configuration {
            return;
        }
        let (client, session) = (self.client.clone(), Arc::clone(&self.session));
        tokio::spawn(async move {
            let item = ConfigurationItem { scope_uri: None, section: Some(SECTION.into()) };
            let answer = client.configuration(vec![item]).await.ok().and_then(|mut sections| sections.pop());
            if let Some(settings) = answer.filter(Value::is_object) {
                set_settings(&session, settings);
            }
        });
    }

    fn ask_for_file_events(&self) {
        let (client, session) = (self.client.clone(), Arc::clone(&self.session));
        let method = String::from("workspace/didChangeWatchedFiles");
        let register_options = Some(json!({ "watchers": [{ "globPattern": "**/*" }] }));
        tokio::spawn(async move {
            if client
                .register_capability(vec![Registration { id: method.clone(), method, register_options }])
                .await
                .is_err()
            {
                session.tell_scan(Event::ClientCannotWatch);
            }
        });
    }
}

fn set_settings(session: &Arc<Session>, settings: Value) {
    let settings = if settings == json!({}) { Value::Null } else { settings };
    if std::mem::replace(&mut *lock(&session.editor_settings), settings.clone()) != settings {
        let session = Arc::clone(session);
        tokio::task::spawn_blocking(move || session.reload());
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        self.abilities.get_or_init(|| Abilities::of(&params));
        let named = params.workspace_folders.filter(|folders| !folders.is_empty());
        let uris =
            named.map_or(Vec::from_iter(params.root_uri), |folders| folders.into_iter().map(|it| it.uri).collect());
        *lock(&self.session.folders) = uris.into_iter().filter_map(Folder::new).collect();
        let options = params.initialization_options.unwrap_or_default();
        *lock(&self.session.editor_settings) = options.get(SECTION).cloned().unwrap_or(options);
        if let Some(client) = params.process_id {
            process::end_with(client);
        }
        let server_info = Some(ServerInfo { name: "spelt".into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        Ok(InitializeResult { capabilities: capabilities::offered(), server_info })
    }

    async fn initialized(&self, _: InitializedParams) {
        let Some(events) = lock(&self.events).take() else { return };
        scan::start(Arc::clone(&self.session), events, self.client.clone(), self.abilities());
        if self.abilities().file_watching {
            self.ask_for_file_events();
        }
        if lock(&self.session.editor_settings).as_object().is_none_or(|settings| settings.is_empty()) {
            self.fetch_settings();
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.session.shut_down.store(true, Ordering::Relaxed);
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.session.open(params.text_document);
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        if let Some(document) = self.session.document(&params.text_document.uri)
            && document.change(params.text_document.version, &params.content_changes)
        {
            tokio::task::spawn_blocking(move || document.settle());
        }
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.session.tell_scan(Event::Uris(vec![params.text_document.uri]));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.session.close(&params.text_document.uri);
        self.session.tell_scan(Event::Uris(vec![params.text_document.uri]));
    }

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        self.session.tell_scan(Event::Uris(params.changes.into_iter().map(|change| change.uri).collect()));
    }

    async fn did_change_configuration(&self, mut params: DidChangeConfigurationParams) {
        match params.settings.get_mut(SECTION) {
            Some(settings) => set_settings(&self.session, settings.take()),
            None => self.fetch_settings(),
        }
    }

    async fn did_change_workspace_folders(&self, params: DidChangeWorkspaceFoldersParams) {
        let [added, removed] = [params.event.added, params.event.removed]
            .map(|folders| folders.into_iter().filter_map(|it| Folder::new(it.uri)).collect::<Vec<_>>());
        let mut folders = lock(&self.session.folders);
        folders.retain(|old| !removed.iter().chain(&added).any(|it| it.uri == old.uri || it.path == old.path));
        folders.extend(added);
        self.session.tell_scan(Event::Rescan);
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        let TextDocumentPositionParams { text_document, position } = params.text_document_position_params;
        let (document, markdown) = (self.session.document(&text_document.uri), self.abilities().markdown_hover);
        self.blocking(move |_| document?.with_analysis(|analysis| hover::hover(analysis, position, markdown))).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let Some(document) = self.session.document(&params.text_document.uri) else { return Ok(None) };
        let (only, versioned) = (params.context.only, self.abilities().versioned_edits);
        let wanted = |kind| only.as_ref().is_none_or(|only| only.iter().any(|it| actions::is_within(&kind, it)));
        let (quick_fixes, fix_all) = (wanted(CodeActionKind::QUICKFIX), wanted(actions::FIX_ALL));
        // Editors apply this one unseen, and until the workspace is learned its jargon can look like a slip.
        if fix_all && !quick_fixes {
            let document = Arc::clone(&document);
            let learned = self.blocking(move |_| document.with_analysis(|it| Some(it.basis.saved.is_some()))).await?;
            if learned == Some(false) && tokio::time::timeout(FIX_ALL_PATIENCE, self.scanned()).await.is_err() {
                return Ok(Some(Vec::new()));
            }
        }
        self.blocking(move |session| {
            let actions = document.with_analysis(|analysis| {
                let menu = Menu { session, document: &document, analysis, versioned };
                let mut actions = if quick_fixes { menu.quick_fixes(params.range) } else { Vec::new() };
                if fix_all && (only.is_some() || !actions.is_empty()) {
                    actions.extend(menu.fix_all());
                }
                Some(actions)
            });
            Some(actions.into_iter().flatten().map(CodeActionOrCommand::CodeAction).collect())
        })
        .await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        self.blocking(move |session| commands::run(session, &params.command, params.arguments)).await??;
        Ok(None)
    }
}
