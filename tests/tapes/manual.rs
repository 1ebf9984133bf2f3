//! The examples in the manual's pages on tapes and unit tests.
//!
//! An `asm` block that starts with a comment naming a file is saved as that file. In a `console`
//! block each command is run, and must print the lines that follow it.

use std::fs;

use crate::support::{Folder, project};

fn assert_examples_work(page: &str, least_commands: usize) {
    let text = fs::read_to_string(project(page)).unwrap();
    let folder = Folder::new();
    let mut commands = 0;
    for block in text.split("```").skip(1).step_by(2) {
        if let Some(source) = block.strip_prefix("asm\n") {
            let name = source.lines().next().unwrap().strip_prefix("; ").unwrap();
            folder.write(name, source);
        } else if let Some(session) = block.strip_prefix("console") {
            for step in session.split("\n$ ").skip(1) {
                let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                let output = folder.run(command);
                assert_eq!(
                    (output.out + &output.err).trim_end(),
                    expected.trim_end(),
                    "{command}"
                );
                commands += 1;
            }
        }
    }
    assert!(
        commands >= least_commands,
        "only {commands} commands in {page}"
    );
}

#[test]
fn the_page_on_tape_files() {
    assert_examples_work("docs/tape-files.md", 4);
}

#[test]
fn the_page_on_unit_tests() {
    assert_examples_work("docs/unit-tests.md", 3);
}
