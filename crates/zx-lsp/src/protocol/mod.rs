//! The Language Server Protocol: the conversation, and what the editor is told unasked.

mod convert;
mod requests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, ProtocolError, Request, Response};
use lsp_types::notification::{self as note, Notification as _};
use lsp_types::request::{RegisterCapability, Request as _, Shutdown};
use lsp_types::{InitializeParams, PublishDiagnosticsParams, Uri};
use serde_json::json;
use zxkit_z80_asm::Files;
use zxkit_zx_build::WithRoutines;

use crate::features::problems::Problem;
use crate::workspace::Workspace;

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(transparent)]
    Protocol(#[from] ProtocolError),
    #[error("cannot read the editor's `initialize` request: {0}")]
    Initialize(#[from] serde_json::Error),
    #[error("the editor left without asking the server to shut down")]
    Abandoned,
}

struct Server<'a> {
    connection: &'a Connection,
    workspace: Workspace<'a>,
    /// The editor's own spelling of each open file, and the version of its text.
    documents: BTreeMap<PathBuf, (Uri, i32)>,
    /// Files whose messages the editor waits for, even if they are as before.
    awaited: BTreeSet<PathBuf>,
    published: BTreeMap<PathBuf, Vec<Problem>>,
    nests_symbols: bool,
}

/// Answers one editor until it leaves.
pub fn serve(connection: &Connection, disk: &WithRoutines<impl Files>) -> Result<(), ServeError> {
    let (id, params) = connection.initialize_start()?;
    let params: InitializeParams = serde_json::from_value(params)?;
    let info = json!({ "name": "zxkit", "version": env!("CARGO_PKG_VERSION") });
    let answer = json!({ "capabilities": requests::capabilities(), "serverInfo": info });
    connection.initialize_finish(id, answer)?;

    #[expect(deprecated, reason = "older editors send nothing else")]
    let root = params.root_uri.iter();
    let folders = params.workspace_folders.iter().flatten().map(|it| &it.uri);
    let folders: BTreeSet<_> = folders.chain(root).filter_map(convert::path).collect();
    let symbols = params
        .capabilities
        .text_document
        .and_then(|it| it.document_symbol);
    let mut server = Server {
        connection,
        workspace: Workspace::new(disk, folders.into_iter().collect()),
        documents: BTreeMap::new(),
        awaited: BTreeSet::new(),
        published: BTreeMap::new(),
        nests_symbols: symbols.and_then(|it| it.hierarchical_document_symbol_support) == Some(true),
    };
    let watching = params
        .capabilities
        .workspace
        .and_then(|it| it.did_change_watched_files);
    if watching.and_then(|it| it.dynamic_registration) == Some(true) {
        server.watch_files();
    }
    server.run()
}

/// A build cannot be interrupted, so those that can wait do so until typing has stopped for this long.
const PAUSE: Duration = Duration::from_millis(400);

