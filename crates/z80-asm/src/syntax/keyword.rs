//! The reserved words.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::isa::{InstructionSet, Mnemonic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    Instruction(Mnemonic),
    /// An instruction of the Next, which is an ordinary word unless this set is chosen.
    Next(Mnemonic, InstructionSet),
    Data(Data),
    Block(Block),
    Condition(Condition),
    Directive(Directive),
    Output(Output),
    Debugger(Debugger),
    Script(Script),
    /// `public`, which every name here is already.
    Ignored,
    SaveNex,
    Unsupported(Unsupported),
}

/// Directives that emit bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Data {
    /// Numbers of this many bytes.
    Numbers(u8),
    Text(Text),
    /// `abyte` and its kin, which add a number to each byte.
    OffsetText(Text),
    Space,
    Align,
    Graphic,
    Hex,
    Binary(Binary),
}

/// The kinds of file that give bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binary {
    Plain,
    /// The contents of a Hobeta file.
    Hobeta,
    /// A file on a TR-DOS disk.
    FromDisk,
}

/// How the end of some text is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Text {
    Plain,
    Zero,
    TopBit,
    Counted,
}

/// Directives that open, close or steer a stored block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    Macro,
    Repeat,
    Irp,
    While,
    End,
    Exit,
    Shift,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// A test, and the answer that selects the branch.
    If(Test, bool),
    ElseIf,
    Else,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Value,
    Defined,
    Used,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Directive {
    Equ,
    Assign,
    Org,
    Section,
    Disp,
    EndDisp,
    Include,
    End,
    Assert,
    Error,
    Warning,
    Display,
    Define,
    DefineArray,
    Undefine,
    Local,
    Proc,
    EndProc,
    Module,
    EndModule,
    Struct,
    EndStruct,
    Options,
    Encoding,
}

/// Directives that describe a machine or write files from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Output {
    Device,
    Slot,
    Page,
    Mmu,
    Open,
    Close,
    Size,
    Seek,
    SaveBinary,
    SaveDevice,
    SaveSnapshot,
    SaveTape,
    EmptyTape,
    OpenTape,
    CloseTape,
    DefineDevice,
    EmptyDisk,
    SaveOnDisk,
    SaveHobeta,
    SavePlus3,
    SaveHex,
    OpenHex,
    CloseHex,
    Export,
    ListLabels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Script {
    Begin,
    End,
    Include,
    Shell,
}

/// Directives that speak to a debugger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Debugger {
    SldOptions,
    Breakpoint,
    BreakpointList,
    CspectMap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsupported {
    OtherProcessor,
    OtherMachine,
    Relocation,
}

/// Words that every dialect reserves.
const COMMON: &[(&str, Keyword)] = {
    use Keyword::{Block as B, Condition as C, Data as D, Directive as X};
    &[
        ("db defb defm", D(Data::Text(Text::Plain))),
        ("dw defw", D(Data::Numbers(2))),
        ("ds defs", D(Data::Space)),
        ("incbin", D(Data::Binary(Binary::Plain))),
        ("macro", B(Block::Macro)),
        ("rept", B(Block::Repeat)),
        ("irp", B(Block::Irp)),
        ("endm", B(Block::End)),
        ("exitm", B(Block::Exit)),
        (".shift", B(Block::Shift)),
        ("if", C(Condition::If(Test::Value, true))),
        ("else", C(Condition::Else)),
        ("endif", C(Condition::End)),
        ("equ", X(Directive::Equ)),
        ("defl", X(Directive::Assign)),
        ("org", X(Directive::Org)),
        ("include", X(Directive::Include)),
        ("end", X(Directive::End)),
        (".error", X(Directive::Error)),
        (".warning", X(Directive::Warning)),
        ("local", X(Directive::Local)),
        ("proc", X(Directive::Proc)),
        ("endp", X(Directive::EndProc)),
        ("public", Keyword::Ignored),
    ]
};

