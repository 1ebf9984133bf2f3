//! Z80, versions 1 to 3: 30 bytes of registers, then RAM whole (1) or in pages (2 and 3).

use byteorder::{BigEndian, ByteOrder, LittleEndian};

use super::{RAM_BYTES, Registers, Snapshot, runs};
use crate::Error;
use crate::reader::{Cause, Reader};

/// A version of the Z80 snapshot format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Z80Version {
    /// RAM in one piece.
    V1,
    /// RAM in pages.
    V2,
    /// Also the time within the frame.
    #[default]
    V3,
}

const HEADER_BYTES: usize = 30;
const FLAGS_OFFSET: usize = 12;
const MODE_OFFSET: usize = 29;
const HARDWARE_OFFSET: usize = 34;
const COMPRESSED: u8 = 0x20;
const V1_END: [u8; 4] = [0x00, 0xED, 0xED, 0x00];

/// Lengths of the second header, and places within it.
const V2_EXTRA_BYTES: usize = 23;
const V3_EXTRA_BYTES: usize = 54;
const EXTRA_HARDWARE: usize = 2;
const EXTRA_FLAGS: usize = 5;
const EXTRA_CLOCK: usize = 23;
const EXTRA_ROM_FLAGS: usize = 29;
/// Turns a 48K into a 16K, a 128K into a +2 and a +3 into a +2A.
const MODIFIED_HARDWARE: u8 = 0x80;

const PAGE_BYTES: usize = 0x4000;
/// The numbers of the pages at 0x4000, 0x8000 and 0xC000.
const PAGES: [u8; 3] = [8, 4, 5];
const UNCOMPRESSED_PAGE: u16 = 0xFFFF;
/// What starts the level data that an SLT file adds.
const SLT_MARK: &[u8] = b"\0\0\0SLT";
/// The clock counts down through each quarter of a frame.
const QUARTER_FRAME: u32 = 69_888 / 4;

impl Snapshot {
    /// Reads a Z80 file of any version. A snapshot of a 16K Spectrum is read as a 48K one.
    pub fn from_z80(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.is_empty() {
            return Err(Error::Empty);
        }
        let fault = |offset, cause| Error::File { offset, cause };
        let mut reader = Reader::new(bytes);
        let header = reader.take(HEADER_BYTES);
        let header = header.map_err(|cause| fault(0, format!("the header is {cause}")))?;
        // The format's first writers left this byte as 255 when they meant 1.
        let flags = match header[FLAGS_OFFSET] {
            0xFF => 1,
            flags => flags,
        };
        let mut snapshot = Self {
            registers: read_registers(header, flags),
            border: flags >> 1 & 7,
            ..Self::default()
        };
        if snapshot.registers.im > 2 {
            return Err(fault(MODE_OFFSET, "there is no interrupt mode 3".into()));
        }
        if snapshot.registers.pc == 0 {
            snapshot.read_paged(&mut reader)?;
        } else {
            read_whole(&mut reader, flags & COMPRESSED != 0, &mut snapshot.ram[..])
                .map_err(|cause| fault(HEADER_BYTES, format!("the memory is damaged: {cause}")))?;
        }
        Ok(snapshot)
    }

    fn read_paged(&mut self, reader: &mut Reader<'_>) -> Result<(), Error> {
        let fault = |offset, cause| Error::File { offset, cause };
        let extra = reader.counted(2).and_then(|extra| match extra.len() {
            V2_EXTRA_BYTES | V3_EXTRA_BYTES | 55 => Ok(extra),
            length => Err(format!("of no known version: it has {length} bytes")),
        });
        let extra =
            extra.map_err(|cause| fault(HEADER_BYTES, format!("the second header is {cause}")))?;
        let is_v3 = extra.len() >= V3_EXTRA_BYTES;
        let modified = extra[EXTRA_FLAGS] & MODIFIED_HARDWARE != 0;
        if let Some(model) = other_model(extra[EXTRA_HARDWARE], is_v3, modified) {
            let offset = HARDWARE_OFFSET;
            return Err(Error::OtherModel { offset, model });
        }
        self.registers.pc = LittleEndian::read_u16(extra);
        if is_v3 {
            let left = u32::from(LittleEndian::read_u16(&extra[EXTRA_CLOCK..]));
            let quarter = (u32::from(extra[EXTRA_CLOCK + 2]) + 1) % 4;
            self.tstates = (quarter + 1) * QUARTER_FRAME - 1 - left.min(QUARTER_FRAME - 1);
        }

        let mut missing = PAGES[..if modified { 1 } else { 3 }].to_vec();
        let mut number = 0;
        while !reader.is_empty() && !reader.rest().starts_with(SLT_MARK) {
            number += 1;
            let offset = reader.offset();
            let page = read_page(reader, &mut self.ram[..]).map_err(|cause| Error::Block {
                number,
                offset,
                cause,
            })?;
            missing.retain(|&wanted| wanted != page);
        }
        match missing.first() {
            None => Ok(()),
            Some(page) => {
                let cause = format!("truncated: memory page {page} is missing");
                Err(fault(reader.offset(), cause))
            }
        }
    }

