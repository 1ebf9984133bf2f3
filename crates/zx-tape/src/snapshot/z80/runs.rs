//! The Z80 format's compression: `ED ED count byte` stands for a run.

use crate::reader::{Cause, Reader};

const MARK: u8 = 0xED;
/// Shorter runs take no less room as they are.
const SHORTEST_RUN: usize = 5;

pub(super) fn shrink(mut memory: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    while let Some(&byte) = memory.first() {
        let run = memory.iter().take(255).take_while(|&&b| b == byte).count();
        let taken = if run >= SHORTEST_RUN || byte == MARK && run >= 2 {
            out.extend([MARK, MARK, run as u8, byte]);
            run
        } else {
            // The byte after a lone mark is never part of a run: three marks would be misread.
            let taken = if byte == MARK { memory.len().min(2) } else { 1 };
            out.extend(&memory[..taken]);
            taken
        };
        memory = &memory[taken..];
    }
    out
}

/// Fills `memory`, reading no more than that takes.
pub(super) fn expand(reader: &mut Reader<'_>, memory: &mut [u8]) -> Result<(), Cause> {
    let wanted = memory.len();
    let mut filled = 0;
    while filled < wanted {
        let (read, count, byte) = match *reader.rest() {
            [MARK, MARK, count, byte, ..] => (4, count.into(), byte),
            [] | [MARK, MARK, ..] => {
                return Err(format!(
                    "truncated: it unpacks to {filled} of {wanted} bytes"
                ));
            }
            [byte, ..] => (1, 1, byte),
        };
        reader.take(read)?;
        let run = memory.get_mut(filled..filled + count);
        run.ok_or_else(|| format!("it unpacks to more than {wanted} bytes"))?
            .fill(byte);
        filled += count;
    }
    Ok(())
}
