//! `zxkit run`.

mod cpm;
pub(super) mod knowledge;
pub(super) mod machine;
mod outputs;
mod report;
mod requests;
pub(super) mod roms;
mod runner;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use zxkit_spectrum::{Keystrokes, Spectrum};

use crate::files;
use knowledge::Knowledge;
use machine::{Load, MachineArgs, Program};
use outputs::OutputArgs;
use requests::Debugging;
use runner::{Ending, Runner};

const LONGEST_SECONDS: f64 = 1_000_000.0;

const AFTER_HELP: &str = "\
PLACE is an expression such as main, board+9 or 0x8000, and 0xC000@3 is in bank 3.
A CONDITION may also use registers, flags and memory: a == 3 && (ix+2) > (score).

In --keys a character stands for the key that types it, and \\n is ENTER. Braces name the rest:
  {enter} {space} {delete} {edit} {break} {extend} {left} {right} {up} {down} {caps} {symbol}
  {joy-left} {joy-right} {joy-up} {joy-down} {joy-fire}
  {symbol+a} presses keys together, {up 2} holds one for two seconds, {wait 3} presses nothing.

Examples:
  zxkit run tapes/reversi.tap --keys '0\\n ' --seconds 30 --screenshot game.png
  zxkit run game.tap --break draw --trace 20 --dump board:64
  zxkit run game.tap --break 'game.asm:42 if a == 3'
  zxkit run --cpm zexdoc.com";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A tape (.tap, .tzx) or snapshot (.sna, .z80, .szx); with --org raw code; with --cpm a .com file
    file: PathBuf,
    /// Type this once the program is loaded and reading the keyboard
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    keys: Option<String>,
    /// Emulated seconds to run for, after loading and typing
    #[arg(long, value_name = "N", default_value = "5", value_parser = seconds)]
    seconds: f64,
    /// The same in T-states
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = count)]
    tstates: Option<u64>,
    /// Run a CP/M console program on the bare CPU, until it ends; --keys is its input
    #[arg(long, conflicts_with_all = ["MachineArgs", "Debugging", "seconds", "org", "OutputArgs"])]
    cpm: bool,
    /// FILE is raw code: load it here and call it
    #[arg(long, value_name = "PLACE")]
    org: Option<String>,
    #[command(flatten)]
    outputs: OutputArgs,
    #[command(flatten)]
    machine: MachineArgs,
    #[command(flatten)]
    debugging: Debugging,
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|n| (0.0..=LONGEST_SECONDS).contains(n));
    seconds.ok_or_else(|| format!("expected a number from 0 to {LONGEST_SECONDS}"))
}

/// A whole number, in which `2_000_000` and `2e6` are allowed.
fn count(text: &str) -> Result<u64, String> {
    let text = text.replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let value = || {
        digits
            .parse::<u64>()
            .ok()?
            .checked_mul(10u64.checked_pow(exponent.parse().ok()?)?)
    };
    value().ok_or_else(|| "expected a whole number, such as 3500000 or 2e9".into())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn run(mut args: Args) -> Result<ExitCode> {
    if args.cpm {
        return cpm::run(&args.file, args.keys.as_deref(), args.tstates);
    }
    // Whether these are keys at all depends on --cpm, so the argument parser cannot check them.
    if let Some(Err(error)) = args.keys.as_deref().map(str::parse::<Keystrokes>) {
        note!("error: --keys: {error}");
        return Ok(ExitCode::from(2));
    }
    let (debug, sym) = (
        args.debugging.debug.as_deref(),
        args.debugging.sym.as_deref(),
    );
    let mut known = Knowledge::find(&args.file, debug, sym)?;
    known.warnings.iter().for_each(|warning| note!("{warning}"));
    args.machine.default_model = known.program.machine();
    let program = match &args.org {
        Some(place) => Program::read_raw(
            &args.file,
            known.program.address(place).context("--org")?.value,
        )?,
        None => Program::read(&args.file, &args.machine)?,
    };
    let text = args.keys.as_deref().unwrap_or_default();
    let (load, text) = Load::take_from_keys(text, &args.machine);
    let keys: Keystrokes = text.parse()?;
    let requests =
        (args.debugging).requests(&mut known.program, args.machine.model_for(&program))?;

    let name = args.file.display().to_string();
    let mut spectrum = args.machine.switch_on(&name, &program, load)?;
    let duration = spectrum.model().timing().tstates(args.seconds);
    let duration = args.tstates.unwrap_or(duration);
    let folded = args.debugging.folded.as_deref();
    files::check_outputs(args.outputs.paths().chain(folded))?;
    (args.outputs).begin(&mut spectrum, duration.saturating_add(keys.tstates()))?;
    let is_loading = matches!(program, Program::Tape(_)) && load != Load::ByHand;
    let mut runner = Runner::new(
        &name,
        &args.debugging,
        requests,
        (spectrum, known.program),
        is_loading,
    );
    let outcome = runner.run(keys, duration);

    // What the program had done is of most use when it has gone wrong.
    let saved = save_results(&args, runner.debugger.observers(), outcome.is_ok());
    machine::warn_of_missing_hardware(&name, runner.debugger.spectrum());
    match outcome {
        Ok(()) | Err(Ending::LastStop) => saved.map(|()| ExitCode::SUCCESS),
        Err(Ending::Crashed(text)) => bail!(text),
        Err(Ending::Failed(error, calls)) => {
            let mut text = machine::explain(&name, error).to_string();
            text.insert_str(text.find('\n').unwrap_or(text.len()), &calls);
            bail!(text)
        }
    }
}

fn save_results(args: &Args, spectrum: &mut Spectrum, time_up: bool) -> Result<()> {
    let mut outputs = args.outputs.finish(spectrum, time_up)?;
    if let (Some(path), Some(profile)) = (&args.debugging.folded, spectrum.profile()) {
        outputs.push((path.clone(), profile.folded().into_bytes()));
    }
    files::write_all(&outputs)
}