impl Server<'_> {
    fn run(&mut self) -> Result<(), ServeError> {
        let mut is_shut_down = false;
        loop {
            // Building waits until the editor has had its say, so that quick typing builds once.
            let work = |server: &mut Self, paused| {
                while !is_shut_down && server.connection.receiver.is_empty() {
                    let has_worked = server.workspace.work(paused);
                    server.publish();
                    if !has_worked {
                        break;
                    }
                }
            };
            work(self, false);
            let message = self.connection.receiver.recv_timeout(PAUSE).or_else(|_| {
                work(self, true);
                self.connection.receiver.recv()
            });
            match message {
                Ok(Message::Request(request)) if is_shut_down => {
                    let code = ErrorCode::InvalidRequest as i32;
                    self.send(Response::new_err(
                        request.id,
                        code,
                        "the server has shut down".into(),
                    ));
                }
                Ok(Message::Request(request)) if request.method == Shutdown::METHOD => {
                    is_shut_down = true;
                    self.send(Response::new_ok(request.id, ()));
                }
                Ok(Message::Request(request)) => {
                    let response = requests::answer(self, request);
                    self.publish();
                    self.send(response);
                }
                Ok(Message::Notification(it)) if it.method != note::Exit::METHOD => {
                    self.take_note(it);
                }
                Ok(Message::Response(_)) => {}
                _ => return is_shut_down.then_some(()).ok_or(ServeError::Abandoned),
            }
        }
    }

    fn send(&self, message: impl Into<Message>) {
        // If the editor has gone, the next read finds that out.
        let _ = self.connection.sender.send(message.into());
    }

    fn watch_files(&self) {
        let extensions = zxkit_zx_build::project::SOURCE_EXTENSIONS.join(",");
        let watchers =
            json!([{ "globPattern": format!("**/*.{{{extensions},toml,lua,bin,scr}}") }]);
        let method = note::DidChangeWatchedFiles::METHOD;
        let params = json!({ "registrations": [{ "id": "files", "method": method, "registerOptions": { "watchers": watchers } }] });
        self.send(Request::new(
            0.into(),
            RegisterCapability::METHOD.into(),
            params,
        ));
    }

    /// One that cannot be read, or is about something that is not a file, is passed over.
    fn take_note(&mut self, Notification { method, params }: Notification) -> Option<()> {
        fn read<N: note::Notification>(params: serde_json::Value) -> Option<N::Params> {
            serde_json::from_value(params).ok()
        }
        match &*method {
            note::DidOpenTextDocument::METHOD => {
                let document = read::<note::DidOpenTextDocument>(params)?.text_document;
                let path = self.await_messages(document.uri, document.version)?;
                self.workspace.open(&path, &document.text);
            }
            note::DidChangeTextDocument::METHOD => {
                let params = read::<note::DidChangeTextDocument>(params)?;
                let path =
                    self.await_messages(params.text_document.uri, params.text_document.version)?;
                for change in params.content_changes {
                    self.workspace
                        .edit(&path, change.range.map(Into::into), &change.text);
                }
            }
            note::DidCloseTextDocument::METHOD => {
                let path = convert::path(
                    &read::<note::DidCloseTextDocument>(params)?
                        .text_document
                        .uri,
                )?;
                self.documents.remove(&path);
                self.awaited.remove(&path);
                self.workspace.close(&path);
            }
            note::DidChangeWorkspaceFolders::METHOD => {
                let event = read::<note::DidChangeWorkspaceFolders>(params)?.event;
                let [removed, added]: [Vec<_>; 2] = [event.removed, event.added].map(|folders| {
                    folders
                        .iter()
                        .filter_map(|it| convert::path(&it.uri))
                        .collect()
                });
                self.workspace.change_folders(&removed, added);
            }
            note::DidSaveTextDocument::METHOD | note::DidChangeWatchedFiles::METHOD => {
                self.workspace.disk_changed()
            }
            _ => {}
        }
        Some(())
    }

    fn await_messages(&mut self, uri: Uri, version: i32) -> Option<PathBuf> {
        let path = convert::path(&uri)?;
        self.documents.insert(path.clone(), (uri, version));
        self.awaited.insert(path.clone());
        Some(path)
    }

    fn publish(&mut self) {
        let mut problems = self.workspace.problems();
        let paths = problems
            .keys()
            .chain(self.published.keys())
            .chain(&self.awaited);
        for path in paths.cloned().collect::<BTreeSet<_>>() {
            let found = problems.remove(&path).unwrap_or_default();
            let is_awaited = self.awaited.contains(&path);
            let is_new = self.published.get(&path).map_or(&[][..], |it| it) != found;
            let is_due = if is_awaited {
                self.workspace.is_checked(&path)
            } else {
                is_new
            };
            if !is_due {
                continue;
            }
            if let Some(uri) = self.uri(&path) {
                let params = PublishDiagnosticsParams {
                    uri,
                    diagnostics: found.iter().map(|it| self.diagnostic(it)).collect(),
                    version: self.documents.get(&path).map(|it| it.1),
                };
                self.send(Notification::new(
                    note::PublishDiagnostics::METHOD.into(),
                    params,
                ));
            }
            self.awaited.remove(&path);
            self.published.insert(path, found);
        }
        self.published.retain(|_, problems| !problems.is_empty());
    }
}
