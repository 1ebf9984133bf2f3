//! Places in text as editors count them: lines from 0, and columns in UTF-16 units.

use std::ops;
use std::path::PathBuf;

/// The byte order mark. An editor that leaves it in the text counts it as a column.
pub(crate) const MARK: &str = "\u{FEFF}";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Range {
    pub start: Position,
    pub end: Position,
}

impl Range {
    pub fn on_line(line: u32, columns: ops::Range<u32>) -> Self {
        let [start, end] = [columns.start, columns.end].map(|column| Position { line, column });
        Self { start, end }
    }
}

/// A stretch of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Site {
    pub path: PathBuf,
    pub range: Range,
}

/// The bytes and the UTF-16 units of each character. A byte that is not UTF-8 is a character of
/// some 8-bit encoding.
fn widths(line: &[u8]) -> impl Iterator<Item = (u32, u32)> {
    line.utf8_chunks().flat_map(|chunk| {
        let letters = chunk.valid().chars();
        let valid = letters.map(|it| (it.len_utf8() as u32, it.len_utf16() as u32));
        valid.chain(chunk.invalid().iter().map(|_| (1, 1)))
    })
}

pub(crate) fn column_of_byte(line: &[u8], byte: u32) -> u32 {
    let before = &line[..line.len().min(byte as usize)];
    widths(before).map(|(_, units)| units).sum()
}

pub(crate) fn column_of_character(line: &[u8], characters: usize) -> u32 {
    widths(line).take(characters).map(|(_, units)| units).sum()
}

/// A column past the end of the line means its end.
pub(crate) fn byte_of_column(line: &[u8], column: u32) -> u32 {
    let mut left = column;
    let fits = |(bytes, units)| {
        left = left.checked_sub(units)?;
        Some(bytes)
    };
    widths(line).map_while(fits).sum()
}

/// Makes edits that are in order and do not overlap. Lines may end with LF, CRLF or CR.
pub(crate) fn edited<'a>(
    text: &[u8],
    edits: impl IntoIterator<Item = (Range, &'a str)>,
) -> Vec<u8> {
    let is_ending = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let line_end = |start: usize| {
        text[start..]
            .iter()
            .position(is_ending)
            .map_or(text.len(), |at| start + at)
    };
    let (mut line, mut start) = (0, 0);
    let mut offset = |position: Position| {
        while line < position.line && start < text.len() {
            let end = line_end(start);
            let ending = if text[end..].starts_with(b"\r\n") {
                2
            } else {
                1
            };
            (line, start) = (line + 1, text.len().min(end + ending));
        }
        start + byte_of_column(&text[start..line_end(start)], position.column) as usize
    };
    let (mut result, mut copied) = (Vec::with_capacity(text.len() + 16), 0);
    for (range, new) in edits {
        let from = offset(range.start).max(copied);
        result.extend(&text[copied..from]);
        result.extend(new.as_bytes());
        copied = offset(range.end).max(from);
    }
    result.extend(&text[copied..]);
    result
}
