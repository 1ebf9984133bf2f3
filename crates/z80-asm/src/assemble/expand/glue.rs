//! sjasmplus's glue: a `_` between blanks, beside something that has been replaced, joins what
//! stands on its two sides.

use crate::syntax::is_blank;

/// Takes the place of such a `_` until the whole statement has been replaced. No statement has one.
pub(super) const MARK: u8 = b'\n';

/// The place of the `_` with which the text opens.
pub(super) fn leading(text: &[u8]) -> Option<usize> {
    let at = text.iter().position(|&byte| !is_blank(byte))?;
    (at > 0 && text[at] == b'_' && is_blank(*text.get(at + 1)?)).then_some(at)
}

/// Marks the `_` with which the text closes.
pub(super) fn mark_trailing(text: &mut [u8]) {
    if let Some(at @ 1..) = text.iter().rposition(|&byte| !is_blank(byte))
        && at + 1 < text.len()
        && text[at] == b'_'
        && is_blank(text[at - 1])
    {
        text[at] = MARK;
    }
}

/// Removes each mark and the blanks around it, and tells whether there was any.
pub(super) fn join(text: &mut Vec<u8>) -> bool {
    if !text.contains(&MARK) {
        return false;
    }
    let mut joined = Vec::with_capacity(text.len());
    for (index, part) in text.split(|&byte| byte == MARK).enumerate() {
        if index > 0 {
            joined.truncate(joined.trim_ascii_end().len());
        }
        joined.extend(if index > 0 {
            part.trim_ascii_start()
        } else {
            part
        });
    }
    *text = joined;
    true
}
