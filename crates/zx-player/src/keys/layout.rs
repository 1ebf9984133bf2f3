//! Which Spectrum keys a PC key presses, in any keyboard layout.

use zxkit_spectrum::Key;

/// A shift key, if any, and a key.
pub(super) type Chord = (Option<Key>, Key);

/// The chord for a PC key. `shift` is the Spectrum's shift that Ctrl or Alt is holding down.
pub(super) fn chord(code: &str, key: &str, shift: Option<Key>) -> Option<Chord> {
    let caps = |key| Some((Some(Key::CapsShift), key));
    let character = match key {
        "ArrowLeft" => return caps(Key::Digit5),
        "ArrowDown" => return caps(Key::Digit6),
        "ArrowUp" => return caps(Key::Digit7),
        "ArrowRight" => return caps(Key::Digit8),
        "Backspace" | "Delete" => return caps(Key::Digit0),
        "Escape" => return caps(Key::Digit1),
        "F12" | "Pause" => return caps(Key::Space),
        "Enter" => Some('\n'),
        _ => key.parse().ok(),
    };
    match shift {
        Some(_) => Some((shift, Key::for_char(legend(code, character)?)?.1)),
        None => typed(code, character?),
    }
}

/// A character presses the keys that type it. A letter that the Spectrum lacks, such as a
/// Russian one, presses the key in the same place.
fn typed(code: &str, character: char) -> Option<Chord> {
    Key::for_char(character).or_else(|| {
        let legend = us_legend(code).filter(|_| character.is_alphabetic())?;
        Key::for_char(match character.is_uppercase() {
            true => legend.to_ascii_uppercase(),
            false => legend,
        })
    })
}

/// The letter or digit that a key stands for under Ctrl or Alt. The top row is always the digits,
/// though a French keyboard types them only with Shift.
fn legend(code: &str, character: Option<char>) -> Option<char> {
    match character {
        _ if code.starts_with("Digit") => us_legend(code),
        Some(' ' | '\n' | '0'..='9' | 'a'..='z' | 'A'..='Z') => character,
        Some(other) if other.is_ascii() => None,
        _ => us_legend(code),
    }
}

/// The letter or digit that a US keyboard has in this place.
fn us_legend(code: &str) -> Option<char> {
    let legend = code.strip_prefix("Key").or(code.strip_prefix("Digit"))?;
    Some(legend.parse::<char>().ok()?.to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use zxkit_spectrum::Key::*;

    use super::chord;

    #[test]
    fn keys_type_what_they_say_or_else_what_is_in_their_place() {
        for (code, key, expected) in [
            ("KeyQ", "a", Some((None, A))),                            // French
            ("Digit3", "\"", Some((Some(SymbolShift), P))),            // French
            ("Digit1", "1", Some((None, Digit1))),                     // French, with Shift
            ("Digit2", "é", Some((None, Digit2))),                     // French
            ("KeyY", "z", Some((None, Z))),                            // German
            ("KeyE", "€", None),                                       // German, with AltGr
            ("BracketLeft", "ü", None),                                // German
            ("Equal", "Dead", None),                                   // German
            ("KeyF", "а", Some((None, F))),                            // Russian
            ("KeyF", "А", Some((Some(CapsShift), F))),                 // Russian, with Shift
            ("Numpad4", "4", Some((None, Digit4))),                    // Num Lock on
            ("Numpad4", "ArrowLeft", Some((Some(CapsShift), Digit5))), // and off
        ] {
            assert_eq!(chord(code, key, None), expected, "{code} {key}");
        }
    }

    #[test]
    fn ctrl_and_alt_shift_the_letter_or_digit_of_a_key() {
        for (code, key, expected) in [
            ("Digit1", "&", Some(Digit1)), // French
            ("Semicolon", "m", Some(M)),   // French
            ("KeyM", ",", None),           // French
            ("KeyP", "з", Some(P)),        // Russian
            ("KeyE", "Dead", Some(E)),     // a Mac's Option key
            ("Space", " ", Some(Space)),
        ] {
            let expected = expected.map(|key| (Some(CapsShift), key));
            assert_eq!(chord(code, key, Some(CapsShift)), expected, "{code} {key}");
        }
    }
}
