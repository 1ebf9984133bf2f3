//! Expressions about a running program. The assembler's parser reads them, in the program's
//! dialect; this gives it the values of symbols, registers and memory.

use zxkit_spectrum::Spectrum;
use zxkit_z80_asm::Dialect;
use zxkit_z80_asm::language::{self, Environment};
use zxkit_z80_debug as debug;
use zxkit_zx_model::Address;
use zxkit_zx_model::memory::{self, RAM_START};

use super::brackets::{self, Term};
use super::{Program, here, in_view, loaded_at, offset_by};
use crate::registers::{Condition, Flag, Register};

/// Text that does not give a value or a place. It prints as a whole message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ExpressionError(pub String);

/// What an expression came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub number: i32,
    /// The number as an address, if it can be one. Counted from a label, it has that label's bank.
    pub address: Option<Address>,
    /// If the whole expression reads memory: where, and how many bytes.
    pub read_from: Option<(Address, usize)>,
}

/// Where registers and memory come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Nowhere,
    Machine(&'a Spectrum),
    /// Each reads as another number, so that a sound expression does not divide by zero.
    Trial,
}

struct Names<'a> {
    program: &'a Program,
    source: Source<'a>,
    /// The code whose local labels and module are in scope.
    scope: Option<Address>,
    /// The labels met so far.
    labels: Vec<Address>,
    reads: Vec<Address>,
    unknown: Option<String>,
    trial_value: u8,
}

impl Program {
    /// The value of an expression in a machine's present state.
    pub fn evaluate(&self, text: &str, spectrum: &Spectrum) -> Result<Value, ExpressionError> {
        self.evaluate_in(text, spectrum, here(spectrum))
    }

    /// The same, with the local names of the code at `scope`.
    pub fn evaluate_in(
        &self,
        text: &str,
        spectrum: &Spectrum,
        scope: Address,
    ) -> Result<Value, ExpressionError> {
        Names::new(self, Source::Machine(spectrum), Some(scope)).evaluate(text)
    }

    /// The value of an expression of symbols and numbers alone.
    pub fn constant(&self, text: &str) -> Result<Value, ExpressionError> {
        Names::new(self, Source::Nowhere, None).evaluate(text)
    }

    /// Finds the mistakes in an expression that is to be evaluated later.
    pub fn check(&self, text: &str, scope: Option<Address>) -> Result<(), ExpressionError> {
        Names::new(self, Source::Trial, scope)
            .evaluate(text)
            .map(drop)
    }

    fn dialect(&self) -> Dialect {
        match self.info.dialect {
            debug::Dialect::Native => Dialect::Native,
            debug::Dialect::Pasmo => Dialect::Pasmo,
            debug::Dialect::Sjasmplus => Dialect::Sjasmplus,
        }
    }
}

impl<'a> Names<'a> {
    fn new(program: &'a Program, source: Source<'a>, scope: Option<Address>) -> Self {
        Self {
            program,
            source,
            scope,
            labels: Vec::new(),
            reads: Vec::new(),
            unknown: None,
            trial_value: 1,
        }
    }

    fn evaluate(mut self, text: &str) -> Result<Value, ExpressionError> {
        let text = match self.source {
            Source::Nowhere => text.into(),
            _ => brackets::rewrite(text.trim(), &|name| self.term(name)),
        };
        let number = language::evaluate(&text, self.program.dialect(), &mut self);
        let number = number.map_err(|error| {
            let unknown = self.unknown.as_deref();
            let explained = unknown.and_then(|name| self.program.symbols.evaluate(name).err());
            ExpressionError(explained.map_or(error.message, |error| error.to_string()))
        })?;
        let width = if text.starts_with("{b ") { 1 } else { 2 };
        let first_read = self.reads.len().checked_sub(width).map(|at| self.reads[at]);
        Ok(Value {
            number,
            address: u16::try_from(number)
                .ok()
                .map(|value| self.with_bank(value)),
            read_from: first_read.filter(|_| is_one_read(&text)).zip(Some(width)),
        })
    }

