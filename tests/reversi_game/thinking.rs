//! While the computer thinks: its report, and the keys that interrupt it.

use zxkit_reversi::{Colour, Move, Position, Square};
use zxkit_spectrum::TSTATES_PER_SECOND;

use crate::table::*;

/// Some seconds into a level 10 search for White's reply, with the positions before and after
/// Black's move.
pub fn deep_in_thought() -> (Table, Position, Position) {
    let before = random_position(36, Colour::Black);
    let choice = Square::all_in(before.legal_moves()).next().unwrap();
    let mut table = Table::from_position(1, 10, &before);
    table.rush(&format!("{choice}\n{{wait 12}}").to_lowercase());
    table.assert_shows("Spectrum (White) is thinking");
    (table, before, before.play(Move::Place(choice)).unwrap())
}

/// The words of a report such as `Depth 5 My move C4 Score: White +3`, once it is not being redrawn.
pub fn report_words(table: &mut Table) -> Vec<String> {
    let poll = table.address("key_poll").unwrap();
    table
        .machine_mut()
        .run_until(poll, TSTATES_PER_SECOND)
        .unwrap();
    table.report().split(' ').map(String::from).collect()
}

#[test]
fn the_report_gives_depth_best_move_and_score_and_m_plays_that_move() {
    let (mut table, _, position) = deep_in_thought();
    let words = report_words(&mut table);
    assert_eq!(
        [&words[0], &words[2], &words[3], &words[5]],
        ["Depth", "My", "move", "Score:"]
    );
    assert!(words[1].parse::<u8>().unwrap() >= 3);
    assert_ne!(position.legal_moves() & square(&words[4]).bit(), 0);
    let quarters = i16::from_le_bytes(table.bytes("engine_score", 2).unwrap().try_into().unwrap());
    let whites_lead = (f64::from(quarters) / 4.0).round() as i32;
    assert_eq!(words[5..].join(" "), score_line(-whites_lead));

    table.rush("m");
    table.settle(2.0).unwrap();
    let best = square(&report_words(&mut table)[4]);
    table.assert_position(&position.play(Move::Place(best)).unwrap());
}

#[test]
fn space_and_fire_also_say_move_now_but_not_straight_after_your_own_move() {
    let (table, before, _) = deep_in_thought();
    for key in [" ", "{joy-fire}"] {
        let mut table = Table(table.clone());
        table.machine_mut().set_joystick(Some(Default::default()));
        table.rush(key);
        table.settle(2.0).unwrap();
        table.keys("u");
        let choice = Square::all_in(before.legal_moves()).next().unwrap();
        table.rush(&format!("{choice}\n{key}\n{{wait 5}}").to_lowercase());
        table.assert_shows("is thinking");
    }
}

#[test]
fn undo_swap_level_and_quit_all_work_while_it_thinks() {
    let (thinking, before, position) = deep_in_thought();
    let interrupted = |keys: &str| {
        let mut table = Table(thinking.clone());
        table.rush(keys);
        table.settle(0.5).unwrap();
        table
    };
    let mut table = interrupted("u");
    table.assert_position(&before);
    assert_eq!(table.report(), "");
    table.rush("y{wait 1}");
    table.assert_shows("is thinking");

    let table = interrupted("x");
    table.assert_position(&position);
    assert_eq!(table.prompt(), "Player 1 (White), your move? _");
    assert_eq!(table.board().marked_empty, position.legal_moves());

    let mut table = interrupted("l");
    table.rush("1\n");
    table.settle(4.0).unwrap();
    table.assert_shows("White played");

    let mut table = interrupted("q");
    table.keys("y\n0\n{up}{up}n\n");
    table.play("f5");
    assert_eq!(table.list().len(), 1);
    table.assert_shows("White played");
}

#[test]
fn pages_and_switches_do_not_restart_the_search() {
    let (mut table, _, position) = deep_in_thought();
    let depth = |table: &Table| table.bytes("engine_depth", 1).unwrap()[0];
    let reached = depth(&table);
    for (open, close) in [
        ("k", "\n"),
        ("i", "\n\n\n"),
        ("o", "5\nyn "),
        ("v", "v"),
        ("n", "n"),
        ("y", "p"),
    ] {
        table.rush(&format!("{open}{{wait 1}}{close}{{wait 2}}"));
        table.assert_shows("is thinking");
        table.assert_position(&position);
        assert!(depth(&table) >= reached);
        assert_eq!(report_words(&mut table)[0], "Depth");
    }
}

