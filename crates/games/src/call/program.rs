//! A loaded game whose routines and variables are reached by name.

use std::sync::Arc;

use zxkit_spectrum::{Error, Profile, Spectrum, Symbols};

use super::{CallError, TSTATES_PER_SECOND};
use crate::build::Built;
use zxkit_zx_model::Model;
use zxkit_zx_workbench::coverage::Covered;

const INIT_SECONDS: u64 = 30;

/// A game in the memory of a Spectrum, put there by its tape's own loader.
///
/// Time passes only during calls, with contention and interrupts as on the real machine.
/// Cloning copies the machine, so that each thread can have its own.
#[derive(Clone)]
pub struct Program {
    spectrum: Covered,
    symbols: Arc<Symbols>,
}

/// How a routine came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Returned {
    /// The accumulator.
    pub a: u8,
    /// The time from the routine's first instruction to the end of its `ret`.
    pub tstates: u64,
}

impl Program {
    /// Loads the tape as far as `main`; then, in place of the game, sets SP to `stack_top` and
    /// calls `system_init` and `engine_init`.
    pub fn start_engine(built: &Built) -> Result<Self, CallError> {
        Self::start_engine_on(built, built.edition().model())
    }

    /// As [`Self::start_engine`], on any model that the edition runs on.
    pub fn start_engine_on(built: &Built, model: Model) -> Result<Self, CallError> {
        let mut program = Self {
            spectrum: built
                .boot_on(model)
                .map_err(|e| CallError::Boot(e.to_string()))?,
            symbols: Arc::new(Symbols::new(built.symbols())),
        };
        program.spectrum.registers_mut().sp = program.address("stack_top")?;
        program.call("system_init", INIT_SECONDS)?;
        program.call("engine_init", INIT_SECONDS)?;
        Ok(program)
    }

    /// The value of a label or constant.
    pub fn address(&self, name: &str) -> Result<u16, CallError> {
        (self.symbols.get(name)).ok_or_else(|| CallError::NoSymbol(name.to_owned()))
    }

    /// Calls a routine, which must return with the stack balanced within `limit_seconds` of
    /// emulated time.
    pub fn call(&mut self, routine: &str, limit_seconds: u64) -> Result<Returned, CallError> {
        let (address, sp) = (self.address(routine)?, self.spectrum.registers().sp);
        let misbehaved = |fault| CallError::Misbehaved {
            routine: routine.to_owned(),
            fault,
        };
        let limit = limit_seconds.saturating_mul(TSTATES_PER_SECOND);
        let outcome = self.spectrum.call(address, limit);
        // Whatever happened, the next call gets the stack that this one had.
        let sp_after = std::mem::replace(&mut self.spectrum.registers_mut().sp, sp);
        match outcome {
            Ok(tstates) if sp_after == sp => Ok(Returned {
                a: self.spectrum.registers().a,
                tstates,
            }),
            Ok(_) => Err(misbehaved(format!(
                "returned with SP at {sp_after:#06X} instead of {sp:#06X}"
            ))),
            Err(Error::TimedOut { pc, .. }) => Err(CallError::Runaway {
                routine: routine.to_owned(),
                seconds: limit_seconds,
                place: self.symbols.describe(pc),
            }),
            Err(error) => Err(misbehaved(format!("crashed: {error}"))),
        }
    }

    /// Like [`Self::call`], with a value in the accumulator.
    pub fn call_with(
        &mut self,
        routine: &str,
        a: u8,
        limit_seconds: u64,
    ) -> Result<Returned, CallError> {
        self.spectrum.registers_mut().a = a;
        self.call(routine, limit_seconds)
    }

    /// The bytes at a label.
    pub fn bytes(&self, name: &str, length: usize) -> Result<Vec<u8>, CallError> {
        let start = self.address(name)?;
        let addresses = (0..length).map(|offset| start.wrapping_add(offset as u16));
        Ok(addresses.map(|address| self.peek(address)).collect())
    }

    /// The byte at a label.
    pub fn byte(&self, name: &str) -> Result<u8, CallError> {
        Ok(self.peek(self.address(name)?))
    }

    /// The little-endian word at a label.
    pub fn word(&self, name: &str) -> Result<u16, CallError> {
        Ok(self.spectrum.peek_word(self.address(name)?))
    }

    /// The little-endian four bytes at a label.
    pub fn long(&self, name: &str) -> Result<u32, CallError> {
        let high = self.spectrum.peek_word(self.address(name)?.wrapping_add(2));
        Ok(u32::from(high) << 16 | u32::from(self.word(name)?))
    }

    /// Stores bytes at a label.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), CallError> {
        let address = self.address(name)?;
        self.spectrum.write(address, bytes);
        Ok(())
    }

    /// The byte at an address.
    pub fn peek(&self, address: u16) -> u8 {
        self.spectrum.peek(address)
    }

    /// Stores a byte at an address.
    pub fn poke(&mut self, address: u16, byte: u8) {
        self.spectrum.poke(address, byte);
    }

    /// The machine itself, for whatever the methods above do not cover.
    pub fn spectrum(&mut self) -> &mut Spectrum {
        &mut self.spectrum
    }

    /// Profiles the calls that follow.
    pub fn start_profile(&mut self) {
        self.spectrum.start_profile(&self.symbols);
    }

    /// The profile so far, if one was started.
    pub fn profile(&self) -> Option<Profile> {
        self.spectrum.profile()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::{Game, Sources, build};

    const GAME: &str = "
        section code, uncontended
main:
system_init:
engine_init:
        ret
double: add     a, a
        ld      (total+2), a
        ret
spin:   nop
        jr      $
crash:  jp      0x1234
leak:   pop     hl
        push    hl
        jp      (hl)
total:  ds      64
stack_top:
";

    fn program() -> Program {
        let checkout = Sources::checkout().unwrap();
        let loader = checkout
            .paths()
            .filter(|path| path.starts_with("lib/loader/") || path.ends_with(".inc"));
        let mut files: Vec<_> = loader
            .map(|path| (path, checkout.file(path).unwrap()))
            .collect();
        files.push(("reversi/main.asm", GAME.as_bytes()));
        let built = build(&Sources::from_files(&files), Game::Reversi).unwrap();
        Program::start_engine(&built).unwrap()
    }

    #[test]
    fn a_call_gives_its_result_and_its_time() {
        let mut program = program();
        let returned = program.call_with("double", 21, 1).unwrap();
        assert_eq!((returned.a, returned.tstates), (42, 4 + 13 + 10));
        assert_eq!(program.long("total"), Ok(42 << 16));
        assert_eq!(program.byte("sum"), Err(CallError::NoSymbol("sum".into())));
    }

    #[test]
    fn runaways_crashes_and_stack_leaks_are_stopped_and_named() {
        let program = program();
        let failure = |routine| program.clone().call(routine, 1).unwrap_err().to_string();
        assert!(failure("spin").ends_with("at spin+1"));
        assert!(failure("crash").starts_with("`crash` crashed"));
        assert!(failure("leak").starts_with("`leak` returned with SP at"));
    }
}
