//! Places the sections that ask for a bank of a 128K.

use std::ops::Range;

use zxkit_zx_model::memory::{self, BANK_BYTES, BANKS, MIDDLE_BANK};
use zxkit_zx_model::{Bank, Model, Page, Paging};

use super::Linker;
use super::pack::{self, Request, Space};
use super::place::{CONTENDED, bytes, shown};
use super::view::{self, PAGED, View};
use crate::limits::MEMORY;
use crate::object::{Attributes, Banking};

const SLOT: u32 = BANK_BYTES as u32;
/// The banks for `banked` sections, best first. A program may well use bank 7 as its second
/// screen without saying so, and bank 2 is where its unbanked code will grow.
const CHOICES: [Bank; 7] = [1, 3, 4, 6, 0, 7, MIDDLE_BANK];

/// The memory that no section has yet.
pub(super) struct Free {
    /// For sections with no bank, by address.
    pub in_view: Space,
    /// By place.
    banks: Space,
}

impl Free {
    pub fn new(regions: &[Range<u32>]) -> Self {
        let whole = |bank| {
            let start = view::place_in(Some(bank), 0);
            start..start + SLOT
        };
        Self {
            in_view: Space::new(regions),
            banks: Space::new(&Vec::from_iter((0..BANKS as Bank).map(whole))),
        }
    }

    pub fn take(&mut self, view: &View, address: u32, size: u32) {
        for run in view.runs(address, size) {
            self.banks.take(run.places());
            if let Some(start) = view::usual_address(run.place) {
                self.in_view.take(start..start + run.bytes.len() as u32);
            }
        }
    }

    /// The gaps of some banks, with the first bank at 0xC000, the next at 0x1C000 and so on.
    /// Bank 2 is offered to `banked` sections only as far as the layout's memory covers it.
    fn side_by_side(&self, banks: &[Bank], is_chosen: bool) -> Space {
        let mut gaps = Vec::new();
        for (&bank, base) in banks.iter().zip((0..).step_by(MEMORY as usize)) {
            let moved = |by: u32| move |gap: Range<u32>| gap.start + by..gap.end + by;
            if is_chosen && bank == MIDDLE_BANK {
                let home = u32::from(memory::home(bank));
                let in_view = self.in_view.within(home..home + SLOT);
                gaps.extend(in_view.map(moved(base + PAGED.start - home)));
            } else {
                gaps.extend(view::in_bank(&self.banks, bank).map(moved(base)));
            }
        }
        Space(gaps)
    }
}

/// Whether some model can show a bank in a slot, if only in the +3's modes without a ROM.
fn can_show(bank: Bank, slot: u32) -> bool {
    let mut pagings = (0..8).map(|plus3| Paging { main: 0, plus3 }.with_top_bank(bank));
    pagings.any(|paging| paging.slots().get(slot as usize) == Some(&Page::Ram(bank)))
}

/// A compressed section that unpacks to below 0xC000 keeps its packed bytes in the bank.
fn keeps_packed_in_bank(attributes: Attributes) -> bool {
    let Some(at) = attributes.at.filter(|&at| at < PAGED.start) else {
        return false;
    };
    let is_home = |bank: u8| memory::fixed_bank(at as u16) == Some(bank.into());
    attributes.compressed && !matches!(attributes.bank, Banking::Fixed(bank) if is_home(bank))
}

