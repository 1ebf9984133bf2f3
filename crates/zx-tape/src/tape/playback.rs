//! A tape being played.

use std::sync::Arc;

use super::signal::{self, Generator, Signal};
use super::{Block, Tape, order};
use crate::Error;

/// The signal of a tape, as an iterator. It owns the blocks, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Playback {
    blocks: Arc<[Block]>,
    order: Arc<[usize]>,
    /// The next step to play, and its block's place in `order`.
    position: usize,
    step: usize,
    generator: Generator,
}

impl Playback {
    pub(super) fn new(tape: &Tape) -> Result<Self, Error> {
        Ok(Self {
            order: order::resolve(tape)?.into(),
            blocks: tape.blocks.as_slice().into(),
            position: 0,
            step: 0,
            generator: Generator::default(),
        })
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

    /// The index in [`Tape::blocks`] of the block being played.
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
}

impl Iterator for Playback {
    type Item = Signal;

    fn next(&mut self) -> Option<Signal> {
        while self.generator.ready.is_empty() {
            let block = &self.blocks[*self.order.get(self.position)?];
            self.generator.play(block, self.step);
            self.step += 1;
            if self.step == signal::steps(block) {
                (self.position, self.step) = (self.position + 1, 0);
            }
        }
        self.generator.ready.pop_front()
    }
}
