//! Random keys, with the reference rules watching every turn.

use fastrand::Rng;
use rayon::prelude::*;
use zxkit_games::player::{GameModel, Player, PlayerError};
use zxkit_reversi::{Colour, Move, Position, Square};
use zxkit_spectrum::TSTATES_PER_SECOND;

use crate::table::*;

#[derive(Default)]
struct Referee {
    legal: u64,
    finished_games: u32,
}

fn position_at(player: &Player, board: &str, side: &str) -> Result<Position, String> {
    let squares = player.bytes(board, 64).unwrap();
    let holding = |value: u8| {
        (0..64)
            .filter(|&i| squares[i] == value)
            .map(|i| 1 << i)
            .sum::<u64>()
    };
    let side = match byte(player, side) {
        1 => Colour::Black,
        2 => Colour::White,
        other => return Err(format!("{side} is {other}")),
    };
    if holding(0) | holding(1) | holding(2) != u64::MAX {
        return Err(format!("{board} is {squares:?}"));
    }
    Ok(Position::new(holding(1), holding(2), side)
        .with_classic(byte(player, "record_classic") == 1))
}

impl GameModel for Referee {
    const CHECKPOINT: &'static str = "turn_shown";

    fn sensible_keys(&mut self, player: &Player, rng: &mut Rng) -> String {
        let legal: Vec<Square> = Square::all_in(self.legal).collect();
        let slow = byte(player, "option_level") > 0 || byte(player, "setting_delay") > 0;
        let prompt = player.line(160, 0..256);
        let keys = match rng.choice(legal) {
            _ if prompt.contains("your move") && slow && rng.bool() => {
                ["l0\n", "o0 "][rng.usize(..2)]
            }
            _ if prompt.contains("your move") && !prompt.ends_with("? _") => "\n",
            Some(square) if prompt.contains("your move") => {
                return format!("{square}\n").to_lowercase();
            }
            _ if prompt.contains("Square") => ["xxxxoooo", "oxonxonx", "p"][rng.usize(..3)],
            _ if prompt.contains("thinking") => "m",
            _ if prompt.contains("pass") => "p",
            _ if prompt.contains("Score") => ["w", "y", "q"][rng.usize(..3)],
            _ if prompt.contains("colour") => "4\n0\n7\n",
            _ => ["\n", " "][rng.usize(..2)],
        };
        keys.into()
    }

    fn check(&mut self, player: &Player) -> Result<(), String> {
        let mut position = position_at(player, "record_start", "record_first_side")?;
        let moves = player
            .bytes("record_moves", byte(player, "record_length").into())
            .unwrap();
        let mut positions = vec![position];
        for &code in moves {
            let choice = Square::new(code).map_or(Move::Pass, Move::Place);
            position = position
                .play(choice)
                .map_err(|why| format!("{choice} in {position:?}: {why}"))?;
            positions.push(position);
        }
        let played = usize::from(byte(player, "record_played"));
        let position = *positions
            .get(played)
            .ok_or("more moves played than recorded")?;
        same(
            "the position",
            position_at(player, "engine_board", "engine_side")?,
            position,
        )?;

        let discs = [Colour::Black, Colour::White].map(|colour| position.discs(colour));
        let last = moves[..played].last().and_then(|&code| Square::new(code));
        let marked = byte(player, "view_marks") != 0;
        let expected = Board {
            black: discs[0],
            white: discs[1],
            marked_disc: last.map_or(0, Square::bit),
            marked_empty: if marked { position.legal_moves() } else { 0 },
            ..Board::default()
        };
        same("the board shown", Board::read(player), expected)?;
        same(
            "the counts",
            counts(player),
            discs.map(|set| set.count_ones().to_string()),
        )?;
        let resigned = byte(player, "record_ending") != 0;
        let message = player.line(148, 0..256);
        same(
            "game over",
            message.starts_with("Game over"),
            position.is_over() || resigned,
        )?;
        same(
            "must pass",
            message.ends_with("must pass"),
            position.must_pass() && !resigned,
        )?;

        self.legal = position.legal_moves();
        self.finished_games += u32::from(position.is_over());
        Ok(())
    }
}