    /// Writes a Z80 file. Version 1 cannot hold a program counter of 0, which gets version 2.
    pub fn to_z80(&self, version: Z80Version) -> Vec<u8> {
        let r = &self.registers;
        let whole = version == Z80Version::V1 && r.pc != 0;
        let mut bytes = r.af.to_be_bytes().to_vec();
        for word in [r.bc, r.hl, if whole { r.pc } else { 0 }, r.sp] {
            bytes.extend(word.to_le_bytes());
        }
        let flags = r.r >> 7 | (self.border & 7) << 1 | if whole { COMPRESSED } else { 0 };
        bytes.extend([r.i, r.r & 0x7F, flags]);
        for word in [r.de, r.bc_alt, r.de_alt, r.hl_alt] {
            bytes.extend(word.to_le_bytes());
        }
        bytes.extend(r.af_alt.to_be_bytes());
        bytes.extend(r.iy.to_le_bytes());
        bytes.extend(r.ix.to_le_bytes());
        bytes.extend([r.iff1.into(), r.iff2.into(), r.im & 3]);
        if whole {
            bytes.extend(runs::shrink(&self.ram[..]));
            bytes.extend(V1_END);
            return bytes;
        }

        let mut extra = vec![0; V2_EXTRA_BYTES];
        LittleEndian::write_u16(&mut extra, r.pc);
        if version == Z80Version::V3 {
            extra.resize(V3_EXTRA_BYTES, 0);
            let left = QUARTER_FRAME - 1 - self.tstates % QUARTER_FRAME;
            LittleEndian::write_u16(&mut extra[EXTRA_CLOCK..], left as u16);
            extra[EXTRA_CLOCK + 2] = ((self.tstates / QUARTER_FRAME + 3) % 4) as u8;
            extra[EXTRA_ROM_FLAGS..][..2].fill(0xFF);
        }
        bytes.extend((extra.len() as u16).to_le_bytes());
        bytes.extend(extra);
        for (page, memory) in PAGES.into_iter().zip(self.ram.chunks(PAGE_BYTES)) {
            let shrunk = runs::shrink(memory);
            let (length, stored) = if version == Z80Version::V3 && shrunk.len() >= PAGE_BYTES {
                (UNCOMPRESSED_PAGE, memory)
            } else {
                (shrunk.len() as u16, &shrunk[..])
            };
            bytes.extend(length.to_le_bytes());
            bytes.push(page);
            bytes.extend(stored);
        }
        bytes
    }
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

fn read_whole(reader: &mut Reader<'_>, compressed: bool, ram: &mut [u8]) -> Result<(), Cause> {
    if compressed {
        runs::expand(reader, ram)?;
    } else {
        ram.copy_from_slice(reader.take(RAM_BYTES)?);
    }
    let rest = reader.rest();
    let rest = rest.strip_prefix(&V1_END).unwrap_or(rest);
    if rest.is_empty() || rest.starts_with(SLT_MARK) {
        Ok(())
    } else {
        Err(format!("{} bytes follow its end", rest.len()))
    }
}

/// Reads a page into RAM, or past it if it is a ROM's, and gives its number.
fn read_page(reader: &mut Reader<'_>, ram: &mut [u8]) -> Result<u8, Cause> {
    let (length, page) = (reader.u16()?, reader.u8()?);
    let compressed = length != UNCOMPRESSED_PAGE;
    let stored = reader.take(if compressed {
        length.into()
    } else {
        PAGE_BYTES
    })?;
    if let Some(place) = PAGES.iter().position(|&known| known == page) {
        let memory = &mut ram[place * PAGE_BYTES..][..PAGE_BYTES];
        if compressed {
            runs::expand(&mut Reader::new(stored), memory)?;
        } else {
            memory.copy_from_slice(stored);
        }
    }
    Ok(page)
}

/// The name of the machine, unless it is a 48K or 16K Spectrum.
fn other_model(hardware: u8, is_v3: bool, modified: bool) -> Option<String> {
    let name = match hardware {
        0 | 1 => return None,
        3 if is_v3 => return None,
        2 => "Spectrum with SamRam",
        3..=6 if modified => "Spectrum +2",
        3..=6 => "Spectrum 128K",
        7 | 8 if modified => "Spectrum +2A",
        7 | 8 => "Spectrum +3",
        9 => "Pentagon",
        10 => "Scorpion",
        11 => "Didaktik Kompakt",
        12 => "Spectrum +2",
        13 => "Spectrum +2A",
        14 => "Timex TC2048",
        15 => "Timex TC2068",
        128 => "Timex TS2068",
        _ => return Some(format!("machine of unknown type {hardware}")),
    };
    Some(name.into())
}
