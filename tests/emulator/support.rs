//! Small programs to test with, and ways to run them.

use std::path::Path;
use std::process::Command;

use zxkit_spectrum::{Model, Spectrum, Symbols, TSTATES_PER_FRAME, TSTATES_PER_SECOND};
use zxkit_z80_asm::{Layout, MemoryFiles, Options};
use zxkit_zx_tape::{Block, Header, Tape, basic};

pub const SECOND: u64 = TSTATES_PER_SECOND;
pub const FRAME: u64 = TSTATES_PER_FRAME;

/// Assembled source.
pub struct Program {
    pub origin: u16,
    pub code: Vec<u8>,
    pub symbols: Symbols,
    pub symbol_file: String,
}

impl Program {
    /// Assembles statements, which `|` may separate as well as new lines.
    pub fn at(origin: u16, source: &str) -> Self {
        let mut files = MemoryFiles::default();
        files.insert(
            "test.asm",
            format!(" org {origin}\n {}\n", source.replace(" | ", "\n ")),
        );
        let image = zxkit_z80_asm::build(
            &["test.asm".into()],
            &files,
            &Options::default(),
            &Layout::default(),
        )
        .unwrap_or_else(|errors| panic!("{errors}"));
        let symbol_file = image.symbol_file();
        Self {
            origin,
            code: image.binary().to_vec(),
            symbols: symbol_file.parse().unwrap(),
            symbol_file,
        }
    }

    pub fn new(source: &str) -> Self {
        Self::at(0x8000, source)
    }

    pub fn address(&self, name: &str) -> u16 {
        self.symbols.evaluate(name).unwrap()
    }

    /// A machine with no ROM, about to run it.
    pub fn machine(&self) -> Spectrum {
        self.machine_of(Model::Spectrum48)
    }

    pub fn machine_of(&self, model: Model) -> Spectrum {
        let mut spectrum = Spectrum::with_model(model, None);
        spectrum.write(self.origin, &self.code);
        spectrum.jump(self.origin);
        spectrum
    }

    pub fn code_blocks(&self) -> Vec<Block> {
        let header = Header::code("code", self.origin, self.code.len() as u16);
        vec![
            header.to_block(),
            Block::standard(Block::DATA_FLAG, &self.code),
        ]
    }

    /// A tape with a BASIC loader, the program, and more blocks for it to load.
    pub fn tape_with(&self, more: &[Block]) -> Tape {
        let loader = basic::loader("test", self.origin - 1, self.origin);
        Tape::new([&loader[..], &self.code_blocks(), more].concat())
    }

    pub fn tape(&self) -> Tape {
        self.tape_with(&[])
    }

    /// Writes `test.tap` and `test.sym`.
    pub fn save(&self, folder: &Path) {
        std::fs::write(folder.join("test.tap"), self.tape().to_tap().unwrap()).unwrap();
        std::fs::write(folder.join("test.sym"), &self.symbol_file).unwrap();
    }
}

/// Moves the clock to a T-state of the next frame, leaving all else as it is.
pub fn set_time(spectrum: &mut Spectrum, tstates: u32) {
    let mut snapshot = spectrum.snapshot();
    snapshot.tstates = tstates;
    spectrum.load_snapshot(&snapshot);
}

/// Executes one instruction and gives its T-states.
pub fn step(spectrum: &mut Spectrum) -> u64 {
    let start = spectrum.tstates();
    spectrum.run_for(1).unwrap();
    spectrum.tstates() - start
}

/// What a command did.
pub struct Outcome {
    pub status: i32,
    pub output: String,
    pub notes: String,
}

pub fn zxkit_command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zxkit"));
    command
        .current_dir(folder)
        .env("HOME", folder)
        .env_remove("XDG_DATA_HOME")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("DISPLAY");
    command
}

/// Runs `zxkit` in a folder, which is its home too. Arguments are separated by spaces, and
/// single quotes keep words together.
pub fn zxkit(folder: &Path, line: &str) -> Outcome {
    let arguments = line
        .split('\'')
        .enumerate()
        .flat_map(|(index, part)| match index % 2 {
            0 => part.split_whitespace().collect(),
            _ => vec![part],
        });
    let done = zxkit_command(folder).args(arguments).output().unwrap();
    Outcome {
        status: done.status.code().unwrap(),
        output: String::from_utf8(done.stdout).unwrap(),
        notes: String::from_utf8(done.stderr).unwrap(),
    }
}
