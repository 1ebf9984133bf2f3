//! `relocate_start` and its companions: a table of the places that a program has to change when it
//! moves itself.
//!
//! Within a block, addresses count from a node that stands for the distance moved, which is 0. So
//! every value that rests on one is a patch. The table lists the patches that would follow that
//! node if it were something else.

use crate::assemble::log::Log;
use crate::diagnostic::Severity;
use crate::expression::{Base, Node, Value};
use crate::object::{Field, Patch};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::assemble) enum Mode {
    /// The program may move by any distance, and the table lists words.
    Words,
    /// It moves by whole pages, and the table lists high bytes.
    HighBytes,
}

impl Mode {
    /// A distance to try. For words it has low bits too, which shows up the use of a low byte.
    fn trial(self) -> i32 {
        match self {
            Self::Words => 0x0272,
            Self::HighBytes => 0x0300,
        }
    }

    /// Which byte of a field the table lists, if the table can follow this change in its value.
    fn listed_byte(self, field: Field, change: i32) -> Option<u32> {
        let (whole, high) = (
            change == self.trial(),
            self == Self::HighBytes && change == self.trial() >> 8,
        );
        match (self, field) {
            (Self::Words, Field::Word) if whole => Some(0),
            (Self::HighBytes, Field::Word) if whole || high => Some(whole.into()),
            (Self::HighBytes, Field::WordHighFirst) if whole || high => Some(high.into()),
            (Self::HighBytes, Field::Byte) if high => Some(0),
            _ => None,
        }
    }
}

/// A patch within a block.
struct Site {
    address: Value,
    field: Field,
    value: Value,
    span: Span,
}

/// An open block.
#[derive(Clone, Copy)]
pub(in crate::assemble) struct Block {
    pub span: Span,
    /// It began within a `disp`. One that begins within the block gives addresses that stay put.
    pub in_disp: bool,
}

#[derive(Default)]
pub(in crate::assemble) struct Relocation {
    /// As the last pass found it.
    pub table: Vec<u16>,
    /// Since the first block, with the node that stands for the distance.
    pub mode: Option<(Mode, u32)>,
    pub open: Option<Block>,
    sites: Vec<Site>,
}

impl Relocation {
    pub(super) fn next_pass(self) -> Self {
        Self {
            table: self.table,
            ..Self::default()
        }
    }

    /// An address within a block, as one that moves with the program.
    pub(super) fn moving(&self, address: Value) -> Value {
        match (self.mode, address.as_number()) {
            (Some((_, distance)), Some(offset)) => Value {
                base: Base::Node(distance),
                offset,
            },
            _ => address,
        }
    }

    /// Notes the patches of a fragment that begins at an address.
    pub(super) fn note(&mut self, patches: &[Patch], start: Value) {
        let absolute = patches
            .iter()
            .filter(|patch| patch.field != Field::Relative);
        self.sites.extend(absolute.map(
            |&Patch {
                 offset,
                 field,
                 value,
                 span,
             }| Site {
                address: start.plus(offset as i32),
                field,
                value,
                span,
            },
        ));
    }

    /// Makes the table, and has the pass repeated if it has changed. `pinned` are the nodes of
    /// `norel`, and `evaluate` gives the numbers that some values have in a graph.
    pub fn finish(
        &mut self,
        nodes: &[Node],
        pinned: &[u32],
        evaluate: impl Fn(&[Node], Vec<Value>) -> Vec<Option<i32>>,
        log: &mut Log,
    ) {
        let mut table = Vec::new();
        if let Some((mode, distance)) = self.mode {
            let mut moved = nodes.to_vec();
            moved[distance as usize] = Node::Alias(Value::number(mode.trial()));
            for (&node, number) in pinned.iter().zip(evaluate(
                nodes,
                pinned.iter().copied().map(Value::node).collect(),
            )) {
                moved[node as usize] =
                    number.map_or(Node::Failed, |number| Node::Alias(Value::number(number)));
            }
            let of_sites = |nodes, part: fn(&Site) -> Value| {
                evaluate(nodes, self.sites.iter().map(part).collect())
            };
            let changes = of_sites(nodes, |site| site.value)
                .into_iter()
                .zip(of_sites(&moved, |site| site.value));
            let changes = changes
                .map(|(before, after)| after?.checked_sub(before?).filter(|&change| change != 0));
            for ((site, address), change) in self
                .sites
                .iter()
                .zip(of_sites(nodes, |site| site.address))
                .zip(changes)
            {
                match (
                    address,
                    change.map(|change| mode.listed_byte(site.field, change)),
                ) {
                    (Some(address), Some(Some(byte))) => {
                        table.push((address as u32).wrapping_add(byte) as u16)
                    }
                    (_, Some(_)) if !log.diagnostics.is_full(Severity::Warning) => {
                        let message = "this changes when the program moves, but not in a way that the relocation table can list";
                        let warning =
                            log.trail
                                .sources
                                .diagnostic(Severity::Warning, site.span, message);
                        log.diagnostics.push(warning.with_help(
                            "write `norel` before a label that is to stay as it is".to_owned(),
                        ));
                    }
                    _ => {}
                }
            }
        }
        log.status.repeat |= table != self.table;
        self.table = table;
    }
}
