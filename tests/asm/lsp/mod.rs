//! `zxkit lsp`, through its standard input and output.

mod client;
mod messages;
mod names;
mod projects;
mod reading;
