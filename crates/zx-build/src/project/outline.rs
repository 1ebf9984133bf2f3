//! A quick look at a source file, in any dialect and without assembling it. It only has to be good
//! enough to guess which files go together.

use std::collections::HashSet;

#[derive(Default)]
pub(super) struct Outline {
    /// As written, with `/` between folders.
    pub includes: Vec<String>,
    /// Global labels, which no other file of the program can have.
    pub labels: HashSet<String>,
    pub constants: HashSet<String>,
    /// Every other word.
    pub words: HashSet<String>,
    /// The operand of the first `org`.
    pub origin: Option<String>,
    pub has_sections: bool,
    pub has_sjasmplus_directives: bool,
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_.?".contains(letter)
}

impl Outline {
    pub fn of(text: &str) -> Self {
        let mut outline = Self::default();
        for line in text.lines() {
            outline.add_line(line.split(';').next().unwrap_or_default());
        }
        outline
    }

    fn add_line(&mut self, line: &str) {
        let mut words = line.split(|it| !is_in_name(it)).filter(|it| !it.is_empty());
        let Some(first) = words.next() else { return };
        let after_first = line.split_once(first).map_or("", |(_, after)| after);
        let second = words.next().unwrap_or_default();
        let is_label = after_first.starts_with(':') || line.starts_with(first);
        if !self.note_operation(first, after_first) && is_label {
            self.note_operation(second, after_first.split_once(second).unwrap_or_default().1);
            if second.eq_ignore_ascii_case("equ") || after_first.trim_start().starts_with('=') {
                self.constants.insert(first.into());
            } else if after_first.starts_with(':') || !is_mnemonic(first) {
                self.add_label(first, second);
            }
        }
        for word in words.chain([second]) {
            // `sound.play` needs whichever file has `sound`.
            let owner = word.split('.').next().unwrap_or(word);
            if owner.starts_with(|it: char| !it.is_ascii_digit()) && !self.words.contains(owner) {
                self.words.insert(owner.into());
            }
        }
    }

    fn add_label(&mut self, name: &str, operation: &str) {
        let is_global = name.starts_with(|it: char| it.is_ascii_alphabetic());
        if is_global && !operation.eq_ignore_ascii_case("macro") {
            self.labels.insert(name.into());
        }
    }

    /// Gives whether the word is one of those that matter here.
    fn note_operation(&mut self, word: &str, operands: &str) -> bool {
        if operands.starts_with(':') {
            return false;
        }
        let operands = operands.trim();
        match &*word.trim_start_matches('.').to_ascii_lowercase() {
            "include" => {
                let name = match operands.strip_prefix(['"', '\'', '<']) {
                    Some(quoted) => quoted.split(['"', '\'', '>']).next(),
                    None => operands.split_whitespace().next(),
                };
                self.includes
                    .extend(name.map(|name| name.replace('\\', "/")));
            }
            "org" => drop(self.origin.get_or_insert_with(|| operands.to_lowercase())),
            "module" => drop(self.constants.insert(operands.into())),
            "section" => self.has_sections = true,
            "device" | "savesna" | "savetap" | "savenex" | "savebin" | "sldopt" | "lua" | "opt" => {
                self.has_sjasmplus_directives = true;
            }
            _ => return false,
        }
        true
    }

    pub fn defines(&self, name: &str) -> bool {
        self.labels.contains(name) || self.constants.contains(name)
    }

    /// Adds what an included file has.
    pub fn absorb(&mut self, other: &Self) {
        self.labels.extend(other.labels.iter().cloned());
        self.constants.extend(other.constants.iter().cloned());
        self.words.extend(other.words.iter().cloned());
        self.origin = self.origin.take().or(other.origin.clone());
        self.has_sections |= other.has_sections;
        self.has_sjasmplus_directives |= other.has_sjasmplus_directives;
    }
}

fn is_mnemonic(word: &str) -> bool {
    zxkit_z80_isa::Mnemonic::all().any(|(name, ..)| name.eq_ignore_ascii_case(word))
}
