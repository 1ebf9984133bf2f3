//! The machine: a CPU and a board of parts, behind one set of methods.
//!
//! The parts do the work and own their state. Here they are only put together and handed out:
//! this file has the registers, memory and keys; `media` the picture, sound and tape; `run` the
//! loop; `snapshot` the whole state; and `debug` what watches the program.

mod debug;
mod media;
mod run;
mod snapshot;

use std::collections::VecDeque;

use zxkit_z80_emu::{Cpu, Registers};
use zxkit_zx_model::memory::{ADDRESS_SPACE, BANK_BYTES};
use zxkit_zx_model::{Address, Bank, Model, Page, Paging};
use zxkit_zx_tape::JoystickInterface;

pub use debug::TraceEntry;
pub use run::Stop;

use crate::board::Board;
use crate::marks::mark;
use crate::profile::Profiler;
use crate::romless::{Imitation, StandIn};
use crate::sound::Mixer;
use crate::tape::{Recorder, routines};
use crate::{Error, Joystick, Key, Keystrokes, Rom};

/// A ZX Spectrum.
#[derive(Clone)]
pub struct Spectrum {
    cpu: Cpu,
    pub(crate) board: Box<Board>,
    stand_in: StandIn,
    mixer: Option<Box<Mixer>>,
    recorder: Option<Recorder>,
    /// How many blocks the ROM's routine has been asked to save.
    rom_saves: u64,
    /// The clock at which a snapshot has the CPU just past an `ei`.
    after_ei_at: Option<u64>,
    /// The clock and PC of the last stop at an address, which the next run must get past.
    stopped_at: Option<(u64, u16)>,
    records_execution: bool,
    profiler: Option<Box<Profiler>>,
    trace: Option<(usize, VecDeque<TraceEntry>)>,
}

impl Spectrum {
    /// A 48K just switched on, with no joystick interface.
    pub fn new(rom: &Rom) -> Self {
        Self::with_model(Model::Spectrum48, Some(rom))
    }

    /// A 48K with no ROM: see [`Self::with_model`].
    pub fn without_rom() -> Self {
        Self::with_model(Model::Spectrum48, None)
    }

    /// A machine just switched on, with no joystick interface.
    ///
    /// With no ROM it is as 48 BASIC would leave it, but with interrupts off and paging unlocked.
    /// It then stands in for the little that most machine code needs: a BASIC loader, loading and
    /// saving a block, and the interrupt's FRAMES and LAST_K. Anything more ends a run with
    /// [`Error::NeedsRom`], or [`Error::Reset`].
    pub fn with_model(model: Model, rom: Option<&Rom>) -> Self {
        let mut spectrum = Self {
            cpu: Cpu::new(),
            board: Board::new(model, rom),
            stand_in: StandIn::default(),
            mixer: None,
            recorder: None,
            rom_saves: 0,
            after_ei_at: None,
            stopped_at: None,
            records_execution: false,
            profiler: None,
            trace: None,
        };
        let marks = &mut spectrum.board.marks;
        if let Some(rom) = rom {
            for trap in routines::traps(rom.page(model, model.roms() - 1)) {
                marks.set(trap.into(), mark::TRAP, true);
            }
        } else {
            (0..model.roms()).for_each(|number| marks.fill(Page::Rom(number), mark::TRAP));
            spectrum.imitation().boot();
        }
        spectrum
    }

