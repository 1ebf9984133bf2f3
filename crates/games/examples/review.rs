//! Measures the 128K Reversi's review: is the move that it calls worst among the three worst by a
//! far deeper search?
//!
//! `review FILE [GAMES]` takes that many games, evenly spaced, from a file with a transcript at the
//! start of each line.

use std::error::Error;
use std::{env, fs};

use rayon::prelude::*;
use zxkit_games::build::{Edition, Game, checkout_edition};
use zxkit_games::player::Player;
use zxkit_reversi::engine::{Engine, FILES, Tables};
use zxkit_reversi::{Move, Position};

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Every move gets a quick look, and those that look worst get a deep one.
const QUICK_DEPTH: u8 = 10;
const CANDIDATES: usize = 8;
/// Such a search solves the positions with no more empty squares.
const DEEP_DEPTH: u8 = 17;

fn main() -> Fallible<()> {
    let mut arguments = env::args().skip(1);
    let text = fs::read_to_string(arguments.next().ok_or("usage: review FILE [GAMES]")?)?;
    let count = arguments.next().map_or(Ok(100), |count| count.parse())?;
    let lines = Vec::from_iter(text.lines().filter_map(|line| line.split(' ').next()));
    let spaced = lines.iter().step_by((lines.len() / count).max(1));
    let transcripts = Vec::from_iter(spaced.take(count));

    let mut files = FILES.map(|_| Vec::new());
    for (file, name) in files.iter_mut().zip(FILES) {
        *file = fs::read(format!("z80src/reversi/data/{name}"))?;
    }
    let judge = Engine::new(Tables::for_128k(files.each_ref().map(Vec::as_slice))?.into());
    let built =
        checkout_edition(Game::Reversi, Edition::Spectrum128).map_err(|error| error.to_string())?;
    let title = Player::from_snapshot(built)?;

    let is_right = |transcript: &&&str| -> Fallible<bool> {
        let game = zxkit_reversi::Game::from_transcript(Position::start(), transcript)?;
        let called = called_worst(title.clone(), game.turns())?;
        let losses = losses(&judge, game.turns(), called)?;
        let own = called.map_or(0, |turn| losses[turn]);
        let worse = losses.iter().filter(|&&loss| loss > own).count();
        println!("{transcript}: {worse} worse than the move that it calls worst");
        Ok(worse < 3)
    };
    let verdicts: Vec<bool> = transcripts
        .par_iter()
        .map(is_right)
        .collect::<Fallible<_>>()?;
    let right = verdicts.iter().filter(|&&is_right| is_right).count();
    println!("{right} of {} are among the three worst", verdicts.len());
    Ok(())
}

/// Types the game in for two players, and has it reviewed. Gives the turn, counted from 0.
fn called_worst(mut player: Player, turns: &[(Position, Move)]) -> Fallible<Option<usize>> {
    player.press("2\n\n\n")?;
    for (_, choice) in turns {
        player.press(&match choice {
            Move::Place(square) => format!("{square}\n").to_lowercase(),
            Move::Pass => "p".to_owned(),
        })?;
    }
    player.type_ahead("r")?;
    player.settle(7200.0)?;
    Ok(usize::from(player.bytes("review_worst", 1)?[0]).checked_sub(1))
}

/// What each turn lost. The turn that the review called worst is always searched deeply.
fn losses(judge: &Engine, turns: &[(Position, Move)], called: Option<usize>) -> Fallible<Vec<i16>> {
    let loss = |turn: usize, depth: u8| -> Fallible<i16> {
        let (position, played) = turns[turn];
        let best = judge.think_to_depth(&position, depth);
        if best.choice == Some(played) {
            return Ok(0);
        }
        Ok(best.score
            + judge
                .think_to_depth(&position.play(played)?, depth - 1)
                .score)
    };
    let quick = (0..turns.len()).map(|turn| loss(turn, QUICK_DEPTH));
    let mut losses: Vec<i16> = quick.collect::<Fallible<_>>()?;
    let mut order = Vec::from_iter(0..turns.len());
    order.sort_by_key(|&turn| -losses[turn]);
    for (place, turn) in order.into_iter().enumerate() {
        let empties = turns[turn].0.empty().count_ones();
        if place < CANDIDATES || Some(turn) == called || empties <= DEEP_DEPTH.into() {
            losses[turn] = loss(turn, DEEP_DEPTH)?;
        }
    }
    Ok(losses)
}
