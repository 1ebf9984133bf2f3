//! A short cut for the commonest instructions: real ones, whose values are each a [`Term`].
//!
//! It reads all the operands before it changes anything, so whatever it declines can still go the
//! long way. A test holds the two to the same result.

use std::ops::Range;

use zxkit_z80_isa::Form;

use super::instruction::distance;
use crate::assemble::emit::Fragment;
use crate::assemble::symbols::Operands;
use crate::isa::{self, HL, Mnemonic};
use crate::object::Field;
use crate::syntax::{Cursor, Grammar, Term, skip_blanks};

/// An operand without its value.
type Shape = zxkit_z80_isa::Operand<()>;

/// The term of each operand, and where the whole operand is written.
pub(in crate::assemble) type Values = [(Term, Range<usize>); 2];
pub(in crate::assemble) const NO_VALUES: Values = [(Term::ZERO, 0..0), (Term::ZERO, 0..0)];

/// Encodes the rest of the statement, and tells whether it could.
#[inline(always)]
pub(super) fn encode(
    mnemonic: Mnemonic,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> bool {
    let (text, mut values) = (cursor.text, NO_VALUES);
    let Some(form) = read(mnemonic, text, cursor.at, cursor.grammar, &mut values) else {
        return false;
    };
    out.bytes.extend_from_slice(form.padded_bytes());
    out.bytes.truncate(form.bytes().len());
    let evaluated = [
        operands.term(text, &values[0].0),
        operands.term(text, &values[1].0),
    ];
    for hole in form.holes() {
        let (which, offset) = (usize::from(hole.operand), usize::from(hole.offset));
        let (field, value) = (isa::field(hole.field), evaluated[which]);
        let value = if field == Field::Relative {
            distance(value, offset + 1, operands)
        } else {
            value
        };
        out.fill(offset, field, value, values[which].1.clone(), operands.log);
    }
    cursor.at = text.len();
    true
}

/// The form that the operands from `start` to the end of the text call for.
#[inline(always)]
pub(super) fn read(
    mnemonic: Mnemonic,
    text: &[u8],
    start: usize,
    grammar: &Grammar,
    values: &mut Values,
) -> Option<&'static Form> {
    let mut shapes = [Shape::A; 2];
    let (mut count, mut at) = (0, start);
    while at < text.len() {
        let (shape, next) = operand(mnemonic, text, at, grammar, &mut values[count])?;
        (shapes[count], count) = (shape, count + 1);
        at = match text.get(next) {
            None => next,
            Some(b',') if count < shapes.len() && skip_blanks(text, next + 1) < text.len() => {
                skip_blanks(text, next + 1)
            }
            _ => return None,
        };
    }
    // Dialects differ on `and a,7`, and `jp (ix)` takes no displacement.
    let is_special = count == 2 && mnemonic.accumulator_is_optional()
        || mnemonic == Mnemonic::Jp && matches!(shapes[0], Shape::Memory(..));
    let form = zxkit_z80_isa::encoding(mnemonic, &shapes[..count]);
    form.filter(|form| !is_special && form.set <= grammar.switches().instructions)
}

/// The operand at `start` and the place of what follows. `value` gets its term and its extent.
#[inline(always)]
fn operand(
    mnemonic: Mnemonic,
    text: &[u8],
    start: usize,
    grammar: &Grammar,
    value: &mut (Term, Range<usize>),
) -> Option<(Shape, usize)> {
    let is_memory = text[start] == b'(';
    let inside = start + usize::from(is_memory);
    let (shape, end) = match short_word(text, inside, grammar) {
        Some(word) if is_memory => {
            indirect(word, text, inside + word.len(), grammar, &mut value.0)?
        }
        Some(word) => {
            let next = skip_blanks(text, inside + word.len());
            return Some((direct(mnemonic, word, next == text.len())?, next));
        }
        None => {
            let next;
            (value.0, next) = Term::read(text, inside, grammar)?;
            // Three letters may be a register too.
            if value.0.name.len() == 3 && Shape::named(&text[value.0.name.clone()]).is_some() {
                return None;
            }
            if !is_memory {
                value.1 = start..value.0.end;
                return Some((Shape::Immediate(()), next));
            }
            (Shape::Address(()), next)
        }
    };
    value.1 = start..end + 1;
    (text.get(end) == Some(&b')') && !grammar.switches().brackets_only)
        .then(|| (shape, skip_blanks(text, end + 1)))
}

/// A word of one or two letters, if that is what comes next.
#[inline(always)]
fn short_word<'t>(text: &'t [u8], start: usize, grammar: &Grammar) -> Option<&'t [u8]> {
    let is_letter = |at| text.get(at).is_some_and(|&byte| grammar.is_letter(byte));
    let length = 1 + usize::from(is_letter(start + 1));
    (text.get(start)?.is_ascii_alphabetic() && !is_letter(start + length))
        .then(|| &text[start..start + length])
}

/// A register that is one in every dialect.
#[inline(always)]
fn register(word: &[u8]) -> Option<Shape> {
    let one_case = word[0].is_ascii_lowercase() == word[word.len() - 1].is_ascii_lowercase();
    Shape::named(word)
        .filter(|&(shape, common)| common && one_case && !matches!(shape, Shape::I | Shape::R))
        .map(|(shape, _)| shape)
}

#[inline(always)]
fn direct(mnemonic: Mnemonic, word: &[u8], is_last: bool) -> Option<Shape> {
    match mnemonic.branches() {
        true if mnemonic.takes_condition() && (mnemonic == Mnemonic::Ret || !is_last) => {
            Shape::condition(word)
        }
        true => None,
        false => register(word),
    }
}

/// A register in brackets, and the place of the closing one.
#[inline(always)]
fn indirect(
    word: &[u8],
    text: &[u8],
    after: usize,
    grammar: &Grammar,
    displacement: &mut Term,
) -> Option<(Shape, usize)> {
    let next = skip_blanks(text, after);
    Some(match (register(word)?, text.get(next)?) {
        (Shape::Pair(2, prefix), b'+') if prefix != HL => {
            let end;
            (*displacement, end) = Term::read(text, skip_blanks(text, next + 1), grammar)?;
            (Shape::Memory(prefix, ()), end)
        }
        (Shape::Pair(2, prefix), _) => (Shape::Memory(prefix, ()), next),
        (Shape::Pair(pair, _), _) => (Shape::Through(pair), next),
        _ => return None,
    })
}
