//! The course of a run: load, type, let time pass, and report at each stop.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};
use zxkit_spectrum::{
    AccessKind, Error, Keystrokes, Spectrum, Stop, Symbols, TSTATES_PER_FRAME, TSTATES_PER_SECOND,
};

use super::{Debugging, report};

/// How long to wait for `main` once the tape has stopped, and for the keyboard to be read.
const PATIENCE: u64 = 30 * TSTATES_PER_SECOND;
/// A program is ready for keys when it has looked for them in this many frames. An interrupt
/// handler looks even while the program is still starting up, so a frame in which it plainly has
/// nothing else to do counts for more.
const READY_FRAMES: u32 = 250;
const IDLE_FRAME_WORTH: u32 = 25;
/// More reads in a frame than a handler makes.
const POLLING_READS: u64 = 50;
const LONGEST_LOAD: u64 = 3600 * TSTATES_PER_SECOND;
/// The ROM's LD-BYTES, with its subroutines.
const ROM_LOADER: RangeInclusive<u16> = 0x0556..=0x0604;
const DUMP_BYTES: u16 = 16;

/// Why a run ends before its time.
enum Ending {
    LastStop,
    Failed(Error),
}

pub struct Runner<'a> {
    options: &'a Debugging,
    symbols: &'a Symbols,
    breakpoints: Vec<u16>,
    watchpoints: Vec<(RangeInclusive<u16>, AccessKind)>,
    dumps: Vec<RangeInclusive<u16>>,
    pokes: Vec<(u16, Vec<u8>)>,
    /// Where the program starts, until it has.
    awaited_main: Option<u16>,
    /// Where observing begins, until it has.
    awaited_from: Option<u16>,
    stopping: bool,
    stops: u64,
}

impl<'a> Runner<'a> {
    /// Looks up every place that the options name.
    pub fn new(options: &'a Debugging, symbols: &'a Symbols) -> Result<Self> {
        let place = |option, text: &String| {
            symbols
                .evaluate(text)
                .with_context(|| format!("{option} {text}"))
        };
        let ranges = |option, texts: &[String], length| -> Result<Vec<_>> {
            let parse =
                |text| range(symbols, text, length).with_context(|| format!("{option} {text}"));
            texts.iter().map(|text| parse(text)).collect()
        };
        let writes = ranges("--watch", &options.watch, 1)?.into_iter();
        let reads = ranges("--watch-read", &options.watch_read, 1)?.into_iter();
        Ok(Self {
            options,
            symbols,
            breakpoints: (options.breakpoints.iter())
                .map(|text| place("--break", text))
                .collect::<Result<_>>()?,
            watchpoints: (writes.map(|range| (range, AccessKind::Write)))
                .chain(reads.map(|range| (range, AccessKind::Read)))
                .collect(),
            dumps: ranges("--dump", &options.dump, DUMP_BYTES)?,
            pokes: (options.poke.iter())
                .map(|text| poke(symbols, text).with_context(|| format!("--poke {text}")))
                .collect::<Result<_>>()?,
            awaited_main: None,
            awaited_from: options
                .from
                .as_ref()
                .map(|text| place("--from", text))
                .transpose()?,
            stopping: false,
            stops: 0,
        })
    }

    /// Says whether the time ran out, as against the last stop being reached.
    pub fn run(
        &mut self,
        spectrum: &mut Spectrum,
        loading: bool,
        keys: &Keystrokes,
        tstates: u64,
    ) -> Result<bool, Error> {
        let outcome = self.go_through(spectrum, loading, keys, tstates);
        if !matches!(outcome, Err(Ending::LastStop)) {
            self.report_end(spectrum, outcome.is_ok());
        }
        if let Some(profile) = spectrum.profile().filter(|_| self.options.profile) {
            say!("{profile}");
        }
        match outcome {
            Err(Ending::Failed(error)) => Err(error),
            _ => Ok(outcome.is_ok()),
        }
    }

