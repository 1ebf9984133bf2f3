//! The patterns' weights, and `weights.bin`, the form in which they travel on tape.
//!
//! The file is a version byte and then a stream of bits, highest first. For each pattern that
//! holds three bits of `k`, and its weights in order, less those whose mirror image has come
//! before. The weights 0, -1, 1, -2 … are numbered 0, 1, 2, 3 …, and a number `n` is written as
//! `n >> k` ones, a zero, and its low `k` bits (a Rice code).

use super::TablesError;
use super::patterns::PATTERNS;

const VERSION: u8 = 1;

/// A power of two above the tables' total size, so that a look-up needs no bounds check.
const ROOM: usize = 1 << 15;

/// One weight, in quarter discs, for each entry of each pattern.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Weights(Box<[i8; ROOM]>);

impl Weights {
    /// Takes the tables laid end to end; missing weights are zero.
    pub(crate) fn new(values: impl IntoIterator<Item = i8>) -> Self {
        let mut weights = Box::new([0; ROOM]);
        for (weight, value) in weights.iter_mut().zip(values) {
            *weight = value;
        }
        Self(weights)
    }

    #[inline]
    pub(crate) fn get(&self, entry: u16) -> i8 {
        self.0[usize::from(entry) % ROOM]
    }

    pub(super) fn from_bytes(file: &'static str, bytes: &[u8]) -> Result<Self, TablesError> {
        let damaged = |cause| TablesError::new(file, cause);
        let cut_short = || damaged("it ends before its last weight");
        let Some((&VERSION, stream)) = bytes.split_first() else {
            return Err(damaged("it does not start with version 1"));
        };
        let mut bits = stream
            .iter()
            .flat_map(|byte| (0..8).rev().map(move |bit| i64::from(byte >> bit & 1)));
        let mut values = Vec::new();
        for pattern in &PATTERNS {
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
        Ok(Self::new(values))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let (mut bytes, mut bits) = (vec![VERSION], Vec::new());
        let mut table = 0;
        for pattern in &PATTERNS {
            let numbers: Vec<u32> = (pattern.originals().into_iter().enumerate())
                .filter(|(entry, original)| entry == original)
                .map(|(entry, _)| i32::from(self.0[table + entry]))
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
}

fn shift_in(number: i64, count: i64, bits: &mut impl Iterator<Item = i64>) -> Option<i64> {
    (0..count).try_fold(number, |number, _| Some(number * 2 + bits.next()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_weights() -> Weights {
        let mut random = fastrand::Rng::with_seed(1);
        Weights::new(PATTERNS.iter().flat_map(|pattern| {
            let drawn: Vec<i8> = (0..pattern.entries()).map(|_| random.i8(..)).collect();
            pattern
                .originals()
                .into_iter()
                .map(move |original| drawn[original])
        }))
    }

    #[test]
    fn weights_come_back_as_they_were_written() {
        let weights = random_weights();
        assert!(Weights::from_bytes("weights.bin", &weights.to_bytes()).unwrap() == weights);
    }

    #[test]
    fn a_damaged_file_is_refused_with_the_cause() {
        let whole = random_weights().to_bytes();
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
            let message = Weights::from_bytes("weights.bin", &bytes)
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
