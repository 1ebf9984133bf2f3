//! The files that a source itself asks to have saved, and the commands that it asks to have run.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use zxkit_spectrum::Rom;
use zxkit_z80_asm::{Disk, Image, SavedFile, Setup};
use zxkit_zx_model::memory::BANK_BYTES;

use super::File;
use crate::{console, files};

/// Gives a source's scripts the console, and perhaps the shell.
pub fn connect(setup: &mut Setup, allow_shell: bool) {
    setup.print = Some(console::write_bytes);
    if allow_shell {
        setup.shell = Some(|so_far| {
            let saved = saved_files(so_far, None, true).and_then(|saved| files::write_all(&saved));
            saved.map_err(|error| format!("{error:#}"))
        });
    }
}

/// Gives the files that are still to be written. Those that come before a `shellexec` have been
/// written already, as its command may read them.
pub fn saved_files(image: &Image, rom: Option<&Path>, allow_shell: bool) -> Result<Vec<File>> {
    let rom = rom.map(read_rom).transpose()?;
    let mut saves = image.saves(&Disk, rom.as_deref())?;
    // Only a source that saves files of its own is worth the search for a ROM.
    if rom.is_none()
        && !(saves.files.is_empty() && saves.commands.is_empty())
        && let Some(Ok(rom)) = Rom::find().map(|path| read_rom(&path))
    {
        saves = image.saves(&Disk, Some(&rom))?;
    }
    for (files, command) in saves.commands {
        ensure!(allow_shell, "running `{command}` needs `--allow-shell`");
        files::write_all(&to_write(image, files)?)?;
        run(&command)?;
    }
    to_write(image, saves.files)
}

/// A source that saves over a file that it has read means to, unless that is its own text.
fn to_write(image: &Image, saved: Vec<SavedFile>) -> Result<Vec<File>> {
    let checked = |SavedFile { path, bytes, .. }| {
        spare_sources(image.source_files().take(1), &path)?;
        files::allow_replacing(&path);
        Ok((path, bytes))
    };
    saved.into_iter().map(checked).collect()
}

pub fn spare_sources<'a>(mut sources: impl Iterator<Item = &'a str>, output: &Path) -> Result<()> {
    let Ok(target) = output.canonicalize() else {
        return Ok(());
    };
    let is_target = |source| {
        Path::new(source)
            .canonicalize()
            .is_ok_and(|it| it == target)
    };
    ensure!(
        !sources.any(is_target),
        "writing {} would destroy a source file",
        output.display()
    );
    Ok(())
}

fn run(command: &str) -> Result<()> {
    let [shell, option] = if cfg!(windows) {
        ["cmd", "/C"]
    } else {
        ["sh", "-c"]
    };
    let status = Command::new(shell).args([option, command]).status();
    let status = status.with_context(|| format!("cannot run `{command}`"))?;
    ensure!(status.success(), "`{command}` failed, with {status}");
    Ok(())
}

pub fn read_rom(path: &Path) -> Result<Vec<u8>> {
    let rom = files::read(path)?;
    ensure!(
        rom.len() == BANK_BYTES,
        "{} has {} bytes, but a 48K ROM has {BANK_BYTES}",
        path.display(),
        rom.len()
    );
    Ok(rom)
}
