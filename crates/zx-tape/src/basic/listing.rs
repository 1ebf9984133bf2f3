//! Tokenised BASIC as text.

use zxkit_zx_model::token::{self, ENTER, NUMBER_MARK, REM};

const MOSAICS: &str = " ▝▘▀▗▐▚▜▖▞▌▛▄▟▙█";
const FIRST_CONTROL: u8 = 0x10;
const CONTROLS: [&str; 8] = [
    "INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB",
];
/// A line number this high is the first of the variables.
const NOT_A_LINE: u16 = 0x4000;

/// The lines of a program. What the Spectrum would not show plainly goes in braces: colours,
/// user-defined graphics, stray bytes, and a hidden value that differs from its digits.
pub(crate) fn list(mut program: &[u8]) -> Vec<String> {
    let mut lines = Vec::new();
    while let [high, low, length_low, length_high, rest @ ..] = program {
        let number = u16::from_be_bytes([*high, *low]);
        if number >= NOT_A_LINE {
            break;
        }
        // Protected programs lie about their lengths.
        let length = usize::from(u16::from_le_bytes([*length_low, *length_high]));
        let (body, after) = rest.split_at(length.min(rest.len()));
        let body = body.strip_suffix(&[ENTER]).unwrap_or(body);
        lines.push(format!("{number:4} {}", statements(body).trim()));
        program = after;
    }
    lines
}

/// Characters and keywords, as in a file's name.
pub(crate) fn text(bytes: &[u8]) -> String {
    let mut out = String::new();
    for &byte in bytes {
        push_character(&mut out, byte);
    }
    out
}

fn statements(mut body: &[u8]) -> String {
    let mut out = String::new();
    let (mut quoted, mut remark) = (false, false);
    while let [byte, rest @ ..] = body {
        let control = CONTROLS.get(usize::from(byte.wrapping_sub(FIRST_CONTROL)));
        body = match (*byte, control, rest) {
            (NUMBER_MARK, _, [a, b, c, d, e, rest @ ..]) if !quoted && !remark => {
                push_hidden_value(&mut out, [*a, *b, *c, *d, *e]);
                rest
            }
            (_, Some(name @ (&"AT" | &"TAB")), [first, second, rest @ ..]) => {
                out += &format!("{{{name} {first},{second}}}");
                rest
            }
            (_, Some(name), [value, rest @ ..]) => {
                out += &format!("{{{name} {value}}}");
                rest
            }
            _ => {
                quoted ^= *byte == b'"';
                remark |= *byte == REM && !quoted;
                push_character(&mut out, *byte);
                rest
            }
        };
    }
    out
}

fn push_character(out: &mut String, byte: u8) {
    match byte {
        0x60 => out.push('£'),
        0x7F => out.push('©'),
        0x20..0x7F => out.push(byte.into()),
        0x80..0x90 => out.extend(MOSAICS.chars().nth(usize::from(byte - 0x80))),
        0x90..token::RND => *out += &format!("{{UDG {}}}", char::from(byte - 0x90 + b'A')),
        token::RND.. => {
            let keyword = token::keyword(byte).unwrap_or_default();
            let spaced = out.ends_with(' ');
            *out += if spaced {
                keyword.trim_start()
            } else {
                keyword
            };
        }
        _ => *out += &format!("{{0x{byte:02X}}}"),
    }
}

/// Shows a number's real value if it is not what its digits say, as in many loaders.
fn push_hidden_value(out: &mut String, stored: [u8; 5]) {
    let value = token::value(stored);
    let before = out.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    // Binary digits, exponents and the parameters of DEF FN are not plain decimals.
    let is_plain =
        !before.ends_with("BIN ") && !before.trim_end_matches(['+', '-']).ends_with(['e', 'E']);
    if let Ok(shown) = out[before.len()..].parse::<f64>()
        && is_plain
        && (shown - value).abs() > shown * 1e-6
    {
        *out += &format!("{{{}}}", value as f32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::loader;
    use token::{RANDOMIZE, USR};

    fn line(body: &[u8]) -> String {
        list(&[&[0, 1, body.len() as u8, 0], body].concat()).concat()
    }

    #[test]
    fn keywords_run_from_rnd_to_copy() {
        assert_eq!(
            text(&[0xA5, 0xC7, 0xD3, 0xEA, 0xFF]),
            "RND<= OPEN # REM COPY "
        );
    }

    #[test]
    fn our_loader_lists_as_it_would_be_typed() {
        let [_, data] = loader("x", 32767, 32768);
        let data = data.rom_data().unwrap();
        let expected = "  10 CLEAR 32767: LOAD \"\"CODE : RANDOMIZE USR 32768";
        assert_eq!(list(&data[1..data.len() - 1]), [expected]);
    }

    #[test]
    fn a_hidden_value_shows_only_when_the_digits_lie() {
        let disguised = [RANDOMIZE, USR, b'0', NUMBER_MARK, 0, 0, 0xD0, 0x5C, 0];
        assert_eq!(line(&disguised), "   1 RANDOMIZE USR 0{23760}");
        assert_eq!(line(b"\xF5.5\x0E\x80\0\0\0\0"), "   1 PRINT .5");
        assert_eq!(line(b"\xF5\xC411\x0E\0\0\x03\0\0"), "   1 PRINT BIN 11");
    }

    #[test]
    fn what_would_not_print_goes_in_braces() {
        let body = b"\xF5\"\x10\x02\x16\x01\x03\x60\x8F\x90\x1B\"";
        assert_eq!(line(body), "   1 PRINT \"{INK 2}{AT 1,3}£█{UDG A}{0x1B}\"");
    }
}
