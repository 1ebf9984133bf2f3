//! Why a script stopped, and at which line.

use mlua::{Error, Lua};
use nom::bytes::complete::tag;
use nom::character::complete::{u32, usize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::Place;

/// Lua's messages call a script by this and its number.
const PREFIX: &str = "script ";

/// Why a script did not run to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It has a fault. The rest of the source can still be assembled.
    Error {
        place: Option<Place>,
        message: String,
    },
    /// It took too long or too much memory, so no other script will run.
    Limit {
        place: Option<Place>,
        message: String,
    },
    /// It called `sj.exit` or `os.exit`.
    Exit { place: Option<Place>, status: i64 },
}

const NOT_ASCII: &str =
    ": outside strings and comments, Lua takes no accented letter or no-break space";

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let cause = match root(&error) {
            Error::RuntimeError(text) | Error::SyntaxError { message: text, .. } => text.clone(),
            other => other.to_string(),
        };
        let message = cause.split("\nstack traceback:").next().unwrap_or_default();
        let (place, message) = match leading_place(message) {
            Ok((rest, place)) => (Some(place), rest.trim_start()),
            Err(_) => (first_place(&error.to_string()), message),
        };
        // Lua shows such a byte by its number alone, as `'<\194>'`.
        let is_foreign = (0x80..=0xFF).any(|byte| message.ends_with(&format!("'<\\{byte}>'")));
        let advice = if is_foreign { NOT_ASCII } else { "" };
        Self::Error {
            place,
            message: format!("{message}{advice}"),
        }
    }
}

/// The error itself, inside those of the calls that it has come up through.
pub(crate) fn root(error: &Error) -> &Error {
    match error {
        Error::CallbackError { cause, .. } => root(cause),
        _ => error,
    }
}

pub(crate) fn chunk_name(id: u32) -> String {
    format!("={PREFIX}{id}")
}

fn script_number(text: &str) -> IResult<&str, u32> {
    preceded(tag(PREFIX), u32).parse(text)
}

fn leading_place(text: &str) -> IResult<&str, Place> {
    (script_number, delimited(tag(":"), usize, tag(":")))
        .map(|(script, line)| Place { script, line })
        .parse(text)
}

/// The innermost line of script in a traceback.
fn first_place(traceback: &str) -> Option<Place> {
    let mut starts = traceback.match_indices(PREFIX);
    starts.find_map(|(at, _)| Some(leading_place(&traceback[at..]).ok()?.1))
}

/// The innermost line of script that is running. Code from `load` counts as its caller's.
pub(crate) fn running_place(lua: &Lua) -> Option<Place> {
    let at_level = |level| {
        lua.inspect_stack(level, |frame| {
            let line = frame.current_line()?;
            let (_, script) = script_number(&frame.source().short_src?).ok()?;
            Some(Place { script, line })
        })
    };
    (0..).map_while(at_level).flatten().next()
}
