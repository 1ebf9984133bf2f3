//! Printing that never panics, as `println!` does when its reader has gone (`zxkit … | head`).

use std::fmt::Arguments;
use std::io::{self, ErrorKind, Write};

/// Prints a line of results on standard output.
macro_rules! say {
    ($($text:tt)*) => { $crate::console::write_result(format_args!("{}\n", format_args!($($text)*))) };
}

/// Prints a line of diagnostics or progress on standard error.
macro_rules! note {
    ($($text:tt)*) => { $crate::console::write_note(format_args!($($text)*)) };
}

/// Writes to standard output. A closed pipe only silences the command, which still has to
/// finish its files and give its verdict.
pub fn write_result(text: Arguments<'_>) {
    write_bytes(text.to_string().as_bytes());
}

/// The same for output that need not be text.
pub fn write_bytes(bytes: &[u8]) {
    if let Err(error) = io::stdout().lock().write_all(bytes)
        && error.kind() != ErrorKind::BrokenPipe
    {
        note!("error: cannot write to standard output: {error}");
        std::process::exit(1);
    }
}

/// Writes a line to standard error. There is nowhere left to report a failure of that.
pub fn write_note(text: Arguments<'_>) {
    let _ = writeln!(io::stderr().lock(), "{text}");
}
