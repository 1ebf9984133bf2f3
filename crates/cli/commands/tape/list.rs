//! `zxkit tape list`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use zxkit_zx_tape::{BankedSnapshot, Contents, TSTATES_PER_SECOND, Tape};

pub fn run(path: &Path) -> Result<ExitCode> {
    let tape = match super::read(path)? {
        Contents::Tape(tape) => tape,
        Contents::Snapshot(snapshot) => {
            show_snapshot(&snapshot);
            return Ok(ExitCode::SUCCESS);
        }
    };
    let shown = show_tape(&tape).with_context(|| path.display().to_string());
    let faults = tape.faults();
    super::report_faults("error", path, &faults);
    shown?;
    Ok(ExitCode::from(u8::from(!faults.is_empty())))
}

fn show_tape(tape: &Tape) -> Result<()> {
    let entries = tape.contents()?;
    say!("block   offset  seconds  checksum  contents");
    for (number, entry) in (1..).zip(&entries) {
        let seconds = entry.tstates as f64 / f64::from(TSTATES_PER_SECOND);
        let checksum = match entry.checksum {
            Some((stored, true)) => format!("0x{stored:02X} ok"),
            Some((stored, false)) => format!("0x{stored:02X} BAD"),
            None => String::new(),
        };
        let (offset, summary) = (entry.offset, &entry.summary);
        say!("{number:5} {offset:8} {seconds:8.1}  {checksum:8}  {summary}");
        for line in &entry.details {
            say!("{:35}{line}", "");
        }
    }
    let blocks = if entries.len() == 1 {
        "block"
    } else {
        "blocks"
    };
    let time = super::minutes(tape.duration()?);
    say!("{} {blocks}, loading time {time}", entries.len());
    Ok(())
}

fn show_snapshot(snapshot: &BankedSnapshot) {
    let r = &snapshot.registers;
    let row = |pairs: [(&str, u16); 4]| {
        let pairs = pairs.map(|(name, value)| format!("{name:3} 0x{value:04X}"));
        say!("{}", pairs.join("  "));
    };
    say!("snapshot of a {} Spectrum", snapshot.model.title());
    row([("pc", r.pc), ("sp", r.sp), ("ix", r.ix), ("iy", r.iy)]);
    row([("af", r.af), ("bc", r.bc), ("de", r.de), ("hl", r.hl)]);
    row([
        ("af'", r.af_alt),
        ("bc'", r.bc_alt),
        ("de'", r.de_alt),
        ("hl'", r.hl_alt),
    ]);
    let interrupts = if r.iff1 { "on" } else { "off" };
    say!(
        "i 0x{:02X}, r 0x{:02X}, im {}, interrupts {interrupts}, border {}",
        r.i,
        r.r,
        r.im,
        snapshot.border
    );
    if snapshot.model.is_128k() {
        show_128k(snapshot);
    }
    if snapshot.late_timings {
        say!("late timings");
    }
    if snapshot.issue2 {
        say!("Issue 2 board");
    }
    if let Some(joystick) = snapshot.joystick {
        say!("{} joystick", joystick.name());
    }
}

fn show_128k(snapshot: &BankedSnapshot) {
    let paging = snapshot.paging;
    let slots = paging.slots().map(|page| page.to_string()).join(", ");
    let lock = if paging.is_locked() { "; locked" } else { "" };
    let second = match snapshot.model.is_plus3() {
        true => format!(" and 0x{:02X}", paging.plus3),
        false => String::new(),
    };
    let (main, screen) = (paging.main, paging.screen_bank());
    say!("paging 0x{main:02X}{second}: {slots}; screen in bank {screen}{lock}");
    let values = snapshot.ay.values.map(|value| format!("{value:02X}"));
    say!("AY {}", values.join(" "));
}
