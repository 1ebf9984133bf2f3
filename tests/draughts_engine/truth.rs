//! What is known to be right, apart from the two engines agreeing.

use zxkit_arena::draughts::positions;
use zxkit_draughts::engine::{SCORE_WIN, Settings};
use zxkit_draughts::{Game, Position, Status};

use crate::support::{game, native, question, z80};

#[test]
fn perft_on_the_z80_gives_the_published_counts() {
    let counts = (0..=6).map(|depth| z80().perft(&Position::start(), depth).unwrap());
    assert_eq!(Vec::from_iter(counts), [1, 7, 49, 302, 1469, 7361, 36768]);
}

#[test]
fn perft_agrees_in_set_up_positions() {
    let mut engine = z80();
    for seed in 0..200 {
        let position = *positions::set_up(seed).position();
        assert_eq!(
            engine.perft(&position, 3),
            Ok(position.perft(3)),
            "{position}"
        );
    }
}

#[test]
fn the_z80_referees_draws_at_the_very_move() {
    let mut engine = z80();
    let mut endings = Vec::new();
    for seed in 0..200 {
        let whole = Game::random("B:WK32:BK1".parse().unwrap(), 200, seed);
        let mut shorter = Game::new(*whole.first());
        whole.moves()[..whole.moves().len() - 1]
            .iter()
            .for_each(|&played| shorter.play(played));
        assert_eq!(
            engine.referee(&shorter),
            Ok((*shorter.position(), Status::Playing))
        );
        assert_eq!(
            engine.referee(&whole),
            Ok((*whole.position(), whole.status()))
        );
        endings.push(whole.status());
    }
    for ending in [Status::Lost, Status::Repeated, Status::Forty] {
        assert!(endings.contains(&ending), "no game ended {ending:?}");
    }
}

fn choice(game: Game, level: u8, offence: &str) -> (String, i16) {
    let (report, _) = z80().search(&question(game, level, offence)).unwrap();
    (report.choice.to_string(), report.score)
}

#[test]
fn it_gives_one_to_take_two_and_sees_the_end() {
    let found = choice(game("B:W17,18:B5,9,10", ""), 3, "");
    assert_eq!(found, ("9-14".into(), SCORE_WIN - 3));
}

#[test]
fn the_losing_side_repeats_and_the_winning_side_does_not() {
    let fen = "B:WK32:BK1,K2,K3";
    assert_eq!(
        choice(game(fen, "1-6 32-27 6-1"), 3, ""),
        ("27-32".into(), 0)
    );
    let (found, score) = choice(game("W:WK32:BK6,K2,K3", "32-28 6-1 28-32"), 3, "");
    assert!(found != "1-6" && score > 200, "{found} {score}");
}

#[test]
fn it_huffs_when_the_jump_would_have_cost_it_a_man() {
    assert_eq!(choice(game("B:W14,29,30:B4,5,9", ""), 3, "4-8").0, "huff-9");
    // A piece that stepped away from its jump is taken where it stands.
    assert_eq!(
        choice(game("B:W14,K1,K2,K3,K4:B9,12", ""), 3, "9-13").0,
        "huff-13"
    );
}

#[test]
fn it_insists_when_the_jump_walks_into_a_shot() {
    // 12x19 is answered by 23x16x7x14, where a huff would take only one man.
    let position = game("B:W16,K23,26:B10,11,12,20", "");
    assert_eq!(choice(position, 3, "11-15").0, "insist");
}

#[test]
fn it_lets_go_when_the_stray_piece_is_a_stepping_stone() {
    // After 10-14 the king takes all three of Red's men, the one on 14 first.
    let position = game("B:W15,K9,32:B10,23,24", "");
    assert_eq!(
        choice(position, 3, "10-14"),
        ("let-go".into(), SCORE_WIN - 2)
    );
}

#[test]
fn a_forced_move_is_not_searched_and_a_lost_game_has_none() {
    let settings = Settings { level: 8, seed: 0 };
    let (report, tstates) = z80().think(&game("B:W14,32:B9", ""), settings).unwrap();
    assert_eq!(
        (report.choice.unwrap().to_string(), report.nodes),
        ("9x18".into(), 0)
    );
    assert!(tstates < 25_000, "{tstates}");
    for fen in ["B:W:B", "B:W32:B28", "W:WK1-16:BK17-32"] {
        let found = [z80(), native()].map(|mut e| e.think(&game(fen, ""), settings).unwrap().0);
        assert_eq!(found.map(|report| report.choice), [None; 2], "{fen}");
    }
}

#[test]
fn seeds_vary_the_first_move() {
    let first = |seed| native().think(&Game::new(Position::start()), Settings { level: 4, seed });
    let moves = (1..=12).map(|seed| first(seed).unwrap().0.choice.unwrap().to_string());
    assert!(moves.collect::<std::collections::HashSet<_>>().len() > 2);
}
