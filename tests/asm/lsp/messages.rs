//! Errors as one types, and their quick fixes.

use serde_json::{Value, json};

use super::client::Editor;

fn assert_one(problems: &[String], start: &str) {
    assert!(
        matches!(problems, [only] if only.starts_with(start)),
        "{problems:?}"
    );
}

#[test]
fn errors_come_and_go_with_unsaved_text() {
    let mut editor = Editor::with(&[("a.asm", "main: call draw\r\n ret\r\ndraw: ret\r\n")]);
    assert_eq!(editor.problems("a.asm"), [""; 0]);
    editor.replace("a.asm", "call draw", "call drew");
    assert_one(&editor.problems("a.asm"), "a.asm:1 drew: ");
    editor.replace("a.asm", "draw:", "drew:");
    assert_eq!(editor.problems("a.asm"), [""; 0]);
}

#[test]
fn a_suggestion_is_a_quick_fix_at_the_right_column() {
    for start in ["", "\u{FEFF}"] {
        let text = format!("{start}main: db \"é😀\", low(mian) ; ü\n lld a, 1\n");
        let mut editor = Editor::with(&[("a.asm", &text)]);
        for (marked, old, new) in [("mi|an", "mian", "main"), ("l|ld", "lld", "ld")] {
            let at = editor.position("a.asm", marked);
            let more =
                json!({ "range": { "start": at, "end": at }, "context": { "diagnostics": [] } });
            let fixes = editor.ask_at("codeAction", "a.asm", marked, more).unwrap();
            assert_eq!(
                editor.edited(&fixes[0]["edit"])["a.asm"],
                text.replace(old, new)
            );
        }
        assert_eq!(editor.definition("a.asm", "ma|in"), "a.asm:1 main");
    }
}

#[test]
fn the_linker_s_errors_appear_in_files_that_are_not_open() {
    let mut editor = Editor::with(&[
        ("draw.asm", "draw: ret\n"),
        ("main.asm", "main: jp draw\n"),
        ("zxkit.toml", "sources = ['*.asm']"),
    ]);
    editor.replace("draw.asm", "draw", "paint");
    assert_one(&editor.await_problems("main.asm", 1), "main.asm:1 draw: ");
    editor.close("draw.asm");
    editor.await_problems("main.asm", 0);
}

#[test]
fn a_fault_in_a_library_s_macro_is_also_shown_at_the_call() {
    let editor = Editor::with(&[
        ("a.asm", " include \"m.inc\"\n flag 9\n"),
        ("m.inc", "flag macro n\n set n, a\n endm\n"),
    ]);
    assert_one(&editor.problems("a.asm"), "a.asm:2 flag");
}

#[test]
fn a_file_need_not_be_on_disk_or_have_a_plain_name() {
    let mut editor = Editor::with(&[("a.asm", "")]);
    editor.open_as("new folder/é b.asm", "x: jr y\n");
    assert_one(
        &editor.problems("new folder/é b.asm"),
        "new folder/é b.asm:1 y: ",
    );
}

#[test]
fn odd_requests_get_answers_and_the_server_ends_as_the_protocol_says() {
    let mut editor = Editor::with(&[("a.asm", "é: db 'é'\n")]);
    assert!(editor.ask("textDocument/nothing", json!({})).is_err());
    assert!(
        editor
            .ask("textDocument/hover", json!({ "position": 1 }))
            .is_err()
    );
    editor.tell("textDocument/didChange", json!([]));
    for method in [
        "hover",
        "definition",
        "completion",
        "prepareRename",
        "documentHighlight",
    ] {
        for (line, character) in [(0, 1), (0, u32::MAX), (9, 0), (u32::MAX, 7)] {
            let mut params = editor.about("a.asm");
            params["position"] = json!({ "line": line, "character": character });
            editor
                .ask(&format!("textDocument/{method}"), params)
                .unwrap();
        }
    }
    assert_eq!(
        editor.ask("textDocument/documentSymbol", editor.about("absent.asm")),
        Ok(Value::Null)
    );
    editor.ask("shutdown", Value::Null).unwrap();
    assert_eq!(editor.exit(), Some(0));
    assert_eq!(Editor::with(&[("a.asm", "")]).exit(), Some(1));
}
