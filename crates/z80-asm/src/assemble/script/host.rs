//! A pass, as a running script sees it.

use std::io;
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;
use zxkit_z80_lua::{Assembler, Failure, Interpreter, Place, Script};

use super::{LAST_PASS, so_far};
use crate::assemble::emit::{Step, action};
use crate::assemble::pass::{Pass, operands};
use crate::assemble::trail::Text;
use crate::diagnostic::Severity;
use crate::expression::Value;
use crate::link::Image;
use crate::object::{DefinitionKind, SymbolKind, Verb};
use crate::paging::{NO_DEVICE, OUTSIDE};
use crate::source::{Context, Entrance, GENERATED, Span, normalise, readable};
use crate::syntax::{Cursor, Name, Parsed, mistake};

/// All of the current line.
const WHOLE: Range<usize> = 0..usize::MAX;

pub(super) struct Host<'h, 'a, 'f> {
    pass: &'h mut Pass<'a, 'f>,
    /// The directive that began the script.
    directive: Span,
    /// The script's line that is running.
    line: Span,
    /// For each script that has had a line running, the context of its lines.
    contexts: FxHashMap<u32, u32>,
}

impl<'h, 'a, 'f> Host<'h, 'a, 'f> {
    pub fn new(pass: &'h mut Pass<'a, 'f>, directive: Span) -> Self {
        Self {
            pass,
            directive,
            line: directive,
            contexts: FxHashMap::default(),
        }
    }

    /// A script that runs in every pass may fail in the early ones, for want of later labels.
    pub fn run(mut self, interpreter: &Interpreter, script: &Script, runs_once: bool) {
        let (file, _) = self.pass.scripts.starts[script.id as usize];
        if file == self.pass.log.trail.file_of(self.directive) {
            self.contexts.insert(script.id, self.directive.context);
        }
        match interpreter.run(script, &mut self) {
            Ok(()) => {}
            Err(Failure::Error { place, message }) if runs_once || self.pass() == LAST_PASS => {
                self.fail(place, message);
            }
            Err(Failure::Error { .. }) => {}
            Err(Failure::Limit { place, message }) => self.stop(place, message),
            Err(Failure::Exit { status: 0, .. }) if self.pass() == LAST_PASS => {
                self.pass.log.status.stopped = true;
            }
            Err(Failure::Exit { place, status }) => {
                self.stop(
                    place,
                    format!("the script ends the build, with status {status}"),
                );
            }
        }
        self.pass.log.trail.begin(self.directive);
    }

    fn fail(&mut self, place: Option<Place>, message: String) {
        self.line = self.directive;
        self.pass.log.trail.begin(self.line);
        place.inspect(|&place| self.called_from(place));
        self.error(message);
    }

    fn stop(&mut self, place: Option<Place>, message: String) {
        if !std::mem::replace(&mut self.pass.scripts.has_stopped, true) {
            self.fail(place, message);
        }
        self.pass.log.error(&mistake(WHOLE, "").fatal());
    }

    fn tell(&mut self, severity: Severity, message: String) {
        let Pass { log, scripts, .. } = self.pass;
        let message = log.trail.sources.diagnostic(severity, self.line, message);
        match scripts.pass {
            LAST_PASS => log.diagnostics.push(message),
            _ => scripts.early_messages.push(message),
        }
    }

    fn count(&self, severity: Severity) -> usize {
        self.pass.log.diagnostics.count(severity) + self.pass.scripts.early_messages.count(severity)
    }

    fn reported<T>(&mut self, outcome: Parsed<T>) -> Option<T> {
        self.pass.log.trail.begin(self.line);
        outcome
            .map_err(|mut mistake| {
                // Its columns count in the script's string, and not in the script's line.
                (mistake.at, mistake.replacement) = (WHOLE, None);
                self.pass.log.error(&mistake);
            })
            .ok()
    }

    /// Only the last pass saves files, and only if it has no errors.
    fn image_so_far(&mut self) -> Option<Image> {
        let is_sound = self.pass() == LAST_PASS && self.error_count() == 0;
        let link = self.pass.scripts.setup.link.filter(|_| is_sound)?;
        link(so_far::object(self.pass))
    }

    /// The whole of some text, if that is a name.
    fn name<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
        let grammar = self.pass.grammar;
        let is_name = !text.first()?.is_ascii_digit() && grammar.end_of_word(text, 0) == text.len();
        is_name.then_some(text)
    }
}

