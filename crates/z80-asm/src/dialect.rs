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

/// Which words are registers, rather than names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Registers {
    /// Only the spellings that every assembler knows.
    Common,
    /// Rare spellings such as `xh` too, unless they have been defined as names.
    RareUnlessDefined,
    /// Every spelling, except one such as `Hl` that has been defined as a name.
    MixedCaseUnlessDefined,
}

/// Which instructions take a list of operands, and stand for one instruction on each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OperandLists {
    None,
    /// `push`, `pop`, `inc`, `dec` and `ld`.
    Unambiguous,
    /// All of them, so that `and a,7` is `and a` and then `and 7`.
    Any,
}

/// The part that names for text play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Defines {
    /// There are none, and `-D` makes a constant.
    None,
    /// `ifdef` sees them, symbols and macros; `-D` makes one only of a string.
    BesideSymbols,
    /// `ifdef` sees them alone, `-D` always makes one, and sjasmplus's own are there.
    Only,
}

/// The differences between dialects. Code tests a rule, never which dialect it is reading.
pub(crate) struct Rules {
    pub name: &'static str,

    // Statements
    pub labels: Labels,
    /// Words beyond those that every assembler reserves are directives and instructions.
    pub extended_keywords: bool,
    /// `.db` is `db`, `@ld` is `ld` in spite of a macro, and `.3 nop` repeats.
    pub prefixed_operations: bool,
    /// `:` parts statements, `\` continues a line, and `//` and `/*` begin comments.
    pub separators: bool,
    /// Digits in column 0 are a line number.
    pub line_numbers: bool,
    /// A C preprocessor's `#line` is passed over.
    pub line_directives: bool,
    /// `>name` is a label in any column, and `!name` begins no run of local labels.
    pub label_marks: bool,
    /// The colon of `.error: text` belongs to the text.
    pub colon_begins_message: bool,
    /// `cp#20` and `djnz.loop` need no blank.
    pub operands_may_touch: bool,
    /// Words after `else` or `endif` get a warning, not an error.
    pub condition_ignores_rest: bool,
    /// So do words after the address of `org`.
    pub org_ignores_rest: bool,

    // Names
    /// Characters of names, beyond letters, digits and `_ . @`. Without `?` here, that is part of a
    /// name only where it cannot be the conditional operator.
    pub name_characters: &'static [u8],
    /// `a$b` is the name `ab`.
    pub names_ignore_dollars: bool,
    /// `.x` is local, `a.x` is a member of `a`, and `@x` is outside every module.
    pub dotted_names: bool,
    /// Constants start a new run of local labels, as labels do.
    pub constants_open_scope: bool,
    /// Defining a `_name` twice turns on `--alocal`.
    pub guesses_underscore_locals: bool,
    /// `1_b` and `1_f` are the labels `1:` before and after.
    pub numbered_labels: bool,
    /// With no `1:` before it, `1b` is a binary number.
    pub binary_before_numbered: bool,
    /// If a name is never defined otherwise, it is 0 in a first pass; and a constant keeps its value
    /// if a later pass skips its `equ`.
    pub passes_share_constants: bool,
    /// A label on `org` has the new address.
    pub org_moves_its_label: bool,
    /// A label with a register's name gets a warning.
    pub warns_of_register_labels: bool,
    /// So does a constant that is used above its `equ` and rests on a name below it.
    pub warns_of_early_constants: bool,

    // Expressions
    pub arithmetic: Arithmetic,
    pub precedence: Precedence,
    pub escapes: Escapes,
    /// `c ? a : b` exists.
    pub conditional_operator: bool,
    /// `not` is `!` rather than `~`.
    pub logical_not: bool,
    /// A shift uses only the low five bits of its count.
    pub short_shift_counts: bool,
    /// `abs`, `u16`, `norel` and `{address}` exist.
    pub extended_operators: bool,
    /// `nul` asks whether nothing follows, and a macro that uses it takes any arguments.
    pub nul_operator: bool,
    /// `..` joins strings, and `Z` or `C` may follow one.
    pub string_suffixes: bool,
    /// A string too long for a number gives its last four bytes, with a warning.
    pub long_strings_are_numbers: bool,
    /// `1.5` is 1, for the sake of numbers that a script has printed.
    pub drops_fractions: bool,
    /// A value for a struct's field that ends in an operator, as `5/` does, counts as left out.
    pub skips_unfinished_values: bool,
    /// `?name` says that the name is not an operator.
    pub question_mark_quotes_name: bool,

