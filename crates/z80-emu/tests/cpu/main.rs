//! The CPU against published test suites, and what those leave out.

mod cpm;
mod fuse;
mod interrupts;
mod recorder;
mod single_step;

use std::path::PathBuf;

/// A file of the Z80 test data that lies beside the workspace.
fn shared(name: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../../../shared/z80")
        .join(name);
    assert!(path.is_file(), "{} is missing", path.display());
    path
}
