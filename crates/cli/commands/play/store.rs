//! The game that `zxkit play` keeps between runs. It is a tape such as the game itself saves, so
//! `export` reads it, and so does a real Spectrum.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zxkit_games::build::Game;
use zxkit_saved_game::{Kind, draughts, reversi};
use zxkit_zx_tape::Tape;

use crate::files;

pub struct Store {
    game: Game,
    folder: PathBuf,
}

fn kind(game: Game) -> &'static Kind {
    match game {
        Game::Draughts => &draughts::KIND,
        _ => &reversi::KIND,
    }
}

/// The last saved game of `game` on a tape, if it has one. It is an error if that is not sound.
pub fn saved_on(tape: &Tape, game: Game) -> Result<Option<Vec<u8>>> {
    let Some(block) = kind(game).blocks_on(tape).pop() else {
        return Ok(None);
    };
    match game {
        Game::Draughts => drop(draughts::Saved::from_bytes(block)?),
        _ => drop(reversi::Saved::from_bytes(block)?),
    }
    Ok(Some(block.into()))
}

impl Store {
    pub fn of(game: Game) -> Result<Self> {
        let data = dirs::data_dir().context("the user has no data folder")?;
        let folder = data.join("zxkit");
        Ok(Self { game, folder })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(format!("{}.tap", self.game.name()))
    }

    /// The stored game, if there is one. One that cannot be read is set aside, with a warning.
    pub fn read(&self) -> Result<Option<Vec<u8>>> {
        let path = self.path();
        if !path.exists() {
            return Ok(None);
        }
        self.read_from(&path).map(Some).or_else(|error| {
            note!("warning: {}: {error:#}", path.display());
            self.set_aside().map(|()| None)
        })
    }

    fn read_from(&self, path: &Path) -> Result<Vec<u8>> {
        let tape = Tape::from_tap(&files::read(path)?)?;
        saved_on(&tape, self.game)?.context("it holds no saved game")
    }

    /// Gives the stored game another name, so that the next one does not replace it.
    pub fn set_aside(&self) -> Result<()> {
        let path = self.path();
        let mut names = (1..).map(|number| path.with_extension(format!("{number}.tap")));
        if path.exists()
            && let Some(free) = names.find(|name| !name.exists())
        {
            fs::rename(&path, &free).with_context(|| format!("cannot move {}", path.display()))?;
            note!("the game that was stored is now {}", free.display());
        }
        Ok(())
    }

    pub fn write(&self, saved: &[u8]) -> Result<()> {
        let (path, tape) = (self.path(), kind(self.game).to_tape(saved).to_tap()?);
        files::allow_replacing(&path);
        files::write_into(&self.folder, &[(path, tape)])
    }
}
