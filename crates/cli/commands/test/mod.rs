//! `zxkit test`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use zxkit_games::build::{self, Game};
use zxkit_zx_build::project::{Project, normalise};
use zxkit_zx_model::Model;
use zxkit_zx_workbench::coverage::{Lines, Report};
use zxkit_zx_workbench::unit::report::Results;
use zxkit_zx_workbench::unit::{self, Outcomes, Setup, UnitError};

use super::asm::{DiskAndRoutines, SourceArgs};
use super::run::machine::model_parser;
use super::run::roms;
use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// Test files, sources or a zxkit.toml to link them with, or folders to search for *.test.asm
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
    /// The model [default: 128 for a program with banks, else 48]
    #[arg(long, value_name = "MODEL", value_parser = model_parser(), ignore_case = true)]
    machine: Option<Model>,
    /// Link with this program of zxkit.toml [default: the one nearest to each test]
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// How to print the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Also save the results, as JSON (.json) or JUnit (.xml)
    #[arg(long, value_name = "FILE", value_parser = report_name)]
    report: Vec<(PathBuf, Format)>,
    /// A ROM image, for code that calls the ROM
    #[arg(long, value_name = "FILE")]
    rom: Vec<PathBuf>,
    /// Also print how many lines of each source file ran, and which did not
    #[arg(long)]
    coverage: bool,
    /// Run nothing, but print the games' coverage from runs made with ZXKIT_COVERAGE=DIR
    #[arg(long, value_name = "DIR", conflicts_with_all = ["paths", "filter", "rom", "machine", "program", "format", "report"])]
    gathered: Option<PathBuf>,
    /// Print the coverage, and fail if it is below this
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    min_coverage: Option<u8>,
    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    Junit,
}

fn report_name(text: &str) -> Result<(PathBuf, Format), String> {
    let path = PathBuf::from(text);
    match path.extension().map(|it| it.to_ascii_lowercase()) {
        Some(extension) if extension == "json" => Ok((path, Format::Json)),
        Some(extension) if extension == "xml" => Ok((path, Format::Junit)),
        _ => Err("the name must end in .json or .xml".into()),
    }
}

pub fn run(args: Args) -> Result<ExitCode> {
    let minimum = args.min_coverage.unwrap_or(0);
    let passed = match &args.gathered {
        Some(folder) => report_games(folder, minimum)?,
        None => run_tests(&args, minimum)?,
    };
    Ok(ExitCode::from(u8::from(!passed)))
}

fn run_tests(args: &Args, minimum: u8) -> Result<bool> {
    let (projects, mut paths): (Vec<_>, Vec<_>) =
        (args.paths.iter().cloned()).partition(|path| Project::is_project_file(path));
    let named_project = match &projects[..] {
        [] => None,
        [path] => Some(Project::load(path, &DiskAndRoutines)?),
        _ => bail!("tests go with one project at a time"),
    };
    if let (Some(project), []) = (&named_project, &paths[..]) {
        paths.push(Path::new(".").join(project.folder()));
    }
    let found = unit::find(&paths, &DiskAndRoutines)?;
    let rom = |model| match args.rom[..] {
        [] => Ok(None),
        _ => roms::read(model, &args.rom).map(|roms| roms.map(|roms| roms.rom)),
    };
    // A 48K's ROM serves every model, so a file that suits none is refused at once.
    Model::ALL
        .into_iter()
        .map(rom)
        .reduce(|first, next| first.or_else(|error| next.map_err(|_| error)))
        .transpose()?;
    let rom = |model| rom(model).map_err(|error| format!("{error:#}"));
    files::check_outputs(args.report.iter().map(|(path, _)| path))?;

    let (mut results, is_text) = (Results::default(), args.format == Format::Text);
    let (mut lines, mut lines_run) = (Lines::default(), Lines::default());
    for file in &found.tests {
        let project = named_project
            .clone()
            .map_or_else(|| project_around(file), |it| Ok(Some(it)))?;
        let outcomes = run_file(args, file, &found.sources, project.as_ref(), &rom)?;
        match &outcomes {
            Ok(outcomes) => {
                show(file, outcomes, is_text);
                lines.merge(&outcomes.lines);
                lines_run.merge(&outcomes.lines_run);
            }
            Err(error) => {
                note!("error: {error}");
                if is_text {
                    say!("{}\n  NOT RUN", file.display());
                }
            }
        }
        results.0.push((file.display().to_string(), outcomes));
    }

    let (passed, failed, broken) = (results.passed(), results.failed(), results.broken());
    if passed + failed + broken == 0 {
        bail!("no test has \"{}\" in its name", args.filter);
    }
    let coverage =
        (args.coverage || args.min_coverage.is_some()).then(|| Report::new(&lines, &lines_run));
    let text = |format| match (format, broken) {
        (Format::Json, _) => results.json(coverage.as_ref()),
        (Format::Junit, _) => results.junit(),
        (Format::Text, 0) => format!("{passed} passed, {failed} failed"),
        (Format::Text, _) => {
            format!("{passed} passed, {failed} failed, and {broken} of the files did not build")
        }
    };
    let covered = coverage
        .as_ref()
        .is_none_or(|report| check_coverage(report, minimum, is_text));
    say!("{}", text(args.format).trim_end());
    let reports: Vec<_> = args
        .report
        .iter()
        .map(|(path, format)| (path, text(*format)))
        .collect();
    files::write_all(&reports)?;
    Ok(failed + broken == 0 && covered)
}

