//! Evaluation, and the errors that it finds.

use rustc_hash::FxHashSet;
use zxkit_zx_model::Bank;

use super::graph::SymbolIndex;
use super::{Linker, View};
use crate::diagnostic::{Diagnostic, Severity, closest};
use crate::expression::{Fault, Leaves, NO_BANK, Value};
use crate::isa::Operand;
use crate::object::SymbolKind;
use crate::source::Span;

/// Faults that have been reported, since many values may share one.
pub(super) type Told = FxHashSet<Fault>;

/// Errors that get a search through every symbol for one alike.
const MOST_SUGGESTIONS: usize = 20;

/// The address and the view of each section.
struct Placed<'a>(&'a [Option<u32>], &'a [View]);

impl Leaves for Placed<'_> {
    fn import(&mut self, _symbol: u32) -> Option<Value> {
        None
    }

    fn section(&self, section: u32) -> Result<Value, Fault> {
        self.0[section as usize]
            .map(|address| Value::number(address as i32))
            .ok_or(Fault::Unplaced)
    }

    fn bank(&self, section: u32) -> Result<Option<Bank>, Fault> {
        Ok(match self.1[section as usize] {
            View::Bank { bank, .. } => Some(bank),
            _ => None,
        })
    }
}

impl Linker<'_> {
    pub(super) fn evaluate(&mut self, value: Value) -> Result<i32, Fault> {
        let value = self.evaluator.evaluate(
            &self.graph.nodes,
            &mut Placed(&self.addresses, &self.views),
            value,
        )?;
        Ok(value.offset)
    }

    /// An object's value. One that rests on a dropped section has none, and that is no error.
    pub(super) fn value_or_report(
        &mut self,
        object: usize,
        value: Value,
        span: Span,
    ) -> Option<i32> {
        if let Some(number) = value.as_number() {
            return Some(number);
        }
        let fault = match self.evaluate(self.graph.global(object, value)) {
            Ok(number) => return Some(number),
            Err(fault) => fault,
        };
        if self.diagnostics.is_full(Severity::Error) || !self.told.insert(fault) {
            return None;
        }
        let sources = &self.unit(object).sources;
        let error = match fault {
            Fault::Undefined(import) => self.undefined(self.graph.symbol(import)),
            Fault::DivisionByZero(_) => sources.error(span, "this divides by zero"),
            Fault::NoBank(_) => sources.error(span, NO_BANK),
            Fault::Circular(_) => sources.error(
                span,
                format!("`{}` is defined in terms of itself", sources.text(span)),
            ),
            Fault::Unplaced | Fault::Reported => return None,
        };
        self.diagnostics.push(error);
        None
    }

    fn undefined(&self, (object, index): SymbolIndex) -> Diagnostic {
        let unit = self.unit(object);
        let symbol = &unit.symbols[index];
        let name = unit.name(symbol).rsplit('>').next().unwrap_or_default();
        let defined = self.units().flat_map(|(_, unit)| {
            let visible = unit
                .symbols
                .iter()
                .filter(|symbol| symbol.kind != SymbolKind::Undefined && !symbol.private);
            visible.map(|symbol| unit.name(symbol))
        });
        let defined: Vec<&str> = defined
            .take(if self.told.len() > MOST_SUGGESTIONS {
                0
            } else {
                usize::MAX
            })
            .collect();
        let elsewhere = || {
            let local = &name[name.rfind('.').unwrap_or(0)..];
            let other = defined.iter().find(|other| {
                other.ends_with(local)
                    && other[..other.len() - local.len()].ends_with('.') != local.starts_with('.')
            })?;
            Some(format!(
                "there is `{other}`, which belongs to another label or module"
            ))
        };
        let help = if Operand::named(name.as_bytes()).is_some() {
            Some(format!(
                "`{name}` is a register, which this instruction or expression cannot take"
            ))
        } else if Operand::condition(name.as_bytes()).is_some() && name.len() > 1 {
            Some(format!(
                "`{name}` is a condition, and needs a comma and an address after it"
            ))
        } else if defined.contains(&name) {
            Some("it is set with `=` in another file; only labels and `equ` are shared".into())
        } else {
            if let Some(meant) = closest(name, defined.iter().copied()) {
                let error = unit
                    .sources
                    .error(symbol.span, format!("cannot find `{name}`"));
                return error.with_meant(name, meant);
            }
            elsewhere()
        };
        unit.sources
            .error(symbol.span, format!("cannot find `{name}`"))
            .with_help(help)
    }

    /// Objects may share a name only for constants of one value.
    pub(super) fn check_duplicates(&mut self, values: &[Vec<Option<i32>>]) {
        for &pair in &self.graph.duplicates {
            let [first, second] = pair.map(|(object, index)| {
                let unit = &*self.objects[object].0;
                (unit, &unit.symbols[index], values[object][index])
            });
            let name = first.0.name(first.1);
            let constants =
                first.1.kind == SymbolKind::Constant && second.1.kind == SymbolKind::Constant;
            let message = match (first.2, second.2) {
                _ if self.diagnostics.is_full(Severity::Error) => return,
                (Some(one), Some(other)) if constants && one != other => {
                    format!(
                        "`{name}` is {other} here, but {one} in {}",
                        first.0.file_name()
                    )
                }
                _ if constants => continue,
                _ => format!("`{name}` is already defined in {}", first.0.file_name()),
            };
            let earlier = first
                .0
                .sources
                .note(first.1.span, "the earlier one is here");
            self.diagnostics.push(
                second
                    .0
                    .sources
                    .error(second.1.span, message)
                    .with_note(earlier),
            );
        }
    }
}
