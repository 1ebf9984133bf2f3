//! Saved games as text and on tape.

use wasm_bindgen::prelude::*;
use zxkit_saved_game::{Error, Kind, draughts, reversi};
use zxkit_zx_tape::Contents;

type Import = fn(&str, Option<&[u8]>) -> Result<Vec<u8>, Error>;

struct Codec {
    kind: &'static Kind,
    import: Import,
    export: fn(&[u8]) -> Result<String, Error>,
}

/// Text says nothing of the level or the other settings, so an import takes them from `present`.
macro_rules! codec {
    ($game:ident) => {
        Codec {
            kind: &$game::KIND,
            import: |text, present| {
                let mut saved = $game::Saved::from_bytes(&$game::import(text)?)?;
                if let Some(Ok(present)) = present.map($game::Saved::from_bytes) {
                    saved.common.settings = present.common.settings;
                }
                Ok(saved.to_bytes())
            },
            export: $game::export,
        }
    };
}

fn codec(game: &str) -> Result<Codec, JsError> {
    match game {
        "reversi" => Ok(codec!(reversi)),
        "draughts" => Ok(codec!(draughts)),
        _ => Err(JsError::new(&format!("there is no game called {game:?}"))),
    }
}

/// The saved game for a transcript or for PDN.
#[wasm_bindgen(js_name = importGame)]
pub fn import_game(game: &str, text: &str, present: Option<Vec<u8>>) -> Result<Vec<u8>, JsError> {
    let codec = codec(game)?;
    let saved = (codec.import)(text, present.as_deref())?;
    // A transcript may have a title, so any stray line would pass for a game with no moves.
    match (codec.export)(&saved)?.trim() {
        "" => Err(Error::NoGame.into()),
        _ => Ok(saved),
    }
}

/// A saved game as a transcript or as PDN. This fails if the saved game is not sound.
#[wasm_bindgen(js_name = exportGame)]
pub fn export_game(game: &str, saved: &[u8]) -> Result<String, JsError> {
    Ok((codec(game)?.export)(saved)?)
}

/// The last of a game's saved games in a file, if that is a tape and has one.
#[wasm_bindgen(js_name = savedGameIn)]
pub fn saved_game_in(game: &str, name: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let Contents::Tape(tape) = Contents::read(name, bytes).ok()? else {
        return None;
    };
    Some(codec(game).ok()?.kind.blocks_on(&tape).pop()?.into())
}
