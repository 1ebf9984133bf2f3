//! How operators are written, and how tightly each binds.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::value;

use super::Operator::{self, *};
use crate::dialect::Precedence;
use crate::isa::letters;
use crate::syntax::{Cursor, Lexed};

#[derive(Clone, Copy)]
pub(super) enum Prefix {
    Plus,
    Minus,
    Complement,
    Not,
    High,
    Low,
    Word,
    Absolute,
    Pinned,
}

/// How tightly an operator binds.
pub(super) type Level = u8;
pub(super) const LOOSEST: Level = 0;
const TIGHTEST: Level = 20;

pub(super) fn level_of(operator: Operator, precedence: Precedence) -> Level {
    let (in_c, in_pasmo) = match operator {
        Multiply | Divide | Remainder => (12, 9),
        Add | Subtract => (11, 8),
        ShiftLeft | ShiftRight | ShiftRightUnsigned => (10, 9),
        Minimum | Maximum => (9, 7),
        Less | LessOrEqual | Greater | GreaterOrEqual => (8, 7),
        Equal | NotEqual => (7, 7),
        And => (6, 5),
        Xor => (5, 4),
        Or => (4, 4),
        LogicalAnd => (3, 3),
        LogicalOr | When | Unless => (2, 2),
    };
    if precedence == Precedence::C {
        in_c
    } else {
        in_pasmo
    }
}

pub(super) fn level_of_prefix(prefix: Prefix, precedence: Precedence) -> Level {
    match (precedence, prefix) {
        (Precedence::C, _) => TIGHTEST,
        (_, Prefix::High | Prefix::Low) => 1,
        _ => 6,
    }
}

/// An operator that is written in signs. Where one begins another, the longer comes first.
fn signs(input: &[u8]) -> Lexed<'_, Operator> {
    let sign = |written: &'static str, operator| value(operator, tag(written));
    alt((
        alt((
            sign("+", Add),
            sign("-", Subtract),
            sign("*", Multiply),
            sign("/", Divide),
            sign("%", Remainder),
        )),
        alt((
            sign("<<", ShiftLeft),
            sign("<?", Minimum),
            sign("<=", LessOrEqual),
            sign("<>", NotEqual),
            sign("<", Less),
        )),
        alt((
            sign(">>>", ShiftRightUnsigned),
            sign(">>", ShiftRight),
            sign(">?", Maximum),
            sign(">=", GreaterOrEqual),
            sign(">", Greater),
        )),
        alt((sign("==", Equal), sign("=", Equal), sign("!=", NotEqual))),
        alt((
            sign("&&", LogicalAnd),
            sign("&", And),
            sign("||", LogicalOr),
            sign("|", Or),
            sign("^", Xor),
        )),
    ))
    .parse(input)
}

/// The binary operator at the cursor, and its length.
#[inline(always)]
pub(super) fn infix(cursor: &Cursor) -> Option<(Operator, usize)> {
    if matches!(cursor.peek(), 0 | b',' | b')') {
        None
    } else {
        spelled_infix(cursor)
    }
}

fn spelled_infix(cursor: &Cursor) -> Option<(Operator, usize)> {
    if let Ok((rest, operator)) = signs(cursor.rest()) {
        return Some((operator, cursor.rest().len() - rest.len()));
    }
    let word = cursor.peek_word();
    let operator = match &letters(word) {
        b"mod" => Remainder,
        b"shl" => ShiftLeft,
        b"shr" => ShiftRight,
        b"and" => And,
        b"xor" => Xor,
        b"or\0" => Or,
        b"eq\0" => Equal,
        b"ne\0" => NotEqual,
        b"lt\0" => Less,
        b"le\0" => LessOrEqual,
        b"gt\0" => Greater,
        b"ge\0" => GreaterOrEqual,
        _ => return None,
    };
    Some((operator, word.len()))
}

/// Rules out nearly every name as a function or prefix, by its first three letters.
#[inline(always)]
pub(crate) fn could_be_function(word: &[u8]) -> bool {
    matches!(
        word.get(..3).map(letters).as_ref(),
        Some(
            b"hig"
                | b"low"
                | b"not"
                | b"abs"
                | b"u16"
                | b"nor"
                | b"nul"
                | b"def"
                | b"exi"
                | b"siz"
                | b"tst"
                | b"pai"
                | b"ban"
                | b"far"
        )
    )
}
