//! Runs one test: stops at each directive and each of the test's own instructions.

use std::collections::BTreeSet;

use zxkit_spectrum::{Registers, Spectrum, Stop};
use zxkit_zx_model::memory::{BANKS, PAGED_START};
use zxkit_zx_model::{Address, Bank};

use super::directive::Directive;
use super::judge::{self, Call, Evidence};
use super::link::Linked;
use super::machine::STRAY_RETURN;
use super::sites::{Site, Sites};
use super::{Failure, Outcome};
use crate::program::{here, in_view, offset_by};

/// Ten seconds of a 48K.
const DEFAULT_LIMIT: u64 = 35_000_000;
/// A failing expectation in a loop would otherwise be reported on every turn.
const MOST_FAILURES: usize = 10;
const CALL_OPCODE: u8 = 0xCD;
const CALL_BYTES: u16 = 3;
const CALL_TSTATES: u64 = 17;

/// A file's tests, ready to run.
pub(super) struct Bench<'a> {
    linked: &'a Linked,
    fresh: Spectrum,
    sites: Sites<'a>,
}

/// One test, as it is written.
pub(super) struct Test<'a> {
    pub name: &'a str,
    file: &'a str,
    line: usize,
    /// `None` if it was not assembled.
    address: Option<Address>,
}

/// One test in progress.
struct Run {
    spectrum: Spectrum,
    limit: u64,
    /// Calls yet to return: the registers at each, the time, and whether the test itself made it.
    calls: Vec<(Registers, u64, bool)>,
    last_call: Option<Call>,
    expectations: usize,
    failures: Vec<Failure>,
}

impl<'a> Bench<'a> {
    pub fn new(linked: &'a Linked, mut fresh: Spectrum) -> Self {
        let sites = Sites::of(linked);
        for &address in sites.directives.keys().chain(sites.own_code.keys()) {
            fresh.set_breakpoint_at(address, true);
        }
        fresh.set_breakpoint(STRAY_RETURN, true);
        Self {
            linked,
            fresh,
            sites,
        }
    }

