//! The seam between the assembler and an interpreter of `lua` blocks, which lives in another crate.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::Setup;
use super::pass::{Pass, operands};
use super::trail::Text;
use crate::diagnostic::Severity;
use crate::expression::Value;
use crate::object::SymbolKind;
use crate::source::{Span, readable};
use crate::syntax::keyword;
use crate::syntax::{Cursor, Parsed, mistake};

/// A block of script, or a file of it.
#[non_exhaustive]
pub struct Script<'a> {
    /// What follows `lua`, such as `allpass`, in lower case. For `includelua` it is `pass1`.
    pub mode: String,
    /// The script as it is written.
    pub text: &'a [u8],
    /// The file that it is in.
    pub file: &'a str,
    /// The line on which it begins, counted from 1.
    pub line: usize,
}

/// Runs scripts. One serves all the passes of a source, and a script may lead to another.
pub trait Interpreter {
    /// Runs a script, or passes over it if its mode says so.
    fn run(&self, script: &Script, host: &mut Host) -> Result<(), String>;
}

/// Makes an interpreter for each source that has a script.
#[derive(Clone)]
pub struct Scripting(
    pub Arc<dyn Fn() -> Rc<dyn Interpreter> + Send + Sync + std::panic::RefUnwindSafe>,
);

impl fmt::Debug for Scripting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Scripting")
    }
}

/// What scripts keep from pass to pass.
pub(super) struct Scripts {
    scripting: Option<Scripting>,
    interpreter: Option<Rc<dyn Interpreter>>,
    /// Counted from 1.
    pub pass: usize,
}

impl Scripts {
    pub fn new(setup: &Setup) -> Self {
        Self {
            scripting: setup.scripting.clone(),
            interpreter: None,
            pass: 0,
        }
    }

    fn interpreter(&mut self) -> Option<Rc<dyn Interpreter>> {
        let Scripting(start) = self.scripting.as_ref()?;
        Some(Rc::clone(self.interpreter.get_or_insert_with(|| start())))
    }
}

/// What a script can do to the pass that it is in. An `Err` is the cause, and has not been reported.
pub struct Host<'h, 'a, 'f> {
    pass: &'h mut Pass<'a, 'f>,
    /// The directive that began the script.
    span: Span,
}

const WHOLE: Range<usize> = 0..usize::MAX;

impl Host<'_, '_, '_> {
    /// The number of the pass, from 1.
    pub fn pass(&self) -> usize {
        self.pass.scripts.pass
    }

    /// The value of an expression, with parameters and defines replaced. The cause is empty if it
    /// rests on a name that has no value yet, of which the assembler tells if it never gets one.
    pub fn evaluate(&mut self, expression: &[u8]) -> Result<i32, String> {
        let (pass, mut replaced) = (&mut *self.pass, Text::default());
        let operands = operands!(pass);
        operands.log.trail.begin(self.span);
        let outcome = pass
            .expander
            .substitute(expression, false, &mut replaced, operands);
        operands.log.trail.begin(self.span);
        outcome
            .and_then(|_| operands.number_in(&replaced))
            .map_err(|mistake| mistake.message)
    }

    /// Assembles lines now, to the end of any macro, repeat or file that they begin. Their errors
    /// are reported as those of a file included by the script.
    pub fn assemble(&mut self, lines: &[u8]) -> Result<(), String> {
        let (depth, file) = (
            self.pass.expander.reader.depth(),
            self.pass.library.add_text("<script>", lines.into()),
        );
        self.pass.log.trail.begin(self.span);
        self.pass
            .enter_file(file, WHOLE)
            .map_err(|mistake| mistake.message)?;
        self.pass.read_down_to(depth);
        self.pass.log.trail.begin(self.span);
        Ok(())
    }

    /// Appends bytes of data.
    pub fn emit(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.pass.fragment.bytes.extend_from_slice(bytes);
        self.pass
            .emit(false, WHOLE)
            .map_err(|mistake| mistake.message)
    }

    /// Sets a variable, which expressions then read as any other name.
    pub fn set_label(&mut self, name: &str, value: i32) -> Result<(), String> {
        let operands = operands!(self.pass);
        let mut cursor = Cursor::new(name.as_bytes(), operands.grammar);
        let name = cursor
            .name("a name")
            .and_then(|name| cursor.finish().map(|()| name))
            .map_err(|mistake| mistake.message)?;
        let symbol = operands.lookup(name.word);
        operands
            .symbols
            .define(
                symbol,
                SymbolKind::Variable,
                Value::number(value),
                WHOLE,
                operands.output,
                operands.log,
            )
            .map_err(|mistake| mistake.message)
    }

    /// The text of a define.
    pub fn define(&self, name: &[u8]) -> Option<&[u8]> {
        self.pass.expander.defines.get(name)
    }

    /// Makes or replaces a define, and tells whether it is new.
    pub fn set_define(&mut self, name: &[u8], text: &[u8]) -> bool {
        self.pass.expander.defines.set(name, text)
    }

    /// Gives a message at the script.
    pub fn tell(&mut self, severity: Severity, message: &str) {
        self.pass.log.tell(severity, &mistake(WHOLE, message));
    }
}

/// `lua`, `endlua`, `includelua` and `shellexec`.
pub(super) fn directive(
    directive: keyword::Script,
    at: Range<usize>,
    cursor: &mut Cursor,
    pass: &mut Pass,
) -> Parsed<()> {
    let (span, word) = (
        pass.log.span(at.clone()),
        readable(&cursor.text[at.clone()]),
    );
    let (mode, source, text) = match directive {
        keyword::Script::Shell => {
            cursor.take_rest();
            let ignored = mistake(
                at,
                "running other programs is not supported, so this is not run",
            );
            pass.log
                .warn(&ignored.help("run the command from your build script"));
            return Ok(());
        }
        keyword::Script::End => return Err(mistake(at, "there is no `lua` to end")),
        keyword::Script::Begin => {
            let block = pass
                .expander
                .reader
                .script(&mut pass.log)
                .ok_or_else(|| mistake(at.clone(), "this `lua` has no `endlua`"))?;
            let source = Arc::clone(&pass.expander.reader.body().source);
            (
                readable(cursor.word()).to_lowercase(),
                source,
                block.start as usize..block.end as usize,
            )
        }
        keyword::Script::Include if pass.scripts.scripting.is_none() => (
            String::new(),
            Arc::clone(&pass.expander.reader.body().source),
            0..0,
        ),
        keyword::Script::Include => {
            let (file, _) = pass.library.source(cursor, &mut pass.log)?;
            let body = pass.library.body(file, &mut pass.log);
            ("pass1".into(), body.source, 0..body.end)
        }
    };
    let Some(interpreter) = pass.scripts.interpreter() else {
        pass.log.status.incomplete = true;
        let help = "use `rept`, `while` and macros, or make the data beforehand and `incbin` it";
        return Err(mistake(
            at,
            format!("cannot assemble `{word}`: Lua scripts are not supported"),
        )
        .help(help));
    };
    let script = Script {
        mode,
        line: source.line_number(text.start as u32),
        text: &source.text[text],
        file: &source.name,
    };
    pass.log.trail.begin(span);
    interpreter
        .run(&script, &mut Host { pass, span })
        .map_err(|cause| mistake(WHOLE, cause))
}
