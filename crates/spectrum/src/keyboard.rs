//! The forty keys and the joystick.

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

/// The switches of a Kempston joystick.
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
    pub(crate) fn bits(self) -> u8 {
        [self.fire, self.up, self.down, self.left, self.right]
            .into_iter()
            .fold(0, |bits, closed| bits << 1 | u8::from(closed))
    }
}

/// Which keys are down, as sets of [`Key::bit`].
#[derive(Clone, Default)]
pub(crate) struct Keyboard {
    pub held: u64,
    pub typed: u64,
}

impl Keyboard {
    /// The Spectrum's code for the one key that is down, with any shift, outside keyword mode.
    pub fn character(&self) -> Option<u8> {
        /// DELETE, EDIT, CAPS LOCK, the two video keys, the arrows and GRAPHICS.
        const SHIFTED_DIGITS: [u8; 10] = [12, 7, 6, 4, 5, 8, 10, 11, 9, 15];
        let down = self.held | self.typed;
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
        let down = self.held | self.typed;
        if down == 0 {
            return 0xFF;
        }
        (0..8)
            .filter(|row| rows >> row & 1 == 0)
            .fold(0xFF, |value, row| {
                value & !((down >> (5 * row)) as u8 & 0x1F)
            })
    }
}
