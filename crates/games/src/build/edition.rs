//! The machines that a game is built for, and what differs between them.

use zxkit_z80_asm::{Layout, Options};
use zxkit_zx_build::{LOWEST_ORIGIN, Sources};
use zxkit_zx_model::Model;
use zxkit_zx_model::memory::PAGED_START;

use super::ENTRY;

/// The printer buffer, the system variables and the loader: free once the game has started.
const SCRATCH_START: u32 = 0x5B00;

/// One of the two builds of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edition {
    /// For every Spectrum with 48K or more.
    Spectrum48,
    /// For the 128K, +2, +2A and +3.
    Spectrum128,
}

impl Edition {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Spectrum48, Self::Spectrum128];

    /// The edition that makes the most of a model.
    pub fn for_model(model: Model) -> Self {
        Self::ALL[usize::from(model.is_128k())]
    }

    /// Whether the sources have what the edition needs.
    pub fn is_in(self, sources: &Sources) -> bool {
        self == Self::Spectrum48 || sources.paths().any(|path| path.starts_with("lib/128/"))
    }

    /// The first model that it runs on.
    pub fn model(self) -> Model {
        [Model::Spectrum48, Model::Spectrum128][self as usize]
    }

    /// What follows the game's name in the names of its files.
    pub fn suffix(self) -> &'static str {
        ["", "-128"][self as usize]
    }

    /// Whether a file belongs to it. A folder named `48` or `128` is for that edition alone.
    pub(super) fn links(self, path: &str) -> bool {
        let other = ["128", "48"][self as usize];
        !path.split('/').any(|folder| folder == other)
    }

    pub(super) fn options(self) -> Options {
        let mut options = Sources::options();
        if self == Self::Spectrum128 {
            options.defines.push(("EDITION_128".into(), "1".into()));
        }
        options
    }

    /// On the 128K, only a section that names its bank goes where paging could hide it.
    pub(super) fn layout(self) -> Layout {
        Layout {
            memory: LOWEST_ORIGIN.into()..[0x10000, PAGED_START.into()][self as usize],
            scratch: SCRATCH_START..LOWEST_ORIGIN.into(),
            roots: vec![ENTRY.into()],
            ..Layout::default()
        }
    }
}
