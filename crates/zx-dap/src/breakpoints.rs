//! The client's breakpoints. It sends them in groups, each of which replaces the one before.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};
use zxkit_spectrum::AccessKind;
use zxkit_zx_model::Address;
use zxkit_zx_workbench::debugger::{Breakpoint, BreakpointId, Trigger};
use zxkit_zx_workbench::program::in_view;

use crate::session::Session;
use crate::sources::SourceName;
use crate::wire::Events;
use crate::{Answer, Host, Refusal, memory, refuse};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Source(SourceName),
    Functions,
    Instructions,
    Data,
}

/// The fields of every kind of breakpoint.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Wanted {
    line: u32,
    name: String,
    instruction_reference: String,
    offset: i64,
    data_id: String,
    access_type: Option<String>,
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

struct Entry {
    client_id: u32,
    wanted: Wanted,
    /// Or why it is not.
    installed: Result<Installed, String>,
}

struct Installed {
    id: BreakpointId,
    /// The files and the line on which it has landed.
    line: Option<(Vec<u32>, u32)>,
    address: Option<Address>,
}

#[derive(Default)]
pub struct Breakpoints {
    groups: BTreeMap<Group, Vec<Entry>>,
    last_client_id: u32,
}

impl Breakpoints {
    pub fn set(
        &mut self,
        command: &str,
        arguments: &Value,
        mut session: Option<&mut Session>,
        host: &dyn Host,
    ) -> Answer {
        let group = match (command, SourceName::of(&arguments["source"], host)) {
            ("setFunctionBreakpoints", _) => Group::Functions,
            ("setInstructionBreakpoints", _) => Group::Instructions,
            ("setDataBreakpoints", _) => Group::Data,
            (_, Some(name)) => Group::Source(name),
            (_, None) => return refuse("`source` needs a `path`"),
        };
        let list = match Option::<Vec<Wanted>>::deserialize(&arguments["breakpoints"])? {
            Some(list) => list,
            None => {
                let lines =
                    Option::<Vec<u32>>::deserialize(&arguments["lines"])?.unwrap_or_default();
                lines
                    .into_iter()
                    .map(|line| Wanted {
                        line,
                        ..Wanted::default()
                    })
                    .collect()
            }
        };

        // One that has not changed keeps its id and its count of hits.
        let mut old = self.groups.remove(&group).unwrap_or_default();
        let mut entries = Vec::new();
        for wanted in list {
            entries.push(match old.iter().position(|entry| entry.wanted == wanted) {
                Some(index) => old.swap_remove(index),
                None => {
                    self.last_client_id += 1;
                    let installed = match &mut session {
                        Some(session) => {
                            install(&group, &wanted, session).map_err(|it| it.to_string())
                        }
                        None => Err("the program has not been launched yet".into()),
                    };
                    Entry {
                        client_id: self.last_client_id,
                        wanted,
                        installed,
                    }
                }
            });
        }
        if let Some(session) = &mut session {
            let gone = old.into_iter().filter_map(|entry| entry.installed.ok());
            gone.for_each(|installed| session.debugger.remove_breakpoint(installed.id));
        }
        let rows: Vec<_> = entries
            .iter()
            .map(|entry| entry.for_client(session.as_deref()))
            .collect();
        self.groups.insert(group, entries);
        Ok(json!({"breakpoints": rows}))
    }

    /// Puts those that were set before the launch into the program.
    pub fn install_all(&mut self, session: &mut Session, events: &mut Events) {
        for (group, entries) in &mut self.groups {
            for entry in entries {
                entry.installed =
                    install(group, &entry.wanted, session).map_err(|it| it.to_string());
                events.push(
                    "breakpoint",
                    json!({"reason": "changed", "breakpoint": entry.for_client(Some(session))}),
                );
            }
        }
    }

