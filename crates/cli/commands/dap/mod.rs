//! `zxkit dap`.

mod launch;
mod window;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc::{Sender, channel};

use anyhow::{Context, Result};
use zxkit_zx_dap::{Host, Launch, Launched, Window};

/// As much as the main thread has, which the assembler counts on.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
#[command(
    after_help = "An editor starts this, and talks to it in the Debug Adapter Protocol. \
                        docs/debugger.md has the settings for `launch`."
)]
pub struct Args {}

struct Computer {
    windows: Sender<window::Order>,
}

impl Host for Computer {
    fn launch(&mut self, arguments: &Launch) -> Result<Launched, String> {
        launch::launch(arguments).map_err(|error| format!("{error:#}"))
    }

    fn open_window(&mut self, arguments: &Launch) -> Result<Box<dyn Window>, String> {
        window::open(&self.windows, arguments)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.into())
    }
}

/// A window has to run on the main thread, so the adapter gets another.
pub fn run(Args {}: Args) -> Result<ExitCode> {
    let (windows, orders) = channel();
    let serve = || zxkit_zx_dap::serve(io::stdin(), io::stdout(), &mut Computer { windows });
    let adapter = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(serve)?;
    orders.into_iter().for_each(window::Order::fulfil);
    match adapter
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        outcome => outcome.context("cannot talk to the editor")?,
    }
    Ok(ExitCode::SUCCESS)
}
