//! The patterns' weights, and the files in which they travel on tape. The 48K has one, and the
//! 128K one for each bank.
//!
//! A file is a version byte and then a stream of bits, highest first. For each pattern that
//! holds three bits of `k`, and its weights in order, less those whose mirror image has come
//! before. The weights 0, -1, 1, -2 … are numbered 0, 1, 2, 3 …, and a number `n` is written as
//! `n >> k` ones, a zero, and its low `k` bits (a Rice code).

use super::TablesError;
use super::patterns::{Layout, Pattern};

const VERSION: u8 = 1;

/// Room for any entry, so that a look-up needs no bounds check.
const ROOM: usize = 1 << 16;

/// One weight, in quarter discs, for each entry of each pattern.
#[derive(Clone)]
pub(crate) struct Weights {
    pub(super) layout: &'static Layout,
    values: Box<[i8; ROOM]>,
}

impl Weights {
    /// Takes the tables laid end to end; missing weights are zero.
    pub(crate) fn new(layout: &'static Layout, given: impl IntoIterator<Item = i8>) -> Self {
        let mut values = Box::new([0; ROOM]);
        for (weight, value) in values.iter_mut().zip(given) {
            *weight = value;
        }
        Self { layout, values }
    }

    #[inline]
    pub(crate) fn get(&self, entry: u16) -> i8 {
        self.values[usize::from(entry)]
    }

    /// Takes the name and contents of each of the layout's files.
    pub(super) fn from_files(
        layout: &'static Layout,
        files: &[(&'static str, &[u8])],
    ) -> Result<Self, TablesError> {
        let mut values = Vec::new();
        for (patterns, &(file, bytes)) in layout.files.iter().zip(files) {
            read(patterns, file, bytes, &mut values)?;
        }
        Ok(Self::new(layout, values))
    }

    pub(crate) fn to_files(&self) -> Vec<Vec<u8>> {
        let mut table = 0;
        let file = |patterns: &&[Pattern]| {
            let bytes = written(patterns, &self.values[table..]);
            table += usize::from(patterns.iter().map(Pattern::entries).sum::<u16>());
            bytes
        };
        self.layout.files.iter().map(file).collect()
    }
}

/// Adds a file's weights to `values`.
fn read(
    patterns: &[Pattern],
    file: &'static str,
    bytes: &[u8],
    values: &mut Vec<i8>,
) -> Result<(), TablesError> {
    let damaged = |cause| TablesError::new(file, cause);
    let cut_short = || damaged("it ends before its last weight");
    let Some((&VERSION, stream)) = bytes.split_first() else {
        return Err(damaged("it does not start with version 1"));
    };
    let mut bits = stream
        .iter()
        .flat_map(|byte| (0..8).rev().map(move |bit| i64::from(byte >> bit & 1)));
    for pattern in patterns {
        let low_bits = shift_in(0, 3, &mut bits).ok_or_else(cut_short)?;
        let table = values.len();
        for (entry, original) in pattern.originals().into_iter().enumerate() {
            if original < entry {
                values.push(values[table + original]);
                continue;
            }
            let mut number = 0;
            while bits.next().ok_or_else(cut_short)? == 1 {
                number += 1;
            }
            let number = shift_in(number, low_bits, &mut bits).ok_or_else(cut_short)?;
            let weight = (number >> 1) ^ -(number & 1);
            values.push(i8::try_from(weight).map_err(|_| damaged("a weight is too large"))?);
        }
    }
    if bits.count() >= 8 {
        return Err(damaged("it goes on after its last weight"));
    }
    Ok(())
}

/// The file for some patterns, whose tables `values` starts with.
fn written(patterns: &[Pattern], values: &[i8]) -> Vec<u8> {
    let (mut bytes, mut bits) = (vec![VERSION], Vec::new());
    let mut table = 0;
    for pattern in patterns {
        let numbers: Vec<u32> = (pattern.originals().into_iter().enumerate())
            .filter(|(entry, original)| entry == original)
            .map(|(entry, _)| i32::from(values[table + entry]))
            .map(|weight| ((weight << 1) ^ (weight >> 31)) as u32)
            .collect();
        let length = |&k: &u32| numbers.iter().map(|n| (n >> k) + k).sum::<u32>();
        // From 1, since the Z80 reads the low bits in a loop that runs at least once.
        let low_bits = (1..7).min_by_key(length).unwrap_or(1);
        bits.extend((0..3).rev().map(|bit| (low_bits >> bit & 1) as u8));
        for number in numbers {
            bits.extend((0..number >> low_bits).map(|_| 1).chain([0]));
            bits.extend((0..low_bits).rev().map(|bit| (number >> bit & 1) as u8));
        }
        table += usize::from(pattern.entries());
    }
    bits.resize(bits.len().next_multiple_of(8), 0);
    bytes.extend(
        bits.chunks(8)
            .map(|byte| byte.iter().fold(0, |all, bit| all << 1 | bit)),
    );
    bytes
}

fn shift_in(number: i64, count: i64, bits: &mut impl Iterator<Item = i64>) -> Option<i64> {
    (0..count).try_fold(number, |number, _| Some(number * 2 + bits.next()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::patterns::{LAYOUT_48K, LAYOUT_128K};

    fn random_weights(layout: &'static Layout) -> Weights {
        let mut random = fastrand::Rng::with_seed(1);
        Weights::new(
            layout,
            layout.patterns().flat_map(|pattern| {
                let drawn: Vec<i8> = (0..pattern.entries()).map(|_| random.i8(..)).collect();
                pattern
                    .originals()
                    .into_iter()
                    .map(move |original| drawn[original])
            }),
        )
    }

    #[test]
    fn weights_come_back_as_they_were_written() {
        for layout in [&*LAYOUT_48K, &*LAYOUT_128K] {
            let weights = random_weights(layout);
            let files = weights.to_files();
            let named = Vec::from_iter(files.iter().map(|bytes| ("weights.bin", &bytes[..])));
            assert!(Weights::from_files(layout, &named).unwrap().values == weights.values);
        }
    }

    #[test]
    fn a_damaged_file_is_refused_with_the_cause() {
        let whole = random_weights(&LAYOUT_48K).to_files().concat();
        for (bytes, cause) in [
            (vec![VERSION], "ends before"),
            (whole[..whole.len() - 1].to_vec(), "ends before"),
            ([&whole[..], &[0]].concat(), "goes on after"),
            ([&[2], &whole[1..]].concat(), "version"),
            (
                [&whole[..20], &[0xFF; 40], &whole[20..]].concat(),
                "too large",
            ),
        ] {
            let message = Weights::from_files(&LAYOUT_48K, &[("weights.bin", &bytes)])
                .err()
                .unwrap()
                .to_string();
            assert!(
                message.contains("weights.bin") && message.contains(cause),
                "{message}"
            );
        }
    }
}
