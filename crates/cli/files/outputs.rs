//! Writing all of a run's outputs, or none of them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, TempPath};

use super::inputs::was_read;
use crate::interrupt;

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

/// Fails as writing these files would, but changes nothing. Long work calls it first.
pub fn check_outputs<P: AsRef<Path>>(paths: impl IntoIterator<Item = P>) -> Result<()> {
    let paths: Vec<P> = paths.into_iter().collect();
    destinations(paths.iter().map(P::as_ref)).map(drop)
}

/// Writes one file. A failure leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_all(&[(path, bytes)])
}

/// Writes several files. A failure leaves all of them as they were.
pub fn write_all<P: AsRef<Path>, B: AsRef<[u8]>>(outputs: &[(P, B)]) -> Result<()> {
    write_by(rename, outputs)
}

/// The same for files that a build can make again, and that therefore need not outlast a power cut.
pub fn write_built<P: AsRef<Path>, B: AsRef<[u8]>>(outputs: &[(P, B)]) -> Result<()> {
    write_by(exchange, outputs)
}

/// Puts a finished file in its place, in one step.
type Install = fn(TempPath, &Path) -> io::Result<()>;

fn rename(file: TempPath, target: &Path) -> io::Result<()> {
    Ok(file.persist(target)?)
}

/// Linux takes a rename over a file as a request to start writing to the disk, and that wait is
/// longer than most builds. After an exchange the old file has the temporary name, and goes with it.
fn exchange(file: TempPath, target: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        if target.is_file()
            && renameat_with(CWD, &*file, CWD, target, RenameFlags::EXCHANGE).is_ok()
        {
            return Ok(());
        }
    }
    rename(file, target)
}

fn write_by<P: AsRef<Path>, B: AsRef<[u8]>>(install: Install, outputs: &[(P, B)]) -> Result<()> {
    let destinations = destinations(outputs.iter().map(|(path, _)| path.as_ref()))?;
    let mut replacements = Vec::new();
    // A stream cannot take its bytes back, and may fail or wait. So the streams go first.
    for ((path, bytes), destination) in outputs.iter().zip(destinations) {
        let (path, bytes) = (path.as_ref(), bytes.as_ref());
        match destination {
            Destination::Stream => append(path, bytes).with_context(|| cannot_write(path))?,
            Destination::File(target) => replacements.push(Replacement {
                path,
                target,
                bytes,
            }),
        }
    }
    interrupt::deferred(|| replace_all(install, &replacements))
}

/// As [`check_outputs`], for files in a folder that may not exist yet.
pub fn check_outputs_in<P: AsRef<Path>>(folder: &Path, paths: &[P]) -> Result<()> {
    interrupt::deferred(|| {
        let _made = NewFolders::make(folder)?;
        check_outputs(paths)
    })
}

/// As [`write_all`], for files in a folder that may not exist yet.
pub fn write_into<P: AsRef<Path>, B: AsRef<[u8]>>(folder: &Path, outputs: &[(P, B)]) -> Result<()> {
    let mut made = NewFolders::make(folder)?;
    write_all(outputs)?;
    made.0.clear();
    Ok(())
}

/// Folders that were made for outputs, innermost first. Dropping this removes them again.
struct NewFolders<'a>(Vec<&'a Path>);

impl<'a> NewFolders<'a> {
    fn make(folder: &'a Path) -> Result<Self> {
        let missing = Self(folder.ancestors().take_while(|up| !up.exists()).collect());
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        Ok(missing)
    }
}

impl Drop for NewFolders<'_> {
    fn drop(&mut self) {
        for folder in &self.0 {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

enum Destination {
    /// A device, a pipe or an open file of the shell's, which must be added to and not replaced.
    Stream,
    /// The file itself, behind any symbolic links.
    File(PathBuf),
}

fn destinations<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<Vec<Destination>> {
    let mut taken = BTreeSet::new();
    let mut checked = |path: &Path| {
        let destination = destination(path)?;
        if let Destination::File(target) = &destination {
            ensure!(taken.insert(target.clone()), "two outputs have that name");
        }
        Ok(destination)
    };
    paths
        .map(|path| checked(path).with_context(|| cannot_write(path)))
        .collect()
}

fn destination(path: &Path) -> Result<Destination> {
    if let Ok(found) = fs::metadata(path) {
        ensure!(!found.is_dir(), "it is a folder");
        let standard = ["/dev/stdout", "/dev/stderr", "/dev/fd"];
        if !found.is_file() || standard.iter().any(|name| path.starts_with(name)) {
            return Ok(Destination::Stream);
        }
        ensure!(!was_read(path), "that would destroy one of the inputs");
        ensure!(!found.permissions().readonly(), "it is read-only");
        // Renaming over a file needs no leave to write to it, so ask for that leave here.
        File::options().append(true).open(path)?;
    }
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) => target.set_file_name(next),
            Err(_) => break,
        }
    }
    ensure!(!target.is_symlink(), "its links lead round in a circle");
    let folder = folder_of(&target);
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    let name = target.file_name().context("that is not a file's name")?;
    let target = folder.canonicalize()?.join(name);
    // A name that the system cannot hold, such as one that is too long, shows up here.
    target.try_exists()?;
    interrupt::deferred(|| temporary_beside(&target).map(drop))?;
    Ok(Destination::File(target))
}

fn folder_of(path: &Path) -> &Path {
    let named = path.parent().filter(|folder| *folder != Path::new(""));
    named.unwrap_or(Path::new("."))
}

