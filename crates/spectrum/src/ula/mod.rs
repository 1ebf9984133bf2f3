//! The ULA: the frame, the picture, and the port that has the border and the speaker.
//!
//! The ULA reads the screen while the beam crosses the paper, and makes the CPU wait if it wants
//! a *contended* bank at the same time. On the 48K, 128K and +2 it goes by the address alone, so
//! it also delays ports and internal cycles that look like contended memory.
//!
//! With *late timings* all of this comes one T-state later, counted from the interrupt.

mod beam;
mod contention;

pub(crate) use beam::LONGEST_RUN;
use beam::{Beam, WriteLog};
use contention::Contention;
pub(crate) use contention::FETCH_TSTATES;
use zxkit_zx_model::memory::{SLOTS, slot};
use zxkit_zx_model::port::{self, BORDER_BITS, MIC_BIT, SPEAKER_BIT};
use zxkit_zx_model::{Model, Paging, Timing, screen};

use crate::memory::Memory;
use crate::screen::{Cells, Screen};

/// A change of the border or the speaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// When, on the machine's clock.
    pub tstates: u64,
    /// The border's colour from then on, 0 to 7.
    pub border: u8,
    /// The speaker's position from then on.
    pub speaker: bool,
}

#[derive(Clone)]
pub(crate) struct Ula {
    model: Model,
    contention: &'static Contention,
    /// For each slot, the time in the frame up to which its memory can be delayed; 0 for never.
    memory_contended_until: [u16; SLOTS],
    /// The same for the other cycles.
    cycles_contended_until: [u16; SLOTS],
    /// The clock at the last interrupt.
    frame_start: u64,
    /// The clock from which the picture's times count: the same, or with late timings one more.
    picture_start: u64,
    /// All the wait states so far.
    pub waited: u64,
    /// The last value written to the port.
    output: u8,
    pub issue2: bool,
    /// How often the port has been read.
    pub reads: u64,
    pub speaker_edges: u64,
    pub outputs: Option<Vec<Output>>,
    beam: Option<Box<Beam>>,
    screen_writes: WriteLog,
}

impl Ula {
    pub fn new(model: Model) -> Self {
        let mut ula = Self {
            model,
            contention: Contention::of(model),
            memory_contended_until: [0; SLOTS],
            cycles_contended_until: [0; SLOTS],
            frame_start: 0,
            picture_start: 0,
            waited: 0,
            output: screen::WHITE,
            issue2: false,
            reads: 0,
            speaker_edges: 0,
            outputs: None,
            beam: None,
            screen_writes: WriteLog::new(0),
        };
        ula.follow_paging(Paging::RESET);
        ula
    }

