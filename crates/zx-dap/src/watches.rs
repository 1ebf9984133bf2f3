//! Expressions that the user types or points at: their values, assigning to them, and watching them.

use serde::Deserialize;
use serde_json::{Value, json};
use zxkit_zx_workbench::debugger::Debugger;
use zxkit_zx_workbench::program::{self, ExpressionError, Span, here};
use zxkit_zx_workbench::registers::{Flag, Register};

use crate::session::Session;
use crate::variables::{self, Cell};
use crate::{Answer, data, refuse};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    #[serde(alias = "name")]
    expression: String,
    frame_id: Option<usize>,
    variables_reference: Option<u64>,
    bytes: Option<u16>,
    #[serde(default)]
    value: String,
}

impl Arguments {
    /// Local labels are those of the chosen frame.
    fn evaluate(&self, debugger: &Debugger) -> Result<program::Value, ExpressionError> {
        let frame = self
            .frame_id
            .and_then(|id| debugger.frames().into_iter().nth(id.checked_sub(1)?));
        let scope = frame.map_or_else(|| here(debugger.spectrum()), |frame| frame.address);
        debugger
            .program()
            .evaluate_in(&self.expression, debugger.spectrum(), scope)
    }

    /// If the expression is a label before some data, that data.
    fn labelled_data(&self, debugger: &Debugger) -> Option<Span> {
        let program = debugger.program();
        data::span(program, program.info().symbol(self.expression.trim())?)
    }
}

fn span_read(value: &program::Value) -> Option<Span> {
    value
        .read_from
        .map(|(start, length)| Span::up_to(start, length as u16))
}

pub fn evaluate(session: &Session, request: &Value) -> Answer {
    let (arguments, debugger) = (Arguments::deserialize(request)?, &session.debugger);
    let value = match arguments.evaluate(debugger) {
        Err(_) if arguments.expression.trim().eq_ignore_ascii_case("tstates") => {
            return Ok(
                json!({"result": session.tstates_since_last_stop().to_string(), "variablesReference": 0}),
            );
        }
        value => value?,
    };
    let number = value.number;
    let decimal = number.to_string();
    let hexadecimal = if (0..=0xFF).contains(&number) {
        format!("{number:#04X}")
    } else {
        format!("{number:#06X}")
    };
    // A large number is most likely an address, unless it was read from memory.
    let is_address = number > 0xFF && value.read_from.is_none();
    let (mut result, other) = match request["format"]["hex"].as_bool().unwrap_or(is_address) {
        true => (hexadecimal, decimal),
        false => (decimal, hexadecimal),
    };
    if let Some(span) = arguments
        .labelled_data(debugger)
        .filter(|_| request["context"] == "hover")
    {
        result += &format!(" holds {}", data::value(debugger.spectrum(), span));
    }
    let memory = value
        .read_from
        .map(|(address, _)| address)
        .or(value.address);
    Ok(json!({
        "result": result,
        "type": other,
        "variablesReference": 0,
        "memoryReference": memory.map(|address| address.to_string()),
    }))
}

pub fn assign(session: &mut Session, request: &Value) -> Answer {
    let arguments = Arguments::deserialize(request)?;
    let name = arguments.expression.trim();
    let cell = match (Register::named(name), Flag::named(name)) {
        (Some(register), _) => Cell::Register(register),
        (_, Some(flag)) => Cell::Flag(flag),
        _ => match span_read(&arguments.evaluate(&session.debugger)?) {
            Some(span) => Cell::Memory(span),
            None => {
                return refuse(
                    "only a register, a flag or memory such as `(score)` can be changed",
                );
            }
        },
    };
    cell.assign(&mut session.debugger, &arguments.value)?;
    Ok(json!({"value": cell.text(session.debugger.spectrum())}))
}

/// What can be watched is a row of data, a label's data, memory in brackets, or an address.
pub fn data_breakpoint_info(session: &Session, request: &Value) -> Answer {
    let (arguments, debugger) = (Arguments::deserialize(request)?, &session.debugger);
    let of_expression = || {
        let value = arguments.evaluate(debugger);
        let found = value
            .as_ref()
            .ok()
            .and_then(span_read)
            .or_else(|| arguments.labelled_data(debugger));
        match (found, value.ok().and_then(|value| value.address)) {
            (Some(span), _) => Ok(span),
            (None, Some(address)) => Ok(Span::up_to(address, 1)),
            (None, None) => debugger
                .program()
                .span(&arguments.expression, 1)
                .map_err(|error| error.0),
        }
    };
    let row = arguments
        .variables_reference
        .filter(|&reference| reference > 0);
    let span = match row.map(|reference| variables::cell(session, reference, &arguments.expression))
    {
        Some(Ok(Some(Cell::Memory(span)))) => Ok(span),
        Some(Ok(_)) => Err("only memory can be watched".into()),
        Some(Err(_)) | None => of_expression(),
    };
    Ok(match span {
        Ok(span) => {
            let Span { start, length } =
                Span::up_to(span.start, arguments.bytes.unwrap_or(span.length));
            let bytes = if length == 1 {
                String::new()
            } else {
                format!(", {length} bytes")
            };
            json!({
                "dataId": format!("{start}:{length}"),
                "description": debugger.program().describe_fully(start) + &bytes,
                "accessTypes": ["write", "read", "readWrite"],
            })
        }
        Err(why) => json!({"dataId": null, "description": why}),
    })
}
