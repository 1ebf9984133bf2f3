//! From bytes to an instruction.

use std::sync::LazyLock;

use crate::table::TABLE;
use crate::{Field, Flags, Flow, Form, Hole, IX, IY, InstructionSet, Mnemonic, Timing};

/// The bytes of the longest instruction, which is CSpect's `setbrk`.
const LONGEST: usize = 7;
const PAGES: usize = 7;
/// The T-states to fetch one opcode or prefix.
const FETCH: u8 = 4;

/// The forms by their prefixes and opcode.
static BY_OPCODE: LazyLock<Vec<Option<&Form>>> = LazyLock::new(|| {
    let mut slots = vec![None; PAGES * 256];
    for form in &TABLE.forms {
        let values: &[u8] = match form.holes().last().map(|hole| hole.field) {
            Some(Field::BitNumber | Field::Restart) => &[0, 1, 2, 3, 4, 5, 6, 7],
            Some(Field::InterruptMode) if form.canonical => &[0, 2, 3],
            _ => &[0],
        };
        for value in values {
            slots[slot(form.padded_bytes()) | usize::from(value << 3)].get_or_insert(form);
        }
    }
    slots
});

fn slot(bytes: &[u8]) -> usize {
    let (page, opcode) = match (bytes[0], bytes[1]) {
        (0xCB, opcode) => (1, opcode),
        (0xED, opcode) => (2, opcode),
        (IX, 0xCB) => (3, bytes[3]),
        (IY, 0xCB) => (4, bytes[3]),
        (IX, opcode) => (5, opcode),
        (IY, opcode) => (6, opcode),
        (opcode, _) => (0, opcode),
    };
    page * 256 + usize::from(opcode)
}

/// An instruction in memory. A prefix that changes nothing, and an unused opcode after 0xED, are
/// instructions that have no mnemonic.
#[derive(Clone, Copy, Debug)]
pub struct Decoded {
    pub address: u16,
    pub length: usize,
    pub timing: Timing,
    pub flags: Flags,
    pub flow: Flow,
    form: Option<&'static Form>,
    bytes: [u8; LONGEST],
}

/// Decodes the instruction at the start of `bytes`, which lie at `address`. Missing bytes read as 0.
pub fn decode(bytes: &[u8], address: u16, set: InstructionSet) -> Decoded {
    let bytes: [u8; LONGEST] = std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
    let form = BY_OPCODE[slot(&bytes)].filter(|form| form.set <= set);
    let skipped = if bytes[0] == 0xED { 2 } else { 1 };
    let idle = Timing {
        not_taken: skipped * FETCH,
        taken: skipped * FETCH,
    };
    let mut decoded = Decoded {
        address,
        length: form.map_or(skipped.into(), |form| form.bytes().len()),
        timing: form.map_or(idle, |form| form.timing),
        flags: form.map_or(Flags::KEPT, |form| form.flags),
        flow: form.map_or(Flow::Next, |form| form.flow),
        form,
        bytes,
    };
    let destination = decoded.holes().first().map(|hole| decoded.value(hole));
    if let Flow::Jump { target, .. } | Flow::Call { target, .. } = &mut decoded.flow {
        *target = destination.unwrap_or(0);
    }
    decoded
}

/// The instructions of `bytes`, one after another. The last may be longer than what is left.
pub fn instructions(
    mut bytes: &[u8],
    mut address: u16,
    set: InstructionSet,
) -> impl Iterator<Item = Decoded> {
    std::iter::from_fn(move || {
        let decoded = (!bytes.is_empty()).then(|| decode(bytes, address, set))?;
        bytes = bytes.get(decoded.length..).unwrap_or_default();
        address = decoded.next_address();
        Some(decoded)
    })
}

impl Decoded {
    pub fn mnemonic(&self) -> Option<Mnemonic> {
        self.form.map(|form| form.mnemonic)
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    pub fn next_address(&self) -> u16 {
        self.address.wrapping_add(self.length as u16)
    }

    /// Whether its text assembles to these very bytes, and not to others that do the same.
    pub fn is_canonical(&self) -> bool {
        self.form.is_none_or(|form| form.canonical)
    }

    /// The address or word that is written in it: where it jumps to, or what it accesses or loads.
    pub fn word(&self) -> Option<u16> {
        let is_word = |hole: &&Hole| {
            matches!(
                hole.field,
                Field::Word | Field::WordHighFirst | Field::Relative
            )
        };
        self.holes()
            .iter()
            .find(is_word)
            .map(|hole| self.value(hole))
    }

    /// The instruction as source, such as `ld a, (ix+5)`. One with no mnemonic gives a `db`.
    pub fn text(&self) -> String {
        self.text_with(&|_| None)
    }

    /// The same, with `name` giving the labels of addresses.
    pub fn text_with(&self, name: &dyn Fn(u16) -> Option<String>) -> String {
        let Some(form) = self.form else {
            let bytes: Vec<_> = self
                .bytes()
                .iter()
                .map(|byte| format!("0x{byte:02X}"))
                .collect();
            return format!("db {}", bytes.join(", "));
        };
        let mut text = String::from(form.mnemonic.name());
        for (index, operand) in (0..).zip(form.operands.as_slice()) {
            let hole = form.holes().iter().find(|hole| hole.operand == index);
            let value = hole.map(|hole| self.value_text(hole, name));
            text += if index == 0 { " " } else { ", " };
            text += &operand.text(&value.unwrap_or_default());
        }
        text
    }

    fn holes(&self) -> &'static [Hole] {
        self.form.map_or(&[], Form::holes)
    }

    fn value(&self, hole: &Hole) -> u16 {
        let at = usize::from(hole.offset);
        let byte = self.bytes[at];
        match hole.field {
            Field::Byte | Field::Displacement => byte.into(),
            Field::Word => u16::from_le_bytes([byte, self.bytes[at + 1]]),
            Field::WordHighFirst => u16::from_be_bytes([byte, self.bytes[at + 1]]),
            Field::Relative => self.next_address().wrapping_add_signed((byte as i8).into()),
            Field::BitNumber => (byte >> 3 & 7).into(),
            Field::Restart => (byte & 0x38).into(),
            Field::InterruptMode => (byte >> 3 & 3).saturating_sub(1).into(),
            Field::Zero => 0,
        }
    }

    fn value_text(&self, hole: &Hole, name: &dyn Fn(u16) -> Option<String>) -> String {
        let value = self.value(hole);
        let distance = value.wrapping_sub(self.address) as i16;
        match hole.field {
            Field::Byte | Field::Restart => format!("0x{value:02X}"),
            Field::Displacement => format!("{:+}", value as i8),
            Field::BitNumber | Field::InterruptMode | Field::Zero => value.to_string(),
            // Not every assembler lets a jump wrap round the ends of memory.
            Field::Relative if self.address.checked_add_signed(distance).is_none() => {
                format!("${distance:+}")
            }
            Field::Word | Field::WordHighFirst | Field::Relative => {
                name(value).unwrap_or_else(|| format!("0x{value:04X}"))
            }
        }
    }
}
