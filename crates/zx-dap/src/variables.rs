//! The rows of the client's view of variables: registers, flags, paging, data, stack and time.

use serde::Deserialize;
use serde_json::{Value, json};
use zxkit_spectrum::{Registers, Spectrum};
use zxkit_zx_model::{Address, Paging};
use zxkit_zx_workbench::debugger::{Debugger, Input};
use zxkit_zx_workbench::program::{Span, in_view};
use zxkit_zx_workbench::registers::{Flag, Register, fit};

use crate::session::Session;
use crate::{Answer, Refusal, data, memory, refuse};

const REGISTERS: u64 = 1;
const FLAGS: u64 = 2;
const PAGING: u64 = 3;
const TIME: u64 = 4;
const DATA: u64 = 5;
const STACK: u64 = 6;
/// From here on, a reference is to the bytes of a symbol, by its index.
const FIRST_SYMBOL: u64 = 100;

const REGISTER_NAMES: [&str; 22] = [
    "a", "f", "b", "c", "d", "e", "h", "l", "af", "bc", "de", "hl", "ix", "iy", "sp", "pc", "af'",
    "bc'", "de'", "hl'", "i", "r",
];
const STACK_WORDS: u16 = 16;

/// Each row of the paging scope: its name, whether it is in port 0x1FFD, and its bits there.
const PAGING_FIELDS: [(&str, bool, u8); 7] = [
    ("bank at 0xC000", false, Paging::BANK_BITS),
    ("second screen", false, Paging::SECOND_SCREEN),
    ("ROM bit", false, Paging::ROM_LOW),
    ("locked", false, Paging::LOCK),
    ("port 0x7FFD", false, 0xFF),
    ("all RAM", true, Paging::ALL_RAM),
    ("port 0x1FFD", true, 0xFF),
];

/// Something in the machine that can be shown and changed.
#[derive(Clone, Copy)]
pub enum Cell {
    Register(Register),
    Flag(Flag),
    InterruptMode,
    InterruptsOn,
    /// In the second port or the first, these bits.
    Paging(bool, u8),
    Memory(Span),
}

impl Cell {
    pub fn text(self, spectrum: &Spectrum) -> String {
        let (registers, paging) = (spectrum.registers(), spectrum.paging());
        match self {
            Self::Register(register) => {
                format!(
                    "0x{:0digits$X}",
                    register.value(registers),
                    digits = 2 * register.width
                )
            }
            Self::Flag(flag) => u8::from(flag.is_set(registers)).to_string(),
            Self::InterruptMode => registers.im.to_string(),
            Self::InterruptsOn => u8::from(registers.iff1).to_string(),
            Self::Paging(second, mask) => {
                match (if second { paging.plus3 } else { paging.main }, mask) {
                    (port, 0xFF) => format!("{port:#04X}"),
                    (port, _) => ((port & mask) >> mask.trailing_zeros()).to_string(),
                }
            }
            Self::Memory(span) => data::value(spectrum, span),
        }
    }

