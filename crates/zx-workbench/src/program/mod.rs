//! What is known about the program under study: its names, and the source of its bytes.

mod brackets;
mod expression;
mod lines;
mod places;

use zxkit_spectrum::{Label, Spectrum, Symbols};
use zxkit_z80_debug::{Content, DebugInfo, Storage, Symbol, SymbolKind};
use zxkit_z80_isa::{Decoded, InstructionSet};
use zxkit_zx_model::memory::{self, PAGED_START};
use zxkit_zx_model::{Address, Model, Paging};

pub(crate) use brackets::first_group;
pub use expression::{ExpressionError, Value};
pub use lines::SourceLine;
pub(crate) use lines::shared_lines;
pub use places::Span;

/// A program may change its own opcodes, but few of them.
const OPCODES_FOR_EACH_CHANGED: usize = 100;

/// A program's debug information, or failing that its symbol file, or nothing.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Empty if there is only a symbol file.
    info: DebugInfo,
    symbols: Symbols,
}

impl From<DebugInfo> for Program {
    fn from(info: DebugInfo) -> Self {
        let public = || info.symbols.iter().filter(|symbol| !symbol.is_private);
        let values = public().filter_map(|symbol| {
            let value = Address::flat(u16::try_from(symbol.value?).ok()?);
            Some((symbol.name.clone(), symbol.address.unwrap_or(value)))
        });
        // Of several labels at one address, the last written is the one that starts something.
        let labels = public().rev().filter_map(|symbol| {
            let address = symbol.address?;
            let is_chosen = info.label_at(address)?.label.name == symbol.name;
            is_chosen.then(|| Label {
                name: symbol.name.clone(),
                address,
                is_local: symbol.kind == SymbolKind::Local,
            })
        });
        let symbols = Symbols::with_labels(values, labels);
        Self { info, symbols }
    }
}

impl From<Symbols> for Program {
    fn from(symbols: Symbols) -> Self {
        Self {
            info: DebugInfo::default(),
            symbols,
        }
    }
}

impl Program {
    pub fn info(&self) -> &DebugInfo {
        &self.info
    }

