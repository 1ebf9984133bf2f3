//! Relocatable objects: what the assembler makes of one source file and the linker joins.

mod field;
mod nex;
mod read;
mod recipe;
mod records;
mod records_file;
mod write;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub(crate) use field::{Field, Misfit};
pub(crate) use nex::{NexCommand, NexForm, NexOperand};
pub use read::ObjectError;
pub(crate) use recipe::{FileRequest, Inputs, OpenJump, REACH, Recipe};
pub(crate) use records::{
    Definition, DefinitionKind, Displacement, Records, Reference, Remark, RemarkKind, Target,
};

use crate::diagnostic::{Diagnostics, Severity};
use crate::dialect::Dialect;
use crate::expression::{Node, Value};
use crate::source::{Sources, Span};

/// An assembled source file. Cloning one is cheap.
#[derive(Clone)]
pub struct Object(pub(crate) Arc<Unit>);

impl Object {
    /// What the assembler had to say. The linker repeats these among its own.
    pub fn warnings(&self) -> &Diagnostics {
        &self.0.diagnostics
    }
}

impl std::fmt::Debug for Object {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Object")
            .field(&self.0.file_name())
            .finish()
    }
}

#[derive(Default)]
pub(crate) struct Unit {
    pub dialect: Dialect,
    /// The source goes along, so that the linker's messages and listing can quote it.
    pub sources: Sources,
    /// The text of every symbol's name.
    pub names: String,
    pub symbols: Vec<Symbol>,
    pub nodes: Vec<Node>,
    pub sections: Vec<Section>,
    pub reports: Vec<Report>,
    pub statements: Vec<Statement>,
    pub actions: Vec<Action>,
    /// The address after `end`.
    pub entry: Option<(Value, Span)>,
    /// Only if the linker has jumps to decide.
    pub recipe: Option<Recipe>,
    pub records: Records,
    pub diagnostics: Diagnostics,
    /// Errors have left out so much that linking it would only add more.
    pub incomplete: bool,
    /// Those of its [`crate::Setup`]. Only a drop-in command sets them, so they are not stored.
    pub long_addresses: bool,
    pub saves_in_order: bool,
}

impl Unit {
    pub fn file_name(&self) -> &str {
        &self.sources.files[0].name
    }

    /// Puts a folder before the name of each file that a directive saves. The file of `export` is
    /// named by an option, and a script opens its own.
    pub fn save_into(&mut self, folder: &Path) {
        let actions = self
            .actions
            .iter_mut()
            .filter(|it| !matches!(it.verb, Verb::Export | Verb::SaveFromScript));
        let remarks = self.records.remarks.iter_mut();
        let remarks = remarks
            .filter(|it| matches!(it.kind, RemarkKind::BreakpointList | RemarkKind::CspectMap));
        let names = actions
            .map(|it| &mut it.file)
            .chain(remarks.map(|it| &mut it.text));
        for name in names.filter(|name| !name.is_empty()) {
            *name = folder.join(&*name).to_string_lossy().into();
        }
    }

    pub fn open_jumps(&self) -> &[OpenJump] {
        self.recipe.as_ref().map_or(&[], |recipe| &recipe.jumps)
    }

    pub fn name(&self, symbol: &Symbol) -> &str {
        &self.names[symbol.name.start as usize..symbol.name.end as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SymbolKind {
    /// Defined elsewhere if at all.
    Undefined,
    Label,
    Constant,
    /// Assigned with `=` or `defl`; it belongs to its own object.
    Variable,
}

pub(crate) struct Symbol {
    pub name: Range<u32>,
    pub kind: SymbolKind,
    /// Made up for one expansion or block: not listed, and not seen by other objects.
    pub private: bool,
    pub value: Value,
    /// The definition, or failing that the first use.
    pub span: Span,
}

impl Symbol {
    pub fn is_exported(&self) -> bool {
        !self.private && matches!(self.kind, SymbolKind::Label | SymbolKind::Constant)
    }
}

/// What began a section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Opening {
    /// The start of the file.
    #[default]
    Implicit,
    Org,
    Named,
}

/// Which bank of a 128K a section asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Banking {
    /// Whichever is usually at its address.
    #[default]
    Plain,
    /// `bank N`
    Fixed(u8),
    /// `banked`: the linker chooses.
    Chosen,
}

/// What a section asks of the linker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attributes {
    pub at: Option<u32>,
    /// The address is a multiple of 2 to this power.
    pub align_bits: u8,
    pub page: bool,
    pub uncontended: bool,
    pub uninit: bool,
    pub keep: bool,
    pub compressed: bool,
    pub bank: Banking,
}

impl Attributes {
    /// Whether the section's bytes are loaded at its address.
    pub fn stored(self) -> bool {
        !self.uninit && !self.compressed
    }
}

#[derive(Default)]
pub(crate) struct Section {
    pub name: String,
    pub opening: Opening,
    pub attributes: Attributes,
    pub span: Span,
    pub bytes: Vec<u8>,
    pub patches: Vec<Patch>,
    /// Stretches that `align` passed over, which leave a device's memory as it was.
    pub gaps: Vec<Range<u32>>,
    /// The linker is to fill it with the section before it, compressed.
    pub holds_packed: bool,
}

impl Section {
    pub fn size(&self) -> u32 {
        self.bytes.len() as u32
    }
}

/// A value for the linker to fill in.
pub(crate) struct Patch {
    pub offset: u32,
    pub field: Field,
    pub value: Value,
    pub span: Span,
}

/// A message that the linker gives unless a value is true.
pub(crate) struct Report {
    pub unless: Value,
    pub severity: Severity,
    pub parts: Vec<Part>,
    pub help: Option<String>,
    pub span: Span,
}

pub(crate) enum Part {
    Text(String),
    Number(Value, Radix),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Radix {
    Decimal,
    Hexadecimal,
    Both,
    Binary,
    Character,
}

/// The bytes that one statement gave.
pub(crate) struct Statement {
    pub section: u32,
    pub bytes: Range<u32>,
    pub is_instruction: bool,
    pub span: Span,
}

/// A step towards a file that the source itself asks for, taken once the first `after` sections
/// are in memory.
pub(crate) struct Action {
    pub after: u32,
    pub verb: Verb,
    pub file: String,
    /// The name of a file on tape or disk, of a device, or of an exported symbol.
    pub title: Vec<u8>,
    pub values: Vec<Value>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verb {
    /// RAMTOP, the size of a page, their number, and the page in each slot; nothing for no device.
    Device,
    /// A slot and its page.
    Map,
    /// The same, for a slot that goes on to the next page when it is full.
    MapOnwards,
    Truncate,
    Rewind,
    Append,
    Close,
    Size,
    Seek,
    SeekBy,
    SaveBinary,
    SaveDevice,
    SaveSnapshot,
    EmptyTape,
    OpenTape,
    CloseTape,
    /// The whole program behind a loader.
    TapeProgram,
    TapeBasic,
    TapeNumbers,
    TapeCharacters,
    TapeCode,
    TapeHeadless,
    EmptyDisk,
    AddToDisk,
    ReplaceOnDisk,
    ExtendOnDisk,
    SaveHobeta,
    SavePlus3,
    SaveHex,
    OpenHex,
    CloseHex,
    Export,
    /// A line for the debugger of Unreal Speccy: an address and its page, or -1 for none.
    ListLabel,
    /// A command of `savenex` and its values. The title is the contents of the file that it names.
    Nex,
    /// The title is the whole file.
    SaveFromScript,
    /// The title is a command to run.
    Shell,
    /// The files and commands so far were seen to while the source was being assembled.
    Flushed,
}
