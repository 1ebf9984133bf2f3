//! The source languages. One parser serves all three; [`Rules`] holds all that differs.

use crate::expression::Arithmetic;

/// Whose conventions a source follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// Every common spelling that is not ambiguous, with C precedence.
    #[default]
    Native,
    /// The language of pasmo 0.5.3.
    Pasmo,
    /// The language of sjasmplus 1.23.
    Sjasmplus,
}

/// How operators group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precedence {
    C,
    /// Shifts bind like `*`, signs looser than comparisons, `high` and `low` loosest.
    LoosePrefixes,
}

/// What a backslash means between double quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Escapes {
    /// The letters of C, `\e`, hexadecimal and octal.
    C,
    /// `\n \r \t \a`, hexadecimal and octal; any other character stands for itself.
    Numeric,
    /// Letters in either case and `\0`; any other backslash stays.
    Letters,
}

/// How a label without a colon is told from an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Labels {
    /// Whatever is not a reserved word is a label, in any column.
    Word,
    /// Whatever starts in column 0 is a label.
    Column,
    /// Word, column and what follows decide together.
    Context,
}

/// The differences between dialects.
pub(crate) struct Rules {
    pub name: &'static str,
    pub arithmetic: Arithmetic,
    pub precedence: Precedence,
    pub escapes: Escapes,
    pub labels: Labels,
    /// Characters of names, beyond letters, digits and `_ . @ ?`.
    pub name_characters: &'static [u8],
    /// Only pasmo's words are reserved; `.x` is an ordinary name; there is no `:`, `//` or `/*`.
    pub classic: bool,
    /// `c ? a : b` exists.
    pub conditional_operator: bool,
    /// `not` is `!` rather than `~`.
    pub logical_not: bool,
    /// A shift uses only the low five bits of its count.
    pub short_shift_counts: bool,
    /// `and a,7` is `and a` and then `and 7`.
    pub accumulator_is_an_operand: bool,
    /// Macro parameters and defines also match between the underscores of a longer name.
    pub subwords: bool,
    /// `ifdef` asks about defines alone, and `-D` makes one.
    pub textual_defines: bool,
    /// A repeat has its own local labels and counter.
    pub scoped_repeats: bool,
    /// Constants start a new run of `.local` labels, as labels do.
    pub constants_open_scope: bool,
    /// A binary holds the bytes in the order written, rather than a picture of memory.
    pub sequential_output: bool,
    /// What is doubtful gets a meaning rather than an error: an address beyond memory, a negative
    /// `ds`, a `disp` within another, a fraction, a long string as a number.
    pub forgiving: bool,
    /// `org`, `disp` and `equ` take a page after their value.
    pub page_operands: bool,
    /// `export` writes a file.
    pub exports_to_file: bool,
    /// Of the include paths, the last is searched first.
    pub last_include_path_first: bool,
    /// Lines that another dialect would read differently get a warning.
    pub warns_of_others: bool,
}

const NATIVE: Rules = Rules {
    name: "native",
    arithmetic: Arithmetic::Signed32,
    precedence: Precedence::C,
    escapes: Escapes::C,
    labels: Labels::Context,
    name_characters: b"",
    classic: false,
    conditional_operator: true,
    logical_not: false,
    short_shift_counts: false,
    accumulator_is_an_operand: false,
    subwords: false,
    textual_defines: false,
    scoped_repeats: true,
    constants_open_scope: false,
    sequential_output: false,
    forgiving: false,
    page_operands: false,
    exports_to_file: false,
    last_include_path_first: false,
    warns_of_others: true,
};

const PASMO: Rules = Rules {
    name: "pasmo",
    arithmetic: Arithmetic::Unsigned16,
    precedence: Precedence::LoosePrefixes,
    escapes: Escapes::Numeric,
    labels: Labels::Word,
    name_characters: b"$",
    classic: true,
    short_shift_counts: true,
    constants_open_scope: true,
    warns_of_others: false,
    ..NATIVE
};

const SJASMPLUS: Rules = Rules {
    name: "sjasmplus",
    escapes: Escapes::Letters,
    labels: Labels::Column,
    name_characters: b"!#",
    conditional_operator: false,
    logical_not: true,
    short_shift_counts: true,
    accumulator_is_an_operand: true,
    subwords: true,
    textual_defines: true,
    scoped_repeats: false,
    constants_open_scope: true,
    sequential_output: true,
    forgiving: true,
    page_operands: true,
    exports_to_file: true,
    last_include_path_first: true,
    warns_of_others: false,
    ..NATIVE
};

impl Dialect {
    /// The dialects that native source is compared with.
    pub(crate) const OTHERS: [Self; 2] = [Self::Pasmo, Self::Sjasmplus];

    pub(crate) fn rules(self) -> &'static Rules {
        match self {
            Self::Native => &NATIVE,
            Self::Pasmo => &PASMO,
            Self::Sjasmplus => &SJASMPLUS,
        }
    }

    /// The help that goes with a warning that this dialect reads a line differently.
    pub(crate) fn advice(self) -> String {
        let name = self.rules().name;
        format!("if this source was written for {name}, pass `--dialect {name}`")
    }
}
