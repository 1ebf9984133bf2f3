//! The language in force at a line: a dialect's rules, and the switches that a source can change.

use std::borrow::Cow;
use std::cell::Cell;

use crate::dialect::Rules;
use crate::isa::InstructionSet;

/// Choices of syntax that `opt` and `encoding` make.
#[derive(Clone, Copy, Default)]
pub(crate) struct Switches {
    /// Only `,,` parts one instruction's operands from the next's.
    pub single_comma_is_plain: bool,
    pub brackets_only: bool,
    pub whole_words_only: bool,
    /// `m` is `(hl)`, as on the 8080.
    pub m_is_memory: bool,
    pub reverse_pop: bool,
    pub directives_in_column_0: bool,
    pub convert_to_dos: bool,
    pub instructions: InstructionSet,
    /// An operand in round brackets has to be memory.
    pub brackets_never_group: bool,
    pub warns_of_compounds: bool,
    pub refuses_compounds: bool,
    /// So that warning is an error.
    pub denies_warnings: bool,
    /// What sjasmplus's listing shows: nothing, or only the lines that give bytes.
    pub lists_nothing: bool,
    pub lists_only_code: bool,
}

impl Switches {
    /// Takes the letters of sjasmplus's `--syntax`. The others concern only its warnings.
    pub fn set_syntax(&mut self, letters: &[u8]) {
        self.single_comma_is_plain |= letters.contains(&b'a');
        self.brackets_only |= letters.contains(&b'B');
        self.m_is_memory |= letters.contains(&b'M');
        self.whole_words_only |= letters.contains(&b's');
        self.brackets_never_group |= letters.contains(&b'b');
        self.warns_of_compounds |= letters.contains(&b'f');
        self.refuses_compounds |= letters.contains(&b'F');
        self.denies_warnings |= letters.contains(&b'w');
    }
}

/// How far after a `?` its `:` is sought.
const LONGEST_CONDITIONAL: usize = 1000;

/// Every [`Cursor`](super::Cursor) refers to this, so what a statement can change is in cells.
pub(crate) struct Grammar {
    pub rules: &'static Rules,
    letters: [bool; 256],
    ignore_case: bool,
    pub long_addresses: bool,
    switches: Cell<Switches>,
    /// Between `struct` and `ends`, where a field may have any name.
    pub in_struct: Cell<bool>,
}

impl Grammar {
    pub fn new(rules: &'static Rules, switches: Switches, ignore_case: bool) -> Self {
        let letters = std::array::from_fn(|byte| {
            let byte = byte as u8;
            byte.is_ascii_alphanumeric()
                || b"_.@".contains(&byte)
                || rules.name_characters.contains(&byte)
        });
        Self {
            rules,
            letters,
            ignore_case,
            long_addresses: false,
            switches: Cell::new(switches),
            in_struct: Cell::new(false),
        }
    }

    /// A dialect with no switches.
    pub fn of(dialect: crate::Dialect) -> Self {
        Self::new(dialect.rules(), Switches::default(), false)
    }

    #[inline(always)]
    pub fn switches(&self) -> Switches {
        self.switches.get()
    }

    pub fn switch(&self, switches: Switches) {
        self.switches.set(switches);
    }

    /// Whether a byte can be part of a name.
    #[inline(always)]
    pub fn is_letter(&self, byte: u8) -> bool {
        self.letters[usize::from(byte)]
    }

    /// Where the run of letters that begins at `at` ends.
    #[inline(always)]
    pub fn end_of_letters(&self, text: &[u8], mut at: usize) -> usize {
        while text.get(at).is_some_and(|&byte| self.is_letter(byte)) {
            at += 1;
        }
        at
    }

    /// The same, with any `?` that belongs to the name.
    #[inline(always)]
    pub fn end_of_word(&self, text: &[u8], start: usize) -> usize {
        let mut at = self.end_of_letters(text, start);
        while text.get(at) == Some(&b'?') && at > start && cannot_be_conditional(&text[at..]) {
            at = self.end_of_letters(text, at + 1);
        }
        at
    }

    /// A name without what the dialect ignores in it.
    #[inline(always)]
    pub fn canonical<'w>(&self, word: &'w [u8]) -> Cow<'w, [u8]> {
        let mut name = Cow::Borrowed(word);
        if self.rules.names_ignore_dollars && word.contains(&b'$') {
            name.to_mut().retain(|&byte| byte != b'$');
        }
        if self.ignore_case {
            name.to_mut().make_ascii_uppercase();
        }
        name
    }
}

#[cold]
fn cannot_be_conditional(from_question_mark: &[u8]) -> bool {
    let nearby = &from_question_mark[..from_question_mark.len().min(LONGEST_CONDITIONAL)];
    nearby.get(1) == Some(&b':') || memchr::memchr(b':', nearby).is_none()
}
