//! Just enough BASIC to run a tape's loader.
//!
//! Like the ROM, it keeps its place in CH_ADD and NXTLIN. So a block that loads over the system
//! variables takes control in the same way, which is how a tape starts after `LOAD "" CODE`.

use zxkit_zx_tape::{Block, FileKind, Header};

use super::text::{END_OF_LINE, Text, token};
use super::{PROGRAM_START, USR_RETURN};
use crate::sysvars::{self, CH_ADD, NXTLIN, VARS};
use crate::{Error, Spectrum};

/// More than any loader has: POKEs to CH_ADD could otherwise loop with no time passing.
const MOST_STATEMENTS: usize = 10_000;
const LINE_HEADER_BYTES: u16 = 4;
const LAST_LINE_NUMBER: u16 = 9999;
/// HL' as BASIC leaves it for `USR`.
const CALCULATOR_RESUME: u16 = 0x2758;

enum Statement {
    Nothing,
    EndOfLine,
    Stop,
    Cls,
    Clear(Option<u16>),
    Border(u8),
    /// Sets the bits of the permanent attribute that are in the mask.
    Colour {
        mask: u8,
        bits: u8,
    },
    Poke(u16, u8),
    LoadProgram(Vec<u8>),
    LoadCode(Vec<u8>, Option<u16>),
    Usr(u16),
}

fn parse(text: &mut Text<'_>) -> Option<Statement> {
    let colour = |text: &mut Text<'_>, mask: u8| {
        let bits = (text.number()? as u8) << mask.trailing_zeros();
        Some(Statement::Colour { mask, bits })
    };
    let statement = match text.take()? {
        b':' => return Some(Statement::Nothing),
        END_OF_LINE | token::REM => return Some(Statement::EndOfLine),
        token::STOP => Statement::Stop,
        token::CLS => Statement::Cls,
        token::CLEAR if text.at_end_of_statement() => Statement::Clear(None),
        token::CLEAR => Statement::Clear(Some(text.number()?)),
        token::BORDER => Statement::Border(text.number()? as u8 & 7),
        token::INK => colour(text, 0x07)?,
        token::PAPER => colour(text, 0x38)?,
        token::BRIGHT => colour(text, 0x40)?,
        token::FLASH => colour(text, 0x80)?,
        token::PAUSE => text.number().map(|_| Statement::Nothing)?,
        token::POKE => {
            let address = text.number()?;
            text.accept(b',').then_some(())?;
            Statement::Poke(address, text.number()? as u8)
        }
        token::LOAD => parse_load(text)?,
        token::RANDOMIZE | token::PRINT if text.accept(token::USR) => {
            Statement::Usr(text.number()?)
        }
        _ => return None,
    };
    text.at_end_of_statement().then_some(statement)
}

fn parse_load(text: &mut Text<'_>) -> Option<Statement> {
    let name = text.string()?.to_vec();
    if text.accept(token::SCREEN) {
        return Some(Statement::LoadCode(name, Some(sysvars::RAM_START)));
    }
    if !text.accept(token::CODE) {
        return Some(Statement::LoadProgram(name));
    }
    if text.at_end_of_statement() {
        return Some(Statement::LoadCode(name, None));
    }
    let address = text.number()?;
    if text.accept(b',') {
        text.number()?;
    }
    Some(Statement::LoadCode(name, Some(address)))
}

impl Spectrum {
    /// Puts `LOAD ""` or `LOAD "" CODE` in the edit line and runs it as far as its first `USR`.
    pub(crate) fn imitate_load_command(&mut self, code: bool) -> Result<(), Error> {
        let line = PROGRAM_START + 1;
        let kind = if code { token::CODE } else { b' ' };
        self.write(line, &[token::LOAD, b'"', b'"', kind, END_OF_LINE]);
        self.poke_word(CH_ADD, line);
        self.basic_ended = false;
        self.continue_basic()
    }

    /// Runs statements until one calls machine code or the program ends.
    pub(super) fn continue_basic(&mut self) -> Result<(), Error> {
        for _ in 0..MOST_STATEMENTS {
            let rest = &self.board.memory[self.peek_word(CH_ADD).into()..];
            let mut text = Text { rest };
            let statement = parse(&mut text);
            let after = (self.board.memory.len() - text.rest.len()) as u16;
            let statement = statement.ok_or_else(|| self.beyond_a_loader())?;
            self.poke_word(CH_ADD, after);
            if !self.execute(statement)? {
                return Ok(());
            }
        }
        Err(self.beyond_a_loader())
    }

