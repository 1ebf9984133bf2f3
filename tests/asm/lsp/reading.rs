//! Hover, inlay hints, outlines and completion.

use serde_json::{Value, json};

use super::client::Editor;

const SOURCE: &str = "        struct  SPRITE
x       db      0
shape   dw      0
        ends
pause   macro   turns
        ld      b, turns
.wait:  djnz    .wait
        endm
        section code
main:   ld      a, bank(tune)
.loop:  pause   3               ; ü
        add     a, (ix + 1) : ret z
        jr      .loop

        module  sound
        section music, bank 3
; Play a tune.
; uses: ```a```
@tune:  ldir
stop:   ret
        endmodule
";

fn assert_has(text: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn hover_tells_of_symbols_and_instructions() {
    let mut editor = Editor::with(&[("a.asm", SOURCE)]);
    let banner = "````text\nPlay a tune.\nuses: ```a```\n````";
    assert_has(
        &editor.hover("a.asm", "bank(t|une"),
        &["label at 0xC000 (49152), bank 3", banner],
    );
    assert_has(
        &editor.hover("a.asm", "|shape"),
        &["SPRITE.shape", "field at 0x01 (1)"],
    );
    assert_has(
        &editor.hover("a.asm", "|pause   3"),
        &["pause macro turns", "4 bytes, 15/20 T-states"],
    );
    let flags = "Flags: S, Z, H, C by the result; P/V is overflow; N cleared";
    assert_has(
        &editor.hover("a.asm", "a|dd"),
        &["`DD 86 01`", "19 T-states", flags],
    );
    assert_has(
        &editor.hover("a.asm", "r|et z"),
        &["`C8`", "11 T-states if taken, and 5 if not", "all kept"],
    );
    assert_has(
        &editor.hover("a.asm", "|ldir"),
        &["21 T-states while it repeats, then 16"],
    );
}

#[test]
fn each_line_of_code_has_its_t_states_at_its_end() {
    let mut editor = Editor::with(&[("a.asm", SOURCE)]);
    let mut params = editor.about("a.asm");
    params["range"] =
        json!({ "start": { "line": 0, "character": 0 }, "end": editor.position("a.asm", "|stop") });
    let hints = editor.ask("textDocument/inlayHint", params).unwrap();
    let expected = [
        ("b, turns|", "7"),
        ("djnz    .wait|", "8/13"),
        ("(tune)|", "7"),
        ("ü|", "15/20"),
        ("ret z|", "24/30"),
        ("jr      .loop|", "12"),
        ("ldir|", "16/21"),
        ("stop:   ret|", "10"),
    ];
    let expected = expected.map(|(marked, time)| json!({ "position": editor.position("a.asm", marked), "label": format!("{time} T"), "paddingLeft": true }));
    assert_eq!(hints, json!(expected));
}

fn outline(symbols: &Value) -> String {
    let entry = |it: &Value| {
        let [first, last] =
            ["start", "end"].map(|end| it["range"][end]["line"].as_u64().unwrap() + 1);
        format!(
            "{} {first}-{last}({})",
            it["name"].as_str().unwrap(),
            outline(&it["children"])
        )
        .replace("()", "")
    };
    symbols
        .as_array()
        .unwrap()
        .iter()
        .map(entry)
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn symbols_are_nested_in_the_outline_and_found_by_a_few_letters() {
    let mut editor = Editor::with(&[("a.asm", SOURCE), ("other/b.asm", "stopper: ret")]);
    let symbols = editor
        .ask("textDocument/documentSymbol", editor.about("a.asm"))
        .unwrap();
    assert_eq!(
        outline(&symbols),
        "SPRITE 1-4(x 2-2, shape 3-3), pause 5-8(.wait 7-8), main 10-13(.loop 11-13), sound 15-21(tune 19-19, stop 20-21)"
    );
    let found = editor
        .ask("workspace/symbol", json!({ "query": "STO" }))
        .unwrap();
    let places: Vec<_> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["location"].clone())
        .collect();
    assert_eq!(
        editor.locations(&json!(places)),
        ["a.asm:20 stop", "other/b.asm:1 stopper"]
    );
}

#[test]
fn completion_offers_what_fits_a_half_typed_line() {
    let mut editor = Editor::with(&[("a.asm", SOURCE)]);
    for (line, typed, offered, withheld) in [
        ("jr      .loop", "dj", "djnz", "main"),
        ("jr      .loop", "DJ", "DJNZ", "djnz"),
        (
            "jr      .loop",
            "",
            "pause incbin SPRITE ld",
            "main nextreg",
        ),
        (
            "jr      .loop",
            "call ",
            "main .loop sound.stop tune SPRITE.x hl",
            "pause ld stop .wait",
        ),
        ("jr      .loop", "jr nz, .", ".loop", "main"),
        ("jr      .loop", "ld a, (ix + SPRITE.", "x shape", "main"),
        ("jr      .loop", "call sound.s", "stop", "shape"),
        ("jr      .loop", "nop : pa", "pause", "SPRITE.shape"),
        ("jr      .loop", "nop ; ma", "", "main"),
        ("stop:   ret", "stop: jp ", "stop main", ".loop"),
        ("ld      b, turns", "ld b, ", "turns .wait", ".loop"),
    ] {
        let typed = format!("{typed}  \t");
        editor.replace("a.asm", line, &typed);
        let found = editor.completions("a.asm", &typed.replace("  \t", "|  \t"));
        let has = |word| found.iter().any(|it| it == word);
        assert!(
            offered.split_whitespace().all(has) && !withheld.split(' ').any(has),
            "{typed}: {found:?}"
        );
        editor.replace("a.asm", &typed, line);
    }
}

#[test]
fn the_vs_code_grammar_knows_every_operation() {
    let grammar =
        std::fs::read_to_string(crate::in_project("editors/vscode/syntaxes/z80.json")).unwrap();
    let known: Vec<_> = grammar.split(['|', ':', ')']).collect();
    let mut editor = Editor::with(&[
        ("a.asm", " \n"),
        ("zxkit.toml", "sources = 'a.asm'\nzxnext = 'cspect'"),
    ]);
    let mut offered = editor.completions("a.asm", " |");
    assert!(offered.len() > 150, "{offered:?}");
    offered.retain(|word| !known.contains(&word.trim_start_matches('.')));
    assert_eq!(offered, [""; 0]);
}
