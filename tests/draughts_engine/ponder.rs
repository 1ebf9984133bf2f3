//! Thinking on the player's time changes when the answer comes, and never what it is.

use zxkit_arena::draughts::{Draughts, Z80, positions};
use zxkit_arena::lockstep::Both;
use zxkit_draughts::engine::Settings;
use zxkit_draughts::{Game, Status};
use zxkit_games::call::{TSTATES_PER_SECOND, seconds};
use zxkit_spectrum::Model;

use crate::support::{BOTH, game, load, reference};

/// Full strength in 2 seconds.
const SETTINGS: Settings = Settings { level: 9, seed: 7 };

/// Ponders for so many tenths of a second, and then checks the answers to the player's moves.
/// Gives how many came at once.
fn answered_at_once(both: &Both<Draughts>, game: &Game, tenths: u64, settings: Settings) -> usize {
    let mut engine = both.z80.clone();
    let mut waiting = Z80::at(engine.program().unwrap(), game).unwrap();
    let pondered = waiting.ponder(SETTINGS, tenths * TSTATES_PER_SECOND / 10);
    let longest = seconds(pondered.unwrap().calls.into_iter().max().unwrap());
    assert!(longest < 0.06, "{longest} s in {}", game.position());
    let mut at_once = 0;
    for played in game.position().legal_moves().into_iter().take(8) {
        let (mut engine, mut after) = (engine.clone(), game.clone());
        let mut answering = Z80::resume(engine.program().unwrap());
        after.play(played);
        answering.play(&played).unwrap();
        assert_eq!(answering.referee(), Ok((*after.position(), after.status())));
        let (report, tstates) = answering.think(settings).unwrap();
        assert_eq!(report, both.reference.think(&after, settings), "{played}");
        at_once += usize::from(report.nodes > 0 && seconds(tstates) < 0.01);
    }
    at_once
}

#[test]
fn the_answer_is_the_same_whenever_the_player_moves() {
    let games = (0..12).map(|number| positions::varied(&reference(), number, number as u64));
    // A man's move is pondered, and the king's step that is played instead repeats a position.
    let repeating = game("B:WK32,29:BK1,4,3", "1-5 32-28 5-1 28-32 1-5 32-28");
    for game in games
        .chain([repeating])
        .filter(|g| g.status() == Status::Playing)
    {
        for tenths in [2, 120] {
            answered_at_once(&BOTH, &game, tenths, SETTINGS);
        }
    }
}

#[test]
fn finished_answers_come_at_once_for_the_same_inputs_alone() {
    let start = game("B:W21-32:B1-12", "");
    let reseeded = Settings {
        seed: 8,
        ..SETTINGS
    };
    for both in [&BOTH, &load(Model::Spectrum128)] {
        assert_eq!(answered_at_once(both, &start, 120, SETTINGS), 4);
        assert_eq!(answered_at_once(both, &start, 120, reseeded), 0);
    }
}
