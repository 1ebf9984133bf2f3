//! Text turned into timed key presses.

use std::collections::VecDeque;
use std::str::FromStr;

use crate::{Error, Joystick, Key, TSTATES_PER_FRAME, TSTATES_PER_SECOND};

const HOLD_FRAMES: u32 = 4;
/// The ROM takes a key to be still down until it has been up for five frames.
const GAP_FRAMES: u32 = 6;
const LONGEST_SECONDS: f64 = 86_400.0;

const NAMES: &str = "enter, space, caps, symbol, delete, break, edit, extend, left, down, up, \
    right, joy-left, joy-down, joy-up, joy-right, joy-fire and wait";

/// What is held down for some frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stroke {
    pub keys: u64,
    pub joystick: Joystick,
    pub frames: u32,
}

/// Key presses, parsed from text, at five to a second.
///
/// A character stands for the key that types it, with any shift; a newline or `\n` is ENTER.
/// Braces name the rest: `{enter}`, `{space}`, `{caps}`, `{symbol}`, `{delete}`, `{break}`,
/// `{edit}`, `{extend}`, `{left}`, `{down}`, `{up}`, `{right}`, and `{joy-left}`, `{joy-down}`,
/// `{joy-up}`, `{joy-right}`, `{joy-fire}`. `{symbol+a}` presses keys together, `{up 1.5}` holds
/// them for some seconds, and `{wait 3}` presses nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keystrokes {
    strokes: VecDeque<Stroke>,
}

impl Keystrokes {
    /// How long they take to type.
    pub fn tstates(&self) -> u64 {
        let frames: u64 = self.strokes.iter().map(|s| u64::from(s.frames)).sum();
        frames * TSTATES_PER_FRAME
    }

    /// Whether any of them moves the joystick.
    pub fn use_joystick(&self) -> bool {
        (self.strokes.iter()).any(|stroke| stroke.joystick != Joystick::default())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.strokes.is_empty()
    }

    pub(crate) fn append(&mut self, more: &Self) {
        self.strokes.extend(&more.strokes);
    }

    /// What is down during the next frame.
    pub(crate) fn next_frame(&mut self) -> Option<Stroke> {
        let stroke = self.strokes.front_mut()?;
        stroke.frames -= 1;
        if stroke.frames == 0 {
            self.strokes.pop_front()
        } else {
            Some(*stroke)
        }
    }

    fn push(&mut self, stroke: Stroke) {
        let pause = |frames| Stroke {
            frames,
            ..Stroke::default()
        };
        self.strokes.push_back(stroke);
        if stroke != pause(stroke.frames) {
            self.strokes.push_back(pause(GAP_FRAMES));
        }
    }
}

impl FromStr for Keystrokes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut keystrokes = Self::default();
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            let fault = |cause| Error::Keys {
                column: text[..text.len() - rest.len()].chars().count() + 1,
                cause,
            };
            let (stroke, length) = if let Some(inside) = rest.strip_prefix('{') {
                let end = inside.find('}');
                let end = end.ok_or_else(|| fault("this { is never closed".into()))?;
                (named(&inside[..end]), end + 2)
            } else if rest.starts_with("\\n") || rest.starts_with("\r\n") {
                (typed('\n'), 2)
            } else if character == '\r' {
                (typed('\n'), 1)
            } else {
                (typed(character), character.len_utf8())
            };
            keystrokes.push(stroke.map_err(fault)?);
            rest = &rest[length..];
        }
        Ok(keystrokes)
    }
}

fn typed(character: char) -> Result<Stroke, String> {
    let (shift, key) =
        Key::for_char(character).ok_or_else(|| format!("no Spectrum key types {character:?}"))?;
    Ok(Stroke {
        keys: shift.map_or(0, Key::bit) | key.bit(),
        joystick: Joystick::default(),
        frames: HOLD_FRAMES,
    })
}

/// What stands between braces.
fn named(text: &str) -> Result<Stroke, String> {
    let text = text.trim().to_lowercase();
    let (names, frames) = match text.split_once(' ') {
        Some((names, seconds)) => (names, frames(seconds.trim())?),
        None if text == "wait" => ("wait", frames("1")?),
        None => (text.as_str(), HOLD_FRAMES),
    };
    let mut stroke = Stroke {
        frames,
        ..Stroke::default()
    };
    let shifted = |key: Key| Key::CapsShift.bit() | key.bit();
    for name in names.split('+') {
        match name {
            "wait" => {}
            "enter" => stroke.keys |= Key::Enter.bit(),
            "space" => stroke.keys |= Key::Space.bit(),
            "caps" => stroke.keys |= Key::CapsShift.bit(),
            "symbol" => stroke.keys |= Key::SymbolShift.bit(),
            "delete" => stroke.keys |= shifted(Key::Digit0),
            "break" => stroke.keys |= shifted(Key::Space),
            "edit" => stroke.keys |= shifted(Key::Digit1),
            "extend" => stroke.keys |= shifted(Key::SymbolShift),
            "left" => stroke.keys |= shifted(Key::Digit5),
            "down" => stroke.keys |= shifted(Key::Digit6),
            "up" => stroke.keys |= shifted(Key::Digit7),
            "right" => stroke.keys |= shifted(Key::Digit8),
            "joy-left" => stroke.joystick.left = true,
            "joy-down" => stroke.joystick.down = true,
            "joy-up" => stroke.joystick.up = true,
            "joy-right" => stroke.joystick.right = true,
            "joy-fire" => stroke.joystick.fire = true,
            _ => match name.parse() {
                Ok(character) => stroke.keys |= typed(character)?.keys,
                Err(_) => return Err(format!("no key is called `{name}`; the names are {NAMES}")),
            },
        }
    }
    Ok(stroke)
}

fn frames(seconds: &str) -> Result<u32, String> {
    match seconds.parse::<f64>() {
        Ok(seconds) if (0.0..=LONGEST_SECONDS).contains(&seconds) => {
            let frames = seconds * TSTATES_PER_SECOND as f64 / TSTATES_PER_FRAME as f64;
            Ok((frames.round() as u32).max(1))
        }
        _ => Err(format!(
            "`{seconds}` is not a number of seconds from 0 to {LONGEST_SECONDS}"
        )),
    }
}
