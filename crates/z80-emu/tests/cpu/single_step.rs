//! The SingleStepTests cases: all state, hidden or not, and the pins at every T-state that
//! moves data.

use std::process::Command;

use serde_json::Value;
use zxkit_z80_emu::{Cpu, Registers, flag};

use crate::recorder::{Kind, Recorder};

const CASES: usize = 1604 * 20;

fn number(value: &Value) -> u16 {
    value.as_u64().unwrap() as u16
}

fn registers(state: &Value) -> Registers {
    let word = |name: &str| number(&state[name]);
    let byte = |name: &str| word(name) as u8;
    let ([ixh, ixl], [iyh, iyl]) = (word("ix").to_be_bytes(), word("iy").to_be_bytes());
    let [a, f, b, c, d, e, h, l, i, r, im] =
        ["a", "f", "b", "c", "d", "e", "h", "l", "i", "r", "im"].map(byte);
    let [af_alt, bc_alt, de_alt, hl_alt, sp, pc, memptr] =
        ["af_", "bc_", "de_", "hl_", "sp", "pc", "wz"].map(word);
    let [iff1, iff2] = ["iff1", "iff2"].map(|name| word(name) == 1);
    Registers {
        a,
        b,
        d,
        h,
        ixh,
        iyh,
        i,
        f,
        c,
        e,
        l,
        ixl,
        iyl,
        r,
        sp,
        pc,
        memptr,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        iff1,
        iff2,
        im,
    }
}

fn ram(state: &Value) -> impl Iterator<Item = (usize, u8)> {
    let cells = state["ram"].as_array().unwrap().iter();
    cells.map(|cell| (number(&cell[0]).into(), number(&cell[1]) as u8))
}

fn same<T: PartialEq + std::fmt::Debug>(found: T, expected: T) -> Result<(), String> {
    (found == expected)
        .then_some(())
        .ok_or_else(|| format!("\n   found {found:x?}\nexpected {expected:x?}"))
}

fn check(case: &Value) -> Result<(), String> {
    let (before, after) = (&case["initial"], &case["final"]);
    let (mut cpu, mut bus) = (Cpu::new(), Recorder::new());
    cpu.registers = registers(before);
    cpu.set_flags_computed(number(&before["q"]) != 0);
    ram(before).for_each(|(address, byte)| bus.memory[address] = byte);
    let port = &case["ports"][0];
    bus.port_value = port[1].as_u64().map(|value| value as u8);
    cpu.step(&mut bus);

    same(cpu.registers, registers(after))?;
    same(cpu.q(), number(&after["q"]) as u8)?;
    ram(after).try_for_each(|(address, byte)| same(bus.memory[address], byte))?;

    let pins = case["cycles"].as_array().unwrap();
    same(cpu.clock, pins.len() as u64)?;
    let expected: Vec<_> = ((0..).zip(pins))
        .filter(|(_, pins)| pins[2] != "----")
        .map(|(time, pins)| (time, number(&pins[0]), pins[2].as_str().unwrap()))
        .collect();
    let strobes = bus.cycles.iter().filter_map(|cycle| match cycle.kind {
        Kind::Fetch | Kind::Read => Some((cycle.start + 1, cycle.address, "r-m-")),
        Kind::Write => Some((cycle.start + 1, cycle.address, "-wm-")),
        Kind::Input => Some((cycle.start + 2, cycle.address, "r--i")),
        Kind::Output => Some((cycle.start + 2, cycle.address, "-w-i")),
        Kind::Idle => None,
    });
    same(strobes.collect(), expected)?;
    if let Some(cycle) = bus.cycles.iter().find(|cycle| cycle.kind == Kind::Output) {
        same(u16::from(cycle.data), number(&port[1]))?;
    }

    // The two remaining latches show only in how an interrupt is met.
    if number(&after["ei"]) == 1 {
        same(cpu.accepts_interrupt(), false)?;
    }
    let (f, im) = (cpu.registers.f, &mut cpu.registers.im);
    *im = 1;
    if cpu.interrupt(&mut bus, 0xFF) {
        same(
            cpu.registers.f,
            if number(&after["p"]) == 1 {
                f & !flag::PV
            } else {
                f
            },
        )?;
    }
    Ok(())
}

#[test]
#[ignore = "needs ../shared and gzip"]
fn every_case_matches() {
    let path = crate::shared("single-step/cases.jsonl.gz");
    let unpacked = Command::new("gzip").arg("-dc").arg(path).output().unwrap();
    let text = String::from_utf8(unpacked.stdout).unwrap();
    assert_eq!(text.lines().count(), CASES);
    let failures: Vec<String> = (text.lines())
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter_map(|case| {
            check(&case)
                .err()
                .map(|fault| format!("{}:{fault}", case["name"]))
        })
        .collect();
    let shown = &failures[..failures.len().min(20)];
    assert!(
        failures.is_empty(),
        "{} fail:\n{}",
        failures.len(),
        shown.join("\n")
    );
}
