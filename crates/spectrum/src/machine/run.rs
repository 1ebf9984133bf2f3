//! Running: frames, interrupts, and the ways in which a run ends.

use super::Spectrum;
use crate::Error;
use crate::board::{Access, Probed, mark};
use crate::timing::{
    HALT_APPROACH, HALT_CROSSINGS, INTERRUPT_TSTATES, TSTATES_PER_FRAME, is_contended,
};

/// Where [`Spectrum::call`] has routines return: the last byte of the ROM's font.
const RETURN_ADDRESS: u16 = 0x3FFF;
/// What the CPU reads from the idle bus when it acknowledges an interrupt.
const INTERRUPT_DATA: u8 = 0xFF;

/// Why [`Spectrum::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The time is up.
    Elapsed,
    /// The instruction at this breakpoint is next.
    Breakpoint(u16),
    /// The last instruction used watched memory.
    Watchpoint(Access),
}

/// What the CPU does next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    Interrupt,
    Halt,
    Instructions,
}

impl Spectrum {
    /// Runs for `tstates`, finishing the last instruction, or to a breakpoint or watchpoint.
    /// The other ways of running ignore those.
    pub fn run(&mut self, tstates: u64) -> Result<Stop, Error> {
        self.advance(tstates, mark::BREAKPOINT)
    }

    /// Runs for `tstates`, finishing the last instruction.
    pub fn run_for(&mut self, tstates: u64) -> Result<(), Error> {
        self.advance(tstates, 0).map(drop)
    }

    /// Runs to the end of the present frame, and of `frames - 1` more.
    pub fn run_frames(&mut self, frames: u64) -> Result<(), Error> {
        let elapsed = self.cpu.clock % TSTATES_PER_FRAME;
        self.run_for(
            frames
                .saturating_mul(TSTATES_PER_FRAME)
                .saturating_sub(elapsed),
        )
    }

    /// Runs until the instruction at `address` is next, and gives the T-states taken. If the last
    /// run stopped there, it runs until the next time.
    pub fn run_until(&mut self, address: u16, limit: u64) -> Result<u64, Error> {
        let start = self.cpu.clock;
        match self.run_until_any(&[address], limit)? {
            Some(_) => Ok(self.cpu.clock - start),
            None => Err(self.timed_out(limit)),
        }
    }

    /// Like [`Self::run_until`], but gives the address reached, or `None` after `limit` T-states.
    pub fn run_until_any(&mut self, addresses: &[u16], limit: u64) -> Result<Option<u16>, Error> {
        self.run_to_marks(addresses, mark::GOAL, limit)
    }

    /// Calls a routine on the present stack, and gives the T-states from its first instruction
    /// through its `ret`, with any interrupts. Afterwards PC is back where it was; after an error
    /// it is where the routine had got to.
    pub fn call(&mut self, address: u16, limit: u64) -> Result<u64, Error> {
        let (start, pc, halted) = (self.cpu.clock, self.cpu.registers.pc, self.cpu.halted);
        self.push(RETURN_ADDRESS);
        self.jump(address);
        self.stopped_at = None;
        if let Some(profiler) = &mut self.profiler {
            profiler.enter_from_outside(address, self.cpu.registers.sp);
        }
        let returned = self.run_to_marks(&[RETURN_ADDRESS], mark::RETURN, limit)?;
        returned.ok_or_else(|| self.timed_out(limit))?;
        self.jump(pc);
        self.cpu.halted = halted;
        Ok(self.cpu.clock - start)
    }

    fn timed_out(&self, limit: u64) -> Error {
        let pc = self.cpu.registers.pc;
        Error::TimedOut { pc, limit }
    }

    fn run_to_marks(
        &mut self,
        addresses: &[u16],
        mark: u8,
        limit: u64,
    ) -> Result<Option<u16>, Error> {
        for &address in addresses {
            self.board.marks[usize::from(address)] |= mark;
        }
        let stop = self.advance(limit, mark);
        for &address in addresses {
            self.board.marks[usize::from(address)] &= !mark;
        }
        Ok((stop? != Stop::Elapsed).then_some(self.cpu.registers.pc))
    }

