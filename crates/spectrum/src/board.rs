//! The board: it wires the parts to the CPU's bus, and decodes the ports.

use zxkit_z80_emu::Bus;
use zxkit_zx_model::memory::RAM_START;
use zxkit_zx_model::port::{self, EAR_BIT};
use zxkit_zx_model::{Bank, Model, Paging};

use crate::Rom;
use crate::keyboard::Keyboard;
use crate::marks::{Marks, mark};
use crate::memory::Memory;
use crate::sound::Sound;
use crate::tape::Deck;
use crate::ula::Ula;

/// A way of using memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// Reading, as data or as part of an instruction.
    Read,
    /// Writing, even of the value that is there.
    Write,
}

impl AccessKind {
    pub(crate) fn mark(self) -> u8 {
        match self {
            Self::Read => mark::WATCH_READS,
            Self::Write => mark::WATCH_WRITES,
        }
    }
}

/// A use of watched memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// Read or write.
    pub kind: AccessKind,
    /// The byte's address.
    pub address: u16,
    /// Its bank, on a 128K.
    pub bank: Option<Bank>,
    /// What it held.
    pub old: u8,
    /// What was read or written.
    pub value: u8,
    /// The address of the instruction that did it.
    pub pc: u16,
    /// That instruction's bank, on a 128K.
    pub pc_bank: Option<Bank>,
}

#[derive(Clone)]
#[repr(C)] // memory first, so that the board and its memory are one pointer
pub(crate) struct Board {
    pub memory: Memory,
    pub marks: Marks,
    pub ula: Ula,
    pub sound: Sound,
    pub keyboard: Keyboard,
    pub deck: Deck,
    pub lowest_sp: u16,
    pub watched_access: Option<Access>,
    /// A program has written to the paging port, and the model has none.
    pub missed_paging: bool,
}

impl Board {
    pub fn new(model: Model, rom: Option<&Rom>) -> Box<Self> {
        Box::new(Self {
            memory: Memory::new(model, rom),
            marks: Marks::new(model),
            ula: Ula::new(model),
            sound: Sound::default(),
            keyboard: Keyboard::default(),
            deck: Deck::default(),
            lowest_sp: u16::MAX,
            watched_access: None,
            missed_paging: false,
        })
    }

    pub fn model(&self) -> Model {
        self.memory.model()
    }

    pub fn set_paging(&mut self, paging: Paging, clock: u64) {
        let old = self.memory.paging();
        if paging == old {
            return;
        }
        self.memory.set_paging(paging);
        let paging = self.memory.paging();
        self.marks.follow_paging(paging);
        self.ula.follow_paging(paging);
        if paging.screen_bank() != old.screen_bank() {
            self.ula.catch_up_beam(&mut self.memory, clock);
        }
    }

    pub fn write_ula(&mut self, value: u8, clock: u64) {
        self.sound.see_ula(self.ula.output(), value, clock);
        self.ula.write(value, &mut self.memory, clock);
    }

    /// Gives a value to every device that answers to a port.
    pub fn send(&mut self, port: u16, value: u8, clock: u64) {
        let model = self.model();
        if port::is_ula(port) {
            self.write_ula(value, clock);
        } else {
            self.missed_paging |= !model.is_128k() && port::is_paging(Model::Spectrum128, port);
        }
        if port::is_ay_select(model, port) {
            self.sound.select(value);
        } else if port::is_ay_data(model, port) {
            self.sound.write(value, clock);
        } else {
            self.set_paging(self.memory.paging().after_write(model, port, value), clock);
        }
    }

    /// What the devices that answer to a port put on the bus. A 0 from any of them wins.
    fn receive(&mut self, port: u16, clock: u64) -> u8 {
        let model = self.model();
        let first = if port::is_ula(port) {
            self.ula.reads += 1;
            let ear = self.deck.level(clock).unwrap_or(self.ula.idle_ear());
            Some(self.keyboard.read((port >> 8) as u8) & !EAR_BIT | if ear { EAR_BIT } else { 0 })
        } else if port::is_kempston(port) {
            self.keyboard.read_kempston()
        } else {
            None
        };
        if port::is_ay_select(model, port) || model.is_plus3() && port::is_ay_data(model, port) {
            return self.sound.read() & first.unwrap_or(0xFF);
        }
        first.unwrap_or_else(|| self.ula.floating_bus(&self.memory, clock))
    }

