//! Prints the messages of a run and, if it went well, writes all its files together.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use zxkit_spectrum::Rom;
use zxkit_z80_asm::{Diagnostic, Diagnostics, Dialect, Disk, Image, Object, Severity};
use zxkit_zx_build::{Program, Speed, self_starting};
use zxkit_zx_model::Model;
use zxkit_zx_tape::{Tape, Z80Version};

use super::bad_usage;
use super::options::{Format, MessageFormat, OutputArgs};
use crate::commands::build::built_in_sources;
use crate::files;

const ROM_BYTES: usize = 0x4000;
const SCREEN: std::ops::Range<u32> = 0x4000..0x5B00;

impl OutputArgs {
    pub fn write_object(&self, outcome: Result<Object, Diagnostics>) -> ExitCode {
        self.conclude(outcome.map_err(Into::into).and_then(|object| {
            self.admit(object.warnings())?;
            files::write_all(&Vec::from_iter(
                self.output.iter().map(|path| (path, object.to_bytes())),
            ))?;
            Ok(ExitCode::SUCCESS)
        }))
    }

    pub fn write_program(&self, outcome: Result<Image, Diagnostics>, dialect: Dialect) -> ExitCode {
        self.conclude(outcome.map_err(Into::into).and_then(|image| {
            self.admit(image.warnings())?;
            if let Some(entry) = &self.entry {
                ensure!(
                    image.symbol(entry).is_some(),
                    "--entry names `{entry}`, but the program has no such label"
                );
            }
            let outputs = self.outputs(&image, dialect)?;
            // The process is about to end, and freeing a large program piece by piece takes time.
            std::mem::forget(image);
            if outputs.is_empty() {
                return Ok(bad_usage(
                    "there is nothing to write: name an output with `-o OUT`",
                ));
            }
            files::write_all(&outputs).map(|()| ExitCode::SUCCESS)
        }))
    }

    /// Prints an error in the chosen format.
    fn conclude(&self, outcome: Result<ExitCode>) -> ExitCode {
        outcome.unwrap_or_else(|error| {
            let plain = |error: anyhow::Error| {
                Diagnostic::new(Severity::Error, format!("{error:#}")).into()
            };
            self.show(&error.downcast::<Diagnostics>().unwrap_or_else(plain));
            ExitCode::FAILURE
        })
    }

    fn show(&self, messages: &Diagnostics) {
        if self.message_format == MessageFormat::Json {
            messages
                .iter()
                .for_each(|message| note!("{}", message.to_json()));
        } else if !messages.is_empty() {
            let colour = std::io::stderr().is_terminal()
                && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
            note!("{}", messages.render(colour));
        }
    }

    fn admit(&self, warnings: &Diagnostics) -> Result<()> {
        self.show(warnings);
        let any = warnings
            .iter()
            .any(|message| message.severity == Severity::Warning);
        ensure!(
            !(any && self.deny_warnings),
            "there are warnings, and --deny-warnings is given"
        );
        Ok(())
    }

