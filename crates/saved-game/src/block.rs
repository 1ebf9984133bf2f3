//! What the saved games have in common: `z80src/lib/shell/saved.inc`, and the checksum.

use std::ops::RangeInclusive;

use crate::{Error, damaged};

const VERSION: u8 = 1;
pub(crate) const CRC: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740);
const NAME_BYTES: usize = 9;
const COMPUTER: &str = "Spectrum";
const DEFAULT_NAMES: [&str; 2] = ["Player 1", "Player 2"];

/// The delay, announcing, marks, sound, joystick, report, seconds a move, tutor and level.
const DEFAULT_SETTINGS: [u8; 9] = [3, 0, 1, 1, 0, 1, 0, 0, 3];
const HIGHEST_SETTINGS: [u8; 8] = [50, 1, 1, 1, 2, 1, 4, 1];

/// One game's kind of saved game.
#[derive(Clone, Debug)]
pub struct Kind {
    /// The game's name.
    pub game: &'static str,
    /// The length of the block.
    pub bytes: usize,
    pub(crate) letter: u8,
    pub(crate) levels: RangeInclusive<u8>,
}

impl Kind {
    /// The name in its header on tape.
    pub fn tape_name(&self) -> String {
        format!("saved {}", char::from(self.letter))
    }

    /// Whether a block claims to be of this kind, in any version.
    pub fn is_claimed_by(&self, block: &[u8]) -> bool {
        block.len() > 2 && block[0] == self.letter
    }
}

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Computer,
    FirstPerson,
    SecondPerson,
}

/// How a game ended, if not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    None,
    FirstSideResigned,
    SecondSideResigned,
    DrawAgreed,
}

/// The players and their settings. The first side is Black, or Red.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Common {
    pub settings: [u8; 9],
    /// The two people's.
    pub names: [String; 2],
    /// Each side's.
    pub seats: [Seat; 2],
    pub ending: Ending,
    /// What each side has taken.
    pub seconds: [u16; 2],
}

/// How far the record goes.
pub(crate) struct Extent {
    pub played: usize,
    /// With the moves that have been undone.
    pub length: usize,
    /// The side that makes the first move, 0 or 1.
    pub first_side: usize,
}

impl Common {
    /// Seats the players that a game's text names. With fewer than two names, a person has the
    /// side to move, so that the Spectrum does not move as soon as the game is loaded.
    pub(crate) fn of_players(names: [&str; 2], to_move: usize) -> Self {
        let names = names.map(spectrum_name);
        let is_named = names.iter().all(|name| !name.is_empty());
        let mut common = Self {
            settings: DEFAULT_SETTINGS,
            names: DEFAULT_NAMES.map(String::from),
            seats: [Seat::Computer; 2],
            ending: Ending::None,
            seconds: [0; 2],
        };
        let is_person = |&side: &usize| match is_named {
            true => names[side] != COMPUTER,
            false => side == to_move,
        };
        for (person, side) in (0..2).filter(is_person).enumerate() {
            common.seats[side] = [Seat::FirstPerson, Seat::SecondPerson][person];
            if !names[side].is_empty() {
                common.names[person].clone_from(&names[side]);
            }
        }
        common
    }

    /// The name of each side's player.
    pub fn players(&self) -> [&str; 2] {
        self.seats.map(|seat| match seat {
            Seat::Computer => COMPUTER,
            Seat::FirstPerson => &self.names[0],
            Seat::SecondPerson => &self.names[1],
        })
    }