    pub fn tests(&self) -> impl Iterator<Item = Test<'_>> {
        let scripts = self.linked.scripts.iter();
        let all =
            scripts.flat_map(|(file, script)| script.directives.iter().map(move |it| (file, it)));
        all.filter_map(|(file, placed)| {
            let Directive::Test { name } = &placed.directive else {
                return None;
            };
            let sites = self.sites.directives.iter();
            let own = sites.filter(|(_, site)| std::ptr::eq(site.directive, &placed.directive));
            Some(Test {
                name,
                file,
                line: placed.line,
                address: own.map(|(&at, _)| at).min(),
            })
        })
    }

    /// The addresses that the test executes are added to `executed`.
    pub fn run(&self, test: &Test<'_>, executed: &mut BTreeSet<Address>) -> Outcome {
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
        executed.extend(run.spectrum.executed_at());
        Outcome {
            name: test.name.into(),
            file: test.file.into(),
            line: test.line,
            tstates: run.spectrum.tstates() - self.fresh.tstates(),
            failures: run.failures,
        }
    }

    /// An error is a fault of the whole test, as against one of its expectations.
    fn run_to_end(&self, test: &Test<'_>, run: &mut Run) -> Result<(), String> {
        let left_out = "this test was not assembled: is it after an `end`, or in a false `if`?";
        let first = test.address.ok_or(left_out)?;
        if let Some(bank) = first.bank.filter(|_| first.value >= PAGED_START) {
            run.page_in(bank);
        }
        run.spectrum.jump(first.value.wrapping_add(1));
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
            let address = here(&run.spectrum);
            let Some(site) = self.sites.directives.get(&address) else {
                if let Some(&is_in_test) = self.sites.own_code.get(&address) {
                    run.finish_call(is_in_test);
                    run.begin_call(is_in_test);
                }
                continue;
            };
            run.finish_call(site.is_in_test);
            match site.directive {
                Directive::EndTest if run.expectations > 0 => break,
                Directive::EndTest => return Err("this test expects nothing".into()),
                Directive::Test { name } => {
                    return Err(format!("this test ran on into the test \"{name}\""));
                }
                _ => {
                    if let Err(message) = self.perform(site, run) {
                        run.failures.push(self.failure(site, message));
                    }
                    run.spectrum.jump(pc.wrapping_add(site.data.len() as u16));
                }
            }
        }
        Ok(())
    }

    fn perform(&self, site: &Site<'_>, run: &mut Run) -> Result<(), String> {
        let program = &self.linked.program;
        let (address, data) = match (site.directive, &site.data[..]) {
            (
                Directive::GivenMemory(memory) | Directive::Memory(memory),
                [low, high, data @ ..],
            ) => {
                let value = u16::from_le_bytes([*low, *high]);
                let address = match memory.base {
                    Some(pair) => pair
                        .value(run.spectrum.registers())
                        .wrapping_add(value)
                        .into(),
                    None => Address {
                        bank: site.bank_of(program.info(), value),
                        value,
                    },
                };
                (address, data)
            }
            (_, data) => (Address::default(), data),
        };
        match site.directive {
            _ if data.is_empty() => return Err("this has no values".into()),
            Directive::GivenMemory(_) if in_view(&run.spectrum, address.value).bank.is_none() => {
                return Err(format!("{address} is in ROM"));
            }
            Directive::GivenMemory(_) => {
                for (offset, &byte) in (0..=u16::MAX).zip(data) {
                    run.spectrum.poke_at(offset_by(address, offset), byte);
                }
            }
            Directive::GivenLimit => run.limit = (judge::value(data)? as u32).into(),
            Directive::GivenBank | Directive::Bank(_) if !run.spectrum.model().is_128k() => {
                run.expectations += 1;
                return Err("a 48K has no banks; pass --machine 128".into());
            }
            Directive::GivenBank => match judge::value(data)? {
                bank if (0..BANKS as i32).contains(&bank) => run.page_in(bank as Bank),
                bank => return Err(format!("there is no bank {bank}")),
            },
            expectation => {
                run.expectations += 1;
                let evidence = Evidence {
                    spectrum: &run.spectrum,
                    last_call: run.last_call,
                    program,
                    address,
                    data,
                };
                judge::judge(expectation, &evidence)?;
            }
        }
        Ok(())
    }

    /// A failure at a directive's line, which names the macro call that led there.
    fn failure(&self, site: &Site<'_>, mut message: String) -> Failure {
        let (info, place) = (self.linked.program.info(), site.statement.place);
        let path = |file: u32| &info.files[file as usize].path;
        if let Some(caller) = info.calls(site.statement).last() {
            message += &format!(" (by way of {}:{})", path(caller.file), caller.line);
        }
        self.linked.scripts[path(place.file)].failure(
            path(place.file),
            place.line as usize,
            message,
        )
    }

    fn runaway(&self, run: &Run) -> String {
        format!(
            "runaway: stopped after {} T-states, {} at {}; `given limit = N` allows more",
            run.limit,
            if run.spectrum.is_halted() {
                "halted"
            } else {
                "still running"
            },
            self.linked.program.place_and_lines(here(&run.spectrum)),
        )
    }
}

impl Run {
    fn page_in(&mut self, bank: Bank) {
        let paging = self.spectrum.paging().with_top_bank(bank);
        self.spectrum.set_paging(paging);
    }

    /// The time as if memory were not contended, so that it does not depend on placement.
    fn clock(&self) -> u64 {
        self.spectrum.tstates() - self.spectrum.contention()
    }

    fn begin_call(&mut self, is_in_test: bool) {
        let registers = *self.spectrum.registers();
        if self.spectrum.peek(registers.pc) == CALL_OPCODE {
            // A call that never returned has been superseded if its stack is in use again.
            self.calls
                .retain(|(earlier, ..)| earlier.sp != registers.sp);
            self.calls.push((registers, self.clock(), is_in_test));
        }
    }

    /// A call is over when its return address is reached. One made by the test itself is also
    /// over when the test goes on anywhere: its routine may have skipped data, or left the stack
    /// unbalanced.
    fn finish_call(&mut self, in_test: bool) {
        let after = *self.spectrum.registers();
        let is_over = |&(before, _, made_by_test): &(Registers, u64, bool)| {
            in_test && made_by_test
                || after.pc == before.pc.wrapping_add(CALL_BYTES) && after.sp == before.sp
        };
        if let Some(index) = self.calls.iter().position(is_over) {
            let (before, began, _) = self.calls[index];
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
