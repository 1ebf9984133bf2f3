//! Everything on the CPU's bus: memory, the ULA's ports and the joystick.

use zxkit_z80_emu::Bus;

use crate::beam::Beam;
use crate::deck::Deck;
use crate::keyboard::{Joystick, Keyboard};
use crate::sysvars::{RAM_START, SCREEN_END};
use crate::timing::{contention, is_contended, ula_fetch};

/// Reasons to look closely at an address. Any of them makes the CPU leave its loop there, so
/// breakpoints, coverage and ROM traps together cost one test an instruction.
pub(crate) mod mark {
    pub const BREAKPOINT: u8 = 0x01;
    pub const GOAL: u8 = 0x02;
    pub const RETURN: u8 = 0x04;
    pub const TRAP: u8 = 0x08;
    pub const NOT_EXECUTED: u8 = 0x10;
    pub const WATCH_READS: u8 = 0x20;
    pub const WATCH_WRITES: u8 = 0x40;
}

const BORDER_BITS: u8 = 0x07;
const SPEAKER_BIT: u8 = 0x10;
const EAR_BIT: u8 = 0x40;
/// A Kempston interface answers when these address lines are low.
const KEMPSTON_LINES: u16 = 0x00E0;
/// Sinclair's ROM holds only 0xFF here, as a missing one does.
const BLANK_ROM: std::ops::Range<u16> = 0x3900..0x3D00;

/// A way of using memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// Reading, as data or as part of an instruction.
    Read,
    /// Writing, even of the value that is there.
    Write,
}

/// A use of watched memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Access {
    /// Read or write.
    pub kind: AccessKind,
    /// The byte's address.
    pub address: u16,
    /// What it held.
    pub old: u8,
    /// What was read or written.
    pub value: u8,
    /// The address of the instruction that did it.
    pub pc: u16,
}

/// A change of the border or the speaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// When, on the machine's clock.
    pub tstates: u64,
    /// The border's colour from then on, 0 to 7.
    pub border: u8,
    /// The speaker's position from then on.
    pub speaker: bool,
}

#[derive(Clone)]
#[repr(C)] // memory first, so that the board and its memory are one pointer
pub(crate) struct Board {
    pub memory: [u8; 0x10000],
    pub marks: [u8; 0x10000],
    /// Which 256-byte pages of the lower 32K have been read.
    pages_read: [bool; 0x80],
    pub watching: bool,
    pub has_rom: bool,
    pub frame_start: u64,
    pub contention: u64,
    pub lowest_sp: u16,
    pub keyboard: Keyboard,
    pub joystick: Option<Joystick>,
    pub deck: Deck,
    pub ula_reads: u64,
    pub joystick_reads: u64,
    ula_output: u8,
    pub beeper_edges: u64,
    pub outputs: Option<Vec<Output>>,
    pub beam: Option<Beam>,
    pub watched_access: Option<Access>,
}

impl Board {
    pub fn new(rom: Option<&[u8]>) -> Box<Self> {
        let mut board = Box::new(Self {
            memory: [0; 0x10000],
            marks: [0; 0x10000],
            pages_read: [false; 0x80],
            watching: false,
            has_rom: rom.is_some(),
            frame_start: 0,
            contention: 0,
            lowest_sp: u16::MAX,
            keyboard: Keyboard::default(),
            joystick: None,
            deck: Deck::default(),
            ula_reads: 0,
            joystick_reads: 0,
            ula_output: BORDER_BITS,
            beeper_edges: 0,
            outputs: None,
            beam: None,
            watched_access: None,
        });
        match rom {
            Some(rom) => board.memory[..rom.len()].copy_from_slice(rom),
            None => board.memory[..RAM_START.into()].fill(0xFF),
        }

        board
    }

    /// The start of the first page of the ROM that has been read, blank ones aside.
    pub fn rom_page_read(&self) -> Option<u16> {
        let pages = (0..RAM_START).step_by(0x100).zip(self.pages_read);
        pages
            .filter_map(|(page, read)| read.then_some(page))
            .find(|page| !BLANK_ROM.contains(page))
    }

    pub fn border(&self) -> u8 {
        self.ula_output & BORDER_BITS
    }

    pub fn screen_bytes(&self) -> &[u8] {
        &self.memory[RAM_START.into()..SCREEN_END.into()]
    }

    /// Draws the picture as far as the beam has got, before something that it shows changes.
    pub fn catch_up_beam(&mut self, clock: u64) {
        if let Some(beam) = &mut self.beam {
            let screen = &self.memory[RAM_START.into()..SCREEN_END.into()];
            let border = self.ula_output & BORDER_BITS;
            beam.draw(screen, border, self.frame_start, clock);
        }
    }

    pub fn write_ula(&mut self, value: u8, clock: u64) {
        let changed = (self.ula_output ^ value) & (BORDER_BITS | SPEAKER_BIT);
        if changed == 0 {
            return;
        }
        self.catch_up_beam(clock);
        self.ula_output = value;
        self.beeper_edges += u64::from(changed & SPEAKER_BIT != 0);
        if let Some(outputs) = &mut self.outputs {
            outputs.push(Output {
                tstates: clock,
                border: value & BORDER_BITS,
                speaker: value & SPEAKER_BIT != 0,
            });
        }
    }

