//! Draughts' saved game: `z80src/draughts/ui/saved.asm` and `record.asm`.

use zxkit_draughts::{Game, Move, Piece, Position, Record, Side, Square, Status, read_pdn};

use crate::block::Extent;
use crate::{Common, Ending, Error, Kind, damaged};

const RECORD_PLIES: usize = 512;
const RECORD_BYTES: usize = 2 * RECORD_PLIES + 33;
const FIRST: u8 = 0x80;
const RULING: u8 = 0x40;
const SQUARE: u8 = 0x3F;
const KING: u8 = 4;
const SIDES: [Side; 2] = [Side::Red, Side::White];
/// PDN's result for each ending.
const RESULTS: [(Ending, &str); 3] = [
    (Ending::FirstSideResigned, "0-1"),
    (Ending::SecondSideResigned, "1-0"),
    (Ending::DrawAgreed, "1/2-1/2"),
];

pub const KIND: Kind = Kind {
    game: "Draughts",
    bytes: 1169,
    letter: b'D',
    levels: 1..=8,
};

/// What the opponent made of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// It was legal.
    None,
    /// It missed a jump, and stood.
    LetGo,
    /// It missed a jump, and this piece was taken for that.
    Huffed(Square),
}

/// A saved game in which every move is legal, or has had its ruling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub common: Common,
    /// Huffing, squares 1 to 32, and turning the board.
    pub switches: [bool; 3],
    /// How many moves came before `first`, in a game too long to keep whole.
    dropped: usize,
    first: Position,
    /// With those that have been undone.
    moves: Vec<(Move, Ruling)>,
    played: usize,
}

/// The block for the first game in PDN text.
pub fn import(text: &str) -> Result<Vec<u8>, Error> {
    let record = read_pdn(Position::start(), text).next();
    Ok(Saved::new(&record.ok_or(Error::NoGame)??).to_bytes())
}

/// A block's game as PDN.
pub fn export(block: &[u8]) -> Result<String, Error> {
    Ok(Saved::from_bytes(block)?.to_pdn())
}

fn index(square: Square) -> u8 {
    square.row() * 8 + square.column()
}

fn square(code: u8) -> Option<Square> {
    Square::at((code & SQUARE) / 8, code % 8)
}

fn after(position: Position, (played, ruling): &(Move, Ruling)) -> Position {
    match *ruling {
        Ruling::Huffed(square) => position.after(played).with(square, None),
        Ruling::None | Ruling::LetGo => position.after(played),
    }
}

/// Reads one move's bytes, if the rules allow it.
fn read_move(position: &Position, codes: &[u8]) -> Option<(Move, Ruling)> {
    let (path, ruling) = match codes {
        [first, ..] if first & RULING != 0 => (codes, Ruling::LetGo),
        [path @ .., last] if last & RULING != 0 => (path, Ruling::Huffed(square(*last)?)),
        _ => (codes, Ruling::None),
    };
    let squares: Option<Vec<Square>> = path.iter().map(|&code| square(code)).collect();
    let played = Move::along(&squares?)?;
    let is_allowed = match ruling {
        Ruling::None => position.legal_moves().contains(&played),
        Ruling::LetGo => position.offences().contains(&played),
        Ruling::Huffed(square) => {
            position.offences().contains(&played) && position.huffs(&played).contains(&square)
        }
    };
    let is_plain = path[1..].iter().all(|&code| code <= SQUARE);
    (is_allowed && is_plain && path[0] & FIRST != 0).then_some((played, ruling))
}

impl Saved {
    /// A game with the usual settings. Of a very long one it keeps the last moves.
    pub fn new(record: &Record) -> Self {
        let game = record.game();
        let names = ["Black", "White"].map(|tag| record.tag(tag).unwrap_or_default());
        let mut common = Common::of_players(names, game.position().to_move() as usize);
        let result = RESULTS
            .iter()
            .find(|result| Some(result.1) == record.tag("Result"));
        if let Some(&(ending, _)) = result.filter(|_| game.status() == Status::Playing) {
            common.ending = ending;
        }
        let dropped = (game.moves().len().saturating_sub(RECORD_PLIES)).next_multiple_of(2);
        let (old, kept) = game.moves().split_at(dropped);
        Self {
            common,
            switches: [true, false, true],
            dropped,
            first: (old.iter()).fold(*game.first(), |position, played| position.after(played)),
            moves: kept.iter().map(|&played| (played, Ruling::None)).collect(),
            played: kept.len(),
        }
    }

