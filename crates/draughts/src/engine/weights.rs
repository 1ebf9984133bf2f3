//! The tuned numbers of the evaluation, as they are stored on the tape.

const VERSION: u8 = 1;
pub(crate) const PHASES: usize = 4;
/// The phase in which only the balance counts: little is left of the home formations.
pub(crate) const ENDING: usize = 0;
const PHASE_BYTES: usize = 32 + 32 + 1 + 256;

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
    /// The worth of each formation on the two home rows.
    pub(crate) home: [i8; 256],
}

/// The evaluation's weights: the contents of `z80src/draughts/data/weights.bin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub(crate) [Phase; PHASES]);

/// Why the weights or the book could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TablesError {
    /// The book is damaged.
    #[error("book.bin is not version 1 with 1 to 255 entries of four bytes")]
    Book,
    /// The weights are of another version.
    #[error("the weights are of version {0}, not {VERSION}")]
    Version(u8),
    /// They are too long or too short.
    #[error("the weights are {0} bytes long, not {expected}", expected = 1 + PHASES * PHASE_BYTES)]
    Length(usize),
}

impl Weights {
    /// Reads a version byte and then each phase's fields.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, TablesError> {
        match bytes {
            [VERSION, phases @ ..] if phases.len() == PHASES * PHASE_BYTES => {
                Ok(Self(std::array::from_fn(|phase| {
                    let bytes = &phases[phase * PHASE_BYTES..];
                    Phase {
                        man: std::array::from_fn(|i| bytes[i]),
                        king: std::array::from_fn(|i| bytes[32 + i]),
                        turn: bytes[64] as i8,
                        home: std::array::from_fn(|i| bytes[65 + i] as i8),
                    }
                })))
            }
            [] | [VERSION, ..] => Err(TablesError::Length(bytes.len())),
            [version, ..] => Err(TablesError::Version(*version)),
        }
    }

    /// The bytes that [`Weights::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![VERSION];
        for phase in &self.0 {
            bytes.extend(phase.man.iter().chain(&phase.king));
            let signed = [&phase.turn].into_iter().chain(&phase.home);
            bytes.extend(signed.map(|&weight| weight as u8));
        }
        bytes
    }
}