    fn read_ula(&mut self, rows: u8, clock: u64) -> u8 {
        self.ula_reads += 1;
        // With no tape playing, an Issue 3 board hears its own speaker.
        let ear = (self.deck.level(clock)).unwrap_or(self.ula_output & SPEAKER_BIT != 0);
        self.keyboard.read(rows) & !EAR_BIT | if ear { EAR_BIT } else { 0 }
    }

    /// When a contended cycle that wants to start at `clock` does start.
    #[inline(always)]
    fn contend(&mut self, clock: u64) -> u64 {
        let delay = contention(clock - self.frame_start);
        self.contention += delay;
        clock + delay
    }

    #[inline(always)]
    fn contend_if(&mut self, contended: bool, clock: u64) -> u64 {
        if contended {
            self.contend(clock)
        } else {
            clock
        }
    }

    #[inline(always)]
    fn idle_contended(&mut self, tstates: u8, clock: u64) -> u64 {
        (0..tstates).fold(clock, |clock, _| self.contend(clock) + 1)
    }

    /// The second and third T-states of a port cycle. The ULA stretches them once for its own
    /// port, and at every T-state for any other that looks like contended memory.
    fn port_middle(&mut self, port: u16, clock: u64) -> u64 {
        if port & 1 == 0 {
            self.contend(clock) + 2
        } else if is_contended(port) {
            let clock = self.idle_contended(2, clock);
            self.contend(clock)
        } else {
            clock + 2
        }
    }

    #[inline(never)]
    fn read_port(&mut self, port: u16, clock: u64) -> (u8, u64) {
        let clock = self.contend_if(is_contended(port), clock) + 1;
        let clock = self.port_middle(port, clock);
        let value = match self.joystick {
            _ if port & 1 == 0 => self.read_ula((port >> 8) as u8, clock),
            Some(joystick) if port & KEMPSTON_LINES == 0 => {
                self.joystick_reads += 1;
                joystick.bits()
            }
            // Nothing drives the bus, so the CPU sees whatever the ULA is fetching.
            _ => ula_fetch(clock - self.frame_start).map_or(0xFF, |at| self.screen_bytes()[at]),
        };
        (value, clock + 1)
    }

    #[inline(never)]
    fn write_port(&mut self, port: u16, value: u8, clock: u64) -> u64 {
        let clock = self.contend_if(is_contended(port), clock) + 1;
        if port & 1 == 0 {
            self.write_ula(value, clock);
        }
        self.port_middle(port, clock) + 1
    }
}

/// Tells the compiler that a branch is seldom taken.
#[cold]
#[inline]
fn seldom() {}

/// The top half of memory is plain RAM, where most time is spent.
#[inline(always)]
fn is_plain(address: u16) -> bool {
    address >= 0x8000
}

impl Bus for Board {
    #[inline(always)]
    fn read(&mut self, address: u16, clock: &mut u64) -> u8 {
        if !is_plain(address) {
            seldom();
            self.pages_read[usize::from(address >> 8)] = true;
            *clock = self.contend_if(address >= RAM_START, *clock);
        }
        *clock += 3;
        self.memory[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, clock: &mut u64) {
        if !is_plain(address) {
            seldom();
            if address < RAM_START {
                *clock += 3;
                return;
            }
            *clock = self.contend(*clock);
        }
        self.memory[usize::from(address)] = value;
        *clock += 3;
    }

    #[inline(always)]
    fn idle(&mut self, address: u16, tstates: u8, clock: &mut u64) {
        if is_contended(address) {
            seldom();
            *clock = self.idle_contended(tstates, *clock);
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
        self.marks[usize::from(address)] != 0
    }

    #[inline(always)]
    fn pushed(&mut self, sp: u16) {
        self.lowest_sp = self.lowest_sp.min(sp);
    }
}

/// The board when watchpoints or the beam have to see each access. It is a bus of its own so
/// that the usual one need not even ask.
pub(crate) struct Probed<'a>(pub &'a mut Board);

impl Probed<'_> {
    #[inline(never)]
    fn access(&mut self, address: u16, written: Option<u8>, mut clock: u64) -> (u8, u64) {
        let board = &mut *self.0;
        let (old, marks) = (
            board.memory[usize::from(address)],
            board.marks[usize::from(address)],
        );
        let (kind, mark) = match written {
            None => (AccessKind::Read, mark::WATCH_READS),
            Some(_) => (AccessKind::Write, mark::WATCH_WRITES),
        };
        if marks & mark != 0 {
            board.watched_access.get_or_insert(Access {
                kind,
                address,
                old,
                value: written.unwrap_or(old),
                pc: 0,
            });
        }
        match written {
            None => _ = board.read(address, &mut clock),
            Some(value) => {
                if (RAM_START..SCREEN_END).contains(&address) {
                    board.catch_up_beam(clock);
                }
                board.write(address, value, &mut clock);
            }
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
