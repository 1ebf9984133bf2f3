//! When the ULA does what. Times are T-states since the interrupt.

/// The CPU's clock rate.
pub const TSTATES_PER_SECOND: u64 = 3_500_000;
/// From one interrupt to the next: 312 lines.
pub const TSTATES_PER_FRAME: u64 = 69_888;

pub(crate) const TSTATES_PER_LINE: usize = 224;
pub(crate) const INTERRUPT_TSTATES: u64 = 32;
/// When the beam draws the top left pixel of the paper.
pub(crate) const FIRST_PIXEL: usize = 14_336;

const FIRST_CONTENDED: usize = FIRST_PIXEL - 1;
const FIRST_FETCH: usize = FIRST_PIXEL + 2;
const PAPER_LINES: usize = 192;
const PAPER_TSTATES: usize = 128;
const LAST_CONTENDED: usize = FIRST_CONTENDED + PAPER_LINES * TSTATES_PER_LINE;

/// The ULA holds the CPU back until it has fetched two cells, which it does every 8 T-states.
static DELAYS: [u8; LAST_CONTENDED] = {
    let mut delays = [0; LAST_CONTENDED];
    let mut time = FIRST_CONTENDED;
    while time < LAST_CONTENDED {
        let across = (time - FIRST_CONTENDED) % TSTATES_PER_LINE;
        if across < PAPER_TSTATES {
            delays[time] = 6u8.saturating_sub(across as u8 % 8);
        }
        time += 1;
    }
    delays
};

/// The wait states of a contended cycle that starts at `time`.
#[inline(always)]
pub(crate) fn contention(time: u64) -> u64 {
    DELAYS.get(time as usize).map_or(0, |&delay| delay.into())
}

/// The four moments at which a CPU halted in contended memory can begin its last fetch before
/// the paper. A program spends most frames so, and the outcome is worth knowing in advance.
pub(crate) const HALT_APPROACH: u64 = FIRST_CONTENDED as u64 - 4;

/// For each of those moments, the fetches and the wait states that take it past the paper.
pub(crate) static HALT_CROSSINGS: [(u64, u64); 4] = {
    let mut crossings = [(0, 0); 4];
    let mut phase = 0;
    while phase < 4 {
        let mut time = HALT_APPROACH as usize + phase;
        while time < LAST_CONTENDED {
            crossings[phase].0 += 1;
            crossings[phase].1 += DELAYS[time] as u64;
            time += DELAYS[time] as usize + 4;
        }
        phase += 1;
    }
    crossings
};

/// Whether an address is in the 16K that the CPU shares with the ULA.
#[inline(always)]
pub(crate) fn is_contended(address: u16) -> bool {
    address & 0xC000 == 0x4000
}

/// Where the ULA is reading at `time`, if anywhere, as an offset into the screen.
pub(crate) fn ula_fetch(time: u64) -> Option<usize> {
    let time = (time as usize).checked_sub(FIRST_FETCH)?;
    let (line, across) = (time / TSTATES_PER_LINE, time % TSTATES_PER_LINE);
    if line >= PAPER_LINES || across >= PAPER_TSTATES || across % 8 >= 4 {
        return None;
    }
    let (bitmap, attribute) = crate::screen::cell_offsets(across / 8 * 2 + across % 8 / 2, line);
    Some(if across % 2 == 0 { bitmap } else { attribute })
}
