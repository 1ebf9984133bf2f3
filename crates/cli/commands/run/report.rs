//! How `zxkit run` shows stops, registers, memory and the trace.

use std::io::{ErrorKind, Write};

use zxkit_spectrum::{Access, AccessKind, Spectrum, TraceEntry};
use zxkit_z80_isa::InstructionSet;
use zxkit_zx_workbench::debugger::Debugger;
use zxkit_zx_workbench::program::{Program, Span, decode, here, in_view, or_in_view};

const BYTES_PER_LINE: usize = 16;
const STACK_WORDS: u16 = 4;

pub fn time(spectrum: &Spectrum, tstates: u64) -> String {
    let seconds = spectrum.model().timing().seconds(tstates);
    format!("{tstates} T-states ({seconds:.2} s)")
}

/// At a watchpoint, or with no access at a breakpoint.
pub fn stop(debugger: &Debugger, access: Option<Access>) {
    let (spectrum, program) = (debugger.spectrum(), debugger.program());
    let when = time(spectrum, spectrum.tstates());
    let Some(access) = access else {
        return say!(
            "breakpoint at {} after {when}",
            program.place_and_lines(here(spectrum))
        );
    };
    let pc = program.place_and_lines(in_view(spectrum, access.pc));
    let address = program.describe_fully(in_view(spectrum, access.address));
    let (old, value) = (access.old, access.value);
    match access.kind {
        AccessKind::Read => say!("watchpoint: {pc} read {value:#04X} from {address} after {when}"),
        AccessKind::Write => {
            say!("watchpoint: {pc} wrote {value:#04X} over {old:#04X} at {address} after {when}")
        }
    }
}

fn flags(f: u8) -> String {
    let letter = |(bit, name)| if f << bit & 0x80 != 0 { name } else { '-' };
    "SZYHXPNC".chars().enumerate().map(letter).collect()
}

pub fn registers(debugger: &Debugger) {
    let (spectrum, program) = (debugger.spectrum(), debugger.program());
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
    if spectrum.model().is_128k() {
        let paging = spectrum.paging();
        let second = spectrum
            .model()
            .is_plus3()
            .then(|| format!(" 1ffd={:02X}", paging.plus3));
        let slots = paging.slots().map(|page| page.to_string()).join(", ");
        say!(
            "  7ffd={:02X}{}  {slots}",
            paging.main,
            second.unwrap_or_default()
        );
    }
    let stack: Vec<String> = (0..STACK_WORDS)
        .filter_map(|word| r.sp.checked_add(2 * word))
        .map(|address| program.describe_fully(in_view(spectrum, spectrum.peek_word(address))))
        .collect();
    say!("  sp={:04X}  {}", r.sp, stack.join(", "));
    let pc = in_view(spectrum, r.pc);
    let next = match spectrum.is_halted() {
        true => "(halted)".into(),
        false => program.instruction_text(&decode(spectrum, pc), |at| in_view(spectrum, at)),
    };
    let label = program.name(pc).map(|name| format!("{name}: "));
    say!("  pc={:04X}  {}{next}", r.pc, label.unwrap_or_default());
    for line in program.lines(here(spectrum)).into_iter().rev() {
        say!("  {}: {}", program.line_name(line), program.line_text(line));
    }
}

pub fn memory(debugger: &Debugger, span: Span) {
    let (spectrum, start) = (debugger.spectrum(), usize::from(span.start.value));
    say!(
        "  {}:",
        debugger
            .program()
            .describe_fully(or_in_view(spectrum, span.start))
    );
    let bytes: Vec<u8> = span
        .addresses()
        .map(|address| spectrum.peek_at(address))
        .collect();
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

/// Prints the entries that the trace has kept.
pub fn trace(debugger: &mut Debugger) {
    for entries in debugger.observers().take_trace().chunks(1000) {
        let lines: Vec<_> = entries
            .iter()
            .map(|entry| trace_line(debugger.program(), entry))
            .collect();
        let text = lines.join("\n");
        match writeln!(std::io::stdout(), "{text}") {
            Ok(()) => {}
            // With its reader gone, as in `--trace | head`, the run can finish at full speed.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                return debugger.observers().record_trace(0);
            }
            Err(_) => say!("{text}"),
        }
    }
}

/// An instruction, with the registers as it found them.
fn trace_line(program: &Program, entry: &TraceEntry) -> String {
    let r = &entry.registers;
    let locate = |address| entry.paging.locate(address);
    let label = program.name(locate(r.pc)).unwrap_or_default();
    let text = entry.code.map_or("(interrupt)".into(), |code| {
        program.instruction_text(
            &zxkit_z80_isa::decode(&code, r.pc, InstructionSet::Z80),
            locate,
        )
    });
    let source = entry
        .code
        .and(program.line_names(locate(r.pc)))
        .map(|names| format!("  {names}"));
    format!(
        "{:>10} {:04X} {label:24} {text:24} af={:04X} bc={:04X} de={:04X} hl={:04X} ix={:04X} iy={:04X} sp={:04X}{}",
        entry.tstates,
        r.pc,
        r.af(),
        r.bc(),
        r.de(),
        r.hl(),
        r.ix(),
        r.iy(),
        r.sp,
        source.unwrap_or_default(),
    )
}
