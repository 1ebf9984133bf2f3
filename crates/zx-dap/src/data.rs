//! The program's own variables: the labels that stand before data.

use zxkit_spectrum::Spectrum;
use zxkit_z80_debug::{Content, Symbol};
use zxkit_zx_workbench::program::{Program, Span, offset_by};

/// Of longer data, a value shows only so many bytes.
const BYTES_SHOWN: usize = 8;

/// A label's data, which reaches to the next label or instruction.
pub fn span(program: &Program, symbol: &Symbol) -> Option<Span> {
    let start = symbol.address.filter(|_| !symbol.is_private)?;
    let mut length = 0_u16;
    while let Some(statement) = program.statement(offset_by(start, length)) {
        let next = offset_by(start, length);
        let has_label = length > 0 && program.locate(next).is_some_and(|(_, offset)| offset == 0);
        if statement.content == Content::Code
            || Some(statement.section) != symbol.section
            || has_label
        {
            break;
        }
        let end = u32::from(statement.address?.value) + statement.size;
        let longer = u16::try_from(end.saturating_sub(start.value.into())).unwrap_or(u16::MAX);
        if longer <= length {
            break;
        }
        length = longer;
    }
    (length > 0).then(|| Span::up_to(start, length))
}

/// One byte or two as a number, and more as a row of bytes.
pub fn value(spectrum: &Spectrum, span: Span) -> String {
    let bytes: Vec<u8> = span
        .addresses()
        .take(BYTES_SHOWN)
        .map(|at| spectrum.peek_at(at))
        .collect();
    match bytes[..] {
        [byte] => format!("{byte} ({byte:#04X})"),
        [low, high] => format!("{0} ({0:#06X})", u16::from_le_bytes([low, high])),
        _ => {
            let row: Vec<_> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
            let more = if usize::from(span.length) > BYTES_SHOWN {
                " ..."
            } else {
                ""
            };
            format!("[{}] {}{more}", span.length, row.join(" "))
        }
    }
}
