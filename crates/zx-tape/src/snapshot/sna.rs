//! SNA: 27 bytes of registers, then the RAM that is in view. A 48K has the program counter on top
//! of the stack. A 128K follows with it, the paging port, and the banks that are out of view.

use byteorder::{ByteOrder, LittleEndian};
use zxkit_zx_model::memory::{BANK_BYTES, MIDDLE_BANK, RAM_BYTES, RAM_START, SCREEN_BANK};
use zxkit_zx_model::{Bank, Model, Paging};

use super::{Accept, BankedSnapshot, Registers, full_name};
use crate::Error;

const HEADER_BYTES: usize = 27;
const FILE_BYTES: usize = HEADER_BYTES + RAM_BYTES;
const PAGING_OFFSET: usize = FILE_BYTES + 2;
const TR_DOS_OFFSET: usize = FILE_BYTES + 3;
const OTHER_BANKS_OFFSET: usize = FILE_BYTES + 4;
/// With five more banks, or with six if the one at 0xC000 is also in view below.
const FILE_BYTES_128K: [usize; 2] = [
    OTHER_BANKS_OFFSET + 5 * BANK_BYTES,
    OTHER_BANKS_OFFSET + 6 * BANK_BYTES,
];
const INTERRUPTS_ENABLED: u8 = 0x04;
const SP_OFFSET: usize = 23;
const IM_OFFSET: usize = 25;

/// Where in the file a word at `sp` lies, unless any of it is in ROM.
fn stack_offset(sp: u16) -> Option<usize> {
    (RAM_START..u16::MAX)
        .contains(&sp)
        .then(|| HEADER_BYTES + usize::from(sp - RAM_START))
}

fn banks_out_of_view(paging: Paging) -> impl Iterator<Item = Bank> {
    let in_view = [SCREEN_BANK, MIDDLE_BANK, paging.top_bank()];
    let banks = Model::Spectrum128.banks().iter().copied();
    banks.filter(move |bank| !in_view.contains(bank))
}

fn fault(offset: usize, cause: String) -> Error {
    Error::File { offset, cause }
}

fn wrong_length(length: usize) -> Error {
    let [shorter, longer] = FILE_BYTES_128K;
    let cause = match length {
        ..FILE_BYTES => format!("truncated: a 48K SNA has {FILE_BYTES} bytes, not {length}"),
        _ if length > longer => {
            format!("too long: an SNA has at most {longer} bytes, not {length}")
        }
        _ => format!(
            "too long for a 48K SNA, which has {FILE_BYTES} bytes, not {length}; \
             or truncated, as a 128K one has {shorter} or {longer}"
        ),
    };
    fault(length.min(FILE_BYTES), cause)
}

pub(super) fn read(bytes: &[u8], accept: Accept) -> Result<BankedSnapshot, Error> {
    let model = match bytes.len() {
        FILE_BYTES => Model::Spectrum48,
        length if FILE_BYTES_128K.contains(&length) => Model::Spectrum128,
        length => return Err(wrong_length(length)),
    };
    let mut snapshot = accept.snapshot_of(&full_name(model), Some(model), FILE_BYTES)?;
    let word = |offset: usize| LittleEndian::read_u16(&bytes[offset..]);
    let (mut sp, im) = (word(SP_OFFSET), bytes[IM_OFFSET]);
    let pc;
    if model.is_128k() {
        pc = word(FILE_BYTES);
        read_banks(bytes, &mut snapshot)?;
    } else {
        let cause = || format!("SP is 0x{sp:04X}, so the program counter is not in RAM");
        pc = word(stack_offset(sp).ok_or_else(|| fault(SP_OFFSET, cause()))?);
        sp = sp.wrapping_add(2);
    }
    if im > 2 {
        return Err(fault(IM_OFFSET, format!("there is no interrupt mode {im}")));
    }
    let enabled = bytes[19] & INTERRUPTS_ENABLED != 0;
    snapshot.registers = Registers {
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
        sp,
        im,
        pc,
    };
    snapshot.border = bytes[26] & 7;
    snapshot.load(RAM_START, &bytes[HEADER_BYTES..FILE_BYTES]);
    Ok(snapshot)
}

fn read_banks(bytes: &[u8], snapshot: &mut BankedSnapshot) -> Result<(), Error> {
    snapshot.paging.main = bytes[PAGING_OFFSET];
    let mut stored = bytes[OTHER_BANKS_OFFSET..].chunks(BANK_BYTES);
    for bank in banks_out_of_view(snapshot.paging) {
        let missing = || fault(bytes.len(), format!("truncated: bank {bank} is missing"));
        (snapshot.bank_mut(bank)).copy_from_slice(stored.next().ok_or_else(missing)?);
    }
    if bytes[TR_DOS_OFFSET] == 1 {
        snapshot.omit("a Beta disk interface with its ROM paged in");
    }
    Ok(())
}

pub(super) fn write(snapshot: &BankedSnapshot) -> Result<Vec<u8>, Error> {
    let (r, paging) = (&snapshot.registers, snapshot.paging);
    if paging.is_all_ram() {
        let cause = "SNA cannot hold a machine with RAM in place of its ROM; use Z80 or SZX";
        return Err(Error::Unwritable(cause.into()));
    }
    let is_128k = snapshot.model.is_128k();
    let sp = r.sp.wrapping_sub(if is_128k { 0 } else { 2 });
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
    bytes.extend([r.im, snapshot.border & 7]);
    bytes.extend(snapshot.visible_ram());
    if is_128k {
        bytes.extend(r.pc.to_le_bytes());
        bytes.extend([paging.main, 0]);
        banks_out_of_view(paging).for_each(|bank| bytes.extend(snapshot.bank(bank)));
    } else {
        let offset = stack_offset(sp).ok_or_else(|| {
            Error::Unwritable(format!(
                "SNA keeps the program counter on the stack, and SP (0x{:04X}) is not in RAM",
                r.sp
            ))
        })?;
        LittleEndian::write_u16(&mut bytes[offset..], r.pc);
    }
    Ok(bytes)
}
