//! Plays a game through its keyboard and reads its screen, as a person would.
//!
//! This works for any game built on `z80src/lib`. It reads text by matching the game's own font, and
//! knows that the game is waiting for a key when it reaches `key_idle`.

mod cassette;
mod monkey;
mod reader;

use std::ops::Range;

use zxkit_spectrum::{Spectrum, TSTATES_PER_SECOND};
use zxkit_z80_asm::PlacedSection;
use zxkit_zx_model::memory::PAGED_START;
use zxkit_zx_model::{Address, Bank};

use crate::build::{BuildError, Built, Game};
pub use cassette::Cassette;
pub use monkey::{GameModel, MonkeyReport};
use reader::Font;
use zxkit_zx_workbench::coverage::Covered;

/// How long [`Player::press`] lets a game work before it must want another key.
const PATIENCE_SECONDS: f64 = 600.0;
/// What the unused part of the stack is filled with.
const STACK_PAINT: u8 = 0xA5;
/// This much of the bottom of the stack must stay unused.
const STACK_MARGIN: usize = 8;

/// Why a game could not be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// Its tape could not be made.
    #[error(transparent)]
    Build(#[from] BuildError),
    /// The emulator stopped.
    #[error(transparent)]
    Machine(#[from] zxkit_spectrum::Error),
    /// It lacks a symbol.
    #[error("the game has no symbol `{0}`")]
    NoSymbol(String),
    /// It did something that it must not.
    #[error("{problem}; the screen reads:\n{screen}")]
    Fault {
        /// What went wrong.
        problem: String,
        /// The text on the screen at the time.
        screen: String,
    },
}

/// A Spectrum running a game.
#[derive(Clone)]
pub struct Player<'a> {
    built: &'a Built,
    machine: Covered,
    font: Font,
    /// The interface's code and constant data, as loaded.
    constant: Vec<(&'a PlacedSection, Vec<u8>)>,
}

impl<'a> Player<'a> {
    /// Loads the game's tape through its own loader, and runs until it wants a key.
    pub fn from_tape(built: &'a Built) -> Result<Self, PlayerError> {
        Self::from_main(built, built.boot()?)
    }

    /// Starts from the game's snapshot, which is quicker, and runs until it wants a key.
    /// Memory that the tape does not fill is given junk first.
    pub fn from_snapshot(built: &'a Built) -> Result<Self, PlayerError> {
        let model = built.edition().model();
        let mut machine = Spectrum::with_model(model, None);
        machine.restore(&built.machine(model))?;
        let mut rng = fastrand::Rng::with_seed(0);
        for section in built
            .linked()
            .sections()
            .iter()
            .filter(|section| !section.stored)
        {
            let junk: Vec<u8> = (0..section.size).map(|_| rng.u8(..)).collect();
            machine.write_at(
                Address {
                    bank: section.bank,
                    value: section.address,
                },
                &junk,
            );
        }
        Self::from_main(built, Covered::new(machine, built.recorder()))
    }

    /// Takes over a machine that has reached the game's `main`, and runs until it wants a key.
    fn from_main(built: &'a Built, mut machine: Covered) -> Result<Self, PlayerError> {
        machine.write(symbol(built, "stack_bottom")?, &[STACK_PAINT; STACK_MARGIN]);
        let memory = machine.memory();
        let constant = (built.linked().sections().iter())
            .filter(|section| section.stored && !section.compressed)
            .filter(|section| !["variables", "unpack"].contains(&section.name.as_str()))
            .filter(|section| !section.file.contains("engine"))
            .map(|section| (section, contents(&machine, section).to_vec()))
            .collect();
        let font = Font::new(&memory[usize::from(symbol(built, "font")?)..]);
        let mut player = Self {
            built,
            machine,
            font,
            constant,
        };
        player.settle(PATIENCE_SECONDS)?;
        Ok(player)
    }

    /// The machine.
    pub fn machine(&self) -> &Spectrum {
        &self.machine
    }

    /// The machine, to hold keys, plug in a joystick or run for a while.
    pub fn machine_mut(&mut self) -> &mut Spectrum {
        &mut self.machine
    }

    /// The value of one of the game's symbols.
    pub fn address(&self, name: &str) -> Result<u16, PlayerError> {
        symbol(self.built, name)
    }

    /// The memory at one of the game's symbols, as the interface sees it.
    pub fn bytes(&self, name: &str, length: usize) -> Result<&[u8], PlayerError> {
        let address = self.address(name)?;
        let bank = self
            .built
            .symbol("INTERFACE_BANK")
            .filter(|_| address >= PAGED_START);
        Ok(&memory_from(&self.machine, bank, address)[..length])
    }

    /// Types keys, written as for [`zxkit_spectrum::Keystrokes`], whether or not the game is ready.
    pub fn type_ahead(&mut self, keys: &str) -> Result<(), PlayerError> {
        Ok(self.machine.type_text(keys)?)
    }

    /// Types keys, and runs until the game has dealt with them and wants another.
    pub fn press(&mut self, keys: &str) -> Result<(), PlayerError> {
        self.type_ahead(keys)?;
        self.settle(PATIENCE_SECONDS)
    }

    /// Runs until the game wants a key, which must be within `seconds`, and checks its health.
    pub fn settle(&mut self, seconds: f64) -> Result<(), PlayerError> {
        let idle = self.address("key_idle")?;
        match self.machine.run_until_any(&[idle], tstates(seconds))? {
            Some(_) => self.check_health(),
            None => Err(self.fault(format!("the game is still busy after {seconds} s"))),
        }
    }

    /// As [`Self::press`], with a tape for the game to save to and load from.
    pub fn press_with_tape(&mut self, keys: &str, tape: &mut Cassette) -> Result<(), PlayerError> {
        self.machine.queue_keys(&keys.parse()?);
        let idle = self.address("key_idle")?;
        let stops = [&Cassette::ENTRIES[..], &[idle]].concat();
        loop {
            match self
                .machine
                .run_until_any(&stops, tstates(PATIENCE_SECONDS))?
            {
                Some(stop) if stop != idle => tape.serve(&mut self.machine),
                Some(_) if self.machine.is_typing() => {}
                _ => return self.settle(PATIENCE_SECONDS),
            }
        }
    }

    /// Puts a code in the key queue, as the window and the web page do, and lets the game act on it.
    pub fn send(&mut self, code: u8) -> Result<(), PlayerError> {
        let (queue, end) = (self.address("key_queue")?, self.address("key_queue_in")?);
        let (at, size) = (
            self.machine.peek(end),
            self.address("KEY_QUEUE_SIZE")? as u8,
        );
        self.machine.poke(queue + u16::from(at), code);
        self.machine.poke(end, (at + 1) % size);
        self.wait(0.04)?;
        self.settle(PATIENCE_SECONDS)
    }

    /// The saved game as a front end would store it now, if there is a game. It must be legal.
    pub fn saved_game(&self) -> Result<Option<Vec<u8>>, PlayerError> {
        let mut machine = self.machine.clone();
        machine.call(self.address("saved_pack")?, TSTATES_PER_SECOND)?;
        let registers = machine.registers();
        if registers.f & 1 != 0 {
            return Ok(None);
        }
        let block = &machine.memory()[usize::from(registers.hl())..][..registers.de().into()];
        let text = match self.built.game() {
            Game::Reversi => zxkit_saved_game::reversi::export(block),
            Game::Draughts => zxkit_saved_game::draughts::export(block),
        };
        text.map_err(|error| self.fault(error.to_string()))?;
        Ok(Some(block.to_vec()))
    }

    /// Lets emulated time pass.
    pub fn wait(&mut self, seconds: f64) -> Result<(), PlayerError> {
        Ok(self.machine.run_for(tstates(seconds))?)
    }

    /// Runs until the screen shows some text, which must be within `seconds`; gives the time taken.
    pub fn wait_for(&mut self, text: &str, seconds: f64) -> Result<f64, PlayerError> {
        let start = self.machine.tstates();
        loop {
            let taken = (self.machine.tstates() - start) as f64 / TSTATES_PER_SECOND as f64;
            if self.shows(text) {
                return Ok(taken);
            }
            if taken >= seconds {
                return Err(self.fault(format!("no {text:?} within {seconds} s")));
            }
            self.wait((taken / 20.0).clamp(0.04, 0.5))?;
        }
    }

    /// The text whose top is at pixel row `y`, between two `x`. Any gap reads as one space.
    pub fn line(&self, y: usize, x: Range<usize>) -> String {
        self.font.read(self.screen_memory(), y, x, 1)
    }

    /// As [`Self::line`], for text of double height.
    pub fn tall_line(&self, y: usize, x: Range<usize>) -> String {
        self.font.read(self.screen_memory(), y, x, 2)
    }

    /// Every line of the screen that has a word in it, from the top.
    pub fn text(&self) -> String {
        let normal = (0..=184).map(|y| (y, self.line(y, 0..256)));
        let tall = (0..=176).step_by(8).map(|y| (y, self.tall_line(y, 0..256)));
        let has_word = |line: &str| {
            let is_word = |pair: &[u8]| pair.iter().all(u8::is_ascii_alphanumeric);
            line.as_bytes().windows(2).any(is_word)
        };
        let mut lines: Vec<_> = normal
            .chain(tall)
            .filter(|(_, line)| has_word(line))
            .collect();
        lines.sort();
        lines.into_iter().map(|(_, line)| line + "\n").collect()
    }

    /// Whether one line of the screen holds this text.
    pub fn shows(&self, text: &str) -> bool {
        self.text().contains(text)
    }

    /// Whether a pixel is ink.
    pub fn pixel(&self, x: usize, y: usize) -> bool {
        reader::pixel(self.screen_memory(), x, y)
    }

    /// The attribute of the cell that holds a pixel.
    pub fn attribute(&self, x: usize, y: usize) -> u8 {
        self.screen_memory()[6144 + y / 8 * 32 + x / 8]
    }

    /// The screen as a PNG file, each pixel `scale` on a side.
    pub fn screenshot(&self, scale: usize) -> Vec<u8> {
        self.machine.screen().to_png(scale)
    }

    /// Starts [`Self::deepest_stack`] afresh. Overlays use the stack's room, so call this in a game.
    pub fn paint_stack(&mut self) -> Result<(), PlayerError> {
        let unused = self.address("stack_bottom")?..self.machine.registers().sp;
        self.machine
            .write(unused.start, &vec![STACK_PAINT; unused.len()]);
        Ok(())
    }

    /// The most bytes of stack that have been in use at once since [`Self::paint_stack`].
    pub fn deepest_stack(&self) -> Result<usize, PlayerError> {
        let size = usize::from(self.address("stack_top")? - self.address("stack_bottom")?);
        let stack = self.bytes("stack_bottom", size)?;
        Ok(size
            - stack
                .iter()
                .take_while(|&&byte| byte == STACK_PAINT)
                .count())
    }

    /// Checks that the stack has never run out, and that every section outside the engine is as it
    /// was loaded, but for those named `variables` and the unpacker, which changes its own operands.
    pub fn check_health(&self) -> Result<(), PlayerError> {
        if self.bytes("stack_bottom", STACK_MARGIN)? != [STACK_PAINT; STACK_MARGIN] {
            return Err(self.fault("the stack has overrun".into()));
        }
        for (section, loaded) in &self.constant {
            let now = contents(&self.machine, section);
            if now != loaded {
                let offset = now.iter().zip(loaded).take_while(|(a, b)| a == b).count();
                let address = usize::from(section.address) + offset;
                return Err(self.fault(format!("the code at {address:#06X} has changed")));
            }
        }
        Ok(())
    }

    fn screen_memory(&self) -> &[u8] {
        &self.machine.memory()[0x4000..0x5B00]
    }

    fn fault(&self, problem: String) -> PlayerError {
        PlayerError::Fault {
            problem,
            screen: self.text(),
        }
    }
}

/// What a section's place holds now, whichever bank is paged in.
fn contents<'m>(machine: &'m Spectrum, section: &PlacedSection) -> &'m [u8] {
    &memory_from(machine, section.bank, section.address)[..section.size as usize]
}

fn memory_from(machine: &Spectrum, bank: Option<Bank>, address: u16) -> &[u8] {
    match bank.and_then(|bank| machine.bank(bank)) {
        Some(bank) => &bank[usize::from(address) % bank.len()..],
        None => &machine.memory()[address.into()..],
    }
}

fn symbol(built: &Built, name: &str) -> Result<u16, PlayerError> {
    built
        .symbol(name)
        .ok_or_else(|| PlayerError::NoSymbol(name.into()))
}

fn tstates(seconds: f64) -> u64 {
    (seconds * TSTATES_PER_SECOND as f64) as u64
}
