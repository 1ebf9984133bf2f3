//! Instructions: their operands, the lists that stand for several, and what to say when none fits.

use std::ops::Range;

use super::Assembler;
use super::head::Label;
use crate::dialect::Dialect;
use crate::expression::{Arithmetic, Operator, Value};
use crate::isa::{Code, HL, Mnemonic, Operand};
use crate::object::Field;
use crate::source::readable;
use crate::syntax::{Cursor, Mistake, Parsed, mistake};

/// Buffers that one instruction after another reuses.
#[derive(Default)]
pub(super) struct Scratch {
    operands: Vec<Operand>,
    /// Where each operand is written.
    written: Vec<Range<usize>>,
    code: Code,
}

impl Assembler<'_> {
    pub(super) fn instruction(
        &mut self,
        mnemonic: Mnemonic,
        at: Range<usize>,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        loop {
            self.scratch.operands.clear();
            self.scratch.written.clear();
            self.scratch.code.clear();
            let mut more = !cursor.at_end();
            while more {
                let start = cursor.at;
                let operand = self.instruction_operand(mnemonic, cursor)?;
                self.scratch.operands.push(operand);
                self.scratch.written.push(cursor.since(start));
                more = cursor.eat(b',');
                // A reversed `pop` needs all its registers together.
                if more && mnemonic == Mnemonic::Pop {
                    cursor.eat(b',');
                }
                more &= cursor.peek() != b',';
            }
            // `,,` parts the operands of one instruction from those of the next.
            let another = cursor.eat(b',');
            if !another && !cursor.at_end() {
                return Err(cursor.expected("`,` or the end of the statement"));
            }
            let mnemonic = if mnemonic == Mnemonic::Jmp {
                self.choose_jump()
            } else {
                mnemonic
            };
            if self.encode(mnemonic, cursor.text).is_none() {
                return Err(self.no_such_form(mnemonic, at, cursor.text));
            }
            self.emit_code(at.clone())?;
            if !another {
                return Ok(());
            }
        }
    }

    /// `label+*: instruction`
    pub(super) fn instruction_with_operand_label(
        &mut self,
        mnemonic: Mnemonic,
        at: Range<usize>,
        label: &Label,
        cursor: &mut Cursor,
    ) -> Parsed<()> {
        let start = self.here();
        self.instruction(mnemonic, at, cursor)?;
        let holes = &self.scratch.code.holes;
        match holes
            .iter()
            .find(|hole| matches!(hole.field, Field::Byte | Field::Word | Field::Relative))
        {
            Some(hole) => self
                .define_label_as(label, start.plus(hole.offset as i32))
                .map(drop),
            None => self.define_label(label),
        }
    }

    fn choose_jump(&mut self) -> Mnemonic {
        match self.scratch.operands[..] {
            [Operand::Immediate(target)]
            | [Operand::Condition(0..4), Operand::Immediate(target)] => {
                let distance = self.distance(target, 2);
                if self.is_long_jump(distance) {
                    Mnemonic::Jp
                } else {
                    Mnemonic::Jr
                }
            }
            _ => Mnemonic::Jp,
        }
    }

    /// From so many bytes further on to the target.
    fn distance(&mut self, target: Value, ahead: i32) -> Value {
        self.apply_in(
            Arithmetic::Signed32,
            Operator::Subtract,
            target,
            self.here().plus(ahead),
        )
    }

    fn encode(&mut self, mnemonic: Mnemonic, text: &[u8]) -> Option<()> {
        let count = self.scratch.operands.len();
        let optional_accumulator = mnemonic.accumulator_is_optional();
        let names_accumulator =
            optional_accumulator && count > 1 && self.scratch.operands[0] == Operand::A;
        let one_each = names_accumulator
            && self.rules.accumulator_is_an_operand
            && !self.switches.single_comma_is_plain;
        if !one_each && self.encode_one(mnemonic, 0..count, text).is_some() {
            if names_accumulator {
                let how = "takes this for two instructions, the first of them on `a` alone";
                self.differs(
                    Dialect::Sjasmplus,
                    self.scratch.written[0].start..self.scratch.written[1].end,
                    how,
                );
            }
            return Some(());
        }
        // A list of operands stands for the instruction on each.
        let obvious = matches!(
            mnemonic,
            Mnemonic::Push | Mnemonic::Pop | Mnemonic::Inc | Mnemonic::Dec
        );
        let any = self.rules.accumulator_is_an_operand || mnemonic == Mnemonic::Ld;
        if count < 2
            || self.rules.classic
            || !(obvious || any && !self.switches.single_comma_is_plain)
        {
            return None;
        }
        if mnemonic == Mnemonic::Pop && self.switches.reverse_pop {
            self.scratch.operands.reverse();
        }
        let mut next = 0;
        while next < count {
            let most = if optional_accumulator && self.scratch.operands[next] == Operand::A {
                1
            } else {
                3
            };
            let mut lengths = (1..=most.min(count - next)).rev();
            next += lengths.find(|length| {
                self.encode_one(mnemonic, next..next + length, text)
                    .is_some()
            })?;
        }
        Some(())
    }

    fn encode_one(&mut self, mnemonic: Mnemonic, which: Range<usize>, text: &[u8]) -> Option<()> {
        let Scratch {
            operands,
            written,
            code,
        } = &mut self.scratch;
        let (operands, written) = (&operands[which.clone()], &written[which]);
        if code.instruction(mnemonic, operands).is_some()
            || !self.rules.classic && code.compound(mnemonic, operands).is_some()
        {
            return Some(());
        }
        // Where memory cannot be meant, round brackets only group, as in `ld b,(size)`.
        let grouped = |index: usize| match operands[index] {
            Operand::Address(value) if text[written[index].start] == b'(' => Some((index, value)),
            _ => None,
        };
        let (index, value) = (0..operands.len()).rev().find_map(grouped)?;
        let mut plain = operands.to_vec();
        plain[index] = Operand::Immediate(value);
        code.instruction(mnemonic, &plain)
            .or_else(|| code.compound(mnemonic, &plain))?;
        let at = written[index].clone();
        let is_one_word = text[at.start + 1..at.end - 1]
            .trim_ascii()
            .iter()
            .all(|&byte| self.alphabet.has(byte) || byte == b'$');
        if is_one_word && self.reader.edits.is_empty() && !self.rules.accumulator_is_an_operand {
            let message = "this instruction cannot read memory, so it takes the value itself";
            self.warn(mistake(at, message).help("leave out the brackets if that is meant"));
        }
        Some(())
    }

    fn emit_code(&mut self, at: Range<usize>) -> Parsed<()> {
        let start = self.place().offset as usize;
        let length = self.scratch.code.bytes.len();
        // So few bytes are quicker pushed than copied.
        let bytes = &mut self.unit.sections[self.output.section].bytes;
        self.scratch
            .code
            .bytes
            .iter()
            .for_each(|&byte| bytes.push(byte));
        for index in 0..self.scratch.code.holes.len() {
            let hole = self.scratch.code.holes[index];
            let holds = |operand: &Operand| matches!(*operand, Operand::Immediate(value) | Operand::Address(value) | Operand::Memory(_, value) if value == hole.value);
            let operand = self.scratch.operands.iter().take(8).position(holds);
            let written =
                operand.map_or(at.clone(), |operand| self.scratch.written[operand].clone());
            let value = match hole.field {
                Field::Relative => {
                    self.distance(hole.value, hole.offset as i32 + 1 - length as i32)
                }
                _ => hole.value,
            };
            self.fill(start + hole.offset, hole.field, value, written);
        }
        self.check_initialised(at)
    }

    fn instruction_operand(&mut self, mnemonic: Mnemonic, cursor: &mut Cursor) -> Parsed<Operand> {
        match cursor.peek() {
            b'(' if !self.switches.brackets_only => return self.indirect(b')', cursor),
            b'(' if matches!(mnemonic, Mnemonic::In | Mnemonic::Out) => {
                return self.indirect(b')', cursor);
            }
            b'[' => return self.indirect(b']', cursor),
            b'0'..=b'9' if mnemonic.branches() => {
                return self.jump_target(cursor).map(Operand::Immediate);
            }
            // No register or condition is so long.
            _ if cursor
                .rest()
                .get(..5)
                .is_some_and(|start| start.iter().all(|&byte| self.alphabet.has(byte))) =>
            {
                return self.expression(cursor).map(Operand::Immediate);
            }
            b'0'..=b'9' | b'$' => return self.expression(cursor).map(Operand::Immediate),
            _ => {}
        }
        let mut after = *cursor;
        let word = after.word();
        if (1..=4).contains(&word.len())
            && let Some(operand) = self.word_operand(mnemonic, word, &mut after)
        {
            *cursor = after;
            return Ok(operand);
        }
        self.expression(cursor).map(Operand::Immediate)
    }

    /// Here `1b` and `1f` can be numbered labels.
    fn jump_target(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let mut after = *cursor;
        if let [digits @ .., direction @ (b'b' | b'B' | b'f' | b'F')] = after.word()
            && after.at_item_end()
            && let Some(target) = self.numbered_label(digits, *direction, after.since(cursor.at))
        {
            *cursor = after;
            return Ok(target);
        }
        self.expression(cursor)
    }

    /// The condition or register that a short word begins, if that is the whole operand.
    fn word_operand(
        &mut self,
        mnemonic: Mnemonic,
        word: &[u8],
        after: &mut Cursor,
    ) -> Option<Operand> {
        if !after.at_item_end() {
            if word.eq_ignore_ascii_case(b"af") && after.eat(b'\'') {
                return Some(Operand::AfAlternate);
            }
            // `high de` is `d`.
            let high = word.eq_ignore_ascii_case(b"high");
            if self.rules.classic || !high && !word.eq_ignore_ascii_case(b"low") {
                return None;
            }
            let bracketed = after.eat(b'(');
            let halves = match self.register(after.word())? {
                Operand::Af => (Operand::A, Operand::F),
                pair => pair.halves()?,
            };
            return (!bracketed || after.eat(b')')).then_some(if high {
                halves.0
            } else {
                halves.1
            });
        }
        if mnemonic.takes_condition()
            && (mnemonic == Mnemonic::Ret || !after.at_end())
            && let Some(condition) = Operand::condition(word)
        {
            return Some(condition);
        }
        match self.register(word) {
            // Only `jp` can go to a register, so in the others such a word is a label.
            Some(Operand::Pair(2, _)) if mnemonic == Mnemonic::Jp => self.register(word),
            Some(_) if mnemonic.branches() => None,
            Some(Operand::I | Operand::R)
                if mnemonic != Mnemonic::Ld || !self.beside_accumulator(after) =>
            {
                None
            }
            None if mnemonic == Mnemonic::In && word.eq_ignore_ascii_case(b"f") => Some(Operand::F),
            None if self.switches.m_is_memory && word.eq_ignore_ascii_case(b"m") => {
                Some(Operand::Memory(HL, Value::ZERO))
            }
            register => register,
        }
    }

    /// Whether the operand just read is the partner of `a` in a load.
    fn beside_accumulator(&self, after: &Cursor) -> bool {
        let operands = &self.scratch.operands;
        operands.len().is_multiple_of(2) && !after.at_end() || operands.last() == Some(&Operand::A)
    }

    #[inline(always)]
    fn register(&mut self, word: &[u8]) -> Option<Operand> {
        let (register, classic) = Operand::named(word)?;
        let mixed_case =
            || word.iter().any(u8::is_ascii_lowercase) && word.iter().any(u8::is_ascii_uppercase);
        let is_name = match self.options.dialect {
            Dialect::Pasmo => !classic,
            Dialect::Sjasmplus => mixed_case() && self.is_defined(word),
            Dialect::Native => !classic && self.is_defined(word),
        };
        (!is_name).then_some(register)
    }

    /// An operand that begins with a bracket.
    fn indirect(&mut self, closing: u8, cursor: &mut Cursor) -> Parsed<Operand> {
        let start = *cursor;
        cursor.advance(1);
        let inside = *cursor;
        let register = self.register(cursor.word());
        let operand = match (register, cursor.peek()) {
            (Some(Operand::Pair(2, prefix)), sign @ (b'+' | b'-')) if prefix != HL => {
                if sign == b'+' {
                    cursor.advance(1);
                }
                Operand::Memory(prefix, self.expression(cursor)?)
            }
            (Some(Operand::Pair(2, prefix)), next) if next == closing => {
                Operand::Memory(prefix, Value::ZERO)
            }
            (Some(Operand::Pair(pair, _)), next) if next == closing => Operand::Through(pair),
            (Some(Operand::Register(1, HL)), next) if next == closing => Operand::PortC,
            (Some(Operand::Pair(..)), _) if !self.is_defined(inside.peek_word()) => {
                return Err(cursor
                    .expected(&format!("`{}`", char::from(closing)))
                    .help("only ix and iy take a displacement"));
            }
            _ => {
                *cursor = inside;
                let reports = self.unit.reports.len();
                let address = self.expression(cursor)?;
                cursor.expect(closing)?;
                if cursor.at_item_end() {
                    return Ok(Operand::Address(address));
                }
                // The brackets were only the start of a sum.
                self.unit.reports.truncate(reports);
                *cursor = start;
                return self.expression(cursor).map(Operand::Immediate);
            }
        };
        cursor.expect(closing).map(|()| operand)
    }

    fn no_such_form(&self, mnemonic: Mnemonic, at: Range<usize>, text: &[u8]) -> Box<Mistake> {
        let Scratch {
            operands, written, ..
        } = &self.scratch;
        let name = readable(&text[at.clone()]).to_lowercase();
        let (Some(first), Some(last)) = (written.first(), written.last()) else {
            return mistake(at, format!("`{name}` needs operands"))
                .help(format!("`{name}` takes {}", mnemonic.forms()));
        };
        let all = first.start..last.end;
        let help = match mnemonic.second_operands(operands[0]) {
            Some(seconds) => format!(
                "after `{name} {},` can come {seconds}",
                readable(&text[first.clone()])
            ),
            None => format!("`{name}` takes {}", mnemonic.forms()),
        };
        mistake(
            all.clone(),
            format!("the Z80 has no `{name} {}`", readable(&text[all])),
        )
        .help(help)
    }
}
