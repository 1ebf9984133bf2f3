//! The engines, built once, and a way to run the command.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use zxkit_arena::lockstep::Both;
use zxkit_arena::reversi::{Engine, Reversi};
use zxkit_games::build::Sources;
use zxkit_spectrum::Model;

pub const ZXKIT: &str = env!("CARGO_BIN_EXE_zxkit");

/// Black has to pass after these moves, and white may then play e3.
pub const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";
/// One of the shortest games: black wins 64-0 in nine moves.
pub const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

static BOTH: LazyLock<Both<Reversi>> = LazyLock::new(|| load(Model::Spectrum48));

/// Both engines of the edition for a model.
pub fn load(model: Model) -> Both<Reversi> {
    Both::load(&Sources::checkout().unwrap(), model).unwrap_or_else(|error| panic!("{error}"))
}

pub fn both() -> &'static Both<Reversi> {
    &BOTH
}

pub fn native() -> Engine {
    BOTH.native()
}

pub fn z80() -> Engine {
    BOTH.z80.clone()
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The path of a file of outside test data, which must be there.
pub fn shared(name: &str) -> String {
    let path = in_project("../shared/reversi").join(name);
    assert!(path.is_file(), "{} is missing", path.display());
    path.to_str().unwrap().to_owned()
}

/// A scratch file that lasts as long as the value.
pub struct Scratch(tempfile::NamedTempFile);

impl Scratch {
    pub fn new(contents: impl AsRef<[u8]>) -> Self {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(contents.as_ref()).unwrap();
        Self(file)
    }

    pub fn path(&self) -> &str {
        self.0.path().to_str().unwrap()
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn failed(&self, status: i32, message: &str) {
        assert_eq!(self.status, Some(status), "{self:?}");
        assert!(self.err.contains(message), "no {message:?} in {self:?}");
    }
}

/// Runs `zxkit reversi` with some arguments.
pub fn reversi(arguments: &[&str]) -> Run {
    reversi_with_input(arguments, b"")
}

pub fn reversi_with_input(arguments: &[&str], input: &[u8]) -> Run {
    let mut child = Command::new(ZXKIT)
        .arg("reversi")
        .args(arguments)
        .current_dir(in_project(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}
