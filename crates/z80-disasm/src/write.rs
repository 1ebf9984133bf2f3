//! Lays out the source.

use std::fmt::Write;

use zxkit_z80_isa::{Decoded, InstructionSet};

use crate::names::Names;
use crate::trace::{Role, Roles};
use crate::{Program, Spot};

const BYTES_A_ROW: usize = 8;
const LETTERS_A_ROW: usize = 48;
/// The fewest bytes that are shown as a string, and as `ds`.
const SHORTEST_TEXT: usize = 4;
const SHORTEST_FILL: usize = 12;

pub(crate) fn source(program: &Program, roles: &Roles, names: &Names) -> String {
    let mut out = String::new();
    match program.set {
        InstructionSet::Z80 => {}
        InstructionSet::Z80N => out += "        opt     --zxnext\n",
        InstructionSet::CSpect => out += "        opt     --zxnext=cspect\n",
    }
    for (name, value) in names.used_constants() {
        let _ = writeln!(out, "{:15} equ     0x{value:04X}", format!("{name}:"));
    }
    for (index, region) in program.regions.iter().enumerate() {
        if !out.is_empty() {
            out.push('\n');
        }
        if let Some(title) = &region.title {
            // A backslash at the end would continue the line.
            let _ = writeln!(out, "; {}", title.trim_end_matches(['\\', ' ']));
        }
        let start = region.start.value;
        let _ = match region.start.bank {
            Some(bank) => writeln!(
                out,
                "        section bank_{bank}, bank {bank}, at 0x{start:04X}"
            ),
            None => writeln!(out, "        org     0x{start:04X}"),
        };
        contents(&mut out, program, roles, names, index);
    }
    if let Some(start) = program.start {
        let label = program.find(start).and_then(|spot| names.at(spot)).cloned();
        let start = label.unwrap_or_else(|| format!("0x{:04X}", start.value));
        let _ = writeln!(out, "\n        end     {start}");
    }
    out
}

fn contents(out: &mut String, program: &Program, roles: &Roles, names: &Names, region: usize) {
    let length = program.regions[region].bytes.len();
    let mut spot = Spot { region, offset: 0 };
    while spot.offset < length {
        for label in names.labels.get(&spot).into_iter().flatten() {
            let _ = writeln!(out, "{label}:");
        }
        let bytes = program.bytes_from(spot);
        spot.offset += if roles.at(spot) == Role::Opcode {
            let instruction = program.instruction(spot);
            let name = names.of_operand(program, region, &instruction);
            let text = instruction.text_with(&|_| name.cloned());
            code(
                out,
                &instruction,
                &text,
                &bytes[..bytes.len().min(instruction.length)],
            );
            instruction.length
        } else {
            let is_more = |offset: &usize| {
                let next = Spot {
                    region,
                    offset: *offset,
                };
                roles.at(next) == Role::Data && !names.labels.contains_key(&next)
            };
            let count = 1 + (spot.offset + 1..length).take_while(is_more).count();
            data(out, &bytes[..count], program.address(spot).value);
            count
        };
    }
}

fn line(out: &mut String, statement: &str, address: u16, remark: &str) {
    let (operation, operands) = statement.split_once(' ').unwrap_or((statement, ""));
    let _ = writeln!(
        out,
        "        {operation:7} {operands:23} ; {address:04X}{remark}"
    );
}

fn numbers(bytes: &[u8]) -> String {
    let numbers: Vec<String> = bytes.iter().map(|byte| format!("0x{byte:02X}")).collect();
    format!("db {}", numbers.join(", "))
}

fn code(out: &mut String, instruction: &Decoded, text: &str, bytes: &[u8]) {
    let hex: String = bytes.iter().map(|byte| format!(" {byte:02X}")).collect();
    let (statement, remark) = match (
        bytes.len() == instruction.length,
        instruction.is_canonical(),
    ) {
        (true, true) => (text.into(), String::new()),
        (true, false) => (numbers(bytes), format!("  acts as {text}")),
        (false, _) => (numbers(bytes), "  cut short".into()),
    };
    line(
        out,
        &statement,
        instruction.address,
        &format!(" {hex}{remark}"),
    );
}

fn data(out: &mut String, mut bytes: &[u8], mut address: u16) {
    while !bytes.is_empty() {
        let (statement, length) = fill(bytes).or_else(|| text(bytes)).unwrap_or_else(|| {
            let is_plain =
                |at: &usize| fill(&bytes[*at..]).is_none() && text(&bytes[*at..]).is_none();
            let length = (0..bytes.len().min(BYTES_A_ROW))
                .take_while(is_plain)
                .count();
            (numbers(&bytes[..length]), length)
        });
        line(out, &statement, address, "");
        (bytes, address) = (&bytes[length..], address.wrapping_add(length as u16));
    }
}

fn fill(bytes: &[u8]) -> Option<(String, usize)> {
    let length = bytes.iter().take_while(|&&byte| byte == bytes[0]).count();
    (length >= SHORTEST_FILL).then(|| (format!("ds {length}, 0x{:02X}", bytes[0]), length))
}

fn text(bytes: &[u8]) -> Option<(String, usize)> {
    // The dialects disagree on how to write these two.
    let is_plain = |byte: &&u8| (b' '..=b'~').contains(byte) && !b"\"\\".contains(byte);
    let text: String = (bytes.iter().take(LETTERS_A_ROW).take_while(is_plain))
        .map(|&it| char::from(it))
        .collect();
    // Graphics have runs of printable bytes too, but mostly of signs.
    let wordy = text
        .chars()
        .filter(|it| it.is_ascii_alphanumeric() || *it == ' ')
        .count();
    (text.len() >= SHORTEST_TEXT && wordy * 3 >= text.len() * 2)
        .then(|| (format!("db \"{text}\""), text.len()))
}
