//! The state of any model.

use std::fmt;

use zxkit_zx_model::memory::{self, BANK_BYTES, BANKS};
use zxkit_zx_model::{Address, Bank, Model, Paging, rom, screen, sysvar};

use super::{AyRegisters, JoystickInterface, Registers, Z80Version, sna, szx, z80};
use crate::{Error, Format};

/// A Spectrum of any model, stopped between two instructions. [`Contents::read`] reads one.
///
/// [`Contents::read`]: crate::Contents::read
#[derive(Clone, PartialEq, Eq)]
pub struct BankedSnapshot {
    /// The machine.
    pub model: Model,
    /// The processor. If it is halted, PC is on the `halt`.
    pub registers: Registers,
    /// The paging ports. One that the model lacks must be 0.
    pub paging: Paging,
    /// The sound chip, if the model has one.
    pub ay: AyRegisters,
    /// The border's colour, 0 to 7.
    pub border: u8,
    /// The last write to the ULA without the border's bits. Only SZX stores it.
    pub speaker_bits: u8,
    /// T-states since the frame's interrupt. SZX and version 3 of Z80 store it.
    pub tstates: u32,
    /// The CPU is waiting in a `halt`. Only SZX stores this and the next three.
    pub halted: bool,
    /// The last instruction was `ei`, so no interrupt can come before the next.
    pub after_ei: bool,
    /// The last instruction computed flags, which `scf` and `ccf` can show.
    pub flags_computed: bool,
    /// The CPU's hidden address latch.
    pub memptr: u16,
    /// The board is an Issue 2, whose tape input reads differently while no tape plays.
    pub issue2: bool,
    /// The picture, and so contention, comes one T-state later than usual, as on some machines
    /// and on most +2s. Only SZX stores it.
    pub late_timings: bool,
    /// The joystick, if there is one.
    pub joystick: Option<JoystickInterface>,
    /// All eight banks, whatever the model.
    banks: Vec<[u8; BANK_BYTES]>,
    omitted: Vec<String>,
    absent_banks: Vec<Bank>,
}

impl BankedSnapshot {
    /// A machine in which everything is zero.
    pub fn new(model: Model) -> Self {
        Self {
            model,
            registers: Registers::default(),
            paging: Paging::RESET,
            ay: AyRegisters::default(),
            border: 0,
            speaker_bits: 0,
            tstates: 0,
            halted: false,
            after_ei: false,
            flags_computed: false,
            memptr: 0,
            issue2: false,
            late_timings: false,
            joystick: None,
            banks: vec![[0; BANK_BYTES]; BANKS],
            omitted: Vec::new(),
            absent_banks: Vec::new(),
        }
    }

    /// The machine as `RANDOMIZE USR` in 48 BASIC would leave it just after switching on: a white
    /// screen, interrupts on, and system variables that the ROM's routines accept. A `ret` reports
    /// `0 OK`. A 128K's paging is not locked. The caller loads a program and sets PC.
    pub fn booted(model: Model) -> Self {
        let mut snapshot = Self {
            registers: Registers {
                hl_alt: rom::BASIC_HL_ALT,
                iy: sysvar::ERR_NR,
                i: rom::BASIC_I,
                im: 1,
                iff1: true,
                iff2: true,
                ..Registers::default()
            },
            paging: model.basic_paging(),
            border: screen::WHITE,
            ..Self::new(model)
        };
        let attributes = [screen::BLACK_ON_WHITE; screen::ATTRIBUTE_BYTES];
        snapshot.load(screen::ATTRIBUTES, &attributes);
        for (address, bytes) in sysvar::at_boot() {
            snapshot.load(address, &bytes);
        }
        snapshot.load(sysvar::BANKM, &[snapshot.paging.main]);
        snapshot.load(sysvar::BANK678, &[snapshot.paging.plus3]);
        snapshot.set_stack(sysvar::GRAPHICS);
        snapshot
    }

    /// Puts BASIC's stack just below `top`, as `CLEAR top - 1` does. It starts at 65368.
    pub fn set_stack(&mut self, top: u16) {
        let sp = top.wrapping_sub(4);
        let stack = [rom::MAIN_4, rom::STACK_END_MARK].map(u16::to_le_bytes);
        self.load(sp, stack.as_flattened());
        self.load(sysvar::RAMTOP, &top.wrapping_sub(1).to_le_bytes());
        self.load(sysvar::ERR_SP, &sp.to_le_bytes());
        self.registers.sp = sp;
    }

    /// A bank. It panics unless the number is 0 to 7.
    pub fn bank(&self, bank: Bank) -> &[u8; BANK_BYTES] {
        &self.banks[usize::from(bank)]
    }

    /// A bank, to change. It panics unless the number is 0 to 7.
    pub fn bank_mut(&mut self, bank: Bank) -> &mut [u8; BANK_BYTES] {
        &mut self.banks[usize::from(bank)]
    }

    /// Memory from 0x4000 to 0xFFFF, as it is paged.
    pub fn visible_ram(&self) -> Vec<u8> {
        let slots = self.paging.slots().into_iter().skip(1);
        let banks: Vec<&[u8]> = (slots.filter_map(|page| page.bank()))
            .map(|bank| &self.bank(bank)[..])
            .collect();
        banks.concat()
    }

