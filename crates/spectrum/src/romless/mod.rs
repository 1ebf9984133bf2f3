//! Standing in for a missing ROM.
//!
//! Every address of the ROM is a trap. A few have an answer here: the interrupt, the routines that
//! load and save a block, and the return to BASIC. The rest end the run with an error that says
//! what the program wanted.

mod basic;
mod expression;
mod parse;

use zxkit_z80_emu::{Cpu, flag};
use zxkit_zx_model::{rom, screen, sysvar};
use zxkit_zx_tape::Block;

use crate::board::Board;
use crate::tape::routines;
use crate::{Error, Key};

/// What each imitated routine is charged, so that the clock always moves.
const RETURN_TSTATES: u64 = 10;
/// About what Sinclair's interrupt handler takes with no key down.
const INTERRUPT_HANDLER_TSTATES: u64 = 880;
/// How long the loader waits before it looks again for a tape or for BREAK.
const WAITING_TSTATES: u64 = 2000;

/// What the stand-in remembers besides the system variables.
#[derive(Clone, Default)]
pub(crate) struct StandIn {
    pub basic_ended: bool,
    pub waits_for_tape: bool,
    basic: Box<basic::State>,
}

/// The stand-in at work on a machine.
pub(crate) struct Imitation<'a> {
    state: &'a mut StandIn,
    cpu: &'a mut Cpu,
    board: &'a mut Board,
}

impl<'a> Imitation<'a> {
    pub fn new(state: &'a mut StandIn, cpu: &'a mut Cpu, board: &'a mut Board) -> Self {
        Self { state, cpu, board }
    }

    pub fn boot(&mut self) {
        let registers = &mut self.cpu.registers;
        (registers.i, registers.im) = (rom::BASIC_I, 1);
        registers.set_iy(sysvar::ERR_NR);
        let paging = self.board.model().basic_paging();
        self.board.set_paging(paging, self.cpu.clock);
        let memory = &mut self.board.memory;
        memory.poke(sysvar::BANKM, paging.main);
        memory.poke(sysvar::BANK678, paging.plus3);
        memory.poke(sysvar::ERR_NR, 0xFF);
        memory.poke(sysvar::BORDCR, screen::BLACK_ON_WHITE);
        memory.poke(sysvar::ATTR_P, screen::BLACK_ON_WHITE);
        memory.poke_word(sysvar::CHARS, rom::FONT - 0x100);
        for variable in [sysvar::PROG, sysvar::VARS, sysvar::NXTLIN] {
            memory.poke_word(variable, sysvar::PROGRAM);
        }
        self.set_ramtop(sysvar::GRAPHICS - 1);
        self.clear_screen();
    }

    fn set_ramtop(&mut self, ramtop: u16) {
        let memory = &mut self.board.memory;
        memory.poke_word(sysvar::RAMTOP, ramtop);
        memory.poke_word(sysvar::ERR_SP, ramtop.wrapping_sub(3));
        self.cpu.registers.sp = ramtop.wrapping_sub(21);
    }

    fn clear_screen(&mut self) {
        let memory = &mut self.board.memory;
        let colours = [memory.peek(sysvar::ATTR_P); screen::ATTRIBUTE_BYTES];
        memory.write(screen::START, &[0; screen::PIXEL_BYTES]);
        memory.write(screen::ATTRIBUTES, &colours);
    }

    fn set_interrupts(&mut self, enabled: bool) {
        (self.cpu.registers.iff1, self.cpu.registers.iff2) = (enabled, enabled);
    }

    /// Does what the ROM would from PC, and gives the block if that is to save one.
    pub fn run_rom(&mut self) -> Result<Option<Block>, Error> {
        let (pc, mut saved) = (self.cpu.registers.pc, None);
        match pc {
            rom::MASK_INT => {
                self.count_frame();
                self.scan_keyboard();
                self.cpu.clock += INTERRUPT_HANDLER_TSTATES;
                self.set_interrupts(true);
            }
            _ if !self.board.memory.shows_basic() => return Err(self.unavailable()),
            rom::BARE_RET | rom::SA_LD_RET => {}
            rom::LD_BYTES | rom::LD_BYTES_BODY => {
                if !self.load_block()? {
                    return Ok(None);
                }
            }
            rom::SA_BYTES | rom::SA_BYTES_BODY => {
                saved = Some(routines::send_block(
                    &mut self.cpu.registers,
                    &self.board.memory,
                ));
            }
            rom::STACK_BC => {
                self.cpu.clock += RETURN_TSTATES;
                return self.continue_basic().map(|()| None);
            }
            rom::MAIN_4 => {
                self.end_basic();
                return Ok(None);
            }
            _ => return Err(self.unavailable()),
        }
        if matches!(pc, rom::LD_BYTES | rom::SA_BYTES | rom::SA_LD_RET) {
            let border = self.board.memory.peek(sysvar::BORDCR) >> 3 & 7;
            self.board.write_ula(border, self.cpu.clock);
            self.set_interrupts(true);
        }
        self.cpu.clock += RETURN_TSTATES;
        let caller = self.board.memory.pop(&mut self.cpu.registers.sp);
        self.cpu.jump(caller);
        Ok(saved)
    }

