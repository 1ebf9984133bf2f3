//! A short cut for runs of the commonest lines: comments, labels, simple constants, and simple
//! instructions.
//!
//! It reads a whole line before it changes anything, and stops at the first that it does not know.
//! That one goes through the stages of [`super::pass`]. A test holds the two ways to the same result.

use zxkit_z80_isa::Form;

use super::directives::labels;
use super::encode::{NO_VALUES, Values, distance};
use super::pass::{Pass, operands};
use crate::isa;
use crate::object::Field;
use crate::source::Span;
use crate::syntax::head::{Label, is_announcement};
use crate::syntax::{Cursor, Grammar, Name, Parsed, Term, is_blank, skip_blanks, split};

impl Pass<'_, '_> {
    /// Whether lines mean just what they say, and nothing about them has to be noted.
    #[inline]
    pub(super) fn is_plain(&mut self) -> bool {
        !self.log.recorder.is_on()
            && !self.expander.may_substitute()
            && !self.grammar.in_struct.get()
            && !self.grammar.switches().brackets_only
            && !self.symbols.scopes.hides_keywords
            && self.emitter.takes_plain_code()
    }

    /// `file` is the text of the file that is being read.
    #[inline(never)]
    pub(super) fn read_plain_lines(&mut self, file: &[u8]) {
        let Some(rest) = self.expander.reader.remaining_lines() else {
            return;
        };
        let (text, mut start) = (&file[..rest.end as usize], rest.start as usize);
        while let Some(&first) = text.get(start) {
            let place = Span {
                start: start as u32,
                ..rest
            };
            let length = match first {
                b';' => 0,
                _ => match self.plain_statement(&text[start..], place) {
                    Some(length) if !self.log.status.stopped => length,
                    Some(_) => return,
                    None => break,
                },
            };
            self.log.budget.spent += 1;
            start = match text[start + length] {
                b'\n' => start + length + 1,
                _ => split::next_line(text, start + length).at,
            };
        }
        self.expander.reader.seek(split::Mark {
            at: start,
            starts_line: true,
        });
    }

    /// Assembles the statement with which the text begins, if it is plain, and gives its length.
    #[inline(always)]
    fn plain_statement(&mut self, text: &[u8], place: Span) -> Option<usize> {
        let (mut label, mut at) = (None, 0);
        if !is_blank(text[0]) && text[0] != b'\n' {
            let name = label_name(text, self.grammar)?;
            at = name.at.end + 1;
            label = Some(Label::plain(name));
        }
        at = skip_blanks(text, at);
        let statement = |length: usize| Span {
            end: place.start + length as u32,
            ..place
        };
        match (&text[at..], &label) {
            ([b'\n' | b';', ..], _) => {
                self.log.trail.begin(statement(at));
                self.define_label(label.as_ref());
                Some(at)
            }
            ([b'e' | b'E', b'q' | b'Q', b'u' | b'U', b' ' | b'\t', ..], Some(label)) => {
                let value = skip_blanks(text, at + "equ".len());
                let (_, end) = Term::read(text, value, self.grammar)?;
                matches!(text.get(end)?, b'\n' | b';').then_some(())?;
                self.log.trail.begin(statement(end));
                let mut cursor = Cursor::new(&text[..end], self.grammar);
                cursor.at = value;
                let outcome = labels::equate(label, &mut cursor, operands!(self));
                self.report(outcome);
                Some(end)
            }
            _ => {
                let mut values = NO_VALUES;
                let (form, end) = self.templates.read(text, at, self.grammar, &mut values)?;
                self.emitter.has_room().then_some(())?;
                self.log.trail.begin(statement(end));
                self.define_label(label.as_ref());
                let span = Span {
                    start: place.start + at as u32,
                    ..statement(end)
                };
                self.instruction(form, &values, text, span);
                Some(end)
            }
        }
    }

    #[inline(always)]
    fn define_label(&mut self, label: Option<&Label>) {
        if let Some(label) = label {
            let outcome = labels::define(label, operands!(self));
            self.report(outcome);
        }
    }

    #[inline(always)]
    fn report(&mut self, outcome: Parsed<()>) {
        if let Err(mistake) = outcome {
            self.log.error(&mistake);
        }
    }

