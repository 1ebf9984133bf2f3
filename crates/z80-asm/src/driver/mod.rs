//! Runs the assembler and the linker in turn. Neither of them calls the other.

mod relax;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use zxkit_z80_debug::DebugInfo;

use crate::assemble::{self, Options, Setup};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::dialect::Dialect;
use crate::link::{Attempt, Image, Layout, Packing, lay_out};
use crate::object::Object;
use crate::source::Files;
use relax::Relaxation;

/// Assembles one source file and all that it includes.
pub fn assemble(path: &Path, files: &dyn Files, options: &Options) -> Result<Object, Diagnostics> {
    let object = assemble_anyway(&[path.to_owned()], files, options);
    if object.warnings().has_errors() {
        Err(object.warnings().clone())
    } else {
        Ok(object)
    }
}

/// Assembles files as one source. The object holds any errors, among its [`Object::warnings`].
pub fn assemble_anyway(paths: &[PathBuf], files: &dyn Files, setup: impl Into<Setup>) -> Object {
    let mut setup = setup.into();
    setup.link = Some(|object| link(&[object], &Layout::default()).ok());
    assemble::run(paths, files, &setup)
}

fn is_incomplete(Object(unit): &Object) -> bool {
    unit.incomplete
}

fn assemble_again(object: &Object, long_jumps: BTreeSet<u32>) -> Result<Object, Diagnostics> {
    let again = assemble::run_again(object, long_jumps);
    if is_incomplete(&again) {
        Err(again.warnings().clone())
    } else {
        Ok(again)
    }
}

/// Joins objects into a program.
pub fn link(objects: &[Object], layout: &Layout) -> Result<Image, Diagnostics> {
    settle(objects, layout, Packing::Real).image.checked()
}

/// Lays the objects out until no `jmp` changes its length.
fn settle(objects: &[Object], layout: &Layout, packing: Packing) -> Attempt {
    let mut relaxation = Relaxation::new(objects);
    loop {
        let rooms = relaxation.rooms();
        let mut attempt = lay_out(&relaxation.objects, rooms, layout, packing);
        match relaxation.adjust(&attempt) {
            Ok(true) => continue,
            Ok(false) => {}
            Err(errors) => attempt.image.set_messages(errors),
        }
        return attempt;
    }
}

/// All that is known after a build, whether or not it succeeded.
pub struct Analysis {
    /// The errors, warnings and notes.
    pub diagnostics: Diagnostics,
    /// The program, unless there are errors.
    pub image: Option<Image>,
    /// As much as could be worked out.
    pub debug: DebugInfo,
}

/// Joins objects that may hold errors.
pub fn link_anyway(objects: &[Object], layout: &Layout) -> Analysis {
    let image = attempt(objects, layout, Packing::Real);
    Analysis {
        diagnostics: image.warnings().clone(),
        debug: image.debug_info(),
        image: image.checked().ok(),
    }
}

/// The same for the messages alone. There is no image, and the debug information has only files.
pub fn check_anyway(objects: &[Object], layout: &Layout, packing: Packing) -> Analysis {
    let image = attempt(objects, layout, packing);
    Analysis {
        diagnostics: image.warnings().clone(),
        debug: image.debug_files(),
        image: None,
    }
}

fn attempt(objects: &[Object], layout: &Layout, packing: Packing) -> Image {
    let mut readable = objects.to_vec();
    readable.retain(|Object(unit)| !unit.sources.contexts.is_empty());
    let mut image = settle(&readable, layout, packing).image;
    // What the linker makes of half a source would only bury the real errors.
    if objects.iter().any(is_incomplete) {
        image.set_messages(messages_of(objects));
    } else if image.is_placed() {
        image.warn_of_open_endings();
    }
    image
}

fn messages_of(objects: &[Object]) -> Diagnostics {
    let mut all = Diagnostics::default();
    (objects.iter()).for_each(|object| all.append(object.warnings()));
    all
}

/// Assembles and links, reporting the errors of both stages together.
///
/// Each native source is an object. In the other dialects, which know no linker, the files are
/// read one after another as one source.
pub fn build(
    paths: &[PathBuf],
    files: &dyn Files,
    options: &Options,
    layout: &Layout,
) -> Result<Image, Diagnostics> {
    build_with(paths, files, &options.into(), layout)
}

/// As [`build`], with more to choose.
pub fn build_with(
    paths: &[PathBuf],
    files: &dyn Files,
    setup: &Setup,
    layout: &Layout,
) -> Result<Image, Diagnostics> {
    let together = if setup.options.dialect == Dialect::Native {
        1
    } else {
        paths.len().max(1)
    };
    let objects: Vec<Object> = paths
        .chunks(together)
        .map(|paths| assemble_anyway(paths, files, setup.clone()))
        .collect();
    let mut outcome = match objects.iter().any(is_incomplete) {
        true => Err(messages_of(&objects)),
        false => link(&objects, layout),
    };
    if let (Err(errors), [object], [_]) = (&mut outcome, &objects[..], paths)
        && object.warnings().may_be_foreign
    {
        suggest_dialect(errors, paths, files, &setup.options, layout);
    }
    outcome
}

/// Names the flag, if a source that has failed without one builds with it.
fn suggest_dialect(
    errors: &mut Diagnostics,
    paths: &[PathBuf],
    files: &dyn Files,
    options: &Options,
    layout: &Layout,
) {
    // To pasmo, a misspelt instruction is a label; that is no reason to turn to it.
    let has_advice = |help: &String| help.contains("--dialect") || help.starts_with("did you mean");
    let is_explained = |message: &Diagnostic| {
        message.severity != Severity::Error || message.help.as_ref().is_some_and(has_advice)
    };
    if errors.iter().all(is_explained) {
        return;
    }
    let builds = |&dialect: &Dialect| {
        let options = Options {
            dialect,
            ..options.clone()
        };
        // A warning there, such as of running past the end of memory, is most likely the same fault.
        build(paths, files, &options, layout).is_ok_and(|image| {
            image
                .warnings()
                .iter()
                .all(|message| message.severity == Severity::Note)
        })
    };
    for dialect in Dialect::OTHERS.into_iter().filter(builds) {
        errors.note_on_first_error(format!("{}, with which it assembles", dialect.advice()));
    }
}
