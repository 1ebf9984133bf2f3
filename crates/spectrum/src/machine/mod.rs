//! The machine: its state, and what can be put in and taken out.

mod debug;
mod loading;
mod run;
mod snapshot;

use std::collections::VecDeque;

use zxkit_z80_emu::{Cpu, Registers};

pub use debug::TraceEntry;
pub use run::Stop;

use crate::beam::Beam;
use crate::board::{Board, Output, mark};
use crate::profile::Profiler;
use crate::sysvars::{LD_BREAK, RAM_START};
use crate::timing::TSTATES_PER_FRAME;
use crate::{Error, Joystick, Key, Keystrokes, Rom, Screen};
use loading::Motor;

/// A 48K ZX Spectrum.
#[derive(Clone)]
pub struct Spectrum {
    pub(crate) cpu: Cpu,
    pub(crate) board: Box<Board>,
    motor: Motor,
    typing: Keystrokes,
    /// The clock and PC of the last stop at an address, which the next run must get past.
    stopped_at: Option<(u64, u16)>,
    records_execution: bool,
    profiler: Option<Box<Profiler>>,
    trace: Option<(usize, VecDeque<TraceEntry>)>,
    pub(crate) basic_ended: bool,
}

impl Spectrum {
    /// A machine just switched on, with no joystick interface.
    pub fn new(rom: &Rom) -> Self {
        let mut spectrum = Self::with_board(Board::new(Some(rom.bytes())));
        if loading::has_standard_loader(rom.bytes()) {
            spectrum.board.marks[usize::from(LD_BREAK)] = mark::TRAP;
        }
        spectrum
    }

    /// A machine with no ROM, as BASIC would leave it but with interrupts off.
    ///
    /// It stands in for the little that most machine code needs: a BASIC loader, LD-BYTES, and
    /// the interrupt's FRAMES and LAST_K. Anything more ends a run with [`Error::NeedsRom`],
    /// or [`Error::Reset`].
    pub fn without_rom() -> Self {
        let mut spectrum = Self::with_board(Board::new(None));
        spectrum.board.marks[..RAM_START.into()].fill(mark::TRAP);
        spectrum.imitate_boot();
        spectrum
    }

    fn with_board(board: Box<Board>) -> Self {
        Self {
            cpu: Cpu::new(),
            board,
            motor: Motor::default(),
            typing: Keystrokes::default(),
            stopped_at: None,
            records_execution: false,
            profiler: None,
            trace: None,
            basic_ended: false,
        }
    }

    /// T-states since it was switched on. An interrupt comes at each multiple of
    /// [`TSTATES_PER_FRAME`].
    pub fn tstates(&self) -> u64 {
        self.cpu.clock
    }

    /// How many of those the CPU has spent waiting for the ULA.
    pub fn contention(&self) -> u64 {
        self.board.contention
    }

    /// The registers.
    pub fn registers(&self) -> &Registers {
        &self.cpu.registers
    }

    /// The registers, to change. To move PC use [`Self::jump`], which also ends a `halt`.
    pub fn registers_mut(&mut self) -> &mut Registers {
        &mut self.cpu.registers
    }

    /// Sends the CPU to an address.
    pub fn jump(&mut self, address: u16) {
        self.cpu.jump(address);
    }

    /// Whether the CPU is waiting in a `halt`. If so, PC is already past it.
    pub fn is_halted(&self) -> bool {
        self.cpu.halted
    }

    /// All 64K.
    pub fn memory(&self) -> &[u8; 0x10000] {
        &self.board.memory
    }

