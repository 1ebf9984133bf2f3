//! Cuts text into statements, leaving out comments.

use std::ops::Range;

use super::{Cursor, Grammar, is_blank};
use crate::dialect::Rules;

/// A place from which to read a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mark {
    pub at: usize,
    pub starts_line: bool,
}

impl Mark {
    pub const START: Self = Self {
        at: 0,
        starts_line: true,
    };
}

/// A statement, with its label.
pub(crate) struct Piece {
    pub start: Mark,
    pub end: usize,
    pub next: Mark,
    /// It holds a block comment, a continued line or a no-break space, which [`blank_out`] removes.
    pub untidy: bool,
    /// It ends at a `/*` that is never closed.
    pub open_comment: bool,
}

impl Piece {
    /// The comment that follows it to the end of the line, if one does.
    pub fn comment(&self, text: &[u8]) -> Option<Range<usize>> {
        let rest = text[self.end..self.next.at].trim_ascii_end();
        (self.next.starts_line && !rest.is_empty()).then(|| self.end..self.end + rest.len())
    }
}

const NOTABLE: [bool; 256] = {
    let mut table = [false; 256];
    let (notable, mut index) = (b"\n;:\"'/?\\\xC2", 0);
    while index < notable.len() {
        table[notable[index] as usize] = true;
        index += 1;
    }
    table
};

/// Finds the statement at `start` if it is as most are: it has the rest of its line, and no quotes.
#[inline(always)]
pub(crate) fn plain_statement(text: &[u8], start: Mark, grammar: &Grammar) -> Option<Piece> {
    let mut at = grammar.end_of_letters(text, start.at);
    at += usize::from(start.starts_line && at > start.at && text.get(at) == Some(&b':'));
    let end = at
        + text[at..]
            .iter()
            .position(|&byte| NOTABLE[usize::from(byte)])?;

    let next = match text[end] {
        b'\n' => Mark {
            at: end + 1,
            starts_line: true,
        },
        b';' => next_line(text, end),
        _ => return None,
    };
    Some(Piece {
        start,
        end,
        next,
        untidy: false,
        open_comment: false,
    })
}

/// Finds any statement at `start`. `is_label` decides on the text before a first colon, given
/// whether it stands in column 0 and what comes after.
#[inline(never)]
pub(crate) fn statement(
    text: &[u8],
    start: Mark,
    rules: &Rules,
    mut is_label: impl FnMut(&[u8], bool, &[u8]) -> bool,
) -> Piece {
    let mut untidy = false;
    let (mut at, mut open_conditionals, mut may_be_label) = (start.at, 0, true);
    let mut open_comment = false;

    let next = loop {
        while text
            .get(at)
            .is_some_and(|&byte| !NOTABLE[usize::from(byte)])
        {
            at += 1;
        }
        match text[at..] {
            [] => {
                break Mark {
                    at,
                    starts_line: true,
                };
            }
            [b'\n', ..] => {
                break Mark {
                    at: at + 1,
                    starts_line: true,
                };
            }
            [b';', ..] => break next_line(text, at),
            [b'"' | b'\'', ..] => at = end_of_quote(text, at) - 1,
            [0xC2, 0xA0, ..] => untidy = true,
            _ if !rules.separators => {}
            [b'/', b'/', ..] => break next_line(text, at),
            [b'/', b'*', ..] => {
                let closed = end_of_comment(text, at);
                let end = closed.unwrap_or(text.len());
                open_comment = closed.is_none();
                if open_comment || text[at..end].contains(&b'\n') {
                    break Mark {
                        at: end,
                        starts_line: false,
                    };
                }
                (untidy, at) = (true, end - 1);
            }
            [b'\\', b'\n', ..] => (untidy, at) = (true, at + 1),
            [b'?', ..] if rules.conditional_operator => {
                let follower = text[at + 1..].iter().find(|&&byte| !is_blank(byte));
                open_conditionals +=
                    usize::from(follower.is_some_and(|byte| !b":,)\n".contains(byte)));
            }
            [b':', ..] if open_conditionals > 0 => open_conditionals -= 1,
            [b':', ..] => {
                let tidy = (untidy && may_be_label).then(|| blank_out(&text[start.at..at]));
                let before = tidy.as_deref().unwrap_or(&text[start.at..at]);
                let word = before.trim_ascii();
                let labels = std::mem::take(&mut may_be_label)
                    && !word.is_empty()
                    && is_label(
                        word,
                        start.starts_line && !is_blank(before[0]),
                        &text[at + 1..],
                    );
                if !labels {
                    break Mark {
                        at: at + 1,
                        starts_line: false,
                    };
                }
            }
            _ => {}
        }
        at += 1;
    };
    Piece {
        start,
        end: at,
        next,
        untidy,
        open_comment,
    }
}