    fn among<'a>(
        &'a self,
        ids: &'a [BreakpointId],
    ) -> impl Iterator<Item = (&'a Group, &'a Entry, &'a Installed)> {
        let entries = self
            .groups
            .iter()
            .flat_map(|(group, entries)| entries.iter().map(move |it| (group, it)));
        entries.filter_map(|(group, entry)| {
            let installed = entry
                .installed
                .as_ref()
                .ok()
                .filter(|it| ids.contains(&it.id))?;
            Some((group, entry, installed))
        })
    }

    pub fn client_ids(&self, ids: &[BreakpointId]) -> Vec<u32> {
        self.among(ids)
            .map(|(_, entry, _)| entry.client_id)
            .collect()
    }

    pub fn is_on_line(&self, ids: &[BreakpointId], file: u32, line: u32) -> bool {
        let mut lines = self
            .among(ids)
            .filter_map(|(.., installed)| installed.line.as_ref());
        lines.any(|(files, own)| files.contains(&file) && *own == line)
    }

    /// The protocol's reason for a stop at these.
    pub fn reason(&self, ids: &[BreakpointId]) -> &'static str {
        match self.among(ids).next() {
            Some((Group::Functions, ..)) => "function breakpoint",
            Some((Group::Instructions, ..)) => "instruction breakpoint",
            _ => "breakpoint",
        }
    }
}

impl Entry {
    fn for_client(&self, session: Option<&Session>) -> Value {
        let installed = self.installed.as_ref().ok();
        let place = installed.and_then(|it| it.line.as_ref()).zip(session);
        let asked_line = Some(self.wanted.line).filter(|&line| line > 0);
        json!({
            "id": self.client_id,
            "verified": installed.is_some(),
            "message": self.installed.as_ref().err(),
            "source": place.map(|((files, _), session)| session.sources.source(session.debugger.program(), files[0])),
            "line": place.map(|((_, line), session)| session.sources.line_for_client(*line)).or(asked_line),
            "instructionReference": installed.and_then(|it| it.address).map(|it| format!("{:#06X}", it.value)),
        })
    }
}

fn install(group: &Group, wanted: &Wanted, session: &mut Session) -> Result<Installed, Refusal> {
    if session.no_debug {
        return refuse("the program is running without debugging");
    }
    let (program, mut line) = (session.debugger.program(), None);
    let trigger = match group {
        Group::Source(name) => {
            let files = session.sources.files(name);
            let from = session.sources.line_from_client(wanted.line);
            let outcomes: Vec<_> = files
                .iter()
                .map(|&file| program.line_addresses(file, from))
                .collect();
            let Some(first) = outcomes.iter().flatten().map(|(line, _)| *line).min() else {
                return match outcomes.into_iter().find_map(Result::err) {
                    Some(error) => Err(error.into()),
                    None if program.has_source() => refuse("this file is not part of the program"),
                    None => refuse(
                        "there is no debug information; `zxkit asm --debug NAME.dbg` writes it",
                    ),
                };
            };
            line = Some((files, first));
            let found = outcomes
                .into_iter()
                .flatten()
                .filter(|(line, _)| *line == first);
            Trigger::Code(found.flat_map(|(_, addresses)| addresses).collect())
        }
        Group::Functions => Trigger::Code(program.code_addresses(&wanted.name)?),
        Group::Instructions => {
            let mut address =
                memory::address(program, &wanted.instruction_reference, wanted.offset)?;
            // The client's disassembly has no banks, and shows the one that is paged in.
            if address.bank.is_none() && program.symbols().has_banks() {
                address = in_view(session.debugger.spectrum(), address.value);
            }
            Trigger::Code(vec![address])
        }
        Group::Data => {
            let kinds = match wanted.access_type.as_deref() {
                Some("read") => vec![AccessKind::Read],
                Some("readWrite") => vec![AccessKind::Read, AccessKind::Write],
                _ => vec![AccessKind::Write],
            };
            Trigger::Data(program.span(&wanted.data_id, 1)?, kinds)
        }
    };
    let address = match &trigger {
        Trigger::Code(addresses) => addresses.first().copied(),
        Trigger::Data(..) => None,
    };
    let given = |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
    let breakpoint = Breakpoint {
        trigger,
        condition: given(&wanted.condition),
        hit_count: given(&wanted.hit_condition)
            .map(|text| text.parse())
            .transpose()?,
        log_message: given(&wanted.log_message),
    };
    breakpoint.check(program)?;
    Ok(Installed {
        id: session.debugger.add_breakpoint(breakpoint),
        line,
        address,
    })
}
