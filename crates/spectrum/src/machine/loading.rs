//! Loading tapes: typing `LOAD`, working the motor, and loading ROM-speed blocks at once.

use zxkit_z80_emu::flag;
use zxkit_zx_tape::{Block, FileKind, Header, Tape};

use super::Spectrum;
use crate::deck::Deck;
use crate::romless::token;
use crate::sysvars::{E_LINE, LD_BREAK, LD_BYTES, LD_BYTES_END};
use crate::timing::{TSTATES_PER_FRAME, TSTATES_PER_SECOND};
use crate::{Error, Key};

/// Fewer port reads in a frame than any loader makes, and more than an interrupt's key scan.
const BUSY_READS: u64 = 100;
/// How often to ask whether a program is still listening to a playing tape.
const CHECK_FRAMES: u32 = 10;
/// The motor stops when nobody has listened for this long. The ROM looks away for one second.
const PATIENCE_FRAMES: u32 = 75;
/// Longer than any loader goes between two looks at the signal.
const TRIAL_TSTATES: u64 = 2000;
/// A tape left standing for longer is taken to hold later levels, not the rest of this load.
const LONGEST_GAP: u64 = 10 * TSTATES_PER_SECOND;
const BOOT_FRAMES: u64 = 500;
/// From the first key scan to a prompt that takes keys.
const SETTLING_FRAMES: u64 = 10;

/// Whoever works the tape recorder's buttons.
#[derive(Clone, Default)]
pub(super) struct Motor {
    real_time: bool,
    /// PLAY was pressed by hand, so only the tape can stop it.
    latched: bool,
    reads_before_frame: u64,
    unheard_frames: u32,
}

/// Whether LD-BYTES has its waiting loop and its end where the trap expects them.
pub(super) fn has_standard_loader(rom: &[u8]) -> bool {
    const RET_NZ_CALL_LD_EDGE_1: [u8; 4] = [0xC0, 0xCD, 0xE7, 0x05];
    const RET: u8 = 0xC9;
    rom[LD_BREAK.into()..].starts_with(&RET_NZ_CALL_LD_EDGE_1)
        && rom[usize::from(LD_BYTES_END)] == RET
}

impl Spectrum {
    /// Puts a tape in the deck, rewound. It plays whenever a program listens for it.
    pub fn insert_tape(&mut self, tape: &Tape) -> Result<(), Error> {
        self.board.deck = Deck::holding(tape.play()?, self.cpu.clock);
        self.motor.latched = false;
        Ok(())
    }

    /// On a machine just switched on, inserts a tape and enters `LOAD ""`, or `LOAD "" CODE` if
    /// the tape has code and no program. Running then loads and starts it.
    pub fn load_tape(&mut self, tape: &Tape) -> Result<(), Error> {
        let has = |kind| {
            let headers = tape.blocks().iter().filter_map(Block::rom_data);
            headers
                .filter_map(Header::parse)
                .any(|header| header.kind == kind)
        };
        self.start_loading(tape, has(FileKind::Code) && !has(FileKind::Program))
    }

    /// Like [`Self::load_tape`], but always enters `LOAD "" CODE`.
    pub fn load_tape_as_code(&mut self, tape: &Tape) -> Result<(), Error> {
        self.start_loading(tape, true)
    }

    fn start_loading(&mut self, tape: &Tape, code: bool) -> Result<(), Error> {
        if self.board.has_rom {
            self.enter_load_command(code)?;
            self.insert_tape(tape)
        } else {
            self.insert_tape(tape)?;
            self.imitate_load_command(code)
        }
    }

    /// Chooses whether ROM-speed blocks load at once, as they do by default, or from their
    /// pulses like any other. With no ROM they always load at once.
    pub fn set_instant_loading(&mut self, instant: bool) {
        self.motor.real_time = !instant;
    }

    /// Presses PLAY, so that the tape runs on whether or not the program is listening.
    pub fn play_tape(&mut self) {
        self.motor.latched = true;
        self.board.deck.play(self.cpu.clock);
    }

    /// Whether the tape is moving.
    pub fn is_tape_playing(&self) -> bool {
        self.board.deck.is_playing()
    }

    /// Whether the tape is moving, or has more on it and moved within the last ten seconds.
    pub fn is_loading(&self) -> bool {
        let deck = &self.board.deck;
        deck.is_playing() || self.cpu.clock - deck.last_moved < LONGEST_GAP && !deck.is_at_end()
    }

