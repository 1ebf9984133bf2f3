//! Evaluates the graph, each node once and without recursion, so that chains of any length are cheap.

use zxkit_zx_model::{Bank, Paging};

use super::{Base, Node, Operator, Value};

/// The message for [`Fault::NoBank`].
pub(crate) const NO_BANK: &str = "only an address in RAM, from 0x4000 to 0xFFFF, has a bank";

/// Why a value cannot be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fault {
    /// The symbol with this index has no definition.
    Undefined(u32),
    /// The node with this index divides by zero.
    DivisionByZero(u32),
    /// The node with this index depends on itself.
    Circular(u32),
    /// The node with this index asks for the bank of something that is not in RAM.
    NoBank(u32),
    /// It depends on where a section goes, which is not known, or the section was dropped.
    Unplaced,
    /// An error has been reported already.
    Reported,
}

/// What the graph's leaves stand for at present.
pub(crate) trait Leaves {
    fn import(&mut self, symbol: u32) -> Option<Value>;
    fn section(&self, section: u32) -> Result<Value, Fault>;
    /// A number that the section's address will be a multiple of.
    fn alignment(&self, _section: u32) -> i32 {
        1
    }
    /// The bank that a section is in, or `None` if its address decides that.
    fn bank(&self, _section: u32) -> Result<Option<Bank>, Fault> {
        Err(Fault::Unplaced)
    }
}

type Outcome = Result<Value, Fault>;

#[derive(Clone, Copy)]
enum Slot {
    Fresh,
    Open,
    Done(Outcome),
}

#[derive(Default)]
pub(crate) struct Evaluator {
    slots: Vec<Slot>,
    path: Vec<u32>,
}

impl Evaluator {
    /// Reduces a value to a number or an offset into a section.
    pub fn evaluate(&mut self, nodes: &[Node], leaves: &mut impl Leaves, value: Value) -> Outcome {
        self.slots.resize(nodes.len(), Slot::Fresh);
        loop {
            match self.known(leaves, value) {
                Ok(outcome) => return outcome,
                Err(needed) => self.open(needed),
            }
            while let Some(&index) = self.path.last() {
                match self.attempt(nodes, index, leaves) {
                    Ok(outcome) => {
                        self.slots[index as usize] = Slot::Done(outcome);
                        self.path.pop();
                    }
                    Err(needed) => self.open(needed),
                }
            }
        }
    }

    fn open(&mut self, index: u32) {
        self.slots[index as usize] = Slot::Open;
        self.path.push(index);
    }

    /// The value's outcome, or the node to evaluate first.
    fn known(&self, leaves: &impl Leaves, value: Value) -> Result<Outcome, u32> {
        let base = match value.base {
            Base::Absolute => return Ok(Ok(value)),
            Base::Section(section) => leaves.section(section),
            Base::Node(index) => match self.slots[index as usize] {
                Slot::Fresh => return Err(index),
                Slot::Open => Err(Fault::Circular(index)),
                Slot::Done(outcome) => outcome,
            },
        };
        Ok(base.map(|base| base.plus(value.offset)))
    }

    /// The node's outcome, or the node to evaluate first.
    fn attempt(
        &self,
        nodes: &[Node],
        index: u32,
        leaves: &mut impl Leaves,
    ) -> Result<Outcome, u32> {
        let (operator, arithmetic, left, right) = match nodes[index as usize] {
            Node::Failed => return Ok(Err(Fault::Reported)),
            Node::Alias(value) => return self.known(leaves, value),
            Node::Bank(value) => {
                let address = self.known(leaves, value)?;
                return Ok(address.and_then(|address| bank(nodes, leaves, value, address, index)));
            }
            Node::Import(symbol) => {
                return match leaves.import(symbol) {
                    Some(value) => self.known(leaves, value),
                    None => Ok(Err(Fault::Undefined(symbol))),
                };
            }
            Node::Apply(operator, arithmetic, left, right) => (operator, arithmetic, left, right),
        };
        let mut left = match self.known(leaves, left)? {
            Ok(left) => left,
            failed => return Ok(failed),
        };
        if let Some(result) = operator.short_circuit(arithmetic, left) {
            return Ok(Ok(result));
        }
        Ok(self.known(leaves, right)?.and_then(|right| {
            // The low bits of an address in an aligned section do not depend on its place.
            if let (Base::Section(section), Some(number @ 1..)) = (left.base, right.as_number()) {
                let alignment = leaves.alignment(section);
                if operator == Operator::And && number < alignment
                    || operator == Operator::Remainder && alignment % number == 0
                {
                    left.base = Base::Absolute;
                }
            }
            operator
                .fold(arithmetic, left, right)
                .ok_or(match (left.base, right.base) {
                    (Base::Absolute, Base::Absolute) => Fault::DivisionByZero(index),
                    _ => Fault::Unplaced,
                })
        }))
    }
}

/// The bank of the section that a value counts from, or else the usual one at its address.
/// The value has been evaluated, so its chain of nodes has an end.
fn bank(
    nodes: &[Node],
    leaves: &mut impl Leaves,
    value: Value,
    address: Value,
    node: u32,
) -> Outcome {
    let mut base = value.base;
    while let Base::Node(index) = base {
        base = match nodes[index as usize] {
            Node::Alias(value) => value.base,
            Node::Import(symbol) => leaves.import(symbol).map_or(Base::Absolute, |it| it.base),
            Node::Apply(Operator::Add, _, left, right) if left.base == Base::Absolute => right.base,
            Node::Apply(Operator::Add | Operator::Subtract | Operator::Or, _, left, _) => left.base,
            _ => Base::Absolute,
        };
    }
    if let Base::Section(section) = base
        && let Some(bank) = leaves.bank(section)?
    {
        return Ok(Value::number(bank.into()));
    }
    let address = u16::try_from(address.as_number().ok_or(Fault::Unplaced)?).ok();
    let usual = address.and_then(|address| Paging::RESET.page_at(address).bank());
    (usual.map(|bank| Value::number(bank.into()))).ok_or(Fault::NoBank(node))
}
