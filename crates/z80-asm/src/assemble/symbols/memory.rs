//! What expressions can ask of memory: the bytes at an address, and the page that it lies in.

use super::Graph;
use crate::assemble::emit::Emitter;
use crate::expression::{Operator, Value};
use crate::limits;
use crate::object::Section;
use crate::paging::{NO_DEVICE, OUTSIDE, Paging};

/// The page, the stored address and the stored page of a symbol that is being defined.
#[cold]
pub(super) fn locate(value: Value, output: &Emitter, graph: &mut Graph) -> [Value; 3] {
    let page = match output.sections.displaced_page() {
        Some(page) => Value::number(page as i32),
        None => page_at(value, output, graph),
    };
    [
        page,
        output.sections.stored_here(),
        page_at(output.sections.stored_here(), output, graph),
    ]
}

pub(super) fn page_at(address: Value, output: &Emitter, graph: &mut Graph) -> Value {
    let Some(device) = output.devices.ask() else {
        return Value::number(NO_DEVICE);
    };
    let paging = &device.paging;
    if let Some(address) = address.as_number() {
        return Value::number(
            paging
                .page_at(address as u32)
                .map_or(OUTSIDE, |page| page as i32),
        );
    }
    let mut page = Value::number(OUTSIDE);
    for (slot, first) in paging
        .slots
        .iter()
        .zip((0..).step_by(paging.page_size as usize))
    {
        let end = (first + paging.page_size as i32).min(limits::MEMORY as i32);
        let above = graph.apply(Operator::GreaterOrEqual, address, Value::number(first));
        let below = graph.apply(Operator::Less, address, Value::number(end));
        let within = graph.apply(Operator::And, above, below);
        let change = graph.apply(
            Operator::When,
            within,
            Value::number(slot.page as i32 - OUTSIDE),
        );
        page = graph.apply(Operator::Add, page, change);
    }
    page
}

/// The byte that the source has so far put at an address. `work` counts the sections searched.
pub(super) fn byte_at(
    address: u16,
    output: &Emitter,
    graph: &mut Graph,
    work: &mut usize,
) -> Value {
    let (flat, device) = (Paging::flat(), output.devices.ask());
    let place = device
        .map_or(&flat, |device| &device.paging)
        .place_of(address);
    let found = output
        .sections
        .all()
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, section)| {
            *work += 1 + section.gaps.len() / 16;
            let paging = match (output.devices.of_section(index), device) {
                (Some(then), Some(now)) if then.name == now.name => &then.paging,
                (None, None) => &flat,
                _ => return None,
            };
            Some((section, offset_of(place, section, paging)?))
        });
    let Some((section, offset)) = found else {
        return Value::ZERO;
    };
    let before = &section.patches[..section
        .patches
        .partition_point(|patch| patch.offset <= offset)];
    let Some(patch) = before
        .last()
        .filter(|patch| offset < patch.offset + patch.field.width() as u32)
    else {
        return Value::number(section.bytes[offset as usize].into());
    };
    let shifted = graph.apply(
        Operator::ShiftRight,
        patch.value,
        Value::number(8 * (offset - patch.offset) as i32),
    );
    graph.apply(Operator::And, shifted, Value::number(0xFF))
}

/// Which of a section's bytes was the last to go to a place in the device.
fn offset_of(place: u32, section: &Section, paging: &Paging) -> Option<u32> {
    let runs = paging.runs(section.attributes.at?, section.size());
    let offsets = runs.filter_map(|run| {
        Some(run.bytes.start + place.checked_sub(run.place)?)
            .filter(|offset| run.bytes.contains(offset))
    });
    offsets
        .filter(|offset| !section.gaps.iter().any(|gap| gap.contains(offset)))
        .last()
}
