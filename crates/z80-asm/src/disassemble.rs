//! Source for any bytes.

use zxkit_z80_disasm::{Program, Region, Unreached};

use crate::limits::MEMORY;

/// The bytes do not fit between their origin and the end of memory.
#[derive(Debug, thiserror::Error)]
#[error("{length} bytes at 0x{origin:04X} run {} past the end of memory", .length + usize::from(*.origin) - MEMORY as usize)]
pub struct TooLong {
    length: usize,
    origin: u16,
}

/// Source that assembles back to `bytes` at `origin`, with labels where jumps and calls land.
pub fn disassemble(bytes: &[u8], origin: u16) -> Result<String, TooLong> {
    if bytes.len() + usize::from(origin) > MEMORY as usize {
        return Err(TooLong {
            length: bytes.len(),
            origin,
        });
    }
    let region = Region {
        start: origin.into(),
        bytes: bytes.into(),
        title: None,
    };
    let program = Program {
        regions: vec![region],
        unreached: Unreached::Code,
        ..Program::default()
    };
    Ok(program.source())
}
