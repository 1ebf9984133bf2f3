//! Looking at a running program: breakpoints, watchpoints, coverage, trace and profile.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use zxkit_z80_emu::Registers;

use super::Spectrum;
use super::run::Work;
use crate::board::{Access, AccessKind, mark};
use crate::profile::{Activity, Profiler, Sample};
use crate::{Error, Profile, Symbols};

/// The machine just before an instruction or an interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TraceEntry {
    /// The clock.
    pub tstates: u64,
    /// The registers.
    pub registers: Registers,
    /// The four bytes at PC, or `None` if an interrupt is taken instead.
    pub code: Option<[u8; 4]>,
}

impl Spectrum {
    /// Sets or clears a breakpoint for [`Self::run`]. A new one at PC is hit at once.
    pub fn set_breakpoint(&mut self, address: u16, set: bool) {
        if self.board.marks[usize::from(address)] & mark::BREAKPOINT == 0 {
            self.stopped_at.take_if(|&mut (_, pc)| set && pc == address);
        }
        self.set_mark(address..=address, mark::BREAKPOINT, set);
    }

    /// Sets or clears a watchpoint for [`Self::run`]. It sees what the CPU does, and so not the
    /// bytes that instant loading puts in.
    pub fn set_watchpoint(&mut self, addresses: RangeInclusive<u16>, kind: AccessKind, set: bool) {
        let mark = match kind {
            AccessKind::Read => mark::WATCH_READS,
            AccessKind::Write => mark::WATCH_WRITES,
        };
        self.set_mark(addresses, mark, set);
        let watched = |marks: &u8| marks & (mark::WATCH_READS | mark::WATCH_WRITES) != 0;
        self.board.watching = self.board.marks.iter().any(watched);
    }

    fn set_mark(&mut self, addresses: RangeInclusive<u16>, mark: u8, set: bool) {
        for address in addresses {
            let marks = &mut self.board.marks[usize::from(address)];
            *marks = *marks & !mark | if set { mark } else { 0 };
        }
    }

    /// Starts afresh noting where instructions are executed. This costs almost no speed.
    pub fn record_execution(&mut self) {
        self.records_execution = true;
        self.set_mark(0..=u16::MAX, mark::NOT_EXECUTED, true);
    }

    /// Each address at which an instruction has begun since [`Self::record_execution`].
    pub fn executed_addresses(&self) -> Vec<u16> {
        let executed = |&address: &u16| {
            self.records_execution
                && self.board.marks[usize::from(address)] & mark::NOT_EXECUTED == 0
        };
        (0..=u16::MAX).filter(executed).collect()
    }

    /// The lowest address written by a push, call or interrupt since [`Self::reset_lowest_sp`].
    pub fn lowest_sp(&self) -> u16 {
        self.board.lowest_sp
    }

    /// Starts [`Self::lowest_sp`] again from the present SP.
    pub fn reset_lowest_sp(&mut self) {
        self.board.lowest_sp = match self.cpu.registers.sp {
            0 => u16::MAX, // an empty stack at the very top
            sp => sp,
        };
    }

    /// Starts keeping the latest `capacity` instructions and interrupts; 0 stops it.
    pub fn record_trace(&mut self, capacity: usize) {
        self.trace = (capacity > 0).then(|| (capacity, VecDeque::new()));
    }

    /// What the trace has kept since this was last called, oldest first.
    pub fn take_trace(&mut self) -> Vec<TraceEntry> {
        (self.trace.as_mut()).map_or_else(Vec::new, |(_, entries)| entries.drain(..).collect())
    }

    /// Starts a new profile. A routine runs from one label that is not local to the next; code
    /// with no label is named by the address that was called.
    pub fn start_profile(&mut self, symbols: &Symbols) {
        self.profiler = Some(Box::new(Profiler::new(symbols)));
    }

    /// The profile so far, if one was started.
    pub fn profile(&self) -> Option<Profile> {
        self.profiler.as_ref().map(|profiler| profiler.report())
    }

    /// Whether something has to see each instruction.
    pub(super) fn is_observed(&self) -> bool {
        self.profiler.is_some() || self.trace.is_some() || self.board.watching
    }

    /// Like [`Self::perform`], but shows each step to the observers, and ends at watched memory.
    pub(super) fn perform_observed(
        &mut self,
        work: Work,
        until: u64,
    ) -> Result<Option<Access>, Error> {
        let mut before = self.observe_before(work);
        self.perform(work, if work == Work::Halt { until } else { 0 })?;
        loop {
            self.observe_after(&before);
            if let Some(access) = self.board.watched_access.take() {
                return Ok(Some(Access {
                    pc: before.pc,
                    ..access
                }));
            }
            // Plain instructions are the rule, so carry on with them here.
            let marked = self.board.marks[usize::from(self.cpu.registers.pc)] != 0;
            if marked || self.cpu.halted || self.cpu.clock >= until {
                return Ok(None);
            }
            before = self.observe_before(Work::Instructions);
            self.run_cpu(0);
        }
    }

    /// Traces the next step, and starts its sample.
    #[inline(always)]
    fn observe_before(&mut self, work: Work) -> Sample {
        if self.trace.is_some() && work != Work::Halt {
            self.trace_step(work);
        }
        let (pc, sp) = (self.cpu.registers.pc, self.cpu.registers.sp);
        Sample {
            activity: match work {
                Work::Interrupt => Activity::Interrupt,
                Work::Halt => Activity::Halt,
                Work::Instructions => {
                    Activity::of_instruction(self.peek(pc), self.peek(pc.wrapping_add(1)))
                }
            },
            pc,
            sp,
            next_pc: pc,
            next_sp: sp,
            tstates: self.cpu.clock,
            contention: self.board.contention,
        }
    }

    #[inline(always)]
    fn observe_after(&mut self, before: &Sample) {
        if let Some(profiler) = &mut self.profiler {
            profiler.record(&Sample {
                next_pc: self.cpu.registers.pc,
                next_sp: self.cpu.registers.sp,
                tstates: self.cpu.clock - before.tstates,
                // A halted CPU loses nothing by waiting.
                contention: match before.activity {
                    Activity::Halt => 0,
                    _ => self.board.contention - before.contention,
                },
                ..*before
            });
            profiler.set_paging(zxkit_zx_model::Paging::RESET);
        }
    }

    #[inline(never)]
    fn trace_step(&mut self, work: Work) {
        let registers = self.cpu.registers;
        let code = [0, 1, 2, 3].map(|offset| self.peek(registers.pc.wrapping_add(offset)));
        if let Some((capacity, entries)) = &mut self.trace {
            if entries.len() == *capacity {
                entries.pop_front();
            }
            entries.push_back(TraceEntry {
                tstates: self.cpu.clock,
                registers,
                code: (work == Work::Instructions).then_some(code),
            });
        }
    }
}
