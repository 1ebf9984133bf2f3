//! Stepping through a game afterwards, with its graph and its worst move.

use zxkit_reversi::{Colour, Move, Position, Square};

use crate::table::*;

/// A short endgame in which both play perfectly, but for one blunder.
struct Blunder {
    table: Table,
    positions: Vec<Position>,
    played: Square,
    loss: i32,
}

fn outcomes(position: &Position) -> Vec<(i32, Square)> {
    let outcome = |square| {
        (
            -perfect_score(&position.play(Move::Place(square)).unwrap()),
            square,
        )
    };
    Square::all_in(position.legal_moves())
        .map(outcome)
        .collect()
}

fn blunder(side: Colour) -> Blunder {
    let start = random_position(7, side);
    let mut table = Table::from_position(2, 0, &start);
    let (score, played) = outcomes(&start)
        .into_iter()
        .min_by_key(|&(score, _)| score)
        .unwrap();
    let loss = perfect_score(&start) - score;
    assert!(loss > 0);
    let mut positions = vec![start];
    let mut choice = Move::Place(played);
    loop {
        table.make(choice);
        let position = positions.last().unwrap().play(choice).unwrap();
        positions.push(position);
        if position.is_over() {
            return Blunder {
                table,
                positions,
                played,
                loss,
            };
        }
        let best = outcomes(&position)
            .into_iter()
            .max_by_key(|&(score, _)| score);
        choice = best.map_or(Move::Pass, |(_, square)| Move::Place(square));
    }
}

/// The height of the graph's bar at `x`, upwards for Black, without its axis.
fn bar(table: &Table, x: usize) -> i32 {
    let ink = |rows: std::ops::Range<usize>| rows.filter(|&y| table.pixel(x, y)).count() as i32;
    ink(96..120) - ink(120..144)
}

fn blacks_lead(position: &Position) -> i32 {
    let score = perfect_score(position);
    if position.to_move() == Colour::Black {
        score
    } else {
        -score
    }
}

#[test]
fn the_worst_move_is_pointed_out_with_what_it_lost() {
    for (side, written) in [(Colour::Black, "Black"), (Colour::White, "White")] {
        let Blunder {
            mut table,
            positions,
            played,
            loss,
        } = blunder(side);
        table.keys("r");
        assert_eq!(
            table.report(),
            format!(
                "Worst move: 1. {written} {}, which lost {loss}",
                name(played)
            )
        );
        table.assert_position(&positions[1]);
        assert!(
            table
                .message()
                .starts_with(&format!("{written} played {}; ", name(played)))
        );
        assert!(table.message().ends_with(&format!(" was better by {loss}")));
        assert_eq!(table.line(88, 152..256), "`");
    }
}

#[test]
fn the_review_steps_through_the_game_and_graphs_the_score() {
    let Blunder {
        mut table,
        positions,
        ..
    } = blunder(Colour::Black);
    table.keys("r");
    table.keys("{up}{left}");
    for (index, position) in positions.iter().enumerate() {
        table.assert_position(position);
        let score = table.line(160, 0..128);
        match position.is_over() {
            true => assert_eq!(score, "The game ends here"),
            false => assert_eq!(score, score_line(blacks_lead(position))),
        }
        table.keys(if index % 2 == 0 { "{right}" } else { "y" });
    }
    table.keys("u");
    table.assert_position(&positions[positions.len() - 2]);
    table.keys("wz");
    for (index, position) in positions
        .iter()
        .enumerate()
        .filter(|&(index, _)| index != 1)
    {
        let x = 152 + (2 * index + 1) * 52 / positions.len();
        assert_eq!(bar(&table, x), (blacks_lead(position) / 2).clamp(-23, 23));
    }

    table.keys("{down}");
    table.assert_position(positions.last().unwrap());
    table.keys("{up}q");
    table.assert_position(positions.last().unwrap());
    table.assert_shows("Game over");
    table.assert_shows("Another game?");
}

#[test]
fn the_review_answers_within_5_seconds_and_can_be_stopped_and_resumed() {
    let mut table = Table::with("2\n10\n\n");
    table.play(WIPE_OUT);
    table.rush("{right}\n");
    table.await_text("Score: ", 4.8);
    table.rush("{right}{wait 0.5}");
    table.assert_position(&after("d3"));
    table.rush(" ");
    table.settle(0.5).unwrap();
    table.assert_shows("Stopped at");
    table.keys(" ");
    assert!(!table.shows(" of 9"));
    table.assert_position(&after("d3"));
    assert_eq!(byte(&table, "engine_level"), 5);
    table.keys("w");
    assert!(
        table.message().starts_with("White played"),
        "{}",
        table.text()
    );
}

#[test]
fn an_unfinished_game_with_a_pass_can_be_reviewed_and_then_carried_on() {
    let mut table = Table::from_position(2, 0, &crate::passes::black_is_stuck());
    table.keys("p");
    table.keys("qr");
    assert!(table.prompt().starts_with("Score: White +6"));
    table.keys("q");
    assert_eq!(table.prompt(), "Player 2 (White), your move? _");
    assert_eq!(table.list(), ["1 pass"]);
}

#[test]
fn the_dotted_line_is_one_pixel_wide_however_short_the_game() {
    let mut table = blunder(Colour::Black).table;
    table.keys("r");
    let dotted = |&x: &usize| (96..144).all(|y| table.pixel(x, y) != table.pixel(x, y ^ 1));
    assert_eq!((152..256).filter(dotted).count(), 1);
}

#[test]
fn m_goes_to_a_mistake_with_the_better_move_marked_and_t_tries_it_again() {
    let Blunder {
        mut table,
        positions,
        loss,
        ..
    } = blunder(Colour::Black);
    assert!(loss >= 4);
    table.keys("r");
    table.keys("{down}m");
    table.assert_position(&positions[1]);
    let better = square(table.message().split(' ').nth(3).unwrap());
    assert_eq!(crate::advice::flashing(&table), [better]);
    let message = table.message();
    table.keys("d");
    assert_eq!(table.message(), message);
    table.keys("t");
    table.assert_position(&positions[0]);
    table.make(Move::Place(better));
    assert_eq!(table.list(), [format!("1 {}", name(better))]);
}

#[test]
fn a_move_from_the_book_is_never_faulted() {
    for opening in ["d3c3", "f5f6", "f5d6"] {
        let mut table = Table::two_players();
        table.play(opening);
        table.keys("qr");
        assert_eq!(table.report(), "Worst move: none found", "{opening}");
    }
}
