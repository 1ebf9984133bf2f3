use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::*;
use crate::assemble::fixture::Fixture;
use crate::object::Inputs;
use crate::syntax::keyword::Block;
use crate::{Dialect, Files, Options};

fn reading(text: &str) -> (Reader, Fixture) {
    let (mut reader, mut fixture) = (Reader::default(), Fixture::new(text, Dialect::Native));
    reader
        .enter(fixture.body(), Entrance::Root, 0..0, &mut fixture.log)
        .unwrap();
    (reader, fixture)
}

fn rest(reader: &mut Reader, Fixture { grammar, log, .. }: &mut Fixture) -> Vec<String> {
    let next = || {
        reader
            .next(&Heads::new(grammar, None), log)
            .map(|(_, span)| log.trail.sources.text(span).trim().to_owned())
    };
    std::iter::from_fn(next)
        .filter(|text| !text.is_empty())
        .collect()
}

#[test]
fn statements_come_without_their_comments() {
    let (mut reader, mut fixture) = reading("; title\nstart: nop : db \";\" // why\n ret");
    assert_eq!(
        rest(&mut reader, &mut fixture),
        ["start: nop", "db \";\"", "ret"]
    );
}

#[test]
fn a_block_passes_over_a_script_within_it() {
    let (mut reader, mut fixture) = reading(" lua\n endm = \"/*\"\n endlua\n endm\n ret");
    let block = reader.block(
        &Heads::new(&fixture.grammar, None),
        &mut fixture.log,
        |keyword| keyword == Keyword::Block(Block::End),
    );
    assert!(block.unwrap().text().ends_with(b"endlua\n "));
    assert_eq!(rest(&mut reader, &mut fixture), ["ret"]);
}

/// Has no files, a clock that stands at 60 seconds, and perhaps a `SOURCE_DATE_EPOCH`.
struct World(Option<&'static str>);

impl Files for World {
    fn read(&self, _path: &Path) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn now(&self) -> SystemTime {
        UNIX_EPOCH + Duration::from_secs(60)
    }

    fn variable(&self, _name: &str) -> Option<String> {
        self.0.map(String::from)
    }
}

#[test]
fn the_time_comes_from_the_caller() {
    let time =
        |world| Library::new(&world, &Options::default(), Vec::new(), Inputs::default()).time();
    assert_eq!((time(World(None)), time(World(Some("7")))), (60, 7));
}
