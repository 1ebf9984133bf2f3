//! `import` and `export`, of `zxkit reversi` and `zxkit draughts`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use zxkit_saved_game::{Kind, draughts, reversi};
use zxkit_zx_tape::{Contents, Format};

use super::engines::game_text::{GameNumber, GameText};
use crate::files;

const WAV_RATE: u32 = 44_100;

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A file with the game, `-` for standard input, or the moves themselves
    #[arg(value_name = "FILE")]
    source: String,
    /// The tape to write: .tap, .tzx or .wav
    #[arg(short, long, value_name = "SAVED.tap")]
    output: PathBuf,
    #[command(flatten)]
    number: GameNumber,
}

#[derive(clap::Args)]
pub struct ExportArgs {
    /// A tape that the game saved to: .tap or .tzx
    #[arg(value_name = "SAVED.tap")]
    tape: PathBuf,
    /// Of a tape with several saved games, take this one [default: the last]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
}

#[derive(clap::Args)]
pub struct ReversiExportArgs {
    #[command(flatten)]
    export: ExportArgs,
    /// Print GGF, with the players' names. A game from another starting position is always GGF
    #[arg(long)]
    ggf: bool,
}

pub fn import_reversi(args: &ImportArgs) -> Result<ExitCode> {
    let read = |text| zxkit_reversi::read_games(zxkit_reversi::Position::start(), text);
    let is_game = read(&args.source).all(|game| game.is_ok());
    let source = GameText::from_argument(&args.source, "the moves", is_game)?;
    let record = args.number.pick(&source.name, read(&source.text))?;
    let record = record.filter(|_| !source.text.trim().is_empty());
    let record = record.with_context(|| format!("{} holds no game", source.name))?;
    write_tape(
        &args.output,
        &reversi::KIND,
        &reversi::Saved::new(&record).to_bytes(),
    )
}

pub fn import_draughts(args: &ImportArgs) -> Result<ExitCode> {
    let read = |text| zxkit_draughts::read_pdn(zxkit_draughts::Position::start(), text);
    let is_game = read(&args.source).next().is_some_and(|game| game.is_ok());
    let source = GameText::from_argument(&args.source, "the moves", is_game)?;
    let record = args.number.pick(&source.name, read(&source.text))?;
    let record = record.with_context(|| format!("{} holds no game", source.name))?;
    let saved = draughts::Saved::new(&record);
    let kept = saved.moves().len();
    if kept < record.game().moves().len() {
        note!("warning: the game is too long to keep whole, so this is its last {kept} half moves");
    }
    write_tape(&args.output, &draughts::KIND, &saved.to_bytes())
}

pub fn export_reversi(args: &ReversiExportArgs) -> Result<ExitCode> {
    export(&args.export, &reversi::KIND, |block| match args.ggf {
        true => Ok(reversi::Saved::from_bytes(block)?.record().to_ggf()),
        false => reversi::export(block),
    })
}

pub fn export_draughts(args: &ExportArgs) -> Result<ExitCode> {
    export(args, &draughts::KIND, draughts::export)
}

fn write_tape(path: &Path, kind: &Kind, block: &[u8]) -> Result<ExitCode> {
    let tape = kind.to_tape(block);
    let bytes = match Format::of_name(&path.to_string_lossy()) {
        Some(Format::Tap) => tape.to_tap()?,
        Some(Format::Tzx) => tape.to_tzx(),
        Some(Format::Wav) => tape.to_wav(WAV_RATE)?,
        _ => bail!(
            "{}: a saved game goes in a .tap, .tzx or .wav",
            path.display()
        ),
    };
    files::write(path, &bytes)?;
    Ok(ExitCode::SUCCESS)
}

fn export(
    args: &ExportArgs,
    kind: &Kind,
    to_text: impl Fn(&[u8]) -> Result<String, zxkit_saved_game::Error>,
) -> Result<ExitCode> {
    let name = args.tape.display();
    let Contents::Tape(tape) = super::tape::read(&args.tape)? else {
        bail!("{name} is a snapshot: save the game to tape, with W");
    };
    let saved = kind.blocks_on(&tape);
    let count = saved.len();
    ensure!(count > 0, "{name} holds no saved game of {}", kind.game);
    let number = args.game.map_or(count, |number| number as usize);
    ensure!(
        number <= count,
        "{name} has no saved game {number}: it holds {count}"
    );
    if count > 1 && args.game.is_none() {
        note!("warning: {name} holds {count} saved games; this is the last (see --game)");
    }
    let text = to_text(saved[number - 1]).with_context(|| name.to_string())?;
    say!("{}", text.trim_end());
    Ok(ExitCode::SUCCESS)
}
