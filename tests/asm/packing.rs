//! Placement keeps every promise, and finds room when there is little to spare.

use std::ops::Range;

use fastrand::Rng;
use zxkit_z80_asm::{Dialect, Image, Layout, build};

use crate::{one_file, options};

const MEMORY: Range<u32> = 0x5E00..0x10000;
const SCRATCH: Range<u32> = 0x5B00..0x5E00;

struct Wish {
    size: u32,
    alignment: u32,
    page: bool,
    uncontended: bool,
    uninit: bool,
}

/// Cuts memory into sections that ask only for what their place gives them, so that they are known
/// to fit, and then leaves out enough to spare about `slack` bytes.
fn wishes(random: &mut Rng, slack: u32) -> Vec<Wish> {
    let (mut wishes, mut address) = (Vec::new(), SCRATCH.start);
    while address < MEMORY.end {
        let most = *random
            .choice(&[20, 100, 100, 300, 300, 1000, 4000])
            .unwrap();
        let to_page_end = 256 - address % 256;
        let size = if random.u8(..4) == 0 {
            to_page_end
        } else {
            random.u32(1..most)
        }
        .min(MEMORY.end - address);
        wishes.push(Wish {
            size,
            alignment: if address % 256 == 0 && random.bool() {
                256
            } else {
                1
            },
            page: size <= to_page_end && random.u8(..3) == 0,
            uncontended: address >= 0x8000 && random.u8(..10) > 0,
            uninit: address < MEMORY.start || random.u8(..5) == 0,
        });
        address += size;
    }
    random.shuffle(&mut wishes);
    let mut left = slack;
    wishes.retain(|wish| {
        left.checked_sub(wish.size)
            .map(|rest| left = rest)
            .is_none()
    });
    wishes
}

fn linked(source: &str) -> Image {
    let layout = Layout {
        memory: MEMORY,
        scratch: SCRATCH,
        ..Layout::default()
    };
    build(
        &["main.asm".into()],
        &one_file(source),
        &options(Dialect::Native),
        &layout,
    )
    .unwrap()
}

#[test]
fn a_memory_that_is_all_but_full_is_packed_without_breaking_a_promise() {
    for seed in 0..100 {
        let wishes = wishes(&mut Rng::with_seed(seed), 200);
        let section = |(index, wish): (usize, &Wish)| {
            let flags = [
                (wish.page, ", page"),
                (wish.uncontended, ", uncontended"),
                (wish.uninit, ", uninit"),
            ];
            let flags: String = flags
                .iter()
                .filter(|flag| flag.0)
                .map(|flag| flag.1)
                .collect();
            format!(
                " section s{index}, align {}{flags}\ns{index}: ds {}\n",
                wish.alignment, wish.size
            )
        };
        let image = linked(&wishes.iter().enumerate().map(section).collect::<String>());
        let mut taken = vec![false; MEMORY.end as usize];
        for (index, wish) in wishes.iter().enumerate() {
            let start = image.symbol(&format!("s{index}")).unwrap() as u32;
            let lowest = if wish.uncontended {
                0x8000
            } else if wish.uninit {
                SCRATCH.start
            } else {
                MEMORY.start
            };
            assert!(
                start >= lowest && start.is_multiple_of(wish.alignment),
                "seed {seed}"
            );
            assert!(!wish.page || start % 256 + wish.size <= 256, "seed {seed}");
            for byte in &mut taken[start as usize..(start + wish.size) as usize] {
                assert!(!std::mem::replace(byte, true), "seed {seed}");
            }
        }
        let free: usize = image.free_ranges().iter().map(ExactSizeIterator::len).sum();
        assert_eq!(
            free,
            taken[SCRATCH.start as usize..]
                .iter()
                .filter(|&&taken| !taken)
                .count()
        );
    }
}

#[test]
fn contended_memory_and_scratch_are_used_first() {
    let image = linked(
        " section a\nslow: nop\n section b, uncontended\nfast: nop\n section c, uninit\nroom: ds 1",
    );
    assert_eq!(
        ["slow", "fast", "room"].map(|name| image.symbol(name).unwrap()),
        [0x5E00, 0x8000, 0x5B00]
    );
}
