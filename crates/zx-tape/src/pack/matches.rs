//! Finds, for every position, the earlier places that are worth copying from.

use super::code::SHORTEST_COPY;

/// How many earlier places with the same two bytes are tried.
const SEARCH_DEPTH: usize = 1024;
/// A match this long is taken as it is, which keeps long runs from costing quadratic time.
pub(super) const LONG_MATCH: usize = 256;
/// How many matches a position keeps only because their offset can be used again.
const RESUMING_LIMIT: usize = 32;
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Match {
    pub offset: u16,
    /// The lengths worth trying.
    pub shortest: u16,
    pub longest: u16,
}

pub(super) struct Matches {
    all: Vec<Match>,
    /// Where each position's matches start in `all`.
    starts: Vec<u32>,
}

/// Measures matches at rising positions. It remembers where each offset's last match ended, so
/// no byte is compared twice.
pub(super) struct Ruler<'a> {
    data: &'a [u8],
    ends: Vec<u32>,
}

impl<'a> Ruler<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        let ends = vec![0; data.len() + 1];
        Self { data, ends }
    }

    pub fn length(&mut self, position: usize, offset: usize) -> usize {
        let mut end = self.ends[offset] as usize;
        if end <= position {
            end = position;
            while end < self.data.len() && self.data[end] == self.data[end - offset] {
                end += 1;
            }
            self.ends[offset] = end as u32;
        }
        end - position
    }
}

impl Matches {
    pub fn find(data: &[u8]) -> Self {
        let mut latest = vec![NOWHERE; 1 << 16];
        let mut earlier = vec![NOWHERE; data.len()];
        let mut ruler = Ruler::new(data);
        let (mut all, mut starts) = (Vec::new(), vec![0]);
        for (position, pair) in data.windows(2).enumerate() {
            let head = &mut latest[usize::from(u16::from_le_bytes([pair[0], pair[1]]))];
            earlier[position] = std::mem::replace(head, position as u32);
            let mut source = earlier[position];
            let (mut best, mut resuming) = (SHORTEST_COPY - 1, 0);
            for _ in 0..SEARCH_DEPTH {
                if source == NOWHERE || best >= LONG_MATCH {
                    break;
                }
                let offset = position - source as usize;
                let length = ruler.length(position, offset);
                let from = |shortest: usize| Match {
                    offset: offset as u16,
                    shortest: shortest as u16,
                    longest: length as u16,
                };
                if length > best {
                    all.push(from(best + 1));
                    best = length;
                } else if resuming < RESUMING_LIMIT && resumes(data, position + length, offset) {
                    all.push(from(length));
                    resuming += 1;
                }
                source = earlier[source as usize];
            }
            starts.push(all.len() as u32);
        }
        starts.resize(data.len() + 1, all.len() as u32);
        Self { all, starts }
    }

    pub fn at(&self, position: usize) -> &[Match] {
        &self.all[self.starts[position] as usize..self.starts[position + 1] as usize]
    }
}

/// Whether a match that ends at `end` goes on again soon, as in unrolled code.
fn resumes(data: &[u8], end: usize, offset: usize) -> bool {
    let mut soon = end + 1..data.len().min(end + 9);
    soon.any(|at| data[at] == data[at - offset])
}
