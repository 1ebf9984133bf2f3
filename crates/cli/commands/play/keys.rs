//! A PC keyboard as the Spectrum's.
//!
//! Keys are matched by the character they type, so every layout works. The Spectrum looks at its
//! keyboard only once a frame, so quick taps are queued and each is held for long enough to count.

use std::collections::VecDeque;

use minifb::Key as PcKey;
use zxkit_spectrum::{Joystick, Key, Spectrum};

const SHORTEST_PRESS_FRAMES: u64 = 3;
const GAP_FRAMES: u64 = 2;
/// The ROM takes a key to be still down until it has been up for five frames.
const SAME_KEY_GAP_FRAMES: u64 = 6;

/// What the window reports.
#[derive(Clone, Copy)]
pub enum Event {
    Down(PcKey),
    Up(PcKey),
    /// Comes after the `Down` of the key that typed it, if the window knows that key.
    Character(char),
    FocusLost,
}

/// A shift key, if any, and a key.
type Chord = (Option<Key>, Key);

struct Press {
    chord: Chord,
    /// The PC key, for as long as it stays down.
    held_by: Option<PcKey>,
    frames: u64,
}

#[derive(Default)]
pub struct Keys {
    kempston: bool,
    held: Vec<PcKey>,
    waiting: VecDeque<Press>,
    pressed: Vec<Press>,
    /// The keys let go of lately, and when.
    released: Vec<(Key, u64)>,
    frame: u64,
}

impl Keys {
    pub fn new(kempston: bool) -> Self {
        Self {
            kempston,
            ..Self::default()
        }
    }

    pub fn is_held(&self, key: PcKey) -> bool {
        self.held.contains(&key)
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.pressed.is_empty()
    }

    /// Takes in events, and gives the keys newly pressed that mean nothing to the Spectrum.
    pub fn receive(&mut self, events: &[Event]) -> Vec<PcKey> {
        let mut others = Vec::new();
        let mut events = events.iter().copied().peekable();
        while let Some(event) = events.next() {
            match event {
                Event::Down(key) => {
                    let character = match events.next_if(|next| matches!(next, Event::Character(_)))
                    {
                        Some(Event::Character(character)) => Some(character),
                        _ => None,
                    };
                    // The PC's own auto-repeat sends more of these; the Spectrum has its own.
                    if !self.is_held(key) {
                        self.held.push(key);
                        match self.chord(key, character) {
                            Some(chord) => self.queue(chord, Some(key)),
                            None => others.push(key),
                        }
                    }
                }
                Event::Character(character) => {
                    if let Some(chord) = Key::for_char(character)
                        && !self
                            .pressed
                            .iter()
                            .any(|press| press.chord == chord && press.held_by.is_some())
                    {
                        self.queue(chord, None);
                    }
                }
                Event::Up(key) => self.let_go(|held| held == key),
                Event::FocusLost => self.let_go(|_| true),
            }
        }
        others
    }

    fn queue(&mut self, chord: Chord, held_by: Option<PcKey>) {
        self.waiting.push_back(Press {
            chord,
            held_by,
            frames: 0,
        });
    }

    fn let_go(&mut self, which: impl Fn(PcKey) -> bool) {
        self.held.retain(|&key| !which(key));
        for press in self.waiting.iter_mut().chain(&mut self.pressed) {
            press.held_by.take_if(|key| which(*key));
        }
    }

    fn is_control_held(&self) -> bool {
        self.is_held(PcKey::LeftCtrl) || self.is_held(PcKey::RightCtrl)
    }

    fn is_alt_shifting(&self) -> bool {
        self.is_held(PcKey::LeftAlt) && !self.kempston
    }

    fn chord(&self, key: PcKey, character: Option<char>) -> Option<Chord> {
        let shifted = |key| Some((Some(Key::CapsShift), key));
        match key {
            PcKey::Left | PcKey::Down | PcKey::Up | PcKey::Right if self.kempston => return None,
            PcKey::Left => return shifted(Key::Digit5),
            PcKey::Down => return shifted(Key::Digit6),
            PcKey::Up => return shifted(Key::Digit7),
            PcKey::Right => return shifted(Key::Digit8),
            PcKey::Backspace | PcKey::Delete => return shifted(Key::Digit0),
            PcKey::Escape => return shifted(Key::Digit1),
            PcKey::F12 | PcKey::Pause => return shifted(Key::Space),
            _ => {}
        }
        let plain = legend(key).and_then(Key::for_char).map(|(_, key)| key);
        // AltGr is Ctrl with the right Alt on some systems, and types characters.
        if self.is_control_held() && !self.is_held(PcKey::RightAlt) {
            return Some((Some(Key::SymbolShift), plain?));
        }
        if self.is_alt_shifting() {
            return shifted(plain?);
        }
        match character.filter(|character| !character.is_control()) {
            Some(character) => Key::for_char(character),
            None => Some((None, plain?)),
        }
    }