    /// Gives it the value of an expression.
    pub fn assign(self, debugger: &mut Debugger, expression: &str) -> Result<(), Refusal> {
        let spectrum = debugger.spectrum();
        let number = match expression.trim() {
            "true" => 1,
            "false" => 0,
            _ => debugger.program().evaluate(expression, spectrum)?.number,
        };
        let sized = |width: usize| match fit(number, width) {
            Some(value) => Ok(value),
            None => refuse(format!("{number} does not fit in {} bits", 8 * width)),
        };
        let up_to = |most: u8| match u8::try_from(number).ok().filter(|&it| it <= most) {
            Some(value) => Ok(value),
            None => refuse(format!("the value must be from 0 to {most}")),
        };
        let registers = |change: &dyn Fn(&mut Registers)| {
            let mut registers = *spectrum.registers();
            change(&mut registers);
            Input::Registers(registers)
        };
        let input = match self {
            Self::Register(register) => {
                let value = sized(register.width)?;
                registers(&|all| register.set(all, value))
            }
            Self::Flag(flag) => registers(&|all| {
                all.f = all.f & !flag.mask | if number != 0 { flag.mask } else { 0 }
            }),
            Self::InterruptMode => {
                let mode = up_to(2)?;
                registers(&|all| all.im = mode)
            }
            Self::InterruptsOn => {
                registers(&|all| (all.iff1, all.iff2) = (number != 0, number != 0))
            }
            Self::Paging(second, mask) => {
                let (mut paging, shift) = (spectrum.paging(), mask.trailing_zeros());
                let port = if second {
                    &mut paging.plus3
                } else {
                    &mut paging.main
                };
                *port = *port & !mask | up_to(mask >> shift)? << shift;
                Input::Paging(paging)
            }
            Self::Memory(Span { length: 3.., .. }) => {
                return refuse("open it, and change one byte at a time");
            }
            Self::Memory(span) => {
                memory::check_writable(spectrum, span)?;
                let width = span.length.into();
                Input::Memory(span.start, sized(width)?.to_le_bytes()[..width].into())
            }
        };
        debugger.input(input);
        Ok(())
    }
}

struct Row {
    name: String,
    /// A row that cannot be changed has only its text.
    cell: Result<Cell, String>,
    /// The reference to its bytes, or 0.
    children: u64,
}

fn row(name: impl Into<String>, cell: Cell) -> Row {
    Row {
        name: name.into(),
        cell: Ok(cell),
        children: 0,
    }
}

fn fixed_row(name: &str, value: impl ToString) -> Row {
    Row {
        name: name.into(),
        cell: Err(value.to_string()),
        children: 0,
    }
}

pub fn scopes(session: &Session) -> Value {
    let is_128k = session.debugger.spectrum().model().is_128k();
    let all = [
        ("Registers", REGISTERS, true),
        ("Flags", FLAGS, true),
        ("Paging", PAGING, is_128k),
        ("Time", TIME, true),
        ("Data", DATA, session.debugger.program().has_source()),
        ("Stack", STACK, true),
    ];
    let scopes = all.into_iter().filter(|scope| scope.2).map(|(name, reference, _)| {
        let hint = (reference == REGISTERS).then_some("registers");
        json!({"name": name, "variablesReference": reference, "expensive": false, "presentationHint": hint})
    });
    json!({"scopes": scopes.collect::<Vec<_>>()})
}

