//! What the caller chooses.

use std::path::PathBuf;

use crate::dialect::{Defines, Dialect};
use crate::isa::InstructionSet;
use crate::link::Image;
use crate::object::Object;
use crate::syntax::{Grammar, Switches};

/// How to read the source. Later releases may add fields, so end with `..Options::default()`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The language.
    pub dialect: Dialect,
    /// Where to look for a file that is not beside the one that names it.
    pub include_paths: Vec<PathBuf>,
    /// Names and the text of their values; an empty value is as `-D NAME` alone.
    pub defines: Vec<(String, String)>,
    /// Labels that begin with `_` are local, as with pasmo's `--alocal`.
    pub underscore_locals: bool,
    /// Names are the same in any letter case, as with pasmo's `--nocase`.
    pub ignore_case: bool,
    /// Only square brackets address memory, as with pasmo's `--bracket`.
    pub brackets_only: bool,
    /// Directives may start in column 0, as with sjasmplus's `--dirbol`.
    pub directives_in_column_0: bool,
    /// `pop` takes its registers last first, as with sjasmplus's `--reversepop`.
    pub reverse_pop: bool,
    /// The letters of sjasmplus's `--syntax`.
    pub syntax: String,
    /// The file that sjasmplus's `export` writes, as with its `--exp`. If `None`, it is named after
    /// the source.
    pub export_file: Option<PathBuf>,
}

impl Options {
    /// The defines as source.
    pub(super) fn preamble(&self) -> String {
        let rules = self.dialect.rules();
        let line = |(name, value): &(String, String)| {
            let value = if value.is_empty() {
                rules.bare_define
            } else {
                value
            };
            match rules.defines {
                Defines::Only => format!(" define+ {name} {value}\n"),
                Defines::BesideSymbols if value.starts_with('"') => {
                    format!(" define+ {name} {value}\n")
                }
                _ => format!("{name}: equ {value}\n"),
            }
        };
        self.defines.iter().map(line).collect()
    }
}

/// How much a build notes for debuggers and editors. Each level costs time and memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Only the symbols' values, and the statement behind each byte.
    #[default]
    Plain,
    /// Also each name's kind, module and place, and what the source says to debuggers.
    Definitions,
    /// Also every use of each name.
    References,
}

type Shell = fn(&Image) -> Result<(), String>;

/// [`Options`], and the choices that have come since. Make one with `Setup::from(options)`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// How to read the source.
    pub options: Options,
    /// How much to note.
    pub detail: Detail,
    /// The processor, until an `opt --zxnext` chooses another.
    pub instructions: InstructionSet,
    /// Lets the source run programs, and its scripts write files at once. Before a script goes to
    /// the disk, this is given the program so far, and has to save its files and run its commands.
    #[doc(hidden)]
    pub shell: Option<Shell>,
    /// Links the program so far for a script. The driver provides it.
    pub(crate) link: Option<fn(Object) -> Option<Image>>,
    /// Shows what scripts print. With none, that is dropped.
    pub print: Option<fn(&[u8])>,
    /// Goes before the name of each file that a directive saves, as with sjasmplus's `--outprefix`.
    pub output_folder: PathBuf,
    /// Strings are converted from code page 1251 to 866, as with sjasmplus's `--dos866`.
    pub convert_to_dos: bool,
    /// With no `device`, addresses may pass 0xFFFF, as with sjasmplus's `--longptr`.
    #[doc(hidden)]
    pub long_addresses: bool,
    /// A `savesna` or `savetap` holds nothing of the later files, as in sjasmplus.
    #[doc(hidden)]
    pub saves_in_order: bool,
}

impl From<Options> for Setup {
    fn from(options: Options) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }
}

impl From<&Options> for Setup {
    fn from(options: &Options) -> Self {
        options.clone().into()
    }
}

impl Setup {
    /// The language at the first line.
    pub(super) fn grammar(&self) -> Grammar {
        let options = &self.options;
        let mut switches = Switches {
            brackets_only: options.brackets_only,
            reverse_pop: options.reverse_pop,
            directives_in_column_0: options.directives_in_column_0,
            convert_to_dos: self.convert_to_dos,
            instructions: self.instructions,
            ..Switches::default()
        };
        switches.set_syntax(options.syntax.as_bytes());
        let mut grammar = Grammar::new(options.dialect.rules(), switches, options.ignore_case);
        grammar.long_addresses = self.long_addresses;
        grammar
    }
}
