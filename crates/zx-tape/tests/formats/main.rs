//! The file formats, through the crate's public interface.

mod fuzz;
mod messages;
mod samples;
mod signal;
mod snapshots;
mod tapes;