    /// Says whether BASIC keeps control.
    fn execute(&mut self, statement: Statement) -> Result<bool, Error> {
        match statement {
            Statement::Nothing => {}
            Statement::EndOfLine if self.start_line(self.peek_word(NXTLIN)) => {}
            Statement::EndOfLine | Statement::Stop => {
                self.end_basic();
                return Ok(false);
            }
            Statement::Cls | Statement::Clear(None) => self.clear_screen(),
            Statement::Clear(Some(ramtop)) => {
                self.set_ramtop(ramtop);
                self.clear_screen();
            }
            Statement::Border(colour) => {
                let contrast = if colour < 4 { 7 } else { 0 };
                self.poke(sysvars::BORDCR, colour << 3 | contrast);
                self.board.write_ula(colour, self.cpu.clock);
            }
            Statement::Colour { mask, bits } => {
                self.poke(
                    sysvars::ATTR_P,
                    self.peek(sysvars::ATTR_P) & !mask | bits & mask,
                );
            }
            Statement::Poke(address, value) => self.poke(address, value),
            Statement::LoadProgram(name) => self.load_program(&name)?,
            Statement::LoadCode(name, address) => {
                let (header, contents) = self.find_file(FileKind::Code, &name)?;
                self.write(address.unwrap_or(header.param1), &contents);
            }
            Statement::Usr(address) => {
                self.push(USR_RETURN);
                self.cpu.registers.set_bc(address);
                self.cpu.registers.hl_alt = CALCULATOR_RESUME;
                self.set_interrupts(true);
                self.jump(address);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The number of the line at an address and the address of the next, within the program.
    fn line_at(&self, address: u16) -> Option<(u16, u16)> {
        let number = self.peek_word(address).swap_bytes();
        let length = self.peek_word(address.wrapping_add(2));
        let next = address
            .checked_add(LINE_HEADER_BYTES)?
            .saturating_add(length);
        (address < self.peek_word(VARS) && number <= LAST_LINE_NUMBER).then_some((number, next))
    }

    fn lines(&self) -> impl Iterator<Item = (u16, u16)> {
        let mut address = PROGRAM_START;
        std::iter::from_fn(move || {
            let (number, next) = self.line_at(address)?;
            Some((number, std::mem::replace(&mut address, next)))
        })
    }

    fn start_line(&mut self, address: u16) -> bool {
        let Some((_, next)) = self.line_at(address) else {
            return false;
        };
        self.poke_word(CH_ADD, address + LINE_HEADER_BYTES);
        self.poke_word(NXTLIN, next);
        true
    }

    fn load_program(&mut self, name: &[u8]) -> Result<(), Error> {
        let (header, contents) = self.find_file(FileKind::Program, name)?;
        self.write(PROGRAM_START, &contents);
        self.poke_word(VARS, PROGRAM_START.saturating_add(header.param2));
        let first = self.lines().find(|&(number, _)| number >= header.param1);
        match first {
            Some((_, address)) if self.start_line(address) => Ok(()),
            _ => Err(Error::NeedsRom(
                "the tape holds a BASIC program that waits for RUN".into(),
            )),
        }
    }

    /// Winds on to the next file of a kind, with the name if one is given.
    fn find_file(&mut self, kind: FileKind, name: &[u8]) -> Result<(Header, Vec<u8>), Error> {
        let wanted = match kind {
            FileKind::Code => "BASIC looks for code to load",
            _ => "BASIC looks for a program to load",
        };
        let name = name[..name.len().min(10)].trim_ascii_end();
        let header = loop {
            if let Some(header) = Header::parse(&self.next_block(wanted)?)
                && header.kind == kind
                && (name.is_empty() || name == header.name.trim_ascii_end())
            {
                break header;
            }
        };
        let name = header.name.trim_ascii_end().escape_ascii();
        let block = self.next_block(&format!("\"{name}\" has a header"))?;
        let length = usize::from(header.length);
        match block.get(..length + 2) {
            Some(heard @ [Block::DATA_FLAG, contents @ .., _])
                if heard.iter().fold(0, |parity, byte| parity ^ byte) == 0 =>
            {
                Ok((header, contents.to_vec()))
            }
            _ => Err(Error::Loading(format!(
                "\"{name}\" is damaged: its header is not followed by {length} bytes with a good checksum"
            ))),
        }
    }

    fn beyond_a_loader(&self) -> Error {
        let place = self.peek_word(CH_ADD);
        let line = self.lines().take_while(|&(_, start)| start < place).last();
        let line = line.map_or(String::new(), |(number, _)| format!("line {number} of "));
        Error::NeedsRom(format!(
            "{line}the tape's BASIC does more than load and start machine code"
        ))
    }
}