    #[inline(always)]
    fn instruction(&mut self, form: &Form, values: &Values, text: &[u8], span: Span) {
        let (mut bytes, arithmetic) = (*form.padded_bytes(), self.grammar.rules.arithmetic);
        for hole in form.holes() {
            let (term, at) = &values[usize::from(hole.operand)];
            let (field, offset) = (isa::field(hole.field), usize::from(hole.offset));
            let operands = operands!(self);
            let mut value = operands.term(text, term);
            if field == Field::Relative {
                value = distance(value, offset + 1, operands);
            }
            match value.as_number() {
                Some(number) => {
                    if let Err(misfit) = field.store(number, arithmetic, &mut bytes[offset..]) {
                        self.log.misfit(*misfit, field, at.clone());
                    }
                }
                None => {
                    let span = self.log.span(at.clone());
                    self.emitter
                        .sections
                        .patch_ahead(offset, field, value, span);
                }
            }
        }
        self.emitter.plain_code(&bytes, form.bytes().len(), span);
    }
}

/// The name with which a line begins, if a colon follows it.
#[inline(always)]
fn label_name<'t>(text: &'t [u8], grammar: &Grammar) -> Option<Name<'t>> {
    let end = grammar.end_of_letters(text, 0);
    let word = &text[..end];
    let is_name = match word.first()? {
        b'.' => !is_announcement(word),
        first => first.is_ascii_alphabetic() || *first == b'_',
    };
    (is_name && text.get(end) == Some(&b':')).then_some(Name { word, at: 0..end })
}

#[cfg(test)]
mod tests {
    use crate::assemble::{Detail, Setup, run};
    use crate::object::Object;
    use crate::{Dialect, MemoryFiles};

    /// All that comes of a source. With records on, no line takes the short cut.
    fn outcome(source: &str, dialect: Dialect, detail: Detail) -> String {
        let (mut files, mut setup) = (MemoryFiles::default(), Setup::default());
        files.insert("main.asm", source);
        (setup.options.dialect, setup.detail) = (dialect, detail);
        let Object(unit) = run(&["main.asm".into()], &files, &setup);
        let sections = unit.sections.iter().map(|section| {
            let patches = section.patches.iter();
            let patches = Vec::from_iter(patches.map(|it| (it.offset, it.field, it.span)));
            (&section.bytes, patches)
        });
        let statements = unit.statements.iter().map(|it| (&it.bytes, it.span));
        let linked = crate::link(&[Object(unit.clone())], &Default::default());
        format!(
            "{:?} {:?} {:?}",
            Vec::from_iter(sections),
            Vec::from_iter(statements),
            linked.map(|it| (it.binary(), it.symbols(), it.warnings().clone()))
        )
    }

    #[test]
    fn the_short_cut_changes_nothing() {
        let labels = " | |\t|\t|\t|\t|\t||name:|name: |.loop:\t|far:|a:|_x: |.error:|1:|name |x?:";
        let operations = "ld |ld\t|LD |ld |ld |ld|jr |jp |call |bit |add |and |ret |nop|sll |in |out |\
                          rst |equ |EQU\t|db |jmp |test |";
        let operands = "a|a|B|c|hl|Hl|ix|ixh|xh|i|m|nz|af'|(hl)|( de)|(bc )|(c)|(ix)|(iy + 5)|(ix+n)|\
                        (ix+name)|(ix-1)|(hl+1)|(ix+200)|3|7|300|0x1F|$38|#ff|1b|$|n|far|name|\
                        .loop+2|name * 2|low+1|(name)|(far-1) |(9)+1|(4|n?";
        let endings = "|||| |; note| ; it's| : nop|,|)| // note";
        let (mut random, mut with_code) = (fastrand::Rng::with_seed(1), 0);
        let mut pick = |choices: &'static str| {
            let choices: Vec<&str> = choices.split('|').collect();
            choices[random.usize(..choices.len())]
        };
        for round in 0..3000 {
            let mut source = String::from(" org 0x8000\n nop\n");
            let operation = pick(operations);
            for _ in 0..4 {
                let list = [pick(operands), pick(operands)][..round % 5 % 3].join(pick(",| , "));
                source += &format!("{}{operation}{list}{}\n", pick(labels), pick(endings));
            }
            source += pick(" ret\n|far: ret\n|n equ 5\n");
            let dialect = [Dialect::Native, Dialect::Pasmo, Dialect::Sjasmplus][round % 3];
            let long_way = outcome(&source, dialect, Detail::Definitions);
            assert_eq!(
                outcome(&source, dialect, Detail::Plain),
                long_way,
                "{dialect:?}\n{source}"
            );
            with_code += usize::from(long_way.contains("(1.."));
        }
        assert!(with_code > 500, "{with_code}");
    }
}