    /// A byte of memory.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory[usize::from(address)]
    }

    /// A little-endian word of memory.
    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Sets a byte of RAM. The ROM stays as it is.
    pub fn poke(&mut self, address: u16, value: u8) {
        if address >= RAM_START {
            self.board.memory[usize::from(address)] = value;
        }
    }

    /// Sets a little-endian word of RAM.
    pub fn poke_word(&mut self, address: u16, value: u16) {
        self.write(address, &value.to_le_bytes());
    }

    /// Copies bytes into RAM.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.poke(address.wrapping_add(offset as u16), byte);
        }
    }

    pub(crate) fn push(&mut self, value: u16) {
        self.cpu.registers.sp = self.cpu.registers.sp.wrapping_sub(2);
        self.poke_word(self.cpu.registers.sp, value);
    }

    pub(crate) fn pop(&mut self) -> u16 {
        let sp = self.cpu.registers.sp;
        self.cpu.registers.sp = sp.wrapping_add(2);
        self.peek_word(sp)
    }

    /// Presses or releases a key.
    pub fn set_key(&mut self, key: Key, down: bool) {
        let held = &mut self.board.keyboard.held;
        *held = *held & !key.bit() | if down { key.bit() } else { 0 };
    }

    /// Releases every key pressed by [`Self::set_key`].
    pub fn release_keys(&mut self) {
        self.board.keyboard.held = 0;
    }

    /// Plugs in a Kempston joystick and holds it in a position, or with `None` unplugs it, so
    /// that its port reads the floating bus.
    pub fn set_joystick(&mut self, joystick: Option<Joystick>) {
        self.board.joystick = joystick;
    }

    /// Has keys typed during later runs, after any that are waiting. If they move the joystick,
    /// that plugs it in now.
    pub fn queue_keys(&mut self, keys: &Keystrokes) {
        if keys.use_joystick() {
            self.board.joystick.get_or_insert_default();
        }
        self.typing.strokes.extend(&keys.strokes);
    }

    /// Whether queued keys remain.
    pub fn is_typing(&self) -> bool {
        !self.typing.strokes.is_empty()
    }

    /// Runs for as long as it takes to type `text`, which is read as [`Keystrokes`].
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        self.queue_keys(&text.parse()?);
        while self.is_typing() {
            self.run_frames(1)?;
        }
        Ok(())
    }

    /// How often the program has read the keyboard, tape or joystick.
    pub fn input_reads(&self) -> u64 {
        self.board.ula_reads + self.board.joystick_reads
    }

    /// The border's colour, 0 to 7.
    pub fn border(&self) -> u8 {
        self.board.border()
    }

    /// How often the speaker has moved.
    pub fn beeper_edges(&self) -> u64 {
        self.board.beeper_edges
    }

    /// Starts keeping each change of the border and speaker for [`Self::take_outputs`].
    pub fn record_outputs(&mut self) {
        self.board.outputs.get_or_insert_default();
    }

    /// The changes kept since this was last called.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        (self.board.outputs.as_mut()).map_or_else(Vec::new, std::mem::take)
    }

    /// Screen memory, as a `.scr` file holds it.
    pub fn screen_memory(&self) -> &[u8] {
        self.board.screen_bytes()
    }

    /// The picture that screen memory and the border's colour make at this instant.
    pub fn screen(&self) -> Screen {
        let mut screen = Screen::black();
        let frame = self.cpu.clock / TSTATES_PER_FRAME;
        screen.draw(
            0..Screen::CELLS,
            self.board.screen_bytes(),
            self.border(),
            frame,
        );
        screen
    }

    /// Starts or stops drawing every frame as the beam would, for [`Self::last_frame`].
    pub fn follow_beam(&mut self, follow: bool) {
        if follow != self.board.beam.is_some() {
            self.board.beam = follow.then(|| Beam::new(self.screen()));
        }
    }

    /// The last whole frame that the beam drew, with its border stripes and flicker; or, when
    /// the beam is not followed, [`Self::screen`].
    pub fn last_frame(&self) -> Screen {
        (self.board.beam.as_ref()).map_or_else(|| self.screen(), |beam| beam.finished.clone())
    }
}

impl std::fmt::Debug for Spectrum {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Spectrum").field("cpu", &self.cpu)).finish_non_exhaustive()
    }
}
