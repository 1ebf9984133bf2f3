//! The groups of squares that the evaluation looks up. The Z80 has each edition's in its
//! `patterns.inc`.
//!
//! A pattern is read as a number in base 3, first square lowest: 0 for a disc of the side that
//! has just moved, 1 for empty, 2 for a disc of the side to move. It is looked up in all four
//! rotations of the board, and transposed as well unless it is its own mirror image.

use std::sync::LazyLock;

use crate::Square;

/// The symmetry that carries a pattern onto itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mirror {
    None,
    Files,
    Diagonal,
}

pub(crate) struct Pattern {
    mirror: Mirror,
    /// The fifth square costs the Z80 most to update, so it is one that seldom flips.
    squares: &'static str,
}

const fn pattern(mirror: Mirror, squares: &'static str) -> Pattern {
    Pattern { mirror, squares }
}

/// Found by hill climbing from the usual lines, for the least error at the least cost in time
/// and memory. That is why some reach across the board.
const PATTERNS_48K: [Pattern; 8] = [
    pattern(Mirror::Files, "b1 c1 d1 e1 a1 f1 g1 h1"),
    pattern(Mirror::None, "b2 c2 d2 c1 b1 d1 e1"),
    pattern(Mirror::None, "b2 c2 g2 f1 a1 g1 e8"),
    pattern(Mirror::None, "c4 c5 c6 d5 b4 d6"),
    pattern(Mirror::Diagonal, "f2 e3 c5 b6 g1 a7"),
    pattern(Mirror::Diagonal, "b2 c3 f6 g7 a1"),
    pattern(Mirror::Diagonal, "c2 d2 b3 c3 b4"),
    pattern(Mirror::Diagonal, "b2 a2 b1 c1 a1 a3"),
];

/// The same patterns, grown to fill three banks.
const PATTERNS_128K: [&[Pattern]; 3] = [
    &[
        pattern(Mirror::Files, "b1 c1 d1 e1 a1 f1 g1 h1"),
        pattern(Mirror::None, "b2 c2 g2 f1 a1 g1 e8 b1"),
    ],
    &[
        pattern(Mirror::None, "c4 c5 c6 d5 g5 d6 b5 e5"),
        pattern(Mirror::Diagonal, "b2 a2 b1 c1 a1 a3 c2 b3"),
        pattern(Mirror::Diagonal, "f2 e3 c5 b6 g1 a7 d4"),
    ],
    &[
        pattern(Mirror::None, "b2 c2 d2 c1 b1 d1 e1 e2"),
        pattern(Mirror::Diagonal, "c2 d2 b3 c3 b2 b4 d3 c4"),
        pattern(Mirror::Diagonal, "b2 c3 f6 g7 a1 d4 e5"),
    ],
];

/// How many weights one evaluation adds.
pub(crate) const LOOKUPS: usize = 44;

/// One number for each look-up: a file of weights at a time, and within it a rotation at a time.
pub(crate) type PerLookup = [u16; LOOKUPS];

/// Swaps a square's file and rank.
pub(crate) fn transposed(square: u8) -> u8 {
    square % 8 * 8 + square / 8
}

impl Pattern {
    fn squares(&self) -> impl Iterator<Item = u8> {
        let names = self.squares.split(' ');
        names.filter_map(|name| name.parse().map(Square::index).ok())
    }

    /// What a square's digit is worth in the pattern's number; 0 for a square outside it.
    fn worth(&self, square: u8) -> u16 {
        let place = self.squares().position(|own| own == square);
        place.map_or(0, |place| 3_u16.pow(place as u32))
    }

    /// How many weights its table holds.
    pub(crate) fn entries(&self) -> u16 {
        3_u16.pow(self.squares().count() as u32)
    }

    /// For each entry, the lower of itself and its mirror image: the two share one weight.
    pub(crate) fn originals(&self) -> Vec<usize> {
        let mirrored = |square: u8| match self.mirror {
            Mirror::None => square,
            Mirror::Files => square ^ 7,
            Mirror::Diagonal => transposed(square),
        };
        let worths: Vec<(u16, u16)> = (self.squares())
            .map(|square| (self.worth(square), self.worth(mirrored(square))))
            .collect();
        let image = |entry: u16| worths.iter().map(|(from, to)| entry / from % 3 * to).sum();
        (0..self.entries())
            .map(|entry| entry.min(image(entry)).into())
            .collect()
    }
}

/// Where the look-ups point in the patterns' tables, laid end to end.
pub(crate) struct Layout {
    /// The patterns of each file of weights.
    pub(crate) files: &'static [&'static [Pattern]],
    /// On an empty board.
    pub(crate) empty: PerLookup,
    /// What a disc of the side to move adds on each square; the other side's subtracts it.
    pub(crate) steps: [PerLookup; 64],
}

pub(crate) static LAYOUT_48K: LazyLock<Layout> = LazyLock::new(|| Layout::new(&[&PATTERNS_48K]));
pub(crate) static LAYOUT_128K: LazyLock<Layout> = LazyLock::new(|| Layout::new(&PATTERNS_128K));

impl Layout {
    fn new(files: &'static [&'static [Pattern]]) -> Self {
        let mut layout = Self {
            files,
            empty: [0; LOOKUPS],
            steps: [[0; LOOKUPS]; 64],
        };
        // Where each square lies after the rotations so far.
        let mut turned: [u8; 64] = std::array::from_fn(|square| square as u8);
        let (mut lookup, mut table) = (0, 0);
        for &patterns in files {
            let first_table = table;
            for _rotation in 0..4 {
                table = first_table;
                for pattern in patterns {
                    let views = [turned, turned.map(transposed)];
                    for view in &views[..if pattern.mirror == Mirror::None { 2 } else { 1 }] {
                        layout.empty[lookup] = table + pattern.entries() / 2;
                        for (steps, &square) in layout.steps.iter_mut().zip(view) {
                            steps[lookup] = pattern.worth(square);
                        }
                        lookup += 1;
                    }
                    table += pattern.entries();
                }
                turned = turned.map(|square| transposed(square) ^ 7);
            }
        }
        assert_eq!(lookup, LOOKUPS);
        layout
    }

    pub(crate) fn patterns(&self) -> impl Iterator<Item = &'static Pattern> {
        self.files.iter().copied().flatten()
    }
}
