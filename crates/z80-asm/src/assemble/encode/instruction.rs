//! Instructions, the lists that stand for several, and what to say when no form fits.

use std::ops::Range;

use super::{Jumps, operand, plain};
use crate::assemble::emit::{Fragment, Place};
use crate::assemble::log::Log;
use crate::assemble::symbols::Operands;
use crate::diagnostic::Severity;
use crate::dialect::{Dialect, OperandLists};
use crate::expression::{Arithmetic, Environment, Operator, Value};
use crate::isa::{Code, InstructionSet, Mnemonic, Operand};
use crate::object::Field;
use crate::source::readable;
use crate::syntax::{Cursor, Mistake, Parsed, mistake};

#[derive(Default)]
pub(in crate::assemble) struct Instructions {
    pub jumps: Jumps,
    /// The current instruction's operands, where each is written, and its code.
    operands: Vec<Operand>,
    written: Vec<Range<usize>>,
    code: Code,
}

/// From so many bytes into the statement to the target.
#[inline]
pub(in crate::assemble) fn distance(target: Value, ahead: usize, operands: &mut Operands) -> Value {
    operands.apply_in(
        Arithmetic::Signed32,
        Operator::Subtract,
        target,
        operands.output.here().plus(ahead as i32),
    )
}

impl Instructions {
    pub fn new(jumps: Jumps) -> Self {
        Self {
            jumps,
            ..Self::default()
        }
    }

    /// Encodes the operands at the cursor into an empty fragment. `at` is the mnemonic.
    #[inline(always)]
    pub fn encode(
        &mut self,
        mnemonic: Mnemonic,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
        out: &mut Fragment,
    ) -> Parsed<()> {
        if mnemonic != Mnemonic::Jmp && plain::encode(mnemonic, cursor, operands, out) {
            out.loaded = Some(at);
            return Ok(());
        }
        self.encode_any(mnemonic, at, cursor, operands, out)
    }

    /// The same without the short cut, after which there is a [`Self::value_offset`].
    #[inline(never)]
    pub fn encode_any(
        &mut self,
        mnemonic: Mnemonic,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
        out: &mut Fragment,
    ) -> Parsed<()> {
        self.code.set = cursor.grammar.switches().instructions;
        loop {
            self.read_operands(mnemonic, cursor, operands)?;
            // `,,` parts the operands of one instruction from those of the next.
            let another = !cursor.at_end();
            if another && !cursor.eat(b',') {
                return Err(cursor.expected("`,` or the end of the statement"));
            }
            let mnemonic = if mnemonic == Mnemonic::Jmp {
                self.choose_jump(out.bytes.len(), operands)
            } else {
                mnemonic
            };
            self.code.clear();
            let is_plain = !self.names_accumulator(mnemonic)
                && self.code.instruction(mnemonic, &self.operands).is_some();
            if !is_plain
                && self
                    .encode_unusual(mnemonic, cursor, operands.log)
                    .is_none()
            {
                return Err(self.no_such_form(mnemonic, at, cursor.text));
            }
            self.write(at.clone(), operands, out);
            if !another {
                out.loaded = Some(at);
                return Ok(());
            }
        }
    }

    /// Where the last instruction has its first value, for `label+*`.
    pub fn value_offset(&self) -> Option<usize> {
        let is_value = |field| {
            matches!(
                field,
                Field::Byte | Field::Word | Field::WordHighFirst | Field::Relative
            )
        };
        self.code
            .holes
            .iter()
            .find(|hole| is_value(hole.field))
            .map(|hole| hole.offset)
    }

    #[inline(always)]
    fn read_operands(
        &mut self,
        mnemonic: Mnemonic,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        self.operands.clear();
        self.written.clear();
        let mut more = !cursor.at_end();
        while more {
            let start = cursor.at;
            self.operands
                .push(operand::parse(mnemonic, &self.operands, cursor, operands)?);
            self.written.push(cursor.since(start));
            more = cursor.eat(b',');
            // A reversed `pop` needs all its registers together.
            if more && mnemonic == Mnemonic::Pop {
                cursor.eat(b',');
            }
            more = more && cursor.peek() != b',';
        }
        Ok(())
    }

