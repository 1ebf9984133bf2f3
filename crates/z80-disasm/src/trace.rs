//! Tells code from data by following the flow from the places that are known to be code.

use std::collections::BTreeSet;

use zxkit_z80_isa::{Decoded, Flow, Mnemonic, instructions};

use crate::{Program, Spot, Unreached};

/// The ROM's restarts that are followed by data: a report's code, and the calculator's operations.
const REPORT: u16 = 0x08;
const CALCULATOR: u16 = 0x28;
const END_CALCULATION: u8 = 0x38;
/// After `rst 8`, these codes ask an interface for a service, and the program goes on.
const HOOK_CODES: std::ops::Range<u8> = 0x1B..0xFF;
/// No routine runs so far without a jump or a return.
const LONGEST_RUN: usize = 2000;
/// More `nop`s than any delay has.
const MOST_NOPS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Data,
    /// The first byte of an instruction.
    Opcode,
    Operand,
}

/// The role of each byte, by region.
pub(crate) struct Roles(pub Vec<Vec<Role>>);

impl Roles {
    pub fn at(&self, spot: Spot) -> Role {
        self.0[spot.region][spot.offset]
    }

    /// Takes the bytes of an instruction as code, unless some of them are another's.
    fn claim(&mut self, spot: Spot, length: usize) -> bool {
        let roles = &mut self.0[spot.region][spot.offset..];
        let length = length.min(roles.len());
        let is_free = roles[..length].iter().all(|&role| role == Role::Data);
        if is_free {
            roles[..length].fill(Role::Operand);
            roles[0] = Role::Opcode;
        }
        is_free
    }

    /// Where each instruction starts.
    pub fn code(&self) -> impl Iterator<Item = Spot> {
        self.0.iter().enumerate().flat_map(|(region, roles)| {
            let offsets = (0..roles.len()).filter(|&offset| roles[offset] == Role::Opcode);
            offsets.map(move |offset| Spot { region, offset })
        })
    }
}

struct Tracer<'a> {
    program: &'a Program,
    roles: Roles,
    /// What the code so far loads the address of, or accesses.
    used_as_data: BTreeSet<Spot>,
    /// The places after calls that may be followed by their arguments.
    doubtful: Vec<Spot>,
}

pub(crate) fn roles(program: &Program) -> Roles {
    let all_data = program
        .regions
        .iter()
        .map(|it| vec![Role::Data; it.bytes.len()]);
    let mut tracer = Tracer {
        program,
        roles: Roles(all_data.collect()),
        used_as_data: BTreeSet::new(),
        doubtful: Vec::new(),
    };
    if program.unreached == Unreached::Code {
        tracer.claim_everything();
        return tracer.roles;
    }
    for &entry in program.start.iter().chain(&program.entries) {
        program
            .find(entry)
            .into_iter()
            .for_each(|spot| tracer.follow(spot));
    }
    for spot in program.hints.iter().filter_map(|&hint| program.find(hint)) {
        tracer.doubtful.push(spot);
        tracer.settle_doubts();
    }
    tracer.settle_doubts();
    if program.unreached == Unreached::Guess {
        tracer.guess_gaps();
    }
    tracer.roles
}

