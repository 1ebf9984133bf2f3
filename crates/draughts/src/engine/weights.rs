//! The tuned numbers of the evaluation, as they are stored on the tape.

use super::patterns::{self, Patterns};

/// The first byte of the 48K's file, whose phases have `home`, and of the 128K's, which has
/// patterns after its phases.
const VERSION_HOME: u8 = 1;
const VERSION_PATTERNS: u8 = 2;
pub(crate) const PHASES: usize = 4;
/// The phase in which only the balance counts: little is left of the home formations.
pub(crate) const ENDING: usize = 0;
/// The fields of a phase before `home`.
const PHASE_BYTES: usize = 32 + 32 + 1;

/// The phase of the game with so many pieces on the board.
pub(crate) fn phase_of(pieces: u32) -> usize {
    [7, 12, 17].iter().filter(|&&most| pieces > most).count()
}

/// The weights for one phase, as Red sees the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Phase {
    /// A man's worth on each square, in the order of a set.
    pub(crate) man: [u8; 32],
    /// A king's, likewise.
    pub(crate) king: [u8; 32],
    /// The worth of having the move.
    pub(crate) turn: i8,
    /// The worth of each formation on the two home rows. Patterns take its place.
    pub(crate) home: [i8; 256],
}

/// The evaluation's weights: the contents of `weights.bin` or `weights-128.bin` in
/// `z80src/draughts/data`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub(crate) phases: [Phase; PHASES],
    pub(crate) patterns: Option<Patterns>,
}

/// Why the weights or the book could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TablesError {
    /// The book is damaged.
    #[error("book.bin is not version 1 with 1 to 255 entries of four bytes")]
    Book,
    /// The weights are of another version.
    #[error("the weights are of version {0}, not {VERSION_HOME} or {VERSION_PATTERNS}")]
    Version(u8),
    /// They are too long or too short.
    #[error("the weights are {0} bytes long, which is wrong for their version")]
    Length(usize),
    /// Their patterns are damaged.
    #[error("the weights' patterns have a class or a weight that is out of range")]
    Patterns,
}

impl Weights {
    /// Reads a version byte, each phase's fields, and any patterns.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TablesError> {
        let (phase_bytes, pattern_bytes) = match bytes.first() {
            None | Some(&VERSION_HOME) => (PHASE_BYTES + 256, 0),
            Some(&VERSION_PATTERNS) => (PHASE_BYTES, patterns::TABLE_BYTES),
            Some(&version) => return Err(TablesError::Version(version)),
        };
        if bytes.len() != 1 + PHASES * phase_bytes + pattern_bytes {
            return Err(TablesError::Length(bytes.len()));
        }
        let (phases, patterns) = bytes[1..].split_at(PHASES * phase_bytes);
        let phases = std::array::from_fn(|phase| {
            let bytes = &phases[phase * phase_bytes..][..phase_bytes];
            Phase {
                man: std::array::from_fn(|i| bytes[i]),
                king: std::array::from_fn(|i| bytes[32 + i]),
                turn: bytes[64] as i8,
                home: std::array::from_fn(|i| bytes.get(PHASE_BYTES + i).map_or(0, |&b| b as i8)),
            }
        });
        let patterns = match patterns {
            [] => None,
            bytes => Some(Patterns::from_bytes(bytes).ok_or(TablesError::Patterns)?),
        };
        Ok(Self { phases, patterns })
    }

    /// The bytes that [`Weights::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let patterns = self.patterns.as_ref();
        let mut bytes = vec![patterns.map_or(VERSION_HOME, |_| VERSION_PATTERNS)];
        for phase in &self.phases {
            bytes.extend(phase.man.iter().chain(&phase.king));
            bytes.push(phase.turn as u8);
            if patterns.is_none() {
                bytes.extend(phase.home.map(|weight| weight as u8));
            }
        }
        bytes.extend(patterns.map_or(&[][..], Patterns::bytes));
        bytes
    }
}