/// Two players never start the engine, so all of this stack is the interface's.
#[test]
fn every_command_fits_the_100_bytes_of_stack_that_the_engine_leaves_its_hook() {
    let mut table = Table::two_players();
    table.play("f5d6");
    table.paint_stack().unwrap();
    for keys in [
        "z",
        "{edit 0.3}",
        "\n",
        "k",
        "\n",
        "i",
        "\n",
        "\n",
        "\n",
        "o",
        "12\nyn ",
        "vn",
        "u",
        "y",
        "x",
    ] {
        table.keys(keys);
    }
    assert!(
        table.deepest_stack().unwrap() <= 90,
        "{:?}",
        table.deepest_stack()
    );
}

/// Watches the Spectrum play a whole game, and gives its longest thought in seconds.
fn longest_thought(level: usize) -> f64 {
    let mut table = Table::with(&format!("d\n0 0\n{level}\n"));
    let [thinking, decided, over] = [
        "turn_computer.think",
        "turn_computer.announce",
        "game_offer",
    ]
    .map(|name| table.address(name).unwrap());
    let machine = table.machine_mut();
    machine.queue_keys(&"\n".parse().unwrap());
    let mut longest = 0;
    while machine
        .run_until_any(&[thinking, over], 10 * TSTATES_PER_SECOND)
        .unwrap()
        != Some(over)
    {
        let start = machine.tstates();
        let cap = u64::from(zxkit_reversi::engine::LEVEL_CAP_SECONDS[level]);
        machine
            .run_until(decided, 2 * cap * TSTATES_PER_SECOND)
            .unwrap();
        longest = longest.max(machine.tstates() - start);
    }
    longest as f64 / TSTATES_PER_SECOND as f64
}

#[test]
fn the_caps_on_a_move_hold_with_the_display_running() {
    for (level, cap) in [1.0, 2.0, 4.0, 10.0, 25.0].into_iter().enumerate() {
        assert!(longest_thought(level) < cap, "level {level}");
    }
}

#[test]
#[ignore = "plays for three hours of emulated time"]
fn so_do_the_caps_of_levels_that_use_all_their_time() {
    for (level, cap) in [(5, 60.0), (6, 300.0)] {
        let longest = longest_thought(level);
        println!("level {level}: {longest:.1} s");
        assert!(
            (0.75 * cap..cap).contains(&longest),
            "level {level}: {longest}"
        );
    }
}

#[test]
fn caps_shift_1_and_break_answer_on_time_at_level_10() {
    let (mut thinking, ..) = deep_in_thought();
    for _ in 0..8 {
        thinking.wait(1.37).unwrap();
        thinking.assert_escapes_and_breaks();
    }
}

#[test]
fn keys_work_when_every_search_is_too_short_to_look_at_them() {
    let mut table = Table::with("0\n0\n");
    for _ in 0..5 {
        table.rush("\n{wait 4}u");
        table.settle(2.0).unwrap();
        table.assert_shows("Paused");
    }
}

#[test]
fn x_takes_over_the_side_to_move_in_a_self_played_game() {
    let mut table = Table::posed(0, 10, &random_position(36, Colour::White));
    table.rush(" {wait 2}");
    table.keys("x");
    assert_eq!(table.names(), ["Spectrum", "Player 1"]);
}

#[test]
fn a_solved_position_is_announced() {
    for empties in 5..=8 {
        let position = random_position(empties, Colour::White);
        let table = Table::from_position(1, 5, &position);
        let verdict = match perfect_score(&position) {
            0 => "It is a draw".into(),
            score @ 1.. => format!("White wins: score +{score}"),
            score => format!("Black wins: score +{}", -score),
        };
        assert!(
            table.report().ends_with(&verdict),
            "{verdict}: {}",
            table.text()
        );
    }
}

#[test]
fn a_solved_draw_is_announced() {
    let position = (0..)
        .map(|seed| playout(seed, 5, Colour::Black))
        .find(|position| position.legal_moves() != 0 && perfect_score(position) == 0);
    let mut table = Table::from_position(2, 2, &position.unwrap());
    table.keys("r");
    assert!(table.report().ends_with("It is a draw"), "{}", table.text());
}

#[test]
fn book_and_forced_moves_say_so() {
    let mut table = Table::against(5);
    table.play("f5");
    assert!(
        table.report().starts_with("From the book: "),
        "{}",
        table.report()
    );

    let forced = Position::new(squares("b1 h8"), squares("a1 h7"), Colour::White);
    let table = Table::from_position(1, 5, &forced);
    assert_eq!(table.report(), "The only move: C1");
}
