//! Reads a Z80 file.

use byteorder::{BigEndian, ByteOrder, LittleEndian};
use zxkit_zx_model::memory::{BANK_BYTES, RAM_BYTES, RAM_START};
use zxkit_zx_model::{Model, Paging};

use super::*;
use crate::Error;
use crate::reader::{Cause, Reader};
use crate::snapshot::{Accept, BankedSnapshot, JoystickInterface, Registers, full_name};

/// What starts the level data that an SLT file adds.
const SLT_MARK: &[u8] = b"\0\0\0SLT";

fn fault(offset: usize, cause: String) -> Error {
    Error::File { offset, cause }
}

pub(in crate::snapshot) fn read(bytes: &[u8], accept: Accept) -> Result<BankedSnapshot, Error> {
    let mut reader = Reader::new(bytes);
    let header = reader.take(HEADER_BYTES);
    let header = header.map_err(|cause| fault(0, format!("the header is {cause}")))?;
    // The format's first writers left this byte as 255 when they meant 1.
    let flags = match header[FLAGS_OFFSET] {
        0xFF => 1,
        flags => flags,
    };
    let mut registers = read_registers(header, flags);
    if registers.im > 2 {
        return Err(fault(MODE_OFFSET, "there is no interrupt mode 3".into()));
    }

    let mut extra: &[u8] = &[];
    let mut snapshot;
    if registers.pc == 0 {
        extra = read_second_header(&mut reader)?;
        registers.pc = LittleEndian::read_u16(extra);
        snapshot = read_machine(extra, accept)?;
        read_pages(&mut reader, &mut snapshot, is_modified(extra))?;
    } else {
        let ram = read_whole(&mut reader, flags & COMPRESSED != 0)
            .map_err(|cause| fault(HEADER_BYTES, format!("the memory is damaged: {cause}")))?;
        snapshot = BankedSnapshot::new(Model::Spectrum48);
        snapshot.load(RAM_START, &ram);
    }
    if reader.rest().starts_with(SLT_MARK) {
        snapshot.omit("the levels of an SLT file");
    }
    snapshot.registers = registers;
    snapshot.border = flags >> 1 & 7;
    snapshot.issue2 = header[MODE_OFFSET] & ISSUE_2 != 0;
    snapshot.joystick = read_joystick(header[MODE_OFFSET] >> JOYSTICK_SHIFT, extra);
    Ok(snapshot)
}

fn read_registers(header: &[u8], flags: u8) -> Registers {
    let word = |offset: usize| LittleEndian::read_u16(&header[offset..]);
    Registers {
        af: BigEndian::read_u16(header),
        bc: word(2),
        hl: word(4),
        pc: word(6),
        sp: word(8),
        i: header[10],
        r: header[11] & 0x7F | flags << 7,
        de: word(13),
        bc_alt: word(15),
        de_alt: word(17),
        hl_alt: word(19),
        af_alt: BigEndian::read_u16(&header[21..]),
        iy: word(23),
        ix: word(25),
        iff1: header[27] != 0,
        iff2: header[28] != 0,
        im: header[MODE_OFFSET] & 3,
    }
}

fn read_joystick(kind: u8, extra: &[u8]) -> Option<JoystickInterface> {
    let keys = extra
        .get(EXTRA_JOYSTICK_KEYS..)
        .and_then(<[u8]>::first_chunk);
    match (kind, keys) {
        (JOYSTICK_KEMPSTON, _) => Some(JoystickInterface::Kempston),
        (JOYSTICK_SINCLAIR_1, _) => Some(JoystickInterface::Sinclair1),
        (JOYSTICK_PROGRAMMABLE, Some(keys)) if keys[..10] != SINCLAIR_2_KEYS[..10] => {
            Some(JoystickInterface::Programmable(*keys))
        }
        (JOYSTICK_PROGRAMMABLE, _) => Some(JoystickInterface::Sinclair2),
        // 0 stands for a cursor joystick, but it is also what every file with none has.
        _ => None,
    }
}

fn read_whole(reader: &mut Reader<'_>, compressed: bool) -> Result<Vec<u8>, Cause> {
    let mut ram = vec![0; RAM_BYTES];
    if compressed {
        runs::expand(reader, &mut ram)?;
    } else {
        ram.copy_from_slice(reader.take(RAM_BYTES)?);
    }
    if reader.rest().starts_with(&V1_END) {
        reader.take(V1_END.len())?;
    }
    if is_at_end(reader) {
        Ok(ram)
    } else {
        Err(format!("{} bytes follow its end", reader.rest().len()))
    }
}

fn is_at_end(reader: &Reader<'_>) -> bool {
    reader.is_at_padding() || reader.rest().starts_with(SLT_MARK)
}

fn read_second_header<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8], Error> {
    let extra = reader.counted(2).and_then(|extra| match extra.len() {
        V2_EXTRA_BYTES | V3_EXTRA_BYTES | PLUS3_EXTRA_BYTES => Ok(extra),
        length => Err(format!("of no known version: it has {length} bytes")),
    });
    extra.map_err(|cause| fault(HEADER_BYTES, format!("the second header is {cause}")))
}

fn is_modified(extra: &[u8]) -> bool {
    extra[EXTRA_FLAGS] & MODIFIED_HARDWARE != 0
}

