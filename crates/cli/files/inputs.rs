//! Reading files, and remembering which were read.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use zxkit_zx_build::project::decode_text;

/// No format's own limit is higher. This one also ends an endless file such as `/dev/zero`.
const MOST_MEGABYTES: u64 = 64;

/// The files that this run has read and must not replace.
fn inputs() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    static INPUTS: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    INPUTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Protects a file that a library has read for this run.
pub fn note_read(path: &Path) {
    inputs().insert(path.into());
}

/// Lifts that protection, where the user has plainly asked for the file to be rewritten.
pub fn allow_replacing(path: &Path) {
    if path.exists() {
        inputs().retain(|input| !is_same_file(input, path));
    }
}

/// Whether this run has read the file, by any of its names.
pub(super) fn was_read(path: &Path) -> bool {
    inputs().iter().any(|input| is_same_file(input, path))
}

fn is_same_file(input: &Path, path: &Path) -> bool {
    // The comparison opens both, and a named pipe would wait for a writer.
    input.is_file() && path.is_file() && same_file::is_same_file(input, path).unwrap_or(false)
}

/// Reads a file, naming it in the error.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    note_read(path);
    let whole = || {
        let (file, most) = (File::open(path)?, MOST_MEGABYTES << 20);
        let mut bytes = Vec::new();
        file.take(most + 1).read_to_end(&mut bytes)?;
        let fits = bytes.len() as u64 <= most;
        ensure!(fits, "it is over the limit of {MOST_MEGABYTES} MB");
        Ok(bytes)
    };
    whole().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads text in UTF-8, or in UTF-16 with a byte order mark. Its lines end in `\n`.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode_text(&read(path)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_reads_alike() {
        let wide = |unit: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(unit).collect()
        };
        for bytes in [
            b"\xEF\xBB\xBFf5 \xC3\xA9\r\nd6\r\n".to_vec(),
            b"f5 \xC3\xA9\rd6\r\x1A".to_vec(),
            wide(u16::to_le_bytes, "\u{FEFF}f5 é\r\nd6\r\n"),
            wide(u16::to_be_bytes, "\u{FEFF}f5 é\nd6\n"),
        ] {
            assert_eq!(decode_text(&bytes), "f5 é\nd6\n");
        }
    }

    #[test]
    fn an_eight_bit_letter_leaves_the_rest_of_the_text_readable() {
        assert_eq!(decode_text(b"f5 \xE9\rd6"), "f5 \u{FFFD}\nd6");
    }

    #[test]
    #[cfg(unix)]
    fn an_endless_file_is_refused() {
        let error = read(Path::new("/dev/zero")).unwrap_err();
        assert_eq!(
            format!("{error:#}"),
            "cannot read /dev/zero: it is over the limit of 64 MB"
        );
    }
}
