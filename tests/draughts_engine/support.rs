//! The engines, loaded once, and a way to run the command.

use std::process::Command;
use std::sync::LazyLock;

use zxkit_arena::draughts::{Draughts, Engine, Question};
use zxkit_arena::lockstep::{Both, Case, Summary};
use zxkit_draughts::engine::{self, Settings};
use zxkit_draughts::{Game, Move};
use zxkit_games::build::Sources;
use zxkit_spectrum::Model;

pub static BOTH: LazyLock<Both<Draughts>> = LazyLock::new(|| load(Model::Spectrum48));

/// Both engines of the edition for a model.
pub fn load(model: Model) -> Both<Draughts> {
    Both::load(&Sources::checkout().unwrap(), model).unwrap_or_else(|error| panic!("{error}"))
}

pub fn z80() -> Engine {
    BOTH.z80.clone()
}

pub fn native() -> Engine {
    BOTH.native()
}

pub fn reference() -> engine::Engine {
    BOTH.reference.clone()
}

pub fn game(fen: &str, moves: &str) -> Game {
    Game::from_pdn(fen.parse().unwrap(), moves).unwrap()
}

/// A search with no variety. An empty `offence` asks for a move.
pub fn question(game: Game, level: u8, offence: &str) -> Question {
    let offences = game.position().offences();
    Question {
        game,
        settings: Settings { level, seed: 0 },
        book: false,
        offence: (!offence.is_empty()).then(|| Move::parse_among(offence, &offences).unwrap()),
    }
}

/// Checks that the engines agree on every case, within the levels' times.
pub fn assert_lockstep(cases: &[Case<Question>]) -> Summary<Draughts> {
    let summary = BOTH.check(cases, 0, &|| {});
    let failures: Vec<String> = summary.failures.iter().map(ToString::to_string).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    summary
}

/// Runs `zxkit draughts`, checks its exit status, and gives its output: standard output after a
/// success, and standard error otherwise.
#[track_caller]
pub fn run(status: i32, arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zxkit"));
    let output = command.arg("draughts").args(arguments).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{out}{err}");
    if status == 0 { out } else { err }
}
