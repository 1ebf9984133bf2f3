//! Computes the 128K editions' puzzles, openings and endings, and writes them into `z80src`.

use std::error::Error;
use std::fs;

use zxkit_games::lessons::{draughts, reversi};

fn main() -> Result<(), Box<dyn Error>> {
    let read = |path: &str| fs::read(format!("z80src/{path}"));
    let write = |path: &str, bytes: Vec<u8>| fs::write(format!("z80src/{path}"), bytes);

    let (weights, book) = (
        read("reversi/data/weights.bin")?,
        read("reversi/data/book.bin")?,
    );
    let tables = zxkit_reversi::engine::Tables::from_bytes(&weights, &book)?;
    let mut engine = zxkit_reversi::engine::Engine::new(tables.into());
    write("reversi/data/puzzles.bin", reversi::puzzles(&mut engine))?;
    write("reversi/data/openings.bin", reversi::openings(&mut engine))?;

    let weights = zxkit_draughts::engine::Weights::from_bytes(&read("draughts/data/weights.bin")?)?;
    let engine = zxkit_draughts::engine::Engine::new(weights);
    write("draughts/data/puzzles.bin", draughts::puzzles(&engine))?;
    write("draughts/data/ballots.bin", draughts::ballots(&engine))?;
    let outcomes = zxkit_draughts::outcomes::Outcomes::solve();
    write("draughts/data/outcomes.bin", outcomes.to_bytes())?;
    Ok(())
}
