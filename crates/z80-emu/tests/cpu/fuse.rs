//! Fuse's cases: registers, memory, and the time and address of every bus event.

use zxkit_z80_emu::{Cpu, Registers};

use crate::recorder::{Cycle, Kind, Recorder};

const CASES: usize = 1356;

/// Where Fuse and real Zilog parts differ, with F and MEMPTR as the parts leave them. Each case
/// stops a block instruction between two rounds, where Fuse does not model the fifth machine
/// cycle. The single-step suite and z80test do, and agree with these.
const MEASURED_OTHERWISE: [(&str, u8, u16); 5] = [
    ("edb2_1", 0x00, 0x0001),
    ("edb3_1", 0x03, 0x0001),
    ("edb9_2", 0xAF, 0x7A46),
    ("edba_1", 0x00, 0x0001),
    ("edbb_1", 0x03, 0x0001),
];

#[derive(Debug, PartialEq)]
struct State {
    registers: Registers,
    halted: bool,
    tstates: u64,
}

fn hex(text: &str) -> u16 {
    u16::from_str_radix(text, 16).unwrap()
}

fn parse_state<'a>(lines: &mut impl Iterator<Item = &'a str>) -> State {
    let words: Vec<u16> = lines.next().unwrap().split_whitespace().map(hex).collect();
    let rest: Vec<&str> = lines.next().unwrap().split_whitespace().collect();
    let mut registers = Registers {
        af_alt: words[4],
        bc_alt: words[5],
        de_alt: words[6],
        hl_alt: words[7],
        sp: words[10],
        pc: words[11],
        memptr: words[12],
        i: hex(rest[0]) as u8,
        r: hex(rest[1]) as u8,
        iff1: rest[2] == "1",
        iff2: rest[3] == "1",
        im: hex(rest[4]) as u8,
        ..Registers::default()
    };
    registers.set_af(words[0]);
    registers.set_bc(words[1]);
    registers.set_de(words[2]);
    registers.set_hl(words[3]);
    registers.set_ix(words[8]);
    registers.set_iy(words[9]);
    let halted = rest[5] == "1";
    // Fuse keeps PC on a `halt`; the chip has moved past it.
    registers.pc += u16::from(halted);
    State {
        registers,
        halted,
        tstates: rest[6].parse().unwrap(),
    }
}

fn apply_memory<'a>(lines: impl Iterator<Item = &'a str>, memory: &mut [u8]) {
    for line in lines.filter(|&line| line != "-1") {
        let mut words = line
            .split_whitespace()
            .filter(|&word| word != "-1")
            .map(hex);
        let start = words.next().unwrap();
        for (offset, byte) in (0..).zip(words) {
            memory[usize::from(start.wrapping_add(offset))] = byte as u8;
        }
    }
}

/// A cycle in Fuse's notation, which has a line wherever a 48K Spectrum could contend it.
fn events(
    &Cycle {
        start,
        kind,
        address,
        data,
    }: &Cycle,
) -> Vec<String> {
    let check = |offset: u64, name| format!("{} {name} {address:04x}", start + offset);
    let transfer = |offset: u64, name| format!("{} {data:02x}", check(offset, name));
    match kind {
        Kind::Idle => vec![check(0, "MC")],
        Kind::Fetch => vec![check(0, "MC"), transfer(4, "MR")],
        Kind::Read => vec![check(0, "MC"), transfer(3, "MR")],
        Kind::Write => vec![check(0, "MC"), transfer(3, "MW")],
        Kind::Input | Kind::Output => {
            let contended = address & 0xC000 == 0x4000;
            let mut events = Vec::from_iter(contended.then(|| check(0, "PC")));
            events.push(transfer(1, if kind == Kind::Input { "PR" } else { "PW" }));
            let checks = if address & 1 == 0 {
                1
            } else {
                3 * u64::from(contended)
            };
            events.extend((1..=checks).map(|offset| check(offset, "PC")));
            events
        }
    }
}

/// The log of a run. Fuse times the operand of a relative jump not taken, but does not log its read.
fn log(cycles: &[Cycle]) -> Vec<String> {
    let mut log = Vec::new();
    let mut opcode = None;
    for (index, cycle) in cycles.iter().enumerate() {
        log.extend(events(cycle));
        let jumps = cycles
            .get(index + 1)
            .is_some_and(|next| next.kind == Kind::Idle);
        match cycle.kind {
            Kind::Fetch => opcode = Some(cycle.data),
            Kind::Read if matches!(opcode, Some(0x10 | 0x20 | 0x28 | 0x30 | 0x38)) && !jumps => {
                _ = log.pop()
            }
            _ => {}
        }
    }
    log
}

fn check(input: &str, expectation: &str) -> Result<(), String> {
    let mut lines = input.lines();
    let name = lines.next().unwrap();
    let start = parse_state(&mut lines);
    let mut bus = Recorder::new();
    bus.memory = [0xDE, 0xAD, 0xBE, 0xEF].repeat(0x4000);
    apply_memory(lines, &mut bus.memory);

    let mut lines = expectation.lines().peekable();
    assert_eq!(lines.next(), Some(name));
    let expected_log: Vec<&str> =
        std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' ')))
            .map(str::trim)
            .collect();
    let mut expected = parse_state(&mut lines);
    let mut expected_memory = bus.memory.clone();
    apply_memory(lines, &mut expected_memory);
    if let Some(&(_, f, memptr)) = MEASURED_OTHERWISE.iter().find(|case| case.0 == name) {
        assert_ne!(
            (expected.registers.f, expected.registers.memptr),
            (f, memptr)
        );
        (expected.registers.f, expected.registers.memptr) = (f, memptr);
    }

    let mut cpu = Cpu::new();
    cpu.registers = start.registers;
    cpu.run(&mut bus, start.tstates);
    let actual = State {
        registers: cpu.registers,
        halted: cpu.halted,
        tstates: cpu.clock,
    };
    if actual != expected {
        return Err(format!(
            "{name}:\n   found {actual:x?}\nexpected {expected:x?}"
        ));
    }
    if log(&bus.cycles) != expected_log {
        return Err(format!(
            "{name}:\n   found {:?}\nexpected {expected_log:?}",
            log(&bus.cycles)
        ));
    }
    (bus.memory == expected_memory)
        .then_some(())
        .ok_or(format!("{name}: memory differs"))
}

#[test]
#[ignore = "needs ../shared"]
fn every_case_matches_to_the_bus_cycle() {
    let read = |name| -> Vec<String> {
        let text = std::fs::read_to_string(crate::shared(name)).unwrap();
        let cases = text
            .split("\n\n")
            .map(str::trim)
            .filter(|case| !case.is_empty());
        cases.map(String::from).collect()
    };
    let (inputs, expectations) = (read("fuse/tests.in"), read("fuse/tests.expected"));
    assert_eq!((inputs.len(), expectations.len()), (CASES, CASES));
    let failures: Vec<String> = (inputs.iter().zip(&expectations))
        .filter_map(|(input, expectation)| check(input, expectation).err())
        .collect();
    assert!(
        failures.is_empty(),
        "{} fail:\n{}",
        failures.len(),
        failures.join("\n")
    );
}
