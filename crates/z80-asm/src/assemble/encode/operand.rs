//! One operand of an instruction: a register, a condition, memory or a value.

use crate::assemble::symbols::Operands;
use crate::dialect::Registers;
use crate::expression::{Environment, Value, numbered_label};
use crate::isa::{HL, Mnemonic, Operand};
use crate::syntax::{Cursor, Parsed};

/// The most letters in a word that begins a register or condition: `high`.
const LONGEST_WORD: usize = 4;

/// `before` are the operands that the instruction has so far.
#[inline(always)]
pub(super) fn parse(
    mnemonic: Mnemonic,
    before: &[Operand],
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<Operand> {
    match cursor.peek() {
        b'(' if !cursor.grammar.switches().brackets_only
            || matches!(mnemonic, Mnemonic::In | Mnemonic::Out) =>
        {
            return indirect(b')', cursor, operands);
        }
        b'[' => return indirect(b']', cursor, operands),
        b'0'..=b'9' if mnemonic.branches() => {
            return jump_target(cursor, operands).map(Operand::Immediate);
        }
        b'a'..=b'z' | b'A'..=b'Z' => {
            let mut after = *cursor;
            if let Some(word) = after.short_word(LONGEST_WORD)
                && let Some(operand) = named(mnemonic, word, before, &mut after, operands)
            {
                *cursor = after;
                return Ok(operand);
            }
        }
        _ => {}
    }
    operands.expression(cursor).map(Operand::Immediate)
}

/// Here `1b` and `1f` can be numbered labels.
fn jump_target(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Value> {
    let mut after = *cursor;
    if let [digits @ .., direction] = after.word()
        && after.at_item_end()
        && let Some(target) = numbered_label(operands, digits, *direction, after.since(cursor.at))
    {
        *cursor = after;
        return Ok(target);
    }
    operands.expression(cursor)
}

/// The condition or register that a short word begins, if that is the whole operand.
#[inline(always)]
fn named(
    mnemonic: Mnemonic,
    word: &[u8],
    before: &[Operand],
    after: &mut Cursor,
    operands: &mut Operands,
) -> Option<Operand> {
    if !after.at_item_end() {
        return longer_register(word, after, operands);
    }
    if mnemonic.takes_condition()
        && (mnemonic == Mnemonic::Ret || !after.at_end())
        && let Some(condition) = Operand::condition(word)
    {
        return Some(condition);
    }
    let beside_accumulator =
        || before.len().is_multiple_of(2) && !after.at_end() || before.last() == Some(&Operand::A);
    match register(word, operands) {
        // Only `jp` can go to a register, so in the others such a word is a label.
        Some(pair @ Operand::Pair(2, _)) if mnemonic == Mnemonic::Jp => Some(pair),
        Some(_) if mnemonic.branches() => None,
        Some(Operand::I | Operand::R) if mnemonic != Mnemonic::Ld || !beside_accumulator() => None,
        None if mnemonic == Mnemonic::In && word.eq_ignore_ascii_case(b"f") => Some(Operand::F),
        None if after.grammar.switches().m_is_memory && word.eq_ignore_ascii_case(b"m") => {
            Some(Operand::Memory(HL, Value::ZERO))
        }
        register => register,
    }
}

/// `af'`, or `high de`, which is `d`.
fn longer_register(word: &[u8], after: &mut Cursor, operands: &mut Operands) -> Option<Operand> {
    if word.eq_ignore_ascii_case(b"af") && after.eat(b'\'') {
        return Some(Operand::AfAlternate);
    }
    let high = word.eq_ignore_ascii_case(b"high");
    if !after.rules().compound_instructions || !high && !word.eq_ignore_ascii_case(b"low") {
        return None;
    }
    let bracketed = after.eat(b'(');
    let halves = match register(after.word(), operands)? {
        Operand::Af => (Operand::A, Operand::F),
        pair => pair.halves()?,
    };
    (!bracketed || after.eat(b')')).then_some(if high { halves.0 } else { halves.1 })
}

#[inline(always)]
fn register(word: &[u8], operands: &mut Operands) -> Option<Operand> {
    let (register, common) = Operand::named(word)?;
    let mixed_case =
        || word.iter().any(u8::is_ascii_lowercase) && word.iter().any(u8::is_ascii_uppercase);
    let is_name = match operands.grammar.rules.registers {
        Registers::Common => !common,
        Registers::RareUnlessDefined => !common && operands.is_defined(word),
        Registers::MixedCaseUnlessDefined => mixed_case() && operands.is_defined(word),
    };
    (!is_name).then_some(register)
}

/// An operand that begins with a bracket.
fn indirect(closing: u8, cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Operand> {
    let start = *cursor;
    cursor.advance(1);
    let inside = *cursor;
    let register = cursor
        .short_word(LONGEST_WORD)
        .and_then(|word| register(word, operands));
    let operand = match (register, cursor.peek()) {
        (Some(Operand::Pair(2, prefix)), sign @ (b'+' | b'-')) if prefix != HL => {
            if sign == b'+' {
                cursor.advance(1);
            }
            Operand::Memory(prefix, operands.expression(cursor)?)
        }
        (Some(Operand::Pair(2, prefix)), next) if next == closing => {
            Operand::Memory(prefix, Value::ZERO)
        }
        (Some(Operand::Pair(pair, _)), next) if next == closing => Operand::Through(pair),
        (Some(Operand::Register(1, HL)), next) if next == closing => Operand::PortC,
        (Some(Operand::Pair(..)), _) if !operands.is_defined(inside.peek_word()) => {
            return Err(cursor
                .expected(&format!("`{}`", char::from(closing)))
                .help("only ix and iy take a displacement"));
        }
        _ => {
            *cursor = inside;
            let comparisons = operands.log.comparisons.len();
            let address = operands.expression(cursor)?;
            cursor.expect(closing)?;
            if cursor.at_item_end() {
                return Ok(Operand::Address(address));
            }
            // The brackets were only the start of a sum.
            operands.log.comparisons.truncate(comparisons);
            *cursor = start;
            return operands.expression(cursor).map(Operand::Immediate);
        }
    };
    cursor.expect(closing).map(|()| operand)
}
