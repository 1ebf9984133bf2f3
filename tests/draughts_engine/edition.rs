//! The 128K edition's engine, on each kind of machine. The +2 and +3 have these two's timings.

use zxkit_arena::draughts::positions;
use zxkit_arena::lockstep::Case;
use zxkit_spectrum::Model;

use crate::golden::assert_golden;
use crate::support::{load, question};

#[test]
fn every_model_gives_the_golden_moves_and_keeps_the_caps() {
    let ask = |seed| question(positions::set_up(seed), [1, 4, 9][seed as usize % 3], "");
    let cases = Vec::from_iter((0..24).map(ask).map(Case::Position));
    for both in [Model::Spectrum128, Model::Plus2A].map(load) {
        assert_golden(&both.z80);
        let quick = both.check_quickly(300, 5, 0, &|| {});
        let failures = [both.check(&cases, 0, &|| {}).failures, quick.failures];
        let failures = Vec::from_iter(failures.iter().flatten().map(ToString::to_string));
        assert!(failures.is_empty(), "{}", failures.join("\n"));
    }
}
