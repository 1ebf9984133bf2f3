//! The one way in which the commands read and write users' files.
//!
//! Every read is noted, so that the writer can refuse an output that would replace an input.

mod inputs;
mod outputs;

pub use inputs::{allow_replacing, note_read, read, read_text};
pub use outputs::{check_outputs, check_outputs_in, write, write_all, write_built, write_into};
pub use zxkit_zx_build::project::decode_text;
