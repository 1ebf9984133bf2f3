//! Bytes from other files: `incbin`, `inchob` and `inctrd`.

use super::Assembler;
use crate::limits;
use crate::output::trdos;
use crate::syntax::{Cursor, Parsed, literal, mistake};

impl Assembler<'_> {
    pub(super) fn incbin(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let file = self.binary_file(cursor)?;
        self.part_of(&file, start, cursor)
    }

    pub(super) fn inchob(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let file = self.binary_file(cursor)?;
        let contents =
            trdos::hobeta_contents(&file).map_err(|cause| mistake(cursor.since(start), cause))?;
        self.part_of(contents, start, cursor)
    }

    pub(super) fn inctrd(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.at;
        let disk = self.binary_file(cursor)?;
        cursor.expect(b',')?;
        let name = literal::title(cursor)?;
        let contents =
            trdos::contents(&disk, &name).map_err(|cause| mistake(cursor.since(start), cause))?;
        self.part_of(contents, start, cursor)
    }

    /// Takes `[, offset[, length]]` and emits that much. Negative numbers count from the end.
    fn part_of(&mut self, file: &[u8], start: usize, cursor: &mut Cursor) -> Parsed<()> {
        let mut part = file;
        for is_length in [false, true] {
            if !cursor.eat(b',') || cursor.peek() == b',' {
                continue;
            }
            let start = cursor.at;
            let number = self.number(cursor)?;
            let cut = if number < 0 {
                part.len().checked_add_signed(number as isize)
            } else {
                Some(number as usize)
            };
            let cut = cut.map(|cut| {
                if is_length && self.rules.forgiving {
                    cut.min(part.len())
                } else {
                    cut
                }
            });
            let Some((before, after)) = cut.and_then(|cut| part.split_at_checked(cut)) else {
                let what = if is_length { "length" } else { "offset" };
                let message = format!(
                    "the {what} {number} reaches outside the file, which has {} bytes",
                    file.len()
                );
                return Err(mistake(cursor.since(start), message));
            };
            part = if is_length { before } else { after };
        }
        if part.len() > limits::OBJECT_BYTES {
            return Err(mistake(
                cursor.since(start),
                format!("{} bytes is far more than memory holds", part.len()),
            ));
        }
        self.current().bytes.extend_from_slice(part);
        Ok(())
    }
}
