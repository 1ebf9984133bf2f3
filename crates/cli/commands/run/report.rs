//! How `zxkit run` shows stops, registers, memory and the trace.

use std::io::{ErrorKind, Write};
use std::ops::RangeInclusive;

use zxkit_spectrum::{AccessKind, Spectrum, Stop, Symbols, TraceEntry};

const BYTES_PER_LINE: usize = 16;
const STACK_WORDS: u16 = 4;

pub fn time(spectrum: &Spectrum) -> String {
    let tstates = spectrum.tstates();
    format!(
        "{tstates} T-states ({:.2} s)",
        spectrum.model().timing().seconds(tstates)
    )
}

/// `label+3 (0x8003)`, or the number alone.
fn place(symbols: &Symbols, address: u16) -> String {
    match symbols.locate(address) {
        Some(_) => format!("{} ({address:#06X})", symbols.describe(address)),
        None => format!("{address:#06X}"),
    }
}

pub fn stop(spectrum: &Spectrum, symbols: &Symbols, stop: Stop) {
    let when = time(spectrum);
    match stop {
        Stop::Breakpoint(address) => say!("breakpoint at {} after {when}", place(symbols, address)),
        Stop::Watchpoint(access) => {
            let (pc, address) = (place(symbols, access.pc), place(symbols, access.address));
            let (old, value) = (access.old, access.value);
            match access.kind {
                AccessKind::Read => {
                    say!("watchpoint: {pc} read {value:#04X} from {address} after {when}")
                }
                AccessKind::Write => say!(
                    "watchpoint: {pc} wrote {value:#04X} over {old:#04X} at {address} after {when}"
                ),
            }
        }
        _ => {}
    }
}

fn flags(f: u8) -> String {
    let letter = |(bit, name)| if f << bit & 0x80 != 0 { name } else { '-' };
    "SZYHXPNC".chars().enumerate().map(letter).collect()
}

pub fn registers(spectrum: &Spectrum, symbols: &Symbols) {
    let r = spectrum.registers();
    say!(
        "  af={:04X}  bc={:04X}  de={:04X}  hl={:04X} ix={:04X} iy={:04X} flags={}",
        r.af(),
        r.bc(),
        r.de(),
        r.hl(),
        r.ix(),
        r.iy(),
        flags(r.f)
    );
    say!(
        "  af'={:04X} bc'={:04X} de'={:04X} hl'={:04X} i={:02X} r={:02X} im {} {}",
        r.af_alt,
        r.bc_alt,
        r.de_alt,
        r.hl_alt,
        r.i,
        r.r,
        r.im,
        if r.iff1 { "ei" } else { "di" }
    );
    let stack: Vec<String> = (0..STACK_WORDS)
        .filter_map(|word| r.sp.checked_add(2 * word))
        .map(|address| place(symbols, spectrum.peek_word(address)))
        .collect();
    say!("  sp={:04X}  {}", r.sp, stack.join(", "));
    let code = [0, 1, 2, 3].map(|offset| spectrum.peek(r.pc.wrapping_add(offset)));
    let next = match spectrum.is_halted() {
        true => "(halted)".into(),
        false => instruction(symbols, code, r.pc),
    };
    match symbols.locate(r.pc) {
        Some(_) => say!("  pc={:04X}  {}: {next}", r.pc, symbols.describe(r.pc)),
        None => say!("  pc={:04X}  {next}", r.pc),
    }
}

pub fn memory(spectrum: &Spectrum, symbols: &Symbols, range: RangeInclusive<u16>) {
    let start = usize::from(*range.start());
    say!("  {}:", place(symbols, *range.start()));
    let bytes = &spectrum.memory()[start..=usize::from(*range.end())];
    for (line, bytes) in bytes.chunks(BYTES_PER_LINE).enumerate() {
        let hex: Vec<String> = bytes.iter().map(|byte| format!("{byte:02X}")).collect();
        let printable = |&byte| {
            if matches!(byte, b' '..=b'~') {
                char::from(byte)
            } else {
                '.'
            }
        };
        let text: String = bytes.iter().map(printable).collect();
        say!(
            "  {:04X}  {:47}  {text}",
            start + line * BYTES_PER_LINE,
            hex.join(" ")
        );
    }
}

/// Prints the entries that the trace has kept, with the registers as each one found them.
pub fn trace(spectrum: &mut Spectrum, symbols: &Symbols) {
    let line = |entry: &TraceEntry| {
        let r = &entry.registers;
        let label = symbols
            .locate(r.pc)
            .map_or(String::new(), |_| symbols.describe(r.pc));
        let text = entry.code.map_or("(interrupt)".into(), |code| {
            instruction(symbols, code, r.pc)
        });
        format!(
            "{:>10} {:04X} {label:24} {text:24} af={:04X} bc={:04X} de={:04X} hl={:04X} ix={:04X} iy={:04X} sp={:04X}",
            entry.tstates,
            r.pc,
            r.af(),
            r.bc(),
            r.de(),
            r.hl(),
            r.ix(),
            r.iy(),
            r.sp
        )
    };
    for entries in spectrum.take_trace().chunks(1000) {
        let text = entries.iter().map(line).collect::<Vec<_>>().join("\n");
        match writeln!(std::io::stdout(), "{text}") {
            Ok(()) => {}
            // With its reader gone, as in `--trace | head`, the run can finish at full speed.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => return spectrum.record_trace(0),
            Err(_) => say!("{text}"),
        }
    }
}

/// Disassembles, with a label in place of an address where there is one.
fn instruction(symbols: &Symbols, code: [u8; 4], address: u16) -> String {
    let decoded = zxkit_z80_asm::decode(&code, address);
    let (text, target) = (decoded.text, decoded.target);
    // A number that is loaded and merely near a label is more likely a constant.
    let loaded = text.starts_with("ld ") && !text.contains('(');
    match target.and_then(|target| Some((target, symbols.locate(target)?.1))) {
        Some((target, offset)) if offset == 0 || !loaded => {
            text.replace(&format!("{target:#06X}"), &symbols.describe(target))
        }
        _ => text,
    }
}
