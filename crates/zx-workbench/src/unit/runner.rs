//! Runs one test: stops at each directive and each of the test's own instructions.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use zxkit_spectrum::{Registers, Rom, Spectrum, Stop, Symbols, TSTATES_PER_SECOND};
use zxkit_z80_asm::Line;
use zxkit_zx_tape::Snapshot;

use super::Failure;
use super::judge::{self, Call, Evidence};
use super::link::{Linked, Test};
use super::syntax::Directive;

const DEFAULT_LIMIT: u64 = 10 * TSTATES_PER_SECOND;
/// A failing expectation in a loop would otherwise be reported on every turn.
const MOST_FAILURES: usize = 10;
const ROM_BYTES: usize = 0x4000;
const CALL_OPCODE: u8 = 0xCD;
const CALL_BYTES: u16 = 3;
const CALL_TSTATES: u64 = 17;
/// On top of each test's stack, to catch a `ret` that has no `call`.
const STRAY_RETURN: u16 = 0x3FFE;

/// A directive where it was assembled. One in a macro has a site for each expansion.
struct Site<'a> {
    directive: &'a Directive,
    line: &'a Line,
    /// The address that a memory directive names.
    address: u16,
    data: Range<usize>,
}

/// A file's tests, ready to run.
pub(super) struct Bench<'a> {
    linked: &'a Linked,
    fresh: Spectrum,
    symbols: Symbols,
    sites: BTreeMap<u16, Site<'a>>,
    /// The instructions of the test files, and whether each is between `test` and `endtest`.
    own_code: BTreeMap<u16, bool>,
}

/// One test in progress.
struct Run {
    spectrum: Spectrum,
    limit: u64,
    /// Calls yet to return: the registers at each, and the time.
    calls: Vec<(Registers, u64)>,
    last_call: Option<Call>,
    expectations: usize,
    failures: Vec<Failure>,
}

impl<'a> Bench<'a> {
    pub fn new(linked: &'a Linked, rom: Option<&Rom>) -> Self {
        let (mut sites, mut own_code) = (BTreeMap::new(), BTreeMap::new());
        let memory = linked.image.memory();
        let mut lines = linked.lines.iter().peekable();
        while let Some(line) = lines.next() {
            let script = linked.scripts.get(&*line.position.file);
            if let Some(directive) =
                script.and_then(|script| script.directives.get(&line.position.line))
            {
                let (first, end) = (
                    line.address.into(),
                    line.address as usize + line.size as usize,
                );
                let (address, data) = match (directive.has_address(), &memory[first..end]) {
                    (true, &[low, high]) => {
                        let values = lines.next_if(|next| next.position == line.position);
                        let size = values.map_or(0, |values| values.size as usize);
                        (u16::from_le_bytes([low, high]), end..end + size)
                    }
                    _ => (0, first..end),
                };
                sites.insert(
                    line.address,
                    Site {
                        directive,
                        line,
                        address,
                        data,
                    },
                );
            } else if line.is_instruction {
                let outermost = line.callers.last().unwrap_or(&line.position);
                if let Some(script) = linked.scripts.get(&*outermost.file) {
                    own_code.insert(line.address, script.is_in_test(outermost.line));
                }
            }
        }
        let mut fresh = fresh_machine(linked, rom);
        for &address in sites.keys().chain(own_code.keys()).chain(&[STRAY_RETURN]) {
            fresh.set_breakpoint(address, true);
        }
        let labels = linked
            .image
            .symbols()
            .into_iter()
            .filter(|symbol| symbol.is_label);
        let labels = labels.filter(|label| !label.name.starts_with("zxkit_test_"));
        let symbols = Symbols::new(labels.map(|label| (label.name, label.value as u16)));
        Self {
            linked,
            fresh,
            symbols,
            sites,
            own_code,
        }
    }

    /// The test's failures. The addresses that it executes are added to `executed`.
    pub fn run(&self, test: &Test<'_>, executed: &mut BTreeSet<u16>) -> Vec<Failure> {
        let mut run = Run {
            spectrum: self.fresh.clone(),
            limit: DEFAULT_LIMIT,
            calls: Vec::new(),
            last_call: None,
            expectations: 0,
            failures: Vec::new(),
        };
        if let Err(message) = self.run_to_end(test, &mut run) {
            let script = &self.linked.scripts[test.file];
            run.failures
                .push(script.failure(test.file, test.line, message));
        }
        executed.extend(run.spectrum.executed_addresses());
        run.failures
    }

