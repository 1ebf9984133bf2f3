//! Files as people have them: any line ending, a byte order mark, UTF-16, a closing Ctrl-Z.

const CTRL_Z: u8 = 0x1A;

/// Gives 8-bit text whose lines end in `\n`. UTF-16 becomes UTF-8; other bytes stay as they are.
pub(crate) fn clean(bytes: Vec<u8>) -> Vec<u8> {
    let mut text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => bytes,
    };
    while text.starts_with("\u{FEFF}".as_bytes()) {
        text.drain(..3);
    }
    // CP/M pads the last record of a file, and editors add a newline after the padding.
    let is_padding = |byte: &u8| matches!(*byte, CTRL_Z | 0 | b'\r' | b'\n');
    text.truncate(
        text.len()
            - text
                .iter()
                .rev()
                .take_while(|byte| is_padding(byte))
                .count(),
    );
    if memchr::memchr(b'\r', &text).is_some() {
        unify_line_endings(&mut text);
    }
    text
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    let characters = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    characters.collect::<String>().into_bytes()
}

fn unify_line_endings(text: &mut Vec<u8>) {
    let (mut read, mut written) = (0, 0);
    while read < text.len() {
        let run = memchr::memchr(b'\r', &text[read..]).unwrap_or(text.len() - read);
        text.copy_within(read..read + run, written);
        written += run;
        read += run + 1;
        if read <= text.len() && text.get(read) != Some(&b'\n') {
            text[written] = b'\n';
            written += 1;
        }
    }
    text.truncate(written);
}

/// Text for a message: UTF-8 if it is that, else Latin-1, and without control characters.
pub(crate) fn readable(bytes: &[u8]) -> String {
    let shown = |c: char| {
        if c.is_control() && c != '\t' {
            char::REPLACEMENT_CHARACTER
        } else {
            c
        }
    };
    match std::str::from_utf8(bytes) {
        Ok(text) => text.chars().map(shown).collect(),
        Err(_) => bytes.iter().map(|&byte| shown(byte.into())).collect(),
    }
}
