//! Who wins every ending of one piece against up to three, for the 128K's review. Draws by
//! repetition and by the forty-move rule are left out of account.

use std::cmp::Ordering;

use crate::position::{Position, Side};
use crate::square::Square;

const MOST_PIECES: usize = 4;

/// How each such ending goes for the side to move: `Greater` for a win, `Less` for a loss.
pub struct Outcomes {
    /// Every ending, with Red to move.
    endings: Vec<Position>,
    /// By `index`.
    outcomes: Vec<Ordering>,
}

/// The same position as Red would see it if Red were to move.
fn from_the_movers_side(position: &Position) -> Position {
    if position.to_move == Side::Red {
        return *position;
    }
    Position {
        sides: [position.mover(), position.opponent()].map(u32::reverse_bits),
        kings: position.kings.reverse_bits(),
        to_move: Side::Red,
    }
}

/// Each piece is a digit in base 64, the lone one last. A leading digit says whose that is.
fn index(position: &Position) -> usize {
    let [red, white] = position.sides;
    let (start, sets) = match red.count_ones() {
        1 => (1, [white, red]),
        _ => (2, [red, white]),
    };
    let digit =
        |square: Square| square.index() * 2 + usize::from(position.kings & square.bit() != 0);
    (sets.into_iter().flat_map(Square::all_in))
        .fold(start, |index, square| index * 64 + digit(square))
}

/// Each way to add a piece of a side, on a square after those that it has.
fn with_one_more(position: Position, side: Side) -> impl Iterator<Item = Position> {
    let later = u32::MAX.unbounded_shl(32 - position.pieces(side).leading_zeros());
    Square::all_in(later & position.vacant()).flat_map(move |square| {
        let kinds = [true, false].into_iter();
        let kinds = kinds.filter(move |&king| king || square.row() != side.far_row());
        kinds.map(move |king| position.with(square, Some(crate::Piece { side, king })))
    })
}

impl Outcomes {
    /// Settles the endings that follow from those already settled, until only draws are left.
    pub fn solve() -> Self {
        let grown = |positions: &[Position], side| {
            Vec::from_iter(
                positions
                    .iter()
                    .flat_map(|&position| with_one_more(position, side)),
            )
        };
        let pairs = grown(
            &grown(&[Position::empty(Side::Red)], Side::Red),
            Side::White,
        );
        let mut endings = pairs.clone();
        for side in [Side::Red, Side::White] {
            let threes = grown(&pairs, side);
            let fours = grown(&threes, side);
            endings.extend(threes.into_iter().chain(fours));
        }
        let (mut open, mut moves) = (endings.clone(), Vec::new());
        let mut table = Self {
            endings,
            outcomes: vec![Ordering::Equal; 3 << (6 * MOST_PIECES)],
        };
        loop {
            let before = open.len();
            open.retain(|position| {
                moves.clear();
                position.list_moves(&mut moves);
                let after = moves.iter().map(|played| table.of(&position.after(played)));
                let outcome = after.min().map_or(Ordering::Less, Ordering::reverse);
                table.outcomes[index(position)] = outcome;
                outcome.is_eq()
            });
            if open.len() == before {
                return table;
            }
        }
    }

    /// Every such ending, with Red to move.
    pub fn endings(&self) -> &[Position] {
        &self.endings
    }

    /// The outcome of such an ending, or of its end.
    pub fn of(&self, position: &Position) -> Ordering {
        if position.mover() == 0 {
            return Ordering::Less;
        }
        self.outcomes[index(&from_the_movers_side(position))]
    }

    /// The endings with no jump due that are not won by the side with more pieces, or drawn
    /// between equal numbers.
    fn exceptions(&self) -> impl Iterator<Item = &Position> {
        self.endings.iter().filter(|position| {
            let usual = position.count(Side::Red).cmp(&position.count(Side::White));
            self.of(position) != usual
                && position
                    .legal_moves()
                    .iter()
                    .all(|legal| legal.jumps() == 0)
        })
    }

    /// `outcomes.bin`: the exceptions that Red, to move, loses, then draws, then wins. Each list
    /// ends in a zero. An ending is four bytes, filled up with zeros, for its pieces in the order
    /// of their numbers: the number less one, times 8, plus 1 for Red or 2 for White, and 4 for a king.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for outcome in [Ordering::Less, Ordering::Equal, Ordering::Greater] {
            for position in self
                .exceptions()
                .filter(|&ending| self.of(ending) == outcome)
            {
                let pieces = Square::all().filter_map(|square| {
                    let piece = position.at(square)?;
                    Some(
                        (square.number() - 1) * 8 + piece.side as u8 + 1 + 4 * u8::from(piece.king),
                    )
                });
                bytes.extend(pieces.chain([0; MOST_PIECES]).take(MOST_PIECES));
            }
            bytes.push(0);
        }
        bytes
    }
}
