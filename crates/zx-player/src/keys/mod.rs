//! A PC keyboard, an on-screen keyboard and a gamepad as the Spectrum's keys and joystick.

mod layout;
mod presses;

use zxkit_spectrum::{Joystick, Key, Spectrum};

use crate::Event;
use presses::{Holder, Presses};

/// What the Spectrum's keyboard and joystick are doing in one frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The keys that are down.
    pub keys: Vec<Key>,
    /// The Kempston joystick, or `None` to leave it as it is.
    pub joystick: Option<Joystick>,
}

impl Input {
    /// Sets a machine's keys and joystick.
    pub fn apply(&self, spectrum: &mut Spectrum) {
        spectrum.release_keys();
        for &key in &self.keys {
            spectrum.set_key(key, true);
        }
        if self.joystick.is_some() {
            spectrum.set_joystick(self.joystick);
        }
    }
}

/// A PC key that is down: its place, and what it meant when it went down.
struct Held {
    code: String,
    key: String,
}

/// Turns [`Event`]s into an [`Input`] for each frame.
#[derive(Default)]
pub struct Keys {
    kempston: bool,
    held: Vec<Held>,
    presses: Presses,
    gamepad: Option<Joystick>,
}

impl Keys {
    /// With `kempston`, the arrows are a joystick and Alt is its fire button.
    pub fn new(kempston: bool) -> Self {
        Self {
            kempston,
            ..Self::default()
        }
    }

    /// Changes what [`Self::new`] chose.
    pub fn set_kempston(&mut self, kempston: bool) {
        self.kempston = kempston;
        self.gamepad.get_or_insert_default();
    }

    /// Takes in events.
    pub fn receive(&mut self, events: &[Event]) {
        for event in events {
            match event {
                Event::KeyDown { code, key } => {
                    if self.hold(code, key) {
                        self.press(code, key);
                    }
                }
                Event::KeyUp { code } => {
                    self.held.retain(|held| held.code != *code);
                    self.presses.let_go(&Holder::Pc(code.clone()));
                }
                &Event::SpectrumKeyDown { shift, key } => {
                    self.presses.queue((shift, key), Holder::OnScreen(key));
                }
                &Event::SpectrumKeyUp(key) => self.presses.let_go(&Holder::OnScreen(key)),
                &Event::Joystick(joystick) => self.gamepad = Some(joystick),
                Event::FocusLost => {
                    self.held.clear();
                    self.presses.let_go_of_all();
                }
                Event::Hover { .. } | Event::Click { .. } | Event::Closed => {}
            }
        }
    }

    /// Notes that a PC key is down, and says whether that is new. The PC's auto-repeat is of no
    /// use, since the Spectrum has its own.
    pub(crate) fn hold(&mut self, code: &str, key: &str) -> bool {
        let is_new = !self.is_held_at(code);
        if is_new {
            let (code, key) = (code.into(), key.into());
            self.held.push(Held { code, key });
        }
        is_new
    }

    /// Presses the Spectrum's keys for a PC key that has just gone down.
    pub(crate) fn press(&mut self, code: &str, key: &str) {
        let is_joystick = self.kempston && key.starts_with("Arrow");
        let is_shortcut = self.is_held("Meta") || self.is_held("Super");
        let shift = self.control_shift().or(self.alt_shift());
        if !is_joystick
            && !is_shortcut
            && let Some(chord) = layout::chord(code, key, shift)
        {
            self.presses.queue(chord, Holder::Pc(code.into()));
        }
    }

    /// Whether a PC key with this meaning is down.
    pub(crate) fn is_held(&self, key: &str) -> bool {
        self.held.iter().any(|held| held.key == key)
    }

    fn is_held_at(&self, code: &str) -> bool {
        self.held.iter().any(|held| held.code == code)
    }

    /// Whether no key but a shift is down or waiting its turn.
    pub fn is_idle(&self) -> bool {
        self.presses.is_idle()
    }

