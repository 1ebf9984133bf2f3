//! Looking at a running program: breakpoints, watchpoints, coverage, trace and profile.

use std::collections::{BTreeSet, VecDeque};
use std::ops::RangeInclusive;

use zxkit_z80_emu::Registers;
use zxkit_zx_model::memory::{BANK_BYTES, home};
use zxkit_zx_model::{Address, Page, Paging};

use super::Spectrum;
use super::run::Work;
use crate::board::{Access, AccessKind};
use crate::marks::mark;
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
    /// What was paged in.
    pub paging: Paging,
    /// The four bytes at PC, or `None` if an interrupt is taken instead.
    pub code: Option<[u8; 4]>,
}

impl Spectrum {
    /// Sets or clears a breakpoint for [`Self::run`], in whatever bank is paged in there. A new
    /// one at PC is hit at once.
    pub fn set_breakpoint(&mut self, address: u16, set: bool) {
        self.set_breakpoint_at(address.into(), set);
    }

    /// The same, but with a bank it is hit only in that bank, at whatever address that is paged.
    /// A breakpoint with a bank and one with none are set and cleared apart.
    pub fn set_breakpoint_at(&mut self, address: Address, set: bool) {
        let hit =
            |spectrum: &Self| spectrum.board.marks.at(spectrum.cpu.registers.pc) & mark::BREAKPOINT;
        let before = hit(self);
        self.board.marks.set(address, mark::BREAKPOINT, set);
        if hit(self) > before {
            self.stopped_at = None;
        }
    }

    /// Sets or clears a watchpoint for [`Self::run`]. It sees what the CPU does, and so not the
    /// bytes that instant loading puts in.
    pub fn set_watchpoint(&mut self, addresses: RangeInclusive<u16>, kind: AccessKind, set: bool) {
        for address in addresses {
            self.board.marks.set(address.into(), kind.mark(), set);
        }
    }

    /// The same for `length` bytes from an address. With a bank it sees only that bank.
    pub fn set_watchpoint_at(
        &mut self,
        start: Address,
        length: usize,
        kind: AccessKind,
        set: bool,
    ) {
        for value in (start.value..=u16::MAX).take(length) {
            self.board
                .marks
                .set(Address { value, ..start }, kind.mark(), set);
        }
    }

    /// Clears every breakpoint and watchpoint.
    pub fn clear_breakpoints(&mut self) {
        let all = mark::BREAKPOINT | mark::WATCH_READS | mark::WATCH_WRITES;
        self.board.marks.clear_all(all);
    }

    /// A copy that will run just as this does, but has no breakpoints, trace, profile or audio.
    #[doc(hidden)]
    pub fn checkpoint(&mut self) -> Self {
        let observers = (self.profiler.take(), self.trace.take(), self.mixer.take());
        let mut copy = self.clone();
        (self.profiler, self.trace, self.mixer) = observers;
        copy.clear_breakpoints();
        copy
    }

    /// What the CPU does next.
    #[doc(hidden)]
    #[inline]
    pub fn next_activity(&self) -> Activity {
        let (clock, ula) = (self.cpu.clock, &self.board.ula);
        // After a watchpoint, the frame may be over and not yet have been ended.
        let is_interrupting = match clock.checked_sub(ula.frame_end()) {
            Some(time) => time < self.model().timing().interrupt,
            None => ula.is_interrupting(clock),
        };
        let pc = self.cpu.registers.pc;
        match () {
            () if is_interrupting && self.accepts_interrupt() => Activity::Interrupt,
            () if self.cpu.halted => Activity::Halt,
            // An imitated routine of the ROM is done in one step.
            () if !self.has_rom() && self.board.marks.at(pc) & mark::TRAP != 0 => Activity::Return,
            () => Activity::of_instruction(self.peek(pc), self.peek(pc.wrapping_add(1))),
        }
    }

    /// Starts afresh noting where instructions are executed. This costs almost no speed.
    pub fn record_execution(&mut self) {
        self.records_execution = true;
        for page in self.pages() {
            self.board.marks.fill(page, mark::NOT_EXECUTED);
        }
    }

    fn pages(&self) -> impl Iterator<Item = Page> + use<> {
        let model = self.model();
        let banks = model.banks().iter().copied().map(Page::Ram);
        (0..model.roms()).map(Page::Rom).chain(banks)
    }

    /// Each address at which an instruction has begun since [`Self::record_execution`], in order.
    /// On a 128K those in RAM have their bank, and are where that bank usually is.
    pub fn executed_at(&self) -> Vec<Address> {
        let mut executed = Vec::new();
        for page in self.pages().filter(|_| self.records_execution) {
            let bank = page.bank().filter(|_| self.model().is_128k());
            let addresses = (page.bank().map_or(0, home)..=u16::MAX).take(BANK_BYTES);
            let marks = |address| self.board.marks.in_page(page, address);
            let begun = addresses.filter(|&address| marks(address) & mark::NOT_EXECUTED == 0);
            executed.extend(begun.map(|value| Address { bank, value }));
        }
        executed.sort_unstable();
        executed.dedup();
        executed
    }

    /// The same without the banks.
    pub fn executed_addresses(&self) -> Vec<u16> {
        let values = self.executed_at().into_iter().map(|address| address.value);
        Vec::from_iter(values.collect::<BTreeSet<_>>())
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
        self.profiler.is_some() || self.trace.is_some() || self.board.marks.is_watching()
    }

    /// Like [`Self::perform`], but shows each step to the observers, and ends at watched memory.
    pub(super) fn perform_observed(
        &mut self,
        work: Work,
        until: u64,
    ) -> Result<Option<Access>, Error> {
        if let Some(profiler) = &mut self.profiler {
            profiler.set_paging(self.board.memory.paging());
        }
        let (mut before, mut paging) = (self.observe_before(work), self.paging());
        self.perform(work, if work == Work::Halt { until } else { 0 })?;
        loop {
            self.observe_after(&before);
            if let Some(access) = self.board.watched_access.take() {
                return Ok(Some(Access {
                    pc: before.pc,
                    pc_bank: paging
                        .locate(before.pc)
                        .bank
                        .filter(|_| self.model().is_128k()),
                    ..access
                }));
            }
            // Plain instructions are the rule, so carry on with them here.
            let marked = self.board.marks.at(self.cpu.registers.pc) != 0;
            if marked || self.cpu.halted || self.cpu.clock >= until {
                return Ok(None);
            }
            (before, paging) = (self.observe_before(Work::Instructions), self.paging());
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
            contention: self.board.ula.waited,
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
                    _ => self.board.ula.waited - before.contention,
                },
                ..*before
            });
            profiler.set_paging(self.board.memory.paging());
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
                paging: self.board.memory.paging(),
                code: (work == Work::Instructions).then_some(code),
            });
        }
    }
}
