//! The past of a run. The emulator is deterministic, so a few copies of the machine and a record
//! of what was done to it from outside are enough to reach any earlier moment again.

use std::collections::VecDeque;

use zxkit_spectrum::{
    Access, Activity, Error, Joystick, Key, Keystrokes, Registers, Spectrum, Stop,
};
use zxkit_zx_model::{Address, Paging};

use super::calls::{Before, CallStack};
use crate::program::{Program, offset_by};

/// When the record of inputs outgrows this, the oldest history is forgotten.
const MOST_INPUT_BYTES: usize = 16 << 20;

/// The keys and joystick that a person is holding.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Held {
    pub keys: Vec<Key>,
    /// `None` if none is plugged in.
    pub joystick: Option<Joystick>,
}

/// Something done to the machine from outside.
#[derive(Clone, Debug)]
pub enum Input {
    Hold(Held),
    Type(Keystrokes),
    Registers(Registers),
    Memory(Address, Vec<u8>),
    Paging(Paging),
}

impl Input {
    fn bytes(&self) -> usize {
        size_of::<(u64, Self)>()
            + if let Self::Memory(_, bytes) = self {
                bytes.len()
            } else {
                0
            }
    }
}

/// The machine at one moment of the run.
#[derive(Clone)]
pub(super) struct Moment {
    pub spectrum: Spectrum,
    /// While this is followed, the machine goes a step at a time.
    pub calls: Option<CallStack>,
    pub held: Held,
    /// How many inputs have been applied since history began.
    inputs: usize,
}

impl Moment {
    pub fn new(spectrum: Spectrum, calls: Option<CallStack>) -> Self {
        Self {
            spectrum,
            calls,
            held: Held::default(),
            inputs: 0,
        }
    }

    pub fn time(&self) -> u64 {
        self.spectrum.tstates()
    }

    /// Whether an instruction is next, and not an interrupt or more of a `halt`.
    pub fn is_at_instruction(&self) -> bool {
        !matches!(
            self.spectrum.next_activity(),
            Activity::Interrupt | Activity::Halt
        )
    }

    fn apply(&mut self, input: &Input) {
        let spectrum = &mut self.spectrum;
        match input {
            Input::Hold(held) => {
                spectrum.release_keys();
                held.keys
                    .iter()
                    .for_each(|&key| spectrum.set_key(key, true));
                if held.joystick.is_some() {
                    spectrum.set_joystick(held.joystick);
                }
                self.held.clone_from(held);
            }
            Input::Type(keys) => spectrum.queue_keys(keys),
            Input::Registers(registers) => {
                if registers.pc != spectrum.registers().pc {
                    spectrum.jump(registers.pc);
                }
                *spectrum.registers_mut() = *registers;
            }
            Input::Memory(start, bytes) => {
                for (offset, &byte) in (0..=u16::MAX).zip(bytes) {
                    spectrum.poke_at(offset_by(*start, offset), byte);
                }
            }
            Input::Paging(paging) => spectrum.set_paging(*paging),
        }
        self.inputs += 1;
    }
}

/// How much of the past is kept ready.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// The T-states between checkpoints near the present. Farther from it they are thinned out.
    pub interval: u64,
    pub most: usize,
}

pub(super) struct History {
    spacing: Spacing,
    /// In order of time, and never empty.
    checkpoints: Vec<Moment>,
    inputs: VecDeque<(u64, Input)>,
    forgotten_inputs: usize,
    input_bytes: usize,
}

impl History {
    pub fn starting_at(now: &mut Moment, spacing: Spacing) -> Self {
        now.inputs = 0;
        Self {
            spacing,
            checkpoints: vec![checkpoint(now)],
            inputs: VecDeque::new(),
            forgotten_inputs: 0,
            input_bytes: 0,
        }
    }

    /// The earliest time that can be reached.
    pub fn start(&self) -> u64 {
        self.checkpoints[0].time()
    }

    pub fn checkpoints(&self) -> usize {
        self.checkpoints.len()
    }

    fn index_at(&self, time: u64) -> usize {
        let after = self
            .checkpoints
            .partition_point(|moment| moment.time() <= time);
        after.saturating_sub(1)
    }

