//! What these tests share.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use zxkit_games::build::{self, Built, Game, Sources};
use zxkit_spectrum::{Spectrum, TSTATES_PER_SECOND};
use zxkit_zx_build::{Program, Speed};
use zxkit_zx_tape::{Block, Tape, Timing};

pub const SECOND: u64 = TSTATES_PER_SECOND;
pub const SPEEDS: [Speed; 2] = [Speed::Rom, Speed::Turbo];

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn games() -> impl Iterator<Item = &'static Built> {
    Game::ALL
        .into_iter()
        .map(|game| build::checkout(game).unwrap())
}

/// What a command did.
#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Output {
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{}{}", self.out, self.err);
        self.out
    }

    /// Asserts the exit status, and that one of the streams has the text.
    #[track_caller]
    pub fn assert(&self, code: i32, text: &str) {
        let all = format!("{}{}", self.out, self.err);
        assert!(
            self.code == code && all.contains(text),
            "wanted {code} and `{text}`, got {}:\n{all}",
            self.code
        );
    }
}

/// A temporary folder to run commands in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A command line, split at spaces. `zxkit` is the program under test.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(match words.next().unwrap() {
            "zxkit" => env!("CARGO_BIN_EXE_zxkit"),
            other => other,
        });
        command.args(words).current_dir(self.0.path());
        command.env_remove(zxkit_zx_workbench::coverage::FOLDER_VARIABLE);
        command
    }

    pub fn run(&self, line: &str) -> Output {
        run(&mut self.command(line))
    }
}

pub fn run(command: &mut Command) -> Output {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    Output {
        code: output.status.code().unwrap(),
        out: String::from_utf8_lossy(&output.stdout).into(),
        err: String::from_utf8_lossy(&output.stderr).into(),
    }
}

/// Noise, runs, copies and tables of small values: something for every part of the unpacker.
pub fn mixture(seed: u64, length: usize) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut data = vec![rng.u8(..)];
    while data.len() < length {
        let scale = 1 << rng.usize(1..10);
        let (count, byte, from) = (rng.usize(1..scale), rng.u8(..), rng.usize(..data.len()));
        let spread = 1 << rng.u8(0..6);
        match rng.u8(0..5) {
            0 => data.extend((0..count).map(|_| rng.u8(..))),
            1 => data.resize(data.len() + count, byte),
            2 => data.extend((0..count).map(|_| byte.wrapping_add_signed(rng.i8(-spread..spread)))),
            _ => (from..from + count).for_each(|index| data.push(data[index])),
        }
    }
    data.truncate(length);
    data
}

pub fn program(origin: u16, bytes: &[u8]) -> Program<'_> {
    Program {
        name: "test",
        origin,
        bytes,
        entry: origin,
        ..Program::default()
    }
}

pub fn tape_of(program: &Program<'_>, speed: Speed) -> Tape {
    zxkit_zx_build::self_starting(&Sources::checkout().unwrap(), program, speed).unwrap()
}

/// Our own emulator with Sinclair's ROM, just after `LOAD ""` has been entered.
pub fn loading(tape: &Tape) -> Spectrum {
    let mut spectrum = Spectrum::new(crate::rustzx::sinclair_rom());
    spectrum.load_tape(tape).unwrap();
    spectrum
}

/// The same, but with the tape running from now to its end, as a real one would.
pub fn playing(tape: &Tape) -> Spectrum {
    let mut spectrum = loading(tape);
    spectrum.set_instant_loading(false);
    spectrum.play_tape();
    spectrum
}

/// The tape as it would sound if each pulse and pause took `percent` of its proper time.
pub fn stretched(tape: &Tape, percent: u32) -> Tape {
    let scale = |length: u16| (u32::from(length) * percent / 100) as u16;
    let stretch = |block: &Block| {
        let (timing, data, pause_ms) = match block.clone() {
            Block::Standard { data, pause_ms } => (Timing::rom(data[0]), data.into(), pause_ms),
            Block::Turbo {
                timing,
                data,
                pause_ms,
            } => (timing, data, pause_ms),
            other => return other,
        };
        let [pilot, zero, one] = [timing.pilot, timing.zero, timing.one].map(scale);
        let timing = Timing {
            pilot,
            zero,
            one,
            sync: timing.sync.map(scale),
            ..timing
        };
        Block::Turbo {
            timing,
            data,
            pause_ms: scale(pause_ms),
        }
    };
    Tape::new(tape.blocks().iter().map(stretch).collect())
}

#[track_caller]
pub fn assert_holds(peek: impl Fn(u16) -> u8, origin: u16, bytes: &[u8]) {
    let mut wanted = (origin..=u16::MAX).zip(bytes);
    let wrong = wanted.find(|&(address, &byte)| peek(address) != byte);
    assert_eq!(wrong, None, "memory differs at this address from this byte");
}

/// One row of the screen, read by the ROM's font.
pub fn row_text(peek: impl Fn(u16) -> u8, row: u16) -> String {
    let start = 0x4000 | (row & 0x18) << 8 | (row & 7) << 5;
    let character = |column: u16| {
        let glyph = |code: &u8| 0x3C00 + 8 * u16::from(*code);
        let matches = |code: &u8| {
            (0..8).all(|line| peek(glyph(code) + line) == peek(start + column + 256 * line))
        };
        char::from((b' '..0x7F).find(matches).unwrap_or(b'?'))
    };
    (0..32).map(character).collect::<String>().trim_end().into()
}
