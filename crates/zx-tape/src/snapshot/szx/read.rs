//! Reads an SZX file.

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use zxkit_zx_model::memory::{BANK_BYTES, SCREEN_BANK};
use zxkit_zx_model::{Bank, Paging, port};

use super::*;
use crate::Error;
use crate::reader::{Cause, Reader};
use crate::snapshot::{Accept, BankedSnapshot, Registers, full_name};

const HEADER_BYTES: usize = 8;
const VERSION_OFFSET: usize = 4;
const MACHINE_OFFSET: usize = 6;
const MACHINE_16K: u8 = 0;
/// The largest interfaces have a few hundred pages.
const MOST_CHUNKS: usize = 1024;
/// More unknown chunks than this are not each named.
const MOST_OMISSIONS: usize = 12;

/// The chunks of other hardware, with what to call it.
const DEVICES: [(&[&str], &str); 25] = [
    (&["AMXM"], "a mouse"),
    (&["B128", "BDSK"], "a Beta disk interface"),
    (&["COVX"], "a Covox"),
    (&["DIDE", "DIRP"], "a DivIDE"),
    (&["DMMC", "DMRP"], "a DivMMC"),
    (&["DOCK", "SCLD"], "Timex hardware"),
    (&["DRUM"], "a SpecDrum"),
    (&["DSK\0"], "a +3 disk"),
    (&["GS\0\0", "GSRP"], "a General Sound card"),
    (&["IF1\0", "MDRV"], "Interface 1"),
    (&["IF2R"], "an Interface 2 cartridge"),
    (&["LEC\0", "LCRP"], "an LEC memory expansion"),
    (&["MFCE"], "a Multiface"),
    (&["OPUS", "ODSK"], "an Opus Discovery"),
    (&["PLSD", "PDSK"], "a +D disk interface"),
    (&["PLTT"], "a ULAplus palette"),
    (&["ROM\0"], "a ROM of its own"),
    (&["SIDE"], "an IDE interface"),
    (&["SNET", "SNEF", "SNER"], "a Spectranet"),
    (&["TAPE"], "the tape in the deck"),
    (&["USPE"], "a Currah Microspeech"),
    (&["ZMMC"], "a ZXMMC"),
    (&["ZXAT", "ATRP"], "a ZXATASP"),
    (&["ZXCF", "CFRP"], "a ZXCF"),
    (&["ZXPR"], "a ZX Printer"),
];

struct Reading {
    snapshot: BankedSnapshot,
    /// The minor version.
    version: u8,
    has_cpu: bool,
    missing_banks: Vec<Bank>,
}

pub(in crate::snapshot) fn read(bytes: &[u8], accept: Accept) -> Result<BankedSnapshot, Error> {
    let fault = |offset, cause| Error::File { offset, cause };
    if !bytes.starts_with(SIGNATURE) && !SIGNATURE.starts_with(bytes) {
        return Err(fault(0, "an SZX file starts with \"ZXST\"".into()));
    }
    let mut reader = Reader::new(bytes);
    let header = reader.take(HEADER_BYTES);
    let header = header.map_err(|cause| fault(0, format!("the header is {cause}")))?;
    let [major, minor, hardware, flags] = [0, 1, 2, 3].map(|at| header[VERSION_OFFSET + at]);
    if major > VERSION[0] {
        let cause = format!("SZX version {major}.{minor} is newer than 1.x");
        return Err(fault(VERSION_OFFSET, cause));
    }
    let (name, nearest) = machine(hardware);
    let mut snapshot = accept.snapshot_of(&name, nearest, MACHINE_OFFSET)?;
    snapshot.late_timings = flags & LATE_TIMINGS != 0;
    let mut reading = Reading {
        version: minor,
        has_cpu: false,
        missing_banks: match hardware {
            MACHINE_16K => vec![SCREEN_BANK],
            _ => snapshot.model.banks().to_vec(),
        },
        snapshot,
    };

    let mut number = 0;
    while !reader.is_at_padding() {
        number += 1;
        let offset = reader.offset();
        let read = match number {
            ..=MOST_CHUNKS => reading.chunk(&mut reader),
            _ => Err(format!("an SZX file has at most {MOST_CHUNKS} chunks")),
        };
        read.map_err(|cause| Error::Block {
            number,
            offset,
            cause,
        })?;
    }
    let is_usable = reading.snapshot.allow_absent(reading.missing_banks.clone());
    let missing = match reading.missing_banks.first().filter(|_| !is_usable) {
        _ if !reading.has_cpu => "the registers are".into(),
        Some(bank) => format!("bank {bank} is"),
        None => return Ok(reading.snapshot),
    };
    Err(fault(bytes.len(), format!("truncated: {missing} missing")))
}

/// The name of a machine, and the nearest model.
fn machine(hardware: u8) -> (String, Option<Model>) {
    let ours = MODELS.iter().find(|known| known.0 == hardware.max(1));
    if let Some(&(_, model)) = ours {
        return (full_name(model), Some(model));
    }
    let (name, nearest) = match hardware {
        6 => ("Spectrum +3e", Some(Model::Plus3)),
        7 => ("Pentagon", Some(Model::Spectrum128)),
        8 => ("Timex TC2048", None),
        9 => ("Timex TC2068", None),
        10 => ("Scorpion", None),
        11 => ("Spectrum SE", None),
        12 => ("Timex TS2068", None),
        13 => ("Pentagon 512", None),
        14 => ("Pentagon 1024", None),
        15 => ("NTSC Spectrum", Some(Model::Spectrum48)),
        16 => ("Spectrum 128Ke", Some(Model::Spectrum128)),
        _ => return (format!("machine of unknown type {hardware}"), None),
    };
    (name.into(), nearest)
}

