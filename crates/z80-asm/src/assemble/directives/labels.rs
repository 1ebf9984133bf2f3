//! Labels, constants and variables, and the directives that give names a scope.

use std::ops::Range;

use crate::assemble::symbols::Operands;
use crate::expression::{Node, Value};
use crate::isa::Operand;
use crate::limits;
use crate::object::{DefinitionKind, SymbolKind};
use crate::source::readable;
use crate::syntax::head::Label;
use crate::syntax::{Cursor, Name, Parsed, mistake};

/// The symbol that a label names.
#[inline(always)]
fn symbol_of(name: &Name, operands: &mut Operands) -> Parsed<u32> {
    if name.word[0].is_ascii_digit() {
        let number = std::str::from_utf8(name.word)
            .ok()
            .and_then(|digits| digits.parse().ok());
        let number =
            number.ok_or_else(|| mistake(name.at.clone(), "a name cannot begin with a digit"))?;
        return Ok(operands
            .symbols
            .scopes
            .define_numbered(number, &mut operands.symbols.names));
    }
    if operands.grammar.rules.warns_of_register_labels
        && matches!(Operand::named(name.word), Some((_, true)))
    {
        let message = format!(
            "`{}` is also a register, which is what it means as an operand",
            readable(name.word)
        );
        operands.log.warn(&mistake(name.at.clone(), message));
    }
    Ok(operands.resolve(name))
}

/// Gives a label the current address.
pub(in crate::assemble) fn define(label: &Label, operands: &mut Operands) -> Parsed<()> {
    if label.at_operand {
        return Err(mistake(
            label.name.at.clone(),
            "`+*` needs an instruction with a value in it",
        ));
    }
    define_at(
        label,
        operands.output.here().plus(label.offset.into()),
        operands,
    )
    .map(drop)
}

pub(in crate::assemble) fn define_at(
    label: &Label,
    address: Value,
    operands: &mut Operands,
) -> Parsed<u32> {
    let (name, symbol) = (&label.name, symbol_of(&label.name, operands)?);
    let symbols = &mut *operands.symbols;
    if !label.keeps_scope && !name.word[0].is_ascii_digit() {
        symbols.scopes.open(name.word, symbol);
        symbols.scopes.last_label = Some(symbol);
    }
    symbols.names.states[symbol as usize].extent =
        symbols
            .measures
            .begin_label(name.word, symbols.nesting.depth, operands.output);
    symbols.define(
        symbol,
        SymbolKind::Label,
        address,
        name.at.clone(),
        operands.output,
        operands.log,
    )?;
    let is_local =
        symbols.scopes.is_local(name.word) || symbols.names.symbols[symbol as usize].private;
    operands.record(
        symbol,
        if is_local {
            DefinitionKind::Local
        } else {
            DefinitionKind::Label
        },
        name,
    );
    Ok(symbol)
}

pub(in crate::assemble) fn equate(
    label: &Label,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<()> {
    let symbol = symbol_of(&label.name, operands)?;
    give_value(symbol, SymbolKind::Constant, label, cursor, operands)?;
    if cursor.rules().page_operands && cursor.eat(b',') {
        // The memory page, which matters only to a debugger and to `$$`.
        let page = operands.expression(cursor)?;
        operands.symbols.measures.give_page(symbol, page);
        let recorder = &mut operands.log.recorder;
        if let Some(index) = recorder.of_symbol(symbol) {
            recorder.records.definitions[index as usize].page =
                page.as_number().and_then(|page| page.try_into().ok());
        }
    }
    Ok(())
}

pub(in crate::assemble) fn assign(
    label: &Label,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<()> {
    let (own, names) = (symbol_of(&label.name, operands)?, &operands.symbols.names);
    let is_variable = |outer: &u32| names.symbols[*outer as usize].kind == SymbolKind::Variable;
    let outer = names
        .visible(own)
        .filter(is_variable)
        .filter(|_| cursor.rules().scoped_repeats);
    give_value(
        outer.unwrap_or(own),
        SymbolKind::Variable,
        label,
        cursor,
        operands,
    )
}

#[inline(always)]
fn give_value(
    symbol: u32,
    kind: SymbolKind,
    label: &Label,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<()> {
    let (parsed, name, rules) = (
        operands.inline_expression(cursor),
        &label.name,
        cursor.rules(),
    );
    let symbols = &mut *operands.symbols;
    // Defined all the same, so that its uses add no errors.
    let value = parsed
        .as_ref()
        .map_or_else(|_| symbols.graph.node(Node::Failed), |value| *value);
    // Only what is defined within a relocation block moves with the program.
    let relocation = &operands.output.relocation;
    let value = if relocation.mode.is_some() && relocation.open.is_none() {
        symbols.graph.pin(value)
    } else {
        value
    };
    if rules.warns_of_early_constants
        && kind == SymbolKind::Constant
        && symbols.is_early_and_open(symbol, value)
    {
        let message = "this is used above and rests on a name below, so pasmo would give those uses a wrong value";
        operands
            .log
            .warn(&mistake(name.at.clone(), message).help("here they have the right one"));
    }
    let defined = symbols.define(
        symbol,
        kind,
        value,
        name.at.clone(),
        operands.output,
        operands.log,
    );
    if rules.constants_open_scope && !label.keeps_scope {
        symbols.scopes.open(name.word, symbol);
    }
    operands.record(
        symbol,
        if kind == SymbolKind::Constant {
            DefinitionKind::Constant
        } else {
            DefinitionKind::Variable
        },
        name,
    );
    parsed.and(defined)
}

pub(in crate::assemble) fn declare_locals(
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<()> {
    loop {
        let (name, symbols) = (cursor.name("a name")?, &mut *operands.symbols);
        symbols
            .scopes
            .declare_local(&cursor.grammar.canonical(name.word), &mut symbols.names);
        operands.resolve(&name);
        if !cursor.eat(b',') {
            return Ok(());
        }
    }
}

pub(in crate::assemble) fn open_module(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<()> {
    let (symbols, log) = (&mut *operands.symbols, &mut *operands.log);
    symbols.measures.end_labels(0, operands.output);
    let name = cursor.name("the module's name")?;
    if !symbols
        .scopes
        .open_module(&cursor.grammar.canonical(name.word))
    {
        let message = format!(
            "the open modules' names are longer than the limit of {} bytes",
            limits::MODULE_PATH
        );
        return Err(mistake(at, message)
            .help("is an `endmodule` missing?")
            .fatal());
    }
    let definition = log.recorder.name(
        DefinitionKind::Module,
        symbols.scopes.module(),
        &name,
        &log.trail,
    );
    log.recorder.modules.extend(definition);
    Ok(())
}

pub(in crate::assemble) fn close_module(at: Range<usize>, operands: &mut Operands) -> Parsed<()> {
    operands.symbols.measures.end_labels(0, operands.output);
    operands.log.recorder.modules.pop();
    if operands.symbols.scopes.close_module() {
        Ok(())
    } else {
        Err(mistake(at, "there is no `module` to end"))
    }
}
