//! Values, known or not.
//!
//! Every expression is folded as it is parsed into a [`Value`]: a base plus an offset. What cannot
//! be folded yet becomes a [`Node`] in a graph that the linker finishes.

mod environment;
mod evaluate;
mod operators;
mod parse;

pub(crate) use environment::{Environment, Point, Query, Whereabouts};
pub(crate) use evaluate::{Evaluator, Fault, Leaves, NO_BANK};
pub(crate) use operators::could_be_function;
pub(crate) use parse::{Features, Parser, numbered_label};

/// What a [`Value`] counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    Absolute,
    /// The start of a section that the linker has yet to place.
    Section(u32),
    Node(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Value {
    pub base: Base,
    pub offset: i32,
}

impl Value {
    pub const ZERO: Self = Self::number(0);

    pub const fn number(offset: i32) -> Self {
        Self {
            base: Base::Absolute,
            offset,
        }
    }

    pub const fn node(index: u32) -> Self {
        Self {
            base: Base::Node(index),
            offset: 0,
        }
    }

    pub fn as_number(self) -> Option<i32> {
        (self.base == Base::Absolute).then_some(self.offset)
    }

    pub fn plus(self, more: i32) -> Self {
        Self {
            base: self.base,
            offset: self.offset.wrapping_add(more),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// A symbol, by index, that has no definition so far.
    Import(u32),
    /// A symbol that was used before its definition.
    Alias(Value),
    Apply(Operator, Arithmetic, Value, Value),
    /// The number of the bank that an address lies in.
    Bank(Value),
    /// Stands for something whose error has been reported.
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Signed32,
    Unsigned16,
}

impl Arithmetic {
    pub fn truth(self, holds: bool) -> Value {
        Value::number(self.wrap(-i32::from(holds)))
    }

    pub fn wrap(self, number: i32) -> i32 {
        match self {
            Self::Signed32 => number,
            Self::Unsigned16 => number & 0xFFFF,
        }
    }
}

/// The binary operators, from which the parser also builds the unary ones and `?:`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    Minimum,
    Maximum,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Xor,
    Or,
    LogicalAnd,
    LogicalOr,
    /// The right side if the left is true, else 0.
    When,
    /// The right side if the left is false, else 0.
    Unless,
}

impl Operator {
    /// The result, if the left side alone decides it.
    pub fn short_circuit(self, arithmetic: Arithmetic, left: Value) -> Option<Value> {
        match (self, arithmetic.wrap(left.as_number()?) != 0) {
            (Self::LogicalAnd | Self::When, false) | (Self::Unless, true) => Some(Value::ZERO),
            (Self::LogicalOr, true) => Some(Value::number(arithmetic.wrap(-1))),
            _ => None,
        }
    }

    /// The result, unless it needs an address that is not known or divides by zero.
    #[inline]
    pub fn fold(self, arithmetic: Arithmetic, left: Value, right: Value) -> Option<Value> {
        let numbers = |left, right| {
            let result = self.apply(arithmetic.wrap(left), arithmetic.wrap(right))?;
            Some(Value::number(arithmetic.wrap(result)))
        };
        match (self, left.base, right.base) {
            (_, Base::Absolute, Base::Absolute) => numbers(left.offset, right.offset),
            (Self::Add, _, Base::Absolute) => Some(left.plus(right.offset)),
            (Self::Add, Base::Absolute, _) => Some(right.plus(left.offset)),
            (Self::Subtract, _, Base::Absolute) => Some(left.plus(right.offset.wrapping_neg())),
            (Self::Subtract, one, other) if one == other => numbers(left.offset, right.offset),
            (_, Base::Section(one), Base::Section(other)) if one == other && self.compares() => {
                numbers(left.offset, right.offset)
            }
            (Self::When | Self::Unless, Base::Absolute, _) => {
                self.short_circuit(arithmetic, left).or(Some(right))
            }
            _ => self.short_circuit(arithmetic, left),
        }
    }

    pub fn compares(self) -> bool {
        use Operator::*;
        matches!(
            self,
            Less | LessOrEqual | Greater | GreaterOrEqual | Equal | NotEqual
        )
    }

    fn apply(self, left: i32, right: i32) -> Option<i32> {
        let truth = |holds: bool| -i32::from(holds);
        let count = right as u32;
        Some(match self {
            Self::Add => left.wrapping_add(right),
            Self::Subtract => left.wrapping_sub(right),
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide | Self::Remainder if right == 0 => return None,
            Self::Divide => left.wrapping_div(right),
            Self::Remainder => left.wrapping_rem(right),
            Self::ShiftLeft => left.unbounded_shl(count),
            Self::ShiftRight => left.unbounded_shr(count),
            Self::ShiftRightUnsigned => (left as u32).unbounded_shr(count) as i32,
            Self::Minimum => left.min(right),
            Self::Maximum => left.max(right),
            Self::Less => truth(left < right),
            Self::LessOrEqual => truth(left <= right),
            Self::Greater => truth(left > right),
            Self::GreaterOrEqual => truth(left >= right),
            Self::Equal => truth(left == right),
            Self::NotEqual => truth(left != right),
            Self::And => left & right,
            Self::Xor => left ^ right,
            Self::Or => left | right,
            Self::LogicalAnd => truth(left != 0 && right != 0),
            Self::LogicalOr => truth(left != 0 || right != 0),
            Self::When => right & truth(left != 0),
            Self::Unless => right & truth(left == 0),
        })
    }
}
