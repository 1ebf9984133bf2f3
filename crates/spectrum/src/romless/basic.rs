//! Just enough BASIC to run a tape's loader.
//!
//! Like the ROM, it keeps its place in CH_ADD and NXTLIN. So a block that loads over the system
//! variables takes control in the same way, which is how a tape starts after `LOAD "" CODE`.

use zxkit_zx_model::sysvar::{self, CH_ADD, NXTLIN, PROGRAM, VARS};
use zxkit_zx_model::{Paging, port, rom, token};
use zxkit_zx_tape::{Block, FileKind, Header};

use super::Imitation;
use super::expression::{Text, Variables};
use super::parse::{self, Statement};
use crate::Error;

/// More than any loader has: a loop could otherwise run for ever with no time passing.
const MOST_STATEMENTS: usize = 10_000;
const LINE_HEADER_BYTES: u16 = 4;

#[derive(Clone, Default)]
pub(super) struct State {
    variables: Variables,
    loops: [Option<Loop>; 26],
}

#[derive(Clone, Copy)]
struct Loop {
    last: f64,
    /// CH_ADD and NXTLIN at the start of its body.
    body: [u16; 2],
}

impl Imitation<'_> {
    /// Puts `LOAD ""` or `LOAD "" CODE` in the edit line and runs it as far as its first `USR`.
    pub fn enter_load(&mut self, code: bool) -> Result<(), Error> {
        let line = PROGRAM + 1;
        let kind = if code { token::CODE } else { b' ' };
        self.board
            .memory
            .write(line, &[token::LOAD, b'"', b'"', kind, token::ENTER]);
        self.board.memory.poke_word(CH_ADD, line);
        self.state.basic_ended = false;
        self.continue_basic()
    }

    /// Runs statements until one calls machine code or the program ends.
    pub(super) fn continue_basic(&mut self) -> Result<(), Error> {
        for _ in 0..MOST_STATEMENTS {
            let memory = self.board.memory.visible();
            let mut text = Text::new(
                &*memory,
                self.board.memory.peek_word(CH_ADD),
                &self.state.basic.variables,
            );
            let statement = parse::statement(&mut text).ok_or_else(|| self.beyond_a_loader())?;
            let after = (memory.len() - text.rest.len()) as u16;
            self.board.memory.poke_word(CH_ADD, after);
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
            Statement::EndOfLine if self.start_line(self.board.memory.peek_word(NXTLIN)) => {}
            Statement::GoTo(line) if self.go_to(line) => {}
            Statement::EndOfLine | Statement::GoTo(_) | Statement::Stop => {
                self.end_basic();
                return Ok(false);
            }
            Statement::Let(variable, value) => self.state.basic.variables[variable] = Some(value),
            Statement::For {
                variable,
                first,
                last,
            } => {
                let body = [CH_ADD, NXTLIN].map(|place| self.board.memory.peek_word(place));
                self.state.basic.variables[variable] = Some(first);
                self.state.basic.loops[variable] = Some(Loop { last, body });
            }
            Statement::Next(variable) => self
                .next_turn(variable)
                .ok_or_else(|| self.beyond_a_loader())?,
            Statement::Cls | Statement::Clear(None) => self.clear_screen(),
            Statement::Clear(Some(ramtop)) => {
                self.set_ramtop(ramtop);
                self.clear_screen();
            }
            Statement::Border(colour) => {
                let contrast = if colour < 4 { 7 } else { 0 };
                self.board
                    .memory
                    .poke(sysvar::BORDCR, colour << 3 | contrast);
                self.board.write_ula(colour, self.cpu.clock);
            }
            Statement::Colour { mask, bits } => {
                self.board.memory.poke(
                    sysvar::ATTR_P,
                    self.board.memory.peek(sysvar::ATTR_P) & !mask | bits & mask,
                );
            }
            Statement::Poke(address, value) => {
                self.board.memory.poke(address, value);
                // 128 BASIC writes its copy to the port whenever it changes ROM, and loaders rely on it.
                if address == sysvar::BANKM && self.board.model().is_128k() {
                    self.board
                        .send(port::PAGING, value | Paging::ROM_LOW, self.cpu.clock);
                }
            }
            Statement::Out(port, value) => self.board.send(port, value, self.cpu.clock),
            Statement::LoadProgram(name) => self.load_program(&name)?,
            Statement::LoadCode(name, address) => {
                let (header, contents) = self.find_file(FileKind::Code, &name)?;
                self.board
                    .memory
                    .write(address.unwrap_or(header.param1), &contents);
            }
            Statement::Usr(address) => {
                self.board
                    .memory
                    .push(&mut self.cpu.registers.sp, rom::STACK_BC);
                self.cpu.registers.set_bc(address);
                self.cpu.registers.hl_alt = rom::BASIC_HL_ALT;
                self.set_interrupts(true);
                self.cpu.jump(address);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn next_turn(&mut self, variable: usize) -> Option<()> {
        let Loop { last, body } = self.state.basic.loops[variable]?;
        let value = self.state.basic.variables[variable].as_mut()?;
        *value += 1.0;
        if *value <= last {
            self.board.memory.poke_word(CH_ADD, body[0]);
            self.board.memory.poke_word(NXTLIN, body[1]);
        }
        Some(())
    }

    /// Goes to the first line whose number is at least this, and says whether there is one.
    fn go_to(&mut self, line: u16) -> bool {
        let first = self.lines().find(|&(number, _)| number >= line);
        first.is_some_and(|(_, address)| self.start_line(address))
    }

    /// The number of the line at an address and the address of the next, within the program.
    fn line_at(&self, address: u16) -> Option<(u16, u16)> {
        let number = self.board.memory.peek_word(address).swap_bytes();
        let length = self.board.memory.peek_word(address.wrapping_add(2));
        let next = address
            .checked_add(LINE_HEADER_BYTES)?
            .saturating_add(length);
        (address < self.board.memory.peek_word(VARS) && number <= token::LAST_LINE)
            .then_some((number, next))
    }

    fn lines(&self) -> impl Iterator<Item = (u16, u16)> {
        let mut address = PROGRAM;
        std::iter::from_fn(move || {
            let (number, next) = self.line_at(address)?;
            Some((number, std::mem::replace(&mut address, next)))
        })
    }

    fn start_line(&mut self, address: u16) -> bool {
        let Some((_, next)) = self.line_at(address) else {
            return false;
        };
        self.board
            .memory
            .poke_word(CH_ADD, address + LINE_HEADER_BYTES);
        self.board.memory.poke_word(NXTLIN, next);
        true
    }

    fn load_program(&mut self, name: &[u8]) -> Result<(), Error> {
        let (header, contents) = self.find_file(FileKind::Program, name)?;
        self.board.memory.write(PROGRAM, &contents);
        self.board
            .memory
            .poke_word(VARS, PROGRAM.saturating_add(header.param2));
        match self.go_to(header.param1) {
            true => Ok(()),
            false => Err(Error::NeedsRom(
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
            let block = self.next_block(Header::BLOCK_BYTES as u16 - 2, wanted)?;
            if let Some(header) = block.get(..Header::BLOCK_BYTES).and_then(Header::parse)
                && header.kind == kind
                && (name.is_empty() || name == header.name.trim_ascii_end())
            {
                break header;
            }
        };
        let name = header.name.trim_ascii_end().escape_ascii();
        let block = self.next_block(header.length, &format!("\"{name}\" has a header"))?;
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
        let place = self.board.memory.peek_word(CH_ADD);
        let line = self.lines().take_while(|&(_, start)| start < place).last();
        let line = line.map_or(String::new(), |(number, _)| format!("line {number} of "));
        Error::NeedsRom(format!(
            "{line}the tape's BASIC does more than load and start machine code"
        ))
    }
}
