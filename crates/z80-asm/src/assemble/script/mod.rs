//! `lua`, `includelua` and `shellexec`.
//!
//! Scripts have side effects, and count on sjasmplus's three passes. So on meeting its first
//! script the assembler starts again, and then makes exactly three: see [`super::passes`].

mod host;
mod so_far;

use std::ops::Range;

use rustc_hash::FxHashMap;
use zxkit_z80_lua::{Interpreter, Place, Script};

use super::Setup;
use super::emit::{Step, action};
use super::pass::Pass;
use crate::diagnostic::Diagnostics;
use crate::object::{Action, Verb};
use crate::source::SourceFile;
use crate::syntax::{Cursor, Parsed, keyword, literal, mistake};
use host::Host;

pub(super) const LAST_PASS: u8 = 3;

/// What scripts keep from pass to pass.
pub(super) struct Scripts {
    setup: Setup,
    /// A pass has met a script before there was an interpreter.
    is_wanted: bool,
    interpreter: Option<Interpreter>,
    /// From 1 to [`LAST_PASS`].
    pub pass: u8,
    /// A script has ended the build, or has met a limit.
    pub has_stopped: bool,
    /// What scripts have said in the passes before the last, whose own messages are dropped.
    pub early_messages: Diagnostics,
    /// How many actions of the last pass have been carried out early, for a script.
    actions_done: usize,
    /// The file and the offset at which each script starts. Its id is its index.
    starts: Vec<(u32, u32)>,
    ids: FxHashMap<(u32, u32), u32>,
    /// The text that scripts have given to be assembled, and its index among the files.
    generated: FxHashMap<Vec<u8>, u32>,
}

impl Scripts {
    pub fn new(setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            actions_done: 0,
            is_wanted: false,
            interpreter: None,
            pass: 1,
            has_stopped: false,
            early_messages: Diagnostics::default(),
            starts: Vec::new(),
            ids: FxHashMap::default(),
            generated: FxHashMap::default(),
        }
    }

    /// Gives a new interpreter, if the last pass has stopped for lack of one.
    pub fn start_if_wanted(&mut self) -> Option<Interpreter> {
        std::mem::take(&mut self.is_wanted).then_some(())?;
        let interpreter =
            Interpreter::new(self.setup.shell.is_some()).expect("Lua starts within its limits");
        Some(self.interpreter.insert(interpreter).clone())
    }

    /// The steps that save the files which scripts have written.
    pub fn saving(&self) -> Vec<Action> {
        let files = self.interpreter.iter().flat_map(Interpreter::written_files);
        let save = |(path, bytes): (std::path::PathBuf, _)| Action {
            file: path.to_string_lossy().into(),
            title: bytes,
            ..action(Verb::SaveFromScript, Vec::new())
        };
        files.map(save).collect()
    }

    fn script(&mut self, file: u32, source: &SourceFile, at: Range<u32>) -> Script {
        let id = *self.ids.entry((file, at.start)).or_insert_with(|| {
            self.starts.push((file, at.start));
            self.starts.len() as u32 - 1
        });
        Script {
            id,
            text: plainly_indented(&source.text[at.start as usize..at.end as usize]),
        }
    }

    /// The file of a script's line, and where that line's text is.
    fn locate(
        &self,
        place: Place,
        files: &[std::sync::Arc<SourceFile>],
    ) -> Option<(u32, Range<u32>)> {
        let &(file, start) = self.starts.get(place.script as usize)?;
        let source = &files[file as usize];
        Some((
            file,
            source.text_of_line(source.line_number(start) + place.line.saturating_sub(1)),
        ))
    }
}

/// Text copied from a web page is indented with no-break spaces, which Lua refuses.
fn plainly_indented(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for mut line in text.split_inclusive(|&byte| byte == b'\n') {
        while let [b' ', rest @ ..] | [0xC2, 0xA0, rest @ ..] = line {
            plain.push(b' ');
            line = rest;
        }
        plain.extend(line);
    }
    plain
}

/// Readies a pass for whatever its scripts may ask, since it cannot be repeated to find out.
pub(super) fn prepare(pass: &mut Pass) {
    let defines = &mut pass.expander.defines;
    defines.provides_all = true;
    defines.set(b"__PASS__", pass.scripts.pass.to_string().as_bytes());
    pass.symbols.measures.locates_labels = true;
    pass.symbols.forecast.unknown_is_zero = true;
    pass.emitter.devices.ask();
    pass.log.status.provisional = pass.scripts.pass < LAST_PASS;
}

pub(super) fn directive(
    directive: keyword::Script,
    at: Range<usize>,
    cursor: &mut Cursor,
    pass: &mut Pass,
) -> Parsed<()> {
    match directive {
        keyword::Script::Shell => return shell(at, cursor, pass),
        keyword::Script::End => return Err(mistake(at, "there is no `lua` to end")),
        keyword::Script::Begin | keyword::Script::Include => {}
    }
    let Some(interpreter) = pass.scripts.interpreter.clone() else {
        pass.scripts.is_wanted = true;
        return Err(mistake(at, "").fatal());
    };
    let span = pass.log.span(at.clone());
    if directive == keyword::Script::Include {
        // It is read in every pass, so that the last one has its errors and its text.
        let (file, _) = pass.library.source(cursor, &mut pass.log)?;
        let body = pass.library.body(file, &mut pass.log);
        if pass.scripts.pass == 1 {
            let script = pass.scripts.script(file, &body.source, 0..body.end as u32);
            Host::new(pass, span).run(&interpreter, &script, true);
        }
        return Ok(());
    }
    let block = pass.expander.reader.script(&mut pass.log);
    let block = block.ok_or_else(|| mistake(at, "this `lua` has no `endlua`"))?;
    let only = match cursor.at_end() {
        true => Some(LAST_PASS),
        false if cursor.eat_word("allpass") => None,
        false => {
            let named = (1..=LAST_PASS).find(|number| cursor.eat_word(&format!("pass{number}")));
            Some(named.ok_or_else(|| cursor.expected("PASS1, PASS2, PASS3 or ALLPASS"))?)
        }
    };
    cursor.finish()?;
    if only.is_none_or(|only| only == pass.scripts.pass) {
        let body = pass.expander.reader.body();
        let script = pass
            .scripts
            .script(body.file, &body.source, block.start..block.end);
        Host::new(pass, span).run(&interpreter, &script, only.is_some());
    }
    Ok(())
}

/// `shellexec COMMAND[, ARGUMENTS]`
fn shell(at: Range<usize>, cursor: &mut Cursor, pass: &mut Pass) -> Parsed<()> {
    if pass.scripts.setup.shell.is_none() {
        cursor.take_rest();
        let ignored = mistake(
            at,
            "running other programs is not allowed, so this is not run",
        );
        pass.log.warn(&ignored.help("`--allow-shell` allows it"));
        return Ok(());
    }
    let mut command = literal::title(cursor)?;
    if let Some(arguments) = cursor.after_comma(literal::title)? {
        command = [command, arguments].join(&b' ');
    }
    let run = Action {
        title: command,
        ..action(Verb::Shell, Vec::new())
    };
    pass.fragment.step(Step::Act(run), at);
    Ok(())
}
