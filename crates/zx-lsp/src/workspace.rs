//! The open files, and the programs that they belong to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use zxkit_z80_asm::{Files, Options};
use zxkit_zx_build::project::{self, Program, Project, ProjectError, is_test_name};

use crate::build::{Assembler, Build, Depth};
use crate::features::problems::{self, Problem};
use crate::snapshot::{Snapshot, View};
use crate::store::{Disk, Store};
use crate::text::{self, Range};

/// How many programs one search may add, in a folder that has hundreds of examples.
const MOST_IN_BACKGROUND: usize = 100;
/// A file that is in no folder of the editor's belongs to the nearest that has one of these.
const TOP_MARKS: [&str; 3] = [".git", "Makefile", "makefile"];

#[derive(Clone)]
pub(crate) struct Workspace<'a> {
    store: Store<'a>,
    assembler: Assembler,
    folders: Vec<PathBuf>,
    builds: Vec<Build>,
    /// Those from before the programs were worked out again, which are likely to come back.
    spare_builds: Vec<Build>,
    projects: BTreeMap<PathBuf, Result<Project, ProjectError>>,
    /// What makes up each program may have changed.
    is_unsettled: bool,
    last_edited: Option<PathBuf>,
}

impl<'a> Workspace<'a> {
    /// All paths are absolute and normalised.
    pub fn new(disk: &'a dyn Disk, folders: Vec<PathBuf>) -> Self {
        Self {
            store: Store::new(disk),
            assembler: Assembler::default(),
            folders,
            builds: Vec::new(),
            spare_builds: Vec::new(),
            projects: BTreeMap::new(),
            is_unsettled: true,
            last_edited: None,
        }
    }

    pub fn open(&mut self, path: &Path, text: &str) {
        self.is_unsettled |= !self.is_watched(path);
        self.set_text(path, text.as_bytes().into());
    }

    /// With no range, the text is the whole file.
    pub fn edit(&mut self, path: &Path, range: Option<Range>, text: &str) {
        let Some(old) = self.store.open.get(path) else {
            return;
        };
        let new = range.map_or_else(|| text.into(), |range| text::edited(old, [(range, text)]));
        self.set_text(path, new.into());
    }

    fn set_text(&mut self, path: &Path, text: Rc<[u8]>) {
        self.store.open.insert(path.into(), text);
        self.is_unsettled |= Project::is_project_file(path);
        self.last_edited = Some(path.into());
        self.look_again();
    }

    pub fn close(&mut self, path: &Path) {
        self.store.open.remove(path);
        self.disk_changed();
    }

    pub fn change_folders(&mut self, removed: &[PathBuf], added: Vec<PathBuf>) {
        self.folders.retain(|folder| !removed.contains(folder));
        self.folders.extend(added);
        self.disk_changed();
    }

    pub fn disk_changed(&mut self) {
        self.is_unsettled = true;
        self.look_again();
    }

    fn look_again(&mut self) {
        self.store.forget_disk();
        self.builds.iter_mut().for_each(|it| it.check(&self.store));
    }

    /// Takes one step towards the messages of the program that is being edited, and after that, if
    /// the user has `paused`, towards all the others. Gives false if there was nothing to do.
    pub fn work(&mut self, paused: bool) -> bool {
        if self.is_unsettled {
            self.settle();
            return true;
        }
        let edited = self.last_edited.as_ref().and_then(|path| self.owner(path));
        let urgent = edited.map(|index| (index, Depth::Quick));
        let all = edited.into_iter().chain(0..self.builds.len());
        let later = all.filter(|_| paused).map(|index| (index, Depth::Messages));
        let is_due = |&(index, depth): &(usize, Depth)| {
            !self.builds[index].reaches(depth) && !self.builds[index].is_background
        };
        if let Some((index, depth)) = urgent.into_iter().chain(later).find(is_due) {
            self.builds[index].current(depth, &mut self.assembler, &self.store);
            return true;
        }
        let orphan = self
            .open_sources()
            .into_iter()
            .find(|path| !self.is_watched(path));
        orphan.map(|path| self.watch(&path)).is_some()
    }

    /// Whether the messages for a file are for its present text.
    pub fn is_checked(&self, path: &Path) -> bool {
        let is_built = || {
            self.is_watched(path)
                && self
                    .owner(path)
                    .is_some_and(|index| !self.builds[index].is_stale)
        };
        !self.is_unsettled && (Project::is_project_file(path) || is_built())
    }

