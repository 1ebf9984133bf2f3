//! Source for any bytes.

use std::fmt::Write;

use crate::isa::{Instruction, decode, decode_with};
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
    let address_of = |offset: usize| origin + offset as u16;
    let mut starts = Vec::new();
    let mut is_target = vec![false; MEMORY as usize];
    let mut offset = 0;
    while offset < bytes.len() {
        let instruction = decode(&bytes[offset..], address_of(offset));
        if let (Some(target), true) = (instruction.target, instruction.branches) {
            is_target[usize::from(target)] = true;
        }
        starts.push(offset);
        offset += instruction.length;
    }
    let label = |address: u16| {
        let is_start = |offset| starts.binary_search(&usize::from(offset)).is_ok();
        (is_target[usize::from(address)] && address.checked_sub(origin).is_some_and(is_start))
            .then(|| format!("l_{address:04X}"))
    };
    let mut source = format!("        org     0x{origin:04X}\n");
    for &offset in &starts {
        let address = address_of(offset);
        if let Some(label) = label(address) {
            let _ = writeln!(source, "{label}:");
        }
        let instruction = decode_with(&bytes[offset..], address, &label);
        let end = bytes.len().min(offset + instruction.length);
        source += &line(&instruction, &bytes[offset..end], address);
    }
    Ok(source)
}

fn line(instruction: &Instruction, bytes: &[u8], address: u16) -> String {
    let hex: Vec<String> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
    let data = format!("db 0x{}", hex.join(", 0x"));
    let (text, remark) = match (bytes.len() == instruction.length, instruction.canonical) {
        (true, true) => (&instruction.text, String::new()),
        (true, false) => (&data, format!("  acts as {}", instruction.text)),
        (false, _) => (&data, "  cut short".into()),
    };
    let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
    format!(
        "        {mnemonic:8}{operands:24}; {address:04X}  {}{remark}\n",
        hex.join(" ")
    )
}