    /// Moves on a frame, and gives the keys that are down in it.
    fn next_frame(&mut self) -> Vec<Key> {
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
        if self.is_idle() {
            let shift = self.is_held(PcKey::LeftShift) || self.is_held(PcKey::RightShift);
            down.extend((shift || self.is_alt_shifting()).then_some(Key::CapsShift));
            down.extend(self.is_control_held().then_some(Key::SymbolShift));
        }
        down
    }

    /// Sets the Spectrum's keys and joystick for the next frame.
    pub fn press(&mut self, spectrum: &mut Spectrum) {
        spectrum.release_keys();
        for key in self.next_frame() {
            spectrum.set_key(key, true);
        }
        spectrum.set_joystick(self.kempston.then(|| Joystick {
            right: self.is_held(PcKey::Right),
            left: self.is_held(PcKey::Left),
            down: self.is_held(PcKey::Down),
            up: self.is_held(PcKey::Up),
            fire: self.is_held(PcKey::LeftAlt) || self.is_held(PcKey::RightAlt),
        }));
    }
}

/// What is printed on a key that the Spectrum has too.
fn legend(key: PcKey) -> Option<char> {
    let within = |first: PcKey, last: PcKey, legend: u8| {
        (first..=last)
            .contains(&key)
            .then(|| char::from(legend + (key as u8 - first as u8)))
    };
    match key {
        PcKey::Space => Some(' '),
        PcKey::Enter | PcKey::NumPadEnter => Some('\n'),
        _ => within(PcKey::Key0, PcKey::Key9, b'0')
            .or_else(|| within(PcKey::NumPad0, PcKey::NumPad9, b'0'))
            .or_else(|| within(PcKey::A, PcKey::Z, b'a')),
    }
}

#[cfg(test)]
mod tests {
    use super::Event::{Character, Down, FocusLost, Up};
    use super::*;

    /// Each different set of keys that the Spectrum sees in the next second, with its frames.
    fn seen(events: &[Event]) -> Vec<(Vec<Key>, usize)> {
        let mut keys = Keys::new(false);
        keys.receive(events);
        let frames: Vec<Vec<Key>> = (0..50).map(|_| keys.next_frame()).collect();
        frames
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0].clone(), run.len()))
            .collect()
    }

    #[test]
    fn taps_within_one_frame_all_count() {
        let tap = |key, character| [Down(key), Character(character), Up(key)];
        let events = [tap(PcKey::A, 'a'), tap(PcKey::B, 'b'), tap(PcKey::B, 'b')].concat();
        let (a, b, none) = (vec![Key::A], vec![Key::B], Vec::new);
        assert_eq!(
            seen(&events),
            [
                (a, 3),
                (none(), 2),
                (b.clone(), 3),
                (none(), 6),
                (b, 3),
                (none(), 33)
            ]
        );
    }

    #[test]
    fn a_shifted_symbol_drops_caps_shift() {
        let events = [Down(PcKey::LeftShift), Down(PcKey::Key2), Character('"')];
        assert_eq!(seen(&events), [(vec![Key::SymbolShift, Key::P], 50)]);
    }

    #[test]
    fn held_keys_stay_down_together_through_auto_repeat() {
        let events = [
            Down(PcKey::Q),
            Character('q'),
            Down(PcKey::P),
            Character('p'),
            Down(PcKey::P),
            Character('p'),
        ];
        assert_eq!(
            seen(&events),
            [(vec![Key::Q], 3), (vec![Key::Q, Key::P], 47)]
        );
    }

    #[test]
    fn leaving_the_window_lets_go() {
        let events = [Down(PcKey::Left), FocusLost];
        assert_eq!(
            seen(&events),
            [(vec![Key::CapsShift, Key::Digit5], 3), (vec![], 47)]
        );
    }
}
