//! What a game's screen offers, in the form that the script can read.

use wasm_bindgen::prelude::*;
use zxkit_spectrum::Screen;
use zxkit_zx_player::{self as player, Action};

/// What the buttons round a game do.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Command {
    NewGame,
    Undo,
    Redo,
    Advice,
    Review,
}

impl From<Command> for player::Command {
    fn from(command: Command) -> Self {
        match command {
            Command::NewGame => Self::NewGame,
            Command::Undo => Self::Undo,
            Command::Redo => Self::Redo,
            Command::Advice => Self::Advice,
            Command::Review => Self::Review,
        }
    }
}

/// Something to point at. Its pixels count from the top left of the border.
#[wasm_bindgen(getter_with_clone)]
pub struct Target {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    pub label: String,
    /// The key's code, if it is a hint for a key.
    pub key: Option<u8>,
}

#[wasm_bindgen]
pub struct View(pub(crate) player::View);

#[wasm_bindgen]
impl View {
    #[wasm_bindgen(getter)]
    pub fn targets(&self) -> Vec<Target> {
        let target = |target: &player::Target| Target {
            x: target.x.start + Screen::BORDER_WIDTH,
            y: target.y.start + Screen::BORDER_HEIGHT,
            width: target.x.len(),
            height: target.y.len(),
            label: target.label.clone(),
            key: match target.action {
                Action::Key(code) => Some(code),
                Action::Square(_) | Action::Row(_) => None,
            },
        };
        self.0.targets.iter().map(target).collect()
    }

    /// What a screen reader should say.
    #[wasm_bindgen(getter)]
    pub fn speech(&self) -> String {
        self.0.speech.clone()
    }

    /// If the board is at the top left of the paper, its width and height with its frame.
    #[wasm_bindgen(getter = boardSize)]
    pub fn board_size(&self) -> Option<usize> {
        self.0.board_size
    }

    #[wasm_bindgen(getter = isThinking)]
    pub fn is_thinking(&self) -> bool {
        self.0.is_thinking()
    }

    pub fn allows(&self, command: Command) -> bool {
        self.0.allows(command.into())
    }
}
