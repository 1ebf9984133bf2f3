//! Noticing that a program has crashed, at the moment when it does.

use std::fmt;

use zxkit_spectrum::Spectrum;
use zxkit_zx_model::{Address, rom, sysvar};

use super::backtrace::Backtrace;
use super::calls::CallStack;
use crate::program::{Program, decode, here, in_view};

const RST_38: u8 = 0xFF;
/// By this time in a frame, the CPU has either entered the interrupt handler or missed it.
const INTERRUPT_OVER: u64 = 80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CrashKind {
    Reset,
    RunawayRst38,
    HaltWithInterruptsOff,
    InData,
    /// With the section's name.
    PastSection(String),
}

impl fmt::Display for CrashKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Reset => "the program resets the machine",
            Self::RunawayRst38 => "runaway `rst 0x38`: the program runs through bytes of 0xFF",
            Self::HaltWithInterruptsOff => "`halt` with interrupts off, which never ends",
            Self::InData => "the program runs into data",
            // The assembler puts the name of a section that has none in brackets.
            Self::PastSection(name) if name.starts_with('(') => {
                "the program runs off the end of its section"
            }
            Self::PastSection(name) => {
                return write!(out, "the program runs off the end of section `{name}`");
            }
        })
    }
}

#[derive(Clone, Debug)]
pub struct Crash {
    pub kind: CrashKind,
    pub tstates: u64,
    /// This is one of the usual ways to end a program: a jump written to address 0, or a `halt`
    /// outside any call.
    pub may_be_meant: bool,
    pub backtrace: Backtrace,
}

impl Crash {
    pub(super) fn new(
        kind: CrashKind,
        spectrum: &Spectrum,
        calls: &CallStack,
        program: &Program,
    ) -> Self {
        let last = calls.last_instruction();
        let last_address = last.map(|(address, _)| address);
        let mut backtrace = Backtrace::new(here(spectrum), calls);
        let (mut tstates, mut may_be_meant) = (spectrum.tstates(), false);
        let jump = calls
            .last_jump()
            .filter(|&jump| !backtrace.is_last_call(jump));
        match kind {
            CrashKind::HaltWithInterruptsOff => {
                tstates = last.map_or(tstates, |(_, began)| began);
                let mut sites = calls.calls().iter().map(|call| call.site.value);
                may_be_meant = sites.all(|site| site < sysvar::CHANNELS);
            }
            CrashKind::Reset => {
                let target = |address: Address| decode(spectrum, address).flow.target();
                may_be_meant = last_address.and_then(target) == Some(rom::START);
                backtrace.last_jump = jump;
            }
            CrashKind::RunawayRst38 => {
                backtrace.leave_last_call();
                backtrace.last_jump = calls
                    .last_jump()
                    .filter(|&jump| !backtrace.is_last_call(jump));
            }
            CrashKind::InData => backtrace.last_jump = jump.filter(|_| jump == last_address),
            // What lies beyond the section has nothing to do with the crash.
            CrashKind::PastSection(_) => {
                let last_byte = in_view(spectrum, spectrum.registers().pc.wrapping_sub(1));
                let start = program.statement(last_byte).and_then(|last| last.address);
                backtrace.address = Address {
                    value: start.unwrap_or(last_byte).value,
                    ..last_byte
                };
            }
        }
        Self {
            kind,
            tstates,
            may_be_meant,
            backtrace,
        }
    }
}

/// The addresses at which [`in_rom`] has to be asked.
pub(super) const ROM_ADDRESSES: [u16; 2] = [rom::START, rom::MASK_INT];

/// The crashes that show as the next instruction's being at one of [`ROM_ADDRESSES`].
pub(super) fn in_rom(spectrum: &Spectrum) -> Option<CrashKind> {
    let registers = spectrum.registers();
    match registers.pc {
        rom::START if !spectrum.paging().is_all_ram() => Some(CrashKind::Reset),
        rom::MASK_INT => {
            let back = spectrum.peek_word(registers.sp);
            let may_be_interrupt = !registers.iff1
                && spectrum.tstates() % spectrum.model().timing().frame < INTERRUPT_OVER;
            let is_runaway = is_at_rst_38s(spectrum, back.wrapping_sub(1));
            (is_runaway && !may_be_interrupt).then_some(CrashKind::RunawayRst38)
        }
        _ => None,
    }
}

/// One `rst 0x38` is a way to scan the keyboard, but nobody writes two in a row.
pub(super) fn is_at_rst_38s(spectrum: &Spectrum, address: u16) -> bool {
    spectrum.peek_word(address).to_le_bytes() == [RST_38; 2]
}

/// With no ROM, the emulator itself halts like this once BASIC has ended.
pub(super) fn is_halted_for_ever(spectrum: &Spectrum) -> bool {
    spectrum.is_halted() && !spectrum.registers().iff1 && !spectrum.has_basic_ended()
}
