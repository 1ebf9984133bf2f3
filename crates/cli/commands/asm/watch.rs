//! `zxkit asm --watch`: builds again whenever an input changes.

use std::path::Path;
use std::process::{Child, Command, ExitCode};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result};

use super::inputs::Inputs;
use super::{Args, Built};
use crate::commands::link::Usage;
use crate::interrupt;

const POLL: Duration = Duration::from_millis(100);

/// Goes on until Ctrl-C, unless the command line itself is wrong.
pub fn run(args: &Args) -> ExitCode {
    let messages = args.output.messages;
    let mut window: Option<Window> = None;
    loop {
        let inputs = Inputs::default();
        let outcome = args.build(&inputs).and_then(|Built { written, playable }| {
            written.iter().for_each(|path| inputs.note_written(path));
            let names = Vec::from_iter(written.iter().map(|path| path.to_string_lossy()));
            messages.tell(format!("wrote {}; watching for changes", names.join(", ")));
            if args.play && !window.as_mut().is_some_and(Window::is_open) {
                let none = || Usage("--play needs a tape or a snapshot among the outputs".into());
                window = Some(Window::open(&playable.ok_or_else(none)?)?);
            }
            Ok(())
        });
        match outcome {
            Err(error) if error.is::<Usage>() => return messages.conclude(Err(error)),
            Err(error) => {
                messages.conclude(Err(error));
                messages.tell("nothing was written; watching for changes".into());
            }
            Ok(()) => {}
        }
        interrupt::deferred(|| {
            while !inputs.have_changed() && !interrupt::requested() {
                sleep(POLL);
            }
            // An editor may save in several steps.
            sleep(POLL / 2);
            window.take_if(|_| interrupt::requested());
        });
    }
}

/// A `zxkit play --watch`, which reloads its file by itself.
struct Window(Child);

impl Window {
    fn open(program: &Path) -> Result<Self> {
        let child = std::env::current_exe().and_then(|zxkit| {
            Command::new(zxkit)
                .args(["play", "--watch", "--"])
                .arg(program)
                .spawn()
        });
        child.map(Self).context("cannot start `zxkit play`")
    }

    fn is_open(&mut self) -> bool {
        matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        // It may have been closed already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
