//! `zxkit run --cpm`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use zxkit_z80_emu::cpm::Machine;

use crate::{console, files};

/// Where a program with no `--tstates` is taken to be stuck: twice what ZEXALL needs.
const DEFAULT_LIMIT: u64 = 100_000_000_000;
/// Output is printed after this many T-states.
const SLICE: u64 = 2_000_000;

pub fn run(path: &Path, keys: Option<&str>, tstates: Option<u64>) -> Result<ExitCode> {
    let name = || path.display().to_string();
    let mut machine = Machine::new(&files::read(path)?).with_context(name)?;
    let input = keys
        .unwrap_or_default()
        .replace("\\n", "\r")
        .replace('\n', "\r");
    machine.type_input(input.as_bytes());

    let limit = tstates.unwrap_or(DEFAULT_LIMIT);
    let mut line_open = false;
    let outcome = loop {
        let outcome = machine.run(SLICE.min(limit - machine.cpu().clock));
        let output = machine.take_output();
        let text = String::from_utf8_lossy(&output).replace('\r', "");
        if !text.is_empty() {
            console::write_result(format_args!("{text}"));
            let _ = std::io::Write::flush(&mut std::io::stdout());
            line_open = !text.ends_with('\n');
        }
        if outcome != Ok(false) || machine.cpu().clock >= limit {
            break outcome;
        }
    };
    if line_open {
        say!("");
    }
    let clock = machine.cpu().clock;
    match (outcome.with_context(name)?, tstates) {
        (true, _) => note!("ended after {clock} T-states"),
        (false, Some(_)) => note!("stopped after {clock} T-states"),
        (false, None) => bail!(
            "{}: still running after {limit} T-states; --tstates allows more",
            name()
        ),
    }
    Ok(ExitCode::SUCCESS)
}