/// The engine rewrites its own code, so it is checked by what it does: its move, score and node
/// count in a midgame and an endgame.
fn engine_answers(mut table: Table) -> Vec<Vec<u8>> {
    table.keys("{wait 0.2}{caps+1 1.5}");
    let [board, hook, no_hook] =
        ["engine_board", "engine_hook", "key_poll"].map(|name| table.address(name).unwrap());
    table.machine_mut().poke_word(hook, no_hook);
    let mut answers = Vec::new();
    for empties in [36, 8] {
        let position = random_position(empties, Colour::Black);
        let discs = Square::all_in(u64::MAX).map(|square| match position.at(square) {
            None => 0,
            Some(Colour::Black) => 1,
            Some(Colour::White) => 2,
        });
        table
            .machine_mut()
            .write(board, &discs.collect::<Vec<u8>>());
        for (name, value) in [
            ("engine_side", &[1][..]),
            ("engine_level", &[2]),
            ("engine_options", &[4]),
            ("engine_seed", &[0, 0]),
        ] {
            let address = table.address(name).unwrap();
            table.machine_mut().write(address, value);
        }
        for name in ["engine_new_game", "engine_think"] {
            let address = table.address(name).unwrap();
            table.call_engine(address, 5 * TSTATES_PER_SECOND);
        }
        let outputs = [("engine_move", 1), ("engine_score", 2), ("engine_nodes", 4)];
        answers.extend(outputs.map(|(name, length)| table.bytes(name, length).unwrap().to_vec()));
    }
    answers
}

/// Gives the number of turns checked, and how many of them were at the end of a game.
fn monkey(seed: u64, presses: u32) -> (u32, u32) {
    let mut table = Table::with(["d\n0 1\n0\n\n", "d\n0 2\n0\n\n"][seed as usize % 2]);
    let mut referee = Referee::default();
    let report = table
        .monkey(seed, presses, &mut referee)
        .unwrap_or_else(|error| panic!("{error}"));
    println!(
        "monkey {seed}: {report:?}, {} at the end of a game",
        referee.finished_games
    );
    assert!(report.presses >= presses);
    assert_eq!(engine_answers(table), engine_answers(Table::new()));
    (report.checks, referee.finished_games)
}

#[test]
fn a_short_monkey_run_does_no_harm() {
    assert!(monkey(1, 1_000).0 + monkey(2, 1_000).0 > 50);
}

#[test]
fn nor_does_one_that_starts_on_each_screen_of_the_128k_edition() {
    for (seed, keys) in (0..).zip(OUT_OF_THE_WAY) {
        let report = Table::on_128(keys).monkey(seed, 250, &mut Referee::default());
        assert!(report.unwrap_or_else(|error| panic!("{error}")).presses >= 250);
    }
}

#[test]
#[ignore = "100,000 key presses take a minute or two"]
fn a_hundred_thousand_random_keys_do_no_harm() {
    let runs = (100..140).into_par_iter().map(|seed| monkey(seed, 2_500));
    let (turns, ends) = runs.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    println!("{turns} turns checked, {ends} at the end of a game");
    assert!(turns > 5_000 && ends > 20);
}

#[test]
fn the_monkey_notices_planted_faults() {
    let planted = |symbol: &str, offset: u16| -> PlayerError {
        let mut table = Table::two_players();
        let address = table.address(symbol).unwrap() + offset;
        let byte = table.machine().peek(address);
        table.machine_mut().poke(address, byte ^ 1);
        table.monkey(1, 200, &mut Referee::default()).unwrap_err()
    };
    assert!(
        planted("text_game_name", 0)
            .to_string()
            .contains("has changed")
    );
    assert!(planted("stack_bottom", 0).to_string().contains("overrun"));
    assert!(
        planted("engine_board", 0)
            .to_string()
            .contains("the position")
    );
}
