//! What can be launched.

use serde_json::json;

use super::client::{Client, text};
use super::{BANKED, GAME};
use crate::support::zxkit;

#[test]
fn tapes_and_snapshots_find_their_debug_information() {
    for (source, line, stack) in [
        (GAME, 16, "add_one:16 < draw:13 < main:7"),
        (BANKED, 18, "picture:18 < main:8"),
    ] {
        for (output, options) in [
            ("game.tap", ""),
            ("game.tzx", "--autostart"),
            ("game.z80", ""),
        ] {
            let mut client = Client::new(&[("src/game.asm", source), ("out/keep", "")]);
            let command =
                format!("asm src/game.asm -o out/{output} {options} --debug out/game.dbg");
            assert_eq!(zxkit(client.folder.path(), &command).status, 0);
            client.enter(json!({"program": format!("out/{output}")}));
            assert!(client.stack().starts_with("main:"), "{output}");
            let set = client.break_in("src/game.asm", json!([{"line": line}]));
            assert!(
                text(&set[0]["source"]["path"]).ends_with("game.asm"),
                "{set}"
            );
            assert_eq!(client.to("continue"), stack, "{output}");
        }
    }
}

#[test]
fn a_tape_with_no_symbols_stops_at_its_machine_code() {
    let mut client = Client::new(&[("game.asm", GAME)]);
    zxkit(client.folder.path(), "asm game.asm -o game.tap");
    client.enter(json!({"program": "game.tap"}));
    assert_eq!(client.to("next"), "0x8002:0");
    assert_eq!(client.to("stepIn"), "0x800B:0 < 0x8002:0");
}

#[test]
fn a_project_gives_the_sources_dialect_and_machine() {
    for program in ["zxkit.toml", "src/draw.asm"] {
        let mut client = Client::new(&[
            (
                "zxkit.toml",
                "version = 1\nsources = [\"src/main.asm\"]\ndialect = \"sjasmplus\"\nmachine = \"plus3\"\n",
            ),
            (
                "src/main.asm",
                " org $8000\nstart: call gfx.draw\n jr $\n include \"draw.asm\"\n",
            ),
            (
                "src/draw.asm",
                " module gfx\ndraw: ld b, ROWS\n.row: djnz .row\n ret\nROWS equ 8\n endmodule\n",
            ),
        ]);
        client.enter(json!({"program": program}));
        client.break_in(
            "src/draw.asm",
            json!([{"line": 3, "condition": "b == ROWS / 2"}]),
        );
        assert_eq!(client.to("continue"), "gfx.draw:3 < start:2");
        assert_eq!(client.value("pc == .row"), "-1");
        assert_eq!(client.variable("Paging", "port 0x1FFD")["value"], "0x04");
    }
}

#[test]
fn expressions_are_in_the_programs_dialect() {
    for (dialect, value) in [("pasmo", "17"), ("sjasmplus", "24"), ("native", "24")] {
        let mut client = Client::new(&[("game.asm", " org 40000\nstart: jr start\n end start\n")]);
        client.enter(json!({"program": "game.asm", "dialect": dialect, "machine": 128}));
        assert_eq!(
            (&*client.stack(), &*client.value("1+2<<3")),
            ("start:2", value)
        );
    }
}

#[test]
fn breakpoints_may_come_before_the_launch_and_keys_are_typed() {
    let source = " org 0x8000\nmain: ld a, 0xFD\n in a, (0xFE)\n rra\n jr c, main\n ret\n";
    let mut client = Client::new(&[("game.asm", source)]);
    client.event("initialized");
    assert_eq!(client.break_at(json!([{"line": 6}]))[0]["verified"], false);
    client.ask("configurationDone", json!({}));
    client.ask(
        "launch",
        json!({"program": "game.asm", "keys": "a", "rom": false}),
    );
    assert_eq!(client.event("breakpoint")["breakpoint"]["verified"], true);
    assert_eq!(client.event("stopped")["reason"], "breakpoint");
    client.ask("continue", json!({}));
    client.event("terminated");
}

#[test]
fn a_launch_that_fails_says_why() {
    let mut client = Client::new(&[
        ("bad.asm", " ld a, nowhere\n"),
        ("banked/game.asm", BANKED),
        ("empty.tap", ""),
    ]);
    for (arguments, cause) in [
        (json!({}), "needs `program`"),
        (json!({"program": "absent.asm"}), "absent.asm"),
        (json!({"program": "bad.asm"}), "cannot find `nowhere`"),
        (json!({"program": "empty.tap"}), "the file is empty"),
        (
            json!({"program": "banked/game.asm", "machine": "48"}),
            "48K",
        ),
        (
            json!({"program": "banked/game.asm", "machine": "zx81"}),
            "zx81",
        ),
        (
            json!({"program": "banked/game.asm", "dialect": "tasm"}),
            "tasm",
        ),
        (
            json!({"program": "banked/game.asm", "keys": "{"}),
            "never closed",
        ),
    ] {
        let message = client.refusal("launch", arguments);
        assert!(message.contains(cause), "{message}");
    }
    assert!(
        client
            .refusal("next", json!({}))
            .contains("before a program is launched")
    );
}

#[test]
fn the_games_can_be_debugged_from_their_project() {
    let mut client = Client::new(&[]);
    client.enter(json!({"program": concat!(env!("CARGO_MANIFEST_DIR"), "/z80src/zxkit.toml")}));
    let start = client.stack();
    assert!(start.starts_with("main:"), "{start}");
    for _ in 0..20 {
        assert_eq!(client.go("stepIn"), "step");
    }
    assert_eq!(client.to("reverseContinue"), start);
}