    /// The machine at the last checkpoint that is not after `time`, or else at the first.
    pub fn restore(&self, time: u64) -> Moment {
        let mut moment = self.checkpoints[self.index_at(time)].clone();
        self.apply_due_inputs(&mut moment);
        moment
    }

    /// Makes a checkpoint if there is none shortly before.
    pub fn remember(&mut self, now: &mut Moment) {
        let (time, index) = (now.time(), self.index_at(now.time()));
        if time < self.checkpoints[index].time() + self.spacing.interval {
            return;
        }
        self.checkpoints.insert(index + 1, checkpoint(now));
        if self.checkpoints.len() > self.spacing.most {
            // Drop the one that leaves the smallest gap for its distance from the present.
            let loss = |index: usize| {
                let [before, own, after] =
                    [index - 1, index, index + 1].map(|at| self.checkpoints[at].time());
                (after - before) as f64 / (own.abs_diff(time) + 1) as f64
            };
            let inner = 1..self.checkpoints.len() - 1;
            if let Some(cheapest) = inner.min_by(|&a, &b| loss(a).total_cmp(&loss(b))) {
                self.checkpoints.remove(cheapest);
            }
        }
    }

    fn next_input(&self, moment: &Moment) -> Option<&(u64, Input)> {
        self.inputs.get(moment.inputs - self.forgotten_inputs)
    }

    /// Whether inputs that were recorded before going back are still to come.
    pub fn has_inputs_after(&self, moment: &Moment) -> bool {
        self.next_input(moment).is_some()
    }

    fn apply_due_inputs(&self, moment: &mut Moment) {
        while let Some((_, input)) = self.next_input(moment).filter(|it| it.0 <= moment.time()) {
            moment.apply(input);
        }
    }

    /// Applies a new input. What had happened after this moment will now not happen.
    pub fn record(&mut self, now: &mut Moment, input: Input) {
        self.checkpoints.truncate(self.index_at(now.time()) + 1);
        let future = self.inputs.drain(now.inputs - self.forgotten_inputs..);
        self.input_bytes -= future.map(|(_, input)| input.bytes()).sum::<usize>();
        now.apply(&input);
        self.input_bytes += input.bytes();
        self.inputs.push_back((now.time(), input));
        while self.input_bytes > MOST_INPUT_BYTES {
            self.checkpoints.remove(0);
            if self.checkpoints.is_empty() {
                self.checkpoints.push(checkpoint(now));
            }
            let unreachable = self.checkpoints[0].inputs - self.forgotten_inputs;
            let dropped = self.inputs.drain(..unreachable);
            self.input_bytes -= dropped.map(|(_, input)| input.bytes()).sum::<usize>();
            self.forgotten_inputs += unreachable;
        }
    }

    /// Moves a machine towards the later time `until`: by one step if its calls are followed, and
    /// otherwise as far as its next breakpoint. Gives the watched memory that was used, if any.
    pub fn advance(
        &self,
        moment: &mut Moment,
        until: u64,
        program: &Program,
    ) -> Result<Option<Access>, Error> {
        let start = moment.time();
        let mut until = self
            .next_input(moment)
            .map_or(until, |next| until.min(next.0));
        let spectrum = &mut moment.spectrum;
        let before = moment.calls.is_some().then(|| Before::step_of(spectrum));
        match before {
            Some(before) if before.is_halt() => until = until.min(frame_end(spectrum)),
            Some(_) => until = start + 1,
            None => {}
        }
        let access = loop {
            match spectrum.run(until - start)? {
                Stop::Watchpoint(access) => break Some(access),
                // That was the breakpoint at which it already stood.
                _ if spectrum.tstates() == start => {}
                _ => break None,
            }
        };
        if let Some((calls, before)) = moment.calls.as_mut().zip(before) {
            calls.follow(before, spectrum, program);
        }
        self.apply_due_inputs(moment);
        Ok(access)
    }
}

/// When the next frame begins.
pub(super) fn frame_end(spectrum: &Spectrum) -> u64 {
    (spectrum.tstates() + 1).next_multiple_of(spectrum.model().timing().frame)
}

fn checkpoint(now: &mut Moment) -> Moment {
    Moment {
        spectrum: now.spectrum.checkpoint(),
        calls: now.calls.clone(),
        held: now.held.clone(),
        inputs: now.inputs,
    }
}