    fn imitation(&mut self) -> Imitation<'_> {
        Imitation::new(&mut self.stand_in, &mut self.cpu, &mut self.board)
    }

    /// Which machine it is.
    pub fn model(&self) -> Model {
        self.board.model()
    }

    /// Whether it has a ROM, and is not standing in for one.
    pub fn has_rom(&self) -> bool {
        self.board.memory.has_rom()
    }

    /// Makes the picture, and so contention, come one T-state later than usual, as on some
    /// machines and on most +2s.
    pub fn set_late_timings(&mut self, late: bool) {
        self.board.ula.set_late(late);
    }

    /// With no ROM, whether the tape's BASIC has run to its end, leaving the machine idle.
    pub fn has_basic_ended(&self) -> bool {
        self.stand_in.basic_ended
    }

    /// With no ROM, the first 256-byte page of it that the program has read, getting 0xFF.
    pub fn missing_rom_read(&self) -> Option<u16> {
        self.board.memory.missing_rom_read()
    }

    /// Whether this is a 48K whose program has written to the paging port of a 128K.
    pub fn has_missed_paging(&self) -> bool {
        self.board.missed_paging
    }

    /// T-states since it was switched on. An interrupt comes at each multiple of the model's frame.
    pub fn tstates(&self) -> u64 {
        self.cpu.clock
    }

    /// How many of those the CPU has spent waiting for the ULA.
    pub fn contention(&self) -> u64 {
        self.board.ula.waited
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

    /// The paging ports.
    pub fn paging(&self) -> Paging {
        self.board.memory.paging()
    }

    /// Sets those of the paging ports that the model has, even if they are locked.
    pub fn set_paging(&mut self, paging: Paging) {
        self.board.set_paging(paging, self.cpu.clock);
    }

    /// An address with the bank that is there now. It has none in a ROM, or on a 48K.
    pub fn locate(&self, address: u16) -> Address {
        self.board.memory.locate(address)
    }

    /// The 64K that are in view. On a 128K the first call after a change may copy them.
    pub fn memory(&self) -> &[u8; ADDRESS_SPACE] {
        self.board.memory.view()
    }

    /// A bank, if the model has it.
    pub fn bank(&self, bank: Bank) -> Option<&[u8; BANK_BYTES]> {
        self.board.memory.bank(bank)
    }

    /// A byte of memory.
    pub fn peek(&self, address: u16) -> u8 {
        self.board.memory.peek(address)
    }

    /// A byte of memory, whether or not its bank is paged in. A bank that is not there gives 0xFF.
    pub fn peek_at(&self, address: Address) -> u8 {
        self.board.memory.peek_at(address)
    }

    /// A little-endian word of memory.
    pub fn peek_word(&self, address: u16) -> u16 {
        self.board.memory.peek_word(address)
    }

    /// Sets a byte of RAM. The ROM stays as it is.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board.memory.poke(address, value);
    }

    /// Sets a byte of RAM, whether or not its bank is paged in.
    pub fn poke_at(&mut self, address: Address, value: u8) {
        self.board.memory.poke_at(address, value);
    }

    /// Sets a little-endian word of RAM.
    pub fn poke_word(&mut self, address: u16, value: u16) {
        self.board.memory.poke_word(address, value);
    }

    /// Copies bytes into RAM.
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        self.board.memory.write(address, bytes);
    }

    /// Copies bytes into RAM, whether or not the address's bank is paged in. Those past the end of
    /// that bank go to whatever is in view there.
    pub fn write_at(&mut self, address: Address, bytes: &[u8]) {
        let room = BANK_BYTES - zxkit_zx_model::memory::offset(address.value);
        let (inside, beyond) = bytes.split_at(room.min(bytes.len()));
        for (offset, &byte) in (0..).zip(inside) {
            self.poke_at(address.wrapping_add(offset), byte);
        }
        self.write(address.value.wrapping_add(room as u16), beyond);
    }

    /// Presses or releases a key.
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.board.keyboard.set_key(key, down);
    }

    /// Releases every key pressed by [`Self::set_key`].
    pub fn release_keys(&mut self) {
        self.board.keyboard.release_keys();
    }

    /// Holds the joystick in a position, plugging in a Kempston interface if there is none. `None`
    /// unplugs it, so that its port reads the floating bus.
    pub fn set_joystick(&mut self, joystick: Option<Joystick>) {
        let interface = self
            .joystick_interface()
            .unwrap_or(JoystickInterface::Kempston);
        self.set_joystick_interface(joystick.map(|_| interface));
        self.board.keyboard.joystick = joystick.unwrap_or_default();
    }

    /// How the joystick is connected, if it is. A snapshot can choose this.
    pub fn joystick_interface(&self) -> Option<JoystickInterface> {
        self.board.keyboard.interface
    }

    /// Connects the joystick in another way, or unplugs it.
    pub fn set_joystick_interface(&mut self, interface: Option<JoystickInterface>) {
        self.board.keyboard.interface = interface;
    }

    /// Has keys typed during later runs, after any that are waiting. If they move the joystick,
    /// that plugs it in now.
    pub fn queue_keys(&mut self, keys: &Keystrokes) {
        self.board.keyboard.queue(keys);
    }

    /// Whether queued keys remain.
    pub fn is_typing(&self) -> bool {
        self.board.keyboard.is_typing()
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
        self.board.ula.reads + self.board.keyboard.kempston_reads
    }
}

impl std::fmt::Debug for Spectrum {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Spectrum").field("cpu", &self.cpu)).finish_non_exhaustive()
    }
}
