//! The macros that have been defined, and the arguments of their calls.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::{char, one_of};
use nom::combinator::recognize;
use nom::multi::many0;
use nom::sequence::{delimited, preceded};

use crate::assemble::read::Body;
use crate::assemble::symbols::Operands;
use crate::assemble::trail::{Excerpt, Text, Trail};
use crate::limits;
use crate::object::DefinitionKind;
use crate::source::{Span, readable};
use crate::syntax::head::{Callable, Label};
use crate::syntax::{Cursor, Lexed, Name, Parsed, mistake, split};

pub(super) type Parameters = Rc<[Box<[u8]>]>;

/// The arguments of one expansion, and of those around it in the source.
pub(super) struct Bindings {
    parameters: Parameters,
    arguments: Vec<Text>,
    /// How many arguments `.shift` has dropped.
    dropped: Cell<usize>,
    outer: Option<Rc<Bindings>>,
}

impl Bindings {
    pub fn new(parameters: Parameters, arguments: Vec<Text>, outer: Option<Rc<Self>>) -> Rc<Self> {
        Rc::new(Self {
            parameters,
            arguments,
            dropped: Cell::new(0),
            outer,
        })
    }

    pub fn shift(&self) {
        self.dropped.set(self.dropped.get() + 1);
    }

    /// The argument for a parameter. `work` counts the names compared.
    pub fn get(&self, name: &[u8], work: &mut usize) -> Option<Excerpt<'_>> {
        std::iter::successors(Some(self), |inner| inner.outer.as_deref()).find_map(|level| {
            *work += 1 + level.parameters.len();
            let index = level
                .parameters
                .iter()
                .position(|parameter| **parameter == *name)?;
            let argument = level.arguments.get(index + level.dropped.get());
            Some(argument.map_or(
                Excerpt {
                    bytes: &[],
                    origins: &[],
                },
                Text::excerpt,
            ))
        })
    }
}

struct Macro {
    parameters: Parameters,
    body: Body,
    /// Those of the macro that defined this one.
    outer: Option<Rc<Bindings>>,
    /// It takes any number of arguments.
    variadic: bool,
    span: Span,
}

#[derive(Default)]
pub(super) struct Macros(Vec<Macro>);

/// Records a use of a macro's name.
pub(super) fn refer(name: &Name, operands: &mut Operands) {
    let log = &mut *operands.log;
    if log.recorder.is_on() {
        let spelling = log.trail.spelling(name.word, name.at.start);
        log.recorder.refer_by_name(
            DefinitionKind::Macro,
            &operands.grammar.canonical(name.word),
            spelling,
            &log.trail,
        );
    }
}

