//! The model that a TZX file's hardware block asks for.

use zxkit_zx_model::Model;

use super::{Block, Tape};

/// Kinds of hardware.
const COMPUTER: u8 = 0;
const SOUND: u8 = 3;
const AY: u8 = 0;

/// Verdicts. The two others say that the tape runs there.
const USES: u8 = 1;
const FAILS: u8 = 3;

fn computer(identifier: u8) -> Option<Model> {
    match identifier {
        0..=2 => Some(Model::Spectrum48),
        3 => Some(Model::Spectrum128),
        4 => Some(Model::Plus2),
        5 => Some(Model::Plus2A),
        _ => None,
    }
}

impl Tape {
    /// The model that suits the tape best, if it says: the oldest whose own features it uses, or
    /// else the oldest that it runs on. A tape that uses the AY, or fails on a 48K, gets a 128K.
    pub fn model(&self) -> Option<Model> {
        let entries = self.blocks.iter().flat_map(|block| match block {
            Block::Hardware(entries) => &entries[..],
            _ => &[],
        });
        let (mut used, mut runs, mut fails) = (Vec::new(), Vec::new(), Vec::new());
        let mut needs_128k = false;
        for &[kind, identifier, verdict] in entries {
            let model = computer(identifier).filter(|_| kind == COMPUTER);
            match verdict {
                // Failing on a 16K or an Issue 1 says nothing about the usual 48K.
                FAILS if identifier == 0 || identifier == 2 => {}
                FAILS => fails.extend(model),
                USES => used.extend(model),
                _ => runs.extend(model),
            }
            needs_128k |= [kind, identifier, verdict] == [SOUND, AY, USES];
        }
        needs_128k |= fails.contains(&Model::Spectrum48) || used.iter().any(|m| m.is_128k());
        let oldest = |models: &[Model]| {
            let suits = |model: &&Model| model.is_128k() || !needs_128k;
            models.iter().filter(suits).copied().min()
        };
        let mut unlisted = Model::ALL.to_vec();
        unlisted.retain(|model| needs_128k && !fails.contains(model));
        oldest(&used).or(oldest(&runs)).or(oldest(&unlisted))
    }
}
