//! `zxkit reversi analyse`.

use zxkit_arena::reversi::positions::Positions;
use zxkit_reversi::{Move, Position};

use crate::support::{BEFORE_A_PASS, Run, Scratch, WIPE_OUT, reversi, reversi_with_input};
use crate::truth::minimax;

const QUICKLY: [&str; 5] = ["analyse", "--engine", "native", "--level", "3"];

fn analyse(arguments: &[&str]) -> Run {
    reversi(&[&QUICKLY, arguments].concat())
}

/// The words of each move's line.
fn rows(out: &str) -> Vec<Vec<&str>> {
    let lines = out.lines().skip(1).take_while(|line| !line.is_empty());
    lines
        .map(|line| line.split_whitespace().collect())
        .collect()
}

#[test]
fn the_last_moves_get_their_true_scores_and_losses() {
    let game = Positions::new(6).opening(Position::start(), 59);
    let out = analyse(&[&game.to_string()]).succeeded();
    let rows = rows(&out);
    assert_eq!(rows.len(), 59);

    let turns = game.turns().iter().filter(|turn| turn.1 != Move::Pass);
    let mut losses = 0;
    for (row, &(position, played)) in rows.iter().zip(turns).skip(53) {
        let value = |choice| -minimax(&position.play(choice).unwrap());
        let (score, best) = (value(played), minimax(&position));
        assert_eq!(value(row[4].parse().unwrap()), best, "{row:?}");
        let (colour, choice, loss) = (position.to_move(), row[4], best - score);
        let expected =
            format!("{colour} {played} {score:+}.00 {choice} {best:+}.00 {loss}.00 exact");
        assert_eq!(row[1..].join(" "), expected);
        losses += loss;
    }
    assert!(losses > 0, "the game should have a mistake in it");
}

#[test]
fn every_way_of_giving_a_game_gives_the_same_analysis() {
    let expected = analyse(&[&format!("{BEFORE_A_PASS}e3")]).succeeded();
    assert_eq!(rows(&expected)[8][..3], ["9", "white", "e3"]);

    let pasted = "1. D3 C3 2. B3 B2\r\n3. F5 A3 4. A1 C1\r\n5. pass E3\r\n";
    let utf16: Vec<u8> = format!("\u{FEFF}{pasted}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let words: Vec<_> = pasted.split_whitespace().collect();
    assert_eq!(analyse(&words).succeeded(), expected);
    assert_eq!(
        analyse(&[Scratch::new(&utf16).path()]).succeeded(),
        expected
    );
    assert_eq!(reversi_with_input(&QUICKLY, &utf16).succeeded(), expected);
    let on_z80 = reversi(&["analyse", "--level", "3", pasted]);
    assert_eq!(on_z80.succeeded(), expected);
}

#[test]
fn finished_and_classic_games_are_analysed() {
    assert!(
        analyse(&[WIPE_OUT])
            .succeeded()
            .ends_with("result: black 64, white 0\n")
    );
    let classic = analyse(&["--classic", "d4 d5 e4 e5 c6"]).succeeded();
    assert_eq!(rows(&classic).len(), 5);
}

#[test]
fn the_first_illegal_move_is_named() {
    analyse(&["f5 d6 a1 h8"]).failed(1, "move 3, a1 by black, is illegal: it flips no discs");
    analyse(&["f5 j6"]).failed(1, "\"j6\" is not a move");
    analyse(&["missing.txt"]).failed(1, "cannot read missing.txt");
    analyse(&["games/missing"]).failed(1, "cannot read games/missing");
    analyse(&["1. f5 / 2. a1"]).failed(1, "move 2, a1 by white");
    analyse(&[]).failed(1, "standard input holds no moves");
}
