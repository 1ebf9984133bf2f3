//! Files as people have them: any line ending, a byte order mark, UTF-16, a closing Ctrl-Z.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Buffer;

const CTRL_Z: u8 = 0x1A;

/// Converts text with a byte order mark to UTF-8. Other bytes stay as they are, so that strings in
/// any 8-bit encoding pass through. `size` is how many bytes to expect.
pub(crate) fn decode(file: impl Read, size: usize) -> io::Result<Vec<u8>> {
    let mut text = Vec::with_capacity(size + 1);
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file)
        .read_to_end(&mut text)?;
    Ok(text)
}

/// Ends every line with `\n`, and drops the padding after the last.
pub(crate) fn clean(text: impl Into<Buffer>) -> Buffer {
    let mut text = text.into();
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

fn unify_line_endings(text: &mut Buffer) {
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