    pub fn from_bytes(block: &[u8]) -> Result<Self, Error> {
        let (common, extent, mut fields) = Common::read(&KIND, block)?;
        let mut switches = [false; 3];
        for switch in &mut switches {
            *switch = fields.one_of("a setting", &[false, true])?;
        }
        let dropped = usize::from(fields.word());
        if dropped > extent.played || dropped % 2 != 0 || extent.length > dropped + RECORD_PLIES {
            return Err(damaged("its numbers of moves do not agree"));
        }
        let mut first = Position::empty(SIDES[extent.first_side]);
        for (at, &code) in (0..).zip(fields.take(64)).filter(|(_, code)| **code != 0) {
            let side = SIDES.get(usize::from(code & !KING).wrapping_sub(1));
            let (square, &side) =
                (square(at).zip(side)).ok_or_else(|| damaged("a piece is wrong"))?;
            let king = code & KING != 0;
            first = first.with(square, Some(Piece { side, king }));
        }
        let mut stream = fields
            .take(RECORD_BYTES)
            .chunk_by(|_, next| next & FIRST == 0);
        let (mut position, mut moves) = (first, Vec::new());
        for number in dropped + 1..=extent.length {
            let played = stream.next().and_then(|codes| read_move(&position, codes));
            let played = played.ok_or_else(|| damaged(format!("move {number} is not legal")))?;
            position = after(position, &played);
            moves.push(played);
        }
        Ok(Self {
            common,
            switches,
            dropped,
            first,
            moves,
            played: extent.played - dropped,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut own = self.switches.map(u8::from).to_vec();
        own.extend((self.dropped as u16).to_le_bytes());
        let piece = |at| self.first.at(square(at)?);
        let code = |piece: Piece| piece.side as u8 + 1 + KING * u8::from(piece.king);
        own.extend((0..64).map(|at| piece(at).map_or(0, code)));
        for (played, ruling) in &self.moves {
            let let_go = RULING * u8::from(*ruling == Ruling::LetGo);
            own.push(FIRST | let_go | index(played.from()));
            own.extend(played.landings().iter().copied().map(index));
            if let Ruling::Huffed(square) = *ruling {
                own.push(RULING | index(square));
            }
        }
        own.push(FIRST);
        let extent = Extent {
            played: self.dropped + self.played,
            length: self.dropped + self.moves.len(),
            first_side: self.first.to_move() as usize,
        };
        self.common.write(&KIND, &extent, &own)
    }

    /// The position that the record starts from.
    pub fn first(&self) -> Position {
        self.first
    }

    /// The moves on the board, without those that have been undone.
    pub fn moves(&self) -> &[(Move, Ruling)] {
        &self.moves[..self.played]
    }

    /// The game as PDN. That has no way to write a missed jump, so the game then starts after the
    /// last one, and the tags `EarlierFEN` and `EarlierMoves` keep what came before.
    pub fn to_pdn(&self) -> String {
        let last_ruling = self.moves().iter().rposition(|m| m.1 != Ruling::None);
        let (earlier, legal) = self.moves().split_at(last_ruling.map_or(0, |at| at + 1));
        let mut game = Game::new(earlier.iter().fold(self.first, after));
        legal.iter().for_each(|&(played, _)| game.play(played));
        let [red, white] = self.common.players();
        let mut record = Record::new(game, red, white);
        if let Some((_, result)) = RESULTS.iter().find(|result| result.0 == self.common.ending) {
            record = record.with_tag("Result", result);
        }
        if !earlier.is_empty() {
            let written = earlier.iter().map(|(played, ruling)| match ruling {
                Ruling::None => played.to_string(),
                Ruling::LetGo => format!("{played} (let go)"),
                Ruling::Huffed(square) => format!("{played} (huffed at {})", square.number()),
            });
            record = record
                .with_tag("EarlierFEN", &self.first.to_string())
                .with_tag("EarlierMoves", &written.collect::<Vec<_>>().join(" "));
        }
        record.to_string()
    }
}