    /// An error is a fault of the whole test, as against one of its expectations.
    fn run_to_end(&self, test: &Test<'_>, run: &mut Run) -> Result<(), String> {
        let left_out = "this test was not assembled: is it after an `end`, or in a false `if`?";
        run.spectrum
            .jump(test.address.ok_or(left_out)?.wrapping_add(1));
        let start = run.spectrum.tstates();
        while run.failures.len() < MOST_FAILURES {
            let left = run.limit.checked_sub(run.spectrum.tstates() - start);
            let stop = left.map(|left| run.spectrum.run(left)).transpose();
            let Some(Stop::Breakpoint(pc)) = stop.map_err(|error| error.to_string())? else {
                return Err(self.runaway(run));
            };
            if pc == STRAY_RETURN {
                return Err(
                    "a `ret` left the test before its `endtest`: is the stack balanced?".into(),
                );
            }
            let site = self.sites.get(&pc);
            let in_test = site.map_or(self.own_code.get(&pc) == Some(&true), |site| {
                self.is_in_test(site.line)
            });
            run.finish_call(in_test, |pc| self.own_code.get(&pc) == Some(&true));
            match site.map(|site| (site, site.directive)) {
                None => run.begin_call(),
                Some((_, Directive::EndTest)) if run.expectations > 0 => break,
                Some((_, Directive::EndTest)) => return Err("this test expects nothing".into()),
                Some((_, Directive::Test { name, .. })) => {
                    return Err(format!("this test ran on into the test \"{name}\""));
                }
                Some((site, _)) => {
                    if let Err(message) = self.perform(site, run) {
                        run.failures.push(self.failure(site.line, message));
                    }
                    run.spectrum.jump(site.data.end as u16);
                }
            }
        }
        Ok(())
    }

    fn is_in_test(&self, line: &Line) -> bool {
        let outermost = line.callers.last().unwrap_or(&line.position);
        let script = self.linked.scripts.get(&*outermost.file);
        script.is_some_and(|script| script.is_in_test(outermost.line))
    }

    fn perform(&self, site: &Site<'_>, run: &mut Run) -> Result<(), String> {
        let data = &self.linked.image.memory()[site.data.clone()];
        let address = match site.directive {
            Directive::GivenMemory(Some(pair)) | Directive::Memory(Some(pair), _) => {
                pair.value(run.spectrum.registers()) as u16
            }
            _ => site.address,
        };
        match site.directive {
            _ if data.is_empty() => return Err("this has no values".into()),
            Directive::GivenMemory(_) if usize::from(address) < ROM_BYTES => {
                return Err(format!("0x{address:04X} is in ROM"));
            }
            Directive::GivenMemory(_) => run.spectrum.write(address, data),
            Directive::GivenLimit => run.limit = (judge::value(data)? as u32).into(),
            expectation => {
                run.expectations += 1;
                let evidence = Evidence {
                    spectrum: &run.spectrum,
                    last_call: run.last_call,
                    address,
                    describe: &|address| self.describe(address),
                    data,
                };
                judge::judge(expectation, &evidence)?;
            }
        }
        Ok(())
    }

    /// A failure at a directive's line, which names the macro call that led there.
    fn failure(&self, line: &Line, mut message: String) -> Failure {
        if let Some(caller) = line.callers.last() {
            message += &format!(" (by way of {}:{})", caller.file, caller.line);
        }
        let file = &*line.position.file;
        self.linked.scripts[file].failure(file, line.position.line, message)
    }

    fn runaway(&self, run: &Run) -> String {
        let halted = run.spectrum.is_halted();
        let pc = run.spectrum.registers().pc.wrapping_sub(halted.into());
        let source = self.linked.lines.iter().find(|line| line.address == pc);
        let source = source.map(|line| format!(", {}:{}", line.position.file, line.position.line));
        format!(
            "runaway: stopped after {} T-states, {} at {}{}; `given limit = N` allows more",
            run.limit,
            if halted { "halted" } else { "still running" },
            self.describe(pc),
            source.unwrap_or_default(),
        )
    }

