//! The map: where everything went, what is free and what was dropped.

use std::fmt::Write;
use std::ops::Range;

use super::image::{Image, Linked};
use super::place::shown;
use crate::object::Attributes;

fn attributes(attributes: Attributes) -> String {
    let alignment = format!("align {}", 1_u32 << attributes.align_bits);
    let words = [
        (attributes.at.is_some(), "fixed"),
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
        let free_rows = free.iter().map(|gap| {
            (
                gap.start,
                row(&shown(gap), &gap.len().to_string(), "(free)", "", ""),
            )
        });
        let placed_rows = all.iter().filter_map(|linked| {
            let start = linked.address?;
            Some((
                start,
                section_row(&shown(&(start..start + linked.size())), linked),
            ))
        });
        let mut rows: Vec<(u32, String)> = placed_rows.chain(free_rows).collect();
        rows.sort_by_key(|row| row.0);

        let mut map = row("Addresses", "Bytes", "Section", "File", "Attributes");
        map.extend(rows.into_iter().map(|row| row.1));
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
            free_within(0x4000..0x8000),
            free.iter().map(ExactSizeIterator::len).max().unwrap_or(0),
        );
        map
    }
}
