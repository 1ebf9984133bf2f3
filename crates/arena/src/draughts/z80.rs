//! The Z80 engine's side of `z80src/draughts/engine/interface.inc`.

use zxkit_draughts::engine::{Report, Ruling, Settings, cap_seconds};
use zxkit_draughts::{Game, Move, Piece, Position, Side, Square, Status};
use zxkit_games::call::{CallError, Program, Returned};

use super::{Choice, Question};
use crate::ponder::{Pondered, ponder};

const PIECE_KING: u8 = 4;
const MOST_JUMPS: usize = 9;
const MOVE_BYTES: usize = 2 + 2 * MOST_JUMPS;
/// The emulated time allowed for anything but a search.
const PROMPT_SECONDS: u64 = 1;
const PERFT_SECONDS: u64 = 1_000_000;

/// The engine, with a game on its board.
pub struct Z80<'a> {
    program: &'a mut Program,
}

fn square_byte(square: Square) -> u8 {
    square.row() * 8 + square.column()
}

fn square_of(byte: u8) -> Option<Square> {
    Square::at(byte / 8, byte % 8)
}

fn side_of(byte: u8) -> Option<Side> {
    [None, Some(Side::Red), Some(Side::White), None][usize::from(byte % 4)]
}

/// Reads an `EngineMove`, whose captures must lie between its landings.
fn move_of(bytes: &[u8]) -> Option<Move> {
    let jumps = usize::from(bytes[0]);
    let path = bytes.get(1..=1 + jumps.max(1))?;
    let mut captures = path.windows(2).zip(&bytes[2 + MOST_JUMPS..]).take(jumps);
    let sound = captures.all(|(hop, &over)| hop[0].midpoint(hop[1]) == over);
    let squares: Option<Vec<Square>> = path.iter().copied().map(square_of).collect();
    Move::along(&squares?).filter(|found| sound && usize::from(found.jumps()) == jumps)
}

fn expect<T>(routine: &str, what: &str, found: Option<T>) -> Result<T, CallError> {
    found.ok_or_else(|| CallError::Misbehaved {
        routine: routine.to_owned(),
        fault: format!("gave something that is not {what}"),
    })
}

impl<'a> Z80<'a> {
    /// Sets up a game, with its history.
    pub fn at(program: &'a mut Program, game: &Game) -> Result<Self, CallError> {
        program.write("engine_options", &[0])?;
        let mut z80 = Self { program };
        z80.set_game(game)?;
        Ok(z80)
    }

    /// Goes on with the game that is already on the board.
    pub fn resume(program: &'a mut Program) -> Self {
        Self { program }
    }

    pub(super) fn search(&mut self, asked: &Question) -> Result<(Report<Choice>, u64), CallError> {
        self.program.write("engine_options", &[asked.book.into()])?;
        match &asked.offence {
            Some(offence) => (self.judge(offence, asked.settings))
                .map(|(report, tstates)| (report.map(Choice::Ruling), tstates)),
            None => (self.think(asked.settings))
                .map(|(report, tstates)| (report.map(Choice::Move), tstates)),
        }
    }

    /// Chooses a move, and gives the T-states that it took.
    pub fn think(&mut self, settings: Settings) -> Result<(Report<Option<Move>>, u64), CallError> {
        self.choose("engine_think", settings)
    }

    /// Scores every legal move, in the order of their list.
    pub fn score_moves(
        &mut self,
        level: u8,
    ) -> Result<(Report<Option<Move>>, Vec<i16>), CallError> {
        let count = self.list("engine_list_moves")?.len();
        let (report, _) = self.choose("engine_score_moves", Settings { level, seed: 0 })?;
        let bytes = self.program.bytes("engine_scores", 2 * count)?;
        let words = bytes.chunks(2).map(|w| i16::from_le_bytes([w[0], w[1]]));
        Ok((report, words.collect()))
    }

    /// Lets the engine think for so many T-states while the player is to move.
    pub fn ponder(&mut self, settings: Settings, tstates: u64) -> Result<Pondered, CallError> {
        self.set_search(settings)?;
        ponder(self.program, tstates)
    }

    /// Plays a move.
    pub fn play(&mut self, played: &Move) -> Result<(), CallError> {
        (self.call_with_move("engine_play", played, PROMPT_SECONDS)).map(drop)
    }

    fn choose(
        &mut self,
        routine: &str,
        settings: Settings,
    ) -> Result<(Report<Option<Move>>, u64), CallError> {
        let limit = self.set_search(settings)?;
        let returned = self.program.call(routine, limit)?;
        let chosen = move_of(&self.program.bytes("engine_move", MOVE_BYTES)?);
        let choice = match returned.a {
            0 => None,
            _ => Some(expect(routine, "a move", chosen)?),
        };
        Ok((self.report(choice)?, returned.tstates))
    }

