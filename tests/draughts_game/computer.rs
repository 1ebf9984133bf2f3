//! The computer's turn, its thinking display, and its advice.

use zxkit_spectrum::{Key, TSTATES_PER_SECOND};

use crate::table::*;

/// The opening position less a man each, which the book does not know.
pub fn out_of_book() -> Position {
    (Position::start().with(square("12"), None)).with(square("87"), None)
}

/// Two seconds into a search at the top level.
pub fn thinking() -> Table {
    let mut table = Table::at(1, 8, &out_of_book());
    table.rush("34\n45\n{wait 2}");
    assert!(table.prompt().starts_with("Spectrum (White) is thinking"));
    table
}

/// The depth in the report, once that is not being redrawn.
fn depth(table: &mut Table) -> u8 {
    let poll = table.address("key_poll").unwrap();
    (table.machine_mut().run_until(poll, TSTATES_PER_SECOND)).unwrap();
    table.report().split(' ').nth(1).unwrap().parse().unwrap()
}

#[test]
fn it_shows_its_depth_move_and_score_and_moves_when_told() {
    let mut table = thinking();
    let early = depth(&mut table);
    table.wait(15.0).unwrap();
    assert!(depth(&mut table) > early);
    assert!(table.report().contains(" Score: "));
    for key in ["m", " "] {
        let mut table = Table(table.clone());
        table.rush(key);
        table.settle(1.5).unwrap();
        let played = table.move_named();
        assert!(
            table
                .report()
                .contains(&format!("My move {}", written(&played)))
        );
        table.assert_board(&after(out_of_book(), "34-45").after(&played));
    }
}

#[test]
fn a_move_from_the_book_comes_at_once_and_says_so() {
    let mut table = Table::start(1, 8);
    table.rush("36-45\n");
    table.settle(3.0).unwrap();
    assert_eq!(table.report(), "From the book");
}

#[test]
fn it_names_the_leader_and_a_forced_win() {
    let report =
        |red: &str, white: &str| Table::at(1, 3, &position(red, white, Side::White)).report();
    assert!(report("12 14", "81 83 85 87 72").contains("Score: White +"));
    assert!(report("12 14 16 18 21", "81 83").contains("Score: Red +"));
    assert!(
        report("38", "K56 K67").ends_with("White wins in 2"),
        "{}",
        report("38", "K56 K67")
    );
    assert_eq!(report("12 43", "52"), "The only move");
}

#[test]
fn it_can_announce_its_move_and_wait_for_enter() {
    let mut table = Table::with("d\n\ny 1\n1\n\n");
    table.play("32-41");
    assert!(table.message().starts_with("I play "));
    assert_eq!(table.prompt(), "Press ENTER");
    let announced = table.move_named();
    table.keys("k\n{wait 3}");
    assert_eq!(table.board().flashing(), names(path(&announced)));
    let before = after(Position::start(), "32-41");
    table.assert_board(&before);
    table.keys("\n");
    table.assert_board(&before.after(&announced));
    assert_eq!(table.board().flashing(), "");
}

#[test]
fn it_holds_its_piece_for_the_display_delay_and_shows_each_hop() {
    let mut table = Table::posed(1, 1, &position("12 34 54", "65", Side::White));
    table.rush("po20 ");
    let mut stages: Vec<([String; 2], u32)> = Vec::new();
    for _ in 0..50 {
        let stage = [table.board().chosen(), counts(&table)[0].clone()];
        match stages.last_mut() {
            Some((last, tenths)) if *last == stage => *tenths += 1,
            _ => stages.push((stage, 1)),
        }
        table.wait(0.1).unwrap();
    }
    let tenths = |stage: [&str; 2]| stages.iter().find(|seen| seen.0 == stage).unwrap().1;
    assert!((19..=23).contains(&tenths(["65", "3"])), "{stages:?}");
    assert!(tenths(["43", "2"]) >= 3, "{stages:?}");
    assert_eq!(table.message(), "White played 65x43x25");
}

#[test]
fn its_moves_keep_within_the_caps_with_the_display_running() {
    for (level, cap) in [(1, 1.0), (2, 2.0), (3, 4.0), (4, 10.0), (5, 25.0)] {
        let mut table = Table::at(1, level, &out_of_book());
        table.keys("34\n45");
        let [start, end] =
            ["turn_computer", "turn_computer.play"].map(|at| table.address(at).unwrap());
        let machine = table.machine_mut();
        machine.set_key(Key::Enter, true);
        machine.run_until(start, TSTATES_PER_SECOND).unwrap();
        machine.release_keys();
        let limit = cap * TSTATES_PER_SECOND as f64;
        assert!(
            machine.run_until(end, limit as u64).is_ok(),
            "level {level}"
        );
    }
}

#[test]
fn the_pages_and_settings_can_be_read_while_it_thinks() {
    let mut table = thinking();
    table.keys("k");
    table.assert_shows("stop a jump short");
    table.rush("\n{wait 1}o{wait 1} {wait 1}v{wait 1}");
    table.assert_board(&after(out_of_book(), "34-45"));
    assert!(table.report().starts_with("Depth"));
    table.keys("m");
    assert!(table.message().starts_with("White played"));
    assert_eq!(table.board().marked(), "");
}

#[test]
fn the_level_and_the_sides_can_be_changed_while_it_thinks() {
    let mut table = thinking();
    table.keys("l");
    table.keys("1\n");
    table.assert_shows("Level 1");
    assert!(table.message().starts_with("White played"));

    let mut table = thinking();
    table.keys("x");
    assert_eq!(table.prompt(), "Player 1 (White), move from? _");
    assert_eq!(table.board().marked(), "52 54 56 58");
}

#[test]
fn escape_and_break_answer_on_time_at_level_8() {
    let mut table = thinking();
    for _ in 0..4 {
        table.wait(2.3).unwrap();
        table.assert_escapes_and_breaks();
    }
}

#[test]
fn r_recommends_a_winning_shot_and_keeps_it_on_show() {
    // Red gives one man, 34-45 54x36, to take two, 27x45x67.
    let first = position("12 18 23 27 34", "54 56", Side::Red);
    let mut table = Table::at(1, 1, &first);
    table.keys("12\nr\n");
    assert_eq!(table.message(), "I recommend 34-45");
    assert!(table.report().ends_with("Red wins in 2"));
    assert_eq!(table.board().flashing(), "34 45");
    assert_eq!(table.board().marked(), first_landings(&first));
    table.play("34");
    assert_eq!(table.message(), "I recommend 34-45");
    assert_eq!(table.board().flashing(), "");
}

#[test]
fn advice_shows_a_result_at_once_and_gives_way_to_typing() {
    let mut table = Table::start(2, 8);
    table.rush("r");
    table.await_text("Try", 1.0);
    table.rush("32\n41\n");
    table.settle(2.0).unwrap();
    assert_eq!(table.message(), "Red played 32-41");
    assert_eq!(table.report(), "");
}

#[test]
fn there_is_no_advice_in_the_middle_of_a_jump() {
    let mut table = Table::at(2, 1, &forked_jump());
    table.keys("32\n54\nr");
    assert_eq!(table.message(), "Finish the jump first, or press U");
    assert_eq!(table.board().chosen(), "54");
}