    /// AltGr types characters, and Windows reports it as Ctrl with the right Alt.
    fn control_shift(&self) -> Option<Key> {
        (self.is_held("Control") && !self.is_held_at("AltRight")).then_some(Key::SymbolShift)
    }

    fn alt_shift(&self) -> Option<Key> {
        (self.is_held_at("AltLeft") && !self.kempston).then_some(Key::CapsShift)
    }

    /// Moves on by a frame.
    pub fn next_frame(&mut self) -> Input {
        let mut keys = self.presses.next_frame();
        // A character chooses its own shift: `"` is Shift on a PC, but SYMBOL SHIFT here.
        if self.is_idle() {
            let shift = self.is_held("Shift").then_some(Key::CapsShift);
            keys.extend(shift.or(self.alt_shift()));
            keys.extend(self.control_shift());
        }
        Input {
            keys,
            joystick: self.joystick(),
        }
    }

    pub(crate) fn joystick(&self) -> Option<Joystick> {
        if !self.kempston {
            return self.gamepad;
        }
        let pad = self.gamepad.unwrap_or_default();
        Some(Joystick {
            right: pad.right || self.is_held("ArrowRight"),
            left: pad.left || self.is_held("ArrowLeft"),
            down: pad.down || self.is_held("ArrowDown"),
            up: pad.up || self.is_held("ArrowUp"),
            fire: pad.fire || self.is_held_at("AltLeft") || self.is_held_at("AltRight"),
        })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub fn down(code: &str, key: &str) -> Event {
        let (code, key) = (code.into(), key.into());
        Event::KeyDown { code, key }
    }

    pub fn up(code: &str) -> Event {
        Event::KeyUp { code: code.into() }
    }

    /// Each different set of keys that the Spectrum sees in the next second, with its frames.
    fn seen(events: &[Event]) -> Vec<(Vec<Key>, usize)> {
        let mut keys = Keys::new(false);
        keys.receive(events);
        let frames: Vec<Vec<Key>> = (0..50).map(|_| keys.next_frame().keys).collect();
        let runs = frames.chunk_by(|a, b| a == b);
        runs.map(|run| (run[0].clone(), run.len())).collect()
    }

    #[test]
    fn taps_within_one_frame_all_count() {
        let tap = |code, key| [down(code, key), up(code)];
        let events = [tap("KeyA", "a"), tap("KeyB", "b"), tap("KeyB", "b")].concat();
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
        let events = [down("ShiftLeft", "Shift"), down("Digit2", "\"")];
        assert_eq!(seen(&events), [(vec![Key::SymbolShift, Key::P], 50)]);
    }

    #[test]
    fn alt_gr_types_a_character_even_where_it_counts_as_ctrl() {
        let alt_gr = [down("ControlLeft", "Control"), down("AltRight", "AltGraph")];
        let events = [&alt_gr[..], &[down("KeyQ", "@")]].concat();
        assert_eq!(seen(&events), [(vec![Key::SymbolShift, Key::Digit2], 50)]);
    }

    #[test]
    fn held_keys_stay_down_together_through_auto_repeat() {
        let events = [down("KeyQ", "q"), down("KeyP", "p"), down("KeyP", "p")];
        assert_eq!(
            seen(&events),
            [(vec![Key::Q], 3), (vec![Key::Q, Key::P], 47)]
        );
    }

    #[test]
    fn leaving_the_window_lets_go() {
        let events = [down("ArrowLeft", "ArrowLeft"), Event::FocusLost];
        assert_eq!(
            seen(&events),
            [(vec![Key::CapsShift, Key::Digit5], 3), (vec![], 47)]
        );
    }

    #[test]
    fn the_shortest_tap_on_the_screen_counts() {
        let (shift, key) = (Some(Key::SymbolShift), Key::P);
        let events = [
            Event::SpectrumKeyDown { shift, key },
            Event::SpectrumKeyUp(key),
        ];
        assert_eq!(
            seen(&events),
            [(vec![Key::SymbolShift, Key::P], 3), (vec![], 47)]
        );
    }
}
