//! Works out what is to be played, and whether it is one of our games.

use std::fs;

use anyhow::{Context, Result, ensure};
use zxkit_games::build::{Built, Edition, Game, build_edition};
use zxkit_zx_player::{Description, Options, Player};

use super::Args;
use super::machine::{Load, Program};
use super::session::Session;
use super::store::{self, Store};
use crate::commands::build::sources;

/// What the window and the web page need to know of a game.
pub fn describe(built: &Built) -> Result<Description> {
    Ok(Description::from_symbols(|name| built.symbol(name))?)
}

pub fn session(args: &Args) -> Result<Session> {
    let named = args.file.to_str().and_then(named);
    if let Some((game, edition)) = named.filter(|_| !args.file.is_file()) {
        return of_game(args, game, edition, None);
    }
    let program = Program::read(&args.file, &args.machine)?;
    if let Program::Tape(tape) = &program {
        for game in Game::ALL {
            let saved = store::saved_on(tape, game);
            if let Some(saved) = saved.with_context(|| args.file.display().to_string())? {
                return of_game(args, game, Edition::Spectrum48, Some(saved));
            }
        }
    }
    match built_into(args) {
        Some(built) => with_store(&for_edition(args, built.edition()), &built, &program, None),
        None => Ok(Session {
            player: player(args, &program, None)?,
            store: None,
        }),
    }
}

/// The game and edition for a name such as `reversi-128`.
fn named(name: &str) -> Option<(Game, Edition)> {
    Edition::ALL
        .into_iter()
        .find_map(|edition| Some((Game::named(name.strip_suffix(edition.suffix())?)?, edition)))
}

/// A TAP file does not say which model it is for.
fn for_edition(args: &Args, edition: Edition) -> Args {
    let mut args = args.clone();
    args.machine.default_model = Some(edition.model());
    args
}

/// The game of which the file is a tape or snapshot. A description fits only the very same bytes.
fn built_into(args: &Args) -> Option<Built> {
    let (game, edition) = named(args.file.file_stem()?.to_str()?)?;
    let built = build_edition(&sources().ok()?, game, edition).ok()?;
    let file = fs::read(&args.file).ok()?;
    let forms = [Built::z80, Built::tap, Built::tzx];
    let is_same = forms
        .iter()
        .any(|form| form(&built).is_ok_and(|made| made == file));
    is_same.then_some(built)
}

/// `--machine` chooses the edition, unless the name has asked for the 128K's.
fn of_game(args: &Args, game: Game, edition: Edition, saved: Option<Vec<u8>>) -> Result<Session> {
    let mut args = for_edition(args, edition);
    args.machine.prefer_no_rom();
    let model = args.machine.machine.unwrap_or(edition.model());
    ensure!(
        model.is_128k() || edition == Edition::Spectrum48,
        "{game}{} needs a 128K",
        edition.suffix()
    );
    let built = build_edition(&sources()?, game, Edition::for_model(model))?;
    // Packing a tape takes a while, and only a ROM could show it loading.
    let program = match args.machine.no_rom {
        true => Program::Snapshot(built.machine(model)),
        false => Program::Tape(built.tape()?.clone()),
    };
    with_store(&args, &built, &program, saved)
}

/// The title offers to continue `saved`, or else the stored game.
fn with_store(
    args: &Args,
    built: &Built,
    program: &Program,
    mut saved: Option<Vec<u8>>,
) -> Result<Session> {
    let mut player = player(args, program, Some(describe(built)?))?;
    let mut open = || -> Result<Store> {
        let store = Store::of(built.game())?;
        match (&saved, store.read()?) {
            (None, stored) => saved = stored,
            (Some(given), Some(stored)) if *given != stored => store.set_aside()?,
            _ => {}
        }
        Ok(store)
    };
    let store =
        open().inspect_err(|error| note!("warning: the game will not be stored: {error:#}"));
    if let Some(saved) = saved {
        player.offer(saved);
    }
    Ok(Session {
        player,
        store: store.ok(),
    })
}

fn player(args: &Args, program: &Program, description: Option<Description>) -> Result<Player> {
    let (load, _) = Load::take_from_keys("", &args.machine);
    let name = args.file.display().to_string();
    let start = args.machine.switch_on(&name, program, load)?;
    let options = Options {
        kempston: args.machine.kempston,
        real_tape: args.machine.real_tape,
        real_speed: args.real_speed,
    };
    Ok(Player::new(start, description, options))
}
