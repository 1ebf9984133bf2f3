//! The forty keys and the joystick.
//!
//! The keys lie in eight half-rows of five. A read of the ULA's port selects half-rows with its
//! high byte, and each key that is down there pulls a bit to 0. A key is down if it is held by
//! hand, if the queue is typing it, or if the joystick presses it. A Kempston joystick presses no
//! key, but has a port of its own.

use zxkit_zx_model::port::KEY_BITS;
use zxkit_zx_tape::JoystickInterface;

use crate::Keystrokes;

/// A key. They are listed as the matrix has them, five to a half-row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[rustfmt::skip]
pub enum Key {
    CapsShift, Z, X, C, V,
    A, S, D, F, G,
    Q, W, E, R, T,
    Digit1, Digit2, Digit3, Digit4, Digit5,
    Digit0, Digit9, Digit8, Digit7, Digit6,
    P, O, I, U, Y,
    Enter, L, K, J, H,
    Space, SymbolShift, M, N, B,
}

/// Each key with what it types alone and with SYMBOL SHIFT; a zero is no single character.
#[rustfmt::skip]
const LEGENDS: [(Key, char, char); 38] = {
    use Key::*;
    [
        (Z, 'z', ':'), (X, 'x', '£'), (C, 'c', '?'), (V, 'v', '/'),
        (A, 'a', '\0'), (S, 's', '\0'), (D, 'd', '\0'), (F, 'f', '\0'), (G, 'g', '\0'),
        (Q, 'q', '\0'), (W, 'w', '\0'), (E, 'e', '\0'), (R, 'r', '<'), (T, 't', '>'),
        (Digit1, '1', '!'), (Digit2, '2', '@'), (Digit3, '3', '#'), (Digit4, '4', '$'),
        (Digit5, '5', '%'), (Digit6, '6', '&'), (Digit7, '7', '\''), (Digit8, '8', '('),
        (Digit9, '9', ')'), (Digit0, '0', '_'),
        (P, 'p', '"'), (O, 'o', ';'), (I, 'i', '\0'), (U, 'u', '\0'), (Y, 'y', '\0'),
        (Enter, '\n', '\0'), (L, 'l', '='), (K, 'k', '+'), (J, 'j', '-'), (H, 'h', '^'),
        (Space, ' ', '\0'), (M, 'm', '.'), (N, 'n', ','), (B, 'b', '*'),
    ]
};

impl Key {
    /// The key that types a character, after the shift key that it needs, if any.
    pub fn for_char(character: char) -> Option<(Option<Key>, Key)> {
        LEGENDS.iter().find_map(|&(key, plain, symbol)| {
            if character == plain {
                Some((None, key))
            } else if character == plain.to_ascii_uppercase() {
                Some((Some(Key::CapsShift), key))
            } else if character == symbol && symbol != '\0' {
                Some((Some(Key::SymbolShift), key))
            } else {
                None
            }
        })
    }

    pub(crate) fn bit(self) -> u64 {
        1 << self as u8
    }
}

/// The switches of a joystick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Joystick {
    pub right: bool,
    pub left: bool,
    pub down: bool,
    pub up: bool,
    pub fire: bool,
}

impl Joystick {
    /// What a Kempston interface reads.
    fn bits(self) -> u8 {
        [self.fire, self.up, self.down, self.left, self.right]
            .into_iter()
            .fold(0, |bits, closed| bits << 1 | u8::from(closed))
    }

    /// The keys that it presses through another interface.
    fn keys(self, interface: JoystickInterface) -> u64 {
        use Key::*;
        let keys = match interface {
            JoystickInterface::Cursor => [Digit5, Digit8, Digit6, Digit7, Digit0].map(Key::bit),
            JoystickInterface::Sinclair1 => [Digit6, Digit7, Digit8, Digit9, Digit0].map(Key::bit),
            JoystickInterface::Sinclair2 => [Digit1, Digit2, Digit3, Digit4, Digit5].map(Key::bit),
            JoystickInterface::Programmable(stored) => std::array::from_fn(|switch| {
                let (row, mask) = (stored[2 * switch] % 8, stored[2 * switch + 1]);
                u64::from(mask & KEY_BITS) << (5 * row)
            }),
            _ => [0; 5],
        };
        let switches = [self.left, self.right, self.down, self.up, self.fire];
        (keys.into_iter().zip(switches))
            .fold(0, |down, (key, closed)| down | if closed { key } else { 0 })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Keyboard {
    /// The keys that are down, as sets of [`Key::bit`]: by hand, and from the queue.
    held: u64,
    typed: u64,
    queue: Keystrokes,
    pub interface: Option<JoystickInterface>,
    pub joystick: Joystick,
    pub kempston_reads: u64,
}

impl Keyboard {
    pub fn set_key(&mut self, key: Key, down: bool) {
        self.held = self.held & !key.bit() | if down { key.bit() } else { 0 };
    }

    pub fn release_keys(&mut self) {
        self.held = 0;
    }

    pub fn queue(&mut self, keys: &Keystrokes) {
        if keys.use_joystick() {
            self.interface.get_or_insert(JoystickInterface::Kempston);
        }
        self.queue.append(keys);
    }

    pub fn is_typing(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn end_frame(&mut self) {
        let stroke = self.queue.next_frame();
        self.typed = stroke.map_or(0, |stroke| stroke.keys);
        self.joystick = stroke.map_or(self.joystick, |stroke| stroke.joystick);
    }

    fn down(&self) -> u64 {
        let by_joystick = self
            .interface
            .map_or(0, |interface| self.joystick.keys(interface));
        self.held | self.typed | by_joystick
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.down() & key.bit() != 0
    }

    /// What the Kempston port reads, if there is such an interface.
    pub fn read_kempston(&mut self) -> Option<u8> {
        let is_there = self.interface == Some(JoystickInterface::Kempston);
        self.kempston_reads += u64::from(is_there);
        is_there.then(|| self.joystick.bits())
    }

    /// The Spectrum's code for the one key that is down, with any shift, outside keyword mode.
    pub fn character(&self) -> Option<u8> {
        /// DELETE, EDIT, CAPS LOCK, the two video keys, the arrows and GRAPHICS.
        const SHIFTED_DIGITS: [u8; 10] = [12, 7, 6, 4, 5, 8, 10, 11, 9, 15];
        let down = self.down();
        let [caps, symbol] = [Key::CapsShift, Key::SymbolShift].map(|shift| down & shift.bit());
        let &(_, plain, shifted) = LEGENDS
            .iter()
            .find(|legend| legend.0.bit() == down ^ caps ^ symbol)?;
        match (plain, caps != 0, symbol != 0) {
            (_, true, true) => None,
            ('\n', ..) => Some(b'\r'),
            ('x', _, true) => Some(b'`'), // where the Spectrum has its pound sign
            (_, _, true) => (shifted != '\0').then_some(shifted as u8),
            ('0'..='9', true, _) => Some(SHIFTED_DIGITS[usize::from(plain as u8 - b'0')]),
            (_, true, _) => Some(plain.to_ascii_uppercase() as u8),
            _ => Some(plain as u8),
        }
    }

    /// What the ULA reads with the half-rows that are 0 in `rows` selected.
    pub fn read(&self, rows: u8) -> u8 {
        let down = self.down();
        if down == 0 {
            return 0xFF;
        }
        (0..8)
            .filter(|row| rows >> row & 1 == 0)
            .fold(0xFF, |value, row| {
                value & !((down >> (5 * row)) as u8 & KEY_BITS)
            })
    }
}