impl Assembler for Host<'_, '_, '_> {
    fn called_from(&mut self, place: Place) {
        let trail = &mut self.pass.log.trail;
        let Some((file, at)) = self.pass.scripts.locate(place, &trail.sources.files) else {
            return;
        };
        let context = *self.contexts.entry(place.script).or_insert_with(|| {
            let (entrance, from) = (Entrance::Script, self.directive);
            trail.sources.contexts.push(Context {
                file,
                entrance,
                from,
            });
            trail.sources.contexts.len() as u32 - 1
        });
        self.line = Span {
            context,
            start: at.start,
            end: at.end,
        };
        trail.begin(self.line);
    }

    fn pass(&self) -> u8 {
        self.pass.scripts.pass
    }

    fn evaluate(&mut self, expression: &[u8]) -> i32 {
        let (pass, mut text) = (&mut *self.pass, Text::default());
        if expression.trim_ascii().is_empty() {
            return 0;
        }
        let operands = operands!(pass);
        let replaced = pass
            .expander
            .substitute(expression, false, &mut text, operands);
        operands.log.trail.begin(self.line);
        let outcome =
            replaced.and_then(|_| operands.number(&mut Cursor::new(&text.bytes, operands.grammar)));
        self.reported(outcome).unwrap_or(0)
    }

    fn assemble(&mut self, line: &[u8]) {
        let (depth, pass) = (self.pass.expander.reader.depth(), &mut *self.pass);
        let file = match pass.scripts.generated.get(line) {
            Some(&known) => known,
            None => pass.library.add_text(GENERATED, line.to_vec()),
        };
        pass.scripts.generated.insert(line.into(), file);
        let body = pass.open_file(file);
        let entered = pass.expander.enter_generated(body, WHOLE, operands!(pass));
        if entered.is_ok() {
            pass.read_down_to(depth);
        }
        self.reported(entered);
    }

    fn emit(&mut self, bytes: &[u8]) {
        self.pass.fragment.bytes.extend_from_slice(bytes);
        self.pass.fragment.loaded = Some(WHOLE);
        let outcome = self.pass.emit(false, WHOLE);
        self.reported(outcome);
    }

    fn define(&mut self, name: &[u8], or_argument: bool) -> Option<Vec<u8>> {
        let argument = self.pass.expander.argument(name).filter(|_| or_argument);
        argument.or_else(|| {
            self.pass
                .expander
                .defines
                .text_of(name, operands!(self.pass))
        })
    }

    fn set_define(&mut self, name: &[u8], text: &[u8]) -> bool {
        let name = name.trim_ascii();
        self.name(name).is_some_and(|name| name[0] != b'@')
            && self.pass.expander.defines.set(name, text)
    }

    fn set_label(&mut self, name: &[u8], value: i32) -> bool {
        let Some(word) = self.name(name) else {
            return false;
        };
        let operands = operands!(self.pass);
        let (symbol, value) = (operands.lookup(word), Value::number(value));
        if operands.symbols.names.is_defined(symbol) {
            return false;
        }
        operands.symbols.set(
            symbol,
            SymbolKind::Constant,
            value,
            self.line,
            operands.output,
        );
        operands.record(
            symbol,
            DefinitionKind::Constant,
            &Name {
                word,
                at: 0..word.len(),
            },
        );
        true
    }

    fn modules(&mut self) -> String {
        readable(self.pass.symbols.scopes.module())
            .trim_end_matches('.')
            .into()
    }

    fn device(&mut self) -> Option<String> {
        self.pass
            .emitter
            .devices
            .ask()
            .map(|device| device.name.to_string())
    }

    fn has_device(&mut self, name: &str) -> bool {
        self.pass
            .emitter
            .devices
            .named(&name.to_uppercase())
            .is_some()
    }

    fn page_at(&mut self, address: i32) -> i32 {
        let device = self.pass.emitter.devices.ask();
        let page = device.map(|device| device.paging.page_at(address as u32));
        page.map_or(NO_DEVICE, |page| page.map_or(OUTSIDE, |page| page as i32))
    }

    fn error(&mut self, message: String) {
        self.tell(Severity::Error, message);
    }

    fn warning(&mut self, message: String) {
        self.tell(Severity::Warning, message);
    }

    fn error_count(&self) -> usize {
        self.count(Severity::Error)
    }

    fn warning_count(&self) -> usize {
        self.count(Severity::Warning)
    }

    fn print(&mut self, text: &[u8]) {
        self.pass.scripts.setup.print.inspect(|print| print(text));
    }

    fn flush(&mut self) {
        let fresh = self
            .pass
            .emitter
            .actions()
            .iter()
            .skip(self.pass.scripts.actions_done);
        let is_due = { fresh }.any(|action| !action.file.is_empty() || action.verb == Verb::Shell);
        let Some(shell) = self.pass.scripts.setup.shell.filter(|_| is_due) else {
            return;
        };
        let Some(image) = self.image_so_far() else {
            return;
        };
        let outcome = shell(&image).map_err(|cause| mistake(WHOLE, cause));
        self.pass
            .fragment
            .step(Step::Act(action(Verb::Flushed, Vec::new())), WHOLE);
        let outcome = self.pass.emit(false, WHOLE).and(outcome);
        self.reported(outcome);
        self.pass.scripts.actions_done = self.pass.emitter.actions().len();
    }

    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let (folder, wanted) = (&self.pass.scripts.setup.output_folder, normalise(path));
        let mut actions = self.pass.emitter.actions().iter();
        let is_saved = actions.any(|action| normalise(&folder.join(&action.file)) == wanted);
        let files = self.pass.library.files;
        let saved = is_saved.then(|| self.image_so_far()?.saved_files(files, None).ok());
        let saved = saved
            .flatten()
            .into_iter()
            .flatten()
            .find(|file| file.path == wanted);
        saved.map_or_else(|| files.read(path), |file| Ok(file.bytes))
    }

    fn read_script(&mut self, path: &Path) -> io::Result<Script> {
        let file = self.pass.library.source_at(path)?;
        let body = self.pass.library.body(file, &mut self.pass.log);
        Ok(self
            .pass
            .scripts
            .script(file, &body.source, 0..body.end as u32))
    }
}