pub(crate) fn next_line(text: &[u8], from: usize) -> Mark {
    let at = memchr::memchr(b'\n', &text[from..]).map_or(text.len(), |found| from + found + 1);
    Mark {
        at,
        starts_line: true,
    }
}

/// Just past the string that opens at `at`; or past the quote alone, if it opens none, as in
/// `af'` and `%1111'0000`. A double quote that is never closed takes the rest of its line.
pub(crate) fn end_of_quote(text: &[u8], at: usize) -> usize {
    let quote = text[at];
    if quote == b'\'' {
        let before = text[..at]
            .iter()
            .rev()
            .take(40)
            .take_while(|byte| byte.is_ascii_alphanumeric());
        let word_start = at - before.count();
        let word = &text[word_start..at];
        let prefixed = word_start > 0 && matches!(text[word_start - 1], b'$' | b'#');
        let in_number = word
            .first()
            .is_some_and(|first| first.is_ascii_digit() || prefixed);
        if in_number || word.eq_ignore_ascii_case(b"af") {
            return at + 1;
        }
    }
    let mut inside = at + 1;
    loop {
        match text[inside..] {
            [] | [b'\n', ..] => return if quote == b'"' { inside } else { at + 1 },
            [b'\\', escaped, ..] if quote == b'"' && escaped != b'\n' => inside += 2,
            [byte, ..] if byte == quote => return inside + 1,
            _ => inside += 1,
        }
    }
}

/// Just past the block comment that opens at `at`. They nest.
fn end_of_comment(text: &[u8], mut at: usize) -> Option<usize> {
    let mut depth = 0_usize;
    loop {
        match text[at..] {
            [] => return None,
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] if depth == 1 => return Some(at + 2),
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}

/// The statement with blanks for its block comments, line continuations and no-break spaces.
pub(crate) fn blank_out(statement: &[u8]) -> Vec<u8> {
    let mut tidy = statement.to_vec();
    let mut at = 0;
    while at < tidy.len() {
        let end = match statement[at..] {
            [b'"' | b'\'', ..] => {
                at = end_of_quote(statement, at);
                continue;
            }
            [b'/', b'*', ..] => end_of_comment(statement, at).unwrap_or(tidy.len()),
            [b'\\', b'\n', ..] | [0xC2, 0xA0, ..] => at + 2,
            _ => {
                at += 1;
                continue;
            }
        };
        tidy[at..end].fill(b' ');
        at = end;
    }
    tidy
}

/// Takes text up to a comma, and gives its place. Quotes keep commas in, and so may brackets.
pub(crate) fn item(cursor: &mut Cursor, brackets_group: bool) -> Range<usize> {
    let (start, mut end, mut depth) = (cursor.at, cursor.at, 0_usize);
    while let Some(&byte) = cursor
        .text
        .get(end)
        .filter(|&&byte| byte != b',' || depth > 0)
    {
        match byte {
            b'(' if brackets_group => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            b'"' | b'\'' => end = end_of_quote(cursor.text, end) - 1,
            _ => {}
        }
        end += 1;
    }
    cursor.advance(end - start);
    start..start + cursor.text[start..end].trim_ascii_end().len()
}

pub(crate) fn unclosed_braces(text: &[u8]) -> isize {
    let (mut open, mut at) = (0, 0);
    while let Some(&byte) = text.get(at) {
        open += isize::from(byte == b'{') - isize::from(byte == b'}');
        at = if matches!(byte, b'"' | b'\'') {
            end_of_quote(text, at)
        } else {
            at + 1
        };
    }
    open
}