impl Tracer<'_> {
    fn claim_everything(&mut self) {
        for (region, it) in self.program.regions.iter().enumerate() {
            let mut offset = 0;
            for instruction in instructions(&it.bytes, it.start.value, self.program.set) {
                self.roles
                    .claim(Spot { region, offset }, instruction.length);
                offset += instruction.length;
            }
        }
    }

    fn follow(&mut self, start: Spot) {
        let program = self.program;
        let mut waiting = vec![start];
        while let Some(spot) = waiting.pop() {
            let instruction = program.instruction(spot);
            let is_empty_memory = program.bytes_from(spot).starts_with(&[0; MOST_NOPS]);
            if is_empty_memory || !self.roles.claim(spot, instruction.length) {
                continue;
            }
            let seen = |address: u16| program.seen_from(spot.region, address);
            let target = instruction.flow.target().and_then(seen);
            if instruction.flow.target().is_none() {
                self.used_as_data.extend(instruction.word().and_then(seen));
            }
            // The straight path goes on the top, so that it wins over a jump into its middle.
            waiting.extend(target);
            let next = self.after(spot, &instruction).and_then(seen);
            match target {
                Some(callee) if self.takes_return_address(&instruction, callee) => {
                    self.doubtful.extend(next)
                }
                _ => waiting.extend(next),
            }
        }
    }

    /// Where the program goes on after an instruction, if it does.
    fn after(&self, spot: Spot, instruction: &Decoded) -> Option<u16> {
        let rest = self
            .program
            .bytes_from(spot)
            .get(instruction.length..)
            .unwrap_or_default();
        let is_restart = instruction.mnemonic() == Some(Mnemonic::Rst);
        let in_rom = instruction
            .flow
            .target()
            .filter(|&it| is_restart && !self.program.holds(it.into()));
        let skipped = match in_rom {
            Some(0) => return None,
            Some(REPORT) => rest
                .first()
                .filter(|code| HOOK_CODES.contains(code))
                .map(|_| 1)?,
            Some(CALCULATOR) => rest.iter().position(|&byte| byte == END_CALCULATION)? + 1,
            _ => instruction.flow.falls_through().then_some(0)?,
        };
        instruction
            .address
            .checked_add((instruction.length + skipped).try_into().ok()?)
    }

    /// Whether a routine starts by fetching its return address, to read what follows the call.
    fn takes_return_address(&self, call: &Decoded, callee: Spot) -> bool {
        let first = self.program.instruction(callee);
        matches!(
            call.flow,
            Flow::Call {
                conditional: false,
                ..
            }
        ) && (first.mnemonic() == Some(Mnemonic::Pop) || first.text().starts_with("ex (sp)"))
    }

    fn settle_doubts(&mut self) {
        while let Some(spot) = self.doubtful.pop() {
            if self.roles.at(spot) == Role::Data && self.reads_as_routine(spot) {
                self.follow(spot);
            }
        }
    }

    fn guess_gaps(&mut self) {
        for (region, it) in self.program.regions.iter().enumerate() {
            for offset in 0..it.bytes.len() {
                let roles = &self.roles.0[region];
                if offset == 0 || roles[offset - 1] != Role::Data {
                    self.doubtful.push(Spot { region, offset });
                    self.settle_doubts();
                }
            }
        }
    }

    /// Whether sensible instructions lead from here to a jump or a return. Running into known code
    /// proves nothing, since the data before a routine does that too.
    fn reads_as_routine(&self, start: Spot) -> bool {
        let (bytes, origin) = (
            self.program.bytes_from(start),
            self.program.address(start).value,
        );
        let is_text = |run: &[u8]| run.iter().all(|byte| (b' '..=b'~').contains(byte));
        if bytes.get(..6).is_some_and(is_text) {
            return false;
        }
        let mut spot = start;
        for instruction in instructions(bytes, origin, self.program.set).take(LONGEST_RUN) {
            let Some(roles) =
                self.roles.0[spot.region].get(spot.offset..spot.offset + instruction.length)
            else {
                return false;
            };
            let target = instruction
                .flow
                .target()
                .and_then(|it| self.program.seen_from(spot.region, it));
            if roles.iter().any(|&role| role != Role::Data)
                || self.used_as_data.contains(&spot)
                || target.is_some_and(|it| self.roles.at(it) == Role::Operand)
                || is_senseless(&instruction, self.program.bytes_from(spot))
            {
                return false;
            }
            if !instruction.flow.falls_through() {
                return true;
            }
            spot.offset += instruction.length;
        }
        false
    }
}

/// Whether it is something that data often decodes as, and nobody writes.
fn is_senseless(instruction: &Decoded, bytes: &[u8]) -> bool {
    let text = instruction.text();
    let operands = text.strip_prefix("ld ").and_then(|it| it.split_once(", "));
    instruction.mnemonic().is_none()
        || !instruction.is_canonical()
        || operands.is_some_and(|(to, from)| to == from)
        || matches!(bytes, [0xFF, ..] | [0, 0, ..])
}
