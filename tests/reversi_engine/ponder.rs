//! Thinking on the player's time changes when the answer comes, and never what it is.

use std::fs;

use zxkit_arena::reversi::positions::Positions;
use zxkit_arena::reversi::{Engine, Question, Task, ponder};
use zxkit_games::call::{TSTATES_PER_SECOND, seconds};
use zxkit_reversi::{Game, Move, Position, Square};
use zxkit_zx_build::workers;

use crate::support::{both, native, shared, z80};

/// Full strength in 5 seconds.
const TIMED: u8 = 12;

fn asked(position: Position, level: u8) -> Question {
    let mut question = Question::new(position, Task::Think, level);
    (question.settings.book, question.settings.seed) = (true, 7);
    question
}

/// An engine that has waited so many tenths of a second for the player.
fn pondered(question: &Question, tenths: u64) -> Engine {
    let mut engine = z80();
    let time = tenths * TSTATES_PER_SECOND / 10;
    let mut calls = ponder(engine.program().unwrap(), question, time)
        .unwrap()
        .calls;
    calls.sort_unstable();
    let [middle, longest] = [calls.len() / 2, calls.len() - 1].map(|at| seconds(calls[at]));
    // Looking a position up in the book cannot be paused.
    let in_reach_of_book = question.position.empty().count_ones() > 44;
    let limit = if in_reach_of_book { 0.4 } else { 0.2 };
    assert!(longest < limit, "{question}: {longest} s");
    assert!(calls.len() < 50 || middle < 0.025, "{question}: {middle} s");
    engine
}

/// Checks the answer, and then the next, which shows what was remembered. Gives the time taken.
fn assert_same(mut engine: Engine, mut question: Question) -> f64 {
    let (mut reference, mut times) = (native(), Vec::new());
    for _ in 0..2 {
        let (answer, tstates) = engine.ask(&question).unwrap();
        assert_eq!(answer, reference.ask(&question).unwrap().0, "{question}");
        times.push(seconds(tstates));
        let after = answer.report.choice.map(|m| question.position.play(m));
        question.position = after.map_or(question.position, Result::unwrap);
    }
    times[0]
}

fn likeliest(position: Position) -> Position {
    let mut question = Question::new(position, Task::Think, 1);
    question.settings.analyse = true;
    let choice = native().ask(&question).unwrap().0.report.choice;
    position.play(choice.unwrap()).unwrap()
}

#[test]
fn the_answer_is_the_same_whenever_the_player_moves() {
    let mut supply = Positions::new(11);
    let mut positions = Vec::from([60, 57, 40, 20, 13, 11, 9].map(|e| supply.from_game(e)));
    positions.extend([supply.pass(), supply.forced(), supply.classic()]);
    for (position, tenths) in positions.iter().flat_map(|&p| [1, 22, 200].map(|t| (p, t))) {
        let engine = pondered(&asked(position, TIMED), tenths);
        let last = Square::all_in(position.legal_moves()).last();
        let other = position.play(last.map_or(Move::Pass, Move::Place)).unwrap();
        for after in [likeliest(position), other] {
            assert_same(engine.clone(), asked(after, TIMED));
        }
    }
}

#[test]
fn a_finished_answer_comes_at_once_and_a_paused_one_sooner() {
    let position = Positions::new(12).from_game(36);
    let (before, after) = (asked(position, TIMED), asked(likeliest(position), TIMED));
    let unaided = assert_same(z80(), after);
    assert!(assert_same(pondered(&before, 80), after) < 0.02);
    let resumed = assert_same(pondered(&before, 30), after);
    assert!((0.1..unaided - 1.0).contains(&resumed), "{resumed} s");

    // Other inputs, or a stack that the game has overwritten, get a fresh search.
    let mut reseeded = after;
    reseeded.settings.seed += 1;
    for question in [reseeded, asked(after.position, TIMED - 1)] {
        assert!(assert_same(pondered(&before, 80), question) > 0.5);
    }
    let mut trampled = pondered(&before, 30);
    let program = trampled.program().unwrap();
    let top = program.address("stack_top").unwrap();
    program.spectrum().write(top - 300, &[0; 290]);
    assert!(assert_same(trampled, after) > unaided - 0.1);
}

#[test]
fn the_z80_knows_which_moves_are_in_the_book() {
    let (mut engine, mut found) = (z80(), 0);
    let game = Game::from_transcript(Position::start(), "d3c3c4e3c2b3a2").unwrap();
    for &(position, _) in game.turns() {
        let book = both().reference.book_moves(&position);
        engine.ask(&asked(position, 0)).unwrap();
        let program = engine.program().unwrap();
        for code in Square::all_in(position.legal_moves())
            .map(Square::index)
            .chain([64])
        {
            program.call_with("engine_in_book", code, 1).unwrap();
            let is_in = program.spectrum().registers().f & 1 != 0;
            assert_eq!(is_in, book.iter().any(|square| square.index() == code));
            found += usize::from(is_in);
        }
    }
    assert!(found > 6);
}

/// The engine answers each move of some tournament games, which the player made after 60 s.
#[test]
#[ignore = "needs ../shared, and emulates hours"]
fn the_wait_at_level_5_falls_by_a_third() {
    let text = fs::read_to_string(shared("tournament-games.txt")).unwrap();
    let games = Game::list_from_transcripts(Position::start(), &text).unwrap();
    let times = workers::share(55, 0, |(), number| {
        let (position, choice) = *games[100 * number].turns().get(number)?;
        let after = asked(position.play(choice).unwrap(), 5);
        let engines = [z80(), pondered(&asked(position, 5), 600)];
        Some(engines.map(|mut engine| seconds(engine.ask(&after).unwrap().1)))
    });
    let mean = |column: usize| times.iter().map(|t| t[column]).sum::<f64>() / times.len() as f64;
    println!(
        "{} moves: {:.1} s becomes {:.1} s",
        times.len(),
        mean(0),
        mean(1)
    );
    assert!(times.len() > 40 && mean(1) < mean(0) * 2.0 / 3.0);
}
