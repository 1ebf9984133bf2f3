//! Each request, as a call on a feature.

use std::path::PathBuf;

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{self as ask, Request as _};
use lsp_types::{self as lsp, TextDocumentIdentifier, TextDocumentPositionParams, Uri};
use serde_json::{Value, json};

use super::{Server, convert};
use crate::features::rename::{self, Refusal};
use crate::features::symbols::{self, Entry};
use crate::features::{complete, hover, navigate, timing};
use crate::snapshot::View;
use crate::text::{Position, Range};

pub(super) fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": lsp::TextDocumentSyncKind::INCREMENTAL, "save": true },
        "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        "codeActionProvider": { "codeActionKinds": [lsp::CodeActionKind::QUICKFIX] },
        "completionProvider": { "triggerCharacters": ["."] },
        "definitionProvider": true,
        "documentHighlightProvider": true,
        "documentSymbolProvider": true,
        "hoverProvider": true,
        "inlayHintProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "workspaceSymbolProvider": true,
    })
}

pub(super) fn answer(server: &mut Server, request: Request) -> Response {
    let Request { id, method, params } = request;
    let answer = match &*method {
        ask::CodeActionRequest::METHOD => {
            call::<ask::CodeActionRequest>(params, |it| Ok(server.quick_fixes(it)))
        }
        ask::Completion::METHOD => call::<ask::Completion>(params, |it| Ok(server.completion(it))),
        ask::GotoDefinition::METHOD => {
            call::<ask::GotoDefinition>(params, |it| Ok(server.definition(it)))
        }
        ask::DocumentHighlightRequest::METHOD => {
            call::<ask::DocumentHighlightRequest>(params, |it| Ok(server.highlights(it)))
        }
        ask::DocumentSymbolRequest::METHOD => {
            call::<ask::DocumentSymbolRequest>(params, |it| Ok(server.outline(it)))
        }
        ask::HoverRequest::METHOD => call::<ask::HoverRequest>(params, |it| Ok(server.hover(it))),
        ask::InlayHintRequest::METHOD => {
            call::<ask::InlayHintRequest>(params, |it| Ok(server.hints(it)))
        }
        ask::References::METHOD => call::<ask::References>(params, |it| Ok(server.references(it))),
        ask::PrepareRenameRequest::METHOD => {
            call::<ask::PrepareRenameRequest>(params, |it| Ok(server.rename_target(it)))
        }
        ask::Rename::METHOD => call::<ask::Rename>(params, |it| server.rename(it).map(Some)),
        ask::WorkspaceSymbolRequest::METHOD => {
            call::<ask::WorkspaceSymbolRequest>(params, |it| Ok(Some(server.search(it))))
        }
        _ => Err((
            ErrorCode::MethodNotFound,
            format!("zxkit does not answer `{method}`"),
        )),
    };
    match answer {
        Ok(result) => Response::new_ok(id, result),
        Err((code, message)) => Response::new_err(id, code as i32, message),
    }
}

fn call<R: ask::Request>(
    params: Value,
    handler: impl FnOnce(R::Params) -> Result<R::Result, Refusal>,
) -> Result<Value, (ErrorCode, String)> {
    let params =
        serde_json::from_value(params).map_err(|it| (ErrorCode::InvalidParams, it.to_string()))?;
    let result = handler(params).map_err(|it| (ErrorCode::RequestFailed, it.to_string()))?;
    Ok(json!(result))
}

fn located(at: &TextDocumentPositionParams) -> Option<(PathBuf, Position)> {
    Some((convert::path(&at.text_document.uri)?, at.position.into()))
}

fn workspace_edit(
    changes: impl IntoIterator<Item = (Uri, Vec<lsp::TextEdit>)>,
) -> lsp::WorkspaceEdit {
    lsp::WorkspaceEdit::new(changes.into_iter().collect())
}

