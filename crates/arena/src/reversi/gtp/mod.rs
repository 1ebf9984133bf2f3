//! The Go Text Protocol, version 2, as Reversi programs speak it: both ends.

mod client;
mod server;

pub(super) use client::Client;
pub use server::Server;