    fn choose_jump(&mut self, offset: usize, operands: &mut Operands) -> Mnemonic {
        let ([Operand::Immediate(target)] | [Operand::Condition(0..4), Operand::Immediate(target)]) =
            self.operands[..]
        else {
            return Mnemonic::Jp;
        };
        operands.log.source_is_native();
        let start = operands.output.sections.place();
        let place = Place {
            offset: start.offset + offset as u32,
            ..start
        };
        if self
            .jumps
            .is_long(place, distance(target, offset + 2, operands))
        {
            Mnemonic::Jp
        } else {
            Mnemonic::Jr
        }
    }

    /// As in `and a,7`.
    #[inline(always)]
    fn names_accumulator(&self, mnemonic: Mnemonic) -> bool {
        mnemonic.accumulator_is_optional() && matches!(self.operands[..], [Operand::A, _, ..])
    }

    /// Compound instructions, lists of operands, and the forms on which dialects differ.
    #[inline(never)]
    fn encode_unusual(&mut self, mnemonic: Mnemonic, cursor: &Cursor, log: &mut Log) -> Option<()> {
        let (lists, switches) = (cursor.rules().operand_lists, cursor.grammar.switches());
        let (count, names_accumulator) = (self.operands.len(), self.names_accumulator(mnemonic));
        let one_each =
            names_accumulator && lists == OperandLists::Any && !switches.single_comma_is_plain;
        if !one_each && self.encode_one(mnemonic, 0..count, cursor, log).is_some() {
            if names_accumulator {
                let how = "takes this for two instructions, the first of them on `a` alone";
                log.differs(
                    Dialect::Sjasmplus,
                    self.written[0].start..self.written[1].end,
                    how,
                );
            }
            return Some(());
        }
        let is_list = match mnemonic {
            _ if count < 2 || lists == OperandLists::None => false,
            Mnemonic::Push | Mnemonic::Pop | Mnemonic::Inc | Mnemonic::Dec => true,
            _ => {
                (lists == OperandLists::Any || mnemonic == Mnemonic::Ld)
                    && !switches.single_comma_is_plain
            }
        };
        if !is_list {
            return None;
        }
        if mnemonic == Mnemonic::Pop && switches.reverse_pop {
            self.operands.reverse();
        }
        let mut next = 0;
        while next < count {
            let most = if mnemonic.accumulator_is_optional() && self.operands[next] == Operand::A {
                1
            } else {
                3
            };
            let mut lengths = (1..=most.min(count - next)).rev();
            next += lengths.find(|length| {
                self.encode_one(mnemonic, next..next + length, cursor, log)
                    .is_some()
            })?;
        }
        Some(())
    }

