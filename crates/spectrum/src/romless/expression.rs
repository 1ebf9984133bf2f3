//! Reading tokenised BASIC where it lies in memory, and working out its numbers.
//!
//! Loaders write numbers in odd ways to save memory (`VAL "7"`, `NOT PI`, `CODE "d"`), and find
//! their own address with `PEEK`. Anything else gives `None`.

use zxkit_zx_model::token;

const DEEPEST: u32 = 32;
/// The ROM's priorities: an operator with a higher one binds more tightly.
const FUNCTION: u8 = 16;
const NEGATION: u8 = 9;
const NOT: u8 = 4;

/// The values of the variables a to z.
pub(super) type Variables = [Option<f64>; 26];

/// A place in BASIC text.
pub(super) struct Text<'a> {
    pub rest: &'a [u8],
    memory: &'a [u8],
    variables: &'a Variables,
    depth: u32,
}

impl<'a> Text<'a> {
    pub fn new(memory: &'a [u8], address: u16, variables: &'a Variables) -> Self {
        Self {
            rest: &memory[address.into()..],
            memory,
            variables,
            depth: 0,
        }
    }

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

    pub fn expect(&mut self, byte: u8) -> Option<()> {
        self.accept(byte).then_some(())
    }

    pub fn at_end_of_statement(&mut self) -> bool {
        matches!(self.peek(), Some(b':' | token::ENTER))
    }

    /// A variable of one letter, as its place in [`Variables`].
    pub fn variable(&mut self) -> Option<usize> {
        let letter = self.take().filter(u8::is_ascii_alphabetic)?;
        Some(usize::from(letter.to_ascii_lowercase() - b'a'))
    }

    /// A string in quotes, or one character of it as in `"abc"(2)`.
    pub fn string(&mut self) -> Option<&'a [u8]> {
        self.expect(b'"')?;
        let (string, rest) = self
            .rest
            .split_at(self.rest.iter().position(|&b| b == b'"')?);
        self.rest = &rest[1..];
        if !self.accept(b'(') {
            return Some(string);
        }
        let index = usize::from(self.whole_number()?).checked_sub(1)?;
        self.expect(b')')?;
        string.get(index..=index)
    }

    /// An expression whose value is from 0 to 65535.
    pub fn whole_number(&mut self) -> Option<u16> {
        whole(self.number()?)
    }

    pub fn number(&mut self) -> Option<f64> {
        self.expression(0)
    }

    /// An expression whose operators all have a priority above `floor`.
    fn expression(&mut self, floor: u8) -> Option<f64> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= DEEPEST)?;
        let mut left = self.operand()?;
        while let Some((priority, apply)) = self.peek().and_then(operator)
            && priority > floor
        {
            self.take();
            left = apply(left, self.expression(priority)?);
        }
        self.depth -= 1;
        left.is_finite().then_some(left)
    }

    fn operand(&mut self) -> Option<f64> {
        match self.peek()? {
            b'0'..=b'9' | b'.' | token::BIN => return self.literal(),
            b'a'..=b'z' | b'A'..=b'Z' => return self.variables[self.variable()?],
            _ => {}
        }
        Some(match self.take()? {
            b'(' => (self.number()?, self.expect(b')')?).0,
            b'-' => -self.expression(NEGATION)?,
            token::PI => std::f64::consts::PI,
            token::NOT => truth(self.expression(NOT)? == 0.0),
            token::INT => self.expression(FUNCTION)?.floor(),
            token::SGN => self
                .expression(FUNCTION)
                .map(|n| truth(n > 0.0) - truth(n < 0.0))?,
            token::PEEK => self.memory[usize::from(whole(self.expression(FUNCTION)?)?)].into(),
            token::CODE => self.string()?.first().copied().unwrap_or(0).into(),
            token::VAL => {
                let rest = self.string()?;
                let mut inside = Text { rest, ..*self };
                inside.number().filter(|_| inside.peek().is_none())?
            }
            _ => return None,
        })
    }

    /// Digits. In a line they are followed by their value, which is what counts.
    fn literal(&mut self) -> Option<f64> {
        let mut digits = String::new();
        while let Some(byte @ (b'0'..=b'9' | b'.' | b'e' | b'E' | token::BIN)) = self.peek() {
            digits.push(byte.into());
            self.take();
        }
        if !self.accept(token::NUMBER_MARK) {
            return digits.parse().ok();
        }
        let (&stored, rest) = self.rest.split_first_chunk()?;
        self.rest = rest;
        Some(token::value(stored))
    }
}

fn whole(value: f64) -> Option<u16> {
    u16::try_from(value.round() as i64).ok()
}

fn truth(condition: bool) -> f64 {
    u8::from(condition).into()
}

type Operation = fn(f64, f64) -> f64;

/// A binary operator's priority, and what it does.
fn operator(byte: u8) -> Option<(u8, Operation)> {
    Some(match byte {
        b'*' => (8, |a, b| a * b),
        b'/' => (8, |a, b| a / b),
        b'+' => (6, |a, b| a + b),
        b'-' => (6, |a, b| a - b),
        b'=' => (5, |a, b| truth(a == b)),
        b'<' => (5, |a, b| truth(a < b)),
        b'>' => (5, |a, b| truth(a > b)),
        token::NOT_EQUAL => (5, |a, b| truth(a != b)),
        token::LESS_OR_EQUAL => (5, |a, b| truth(a <= b)),
        token::MORE_OR_EQUAL => (5, |a, b| truth(a >= b)),
        _ => return None,
    })
}
