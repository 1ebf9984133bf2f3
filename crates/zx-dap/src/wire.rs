//! Messages: a `Content-Length` header, a blank line, and JSON.

use std::io::{self, BufRead, Read, Write};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::Answer;

const LONGEST_MESSAGE: usize = 16 << 20;
const LONGEST_HEADER: u64 = 1024;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Request {
    pub seq: i64,
    #[serde(rename = "type")]
    pub kind: String,
    pub command: String,
    pub arguments: Value,
}

/// The next message, or `None` at the end of the input. Without its length, the start of the
/// following one cannot be found, so a bad header is an error of the whole stream.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<serde_json::Result<Request>>> {
    let invalid = |cause: String| io::Error::new(io::ErrorKind::InvalidData, cause);
    let mut length = None;
    let length = loop {
        let mut line = String::new();
        if input.take(LONGEST_HEADER).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match (line.trim().split_once(':'), length) {
            (Some((name, value)), _) if name.eq_ignore_ascii_case("Content-Length") => {
                let number = value
                    .trim()
                    .parse()
                    .ok()
                    .filter(|&it| it <= LONGEST_MESSAGE);
                let cause = || format!("a message's length must be from 0 to {LONGEST_MESSAGE}");
                length = Some(number.ok_or_else(|| invalid(cause()))?);
            }
            (Some((name, _)), _) if !name.contains(['{', '"']) => {}
            (None, Some(length)) if line.trim().is_empty() => break length,
            (None, None) if line.trim().is_empty() => {}
            _ => return Err(invalid("expected a `Content-Length` header".into())),
        }
    };
    let mut body = vec![0; length];
    input.read_exact(&mut body)?;
    Ok(Some(serde_json::from_slice(&body)))
}

/// Events that wait to be sent.
#[derive(Default)]
pub struct Events(Vec<(&'static str, Value)>);

impl Events {
    pub fn push(&mut self, event: &'static str, body: Value) {
        self.0.push((event, body));
    }

    /// Lines for the debug console.
    pub fn output(&mut self, category: &str, text: &str) {
        self.push(
            "output",
            json!({"category": category, "output": format!("{text}\n")}),
        );
    }
}

pub struct Writer<W> {
    output: W,
    seq: i64,
}

impl<W: Write> Writer<W> {
    pub fn new(output: W) -> Self {
        Self { output, seq: 0 }
    }

    fn send(&mut self, mut message: Value) -> io::Result<()> {
        self.seq += 1;
        message["seq"] = self.seq.into();
        remove_nulls(&mut message);
        let text = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{text}", text.len());
        self.output.write_all(framed.as_bytes())?;
        self.output.flush()
    }

    pub fn respond(&mut self, request: &Request, answer: Answer) -> io::Result<()> {
        let (message, body) = match answer {
            Ok(body) => (None, body),
            Err(refusal) => {
                // Clients fill in `{name}` in the format, so the text goes in as a variable.
                let text = refusal.to_string();
                let format = if text.contains('{') { "{text}" } else { &text };
                let error = json!({"id": 1, "format": format, "variables": {"text": text}});
                (Some(text), json!({"error": error}))
            }
        };
        self.send(json!({
            "type": "response",
            "request_seq": request.seq,
            "command": request.command,
            "success": message.is_none(),
            "message": message,
            "body": body,
        }))
    }

    pub fn send_events(&mut self, events: &mut Events) -> io::Result<()> {
        (events.0.drain(..)).try_for_each(|(event, body)| {
            self.send(json!({"type": "event", "event": event, "body": body}))
        })
    }
}

/// The protocol leaves out what is absent. Only `dataId` is to be null.
fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, value| !value.is_null() || name == "dataId");
            fields.values_mut().for_each(remove_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}