    /// Stores bytes from `address` on. Its bank, if it has one, takes those in its slot, and the
    /// paging decides for the rest. Bytes in ROM, past 0xFFFF or in a bank above 7 are dropped.
    pub fn load(&mut self, address: impl Into<Address>, bytes: &[u8]) {
        let address = address.into();
        let mut banks = self.paging.slots().map(|page| page.bank());
        let first = &mut banks[memory::slot(address.value)];
        *first = address.bank.or(*first);
        for (at, &byte) in (address.value..=u16::MAX).zip(bytes) {
            let bank = banks[memory::slot(at)].map(usize::from);
            if let Some(bank) = bank.and_then(|bank| self.banks.get_mut(bank)) {
                bank[memory::offset(at)] = byte;
            }
        }
    }

    /// What the file that this was read from also held, and is not kept: "Interface 1", say.
    pub fn omitted(&self) -> &[String] {
        &self.omitted
    }

    pub(super) fn omit(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !self.omitted.contains(&what) {
            self.omitted.push(what);
        }
    }

    /// Notes the banks that the file lacks, and says whether it can do without them. Some tools
    /// leave out those of a 128K that are not in use, and Fuse takes such a file.
    pub(super) fn allow_absent(&mut self, banks: Vec<Bank>) -> bool {
        self.absent_banks = banks;
        let count = self.absent_banks.len();
        count == 0 || self.model.is_128k() && count < BANKS
    }

    /// What a user should be told about the file that this was read from.
    pub(crate) fn warning(&self) -> Option<String> {
        let absent: Vec<String> = self.absent_banks.iter().map(Bank::to_string).collect();
        let parts = [
            ("zxkit does not emulate, and so leaves out", &self.omitted),
            (
                "the file may be truncated, as these banks are missing and are taken as zeros",
                &absent,
            ),
        ];
        let parts = parts.iter().filter(|(_, list)| !list.is_empty());
        let sentences: Vec<_> = parts
            .map(|(what, list)| format!("{what}: {}", list.join(", ")))
            .collect();
        (!sentences.is_empty()).then(|| sentences.join("; "))
    }

    /// What a program might miss if this were written in a format, such as "the AY's registers".
    pub fn lost_in(&self, format: Format) -> Vec<String> {
        let mut lost = Vec::new();
        if format == Format::Sna {
            if self.model > Model::Spectrum128 {
                lost.push(format!("that the machine is a {}", self.model.title()));
            }
            if self.ay.values != AyRegisters::default().values {
                lost.push("the AY's registers".into());
            }
            if self.issue2 {
                lost.push("that the board is an Issue 2".into());
            }
        }
        if self.late_timings && format != Format::Szx {
            lost.push("the late timings".into());
        }
        match (self.joystick, format) {
            (Some(joystick), Format::Sna)
            | (Some(joystick @ JoystickInterface::Programmable(_)), Format::Szx) => {
                lost.push(format!("the {} joystick", joystick.name()));
            }
            _ => {}
        }
        lost
    }

    /// Writes an SNA, Z80 or SZX file, in the format's latest version.
    pub fn to_file(&self, format: Format) -> Result<Vec<u8>, Error> {
        match format {
            Format::Sna => self.to_sna(),
            Format::Z80 => self.to_z80(Z80Version::V3),
            Format::Szx => Ok(self.to_szx()),
            _ => Err(Error::Unwritable(format!(
                "a snapshot converts to SNA, Z80 or SZX, not to {format}"
            ))),
        }
    }

    /// Writes an SNA file. For a 48K that overwrites the two bytes below SP, which must be in RAM.
    pub fn to_sna(&self) -> Result<Vec<u8>, Error> {
        sna::write(self)
    }

    /// Writes a Z80 file. It fails if the version is too old for the model. Version 1 cannot hold
    /// a program counter of 0, which gets version 2.
    pub fn to_z80(&self, version: Z80Version) -> Result<Vec<u8>, Error> {
        let (what, needed) = match (version, self.joystick) {
            (Z80Version::V3, _) => return Ok(z80::write(self, version)),
            _ if self.model.is_plus3() => (self.model.title(), 3),
            (_, Some(JoystickInterface::Programmable(_))) => ("programmable joystick", 3),
            (Z80Version::V1, _) if self.model.is_128k() => (self.model.title(), 2),
            _ => return Ok(z80::write(self, version)),
        };
        Err(Error::Unwritable(format!(
            "a snapshot with a {what} needs at least version {needed} of Z80"
        )))
    }

    /// Writes an SZX file.
    pub fn to_szx(&self) -> Vec<u8> {
        szx::write(self)
    }
}

impl fmt::Debug for BankedSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BankedSnapshot")
            .field("model", &self.model)
            .field("registers", &self.registers)
            .field("paging", &self.paging)
            .field("ay", &self.ay)
            .field("border", &self.border)
            .field("tstates", &self.tstates)
            .field("joystick", &self.joystick)
            .field("omitted", &self.omitted)
            .finish_non_exhaustive()
    }
}
