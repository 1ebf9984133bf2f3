//! From pulses back to blocks, for what a program saves with a routine of its own.
//!
//! A burst of pulses that has the ROM's shape (pilot tone, two sync pulses, two equal pulses a
//! bit) becomes a standard or turbo block. Anything else is kept pulse by pulse.

use super::{Bits, Block, Timing};
use crate::TSTATES_PER_SECOND;

/// Fewer pulses than this are clicks, not data.
const SHORTEST_BURST: usize = 32;
const SHORTEST_PILOT: usize = 64;
/// Routines may make a few stray edges as they start and as they put the border back.
const STRAY_PULSES: usize = 3;
const PULSES_PER_BYTE: usize = 16;

impl Block {
    /// The blocks that play as these times between edges do, in T-states. A time over 65,535 is a
    /// pause, and the last block gets the usual pause of a second.
    pub fn from_pulses(pulses: &[u32]) -> Vec<Self> {
        let is_pause = |&pulse: &u32| pulse > u32::from(u16::MAX);
        let mut blocks = Vec::new();
        for part in pulses.split_inclusive(is_pause) {
            let burst: Vec<u16> = part.iter().map_while(|&p| p.try_into().ok()).collect();
            let pause_ms = part
                .get(burst.len())
                .map_or(Self::STANDARD_PAUSE_MS, |pause| {
                    (pause / (TSTATES_PER_SECOND / 1000)).min(u16::MAX.into()) as u16
                });
            let mut rest = &burst[..];
            while rest.len() >= SHORTEST_BURST {
                let Some((timing, data, after)) = rom_shaped(rest) else {
                    blocks.extend(rest.chunks(255).map(|some| Self::Pulses(some.into())));
                    blocks.push(Self::Pause(pause_ms));
                    break;
                };
                let pause_ms = if after.is_empty() { pause_ms } else { 0 };
                blocks.push(match timing.suits_rom() && data.used_in_last == 8 {
                    true => Self::Standard {
                        data: data.bytes,
                        pause_ms,
                    },
                    false => Self::Turbo {
                        timing,
                        data,
                        pause_ms,
                    },
                });
                rest = after;
            }
        }
        blocks
    }
}

fn is_near(length: u32, wanted: u32, percent: u32) -> bool {
    length.abs_diff(wanted) * 100 <= wanted * percent
}

fn mean(lengths: impl Iterator<Item = u32>) -> Option<u32> {
    let (sum, count) = lengths.fold((0, 0), |(sum, count), n| (sum + u64::from(n), count + 1));
    (sum + count / 2).checked_div(count).map(|mean| mean as u32)
}

/// The block at the start of a burst, and what follows it.
fn rom_shaped(burst: &[u16]) -> Option<(Timing, Bits, &[u16])> {
    let usual = u32::from(*burst.get(SHORTEST_PILOT / 2)?);
    let is_pilot = |&pulse: &u16| is_near(pulse.into(), usual, 15);
    let strays = burst[..STRAY_PULSES].iter().rposition(|p| !is_pilot(p));
    let burst = &burst[strays.map_or(0, |last| last + 1)..];
    let (tone, rest) = burst.split_at(burst.iter().position(|pulse| !is_pilot(pulse))?);
    let (&sync, rest) = rest
        .split_first_chunk()
        .filter(|_| tone.len() >= SHORTEST_PILOT)?;

    let mut run = 0;
    let next_tone = rest.iter().position(|&pulse| {
        run = if is_near(pulse.into(), usual, 8) {
            run + 1
        } else {
            0
        };
        run == SHORTEST_PILOT
    });
    let (pulses, after) = rest.split_at(next_tone.map_or(rest.len(), |end| end + 1 - run));
    let pilot = mean(tone.iter().map(|&pulse| pulse.into()))?;
    let (data, zero, one) = bits(pulses, pilot)?;
    let timing = Timing {
        pilot: pilot as u16,
        pilot_count: tone.len().try_into().unwrap_or(u16::MAX),
        sync,
        zero,
        one,
    };
    Some((timing, data, after))
}

/// The bits in some pulses, and the length of a pulse in a 0 and in a 1.
fn bits(pulses: &[u16], pilot: u32) -> Option<(Bits, u16, u16)> {
    let strays = Some(pulses.len() % PULSES_PER_BYTE).filter(|&left| left <= STRAY_PULSES);
    let pulses = &pulses[..pulses.len() - strays.unwrap_or(0)];
    // Not every routine ends its last pulse on time, or at all, so the one before it has to tell.
    let (whole, last) = pulses.split_at(pulses.len().checked_sub(1)? & !1);
    let halves = |pair: &[u16]| (u32::from(pair[0]), u32::from(pair[1]));
    let pairs = whole
        .chunks(2)
        .chain([&[last[0]; 2][..]])
        .map(halves)
        .collect::<Vec<_>>();
    let lengths = || pairs.iter().map(|(first, second)| (first + second) / 2);

    let (shortest, longest) = (lengths().min()?, lengths().max()?);
    let threshold = match is_near(longest, shortest, 30) {
        true => pilot * 6 / 10, // every bit is the same
        false => (shortest + longest) / 2,
    };
    let zero = mean(lengths().filter(|&length| length < threshold));
    let one = mean(lengths().filter(|&length| length >= threshold));
    let zero = zero.or(one.map(|one| one / 2))?;
    let one = one.unwrap_or(zero * 2);

    let mut bytes = vec![0; pairs.len().div_ceil(8)];
    for (index, (length, (first, _))) in lengths().zip(&pairs).enumerate() {
        let is_one = length >= threshold;
        let wanted = if is_one { one } else { zero };
        if !is_near(length, wanted, 25) || !is_near(*first, length, 25) {
            return None;
        }
        bytes[index / 8] |= u8::from(is_one) << (7 - index % 8);
    }
    let data = Bits {
        bytes,
        used_in_last: ((pairs.len() - 1) % 8 + 1) as u8,
    };
    Some((data, zero.try_into().ok()?, one.try_into().ok()?))
}
