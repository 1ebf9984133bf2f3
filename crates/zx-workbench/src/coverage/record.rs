//! Gathering coverage from many machines in many processes, through files in one folder.

use std::collections::BTreeMap;
use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use zxkit_spectrum::Spectrum;
use zxkit_z80_asm::Image;
use zxkit_zx_model::Address;

use super::{Line, Lines, byte_at, instructions};

/// The environment variable that names the folder to record coverage in.
pub const FOLDER_VARIABLE: &str = "ZXKIT_COVERAGE";
/// Starts each batch of a record, and gives its version. Each line after it is `FILE:LINE`.
const SIGNATURE: &str = "zxkit coverage 1";
const EXTENSION: &str = "lines";

/// A folder of records could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read coverage from {}: {cause}", path.display())]
pub struct GatherError {
    path: PathBuf,
    cause: io::Error,
}

/// Notes which lines of one image have run.
pub struct Recorder {
    folder: PathBuf,
    /// The instructions that have not been noted yet.
    waiting: Mutex<BTreeMap<Address, Vec<Line>>>,
}

impl Recorder {
    pub fn from_environment(image: &Image) -> Option<Arc<Self>> {
        let (folder, mut waiting) = (folder()?, BTreeMap::<_, Vec<_>>::new());
        for (address, lines) in instructions(&image.debug_info()) {
            waiting.entry(address).or_default().extend(lines);
        }
        Some(Arc::new(Self {
            folder,
            waiting: Mutex::new(waiting),
        }))
    }

    fn note(&self, addresses: &[Address]) {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let fresh = addresses
            .iter()
            .filter_map(|&address| waiting.remove(&byte_at(address)));
        Lines(fresh.flatten().collect()).append_to(&self.folder);
    }
}

fn folder() -> Option<PathBuf> {
    let folder = std::env::var_os(FOLDER_VARIABLE)?;
    (!folder.is_empty()).then(|| folder.into())
}

impl Lines {
    /// Reads all that has been recorded in a folder.
    pub fn gather(folder: &Path) -> Result<Self, GatherError> {
        let failed = |path: &Path| {
            let path = path.to_owned();
            |cause| GatherError { path, cause }
        };
        let mut lines = Self::default();
        for entry in fs::read_dir(folder).map_err(failed(folder))? {
            let path = entry.map_err(failed(folder))?.path();
            if path.extension().is_some_and(|found| found == EXTENSION) {
                let record = fs::read_to_string(&path).and_then(|text| Self::parse(&text));
                lines.merge(&record.map_err(failed(&path))?);
            }
        }
        Ok(lines)
    }

    fn parse(record: &str) -> io::Result<Self> {
        let entry = |(index, text): (usize, &str)| {
            let place = text.rsplit_once(':').filter(|_| index > 0);
            let line = place.and_then(|(file, line)| Some((file.to_owned(), line.parse().ok()?)));
            let wanted = if index > 0 { "FILE:LINE" } else { SIGNATURE };
            line.ok_or_else(|| io::Error::other(format!("line {}: expected `{wanted}`", index + 1)))
        };
        let entries = record
            .lines()
            .enumerate()
            .filter(|&(_, text)| text != SIGNATURE);
        entries.map(entry).collect::<Result<_, _>>().map(Self)
    }

    /// Adds these lines to the records, if the environment asks for any.
    pub(crate) fn record(&self) {
        if let Some(folder) = folder() {
            self.append_to(&folder);
        }
    }

    /// A failure is let pass: it must not fail the run, and it shows as lines not covered.
    fn append_to(&self, folder: &Path) {
        if self.0.is_empty() {
            return;
        }
        let mut batch = format!("{SIGNATURE}\n");
        batch.extend(self.0.iter().map(|(file, line)| format!("{file}:{line}\n")));
        let path = folder.join(format!("{}.{EXTENSION}", std::process::id()));
        let _ = fs::create_dir_all(folder)
            .and_then(|()| OpenOptions::new().create(true).append(true).open(path))
            .and_then(|mut file| file.write_all(batch.as_bytes()));
    }
}

/// A machine that is running a program, and that records its coverage when it is dropped.
#[derive(Clone)]
pub struct Covered {
    spectrum: Spectrum,
    recorder: Option<Arc<Recorder>>,
}

impl Covered {
    /// Starts recording, if the environment asks for it. The program must be in memory already.
    pub fn new(mut spectrum: Spectrum, recorder: Option<Arc<Recorder>>) -> Self {
        if recorder.is_some() {
            spectrum.record_execution();
        }
        Self { spectrum, recorder }
    }
}

impl Deref for Covered {
    type Target = Spectrum;

    fn deref(&self) -> &Spectrum {
        &self.spectrum
    }
}

impl DerefMut for Covered {
    fn deref_mut(&mut self) -> &mut Spectrum {
        &mut self.spectrum
    }
}

impl Drop for Covered {
    fn drop(&mut self) {
        if let Some(recorder) = &self.recorder {
            recorder.note(&self.spectrum.executed_at());
        }
    }
}

impl std::fmt::Debug for Covered {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.spectrum.fmt(f)
    }
}
