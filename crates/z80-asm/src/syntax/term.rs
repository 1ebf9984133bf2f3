//! The commonest expressions: a number, a name, or a name and a number with `+`, `-` or `*`.
//!
//! They mean the same in every dialect, so they can be recognised in one step. Whatever else is
//! written goes to the full parser.

use std::ops::Range;

use super::{Grammar, skip_blanks};
use crate::expression::{Operator, could_be_function};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Term {
    /// Empty if there is only the number.
    pub name: Range<usize>,
    /// With no operator, there is only the name.
    pub operator: Option<Operator>,
    pub number: i32,
    pub end: usize,
}

impl Term {
    pub const ZERO: Self = Self {
        name: 0..0,
        operator: None,
        number: 0,
        end: 0,
    };

    /// The term at `start`, if it is all of an operand, and the place of what follows it.
    #[inline(always)]
    pub fn read(text: &[u8], start: usize, grammar: &Grammar) -> Option<(Self, usize)> {
        let mut term = Self::ZERO;
        if matches!(*text.get(start)?, b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'_') {
            term.end = grammar.end_of_letters(text, start + 1);
            term.name = start..term.end;
            if could_be_function(&text[start..term.end]) {
                return None;
            }
            let sign = skip_blanks(text, term.end);
            term.operator = Some(match text.get(sign) {
                next if ends_operand(next) => return Some((term, sign)),
                Some(b'+') => Operator::Add,
                Some(b'-') => Operator::Subtract,
                Some(b'*') => Operator::Multiply,
                _ => return None,
            });
            (term.number, term.end) = number(text, skip_blanks(text, sign + 1))?;
        } else {
            (term.number, term.end) = number(text, start)?;
        }
        let next = skip_blanks(text, term.end);
        ends_operand(text.get(next)).then_some((term, next))
    }
}

/// The text may be a statement, or may go on to a comment and to further lines.
#[inline(always)]
fn ends_operand(next: Option<&u8>) -> bool {
    matches!(next, None | Some(b',' | b')' | b';' | b'\n'))
}

/// A short number in decimal, or in hexadecimal after `0x`, `$` or `#`, and where it ends.
#[inline(always)]
fn number(text: &[u8], start: usize) -> Option<(i32, usize)> {
    /// So many digits cannot overflow.
    const LONGEST: usize = 7;
    let (radix, first) = match text.get(start..)? {
        [b'0', b'x', ..] => (16, start + 2),
        [b'$' | b'#', ..] => (16, start + 1),
        _ => (10, start),
    };
    let (mut total, mut end) = (0_u32, first);
    while let Some(digit) = text
        .get(end)
        .and_then(|&byte| char::from(byte).to_digit(radix))
    {
        (total, end) = (total.wrapping_mul(radix).wrapping_add(digit), end + 1);
    }
    (1..=LONGEST)
        .contains(&(end - first))
        .then_some((total as i32, end))
}
