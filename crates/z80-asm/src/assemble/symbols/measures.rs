//! Measures of code, which may be still to come: `tstates`, `tstates_max`, `sizeof` and `$$label`.

use rustc_hash::FxHashMap;

use super::names::{Link, Names};
use crate::assemble::emit::{Emitter, Place};
use crate::assemble::log::Log;
use crate::expression::{Value, Whereabouts};
use crate::isa::InstructionSet;
use crate::source::Span;

/// The bytes that belong to a label.
struct Extent {
    start: Place,
    /// The emitter's stay in that section, beyond which it cannot reach.
    stay: u32,
    size: Option<u32>,
    is_local: bool,
    /// How many bodies were open: labels in a deeper one do not end it.
    depth: u16,
}

#[derive(Clone, Copy)]
pub(super) enum Point {
    Label(u32),
    At(Place),
}

#[derive(Clone, Copy)]
pub(super) enum Measure {
    Time {
        from: Point,
        to: Point,
        taken: bool,
        set: InstructionSet,
    },
    Size(u32),
    Whereabouts(u32, Whereabouts),
}

pub(in crate::assemble) struct Measures {
    extents: Vec<Extent>,
    /// Indices of the extents that have not ended, outermost first.
    open: Vec<u32>,
    /// The source asks for the page or stored address of some label. Few do.
    pub locates_labels: bool,
    /// By symbol, in the order of [`Whereabouts`].
    whereabouts: FxHashMap<u32, [Value; 3]>,
    /// Measures of code that is still to come, and the symbols that will hold them.
    pub(super) pending: Vec<(u32, Measure, Span)>,
}

impl Measures {
    pub fn new(locates_labels: bool) -> Self {
        Self {
            extents: Vec::new(),
            open: Vec::new(),
            locates_labels,
            whereabouts: FxHashMap::default(),
            pending: Vec::new(),
        }
    }

    /// Begins a label's bytes, which ends those of the labels of the same or a lower rank.
    pub fn begin_label(&mut self, word: &[u8], depth: usize, output: &Emitter) -> Link {
        let is_local = !word[0].is_ascii_alphabetic() && word[0] != b'_';
        if !word[0].is_ascii_digit() {
            self.end_while(output, |open| {
                usize::from(open.depth) >= depth && (open.is_local || !is_local)
            });
        }
        self.open.push(self.extents.len() as u32);
        self.add(Extent {
            start: output.sections.place(),
            stay: output.sections.stay(),
            size: None,
            is_local,
            depth: depth as u16,
        })
    }

    /// An extent whose size is known outright, as that of a struct is.
    pub fn sized(&mut self, size: usize, output: &Emitter) -> Link {
        self.add(Extent {
            start: output.sections.place(),
            stay: output.sections.stay(),
            size: Some(size as u32),
            is_local: false,
            depth: 0,
        })
    }

    fn add(&mut self, extent: Extent) -> Link {
        self.extents.push(extent);
        Link::to(self.extents.len() as u32 - 1)
    }

    /// Ends the labels of bodies at least so deep.
    pub fn end_labels(&mut self, depth: usize, output: &Emitter) {
        self.end_while(output, |open| usize::from(open.depth) >= depth);
    }

    pub fn end_local_labels(&mut self, output: &Emitter) {
        self.end_while(output, |open| open.is_local);
    }

    fn end_while(&mut self, output: &Emitter, ends: impl Fn(&Extent) -> bool) {
        while let Some(index) = self
            .open
            .pop_if(|index| ends(&self.extents[*index as usize]))
        {
            let extent = &mut self.extents[index as usize];
            extent.size = Some(
                output
                    .sections
                    .end_of_stay(extent.stay)
                    .unwrap_or(output.sections.place().offset)
                    - extent.start.offset,
            );
        }
    }

    pub(super) fn locate(&mut self, symbol: u32, answers: [Value; 3]) {
        self.whereabouts.insert(symbol, answers);
    }

    /// Of a symbol that has been defined.
    pub fn page_of(&self, symbol: u32) -> Option<Value> {
        Some(self.whereabouts.get(&symbol)?[Whereabouts::Page as usize])
    }

    pub fn give_page(&mut self, symbol: u32, page: Value) {
        if let Some(answers) = self.whereabouts.get_mut(&symbol) {
            answers[Whereabouts::Page as usize] = page;
        }
    }

    /// `meant` gives the symbol that one stands for: until the pass is over, a label of an outer
    /// scope may still be hidden by one further in.
    pub(super) fn take(
        &self,
        measure: Measure,
        meant: impl Fn(u32) -> u32,
        names: &Names,
        output: &Emitter,
        log: &mut Log,
    ) -> Result<Value, String> {
        let missing = |symbol| format!("`{}` is not a label of this file", names.shown(symbol));
        let extent = |symbol: u32| {
            let index = names.states[meant(symbol) as usize].extent.get();
            index
                .map(|index| &self.extents[index as usize])
                .ok_or_else(|| missing(symbol))
        };
        let place = |point| match point {
            Point::At(place) => Ok(place),
            Point::Label(symbol) => extent(symbol).map(|extent| extent.start),
        };
        match measure {
            Measure::Size(symbol) => {
                let extent = extent(symbol)?;
                let size = extent.size.or_else(|| {
                    Some(output.sections.end_of_stay(extent.stay)? - extent.start.offset)
                });
                size.map(|size| Value::number(size as i32))
                    .ok_or_else(String::new)
            }
            Measure::Whereabouts(symbol, asked) => {
                let answers = self.whereabouts.get(&meant(symbol));
                answers
                    .map(|answers| answers[asked as usize])
                    .ok_or_else(|| missing(symbol))
            }
            Measure::Time {
                from,
                to,
                taken,
                set,
            } => {
                let (from, to) = (place(from)?, place(to)?);
                if from.section != to.section || from.offset > to.offset {
                    return Err("a timed stretch has to run forwards within one section".into());
                }
                let code = &output.sections.all()[from.section as usize].bytes
                    [from.offset as usize..to.offset as usize];
                time(code, taken, set, log)
                    .map(Value::number)
                    .map_err(String::from)
            }
        }
    }
}

fn time(
    mut code: &[u8],
    taken: bool,
    set: InstructionSet,
    log: &mut Log,
) -> Result<i32, &'static str> {
    let mut total = 0;
    while !code.is_empty() {
        log.budget
            .spend(1)
            .map_err(|_| "timing so much code meets the limit on statements")?;
        let instruction = zxkit_z80_isa::decode(code, 0, set);
        total += i32::from(if taken {
            instruction.timing.taken
        } else {
            instruction.timing.not_taken
        });
        code = code
            .get(instruction.length..)
            .ok_or("this stretch ends inside an instruction")?;
    }
    Ok(total)
}
