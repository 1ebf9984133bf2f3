//! Reading users' files as they come, and writing outputs whole or not at all.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

/// Reads a file, naming it in the error.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads text in UTF-8, UTF-16 or Latin-1 with any line ending; lines end in `\n`.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode_text(&read(path)?))
}

/// Decodes as [`read_text`] does.
pub fn decode_text(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.chunks_exact(2).map(|p| unit([p[0], p[1]])).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    text.trim_start_matches('\u{FEFF}')
        .trim_end_matches('\x1A')
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// Writes one file; a failure leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all(&[(path, bytes)])
}

/// Writes several files, replacing none until all are safely on disk.
pub fn write_all<P: AsRef<Path>, B: AsRef<[u8]>>(outputs: &[(P, B)]) -> Result<()> {
    let failed = |path: &P| format!("cannot write {}", path.as_ref().display());
    let mut staged = Vec::new();
    for (path, bytes) in outputs {
        staged.push(stage(path.as_ref(), bytes.as_ref()).with_context(|| failed(path))?);
    }
    for ((path, bytes), staged) in outputs.iter().zip(staged) {
        match staged {
            Some((file, target)) => file.persist(target).map(drop).map_err(|e| e.error),
            None => append(path.as_ref(), bytes.as_ref()),
        }
        .with_context(|| failed(path))?;
    }
    Ok(())
}

/// Such a name may lead to a file that the shell has open, which must not be replaced.
fn is_standard_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd"]
        .iter()
        .any(|name| path.starts_with(name))
}

fn append(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    fs::File::options()
        .append(true)
        .open(path)?
        .write_all(bytes)
}

/// Puts the bytes in a temporary file beside the target. A device or pipe cannot be replaced
/// by renaming, so it gives `None` and is written directly.
fn stage(path: &Path, bytes: &[u8]) -> Result<Option<(NamedTempFile, PathBuf)>> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(found) if found.is_dir() => bail!("it is a folder"),
        Some(found) if !found.is_file() || is_standard_stream(path) => return Ok(None),
        _ => {}
    }
    // Through a symbolic link, replace the file and keep the link.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = match target.parent() {
        Some(folder) if folder != Path::new("") => folder,
        _ => Path::new("."),
    };
    if !folder.is_dir() {
        bail!("there is no folder {}", folder.display());
    }
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.write_all(bytes)?;
    if let Some(found) = existing {
        file.as_file().set_permissions(found.permissions())?;
    }
    Ok(Some((file, target)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_ending_reads_alike() {
        let clean = "f5 é\nd6\n";
        let wide = |unit: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(unit).collect()
        };
        for bytes in [
            b"\xEF\xBB\xBFf5 \xC3\xA9\r\nd6\r\n".to_vec(),
            b"f5 \xE9\rd6\r\x1A".to_vec(),
            wide(u16::to_le_bytes, "\u{FEFF}f5 é\r\nd6\r\n"),
            wide(u16::to_be_bytes, "\u{FEFF}f5 é\nd6\n"),
            wide(u16::to_le_bytes, clean),
        ] {
            assert_eq!(decode_text(&bytes), clean);
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_log_that_is_open_as_a_stream_is_added_to() {
        use std::os::fd::AsRawFd;

        let log = NamedTempFile::new().unwrap();
        write(log.path(), b"one ").unwrap();
        let open = fs::File::open(log.path()).unwrap();
        let stream = PathBuf::from(format!("/dev/fd/{}", open.as_raw_fd()));
        write(&stream, b"two").unwrap();
        assert_eq!(read(log.path()).unwrap(), b"one two");
    }

    #[test]
    fn one_unwritable_output_leaves_the_others_as_they_were() {
        let folder = tempfile::tempdir().unwrap();
        let kept = folder.path().join("kept");
        write(&kept, b"old").unwrap();
        let outputs = [
            (kept.clone(), "new"),
            (folder.path().join("no/file"), "new"),
        ];
        let error = write_all(&outputs).unwrap_err();
        assert!(format!("{error:#}").contains("there is no folder"));
        assert_eq!(read(&kept).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
