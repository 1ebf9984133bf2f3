//! The debugging options of `zxkit run`, and the places in the program that they name.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use zxkit_spectrum::AccessKind;
use zxkit_zx_model::{Address, Model};
use zxkit_zx_workbench::debugger::{Breakpoint, Trigger};
use zxkit_zx_workbench::program::{Program, Span};

const DUMP_BYTES: u16 = 16;

#[derive(clap::Args)]
#[command(next_help_heading = "Profiling and debugging")]
pub struct Debugging {
    /// Debug information, from `zxkit asm --debug` [default: FILE's name with .dbg]
    #[arg(long, value_name = "FILE", conflicts_with = "sym")]
    pub debug: Option<PathBuf>,
    /// Symbols, as lines of `name EQU 0x1234` [default: FILE's name with .sym]
    #[arg(long, value_name = "FILE")]
    pub sym: Option<PathBuf>,
    /// Print the T-states of each routine
    #[arg(long)]
    pub profile: bool,
    /// Save the profile as folded stacks, for a flame graph
    #[arg(long, value_name = "FILE")]
    pub folded: Option<PathBuf>,
    /// Stop before the instruction at this place or FILE:LINE
    #[arg(long = "break", value_name = "PLACE[ if CONDITION]")]
    breakpoints: Vec<String>,
    /// Stop after a write here; it too may have a condition
    #[arg(long, value_name = "PLACE[:BYTES]")]
    watch: Vec<String>,
    /// Stop after a read here
    #[arg(long, value_name = "PLACE[:BYTES]")]
    watch_read: Vec<String>,
    /// Report this many stops before ending the run
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub stops: u64,
    /// Print every instruction, or only the last N before each stop and the end
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub trace: Option<Option<u32>>,
    /// Print the registers at the end, as each stop does
    #[arg(long)]
    pub registers: bool,
    /// Print memory at each stop, or else at the end [default: 16 bytes]
    #[arg(long, value_name = "PLACE[:BYTES]")]
    dump: Vec<String>,
    /// Set bytes of memory once the program is loaded
    #[arg(long, value_name = "PLACE=BYTE[,BYTE...]")]
    poke: Vec<String>,
    /// Begin to profile, trace and stop only on reaching here [default: once loaded]
    #[arg(long, value_name = "PLACE")]
    from: Option<String>,
    /// Run on after a crash, and do not report it
    #[arg(long)]
    pub ignore_crashes: bool,
}

/// What the options ask for, with every place looked up.
pub struct Requests {
    pub breakpoints: Vec<Breakpoint>,
    pub dumps: Vec<Span>,
    pub pokes: Vec<(Address, Vec<u8>)>,
    pub from: Option<(String, Breakpoint)>,
}

/// `PLACE if CONDITION`, or a place alone.
fn split_condition(text: &str) -> (&str, Option<&str>) {
    let is_word = |&(at, _): &(usize, &str)| {
        text[..at].ends_with(char::is_whitespace)
            && !text[at + 2..].starts_with(|c: char| c.is_alphanumeric() || "_.".contains(c))
    };
    match text.to_ascii_lowercase().match_indices("if").find(is_word) {
        Some((at, _)) => (text[..at].trim(), Some(&text[at + 2..])),
        None => (text, None),
    }
}

/// Reads each use of one option, and names that in any error.
fn each<T>(option: &str, texts: &[String], read: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let one = |text: &String| read(text).with_context(|| format!("{option} {text}"));
    texts.iter().map(one).collect()
}

impl Debugging {
    pub fn requests(&self, program: &mut Program, model: Model) -> Result<Requests> {
        let places = [&self.breakpoints, &self.watch, &self.watch_read, &self.dump];
        for text in places.into_iter().flatten().chain(&self.from) {
            program.note_label(text.split([' ', '+', ':']).next().unwrap_or_default());
        }
        let program = &*program;

        let on_machine = |address: Address| {
            let bank = address.bank.filter(|bank| !model.banks().contains(bank));
            ensure!(
                bank.is_none(),
                "a 48K has no bank {}; pass --machine 128",
                bank.unwrap_or_default()
            );
            Ok(())
        };
        let span = |text: &str, default_length| -> Result<Span> {
            let span = program.span(text, default_length)?;
            on_machine(span.start).map(|()| span)
        };
        let stop = |text: &str, access: Option<AccessKind>| -> Result<Breakpoint> {
            let (place, condition) = split_condition(text);
            let trigger = match access {
                Some(kind) => Trigger::Data(span(place, 1)?, vec![kind]),
                None => {
                    let addresses = program.code_addresses(place)?;
                    addresses.iter().copied().try_for_each(on_machine)?;
                    Trigger::Code(addresses)
                }
            };
            let breakpoint = Breakpoint {
                condition: condition.map(String::from),
                ..trigger.into()
            };
            breakpoint.check(program)?;
            Ok(breakpoint)
        };
        let stops = [
            each("--break", &self.breakpoints, |text| stop(text, None))?,
            each("--watch", &self.watch, |text| {
                stop(text, Some(AccessKind::Write))
            })?,
            each("--watch-read", &self.watch_read, |text| {
                stop(text, Some(AccessKind::Read))
            })?,
        ];
        Ok(Requests {
            breakpoints: stops.concat(),
            dumps: each("--dump", &self.dump, |text| span(text, DUMP_BYTES))?,
            pokes: each("--poke", &self.poke, |text| {
                let (address, bytes) = program.poke(text)?;
                on_machine(address).map(|()| (address, bytes))
            })?,
            from: each("--from", self.from.as_slice(), |text| {
                Ok((text.into(), stop(text, None)?))
            })?
            .pop(),
        })
    }
}