    /// Checks a block and reads its start. What is left is the game's own part.
    pub(crate) fn read<'a>(
        kind: &Kind,
        block: &'a [u8],
    ) -> Result<(Self, Extent, Fields<'a>), Error> {
        if !kind.is_claimed_by(block) {
            return Err(Error::Foreign(kind.game));
        }
        let (body, checksum) = block.split_at(block.len() - 2);
        if CRC.checksum(body).to_le_bytes() != checksum {
            return Err(damaged("its checksum is wrong"));
        } else if block[1] != VERSION {
            return Err(Error::Version(block[1]));
        } else if block.len() != kind.bytes {
            return Err(damaged(format!("it has {} bytes", block.len())));
        }
        let mut fields = Fields(&body[2..]);
        let mut settings = [0; 9];
        let ranges = HIGHEST_SETTINGS.map(|highest| 0..=highest);
        for (setting, range) in (settings.iter_mut()).zip(ranges.iter().chain([&kind.levels])) {
            *setting = fields.byte("a setting", range.clone())?;
        }
        let names = [fields.name()?, fields.name()?];
        let seats = [Seat::Computer, Seat::FirstPerson, Seat::SecondPerson];
        let seats = [
            fields.one_of("a seat", &seats)?,
            fields.one_of("a seat", &seats)?,
        ];
        let extent = Extent {
            played: fields.word().into(),
            length: fields.word().into(),
            first_side: (fields.byte("the first side", 1..=2)? - 1).into(),
        };
        if extent.played > extent.length {
            return Err(damaged("more moves are played than recorded"));
        }
        let endings = [
            Ending::None,
            Ending::FirstSideResigned,
            Ending::SecondSideResigned,
            Ending::DrawAgreed,
        ];
        let common = Self {
            settings,
            names,
            seats,
            ending: fields.one_of("the ending", &endings)?,
            seconds: [fields.word(), fields.word()],
        };
        Ok((common, extent, fields))
    }

    /// A whole block, around the game's own part.
    pub(crate) fn write(&self, kind: &Kind, extent: &Extent, own: &[u8]) -> Vec<u8> {
        let mut block = vec![kind.letter, VERSION];
        block.extend(self.settings);
        for name in &self.names {
            let mut bytes = spectrum_name(name).into_bytes();
            bytes.resize(NAME_BYTES, 0);
            block.extend(bytes);
        }
        block.extend(self.seats.map(|seat| seat as u8));
        block.extend((extent.played as u16).to_le_bytes());
        block.extend((extent.length as u16).to_le_bytes());
        block.extend([extent.first_side as u8 + 1, self.ending as u8]);
        block.extend(self.seconds.map(u16::to_le_bytes).as_flattened());
        block.extend(own);
        block.resize(kind.bytes - 2, 0);
        block.extend(CRC.checksum(&block).to_le_bytes());
        block
    }
}

/// As much of a name as the games can show.
fn spectrum_name(name: &str) -> String {
    let is_shown = |c: &char| c.is_ascii_alphanumeric() || " -.,'?".contains(*c);
    let shown: String = name.chars().filter(is_shown).collect();
    let shown = shown.trim_start_matches([' ', '?']);
    shown[..shown.len().min(NAME_BYTES - 1)].trim_end().into()
}

/// What is left to read of a block whose length has been checked.
pub(crate) struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    pub fn take(&mut self, count: usize) -> &'a [u8] {
        let taken;
        (taken, self.0) = self.0.split_at(count);
        taken
    }

    pub fn word(&mut self) -> u16 {
        let bytes = self.take(2);
        u16::from_le_bytes([bytes[0], bytes[1]])
    }

    pub fn byte(&mut self, what: &str, range: RangeInclusive<u8>) -> Result<u8, Error> {
        let byte = self.take(1)[0];
        let checked = range.contains(&byte).then_some(byte);
        checked.ok_or_else(|| damaged(format!("{what} is {byte}")))
    }

    pub fn one_of<T: Copy>(&mut self, what: &str, values: &[T]) -> Result<T, Error> {
        Ok(values[usize::from(self.byte(what, 0..=values.len() as u8 - 1)?)])
    }

    fn name(&mut self) -> Result<String, Error> {
        let bytes = self.take(NAME_BYTES);
        match bytes.iter().position(|byte| !(b' '..=b'~').contains(byte)) {
            Some(end) if bytes[end] == 0 => Ok(String::from_utf8_lossy(&bytes[..end]).into()),
            _ => Err(damaged("a name is not text")),
        }
    }
}
