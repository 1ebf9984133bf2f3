//! What is known about a program. The tables refer to one another by index.
//!
//! The order of the fields and variants is the file format. To change it, see `file`.

use serde::{Deserialize, Serialize};
use zxkit_zx_model::{Address, Model};

use crate::file::{stored_address, stored_model};
use crate::{Expansion, Place, SourceFile};

/// Everything that a build found out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tables {
    /// Whether the build succeeded. If not, addresses and values may be missing.
    pub complete: bool,
    /// The language in which expressions about the program are read.
    pub dialect: Dialect,
    /// The machine that the program needs, if it is more than a 48K.
    #[serde(with = "stored_model")]
    pub machine: Option<Model>,
    /// The first that a `device` named.
    pub device: Option<Device>,
    #[serde(with = "stored_address")]
    pub entry: Option<Address>,
    /// The build's working folder, from which relative paths of `files` start. In a stored file
    /// it is itself relative to that file's folder. It is empty if the two are the same.
    pub folder: String,
    pub files: Vec<SourceFile>,
    pub expansions: Vec<Expansion>,
    /// In the order of the source.
    pub sections: Vec<Section>,
    /// In the order of the source.
    pub statements: Vec<Statement>,
    pub symbols: Vec<Symbol>,
    pub remarks: Vec<Remark>,
    /// The checksum of each program file that the same build wrote.
    pub programs: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dialect {
    #[default]
    Native,
    Pasmo,
    Sjasmplus,
}

/// A machine as sjasmplus's `device` describes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Device {
    /// In capitals, such as `ZXSPECTRUM128`.
    pub name: String,
    /// Of a page and of a slot alike.
    pub page_size: u32,
    pub pages: u32,
    /// The page that each slot starts with.
    pub slots: Vec<u32>,
}

/// How a section's bytes come to be in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Storage {
    Loaded,
    /// They do not: it only takes room.
    Uninit,
    /// The program unpacks them, so at any one time they may not be there.
    Compressed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Section {
    /// In brackets if the source gave it none.
    pub name: String,
    /// It began with `section`, and so has no set neighbour to run on into.
    pub is_named: bool,
    /// The source gave its address, and not the linker.
    pub is_fixed: bool,
    pub definition: Place,
    /// `None` if it was dropped, or the build failed before it was placed.
    #[serde(with = "stored_address")]
    pub address: Option<Address>,
    pub storage: Storage,
    /// Unpacked. Without an address, the values that were left to the linker are zero.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Content {
    Code,
    Data,
    /// The bytes of a file, which may be either.
    Binary,
}

/// The bytes that one statement gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statement {
    /// Where it is written, which may be in a macro's body.
    pub place: Place,
    /// An index into `expansions`, which leads to the macro calls.
    pub expansion: u32,
    pub section: u32,
    /// Of its first byte in that section.
    pub offset: u32,
    pub size: u32,
    pub content: Content,
    /// Where it runs, which after `disp` is not where its section stores it.
    #[serde(with = "stored_address")]
    pub address: Option<Address>,
    /// The page of the `device` in which it runs.
    pub page: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SymbolKind {
    /// A label that begins a routine or some data.
    Label,
    /// A label within another, or within one expansion or block.
    Local,
    Constant,
    Variable,
    Macro,
    Define,
    Struct,
    Field,
    Module,
}

impl SymbolKind {
    /// Whether it names a place in memory.
    pub fn is_label(self) -> bool {
        matches!(self, Self::Label | Self::Local)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    /// In full, such as `sound.play.loop`.
    pub name: String,
    pub kind: SymbolKind,
    /// It belongs to one expansion or block, so other symbols may have the same name.
    pub is_private: bool,
    /// The label of a local label, or the struct of a field: an index into `symbols`.
    pub parent: Option<u32>,
    /// The innermost module: an index into `symbols`.
    pub module: Option<u32>,
    /// A macro, a module and a label in a dropped section have none.
    pub value: Option<i32>,
    /// Of a label, with its bank.
    #[serde(with = "stored_address")]
    pub address: Option<Address>,
    /// Of a label.
    pub section: Option<u32>,
    /// The page of the `device` in which a label lies.
    pub page: Option<u32>,
    pub definition: Place,
    /// In order, without repeats.
    pub references: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RemarkKind {
    /// A whole comment, which may hold a debugger's keyword.
    Comment,
    /// A keyword of `sldopt`.
    SldKeyword,
    /// `sldopt swapon` or `swapoff`. The text is `on` or `off`.
    SldSwap,
    /// `setbp`. The text is its condition.
    Breakpoint,
    /// `bplist`. The text is the file, and the detail its format.
    BreakpointList,
    /// `cspectmap`. The text is the file.
    CspectMap,
    /// A name after pasmo's `public`.
    Public,
    /// An `opt` has changed what a listing shows. The text is `all`, `code` or `nothing`.
    Listing,
}

/// Something that the source says to a debugger.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub kind: RemarkKind,
    pub text: String,
    pub detail: String,
    /// The address at that point.
    #[serde(with = "stored_address")]
    pub address: Option<Address>,
    pub page: Option<u32>,
    pub place: Place,
    pub expansion: u32,
}
