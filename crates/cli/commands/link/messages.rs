//! Prints errors and warnings in the form that was asked for.

use std::io::IsTerminal;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use zxkit_z80_asm::{Diagnostic, Diagnostics, Severity};

#[derive(Clone, Copy, clap::Args)]
pub struct Messages {
    /// How to print errors and warnings; short and json give one line each
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    message_format: MessageFormat,
    /// Fail if there is any warning
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MessageFormat {
    Human,
    Short,
    Json,
}

/// Something wrong with the command line, which has an exit status of its own.
#[derive(Debug)]
pub struct Usage(pub String);

impl std::fmt::Display for Usage {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

const BAD_USAGE: u8 = 2;

/// Ends a run whose command line cannot be parsed. If that asked for JSON, so is the complaint.
pub fn refuse_command_line(error: &clap::Error) -> ExitCode {
    let words: Vec<_> = std::env::args_os().collect();
    let wants_json = words.iter().any(|word| word == "--message-format=json")
        || words
            .windows(2)
            .any(|pair| pair == ["--message-format", "json"]);
    if !wants_json || !error.use_stderr() {
        error.exit();
    }
    let text = error.to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next();
    let words: Vec<&str> = cause.unwrap_or_default().split_whitespace().collect();
    note!(
        "{}",
        Diagnostic::new(Severity::Error, words.join(" ")).to_json()
    );
    ExitCode::from(BAD_USAGE)
}

impl Messages {
    /// Prints any error of a run, and gives the exit status.
    pub fn conclude(self, outcome: Result<()>) -> ExitCode {
        let Err(error) = outcome else {
            return ExitCode::SUCCESS;
        };
        let status = if error.is::<Usage>() { BAD_USAGE } else { 1 };
        let plain = |error| Diagnostic::new(Severity::Error, format!("{error:#}")).into();
        self.show(&error.downcast::<Diagnostics>().unwrap_or_else(plain));
        status.into()
    }

    /// Prints warnings, and fails if they are not allowed.
    pub fn admit(self, warnings: &Diagnostics) -> Result<()> {
        self.show(warnings);
        let any = warnings.iter().any(|it| it.severity == Severity::Warning);
        ensure!(
            !(any && self.deny_warnings),
            "there are warnings, and --deny-warnings is given"
        );
        Ok(())
    }

    /// Prints a line of progress.
    pub fn tell(self, text: String) {
        self.show(&Diagnostic::new(Severity::Note, text).into());
    }

    fn show(self, messages: &Diagnostics) {
        match self.message_format {
            MessageFormat::Json => messages.iter().for_each(|it| note!("{}", it.to_json())),
            MessageFormat::Short => messages
                .iter()
                .for_each(|it| note!("{}", it.render_short())),
            MessageFormat::Human if messages.is_empty() => {}
            MessageFormat::Human => {
                let colour = std::io::stderr().is_terminal()
                    && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
                note!("{}", messages.render(colour));
            }
        }
    }
}
