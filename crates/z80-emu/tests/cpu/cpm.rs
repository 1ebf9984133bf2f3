//! The CP/M console.

use zxkit_z80_emu::cpm::{Error, Machine};

/// `ld c,function : ld de,argument : call 5`
fn call(function: u8, argument: u16) -> [u8; 8] {
    let [low, high] = argument.to_le_bytes();
    [0x0E, function, 0x11, low, high, 0xCD, 5, 0]
}

fn run(program: &[u8]) -> Result<bool, Error> {
    Machine::new(program)?.run(1_000_000)
}

#[test]
fn a_program_reads_a_line_and_prints_it() {
    // The buffer follows the `ret`, at 0x0119.
    let mut program = [call(10, 0x0119), call(2, b'>'.into()), call(9, 0x011B)].concat();
    program.extend(b"\xC9\x08\x00$$$$$$$$$");
    let mut machine = Machine::new(&program).unwrap();
    machine.type_input(b"hi\r");
    assert_eq!(machine.run(1000), Ok(true));
    assert_eq!(machine.take_output(), b"hi\r>hi");
}

#[test]
fn a_program_that_cannot_go_on_says_why() {
    assert_eq!(run(&[]), Err(Error::Empty));
    assert_eq!(run(&[0; 65_000]), Err(Error::TooLarge(65_000)));
    assert_eq!(run(&[0x76]), Err(Error::Halted(0x0100)));
    assert_eq!(run(&[0xC3, 0x0C, 0xFF]), Err(Error::SystemJump(0xFF0C)));
    assert_eq!(run(&call(9, 0x0200)), Err(Error::EndlessString(0x0200)));
    assert_eq!(run(&call(1, 0).repeat(2)), Err(Error::InputExhausted));
    let (function, caller) = (15, 0x0108);
    assert_eq!(
        run(&call(function, 0)),
        Err(Error::UnsupportedCall { function, caller })
    );
    assert_eq!(run(&[0x18, 0xFE]), Ok(false));
}
