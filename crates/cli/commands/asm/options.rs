//! The options that say how to read source, which `zxkit test` shares.

use std::path::PathBuf;

use zxkit_z80_asm::{Dialect, InstructionSet, Options};

#[derive(clap::Args)]
pub struct SourceArgs {
    /// Give the bytes that this assembler would
    #[arg(long, ignore_case = true)]
    dialect: Option<DialectName>,
    /// Also look for included files in DIR
    #[arg(short = 'I', long = "include", value_name = "DIR")]
    include_paths: Vec<PathBuf>,
    /// Define NAME before the first line
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]", value_parser = define)]
    defines: Vec<(String, String)>,
    #[command(flatten)]
    switches: Switches,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Switches of pasmo and sjasmplus")]
struct Switches {
    /// Labels that begin with _ are local
    #[arg(long)]
    alocal: bool,
    /// Names are the same in any letter case
    #[arg(long)]
    nocase: bool,
    /// Only square brackets address memory
    #[arg(long)]
    bracket: bool,
    /// Directives may start in column 0
    #[arg(long)]
    dirbol: bool,
    /// `pop` takes a list of registers last first
    #[arg(long)]
    reversepop: bool,
    /// sjasmplus's syntax letters, such as abf
    #[arg(long, value_name = "LETTERS")]
    syntax: Option<String>,
    /// Allow the Z80N instructions of the Next, and with =cspect those of that emulator too
    #[arg(long, value_name = "cspect", require_equals = true, num_args = 0..=1, value_parser = ["cspect"], hide_possible_values = true)]
    zxnext: Option<Option<String>>,
    /// The file that `export` writes [default: the source's name with .exp]
    #[arg(long, value_name = "FILE")]
    exp: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DialectName {
    Pasmo,
    Sjasmplus,
}

pub fn define(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit())
        && name
            .chars()
            .all(|letter| letter.is_ascii_alphanumeric() || "_.?@".contains(letter));
    if !is_name || value.contains(['\n', '\r']) {
        return Err("expected NAME or NAME=VALUE".into());
    }
    Ok((name.into(), value.into()))
}

impl SourceArgs {
    pub fn instructions(&self) -> InstructionSet {
        match self.switches.zxnext {
            None => InstructionSet::Z80,
            Some(None) => InstructionSet::Z80N,
            Some(Some(_)) => InstructionSet::CSpect,
        }
    }

    pub fn options(&self) -> Options {
        let switches = &self.switches;
        Options {
            dialect: match self.dialect {
                None => Dialect::Native,
                Some(DialectName::Pasmo) => Dialect::Pasmo,
                Some(DialectName::Sjasmplus) => Dialect::Sjasmplus,
            },
            include_paths: self.include_paths.clone(),
            defines: self.defines.clone(),
            underscore_locals: switches.alocal,
            ignore_case: switches.nocase,
            brackets_only: switches.bracket,
            directives_in_column_0: switches.dirbol,
            reverse_pop: switches.reversepop,
            syntax: switches.syntax.clone().unwrap_or_default(),
            export_file: switches.exp.clone(),
        }
    }

    /// A project's options, with these flags added. A flag's include folder is searched first.
    pub fn over(&self, project: &Options) -> Options {
        let mut options = self.options();
        if self.dialect.is_none() {
            options.dialect = project.dialect;
        }
        options.include_paths.extend(project.include_paths.clone());
        let is_kept = |(name, _): &&(String, String)| self.defines.iter().all(|it| it.0 != *name);
        (options.defines).splice(..0, project.defines.iter().filter(is_kept).cloned());
        options.underscore_locals |= project.underscore_locals;
        options.ignore_case |= project.ignore_case;
        options.brackets_only |= project.brackets_only;
        options.directives_in_column_0 |= project.directives_in_column_0;
        options.reverse_pop |= project.reverse_pop;
        options.syntax.insert_str(0, &project.syntax);
        options
    }
}