    pub fn timing(&self) -> &'static Timing {
        self.model.timing()
    }

    pub fn frame_end(&self) -> u64 {
        self.frame_start + self.timing().frame
    }

    pub fn is_interrupting(&self, clock: u64) -> bool {
        clock - self.frame_start < self.timing().interrupt
    }

    pub fn end_frame(&mut self, memory: &mut Memory, clock: u64) {
        self.catch_up_beam(memory, clock);
        let frame = self.frame_start / self.timing().frame;
        if let Some(beam) = &mut self.beam {
            beam.fly_back(frame);
        }
        self.start_frame(self.frame_end(), self.is_late());
    }

    pub fn start_frame(&mut self, clock: u64, late: bool) {
        (self.frame_start, self.picture_start) = (clock, clock + u64::from(late));
    }

    pub fn is_late(&self) -> bool {
        self.picture_start > self.frame_start
    }

    pub fn set_late(&mut self, late: bool) {
        self.start_frame(self.frame_start, late);
    }

    #[inline(always)]
    fn picture_time(&self, clock: u64) -> u64 {
        clock.saturating_sub(self.picture_start)
    }

    pub fn follow_paging(&mut self, paging: Paging) {
        let (model, timing) = (self.model, self.timing());
        let until = |page| timing.contention_end() as u16 * u16::from(model.is_contended(page));
        self.memory_contended_until = paging.slots().map(until);
        if timing.contends_all_cycles {
            self.cycles_contended_until = self.memory_contended_until;
        }
    }

    /// When a cycle that wants to start at `clock` does start, if it can be delayed until `until`.
    #[inline(always)]
    fn contend(&mut self, until: u16, clock: u64) -> u64 {
        let time = clock.wrapping_sub(self.picture_start);
        if time >= until.into() {
            return clock;
        }
        let delay = u64::from(self.contention.delays[time as usize]);
        self.waited += delay;
        clock + delay
    }

    pub fn contends_memory(&self, address: u16) -> bool {
        self.memory_contended_until[slot(address)] != 0
    }

    /// When a read or write that wants to start at `clock` does start.
    #[inline(always)]
    pub fn contend_memory(&mut self, address: u16, clock: u64) -> u64 {
        self.contend(self.memory_contended_until[slot(address)], clock)
    }

    #[inline(always)]
    pub fn contends_cycles(&self, address: u16) -> bool {
        self.cycles_contended_until[slot(address)] != 0
    }

    /// When some T-states end that have `address` on the bus but do not use memory.
    #[inline(always)]
    pub fn idle(&mut self, address: u16, tstates: u8, clock: u64) -> u64 {
        let until = self.cycles_contended_until[slot(address)];
        (0..tstates).fold(clock, |clock, _| self.contend(until, clock) + 1)
    }

    /// When the second and third T-states of a port cycle end. The ULA stretches them once for
    /// its own port, and at every T-state for any other that looks like contended memory.
    pub fn port_middle(&mut self, port: u16, clock: u64) -> u64 {
        let timing = self.timing();
        if port::is_ula(port) && timing.contends_all_cycles {
            self.contend(timing.contention_end() as u16, clock) + 2
        } else {
            self.idle(port, 3, clock) - 1
        }
    }

    /// The clock up to which a CPU that is halted in contended memory is not delayed.
    pub fn halt_approach(&self) -> u64 {
        self.picture_start + self.contention.halt_approach
    }

    /// If the clock has just reached that, the fetches and wait states up to the paper's end.
    pub fn halt_crossing(&self, clock: u64) -> Option<(u64, u64)> {
        let phase = clock.checked_sub(self.halt_approach())?;
        self.contention.halt_crossings.get(phase as usize).copied()
    }

    /// What a port reads that nothing drives: whatever the ULA is fetching.
    pub fn floating_bus(&self, memory: &Memory, clock: u64) -> u8 {
        let offset = self.timing().floating_bus(self.picture_time(clock));
        offset.map_or(0xFF, |offset| memory.screen()[offset])
    }

    /// What the tape input reads while no tape plays: the ULA hears its own output.
    pub fn idle_ear(&self) -> bool {
        let heard = match self.model {
            model if model.is_plus3() => 0,
            Model::Spectrum48 if self.issue2 => SPEAKER_BIT | MIC_BIT,
            _ => SPEAKER_BIT,
        };
        self.output & heard != 0
    }

    pub fn output(&self) -> u8 {
        self.output
    }

    pub fn border(&self) -> u8 {
        self.output & BORDER_BITS
    }

    pub fn write(&mut self, value: u8, memory: &mut Memory, clock: u64) {
        let changed = self.output ^ value;
        if changed & BORDER_BITS != 0 {
            self.catch_up_beam(memory, clock);
        }
        self.output = value;
        self.speaker_edges += u64::from(changed & SPEAKER_BIT != 0);
        if let Some(outputs) = &mut self.outputs
            && changed & (BORDER_BITS | SPEAKER_BIT) != 0
        {
            outputs.push(Output {
                tstates: clock,
                border: value & BORDER_BITS,
                speaker: value & SPEAKER_BIT != 0,
            });
        }
    }

    /// Notes a write at an offset from the start of the screen, which may be far outside it.
    #[inline(always)]
    pub fn see_write(&mut self, offset: usize, value: u8, clock: u64) {
        if offset < self.screen_writes.watched_bytes {
            self.screen_writes
                .push(self.picture_time(clock), offset, value);
        }
    }

    pub fn follows_beam(&self) -> bool {
        self.beam.is_some()
    }

    pub fn follow_beam(&mut self, follow: bool, memory: &Memory) {
        if follow != self.follows_beam() {
            let beam = || Beam::new(self.timing(), memory.screen(), self.cells(memory));
            self.beam = follow.then(|| Box::new(beam()));
            self.screen_writes = WriteLog::new(if follow { screen::BYTES } else { 0 });
        }
    }

    /// Draws the picture as far as the beam has got.
    pub fn catch_up_beam(&mut self, memory: &mut Memory, clock: u64) {
        let (border, time) = (self.border(), self.picture_time(clock));
        if let Some(beam) = &mut self.beam {
            beam.catch_up(&mut self.screen_writes, border, time);
            if let Some(bytes) = memory.take_replaced_screen() {
                beam.show(bytes);
            }
        }
    }

    fn cells(&self, memory: &Memory) -> Cells {
        let frame = self.frame_start / self.timing().frame;
        Cells::of(memory.screen(), self.border(), frame)
    }

    /// The picture that memory and the border make at this instant.
    pub fn still_picture(&self, memory: &Memory) -> Screen {
        self.cells(memory).to_screen()
    }

    /// The last whole frame, if the beam is followed.
    pub fn last_frame(&self) -> Option<Screen> {
        self.beam.as_ref().map(|beam| beam.finished.to_screen())
    }

    pub fn frames_followed(&self) -> u64 {
        self.beam.as_ref().map_or(0, |beam| beam.frames_finished)
    }
}
