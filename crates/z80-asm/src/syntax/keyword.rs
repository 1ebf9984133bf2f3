//! The reserved words.

use std::sync::LazyLock;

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
    Relocate(Relocate),
    /// It changes nothing, since every name here is public already.
    Public,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relocate {
    Start,
    End,
    Table,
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
        ("public", Keyword::Public),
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
        ("relocate_start", Keyword::Relocate(Relocate::Start)),
        ("relocate_end", Keyword::Relocate(Relocate::End)),
        ("relocate_table", Keyword::Relocate(Relocate::Table)),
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

/// The table has this many slots, several for each word, so that few words share one.
const SLOT_BITS: u32 = 10;

/// An open-addressed hash table, which takes half the time of a general one.
struct Table {
    /// A key of 0 marks an empty slot.
    short: [(u64, Keyword, bool); 1 << SLOT_BITS],
    long: Vec<(&'static str, Keyword, bool)>,
}

impl Table {
    fn new() -> Box<Self> {
        let mut table = Box::new(Self {
            short: [(0, Keyword::Public, false); 1 << SLOT_BITS],
            long: Vec::new(),
        });
        for entry @ (word, keyword, common) in all() {
            if word.len() <= SHORT {
                let key = key(word.as_bytes());
                table.short[table.slot(key)] = (key, keyword, common);
            } else {
                table.long.push(entry);
            }
        }
        table
    }

    /// The slot that has a key, or else the empty one where it would go.
    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        /// 2^64 over the golden ratio, for Fibonacci hashing.
        const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
        let mut slot = (key.wrapping_mul(SPREAD) >> (u64::BITS - SLOT_BITS)) as usize;
        while self.short[slot].0 != key && self.short[slot].0 != 0 {
            slot = (slot + 1) % self.short.len();
        }
        slot
    }

    fn find_long(&self, word: &[u8]) -> Option<(Keyword, bool)> {
        let found = self
            .long
            .iter()
            .find(|entry| word.eq_ignore_ascii_case(entry.0.as_bytes()));
        found.map(|&(_, keyword, common)| (keyword, common))
    }
}

/// A word's meaning in any letter case, and whether every dialect reserves it.
#[inline(always)]
pub(crate) fn find(word: &[u8]) -> Option<(Keyword, bool)> {
    static TABLE: LazyLock<Box<Table>> = LazyLock::new(Table::new);
    let table = &**TABLE;
    if word.len() > SHORT {
        return table.find_long(word);
    }
    let (key, keyword, common) = table.short[table.slot(key(word))];
    (key != 0).then_some((keyword, common))
}