/// Unlike tempfile's own, it has the permissions of any new file.
fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(folder_of(target), |name| File::create_new(name))
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    File::options().append(true).open(path)?.write_all(bytes)
}

struct Replacement<'a> {
    /// As the user named it.
    path: &'a Path,
    target: PathBuf,
    bytes: &'a [u8],
}

fn stage(target: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = temporary_beside(target)?;
    file.write_all(bytes)?;
    if let Ok(found) = fs::metadata(target) {
        file.as_file().set_permissions(found.permissions())?;
    }
    Ok(file)
}

fn replace_all(install: Install, replacements: &[Replacement<'_>]) -> Result<()> {
    let mut staged = Vec::new();
    for new in replacements {
        let file = stage(&new.target, new.bytes).with_context(|| cannot_write(new.path))?;
        staged.push(file.into_temp_path());
    }
    // Even a rename can fail, as when Windows has the file open. The earlier ones are then undone.
    let mut done = Vec::new();
    for (new, file) in replacements.iter().zip(staged) {
        let is_last = done.len() + 1 == replacements.len();
        let old = (!is_last).then(|| fs::read(&new.target));
        if let Err(failure) = install(file, &new.target) {
            done.into_iter().for_each(restore);
            return Err(failure).with_context(|| cannot_write(new.path));
        }
        done.extend(old.map(|old| (new.target.as_path(), old)));
    }
    Ok(())
}

/// The run is failing already, so a failure here has nothing to add to its error.
fn restore((target, old): (&Path, io::Result<Vec<u8>>)) {
    let _ = match old {
        Ok(bytes) => stage(target, &bytes).and_then(|file| rename(file.into_temp_path(), target)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => fs::remove_file(target),
        Err(error) => Err(error),
    };
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{allow_replacing, read};

    /// A folder that holds only the file `kept`.
    fn folder() -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let kept = folder.path().join("kept");
        fs::write(&kept, "old").unwrap();
        (folder, kept)
    }

    fn assert_refused(outcome: Result<()>, cause: &str, kept: &Path) {
        let message = format!("{:#}", outcome.unwrap_err());
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read(kept).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder_of(kept)).unwrap().count(), 1);
    }

    #[test]
    fn one_unwritable_output_leaves_the_others_as_they_were() {
        let (folder, kept) = folder();
        for (other, cause) in [
            (folder.path().join("no/file"), "there is no folder"),
            (folder.path().join("./kept"), "two outputs have that name"),
            (folder.path().into(), "it is a folder"),
            (folder.path().join("x".repeat(300)), "cannot write"),
        ] {
            assert_refused(check_outputs([&kept, &other]), cause, &kept);
            assert_refused(write_all(&[(&kept, "new"), (&other, "new")]), cause, &kept);
        }
    }

    #[test]
    fn an_input_is_replaced_only_when_that_is_allowed() {
        let (folder, kept) = folder();
        read(&folder.path().join("./kept")).unwrap();
        assert_refused(write(&kept, b"new"), "one of the inputs", &kept);
        allow_replacing(&kept);
        write(&kept, b"new").unwrap();
        assert_eq!(fs::read(&kept).unwrap(), b"new");
    }

    #[test]
    fn a_read_only_file_is_kept() {
        let (_folder, kept) = folder();
        let mut permissions = fs::metadata(&kept).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&kept, permissions).unwrap();
        assert_refused(write(&kept, b"new"), "it is read-only", &kept);
    }

    #[test]
    fn a_failed_rename_undoes_those_before_it() {
        let (folder, kept) = folder();
        let [fresh, blocked] = ["fresh", "blocked"].map(|name| folder.path().join(name));
        fs::create_dir(&blocked).unwrap();
        let replacements = [&kept, &fresh, &blocked].map(|path| Replacement {
            path,
            target: path.clone(),
            bytes: b"new",
        });
        let outcomes = [rename, exchange].map(|install| replace_all(install, &replacements));
        fs::remove_dir(&blocked).unwrap();
        for outcome in outcomes {
            assert_refused(outcome, "blocked", &kept);
        }
    }

    #[test]
    fn a_built_file_leaves_nothing_of_the_one_that_it_replaces() {
        let (folder, kept) = folder();
        write_built(&[(&kept, "new")]).unwrap();
        assert_eq!(fs::read(&kept).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_failure_removes_the_folders_that_it_made() {
        let (folder, kept) = folder();
        let deep = folder.path().join("new/deep");
        let outputs = [(deep.join("a"), "new"), (deep.join("a"), "new")];
        assert_refused(write_into(&deep, &outputs), "two outputs", &kept);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_device_fails_before_any_file_is_replaced() {
        let (_folder, kept) = folder();
        let outputs = [(kept.as_path(), "new"), (Path::new("/dev/full"), "new")];
        assert_refused(write_all(&outputs), "cannot write /dev/full", &kept);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_is_kept_and_its_target_written() {
        let (folder, _) = folder();
        let link = folder.path().join("link");
        std::os::unix::fs::symlink("target", &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(folder.path().join("target")).unwrap(), b"new");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_log_that_is_open_as_a_stream_is_added_to() {
        use std::os::fd::AsRawFd;

        let (_folder, log) = folder();
        let open = File::open(&log).unwrap();
        let stream = PathBuf::from(format!("/dev/fd/{}", open.as_raw_fd()));
        write(&stream, b" and new").unwrap();
        assert_eq!(fs::read(&log).unwrap(), b"old and new");
    }
}