impl Linker<'_> {
    pub(super) fn banking(&self, index: usize) -> Banking {
        let (_, section) = self.sections[index];
        let owner = self.sections[index - usize::from(section.holds_packed)].1;
        match keeps_packed_in_bank(owner.attributes) == section.holds_packed {
            true => owner.attributes.bank,
            false => Banking::Plain,
        }
    }

    /// Whether the source has settled both its address and its bank.
    pub(super) fn is_fixed(&self, index: usize) -> bool {
        self.sections[index].1.attributes.at.is_some() && self.banking(index) != Banking::Chosen
    }

    /// Gives each section with a numbered bank its view, and tells whether the program has banks.
    pub(super) fn view_banks(&mut self, live: &[bool]) -> bool {
        let mut any = false;
        for (index, &is_live) in live.iter().enumerate() {
            let (section, banking) = (self.sections[index].1, self.banking(index));
            let at = section.attributes.at.unwrap_or(PAGED.start);
            if let Banking::Fixed(bank) = banking {
                let (bank, slot) = (bank.into(), at / SLOT);
                self.views[index] = View::Bank { bank, slot };
            }
            let is_paged = banking != Banking::Plain && at >= PAGED.start;
            any |= is_live && (is_paged || !self.views[index].is_usual(at, section.size()));
        }
        any
    }

    /// Why a fixed section cannot lie where it does, as far as banks go.
    pub(super) fn misfit_in_bank(&self, index: usize, addresses: Range<u32>) -> Option<String> {
        if let View::Bank { bank, slot } = self.views[index] {
            let end = (slot + 1) * SLOT;
            if !can_show(bank, slot) {
                return Some(format!(
                    "cannot be in bank {bank}, which no Spectrum shows there; any bank can be at {}",
                    shown(&PAGED)
                ));
            } else if addresses.end > end {
                let excess = bytes(addresses.end - end);
                return Some(format!("runs {excess} past the end of bank {bank}"));
            }
        }
        let runs = self.views[index].runs(addresses.start, addresses.len() as u32);
        let mut banks = runs.iter().filter_map(|run| view::bank_of(run.place));
        let (bank, _) = banks.find(|&(bank, _)| !Model::is_never_contended(bank))?;
        (self.sections[index].1.attributes.uncontended).then(|| match self.views[index] {
            View::Usual => format!("is not clear of contended memory, {}", shown(&CONTENDED)),
            _ => contended(bank),
        })
    }

    /// Each bank's sections follow one another from 0xC000, in the order written if they can.
    pub(super) fn place_in_numbered_banks(
        &mut self,
        floating: &[usize],
        free: &mut Free,
    ) -> Option<()> {
        for bank in 0..BANKS as u8 {
            let mut group = floating.to_vec();
            group.retain(|&index| self.banking(index) == Banking::Fixed(bank));
            for &index in &group {
                if self.sections[index].1.attributes.uncontended
                    && !Model::is_never_contended(bank.into())
                {
                    self.fail(index, contended(bank.into()));
                }
            }
            self.place_in(&group, &[bank.into()], free)?;
        }
        Some(())
    }

    /// Those with the least choice go first: a fixed address, and then `uncontended`.
    pub(super) fn place_in_chosen_banks(
        &mut self,
        floating: &[usize],
        free: &mut Free,
    ) -> Option<()> {
        let mut groups: Vec<(Vec<usize>, bool)> = Vec::new();
        let (mut fast, mut others) = (Vec::new(), Vec::new());
        for &index in floating
            .iter()
            .filter(|&&it| self.banking(it) == Banking::Chosen)
        {
            let attributes = self.sections[index].1.attributes;
            match (attributes.at, attributes.uncontended) {
                (Some(_), uncontended) => groups.push((vec![index], uncontended)),
                (None, true) => fast.push(index),
                (None, false) => others.push(index),
            }
        }
        groups.sort_by_key(|&(_, uncontended)| !uncontended);
        for (group, uncontended) in groups.into_iter().chain([(fast, true), (others, false)]) {
            let mut banks = CHOICES.to_vec();
            banks.retain(|&bank| !uncontended || Model::is_never_contended(bank));
            self.place_in(&group, &banks, free)?;
        }
        Some(())
    }

    fn place_in(&mut self, group: &[usize], banks: &[Bank], free: &mut Free) -> Option<()> {
        let Some(&first) = group.first() else {
            return Some(());
        };
        let is_chosen = self.banking(first) == Banking::Chosen;
        let mut space = free.side_by_side(banks, is_chosen);
        if let Some(at) = self.sections[first].1.attributes.at {
            if !PAGED.contains(&at) {
                self.fail(
                    first,
                    format!("is `banked`, so it has to lie in {}", shown(&PAGED)),
                );
                return None;
            }
            let size = self.rooms[first].size.max(1);
            let starts = (at..).step_by(MEMORY as usize).take(banks.len());
            space = Space(
                starts
                    .flat_map(|start| space.within(start..start + size))
                    .collect(),
            );
        }
        let everywhere = PAGED.start..banks.len() as u32 * MEMORY;
        let requests = group.iter().map(|&index| Request {
            leads: !is_chosen,
            ..self.request(index, everywhere.clone())
        });
        let requests: Vec<Request> = requests.collect();
        let places = pack::pack(&requests, &space).map_err(|failure| {
            let why = shortage(&requests, &space, &failure);
            let what = format!("does not fit in {}: {why}", listed(banks));
            self.fail(group[failure.request], what);
        });
        for (&index, place) in group.iter().zip(places.ok()?) {
            // An empty section may be at the very end of its bank.
            let nth = (place - PAGED.start) / MEMORY;
            let (bank, address) = (banks[nth as usize], place - nth * MEMORY);
            let slot = PAGED.start / SLOT;
            self.views[index] = View::Bank { bank, slot };
            self.addresses[index] = self.sections[index].1.attributes.at.or(Some(address));
            free.take(&self.views[index], address, self.rooms[index].size);
        }
        Some(())
    }
}

fn contended(bank: Bank) -> String {
    let models = Model::ALL.into_iter();
    let models = models.filter(|model| model.is_128k() && model.is_contended(Page::Ram(bank)));
    format!(
        "is `uncontended`, but bank {bank} is contended on the {}; only banks 0 and 2 never are",
        joined(models.map(|model| model.title().into()).collect(), "and")
    )
}

fn shortage(requests: &[Request], space: &Space, failure: &pack::Failure) -> String {
    let needed: u64 = requests.iter().map(|it| u64::from(it.size)).sum();
    let there = u64::from(space.bytes_within(&(0..u32::MAX)));
    match requests[failure.request].size {
        size if size > SLOT => format!(
            "a bank has {SLOT} bytes, so it is {} too long",
            bytes(size - SLOT)
        ),
        _ if needed > there => format!(
            "the sections need {needed} bytes and there are {there}: {} too many",
            needed - there
        ),
        _ => format!(
            "the largest gap left for it has {}",
            bytes(failure.largest_gap)
        ),
    }
}

fn listed(banks: &[Bank]) -> String {
    let mut banks = banks.to_vec();
    banks.sort_unstable();
    format!(
        "bank {}",
        joined(banks.iter().map(Bank::to_string).collect(), "or")
    )
}

/// Such as `0, 1 or 2`.
fn joined(mut words: Vec<String>, conjunction: &str) -> String {
    let last = words.pop().unwrap_or_default();
    match words.is_empty() {
        true => last,
        false => format!("{} {conjunction} {last}", words.join(", ")),
    }
}
