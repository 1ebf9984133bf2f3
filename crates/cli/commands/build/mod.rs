//! `zxkit build`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;

use anyhow::{Context, Result};
use zxkit_games::build::{self, Built, Edition, Game, Sources};

use super::tape::minutes;
use crate::files;

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/z80src.rs"));
const DEFAULT_FOLDER: &str = "tapes";
const PAGE: &str = "play.html";

#[derive(clap::Args, Default)]
pub struct Args {
    /// The games to build: reversi, draughts [default: both]
    #[arg(value_name = "GAME", value_parser = game)]
    games: Vec<Game>,
    /// The folder to write to [default: tapes]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write NAME.map: where everything went, what was dropped and what is free
    #[arg(long)]
    map: bool,
}

fn game(name: &str) -> Result<Game, String> {
    let names = Game::ALL.map(Game::name).join(" and ");
    Game::named(name).ok_or(format!("the games are {names}"))
}

/// `./z80src` if it is there, and otherwise the copy inside this program.
pub fn sources() -> Result<Sources> {
    if Path::new(Sources::FOLDER).is_dir() {
        Ok(Sources::from_dir(Sources::FOLDER)?)
    } else {
        Ok(built_in_sources())
    }
}

/// The copy inside this program.
pub fn built_in_sources() -> Sources {
    Sources::from_files(BUILT_IN)
}

/// One edition's files, and what to say of them.
struct Output {
    built: Built,
    files: Vec<(PathBuf, Vec<u8>)>,
    warnings: String,
    summary: String,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let sources = sources()?;
    let folder = args.out.unwrap_or_else(|| DEFAULT_FOLDER.into());
    let mut games = Game::ALL.to_vec();
    if !args.games.is_empty() {
        games.retain(|game| args.games.contains(game));
    } else if games.iter().any(|&game| game.has_main(&sources)) {
        for game in games.extract_if(.., |game| !game.has_main(&sources)) {
            note!("warning: {game} is left out: nothing in z80src/{game} defines `main`");
        }
    }

    let outputs = thread::scope(|scope| {
        let (sources, folder) = (&sources, &folder);
        let editions = Edition::ALL.into_iter().filter(|it| it.is_in(sources));
        let builds = editions.flat_map(|edition| games.iter().map(move |&game| (game, edition)));
        let start =
            |(game, edition)| scope.spawn(move || make(sources, game, edition, folder, args.map));
        let workers: Vec<_> = builds.map(start).collect();
        let joined = workers.into_iter().map(|worker| worker.join());
        let joined =
            joined.map(|made| made.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.collect::<Result<Vec<_>>>()
    })?;

    let mut all: Vec<_> = outputs
        .iter()
        .flat_map(|output| &output.files)
        .cloned()
        .collect();
    let mut page = None;
    if args.games.is_empty() {
        let built = Vec::from_iter(outputs.iter().map(|output| &output.built));
        // A game that is not built on the shell still gets its tapes.
        match super::web::games_page(&built) {
            Ok(bytes) => all.push((page.insert(folder.join(PAGE)).clone(), bytes)),
            Err(error) => note!("warning: {PAGE} is left out: {error:#}"),
        }
    }
    files::write_into(&folder, &all)?;
    for output in outputs {
        if !output.warnings.is_empty() {
            note!("{}", output.warnings);
        }
        say!("{}", output.summary);
    }
    if let Some(page) = page {
        say!("{}  plays them in a browser", page.display());
    }
    Ok(ExitCode::SUCCESS)
}

fn make(
    sources: &Sources,
    game: Game,
    edition: Edition,
    folder: &Path,
    with_map: bool,
) -> Result<Output> {
    let name = format!("{game}{}", edition.suffix());
    let failed = || format!("cannot build {name}");
    let built = build::build_edition(sources, game, edition).with_context(failed)?;
    let tape = built.tape().with_context(failed)?;
    let turbo = built.turbo_tape().with_context(failed)?;
    let path = |extension| folder.join(&name).with_extension(extension);
    let mut files = vec![
        (path("tap"), tape.to_tap()?),
        (path("tzx"), turbo.to_tzx()),
        (path("z80"), built.z80()?),
        (path("sym"), built.sym().into_bytes()),
    ];
    if with_map {
        files.push((path("map"), built.map().into_bytes()));
    }

    let free = built.free_memory();
    let [picture, program] = built.packed_sizes()?;
    let outside = if built.linked().has_banks() {
        " outside the banks"
    } else {
        ""
    };
    let in_banks = built
        .linked()
        .hidden_banks()
        .into_iter()
        .map(|(_, range)| range.len());
    let summary = format!(
        "{name}: {} bytes free{outside}, {} of them uncontended; \
         {} bytes packed to {program}, and the picture to {picture}\n  \
         {}  loads in {}\n  {}  loads in {}, with the turbo loader\n  {}  starts at once",
        free.contended + free.uncontended,
        free.uncontended,
        built.image().len() + in_banks.sum::<usize>(),
        path("tap").display(),
        minutes(tape.duration()?),
        path("tzx").display(),
        minutes(turbo.duration()?),
        path("z80").display(),
    );
    Ok(Output {
        files,
        warnings: built.warnings().to_string().trim_end().into(),
        summary,
        built,
    })
}
