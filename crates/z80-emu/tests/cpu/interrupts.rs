//! Interrupts and `halt`, which neither published suite exercises.

use zxkit_z80_emu::{Cpu, flag};

use crate::recorder::Recorder;

const START: u16 = 0x8000;
const STACK: usize = 0xC000;
const NOP: u8 = 0x00;
const HALT: u8 = 0x76;
const EI: u8 = 0xFB;

fn machine(code: &[u8], mode: u8, enabled: bool) -> (Cpu, Recorder) {
    let (mut cpu, mut bus) = (Cpu::new(), Recorder::new());
    bus.memory[START.into()..][..code.len()].copy_from_slice(code);
    let registers = &mut cpu.registers;
    (registers.pc, registers.sp, registers.im) = (START, STACK as u16, mode);
    (registers.iff1, registers.iff2) = (enabled, enabled);
    (cpu, bus)
}

fn return_address(bus: &Recorder) -> u16 {
    u16::from_le_bytes([bus.memory[STACK - 2], bus.memory[STACK - 1]])
}

#[test]
fn each_mode_goes_to_its_handler_in_its_time() {
    for (mode, data, handler, tstates) in [
        (0, 0xD7, 0x10, 13),
        (1, 0xD7, 0x38, 13),
        (2, 0xFF, 0x1234, 19),
    ] {
        let (mut cpu, mut bus) = machine(&[], mode, true);
        cpu.registers.i = 0x90;
        bus.memory[0x90FF..=0x9100].copy_from_slice(&[0x34, 0x12]);
        assert!(cpu.interrupt(&mut bus, data));
        let registers = cpu.registers;
        assert_eq!(
            (registers.pc, registers.memptr, cpu.clock),
            (handler, handler, tstates)
        );
        assert_eq!(
            (registers.r, registers.iff1, registers.iff2),
            (1, false, false)
        );
        assert_eq!(return_address(&bus), START);
    }
}

#[test]
fn interrupts_wait_for_the_instruction_after_the_last_ei() {
    let (mut cpu, mut bus) = machine(&[NOP, EI, EI, NOP], 1, false);
    for taken in [false, false, false, true] {
        cpu.step(&mut bus);
        assert_eq!(cpu.interrupt(&mut bus, 0xFF), taken);
    }
}

#[test]
fn halt_refreshes_until_an_interrupt_returns_past_it() {
    let (mut cpu, mut bus) = machine(&[HALT], 1, true);
    cpu.registers.r = 0xFF;
    cpu.run(&mut bus, 1000);
    assert_eq!((cpu.halted, cpu.clock), (true, 4));

    let mut skipping = cpu.clone();
    skipping.skip_halt(1001);
    cpu.run(&mut bus, 1001);
    assert_eq!((cpu.clock, cpu.registers.r), (1004, 0x80 + 250 % 128));
    assert_eq!(
        (skipping.clock, skipping.registers),
        (cpu.clock, cpu.registers)
    );

    assert!(cpu.interrupt(&mut bus, 0xFF));
    assert_eq!((cpu.halted, return_address(&bus)), (false, START + 1));
}

#[test]
fn an_nmi_keeps_the_enable_for_retn_to_restore_one_instruction_late() {
    let (mut cpu, mut bus) = machine(&[NOP], 1, true);
    bus.memory[0x66..0x68].copy_from_slice(&[0xED, 0x45]);
    assert!(cpu.non_maskable_interrupt(&mut bus));
    assert_eq!((cpu.registers.pc, cpu.clock), (0x66, 11));
    assert_eq!((cpu.registers.iff1, cpu.registers.iff2), (false, true));
    cpu.step(&mut bus);
    assert_eq!((cpu.registers.pc, cpu.accepts_interrupt()), (START, false));
    cpu.step(&mut bus);
    assert!(cpu.accepts_interrupt());
}

#[test]
fn an_interrupt_straight_after_ld_a_i_clears_parity() {
    for (steps, parity) in [(1, 0), (2, flag::PV)] {
        let (mut cpu, mut bus) = machine(&[0xED, 0x57, NOP], 1, true);
        (0..steps).for_each(|_| cpu.step(&mut bus));
        assert!(cpu.interrupt(&mut bus, 0xFF));
        assert_eq!(cpu.registers.f & flag::PV, parity);
    }
}

#[test]
fn a_run_of_prefixes_holds_off_interrupts_but_not_the_deadline() {
    let (mut cpu, mut bus) = machine(&[], 1, true);
    bus.memory.fill(0xDD);
    cpu.run(&mut bus, 400);
    assert_eq!(cpu.clock, 400);
    assert!(!cpu.interrupt(&mut bus, 0xFF) && !cpu.non_maskable_interrupt(&mut bus));

    // The last prefix counts: ld iy,0xDDDD
    bus.memory[usize::from(cpu.registers.pc)..][..2].copy_from_slice(&[0xFD, 0x21]);
    cpu.run(&mut bus, 405);
    assert_eq!((cpu.registers.ix(), cpu.registers.iy()), (0, 0xDDDD));
    assert!(cpu.accepts_interrupt());
}
