//! A place in the program with the calls that led there, in words.

use zxkit_z80_debug::SymbolKind;
use zxkit_zx_model::Address;
use zxkit_zx_model::memory::RAM_START;

use super::calls::{Call, CallStack};
use crate::program::{Program, SourceLine};

/// Of more calls than this, the text leaves out those in the middle.
const MOST_SHOWN: usize = 20;

#[derive(Clone, Debug)]
pub struct Backtrace {
    pub(super) address: Address,
    /// The jump or return by which the program went astray.
    pub(super) last_jump: Option<Address>,
    /// Outermost first.
    calls: Vec<Call>,
}

/// One row of the call stack: a routine, or a macro within one.
#[derive(Clone, Debug)]
pub struct Frame {
    pub name: String,
    pub address: Address,
    pub line: Option<SourceLine>,
}

impl Backtrace {
    pub(super) fn new(address: Address, calls: &CallStack) -> Self {
        Self {
            address,
            last_jump: None,
            calls: calls.calls().to_vec(),
        }
    }

    pub(super) fn is_last_call(&self, site: Address) -> bool {
        self.calls.last().is_some_and(|call| call.site == site)
    }

    /// Goes back to where the innermost call was made.
    pub(super) fn leave_last_call(&mut self) {
        if let Some(call) = self.calls.pop() {
            self.address = call.site;
        }
    }

    /// Innermost first. Of the lines at the address itself, those within `shown` are left out.
    pub(super) fn frames(&self, program: &Program, shown: usize) -> Vec<Frame> {
        let callers = self
            .calls
            .iter()
            .rev()
            .map(|call| (call.site, usize::MAX, call.is_interrupt));
        let mut frames = Vec::new();
        for (address, shown, was_interrupted) in
            std::iter::once((self.address, shown, false)).chain(callers)
        {
            let mut lines = program.lines(address);
            lines.truncate(shown.saturating_add(1));
            frames.extend(lines.iter().skip(1).rev().map(|&line| Frame {
                name: format!("{} (macro)", macro_around(program, line)),
                address,
                line: Some(line),
            }));
            let routine = program
                .routine(address)
                .map_or_else(|| program.number(address), String::from);
            frames.push(Frame {
                name: if was_interrupted {
                    format!("{routine} (interrupted)")
                } else {
                    routine
                },
                address,
                line: lines.first().copied(),
            });
        }
        frames
    }

    /// A line for the place and for each call, each after a newline.
    pub fn text(&self, program: &Program) -> String {
        let row = |how: &str, address| format!("\n  {how} {}", program.place_and_lines(address));
        // The ROM's own calls, by which BASIC came to start the program, explain nothing.
        let calls = self
            .calls
            .iter()
            .skip_while(|call| call.site.value < RAM_START && call.site.bank.is_none());
        let mut rows: Vec<String> = calls
            .map(|call| {
                row(
                    if call.is_interrupt {
                        "interrupting"
                    } else {
                        "called from"
                    },
                    call.site,
                )
            })
            .collect();
        rows.reverse();
        if rows.len() > MOST_SHOWN {
            let left_out = MOST_SHOWN / 2..rows.len() - MOST_SHOWN / 2;
            let note = format!("\n  ... {} more calls ...", left_out.len());
            rows.splice(left_out, [note]);
        }
        let jump = self
            .last_jump
            .map(|jump| row("after a jump or return at", jump));
        row("at", self.address) + &jump.unwrap_or_default() + &rows.concat()
    }
}

/// The name of the macro in whose body a line lies.
fn macro_around(program: &Program, line: SourceLine) -> &str {
    let macros = program.info().symbols.iter().filter(|symbol| {
        symbol.kind == SymbolKind::Macro
            && symbol.definition.file == line.file
            && symbol.definition.line <= line.line
    });
    macros
        .max_by_key(|symbol| symbol.definition.line)
        .map_or("?", |symbol| &symbol.name)
}
