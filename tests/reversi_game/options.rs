//! The title, the questions before a game, the settings and the pages to read.

use zxkit_reversi::engine::LEVEL_CAP_SECONDS;
use zxkit_reversi::{Colour, Move, Position};
use zxkit_spectrum::{Key, Rom, Spectrum, TSTATES_PER_SECOND};

use crate::table::*;

#[test]
fn enter_three_times_starts_a_game() {
    let table = Table::with("\n\n\n");
    table.assert_position(&Position::start());
    assert_eq!(table.names(), ["Player 1", "Spectrum"]);
    assert_eq!(table.prompt(), "Player 1 (Black), your move? _");
    table.assert_shows("Level 3");
}

#[test]
fn every_level_can_be_chosen_and_reaches_the_engine() {
    for level in 0..=10 {
        let mut table = Table::against(level);
        assert_eq!(table.line(0, 152..256), format!("REVERSI Level {level}"));
        table.rush("f5\n{wait 1.5}");
        assert_eq!(table.bytes("engine_level", 1).unwrap(), [level]);
    }
}

#[test]
fn each_level_is_offered_with_its_cap() {
    let mut table = Table::with("1\n0{up}{down}");
    for (level, seconds) in LEVEL_CAP_SECONDS.into_iter().enumerate() {
        let cap = match seconds {
            ..60 => format!("{seconds} sec"),
            60..3600 => format!("{} min", seconds / 60),
            _ => format!("{} hrs", seconds / 3600),
        };
        table.assert_shows(&format!("< {level} ({cap}) >"));
        table.keys("{right}");
    }
}

#[test]
fn a_level_out_of_range_is_refused_and_delete_corrects_an_answer() {
    let mut table = Table::with("1\n11\n");
    table.assert_shows("Level (0-10)? < 3 (10 sec) >");
    table.keys("19{delete}");
    table.assert_shows("Level (0-10)? < 1_ >");
    table.keys("0\nn{delete}\n");
    table.assert_shows("Level 10");
}

#[test]
fn answers_can_be_steered_and_wrap_round() {
    let mut table = Table::with("{down}{up}{up}{up}{down}{down}\n{left}{left}{left}{left}");
    table.assert_shows("Level (0-10)? < 10 (6 hrs) >");
    table.keys("{right}{right} ");
    table.assert_shows("Level 1");
}

#[test]
fn names_head_the_list_and_command_keys_are_off_while_they_are_typed() {
    let mut table = Table::with("2\n\nn\nquirx{delete}k\nsu li poyntz\n ");
    assert_eq!(table.names(), ["Quirk", "Su Li Po"]);
    table.play("f5");
    assert_eq!(table.prompt(), "Su Li Po (White), your move? _");
}

#[test]
fn the_widest_name_fits_everywhere() {
    let mut table = Table::with("2\n\nn\nwwwwwwww\n ");
    assert_eq!(table.names()[0], "Wwwwwwww");
    table.keys("d3");
    assert_eq!(table.prompt(), "Wwwwwwww (Black), your move? D3_");
    table.keys("\n");
    table.play(&WIPE_OUT[2..]);
    assert_eq!(table.message(), "Game over: Wwwwwwww (Black) wins 13-0");
}

#[test]
fn either_colour_can_be_played_and_either_can_go_first() {
    for (colour, first, discs) in [('b', 'b', 4), ('b', 'w', 5), ('w', 'b', 5), ('w', 'w', 4)] {
        let table = Table::with(&format!("1\n0\nn\n\n{colour}\n{first}\n "));
        let side = if colour == 'b' { "Black" } else { "White" };
        assert_eq!(table.prompt(), format!("Player 1 ({side}), your move? _"));
        let board = table.board();
        assert_eq!((board.black | board.white).count_ones(), discs);
    }
}

#[test]
fn a_first_move_by_white_is_listed_in_whites_column() {
    let mut table = Table::with("2\n\nn\n\n\nw\n ");
    table.play("e3f3");
    assert_eq!(table.list(), ["1 E3", "2 F3"]);
    assert_eq!(table.line(64, 216..256), "E3");
}

#[test]
fn a_handicap_awards_corners_against_a_side() {
    let corners = ["a1", "a1 h8", "a1 h8 h1", "a1 h8 h1 a8"];
    let start = Position::start();
    let (black, white) = (start.discs(Colour::Black), start.discs(Colour::White));
    for (count, given) in (1..).zip(corners.map(squares)) {
        let against_black = Table::with(&format!("1\n\nn\n\n\n\n\ny\nb\n{count}\n\n"));
        against_black.assert_position(&Position::new(black, white | given, Colour::Black));
        let against_white = Table::with(&format!("1\n\nn\n\n\n\n\ny\nw\n{count}\n\n"));
        against_white.assert_position(&Position::new(black | given, white, Colour::Black));
    }
}

#[test]
fn the_handicap_questions_come_only_after_yes_and_take_only_one_to_four() {
    let mut table = Table::with("1\n\nn\n\n\n\n\n");
    assert!(!table.shows("corners"));
    table.keys("y\n\n5\n0\n");
    table.assert_shows("How many corners (1-4)? < 1 >");
    table.keys("{up}{up}n");
    assert!(!table.shows("corners"));
    assert_eq!(table.text().matches("Set up the board?").count(), 1);
}

