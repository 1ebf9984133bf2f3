//! The Z80 engine and the reference give the same answers, within the levels' times.

use zxkit_arena::draughts::{Draughts, Question, Z80, positions};
use zxkit_arena::lockstep::{Agreement, Case, Cases, Plan};
use zxkit_draughts::engine::Settings;

use crate::support::{assert_lockstep, game, question, reference, run, z80};

#[test]
fn positions_and_games_agree() {
    let plan = Plan {
        seed: 2,
        positions: 200,
        games: 2,
        samples: 0,
        level: None,
    };
    let summary = assert_lockstep(&Draughts::cases(&plan, &reference()));
    assert!(summary.agreements.len() > 250);
    assert!(
        summary
            .agreements
            .iter()
            .any(|agreed| agreed.question.offence.is_some())
    );
}

#[test]
fn a_sample_of_the_quick_check_agrees() {
    let out = run(0, &["verify", "--quick", "--positions", "1030"]);
    assert!(out.ends_with("agree: 1030, failures: 0\n"), "{out}");
}

#[test]
fn an_unknown_level_counts_as_the_lowest_or_highest() {
    let ask = |level| Case::Position(question(game("B:WK32:BK23,K19", ""), level, ""));
    assert_lockstep(&[ask(0), ask(13), ask(255)]);
}

#[test]
fn the_timed_levels_agree_and_keep_their_caps() {
    let ask = |n: u8| {
        question(
            positions::varied(&reference(), n.into(), n.into()),
            9 + n / 8,
            "",
        )
    };
    assert_lockstep(&Vec::from_iter((0..32).map(ask).map(Case::Position)));
}

#[test]
fn the_scores_of_all_the_moves_agree() {
    let (reference, mut engine) = (reference(), z80());
    for number in 0..80 {
        let (game, level) = (
            positions::varied(&reference, number, 7 * number as u64),
            1 + number as u8 % 5,
        );
        let found = Z80::at(engine.program().unwrap(), &game)
            .unwrap()
            .score_moves(level);
        assert_eq!(found, Ok(reference.score_moves(&game, level)), "{number}");
    }
    let shot = game("B:W17,18:B5,9,10", "");
    let (report, scores) = reference.score_moves(&shot, 3);
    assert_eq!(report.choice.unwrap().to_string(), "9-14");
    assert_eq!(scores.iter().filter(|&&score| score == 9997).count(), 1);
}

#[test]
fn the_book_answers_every_first_move_at_once_and_varies() {
    let start = game("B:W21-32:B1-12", "");
    let replies = start.position().legal_moves().into_iter();
    let games = replies.map(|first| game("B:W21-32:B1-12", &first.to_string()));
    let mut cases = Vec::new();
    for (game, seed) in games
        .chain([start])
        .flat_map(|g| [0, 12, 48].map(|s| (g.clone(), s)))
    {
        let mut asked = question(game, 8, "");
        (asked.book, asked.settings.seed) = (true, seed);
        cases.push(Case::Position(asked));
    }
    let agreed = assert_lockstep(&cases).agreements;
    assert!(
        agreed
            .iter()
            .all(|a| a.answer.report.nodes == 0 && a.tstates < 100_000)
    );
    let varies = |same: &[Agreement<Draughts>]| same[0].answer != same[1].answer;
    assert!(agreed.chunks(3).any(varies));
}

#[test]
fn a_crowded_board_keeps_to_its_time() {
    let fen = "B:WK1-4,5,K9,10,11,K12,16,17,19,K21-24,25,27,K29,30:B6,K7,8,13,K14,15,18,20,26,K32";
    assert_lockstep(&[4, 5].map(|level| Case::Position(question(game(fen, ""), level, ""))));
}

#[test]
#[ignore = "takes about half a minute"]
fn verify_passes_on_a_thousand_positions() {
    assert!(run(0, &["verify"]).ends_with("failures: 0\n"));
}

/// Level 4 is the first that is held by its time alone.
#[test]
#[ignore = "takes about half a minute"]
fn the_caps_hold_in_set_up_positions() {
    let ask = |seed: u64| Question {
        game: positions::set_up(seed),
        settings: Settings {
            level: 4,
            seed: seed as u16,
        },
        book: false,
        offence: None,
    };
    assert_lockstep(&Vec::from_iter(
        (0..1000).map(|seed| Case::Position(ask(seed))),
    ));
}
