//! A tape being played.

use std::sync::Arc;

use zxkit_zx_model::Model;

use super::Block;
use super::listener::{self, Edges};
use super::signal::{self, Generator, Signal};

/// The signal of a tape, as an iterator. It owns the blocks, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Playback {
    blocks: Arc<[Block]>,
    order: Arc<[usize]>,
    /// The next step to play, and its block's place in `order`.
    position: usize,
    step: usize,
    generator: Generator,
    model: Model,
}

impl Playback {
    /// Plays the blocks that have the indices in `order`.
    pub(super) fn new(blocks: Arc<[Block]>, order: &[usize]) -> Self {
        Self {
            blocks,
            order: order.into(),
            position: 0,
            step: 0,
            generator: Generator::default(),
            model: Model::Spectrum48,
        }
    }

    /// Plays it to a model other than the 48K, so that it runs past a [`Block::StopIf48K`].
    pub fn for_model(self, model: Model) -> Self {
        Self { model, ..self }
    }

    /// Goes back to the start.
    pub fn rewind(&mut self) {
        self.position = 0;
        self.step = 0;
        self.generator = Generator::default();
    }

    /// Whether every block has been played.
    pub fn is_finished(&self) -> bool {
        self.position == self.order.len() && self.generator.ready.is_empty()
    }

    /// The index in [`Tape::blocks`](super::Tape::blocks) of the block being played.
    pub fn block_index(&self) -> Option<usize> {
        self.order.get(self.position).copied()
    }

    /// For instant loading. If the next sound is a ROM-speed block whose bits have not begun,
    /// winds on to its pause and gives its flag, contents and checksum. Otherwise nothing moves.
    pub fn take_rom_block(&mut self) -> Option<Vec<u8>> {
        let (mut position, mut step) = (self.position, self.step);
        loop {
            let block = &self.blocks[*self.order.get(position)?];
            let pause_step = signal::steps(block) - 1;
            if step < pause_step {
                let data = block.rom_data()?;
                if !signal::is_before_data(block, step) {
                    return None;
                }
                (self.position, self.step) = (position, pause_step);
                self.generator.ready.clear();
                return Some(data.to_vec());
            }
            (position, step) = (position + 1, 0);
        }
    }

    /// The next block that the ROM's loader would hear, or its first `most` bytes or more. It may
    /// be stored in any way, and whatever the ROM would pass over is passed over. If there is none,
    /// nothing moves.
    pub fn find_rom_block(&mut self, most: usize) -> Option<Vec<u8>> {
        self.take_rom_block().or_else(|| {
            let mut ahead = self.clone();
            let block = listener::read_block(&mut Edges::new(&mut ahead), most)?;
            *self = ahead;
            Some(block)
        })
    }
}

impl Iterator for Playback {
    type Item = Signal;

    fn next(&mut self) -> Option<Signal> {
        while self.generator.ready.is_empty() {
            let block = &self.blocks[*self.order.get(self.position)?];
            if !(self.model.is_128k() && matches!(block, Block::StopIf48K)) {
                self.generator.play(block, self.step);
            }
            self.step += 1;
            if self.step == signal::steps(block) {
                (self.position, self.step) = (self.position + 1, 0);
            }
        }
        self.generator.ready.pop_front()
    }
}
