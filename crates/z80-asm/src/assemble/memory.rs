//! What expressions can ask of memory: the bytes at an address, and where a label lies.

use std::ops::Range;

use super::Assembler;
use super::devices::Device;
use crate::expression::{Operator, Value};
use crate::limits;
use crate::object::Section;
use crate::paging::Paging;
use crate::syntax::{Cursor, Parsed, mistake};

/// The pages that sjasmplus gives where there is no device, and outside memory.
const NO_DEVICE: i32 = 0x7F00;
const OUTSIDE: i32 = 0x7F80;

/// What `$$`, `$$$` and `$$$$` ask.
#[derive(Clone, Copy)]
pub(super) enum Whereabouts {
    Page,
    StoredAddress,
    StoredPage,
}

impl Assembler<'_> {
    /// `$`, or more dollars with or without a label.
    pub(super) fn dollar(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let start = cursor.at;
        let count = cursor
            .rest()
            .iter()
            .take_while(|&&byte| byte == b'$')
            .count();
        cursor.advance(count);
        let asked = match count {
            1 => return Ok(self.output.statement_start),
            2 => Whereabouts::Page,
            3 => Whereabouts::StoredAddress,
            4 => Whereabouts::StoredPage,
            _ => {
                return Err(mistake(
                    cursor.since(start),
                    "there can be at most four `$` together",
                ));
            }
        };
        if cursor.at == cursor.taken && !cursor.peek_word().is_empty() {
            let symbol = self.symbol(cursor.word());
            self.names.states[symbol as usize].used = true;
            self.locate_labels();
            return Ok(self.whereabouts_of(symbol, asked, cursor.since(start)));
        }
        let running = self.output.statement_start;
        let emitted = self.here().offset.wrapping_sub(running.offset);
        let stored = self.stored_here().plus(emitted.wrapping_neg());
        Ok(match asked {
            Whereabouts::StoredAddress => stored,
            Whereabouts::Page if self.output.displaced_page.is_some() => self.running_page(running),
            _ => self.page_at(stored),
        })
    }

    /// Few sources ask where their labels lie, so that is noted only once one has.
    pub(super) fn locate_labels(&mut self) {
        self.devices.ask();
        self.guesses.start_again |= !std::mem::replace(&mut self.hindsight.locates_labels, true);
    }

    /// The answers, in the order of [`Whereabouts`], for a symbol that is being defined.
    pub(super) fn locate(&mut self, value: Value) -> [Value; 3] {
        let stored = self.stored_here();
        [self.running_page(value), stored, self.page_at(stored)]
    }

    fn running_page(&mut self, address: Value) -> Value {
        match self.output.displaced_page {
            Some(page) => Value::number(page as i32),
            None => self.page_at(address),
        }
    }

    fn page_at(&mut self, address: Value) -> Value {
        let Some(Device { paging, .. }) = self.devices.ask().cloned() else {
            return Value::number(NO_DEVICE);
        };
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
            let above = self.apply(Operator::GreaterOrEqual, address, Value::number(first));
            let below = self.apply(Operator::Less, address, Value::number(end));
            let within = self.apply(Operator::And, above, below);
            let change = self.apply(
                Operator::When,
                within,
                Value::number(slot.page as i32 - OUTSIDE),
            );
            page = self.apply(Operator::Add, page, change);
        }
        page
    }

    /// The word or byte that the source has so far put at an address.
    pub(super) fn read_memory(
        &mut self,
        address: i32,
        width: i32,
        at: Range<usize>,
    ) -> Parsed<Value> {
        if !(0..=limits::MEMORY as i32 - width).contains(&address) {
            return Err(mistake(
                at,
                format!("reading at {address} reaches outside memory"),
            ));
        }
        let low = self.byte_at(address as u16);
        if width == 1 {
            return Ok(low);
        }
        let high = self.byte_at(address as u16 + 1);
        let high = self.apply(Operator::ShiftLeft, high, Value::number(8));
        Ok(self.apply(Operator::Or, low, high))
    }

    fn byte_at(&mut self, address: u16) -> Value {
        let (flat, device) = (Paging::flat(), self.devices.ask().cloned());
        let place = device
            .as_ref()
            .map_or(&flat, |device| &device.paging)
            .place_of(address);
        let (history, work) = (&self.devices.history, &mut self.reader.work);
        let mut sections = self.unit.sections.iter().enumerate().rev();
        let found = sections.find_map(|(index, section)| {
            *work += 1 + section.gaps.len() / 16;
            let then = &history[history.partition_point(|change| change.0 <= index) - 1].1;
            let paging = match (then, &device) {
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
        let covering = before
            .last()
            .filter(|patch| offset < patch.offset + patch.field.width() as u32);
        let Some(patch) = covering else {
            return Value::number(section.bytes[offset as usize].into());
        };
        let bits = Value::number(8 * (offset - patch.offset) as i32);
        let shifted = self.apply(Operator::ShiftRight, patch.value, bits);
        self.apply(Operator::And, shifted, Value::number(0xFF))
    }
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