    /// Runs for `tstates`, or to an address that has one of the marks in `stops`.
    fn advance(&mut self, tstates: u64, stops: u8) -> Result<Stop, Error> {
        let deadline = self.cpu.clock.saturating_add(tstates);
        loop {
            while self.cpu.clock >= self.board.frame_start + TSTATES_PER_FRAME {
                self.end_frame();
            }
            let (clock, pc) = (self.cpu.clock, self.cpu.registers.pc);
            let interrupting = clock - self.board.frame_start < INTERRUPT_TSTATES;
            let work = match () {
                () if interrupting && self.cpu.accepts_interrupt() => Work::Interrupt,
                () if self.cpu.halted => Work::Halt,
                () => Work::Instructions,
            };

            // An interrupt comes before a breakpoint, which would otherwise be hit again on the
            // handler's return; but a routine that has returned is done.
            let marks = self.board.marks[usize::from(pc)];
            let due = if work == Work::Instructions {
                stops
            } else {
                stops & mark::RETURN
            };
            if marks & due != 0 && self.stopped_at != Some((clock, pc)) {
                self.stopped_at = Some((clock, pc));
                return Ok(Stop::Breakpoint(pc));
            }
            if clock >= deadline {
                return Ok(Stop::Elapsed);
            }

            // While the interrupt line is low, each instruction boundary is a chance to take it.
            let frame_end = self.board.frame_start + TSTATES_PER_FRAME;
            let until = if interrupting {
                clock + 1
            } else {
                deadline.min(frame_end)
            };
            if !self.is_observed() {
                self.perform(work, until)?;
            } else if let Some(access) = self.perform_observed(work, until)?
                && stops == mark::BREAKPOINT
            {
                return Ok(Stop::Watchpoint(access));
            }
        }
    }

    pub(super) fn perform(&mut self, work: Work, until: u64) -> Result<(), Error> {
        let pc = self.cpu.registers.pc;
        match work {
            Work::Interrupt if self.board.watching => {
                _ = self
                    .cpu
                    .interrupt(&mut Probed(&mut self.board), INTERRUPT_DATA)
            }
            Work::Interrupt => _ = self.cpu.interrupt(&mut *self.board, INTERRUPT_DATA),
            Work::Halt if is_contended(pc) => self.idle_in_contended_memory(until),
            Work::Halt => self.cpu.skip_halt(until),
            Work::Instructions => {
                let marks = &mut self.board.marks[usize::from(pc)];
                *marks &= !mark::NOT_EXECUTED;
                if *marks & mark::TRAP != 0 {
                    if !self.board.has_rom {
                        return self.imitate_rom();
                    }
                    if self.intercept_loader() {
                        return Ok(());
                    }
                }
                self.run_cpu(until);
            }
        }
        Ok(())
    }

    fn idle_in_contended_memory(&mut self, until: u64) {
        let approach = self.board.frame_start + HALT_APPROACH;
        self.cpu.skip_halt(until.min(approach));
        if let Some(phase) = self.cpu.clock.checked_sub(approach)
            && let Some(&(fetches, waits)) = HALT_CROSSINGS.get(phase as usize)
            && self.cpu.clock + 4 * fetches + waits <= until
        {
            self.cpu.skip_halt(self.cpu.clock + 4 * fetches);
            self.cpu.clock += waits;
            self.board.contention += waits;
            self.cpu.skip_halt(until);
        } else if self.cpu.clock < until {
            self.cpu.run(&mut *self.board, until);
        }
    }

    #[inline(always)]
    pub(super) fn run_cpu(&mut self, until: u64) {
        if self.board.watching || self.board.beam.is_some() {
            self.cpu.run(&mut Probed(&mut self.board), until);
        } else {
            self.cpu.run(&mut *self.board, until);
        }
    }

    fn end_frame(&mut self) {
        self.board.catch_up_beam(self.cpu.clock);
        if let Some(beam) = &mut self.board.beam {
            beam.fly_back();
        }
        self.board.frame_start += TSTATES_PER_FRAME;

        let stroke = self.typing.next_frame();
        self.board.keyboard.typed = stroke.map_or(0, |stroke| stroke.keys);
        if let (Some(stroke), Some(joystick)) = (stroke, &mut self.board.joystick) {
            *joystick = stroke.joystick;
        }
        self.tend_motor();
    }
}
