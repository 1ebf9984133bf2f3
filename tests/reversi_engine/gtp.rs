//! `zxkit reversi gtp`.

use std::collections::HashSet;

use zxkit_arena::reversi::gtp::Server;
use zxkit_reversi::{Colour, Game, Move, Position};

use crate::support::{BEFORE_A_PASS, WIPE_OUT, native, reversi, reversi_with_input};

fn server(level: u8, seed: Option<u64>) -> Server {
    Server::new(native(), level, false, seed)
}

fn ask(server: &mut Server, command: &str) -> String {
    server.respond(command).unwrap().trim_end().to_owned()
}

#[track_caller]
fn assert_dialogue(server: &mut Server, dialogue: &[(&str, &str)]) {
    for (command, response) in dialogue {
        assert_eq!(ask(server, command), *response, "{command}");
    }
}

fn after(transcript: &str) -> Server {
    let mut server = server(2, None);
    let game = Game::from_transcript(Position::start(), transcript).unwrap();
    for (position, choice) in game.turns() {
        assert_eq!(
            ask(
                &mut server,
                &format!("play {} {choice}", position.to_move())
            ),
            "="
        );
    }
    server
}

fn self_play(server: &mut Server) -> Game {
    let mut game = Game::new(Position::start());
    assert_eq!(ask(server, "clear_board"), "=");
    while !game.position().is_over() {
        let response = ask(server, &format!("genmove {}", game.position().to_move()));
        game.play(response.strip_prefix("= ").unwrap().parse().unwrap())
            .unwrap();
    }
    game
}

#[test]
fn the_protocol_is_followed() {
    let mut server = server(0, None);
    assert_dialogue(
        &mut server,
        &[
            ("protocol_version", "= 2"),
            ("17 known_command undo # a comment", "=17 true"),
            ("known_command fly", "= false"),
            ("4 fly", "?4 unknown command"),
            ("list_games", "= Othello"),
            ("set_game Othello", "="),
            ("set_game Go", "? unsupported game"),
            ("boardsize 10", "? unacceptable size"),
            ("boardsize\t8\r", "="),
            ("komi 0.0", "="),
            ("last_search", "? no search yet"),
            ("undo", "? cannot undo"),
            ("final_score", "? cannot score"),
            ("play black", "? syntax error"),
            ("play green f5", "? syntax error"),
            ("play black z9", "? syntax error"),
            ("play black a1", "? illegal move"),
            ("play black d4", "? illegal move"),
            ("play black pass", "? illegal move"),
            ("play white e3", "? illegal move"),
            ("genmove white", "? it is black's turn"),
            ("PLAY B F5", "="),
        ],
    );
    assert_eq!(server.respond("  # nothing"), None);
    for command in ask(&mut server, "list_commands")[2..].lines() {
        assert_ne!(ask(&mut server, command), "? unknown command", "{command}");
    }
}

#[test]
fn passes_may_be_sent_or_left_out() {
    let mut boards = HashSet::new();
    for opening in [&[][..], &[("play b pass", "=")], &[("genmove b", "= pass")]] {
        let mut server = after(BEFORE_A_PASS);
        assert_dialogue(&mut server, opening);
        assert_dialogue(
            &mut server,
            &[("play w pass", "? illegal move"), ("play w e3", "=")],
        );
        boards.insert(ask(&mut server, "showboard"));
    }
    assert_eq!(boards.len(), 1);
    let reply = ask(&mut after(BEFORE_A_PASS), "genmove white");
    assert!(matches!(reply[2..].parse(), Ok(Move::Place(_))), "{reply}");
}

#[test]
fn a_finished_game_is_scored_and_takes_only_passes() {
    assert_dialogue(
        &mut after(WIPE_OUT),
        &[
            ("genmove white", "= pass"),
            ("play black pass", "="),
            ("play white a1", "? illegal move"),
            ("final_score", "= B+64"),
        ],
    );
}

#[test]
fn undo_restores_the_board_and_the_engine() {
    let mut server = after(BEFORE_A_PASS);
    let observe = |server: &mut Server| {
        [
            "showboard",
            "genmove w",
            "last_search",
            "genmove b",
            "last_search",
        ]
        .map(|c| ask(server, c))
    };
    let first = observe(&mut server);
    assert_dialogue(&mut server, &[("undo", "="), ("undo", "=")]);
    assert_eq!(ask(&mut server, "reg_genmove w"), first[1]);
    assert_eq!(observe(&mut server), first);
    assert_dialogue(&mut server, &[("undo", "="); 10]);
    assert_dialogue(&mut server, &[("undo", "? cannot undo")]);
    assert_eq!(
        ask(&mut server, "showboard"),
        ask(&mut after(""), "showboard")
    );
}

#[test]
fn a_position_can_be_set() {
    let mut server = server(1, None);
    let position = Position::new(0b010, 0b001, Colour::White);
    let command = format!("set_position {position}");
    assert_dialogue(
        &mut server,
        &[
            (&command, "="),
            ("genmove w", "= c1"),
            ("final_score", "= W+64"),
        ],
    );
    assert!(ask(&mut server, "set_position XO X").starts_with("? expected 64 squares"));
}

#[test]
fn play_varies_only_with_a_seed() {
    let mut plain = server(2, None);
    assert_eq!(self_play(&mut plain), self_play(&mut plain));
    let seeded = |seed| self_play(&mut server(2, Some(seed))).to_string();
    assert_eq!(seeded(0), seeded(0));
    assert!((0..6).map(seeded).collect::<HashSet<_>>().len() >= 4);
}

#[test]
fn the_command_gives_the_same_search_on_either_engine() {
    let input = b"1 play b f5\r\n\n\xFF\n2 genmove w\nlast_search\nquit\nname\n";
    let responses = |engine| {
        let out = reversi_with_input(
            &["gtp", "--level", "2", "--no-book", "--engine", engine],
            input,
        )
        .succeeded();
        let (before, after) = out.split_once(" tstates ").unwrap();
        let tstates: u64 = after.strip_suffix("\n\n= \n\n").unwrap().parse().unwrap();
        (before.to_owned(), tstates)
    };
    let (z80, native) = (responses("z80"), responses("native"));
    assert!(
        z80.0.starts_with("=1 \n\n? unknown command\n\n=2 "),
        "{z80:?}"
    );
    assert!(z80.0.contains("\n\n= depth "), "{z80:?}");
    assert_eq!(z80.0, native.0);
    assert!(z80.1 > 0 && native.1 == 0);
    reversi(&["gtp", "--level", "11"]).failed(2, "0..=10");
}
