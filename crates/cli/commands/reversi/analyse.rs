//! `zxkit reversi analyse`.

use std::process::ExitCode;

use anyhow::{Result, ensure};
use zxkit_arena::reversi::Reversi;
use zxkit_arena::reversi::analysis::{Judgement, analyse};
use zxkit_reversi::engine::{SCORE_PER_DISC, Verdict};
use zxkit_reversi::{Colour, Game, Move, Position, read_games};

use crate::commands::engines::game_text::{GameNumber, GameText};
use crate::commands::engines::{EngineArgs, Threads, parse_level, progress_bar};

#[derive(clap::Args)]
pub struct Args {
    /// The moves (f5d6c3 or 1. F5 D6 2. C3), or a file of them or of GGF [default: standard input]
    transcript: Vec<String>,
    #[command(flatten)]
    number: GameNumber,
    /// How hard to look at each move, 0 to 10, or 2s, 5s, 10s or 20s
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = parse_level::<Reversi>)]
    level: u8,
    #[command(flatten)]
    engine: EngineArgs,
    /// The game began on an empty board, with four moves that fill the centre
    #[arg(long)]
    classic: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let start = if args.classic {
        Position::classic_start()
    } else {
        Position::start()
    };
    let GameText { name, text } = read_text(start, &args.transcript)?;
    let record = args.number.pick(&name, read_games(start, &text))?;
    let game = record.map_or(Game::new(start), |record| record.game);
    let moves = game
        .turns()
        .iter()
        .filter(|turn| turn.1 != Move::Pass)
        .count();
    ensure!(moves > 0, "{name} holds no moves");

    let engine = args.engine.load::<Reversi>()?;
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

fn read_text(start: Position, words: &[String]) -> Result<GameText> {
    if words.is_empty() {
        return GameText::from_standard_input();
    }
    let joined = words.join(" ");
    let is_game = Game::from_transcript(start, &joined).is_ok();
    GameText::from_argument(&joined, "the transcript", is_game)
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