    /// A symbol's value, and its address if it is a label.
    fn symbol(&self, name: &str) -> Option<(i32, Option<Address>)> {
        if let Some(symbol) = self.program.symbol_in_scope(name, self.scope) {
            return Some((symbol.value?, symbol.address));
        }
        let address = self.program.symbols.address(name)?;
        Some((
            address.value.into(),
            Some(address).filter(|it| it.value >= RAM_START),
        ))
    }

    fn term(&self, name: &str) -> Term {
        if let Some(register) = Register::named(name) {
            return if register.width == 2 {
                Term::Pointer
            } else {
                Term::Other
            };
        }
        match self
            .program
            .constant(name)
            .ok()
            .map(|value| value.number)
            .or(self.symbol(name).map(|it| it.0))
        {
            Some(number) if number >= RAM_START.into() => Term::Address,
            Some(_) => Term::Number,
            None => Term::Other,
        }
    }

    /// An address in the bank of the last label that lies in the same slot.
    fn with_bank(&self, value: u16) -> Address {
        let mut labels = self.labels.iter().rev();
        let label = labels.find(|label| memory::slot(label.value) == memory::slot(value));
        Address {
            bank: label.and_then(|label| label.bank),
            value,
        }
    }

    fn of_machine(&mut self, read: impl FnOnce(&Spectrum) -> u16) -> Option<i32> {
        match self.source {
            Source::Nowhere => None,
            Source::Machine(spectrum) => Some(read(spectrum).into()),
            Source::Trial => {
                self.trial_value = self.trial_value.wrapping_mul(3);
                Some(self.trial_value.into())
            }
        }
    }

    fn register(&mut self, name: &str) -> Option<i32> {
        let register = Register::named(name)?;
        self.of_machine(|spectrum| register.value(spectrum.registers()))
    }

    fn flag(&mut self, name: &str) -> Option<i32> {
        if let Some(flag) = Flag::named(name) {
            return self.of_machine(|spectrum| flag.is_set(spectrum.registers()).into());
        }
        let condition = Condition::named(name)?;
        self.of_machine(|spectrum| condition.holds(spectrum.registers()).into())
    }
}

/// Whether the first brace of some text closes at its end.
fn is_one_read(text: &str) -> bool {
    let mut depth = 0;
    let end = text.find(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    });
    text.starts_with('{') && end == Some(text.len() - 1)
}

impl Environment for Names<'_> {
    fn name(&mut self, name: &str) -> Option<i32> {
        if let Some(value) = self.register(name) {
            return Some(value);
        }
        if let Some((value, address)) = self.symbol(name) {
            self.labels.extend(address);
            return Some(value);
        }
        let value = self.flag(name);
        if value.is_none() {
            self.unknown.get_or_insert_with(|| name.into());
        }
        value
    }

    fn byte(&mut self, address: u16) -> Option<u8> {
        // A label's bank counts only within the brackets that it stands in, which end with this read.
        let follows = self
            .reads
            .last()
            .filter(|last| last.value.wrapping_add(1) == address);
        let mut address = match follows.filter(|_| self.labels.is_empty()) {
            Some(&last) => offset_by(last, 1),
            None => self.with_bank(address),
        };
        self.labels.clear();
        if let (Source::Machine(spectrum), None) = (self.source, address.bank) {
            address = in_view(spectrum, address.value);
        }
        self.reads.push(address);
        let byte = self.of_machine(|spectrum| spectrum.peek_at(address).into());
        byte.map(|byte| byte as u8)
    }

    fn here(&self) -> Option<i32> {
        Some(self.scope.map_or(0, |scope| scope.value).into())
            .filter(|_| !matches!(self.source, Source::Nowhere))
    }

    fn bank(&mut self, name: &str) -> Option<i32> {
        // Of a register, it is the bank that the register now points into.
        if let Some(register) = Register::named(name) {
            return self.of_machine(|spectrum| {
                let address = in_view(spectrum, register.value(spectrum.registers()));
                address.bank.unwrap_or_default()
            });
        }
        loaded_at(self.symbol(name)?.1?).bank.map(i32::from)
    }
}
