//! Breakpoints and watchpoints, with their conditions, hit counts and log messages.

use std::collections::BTreeMap;
use std::str::FromStr;

use zxkit_spectrum::{Access, AccessKind, Spectrum};
use zxkit_zx_model::Address;
use zxkit_zx_model::memory::ADDRESS_SPACE;

use crate::program::{ExpressionError, Program, Span, here, in_view};

pub type BreakpointId = u32;

/// What sets a breakpoint off.
#[derive(Clone, Debug)]
pub enum Trigger {
    /// The instruction at one of these is next.
    Code(Vec<Address>),
    /// An instruction has used some of this memory in one of these ways.
    Data(Span, Vec<AccessKind>),
}

#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub trigger: Trigger,
    /// It counts as hit only if this is not zero.
    pub condition: Option<String>,
    pub hit_count: Option<HitCount>,
    /// Printed instead of stopping, with each `{expression}` replaced by its value.
    pub log_message: Option<String>,
}

impl From<Trigger> for Breakpoint {
    fn from(trigger: Trigger) -> Self {
        Self {
            trigger,
            condition: None,
            hit_count: None,
            log_message: None,
        }
    }
}

impl Breakpoint {
    /// Finds the mistakes in its expressions.
    pub fn check(&self, program: &Program) -> Result<(), ExpressionError> {
        let scope = match &self.trigger {
            Trigger::Code(addresses) => addresses.first().copied(),
            Trigger::Data(..) => None,
        };
        if let Some(message) = &self.log_message {
            interpolate(message, |text, _| {
                program.check(text, scope).map(|()| String::new())
            })?;
        }
        (self.condition.as_ref()).map_or(Ok(()), |text| program.check(text, scope))
    }

    fn is_triggered(&self, spectrum: &Spectrum, access: Option<&Access>) -> bool {
        match (&self.trigger, access) {
            (Trigger::Code(addresses), None) => {
                let here = here(spectrum);
                addresses.iter().any(|&address| is_same_byte(address, here))
            }
            (Trigger::Data(span, kinds), Some(access)) => {
                kinds.contains(&access.kind) && span.contains(in_view(spectrum, access.address))
            }
            _ => false,
        }
    }
}

/// A ROM has no bank, but is not where a bank's code is.
fn is_same_byte(wanted: Address, actual: Address) -> bool {
    wanted.value == actual.value && (wanted.bank.is_none() || wanted.bank == actual.bank)
}

/// Which hits to stop at: `5` for the fifth alone, `>= 5` and the like, or `% 5` for every fifth.
#[derive(Clone, Copy, Debug)]
pub struct HitCount {
    accepts: fn(u64, u64) -> bool,
    number: u64,
}

impl FromStr for HitCount {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        let digits = text.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        let accepts: Option<fn(u64, u64) -> bool> = match text[..text.len() - digits.len()].trim() {
            "" | "=" | "==" => Some(|hits, number| hits == number),
            ">" => Some(|hits, number| hits > number),
            ">=" => Some(|hits, number| hits >= number),
            "<" => Some(|hits, number| hits < number),
            "<=" => Some(|hits, number| hits <= number),
            "%" => Some(|hits, number| hits.checked_rem(number) == Some(0)),
            _ => None,
        };
        let found = accepts.zip(digits.trim_end().parse().ok());
        found
            .map(|(accepts, number)| Self { accepts, number })
            .ok_or_else(|| {
                ExpressionError(format!(
                    "`{text}` is not a hit count such as 5, >= 5 or % 5"
                ))
            })
    }
}

/// Replaces each `{expression}` and `{expression:x}`. The flag given to `value` is for the latter.
fn interpolate(
    mut message: &str,
    value: impl Fn(&str, bool) -> Result<String, ExpressionError>,
) -> Result<String, ExpressionError> {
    let mut out = String::new();
    while let Some((before, rest)) = message.split_once('{') {
        let mut depth = 1;
        let end = rest.find(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0
        });
        let end = end.ok_or_else(|| ExpressionError("a { is never closed".into()))?;
        let hexadecimal = rest[..end].strip_suffix(":x");
        out = out + before + &value(hexadecimal.unwrap_or(&rest[..end]), hexadecimal.is_some())?;
        message = &rest[end + 1..];
    }
    Ok(out + message)
}

struct Entry {
    breakpoint: Breakpoint,
    hits: u64,
    /// The time of the last hit counted. Passing it again, after going back, counts nothing.
    counted_until: Option<u64>,
    /// The latest times at which the count was one to stop at.
    accepted: Vec<u64>,
}

