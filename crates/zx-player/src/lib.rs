//! What the window and the web page share.
//!
//! A front end reports [`Event`]s to a [`Player`], lends it a clock, and shows the picture and
//! plays the samples that it gets back. Nothing here touches a file, a device or the time.

#![doc(hidden)]

mod event;
mod game;
mod keys;
mod player;

pub use event::Event;
pub use game::{Action, Command, Description, MissingSymbol, Refused, Target, View};
pub use keys::{Input, Keys};
pub use player::{Options, Player, Request};