    pub fn problems(&self) -> BTreeMap<PathBuf, Vec<Problem>> {
        let mut all = BTreeMap::<_, Vec<Problem>>::new();
        let mut add = |path: &PathBuf, problem: &Problem| {
            let known = all.entry(path.clone()).or_default();
            if !known
                .iter()
                .any(|it| it.range == problem.range && it.message == problem.message)
            {
                known.push(problem.clone());
            }
        };
        for error in self.projects.values().filter_map(|it| it.as_ref().err()) {
            add(&error.path, &problems::of_project(error, &self.store));
        }
        for build in self.builds.iter().filter(|it| !it.is_background) {
            for (path, problem) in build.snapshot.iter().flat_map(|it| &it.problems) {
                if !build.is_stale || self.last_edited.as_ref() != Some(path) {
                    add(path, problem);
                }
            }
        }
        all
    }

    /// A file as its own program sees it.
    pub fn view(&mut self, path: &Path) -> Option<View> {
        if self.is_unsettled {
            self.settle();
        }
        if Project::is_project_file(path) || self.store.contents(path).is_none() {
            return None;
        }
        let known = self
            .owner(path)
            .and_then(|index| View::new(self.current(index), path));
        known.or_else(|| {
            let index = self.adopt(path);
            View::new(self.current(index), path)
        })
    }

    /// Every program in the editor's folders that can have some text in it, in any letter case.
    pub fn programs_with(&mut self, text: &str) -> Vec<Rc<Snapshot>> {
        self.look_again();
        if self.is_unsettled {
            self.settle();
        }
        let mut folders: BTreeSet<PathBuf> = self.folders.iter().cloned().collect();
        folders.extend(self.open_sources().iter().map(|path| self.top_folder(path)));
        let sources: BTreeSet<_> = folders
            .iter()
            .flat_map(|it| project::sources_in(it, &self.store))
            .collect();
        (0..self.builds.len()).for_each(|index| drop(self.current(index)));
        let (before, wanted) = (self.builds.len(), text.to_lowercase());
        for path in sources {
            let has_text = |bytes: Rc<[u8]>| {
                project::decode_text(&bytes)
                    .to_lowercase()
                    .contains(&wanted)
            };
            if self.builds.len() < before + MOST_IN_BACKGROUND
                && !self.builds.iter().any(|it| it.has(&path))
                && self.store.contents(&path).is_some_and(has_text)
            {
                self.adopt(&path);
            }
        }
        (0..self.builds.len())
            .map(|index| self.current(index))
            .collect()
    }

    /// What each of [`Self::programs_with`] would be if files had these edits.
    pub fn programs_after(
        &self,
        edits: &BTreeMap<PathBuf, Vec<Range>>,
        text: &str,
    ) -> Vec<Rc<Snapshot>> {
        let mut trial = self.clone();
        for (path, ranges) in edits {
            let old =
                zxkit_z80_asm::language::decode(&trial.store.contents(path).unwrap_or_default());
            let mark = if self.store.has_mark(path) {
                text::MARK
            } else {
                ""
            };
            let old = [mark.as_bytes(), &old].concat();
            let new = text::edited(&old, ranges.iter().map(|&range| (range, text)));
            trial.store.open.insert(path.clone(), new.into());
        }
        trial.look_again();
        (0..trial.builds.len())
            .map(|index| trial.current(index))
            .collect()
    }

    fn current(&mut self, index: usize) -> Rc<Snapshot> {
        self.builds[index].current(Depth::Full, &mut self.assembler, &self.store)
    }

    fn open_sources(&self) -> Vec<PathBuf> {
        let sources = self
            .store
            .open
            .keys()
            .filter(|it| !Project::is_project_file(it));
        sources.cloned().collect()
    }

    /// A program's files are best seen without its tests.
    fn owner(&self, path: &Path) -> Option<usize> {
        let owners = (0..self.builds.len()).filter(|&index| self.builds[index].has(path));
        owners.min_by_key(|&index| {
            (
                self.builds[index].is_background,
                self.builds[index].test.is_some(),
            )
        })
    }

