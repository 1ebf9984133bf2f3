//! Small sources with their expectations inline, in `cases/*.asm`.
//!
//! `;;; title` begins a case. After its source come lines that begin with `;;`:
//!
//! - `DIALECTS => 3E 01`: the bytes. DIALECTS is `all` or a list such as `native,pasmo`.
//! - `DIALECTS error 2:9 text`, or `warning`: a message, by line, column and part of its text.
//!   A dialect has to give exactly the messages listed for it, in order.
//! - `shows text`: the message above also has this when rendered.
//! - `file NAME` or `object NAME`: what follows is a file to include, or another source to link.
//! - `needs --switch`: what the real pasmo has to be told.

use std::path::PathBuf;

use zxkit_z80_asm::{
    Diagnostics, Dialect, Image, Layout, MemoryFiles, Object, Severity, assemble, build, link,
};

use crate::{DIALECTS, hex, in_project, options};

#[derive(Default)]
pub struct Case {
    pub title: String,
    /// The main source first.
    pub files: Vec<(String, String)>,
    pub objects: Vec<PathBuf>,
    pub bytes: Vec<(Dialect, Vec<u8>)>,
    messages: Vec<Message>,
    pub switches: String,
}

struct Message {
    dialects: Vec<Dialect>,
    severity: Severity,
    place: String,
    text: String,
    shows: Vec<String>,
}

pub fn all() -> Vec<Case> {
    let mut paths: Vec<PathBuf> = in_project("tests/asm/cases")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.sort();
    let texts = paths
        .iter()
        .map(|path| std::fs::read_to_string(path).unwrap());
    texts
        .flat_map(|text| {
            text.split(";;; ")
                .skip(1)
                .map(Case::parse)
                .collect::<Vec<_>>()
        })
        .collect()
}

impl Case {
    fn parse(text: &str) -> Self {
        let (title, body) = text.trim_end().split_once('\n').unwrap();
        let mut case = Self {
            title: title.into(),
            ..Self::default()
        };
        case.annotate("object main.asm");
        for line in body.lines() {
            match line.strip_prefix(";; ") {
                Some(annotation) => case.annotate(annotation),
                None => case.files.last_mut().unwrap().1 += &format!("{line}\n"),
            }
        }
        case
    }

    fn annotate(&mut self, annotation: &str) {
        let (first, rest) = annotation.split_once(' ').unwrap();
        match first {
            "file" | "object" => {
                self.files.push((rest.into(), String::new()));
                self.objects
                    .extend((first == "object").then(|| rest.into()));
            }
            "shows" => self.messages.last_mut().unwrap().shows.push(rest.into()),
            "needs" => self.switches = rest.into(),
            "all" => self.annotate(&format!("native,pasmo,sjasmplus {rest}")),
            _ => {
                let dialects = first
                    .split(',')
                    .map(|name| DIALECTS.iter().find(|known| known.0 == name).unwrap().1);
                if let Some(bytes) = rest.strip_prefix("=>") {
                    return self
                        .bytes
                        .extend(dialects.map(|dialect| (dialect, hex(bytes))));
                }
                let [severity, place, text] = rest.splitn(3, ' ').collect::<Vec<_>>()[..] else {
                    panic!("{annotation}")
                };
                let severity = if severity == "error" {
                    Severity::Error
                } else {
                    Severity::Warning
                };
                self.messages.push(Message {
                    dialects: dialects.collect(),
                    severity,
                    place: place.into(),
                    text: text.into(),
                    shows: Vec::new(),
                });
            }
        }
    }

    pub fn memory_files(&self) -> MemoryFiles {
        let mut files = MemoryFiles::default();
        self.files
            .iter()
            .for_each(|(name, text)| files.insert(name, text.as_str()));
        files
    }

    /// The objects after a trip through their file format.
    pub fn stored_objects(&self, dialect: Dialect) -> Result<Vec<Vec<u8>>, Diagnostics> {
        let object = |path: &PathBuf| assemble(path, &self.memory_files(), &options(dialect));
        self.objects
            .iter()
            .map(|path| Ok(object(path)?.to_bytes()))
            .collect()
    }

    fn check(&self, dialect: Dialect) -> Result<(), String> {
        let bytes = self
            .bytes
            .iter()
            .find(|expected| expected.0 == dialect)
            .map(|expected| &expected.1);
        let expected: Vec<&Message> = self
            .messages
            .iter()
            .filter(|message| message.dialects.contains(&dialect))
            .collect();
        if bytes.is_none() && expected.is_empty() {
            return Ok(());
        }
        let outcome = build(
            &self.objects,
            &self.memory_files(),
            &options(dialect),
            &Layout::default(),
        );
        let messages = outcome
            .as_ref()
            .map_or_else(|errors| errors, Image::warnings);
        let agree = messages.iter().count() == expected.len()
            && messages.iter().zip(expected).all(|(given, wanted)| {
                let place = given
                    .location
                    .as_ref()
                    .map(|at| format!("{}:{}", at.line, at.column));
                (given.severity, place.as_ref()) == (wanted.severity, Some(&wanted.place))
                    && given.message.contains(&wanted.text)
                    && wanted
                        .shows
                        .iter()
                        .all(|text| given.render(false).contains(text))
            });
        let given = outcome.as_ref().ok().map(Image::binary);
        if agree && bytes.is_none_or(|bytes| Some(bytes) == given.as_ref()) {
            return Ok(());
        }
        Err(format!(
            "=== {} ({dialect:?}) gave {given:02X?}\n{messages}",
            self.title
        ))
    }
}

#[test]
fn every_case_gives_its_bytes_and_messages() {
    let cases = all();
    assert!(
        cases.len() > 100
            && cases
                .iter()
                .all(|case| case.bytes.len() + case.messages.len() > 0)
    );
    let outcomes = cases
        .iter()
        .flat_map(|case| DIALECTS.map(|(_, dialect)| case.check(dialect)));
    let failures: Vec<String> = outcomes.filter_map(Result::err).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn object_files_link_to_the_same_bytes_and_listing() {
    for case in all() {
        for (dialect, bytes) in case
            .bytes
            .iter()
            .filter(|(dialect, _)| *dialect == Dialect::Native || case.objects.len() == 1)
        {
            let stored = case.stored_objects(*dialect).unwrap();
            let objects: Vec<Object> = stored
                .iter()
                .map(|bytes| Object::from_bytes(bytes).unwrap())
                .collect();
            let linked = link(&objects, &Layout::default()).unwrap();
            let direct = build(
                &case.objects,
                &case.memory_files(),
                &options(*dialect),
                &Layout::default(),
            )
            .unwrap();
            assert_eq!(&linked.binary(), bytes, "{}", case.title);
            assert_eq!(
                (linked.listing_file(), linked.symbol_file()),
                (direct.listing_file(), direct.symbol_file())
            );
        }
    }
}
