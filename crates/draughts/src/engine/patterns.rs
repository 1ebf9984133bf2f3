//! The 128K's formation: a weight for how both sides stand in each of eight regions of the board.
//!
//! A *strip* is four rows of a lane, and a *region* is two strips side by side. A strip has 81
//! states. The commonest have a *class* each, and the rest share the last. A region's two classes
//! pick its weight. Each side has four regions, which it sees from its own end of the board.
//!
//! The table is the 16 KB that the Z80 pages in. It has a page for each class of a region's second
//! strip, with a run of `CLASSES` weights for each region. Four pages of classes follow.

use crate::position::{Position, Side};

pub(crate) const CLASSES: usize = 60;
/// A side's four weights are summed in one byte.
pub(crate) const MOST_WEIGHT: i8 = 31;
pub(super) const TABLE_BYTES: usize = (CLASSES + 4) * 256;

/// Which rows a strip has, counted from its side's home row.
#[derive(Clone, Copy)]
pub(crate) enum Rows {
    /// 0 to 3.
    Home,
    /// 2 to 5.
    Middle,
}

/// Each region's rows and first lane, as Red sees the board.
pub(crate) const REGIONS: [(Rows, usize); 4] = [
    (Rows::Home, 0),
    (Rows::Home, 1),
    (Rows::Home, 2),
    (Rows::Middle, 0),
];

/// A strip as a byte. Red's rows stay in their bits, and White's are turned by four to fill the rest.
fn strip_of(rows: Rows, side: Side, [red, white]: [u8; 2]) -> usize {
    let mask = match (rows, side) {
        (Rows::Home, Side::Red) => 0x0F,
        (Rows::Home, Side::White) => 0xF0,
        (Rows::Middle, _) => 0x3C,
    };
    usize::from(red & mask | (white & mask).rotate_left(4))
}

/// The strip in a lane, which is counted from the side's own left.
pub(crate) fn strip(position: &Position, side: Side, rows: Rows, lane: usize) -> usize {
    let lane = if side == Side::Red { lane } else { 3 - lane };
    strip_of(
        rows,
        side,
        position.sides.map(|set| set.to_le_bytes()[lane]),
    )
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Patterns(Box<[u8; TABLE_BYTES]>);

impl Patterns {
    /// From the classes of Red's strips, by their rows, and the weight of a region and its classes.
    pub(crate) fn new(classes: &[[u8; 256]; 2], weight: impl Fn(usize, [usize; 2]) -> i8) -> Self {
        let mut table = Box::new([0; TABLE_BYTES]);
        for region in 0..REGIONS.len() {
            for pair in (0..CLASSES * CLASSES).map(|both| [both % CLASSES, both / CLASSES]) {
                table[Self::weight_at(region, pair)] = weight(region, pair) as u8;
            }
        }
        for rows in [Rows::Home, Rows::Middle] {
            for [red, white] in (0..=u16::MAX).map(u16::to_le_bytes) {
                let class = classes[rows as usize][strip_of(rows, Side::Red, [red, white])];
                let turned = [white, red].map(u8::reverse_bits);
                for (side, lane) in [(Side::Red, [red, white]), (Side::White, turned)] {
                    table[Self::class_at(rows, side, strip_of(rows, side, lane))] = class;
                }
            }
        }
        Self(table)
    }

    /// Gives `None` if a class or a weight is out of range.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let table: [u8; TABLE_BYTES] = bytes.try_into().ok()?;
        let (weights, classes) = table.split_at(CLASSES * 256);
        let is_weight = |&byte: &u8| (-MOST_WEIGHT..=MOST_WEIGHT).contains(&(byte as i8));
        let is_class = |&byte: &u8| usize::from(byte) < CLASSES;
        (weights.iter().all(is_weight) && classes.iter().all(is_class))
            .then(|| Self(Box::new(table)))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0[..]
    }

    fn weight_at(region: usize, [first, second]: [usize; 2]) -> usize {
        256 * second + CLASSES * region + first
    }

    fn class_at(rows: Rows, side: Side, strip: usize) -> usize {
        256 * (CLASSES + 2 * rows as usize + side as usize) + strip
    }

    /// The classes of each of a side's regions.
    pub(crate) fn classes(&self, position: &Position, side: Side) -> [[usize; 2]; 4] {
        let class = |rows, lane| {
            let strip = strip(position, side, rows, lane);
            usize::from(self.0[Self::class_at(rows, side, strip)])
        };
        REGIONS.map(|(rows, lane)| [class(rows, lane), class(rows, lane + 1)])
    }

    /// The sum of a side's weights.
    pub(super) fn worth(&self, position: &Position, side: Side) -> i8 {
        let regions = self.classes(position, side).into_iter().enumerate();
        regions
            .map(|(region, pair)| self.0[Self::weight_at(region, pair)] as i8)
            .sum()
    }
}
