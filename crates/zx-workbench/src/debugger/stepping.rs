//! Where a step ends.
//!
//! A macro is stepped through as if it were a routine. An instruction has a line for each macro
//! call that led to it and then its own, and the debugger shows one of them: see
//! [`Program::lines`]. No step ends inside an interrupt that came meanwhile.

use zxkit_spectrum::Spectrum;
use zxkit_z80_isa::Flow;
use zxkit_zx_model::Address;

use super::calls::CallStack;
use crate::program::{Program, SourceLine, decode, here, shared_lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Into,
    Over,
    Out,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Granularity {
    Line,
    Instruction,
}

/// The index that shows an instruction's own line, whatever macros it is in.
pub(super) const INNERMOST: usize = usize::MAX;

/// The line to show on coming to an address from elsewhere: a macro's call rather than its body.
pub(super) fn line_on_arrival(program: &Program, address: Address) -> usize {
    program.outermost_line_begun(address).unwrap_or(INNERMOST)
}

/// A step under way.
pub(super) struct Goal {
    step: Step,
    address: Address,
    depth: usize,
    sp: u16,
    time: u64,
    /// The lines being stepped from, down to the one shown. None when stepping by instruction.
    lines: Vec<SourceLine>,
}

impl Goal {
    pub fn new(
        mut step: Step,
        mut lines: Vec<SourceLine>,
        spectrum: &Spectrum,
        calls: &CallStack,
    ) -> Self {
        // To leave a macro is to step over its call.
        if step == Step::Out && lines.len() > 1 {
            lines.pop();
            step = Step::Over;
        }
        Self {
            step,
            address: here(spectrum),
            depth: calls.depth(),
            sp: spectrum.registers().sp,
            time: spectrum.tstates(),
            lines,
        }
    }

    /// If a step forwards ends before the next instruction: the index of the line to show.
    pub fn is_reached(
        &self,
        spectrum: &Spectrum,
        calls: &CallStack,
        program: &Program,
    ) -> Option<usize> {
        let (depth, is_deeper) = (calls.depth(), calls.depth() > self.depth);
        if is_deeper && (self.step != Step::Into || calls.is_interrupted_since(self.depth)) {
            return None;
        }
        // An interrupt may have come and gone before the first instruction of the step.
        let (last, _) = calls
            .last_instruction()
            .filter(|&(_, began)| began >= self.time)?;
        let here = here(spectrum);
        let flow = || decode(spectrum, last).flow;
        if self.step == Step::Out {
            let returns =
                || matches!(flow(), Flow::Return { .. }) && spectrum.registers().sp > self.sp;
            let is_out = depth < self.depth || depth == 0 && returns();
            return is_out.then(|| line_on_arrival(program, here));
        }
        if self.lines.is_empty() {
            // A block instruction such as `ldir` is stepped over as a whole.
            let repeats = self.step == Step::Over && here == self.address && flow() == Flow::Next;
            return (!repeats).then_some(INNERMOST);
        }

        let lines = program.lines(here);
        if lines.is_empty() {
            // Code with no source, such as the ROM, is run through if it is going to return.
            return (depth < self.depth || depth == 0).then_some(INNERMOST);
        }
        let shared = shared_lines(&lines, &self.lines);
        if shared < self.lines.len() || depth != self.depth {
            return Some(line_on_arrival(program, here).max(shared.min(self.lines.len() - 1)));
        }
        let is_endless_loop = here == self.address
            && lines.len() == shared
            && matches!(
                flow(),
                Flow::Jump {
                    conditional: false,
                    ..
                }
            );
        is_endless_loop.then_some(shared - 1)
    }

    /// If a step back can end before the next instruction: the index of the line to show.
    pub fn is_reached_backwards(
        &self,
        spectrum: &Spectrum,
        calls: &CallStack,
        program: &Program,
    ) -> Option<usize> {
        if self.lines.is_empty() {
            return (!calls.is_interrupted_since(self.depth)).then_some(INNERMOST);
        }
        let here = here(spectrum);
        let repeats = calls
            .last_instruction()
            .is_some_and(|(last, _)| last == here);
        if calls.depth() > self.depth || repeats {
            return None;
        }
        let (begun, lines) = (program.outermost_line_begun(here)?, program.lines(here));
        let shown = match calls.depth() == self.depth {
            true => shared_lines(&lines, &self.lines).min(self.lines.len() - 1),
            false => INNERMOST,
        };
        (begun <= shown).then_some(shown)
    }
}
