//! `zxkit web`, and the page that has our games in it.

mod page;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use serde_json::json;
use zxkit_games::build::{Built, Edition};
use zxkit_spectrum::{Model, Rom, Spectrum};
use zxkit_zx_tape::{BankedSnapshot, Contents, Format};

use super::play::describe;
use super::run::machine::model_parser;
use crate::files;
use page::Entry;

#[derive(clap::Args)]
pub struct Args {
    /// A tape or snapshot
    file: PathBuf,
    /// The page to write [default: FILE with the extension .html]
    #[arg(short, long, value_name = "OUT.html")]
    output: Option<PathBuf>,
    /// Put a ROM in the page, for a program that needs one; a 128K's may be in one file, or given in order
    #[arg(long, value_name = "FILE")]
    rom: Vec<PathBuf>,
    /// The model [default: what the file asks for]
    #[arg(long, value_name = "MODEL", value_parser = model_parser(), ignore_case = true)]
    machine: Option<Model>,
    /// The page's title [default: the file's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let bytes = files::read(&args.file)?;
    let contents = super::tape::parse(&args.file, &bytes)?;
    if let Contents::Tape(tape) = &contents
        && let Some(fault) = tape.faults().first()
    {
        bail!("{}: {fault}", args.file.display());
    }
    let model = args.machine.or(contents.model());
    if let Contents::Snapshot(snapshot) = &contents {
        let restored = Spectrum::with_model(model.unwrap_or_default(), None).restore(snapshot);
        restored.with_context(|| args.file.display().to_string())?;
    }
    let rom = read_rom(&args.rom, model)?;

    let file_name = args.file.file_name().unwrap_or_default().to_string_lossy();
    let stem = args.file.file_stem().unwrap_or_default().to_string_lossy();
    let entry = Entry {
        title: args.title.as_deref().unwrap_or(&stem),
        file_name: &file_name,
        bytes: &bytes,
        model,
        game: None,
    };
    let output = (args.output).unwrap_or_else(|| args.file.with_extension("html"));
    files::write(&output, &page::page(&[entry], rom.as_deref()))?;
    Ok(ExitCode::SUCCESS)
}

/// The files joined, if there are any. With no model named, they need only suit one.
fn read_rom(paths: &[PathBuf], model: Option<Model>) -> Result<Option<Vec<u8>>> {
    let Some(first) = paths.first() else {
        return Ok(None);
    };
    let images: Result<Vec<_>> = paths.iter().map(|path| files::read(path)).collect();
    let rom = images?.concat();
    let suited = Model::ALL
        .into_iter()
        .find(|&model| Rom::for_model(model, &rom).is_ok());
    Rom::for_model(model.or(suited).unwrap_or_default(), &rom)
        .with_context(|| first.display().to_string())?;
    Ok(Some(rom))
}

/// The page to be written at `path` for a program that has just been linked.
pub fn snapshot_page(
    path: &Path,
    snapshot: &BankedSnapshot,
    rom: Option<&[u8]>,
) -> Result<Vec<u8>> {
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let entry = Entry {
        title: &title,
        file_name: &format!("{title}.szx"),
        bytes: &snapshot.to_file(Format::Szx)?,
        model: None,
        game: None,
    };
    Ok(page::page(&[entry], rom))
}

/// The page that plays our games from their tapes.
pub fn games_page(games: &[&Built]) -> Result<Vec<u8>> {
    let mut games = games.to_vec();
    // The page prefers the edition that comes first.
    games.sort_by_key(|built| built.edition() == Edition::Spectrum48);
    let mut tapes = Vec::new();
    for built in games {
        let (name, model) = (built.game().name(), built.edition().model());
        let game = json!({
            "name": name,
            "edition": model.title(),
            "description": describe(built)?.to_string(),
        });
        let title = name[..1].to_uppercase() + &name[1..];
        tapes.push((title, built.name() + ".tap", built.tap()?, model, game));
    }
    let entries = tapes
        .iter()
        .map(|(title, file_name, bytes, model, game)| Entry {
            title,
            file_name,
            bytes,
            model: Some(*model),
            game: Some(game.clone()),
        });
    Ok(page::page(&Vec::from_iter(entries), None))
}
