//! The assembler, linker and disassembler, through their library and through the command line.

mod banks;
mod cases;
mod commands;
mod debug_info;
mod debugger_files;
mod disassembly;
mod disks;
mod drop_in;
mod drop_in_quirks;
mod encodings;
mod fuzz;
mod instruction_set;
mod jumps;
mod limits;
mod lsp;
mod manual;
mod next;
mod outputs;
mod packing;
mod peers;
mod random_source;
mod saving;
#[path = "../emulator/sinclair.rs"]
mod sinclair;
mod stored;
mod suggestions;
mod workflow;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use zxkit_z80_asm::{Diagnostics, Dialect, Image, Layout, MemoryFiles, Options, build};

const DIALECTS: [(&str, Dialect); 3] = [
    ("native", Dialect::Native),
    ("pasmo", Dialect::Pasmo),
    ("sjasmplus", Dialect::Sjasmplus),
];

fn options(dialect: Dialect) -> Options {
    Options {
        dialect,
        ..Options::default()
    }
}

fn one_file(source: impl AsRef<[u8]>) -> MemoryFiles {
    let mut files = MemoryFiles::default();
    files.insert("main.asm", source.as_ref());
    files
}

fn built(source: impl AsRef<[u8]>, dialect: Dialect) -> Result<Image, Diagnostics> {
    build(
        &["main.asm".into()],
        &one_file(source),
        &options(dialect),
        &Layout::default(),
    )
}

/// Bytes in hexadecimal, where `00*9` is nine of them.
fn hex(text: &str) -> Vec<u8> {
    let run = |word: &str| {
        let (byte, count) = word.split_once('*').unwrap_or((word, "1"));
        vec![u8::from_str_radix(byte, 16).unwrap(); count.parse().unwrap()]
    };
    text.split_whitespace().flat_map(run).collect()
}

fn in_project(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A temporary folder in which to run commands.
struct Folder(tempfile::TempDir);

struct Outcome {
    status: Option<i32>,
    out: String,
    errors: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Runs a command whose words are parted by blanks.
    fn run(&self, command: &str) -> Outcome {
        let mut words = command.split_whitespace();
        let program = words
            .next()
            .map(|name| {
                if name == "zxkit" {
                    env!("CARGO_BIN_EXE_zxkit")
                } else {
                    name
                }
            })
            .unwrap();
        let output = Command::new(program)
            .args(words)
            .current_dir(self.0.path())
            .output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Outcome {
            status: output.status.code(),
            out: text(&output.stdout),
            errors: text(&output.stderr),
        }
    }

    fn succeed(&self, command: &str) -> Outcome {
        let outcome = self.run(command);
        assert_eq!(outcome.status, Some(0), "{command}\n{}", outcome.errors);
        outcome
    }

    fn fail(&self, command: &str, status: i32, message: &str) {
        let outcome = self.run(command);
        assert_eq!(
            outcome.status,
            Some(status),
            "{command}\n{}",
            outcome.errors
        );
        assert!(
            outcome.errors.contains(message),
            "{command}\n{}",
            outcome.errors
        );
    }
}