    fn go_through(
        &mut self,
        spectrum: &mut Spectrum,
        loading: bool,
        keys: &Keystrokes,
        tstates: u64,
    ) -> Result<(), Ending> {
        if let Some(from) = self.awaited_from {
            spectrum.set_breakpoint(from, true);
        }
        if loading {
            self.load(spectrum)?;
        }
        for (address, bytes) in &self.pokes {
            spectrum.write(*address, bytes);
        }
        if self.options.from.is_none() {
            self.begin_observing(spectrum);
        }
        if keys.tstates() > 0 {
            self.wait_for_keyboard(spectrum, keys)?;
            spectrum.queue_keys(keys);
            while spectrum.is_typing() {
                self.advance(spectrum, TSTATES_PER_FRAME)?;
            }
        }
        self.advance(spectrum, tstates)
    }

    /// Runs to `main` if there is such a symbol, and otherwise until the tape has been read.
    fn load(&mut self, spectrum: &mut Spectrum) -> Result<(), Ending> {
        const GLANCE: u64 = 1000;
        let Some(main) = self.symbols.get("main") else {
            // With no telling where the program starts, its first instruction must not be missed.
            if self.options.from.is_none() {
                self.begin_stopping(spectrum);
            }
            while is_loading(spectrum)? {
                self.advance(spectrum, GLANCE)?;
            }
            return Ok(());
        };
        self.awaited_main = Some(main);
        spectrum.set_breakpoint(main, true);
        let mut last_loading = spectrum.tstates();
        while self.awaited_main.is_some() {
            self.advance(spectrum, TSTATES_PER_FRAME)?;
            if is_loading(spectrum)? {
                last_loading = spectrum.tstates();
            } else if spectrum.tstates() - last_loading > PATIENCE {
                note!(
                    "warning: `main` at {main:#06X} was not reached; are the symbols this tape's?"
                );
                self.awaited_main = None;
            }
        }
        Ok(())
    }

    fn wait_for_keyboard(
        &mut self,
        spectrum: &mut Spectrum,
        keys: &Keystrokes,
    ) -> Result<(), Ending> {
        // A program looks for a joystick as it starts, so it must be plugged in by then.
        if keys.use_joystick() {
            spectrum.set_joystick(Some(Default::default()));
        }
        let (give_up, mut frames) = (spectrum.tstates() + PATIENCE, 0);
        while frames < READY_FRAMES {
            if spectrum.tstates() > give_up {
                note!("warning: the program is not reading the keyboard; typing all the same");
                break;
            }
            let reads = spectrum.input_reads();
            self.advance(spectrum, TSTATES_PER_FRAME)?;
            frames += match spectrum.input_reads() - reads {
                0 => 0,
                reads if reads > POLLING_READS || spectrum.is_halted() => IDLE_FRAME_WORTH,
                _ => 1,
            };
        }
        Ok(())
    }

    fn begin_stopping(&mut self, spectrum: &mut Spectrum) {
        self.stopping = true;
        for &address in &self.breakpoints {
            spectrum.set_breakpoint(address, true);
        }
        for (range, kind) in &self.watchpoints {
            spectrum.set_watchpoint(range.clone(), *kind, true);
        }
    }

    fn begin_observing(&mut self, spectrum: &mut Spectrum) {
        self.begin_stopping(spectrum);
        if self.options.profile || self.options.folded.is_some() {
            spectrum.start_profile(self.symbols);
        }
        if let Some(last) = self.options.trace {
            spectrum.record_trace(last.map_or(usize::MAX, |count| count as usize));
        }
    }