/// Everything that the second header says but the program counter.
fn read_machine(extra: &[u8], accept: Accept) -> Result<BankedSnapshot, Error> {
    let is_v3 = extra.len() >= V3_EXTRA_BYTES;
    // Version 3 put in a new number 3, and so moved the 128K's up.
    let hardware = match extra[EXTRA_HARDWARE] {
        old @ 3..=4 if !is_v3 => old + 1,
        hardware => hardware,
    };
    let (name, nearest) = machine(hardware, is_modified(extra));
    let mut snapshot = accept.snapshot_of(&name, nearest, HEADER_BYTES + 2 + EXTRA_HARDWARE)?;
    let model = snapshot.model;

    match hardware {
        1 | 5 => snapshot.omit("Interface 1"),
        3 | 6 => snapshot.omit("an MGT disk interface"),
        _ => {}
    }
    if extra.get(EXTRA_MULTIFACE) == Some(&0xFF) {
        snapshot.omit("a Multiface");
    }
    if model.is_128k() {
        snapshot.ay.selected = extra[EXTRA_AY] & 0x0F;
        (snapshot.ay.values).copy_from_slice(&extra[EXTRA_AY + 1..V2_EXTRA_BYTES]);
    } else if extra[EXTRA_FLAGS] & FULLER_BOX == FULLER_BOX {
        snapshot.omit("a Fuller Box");
    } else if extra[EXTRA_FLAGS] & AY_IN_USE != 0 {
        snapshot.omit("an AY sound chip added to a 48K");
    }

    let main = extra[EXTRA_PAGING];
    // With no room for the second port, the file means 48 BASIC if the first says so.
    let implied = if main & Paging::ROM_LOW == 0 {
        0
    } else {
        Paging::ROM_HIGH
    };
    let plus3 = extra.get(V3_EXTRA_BYTES).copied().unwrap_or(implied);
    snapshot.paging = Paging { main, plus3 }.limited_to(model);
    if is_v3 {
        let quarter_frame = quarter_frame(model);
        let left = u32::from(LittleEndian::read_u16(&extra[EXTRA_CLOCK..]));
        let quarter = (u32::from(extra[EXTRA_CLOCK + 2]) + 1) % 4;
        snapshot.tstates = (quarter + 1) * quarter_frame - 1 - left.min(quarter_frame - 1);
    }
    Ok(snapshot)
}

/// The name of a machine, by its number in version 3, and the nearest model.
fn machine(hardware: u8, modified: bool) -> (String, Option<Model>) {
    let ours = |model| (full_name(model), Some(model));
    let other = |name: &str| (name.to_owned(), None);
    match hardware {
        0 | 1 | 3 => ours(Model::Spectrum48),
        2 => other("Spectrum with SamRam"),
        4..=6 if modified => ours(Model::Plus2),
        4..=6 => ours(Model::Spectrum128),
        7 | 8 if modified => ours(Model::Plus2A),
        7 | 8 => ours(Model::Plus3),
        9 => ("Pentagon".into(), Some(Model::Spectrum128)),
        10 => other("Scorpion"),
        11 => other("Didaktik Kompakt"),
        12 => ours(Model::Plus2),
        13 => ours(Model::Plus2A),
        14 => other("Timex TC2048"),
        15 => other("Timex TC2068"),
        128 => other("Timex TS2068"),
        _ => other(&format!("machine of unknown type {hardware}")),
    }
}

fn read_pages(
    reader: &mut Reader<'_>,
    snapshot: &mut BankedSnapshot,
    modified: bool,
) -> Result<(), Error> {
    let mut missing = pages(snapshot.model);
    if modified && !snapshot.model.is_128k() {
        missing.truncate(1); // a 16K
    }
    let mut number = 0;
    while !is_at_end(reader) {
        number += 1;
        let offset = reader.offset();
        let page = match number {
            ..=MOST_PAGES => read_page(reader, snapshot),
            _ => Err(format!("a Z80 file has at most {MOST_PAGES} pages")),
        };
        let page = page.map_err(|cause| Error::Block {
            number,
            offset,
            cause,
        })?;
        missing.retain(|&(wanted, _)| wanted != page);
    }
    let is_usable = snapshot.allow_absent(missing.iter().map(|&(_, bank)| bank).collect());
    match missing.first().filter(|_| !is_usable) {
        None => Ok(()),
        Some((page, _)) => {
            let cause = format!("truncated: memory page {page} is missing");
            Err(fault(reader.offset(), cause))
        }
    }
}

/// Reads a page into its bank, or past it if it is a ROM's, and gives its number.
fn read_page(reader: &mut Reader<'_>, snapshot: &mut BankedSnapshot) -> Result<u8, Cause> {
    let (length, page) = (reader.u16()?, reader.u8()?);
    let compressed = length != UNCOMPRESSED_PAGE;
    let stored = reader.take(if compressed {
        length.into()
    } else {
        BANK_BYTES
    })?;
    match pages(snapshot.model).iter().find(|known| known.0 == page) {
        Some(&(_, bank)) if compressed => {
            runs::expand(&mut Reader::new(stored), snapshot.bank_mut(bank))?;
        }
        Some(&(_, bank)) => snapshot.bank_mut(bank).copy_from_slice(stored),
        None if page < FIRST_RAM_PAGE => snapshot.omit("a ROM of its own"),
        None => {}
    }
    Ok(page)
}
