//! What a message gives to an editor: a change that puts it right, and one line.

use zxkit_z80_asm::{Diagnostic, Dialect};

use crate::built;

fn first_message(source: &str) -> Option<Diagnostic> {
    let messages = built(source, Dialect::Native)
        .map_or_else(|errors| errors, |image| image.warnings().clone());
    messages.iter().next().cloned()
}

#[test]
fn a_suggestion_puts_its_message_right() {
    for (wrong, right) in [
        (" pusj af", " push af"),
        ("draw: db \"é\", low draww", "draw: db \"é\", low draw"),
        ("draw:\n.loop: jr .lopo", "draw:\n.loop: jr .loop"),
        ("count equ 2\n ds cuont", "count equ 2\n ds count"),
        ("  somewhere", "  somewhere:"),
        (" section code, kepe", " section code, keep"),
        (" ld b, (5)", " ld b, 5"),
        (" jr x\n ds 200\nx:", " jp x\n ds 200\nx:"),
        (" db 0x1234", " db low(0x1234)"),
        ("x: ds 200\n JR nz, x", "x: ds 200\n JP nz, x"),
    ] {
        let message = first_message(wrong).unwrap();
        let suggestion = message.suggestions.first().expect(wrong);
        let mut lines: Vec<Vec<char>> = wrong.lines().map(|line| line.chars().collect()).collect();
        let (at, start) = (&suggestion.location, suggestion.location.column - 1);
        lines[at.line - 1].splice(start..start + at.length, suggestion.replacement.chars());
        assert_eq!(
            lines
                .iter()
                .map(String::from_iter)
                .collect::<Vec<_>>()
                .join("\n"),
            right
        );
        assert_eq!(first_message(right), None);
    }
}

#[test]
fn a_parameter_is_not_replaced_for_a_fault_in_its_argument() {
    let message = first_message("do macro what\n what af\n endm\n do pusj").unwrap();
    assert_eq!(
        (message.help.as_deref(), message.suggestions.len()),
        (Some("did you mean `push`?"), 0)
    );
}

#[test]
fn the_short_form_is_one_line() {
    let short = first_message(" nop\n pusj af").unwrap().render_short();
    assert_eq!(
        short,
        "main.asm:2:2: error: `pusj` is not an instruction, directive or macro (did you mean `push`?)"
    );
}