    /// Works out afresh which programs there are.
    fn settle(&mut self) {
        self.is_unsettled = false;
        self.spare_builds = std::mem::take(&mut self.builds);
        self.spare_builds.retain(|it| it.guests.is_empty());
        self.projects.clear();
        let at_top = self.folders.iter().map(|it| it.join(Project::FILE_NAME));
        let open = self
            .store
            .open
            .keys()
            .filter(|it| it.ends_with(Project::FILE_NAME));
        for path in at_top.chain(open.cloned()).collect::<Vec<_>>() {
            if self.store.contents(&path).is_some() {
                self.load_project(&path);
            }
        }
        self.builds
            .iter_mut()
            .for_each(|it| it.is_background = false);
        for path in self.open_sources() {
            self.watch(&path);
        }
        self.spare_builds.clear();
    }

    /// Whether a file is in a program whose messages are shown.
    fn is_watched(&self, path: &Path) -> bool {
        self.builds
            .iter()
            .any(|it| it.has(path) && !it.is_background)
    }

    /// Has the messages of a file's program shown, and those of the rest of its project.
    fn watch(&mut self, path: &Path) {
        let known = self.builds.len();
        let index = self.adopt(path);
        self.builds[index].is_background = false;
        self.builds[known..]
            .iter_mut()
            .for_each(|it| it.is_background = false);
    }

    fn load_project(&mut self, path: &Path) -> Option<Project> {
        if !self.projects.contains_key(path) {
            let project = Project::load(path, &self.store);
            for program in project.iter().flat_map(|it| &it.programs) {
                self.add(Build::new(program.clone(), None));
            }
            self.projects.insert(path.into(), project);
        }
        self.projects[path].clone().ok()
    }

    fn add(&mut self, build: Build) -> usize {
        self.builds
            .iter()
            .position(|it| it.is_same(&build))
            .unwrap_or_else(|| {
                let spare = self.spare_builds.iter().position(|it| it.is_same(&build));
                let mut build = spare.map_or(build, |index| self.spare_builds.swap_remove(index));
                build.is_background = true;
                self.builds.push(build);
                self.builds.len() - 1
            })
    }

    /// Finds or makes the build that a file belongs to.
    fn adopt(&mut self, path: &Path) -> usize {
        let found = path.parent().and_then(|it| Project::find(it, &self.store));
        let project = found.and_then(|path| self.load_project(&path));
        // What a program includes is known only once it is built.
        let mut unbuilt = 0..self.builds.len();
        loop {
            if let Some(index) = self.owner(path) {
                self.current(index);
                if self.builds[index].has(path) {
                    return index;
                }
            }
            match unbuilt.find(|&index| self.builds[index].is_stale && !is_test_name(path)) {
                Some(index) => drop(self.current(index)),
                None => break,
            }
        }
        let test = is_test_name(path).then(|| path.to_owned());
        let index = self.add(Build::new(self.program_for(path, project.as_ref()), test));
        self.current(index);
        if !self.builds[index].has(path) {
            self.builds[index].guests.insert(path.into());
            self.builds[index].is_stale = true;
        }
        index
    }

    /// For a file that no known program reads.
    fn program_for(&self, path: &Path, project: Option<&Project>) -> Program {
        let tested = project::tested_by(path).filter(|it| self.store.contents(it).is_some());
        let subject = tested.as_deref().unwrap_or(path);
        let Some(project) = project else {
            return Program::guess(
                subject,
                &self.top_folder(path),
                &self.store,
                &Options::default(),
            );
        };
        let near = project.program_near(path);
        if is_test_name(path) && (tested.is_none() || near.sources.iter().any(|it| it == subject)) {
            return near.clone();
        }
        let guess = Program::guess(subject, project.folder(), &self.store, &near.options);
        let is_stated = |it: &&Program| {
            guess
                .sources
                .iter()
                .all(|source| it.sources.contains(source))
        };
        project
            .programs
            .iter()
            .find(is_stated)
            .cloned()
            .unwrap_or(guess)
    }

    fn top_folder(&self, path: &Path) -> PathBuf {
        let parent = path.parent().unwrap_or(path);
        let is_marked = |folder: &&Path| {
            self.store
                .list(folder)
                .iter()
                .any(|name| TOP_MARKS.iter().any(|it| name == it))
        };
        let opened = parent
            .ancestors()
            .find(|it| self.folders.iter().any(|folder| folder == it));
        (opened
            .or_else(|| parent.ancestors().take(4).find(is_marked))
            .unwrap_or(parent))
        .into()
    }
}
