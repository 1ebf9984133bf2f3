//! `zxkit lsp`.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use zxkit_z80_asm::{Disk, Files};
use zxkit_zx_build::WithRoutines;
use zxkit_zx_lsp::{Connection, serve};

use super::build::built_in_sources;

#[derive(clap::Args)]
pub struct Args {
    /// Changes nothing; some editors pass it to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

/// The disk without its pipes and devices, which could hold the server up or be its own input.
struct OrdinaryFiles;

impl Files for OrdinaryFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match path.metadata()?.is_file() {
            true => Disk.read(path),
            false => Err(io::Error::other("it is not an ordinary file")),
        }
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        Disk.list(folder)
    }
}

pub fn run(_: Args) -> Result<ExitCode> {
    let disk = WithRoutines {
        files: OrdinaryFiles,
        sources: built_in_sources,
    };
    let (connection, threads) = Connection::stdio();
    let outcome = serve(&connection, &disk);
    // This lets the last answers out. If the input has ended, it also tells why.
    if outcome.is_ok()
        || connection
            .receiver
            .try_recv()
            .is_err_and(|it| it.is_disconnected())
    {
        drop(connection);
        threads.join()?;
    }
    Ok(outcome.map(|()| ExitCode::SUCCESS)?)
}
