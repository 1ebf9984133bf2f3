//! The 32 dark squares, and sets of them.
//!
//! A set is a `u32` with one byte for each *lane*, a pair of columns that holds one dark square
//! of every row, and one bit for each row. A step forward is then a shift within a byte, which
//! suits the Z80.

/// The squares of rows 0, 2, 4 and 6, which lie in the right-hand column of their lane.
pub(crate) const EVEN_ROWS: u32 = 0x5555_5555;
/// The squares of rows 1, 3, 5 and 7, which lie in the left-hand column of their lane.
pub(crate) const ODD_ROWS: u32 = !EVEN_ROWS;

/// A dark square. Row 0 is at the top, where Red starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(u8);

/// One of the four diagonals: down-left, down-right, up-right, up-left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Direction(pub(crate) u8);

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub(crate) fn opposite(self) -> Self {
        Self(self.0 ^ 2)
    }

    pub(crate) fn is_down(self) -> bool {
        self.0 < 2
    }
}

const NEIGHBOURS: [[Option<Square>; 4]; 32] = {
    let offsets: [(i8, i8); 4] = [(1, -1), (1, 1), (-1, 1), (-1, -1)];
    let mut table = [[None; 4]; 32];
    let mut entry = 0;
    while entry < 32 * 4 {
        let (square, (down, right)) = (Square(entry as u8 / 4), offsets[entry % 4]);
        table[entry / 4][entry % 4] = Square::at(
            square.row().wrapping_add_signed(down),
            square.column().wrapping_add_signed(right),
        );
        entry += 1;
    }
    table
};

impl Square {
    /// The square with a PDN number, 1 to 32.
    pub fn from_number(number: u8) -> Option<Self> {
        let index = number.checked_sub(1).filter(|&index| index < 32)?;
        Some(Self(index % 4 * 8 + index / 4))
    }

    /// The square at a row and column, both from 0, if that is a dark one.
    pub const fn at(row: u8, column: u8) -> Option<Self> {
        if row < 8 && column < 8 && (row + column) % 2 == 1 {
            Some(Self(column / 2 * 8 + row))
        } else {
            None
        }
    }

    /// Every square, in PDN order.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=32).filter_map(Self::from_number)
    }

    /// The PDN number, 1 to 32.
    pub fn number(self) -> u8 {
        self.row() * 4 + self.lane() + 1
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> u8 {
        self.0 % 8
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> u8 {
        self.lane() * 2 + 1 - self.0 % 2
    }

    const fn lane(self) -> u8 {
        self.0 / 8
    }

    /// The square's place in a set, 0 to 31.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 % 32)
    }

    pub(crate) fn bit(self) -> u32 {
        1 << self.index()
    }

    /// The same square as the other side sees it.
    pub(crate) fn turned(self) -> Self {
        Self(31 - self.0)
    }

    pub(crate) fn neighbour(self, direction: Direction) -> Option<Self> {
        NEIGHBOURS[self.index()][usize::from(direction.0 % 4)]
    }

    /// The steps that a king needs to get from one square to another.
    pub(crate) fn distance(self, other: Self) -> u8 {
        let across = self.column().abs_diff(other.column());
        self.row().abs_diff(other.row()).max(across)
    }

    /// The members of a set: lane by lane, and down each lane.
    pub(crate) fn all_in(mut set: u32) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = (set != 0).then(|| Self(set.trailing_zeros() as u8));
            set &= set.wrapping_sub(1);
            lowest
        })
    }
}

/// The squares one row further down than a set's, in the same lanes.
pub(crate) fn down(set: u32) -> u32 {
    (set << 1) & 0xFEFE_FEFE
}

/// The squares one row further up than a set's, in the same lanes.
pub(crate) fn up(set: u32) -> u32 {
    (set >> 1) & 0x7F7F_7F7F
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_run_along_the_rows_from_the_top_left() {
        let place = |number| Square::from_number(number).map(|s| (s.row(), s.column()));
        assert_eq!(place(1), Some((0, 1)));
        assert_eq!(place(5), Some((1, 0)));
        assert_eq!(place(32), Some((7, 6)));
        assert_eq!((place(0), place(33), Square::at(0, 0)), (None, None, None));
        assert!(Square::all().map(Square::number).eq(1..=32));
        assert!(Square::all().all(|s| s.turned().number() == 33 - s.number()));
    }
}