    fn judge(
        &mut self,
        offence: &Move,
        settings: Settings,
    ) -> Result<(Report<Ruling>, u64), CallError> {
        let limit = self.set_search(settings)?;
        let returned = self.call_with_move("engine_judge", offence, limit)?;
        let ruling = match returned.a {
            0 => Some(Ruling::Insist),
            1 => Some(Ruling::LetGo),
            2 => square_of(self.program.byte("engine_huffed")?).map(Ruling::Huff),
            _ => None,
        };
        let ruling = expect("engine_judge", "a ruling", ruling)?;
        Ok((self.report(ruling)?, returned.tstates))
    }

    pub(super) fn list(&mut self, routine: &str) -> Result<Vec<Move>, CallError> {
        let count = usize::from(self.program.call(routine, PROMPT_SECONDS)?.a);
        let bytes = self.program.bytes("engine_moves", count * MOVE_BYTES)?;
        expect(
            routine,
            "a move",
            bytes.chunks(MOVE_BYTES).map(move_of).collect(),
        )
    }

    pub(super) fn huffs(&mut self, offence: &Move) -> Result<Vec<Square>, CallError> {
        let count = self
            .call_with_move("engine_list_huffs", offence, PROMPT_SECONDS)?
            .a;
        let bytes = self.program.bytes("engine_huffs", count.into())?;
        expect(
            "engine_list_huffs",
            "a square",
            bytes.into_iter().map(square_of).collect(),
        )
    }

    /// The position on the board, and whether play goes on.
    pub fn referee(&mut self) -> Result<(Position, Status), CallError> {
        let statuses = [
            Status::Playing,
            Status::Lost,
            Status::Repeated,
            Status::Forty,
        ];
        let status = statuses.get(usize::from(
            self.program.call("engine_status", PROMPT_SECONDS)?.a,
        ));
        let board = self.program.bytes("engine_board", 64)?;
        let to_move = expect(
            "engine_play",
            "a side",
            side_of(self.program.byte("engine_side")?),
        )?;
        let position = Square::all().fold(Position::empty(to_move), |position, square| {
            let byte = board[usize::from(square_byte(square))];
            let king = byte & PIECE_KING != 0;
            position.with(square, side_of(byte).map(|side| Piece { side, king }))
        });
        Ok((position, *expect("engine_status", "a status", status)?))
    }

    pub(super) fn perft(&mut self, depth: u8) -> Result<u64, CallError> {
        self.program
            .call_with("engine_perft", depth, PERFT_SECONDS)?;
        Ok(self.program.long("engine_nodes")?.into())
    }

    /// Sets out the first position and has the Z80 play the moves, so that it has the history.
    fn set_game(&mut self, game: &Game) -> Result<(), CallError> {
        let mut board = [0; 64];
        for square in Square::all() {
            if let Some(Piece { side, king }) = game.first().at(square) {
                board[usize::from(square_byte(square))] =
                    side as u8 + 1 + PIECE_KING * u8::from(king);
            }
        }
        self.program.write("engine_board", &board)?;
        self.program
            .write("engine_side", &[game.first().to_move() as u8 + 1])?;
        self.program.call("engine_forget", PROMPT_SECONDS)?;
        game.moves().iter().try_for_each(|played| self.play(played))
    }

    /// Gives the emulated seconds after which the search counts as a runaway.
    fn set_search(&mut self, settings: Settings) -> Result<u64, CallError> {
        self.program.write("engine_level", &[settings.level])?;
        self.program
            .write("engine_seed", &settings.seed.to_le_bytes())?;
        Ok(2 * u64::from(cap_seconds(settings.level)))
    }

    fn call_with_move(
        &mut self,
        routine: &str,
        given: &Move,
        limit_seconds: u64,
    ) -> Result<Returned, CallError> {
        let mut bytes = vec![given.jumps(), square_byte(given.from())];
        bytes.extend(given.landings().iter().copied().map(square_byte));
        self.program.write("engine_move", &bytes)?;
        let address = self.program.address("engine_move")?;
        self.program.spectrum().registers_mut().set_hl(address);
        self.program.call(routine, limit_seconds)
    }

    fn report<T>(&self, choice: T) -> Result<Report<T>, CallError> {
        Ok(Report {
            choice,
            score: self.program.word("engine_score")? as i16,
            depth: self.program.byte("engine_depth")?,
            nodes: self.program.long("engine_nodes")?,
        })
    }
}
