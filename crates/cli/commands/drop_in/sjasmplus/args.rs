//! sjasmplus's options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgAction, Parser, ValueEnum};

/// Stands among the include folders for a bare `--inc`, which empties the list.
const NO_FOLDERS: &str = "\0";

/// Assemble with sjasmplus's command line
#[derive(Parser)]
#[command(
    name = "sjasmplus",
    args_override_self = true,
    disable_help_flag = true
)]
pub struct Args {
    /// Source files, read as one; - is standard input
    #[arg(value_name = "FILE")]
    pub sources: Vec<PathBuf>,

    /// Allow the instructions of the ZX Spectrum Next, and with =cspect those of CSpect too
    #[arg(long, value_name = "cspect", require_equals = true)]
    pub zxnext: Option<Option<String>>,
    /// Put this folder before the name of each file that the source saves
    #[arg(long, value_name = "DIR")]
    pub outprefix: Option<PathBuf>,
    /// Also look for included files in DIR, the last first. A bare --inc empties the list
    #[arg(short = 'i', short_alias = 'I', long = "inc", value_name = "DIR")]
    include_paths: Vec<PathBuf>,
    /// Define NAME before the first line
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", value_parser = crate::commands::asm::define)]
    pub defines: Vec<(String, String)>,

    /// Write a listing [default: the source's name with .lst]
    #[arg(long, value_name = "FILE", require_equals = true)]
    pub lst: Option<Option<PathBuf>>,
    /// End the listing with the symbols
    #[arg(long, value_name = "sort", require_equals = true)]
    pub lstlab: Option<Option<String>>,
    /// Write the symbols
    #[arg(long, value_name = "FILE")]
    pub sym: Option<PathBuf>,
    /// The file that `export` writes
    #[arg(long, value_name = "FILE")]
    pub exp: Option<PathBuf>,
    /// Write the bytes in the order they were assembled; - is standard output
    #[arg(long, value_name = "FILE")]
    pub raw: Option<PathBuf>,
    /// Write them as Intel HEX; - is standard output
    #[arg(long, value_name = "FILE")]
    pub hex: Option<PathBuf>,
    /// Write source-level debugging data [default: the source's name with .sld.txt]
    #[arg(long, value_name = "FILE", require_equals = true)]
    pub sld: Option<Option<PathBuf>>,

    /// Leave out the first line, which names the tool
    #[arg(long)]
    pub nologo: bool,
    /// What to print on standard error
    #[arg(long, value_enum, default_value = "all")]
    pub msg: Verbosity,
    /// How messages name files: in full, from the working folder, or by name alone
    #[arg(long, value_enum, require_equals = true, num_args = 0..=1, default_value = "off", default_missing_value = "rel")]
    pub fullpath: PathStyle,
    /// Colour the messages
    #[arg(long, value_enum, require_equals = true, num_args = 0..=1, default_value = "auto", default_missing_value = "auto")]
    pub color: Colour,
    /// Turn one of sjasmplus's warnings off (no-ID) or on. Only no-all has an effect
    #[arg(short = 'W', value_name = "ID")]
    pub warnings: Vec<String>,

    /// Syntax letters, such as abf
    #[arg(long, value_name = "LETTERS")]
    pub syntax: Vec<String>,
    /// Refuse fake instructions, as --syntax=F does
    #[arg(long)]
    pub nofakes: bool,
    /// `pop` takes a list of registers last first
    #[arg(long)]
    pub reversepop: bool,
    /// Directives may start in column 0
    #[arg(long)]
    pub dirbol: bool,
    /// With no device, let addresses pass 0xFFFF
    #[arg(long)]
    pub longptr: bool,
    /// Convert text from code page 1251 to 866
    #[arg(long)]
    pub dos866: bool,
    /// Accepted. A failed build never writes its files
    #[arg(long)]
    cleanonerror: bool,
    /// Let the source run programs (zxkit's own option)
    #[arg(long)]
    pub allow_shell: bool,

    #[arg(long, hide = true)]
    pub i8080: bool,
    #[arg(long, hide = true)]
    pub lr35902: bool,
    /// Print the version of sjasmplus that this follows
    #[arg(long)]
    pub version: bool,
    /// Print help
    #[arg(short, long, action = ArgAction::Help)]
    help: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Verbosity {
    All,
    War,
    Err,
    None,
    Lst,
    Lstlab,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum PathStyle {
    On,
    Rel,
    Off,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Colour {
    On,
    Off,
    Auto,
}

impl Args {
    /// The options of the variable `SJASMPLUSOPTS` come before those given.
    pub fn read(given: Vec<OsString>) -> Result<Self, clap::Error> {
        let standing = std::env::var("SJASMPLUSOPTS").unwrap_or_default();
        let words = standing.split_whitespace().map(OsString::from).chain(given);
        let in_claps_terms = |word: OsString| match word.to_str() {
            Some("--inc") => format!("--inc={NO_FOLDERS}").into(),
            Some("--inc=") => "--inc".into(),
            Some("--help=warnings" | "--help=syntax") => "--help".into(),
            _ => word,
        };
        Self::try_parse_from(std::iter::once("sjasmplus".into()).chain(words.map(in_claps_terms)))
    }

    /// Those after the last bare `--inc`.
    pub fn include_paths(&self) -> &[PathBuf] {
        let mut lists = self
            .include_paths
            .rsplit(|path| path.as_os_str() == NO_FOLDERS);
        lists.next().unwrap_or_default()
    }

    /// Whether some output needs the debug information.
    pub fn wants_tables(&self) -> bool {
        let files = [
            self.lst.is_some(),
            self.sym.is_some(),
            self.hex.is_some(),
            self.sld.is_some(),
        ];
        files.contains(&true) || self.msg >= Verbosity::Lst
    }
}
