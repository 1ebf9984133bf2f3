//! The directives that give no bytes. Each reads its operands, and then changes the symbols or
//! leaves steps in a fragment for the emitter.

pub(super) mod debuggers;
pub(super) mod exports;
pub(super) mod labels;
pub(super) mod messages;
pub(super) mod nex;
pub(super) mod outputs;
mod paging;
pub(super) mod placement;
pub(super) mod relocation;
pub(super) mod switches;
pub(super) mod unknown;

use super::log::Log;
use crate::syntax::{Cursor, mistake};

/// Passes over what is left of a statement, as some dialects' own assemblers do.
pub(super) fn ignore_rest(cursor: &mut Cursor, log: &mut Log) {
    if !cursor.at_end() {
        let (start, rest) = (cursor.at, cursor.take_rest());
        let comment = format!("; {}", crate::source::readable(rest));
        log.warn(
            &mistake(cursor.since(start), "this is ignored")
                .help("make it a comment")
                .replace_with(comment),
        );
    }
}
