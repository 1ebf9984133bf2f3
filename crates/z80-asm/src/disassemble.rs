//! Source for any bytes.

use std::fmt::Write;

use zxkit_z80_isa::{Decoded, InstructionSet, instructions};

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
    let code: Vec<Decoded> = instructions(bytes, origin, InstructionSet::Z80).collect();
    let mut is_target = vec![false; MEMORY as usize];
    for target in code.iter().filter_map(|it| it.flow.target().and(it.word())) {
        is_target[usize::from(target)] = true;
    }
    let label = |address: u16| {
        let is_start = code.binary_search_by_key(&address, |it| it.address).is_ok();
        (is_target[usize::from(address)] && is_start).then(|| format!("l_{address:04X}"))
    };
    let mut source = format!("        org     0x{origin:04X}\n");
    for instruction in &code {
        if let Some(label) = label(instruction.address) {
            let _ = writeln!(source, "{label}:");
        }
        let rest = &bytes[usize::from(instruction.address - origin)..];
        let bytes = &rest[..rest.len().min(instruction.length)];
        source += &line(instruction, &instruction.text_with(&label), bytes);
    }
    Ok(source)
}

fn line(instruction: &Decoded, text: &str, bytes: &[u8]) -> String {
    let address = instruction.address;
    let hex: Vec<String> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    let data = format!("db 0x{}", hex.join(", 0x"));
    let (text, remark) = match (
        bytes.len() == instruction.length,
        instruction.is_canonical(),
    ) {
        (true, true) => (text, String::new()),
        (true, false) => (&*data, format!("  acts as {text}")),
        (false, _) => (&*data, "  cut short".into()),
    };
    let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
    format!(
        "        {mnemonic:8}{operands:24}; {address:04X}  {}{remark}\n",
        hex.join(" ")
    )
}
