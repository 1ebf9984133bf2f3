//! Knows an instruction again by its spelling without the values, as in `ld a,(ix+…)`.
//!
//! A source has few such templates. The first line of each is read by [`plain`], and the rest
//! cost one look-up.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zxkit_z80_isa::{Form, Operand};

use super::plain::{self, NO_VALUES, Values};
use crate::isa::{InstructionSet, Mnemonic};
use crate::syntax::keyword::{self, Keyword};
use crate::syntax::{Grammar, Term, skip_blanks};

/// Every mnemonic of the Z80 fits in the top half of a template.
const LONGEST_MNEMONIC: usize = 4;
/// An operand's template is the one or two letters of its register, if it has one, and these bits.
const IN_BRACKETS: u16 = 0x8000;
const HAS_TERM: u16 = 0x0080;

/// The form of each template so far, or `None` for one that has to go the long way.
#[derive(Default)]
pub(in crate::assemble) struct Templates(FxHashMap<u64, Option<&'static Form>>);

impl Templates {
    /// The instruction at `start`, if a comment or the end of the line follows it, and where that is.
    #[inline(always)]
    pub fn read(
        &mut self,
        text: &[u8],
        start: usize,
        grammar: &Grammar,
        values: &mut Values,
    ) -> Option<(&'static Form, usize)> {
        let (mut at, mut template) = (start, 0_u64);
        while grammar.is_letter(*text.get(at)?) {
            (template, at) = (template << 8 | u64::from(text[at]), at + 1);
        }
        let mnemonic = start..at;
        if mnemonic.len() > LONGEST_MNEMONIC {
            return None;
        }
        (template, at) = (template << 32, skip_blanks(text, at));
        if !ends_line(text, at) {
            template |= u64::from(operand(text, &mut at, grammar, &mut values[0])?) << 16;
            if text.get(at) == Some(&b',') {
                at = skip_blanks(text, at + 1);
                template |= u64::from(operand(text, &mut at, grammar, &mut values[1])?);
            }
            ends_line(text, at).then_some(())?;
        }
        let form = match self.0.get(&template) {
            Some(&known) => known,
            None => self.learn(template, &text[..at], mnemonic, grammar, values),
        };
        Some((form?, at))
    }

    #[inline(never)]
    fn learn(
        &mut self,
        template: u64,
        statement: &[u8],
        word: Range<usize>,
        grammar: &Grammar,
        values: &Values,
    ) -> Option<&'static Form> {
        let (start, mut found) = (skip_blanks(statement, word.end), NO_VALUES);
        let form = match keyword::find(&statement[word]) {
            Some((Keyword::Instruction(mnemonic), true)) if mnemonic != Mnemonic::Jmp => {
                plain::read(mnemonic, statement, start, grammar, &mut found)
            }
            _ => None,
        };
        // A short name, such as the `n` of `(ix+n)`, is a value there and a register here.
        let has_same_terms = found
            .iter()
            .zip(values)
            .all(|(one, other)| one.0 == other.0);
        let form = form.filter(|form| has_same_terms && form.set == InstructionSet::Z80);
        self.0.insert(template, form);
        form
    }
}

#[inline(always)]
fn ends_line(text: &[u8], at: usize) -> bool {
    matches!(text.get(at), Some(b'\n' | b';'))
}

/// Takes an operand and the blanks after it, and gives its template, which is never 0.
#[inline(always)]
fn operand(
    text: &[u8],
    at: &mut usize,
    grammar: &Grammar,
    (term, extent): &mut (Term, Range<usize>),
) -> Option<u16> {
    let start = *at;
    let is_memory = *text.get(start)? == b'(';
    *at += usize::from(is_memory);
    let &[first, second, third] = text.get(*at..)?.first_chunk()?;
    let (has_two, mut template) = (grammar.is_letter(second), 0);
    let mut has_term = !first.is_ascii_alphabetic() | has_two & grammar.is_letter(third);
    if !has_term {
        template = u16::from_le_bytes([first, second * u8::from(has_two)]);
        *at = skip_blanks(text, *at + 1 + usize::from(has_two));
        if is_memory && text.get(*at) == Some(&b'+') {
            (has_term, *at) = (true, skip_blanks(text, *at + 1));
        }
    }
    if has_term {
        (*term, *at) = Term::read(text, *at, grammar)?;
        // Three letters may be a register too.
        if term.name.len() == 3 && Operand::<()>::named(&text[term.name.clone()]).is_some() {
            return None;
        }
        (template, *extent) = (template | HAS_TERM, start..term.end);
    }
    if is_memory {
        (text.get(*at) == Some(&b')')).then_some(())?;
        (template, *extent) = (template | IN_BRACKETS, start..*at + 1);
        *at = skip_blanks(text, *at + 1);
    }
    Some(template)
}
