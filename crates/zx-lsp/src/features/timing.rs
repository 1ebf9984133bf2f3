//! The bytes and T-states of each line.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use zxkit_z80_debug::{Content, ExpansionKind, Place, Statement};
use zxkit_z80_isa::{Decoded, InstructionSet, instructions};

use crate::snapshot::{Snapshot, View};
use crate::text::{Position, Range};

/// What a line gives the first time that it is read, with the macros that it calls.
#[derive(Default)]
pub(super) struct Cost {
    expansion: u32,
    pub bytes: u32,
    not_taken: u64,
    taken: u64,
}

impl Cost {
    pub fn has_code(&self) -> bool {
        self.taken > 0
    }
}

/// `4`, or `7/12` with every condition failing and holding.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.not_taken == self.taken {
            true => write!(f, "{}", self.taken),
            false => write!(f, "{}/{}", self.not_taken, self.taken),
        }
    }
}

pub(super) fn code_of(snapshot: &Snapshot, statement: &Statement) -> impl Iterator<Item = Decoded> {
    let bytes = if statement.content == Content::Code {
        snapshot.debug.bytes(statement)
    } else {
        &[]
    };
    // The assembler made these bytes, so they mean the same in every set that has them.
    instructions(
        bytes,
        statement.address.map_or(0, |it| it.value),
        InstructionSet::CSpect,
    )
}

pub(super) fn costs(view: &View, lines: RangeInclusive<u32>) -> BTreeMap<u32, Cost> {
    let (snapshot, mut costs) = (&*view.snapshot, BTreeMap::<u32, Cost>::new());
    let is_wanted =
        |place: &Place| lines.contains(&place.line) && snapshot.is_same_file(place.file, view.file);
    for statement in &snapshot.debug.statements {
        let callers = snapshot.debug.chain(statement.expansion);
        let callers = callers
            .take_while(|it| matches!(it.kind, ExpansionKind::Macro | ExpansionKind::Repeat));
        let places = [(statement.place, statement.expansion)]
            .into_iter()
            .chain(callers.filter_map(|it| it.from));
        let mut places = places.filter(|(place, _)| is_wanted(place)).peekable();
        while let Some((place, expansion)) = places.next() {
            // `.3 rra` is its own caller.
            if places
                .peek()
                .is_some_and(|(outer, _)| outer.line == place.line)
            {
                continue;
            }
            let cost = costs.entry(place.line).or_insert(Cost {
                expansion,
                ..Cost::default()
            });
            if cost.expansion == expansion {
                cost.bytes += statement.size;
                for instruction in code_of(snapshot, statement) {
                    cost.not_taken += u64::from(instruction.timing.not_taken);
                    cost.taken += u64::from(instruction.timing.taken);
                }
            }
        }
    }
    costs
}

/// The T-states of each line of code, for the end of the line.
pub(crate) fn hints(view: &View, range: Range) -> Vec<(Position, String)> {
    let snapshot = &view.snapshot;
    let costs = costs(
        view,
        view.place(range.start).line..=view.place(range.end).line,
    );
    let end = |line| snapshot.range(snapshot.whole_line(view.file, line)).end;
    let with_code = costs.into_iter().filter(|(_, cost)| cost.has_code());
    with_code
        .map(|(line, cost)| (end(line), format!("{cost} T")))
        .collect()
}
