//! The examples in docs/workbench.md, run as they are printed.

use std::fs;

use crate::support::zxkit;

#[test]
fn the_workbench_examples_print_what_the_manual_shows() {
    let manual = include_str!("../../docs/workbench.md").replace("\r\n", "\n");
    let folder = tempfile::tempdir().unwrap();
    let mut commands = 0;
    for block in manual.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "asm" {
            let name = text.split([' ', ':']).nth(1).unwrap();
            fs::write(folder.path().join(name), text).unwrap();
        }
        for example in format!("\n{text}").split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let printed = match command.split_once(' ').unwrap() {
                ("cat", name) => fs::read_to_string(folder.path().join(name)).unwrap(),
                ("zxkit", arguments) => {
                    let run = zxkit(folder.path(), arguments);
                    let fails = shown.starts_with("error: ");
                    assert_eq!(run.status, i32::from(fails), "{command}: {}", run.notes);
                    if fails { run.notes } else { run.output }
                }
                _ => panic!("cannot run {command}"),
            };
            assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
            commands += 1;
        }
    }
    assert!(commands >= 6);
}
