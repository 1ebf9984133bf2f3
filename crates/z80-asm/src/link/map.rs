//! The map: where everything went, what is free and what was dropped.

use std::fmt::Write;
use std::ops::Range;

use zxkit_zx_model::Bank;
use zxkit_zx_model::memory::{BANK_BYTES, DEFAULT_BANKS};

use super::image::{Image, Linked};
use super::pack::Space;
use super::place::{CONTENDED, shown};
use super::view::{self, View};
use crate::object::{Attributes, Banking};

fn attributes(attributes: Attributes) -> String {
    let alignment = format!("align {}", 1_u32 << attributes.align_bits);
    let words = [
        (attributes.at.is_some(), "fixed"),
        (attributes.bank == Banking::Chosen, "banked"),
        (attributes.align_bits > 0, &alignment),
        (attributes.page, "page"),
        (attributes.uncontended, "uncontended"),
        (attributes.uninit, "uninit"),
        (attributes.compressed, "compressed"),
    ];
    words
        .iter()
        .filter(|word| word.0)
        .map(|word| word.1)
        .collect::<Vec<_>>()
        .join(", ")
}

impl Image {
    /// The free memory. In a program with banks it is cut at their ends, and has all eight.
    fn gaps(&self) -> Vec<(Option<Bank>, Range<u32>)> {
        let in_view = self.free_ranges().into_iter();
        if !self.has_banks() {
            return in_view.map(|gap| (None, gap)).collect();
        }
        let runs = in_view.flat_map(|gap| View::Usual.runs(gap.start, gap.len() as u32));
        let mut gaps: Vec<_> = runs.map(|run| (run.bank, run.addresses())).collect();
        for bank in view::hidden_banks().filter(|_| self.foreign_section().is_none()) {
            let mut space = Space::new(&[view::PAGED]);
            view::in_bank(&self.taken, bank).for_each(|range| space.take(range));
            gaps.extend(space.0.into_iter().map(|gap| (Some(bank), gap)));
        }
        gaps
    }

    /// A table of the sections and free memory by address, the dropped sections, and totals.
    pub fn map_file(&self) -> String {
        let all: Vec<Linked> = self.linked().filter(|linked| linked.size() > 0).collect();
        let name_width = all
            .iter()
            .map(|linked| linked.section.name.len())
            .max()
            .unwrap_or(0)
            .clamp(7, 60);
        let file_width = all
            .iter()
            .map(|linked| linked.unit.file_name().len())
            .max()
            .unwrap_or(0)
            .clamp(4, 200);
        let row = |place: &str, size: &str, name: &str, file: &str, more: &str| {
            format!("{place:13}  {size:>5}  {name:name_width$}  {file:file_width$}  {more}")
                .trim_end()
                .to_owned()
                + "\n"
        };
        let section_row = |place: &str, linked: &Linked| {
            let Linked { unit, section, .. } = linked;
            row(
                place,
                &linked.size().to_string(),
                &section.name,
                unit.file_name(),
                &attributes(section.attributes),
            )
        };
        let free = self.free_ranges();
        let free_rows = self.gaps().into_iter().map(|(bank, gap)| {
            let text = row(&shown(&gap), &gap.len().to_string(), "(free)", "", "");
            (bank, gap.start, text)
        });
        let placed_rows = all.iter().filter_map(|linked| {
            let start = linked.address?;
            let text = section_row(&shown(&(start..start + linked.size())), linked);
            Some((linked.view.bank_at(start), start, text))
        });
        let mut rows: Vec<_> = placed_rows.chain(free_rows).collect();
        let position = |&(bank, start, _): &(Option<Bank>, u32, String)| match self.has_banks() {
            true => {
                let usual = DEFAULT_BANKS.iter().position(|&it| Some(it) == bank);
                let rank = bank.map(|bank| (usual.is_none(), usual, bank));
                (rank, start % BANK_BYTES as u32)
            }
            false => (None, start),
        };
        rows.sort_by_key(position);

        let mut map = row("Addresses", "Bytes", "Section", "File", "Attributes");
        let mut heading = None;
        for (bank, _, text) in rows {
            if let Some(bank) = bank.filter(|_| self.has_banks() && bank != heading) {
                let _ = writeln!(map, "\nBank {bank}:");
                heading = Some(bank);
            }
            map += &text;
        }
        let dropped: Vec<&Linked> = all
            .iter()
            .filter(|linked| linked.address.is_none())
            .collect();
        if !dropped.is_empty() {
            map += "\nDropped, as nothing refers to them:\n";
            map.extend(dropped.iter().map(|linked| section_row("", linked)));
        }
        let placed = |stored: bool| {
            self.sections
                .iter()
                .filter(|section| section.stored == stored)
                .map(|section| u64::from(section.size))
                .sum::<u64>()
        };
        let free_within = |Range { start, end }: Range<u32>| -> u32 {
            free.iter()
                .map(|gap| gap.end.min(end).saturating_sub(gap.start.max(start)))
                .sum()
        };
        let _ = writeln!(
            map,
            "\nStored {}, uninitialised {}, dropped {}, free {} ({} contended; largest gap {})",
            placed(true),
            placed(false),
            dropped
                .iter()
                .map(|linked| linked.section.bytes.len())
                .sum::<usize>(),
            free_within(0..u32::MAX),
            free_within(CONTENDED),
            free.iter().map(ExactSizeIterator::len).max().unwrap_or(0),
        );
        let hidden = (self.gaps().into_iter())
            .filter(|(bank, _)| bank.is_some_and(|bank| !DEFAULT_BANKS.contains(&bank)));
        if let spare @ 1.. = hidden.map(|(_, gap)| gap.len()).sum::<usize>() {
            let _ = writeln!(map, "Free in banks 1, 3, 4, 6 and 7: {spare}");
        }
        map
    }
}
