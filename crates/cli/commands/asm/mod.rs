//! `zxkit asm`.

mod inputs;
mod options;
mod watch;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use zxkit_z80_asm::{Dialect, Disk, Layout, Severity, assemble_anyway};
use zxkit_zx_build::Output;
use zxkit_zx_build::project::{Program, Project};

use super::link::{File, Job, NOTHING_TO_WRITE, OutputArgs, Usage, saving};
use crate::files;
pub use inputs::DiskAndRoutines;
use inputs::Inputs;
pub use options::{SourceArgs, define};

#[derive(clap::Args)]
pub struct Args {
    /// Source files, or a project file [default: the nearest zxkit.toml]
    #[arg(value_name = "FILE")]
    sources: Vec<PathBuf>,
    /// Build only this program of the project
    #[arg(long, value_name = "NAME")]
    program: Option<String>,
    /// Write which files the outputs depend on, for make and ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    /// Build again whenever an input changes, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// With --watch, show the program in a window that reloads it after each build
    #[arg(long, requires = "watch")]
    play: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    source: SourceArgs,
}

/// What a build has written.
struct Built {
    written: Vec<PathBuf>,
    /// A snapshot if there is one, as that starts at once, or else a tape.
    playable: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.watch {
        return Ok(watch::run(&args));
    }
    let outcome = args.build(&Inputs::default());
    Ok(args.output.messages.conclude(outcome.map(drop)))
}

impl Args {
    fn build(&self, inputs: &Inputs) -> Result<Built> {
        let project = self.project_file()?;
        let programs = match &project {
            Some(path) => self.programs_of(Project::load(path, inputs)?)?,
            None => vec![self.loose_program()],
        };
        let jobs = programs.into_iter().map(|program| self.output.job(program));
        let jobs = jobs.collect::<Result<Vec<Job>>>()?;
        let mut outputs = Vec::new();
        for job in &jobs {
            job.other_inputs().for_each(|path| inputs.note(path));
            outputs.extend(self.files_of(job, inputs)?);
        }
        ensure!(!outputs.is_empty(), Usage(NOTHING_TO_WRITE.into()));
        let written: Vec<PathBuf> = outputs.iter().map(|file| file.0.clone()).collect();
        if let Some(path) = &self.depfile {
            // ninja refuses a target that its rule does not declare, so tables are left out.
            let named = jobs.iter().flat_map(|job| &job.outputs);
            let mut targets = Vec::from_iter(named.filter(|it| it.1.is_program()).map(|it| &it.0));
            if targets.is_empty() {
                targets.extend(&written);
            }
            outputs.push((path.clone(), inputs.depfile(&targets).into_bytes()));
        }
        // A project's own outputs get their folders, as a fresh checkout will not have them.
        for path in jobs.iter().flat_map(|job| &job.program.outputs) {
            if let Some(folder) = path.parent().filter(|_| written.contains(path)) {
                (std::fs::create_dir_all(folder))
                    .with_context(|| format!("cannot make {}", folder.display()))?;
            }
        }
        files::write_built(&outputs)?;
        let playable = written.iter().filter_map(|path| match Output::of(path)? {
            Output::Snapshot(_) => Some((0, path)),
            Output::Tape(_) => Some((1, path)),
            _ => None,
        });
        let playable = playable.min_by_key(|it| it.0).map(|it| it.1.clone());
        Ok(Built { written, playable })
    }

    /// `None` if the command line names sources.
    fn project_file(&self) -> Result<Option<PathBuf>> {
        match &self.sources[..] {
            [] => {
                let working = std::env::current_dir().context("cannot tell the working folder")?;
                let Some(path) = Project::find(&working, &Disk) else {
                    bail!(Usage(
                        "name a source FILE, or describe the program in a zxkit.toml".into()
                    ));
                };
                Ok(pathdiff::diff_paths(&path, working).or(Some(path)))
            }
            [path] if Project::is_project_file(path) => Ok(Some(path.clone())),
            paths
                if paths
                    .iter()
                    .map(PathBuf::as_path)
                    .any(Project::is_project_file) =>
            {
                bail!(Usage(
                    "a project file names its own sources, so give it alone".into()
                ))
            }
            _ if self.program.is_some() => {
                bail!(Usage(
                    "--program picks from a zxkit.toml, and not from source files".into()
                ))
            }
            _ => Ok(None),
        }
    }

    fn programs_of(&self, project: Project) -> Result<Vec<Program>> {
        let mut programs = match &self.program {
            Some(name) => vec![project.program(Some(name))?.clone()],
            None => project.programs,
        };
        ensure!(
            programs.len() == 1 || !self.output.names_files(),
            Usage(format!(
                "{} has several programs, so say which to write with --program",
                project.path.display()
            ))
        );
        for program in &mut programs {
            program.options = self.source.over(&program.options);
        }
        Ok(programs)
    }

    fn loose_program(&self) -> Program {
        let (options, mut layout) = (self.source.options(), Layout::default());
        // In the other dialects `main` is a label like any other.
        if options.dialect != Dialect::Native {
            layout.roots.clear();
        }
        Program {
            sources: self.sources.clone(),
            options,
            layout,
            ..Program::default()
        }
    }

    fn files_of(&self, job: &Job, inputs: &Inputs) -> Result<Vec<File>> {
        let (program, messages) = (&job.program, self.output.messages);
        let mut setup = program.setup(job.detail());
        setup.instructions = setup.instructions.max(self.source.instructions());
        saving::connect(&mut setup, job.allow_shell);
        if job.makes_object() {
            let [_] = &program.sources[..] else {
                let advice = "assemble each apart, then `zxkit link` them";
                bail!(Usage(format!(
                    "an object is made from one source file; {advice}"
                )));
            };
            let object = assemble_anyway(&program.sources, inputs, setup);
            if object
                .warnings()
                .iter()
                .any(|it| it.severity == Severity::Error)
            {
                bail!(object.warnings().clone());
            }
            messages.admit(object.warnings())?;
            let paths = job.outputs.iter().map(|output| Path::to_owned(&output.0));
            return Ok(paths.map(|path| (path, object.to_bytes())).collect());
        }
        let image = program.build_with(inputs, &setup)?;
        let files = job.files(&image, messages);
        // The process is about to end, and freeing a large program piece by piece takes time.
        if !self.watch {
            std::mem::forget(image);
        }
        files
    }
}