impl Reading {
    fn chunk(&mut self, file: &mut Reader<'_>) -> Result<(), Cause> {
        let id = file.take(4)?;
        let body = &mut Reader::new(file.counted(4)?);
        match id {
            id::CREATOR => {}
            id::CPU => self.cpu(body)?,
            id::PORTS => self.ports(body)?,
            id::BANK => self.bank(body)?,
            id::AY => self.ay(body)?,
            id::KEYBOARD => {
                self.snapshot.issue2 = body.u32()? & ISSUE_2 != 0;
                self.joysticks(body.rest());
            }
            id::JOYSTICK => {
                if body.u32()? & HAS_KEMPSTON != 0 {
                    self.snapshot.joystick = Some(JoystickInterface::Kempston);
                }
                self.joysticks(body.rest());
            }
            _ => self.other(id, body.rest()),
        }
        Ok(())
    }

    fn cpu(&mut self, r: &mut Reader<'_>) -> Result<(), Cause> {
        let snapshot = &mut self.snapshot;
        snapshot.registers = Registers {
            af: r.u16()?,
            bc: r.u16()?,
            de: r.u16()?,
            hl: r.u16()?,
            af_alt: r.u16()?,
            bc_alt: r.u16()?,
            de_alt: r.u16()?,
            hl_alt: r.u16()?,
            ix: r.u16()?,
            iy: r.u16()?,
            sp: r.u16()?,
            pc: r.u16()?,
            i: r.u8()?,
            r: r.u8()?,
            iff1: r.u8()? != 0,
            iff2: r.u8()? != 0,
            im: match r.u8()? {
                im @ 0..=2 => im,
                im => return Err(format!("there is no interrupt mode {im}")),
            },
        };
        snapshot.tstates = r.u32()? % snapshot.model.timing().frame as u32;
        let (_interrupt_left, flags, memptr) = (r.u8()?, r.u8()?, r.u16()?);
        if self.version >= 1 {
            snapshot.after_ei = flags & AFTER_EI != 0;
            snapshot.halted = flags & HALTED != 0;
            snapshot.flags_computed = flags & FLAGS_COMPUTED != 0;
        }
        if self.version >= 4 {
            snapshot.memptr = memptr;
        }
        self.has_cpu = true;
        Ok(())
    }

    fn ports(&mut self, r: &mut Reader<'_>) -> Result<(), Cause> {
        let snapshot = &mut self.snapshot;
        snapshot.border = r.u8()? & port::BORDER_BITS;
        let (main, plus3) = (r.u8()?, r.u8()?);
        snapshot.paging = Paging { main, plus3 }.limited_to(snapshot.model);
        if self.version >= 1 {
            snapshot.speaker_bits = r.u8()? & !port::BORDER_BITS;
        }
        Ok(())
    }

    fn bank(&mut self, r: &mut Reader<'_>) -> Result<(), Cause> {
        let (flags, bank) = (r.u16()?, Bank::from(r.u8()?));
        if !self.snapshot.model.banks().contains(&bank) {
            return Ok(());
        }
        let memory = match flags & COMPRESSED {
            0 => r.take(BANK_BYTES)?.to_vec(),
            _ => decompress_to_vec_zlib_with_limit(r.rest(), BANK_BYTES)
                .map_err(|error| format!("bank {bank} does not inflate: {error}"))?,
        };
        *self.snapshot.bank_mut(bank) = (memory[..].try_into())
            .map_err(|_| format!("bank {bank} has {} of {BANK_BYTES} bytes", memory.len()))?;
        self.missing_banks.retain(|&wanted| wanted != bank);
        Ok(())
    }

    fn ay(&mut self, r: &mut Reader<'_>) -> Result<(), Cause> {
        const FULLER_BOX: u8 = 1;
        let (flags, selected, values) = (r.u8()?, r.u8()?, r.take(port::AY_REGISTERS)?);
        if self.snapshot.model.is_128k() {
            self.snapshot.ay.selected = selected & 0x0F;
            self.snapshot.ay.values.copy_from_slice(values);
        } else if flags & FULLER_BOX != 0 {
            self.snapshot.omit("a Fuller Box");
        } else if flags != 0 {
            self.snapshot.omit("an AY sound chip added to a 48K");
        }
        Ok(())
    }

    /// Keeps one. A Kempston comes first, since a program can tell whether that is there.
    fn joysticks(&mut self, kinds: &[u8]) {
        for (_, joystick) in JOYSTICKS
            .into_iter()
            .filter(|known| kinds.contains(&known.0))
        {
            if joystick == JoystickInterface::Kempston || self.snapshot.joystick.is_none() {
                self.snapshot.joystick = Some(joystick);
            }
        }
    }

    fn other(&mut self, id: &[u8], body: &[u8]) {
        let is_idle = match id {
            // Emulators write these whether or not the device is in use.
            b"AMXM" | b"PLTT" | b"ZXPR" | b"IF1\0" => body.first().is_none_or(|&used| used == 0),
            // A +3's drives, with nothing about a disk.
            b"+3\0\0" => true,
            _ => false,
        };
        if is_idle || self.snapshot.omitted().len() >= MOST_OMISSIONS {
            return;
        }
        let known = |(ids, _): &&(&[&str], _)| ids.iter().any(|known| known.as_bytes() == id);
        match DEVICES.iter().find(known) {
            Some((_, name)) => self.snapshot.omit(*name),
            None => (self.snapshot).omit(format!("an unknown chunk \"{}\"", id.escape_ascii())),
        }
    }
}