    // Instructions
    pub registers: Registers,
    /// `ld de,hl` is two loads, and `high de` is `d`.
    pub compound_instructions: bool,
    pub operand_lists: OperandLists,
    /// `ld b,(size)`, which cannot read memory, gets a warning.
    pub warns_of_grouping_brackets: bool,

    // Macros, repeats and defines
    /// A macro takes any number of arguments.
    pub any_argument_count: bool,
    /// `<a, b>` and `(a, b)` are each one argument.
    pub bracketed_arguments: bool,
    /// Arguments may be given as `name=value`, and nothing at all is one empty argument.
    pub named_arguments: bool,
    /// A later macro replaces an earlier one of its name.
    pub macros_can_be_redefined: bool,
    /// A macro that is defined within another keeps that one's arguments.
    pub inner_macros_see_arguments: bool,
    /// The end of a macro or repeat ends any `if` that is open in it.
    pub endm_closes_conditions: bool,
    /// A second `else` gets a warning, not an error.
    pub second_else_is_skipped: bool,
    /// An included file sees the arguments and conditions around it.
    pub includes_are_pasted: bool,
    /// Parameters and defines also match between the underscores of a longer name, and ` _ `
    /// rather than `##` joins words.
    pub subwords: bool,
    /// The digits of `&FF` are never taken for a parameter.
    pub ampersand_numbers_are_whole: bool,
    /// A repeat has its own local labels and counter.
    pub scoped_repeats: bool,
    /// A repeat's counter is a parameter too, so that it can be pasted into names.
    pub counter_is_text: bool,
    pub defines: Defines,
    /// The value of `-D NAME`.
    pub bare_define: &'static str,

    // Files and memory
    /// Of the include paths, the last is searched first.
    pub last_include_path_first: bool,
    /// The main file's folder is searched before all others.
    pub main_folder_first: bool,
    /// Code before any `org` is at 0, and not the linker's to place.
    pub starts_at_zero: bool,
    /// A binary holds the bytes in the order written, rather than a picture of memory.
    pub sequential_output: bool,
    /// An address beyond memory wraps round, and a negative `ds` moves back.
    pub addresses_wrap: bool,
    /// The address of `disp` is settled in passes, so it may rest on the labels that it moves.
    pub disp_is_a_number: bool,
    /// A `disp` within another gets a warning, not an error.
    pub inner_disp_is_skipped: bool,
    /// A length beyond the end of the file takes what there is.
    pub incbin_length_is_clipped: bool,
    /// `org`, `disp` and `equ` take a page after their value.
    pub page_operands: bool,
    /// `export` writes a file.
    pub exports_to_file: bool,
    /// Lines that another dialect would read differently get a warning.
    pub warns_of_others: bool,
}

