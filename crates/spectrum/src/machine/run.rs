//! Running: frames, interrupts, and the ways in which a run ends.

use zxkit_zx_model::rom;
use zxkit_zx_tape::Block;

use super::Spectrum;
use crate::Error;
use crate::board::{Access, Probed};
use crate::marks::mark;
use crate::tape::{Deck, routines};
use crate::ula::{FETCH_TSTATES, LONGEST_RUN};

/// Where [`Spectrum::call`] has routines return: the last byte of the ROM's font.
const RETURN_ADDRESS: u16 = 0x3FFF;
/// What the CPU reads from the idle bus when it acknowledges an interrupt.
const INTERRUPT_DATA: u8 = 0xFF;
/// Longer than any loader goes between two looks at the signal.
const TRIAL_TSTATES: u64 = 2000;
/// Saving at once takes long enough for the key that began it to come up, or SPACE would be BREAK.
const SAVING_FRAMES: u64 = 10;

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
        let frame = self.model().timing().frame;
        let elapsed = self.cpu.clock % frame;
        self.run_for(frames.saturating_mul(frame).saturating_sub(elapsed))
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
        self.board
            .memory
            .push(&mut self.cpu.registers.sp, RETURN_ADDRESS);
        self.jump(address);
        self.stopped_at = None;
        if let Some(profiler) = &mut self.profiler {
            profiler.set_paging(self.board.memory.paging());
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
            self.board.marks.set(address.into(), mark, true);
        }
        let stop = self.advance(limit, mark);
        for &address in addresses {
            self.board.marks.set(address.into(), mark, false);
        }
        Ok((stop? != Stop::Elapsed).then_some(self.cpu.registers.pc))
    }

    /// Runs for `tstates`, or to an address that has one of the marks in `stops`.
    fn advance(&mut self, tstates: u64, stops: u8) -> Result<Stop, Error> {
        let deadline = self.cpu.clock.saturating_add(tstates);
        self.board.memory.forget_view();
        loop {
            while self.cpu.clock >= self.board.ula.frame_end() {
                self.end_frame();
            }
            let (clock, pc) = (self.cpu.clock, self.cpu.registers.pc);
            let interrupting = self.board.ula.is_interrupting(clock);
            let work = match () {
                () if interrupting && self.accepts_interrupt() => Work::Interrupt,
                () if self.cpu.halted => Work::Halt,
                () => Work::Instructions,
            };

            // An interrupt comes before a breakpoint, which would otherwise be hit again on the
            // handler's return; but a routine that has returned is done.
            let marks = self.board.marks.at(pc);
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
            let mut until = if interrupting {
                clock + 1
            } else {
                deadline.min(self.board.ula.frame_end())
            };
            if self.board.ula.follows_beam() {
                self.board.ula.catch_up_beam(&mut self.board.memory, clock);
                if work != Work::Halt {
                    until = until.min(clock + LONGEST_RUN);
                }
            }
            if !self.is_observed() {
                self.perform(work, until)?;
            } else if let Some(access) = self.perform_observed(work, until)?
                && stops == mark::BREAKPOINT
            {
                return Ok(Stop::Watchpoint(access));
            }
        }
    }

    pub(super) fn accepts_interrupt(&self) -> bool {
        self.cpu.accepts_interrupt() && self.after_ei_at != Some(self.cpu.clock)
    }

    pub(super) fn perform(&mut self, work: Work, until: u64) -> Result<(), Error> {
        let pc = self.cpu.registers.pc;
        match work {
            Work::Interrupt if self.board.marks.is_watching() => {
                _ = self
                    .cpu
                    .interrupt(&mut Probed(&mut self.board), INTERRUPT_DATA)
            }
            Work::Interrupt => _ = self.cpu.interrupt(&mut *self.board, INTERRUPT_DATA),
            Work::Halt if self.board.ula.contends_memory(pc) => {
                self.idle_in_contended_memory(until)
            }
            Work::Halt => self.cpu.skip_halt(until),
            Work::Instructions => {
                self.board.marks.clear_paged(pc, mark::NOT_EXECUTED);
                if self.board.marks.at(pc) & mark::TRAP == 0 || !self.take_trap()? {
                    self.run_cpu(until);
                }
            }
        }
        Ok(())
    }

    /// Does the work of the ROM at PC, if that is to be done for it, and says whether it was.
    fn take_trap(&mut self) -> Result<bool, Error> {
        if !self.board.memory.has_rom() {
            if let Some(block) = self.imitation().run_rom()? {
                self.rom_saves += 1;
                self.record(block);
            }
            return Ok(true);
        }
        if !self.board.memory.shows_basic() {
            return Ok(false);
        }
        if self.cpu.registers.pc == rom::LD_BREAK {
            return Ok(routines::intercept_loader(&mut self.cpu, &mut self.board));
        }
        self.rom_saves += 1;
        let at_once = self.recorder.is_some() && !self.board.deck.real_time;
        if at_once {
            let block = routines::send_block(&mut self.cpu.registers, &self.board.memory);
            self.record(block);
            self.cpu.clock += SAVING_FRAMES * self.model().timing().frame;
            self.jump(rom::SA_BYTES_END);
        }
        Ok(at_once)
    }

    fn record(&mut self, block: Block) {
        self.pass_on_sound();
        if let Some(recorder) = &mut self.recorder {
            recorder.add(block);
        }
    }

    fn idle_in_contended_memory(&mut self, until: u64) {
        let ula = &mut self.board.ula;
        self.cpu.skip_halt(until.min(ula.halt_approach()));
        if let Some((fetches, waits)) = ula.halt_crossing(self.cpu.clock)
            && self.cpu.clock + FETCH_TSTATES * fetches + waits <= until
        {
            self.cpu.skip_halt(self.cpu.clock + FETCH_TSTATES * fetches);
            self.cpu.clock += waits;
            ula.waited += waits;
            self.cpu.skip_halt(until);
        } else if self.cpu.clock < until {
            self.cpu.run(&mut *self.board, until);
        }
    }

    #[inline(always)]
    pub(super) fn run_cpu(&mut self, until: u64) {
        if self.board.marks.is_watching() {
            self.cpu.run(&mut Probed(&mut self.board), until);
        } else {
            self.cpu.run(&mut *self.board, until);
        }
    }

    fn end_frame(&mut self) {
        let (board, clock) = (&mut *self.board, self.cpu.clock);
        board.ula.end_frame(&mut board.memory, clock);
        board.keyboard.end_frame();
        if board.deck.end_frame(board.ula.reads, clock) && self.is_listening() {
            self.board.deck.play(clock);
        }
        self.pass_on_sound();
    }

    /// Tells a loader from a loop that polls the keyboard, which reads the same port: it tries
    /// the next moments with the signal low and with it high, and sees whether the paths part.
    fn is_listening(&self) -> bool {
        let [low, high] = [false, true].map(|level| {
            let (mut cpu, mut board) = (self.cpu.clone(), self.board.clone());
            board.deck = Deck::stuck(level);
            board.marks.clear();
            cpu.run(&mut *board, cpu.clock + TRIAL_TSTATES);
            (cpu.clock, cpu.registers.pc, cpu.registers.r)
        });
        low != high
    }
}