/// The `zxkit.toml` in a file's folder or above it, by a path that starts as the file's does.
fn project_around(file: &Path) -> Result<Option<Project>> {
    let here = std::env::current_dir()?;
    let absolute = normalise(&here.join(file));
    let found = Project::find(absolute.parent().unwrap_or(&here), &DiskAndRoutines);
    let found = found.map(|path| {
        pathdiff::diff_paths(&path, &here)
            .filter(|_| file.is_relative())
            .unwrap_or(path)
    });
    Ok(found
        .map(|path| Project::load(&path, &DiskAndRoutines))
        .transpose()?)
}

/// The outer error ends the whole run, and the inner one only this file's.
fn run_file(
    args: &Args,
    file: &Path,
    sources: &[PathBuf],
    project: Option<&Project>,
    rom: unit::RomFor<'_>,
) -> Result<Result<Outcomes, UnitError>> {
    let program = match (project, args.program.as_deref()) {
        (Some(project), None) => Some(project.program_near(file)),
        (Some(project), name) => Some(project.program(name)?),
        (None, Some(_)) => bail!(
            "--program needs a zxkit.toml, and {} has none",
            file.display()
        ),
        (None, None) => None,
    };
    let options = program.map_or_else(|| args.source.options(), |it| args.source.over(&it.options));
    let surroundings = match args.program {
        Some(_) => Ok(None),
        None => build::game_around(file, &args.source.options(), args.machine),
    };
    Ok(surroundings
        .map_err(UnitError::from)
        .and_then(|surroundings| {
            let setup = Setup {
                files: &DiskAndRoutines,
                mark_built_in: DiskAndRoutines::mark_built_in,
                surroundings,
                sources,
                project: program,
                options,
                model: args.machine.or(program.and_then(|it| it.machine)),
                rom,
                filter: &args.filter,
            };
            unit::run(file, &setup)
        }))
}

fn show(file: &Path, outcomes: &Outcomes, is_text: bool) {
    if !outcomes.warnings.is_empty() {
        note!("{}", outcomes.warnings);
    }
    if outcomes.tests.is_empty() || !is_text {
        return;
    }
    say!("{}", file.display());
    for test in &outcomes.tests {
        let verdict = if test.failures.is_empty() {
            "ok"
        } else {
            "FAILED"
        };
        say!("  {verdict:6}  {}", test.name);
        for failure in &test.failures {
            say!("{failure}");
        }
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
        let all = Lines::of(&build::build(&sources, game)?.linked().debug_info());
        passed &= check_coverage(&Report::new(&all, &run), minimum, true);
    }
    Ok(passed)
}

fn check_coverage(report: &Report, minimum: u8, shows: bool) -> bool {
    if shows {
        say!("{report}");
    }
    let enough = report.percent() >= minimum.into();
    if !enough {
        note!("error: coverage is {}%, below {minimum}%", report.percent());
    }
    enough
}
