//! The Go Text Protocol, version 2, as Reversi programs speak it: both ends.

pub(super) mod client;
mod server;

pub use server::Server;
