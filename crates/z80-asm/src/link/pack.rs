//! Fits sections into free memory.
//!
//! The first try gives a tidy program: entry point first, stored bytes together, all as low as can
//! be. If that fails, the hardest sections go first, and then each section that finds no room is
//! moved ahead of the others for the next try.

use std::cmp::Reverse;
use std::ops::Range;

pub(super) const PAGE: u32 = 256;
/// Tries, times the sections in each.
const EFFORT: usize = 200_000;

pub(super) struct Request {
    pub size: u32,
    /// The part of that which is due to long jumps. Were it to change the order, they would not settle.
    pub growth: u32,
    pub alignment: u32,
    pub in_one_page: bool,
    /// It is shut out of memory that others may use.
    pub restricted: bool,
    pub stored: bool,
    /// It would rather come first, and in the order given.
    pub leads: bool,
    pub within: Range<u32>,
}

impl Request {
    fn fits_at(&self, address: u32) -> bool {
        !self.in_one_page || address % PAGE + self.size <= PAGE
    }

    fn lowest_in(&self, gap: &Range<u32>) -> Option<u32> {
        let mut address = gap
            .start
            .max(self.within.start)
            .next_multiple_of(self.alignment);
        if !self.fits_at(address) {
            address = address.next_multiple_of(PAGE);
        }
        (address + self.size <= gap.end.min(self.within.end)).then_some(address)
    }

    fn highest_in(&self, gap: &Range<u32>) -> Option<u32> {
        let aligned = |address: u32| address - address % self.alignment;
        let mut address = aligned(gap.end.min(self.within.end).checked_sub(self.size)?);
        if !self.fits_at(address) {
            address = aligned(address - address % PAGE + PAGE - self.size);
        }
        (address >= gap.start.max(self.within.start)).then_some(address)
    }

    /// Sorts the hardest to place first.
    fn ease(&self) -> impl Ord + use<> {
        (
            Reverse(self.alignment),
            !self.in_one_page,
            Reverse(self.size.saturating_sub(self.growth)),
        )
    }
}

/// Free memory, as ranges in order that do not touch.
#[derive(Clone, Default)]
pub(super) struct Space(pub Vec<Range<u32>>);

impl Space {
    pub fn new(ranges: &[Range<u32>]) -> Self {
        let mut ranges: Vec<Range<u32>> = ranges
            .iter()
            .filter(|range| !range.is_empty())
            .cloned()
            .collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            if touches {
                last.end = last.end.max(next.end);
            }
            touches
        });
        Self(ranges)
    }

    pub fn take(&mut self, taken: Range<u32>) {
        let first = self.0.partition_point(|gap| gap.end <= taken.start);
        let last = self.0.partition_point(|gap| gap.start < taken.end);
        if first < last && !taken.is_empty() {
            let left = [
                self.0[first].start..taken.start,
                taken.end..self.0[last - 1].end,
            ];
            self.0
                .splice(first..last, left.into_iter().filter(|gap| !gap.is_empty()));
        }
    }

    /// The parts that lie within a range.
    pub fn within(&self, within: Range<u32>) -> impl Iterator<Item = Range<u32>> {
        let parts = self.0.iter();
        let parts = parts.map(move |gap| gap.start.max(within.start)..gap.end.min(within.end));
        parts.filter(|part| !part.is_empty())
    }

    fn sizes_within(&self, within: &Range<u32>) -> impl Iterator<Item = u32> {
        self.within(within.clone())
            .map(|part| part.end - part.start)
    }

    pub fn bytes_within(&self, within: &Range<u32>) -> u32 {
        self.sizes_within(within).sum()
    }
}

pub(super) struct Failure {
    pub request: usize,
    pub largest_gap: u32,
}

#[derive(Clone, Copy)]
enum Fit {
    /// Each as low as it will go.
    Lowest,
    /// Restricted sections from the top down, which leaves the rest of memory in one piece.
    FromBothEnds,
    /// Likewise, but each in the smallest gap that takes it.
    Tightest,
}

/// An address for each request.
pub(super) fn pack(requests: &[Request], space: &Space) -> Result<Vec<u32>, Failure> {
    let mut order: Vec<usize> = (0..requests.len()).collect();
    order.sort_by_cached_key(|&index| {
        let request = &requests[index];
        (
            !request.leads,
            (!request.leads).then(|| (!request.restricted, !request.stored, request.ease())),
        )
    });
    let first_failure = match attempt(requests, &order, space, Fit::Lowest) {
        Ok(addresses) => return Ok(addresses),
        Err(failure) => failure,
    };
    let needed: u64 = requests.iter().map(|request| u64::from(request.size)).sum();
    if needed > u64::from(space.bytes_within(&(0..u32::MAX))) {
        return Err(first_failure);
    }
    order.sort_by_cached_key(|&index| (!requests[index].restricted, requests[index].ease()));
    let mut tries = [Fit::FromBothEnds, Fit::Tightest, Fit::Lowest].map(|fit| (fit, order.clone()));
    for round in 0..(EFFORT / requests.len() / tries.len()).clamp(1, 500) {
        for (fit, order) in &mut tries {
            let failed = match attempt(requests, order, space, *fit) {
                Ok(addresses) => return Ok(addresses),
                Err(failure) => failure.request,
            };
            // By a share of the way that varies, so that two sections do not just swap for ever.
            let position = order.iter().position(|&index| index == failed).unwrap_or(0);
            order[position * (round * 3 % 8) / 8..=position].rotate_right(1);
        }
    }
    Err(first_failure)
}

fn attempt(
    requests: &[Request],
    order: &[usize],
    space: &Space,
    fit: Fit,
) -> Result<Vec<u32>, Failure> {
    let mut space = space.clone();
    let mut addresses = vec![0; requests.len()];
    for &index in order {
        let request = &requests[index];
        let downwards = request.restricted && !matches!(fit, Fit::Lowest);
        let mut places = space.0.iter().filter_map(|gap| {
            Some((
                gap.len(),
                if downwards {
                    request.highest_in(gap)?
                } else {
                    request.lowest_in(gap)?
                },
            ))
        });
        let place = match fit {
            Fit::Tightest => places.min(),
            _ if downwards => places.next_back(),
            _ => places.next(),
        };
        addresses[index] = match place {
            Some((_, address)) => address,
            None if request.size == 0 => request.within.start,
            None => {
                let largest_gap = space.sizes_within(&request.within).max().unwrap_or(0);
                return Err(Failure {
                    request: index,
                    largest_gap,
                });
            }
        };
        space.take(addresses[index]..addresses[index] + request.size);
    }
    Ok(addresses)
}
