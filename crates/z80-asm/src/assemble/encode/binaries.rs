//! Bytes from other files: `incbin`, `inchob` and `inctrd`.

use crate::assemble::emit::Fragment;
use crate::assemble::symbols::Operands;
use crate::limits;
use crate::output::trdos;
use crate::syntax::keyword::Binary;
use crate::syntax::{Cursor, Parsed, literal, mistake};

/// Takes the operands after the name of `file`, which begins at `start`.
pub(in crate::assemble) fn include_binary(
    kind: Binary,
    file: &[u8],
    start: usize,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let contents = match kind {
        Binary::Plain => Ok(file),
        Binary::Hobeta => trdos::hobeta_contents(file),
        Binary::FromDisk => {
            cursor.expect(b',')?;
            trdos::contents(file, &literal::title(cursor)?)
        }
    };
    let contents = contents.map_err(|cause| mistake(cursor.since(start), cause))?;
    let part = part_of(contents, cursor, operands)?;
    if part.len() > limits::OBJECT_BYTES {
        return Err(mistake(
            cursor.since(start),
            format!("{} bytes is far more than memory holds", part.len()),
        ));
    }
    out.bytes.extend_from_slice(part);
    Ok(())
}

/// Takes `[, offset[, length]]`. Negative numbers count from the end.
fn part_of<'f>(file: &'f [u8], cursor: &mut Cursor, operands: &mut Operands) -> Parsed<&'f [u8]> {
    let mut part = file;
    for is_length in [false, true] {
        if !cursor.eat(b',') || cursor.peek() == b',' {
            continue;
        }
        let start = cursor.at;
        let number = operands.number(cursor)?;
        let cut = if number < 0 {
            part.len().checked_add_signed(number as isize)
        } else {
            Some(number as usize)
        };
        let cut = cut.map(|cut| {
            if is_length && cursor.rules().incbin_length_is_clipped {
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
    Ok(part)
}
