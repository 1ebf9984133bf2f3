//! Calls, breakpoints, watchpoints, coverage, the trace and symbols.

use zxkit_spectrum::{AccessKind, Error, Stop, Symbols};

use crate::support::{FRAME, Program, SECOND, set_time};

#[test]
fn a_call_is_timed_and_a_runaway_is_stopped() {
    let program = Program::new("double: push bc | add a,a | pop bc | ret\nstuck: halt");
    let mut spectrum = program.machine();
    let before = *spectrum.registers();
    spectrum.reset_lowest_sp();
    assert_eq!(spectrum.call(0x8000, 35).unwrap(), 35);
    assert_eq!(
        (spectrum.registers().pc, spectrum.registers().sp),
        (before.pc, before.sp)
    );
    assert_eq!(spectrum.lowest_sp(), before.sp - 4);
    let error = spectrum
        .call(program.address("stuck"), 1000 * SECOND)
        .unwrap_err();
    assert!(matches!(error, Error::TimedOut { pc: 0x8005, .. }));
}

#[test]
fn a_breakpoint_is_hit_once_a_pass_whatever_the_interrupts() {
    let program = Program::new("ei\nagain: inc de | ld b,200 | djnz $ | halt\nwoken: jr again");
    for place in ["again", "woken"] {
        let (mut spectrum, address) = (program.machine(), program.address(place));
        set_time(&mut spectrum, 100);
        spectrum.set_breakpoint(address, true);
        for pass in 0..5 {
            assert_eq!(spectrum.run(2 * FRAME).unwrap(), Stop::Breakpoint(address));
            assert_eq!(
                spectrum.registers().de(),
                pass + u16::from(place == "woken")
            );
        }
        spectrum.set_breakpoint(address, false);
        assert_eq!(spectrum.run(2 * FRAME).unwrap(), Stop::Elapsed);
    }
}

#[test]
fn watchpoints_name_the_instruction_and_both_values() {
    let program = Program::new(
        "ld hl,(cell+1)\nreader: ld a,(cell)\nwriter: ld (cell),hl | halt\ncell: db 1,2,3",
    );
    let (mut spectrum, cell) = (program.machine(), program.address("cell"));
    spectrum.set_watchpoint(cell..=cell, AccessKind::Read, true);
    spectrum.set_watchpoint(cell + 1..=cell + 2, AccessKind::Write, true);
    for (kind, place, address, old, value) in [
        (AccessKind::Read, "reader", cell, 1, 1),
        (AccessKind::Write, "writer", cell + 1, 2, 3),
    ] {
        let Stop::Watchpoint(hit) = spectrum.run(FRAME).unwrap() else {
            panic!("{place} was missed")
        };
        assert_eq!(
            (hit.kind, hit.pc, hit.address, hit.old, hit.value),
            (kind, program.address(place), address, old, value)
        );
    }
    assert_eq!(spectrum.run(FRAME).unwrap(), Stop::Elapsed);
}

#[test]
fn coverage_and_the_trace_hold_just_what_ran() {
    let mut spectrum =
        Program::new("xor a | jr z,over | nop\nover: ld ix,1 | halt | nop").machine();
    assert!(spectrum.executed_addresses().is_empty());
    spectrum.record_execution();
    spectrum.record_trace(2);
    spectrum.run_for(FRAME).unwrap();
    assert_eq!(
        spectrum.executed_addresses(),
        [0x8000, 0x8001, 0x8004, 0x8008]
    );
    let trace = spectrum.take_trace();
    let seen: Vec<_> = trace
        .iter()
        .map(|entry| (entry.tstates, entry.registers.pc))
        .collect();
    assert_eq!(seen, [(16, 0x8004), (30, 0x8008)]);
    assert_eq!(trace[0].code, Some([0xDD, 0x21, 1, 0]));
}

#[test]
fn symbol_files_of_three_assemblers_read_alike() {
    for text in [
        "draw EQU 0x8000\ndraw.row EQU 0x8004\nMASK EQU 0x8002\nBIG EQU 0x12345\nLESS EQU -0x1",
        "draw\t\tEQU 08000H\ndraw.row\tEQU 08004H\n",
        "; a comment\ndraw: EQU 0x00008000\n\ndraw.row: equ 32772",
    ] {
        let symbols: Symbols = text.parse().unwrap();
        assert_eq!(symbols.evaluate("DRAW + 0x10 - 1").unwrap(), 0x800F);
        let described = [0x7FFF, 0x8003, 0x8004].map(|address| symbols.describe(address));
        assert_eq!(described, ["0x7FFF", "draw+3", "draw.row"]);
        let error = |text| symbols.evaluate(text).unwrap_err().to_string();
        assert!(error("drw").ends_with("did you mean `draw`?"));
        assert!(error("draw+0x8000").contains("not from 0 to 65535"));
    }
    let error = "a EQU 1\nb 2".parse::<Symbols>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 2: expected `name EQU 0x1234`, found `b 2`"
    );
}
