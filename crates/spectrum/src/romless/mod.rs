//! Standing in for a missing ROM. Every address of it is a trap, and a few have an answer.

mod basic;
mod text;

pub(crate) use text::token;

use crate::sysvars::{self, LD_BYTES};
use crate::{Error, Spectrum};

const INTERRUPT_HANDLER: u16 = 0x0038;
/// A bare `ret`, which programs call to learn their own address.
const BARE_RETURN: u16 = 0x0052;
/// Where LD-BYTES leaves through: it restores the border and enables interrupts.
const LD_BYTES_EXIT: u16 = 0x053F;
/// LD-BYTES after its preamble, which loaders copy so as to avoid that exit.
const LD_BYTES_BODY: u16 = 0x0562;
/// Where BASIC goes to report that a command has ended.
const REPORT: u16 = 0x1303;
/// Where a `USR` routine returns to.
const USR_RETURN: u16 = 0x2D2B;

const BOOT_RAMTOP: u16 = 0xFF57;
const PROGRAM_START: u16 = 23755;
const BLACK_ON_WHITE: u8 = 0x38;
/// What each imitated routine is charged, so that the clock always moves.
const RETURN_TSTATES: u64 = 10;
/// About what Sinclair's interrupt handler takes with no key down.
const INTERRUPT_HANDLER_TSTATES: u64 = 880;

impl Spectrum {
    /// With no ROM, whether the tape's BASIC has run to its end, leaving the machine idle.
    pub fn has_basic_ended(&self) -> bool {
        self.basic_ended
    }

    /// With no ROM, the first 256-byte page of it that the program has read, getting 0xFF.
    pub fn missing_rom_read(&self) -> Option<u16> {
        self.board.rom_page_read().filter(|_| !self.board.has_rom)
    }

    pub(crate) fn imitate_boot(&mut self) {
        let registers = &mut self.cpu.registers;
        (registers.i, registers.im) = (0x3F, 1);
        registers.set_iy(sysvars::ERR_NR);
        self.poke(sysvars::ERR_NR, 0xFF);
        self.poke(sysvars::BORDCR, BLACK_ON_WHITE);
        self.poke(sysvars::ATTR_P, BLACK_ON_WHITE);
        self.poke_word(sysvars::CHARS, 0x3C00);
        self.poke_word(sysvars::PROG, PROGRAM_START);
        self.poke_word(sysvars::VARS, PROGRAM_START);
        self.poke_word(sysvars::NXTLIN, PROGRAM_START);
        self.set_ramtop(BOOT_RAMTOP);
        self.clear_screen();
    }

    fn set_ramtop(&mut self, ramtop: u16) {
        self.poke_word(sysvars::RAMTOP, ramtop);
        self.poke_word(sysvars::ERR_SP, ramtop.wrapping_sub(3));
        self.cpu.registers.sp = ramtop.wrapping_sub(21);
    }

    fn clear_screen(&mut self) {
        let colours = self.peek(sysvars::ATTR_P);
        let screen = &mut self.board.memory[..sysvars::SCREEN_END.into()];
        screen[sysvars::RAM_START.into()..].fill(0);
        screen[sysvars::ATTRIBUTES.into()..].fill(colours);
    }

    fn set_interrupts(&mut self, enabled: bool) {
        (self.cpu.registers.iff1, self.cpu.registers.iff2) = (enabled, enabled);
    }

    /// Does what the ROM would from PC.
    pub(crate) fn imitate_rom(&mut self) -> Result<(), Error> {
        match self.cpu.registers.pc {
            INTERRUPT_HANDLER => {
                self.count_frame();
                self.scan_keyboard();
                self.cpu.clock += INTERRUPT_HANDLER_TSTATES;
                self.set_interrupts(true);
            }
            BARE_RETURN => {}
            LD_BYTES => {
                self.imitate_loader(self.cpu.registers.af())?;
                self.leave_loader();
            }
            LD_BYTES_BODY => self.imitate_loader(self.cpu.registers.af_alt)?,
            LD_BYTES_EXIT => self.leave_loader(),
            USR_RETURN => {
                self.cpu.clock += RETURN_TSTATES;
                return self.continue_basic();
            }
            REPORT => {
                self.end_basic();
                return Ok(());
            }
            address => return Err(self.unavailable(address)),
        }
        self.cpu.clock += RETURN_TSTATES;
        let caller = self.pop();
        self.jump(caller);
        Ok(())
    }

    /// There is no prompt to go back to, so the machine idles for ever.
    fn end_basic(&mut self) {
        self.basic_ended = true;
        self.set_interrupts(false);
        self.jump(REPORT + 1);
        self.cpu.halted = true;
    }

    fn count_frame(&mut self) {
        for address in sysvars::FRAMES..sysvars::FRAMES + 3 {
            self.poke(address, self.peek(address).wrapping_add(1));
            if self.peek(address) != 0 {
                break;
            }
        }
    }

    /// Puts a newly pressed key in LAST_K and flags it. Unlike the ROM it never repeats one.
    fn scan_keyboard(&mut self) {
        const NEW_KEY: u8 = 0x20;
        self.board.ula_reads += 1;
        let code = self.board.keyboard.character();
        if let Some(code) = code.filter(|&code| code != self.peek(sysvars::KSTATE)) {
            self.poke(sysvars::LAST_K, code);
            self.poke(sysvars::FLAGS, self.peek(sysvars::FLAGS) | NEW_KEY);
        }
        self.poke(sysvars::KSTATE, code.unwrap_or(0xFF));
    }

    /// `af` holds the flag byte wanted, and carry to load rather than verify.
    fn imitate_loader(&mut self, af: u16) -> Result<(), Error> {
        let block = self.next_block("the program asks for another block")?;
        self.receive_block(&block, Some((af >> 8) as u8), af & 1 == 0);
        Ok(())
    }

    fn leave_loader(&mut self) {
        let border = self.peek(sysvars::BORDCR) >> 3 & 7;
        self.board.write_ula(border, self.cpu.clock);
        self.set_interrupts(true);
    }

    fn next_block(&mut self, wanted: &str) -> Result<Vec<u8>, Error> {
        let deck = &mut self.board.deck;
        deck.take_rom_block(self.cpu.clock).ok_or_else(|| {
            let cause = match deck.is_empty() {
                true => "there is no tape",
                false => "the tape has no more at the ROM's speed",
            };
            Error::Loading(format!("{wanted}, but {cause}"))
        })
    }

    fn unavailable(&self, address: u16) -> Error {
        let purpose = match address {
            0x0000 => return Error::Reset,
            0x0008 => " to report an error",
            0x0010 | 0x203C | 0x1A1B | 0x2DE3 => " to print",
            0x0028 => " to calculate",
            0x028E | 0x02BF => " to read the keyboard",
            0x03B5 | 0x03F8 => " to beep",
            0x04C2 => " to save",
            0x0D6B | 0x0DAF => " to clear the screen",
            0x1601 => " to open a channel",
            0x229B => " to set the border",
            _ => "",
        };
        let caller = self.peek_word(self.cpu.registers.sp);
        Error::NeedsRom(format!(
            "the program calls {address:#06X}{purpose} (returning to {caller:#06X})"
        ))
    }
}
