//! A linked program as a binary, a tape or a snapshot.

use std::path::Path;

use zxkit_z80_asm::{Diagnostic, Diagnostics, Dialect, Image, Severity};
use zxkit_zx_model::{Address, Model};
use zxkit_zx_tape::{BankedSnapshot, Block, Format, Tape, autostart};

use crate::project::TapeSettings;
use crate::{BuildError, Packed, Program, Sources, Speed};

/// A kind of file that a build can write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Binary,
    /// TAP or TZX.
    Tape(Format),
    /// SNA, Z80 or SZX.
    Snapshot(Format),
    /// A program file of the Next.
    Nex,
    /// A web page that plays the program.
    Page,
    Object,
    Symbols,
    Listing,
    Map,
    Debug,
    /// Source-level debugging data for DeZog.
    Sld,
}

impl Output {
    /// For messages.
    pub const USUAL_ENDINGS: &str = ".bin, .tap, .tzx, .sna, .z80, .szx, .nex, .html or .o";

    /// By the extension, in either letter case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        Some(match &*extension.to_lowercase() {
            "" | "bin" | "rom" | "raw" | "com" | "scr" | "dat" | "out" => Self::Binary,
            "tap" => Self::Tape(Format::Tap),
            "tzx" => Self::Tape(Format::Tzx),
            "sna" => Self::Snapshot(Format::Sna),
            "z80" => Self::Snapshot(Format::Z80),
            "szx" => Self::Snapshot(Format::Szx),
            "nex" => Self::Nex,
            "html" | "htm" => Self::Page,
            "o" => Self::Object,
            "sym" => Self::Symbols,
            "lst" => Self::Listing,
            "map" => Self::Map,
            "dbg" => Self::Debug,
            "sld" => Self::Sld,
            _ => return None,
        })
    }

    /// Whether the file holds the program, and is not a table about it.
    pub fn is_program(self) -> bool {
        !matches!(
            self,
            Self::Symbols | Self::Listing | Self::Map | Self::Debug | Self::Sld
        )
    }
}

/// Makes files of a linked program.
#[derive(Clone, Copy)]
pub struct Packager<'a> {
    pub image: &'a Image,
    /// Gives a copy of `z80src`, for the self-starting loader.
    pub sources: fn() -> Sources,
    /// Without one, a program with banks gets a 128K and any other a 48K.
    pub machine: Option<Model>,
}

/// An error that has no place in the source.
fn refusal(error: impl ToString, help: Option<&str>) -> Diagnostics {
    let mut refusal = Diagnostic::new(Severity::Error, error.to_string());
    refusal.help = help.map(String::from);
    refusal.into()
}

impl Packager<'_> {
    pub fn model(&self) -> Model {
        self.machine.unwrap_or(match self.image.has_banks() {
            true => Model::Spectrum128,
            false => Model::Spectrum48,
        })
    }

    /// The raw bytes.
    pub fn binary(&self) -> Result<Vec<u8>, Diagnostics> {
        if self.image.has_banks() && !self.image.is_sequential() {
            let help = "write a .tap, .tzx, .sna, .z80 or .szx";
            return Err(refusal(
                BuildError::Flattening("a plain binary"),
                Some(help),
            ));
        }
        Ok(self.image.binary())
    }

    /// A machine that is about to run the program from its entry point, or else its first byte.
    pub fn snapshot(&self) -> Result<BankedSnapshot, Diagnostics> {
        self.image.machine(self.model(), self.start())
    }

    /// The same as a file of the Next.
    pub fn nex(&self) -> Result<Vec<u8>, Diagnostics> {
        self.image.nex(self.start())
    }

    fn start(&self) -> Address {
        let in_view = self.image.stored_ranges().into_iter();
        let hidden = self.image.hidden_banks().into_iter();
        let mut starts = (in_view.map(|range| Address::flat(range.start as u16)))
            .chain(hidden.map(|(bank, range)| Address::banked(bank, range.start as u16)));
        self.image
            .entry_address()
            .or(starts.next())
            .unwrap_or_default()
    }

    /// A tape. `picture` is the contents of the settings' `screen`.
    pub fn tape(
        &self,
        name: &str,
        settings: &TapeSettings,
        picture: Option<&[u8]>,
    ) -> Result<Tape, Diagnostics> {
        let image = self.image;
        let has_banks = image.has_banks();
        if has_banks {
            image.check_machine(self.model())?;
        }
        let tape = match settings {
            TapeSettings {
                no_loader: true, ..
            } if has_banks => {
                let error = BuildError::Flattening("a tape with no loader");
                return Err(refusal(error, Some("leave out --no-loader")));
            }
            _ if settings.autostart || has_banks => (self.self_starting(name, settings, picture))
                .map_err(|error| match error {
                BuildError::NoCode | BuildError::TwoPictures => refusal(error, None),
                _ => refusal(format!("cannot make a self-starting tape: {error}"), None),
            })?,
            _ => image.tape(name, image.entry().filter(|_| !settings.no_loader))?,
        };
        let Some(model) = self.machine.filter(|model| model.is_128k()) else {
            return Ok(tape);
        };
        let blocks = tape
            .blocks()
            .iter()
            .filter(|block| !matches!(block, Block::Hardware(_)));
        Ok(Tape::new(
            [autostart::hardware(model)]
                .into_iter()
                .chain(blocks.cloned())
                .collect(),
        ))
    }

    /// BASIC cannot page banks in on every model, so a plain tape with banks has this loader too.
    fn self_starting(
        &self,
        name: &str,
        settings: &TapeSettings,
        picture: Option<&[u8]>,
    ) -> Result<Tape, BuildError> {
        let mut program = Program::of(self.image, name)?;
        if picture.is_some() && program.screen.is_some() {
            return Err(BuildError::TwoPictures);
        }
        program.screen = program.screen.or(picture);
        let sources = &(self.sources)();
        let packed = match settings.autostart {
            true => Packed::new(sources, &program)?,
            false => Packed::plain(sources, &program)?,
        };
        let speed = if settings.turbo {
            Speed::Turbo
        } else {
            Speed::Rom
        };
        packed.tape(sources, &program, speed)
    }
}

impl TapeSettings {
    /// The name in the headers of a tape that is written to a path. pasmo uses the whole path.
    pub fn name_for(&self, path: &Path, dialect: Dialect) -> String {
        let default = match dialect {
            Dialect::Pasmo => path.as_os_str(),
            _ => path.file_stem().unwrap_or_default(),
        };
        (self.name.clone()).unwrap_or_else(|| default.to_string_lossy().into())
    }
}