const EXTENDED: &[(&str, Keyword)] = {
    use Keyword::{
        Block as B, Condition as C, Data as D, Directive as X, Output as O, Unsupported as U,
    };
    &[
        ("dm byte text", D(Data::Text(Text::Plain))),
        ("dz", D(Data::Text(Text::Zero))),
        ("dc", D(Data::Text(Text::TopBit))),
        ("dp defp", D(Data::Text(Text::Counted))),
        ("abyte", D(Data::OffsetText(Text::Plain))),
        ("abytez", D(Data::OffsetText(Text::Zero))),
        ("abytec", D(Data::OffsetText(Text::TopBit))),
        ("word", D(Data::Numbers(2))),
        ("d24", D(Data::Numbers(3))),
        ("dd defd dword", D(Data::Numbers(4))),
        ("block", D(Data::Space)),
        ("align", D(Data::Align)),
        ("dg defg", D(Data::Graphic)),
        ("dh defh hex", D(Data::Hex)),
        ("binary insert", D(Data::Binary(Binary::Plain))),
        ("inchob", D(Data::Binary(Binary::Hobeta))),
        ("inctrd", D(Data::Binary(Binary::FromDisk))),
        ("dup", B(Block::Repeat)),
        ("while", B(Block::While)),
        ("endr edup endw", B(Block::End)),
        ("ifn", C(Condition::If(Test::Value, false))),
        ("ifdef", C(Condition::If(Test::Defined, true))),
        ("ifndef", C(Condition::If(Test::Defined, false))),
        ("ifused", C(Condition::If(Test::Used, true))),
        ("ifnused", C(Condition::If(Test::Used, false))),
        ("elseif elif", C(Condition::ElseIf)),
        ("section", X(Directive::Section)),
        ("disp phase textarea", X(Directive::Disp)),
        ("ent dephase unphase endt", X(Directive::EndDisp)),
        ("assert", X(Directive::Assert)),
        ("error", X(Directive::Error)),
        ("warning", X(Directive::Warning)),
        ("display", X(Directive::Display)),
        ("define", X(Directive::Define)),
        ("defarray", X(Directive::DefineArray)),
        ("undefine", X(Directive::Undefine)),
        ("module", X(Directive::Module)),
        ("endmodule endmod", X(Directive::EndModule)),
        ("struct", X(Directive::Struct)),
        ("ends", X(Directive::EndStruct)),
        ("opt", X(Directive::Options)),
        ("encoding", X(Directive::Encoding)),
        ("device", O(Output::Device)),
        ("slot", O(Output::Slot)),
        ("page", O(Output::Page)),
        ("mmu", O(Output::Mmu)),
        ("output", O(Output::Open)),
        ("outend", O(Output::Close)),
        ("size", O(Output::Size)),
        ("fpos", O(Output::Seek)),
        ("savebin", O(Output::SaveBinary)),
        ("savedev", O(Output::SaveDevice)),
        ("savesna", O(Output::SaveSnapshot)),
        ("savetap", O(Output::SaveTape)),
        ("emptytap", O(Output::EmptyTape)),
        ("tapout", O(Output::OpenTape)),
        ("tapend", O(Output::CloseTape)),
        ("defdevice", O(Output::DefineDevice)),
        ("emptytrd", O(Output::EmptyDisk)),
        ("savetrd", O(Output::SaveOnDisk)),
        ("savehob", O(Output::SaveHobeta)),
        ("save3dos", O(Output::SavePlus3)),
        ("savehex", O(Output::SaveHex)),
        ("hexout", O(Output::OpenHex)),
        ("hexend", O(Output::CloseHex)),
        ("export", O(Output::Export)),
        ("labelslist", O(Output::ListLabels)),
        ("sldopt", Keyword::Debugger(Debugger::SldOptions)),
        (
            "setbp setbreakpoint",
            Keyword::Debugger(Debugger::Breakpoint),
        ),
        ("bplist", Keyword::Debugger(Debugger::BreakpointList)),
        ("cspectmap", Keyword::Debugger(Debugger::CspectMap)),
        ("lua", Keyword::Script(Script::Begin)),
        ("endlua", Keyword::Script(Script::End)),
        ("includelua", Keyword::Script(Script::Include)),
        (
            "mulub muluw mlt tst in0 out0 ldh",
            U(Unsupported::OtherProcessor),
        ),
        (
            "saveamsdos savecdt savecpcsna savecpr",
            U(Unsupported::OtherMachine),
        ),
        ("savenex", Keyword::SaveNex),
        ("shellexec", Keyword::Script(Script::Shell)),
        (
            "relocate_start relocate_end relocate_table",
            U(Unsupported::Relocation),
        ),
    ]
};

/// Every word, its meaning and whether every dialect reserves it.
pub(crate) fn all() -> impl Iterator<Item = (&'static str, Keyword, bool)> {
    let words = |table: &'static [(&'static str, Keyword)], common| {
        table.iter().flat_map(move |&(words, keyword)| {
            words.split(' ').map(move |word| (word, keyword, common))
        })
    };
    let instructions = Mnemonic::all()
        .map(|(word, mnemonic, common)| (word, Keyword::Instruction(mnemonic), common));
    let next =
        Mnemonic::next().map(|(word, mnemonic, set)| (word, Keyword::Next(mnemonic, set), false));
    instructions
        .chain(next)
        .chain(words(COMMON, true))
        .chain(words(EXTENDED, false))
}

/// The longest word that fits in a [`key`].
const SHORT: usize = size_of::<u64>();

/// The start of a word as one number, the same in any letter case.
#[inline(always)]
fn key(word: &[u8]) -> u64 {
    const LOWER: u8 = 0x20;
    let start = &word[..word.len().min(SHORT)];
    start
        .iter()
        .fold(0, |sum, &byte| sum << 8 | u64::from(byte | LOWER))
}

struct Table {
    short: FxHashMap<u64, (Keyword, bool)>,
    long: Vec<(&'static str, Keyword, bool)>,
}

/// A word's meaning in any letter case, and whether every dialect reserves it.
#[inline]
pub(crate) fn find(word: &[u8]) -> Option<(Keyword, bool)> {
    static TABLE: LazyLock<Table> = LazyLock::new(|| {
        let (short, long): (Vec<_>, _) = all().partition(|entry| entry.0.len() <= SHORT);
        let short = short
            .into_iter()
            .map(|(word, keyword, common)| (key(word.as_bytes()), (keyword, common)));
        Table {
            short: short.collect(),
            long,
        }
    });
    if word.len() <= SHORT {
        return TABLE.short.get(&key(word)).copied();
    }
    let found = TABLE
        .long
        .iter()
        .find(|entry| word.eq_ignore_ascii_case(entry.0.as_bytes()));
    found.map(|&(_, keyword, common)| (keyword, common))
}
