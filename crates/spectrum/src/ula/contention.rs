//! Each model's wait states, worked out once as tables.

use std::sync::OnceLock;

use zxkit_zx_model::Model;

/// T-states in an opcode fetch, which is all that a halted CPU does.
pub(crate) const FETCH_TSTATES: u64 = 4;

pub(crate) struct Contention {
    /// The wait states of a contended cycle, by the time at which it starts. Contention is over
    /// before 65,536, so a time below a 16-bit limit needs no other check of its range.
    pub delays: [u8; 1 << 16],
    /// The first of the four moments at which a CPU halted in contended memory can begin its last
    /// fetch before the paper. A program spends most frames so.
    pub halt_approach: u64,
    /// For each of those moments, the fetches and the wait states that take it past the paper.
    pub halt_crossings: [(u64, u64); FETCH_TSTATES as usize],
}

impl Contention {
    pub fn of(model: Model) -> &'static Self {
        static TABLES: [OnceLock<Box<Contention>>; Model::ALL.len()] =
            [const { OnceLock::new() }; Model::ALL.len()];
        TABLES[model as usize].get_or_init(|| Box::new(Self::new(model)))
    }

    fn new(model: Model) -> Self {
        let timing = model.timing();
        let delays = std::array::from_fn(|time| timing.contention(time as u64));
        let halt_approach = timing.first_contended - FETCH_TSTATES;
        let halt_crossings = std::array::from_fn(|phase| {
            let (mut time, mut fetches, mut waits) = (halt_approach + phase as u64, 0, 0);
            while time < timing.contention_end() {
                let delay = u64::from(delays[time as usize]);
                (fetches, waits) = (fetches + 1, waits + delay);
                time += delay + FETCH_TSTATES;
            }
            (fetches, waits)
        });
        Self {
            delays,
            halt_approach,
            halt_crossings,
        }
    }
}
