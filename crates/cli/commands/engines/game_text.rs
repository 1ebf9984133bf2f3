//! Games given as text on the command line, in a file or on standard input.

use std::io::{self, IsTerminal, Read};
use std::path::{self, Path};

use anyhow::{Context, Result, bail};

use crate::files;

/// Standard input is read no further. It is more than any reader of games accepts.
const MOST_BYTES: u64 = 128 << 20;

/// The text of some games, and what to call it in messages.
pub struct GameText {
    pub name: String,
    pub text: String,
}

impl GameText {
    /// Reads the file that an argument names, or standard input for `-`. Any other argument is
    /// the text itself, and is called `name`. `is_game` says whether it reads as one.
    pub fn from_argument(argument: &str, name: &str, is_game: bool) -> Result<Self> {
        if argument == "-" {
            return Self::from_standard_input();
        }
        let path = Path::new(argument);
        let is_file = path.exists() || (!is_game && looks_like_a_file(argument));
        let (name, text) = match is_file {
            true => (argument.to_owned(), files::read_text(path)?),
            false => (name.to_owned(), files::decode_text(argument.as_bytes())),
        };
        Ok(Self { name, text })
    }

    pub fn from_standard_input() -> Result<Self> {
        if io::stdin().is_terminal() {
            note!("Paste the moves, then end the input (Ctrl+D; on Windows, Ctrl+Z and Enter).");
        }
        let (mut input, mut bytes) = (io::stdin().take(MOST_BYTES), Vec::new());
        (input.read_to_end(&mut bytes)).context("cannot read standard input")?;
        let (name, text) = ("standard input".to_owned(), files::decode_text(&bytes));
        Ok(Self { name, text })
    }
}

/// Whether an argument is one word with a folder or an ending in letters.
fn looks_like_a_file(argument: &str) -> bool {
    let is_lettered = |end: &str| end.len() > 2 && end.chars().all(char::is_alphabetic);
    let has_ending = (argument.rsplit_once('.')).is_some_and(|(_, end)| is_lettered(end));
    !argument.contains(char::is_whitespace) && (has_ending || argument.contains(path::is_separator))
}

/// The `--game` option.
#[derive(Clone, Copy, clap::Args)]
pub struct GameNumber {
    /// Of a file with several games, take this one [default: the first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
}

impl GameNumber {
    /// The chosen one of the games in the text called `name`, or `None` if there are none.
    pub fn pick<T, E: std::error::Error + Send + Sync + 'static>(
        self,
        name: &str,
        mut games: impl Iterator<Item = Result<T, E>>,
    ) -> Result<Option<T>> {
        let number = self.game.unwrap_or(1) as usize;
        let before = games.by_ref().take(number - 1).count();
        let game = games.next().transpose().context(name.to_owned())?;
        if game.is_none() && self.game.is_some() {
            bail!("{name} has no game {number}: it holds {before}");
        }
        if self.game.is_none() && games.next().is_some() {
            note!("warning: {name} holds several games; this is the first (see --game)");
        }
        Ok(game)
    }
}
