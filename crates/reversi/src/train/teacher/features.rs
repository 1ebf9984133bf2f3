//! What the teacher sees of a board: the usual large patterns, mobility and parity.

use std::sync::LazyLock;

use crate::Square;
use crate::engine::board::Board;
use crate::engine::patterns::transposed;

/// Each is looked up in every place that a symmetry of the board carries it to.
const PATTERNS: [&str; 14] = [
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "b1 c1 d1 e1 f1 g1 c2 d2 e2 f2",
    "b2 c2 d2 b3 c3 d3 b4 c4 d4",
    "c2 d2 e2 f2 c3 d3 e3 f3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
];
const PATTERN_LOOKUPS: usize = 58;

/// The sizes of the tables for mobility, for corner moves and for parity.
const COUNT_TABLES: [usize; 3] = [16 * 16, 5 * 5, 65 * 5];
pub(super) const LOOKUPS: usize = PATTERN_LOOKUPS + COUNT_TABLES.len();

const CORNERS: u64 = 0x8100_0000_0000_0081;
const QUARTERS: [u64; 4] = [
    0x0F0F_0F0F,
    0xF0F0_F0F0,
    0x0F0F_0F0F << 32,
    0xF0F0_F0F0 << 32,
];

/// A number for each look-up. The spare places let the compiler add them as whole vectors.
type Vector = [u16; 64];

#[repr(C, align(64))]
pub(super) struct Layout {
    /// The patterns' numbers in base 3 on an empty board, and what a mover's disc adds to them.
    empty: Vector,
    steps: [Vector; 64],
    /// Where each look-up's table starts.
    tables: [u32; LOOKUPS],
    /// For each entry of the tables, the one whose weight it shares by symmetry.
    pub(super) originals: Vec<u32>,
}

pub(super) static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let mut layout = Layout {
        empty: [0; 64],
        steps: [[0; 64]; 64],
        tables: [0; LOOKUPS],
        originals: Vec::new(),
    };
    let mut lookup = 0;
    for names in PATTERNS {
        let parsed = names.split(' ').filter_map(|name| name.parse().ok());
        let squares: Vec<u8> = parsed.map(Square::index).collect();
        let (table, entries) = (layout.originals.len() as u32, worth(squares.len()));
        let mut originals: Vec<u32> = (0..entries).collect();
        let mut places = Vec::new();
        for image in images(&squares) {
            let place: u64 = image.iter().map(|square| 1 << square).sum();
            if !places.contains(&place) {
                places.push(place);
                for (digit, &square) in image.iter().enumerate() {
                    layout.steps[usize::from(square)][lookup] = worth(digit) as u16;
                }
                (layout.empty[lookup], layout.tables[lookup]) = ((entries / 2) as u16, table);
                lookup += 1;
            } else if place == places[0] {
                let digit_of = |square| squares.iter().position(|own| own == square);
                let worths: Vec<u32> = image.iter().filter_map(digit_of).map(worth).collect();
                for (entry, original) in (0..).zip(&mut originals) {
                    let digits = (0..).map(|digit| entry / worth(digit) % 3);
                    *original =
                        (*original).min(worths.iter().zip(digits).map(|(w, d)| w * d).sum());
                }
            }
        }
        layout
            .originals
            .extend(originals.iter().map(|entry| table + entry));
    }
    assert_eq!(lookup, PATTERN_LOOKUPS);
    for (table, entries) in layout.tables[lookup..].iter_mut().zip(COUNT_TABLES) {
        *table = layout.originals.len() as u32;
        layout.originals.extend((*table..).take(entries));
    }
    layout
});

fn worth(digit: usize) -> u32 {
    3_u32.pow(digit as u32)
}

/// The squares under each of the board's eight symmetries, unmoved first.
fn images(squares: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let flips = [0, 7, 56, 63].into_iter();
    let flipped = flips.map(|flip| {
        squares
            .iter()
            .map(|square| square ^ flip)
            .collect::<Vec<u8>>()
    });
    flipped.flat_map(|image| [image.clone(), image.into_iter().map(transposed).collect()])
}

/// A board with its patterns' numbers, which are kept up as moves are made.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) board: Board,
    numbers: Vector,
}

impl Layout {
    #[inline]
    fn add(&self, numbers: &mut Vector, squares: u64, digits: u16) {
        for square in Square::all_in(squares) {
            for (number, step) in numbers
                .iter_mut()
                .zip(&self.steps[usize::from(square.index())])
            {
                *number = number.wrapping_add(step.wrapping_mul(digits));
            }
        }
    }

    #[inline]
    fn switch_sides(&self, numbers: &mut Vector) {
        for (number, empty) in numbers.iter_mut().zip(&self.empty) {
            *number = empty.wrapping_mul(2).wrapping_sub(*number);
        }
    }
}

impl Node {
    pub(super) fn of(board: Board) -> Self {
        let layout = &*LAYOUT;
        let mut numbers = layout.empty;
        layout.add(&mut numbers, board.opponent, 1);
        layout.switch_sides(&mut numbers);
        layout.add(&mut numbers, board.mover, 1);
        Self { board, numbers }
    }

    #[inline]
    pub(super) fn after(&self, square: u8) -> Self {
        let (layout, board) = (&*LAYOUT, self.board.after(square));
        let mut numbers = self.numbers;
        layout.add(&mut numbers, board.mover ^ self.board.opponent, 2);
        layout.add(&mut numbers, 1 << square, 1);
        layout.switch_sides(&mut numbers);
        Self { board, numbers }
    }

    pub(super) fn passed(mut self) -> Self {
        LAYOUT.switch_sides(&mut self.numbers);
        self.board = self.board.passed();
        self
    }

    /// Where each look-up points in the tables, laid end to end.
    #[inline]
    pub(super) fn entries(&self) -> [u32; LOOKUPS] {
        let moves = [self.board.legal_moves(), self.board.passed().legal_moves()];
        let [own, other] = moves.map(|moves| moves.count_ones().min(15));
        let [own_corners, other_corners] = moves.map(|moves| (moves & CORNERS).count_ones());
        let empty = self.board.empty();
        let odd_quarters: u32 = QUARTERS
            .iter()
            .map(|quarter| (quarter & empty).count_ones() % 2)
            .sum();
        let counts = [
            own * 16 + other,
            own_corners * 5 + other_corners,
            empty.count_ones() * 5 + odd_quarters,
        ];
        let mut entries = LAYOUT.tables;
        let (patterns, rest) = entries.split_at_mut(PATTERN_LOOKUPS);
        for (entry, number) in patterns.iter_mut().zip(self.numbers) {
            *entry += u32::from(number);
        }
        for (entry, count) in rest.iter_mut().zip(counts) {
            *entry += count;
        }
        entries
    }
}
