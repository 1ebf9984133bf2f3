//! All that a front end knows of one build of a game: the values of a few of its symbols.

use std::fmt;
use std::str::FromStr;

/// The game lacks a symbol that its description needs.
#[derive(Debug, thiserror::Error)]
#[error("the game has no symbol `{0}`, which the window and the web page need")]
pub struct MissingSymbol(&'static str);

macro_rules! description {
    ($($(#[$comment:meta])* $field:ident = $symbol:literal,)*) => {
        /// Where a game built on `z80src/lib` keeps what a front end needs, and how it lays out
        /// its screen. As text it is `name=value` pairs.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Description {
            $($(#[$comment])* pub(super) $field: u16,)*
        }

        impl Description {
            /// Picks the description out of a game's symbols.
            pub fn from_symbols(value: impl Fn(&str) -> Option<u16>) -> Result<Self, MissingSymbol> {
                Ok(Self {
                    $($field: value($symbol).ok_or(MissingSymbol($symbol))?,)*
                })
            }
        }

        impl fmt::Display for Description {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                $(write!(formatter, "{}={} ", $symbol, self.$field)?;)*
                Ok(())
            }
        }
    };
}

description! {
    /// A byte that holds one of the next three values, or 0.
    state = "host_state",
    state_form = "HOST_FORM",
    state_square = "HOST_SQUARE",
    state_thinking = "HOST_THINKING",
    /// The loop in which the game waits for a key.
    key_idle = "key_idle",
    /// Here the game's record is whole, and its interface is paged in.
    key_poll = "key_poll",

    /// A ring of key codes, with the index to write at and the index to read at.
    queue = "key_queue",
    queue_in = "key_queue_in",
    queue_out = "key_queue_out",
    queue_size = "KEY_QUEUE_SIZE",
    key_left = "KEY_LEFT",
    key_right = "KEY_RIGHT",
    key_up = "KEY_UP",
    key_down = "KEY_DOWN",
    key_enter = "KEY_ENTER",
    key_fire = "KEY_FIRE",
    key_escape = "KEY_ESCAPE",
    /// The code of the top left square. The other 63 follow it.
    key_square = "KEY_SQUARE",

    font = "font",
    board_x = "BOARD_X",
    board_y = "BOARD_Y",
    /// A byte to xor with a place on the screen, to get its square: not 0 if the board is turned.
    board_turned = "board_turned",
    square_size = "TILE_SIZE",
    frame_colour = "COLOUR_FRAME",
    message_y = "MESSAGE_Y",
    prompt_y = "PROMPT_Y",
    report_y = "REPORT_Y",
    hints_y = "HINTS_Y",
    /// Points to the present form, which begins with its top, its rows' pitch and its margin.
    form_table = "form_table",
    form_bottom = "form_bottom",
    bar_colour = "COLOUR_CHOSEN",

    /// A routine that gives the saved game at HL, DE bytes long, or carry if there is no game.
    saved_pack = "saved_pack",
    /// A routine that takes DE bytes from the buffer as the game, or gives carry.
    saved_accept = "saved_accept",
    saved_buffer = "saved_buffer",
    saved_max = "SAVED_MAX",
    title = "title",
    resume = "game_continue",
}

impl FromStr for Description {
    type Err = MissingSymbol;

    fn from_str(text: &str) -> Result<Self, MissingSymbol> {
        Self::from_symbols(|symbol| {
            let mut pairs = text.split(' ').filter_map(|pair| pair.split_once('='));
            pairs.find(|&(name, _)| name == symbol)?.1.parse().ok()
        })
    }
}
