//! Runaway sources meet a limit, and large honest ones do not.

use zxkit_z80_asm::Dialect;

use crate::{DIALECTS, built};

fn assert_stopped(source: &str, dialect: Dialect, message: &str) {
    let errors = built(source, dialect).unwrap_err().to_string();
    assert!(
        errors.contains(message) && errors.len() < 20_000,
        "{errors}"
    );
}

#[test]
fn endless_nesting_is_stopped() {
    let deep = |opening: &str| format!(" dw {}1", opening.repeat(100_000));
    for (_, dialect) in DIALECTS {
        assert_stopped(
            " include main.asm\n include main.asm",
            dialect,
            "nest deeper than the limit of 1000",
        );
        assert_stopped(
            "again macro\n again\n again\n endm\n again",
            dialect,
            "nest deeper than the limit of 1000",
        );
        for opening in ["(", "-", "low ", "1+("] {
            assert_stopped(
                &deep(opening),
                dialect,
                "nests deeper than the limit of 200",
            );
        }
    }
    assert_stopped(
        &deep("1?1:"),
        Dialect::Pasmo,
        "nests deeper than the limit of 200",
    );
}

#[test]
fn huge_sizes_are_stopped() {
    for (source, message) in [
        (
            " rept 2000000000\n nop\n endr",
            "more than the limit of 1048576",
        ),
        (
            " rept 100000\n module inner\nx:\n endr",
            "longer than the limit of 500 bytes",
        ),
        (" ds 2000000000", "more than the limit of 65536"),
        (
            " rept 1000000\n ds 65536\n endr",
            "more than the limit of 16 MiB",
        ),
        (
            " rept 1000000\n rept 1000000\n endr\n endr",
            "limit of 3000000 statements",
        ),
        (" while 1, 500\n endw", "limit of 500 rounds"),
        (
            "grow macro x\n grow x+x\n endm\n grow 1",
            "expands past the limit of 65536 bytes",
        ),
        (
            " define ping pong\n define pong ping\n db ping",
            "deeper than the limit of 32",
        ),
    ] {
        assert_stopped(source, Dialect::Native, message);
    }
}

/// Each of these quotes could open a string, and none may cost a search of the whole line.
#[test]
fn a_long_line_of_unclosed_quotes_is_read_once() {
    assert_stopped(
        &format!(" db {}", "\\\"".repeat(1_000_000)),
        Dialect::Native,
        "expected a value",
    );
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let errors = built(" bogus\n".repeat(10_000), Dialect::Native).unwrap_err();
    assert_eq!(errors.iter().count(), 101);
    assert!(errors.to_string().ends_with("further errors are not shown"));
}

#[test]
fn long_chains_of_forward_constants_need_no_stack() {
    let chain: String = (0..100_000)
        .map(|link| format!("c{link} equ c{} * 1 + 1\n", link + 1))
        .collect();
    let source = format!(" ds c0 - 99998\n dd c0\n{chain}c100000 equ 0");
    assert_eq!(
        built(source, Dialect::Native).unwrap().binary(),
        [0, 0, 0xA0, 0x86, 0x01, 0]
    );
}

#[test]
fn a_long_sum_needs_no_stack() {
    let source = format!(" dw {}0\nlater equ 1", "later + ".repeat(50_000));
    assert_eq!(
        built(source, Dialect::Native).unwrap().binary(),
        50_000_u16.to_le_bytes()
    );
}

/// Each jump spans only the next, and is pushed out of reach when that one grows.
#[test]
fn a_cascade_of_growing_jumps_takes_no_more_passes_than_one() {
    let links = 400;
    let chain: String = (0..links)
        .map(|link| {
            format!(" jmp to{link}\n ds 25\nto{}:\n ds 75\n", link - 1).replace("to-1", "first")
        })
        .collect();
    let source = format!("{chain} ds 28\nto{}:", links - 1);
    let bytes = built(source, Dialect::Native).unwrap().binary();
    assert_eq!(bytes.len(), 103 * links as usize + 28);
}
