//! The `zxkit` command: arguments and printing. The work is done in the library crates.

#[macro_use]
mod console;
mod commands;
mod files;
mod interrupt;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::drop_in::{self, Tool};
use commands::{asm, build, dap, disasm, draughts, link, lsp, play, reversi, run, tape, test, web};

/// Reversi and Draughts for the ZX Spectrum, and the Z80 toolchain that builds them.
///
/// With no command, builds every tape into tapes/.
#[derive(Parser)]
#[command(name = "zxkit", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
// Building every command's options would take as long as assembling a small program.
#[command(defer = true)]
enum Command {
    /// Build the games' tapes
    Build(build::Args),
    /// Assemble and link Z80 source
    Asm(asm::Args),
    /// Link object files
    Link(link::Args),
    /// Assemble with sjasmplus's own command line
    Sjasmplus(drop_in::Args),
    /// Assemble with pasmo's own command line
    Pasmo(drop_in::Args),
    /// Print source that assembles back to the same bytes
    Disasm(disasm::Args),
    /// List, check, convert and take apart tapes
    Tape(tape::Args),
    /// Run a tape, snapshot or CP/M program without a window
    Run(Box<run::Args>),
    /// Play in a window
    Play(play::Args),
    /// Make a tape or snapshot into a web page that plays it
    Web(web::Args),
    /// Run unit tests written in assembly
    Test(test::Args),
    /// Be a debugger for an editor, on standard input and output
    Dap(dap::Args),
    /// Serve an editor as a language server, on standard input and output
    Lsp(lsp::Args),
    /// Play, check, measure and train the Reversi engine
    Reversi(reversi::Args),
    /// Play, check, measure and train the Draughts engine
    Draughts(draughts::Args),
}

fn main() -> ExitCode {
    let mut words = std::env::args_os();
    if let Some(tool) = words
        .next()
        .and_then(|program| Tool::named(program.as_ref()))
    {
        return tool.run(Vec::from_iter(words));
    }
    let command = match Cli::try_parse() {
        Ok(cli) => cli.command,
        Err(error) => return link::refuse_command_line(&error),
    };
    let outcome = match command.unwrap_or_else(|| Command::Build(build::Args::default())) {
        Command::Build(args) => build::run(args),
        Command::Asm(args) => asm::run(args),
        Command::Link(args) => link::run(args),
        Command::Sjasmplus(args) => Ok(Tool::Sjasmplus.run(args)),
        Command::Pasmo(args) => Ok(Tool::Pasmo.run(args)),
        Command::Disasm(args) => disasm::run(args),
        Command::Tape(args) => tape::run(args),
        Command::Run(args) => run::run(*args),
        Command::Play(args) => play::run(args),
        Command::Web(args) => web::run(args),
        Command::Test(args) => test::run(args),
        Command::Dap(args) => dap::run(args),
        Command::Lsp(args) => lsp::run(args),
        Command::Reversi(args) => reversi::run(args),
        Command::Draughts(args) => draughts::run(args),
    };
    outcome.unwrap_or_else(|error| {
        note!("error: {error:#}");
        ExitCode::FAILURE
    })
}
