//! Getting a program going: waiting for its tape to load, and for it to read the keyboard.

use zxkit_spectrum::{Error, Joystick, Keystrokes, Spectrum};
use zxkit_zx_model::{Address, sysvar};

use super::{Debugger, Held, Input};
use crate::program::{Program, here};

/// Seconds to wait for the entry point once the tape has stopped, and for the keyboard to be read.
const PATIENCE: u64 = 30;
const LONGEST_LOAD: u64 = 3600;
/// How often to look at the tape when nothing else marks the end of loading.
const GLANCE: u64 = 1000;
/// A program is ready for keys when it has looked for them in this many frames. An interrupt
/// handler looks even while the program is still starting up, so a frame in which it plainly has
/// nothing else to do counts for more.
const READY_FRAMES: u32 = 250;
const IDLE_FRAME_WORTH: u32 = 25;
/// More reads in a frame than a handler makes.
const POLLING_READS: u64 = 50;

/// What marks the end of loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadedAt {
    Entry(Address),
    /// The first instruction outside the ROM and its system variables.
    MachineCode,
    TapeEnd,
}

pub(super) struct Loading {
    pub goal: LoadedAt,
    last_heard: u64,
}

impl Loading {
    pub fn new(goal: LoadedAt, spectrum: &Spectrum) -> Self {
        Self {
            goal,
            last_heard: spectrum.tstates(),
        }
    }

    pub fn arm(&self, spectrum: &mut Spectrum) {
        match self.goal {
            LoadedAt::Entry(entry) => spectrum.set_breakpoint_at(entry, true),
            LoadedAt::MachineCode => {
                (sysvar::CHANNELS..=u16::MAX).for_each(|at| spectrum.set_breakpoint(at, true));
            }
            LoadedAt::TapeEnd => {}
        }
    }

    /// The longest that the machine may run before [`Self::has_lapsed`] is asked again.
    pub fn slice(&self) -> u64 {
        if self.goal == LoadedAt::TapeEnd {
            GLANCE
        } else {
            u64::MAX
        }
    }

    /// Whether the next instruction is the program's first.
    pub fn has_arrived(&self, spectrum: &Spectrum, program: &Program) -> bool {
        let here = here(spectrum);
        match self.goal {
            // A loader may pass through the address before it has put the program there.
            LoadedAt::Entry(entry) => {
                entry.matches(here)
                    && program.statement(here).is_none_or(|first| {
                        program.info().bytes(first).first() == Some(&spectrum.peek(here.value))
                    })
            }
            LoadedAt::MachineCode => here.value >= sysvar::CHANNELS,
            LoadedAt::TapeEnd => false,
        }
    }

    /// Whether the tape has been read, and there is no use in waiting longer.
    pub fn has_lapsed(&mut self, spectrum: &Spectrum) -> Result<bool, Error> {
        let (now, second) = (spectrum.tstates(), spectrum.model().timing().second);
        if now > LONGEST_LOAD * second {
            return Err(Error::Loading(
                "the tape is still playing after an hour".into(),
            ));
        }
        if spectrum.is_loading() {
            self.last_heard = now;
            return Ok(false);
        }
        Ok(self.goal == LoadedAt::TapeEnd || now - self.last_heard > PATIENCE * second)
    }
}

/// Types keys once a program is reading the keyboard.
pub struct Typist {
    keys: Keystrokes,
    give_up: u64,
    reads: u64,
    frames: u32,
}

/// What a [`Typist`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typing {
    Waiting,
    Begun,
    /// The program never read the keyboard, and the keys are being typed all the same.
    BegunUnasked,
}

impl Typist {
    pub fn new(keys: Keystrokes, debugger: &mut Debugger) -> Self {
        // A program looks for a joystick as it starts, so it must be plugged in by then.
        if keys.use_joystick() {
            let joystick = Some(Joystick::default());
            debugger.input(Input::Hold(Held {
                keys: Vec::new(),
                joystick,
            }));
        }
        let spectrum = debugger.spectrum();
        Self {
            keys,
            give_up: spectrum.tstates() + PATIENCE * spectrum.model().timing().second,
            reads: spectrum.input_reads(),
            frames: 0,
        }
    }

    /// To be called after each frame, until typing has begun.
    pub fn after_frame(&mut self, debugger: &mut Debugger) -> Typing {
        let spectrum = debugger.spectrum();
        let before = std::mem::replace(&mut self.reads, spectrum.input_reads());
        self.frames += match self.reads.saturating_sub(before) {
            0 => 0,
            reads if reads > POLLING_READS || spectrum.is_halted() => IDLE_FRAME_WORTH,
            _ => 1,
        };
        let typing = match () {
            () if self.frames >= READY_FRAMES => Typing::Begun,
            () if spectrum.tstates() > self.give_up => Typing::BegunUnasked,
            () => return Typing::Waiting,
        };
        debugger.input(Input::Type(std::mem::take(&mut self.keys)));
        typing
    }
}
