//! Reads `instructions.txt`, whose head explains its notation, and expands each row into forms.
//!
//! The text is part of the program and every row is tested, so a fault in it is a panic.

use std::collections::hash_map::Entry;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::form::{Few, key};
use crate::{
    Field, FlagEffect, Flags, Flow, Form, HL, Hole, IX, IY, InstructionSet, Mnemonic, Operand,
    Prefix, Timing,
};

pub(crate) struct Table {
    pub forms: Vec<Form>,
    /// Indexes into `forms`, by [`key`].
    pub by_source: FxHashMap<u64, u16>,
}

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(|| {
    const ROOM: usize = 1280;
    let mut table = Table {
        forms: Vec::with_capacity(ROOM),
        by_source: FxHashMap::with_capacity_and_hasher(ROOM, Default::default()),
    };
    let mut set = InstructionSet::Z80;
    for line in include_str!("instructions.txt").lines() {
        match line {
            "[Z80N]" => set = InstructionSet::Z80N,
            "[CSpect]" => set = InstructionSet::CSpect,
            _ if line.is_empty() || line.starts_with('#') => {}
            _ => table.add_row(line, set),
        }
    }
    table
});

/// A letter that stands for one of several operands, or for ignored bits.
#[derive(Clone, Copy)]
struct Choice {
    letter: u8,
    /// Its lowest bit in the opcode.
    shift: u8,
    width: u8,
    /// The index of the operand that it chooses.
    operand: Option<usize>,
}

impl Table {
    fn add_row(&mut self, row: &str, set: InstructionSet) {
        let mut columns = row.split('|').map(str::trim_ascii);
        let [sources, bytes, time, flags, flow] =
            std::array::from_fn(|_| columns.next().expect("a row has five columns"));
        let blank = Form {
            mnemonic: Mnemonic::Nop,
            set,
            operands: Few::empty(Operand::A),
            bytes: Few::empty(0),
            holes: Few::empty(Hole {
                offset: 0,
                field: Field::Zero,
                operand: 0,
            }),
            opcode_at: 0,
            timing: timing(time),
            flags: Flags(std::array::from_fn(|flag| effect(flags.as_bytes()[flag]))),
            flow: control_flow(flow),
            canonical: true,
        };
        let prefixes: &[Prefix] = if bytes.starts_with("IX") {
            &[IX, IY]
        } else {
            &[HL]
        };
        for source in sources.split('=') {
            for &prefix in prefixes {
                let (form, choices) = template(blank, source, bytes, prefix);
                self.expand(form, choices.as_slice(), prefix);
            }
        }
    }

    /// Adds a form for every way of making the choices.
    fn expand(&mut self, form: Form, choices: &[Choice], prefix: Prefix) {
        let Some((choice, rest)) = choices.split_first() else {
            return self.add(form, prefix);
        };
        for number in 0..1 << choice.width {
            let mut form = form;
            form.bytes.items[usize::from(form.opcode_at)] |= number << choice.shift;
            if let Some(index) = choice.operand {
                let Some(operand) = chosen(choice.letter, number, prefix) else {
                    continue;
                };
                form.operands.items[index] = operand;
            }
            self.expand(form, rest, prefix);
        }
    }

    fn add(&mut self, mut form: Form, prefix: Prefix) {
        let operands = form.operands.as_slice();
        let is_indexed = |operand: &Operand<()>| matches!(*operand, Operand::Register(_, it) | Operand::Pair(_, it) | Operand::Memory(it, ()) if it == prefix);
        // A prefix that changes no operand is an instruction of its own, which does nothing.
        if prefix != HL && !operands.iter().any(is_indexed) {
            return;
        }
        let key = key(form.mnemonic, operands).expect("a form has at most three operands");
        match self.by_source.entry(key) {
            Entry::Vacant(entry) => drop(entry.insert(self.forms.len() as u16)),
            Entry::Occupied(_) => form.canonical = false,
        }
        self.forms.push(form);
    }
}

/// The form of one spelling, with 0 for each choice.
fn template(mut form: Form, source: &str, bytes: &str, prefix: Prefix) -> (Form, Few<Choice, 2>) {
    let mut words = (source.split_ascii_whitespace()).map(|word| word.trim_end_matches(','));
    form.mnemonic = words.next().and_then(Mnemonic::named).expect("a mnemonic");
    let mut names = Few::<_, 3>::empty("");
    // The operands whose values have bytes of their own, which come in the same order.
    let (mut stored, mut in_opcode) = (Few::<_, 3>::empty((Field::Zero, 0)), None);
    for (index, name) in (0..).zip(words) {
        let (operand, field) = operand(name, prefix);
        names.push(name);
        form.operands.push(operand);
        match field {
            Some(Field::BitNumber | Field::Restart | Field::InterruptMode | Field::Zero) => {
                in_opcode = field.map(|field| (field, index));
            }
            Some(field) => stored.push((field, index)),
            None => {}
        }
    }
    let mut stored = stored.as_slice().iter().copied();
    let mut bits: &[u8] = &[];
    for word in bytes.split_ascii_whitespace() {
        let offset = form.bytes().len() as u8;
        match word {
            "IX" => form.bytes.push(prefix),
            "n" | "d" | "to" | "nn" | "mm" => {
                let (field, operand) = stored.next().expect("an operand for each value");
                form.holes.push(Hole {
                    offset,
                    field,
                    operand,
                });
                form.bytes.push(0);
                if matches!(field, Field::Word | Field::WordHighFirst) {
                    form.bytes.push(0);
                }
            }
            _ if word.len() == 8 => {
                (form.opcode_at, bits) = (offset, word.as_bytes());
                form.bytes.push(
                    bits.iter()
                        .fold(0, |byte, &bit| byte << 1 | u8::from(bit == b'1')),
                );
            }
            _ => {
                form.opcode_at = offset;
                form.bytes
                    .push(u8::from_str_radix(word, 16).expect("a hexadecimal byte"));
            }
        }
    }
    if let Some((field, operand)) = in_opcode {
        let offset = form.opcode_at;
        form.holes.push(Hole {
            offset,
            field,
            operand,
        });
    }
    (form, choices(bits, names.as_slice()))
}