    /// There is no prompt to go back to, so the machine idles for ever.
    fn end_basic(&mut self) {
        self.state.basic_ended = true;
        self.set_interrupts(false);
        self.cpu.jump(rom::MAIN_4 + 1);
        self.cpu.halted = true;
    }

    fn count_frame(&mut self) {
        let memory = &mut self.board.memory;
        for address in sysvar::FRAMES..sysvar::FRAMES + 3 {
            memory.poke(address, memory.peek(address).wrapping_add(1));
            if memory.peek(address) != 0 {
                break;
            }
        }
    }

    /// Puts a newly pressed key in LAST_K and flags it. Unlike the ROM it never repeats one.
    fn scan_keyboard(&mut self) {
        self.board.ula.reads += 1;
        let (code, memory) = (self.board.keyboard.character(), &mut self.board.memory);
        if let Some(code) = code.filter(|&code| code != memory.peek(sysvar::KSTATE)) {
            memory.poke(sysvar::LAST_K, code);
            memory.poke(
                sysvar::FLAGS,
                memory.peek(sysvar::FLAGS) | sysvar::FLAGS_NEW_KEY,
            );
        }
        memory.poke(sysvar::KSTATE, code.unwrap_or(0xFF));
    }

    /// LD-BYTES, entered at its start or after its preamble. Says whether it is over.
    fn load_block(&mut self) -> Result<bool, Error> {
        let registers = self.cpu.registers;
        // The preamble swaps away the flag byte that is wanted, and carry, which is reset to verify.
        let [wanted, flags] = match registers.pc {
            rom::LD_BYTES => registers.af().to_be_bytes(),
            _ => registers.af_alt.to_be_bytes(),
        };
        match self.next_block(registers.de(), "the program asks for another block") {
            Ok(block) => {
                let (registers, memory) = (&mut self.cpu.registers, &mut self.board.memory);
                routines::receive_block(
                    registers,
                    memory,
                    &block,
                    Some(wanted),
                    flags & flag::C == 0,
                );
            }
            Err(error) if !self.state.waits_for_tape => return Err(error),
            Err(_) if self.board.keyboard.is_down(Key::Space) => self.cpu.registers.f = 0,
            Err(_) => {
                // The ROM would have let the rest of the tape play by.
                self.board.deck.insert(None, self.cpu.clock);
                self.board.ula.reads += 1;
                self.set_interrupts(false);
                self.cpu.clock += WAITING_TSTATES;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The next block's flag, `length` bytes and checksum, or more or fewer as it has them.
    fn next_block(&mut self, length: u16, wanted: &str) -> Result<Vec<u8>, Error> {
        let (deck, most) = (&mut self.board.deck, usize::from(length) + 2);
        let block = deck.take_block(self.cpu.clock, |tape| tape.find_rom_block(most));
        block.ok_or_else(|| {
            let cause = match deck.is_empty() {
                true => "there is no tape",
                false => "the tape has no more at the ROM's speed",
            };
            Error::Loading(format!("{wanted}, but {cause}"))
        })
    }

    fn unavailable(&self) -> Error {
        let (address, memory) = (self.cpu.registers.pc, &self.board.memory);
        let purpose = match rom::purpose(address) {
            _ if address == rom::START => return Error::Reset,
            _ if !memory.shows_basic() => format!(" in ROM {}", memory.paging().rom()),
            Some(purpose) => format!(" to {purpose}"),
            None => String::new(),
        };
        let caller = memory.peek_word(self.cpu.registers.sp);
        Error::NeedsRom(format!(
            "the program calls {address:#06X}{purpose} (returning to {caller:#06X})"
        ))
    }
}
