//! `zxkit run`.

mod cpm;
pub(super) mod machine;
mod outputs;
mod report;
mod roms;
mod runner;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use zxkit_spectrum::{Keystrokes, Spectrum, Symbols};

use crate::files;
use machine::{Load, MachineArgs, Program};
use outputs::OutputArgs;
use runner::Runner;

const LONGEST_SECONDS: f64 = 1_000_000.0;

const AFTER_HELP: &str = "\
PLACE is a symbol or a number, with offsets if need be: main, board+9, 0x8000, 23296.

In --keys a character stands for the key that types it, and \\n is ENTER. Braces name the rest:
  {enter} {space} {delete} {edit} {break} {extend} {left} {right} {up} {down} {caps} {symbol}
  {joy-left} {joy-right} {joy-up} {joy-down} {joy-fire}
  {symbol+a} presses keys together, {up 2} holds one for two seconds, {wait 3} presses nothing.

Examples:
  zxkit run tapes/reversi.tap --keys '0\\n ' --seconds 30 --screenshot game.png
  zxkit run game.tap --break draw --trace 20 --dump board:64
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

#[derive(clap::Args)]
#[command(next_help_heading = "Profiling and debugging")]
struct Debugging {
    /// Symbols, as lines of `name EQU 0x1234` [default: FILE's name with .sym]
    #[arg(long, value_name = "FILE")]
    sym: Option<PathBuf>,
    /// Print the T-states of each routine
    #[arg(long)]
    profile: bool,
    /// Save the profile as folded stacks, for a flame graph
    #[arg(long, value_name = "FILE")]
    folded: Option<PathBuf>,
    /// Stop before the instruction here
    #[arg(long = "break", value_name = "PLACE")]
    breakpoints: Vec<String>,
    /// Stop after a write here
    #[arg(long, value_name = "PLACE[:BYTES]")]
    watch: Vec<String>,
    /// Stop after a read here
    #[arg(long, value_name = "PLACE[:BYTES]")]
    watch_read: Vec<String>,
    /// Report this many stops before ending the run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    stops: u64,
    /// Print every instruction, or only the last N before each stop and the end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    trace: Option<Option<u32>>,
    /// Print the registers at the end, as each stop does
    #[arg(long)]
    registers: bool,
    /// Print memory at each stop, or else at the end [default: 16 bytes]
    #[arg(long, value_name = "PLACE[:BYTES]")]
    dump: Vec<String>,
    /// Set bytes of memory once the program is loaded
    #[arg(long, value_name = "PLACE=BYTE[,BYTE...]")]
    poke: Vec<String>,
    /// Begin to profile, trace and stop only on reaching here [default: once loaded]
    #[arg(long, value_name = "PLACE")]
    from: Option<String>,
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

pub fn run(args: Args) -> Result<ExitCode> {
    if args.cpm {
        return cpm::run(&args.file, args.keys.as_deref(), args.tstates);
    }
    // Whether these are keys at all depends on --cpm, so the argument parser cannot check them.
    if let Some(Err(error)) = args.keys.as_deref().map(str::parse::<Keystrokes>) {
        note!("error: --keys: {error}");
        return Ok(ExitCode::from(2));
    }
    let symbols = read_symbols(&args)?;
    let program = match &args.org {
        Some(place) => Program::read_raw(&args.file, symbols.evaluate(place).context("--org")?)?,
        None => Program::read(&args.file, &args.machine)?,
    };
    let text = args.keys.as_deref().unwrap_or_default();
    let (load, text) = Load::take_from_keys(text, &args.machine);
    let keys: Keystrokes = text.parse()?;
    let mut runner = Runner::new(&args.debugging, &symbols)?;

    let name = args.file.display().to_string();
    let mut spectrum = args.machine.switch_on(&name, &program, load)?;
    let duration = spectrum.model().timing().tstates(args.seconds);
    let duration = args.tstates.unwrap_or(duration);
    let folded = args.debugging.folded.as_deref();
    files::check_outputs(args.outputs.paths().chain(folded))?;
    (args.outputs).begin(&mut spectrum, duration.saturating_add(keys.tstates()))?;
    let loading = matches!(program, Program::Tape(_)) && load != Load::ByHand;
    let outcome = runner.run(&mut spectrum, loading, &keys, duration);

    // What the program had done is of most use when it has gone wrong.
    let saved = save_results(&args, &mut spectrum, matches!(outcome, Ok(true)));
    machine::warn_of_missing_hardware(&name, &spectrum);
    outcome.map_err(|error| machine::explain(&name, error))?;
    saved?;
    Ok(ExitCode::SUCCESS)
}

fn read_symbols(args: &Args) -> Result<Symbols> {
    let parse = |path: &Path| -> Result<Symbols> {
        let symbols = files::read_text(path)?.parse();
        symbols.with_context(|| path.display().to_string())
    };
    if let Some(path) = &args.debugging.sym {
        return parse(path);
    }
    let beside = ["sym", "SYM"].map(|extension| args.file.with_extension(extension));
    let found = beside.iter().find(|path| path.is_file());
    // Nobody asked for this file, so another tool's format must not prevent the run.
    Ok(found.map_or_else(Symbols::default, |path| {
        parse(path).unwrap_or_else(|error| {
            note!("warning: {error:#}; running without symbols");
            Symbols::default()
        })
    }))
}

fn save_results(args: &Args, spectrum: &mut Spectrum, time_up: bool) -> Result<()> {
    let mut outputs = args.outputs.finish(spectrum, time_up)?;
    if let (Some(path), Some(profile)) = (&args.debugging.folded, spectrum.profile()) {
        outputs.push((path.clone(), profile.folded().into_bytes()));
    }
    files::write_all(&outputs)
}
