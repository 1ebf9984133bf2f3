//! Where bytes go: `section`, `org` and `disp`.

use std::ops::Range;

use zxkit_zx_model::memory::{BANKS, PAGED_START};

use super::paging;
use crate::assemble::emit::{self, Fragment, Step};
use crate::assemble::encode::data::alignment;
use crate::assemble::symbols::Operands;
use crate::diagnostic::closest;
use crate::expression::{Environment, Value};
use crate::limits;
use crate::object::{Attributes, Banking, DefinitionKind, SymbolKind};
use crate::source::readable;
use crate::syntax::{Cursor, Parsed, mistake};

const ATTRIBUTES: [&str; 9] = [
    "at",
    "align",
    "page",
    "bank",
    "banked",
    "uncontended",
    "uninit",
    "keep",
    "compressed",
];

fn address(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<u32> {
    let start = cursor.at;
    let address = operands.number(cursor)?;
    if cursor.grammar.long_addresses && operands.output.devices.ask().is_none() {
        return Ok(address as u32);
    }
    if cursor.rules().addresses_wrap || (0..limits::MEMORY as i32).contains(&address) {
        return Ok(address as u32 % limits::MEMORY);
    }
    Err(mistake(
        cursor.since(start),
        format!("{address} is not an address: they go from 0 to 0xFFFF"),
    ))
}

pub(in crate::assemble) fn org(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let (address, output) = (address(cursor, operands)?, operands.output);
    if output.sections.current().attributes.bank == Banking::Chosen
        && !output.sections.is_displaced()
        && address >= PAGED_START.into()
    {
        return Err(mistake(
            at,
            "an `org` cannot carry on in a bank that the linker chooses",
        )
        .help("begin another section, or give this one a number with `bank N`"));
    }
    if cursor.rules().page_operands && cursor.eat(b',') {
        paging::page(at.clone(), cursor, operands, out)?;
    }
    out.step(Step::Org(address), at.start..cursor.taken);
    if cursor.rules().org_ignores_rest {
        super::ignore_rest(cursor, operands.log);
    }
    Ok(())
}

pub(in crate::assemble) fn section(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    if operands.output.sections.is_displaced() {
        operands.log.error(
            &mistake(at, "a `disp` is still open")
                .help("end it with `ent` before the next section"),
        );
    }
    operands.log.source_is_native();
    let start = cursor.at;
    let name = match cursor.at_quote() {
        true => readable(&operands.string(cursor)?),
        false => readable(cursor.name("the section's name")?.word),
    };
    let (at, mut attributes) = (cursor.since(start), Attributes::default());
    // The section is opened even so, which saves errors in what follows.
    let mut outcome = read_attributes(&mut attributes, cursor, operands);
    if attributes.compressed && !operands.output.sections.has(&name) {
        outcome = label_compressed(&name, &attributes, at.clone(), operands).and(outcome);
    }
    out.step(Step::Section { name, attributes }, at);
    outcome
}

/// Labels a compressed section that is about to be opened, and the one in which it travels.
fn label_compressed(
    name: &str,
    attributes: &Attributes,
    at: Range<usize>,
    operands: &mut Operands,
) -> Parsed<()> {
    if !name.bytes().all(|byte| operands.grammar.is_letter(byte)) {
        return Err(mistake(
            at,
            "labels are made from the name of a compressed section, so it has to be a plain word",
        ));
    }
    let index = operands.output.sections.all().len();
    for (ending, section, attributes) in [
        ("packed", index + 1, &Attributes::default()),
        ("unpacked", index, attributes),
    ] {
        let symbol = operands.lookup(format!("@{name}.{ending}").as_bytes());
        let log = &mut *operands.log;
        operands.symbols.define(
            symbol,
            SymbolKind::Label,
            emit::start_of(section, attributes),
            at.clone(),
            operands.output,
            log,
        )?;
        if log.recorder.is_on() {
            let (full_name, span) = (operands.symbols.names.text(symbol), log.span(at.clone()));
            log.recorder
                .define(DefinitionKind::Label, full_name, Some(symbol), span)
                .section = Some(section as u32);
        }
    }
    Ok(())
}

fn read_attributes(
    attributes: &mut Attributes,
    cursor: &mut Cursor,
    operands: &mut Operands,
) -> Parsed<()> {
    let first = cursor.at;
    while let Some(name) = cursor.after_comma(|cursor| cursor.name("an attribute"))? {
        let word = readable(name.word).to_lowercase();
        match word.as_str() {
            "at" => attributes.at = Some(address(cursor, operands)? % limits::MEMORY),
            "align" => attributes.align_bits = alignment(cursor, operands)?.trailing_zeros() as u8,
            "bank" | "banked" if attributes.bank != Banking::Plain => {
                return Err(mistake(name.at, "the section has a bank already"));
            }
            "bank" => attributes.bank = Banking::Fixed(bank_number(cursor, operands)?),
            "banked" => attributes.bank = Banking::Chosen,
            "page" => attributes.page = true,
            "uncontended" => attributes.uncontended = true,
            "uninit" => attributes.uninit = true,
            "keep" => attributes.keep = true,
            "compressed" => attributes.compressed = true,
            _ => {
                let unknown = mistake(
                    name.at,
                    format!("`{word}` is not an attribute of a section"),
                );
                let all = format!("the attributes are {}", ATTRIBUTES.join(", "));
                return Err(unknown
                    .help(all)
                    .did_you_mean(closest(&word, ATTRIBUTES.into_iter())));
            }
        }
    }
    if attributes.uninit && attributes.compressed {
        return Err(mistake(
            cursor.since(first),
            "an `uninit` section is not stored, so it cannot be `compressed`",
        ));
    }
    Ok(())
}

fn bank_number(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<u8> {
    let start = cursor.at;
    let bank = operands.number(cursor)?;
    if (0..BANKS as i32).contains(&bank) {
        return Ok(bank as u8);
    }
    Err(mistake(
        cursor.since(start),
        format!("there is no bank {bank}: they go from 0 to 7"),
    ))
}

pub(in crate::assemble) fn disp(
    at: Range<usize>,
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    let (rules, output) = (cursor.rules(), operands.output);
    if output.sections.is_displaced() {
        let nested = mistake(at, "a `disp` is already open").help("end it with `ent` first");
        if !rules.inner_disp_is_skipped {
            return Err(nested);
        }
        cursor.take_rest();
        operands.log.warn(&nested);
        return Ok(());
    }
    let address = match rules.disp_is_a_number {
        true => Value::number(address(cursor, operands)? as i32),
        false => operands.expression(cursor)?,
    };
    let mut page = None;
    if rules.page_operands && cursor.eat(b',') {
        let device = output
            .devices
            .ask()
            .ok_or_else(|| mistake(at.clone(), "a page needs a `device`"))?;
        page = Some(paging::page_number(&device.paging, 1, cursor, operands)?);
    }
    out.step(Step::Displace { address, page }, at);
    Ok(())
}

pub(in crate::assemble) fn end_disp(
    at: Range<usize>,
    operands: &Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    if !operands.output.sections.is_displaced() {
        return Err(mistake(at, "there is no `disp` to end"));
    }
    out.step(Step::EndDisplacement, at);
    Ok(())
}

/// `end [entry point]`
pub(in crate::assemble) fn end(
    cursor: &mut Cursor,
    operands: &mut Operands,
    out: &mut Fragment,
) -> Parsed<()> {
    operands.log.status.stopped = true;
    if !cursor.at_end() {
        let start = cursor.at;
        out.step(
            Step::Entry(operands.expression(cursor)?),
            cursor.since(start),
        );
    }
    Ok(())
}
