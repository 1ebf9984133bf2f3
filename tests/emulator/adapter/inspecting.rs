//! Looking at a stopped machine, and changing it.

use serde_json::{Value, json};

use super::GAME;
use super::client::{Client, text};

#[test]
fn registers_flags_and_data_can_be_read_and_changed() {
    let mut client = Client::at_entry(GAME);
    client.go("next");
    assert_eq!(client.variable("Registers", "b")["value"], "0x03");
    assert_eq!(
        client.variable("Time", "T-states since last stop")["value"],
        "7"
    );
    assert_eq!(client.variable("Data", "total")["value"], "1000 (0x03E8)");
    assert_eq!(
        client.set("Registers", "hl'", "total + 1")["body"]["value"],
        "0x8016"
    );
    client.set("Flags", "C", "1");
    client.set("Data", "score", "-1");
    let name = client.variable("Data", "name");
    client.ask(
        "setVariable",
        json!({"variablesReference": name["variablesReference"], "name": "6", "value": "'e'"}),
    );
    client.ask(
        "setExpression",
        json!({"expression": "word (total)", "value": "2000"}),
    );
    for (expression, value) in [
        ("(hl')", "7"),
        ("cf", "1"),
        ("(score)", "255"),
        ("(name + 6) == 'e'", "-1"),
        ("word (total)", "2000"),
        ("(1 + 2) * b", "9"),
        (".loop - main", "2"),
        ("$", "0x8002"),
    ] {
        assert_eq!(client.value(expression), value, "{expression}");
    }
    assert!(text(&client.set("Registers", "a", "256")["message"]).contains("does not fit"));
    assert!(
        client
            .refusal("evaluate", json!({"expression": "1 +"}))
            .contains("expected")
    );

    // An edit belongs to its moment: going back past it undoes it.
    client.set("Registers", "pc", "done");
    assert_eq!(client.to("next"), "done:10");
    client.go("reverseContinue");
    assert_eq!(client.value("(score)"), "0");
}

#[test]
fn memory_can_be_read_and_written_up_to_its_ends() {
    let mut client = Client::at_entry(GAME);
    let reference = client.variable("Data", "name")["memoryReference"].clone();
    client.ask(
        "writeMemory",
        json!({"memoryReference": reference, "offset": 1, "data": "RVY="}),
    );
    let read = client.ask(
        "readMemory",
        json!({"memoryReference": reference, "count": 3}),
    );
    assert_eq!(read, json!({"address": "0x8017", "data": "UkVW"}));
    let read = client.ask(
        "readMemory",
        json!({"memoryReference": "0xFFFF", "count": 10}),
    );
    assert_eq!(read["unreadableBytes"], 9);
    for (reference, cause) in [
        ("0x3FFF", "ROM"),
        ("0xFFFF", "past the end"),
        ("nowhere", "nowhere"),
    ] {
        assert!(
            client
                .refusal(
                    "writeMemory",
                    json!({"memoryReference": reference, "data": "RVY="})
                )
                .contains(cause)
        );
    }
}

#[test]
fn disassembly_has_labels_lines_and_just_the_rows_asked_for() {
    let mut client = Client::at_entry(GAME);
    let mut rows = |reference: &str, skip: i32, count: usize| -> Vec<Value> {
        let arguments = json!({"memoryReference": reference, "instructionOffset": skip, "instructionCount": count});
        client.ask("disassemble", arguments)["instructions"]
            .as_array()
            .unwrap()
            .clone()
    };
    let shown = |row: &Value| {
        format!(
            "{} {} {}",
            text(&row["address"]),
            text(&row["instruction"]),
            row["line"]
        )
    };
    let around: Vec<_> = rows("0x8012", -3, 6).iter().map(shown).collect();
    assert_eq!(
        around,
        [
            "0x800B ld hl, score 12",
            "0x800E call add_one 13",
            "0x8011 ret 14",
            "0x8012 inc (hl) 16",
            "0x8013 ret 17",
            "0x8014 db 0x00 18"
        ]
    );
    for (reference, skip) in [("0x0001", -50), ("0xFFF0", 0)] {
        let listed = rows(reference, skip, 100);
        assert_eq!(listed.len(), 100);
        assert!(
            listed
                .iter()
                .any(|row| row["presentationHint"] == "invalid")
        );
    }
    client.ask(
        "setInstructionBreakpoints",
        json!({"breakpoints": [{"instructionReference": "0x8012", "offset": 1}]}),
    );
    assert_eq!(client.go("continue"), "instruction breakpoint");
    assert_eq!(client.value("pc"), "0x8013");
}

#[test]
fn no_request_with_odd_arguments_ends_the_adapter() {
    let mut client = Client::at_entry(GAME);
    let odd = [
        json!(null),
        json!(-1),
        json!(0),
        json!(2_147_483_647),
        json!(u64::MAX),
        json!(""),
        json!("0xFFFF@7"),
        json!("é({'"),
        json!([{}]),
        json!([{"line": 0}]),
    ];
    let fields = "expression name value memoryReference offset count instructionOffset data variablesReference start frameId startFrame levels breakpoints bytes sourceReference";
    let commands = "evaluate setExpression setVariable variables readMemory writeMemory disassemble stackTrace source dataBreakpointInfo setBreakpoints setDataBreakpoints setInstructionBreakpoints exceptionInfo unheardOf";
    let mut rng = fastrand::Rng::with_seed(1);
    for command in commands.split(' ').cycle().take(900) {
        let mut arguments = json!({"expression": "a", "memoryReference": "0x8000", "variablesReference": 1, "source": {"path": "game.asm"}});
        for field in rng.choose_multiple(fields.split(' '), 2) {
            arguments[field] = rng.choice(&odd).unwrap().clone();
        }
        client.request(command, arguments);
    }
    client.send_bytes(b"{\"seq\": ");
    assert!(text(&client.event("output")["output"]).starts_with("bad message"));
    assert_eq!(client.value("1 + 1"), "2");
}