const MOST_ACCEPTED: usize = 4096;

impl Entry {
    fn is_due(&mut self, now: u64, forwards: bool) -> bool {
        let Some(count) = self.breakpoint.hit_count else {
            return true;
        };
        if forwards && self.counted_until.is_none_or(|until| now > until) {
            (self.hits, self.counted_until) = (self.hits + 1, Some(now));
            if (count.accepts)(self.hits, count.number) {
                if self.accepted.len() == MOST_ACCEPTED {
                    self.accepted.drain(..MOST_ACCEPTED / 2);
                }
                self.accepted.push(now);
            }
        }
        self.accepted.binary_search(&now).is_ok()
    }
}

pub(super) struct Breakpoints {
    entries: BTreeMap<BreakpointId, Entry>,
    last_id: BreakpointId,
    /// Whether any bank has a breakpoint at each address.
    is_marked: Vec<bool>,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self {
            entries: BTreeMap::new(),
            last_id: 0,
            is_marked: vec![false; ADDRESS_SPACE],
        }
    }
}

impl Breakpoints {
    pub fn add(&mut self, breakpoint: Breakpoint) -> BreakpointId {
        self.last_id += 1;
        let entry = Entry {
            breakpoint,
            hits: 0,
            counted_until: None,
            accepted: Vec::new(),
        };
        self.entries.insert(self.last_id, entry);
        self.mark_addresses();
        self.last_id
    }

    pub fn remove(&mut self, id: BreakpointId) {
        self.entries.remove(&id);
        self.mark_addresses();
    }

    fn mark_addresses(&mut self) {
        self.is_marked.fill(false);
        for entry in self.entries.values() {
            if let Trigger::Code(addresses) = &entry.breakpoint.trigger {
                addresses
                    .iter()
                    .for_each(|at| self.is_marked[usize::from(at.value)] = true);
            }
        }
    }

    /// The run is going to take another course from `now` on.
    pub fn forget_after(&mut self, now: u64) {
        for entry in self.entries.values_mut() {
            entry.counted_until = entry.counted_until.min(Some(now));
            entry.accepted.retain(|&time| time <= now);
        }
    }

    /// Has a machine's runs end wherever one of these might be hit.
    pub fn arm(&self, spectrum: &mut Spectrum) {
        for entry in self.entries.values() {
            match &entry.breakpoint.trigger {
                Trigger::Code(addresses) => {
                    addresses
                        .iter()
                        .for_each(|&at| spectrum.set_breakpoint_at(at, true));
                }
                Trigger::Data(span, kinds) => {
                    for &kind in kinds {
                        spectrum.set_watchpoint_at(span.start, span.length.into(), kind, true);
                    }
                }
            }
        }
    }

    pub fn may_be_at(&self, pc: u16) -> bool {
        self.is_marked[usize::from(pc)]
    }

    /// Those to stop for: the watchpoints that an access has hit, or with none the breakpoints at
    /// PC. Log messages go to `log`, which is `None` while the past is being searched.
    pub fn hit(
        &mut self,
        spectrum: &Spectrum,
        access: Option<&Access>,
        program: &Program,
        mut log: Option<&mut Vec<String>>,
    ) -> Vec<BreakpointId> {
        let mut stops = Vec::new();
        for (&id, entry) in &mut self.entries {
            if !entry.breakpoint.is_triggered(spectrum, access) {
                continue;
            }
            let condition = entry.breakpoint.condition.as_deref();
            match condition.map(|text| (text, program.evaluate(text, spectrum))) {
                Some((_, Ok(value))) if value.number == 0 => continue,
                Some((text, Err(error))) => {
                    if let Some(log) = &mut log {
                        log.push(format!("cannot tell whether `{text}` holds: {error}"));
                    }
                    stops.push(id);
                    continue;
                }
                _ => {}
            }
            if !entry.is_due(spectrum.tstates(), log.is_some()) {
                continue;
            }
            match (&entry.breakpoint.log_message, &mut log) {
                (None, _) => stops.push(id),
                (Some(_), None) => {}
                (Some(message), Some(log)) => {
                    let text = interpolate(message, |text, hexadecimal| {
                        let number = program.evaluate(text, spectrum)?.number;
                        Ok(if hexadecimal {
                            format!("{number:#04X}")
                        } else {
                            number.to_string()
                        })
                    });
                    log.push(text.unwrap_or_else(|error| format!("{message}: {error}")));
                }
            }
        }
        stops
    }
}
