//! Makes the contents of every file that a run writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zxkit_z80_asm::{Detail, Diagnostic, Image, Severity};
use zxkit_z80_debug::DebugInfo;
use zxkit_zx_build::project::{Program, TapeSettings};
use zxkit_zx_build::{Output, Packager};
use zxkit_zx_tape::Format;

use super::messages::Messages;
use super::saving::{read_rom, saved_files, spare_sources};
use crate::commands::asm::DiskAndRoutines;
use crate::commands::build::built_in_sources;
use crate::commands::web::snapshot_page;
use crate::files;

/// A path and its contents.
pub type File = (PathBuf, Vec<u8>);

/// A program, and what to write of it.
pub struct Job {
    pub program: Program,
    pub outputs: Vec<(PathBuf, Output)>,
    pub rom: Option<PathBuf>,
    pub allow_shell: bool,
}

impl Job {
    pub fn makes_object(&self) -> bool {
        self.outputs.iter().any(|output| output.1 == Output::Object)
    }

    /// Records take time and memory, so they are made only for the outputs that keep them.
    pub fn detail(&self) -> Detail {
        let keeps_records = |(_, kind): &(PathBuf, Output)| {
            matches!(kind, Output::Debug | Output::Sld | Output::Object)
        };
        match self.outputs.iter().any(keeps_records) {
            true => Detail::References,
            false => Detail::Plain,
        }
    }

    /// What the job reads besides the sources and all that they include.
    pub fn other_inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.program.tape.screen.iter().chain(&self.rom)
    }

    /// The files that the source saves, and then the outputs.
    pub fn files(&self, image: &Image, messages: Messages) -> Result<Vec<File>> {
        messages.admit(image.warnings())?;
        if let Some(entry) = &self.program.entry {
            ensure!(
                image.symbol(entry).is_some(),
                "--entry names `{entry}`, but the program has no such label"
            );
        }
        let mut files = saved_files(image, self.rom.as_deref(), self.allow_shell)?;
        let saved: Vec<_> = files
            .iter()
            .map(|file| std::path::absolute(&file.0).ok())
            .collect();
        let mut outputs = Vec::from_iter(&self.outputs);
        // If the source saves this very program file, it knows best what goes in it.
        outputs.retain(|(path, kind)| {
            !kind.is_program() || !saved.contains(&std::path::absolute(path).ok())
        });
        // Debug information records the program files, so they come first.
        outputs.sort_by_key(|(_, kind)| !kind.is_program());
        let programs = saved.len() + outputs.iter().filter(|it| it.1.is_program()).count();
        for (path, kind) in outputs {
            spare_sources(image.source_files(), path)?;
            let bytes = match kind {
                Output::Symbols => image.symbol_file().into_bytes(),
                Output::Listing => image.listing_file().into_bytes(),
                Output::Map => image.map_file().into_bytes(),
                Output::Sld => self.sld_file(image),
                Output::Debug => self.debug_file(image, path, &files[..programs])?,
                _ => self.program_file(image, path, *kind, messages)?,
            };
            files.push((path.clone(), bytes));
        }
        let (for_debuggers, warnings) = image.debugger_files();
        messages.admit(&warnings)?;
        files.extend(for_debuggers.into_iter().map(|it| (it.path, it.bytes)));
        Ok(files)
    }

    fn program_file(
        &self,
        image: &Image,
        path: &Path,
        kind: Output,
        messages: Messages,
    ) -> Result<Vec<u8>> {
        let packager = Packager {
            image,
            sources: built_in_sources,
            machine: self.program.machine,
        };
        Ok(match kind {
            Output::Snapshot(format) => packager.snapshot()?.to_file(format)?,
            Output::Nex => packager.nex()?,
            Output::Page => {
                let rom = self.rom.as_deref().map(read_rom).transpose()?;
                snapshot_page(path, &packager.snapshot()?, rom.as_deref())?
            }
            Output::Tape(format) => {
                let settings = TapeSettings {
                    turbo: self.program.tape.turbo && format == Format::Tzx,
                    ..self.program.tape.clone()
                };
                let name = settings.name_for(path, self.program.options.dialect);
                let picture = settings.screen.as_deref().map(files::read).transpose()?;
                let tape = packager.tape(&name, &settings, picture.as_deref())?;
                match format {
                    Format::Tap => tape.to_tap()?,
                    _ => tape.to_tzx(),
                }
            }
            _ => {
                let binary = packager.binary()?;
                if binary.is_empty() {
                    let text =
                        format!("{} will be empty: there is no code or data", path.display());
                    messages.admit(&Diagnostic::new(Severity::Warning, text).into())?;
                }
                binary
            }
        })
    }

    fn sld_file(&self, image: &Image) -> Vec<u8> {
        let mut tables = image.tables_for_debuggers();
        tables.machine = self.program.machine.or(tables.machine);
        DebugInfo::new(tables).sld().into()
    }

    fn debug_file(&self, image: &Image, path: &Path, programs: &[File]) -> Result<Vec<u8>> {
        let mut tables = image.debug_info().into_tables();
        tables.machine = self.program.machine.or(tables.machine);
        programs.iter().for_each(|file| tables.add_program(&file.1));
        DiskAndRoutines::mark_built_in(&mut tables);
        // A relative path keeps the file right when the whole project moves.
        let working = std::env::current_dir().context("cannot tell the working folder")?;
        let folder = working.join(path.parent().unwrap_or(path));
        let folder = folder.canonicalize().unwrap_or(folder);
        let way_back = pathdiff::diff_paths(&working, folder).unwrap_or(working);
        tables.folder = way_back.to_string_lossy().into();
        Ok(tables.to_bytes())
    }
}