impl Macros {
    pub fn define(
        &mut self,
        label: Option<&Label>,
        body: Body,
        outer: Option<Rc<Bindings>>,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<()> {
        let (grammar, rules) = (cursor.grammar, cursor.rules());
        let written = match label {
            Some(label) => label.name.clone(),
            None => (cursor.name("the macro's name")?, cursor.eat(b',')).0,
        };
        let parameters = parameters(cursor, operands)?;
        let name = grammar.canonical(written.word);
        let known = match operands.symbols.scopes.callable_named(&name) {
            Some(Callable::Macro(index)) => Some(index as usize),
            _ => None,
        };
        if let Some(earlier) = known
            .map(|index| &self.0[index])
            .filter(|earlier| !earlier.body.is(&body) && !rules.macros_can_be_redefined)
        {
            return Err(mistake(
                written.at,
                format!("the macro `{}` is already defined", readable(&name)),
            )
            .after(earlier.span));
        }
        let mut words = body.text().split(|&byte| !grammar.is_letter(byte));
        let counts_arguments =
            |word: &[u8]| word.eq_ignore_ascii_case(b"nul") || word.eq_ignore_ascii_case(b".shift");
        let variadic =
            rules.any_argument_count || rules.nul_operator && words.any(counts_arguments);
        let (outer, log) = (
            outer.filter(|_| rules.inner_macros_see_arguments),
            &mut *operands.log,
        );
        let definition = Macro {
            parameters,
            body,
            outer,
            variadic,
            span: log.span(written.at.clone()),
        };
        log.budget.spent += limits::COSTLY_STATEMENT;
        log.recorder
            .name(DefinitionKind::Macro, &name, &written, &log.trail);
        let scopes = &mut operands.symbols.scopes;
        scopes.end_underscore_run();
        match known {
            Some(index) => self.0[index] = definition,
            None => {
                scopes.add_callable(&name, Callable::Macro(self.0.len() as u32));
                self.0.push(definition);
            }
        }
        Ok(())
    }

    /// Takes the arguments of a call, and gives what is to be read with them.
    pub fn call(
        &self,
        index: u32,
        at: Range<usize>,
        cursor: &mut Cursor,
        operands: &mut Operands,
    ) -> Parsed<(Body, Rc<Bindings>)> {
        let Macro {
            parameters,
            body,
            outer,
            variadic,
            ..
        } = &self.0[index as usize];
        let name = Name {
            word: &cursor.text[at.clone()],
            at,
        };
        refer(&name, operands);
        let mut arguments = arguments(cursor, &operands.log.trail)?;
        if cursor.rules().named_arguments {
            arguments = by_name(parameters, &arguments).unwrap_or(arguments);
            arguments.resize(
                arguments.len().max(usize::from(parameters.len() == 1)),
                Text::default(),
            );
        }
        if arguments.len() != parameters.len() && !variadic {
            let names: Vec<String> = parameters.iter().map(|name| readable(name)).collect();
            let takes = match names.len() {
                0 => "no arguments".into(),
                1 => format!("1 argument ({})", names[0]),
                count => format!("{count} arguments ({})", names.join(", ")),
            };
            let message = format!(
                "the macro `{}` takes {takes}, but is given {}",
                readable(name.word),
                arguments.len()
            );
            return Err(mistake(name.at, message));
        }
        operands.log.budget.spent += 2 + arguments.len();
        Ok((
            body.clone(),
            Bindings::new(Rc::clone(parameters), arguments, outer.clone()),
        ))
    }
}

fn parameters(cursor: &mut Cursor, operands: &mut Operands) -> Parsed<Parameters> {
    let mut parameters: Vec<Box<[u8]>> = Vec::new();
    while !cursor.at_end() {
        let written = cursor.name("a parameter's name")?;
        let parameter = cursor.grammar.canonical(written.word);
        if parameters.iter().any(|earlier| **earlier == *parameter) {
            return Err(mistake(
                written.at,
                "the macro already has a parameter of this name",
            ));
        }
        operands.log.budget.spend(parameters.len() / 16)?;
        parameters.push(parameter.into());
        if !cursor.at_end() {
            cursor.expect(b',')?;
        }
    }
    Ok(parameters.into())
}

/// The rest of the statement as text between commas.
pub(super) fn arguments(cursor: &mut Cursor, trail: &Trail) -> Parsed<Vec<Text>> {
    let (statement, bracketed) = (
        trail.excerpt(cursor.text),
        cursor.rules().bracketed_arguments,
    );
    let (mut arguments, mut more) = (Vec::new(), !cursor.at_end());
    while more {
        let mut argument = Text::default();
        if cursor.peek() == b'<' && bracketed {
            let unclosed = cursor.at..cursor.text.len();
            let parts = cursor
                .parse(angle_bracketed)
                .ok_or_else(|| mistake(unclosed, "this argument has no closing `>`"))?;
            for part in parts {
                let start = nom::Offset::offset(cursor.text, part);
                argument.append(statement, start..start + part.len());
            }
        } else {
            argument.append(statement, split::item(cursor, bracketed));
        }
        arguments.push(argument);
        more = cursor.eat(b',');
    }
    cursor.finish().map(|()| arguments)
}

/// The stretches of text in `<a, b>`. A `>` is plain between double quotes or after a `!`.
fn angle_bracketed(input: &[u8]) -> Lexed<'_, Vec<&[u8]>> {
    let escape = || alt((preceded(char('!'), recognize(one_of("!>"))), tag("!")));
    let quoted = (tag("\""), many0(alt((is_not("\"!"), escape()))), tag("\""));
    let quoted =
        quoted.map(|(opening, inside, closing)| [vec![opening], inside, vec![closing]].concat());
    let plain = alt((is_not("\"!>"), escape())).map(|part| vec![part]);
    delimited(char('<'), many0(alt((plain, quoted))), char('>'))
        .map(|parts| parts.concat())
        .parse(input)
}

/// The arguments in the parameters' order, if every one is given as `name=value`.
fn by_name(parameters: &[Box<[u8]>], arguments: &[Text]) -> Option<Vec<Text>> {
    let value_in = |argument: &Text, name: &[u8]| {
        let value = argument
            .bytes
            .strip_prefix(name)?
            .trim_ascii()
            .strip_prefix(b"=")?
            .trim_ascii();
        let value = match value {
            [b'=', ..] => return None,
            [b'<', inside @ .., b'>'] => inside,
            _ => value,
        };
        let start = nom::Offset::offset(&argument.bytes[..], value);
        Some(argument.excerpt().part(start..start + value.len()))
    };
    let values = parameters.iter().map(|name| {
        arguments
            .iter()
            .find_map(|argument| value_in(argument, name))
    });
    values
        .collect::<Option<Vec<_>>>()
        .filter(|named| named.len() == arguments.len())
}