    fn enter_load_command(&mut self, code: bool) -> Result<(), Error> {
        let give_up = self.cpu.clock + BOOT_FRAMES * TSTATES_PER_FRAME;
        while self.board.ula_reads == 0 || !self.cpu.registers.iff1 {
            if self.cpu.clock > give_up {
                return Err(Error::NoBasic("it never reads the keyboard"));
            }
            self.run_frames(1)?;
            self.run_for(TSTATES_PER_FRAME / 2)?;
        }
        self.run_frames(SETTLING_FRAMES)?;

        // Sinclair's ROM makes a keyword of one key; others have it spelt out.
        let mut trial = self.clone();
        trial.type_text("j")?;
        let keywords = trial.peek(trial.peek_word(E_LINE)) == token::LOAD;
        self.type_text(match (keywords, code) {
            (true, false) => "j\"\"",
            (true, true) => "j\"\"{extend}i",
            (false, false) => "load \"\"",
            (false, true) => "load \"\"code",
        })?;

        self.set_key(Key::Enter, true);
        let reached = self.run_until_any(&[LD_BYTES], TSTATES_PER_SECOND)?;
        self.set_key(Key::Enter, false);
        reached
            .map(drop)
            .ok_or(Error::NoBasic("LOAD does not call its tape routine"))
    }

    /// Called where LD-BYTES waits for a signal. Says whether it loaded the block itself.
    pub(super) fn intercept_loader(&mut self) -> bool {
        // The loop is entered with Z reset only to report BREAK.
        if !self.cpu.registers.zero() {
            return false;
        }
        if !self.motor.real_time
            && let Some(block) = self.board.deck.take_rom_block(self.cpu.clock)
        {
            let [flag_byte, flags] = self.cpu.registers.af_alt.to_be_bytes();
            let expected = (flags & flag::Z == 0).then_some(flag_byte);
            self.receive_block(&block, expected, flags & flag::C == 0);
            self.jump(LD_BYTES_END);
            return true;
        }
        self.board.deck.play(self.cpu.clock);
        self.motor.unheard_frames = 0;
        false
    }

    /// Does to memory and the registers what LD-BYTES would on hearing `block`: IX is the
    /// address and DE the length, and carry reports success.
    pub(crate) fn receive_block(&mut self, block: &[u8], flag_byte: Option<u8>, verifying: bool) {
        let mut bytes = block.iter().copied();
        let mut awaited_flag = flag_byte;
        let mut parity = 0;
        let (a, flags) = loop {
            let Some(byte) = bytes.next() else {
                // The routine times out while it waits for an edge.
                (self.cpu.registers.b, self.cpu.registers.l) = (0, 1);
                break (0, flag::Z | flag::H);
            };
            parity ^= byte;
            let registers = &mut self.cpu.registers;
            (registers.b, registers.h, registers.l) = (0xB0, parity, byte);
            let (address, left) = (registers.ix(), registers.de());
            if left == 0 {
                break (parity, parity_check_flags(parity));
            }
            let is_flag = awaited_flag.is_some();
            let wanted = awaited_flag
                .take()
                .or(verifying.then(|| self.peek(address)));
            if let Some(wanted) = wanted.filter(|&wanted| wanted != byte) {
                break (wanted ^ byte, 0);
            }
            if !is_flag {
                self.poke(address, byte);
                self.cpu.registers.set_ix(address.wrapping_add(1));
                self.cpu.registers.set_de(left - 1);
            }
        };
        let registers = &mut self.cpu.registers;
        (registers.a, registers.f, registers.c) = (a, flags, 1);
    }

    /// Starts the tape when the program listens, and stops it when it has ceased to.
    pub(super) fn tend_motor(&mut self) {
        let clock = self.cpu.clock;
        let before = std::mem::replace(&mut self.motor.reads_before_frame, self.board.ula_reads);
        let busy = self.board.ula_reads - before >= BUSY_READS;
        if self.board.deck.level(clock).is_none() {
            self.motor.latched = false;
            if busy && self.board.deck.has_more() && self.is_listening() {
                self.board.deck.play(clock);
                self.motor.unheard_frames = 0;
            }
        } else if !self.motor.latched {
            self.motor.unheard_frames += 1;
            if self.motor.unheard_frames >= CHECK_FRAMES && busy && self.is_listening() {
                self.motor.unheard_frames = 0;
            } else if self.motor.unheard_frames >= PATIENCE_FRAMES {
                self.board.deck.stop(clock);
            }
        }
    }

    /// Tells a loader from a loop that polls the keyboard, which reads the same port: it tries
    /// the next moments with the signal low and with it high, and sees whether the paths part.
    fn is_listening(&self) -> bool {
        let [low, high] = [false, true].map(|level| {
            let (mut cpu, mut board) = (self.cpu.clone(), self.board.clone());
            board.deck = Deck::stuck(level);
            board.marks.fill(0);
            cpu.run(&mut *board, cpu.clock + TRIAL_TSTATES);
            (cpu.clock, cpu.registers.pc, cpu.registers.r)
        });
        low != high
    }
}

/// The flags of the `cp 1` that ends LD-BYTES.
fn parity_check_flags(parity: u8) -> u8 {
    let when = |condition, flags| if condition { flags } else { 0 };
    flag::N
        | parity.wrapping_sub(1) & flag::S
        | when(parity == 1, flag::Z)
        | when(parity & 0x0F == 0, flag::H)
        | when(parity == 0x80, flag::PV)
        | when(parity == 0, flag::C)
}