    fn encode_one(
        &mut self,
        mnemonic: Mnemonic,
        which: Range<usize>,
        cursor: &Cursor,
        log: &mut Log,
    ) -> Option<()> {
        let (operands, written, code) = (
            &self.operands[which.clone()],
            &self.written[which],
            &mut self.code,
        );
        let (text, rules) = (cursor.text, cursor.rules());
        if code.instruction(mnemonic, operands).is_some() {
            return Some(());
        }
        if rules.compound_instructions && code.compound(mnemonic, operands).is_some() {
            check_compound(
                written[0].start..written[written.len() - 1].end,
                cursor,
                log,
            );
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
        let inside = text[at.start + 1..at.end - 1].trim_ascii();
        let is_one_word = inside
            .iter()
            .all(|&byte| cursor.grammar.is_letter(byte) || byte == b'$');
        let takes_number = code
            .holes
            .last()
            .is_some_and(|hole| hole.field == Field::Byte);
        if takes_number && cursor.grammar.switches().brackets_never_group {
            let message = "this instruction cannot read memory, and with `--syntax=b` brackets always mean memory";
            log.error(
                &mistake(at, message)
                    .help("leave out the brackets")
                    .replace_with(readable(inside)),
            );
        } else if is_one_word && log.trail.edits.is_empty() && rules.warns_of_grouping_brackets {
            let message = "this instruction cannot read memory, so it takes the value itself";
            log.warn(
                &mistake(at, message)
                    .help("leave out the brackets if that is meant")
                    .replace_with(readable(inside)),
            );
        }
        Some(())
    }

    #[inline(always)]
    fn write(&self, at: Range<usize>, operands: &mut Operands, out: &mut Fragment) {
        let start = out.bytes.len();
        // So few bytes are quicker pushed than copied.
        self.code
            .bytes
            .iter()
            .for_each(|&byte| out.bytes.push(byte));
        for hole in &self.code.holes {
            let holder = self
                .operands
                .iter()
                .take(8)
                .position(|operand| operand.value() == Some(&hole.value));
            let written = holder.map_or(at.clone(), |operand| self.written[operand].clone());
            let offset = start + hole.offset;
            let value = if hole.field == Field::Relative {
                distance(hole.value, offset + 1, operands)
            } else {
                hole.value
            };
            out.fill(offset, hole.field, value, written, operands.log);
        }
    }

    #[cold]
    fn no_such_form(&self, mnemonic: Mnemonic, at: Range<usize>, text: &[u8]) -> Box<Mistake> {
        let name = readable(&text[at.clone()]).to_lowercase();
        let takes = format!("`{name}` takes {}", mnemonic.forms());
        let (Some(first), Some(last)) = (self.written.first(), self.written.last()) else {
            return mistake(at, format!("`{name}` needs operands")).help(takes);
        };
        let all = first.start..last.end;
        let set = zxkit_z80_isa::encoding(mnemonic, &self.operands).map(|form| form.set);
        let help = match (
            set.filter(|&set| set > self.code.set),
            mnemonic.second_operands(self.operands[0]),
        ) {
            (Some(set), _) => needs_set(set),
            (None, Some(seconds)) => format!(
                "after `{name} {},` can come {seconds}",
                readable(&text[first.clone()])
            ),
            (None, None) => takes,
        };
        mistake(
            all.clone(),
            format!("the Z80 has no `{name} {}`", readable(&text[all])),
        )
        .help(help)
    }
}

/// Reports a compound instruction if `--syntax` asks for that. A comment can say that it is meant.
fn check_compound(at: Range<usize>, cursor: &Cursor, log: &mut Log) {
    let switches = cursor.grammar.switches();
    let compound = || mistake(at, "this is not a real instruction, but stands for several");
    let is_meant = || {
        let statement = log.trail.statement;
        let rest = &log.trail.sources.file(statement).text[statement.end as usize..];
        let line = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        let comment = line
            .iter()
            .position(|byte| b";/".contains(byte))
            .map_or(&[][..], |start| &line[start..]);
        let mut words = comment.split(|byte| !byte.is_ascii_alphabetic());
        words.any(|word| word == b"fake" || word == b"ok")
    };
    if switches.refuses_compounds {
        log.error(&compound().help("`--syntax=F` forbids those"));
    } else if switches.warns_of_compounds && !is_meant() {
        let severity = if switches.denies_warnings {
            Severity::Error
        } else {
            Severity::Warning
        };
        log.tell(
            severity,
            &compound().help("if that is meant, write `fake` in a comment on the line"),
        );
    }
}

/// The help for an instruction of a set that has not been chosen.
pub(in crate::assemble) fn needs_set(set: InstructionSet) -> String {
    let (whose, switch) = if set == InstructionSet::CSpect {
        ("the CSpect emulator", "--zxnext=cspect")
    } else {
        ("the ZX Spectrum Next", "--zxnext")
    };
    format!("{whose} has it: pass `{switch}`, or write `opt {switch}`")
}
