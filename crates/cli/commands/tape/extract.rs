//! `zxkit tape extract`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use zxkit_zx_model::memory::RAM_START;
use zxkit_zx_model::screen;
use zxkit_zx_tape::{Contents, FileKind, TapeFile};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// A .tap or .tzx file
    file: PathBuf,
    /// The folder to write to, which is made if need be
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let shown = args.file.display();
    let Contents::Tape(tape) = super::read(&args.file)? else {
        bail!("{shown} is a snapshot, which has no blocks; `zxkit disasm` shows its memory");
    };
    let found = super::files_on(&tape, &args.file)?;
    ensure!(!found.is_empty(), "{shown} has no block of data to extract");
    let (mut outputs, mut report) = (Vec::new(), Vec::new());
    for (index, file) in found.iter().enumerate() {
        // One recording may hold several files.
        let earlier = found[..index]
            .iter()
            .filter(|it| it.block == file.block)
            .count();
        let serial = if earlier > 0 {
            format!("+{earlier}")
        } else {
            String::new()
        };
        let path = args
            .out
            .join(format!("{}{serial}.{}", stem(file), extension(file)));
        report.push(format!("{}: {}", path.display(), describe(file)));
        outputs.push((path.clone(), file.bytes.clone()));
        if let Some(lines) = file.listing() {
            let path = path.with_extension("bas");
            report.push(format!("{}: its listing", path.display()));
            let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
            outputs.push((path, text.into()));
            report.extend(lines.iter().map(|line| format!("  {line}")));
        }
    }
    files::write_into(&args.out, &outputs)?;
    report.iter().for_each(|line| say!("{line}"));
    Ok(ExitCode::SUCCESS)
}

/// The block's number makes the name unique, and keeps it from being one that a system reserves.
fn stem(file: &TapeFile) -> String {
    let name = file.name().unwrap_or_else(|| "headerless".into());
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let number = format!("{:02}", file.block);
    let parts: Vec<_> = [&*number]
        .into_iter()
        .chain(words.filter(|it| !it.is_empty()))
        .collect();
    parts.join("-")
}

fn extension(file: &TapeFile) -> &'static str {
    let is_at_screen = file
        .header
        .is_some_and(|it| it.kind == FileKind::Code && it.param1 == RAM_START);
    if is_at_screen && file.bytes.len() == screen::BYTES {
        "scr"
    } else {
        "bin"
    }
}

fn describe(file: &TapeFile) -> String {
    let what = match file.header.map(|header| (header.kind, header.param1)) {
        Some((FileKind::Code, address)) => format!("for {address} (0x{address:04X})"),
        Some((FileKind::Program, _)) => "of BASIC".into(),
        Some((FileKind::NumberArray, _)) => "of an array of numbers".into(),
        Some((FileKind::CharacterArray, _)) => "of an array of characters".into(),
        None => "with no header".into(),
    };
    format!("{} bytes {what}", file.bytes.len())
}