#[test]
fn the_classic_opening_fills_the_centre_and_can_make_the_parallel_start() {
    let mut table = Table::with("2\n\nn\n\n\n\ny\n ");
    table.assert_position(&Position::classic_start());
    assert_eq!(table.board().marked_empty, squares("d4 e4 d5 e5"));
    table.play("c4");
    assert_eq!(table.message(), "C4 is illegal: fill the centre first");
    table.play("d4d5e4e5");
    let parallel = Position::new(squares("d4 e4"), squares("d5 e5"), Colour::Black);
    table.assert_position(&parallel);
    assert_eq!(table.board().marked_empty, parallel.legal_moves());
    table.keys("u");
    assert_eq!(table.board().marked_empty, squares("e5"));
}

#[test]
fn the_computer_advice_undo_and_handicaps_all_understand_the_classic_opening() {
    let mut table = Table::with("1\n0\nn\n\n\n\ny\ny\nb\n2\n\n");
    let start = Position::new(0, squares("a1 h8"), Colour::Black).with_classic(true);
    table.assert_position(&start);
    table.keys("r");
    let advised = square(&table.message().replace("I recommend ", ""));
    table.make(Move::Place(advised));
    let board = table.board();
    assert_eq!(board.black, advised.bit());
    assert_eq!((board.white & squares("d4 e4 d5 e5")).count_ones(), 1);
    table.keys("u");
    table.assert_position(&start);
}

#[test]
fn instructions_give_the_rules_and_the_keys_and_lead_back() {
    let mut table = Table::with("i\n");
    table.assert_shows("The rules");
    table.assert_shows("pass");
    table.keys("\n");
    table.assert_shows("C5");
    table.keys("\n");
    table.assert_shows("R recommend a move");
    table.keys("\n");
    table.assert_shows("Play against the Spectrum");
    for early in ["i\nq", "i\n\nq"] {
        table.keys(early);
        table.assert_shows("Play against the Spectrum");
    }
}

#[test]
fn help_instructions_and_settings_leave_the_game_as_it_was() {
    let mut table = Table::two_players();
    table.play("f5d6");
    table.keys("c");
    let before = table.picture();
    for (open, heading, close) in [
        ("k", "Keys", "\n"),
        ("?", "Keys", "x"),
        ("i", "The rules", "q"),
        ("o", "Settings", " "),
    ] {
        table.keys(open);
        assert_eq!(table.tall_line(0, 0..200), heading);
        table.keys(close);
        assert!(table.picture() == before, "after {open}:\n{}", table.text());
    }
}

#[test]
fn the_computer_can_announce_its_move_and_wait_for_enter() {
    let mut table = Table::with("d\n\ny\n 1\n0\n\n");
    table.keys("f5\n\n");
    table.wait(5.0).unwrap();
    table.assert_position(&after("f5"));
    let announced = table
        .prompt()
        .replace("I play ", "")
        .replace(". Press ENTER", "");
    assert_eq!(table.board().cursor, squares(&announced));
    table.keys("v\n");
    table.assert_position(&after(&format!("f5{announced}")));
    table.play(
        &zxkit_reversi::Square::all_in(table.position(Colour::Black).legal_moves())
            .next()
            .unwrap()
            .to_string(),
    );
    table.keys("u");
    table.assert_position(&after(&format!("f5{announced}")));
}

#[test]
fn caps_shift_1_quits_to_the_title_from_every_screen() {
    let screens = [
        "i\n",
        "d\n",
        "1\n\nn\nan",
        "1\n{up}y\n",
        "2\n\n\nc",
        "2\n\n\nq",
        "2\n\n\nt",
        "2\n\n\nf5\n{wait 2}qr",
    ];
    for keys in screens {
        let mut table = Table::with(keys);
        table.keys(TO_TITLE);
        table.assert_shows("Display delay");
        table.keys("2\n\n\n");
        table.assert_shows("Level");
    }
}

#[test]
fn caps_shift_1_cuts_a_long_display_delay_short() {
    let mut table = Table::with("d\n50 2\n\n\n");
    table.rush("f5\n{wait 1}");
    table.machine_mut().set_key(Key::CapsShift, true);
    table.machine_mut().set_key(Key::Digit1, true);
    table.await_text("Watch the Spectrum play", 1.7);
}

#[test]
fn break_restarts_the_rom_from_the_title() {
    let mut table = Table::new();
    let machine = table.machine_mut();
    machine.set_key(Key::CapsShift, true);
    machine.set_key(Key::Space, true);
    machine.run_until(0, TSTATES_PER_SECOND * 3 / 2).unwrap();
    assert_eq!(machine.registers().im, 1);
}

#[test]
#[ignore = "needs a Spectrum ROM where Fuse keeps them, such as Debian's opense-basic"]
fn break_clears_the_program_and_leaves_basic_running() {
    const FRAMES: u16 = 23672;
    let mut machine = Spectrum::new(&Rom::read(&Rom::find().unwrap()).unwrap());
    machine.load_snapshot(&built().snapshot());
    machine
        .type_text("{wait 3}0\n10\n\n{wait 20}{break 1.5}{wait 4}")
        .unwrap();
    let main = usize::from(built().symbol("main").unwrap());
    assert_eq!(machine.memory()[main..][..64], [0; 64]);
    let frames = machine.peek_word(FRAMES);
    machine.run_frames(10).unwrap();
    assert!(machine.peek_word(FRAMES) >= frames + 9);
}