#[expect(deprecated, reason = "the struct cannot be made without the field")]
fn information(
    name: String,
    kind: zxkit_z80_debug::SymbolKind,
    location: lsp::Location,
    container_name: Option<String>,
) -> lsp::SymbolInformation {
    let kind = convert::icons(kind).0;
    lsp::SymbolInformation {
        name,
        kind,
        location,
        container_name,
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the struct cannot be made without the field")]
fn nested(entry: Entry) -> lsp::DocumentSymbol {
    lsp::DocumentSymbol {
        name: entry.name,
        detail: Some(entry.detail),
        kind: convert::icons(entry.kind).0,
        range: entry.extent.into(),
        selection_range: entry.place.into(),
        children: Some(entry.children.into_iter().map(nested).collect()),
        tags: None,
        deprecated: None,
    }
}

fn flattened(
    entries: Vec<Entry>,
    uri: &Uri,
    container: Option<&String>,
    all: &mut Vec<lsp::SymbolInformation>,
) {
    for entry in entries {
        let location = lsp::Location::new(uri.clone(), entry.extent.into());
        all.push(information(
            entry.name.clone(),
            entry.kind,
            location,
            container.cloned(),
        ));
        flattened(entry.children, uri, Some(&entry.name), all);
    }
}

impl Server<'_> {
    fn view(&mut self, document: &TextDocumentIdentifier) -> Option<View> {
        self.workspace.view(&convert::path(&document.uri)?)
    }

    fn cursor(&mut self, at: &TextDocumentPositionParams) -> Option<(View, Position)> {
        Some((self.view(&at.text_document)?, at.position.into()))
    }

    fn quick_fixes(&mut self, params: lsp::CodeActionParams) -> Option<lsp::CodeActionResponse> {
        self.view(&params.text_document)?;
        let path = convert::path(&params.text_document.uri)?;
        let (lines, mut actions) = (params.range.start.line..=params.range.end.line, Vec::new());
        let problems = self.workspace.problems().remove(&path).unwrap_or_default();
        for problem in problems
            .iter()
            .filter(|it| lines.contains(&it.range.start.line))
        {
            for (site, text) in &problem.fixes {
                let edit = lsp::TextEdit::new(site.range.into(), text.clone());
                actions.push(lsp::CodeActionOrCommand::CodeAction(lsp::CodeAction {
                    title: format!("Change to `{text}`"),
                    kind: Some(lsp::CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![self.diagnostic(problem)]),
                    edit: Some(workspace_edit([(self.uri(&site.path)?, vec![edit])])),
                    is_preferred: Some(problem.fixes.len() == 1),
                    ..Default::default()
                }));
            }
        }
        Some(actions)
    }

    fn completion(&mut self, params: lsp::CompletionParams) -> Option<lsp::CompletionResponse> {
        let (view, position) = self.cursor(&params.text_document_position)?;
        let completion = complete::complete(&view, position)?;
        let items = completion
            .offers
            .into_iter()
            .map(|offer| lsp::CompletionItem {
                text_edit: Some(
                    lsp::TextEdit::new(completion.range.into(), offer.text.clone()).into(),
                ),
                label: offer.text,
                kind: Some(convert::completion_icon(offer.kind)),
                detail: Some(offer.detail),
                documentation: offer.comment.map(lsp::Documentation::String),
                ..Default::default()
            });
        Some(
            lsp::CompletionList {
                is_incomplete: completion.is_cut_short,
                items: items.collect(),
            }
            .into(),
        )
    }

    fn definition(
        &mut self,
        params: lsp::GotoDefinitionParams,
    ) -> Option<lsp::GotoDefinitionResponse> {
        let (view, position) = self.cursor(&params.text_document_position_params)?;
        let sites = navigate::definitions(&view, position);
        let locations: Vec<_> = sites.iter().filter_map(|it| self.location(it)).collect();
        (!locations.is_empty()).then(|| locations.into())
    }

    fn highlights(
        &mut self,
        params: lsp::DocumentHighlightParams,
    ) -> Option<Vec<lsp::DocumentHighlight>> {
        use lsp::DocumentHighlightKind as Kind;
        let (view, position) = self.cursor(&params.text_document_position_params)?;
        let highlight = |(range, defines): (Range, bool)| lsp::DocumentHighlight {
            range: range.into(),
            kind: Some(if defines { Kind::WRITE } else { Kind::READ }),
        };
        Some(
            navigate::highlights(&view, position)?
                .into_iter()
                .map(highlight)
                .collect(),
        )
    }

    fn outline(
        &mut self,
        params: lsp::DocumentSymbolParams,
    ) -> Option<lsp::DocumentSymbolResponse> {
        let entries = symbols::outline(&self.view(&params.text_document)?);
        if self.nests_symbols {
            return Some(entries.into_iter().map(nested).collect::<Vec<_>>().into());
        }
        let mut all = Vec::new();
        flattened(entries, &params.text_document.uri, None, &mut all);
        Some(all.into())
    }

    fn hover(&mut self, params: lsp::HoverParams) -> Option<lsp::Hover> {
        let (view, position) = self.cursor(&params.text_document_position_params)?;
        let (range, value) = hover::hover(&view, position)?;
        let contents = lsp::HoverContents::Markup(lsp::MarkupContent {
            kind: lsp::MarkupKind::Markdown,
            value,
        });
        Some(lsp::Hover {
            contents,
            range: Some(range.into()),
        })
    }

    fn hints(&mut self, params: lsp::InlayHintParams) -> Option<Vec<lsp::InlayHint>> {
        let hint = |(position, text): (Position, String)| lsp::InlayHint {
            position: position.into(),
            label: text.into(),
            padding_left: Some(true),
            padding_right: None,
            kind: None,
            text_edits: None,
            tooltip: None,
            data: None,
        };
        let hints = timing::hints(&self.view(&params.text_document)?, params.range.into());
        Some(hints.into_iter().map(hint).collect())
    }

    fn references(&mut self, params: lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
        let (path, position) = located(&params.text_document_position)?;
        let sites = navigate::references(
            &mut self.workspace,
            &path,
            position,
            params.context.include_declaration,
        )?;
        Some(sites.iter().filter_map(|it| self.location(it)).collect())
    }

    fn rename_target(
        &mut self,
        params: TextDocumentPositionParams,
    ) -> Option<lsp::PrepareRenameResponse> {
        let (view, position) = self.cursor(&params)?;
        Some(lsp::PrepareRenameResponse::Range(
            rename::target(&view, position)?.into(),
        ))
    }

    fn rename(&mut self, params: lsp::RenameParams) -> Result<lsp::WorkspaceEdit, Refusal> {
        let (path, position) = located(&params.text_document_position).ok_or(Refusal::NoName)?;
        let renaming = rename::rename(&mut self.workspace, &path, position, &params.new_name)?;
        let edit = |range: &Range| lsp::TextEdit::new((*range).into(), renaming.text.clone());
        let changes = renaming.edits.iter().filter_map(|(path, ranges)| {
            Some((self.uri(path)?, ranges.iter().map(edit).collect()))
        });
        Ok(workspace_edit(changes))
    }

    fn search(&mut self, params: lsp::WorkspaceSymbolParams) -> lsp::WorkspaceSymbolResponse {
        let found = symbols::search(&mut self.workspace, &params.query).into_iter();
        let found = found.filter_map(|(name, kind, site)| {
            Some(information(name, kind, self.location(&site)?, None))
        });
        lsp::WorkspaceSymbolResponse::Flat(found.collect())
    }
}