    #[inline(never)]
    fn read_port(&mut self, port: u16, clock: u64) -> (u8, u64) {
        let clock = self.ula.idle(port, 1, clock);
        let clock = self.ula.port_middle(port, clock);
        let value = self.receive(port, clock);
        // The 128K and +2 take a read of the paging port for a write of whatever is on the bus.
        let model = self.model();
        if port::is_paging(model, port) && !model.is_plus3() {
            self.send(port::PAGING, value, clock);
        }
        (value, clock + 1)
    }

    #[inline(never)]
    fn write_port(&mut self, port: u16, value: u8, clock: u64) -> u64 {
        let clock = self.ula.idle(port, 1, clock);
        self.send(port, value, clock);
        self.ula.port_middle(port, clock) + 1
    }
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
#[inline]
fn seldom() {}

impl Bus for Board {
    #[inline(always)]
    fn read(&mut self, address: u16, clock: &mut u64) -> u8 {
        if self.memory.is_plain(address) {
            *clock += 3;
            return self.memory.read_plain(address);
        }
        seldom();
        self.memory.note_read(address);
        // The general case below would do for all. This one keeps a 48K from paying for paging.
        if self.memory.is_usual_low(address) {
            if address >= RAM_START {
                *clock = self.ula.contend_memory(RAM_START, *clock);
            }
            *clock += 3;
            return self.memory.read_plain(address);
        }
        seldom();
        *clock = self.ula.contend_memory(address, *clock) + 3;
        self.memory.peek(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, clock: &mut u64) {
        if self.memory.is_plain(address) {
            *clock += 3;
            self.memory.write_plain(address, value);
        } else {
            seldom();
            *clock = self.ula.contend_memory(address, *clock) + 3;
            let offset = self.memory.write_paged(address, value);
            self.ula.see_write(offset, value, *clock);
        }
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, tstates: u8, clock: &mut u64) {
        if self.ula.contends_cycles(address) {
            seldom();
            *clock = self.ula.idle(address, tstates, *clock);
        } else {
            *clock += u64::from(tstates);
        }
    }

    #[inline(always)]
    fn input(&mut self, port: u16, clock: &mut u64) -> u8 {
        let value;
        (value, *clock) = self.read_port(port, *clock);
        value
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8, clock: &mut u64) {
        *clock = self.write_port(port, value, *clock);
    }

    #[inline(always)]
    fn stops_at(&self, address: u16) -> bool {
        self.marks.at(address) != 0
    }

    #[inline(always)]
    fn pushed(&mut self, sp: u16) {
        self.lowest_sp = self.lowest_sp.min(sp);
    }
}

/// The board when watchpoints have to see each access. It is a bus of its own so that the usual
/// one need not even ask.
pub(crate) struct Probed<'a>(pub &'a mut Board);

impl Probed<'_> {
    #[inline(never)]
    fn access(&mut self, address: u16, written: Option<u8>, mut clock: u64) -> (u8, u64) {
        let board = &mut *self.0;
        let old = board.memory.peek(address);
        let kind = written.map_or(AccessKind::Read, |_| AccessKind::Write);
        if board.marks.at(address) & kind.mark() != 0 {
            board.watched_access.get_or_insert(Access {
                kind,
                address,
                bank: board.memory.locate(address).bank,
                old,
                value: written.unwrap_or(old),
                pc: 0,
                pc_bank: None,
            });
        }
        match written {
            None => _ = board.read(address, &mut clock),
            Some(value) => board.write(address, value, &mut clock),
        }
        (old, clock)
    }

    #[inline(never)]
    fn wait(&mut self, address: u16, tstates: u8, mut clock: u64) -> u64 {
        self.0.idle(address, tstates, &mut clock);
        clock
    }
}

impl Bus for Probed<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16, clock: &mut u64) -> u8 {
        let value;
        (value, *clock) = self.access(address, None, *clock);
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, clock: &mut u64) {
        (_, *clock) = self.access(address, Some(value), *clock);
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, tstates: u8, clock: &mut u64) {
        *clock = self.wait(address, tstates, *clock);
    }

    #[inline(always)]
    fn input(&mut self, port: u16, clock: &mut u64) -> u8 {
        self.0.input(port, clock)
    }

    #[inline(always)]
    fn output(&mut self, port: u16, value: u8, clock: &mut u64) {
        self.0.output(port, value, clock);
    }

    #[inline(always)]
    fn stops_at(&self, address: u16) -> bool {
        self.0.stops_at(address)
    }

    #[inline(always)]
    fn pushed(&mut self, sp: u16) {
        self.0.pushed(sp);
    }
}
