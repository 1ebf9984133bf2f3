//! Breakpoints and steps, forwards and backwards.

use serde_json::json;

use super::client::{Client, text};
use super::{BANKED, GAME};

#[test]
fn steps_go_in_over_and_out_of_routines_and_macros() {
    let mut client = Client::at_entry(GAME);
    assert_eq!(client.stack(), "main:6");
    for (command, stack) in [
        ("next", "main:7"),
        ("stepIn", "draw:12 < main:7"),
        ("stepIn", "draw:13 < main:7"),
        ("stepIn", "add_one:16 < draw:13 < main:7"),
        ("stepOut", "draw:14 < main:7"),
        ("next", "main:8"),
        ("next", "main:7"),
        ("next", "main:8"),
        ("next instruction", "main:7"),
        ("next instruction", "main:8"),
        ("next", "main:9"),
        ("stepIn", "twice (macro):2 < main:9"),
        ("next", "twice (macro):3 < main:9"),
        ("stepBack", "twice (macro):2 < main:9"),
        ("stepOut", "done:10"),
        ("stepBack", "twice (macro):2 < main:9"),
        ("stepBack", "main:9"),
        ("next", "done:10"),
        ("next", "done:10"),
    ] {
        assert_eq!(client.to(command), stack, "{command}");
    }
    assert_eq!(client.value("(score)"), "3");
}

#[test]
fn steps_pass_over_interrupts_block_instructions_and_data_after_a_call() {
    let mut client = Client::at_entry(
        "        org 0x8000
main:   ei
        halt
        ld bc, 20000
        ld hl, 0xA000 : ld de, 0xA001
        ldir
        call print
        db \"hi\", 0
        nop
print:  pop hl
.next:  ld a, (hl)
        inc hl
        call put
        or a
        jr nz, .next
        jp (hl)
put:    ret",
    );
    for line in 3..=7 {
        assert_eq!(client.to("stepIn"), format!("main:{line}"));
    }
    assert_eq!(client.value("bc"), "0");
    assert_eq!(client.to("next"), "main:9");
    assert_eq!(client.to("stepBack instruction"), "print:16 < main:7");
}

#[test]
fn breakpoints_take_conditions_hit_counts_and_messages() {
    let mut client = Client::at_entry(GAME);
    let set = client.break_at(json!([
        {"line": 11, "condition": "b == 2"},
        {"line": 15, "logMessage": "score {(score)} at {hl:x}"},
        {"line": 14, "hitCondition": "3"},
        {"line": 3},
        {"line": 19},
        {"line": 7, "condition": "scor == 1"},
        {"line": 7, "hitCondition": "often"},
    ]));
    assert_eq!((&set[0]["line"], &set[1]["line"]), (&json!(12), &json!(16)));
    for (index, cause) in [
        (4, "no instruction"),
        (5, "did you mean `score`?"),
        (6, "not a hit count"),
    ] {
        assert!(
            set[index]["verified"] == false && text(&set[index]["message"]).contains(cause),
            "{set}"
        );
    }
    assert_eq!(client.to("continue"), "draw:12 < main:7");
    assert_eq!(client.value("b"), "2");
    assert_eq!(client.to("continue"), "draw:14 < main:7");
    assert_eq!(
        client.output(),
        "score 0 at 0x8014\nscore 1 at 0x8014\nscore 2 at 0x8014\n"
    );
    assert_eq!(client.to("continue"), "twice (macro):3 < main:9");

    // Going back finds the same stops, and prints nothing.
    assert_eq!(client.to("reverseContinue"), "draw:14 < main:7");
    assert_eq!(client.value("b"), "1");
    assert_eq!(client.to("reverseContinue"), "draw:12 < main:7");
    assert_eq!(client.to("reverseContinue"), "main:6");
    assert_eq!(client.output(), "");
}

#[test]
fn a_breakpoint_on_a_macro_shows_the_line_that_it_was_set_on() {
    for (line, stack) in [(9, "main:9"), (2, "twice (macro):2 < main:9")] {
        let mut client = Client::at_entry(GAME);
        client.break_at(json!([{"line": line}]));
        assert_eq!(client.to("continue"), stack);
    }
}

#[test]
fn a_data_breakpoint_stops_after_a_write_and_going_back_before_it() {
    let mut client = Client::at_entry(GAME);
    client.watch("score", "write");
    assert_eq!(client.go("continue"), "data breakpoint");
    assert_eq!(client.stack(), "add_one:17 < draw:13 < main:7");
    client.ask("setDataBreakpoints", json!({"breakpoints": []}));
    client.ask("continue", json!({}));
    while client.value("pc == done") == "0" {}
    assert_eq!(client.go("pause"), "pause");

    client.watch("score", "write");
    for before in ["2", "1", "0"] {
        assert_eq!(client.go("reverseContinue"), "data breakpoint");
        assert_eq!(client.stack(), "add_one:16 < draw:13 < main:7");
        assert_eq!(client.value("(score)"), before);
    }
}

#[test]
fn stepping_back_from_a_breakpoint_goes_by_line_or_by_instruction() {
    let mut client = Client::at_entry(GAME);
    client.ask(
        "setFunctionBreakpoints",
        json!({"breakpoints": [{"name": "done"}]}),
    );
    assert_eq!(client.go("continue"), "function breakpoint");
    for (command, stack, score) in [
        ("stepBack", "main:9", "3"),
        ("stepBack", "main:8", "3"),
        ("stepBack", "main:7", "2"),
        ("stepBack instruction", "main:8", "2"),
        ("stepBack instruction", "draw:14 < main:7", "2"),
        ("stepBack", "draw:13 < main:7", "1"),
        ("stepBack", "draw:12 < main:7", "1"),
        ("stepBack", "main:7", "1"),
    ] {
        assert_eq!(
            (&*client.to(command), &*client.value("(score)")),
            (stack, score)
        );
    }
    assert_eq!(
        client.variable("Time", "T-states since last stop")["value"],
        "-17"
    );
}

#[test]
fn banks_at_one_address_are_told_apart() {
    let mut client = Client::at_entry(BANKED);
    assert_eq!(client.value("tune == picture && notes == dots"), "-1");
    client.break_at(json!([{"line": 18}]));
    assert_eq!(client.to("continue"), "picture:18 < main:8");
    assert_eq!(
        [
            client.value("(notes)"),
            client.value("(dots)"),
            client.value("(hl)")
        ],
        ["11", "30", "30"]
    );
    assert_eq!(client.variable("Paging", "bank at 0xC000")["value"], "3");
    assert_eq!(client.to("stepOut"), "main:9");

    client.break_at(json!([]));
    client.watch("notes", "write");
    assert_eq!(client.to("reverseContinue"), "tune:12 < main:5");
    client.set("Paging", "bank at 0xC000", "3");
    assert_eq!(client.stack(), "picture:18 < main:5");
}

#[test]
fn a_crash_stops_with_its_calls_and_can_be_undone() {
    let mut client =
        Client::at_entry(&GAME.replace("inc     (hl)\n        ret", "inc     (hl)\n        nop"));
    assert_eq!(client.go("continue"), "exception");
    let info = client.ask("exceptionInfo", json!({"threadId": 1}));
    assert_eq!(info["description"], "the program runs into data");
    assert_eq!(client.stack(), "score:18 < draw:13 < main:7");
    assert_eq!(client.to("stepBack"), "add_one:17 < draw:13 < main:7");
}