    /// An address, by its label if one in the same section comes before it.
    fn describe(&self, address: u16) -> String {
        let in_same_section = |distance: u16| {
            self.linked.image.sections().iter().any(|section| {
                let offset = address.checked_sub(section.address);
                offset.is_some_and(|offset| distance <= offset && u32::from(offset) < section.size)
            })
        };
        match self
            .symbols
            .locate(address)
            .filter(|&(_, distance)| in_same_section(distance))
        {
            Some((label, 0)) => format!("{label} (0x{address:04X})"),
            Some((label, distance)) => format!("{label}+{distance} (0x{address:04X})"),
            None => format!("0x{address:04X}"),
        }
    }
}

impl Run {
    /// The time as if memory were not contended, so that it does not depend on placement.
    fn clock(&self) -> u64 {
        self.spectrum.tstates() - self.spectrum.contention()
    }

    fn begin_call(&mut self) {
        let registers = *self.spectrum.registers();
        if self.spectrum.peek(registers.pc) == CALL_OPCODE {
            // A call that never returned has been superseded if its stack is in use again.
            self.calls.retain(|(earlier, _)| earlier.sp != registers.sp);
            self.calls.push((registers, self.clock()));
        }
    }

    /// A call is over when its return address is reached. One made by the test itself is also
    /// over when the test goes on anywhere: its routine may have skipped data, or left the stack
    /// unbalanced.
    fn finish_call(&mut self, in_test: bool, made_by_test: impl Fn(u16) -> bool) {
        let after = *self.spectrum.registers();
        let is_over = |(before, _): &(Registers, u64)| {
            in_test && made_by_test(before.pc)
                || after.pc == before.pc.wrapping_add(CALL_BYTES) && after.sp == before.sp
        };
        if let Some(index) = self.calls.iter().position(is_over) {
            let (before, began) = self.calls[index];
            let tstates = (self.clock() - began).saturating_sub(CALL_TSTATES);
            self.last_call = Some(Call {
                before,
                after,
                tstates,
            });
            self.calls.truncate(index);
        }
    }
}

/// The program in memory, interrupts off, and junk in registers and uninitialised sections, so
/// that code which counts on a zero fails here and not on a user's machine.
fn fresh_machine(linked: &Linked, rom: Option<&Rom>) -> Spectrum {
    let image = &linked.image;
    let mut rng = fastrand::Rng::with_seed(0);
    let mut snapshot = Snapshot::booted();
    for section in image.sections().iter().filter(|section| !section.stored) {
        let junk: Vec<u8> = (0..section.size).map(|_| rng.u8(1..)).collect();
        snapshot.load(section.address, &junk);
    }
    let stored = image.stored_ranges();
    for range in &stored {
        snapshot.load(
            range.start as u16,
            &image.memory()[range.start as usize..range.end as usize],
        );
    }
    let r = &mut snapshot.registers;
    (r.af, r.bc, r.de, r.hl, r.ix) = (0xA7F5, 0xB1C2, 0xD3E4, 0x3526, 0x1718);
    (r.af_alt, r.bc_alt, r.de_alt, r.hl_alt) = (0xAAFA, 0xBBCB, 0xDCED, 0x3E2F);
    (r.iff1, r.iff2) = (false, false);
    r.sp = linked.stack_top.wrapping_sub(2);
    let sp = r.sp;
    snapshot.load(sp, &STRAY_RETURN.to_le_bytes());

    // Code assembled for the ROM's addresses is run as the ROM.
    let has_low_code = stored
        .first()
        .is_some_and(|range| (range.start as usize) < ROM_BYTES);
    let own_rom = Rom::from_bytes(&image.memory()[..ROM_BYTES])
        .ok()
        .filter(|_| has_low_code);
    let mut spectrum = own_rom
        .as_ref()
        .or(rom)
        .map_or_else(Spectrum::without_rom, Spectrum::new);
    spectrum.load_snapshot(&snapshot);
    spectrum.record_execution();
    spectrum
}
