//! What the assembler notes on request, for debuggers and editors.

use std::ops::Range;

use crate::expression::Value;
use crate::source::Span;

#[derive(Default)]
pub(crate) struct Records {
    pub definitions: Vec<Definition>,
    pub references: Vec<Reference>,
    pub displacements: Vec<Displacement>,
    pub remarks: Vec<Remark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DefinitionKind {
    Label,
    /// A label that belongs to another, or to one block or expansion.
    Local,
    Constant,
    Variable,
    Macro,
    Define,
    Struct,
    /// Of a struct, or of one of its instances. Both are defined where the struct has the field.
    Field,
    Module,
}

pub(crate) struct Definition {
    /// In full, as `sound.play.loop`. One that is private to a block begins as `12>`.
    pub name: String,
    pub kind: DefinitionKind,
    /// The symbol that holds its value. Macros, defines and modules have none.
    pub symbol: Option<u32>,
    /// The definition of the label, struct or instance that it belongs to.
    pub parent: Option<u32>,
    /// The definition of the innermost module around it.
    pub module: Option<u32>,
    /// The section of a label.
    pub section: Option<u32>,
    /// Its page of a `device`.
    pub page: Option<u32>,
    /// The last part of the name, without any dot or `@`. If that is written nowhere, as when it
    /// is pasted together, this is the text that it was made from.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Definition(u32),
    /// A full name that is defined in another object, if at all.
    External(String),
}

/// One part of a dotted name, where it is written: for a macro's argument, at the call.
pub(crate) struct Reference {
    pub target: Target,
    pub span: Span,
}

/// Bytes between `disp` and `ent`.
pub(crate) struct Displacement {
    pub section: u32,
    pub bytes: Range<u32>,
    /// The address of the first of them.
    pub runs_at: Value,
    pub page: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RemarkKind {
    /// A whole comment that has `WPMEM`, `ASSERTION`, `LOGPOINT` or a word of `sldopt` in it.
    Comment,
    /// One word of `sldopt comment`.
    SldKeyword,
    /// `sldopt swapon` or `swapoff`. The text is `on` or `off`.
    SldSwap,
    /// `setbp`. The text is its condition, if any.
    Breakpoint,
    /// `bplist`. The text is the file, and the detail its format in lower case.
    BreakpointList,
    /// `cspectmap`. The text is the file.
    CspectMap,
    /// A name after `public`.
    Public,
    /// An `opt` has changed what a listing shows. The text is `all`, `code` or `nothing`.
    Listing,
}

/// Something that the source says to a debugger.
pub(crate) struct Remark {
    pub kind: RemarkKind,
    pub text: String,
    pub detail: String,
    /// The address that it is about.
    pub value: Value,
    pub section: u32,
    pub page: Option<u32>,
    pub span: Span,
}