/// The runs of letters in an opcode's bits.
fn choices(bits: &[u8], operands: &[&str]) -> Few<Choice, 2> {
    let mut choices = Few::empty(Choice {
        letter: 0,
        shift: 0,
        width: 0,
        operand: None,
    });
    let mut shift = 8;
    for run in bits.chunk_by(|one, other| one == other) {
        let (letter, width) = (run[0], run.len() as u8);
        shift -= width;
        if !matches!(letter, b'0' | b'1' | b'.') {
            let operand = operands.iter().position(|name| name.as_bytes() == [letter]);
            choices.push(Choice {
                letter,
                shift,
                width,
                operand,
            });
        }
    }
    choices
}

fn chosen(letter: u8, number: u8, prefix: Prefix) -> Option<Operand<()>> {
    Some(match (letter, number) {
        (b'r' | b's' | b'x' | b'y', 6) | (b'q', 3) => return None,
        (b'x' | b'y', 4 | 5) => Operand::Register(number, prefix),
        (b'r' | b's' | b'x' | b'y', _) => Operand::Register(number, HL),
        (b'u', 2) => Operand::Pair(number, prefix),
        (b'p' | b'q' | b'u', _) => Operand::Pair(number, HL),
        _ => Operand::Condition(number),
    })
}

fn operand(name: &str, prefix: Prefix) -> (Operand<()>, Option<Field>) {
    let immediate = |field| (Operand::Immediate(()), Some(field));
    let plain = |operand| (operand, None);
    match name {
        "n" => immediate(Field::Byte),
        "nn" => immediate(Field::Word),
        "mm" => immediate(Field::WordHighFirst),
        "to" => immediate(Field::Relative),
        "bit" => immediate(Field::BitNumber),
        "page" => immediate(Field::Restart),
        "mode" => immediate(Field::InterruptMode),
        "0" => immediate(Field::Zero),
        "(n)" => (Operand::Address(()), Some(Field::Byte)),
        "(nn)" => (Operand::Address(()), Some(Field::Word)),
        "(ix+d)" => (Operand::Memory(prefix, ()), Some(Field::Displacement)),
        "(hl)" | "(ix)" => plain(Operand::Memory(prefix, ())),
        "(bc)" => plain(Operand::Through(0)),
        "(de)" => plain(Operand::Through(1)),
        "(sp)" => plain(Operand::Through(3)),
        "(c)" => plain(Operand::PortC),
        "ix" => plain(Operand::Pair(2, prefix)),
        "af'" => plain(Operand::AfAlternate),
        "f" => plain(Operand::F),
        // `expand` puts each choice in its place.
        "r" | "s" | "x" | "y" | "p" | "q" | "u" | "k" | "j" => plain(Operand::A),
        _ => plain(Operand::named(name.as_bytes()).expect("a register").0),
    }
}

fn timing(text: &str) -> Timing {
    let (not_taken, taken) = text.split_once('/').unwrap_or((text, text));
    let [not_taken, taken] = [not_taken, taken].map(|time| time.parse().expect("T-states"));
    Timing { not_taken, taken }
}

fn effect(sign: u8) -> FlagEffect {
    match sign {
        b'-' => FlagEffect::Kept,
        b'0' => FlagEffect::Cleared,
        b'1' => FlagEffect::Set,
        b'*' => FlagEffect::ByResult,
        b'P' => FlagEffect::Parity,
        b'V' => FlagEffect::Overflow,
        b'?' => FlagEffect::Undefined,
        _ => panic!("no such effect on a flag"),
    }
}

fn control_flow(text: &str) -> Flow {
    let (target, conditional) = (0, text.ends_with('?'));
    match text.trim_end_matches('?') {
        "" => Flow::Next,
        "halt" => Flow::Halt,
        "jump" => Flow::Jump {
            target,
            conditional,
        },
        "call" => Flow::Call {
            target,
            conditional,
        },
        "return" => Flow::Return { conditional },
        "indirect" => Flow::Indirect,
        _ => panic!("no such control flow"),
    }
}
