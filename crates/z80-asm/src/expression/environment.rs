//! What the parser needs from whoever is asking for a value.

use std::ops::Range;

use super::{Arithmetic, Node, Operator, Value};
use crate::syntax::{Cursor, Mistake, Name, Parsed};

/// What `$$`, `$$$` and `$$$$` ask.
#[derive(Clone, Copy)]
pub(crate) enum Whereabouts {
    Page,
    StoredAddress,
    StoredPage,
}

/// A label, or `None` for `$`.
pub(crate) type Point<'t> = Option<Name<'t>>;

/// The parts of an expression that are about the program, other than plain names.
pub(crate) enum Query<'t> {
    Here,
    /// Whether a name has been defined so far.
    Defined(Name<'t>),
    /// Whether it is defined anywhere.
    Exists(Name<'t>),
    Size(Name<'t>),
    /// The T-states between two points, with conditions holding if `taken`.
    Time {
        from: Point<'t>,
        to: Point<'t>,
        taken: bool,
    },
    Whereabouts(Whereabouts, Point<'t>),
    BankOfLabel(Name<'t>),
    BankOfAddress(Value),
    /// The byte at an address, or the word.
    Memory {
        address: Value,
        is_word: bool,
    },
}

pub(crate) trait Environment {
    /// `{address}` exists whatever the dialect.
    const ALWAYS_READS_MEMORY: bool = false;

    /// Stands for what cannot be worked out yet.
    fn node(&mut self, node: Node) -> Value;

    /// The value of a name, which the cursor has just passed.
    fn symbol(&mut self, name: Name, after: &mut Cursor) -> Parsed<Value>;

    fn is_defined(&mut self, word: &[u8]) -> bool;

    /// The numbered label before or after, unless the text is to be read as a number.
    fn numbered_label(&mut self, number: u32, forwards: bool, at: Range<usize>) -> Option<Value>;

    fn answer(&mut self, query: Query, at: Range<usize>) -> Parsed<Value>;

    fn string(&mut self, cursor: &mut Cursor) -> Parsed<Vec<u8>>;

    fn warn(&mut self, mistake: Box<Mistake>);

    /// `norel`, which matters only to a relocation table.
    fn pin(&mut self, value: Value) -> Value {
        value
    }

    #[inline(always)]
    fn apply_in(
        &mut self,
        arithmetic: Arithmetic,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Value {
        match operator.fold(arithmetic, left, right) {
            Some(value) => value,
            None => self.node(Node::Apply(operator, arithmetic, left, right)),
        }
    }
}