fn rows(session: &Session, reference: u64) -> Result<Vec<Row>, Refusal> {
    let (spectrum, program) = (session.debugger.spectrum(), session.debugger.program());
    let symbols = &program.info().symbols;
    Ok(match reference {
        REGISTERS => {
            let named = REGISTER_NAMES.into_iter().filter_map(Register::named);
            let others = [
                row("im", Cell::InterruptMode),
                row("iff", Cell::InterruptsOn),
            ];
            named
                .map(|register| row(register.name, Cell::Register(register)))
                .chain(others)
                .collect()
        }
        FLAGS => Flag::ALL
            .map(|flag| row(flag.name[..1].to_uppercase(), Cell::Flag(flag)))
            .into(),
        PAGING => {
            let fields = PAGING_FIELDS
                .into_iter()
                .filter(|field| !field.1 || spectrum.model().is_plus3());
            let slots = spectrum
                .paging()
                .slots()
                .map(|page| page.to_string())
                .join(", ");
            fields
                .map(|(name, second, mask)| row(name, Cell::Paging(second, mask)))
                .chain([fixed_row("slots", slots)])
                .collect()
        }
        TIME => vec![
            fixed_row(
                "T-states since last stop",
                session.tstates_since_last_stop(),
            ),
            fixed_row(
                "into the frame",
                spectrum.tstates() % spectrum.model().timing().frame,
            ),
            fixed_row("since power on", spectrum.tstates()),
        ],
        DATA => (symbols.iter().zip(FIRST_SYMBOL..))
            .filter_map(|(symbol, reference)| {
                let span = data::span(program, symbol)?;
                let children = if span.length > 1 { reference } else { 0 };
                Some(Row {
                    children,
                    ..row(&symbol.name, Cell::Memory(span))
                })
            })
            .collect(),
        STACK => (0..STACK_WORDS)
            .filter_map(|word| {
                let slot = spectrum.registers().sp.checked_add(2 * word)?;
                Some(row(
                    format!("sp+{}", 2 * word),
                    Cell::Memory(Span::up_to(slot.into(), 2)),
                ))
            })
            .collect(),
        _ => {
            let symbol = reference
                .checked_sub(FIRST_SYMBOL)
                .and_then(|index| symbols.get(index as usize));
            let Some(span) = symbol.and_then(|symbol| data::span(program, symbol)) else {
                return refuse("there are no such variables");
            };
            let byte = |(index, at): (usize, Address)| {
                row(index.to_string(), Cell::Memory(Span::up_to(at, 1)))
            };
            span.addresses().enumerate().map(byte).collect()
        }
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Arguments {
    variables_reference: u64,
    filter: Option<String>,
    start: Option<usize>,
    count: Option<usize>,
    #[serde(default)]
    name: String,
    #[serde(default)]
    value: String,
}

pub fn list(session: &Session, arguments: &Value) -> Answer {
    let arguments = Arguments::deserialize(arguments)?;
    let (spectrum, program) = (session.debugger.spectrum(), session.debugger.program());
    let unwanted = if arguments.variables_reference < FIRST_SYMBOL {
        "indexed"
    } else {
        "named"
    };
    let count = match arguments.filter.as_deref() == Some(unwanted) {
        true => 0,
        false => arguments
            .count
            .filter(|&count| count > 0)
            .unwrap_or(usize::MAX),
    };
    let wanted = rows(session, arguments.variables_reference)?
        .into_iter()
        .skip(arguments.start.unwrap_or(0));
    let variables = wanted.take(count).map(|row| {
        let mut variable = json!({"name": row.name, "variablesReference": row.children});
        match row.cell {
            Ok(cell) => variable["value"] = cell.text(spectrum).into(),
            Err(ref text) => {
                variable["value"] = text.as_str().into();
                variable["presentationHint"] = json!({"attributes": ["readOnly"]});
            }
        }
        match row.cell {
            Ok(Cell::Register(register)) => {
                let value = register.value(spectrum.registers());
                let label = program
                    .name(in_view(spectrum, value))
                    .filter(|_| register.width == 2);
                variable["type"] = label
                    .map_or(value.to_string(), |name| format!("{value}, {name}"))
                    .into();
                variable["evaluateName"] = register.name.into();
                variable["memoryReference"] =
                    json!((register.width == 2).then(|| format!("{value:#06X}")));
            }
            Ok(Cell::Flag(flag)) => {
                variable["type"] = flag.meaning.into();
                variable["evaluateName"] = flag.name.into();
            }
            Ok(Cell::Memory(span)) => {
                variable["memoryReference"] = span.start.to_string().into();
                variable["indexedVariables"] = json!((row.children > 0).then_some(span.length));
            }
            _ => {}
        }
        variable
    });
    Ok(json!({"variables": variables.collect::<Vec<_>>()}))
}

/// The row of this name, unless it cannot be changed.
pub fn cell(session: &Session, reference: u64, name: &str) -> Result<Option<Cell>, Refusal> {
    let mut rows = rows(session, reference)?;
    // Letter case matters only between labels.
    rows.retain(|row| row.name == name || reference != DATA && row.name.eq_ignore_ascii_case(name));
    match rows.pop() {
        Some(row) => Ok(row.cell.ok()),
        None => refuse(format!("there is no `{name}` here")),
    }
}

pub fn set(session: &mut Session, arguments: &Value) -> Answer {
    let Arguments {
        variables_reference,
        name,
        value,
        ..
    } = Arguments::deserialize(arguments)?;
    let Some(cell) = cell(session, variables_reference, &name)? else {
        return refuse(format!("`{name}` cannot be changed"));
    };
    cell.assign(&mut session.debugger, &value)?;
    Ok(json!({"value": cell.text(session.debugger.spectrum())}))
}
