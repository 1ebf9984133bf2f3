//! `zxkit reversi analyse`.

use std::io::{self, IsTerminal, Read};
use std::path::{self, Path};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use zxkit_arena::reversi::analysis::{Judgement, analyse};
use zxkit_reversi::engine::{SCORE_PER_DISC, Verdict};
use zxkit_reversi::{Colour, Game, Move, Position};

use crate::commands::engines::{EngineKind, Threads, progress_bar};
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// The moves (f5d6c3 or 1. F5 D6 2. C3), or a file of them [default: standard input]
    transcript: Vec<String>,
    /// How hard to look at each move, 0 to 10
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = super::level_parser())]
    level: u8,
    /// The engine to run
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineKind,
    /// The game began on an empty board, with four moves that fill the centre
    #[arg(long)]
    classic: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (name, text) = read_transcript(&args.transcript)?;
    let start = if args.classic {
        Position::classic_start()
    } else {
        Position::start()
    };
    let game = Game::from_transcript(start, &text).context(name.clone())?;
    let moves = game
        .turns()
        .iter()
        .filter(|turn| turn.1 != Move::Pass)
        .count();
    ensure!(moves > 0, "{name} holds no moves");

    let engine = super::load(args.engine)?;
    let bar = progress_bar(moves, "moves");
    let judgements = analyse(&engine, &game, args.level, args.threads.count(), &|| {
        bar.inc(1)
    })?;
    drop(bar);

    say!("move  side   played    score  best    score    loss  search");
    for (number, judgement) in (1..).zip(&judgements) {
        let Judgement {
            colour,
            played,
            best,
            ..
        } = judgement;
        say!(
            "{number:>4}  {colour}  {:<6}  {:>+7.2}  {:<4}  {:>+7.2}  {:>6.2}  {}",
            played.0,
            discs(played.1.into()),
            best.0,
            discs(best.1.into()),
            discs(judgement.loss()),
            search(judgement)
        );
    }
    say!("");
    for colour in [Colour::Black, Colour::White] {
        let own = || {
            judgements
                .iter()
                .filter(|judgement| judgement.colour == colour)
        };
        say!(
            "{colour}: best move {} times in {}, total loss {:.2} discs",
            own().filter(|judgement| judgement.loss() == 0).count(),
            own().count(),
            discs(own().map(Judgement::loss).sum())
        );
    }
    if game.position().is_over() {
        let black = 32 + game.position().final_score(Colour::Black) / 2;
        say!("result: black {black}, white {}", 64 - black);
    }
    Ok(ExitCode::SUCCESS)
}

/// The transcript's name for messages, and its text.
fn read_transcript(words: &[String]) -> Result<(String, String)> {
    match words {
        [] => read_standard_input(),
        [word] if word == "-" => read_standard_input(),
        [word] if is_file_name(word) => Ok((word.clone(), files::read_text(Path::new(word))?)),
        _ => Ok(("the transcript".to_owned(), words.join(" "))),
    }
}

/// Whether a word is a file, or was surely meant as one: it is no game, and it has a folder or
/// an ending in letters.
fn is_file_name(word: &str) -> bool {
    let is_lettered =
        |(_, ending): (_, &str)| ending.len() > 2 && ending.chars().all(char::is_alphabetic);
    let looks_like_one =
        word.contains(path::is_separator) || word.rsplit_once('.').is_some_and(is_lettered);
    let is_one_word = !word.contains(char::is_whitespace);
    Path::new(word).exists()
        || (looks_like_one
            && is_one_word
            && Game::from_transcript(Position::start(), word).is_err())
}

fn read_standard_input() -> Result<(String, String)> {
    if io::stdin().is_terminal() {
        note!("Paste the moves, then end the input (Ctrl+D; on Windows, Ctrl+Z and Enter).");
    }
    let mut bytes = Vec::new();
    io::stdin()
        .read_to_end(&mut bytes)
        .context("cannot read standard input")?;
    Ok(("standard input".to_owned(), files::decode_text(&bytes)))
}

fn discs(score: i32) -> f64 {
    f64::from(score) / f64::from(SCORE_PER_DISC)
}

fn search(judgement: &Judgement) -> String {
    match judgement.verdict {
        Verdict::Exact => "exact".to_owned(),
        Verdict::Outcome => "win or loss".to_owned(),
        _ => format!("depth {}", judgement.depth),
    }
}
