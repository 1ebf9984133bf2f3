//! `zxkit test`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use zxkit_games::build::{self, Game};
use zxkit_spectrum::Rom;
use zxkit_zx_workbench::coverage::{Lines, Report};
use zxkit_zx_workbench::unit::{self, Outcomes, Setup};

use super::asm::{DiskAndRoutines, SourceArgs};

#[derive(clap::Args)]
pub struct Args {
    /// Test files, sources to link with them, or folders to search for *.test.asm
    #[arg(value_name = "FILE", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose names contain this
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    filter: String,
    /// A ROM image, for code that calls the ROM
    #[arg(long, value_name = "FILE")]
    rom: Option<PathBuf>,
    /// Also print how many lines of each source file ran, and which did not
    #[arg(long)]
    coverage: bool,
    /// Run nothing, but print the games' coverage from runs made with ZXKIT_COVERAGE=DIR
    #[arg(long, value_name = "DIR", conflicts_with_all = ["paths", "filter", "rom"])]
    gathered: Option<PathBuf>,
    /// Print the coverage, and fail if it is below this
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    min_coverage: Option<u8>,
    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let minimum = args.min_coverage.unwrap_or(0);
    let passed = match &args.gathered {
        Some(folder) => report_games(folder, minimum)?,
        None => run_tests(&args, minimum)?,
    };
    Ok(ExitCode::from(u8::from(!passed)))
}

#[derive(Default)]
struct Totals {
    passed: usize,
    failed: usize,
    broken_files: usize,
    lines: Lines,
    lines_run: Lines,
}

fn run_tests(args: &Args, minimum: u8) -> Result<bool> {
    let found = unit::find(&args.paths)?;
    let read_rom = |path: &PathBuf| Rom::read(path).with_context(|| path.display().to_string());
    let setup = Setup {
        files: &DiskAndRoutines,
        program_around: build::game_around,
        sources: found.sources,
        options: args.source.options(),
        rom: args.rom.as_ref().map(read_rom).transpose()?,
        filter: args.filter.clone(),
    };
    let mut totals = Totals::default();
    for file in &found.tests {
        match unit::run(file, &setup) {
            Ok(outcomes) => totals.show(file, &outcomes),
            Err(error) => {
                note!("error: {error}");
                say!("{}\n  NOT RUN", file.display());
                totals.broken_files += 1;
            }
        }
    }

    let Totals {
        passed,
        failed,
        broken_files,
        ..
    } = totals;
    if passed + failed + broken_files == 0 {
        bail!("no test has \"{}\" in its name", args.filter);
    }
    let wants_coverage = args.coverage || args.min_coverage.is_some();
    let covered = !wants_coverage || show_coverage(&totals.lines, &totals.lines_run, minimum);
    match broken_files {
        0 => say!("{passed} passed, {failed} failed"),
        _ => {
            say!("{passed} passed, {failed} failed, and {broken_files} of the files did not build")
        }
    }
    Ok(failed + broken_files == 0 && covered)
}

impl Totals {
    fn show(&mut self, file: &Path, outcomes: &Outcomes) {
        if !outcomes.warnings.is_empty() {
            note!("{}", outcomes.warnings);
        }
        if !outcomes.tests.is_empty() {
            say!("{}", file.display());
        }
        for test in &outcomes.tests {
            let (count, verdict) = match test.failures[..] {
                [] => (&mut self.passed, "ok"),
                _ => (&mut self.failed, "FAILED"),
            };
            *count += 1;
            say!("  {verdict:6}  {}", test.name);
            for failure in &test.failures {
                say!("{failure}");
            }
        }
        self.lines.merge(&outcomes.lines);
        self.lines_run.merge(&outcomes.lines_run);
    }
}

fn report_games(folder: &Path, minimum: u8) -> Result<bool> {
    let (sources, run) = (super::build::sources()?, Lines::gather(folder)?);
    let mut passed = true;
    for game in Game::ALL
        .into_iter()
        .filter(|&game| game.has_main(&sources))
    {
        say!("{game}");
        passed &= show_coverage(
            &Lines::of(build::build(&sources, game)?.linked()),
            &run,
            minimum,
        );
    }
    Ok(passed)
}

fn show_coverage(all: &Lines, run: &Lines, minimum: u8) -> bool {
    let report = Report::new(all, run);
    say!("{report}");
    let enough = report.percent() >= minimum.into();
    if !enough {
        note!("error: coverage is {}%, below {minimum}%", report.percent());
    }
    enough
}
