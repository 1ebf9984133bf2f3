//! Reading, writing and disassembling memory. A memory reference is a place, such as `0xC000@3`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::Deserialize;
use serde_json::{Value, json};
use zxkit_spectrum::Spectrum;
use zxkit_z80_debug::Content;
use zxkit_zx_model::Address;
use zxkit_zx_model::memory::ADDRESS_SPACE;
use zxkit_zx_workbench::debugger::{Debugger, Input};
use zxkit_zx_workbench::program::{Program, Span, decode, offset_by, or_in_view};

use crate::session::Session;
use crate::{Answer, Refusal, refuse};

const END: i64 = ADDRESS_SPACE as i64;
const LONGEST_INSTRUCTION: i64 = 4;
/// Disassembly that starts inside an instruction has nearly always found its step within this.
const RUN_UP: i64 = 16;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    memory_reference: String,
    offset: Option<i32>,
    #[serde(alias = "instructionCount")]
    count: Option<u32>,
    instruction_offset: Option<i32>,
    data: Option<String>,
}

impl Arguments {
    /// The reference, and where the request starts, which may be outside memory.
    fn start(&self, program: &Program) -> Result<(Address, i64), Refusal> {
        let base = program.address(&self.memory_reference)?;
        Ok((
            base,
            i64::from(base.value) + i64::from(self.offset.unwrap_or(0)),
        ))
    }
}

/// An address that has the bank of `base` if it is in the same slot.
fn near(base: Address, value: i64) -> Address {
    offset_by(base, (value as u16).wrapping_sub(base.value))
}

pub fn address(program: &Program, reference: &str, offset: i64) -> Result<Address, Refusal> {
    let base = program.address(reference)?;
    match offset.saturating_add(base.value.into()) {
        value @ 0..END => Ok(near(base, value)),
        _ => refuse("that is outside memory"),
    }
}

pub fn check_writable(spectrum: &Spectrum, span: Span) -> Result<(), Refusal> {
    match or_in_view(spectrum, span.start).bank {
        Some(_) => Ok(()),
        None => refuse(format!("{} is in the ROM", span.start)),
    }
}

pub fn read(debugger: &Debugger, arguments: &Value) -> Answer {
    let arguments = Arguments::deserialize(arguments)?;
    let ((base, start), count) = (
        arguments.start(debugger.program())?,
        i64::from(arguments.count.unwrap_or(0)),
    );
    let end = if start < 0 {
        start
    } else {
        END.min(start + count).max(start)
    };
    let bytes: Vec<u8> = (start..end)
        .map(|value| debugger.spectrum().peek_at(near(base, value)))
        .collect();
    let unreadable = if start < 0 {
        count.min(-start)
    } else {
        count - (end - start)
    };
    Ok(json!({
        "address": number(start),
        "data": BASE64.encode(bytes),
        "unreadableBytes": Some(unreadable).filter(|&bytes| bytes > 0),
    }))
}

pub fn write(debugger: &mut Debugger, arguments: &Value) -> Answer {
    let arguments = Arguments::deserialize(arguments)?;
    let start = address(
        debugger.program(),
        &arguments.memory_reference,
        arguments.offset.unwrap_or(0).into(),
    )?;
    let bytes = BASE64.decode(arguments.data.unwrap_or_default());
    let bytes = bytes.or_else(|error| refuse(format!("`data` is not base64: {error}")))?;
    if usize::from(start.value) + bytes.len() > ADDRESS_SPACE {
        return refuse("that runs past the end of memory");
    }
    check_writable(debugger.spectrum(), Span::up_to(start, 1))?;
    let answer = json!({"bytesWritten": bytes.len()});
    debugger.input(Input::Memory(start, bytes));
    Ok(answer)
}

fn number(address: i64) -> String {
    if address < 0 {
        address.to_string()
    } else {
        format!("{address:#06X}")
    }
}

/// Memory, cut into instructions and bytes of data so that one of them begins at `anchor`.
struct Listing<'a> {
    session: &'a Session,
    base: Address,
    anchor: i64,
}

impl Listing<'_> {
    fn locate(&self, value: i64) -> Address {
        or_in_view(self.session.debugger.spectrum(), near(self.base, value))
    }

    /// The length of the instruction at an address, or `None` for a byte that starts none.
    fn instruction(&self, at: i64) -> Option<i64> {
        let (program, spectrum) = (
            self.session.debugger.program(),
            self.session.debugger.spectrum(),
        );
        let statement = |at| program.statement(self.locate(at));
        let starts_something = |at| {
            at == self.anchor
                || at == END
                || statement(at)
                    .and_then(|it| it.address)
                    .is_some_and(|start| i64::from(start.value) == at)
        };
        let is_data = statement(at).is_some_and(|it| it.content == Content::Data);
        let length = decode(spectrum, self.locate(at)).length as i64;
        let is_cut = (at + 1..at + length).any(starts_something);
        let is_next = at == i64::from(spectrum.registers().pc);
        ((0..END).contains(&at) && (is_next || !is_data && !is_cut)).then_some(length)
    }

    fn starts_from(&self, first: i64) -> impl Iterator<Item = i64> {
        std::iter::successors(Some(first), |&at| {
            let next = at + self.instruction(at).unwrap_or(1);
            Some(if at < self.anchor {
                next.min(self.anchor)
            } else {
                next
            })
        })
    }

    fn row(&self, at: i64) -> Value {
        if !(0..END).contains(&at) {
            return json!({"address": number(at), "instruction": "", "presentationHint": "invalid"});
        }
        let Session {
            debugger, sources, ..
        } = self.session;
        let (program, spectrum, address) =
            (debugger.program(), debugger.spectrum(), self.locate(at));
        let decoded = decode(spectrum, address);
        let (bytes, text) = match self.instruction(at) {
            Some(_) => (
                decoded.bytes(),
                program.instruction_text(&decoded, |target| self.locate(target.into())),
            ),
            None => (
                &decoded.bytes()[..1],
                format!("db {:#04X}", decoded.bytes()[0]),
            ),
        };
        let line = program.lines(address).pop();
        json!({
            "address": number(at),
            "instructionBytes": bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" "),
            "instruction": text,
            "symbol": program.locate(address).filter(|&(_, offset)| offset == 0).map(|(label, _)| label),
            "location": line.map(|line| sources.source(program, line.file)),
            "line": line.map(|line| sources.line_for_client(line.line)),
        })
    }
}

pub fn disassemble(session: &Session, arguments: &Value) -> Answer {
    let arguments = Arguments::deserialize(arguments)?;
    let (base, anchor) = arguments.start(session.debugger.program())?;
    let (skip, count) = (
        i64::from(arguments.instruction_offset.unwrap_or(0)),
        arguments.count.unwrap_or(0),
    );
    if skip.abs().max(count.into()) > END {
        return refuse(format!("at most {END} instructions can be disassembled"));
    }
    let listing = Listing {
        session,
        base,
        anchor,
    };
    let first = if skip < 0 {
        let run_up = listing.starts_from(anchor + skip * LONGEST_INSTRUCTION - RUN_UP);
        let before: Vec<i64> = run_up.take_while(|&at| at < anchor).collect();
        before[before.len() - skip.unsigned_abs() as usize]
    } else {
        listing
            .starts_from(anchor)
            .nth(skip as usize)
            .unwrap_or(anchor)
    };
    let rows = listing
        .starts_from(first)
        .take(count as usize)
        .map(|at| listing.row(at));
    Ok(json!({"instructions": rows.collect::<Vec<_>>()}))
}
