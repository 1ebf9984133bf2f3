//! Whether the engine can win won endings against perfect defence.

use zxkit_draughts::endgame::EndgameTable;
use zxkit_draughts::engine::Settings;
use zxkit_draughts::{Game, Position, Side, Status};

use super::Engine;
use zxkit_games::call::CallError;
use zxkit_zx_build::workers;

/// Plays Red from each position to the end of the game, with the table playing White. The
/// engine varies its play, as it does on the Spectrum.
pub fn play_out(
    engine: &Engine,
    level: u8,
    table: &EndgameTable,
    positions: &[Position],
    threads: usize,
    progress: &(dyn Fn() + Sync),
) -> Result<Vec<Game>, CallError> {
    let play = |first| {
        let (mut engine, mut game) = (engine.clone(), Game::new(first));
        while game.status() == Status::Playing {
            let seed = game.moves().len() as u16 + 1;
            let choice = match game.position().to_move() {
                Side::Red => engine.think(&game, Settings { level, seed })?.0.choice,
                Side::White => table.choose(game.position()),
            };
            let Some(choice) = choice else { break };
            game.play(choice);
        }
        progress();
        Ok(game)
    };
    let games = workers::share(positions.len(), threads, |(), n| Some(play(positions[n])));
    games.into_iter().collect()
}
