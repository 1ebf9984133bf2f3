//! SNA: 27 bytes of registers, then RAM, with the program counter on top of the stack.

use byteorder::{ByteOrder, LittleEndian};

use super::{RAM_BYTES, RAM_START, Registers, Snapshot};
use crate::Error;

const HEADER_BYTES: usize = 27;
const FILE_BYTES: usize = HEADER_BYTES + RAM_BYTES;
const FILE_BYTES_128K: [usize; 2] = [131_103, 147_487];
const INTERRUPTS_ENABLED: u8 = 0x04;
const SP_OFFSET: usize = 23;
const IM_OFFSET: usize = 25;

/// Where in RAM a word at `sp` lies, unless any of it is in ROM.
fn stack_slot(sp: u16) -> Option<usize> {
    let slot = usize::from(sp).checked_sub(RAM_START)?;
    (slot + 2 <= RAM_BYTES).then_some(slot)
}

impl Snapshot {
    /// Reads a 48K SNA file.
    pub fn from_sna(bytes: &[u8]) -> Result<Self, Error> {
        let fault = |offset, cause| Err(Error::File { offset, cause });
        match bytes.len() {
            FILE_BYTES => {}
            0 => return Err(Error::Empty),
            length if FILE_BYTES_128K.contains(&length) => {
                return Err(Error::OtherModel {
                    offset: FILE_BYTES,
                    model: "Spectrum 128K".into(),
                });
            }
            length => {
                let what = if length < FILE_BYTES {
                    "truncated"
                } else {
                    "too long"
                };
                let cause = format!("{what}: a 48K SNA has {FILE_BYTES} bytes, not {length}");
                return fault(length.min(FILE_BYTES), cause);
            }
        }
        let word = |offset: usize| LittleEndian::read_u16(&bytes[offset..]);
        let (sp, im) = (word(SP_OFFSET), bytes[IM_OFFSET]);
        let Some(slot) = stack_slot(sp) else {
            let cause = format!("SP is 0x{sp:04X}, so the program counter is not in RAM");
            return fault(SP_OFFSET, cause);
        };
        if im > 2 {
            return fault(IM_OFFSET, format!("there is no interrupt mode {im}"));
        }
        let enabled = bytes[19] & INTERRUPTS_ENABLED != 0;
        let mut snapshot = Self {
            registers: Registers {
                i: bytes[0],
                hl_alt: word(1),
                de_alt: word(3),
                bc_alt: word(5),
                af_alt: word(7),
                hl: word(9),
                de: word(11),
                bc: word(13),
                iy: word(15),
                ix: word(17),
                iff1: enabled,
                iff2: enabled,
                r: bytes[20],
                af: word(21),
                sp: sp.wrapping_add(2),
                im,
                pc: word(HEADER_BYTES + slot),
            },
            border: bytes[26] & 7,
            ..Self::default()
        };
        snapshot.ram.copy_from_slice(&bytes[HEADER_BYTES..]);
        Ok(snapshot)
    }

    /// Writes a 48K SNA file. That overwrites the two bytes below SP, which must be in RAM.
    pub fn to_sna(&self) -> Result<Vec<u8>, Error> {
        let r = &self.registers;
        let sp = r.sp.wrapping_sub(2);
        let slot = stack_slot(sp).ok_or_else(|| {
            Error::Unwritable(format!(
                "SNA keeps the program counter on the stack, and SP (0x{:04X}) is not in RAM",
                r.sp
            ))
        })?;
        let mut bytes = vec![r.i];
        for word in [r.hl_alt, r.de_alt, r.bc_alt, r.af_alt] {
            bytes.extend(word.to_le_bytes());
        }
        for word in [r.hl, r.de, r.bc, r.iy, r.ix] {
            bytes.extend(word.to_le_bytes());
        }
        bytes.extend([if r.iff2 { INTERRUPTS_ENABLED } else { 0 }, r.r]);
        bytes.extend(r.af.to_le_bytes());
        bytes.extend(sp.to_le_bytes());
        bytes.extend([r.im, self.border & 7]);
        bytes.extend(self.ram.iter());
        LittleEndian::write_u16(&mut bytes[HEADER_BYTES + slot..], r.pc);
        Ok(bytes)
    }
}
