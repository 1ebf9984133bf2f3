//! Puts linked sections into a device's memory.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::device::{Device, PAGE};
use crate::link::{Image, Linked, View};
use crate::object::{Action, Opening, Unit, Verb};
use crate::source::Span;

impl Device {
    pub fn fill(&mut self, linked: Linked) {
        let Linked {
            section,
            view,
            bytes,
            ..
        } = linked;
        let Some(address) = linked.address.filter(|_| section.attributes.stored()) else {
            return;
        };
        let is_paged_by_source = matches!(view, View::Device { .. });
        if self.is_128k && !(is_paged_by_source && section.opening != Opening::Named) {
            for run in view.runs(address, bytes.len() as u32) {
                let bytes = &bytes[run.bytes.start as usize..run.bytes.end as usize];
                let place = run
                    .bank
                    .map(|bank| usize::from(bank) * PAGE + run.address as usize % PAGE);
                match place.and_then(|place| self.memory.get_mut(place..place + bytes.len())) {
                    Some(memory) => memory.copy_from_slice(bytes),
                    None => self.write_around(run.address, bytes, &[]),
                }
            }
        } else if is_paged_by_source || view.is_usual(address, bytes.len() as u32) {
            self.write_around(address, bytes, &section.gaps);
        } else {
            self.left_out = Some(section.name.clone());
        }
    }
}

/// A directive saves memory as its own source has filled it so far. The other sources of the
/// program are all there too, whatever their order on the command line.
#[derive(Default)]
pub(super) struct Companions {
    /// The objects and devices for which that has been done.
    loaded: FxHashSet<(*const Unit, Vec<u8>)>,
}

impl Companions {
    pub fn load(
        &mut self,
        image: &Image,
        unit: &Unit,
        action: &Action,
        (device, name): (&mut Device, &[u8]),
    ) {
        let sets_up = matches!(action.verb, Verb::Device | Verb::Map | Verb::MapOnwards);
        if !sets_up && self.loaded.insert((unit, name.to_vec())) {
            let others = image
                .linked()
                .filter(|linked| !std::ptr::eq(linked.unit, unit));
            others.for_each(|linked| device.fill(linked));
        }
        if matches!(action.verb, Verb::SaveSnapshot | Verb::TapeProgram)
            && !unit.saves_in_order
            && unit
                .actions
                .last()
                .is_some_and(|last| root(unit, last.span) == root(unit, action.span))
        {
            later_files(image, unit, action)
                .into_iter()
                .for_each(|linked| device.fill(linked));
        }
    }
}

/// The context of the file on the command line that a span was reached from.
fn root(unit: &Unit, span: Span) -> u32 {
    let outermost = unit.sources.chain(span).last();
    outermost.map_or(span.context, |context| context.from.context)
}

/// The other dialects read several files as one object. These are the sections of the files after
/// the action's own, but for any that would replace bytes which are there already.
fn later_files<'a>(image: &'a Image, unit: &'a Unit, action: &Action) -> Vec<Linked<'a>> {
    let own = root(unit, action.span);
    let statements = unit.statements.iter().rev();
    let later = statements.take_while(|statement| root(unit, statement.span) > own);
    let first = later
        .map(|it| it.section as usize)
        .min()
        .unwrap_or(usize::MAX);
    let sections = image.linked().filter(move |it| std::ptr::eq(it.unit, unit));
    let sections: Vec<Linked> = sections.collect();
    let places = |linked: &Linked| -> Vec<Range<u32>> {
        let runs = linked.address.map(|at| linked.view.runs(at, linked.size()));
        runs.iter().flatten().map(|run| run.places()).collect()
    };
    let (earlier, later) = sections.split_at(first.min(sections.len()));
    let taken: Vec<Range<u32>> = earlier
        .iter()
        .filter(|_| !later.is_empty())
        .flat_map(places)
        .collect();
    let is_clear = |new: &Range<u32>| {
        taken
            .iter()
            .all(|old| old.end <= new.start || new.end <= old.start)
    };
    let clear = later
        .iter()
        .filter(|linked| places(linked).iter().all(is_clear));
    clear.copied().collect()
}
