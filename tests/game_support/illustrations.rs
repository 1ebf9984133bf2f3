//! The pictures of a game's manual. With `ZXKIT_RENEW` set they are written afresh.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use zxkit_games::pictures::Picture;
use zxkit_spectrum::Screen;

use super::Table;

const SCALE: usize = 2;

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn renew(relative: &str, bytes: &[u8]) {
    if std::env::var_os("ZXKIT_RENEW").is_some() {
        fs::create_dir_all(path(relative).parent().unwrap()).unwrap();
        fs::write(path(relative), bytes).unwrap();
    }
}

/// The width and the pixels of a PNG file, however it was compressed.
fn pixels(png: &[u8]) -> Option<(u32, Vec<u8>)> {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    Some((reader.next_frame(&mut pixels).ok()?.width, pixels))
}

/// `docs/GAME.md`, by the game's name.
pub struct Manual(pub &'static str);

impl Manual {
    /// Checks that the screen shows some text, and that the manual has this very picture.
    #[track_caller]
    pub fn shoot(&self, table: &Table, name: &str, showing: &str) {
        table.assert_shows(showing);
        self.illustrate(name, &table.screenshot(SCALE));
    }

    /// Checks that the committed loading screen is this picture.
    pub fn loading_screen(&self, picture: &Picture) {
        let file = format!("z80src/{}/data/loading.scr", self.0);
        renew(&file, picture);
        let fresh = fs::read(path(&file)).unwrap() == picture;
        assert!(fresh, "{file} is stale: run this test with ZXKIT_RENEW=1");
        self.illustrate("loading", &Screen::from_scr(picture, 0).to_png(SCALE));
    }

    fn illustrate(&self, name: &str, png: &[u8]) {
        let link = format!("images/{}-{name}.png", self.0);
        renew(&format!("docs/{link}"), png);
        let committed = fs::read(path("docs").join(&link)).unwrap_or_default();
        assert!(
            pixels(&committed) == pixels(png),
            "docs/{link} is not what the game shows: run this test with ZXKIT_RENEW=1"
        );
        let manual = fs::read_to_string(path(&format!("docs/{}.md", self.0))).unwrap();
        assert!(manual.contains(&link), "the manual does not show {link}");
    }
}