    /// Runs for a time, or to the awaited `main`.
    fn advance(&mut self, spectrum: &mut Spectrum, tstates: u64) -> Result<(), Ending> {
        let deadline = spectrum.tstates().saturating_add(tstates);
        loop {
            let left = deadline.saturating_sub(spectrum.tstates());
            let stop = spectrum.run(left.min(TSTATES_PER_FRAME));
            if self.options.trace == Some(None) {
                report::trace(spectrum, self.symbols);
            }
            match stop.map_err(Ending::Failed)? {
                Stop::Elapsed if spectrum.tstates() >= deadline => return Ok(()),
                Stop::Elapsed => {}
                Stop::Breakpoint(pc) => {
                    if self.awaited_from.take_if(|from| *from == pc).is_some() {
                        self.begin_observing(spectrum);
                    }
                    if self.stopping && self.breakpoints.contains(&pc) {
                        self.report_stop(spectrum, Stop::Breakpoint(pc))?;
                    } else {
                        spectrum.set_breakpoint(pc, false);
                    }
                    if self.awaited_main.take_if(|main| *main == pc).is_some() {
                        return Ok(());
                    }
                }
                stop => self.report_stop(spectrum, stop)?,
            }
        }
    }

    fn report_stop(&mut self, spectrum: &mut Spectrum, stop: Stop) -> Result<(), Ending> {
        report::trace(spectrum, self.symbols);
        report::stop(spectrum, self.symbols, stop);
        report::registers(spectrum, self.symbols);
        self.report_memory(spectrum);
        self.stops += 1;
        if self.stops == self.options.stops {
            return Err(Ending::LastStop);
        }
        Ok(())
    }

    fn report_memory(&self, spectrum: &Spectrum) {
        for range in &self.dumps {
            report::memory(spectrum, self.symbols, range.clone());
        }
    }

    fn report_end(&self, spectrum: &mut Spectrum, time_up: bool) {
        report::trace(spectrum, self.symbols);
        if self.options.registers {
            report::registers(spectrum, self.symbols);
        }
        if self.stops == 0 {
            self.report_memory(spectrum);
        }
        if let Some(from) = self.awaited_from {
            note!(
                "warning: --from {} was never reached",
                self.symbols.describe(from)
            );
        } else if self.stops == 0 && self.breakpoints.len() + self.watchpoints.len() > 0 {
            note!("no breakpoint or watchpoint was hit");
        }
        if time_up {
            if ROM_LOADER.contains(&spectrum.registers().pc) && !spectrum.is_loading() {
                note!("warning: the ROM is still waiting for a block that the tape does not have");
            }
            let place = match spectrum.has_basic_ended() {
                true => "back in BASIC".into(),
                false => format!("at {}", self.symbols.describe(spectrum.registers().pc)),
            };
            note!("ended after {}, {place}", report::time(spectrum));
        }
    }
}

fn is_loading(spectrum: &Spectrum) -> Result<bool, Ending> {
    if spectrum.tstates() > LONGEST_LOAD {
        let cause = "the tape is still playing after an hour".into();
        return Err(Ending::Failed(Error::Loading(cause)));
    }
    Ok(spectrum.is_loading())
}

/// `PLACE` or `PLACE:BYTES`.
fn range(symbols: &Symbols, text: &str, default_length: u16) -> Result<RangeInclusive<u16>> {
    let Some((place, length)) = text.split_once(':') else {
        let start = symbols.evaluate(text)?;
        return Ok(start..=start.saturating_add(default_length - 1));
    };
    let (start, length) = (symbols.evaluate(place)?, symbols.evaluate(length)?);
    ensure!(length > 0, "the length is 0");
    Ok(start
        ..=start
            .checked_add(length - 1)
            .context("that runs past the end of memory")?)
}

/// `PLACE=BYTE,BYTE`.
fn poke(symbols: &Symbols, text: &str) -> Result<(u16, Vec<u8>)> {
    let (place, values) = text.split_once('=').context("expected PLACE=BYTE")?;
    let byte = |value| {
        u8::try_from(symbols.evaluate(value)?)
            .ok()
            .with_context(|| format!("`{value}` is more than a byte"))
    };
    let (address, bytes) = (
        symbols.evaluate(place)?,
        values.split(',').map(byte).collect::<Result<Vec<_>>>()?,
    );
    ensure!(
        address >= 0x4000 && usize::from(address) + bytes.len() <= 0x10000,
        "that is not all in RAM"
    );
    Ok((address, bytes))
}
