//! `zxkit reversi match`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use zxkit_arena::matches::Pairing;
use zxkit_arena::reversi::TOP_LEVEL;
use zxkit_arena::reversi::contest::{Entrant, Match, Record, random_openings};
use zxkit_reversi::{Game, Position};

use crate::commands::engines::{
    EngineKind, Threads, describe_times, play_match, split_command, verdict,
};
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// The player whose score is reported: a level (5, 5:native, 5:z80), `random`, or a GTP
    /// command in quotes
    first: Player,
    /// Its opponent, written likewise
    second: Player,
    /// Games to play. Each opening is played twice, with the colours exchanged
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// Take the openings from this file, one transcript a line
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Otherwise, open with this many random moves
    #[arg(long, value_name = "N", default_value_t = 8, conflicts_with = "openings", value_parser = clap::value_parser!(u32).range(..60))]
    opening_moves: u32,
    /// The engine for levels that name none
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    engine: EngineKind,
    /// Levels play without the opening book
    #[arg(long)]
    no_book: bool,
    /// Levels vary their play among nearly equal moves, as on the Spectrum
    #[arg(long)]
    vary: bool,
    /// Decides everything that is random
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Abandon a game when a GTP program takes longer than this over one answer
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Write the games to this file, one a line
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Player {
    Level(u8, Option<EngineKind>),
    Random,
    Gtp(Vec<String>),
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text.trim().to_lowercase();
        if plain == "random" {
            return Ok(Self::Random);
        }
        let plain = plain
            .trim_start_matches("level")
            .trim_start_matches([' ', ':', '=']);
        let (level, engine) = plain
            .split_once(':')
            .map_or((plain, None), |(l, e)| (l, Some(e)));
        let Ok(level) = level.parse::<u64>() else {
            return split_command(text).map(Self::Gtp);
        };
        let level = u8::try_from(level).ok().filter(|&level| level <= TOP_LEVEL);
        let engine = engine
            .map(|name| EngineKind::from_str(name, true))
            .transpose();
        Ok(Self::Level(
            level.ok_or(format!("levels run from 0 to {TOP_LEVEL}"))?,
            engine.map_err(|_| "the engines are z80 and native")?,
        ))
    }
}

impl Args {
    /// A player's name and how it plays.
    fn enter(&self, player: &Player) -> Result<(String, Entrant)> {
        Ok(match player {
            &Player::Level(level, engine) => {
                let entrant = Entrant::Level {
                    engine: super::load(engine.unwrap_or(self.engine))?,
                    level,
                    book: !self.no_book,
                    variety: self.vary,
                };
                (format!("level {level}"), entrant)
            }
            Player::Random => ("random".to_owned(), Entrant::Random),
            Player::Gtp(command) => {
                let entrant = Entrant::Gtp {
                    command: command.clone(),
                    patience: Duration::from_secs(self.timeout.into()),
                };
                (command.join(" "), entrant)
            }
        })
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let games = args.games as usize;
    if let Some(path) = &args.save {
        check_writable(path)?;
    }
    let openings = match &args.openings {
        Some(path) => read_openings(path)?,
        None => random_openings(args.seed, games.div_ceil(2), args.opening_moves),
    };
    let (first_name, first) = args.enter(&args.first)?;
    let (second_name, second) = args.enter(&args.second)?;
    let names = [first_name, second_name];
    let contest = Match {
        entrants: [first, second],
        openings,
        seed: args.seed,
    };
    let results = play_match(&contest, games, args.threads);
    let played = &results.games;
    if played.is_empty() {
        return Ok(ExitCode::FAILURE);
    }

    let first_lead = |(pairing, record): &(Pairing, Record)| {
        f64::from(record.black_lead)
            * if pairing.first_player_starts() {
                1.0
            } else {
                -1.0
            }
    };
    let mean_lead = played.iter().map(first_lead).sum::<f64>() / played.len() as f64;
    say!("{} against {}, {} games", names[0], names[1], played.len());
    say!("score: {}", results.tally);
    say!("mean disc difference: {mean_lead:+.1}");
    for (index, name) in names.iter().enumerate() {
        let tstates = played.iter().flat_map(|(_, record)| &record.tstates[index]);
        if let Some(times) = describe_times(tstates.copied().collect()) {
            say!("emulated time a move, {name}: {times}");
        }
    }
    let distinct: HashSet<_> = (played.iter())
        .map(|(pairing, record)| (pairing.first_player_starts(), record.game.to_string()))
        .collect();
    if let repeats @ 1.. = played.len() - distinct.len() {
        note!("warning: {repeats} of the games repeat others, so the interval is too narrow");
    }
    if let Some(path) = &args.save {
        let lines = played
            .iter()
            .map(|(pairing, record)| game_line(*pairing, record, &names));
        files::write(path, lines.collect::<String>().as_bytes())?;
    }
    Ok(verdict(played.len() == games))
}

/// Catches a mistyped path before the match rather than after it.
fn check_writable(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    let name = path.display();
    ensure!(
        folder.is_none_or(Path::is_dir),
        "cannot write {name}: its folder does not exist"
    );
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    Ok(())
}

fn read_openings(path: &Path) -> Result<Vec<Game>> {
    let name = path.display();
    let openings = Game::list_from_transcripts(Position::start(), &files::read_text(path)?)
        .with_context(|| name.to_string())?;
    ensure!(!openings.is_empty(), "{name} holds no openings");
    Ok(openings)
}

/// The transcript, the black-white score, and a comment that names the players.
fn game_line(pairing: Pairing, record: &Record, names: &[String; 2]) -> String {
    let black = usize::from(!pairing.first_player_starts());
    let discs = 32 + record.black_lead / 2;
    let (game, black, white) = (&record.game, &names[black], &names[1 - black]);
    format!(
        "{game} {discs}-{} # black: {black}, white: {white}\n",
        64 - discs
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_are_levels_random_or_commands() {
        assert_eq!("Level 10".parse(), Ok(Player::Level(10, None)));
        assert_eq!(
            "5:Native".parse(),
            Ok(Player::Level(5, Some(EngineKind::Native)))
        );
        assert_eq!("Random".parse(), Ok(Player::Random));
        let words = [r"C:\My Games\Edax", "-gtp", ""].map(String::from);
        assert_eq!(
            r#" "C:\My Games\Edax"  -gtp '' "#.parse(),
            Ok(Player::Gtp(words.into()))
        );
        for bad in ["11", "300", "5:6502", "", "edax 'gtp"] {
            assert!(bad.parse::<Player>().is_err(), "{bad}");
        }
    }
}
