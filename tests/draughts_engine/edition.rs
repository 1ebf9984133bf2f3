//! The 128K edition's engine, on each kind of machine. The +2 and +3 have these two's timings.

use zxkit_arena::draughts::positions;
use zxkit_arena::lockstep::Case;
use zxkit_draughts::engine::Settings;
use zxkit_draughts::{Side, Status};
use zxkit_spectrum::Model;

use crate::golden::{FILE_128, assert_golden};
use crate::support::{load, question};

#[test]
fn every_model_gives_the_golden_moves_and_keeps_the_caps() {
    let ask = |seed| question(positions::set_up(seed), [1, 4, 9][seed as usize % 3], "");
    let cases = Vec::from_iter((0..24).map(ask).map(Case::Position));
    for both in [Model::Spectrum128, Model::Plus2A].map(load) {
        assert_golden(&both, FILE_128);
        let quick = both.check_quickly(300, 5, 0, &|| {});
        let failures = [both.check(&cases, 0, &|| {}).failures, quick.failures];
        let failures = Vec::from_iter(failures.iter().flatten().map(ToString::to_string));
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    }
}

#[test]
#[ignore = "takes about ten seconds"]
fn the_patterns_beat_the_home_rows() {
    let engines = [Model::Spectrum128, Model::Spectrum48].map(|model| load(model).reference);
    let mut lead = 0;
    for opening in positions::openings(&engines[1], 150, 6, 1) {
        for side in [Side::Red, Side::White] {
            let mut game = opening.clone();
            while game.status() == Status::Playing {
                let engine = &engines[usize::from(game.position().to_move() != side)];
                let report = engine.think(&game, Settings { level: 9, seed: 0 });
                game.play(report.choice.unwrap());
            }
            lead += game
                .winner()
                .map_or(0, |winner| if winner == side { 1 } else { -1 });
        }
    }
    assert!(lead >= 30, "{lead} more wins than losses in 300 games");
}
