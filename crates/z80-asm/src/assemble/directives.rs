//! The directives that emit nothing, and the switches that `opt` sets.

use std::ops::Range;

use super::{Assembler, Options};
use crate::diagnostic::Severity;
use crate::limits;
use crate::source::readable;
use crate::syntax::keyword::{Directive, Keyword, Unsupported};
use crate::syntax::{Cursor, Mistake, Parsed, literal, mistake};

/// Choices of syntax that a source can change as it goes.
#[derive(Clone, Default)]
pub(super) struct Switches {
    /// Only `,,` parts one instruction's operands from the next's.
    pub single_comma_is_plain: bool,
    pub brackets_only: bool,
    pub whole_words_only: bool,
    /// `m` is `(hl)`, as on the 8080.
    pub m_is_memory: bool,
    pub reverse_pop: bool,
    pub directives_in_column_0: bool,
    pub convert_to_dos: bool,
    /// Those that `opt push` saved.
    saved: Vec<Switches>,
}

impl Switches {
    pub fn new(options: &Options) -> Self {
        let mut switches = Self {
            brackets_only: options.brackets_only,
            reverse_pop: options.reverse_pop,
            directives_in_column_0: options.directives_in_column_0,
            ..Self::default()
        };
        switches.set_syntax(options.syntax.as_bytes());
        switches
    }

    /// The other letters only turn warnings and errors on.
    fn set_syntax(&mut self, letters: &[u8]) {
        self.single_comma_is_plain |= letters.contains(&b'a');
        self.brackets_only |= letters.contains(&b'B');
        self.m_is_memory |= letters.contains(&b'M');
        self.whole_words_only |= letters.contains(&b's');
    }
}

impl Assembler<'_> {
    pub(super) fn directive(
        &mut self,
        directive: Directive,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        match directive {
            Directive::Equ | Directive::Assign => {
                return Err(mistake(at, "this needs a name before it"));
            }
            Directive::Org => self.org(at, cursor)?,
            Directive::Section => self.section(at, cursor)?,
            Directive::Disp => self.disp(at, cursor)?,
            Directive::EndDisp => self.end_disp(at)?,
            Directive::Include => self.include(cursor)?,
            Directive::End => {
                self.reader.stop();
                if !cursor.at_end() {
                    let start = cursor.at;
                    self.unit.entry =
                        Some((self.expression(cursor)?, self.span(cursor.since(start))));
                }
            }
            Directive::Assert => self.assert(cursor)?,
            Directive::Error => self.announce(Severity::Error, at, cursor),
            Directive::Warning => self.announce(Severity::Warning, at, cursor),
            Directive::Display => self.display(at, cursor)?,
            Directive::Define => self.define_text(false, cursor)?,
            Directive::DefineArray => self.define_text(true, cursor)?,
            Directive::Undefine => self.undefine(cursor)?,
            Directive::Local => loop {
                self.scopes.end_underscore_run();
                self.declare_local(cursor.name("a name")?);
                if !cursor.eat(b',') {
                    break;
                }
            },
            Directive::Proc => {
                self.scopes.end_underscore_run();
                self.scopes
                    .procs
                    .push((self.span(at), self.scopes.shadowed()));
            }
            Directive::EndProc => {
                let (_, shadowed) = self
                    .scopes
                    .procs
                    .pop()
                    .ok_or_else(|| mistake(at, "there is no `proc` to end"))?;
                self.scopes.end_underscore_run();
                self.unshadow(shadowed);
            }
            Directive::Module => {
                self.end_extents(0);
                if !self.open_module(cursor.name("the module's name")?) {
                    let message = format!(
                        "the open modules' names are longer than the limit of {} bytes",
                        limits::MODULE_PATH
                    );
                    return Err(mistake(at, message)
                        .help("is an `endmodule` missing?")
                        .fatal());
                }
            }
            Directive::EndModule => {
                self.end_extents(0);
                if !self.close_module() {
                    return Err(mistake(at, "there is no `module` to end"));
                }
            }
            Directive::Struct => {
                self.begin_struct(cursor.name("the struct's name")?, at, cursor)?
            }
            Directive::EndStruct => return Err(mistake(at, "there is no `struct` to end")),
            Directive::Shell => {
                cursor.take_rest();
                let ignored = mistake(
                    at,
                    "running other programs is not supported, so this is not run",
                );
                self.warn(ignored.help("run the command from your build script"));
            }
            Directive::Options => self.opt(cursor)?,
            Directive::Encoding => {
                let start = cursor.at;
                self.switches.convert_to_dos =
                    match literal::file_name(cursor)?.to_lowercase().as_str() {
                        "dos" => true,
                        "win" => false,
                        _ => {
                            return Err(mistake(
                                cursor.since(start),
                                "the encodings are \"DOS\" and \"WIN\"",
                            ));
                        }
                    };
            }
        }
        Ok(())
    }

    fn opt(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let switches = &mut self.switches;
        while !cursor.at_end() {
            let start = cursor.at;
            let word = cursor
                .rest()
                .split(u8::is_ascii_whitespace)
                .next()
                .unwrap_or_default();
            cursor.advance(word.len().max(1));
            let wrong = |message: &str| mistake(cursor.since(start), message);
            let saved = std::mem::take(&mut switches.saved);
            let before = switches.clone();
            switches.saved = saved;
            match &word.to_ascii_lowercase()[..] {
                b"push" => switches.saved.push(before),
                b"pop" => {
                    let restored = switches
                        .saved
                        .pop()
                        .ok_or_else(|| wrong("there has been no `opt push`"))?;
                    *switches = Switches {
                        saved: std::mem::take(&mut switches.saved),
                        ..restored
                    };
                }
                b"reset" => {
                    *switches = Switches {
                        saved: std::mem::take(&mut switches.saved),
                        ..Switches::default()
                    }
                }
                b"--reversepop" => switches.reverse_pop = true,
                b"--dirbol" => switches.directives_in_column_0 = true,
                lower if lower.starts_with(b"--syntax=") => {
                    switches.set_syntax(&word["--syntax=".len()..])
                }
                lower if lower.starts_with(b"--zxnext") => {
                    return Err(wrong(
                        "the ZX Spectrum Next's processor is not supported, only the Z80",
                    )
                    .fatal());
                }
                lower
                    if [&b"list"[..], b"-w", b"--cleanonerror"]
                        .iter()
                        .any(|start| lower.starts_with(start)) => {}
                _ => return Err(wrong("this is not an option of `opt`")),
            }
        }
        Ok(())
    }

    pub(super) fn unsupported(
        &mut self,
        what: Unsupported,
        at: Range<usize>,
        cursor: &Cursor,
    ) -> Box<Mistake> {
        let word = readable(&cursor.text[at.clone()]);
        let (cause, help) = match what {
            Unsupported::Lua | Unsupported::EndLua | Unsupported::IncludeLua => {
                self.spoiled = true;
                if what == Unsupported::Lua {
                    self.scan(|keyword| keyword == Keyword::Unsupported(Unsupported::EndLua));
                }
                (
                    "Lua scripts are not supported",
                    "use `rept`, `while` and macros, or make the data beforehand and `incbin` it",
                )
            }
            Unsupported::OtherProcessor => (
                "it belongs to another processor",
                "only the Z80 is supported",
            ),
            Unsupported::OtherMachine => {
                ("that machine is not supported", "only the ZX Spectrum is")
            }
            Unsupported::Relocation => (
                "tables for relocation at run time are not supported",
                "a `section` is relocated when it is linked",
            ),
        };
        mistake(at, format!("cannot assemble `{word}`: {cause}")).help(help)
    }
}