    fn outputs(&self, image: &Image, dialect: Dialect) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let rom = self.rom.as_deref().map(read_rom).transpose()?;
        let mut saved = image.saved_files(&Disk, rom.as_deref())?;
        // Only a source that saves files of its own is worth the search for a ROM.
        if rom.is_none()
            && !saved.is_empty()
            && let Some(Ok(rom)) = Rom::find().map(|path| read_rom(&path))
        {
            saved = image.saved_files(&Disk, Some(&rom))?;
        }
        // A source that saves over a file that it has read means to.
        for file in &saved {
            files::allow_replacing(&file.path);
        }
        let mut outputs: Vec<_> = saved
            .into_iter()
            .map(|file| (file.path, file.bytes))
            .collect();
        if let (Some(path), Some(format)) = (&self.output, self.format()) {
            // If the source saves this very file, it knows best what goes in it.
            let absolute = |path: &Path| std::path::absolute(path).ok();
            if !outputs
                .iter()
                .any(|(saved, _)| absolute(saved) == absolute(path))
            {
                outputs.push((path.clone(), self.program(image, path, format, dialect)?));
            }
        }
        let tables = [
            (&self.sym, Image::symbol_file as fn(&Image) -> String),
            (&self.list, Image::listing_file),
            (&self.map, Image::map_file),
        ];
        outputs.extend(
            tables
                .into_iter()
                .filter_map(|(path, table)| Some((path.clone()?, table(image).into_bytes()))),
        );
        if let Some(path) = &self.debug {
            let mut tables = image.debug_info().into_tables();
            (outputs.iter()).for_each(|(_, bytes)| tables.add_program(bytes));
            tables.folder = std::env::current_dir()?.to_string_lossy().into();
            outputs.push((path.clone(), tables.to_bytes()));
        }
        for (path, _) in &outputs {
            let Ok(target) = path.canonicalize() else {
                continue;
            };
            let is_target = |source: &str| {
                Path::new(source)
                    .canonicalize()
                    .is_ok_and(|source| source == target)
            };
            ensure!(
                !image.source_files().any(is_target),
                "writing {} would destroy a source file",
                path.display()
            );
        }
        Ok(outputs)
    }

    fn program(
        &self,
        image: &Image,
        path: &Path,
        format: Format,
        dialect: Dialect,
    ) -> Result<Vec<u8>> {
        let start = (image.entry_address()).unwrap_or((image.stored_extent().start as u16).into());
        let model = if image.has_banks() {
            Model::Spectrum128
        } else {
            Model::Spectrum48
        };
        Ok(match format {
            Format::Binary | Format::Object => {
                ensure!(
                    image.is_sequential() || !image.has_banks(),
                    "{} cannot hold banks: write a snapshot instead",
                    path.display()
                );
                let binary = image.binary();
                if binary.is_empty() {
                    self.admit(
                        &Diagnostic::new(
                            Severity::Warning,
                            format!("{} will be empty: there is no code or data", path.display()),
                        )
                        .into(),
                    )?;
                }
                binary
            }
            Format::Sna => image.machine(model, start)?.to_sna()?,
            Format::Z80 => image.machine(model, start)?.to_z80(Z80Version::V3)?,
            Format::Tap | Format::Tzx => {
                // pasmo names a tape by the whole path.
                let default = if dialect == Dialect::Pasmo {
                    Some(path.as_os_str())
                } else {
                    path.file_stem()
                };
                let name = self
                    .name
                    .clone()
                    .unwrap_or_else(|| default.unwrap_or_default().to_string_lossy().into());
                let tape = match self.autostart {
                    true => self.self_starting(image, &name)?,
                    false => image.tape(&name, image.entry().filter(|_| !self.no_loader))?,
                };
                if format == Format::Tap {
                    tape.to_tap()?
                } else {
                    tape.to_tzx()
                }
            }
        })
    }

    fn self_starting(&self, image: &Image, name: &str) -> Result<Tape> {
        image.check_machine(Model::Spectrum48)?;
        let bytes = |start: u32, end: u32| &image.memory()[start as usize..end as usize];
        // Bytes that the program itself puts on the screen make the loading picture.
        let (on_screen, ranges): (Vec<_>, Vec<_>) = image
            .stored_ranges()
            .into_iter()
            .partition(|range| range.start >= SCREEN.start && range.end <= SCREEN.end);
        let (Some(first), Some(last)) = (ranges.first(), ranges.last()) else {
            bail!("there is no code to put on the tape")
        };
        let picture = self.screen.as_deref().map(files::read).transpose()?;
        ensure!(
            picture.is_none() || on_screen.is_empty(),
            "the program has bytes in the screen, which --screen would replace"
        );
        // The loader leaves the stack just below, so that has to be below uninit sections too.
        let sections = image
            .sections()
            .iter()
            .map(|section| u32::from(section.address));
        let lowest = sections
            .filter(|&address| address >= u32::from(zxkit_zx_build::LOWEST_ORIGIN))
            .min();
        let origin = lowest.unwrap_or(first.start).min(first.start);
        let program = Program {
            name,
            origin: origin as u16,
            bytes: bytes(origin, last.end),
            entry: image.entry().unwrap_or(first.start as u16),
            screen: picture
                .as_deref()
                .or((!on_screen.is_empty()).then(|| bytes(SCREEN.start, SCREEN.end))),
            interrupts: true,
        };
        let speed = if self.turbo { Speed::Turbo } else { Speed::Rom };
        self_starting(&built_in_sources(), &program, speed)
            .context("cannot make a self-starting tape")
    }
}

fn read_rom(path: &Path) -> Result<Vec<u8>> {
    let rom = files::read(path)?;
    ensure!(
        rom.len() == ROM_BYTES,
        "{} has {} bytes, but a 48K ROM has {ROM_BYTES}",
        path.display(),
        rom.len()
    );
    Ok(rom)
}
