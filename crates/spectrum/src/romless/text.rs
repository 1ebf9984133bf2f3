//! Reading tokenised BASIC where it lies in memory.

/// The keywords that loaders use.
pub(crate) mod token {
    pub const SCREEN: u8 = 0xAA;
    pub const CODE: u8 = 0xAF;
    pub const VAL: u8 = 0xB0;
    pub const USR: u8 = 0xC0;
    pub const INK: u8 = 0xD9;
    pub const PAPER: u8 = 0xDA;
    pub const FLASH: u8 = 0xDB;
    pub const BRIGHT: u8 = 0xDC;
    pub const STOP: u8 = 0xE2;
    pub const BORDER: u8 = 0xE7;
    pub const REM: u8 = 0xEA;
    pub const LOAD: u8 = 0xEF;
    pub const PAUSE: u8 = 0xF2;
    pub const POKE: u8 = 0xF4;
    pub const PRINT: u8 = 0xF5;
    pub const RANDOMIZE: u8 = 0xF9;
    pub const CLS: u8 = 0xFB;
    pub const CLEAR: u8 = 0xFD;
}

pub(super) const END_OF_LINE: u8 = 0x0D;
/// After the digits of a number, this marks its five-byte form, which is what counts.
const NUMBER: u8 = 0x0E;

/// A place in BASIC text.
pub(super) struct Text<'a> {
    pub rest: &'a [u8],
}

impl<'a> Text<'a> {
    /// The next byte that is not a space.
    pub fn peek(&mut self) -> Option<u8> {
        while let [b' ', rest @ ..] = self.rest {
            self.rest = rest;
        }
        self.rest.first().copied()
    }

    pub fn take(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.rest = &self.rest[1..];
        Some(byte)
    }

    /// Takes `byte` if it is next.
    pub fn accept(&mut self, byte: u8) -> bool {
        self.peek() == Some(byte) && self.take().is_some()
    }

    pub fn at_end_of_statement(&mut self) -> bool {
        matches!(self.peek(), Some(b':' | END_OF_LINE))
    }

    pub fn string(&mut self) -> Option<&'a [u8]> {
        self.accept(b'"').then_some(())?;
        let (string, rest) = self
            .rest
            .split_at(self.rest.iter().position(|&b| b == b'"')?);
        self.rest = &rest[1..];
        Some(string)
    }

    /// A whole number, written as itself or as `VAL "digits"`.
    pub fn number(&mut self) -> Option<u16> {
        if self.accept(token::VAL) {
            let value: f64 = std::str::from_utf8(self.string()?)
                .ok()?
                .trim()
                .parse()
                .ok()?;
            return (0.0..=65535.0)
                .contains(&value)
                .then_some(value.round() as u16);
        }
        while matches!(self.peek()?, b'0'..=b'9' | b'.' | b'e' | b'E') {
            self.take();
        }
        let (&[NUMBER, 0, 0, low, high, _], rest) = self.rest.split_first_chunk()? else {
            return None;
        };
        self.rest = rest;
        Some(u16::from_le_bytes([low, high]))
    }
}
