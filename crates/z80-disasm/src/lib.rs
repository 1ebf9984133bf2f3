//! Source that assembles back to a program's bytes. `load` finds them in a tape or snapshot,
//! `trace` tells code from data, `names` chooses
//! the labels, and `write` lays out the text.
//!
//! This crate is the inside of the `zxkit` command. Other programs should not depend on it.

#![doc(hidden)]

mod load;
mod names;
mod trace;
mod write;

use zxkit_z80_isa::{Decoded, InstructionSet, decode};
use zxkit_zx_model::Address;

/// Bytes that lie together in memory. They must not run past its end.
#[derive(Clone, Debug)]
pub struct Region {
    pub start: Address,
    pub bytes: Vec<u8>,
    /// A comment to put above it. It must be one line.
    pub title: Option<String>,
}

/// What to make of the bytes that no known path leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unreached {
    #[default]
    Data,
    /// They are code if they read as a routine and nothing uses them as data.
    Guess,
    /// Every byte is code, and no flow is followed.
    Code,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Where several have one address, a jump stays in its own region or else goes to the first.
    pub regions: Vec<Region>,
    /// Where it starts, for the `end` line.
    pub start: Option<Address>,
    /// Places that are known to be code.
    pub entries: Vec<Address>,
    /// Places that are code if they read as a routine.
    pub hints: Vec<Address>,
    /// Of several names for an address, the first is used.
    pub symbols: Vec<(String, Address)>,
    pub unreached: Unreached,
    pub set: InstructionSet,
}

/// A byte of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Spot {
    region: usize,
    offset: usize,
}

impl Program {
    pub fn source(&self) -> String {
        let roles = trace::roles(self);
        write::source(self, &roles, &names::Names::new(self, &roles))
    }

    pub fn holds(&self, address: Address) -> bool {
        self.find(address).is_some()
    }

    /// Whether two regions have a byte at the same place.
    pub fn overlaps(&self) -> bool {
        let count = self.regions.len();
        let starts_in = |one: usize, other| {
            one != other && self.in_region(other, self.regions[one].start).is_some()
        };
        (0..count).any(|one| (0..count).any(|other| starts_in(one, other)))
    }

    fn in_region(&self, region: usize, address: Address) -> Option<Spot> {
        let Region { start, bytes, .. } = &self.regions[region];
        let offset = usize::from(address.value.checked_sub(start.value)?);
        (offset < bytes.len() && start.shares_bank(address)).then_some(Spot { region, offset })
    }

    fn find(&self, address: Address) -> Option<Spot> {
        (0..self.regions.len()).find_map(|region| self.in_region(region, address))
    }

    /// What code in a region means by an address.
    fn seen_from(&self, region: usize, address: u16) -> Option<Spot> {
        (self.in_region(region, address.into())).or_else(|| self.find(address.into()))
    }

    fn address(&self, spot: Spot) -> Address {
        self.regions[spot.region]
            .start
            .wrapping_add(spot.offset as u16)
    }

    fn bytes_from(&self, spot: Spot) -> &[u8] {
        &self.regions[spot.region].bytes[spot.offset..]
    }

    fn instruction(&self, spot: Spot) -> Decoded {
        decode(self.bytes_from(spot), self.address(spot).value, self.set)
    }
}
