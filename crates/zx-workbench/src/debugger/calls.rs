//! The call stack, followed step by step, since the Z80's own stack does not say which of its
//! words are return addresses.

use zxkit_spectrum::{Activity, Spectrum};
use zxkit_z80_debug::Content;
use zxkit_z80_isa::Flow;
use zxkit_zx_model::memory::RAM_START;
use zxkit_zx_model::{Address, rom};

use crate::program::{Program, decode, here, in_view};

/// SP that is farther than this from a return address has moved to another stack, or to a table.
const STACK_REACH: u16 = 1024;
const MOST_CALLS: usize = 4096;
/// How much of the stack is searched for return addresses when the calls were not seen.
const WORDS_SEARCHED: u16 = 64;
const CALL_BYTES: u16 = 3;
const LONGEST_INSTRUCTION: u16 = 4;

/// A call or an interrupt that has not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// The calling instruction, or the one that was interrupted.
    pub site: Address,
    pub is_interrupt: bool,
    entry: Address,
    /// Where the return address lies.
    slot: u16,
    /// What an interrupt found, for its return to put back.
    trail: Trail,
}

/// How the program came to the present instruction, leaving out interrupts that are over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Trail {
    /// The last instruction executed, and when it began.
    last: Option<(Address, u64)>,
    /// The last one that jumped, called or returned.
    last_jump: Option<Address>,
}

impl Call {
    /// How many bytes have been taken off the stack from its return address on, if any have.
    fn popped(&self, sp: u16) -> Option<u16> {
        Some(sp.wrapping_sub(self.slot)).filter(|bytes| (1..STACK_REACH).contains(bytes))
    }
}

/// The machine just before a step.
#[derive(Clone, Copy)]
pub(super) struct Before {
    activity: Activity,
    address: Address,
    sp: u16,
    tstates: u64,
}

impl Before {
    pub fn step_of(spectrum: &Spectrum) -> Self {
        Self {
            activity: spectrum.next_activity(),
            address: here(spectrum),
            sp: spectrum.registers().sp,
            tstates: spectrum.tstates(),
        }
    }

    pub fn is_halt(&self) -> bool {
        self.activity == Activity::Halt
    }
}

#[derive(Clone, Debug, Default)]
pub struct CallStack {
    /// Outermost first.
    calls: Vec<Call>,
    /// How many outer calls there was no room for.
    forgotten: usize,
    trail: Trail,
}

impl CallStack {
    /// Takes each word on the stack that points just after a `call` for a return address.
    pub(super) fn guess(spectrum: &Spectrum, program: &Program) -> Self {
        if program
            .entry()
            .is_some_and(|entry| entry.matches(here(spectrum)))
        {
            return Self::default();
        }
        let sp = spectrum.registers().sp;
        let slots = (0..WORDS_SEARCHED).filter_map(|word| sp.checked_add(2 * word));
        let calls = slots
            .rev()
            .filter(|&slot| slot >= RAM_START)
            .filter_map(|slot| {
                let site = in_view(spectrum, spectrum.peek_word(slot).checked_sub(CALL_BYTES)?);
                let decoded = decode(spectrum, site);
                let Flow::Call { target, .. } = decoded.flow else {
                    return None;
                };
                let is_code = match program.statement(site) {
                    Some(found) => found.content == Content::Code && found.address?.matches(site),
                    None => !program.has_source() && site.value >= RAM_START,
                };
                (is_code && decoded.length == usize::from(CALL_BYTES)).then(|| Call {
                    site,
                    is_interrupt: false,
                    entry: in_view(spectrum, target),
                    slot,
                    trail: Trail::default(),
                })
            });
        Self {
            calls: calls.collect(),
            ..Self::default()
        }
    }

    /// Outermost first.
    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    pub(super) fn depth(&self) -> usize {
        self.forgotten + self.calls.len()
    }

    /// Whether an interrupt has been taken, and has not returned, since the stack was so deep.
    pub(super) fn is_interrupted_since(&self, depth: usize) -> bool {
        let inner = self.calls.iter().skip(depth.saturating_sub(self.forgotten));
        inner.rev().any(|call| call.is_interrupt)
    }

    pub(super) fn last_instruction(&self) -> Option<(Address, u64)> {
        self.trail.last
    }

    pub(super) fn last_jump(&self) -> Option<Address> {
        self.trail.last_jump
    }

    /// Follows the step that has just brought `spectrum` from `before`.
    pub(super) fn follow(&mut self, before: Before, spectrum: &Spectrum, program: &Program) {
        let (pc, sp) = (spectrum.registers().pc, spectrum.registers().sp);
        let pushed = sp == before.sp.wrapping_sub(2);
        match before.activity {
            Activity::Halt => return,
            Activity::Interrupt => return self.enter(before, spectrum, program),
            Activity::Call if pushed => self.enter(before, spectrum, program),
            _ => {}
        }
        self.trail.last = Some((before.address, before.tstates));
        let jumped = pc.wrapping_sub(before.address.value) > LONGEST_INSTRUCTION;
        // Jumps in the ROM, and each `rst 0x38` of a runaway, would hide the one that began it.
        if jumped && pc != rom::MASK_INT && before.address.bank.is_some() {
            self.trail.last_jump = Some(before.address);
        }
        let Some(innermost) = self.calls.last() else {
            return;
        };
        match (before.activity, innermost.popped(sp)) {
            (_, None) | (Activity::Call, _) => {}
            (Activity::Return, _) if innermost.slot == before.sp => self.leave(),
            (Activity::Return, _) if jumped || sp != before.sp => {
                while self
                    .calls
                    .last()
                    .is_some_and(|call| call.popped(sp).is_some())
                {
                    self.leave();
                }
            }
            // A routine that drops its return address and jumps to another is not coming back.
            (_, Some(2))
                if jumped
                    && program.routine(innermost.entry) != program.routine(here(spectrum)) =>
            {
                self.leave()
            }
            _ => {}
        }
    }

    fn leave(&mut self) {
        if let Some(interrupt) = self.calls.pop().filter(|call| call.is_interrupt) {
            self.trail = interrupt.trail;
        }
    }

    fn enter(&mut self, before: Before, spectrum: &Spectrum, program: &Program) {
        let is_interrupt = before.activity == Activity::Interrupt;
        // A routine may pop its return address to read the data there, and make calls meanwhile.
        let is_over = |call: &mut Call| match call.popped(before.sp) {
            None => false,
            Some(2) if is_interrupt => false,
            Some(2) => {
                let routine = program.routine(call.entry);
                routine.is_none() || routine != program.routine(before.address)
            }
            Some(_) => true,
        };
        while self.calls.pop_if(is_over).is_some() {}
        if self.calls.len() == MOST_CALLS {
            self.calls.drain(..MOST_CALLS / 2);
            self.forgotten += MOST_CALLS / 2;
        }
        self.calls.push(Call {
            site: before.address,
            is_interrupt,
            entry: here(spectrum),
            slot: spectrum.registers().sp,
            trail: self.trail,
        });
    }
}
