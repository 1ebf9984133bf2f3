//! A page with the player and its programs in it. `web/src/payload.ts` reads what this writes.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use zxkit_spectrum::Model;

/// `web/build` makes these two.
const TEMPLATE: &str = include_str!("compiled/player.html");
const EMULATOR: &[u8] = include_bytes!("compiled/player.wasm");
const COMPRESSION_LEVEL: u8 = 6;

/// A tape or snapshot.
pub struct Entry<'a> {
    pub title: &'a str,
    pub file_name: &'a str,
    pub bytes: &'a [u8],
    /// Without one, the page chooses as `zxkit run` does.
    pub model: Option<Model>,
    /// For one of our games, its name, edition and description.
    pub game: Option<Value>,
}

/// The page starts the first entry, and has its title.
pub fn page(entries: &[Entry], rom: Option<&[u8]>) -> Vec<u8> {
    let program = |entry: &Entry| {
        json!({
            "title": entry.title,
            "fileName": entry.file_name,
            "bytes": packed(entry.bytes),
            "model": entry.model.map(|model| model.to_string()),
            "game": entry.game,
        })
    };
    let payload = json!({
        "emulator": packed(EMULATOR),
        "rom": rom.map(packed),
        "programs": Vec::from_iter(entries.iter().map(program)),
    });
    // Inside a script, only a `<` can begin what would end it.
    let payload = payload.to_string().replace('<', "\\u003c");
    let title = entries.first().map_or("", |entry| entry.title);
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let (before, after) = (TEMPLATE.split_once("\"@payload@\"")).expect("the template has a place");
    [&before.replace("@title@", &title), &payload, after]
        .concat()
        .into_bytes()
}

fn packed(bytes: &[u8]) -> String {
    let deflated = miniz_oxide::deflate::compress_to_vec_zlib(bytes, COMPRESSION_LEVEL);
    BASE64_STANDARD.encode(deflated)
}
