//! Compares what a test expects with the machine, and words the difference.

use zxkit_spectrum::{Registers, Spectrum};
use zxkit_zx_model::Address;

use super::directive::{Comparison, Directive};
use crate::program::{Program, offset_by, or_in_view};
use crate::registers::{Register, fit};

/// How many items of a list a message shows, from the first that differs.
const ITEMS_SHOWN: usize = 8;

/// A call that a test has made, and that has returned.
#[derive(Clone, Copy)]
pub(super) struct Call {
    pub before: Registers,
    pub after: Registers,
    /// From the routine's first instruction through its `ret`, without contention.
    pub tstates: u64,
}

/// What the directives are judged against.
pub(super) struct Evidence<'a> {
    pub spectrum: &'a Spectrum,
    pub last_call: Option<Call>,
    pub program: &'a Program,
    /// The address that the directive names.
    pub address: Address,
    /// The directive's assembled values.
    pub data: &'a [u8],
}

/// A directive's one value, which was assembled in 32 bits, or in pasmo's dialect in 16.
pub(super) fn value(data: &[u8]) -> Result<i32, String> {
    match *data {
        [low, high] => Ok(u16::from_le_bytes([low, high]).into()),
        [a, b, c, d] => Ok(i32::from_le_bytes([a, b, c, d])),
        _ => Err("this takes one value".into()),
    }
}

/// Why the expectation is not met, if it is not.
pub(super) fn judge(directive: &Directive, evidence: &Evidence<'_>) -> Result<(), String> {
    let registers = evidence.spectrum.registers();
    let last_call = evidence
        .last_call
        .ok_or("there has been no `call` for this to be about");
    let faults: Vec<String> = match directive {
        Directive::Register(register, comparison) => {
            let expected = match (value(evidence.data)?, evidence.data.len()) {
                // pasmo has no negative numbers: -1 is 65535.
                (number @ 0xFF80.., 2) => number - 0x1_0000,
                (number, _) => number,
            };
            return compare_register(register, comparison, registers, expected);
        }
        Directive::Memory(memory) => return compare_memory(evidence, memory.width),
        Directive::Bank(comparison) => {
            let (actual, expected) = (evidence.spectrum.paging().top_bank(), value(evidence.data)?);
            let fault = format!(
                "bank {actual} is paged in, expected {}{expected}",
                comparison.words
            );
            let holds = (comparison.accepts)(i32::from(actual).cmp(&expected));
            (!holds).then_some(fault).into_iter().collect()
        }
        Directive::Tstates(comparison) => {
            let (actual, expected) = (last_call?.tstates, value(evidence.data)? as u32);
            let words = comparison.words;
            let fault = format!("the call took {actual} T-states, expected {words}{expected}");
            let holds = (comparison.accepts)(actual.cmp(&expected.into()));
            (!holds).then_some(fault).into_iter().collect()
        }
        Directive::Flags(conditions) => (conditions.iter())
            .filter(|condition| !condition.holds(registers))
            .map(|condition| {
                format!(
                    "the flag is {}, expected {}",
                    condition.opposite, condition.name
                )
            })
            .collect(),
        Directive::Kept(kept) => {
            let Call { before, after, .. } = last_call?;
            let change = |register: &Register| {
                let [old, new] =
                    [before, after].map(|state| number(register.value(&state), register.width));
                (old != new)
                    .then(|| format!("the call changed {} from {old} to {new}", register.name))
            };
            kept.iter().filter_map(change).collect()
        }
        _ => Vec::new(),
    };
    if faults.is_empty() {
        Ok(())
    } else {
        Err(faults.join("; "))
    }
}

fn number(value: u16, width: usize) -> String {
    format!("{value} (0x{value:0digits$X})", digits = 2 * width)
}

fn compare_register(
    register: &Register,
    comparison: &Comparison,
    registers: &Registers,
    expected: i32,
) -> Result<(), String> {
    let (name, width) = (register.name, register.width);
    let expected = fit(expected, width).ok_or_else(|| format!("{name} cannot hold {expected}"))?;
    let actual = register.value(registers);
    if (comparison.accepts)(actual.cmp(&expected)) {
        return Ok(());
    }
    let [actual, expected] = [actual, expected].map(|value| number(value, width));
    Err(format!(
        "{name} is {actual}, expected {}{expected}",
        comparison.words
    ))
}

fn compare_memory(evidence: &Evidence<'_>, width: usize) -> Result<(), String> {
    let address = |offset: usize| offset_by(evidence.address, offset as u16);
    let expected = evidence.data;
    let actual: Vec<u8> = (0..expected.len())
        .map(|offset| evidence.spectrum.peek_at(address(offset)))
        .collect();
    let Some(first) = actual.iter().zip(expected).position(|(a, b)| a != b) else {
        return Ok(());
    };
    let first = first - first % width;
    let items = |bytes: &[u8]| {
        let values = bytes[first..].chunks(width).take(ITEMS_SHOWN);
        let values = values.map(|item| {
            item.iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | u16::from(byte))
        });
        match values.collect::<Vec<u16>>()[..] {
            [only] => number(only, width),
            ref several => {
                let hex = |value| format!("0x{value:0digits$X}", digits = 2 * width);
                several.iter().map(hex).collect::<Vec<_>>().join(" ")
            }
        }
    };
    let place = evidence
        .program
        .describe_fully(or_in_view(evidence.spectrum, address(first)));
    Err(format!(
        "memory at {place} is {}, expected {}",
        items(&actual),
        items(expected)
    ))
}
