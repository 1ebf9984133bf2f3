use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use zxkit_z80_asm::{
    Diagnostic, Diagnostics, Dialect, Disk, Files, Image, Instruction, Layout, Line, Location,
    MemoryFiles, Note, Object, ObjectError, Options, PlacedSection, Position, SavedFile, Severity,
    Symbol, TooLong, assemble, build, decode, disassemble, link,
};

/// A store with only the methods that the release had.
struct OneFile(&'static str);

impl Files for OneFile {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.into())
    }

    fn list(&self, _: &Path) -> Vec<OsString> {
        Vec::new()
    }
}

fn built(source: &'static str) -> Result<Image, Diagnostics> {
    let options = Options {
        dialect: Dialect::Native,
        include_paths: vec![PathBuf::from("include")],
        defines: vec![("COLOUR".to_owned(), "2".to_owned())],
        underscore_locals: false,
        ignore_case: false,
        brackets_only: false,
        directives_in_column_0: false,
        reverse_pop: false,
        syntax: String::new(),
        export_file: None,
    };
    let layout = Layout {
        memory: 0x9000..0xA000,
        scratch: 0..0,
        roots: vec!["main".into()],
        keep_all: false,
    };
    build(&["a.asm".into()], &OneFile(source), &options, &layout)
}

fn shared_between_threads<T: Send + Sync + Clone + std::fmt::Debug>(_: &T) {}

#[test]
fn an_image_answers_its_questions() {
    let image = built(" section code\nmain: ld a, COLOUR\n ret").unwrap();
    shared_between_threads(&image);
    assert_eq!(image.binary(), [0x3E, 2, 0xC9]);
    assert_eq!(image.memory()[0x9000..0x9003], image.binary());
    assert_eq!(image.stored_ranges(), [image.stored_extent()]);
    assert_eq!(image.free_ranges()[0], 0x9003..0xA000);
    assert_eq!(
        (image.entry(), image.symbol("main")),
        (Some(0x9000), Some(0x9000))
    );
    assert!(image.source_files().any(|file| file == "a.asm") && image.warnings().is_empty());

    let PlacedSection {
        name,
        file,
        address,
        size,
        stored,
        compressed,
        ..
    } = &image.sections()[0];
    assert_eq!(
        (&name[..], &file[..], *address, *size),
        ("code", "a.asm", 0x9000u16, 3u32)
    );
    assert!(*stored && !compressed);
    let is_main = |Symbol {
                       name,
                       value,
                       is_label,
                       ..
                   }: &Symbol| name == "main" && *value == 0x9000 && *is_label;
    assert!(image.symbols().iter().any(is_main));
    let Line {
        address,
        size,
        is_instruction,
        position,
        callers,
        ..
    } = &image.lines()[1];
    let Position { file, line, .. } = position;
    assert_eq!(
        (*address, *size, &file[..], *line),
        (0x9002u16, 1u32, "a.asm", 3usize)
    );
    assert!(*is_instruction && callers.is_empty());

    assert!(image.symbol_file().contains("main EQU 0x9000\n"));
    assert!(image.listing_file().contains("3E 02") && image.map_file().contains("code"));
    assert_eq!(image.tape("a", Some(0x9000)).unwrap().blocks().len(), 4);
    assert_eq!(image.snapshot(0x9000).unwrap().registers.pc, 0x9000);
}

#[test]
fn a_source_saves_files() {
    let image =
        built(" device zxspectrum48\n org 0x8000\n db 7\n savebin \"x\", 0x8000, 1").unwrap();
    let SavedFile { path, bytes, .. } = &image.saved_files(&Disk, None).unwrap()[0];
    assert_eq!((path.as_path(), &bytes[..]), (Path::new("x"), &[7][..]));
}

#[test]
fn objects_are_stored_and_linked_with_their_jumps_settled() {
    let mut files = MemoryFiles::default();
    files.insert("a.asm", " section a\nmain: jmp away");
    files.insert("b.asm", " section b, at 0xC000\naway: ret");
    let objects = ["a.asm", "b.asm"].map(|name| {
        let object = assemble(Path::new(name), &files, &Options::default()).unwrap();
        shared_between_threads(&object);
        assert!(object.warnings().is_empty());
        Object::from_bytes(&object.to_bytes()).unwrap()
    });
    assert_eq!(
        link(&objects, &Layout::default()).unwrap().binary()[..3],
        [0xC3, 0, 0xC0]
    );
    assert!(matches!(
        Object::from_bytes(b"text"),
        Err(ObjectError::NotAnObject)
    ));
}

#[test]
fn errors_have_their_parts() {
    let errors = built("twice: nop\ntwice: nop").unwrap_err();
    let error = errors.iter().next().unwrap();
    let Diagnostic {
        severity,
        message,
        location,
        notes,
        help,
        ..
    } = error;
    let Location {
        file,
        line,
        column,
        length,
        text,
        ..
    } = location.as_ref().unwrap();
    assert_eq!(
        (&file[..], *line, *column, *length, &text[..]),
        ("a.asm", 2, 1, 5, "twice: nop")
    );
    let Note {
        message: note,
        location: first,
        ..
    } = &notes[0];
    assert!(message.contains("twice") && !note.is_empty() && first.is_some() && help.is_none());
    let word = match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    };
    assert!(error.render(false).starts_with(word) && error.to_json().contains("\"line\":2"));
    assert_eq!(
        errors.render(false).trim_end(),
        errors.to_string().trim_end()
    );
    assert!(!Diagnostics::from(Diagnostic::new(Severity::Note, "mine")).is_empty());
    let _: Box<dyn std::error::Error + Send + Sync> = errors.into();
}

#[test]
fn bytes_are_disassembled() {
    let Instruction {
        text,
        length,
        target,
        tstates,
        tstates_taken,
        ..
    } = decode(&[0x10, 0xFE], 0x8000);
    assert!(text.starts_with("djnz"));
    assert_eq!(
        (length, target, tstates, tstates_taken),
        (2usize, Some(0x8000u16), 8u8, 13u8)
    );
    assert!(disassemble(&[0xC9], 0).unwrap().contains("ret"));
    let _: TooLong = disassemble(&[0, 0], 0xFFFF).unwrap_err();
}
