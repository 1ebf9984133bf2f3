//! `device`, `defdevice`, `slot`, `page` and `mmu`.

use std::ops::Range;

use crate::assemble::emit::{Device, Fragment, Step};
use crate::assemble::symbols::Operands;
use crate::expression::Value;
use crate::isa::InstructionSet;
use crate::limits;
use crate::paging::{Guard, NEXT, Paging, Slot};
use crate::source::readable;
use crate::syntax::{Cursor, Parsed, Switches, mistake};

/// As RAMTOP, this asks for the usual one.
const USUAL: i32 = 0;
/// As RAMTOP, this asks for memory with no system variables in it.
const BLANK: i32 = -1;

fn device_name(cursor: &mut Cursor) -> Parsed<(String, Range<usize>)> {
    let name = cursor.name("the name of a device")?;
    Ok((readable(name.word).to_uppercase(), name.at))
}

/// `defdevice NAME, page size, pages[, first pages…]`
pub(super) fn define_device(
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let ((name, at), mut numbers) = (device_name(cursor)?, Vec::new());
    while numbers.len() < 2 || !cursor.at_end() {
        cursor.expect(b',')?;
        numbers.push(operands.number(cursor)?);
    }
    operands.log.budget.spend(limits::COSTLY_STATEMENT)?;
    let paging = Paging::new(numbers[0], numbers[1], &numbers[2..]).ok_or_else(|| {
        let (least, most, total) = (Paging::LEAST_PAGE_SIZE, limits::MEMORY, Paging::MOST_BYTES >> 20);
        let help = format!("a page has {least} to {most} bytes, all of them up to {total} MiB, and each slot starts with one of them");
        mistake(cursor.since(at.start), "there can be no such device").help(help)
    })?;
    out.step(Step::DefineDevice(Device::new(&name, paging)), at);
    Ok(())
}

/// `device NAME[, ramtop]`
pub(super) fn choose_device(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let (name, name_at) = device_name(cursor)?;
    let ramtop = cursor
        .after_comma(|cursor| operands.expression(cursor))?
        .unwrap_or(Value::number(USUAL));
    let device = operands.output.devices.named(&name);
    if device.is_none() && name != "NONE" {
        let help = "the devices are ZXSPECTRUM48, ZXSPECTRUM128 and its larger kin, ZXSPECTRUMNEXT, NOSLOT64K, NONE and those of `defdevice`";
        let unknown = mistake(name_at, format!("the device `{name}` is not supported")).help(help);
        // For another machine, what follows would only add errors. Any other name may yet be defined.
        let is_other_machine = name.starts_with("AMSTRAD");
        return Err(if is_other_machine {
            unknown.fatal()
        } else {
            unknown
        });
    }
    let switches = cursor.grammar.switches();
    if name == NEXT && switches.instructions == InstructionSet::Z80 {
        cursor.grammar.switch(Switches {
            instructions: InstructionSet::Z80N,
            ..switches
        });
    }
    let is_spectrum =
        name.starts_with("ZXSPECTRUM") && name != NEXT && Device::built_in(&name).is_some();
    out.step(
        Step::ChooseDevice(
            device,
            name,
            if is_spectrum {
                ramtop
            } else {
                Value::number(BLANK)
            },
        ),
        at,
    );
    Ok(())
}

/// Without a device, the statement is passed over with a warning.
fn device<'o>(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands<'o>,
) -> Option<&'o Device> {
    let device = operands.output.devices.ask();
    if device.is_none() {
        cursor.take_rest();
        operands
            .log
            .warn(&mistake(at, "this does nothing without a `device`"));
    }
    device
}

/// A slot by its number or its first address.
fn slot(paging: &Paging, cursor: &mut Cursor, operands: &mut Operands) -> Parsed<usize> {
    let start = cursor.at;
    let (number, count) = (operands.number(cursor)?, paging.slots.len());
    match number as u32 {
        slot if (slot as usize) < count => Ok(slot as usize),
        address if address < limits::MEMORY && address % paging.page_size == 0 => {
            Ok((address / paging.page_size) as usize)
        }
        _ => Err(mistake(
            cursor.since(start),
            format!("there is no slot {number}: they go from 0 to {}", count - 1),
        )),
    }
}

/// The first of `count` pages.
pub(super) fn page_number(
    paging: &Paging,
    count: usize,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<u32> {
    let start = cursor.at;
    let first = i64::from(operands.number(cursor)?);
    match (first..first + count as i64).find(|page| !(0..paging.pages.into()).contains(page)) {
        Some(page) => Err(mistake(
            cursor.since(start),
            format!(
                "there is no page {page}: they go from 0 to {}",
                paging.pages - 1
            ),
        )),
        None => Ok(first as u32),
    }
}

pub(super) fn choose_slot(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    if let Some(device) = device(at.clone(), cursor, operands) {
        out.step(
            Step::ChooseSlot(slot(&device.paging, cursor, operands)?),
            at,
        );
    }
    Ok(())
}

pub(super) fn page(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    if let Some(Device { paging, slot, .. }) = device(at.clone(), cursor, operands) {
        let page = page_number(paging, 1, cursor, operands)?;
        out.step(
            Step::Map(
                *slot,
                Slot {
                    page,
                    ..paging.slots[*slot]
                },
            ),
            at,
        );
    }
    Ok(())
}

/// `mmu first [last | e | w | n], page[, address]`
pub(super) fn mmu(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let Some(Device { paging, .. }) = device(at.clone(), cursor, operands) else {
        return Ok(());
    };
    let (start, first) = (cursor.at, slot(paging, cursor, operands)?);
    let guards = [
        ("e", Guard::Error),
        ("w", Guard::Warning),
        ("n", Guard::NextPage),
    ];
    let guard = guards
        .into_iter()
        .find(|(letter, _)| cursor.eat_word(letter));
    let last = if guard.is_some() || cursor.peek() == b',' {
        first
    } else {
        slot(paging, cursor, operands)?
    };
    if last < first {
        return Err(mistake(
            cursor.since(start),
            "the last slot comes before the first",
        ));
    }
    cursor.expect(b',')?;
    let first_page = page_number(paging, last - first + 1, cursor, operands)?;
    let guard = guard.map_or(Guard::None, |found| found.1);
    for (index, page) in (first..=last).zip(first_page..) {
        out.step(Step::Map(index, Slot { page, guard }), at.clone());
    }
    if cursor.eat(b',') {
        return super::placement::org(at, cursor, operands, out);
    }
    out.step(Step::WrapAround, at);
    Ok(())
}
