//! Links a unit test under `z80src` with the whole of its game.

use std::fs;
use std::path::{Path, PathBuf};

use zxkit_spectrum::Model;
use zxkit_z80_asm::Options;
use zxkit_zx_workbench::unit::Surroundings;

use super::{BuildError, Edition, Game, LIBRARY, Sources, objects};

/// The game that a test file belongs to, if it is in one, in the edition for a model.
pub fn game_around(
    file: &Path,
    given: &Options,
    model: Option<Model>,
) -> Result<Option<Surroundings>, BuildError> {
    let Some((folder, path, game)) = place_in_game(file) else {
        return Ok(None);
    };
    let sources = Sources::from_dir(folder)?;
    let is_128k_test = path.split('/').any(|folder| folder == "128");
    let edition = match model {
        Some(model) => Edition::for_model(model),
        None if is_128k_test => Edition::Spectrum128,
        None => Edition::Spectrum48,
    };
    let objects = objects(&sources, game, edition)?;
    let mut options = edition.options();
    options.defines.extend(given.defines.iter().cloned());
    Ok(Some(Surroundings {
        files: sources.for_assembler(),
        test_file: Sources::shown(&path),
        options,
        layout: edition.layout(),
        objects,
        stack_top: "stack_top",
    }))
}

/// The `z80src` folder that a file is in, its path there, and the game that it belongs to.
/// The library's tests are linked with the first game.
fn place_in_game(file: &Path) -> Option<(PathBuf, String, Game)> {
    let file = fs::canonicalize(file).ok()?;
    let folder = file
        .ancestors()
        .find(|folder| folder.ends_with(Sources::FOLDER))?;
    let parts: Vec<_> = file
        .strip_prefix(folder)
        .ok()?
        .iter()
        .map(|part| part.to_string_lossy())
        .collect();
    let game = match parts.first()?.as_ref() {
        LIBRARY if parts.get(1)? == "loader" => None,
        LIBRARY => Game::ALL
            .into_iter()
            .find(|game| folder.join(game.name()).is_dir()),
        name => Game::named(name),
    };
    Some((folder.into(), parts.join("/"), game?))
}
