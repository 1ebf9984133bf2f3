//! From `z80src/` to a game's image, symbols, tapes and snapshot.
//!
//! [`build`] assembles and links, which is quick. A [`Built`] compresses only when it is asked
//! for a tape, and then only once.

mod built;
mod edition;
mod unit_tests;

use std::fmt;
use std::sync::OnceLock;

use zxkit_z80_asm::Object;

use zxkit_zx_build::workers;

pub use built::{Built, FreeMemory};
pub use edition::Edition;
pub use unit_tests::game_around;
pub use zxkit_zx_build::{BuildError, Sources};

/// Where a game starts.
const ENTRY: &str = "main";
const LIBRARY: &str = "lib";
const LOADER: &str = "lib/loader/";

/// One of the games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Reversi.
    Reversi,
    /// English draughts.
    Draughts,
}

impl Game {
    /// Every game.
    pub const ALL: [Self; 2] = [Self::Reversi, Self::Draughts];

    /// The name of its folder in `z80src/`, and of its tapes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reversi => "reversi",
            Self::Draughts => "draughts",
        }
    }

    /// The game of that name, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        let has_name = |game: &Self| game.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(has_name)
    }

    /// Whether the game's folder defines its entry point.
    pub fn has_main(self, sources: &Sources) -> bool {
        let label = format!("{ENTRY}:");
        let defines = |text: &[u8]| {
            let mut lines = text.split(|&byte| byte == b'\n');
            lines.any(|line| line.starts_with(label.as_bytes()))
        };
        let modules = self.modules(sources, Edition::Spectrum48);
        modules
            .iter()
            .any(|path| sources.file(path).is_ok_and(defines))
    }

    /// The files that are assembled for the game, each to an object.
    fn modules(self, sources: &Sources, edition: Edition) -> Vec<&str> {
        let is_module = |path: &&str| {
            let (folder, _) = path.split_once('/').unwrap_or_default();
            let name = path.to_ascii_lowercase();
            [LIBRARY, self.name()].contains(&folder)
                && name.ends_with(".asm")
                && !name.ends_with(".test.asm")
                && !name.starts_with(LOADER)
                && edition.links(&name)
        };
        sources.paths().filter(is_module).collect()
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Builds a game's 48K edition.
pub fn build(sources: &Sources, game: Game) -> Result<Built, BuildError> {
    build_edition(sources, game, Edition::Spectrum48)
}

/// Assembles the library and a game's own folder, and links them.
pub fn build_edition(sources: &Sources, game: Game, edition: Edition) -> Result<Built, BuildError> {
    if !game.has_main(sources) {
        return Err(BuildError::NoMain(game.name()));
    }
    let image = zxkit_z80_asm::link(&objects(sources, game, edition)?, &edition.layout())?;
    Built::new(sources.clone(), game, edition, image)
}

/// For tests: a game built from [`Sources::checkout`], once in each process.
pub fn checkout(game: Game) -> Result<&'static Built, BuildError> {
    checkout_edition(game, Edition::Spectrum48)
}

/// As [`checkout`], for either edition.
pub fn checkout_edition(game: Game, edition: Edition) -> Result<&'static Built, BuildError> {
    static BUILT: [OnceLock<Result<Built, BuildError>>; 4] = [const { OnceLock::new() }; 4];
    let built = &BUILT[2 * game as usize + edition as usize];
    let built = built.get_or_init(|| build_edition(&Sources::checkout()?, game, edition));
    built.as_ref().map_err(BuildError::clone)
}

/// An object for each source file of a game, or the faults in all of them.
fn objects(sources: &Sources, game: Game, edition: Edition) -> Result<Vec<Object>, BuildError> {
    let (files, options) = (sources.for_assembler(), edition.options());
    let modules = game.modules(sources, edition);
    // Not on rayon's pool: a caller may have all of its threads waiting for this very build.
    let results = workers::share(modules.len(), 0, |(): &mut (), number| {
        let path = Sources::shown(modules[number]);
        Some(zxkit_z80_asm::assemble(&path, &files, &options))
    });
    let faults = results.iter().filter_map(|result| result.as_ref().err());
    let faults: Vec<String> = faults
        .map(|fault| fault.to_string().trim_end().into())
        .collect();
    if !faults.is_empty() {
        return Err(BuildError::Source(faults.join("\n\n")));
    }
    Ok(results.into_iter().flatten().collect())
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, mpsc};
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_symbol_that_the_shell_needs_is_missed_where_it_is_declared() {
        let sources = Sources::checkout().unwrap();
        let path = "draughts/ui/main.asm";
        let text = String::from_utf8_lossy(sources.file(path).unwrap());
        let renamed = text.replace("title_tiles:", "title_squares:");
        let error = build(&sources.with_file(path, renamed.into()), Game::Draughts).unwrap_err();
        let message = error.to_string();
        assert!(message.contains("shell/contract.asm"), "{message}");
        assert!(message.contains("title_tiles"), "{message}");
    }

    #[test]
    fn a_build_finishes_while_every_pool_thread_waits_for_it() {
        static BUILT: OnceLock<bool> = OnceLock::new();
        let all_waiting = std::sync::Arc::new(Barrier::new(rayon::current_num_threads() + 1));
        let barrier = all_waiting.clone();
        rayon::spawn_broadcast(move |_| {
            barrier.wait();
            BUILT.wait();
        });
        all_waiting.wait();
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || sender.send(checkout(Game::Draughts).is_ok()));
        // The limit only turns a deadlock into a failure.
        let finished = receiver.recv_timeout(Duration::from_secs(120)) == Ok(true);
        assert!(BUILT.get_or_init(|| finished));
    }
}
