//! `zxkit draughts match`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use zxkit_arena::draughts::contest::{Entrant, Match};
use zxkit_arena::draughts::positions::openings;
use zxkit_draughts::engine::LEVELS;

use crate::commands::engines::{
    EngineKind, Threads, describe_times, play_match, split_command, verdict,
};
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// The player whose score is reported: a level (6, 6:native, 6:z80), `material:DEPTH`,
    /// `random`, or in quotes a command that answers each line of FEN with a move
    first: Player,
    /// Its opponent, written likewise
    second: Player,
    /// Games to play. Each opening is played twice, with the colours exchanged
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    /// Open with this many random half moves that leave the game roughly even
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u8).range(..=20))]
    opening_moves: u8,
    /// The engine for levels that name none
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineKind,
    /// Levels vary their play among nearly equal moves, as on the Spectrum
    #[arg(long)]
    vary: bool,
    /// Decides everything that is random
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Abandon a game when a command takes longer than this over a move
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Write the games to this file as PDN
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone)]
enum Player {
    Level(u8, Option<EngineKind>),
    Material(u8),
    Random,
    Program(Vec<String>),
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.trim().to_lowercase();
        let (name, detail) = plain.split_once(':').unwrap_or((&plain, ""));
        match (name, name.parse::<u64>()) {
            ("random", _) => Ok(Self::Random),
            ("material", _) => match detail.parse() {
                Ok(depth @ 1..=16) => Ok(Self::Material(depth)),
                _ => Err("write material:DEPTH, with a depth from 1 to 16".to_owned()),
            },
            (_, Ok(level)) => {
                let level = u8::try_from(level)
                    .ok()
                    .filter(|level| LEVELS.contains(level));
                let engine = (!detail.is_empty()).then(|| EngineKind::from_str(detail, true));
                Ok(Self::Level(
                    level.ok_or(format!(
                        "levels run from {} to {}",
                        LEVELS.start(),
                        LEVELS.end()
                    ))?,
                    engine
                        .transpose()
                        .map_err(|_| "an engine is z80 or native")?,
                ))
            }
            _ => split_command(text).map(Self::Program),
        }
    }
}

impl Player {
    fn name(&self) -> String {
        match self {
            Self::Level(level, _) => format!("level {level}"),
            Self::Material(depth) => format!("material at depth {depth}"),
            Self::Random => "random".to_owned(),
            Self::Program(command) => command.join(" "),
        }
    }

    fn entrant(&self, args: &Args) -> Result<Entrant> {
        Ok(match self.clone() {
            Self::Level(level, kind) => Entrant::Level {
                engine: super::load(kind.unwrap_or(args.engine))?,
                level,
                variety: args.vary,
            },
            Self::Material(depth) => Entrant::Material(depth),
            Self::Random => Entrant::Random,
            Self::Program(command) => Entrant::Program {
                command,
                patience: Duration::from_secs(args.timeout.into()),
            },
        })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (games, names) = (
        usize::from(args.games),
        [args.first.name(), args.second.name()],
    );
    let contest = Match {
        entrants: [args.first.entrant(&args)?, args.second.entrant(&args)?],
        openings: openings(
            &super::reference()?,
            games.div_ceil(2),
            args.opening_moves.into(),
            args.seed,
        ),
        seed: args.seed,
    };
    if contest.openings.len() < games.div_ceil(2) {
        note!(
            "warning: only {} different openings, so games may repeat",
            contest.openings.len()
        );
    }
    let results = play_match(&contest, games, args.threads);
    if results.games.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    for (seat, name) in names.iter().enumerate() {
        let times = results
            .games
            .iter()
            .flat_map(|(_, record)| record.times[seat].clone());
        if let Some(times) = describe_times(times.collect()) {
            say!("{name}, emulated time a move: {times}");
        }
    }
    say!("{} against {}: {}", names[0], names[1], results.tally);
    if let Some(path) = &args.save {
        let texts = results.games.iter().map(|(pairing, record)| {
            let white = usize::from(pairing.first_player_starts());
            record.game.to_pdn(&names[1 - white], &names[white])
        });
        files::write(path, texts.collect::<Vec<_>>().join("\n").as_bytes())?;
    }
    Ok(verdict(results.games.len() == games))
}
