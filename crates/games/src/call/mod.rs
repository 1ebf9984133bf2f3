//! Calls the routines of a built game by symbol, on an emulated 48K Spectrum.

mod program;

pub use program::{Program, Returned};
pub use zxkit_spectrum::TSTATES_PER_SECOND;

/// T-states as emulated seconds.
pub fn seconds(tstates: u64) -> f64 {
    tstates as f64 / TSTATES_PER_SECOND as f64
}

/// Why a routine could not be called, or did not come back as it should.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CallError {
    /// The program has no such label.
    #[error("the program has no symbol `{0}`")]
    NoSymbol(String),
    /// The tape did not get as far as `main`.
    #[error("the tape does not start: {0}")]
    Boot(String),
    /// The routine ran out of time.
    #[error("`{routine}` was still running after {seconds} emulated seconds, at {place}")]
    Runaway {
        /// What was called.
        routine: String,
        /// How long it was given.
        seconds: u64,
        /// Where it had got to.
        place: String,
    },
    /// The routine broke its contract.
    #[error("`{routine}` {fault}")]
    Misbehaved {
        /// What was called.
        routine: String,
        /// What it did, as the rest of a sentence.
        fault: String,
    },
}
