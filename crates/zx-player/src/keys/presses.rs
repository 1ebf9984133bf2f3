//! The timing of key presses. The Spectrum looks at its keyboard only once a frame, so quick taps
//! are queued, and each is held for long enough to count.

use std::collections::VecDeque;

use zxkit_spectrum::Key;

use super::layout::Chord;

const SHORTEST_PRESS_FRAMES: u64 = 3;
const GAP_FRAMES: u64 = 2;
/// The ROM takes a key to be still down until it has been up for five frames.
const SAME_KEY_GAP_FRAMES: u64 = 6;

/// The real key that keeps a chord down.
#[derive(PartialEq, Eq)]
pub(super) enum Holder {
    Pc(String),
    OnScreen(Key),
}

struct Press {
    chord: Chord,
    held_by: Option<Holder>,
    frames: u64,
}

#[derive(Default)]
pub(super) struct Presses {
    waiting: VecDeque<Press>,
    pressed: Vec<Press>,
    /// The keys let go of lately, and when.
    released: Vec<(Key, u64)>,
    frame: u64,
}

impl Presses {
    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.pressed.is_empty()
    }

    pub fn queue(&mut self, chord: Chord, holder: Holder) {
        self.waiting.push_back(Press {
            chord,
            held_by: Some(holder),
            frames: 0,
        });
    }

    pub fn let_go(&mut self, holder: &Holder) {
        for press in self.waiting.iter_mut().chain(&mut self.pressed) {
            press.held_by.take_if(|held_by| held_by == holder);
        }
    }

    pub fn let_go_of_all(&mut self) {
        for press in self.waiting.iter_mut().chain(&mut self.pressed) {
            press.held_by = None;
        }
    }

    /// Moves on a frame, and gives the keys that are down in it.
    pub fn next_frame(&mut self) -> Vec<Key> {
        self.frame += 1;
        let frame = self.frame;
        let over =
            |press: &mut Press| press.held_by.is_none() && press.frames >= SHORTEST_PRESS_FRAMES;
        let ended = self.pressed.extract_if(.., over);
        self.released
            .extend(ended.map(|press| (press.chord.1, frame)));
        self.released
            .retain(|&(_, when)| frame - when < SAME_KEY_GAP_FRAMES);

        // Keys held together go down together, as games need; taps go one at a time.
        while let Some(next) = self.waiting.front() {
            let too_soon =
                |&(key, when): &(Key, u64)| key == next.chord.1 || frame - when < GAP_FRAMES;
            let joins =
                |press: &Press| press.held_by.is_some() && press.frames >= SHORTEST_PRESS_FRAMES;
            if self.released.iter().any(too_soon) || !self.pressed.iter().all(joins) {
                break;
            }
            self.pressed.extend(self.waiting.pop_front());
        }

        let mut down = Vec::new();
        for press in &mut self.pressed {
            press.frames += 1;
            down.extend(press.chord.0.into_iter().chain([press.chord.1]));
        }
        down
    }
}
