//! What the profiler found.

use std::fmt::{self, Write};

use super::{NodeId, Profiler, ROOT};

/// One routine's share of a [`Profile`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Routine {
    /// Its label.
    pub name: String,
    /// How often it was entered: by a call, an interrupt, or from another routine at its label.
    pub calls: u64,
    /// T-states in its own instructions.
    pub own: u64,
    /// T-states in it and in what it called, counted once in recursion, and without interrupts.
    pub inclusive: u64,
    /// The part of `own` lost to contention.
    pub contention: u64,
}

/// Where the time went. `Display` gives a table, and `{:.20}` only its first 20 routines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// Every routine that ran, by falling `own` time.
    pub routines: Vec<Routine>,
    /// All T-states.
    pub tstates: u64,
    /// Those lost to contention.
    pub contention: u64,
    /// Those spent waiting in `halt`.
    pub halted: u64,
    /// The most bytes that the stack held. SP pointed at a table to walk it does not count.
    pub deepest_stack: u16,
    /// SP at that moment.
    pub lowest_sp: u16,
    /// Each node's parent, routine name and own time.
    nodes: Vec<(NodeId, usize, u64)>,
    names: Vec<String>,
    addresses: Vec<(u64, u64)>,
}

impl Profiler {
    pub fn report(&self) -> Profile {
        let mut routines: Vec<Routine> = (self.routines.entries.iter())
            .map(|entry| Routine {
                name: entry.name.clone(),
                calls: entry.calls,
                own: 0,
                inclusive: 0,
                contention: 0,
            })
            .collect();
        let mut charged_for = vec![usize::MAX; routines.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            routines[node.routine as usize].own += node.tstates;
            routines[node.routine as usize].contention += node.contention;
            let mut ancestor = node;
            loop {
                let routine = ancestor.routine as usize;
                if std::mem::replace(&mut charged_for[routine], index) != index {
                    routines[routine].inclusive += node.tstates;
                }
                if ancestor.parent == ROOT {
                    break;
                }
                ancestor = &self.nodes[ancestor.parent as usize];
            }
        }
        let names = routines.iter().map(|r| r.name.clone()).collect();
        routines.retain(|routine| routine.inclusive > 0);
        routines.sort_by(|a, b| (b.own, &a.name).cmp(&(a.own, &b.name)));
        Profile {
            tstates: routines.iter().map(|routine| routine.own).sum(),
            contention: routines.iter().map(|routine| routine.contention).sum(),
            halted: self.halted,
            deepest_stack: self.stack.deepest,
            lowest_sp: self.stack.lowest,
            routines,
            nodes: (self.nodes.iter())
                .map(|node| (node.parent, node.routine as usize, node.tstates))
                .collect(),
            names,
            addresses: self.addresses.clone(),
        }
    }
}

impl Profile {
    /// How often the instruction at an address was executed.
    pub fn executions_at(&self, address: u16) -> u64 {
        self.addresses[usize::from(address)].0
    }

    /// The T-states spent in the instruction at an address.
    pub fn tstates_at(&self, address: u16) -> u64 {
        self.addresses[usize::from(address)].1
    }

    /// Lines of `caller;callee T-states`, as flame graph tools read them.
    pub fn folded(&self) -> String {
        let mut lines = Vec::new();
        for &(mut parent, routine, tstates) in self.nodes.iter().filter(|node| node.2 > 0) {
            let mut path = vec![self.names[routine].as_str()];
            while parent != ROOT {
                let (grandparent, routine, _) = self.nodes[parent as usize];
                path.push(&self.names[routine]);
                parent = grandparent;
            }
            path.reverse();
            lines.push((path.join(";"), tstates));
        }
        lines.sort();
        lines
            .iter()
            .fold(String::new(), |mut text, (path, tstates)| {
                let _ = writeln!(text, "{path} {tstates}");
                text
            })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |part: u64| 100.0 * part as f64 / self.tstates.max(1) as f64;
        writeln!(
            out,
            "{:>12} {:>6} {:>12} {:>6} {:>9} {:>9} {:>11}  routine",
            "own T", "%", "inclusive T", "%", "calls", "own/call", "contention"
        )?;
        let shown = out.precision().unwrap_or(usize::MAX);
        for routine in self.routines.iter().take(shown) {
            let each = routine.own.checked_div(routine.calls);
            writeln!(
                out,
                "{:>12} {:>6.1} {:>12} {:>6.1} {:>9} {:>9} {:>11}  {}",
                routine.own,
                percent(routine.own),
                routine.inclusive,
                percent(routine.inclusive),
                routine.calls,
                each.map_or("-".into(), |each| each.to_string()),
                routine.contention,
                routine.name
            )?;
        }
        if self.routines.len() > shown {
            writeln!(out, "and {} more", self.routines.len() - shown)?;
        }
        write!(
            out,
            "{} T-states, {} ({:.1}%) lost to contention, {} ({:.1}%) halted; deepest stack {} bytes",
            self.tstates,
            self.contention,
            percent(self.contention),
            self.halted,
            percent(self.halted),
            self.deepest_stack
        )?;
        if self.deepest_stack > 0 {
            write!(out, " (SP {:#06X})", self.lowest_sp)?;
        }
        Ok(())
    }
}
