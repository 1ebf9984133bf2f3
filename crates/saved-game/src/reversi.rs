//! Reversi's saved game: `z80src/reversi/ui/saved.asm`.

use zxkit_reversi::{Colour, Game, Move, Position, Record, Square, read_games};

use crate::block::Extent;
use crate::{Common, Error, Kind, damaged};

const MOST_PLIES: usize = 130;
const PASS: u8 = 64;
const SIDES: [Colour; 2] = [Colour::Black, Colour::White];
/// A green board, with black and white discs.
const DEFAULT_COLOURS: [u8; 3] = [4, 0, 7];

pub const KIND: Kind = Kind {
    game: "Reversi",
    bytes: 241,
    letter: b'R',
    levels: 0..=10,
};

/// A saved game in which every move is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    pub common: Common,
    /// The board's, Black's and White's.
    pub colours: [u8; 3],
    /// With the moves that have been undone.
    game: Game,
    played: usize,
}

/// The block for a transcript, or for the first game of GGF.
pub fn import(text: &str) -> Result<Vec<u8>, Error> {
    let record = read_games(Position::start(), text).next();
    Ok(Saved::new(&record.ok_or(Error::NoGame)??).to_bytes())
}

/// A block's moves as a transcript, or as GGF if it starts from another position.
pub fn export(block: &[u8]) -> Result<String, Error> {
    Ok(Saved::from_bytes(block)?.to_text())
}

fn start_of(game: &Game) -> Position {
    game.turns().first().map_or(game.position(), |turn| turn.0)
}

impl Saved {
    /// A game with the usual settings.
    pub fn new(record: &Record) -> Self {
        let to_move = record.game.position().to_move();
        Self {
            common: Common::of_players([&record.black, &record.white], to_move as usize),
            colours: DEFAULT_COLOURS,
            game: record.game.clone(),
            played: record.game.turns().len(),
        }
    }

    pub fn from_bytes(block: &[u8]) -> Result<Self, Error> {
        let (common, extent, mut fields) = Common::read(&KIND, block)?;
        let mut colours = [0; 3];
        for colour in &mut colours {
            *colour = fields.byte("a colour", 0..=7)?;
        }
        let classic = fields.one_of("the kind of opening", &[false, true])?;
        let mut discs = [0; 3];
        for square in Square::all_in(u64::MAX) {
            discs[usize::from(fields.byte("a square", 0..=2)?)] |= square.bit();
        }
        let start = Position::new(discs[1], discs[2], SIDES[extent.first_side]);
        let mut game = Game::new(start.with_classic(classic));
        let codes = fields.take(MOST_PLIES).get(..extent.length);
        for (number, &code) in (1..).zip(codes.ok_or_else(|| damaged("it is too long"))?) {
            let choice = Square::new(code).map_or(Move::Pass, Move::Place);
            if code > PASS || game.play(choice).is_err() || game.turns().len() != number {
                return Err(damaged(format!("move {number} is not legal")));
            }
        }
        Ok(Self {
            common,
            colours,
            game,
            played: extent.played,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let start = start_of(&self.game);
        let disc = |square| start.at(square).map_or(0, |colour| colour as u8 + 1);
        let mut own = self.colours.to_vec();
        own.push(start.is_classic().into());
        own.extend(Square::all_in(u64::MAX).map(disc));
        own.extend(self.game.turns().iter().map(|(_, choice)| match choice {
            Move::Place(square) => square.index(),
            Move::Pass => PASS,
        }));
        let extent = Extent {
            played: self.played,
            length: self.game.turns().len(),
            first_side: start.to_move() as usize,
        };
        self.common.write(&KIND, &extent, &own)
    }

    /// The game as it stands on the board, without the moves that have been undone.
    pub fn record(&self) -> Record {
        let mut game = Game::new(start_of(&self.game));
        for &(_, choice) in &self.game.turns()[..self.played] {
            // They were legal in the same positions before.
            _ = game.play(choice);
        }
        let [black, white] = self.common.players();
        Record::new(game, black, white)
    }

    /// A transcript, unless only GGF can say where the game started.
    pub fn to_text(&self) -> String {
        match start_of(&self.game) == Position::start() {
            true => format!("{}\n", self.record().game),
            false => self.record().to_ggf(),
        }
    }
}
