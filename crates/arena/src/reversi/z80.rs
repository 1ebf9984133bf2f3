//! The Z80 engine's calling convention, as `z80src/reversi/engine/interface.inc` defines it.

use zxkit_reversi::engine::{Report, Verdict};
use zxkit_reversi::{Colour, Move, Position, Square};

use super::{Answer, Question, Task};
use crate::Pondered;
use zxkit_games::call::{CallError, Program};

const EMPTY: u8 = 0;
const BLACK: u8 = 1;
const WHITE: u8 = 2;
const OPTION_CLASSIC: u8 = 1;
const OPTION_BOOK: u8 = 2;
const OPTION_ANALYSE: u8 = 4;
const MOVE_PASS: u8 = 64;
const MOVE_NONE: u8 = 65;
const SCORE_NONE: i16 = i16::MIN;
const VERDICTS: [Verdict; 5] = [
    Verdict::Estimate,
    Verdict::Outcome,
    Verdict::Exact,
    Verdict::Book,
    Verdict::Forced,
];

const NEW_GAME_SECONDS: u64 = 5;

pub(super) fn new_game(program: &mut Program) -> Result<(), CallError> {
    program.call("engine_new_game", NEW_GAME_SECONDS).map(drop)
}

pub(super) fn ask(program: &mut Program, question: &Question) -> Result<(Answer, u64), CallError> {
    set_question(program, question)?;
    let position = &question.position;
    let routine = match question.task {
        Task::Think => "engine_think",
        Task::ScoreMoves => "engine_score_moves",
        Task::Solve => "engine_solve",
    };
    // These limits only stop runaways: a late answer is more use to a checker than none.
    let limit = match question.allowed_seconds() {
        Some(seconds) => 2 * seconds as u64 + 10,
        None => 60 + 3u64.saturating_pow(position.empty().count_ones()) / 500,
    };
    let returned = program.call(routine, limit)?;

    let misbehaved = |fault: String| CallError::Misbehaved {
        routine: routine.to_owned(),
        fault,
    };
    check_board(program, routine, position)?;
    let (code, verdict) = (returned.a, program.byte("engine_verdict")?);
    if program.byte("engine_move")? != code {
        return Err(misbehaved(
            "returned a move other than engine_move".to_owned(),
        ));
    }
    let report = Report {
        choice: match (code, Square::new(code)) {
            (_, Some(square)) => Some(Move::Place(square)),
            (MOVE_PASS, _) => Some(Move::Pass),
            (MOVE_NONE, _) => None,
            _ => return Err(misbehaved(format!("returned {code}, which is no move"))),
        },
        score: program.word("engine_score")?.cast_signed(),
        depth: program.byte("engine_depth")?,
        verdict: *(VERDICTS.get(usize::from(verdict)))
            .ok_or_else(|| misbehaved(format!("gave {verdict}, which is no verdict")))?,
        nodes: program.long("engine_nodes")?,
    };
    let scores = match question.task {
        Task::ScoreMoves => move_scores(program)?,
        Task::Think | Task::Solve => Vec::new(),
    };
    Ok((Answer { report, scores }, returned.tstates))
}

pub(super) fn perft(
    program: &mut Program,
    position: &Position,
    depth: u8,
) -> Result<(u64, u64), CallError> {
    set_position(program, position, 0)?;
    let limit = 60 + 30u64.saturating_pow(depth.into()) / 100;
    let returned = program.call_with("engine_perft", depth, limit)?;
    Ok((program.long("engine_nodes")?.into(), returned.tstates))
}

fn set_question(program: &mut Program, question: &Question) -> Result<(), CallError> {
    let settings = &question.settings;
    let options =
        (OPTION_BOOK * u8::from(settings.book)) | (OPTION_ANALYSE * u8::from(settings.analyse));
    set_position(program, &question.position, options)?;
    program.write("engine_level", &[settings.level])?;
    program.write("engine_seed", &settings.seed.to_le_bytes())
}

/// Lets the engine think for so many T-states while the player is to move in `question`.
pub fn ponder(
    program: &mut Program,
    question: &Question,
    tstates: u64,
) -> Result<Pondered, CallError> {
    set_question(program, question)?;
    let pondered = crate::ponder::ponder(program, tstates)?;
    check_board(program, "engine_ponder", &question.position)?;
    Ok(pondered)
}

fn check_board(program: &Program, routine: &str, position: &Position) -> Result<(), CallError> {
    let is_kept = program.bytes("engine_board", 64)? == board_bytes(position);
    is_kept.then_some(()).ok_or_else(|| CallError::Misbehaved {
        routine: routine.to_owned(),
        fault: "changed engine_board".to_owned(),
    })
}

fn set_position(program: &mut Program, position: &Position, options: u8) -> Result<(), CallError> {
    let classic = OPTION_CLASSIC * u8::from(position.is_classic());
    program.write("engine_board", &board_bytes(position))?;
    program.write("engine_side", &[disc_byte(Some(position.to_move()))])?;
    program.write("engine_options", &[options | classic])
}

fn board_bytes(position: &Position) -> Vec<u8> {
    let squares = Square::all_in(u64::MAX);
    squares
        .map(|square| disc_byte(position.at(square)))
        .collect()
}

fn disc_byte(disc: Option<Colour>) -> u8 {
    match disc {
        None => EMPTY,
        Some(Colour::Black) => BLACK,
        Some(Colour::White) => WHITE,
    }
}

fn move_scores(program: &Program) -> Result<Vec<(Square, i16)>, CallError> {
    let bytes = program.bytes("engine_scores", 2 * 64)?;
    let words = bytes
        .chunks_exact(2)
        .map(|w| i16::from_le_bytes([w[0], w[1]]));
    let scores = Square::all_in(u64::MAX).zip(words);
    Ok(scores.filter(|&(_, score)| score != SCORE_NONE).collect())
}
