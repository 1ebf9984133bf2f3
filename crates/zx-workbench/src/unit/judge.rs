//! Compares what a test expects with the machine, and words the difference.

use zxkit_spectrum::{Registers, Spectrum};

use super::places::Register;
use super::syntax::{Comparison, Directive, Width};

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
    /// The address that the directive names, and how to speak of any address.
    pub address: u16,
    pub describe: &'a dyn Fn(u16) -> String,
    /// The directive's assembled values.
    pub data: &'a [u8],
}

/// A directive's one value, which was assembled in 32 bits.
pub(super) fn value(data: &[u8]) -> Result<i32, String> {
    let bytes = data.try_into().map_err(|_| "this takes one value")?;
    Ok(i32::from_le_bytes(bytes))
}

/// Why the expectation is not met, if it is not.
pub(super) fn judge(directive: &Directive, evidence: &Evidence<'_>) -> Result<(), String> {
    let registers = evidence.spectrum.registers();
    let last_call = evidence
        .last_call
        .ok_or("there has been no `call` for this to be about");
    let faults: Vec<String> = match directive {
        Directive::Register(register, comparison) => {
            return compare_register(register, comparison, registers, value(evidence.data)?);
        }
        Directive::Memory(_, width) => return compare_memory(evidence, *width),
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

fn number(value: u32, width: Width) -> String {
    format!("{value} (0x{value:0digits$X})", digits = 2 * width)
}

fn compare_register(
    register: &Register,
    comparison: &Comparison,
    registers: &Registers,
    expected: i32,
) -> Result<(), String> {
    let (name, width) = (register.name, register.width);
    let range = 1 << (8 * width);
    if !(-range / 2..range).contains(&expected) {
        return Err(format!("{name} cannot hold {expected}"));
    }
    let (actual, expected) = (register.value(registers), expected.rem_euclid(range) as u32);
    if (comparison.accepts)(actual.cmp(&expected)) {
        return Ok(());
    }
    let [actual, expected] = [actual, expected].map(|value| number(value, width));
    Err(format!(
        "{name} is {actual}, expected {}{expected}",
        comparison.words
    ))
}

fn compare_memory(evidence: &Evidence<'_>, width: Width) -> Result<(), String> {
    let address = |offset: usize| evidence.address.wrapping_add(offset as u16);
    let expected = evidence.data;
    let actual: Vec<u8> = (0..expected.len())
        .map(|offset| evidence.spectrum.peek(address(offset)))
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
                .fold(0, |sum, &byte| sum << 8 | u32::from(byte))
        });
        match values.collect::<Vec<u32>>()[..] {
            [only] => number(only, width),
            ref several => {
                let hex = |value| format!("0x{value:0digits$X}", digits = 2 * width);
                several.iter().map(hex).collect::<Vec<_>>().join(" ")
            }
        }
    };
    let place = (evidence.describe)(address(first));
    Err(format!(
        "memory at {place} is {}, expected {}",
        items(&actual),
        items(expected)
    ))
}