    /// The names in the form that the profiler takes.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub fn has_source(&self) -> bool {
        !self.info.statements.is_empty()
    }

    /// The machine that it needs, if that is more than a 48K.
    pub fn machine(&self) -> Option<Model> {
        self.info.machine
    }

    /// Where it starts.
    pub fn entry(&self) -> Option<Address> {
        self.info.entry.or_else(|| self.symbols.address("main"))
    }

    /// Whether memory holds this program: nearly every opcode is as it was assembled.
    pub fn is_in(&self, peek: impl Fn(Address) -> u8) -> bool {
        let info = &self.info;
        let code = info.statements.iter().filter(|statement| {
            statement.content == Content::Code
                && info.sections[statement.section as usize].storage == Storage::Loaded
        });
        let opcodes =
            code.filter_map(|it| Some(peek(loaded_at(it.address?)) == *info.bytes(it).first()?));
        let (same, changed): (Vec<_>, Vec<_>) = opcodes.partition(|&is_same| is_same);
        changed.len() * OPCODES_FOR_EACH_CHANGED <= same.len()
    }

    /// A symbol file does not tell labels from constants, but a name that the user has given as a
    /// place is surely a label.
    pub fn note_label(&mut self, name: &str) {
        if !self.has_source() {
            self.symbols.make_label(name.trim());
        }
    }

    /// The label at or shortly before an address, and the distance from it.
    pub fn locate(&self, address: Address) -> Option<(&str, u16)> {
        if !self.has_source() {
            return self.symbols.locate_at(address);
        }
        let located = self.info.label_at(address)?;
        Some((&located.label.name, located.offset))
    }

    /// The routine that an address lies in.
    pub fn routine(&self, address: Address) -> Option<&str> {
        if !self.has_source() {
            return self.symbols.routine_at(address);
        }
        Some(&self.info.routine_at(address)?.label.name)
    }

    /// `label` or `label+3`, if a label is near.
    pub fn name(&self, address: Address) -> Option<String> {
        Some(match self.locate(address)? {
            (label, 0) => label.into(),
            (label, offset) => format!("{label}+{offset}"),
        })
    }

    /// The name, or else the number.
    pub fn describe(&self, address: Address) -> String {
        self.name(address).unwrap_or_else(|| self.number(address))
    }

    /// `label+3 (0x8003)`, or the number alone.
    pub fn describe_fully(&self, address: Address) -> String {
        match self.name(address) {
            Some(name) => format!("{name} ({})", self.number(address)),
            None => self.number(address),
        }
    }

    /// An address as a number, with its bank unless that goes without saying.
    pub fn number(&self, address: Address) -> String {
        let is_usual = match address.value {
            PAGED_START.. => address.bank == Some(0) && !self.symbols.has_banks(),
            value => address.bank == memory::fixed_bank(value),
        };
        match is_usual {
            true => Address::flat(address.value).to_string(),
            false => address.to_string(),
        }
    }

    /// The symbol that a name means in the code at `scope`: a local label of the routine there,
    /// then a name in its modules, then the name as it stands.
    fn symbol_in_scope(&self, name: &str, scope: Option<Address>) -> Option<&Symbol> {
        let info = &self.info;
        if let Some(global) = name.strip_prefix('@').and_then(|name| info.symbol(name)) {
            return Some(global);
        }
        let routine = scope.and_then(|scope| info.routine_at(scope));
        let outwards = std::iter::successors(routine.map(|located| located.label), |inner| {
            inner.module.map(|module| &info.symbols[module as usize])
        });
        let mut candidates = outwards.take(info.symbols.len()).filter_map(|outer| {
            match (outer.kind, name.starts_with('.')) {
                (SymbolKind::Module, false) => info.symbol(&format!("{}.{name}", outer.name)),
                (SymbolKind::Label, true) => info.symbol(&format!("{}{name}", outer.name)),
                _ => None,
            }
        });
        candidates.next().or_else(|| info.symbol(name))
    }

    /// An instruction as source, with a label in place of an address where there is one.
    /// `locate` gives the bank that an address in it means.
    pub fn instruction_text(&self, decoded: &Decoded, locate: impl Fn(u16) -> Address) -> String {
        let text = decoded.text();
        // A number that is loaded and merely near a label is more likely a constant.
        let is_loaded = text.starts_with("ld ") && !text.contains('(');
        decoded.text_with(&|target| {
            let (_, offset) = self.locate(locate(target))?;
            self.name(locate(target))
                .filter(|_| offset == 0 || !is_loaded)
        })
    }
}

/// The instruction that is in memory at an address.
pub fn decode(spectrum: &Spectrum, address: Address) -> Decoded {
    let bytes = [0, 1, 2, 3].map(|offset| spectrum.peek_at(offset_by(address, offset)));
    zxkit_z80_isa::decode(&bytes, address.value, InstructionSet::Z80)
}

/// The address so many bytes on. Past the end of its slot, it is in whatever is paged in there.
pub fn offset_by(address: Address, bytes: u16) -> Address {
    let next = address.wrapping_add(bytes);
    match memory::slot(next.value) == memory::slot(address.value) {
        true => next,
        false => Address::flat(next.value),
    }
}

/// An address of the program with its bank. A flat program is in those that a reset pages in.
pub(crate) fn loaded_at(address: Address) -> Address {
    let usual = Paging::RESET.locate(address.value);
    Address {
        bank: address.bank.or(usual.bank),
        ..address
    }
}

/// An address as the machine now sees it, with its bank.
pub fn in_view(spectrum: &Spectrum, address: u16) -> Address {
    spectrum.paging().locate(address)
}

/// An address with its own bank, or else with the one that is paged in there.
pub fn or_in_view(spectrum: &Spectrum, address: Address) -> Address {
    address
        .bank
        .map_or_else(|| in_view(spectrum, address.value), |_| address)
}

/// The address of the next instruction, or of the `halt` in which the CPU waits.
pub fn here(spectrum: &Spectrum) -> Address {
    let pc = spectrum.registers().pc;
    in_view(spectrum, pc.wrapping_sub(spectrum.is_halted().into()))
}
