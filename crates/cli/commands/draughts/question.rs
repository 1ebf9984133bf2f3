//! `zxkit draughts move`, and the options that describe a position.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use zxkit_arena::draughts::{Choice, Draughts, Question, spaced};
use zxkit_draughts::engine::Settings;
use zxkit_draughts::{Game, Move, Position, read_pdn};

use crate::commands::engines::game_text::{GameNumber, GameText};
use crate::commands::engines::{EngineArgs, parse_level};

/// A position, with the moves that led to it.
#[derive(clap::Args)]
pub struct GameArgs {
    /// The position in PDN FEN, like B:W21-32:B1-12, where B is Red [default: the start]
    #[arg(long, value_name = "FEN")]
    fen: Option<String>,
    /// Moves to play from there first, like "11-15 23-19", or a PDN file. They count towards draws
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[command(flatten)]
    number: GameNumber,
}

impl GameArgs {
    pub fn is_given(&self) -> bool {
        self.fen.is_some() || self.moves.is_some()
    }

    pub fn game(&self) -> Result<Game> {
        let first = match &self.fen {
            Some(fen) => fen
                .parse()
                .with_context(|| format!("bad FEN `{}`", fen.trim()))?,
            None => Position::start(),
        };
        let moves = self.moves.as_deref().unwrap_or_default();
        let is_game = Game::from_pdn(first, moves).is_ok();
        let GameText { name, text } = GameText::from_argument(moves, "--moves", is_game)?;
        let record = self.number.pick(&name, read_pdn(first, &text))?;
        ensure!(record.is_some() || is_game, "{name} holds no games");
        let game = record.map_or(Game::new(first), |record| record.game().clone());
        ensure!(
            self.fen.is_none() || *game.first() == first,
            "{name} begins at {}, which is not the position of --fen",
            game.first()
        );
        Ok(game)
    }

    /// The search of this position, or of a ruling on an offence in it.
    pub fn question(
        &self,
        settings: Settings,
        book: bool,
        offence: Option<&str>,
    ) -> Result<Question> {
        let game = self.game()?;
        let offences = game.position().offences();
        let offence = offence.map(|text| {
            ensure!(
                !offences.is_empty(),
                "--offence: there is no jump to miss in {}",
                game.position()
            );
            Move::parse_among(text, &offences).ok().with_context(|| {
                format!(
                    "--offence: `{text}` is not one of the steps and unfinished jumps: {}",
                    spaced(&offences)
                )
            })
        });
        let offence = offence.transpose()?;
        Ok(Question {
            game,
            settings,
            book,
            offence,
        })
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// From 1 to 8, or full strength in 2s, 5s, 10s or 20s
    #[arg(long, value_name = "N", value_parser = parse_level::<Draughts>)]
    level: u8,
    /// Unless 0, picks among nearly equal moves
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u16,
    /// Play from the opening book if it has the position
    #[arg(long)]
    book: bool,
    /// The side to move plays this step or unfinished jump in place of a jump: choose the
    /// opponent's reply, which is insist, let-go or huff-SQUARE
    #[arg(long, value_name = "MOVE")]
    offence: Option<String>,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let Args { level, seed, .. } = args;
    let question =
        args.game
            .question(Settings { level, seed }, args.book, args.offence.as_deref())?;
    let (report, tstates) = args.engine.load::<Draughts>()?.search(&question)?;
    let position = question.game.position();
    ensure!(
        report.choice != Choice::Move(None),
        "the game is over: {:?} has no move in {position}",
        position.to_move()
    );
    say!(
        "{} {} {} {tstates}",
        report.choice,
        report.score,
        report.nodes
    );
    Ok(ExitCode::SUCCESS)
}
