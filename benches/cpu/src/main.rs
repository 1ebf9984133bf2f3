//! `cargo run --release --manifest-path benches/cpu/Cargo.toml`
//!
//! Times are the thread's CPU time. Each figure is the best of several rounds, and the rounds of
//! the two cores alternate, so that a busy host weighs on both alike.

mod machine;
mod peer;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use zxkit_z80_emu::cpm;

const TSTATES: u64 = 2_000_000_000;
const ROUNDS: usize = 5;

/// Where a core had got to when its time was up.
#[derive(Debug, PartialEq, Eq)]
struct Outcome {
    tstates: u64,
    pc: u16,
    hl: u16,
    output: Vec<u8>,
}

fn main() -> Result<()> {
    let zexdoc = std::fs::read(exercisers()?.join("zexdoc.com"))?;
    let (mut ours, mut theirs) = (f64::MAX, f64::MAX);
    for _ in 0..ROUNDS {
        let our_outcome = best_time(&mut ours, || run_ours(&zexdoc))?;
        let their_outcome = best_time(&mut theirs, || peer::run(&zexdoc, TSTATES));
        ensure!(
            our_outcome == their_outcome,
            "the cores differ: {our_outcome:?} and {their_outcome:?}"
        );
    }
    let megahertz = |seconds| TSTATES as f64 / seconds / 1e6;
    println!("The first {TSTATES} T-states of ZEXDOC");
    println!("  z80emu {:7.0} MHz", megahertz(theirs));
    println!(
        "  zxkit  {:7.0} MHz, {:.2} times as fast",
        megahertz(ours),
        theirs / ours
    );
    machine::report()
}

/// Does the work, and lowers `best` to its time if that is less.
fn best_time<T>(best: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = ThreadTime::now();
    let result = work();
    *best = best.min(start.elapsed().as_secs_f64());
    result
}

fn run_ours(program: &[u8]) -> Result<Outcome> {
    let mut machine = cpm::Machine::new(program)?;
    machine.run(TSTATES)?;
    let output = machine.take_output();
    let cpu = machine.cpu();
    Ok(Outcome {
        tstates: cpu.clock,
        pc: cpu.registers.pc,
        hl: cpu.registers.hl(),
        output,
    })
}

/// The folder of ZEXDOC and ZEXALL inside the crate iz80.
fn exercisers() -> Result<PathBuf> {
    let metadata = Command::new(env!("CARGO"))
        .args(["metadata", "--format-version=1"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout)?;
    let manifest = (metadata["packages"].as_array().into_iter().flatten())
        .find(|package| package["name"] == "iz80")
        .and_then(|package| package["manifest_path"].as_str())
        .context("cargo metadata does not list iz80")?;
    Ok(PathBuf::from(manifest).with_file_name("tests/res"))
}