const NATIVE: Rules = Rules {
    name: "native",
    labels: Labels::Context,
    extended_keywords: true,
    prefixed_operations: true,
    separators: true,
    line_numbers: false,
    line_directives: false,
    label_marks: true,
    colon_begins_message: false,
    operands_may_touch: false,
    condition_ignores_rest: false,
    org_ignores_rest: false,
    name_characters: b"",
    names_ignore_dollars: false,
    dotted_names: true,
    constants_open_scope: false,
    guesses_underscore_locals: true,
    numbered_labels: true,
    binary_before_numbered: true,
    passes_share_constants: false,
    org_moves_its_label: false,
    warns_of_register_labels: true,
    warns_of_early_constants: false,
    arithmetic: Arithmetic::Signed32,
    precedence: Precedence::C,
    escapes: Escapes::C,
    conditional_operator: true,
    logical_not: false,
    short_shift_counts: false,
    extended_operators: true,
    nul_operator: true,
    string_suffixes: true,
    long_strings_are_numbers: false,
    drops_fractions: false,
    skips_unfinished_values: false,
    question_mark_quotes_name: false,
    registers: Registers::RareUnlessDefined,
    compound_instructions: true,
    operand_lists: OperandLists::Unambiguous,
    warns_of_grouping_brackets: true,
    any_argument_count: false,
    bracketed_arguments: true,
    named_arguments: false,
    macros_can_be_redefined: false,
    inner_macros_see_arguments: true,
    endm_closes_conditions: false,
    second_else_is_skipped: false,
    includes_are_pasted: false,
    subwords: false,
    ampersand_numbers_are_whole: false,
    scoped_repeats: true,
    counter_is_text: true,
    defines: Defines::BesideSymbols,
    bare_define: "1",
    last_include_path_first: false,
    main_folder_first: false,
    starts_at_zero: false,
    sequential_output: false,
    addresses_wrap: false,
    disp_is_a_number: false,
    inner_disp_is_skipped: false,
    incbin_length_is_clipped: false,
    page_operands: false,
    exports_to_file: false,
    warns_of_others: true,
};

const PASMO: Rules = Rules {
    name: "pasmo",
    labels: Labels::Word,
    extended_keywords: false,
    prefixed_operations: false,
    separators: false,
    line_numbers: true,
    label_marks: false,
    colon_begins_message: true,
    condition_ignores_rest: true,
    org_ignores_rest: true,
    name_characters: b"$?",
    names_ignore_dollars: true,
    dotted_names: false,
    constants_open_scope: true,
    numbered_labels: false,
    binary_before_numbered: false,
    org_moves_its_label: true,
    warns_of_register_labels: false,
    warns_of_early_constants: true,
    arithmetic: Arithmetic::Unsigned16,
    precedence: Precedence::LoosePrefixes,
    escapes: Escapes::Numeric,
    short_shift_counts: true,
    extended_operators: false,
    string_suffixes: false,
    registers: Registers::Common,
    compound_instructions: false,
    operand_lists: OperandLists::None,
    any_argument_count: true,
    bracketed_arguments: false,
    macros_can_be_redefined: true,
    inner_macros_see_arguments: false,
    endm_closes_conditions: true,
    second_else_is_skipped: true,
    includes_are_pasted: true,
    ampersand_numbers_are_whole: true,
    counter_is_text: false,
    defines: Defines::None,
    bare_define: "0xFFFF",
    main_folder_first: true,
    starts_at_zero: true,
    warns_of_others: false,
    ..NATIVE
};

const SJASMPLUS: Rules = Rules {
    name: "sjasmplus",
    labels: Labels::Column,
    line_directives: true,
    operands_may_touch: true,
    condition_ignores_rest: true,
    name_characters: b"!#?",
    constants_open_scope: true,
    guesses_underscore_locals: false,
    binary_before_numbered: false,
    warns_of_register_labels: false,
    escapes: Escapes::Letters,
    conditional_operator: false,
    logical_not: true,
    short_shift_counts: true,
    nul_operator: false,
    long_strings_are_numbers: true,
    drops_fractions: true,
    skips_unfinished_values: true,
    question_mark_quotes_name: true,
    registers: Registers::MixedCaseUnlessDefined,
    operand_lists: OperandLists::Any,
    warns_of_grouping_brackets: false,
    named_arguments: true,
    subwords: true,
    scoped_repeats: false,
    counter_is_text: false,
    defines: Defines::Only,
    bare_define: "",
    last_include_path_first: true,
    starts_at_zero: true,
    sequential_output: true,
    addresses_wrap: true,
    disp_is_a_number: true,
    inner_disp_is_skipped: true,
    incbin_length_is_clipped: true,
    page_operands: true,
    exports_to_file: true,
    passes_share_constants: true,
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
