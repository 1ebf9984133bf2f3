//! The CPU as its machine sees it: running, halting and interrupts.

use crate::execute::{self, Core};
use crate::{Bus, Registers, flag};

/// A stamp that no count of fetches reaches.
const NEVER: u64 = u64::MAX / 2;

const NMI_HANDLER: u16 = 0x0066;
const MODE_1_HANDLER: u16 = 0x0038;

/// A Zilog NMOS Z80.
#[derive(Clone, Debug)]
pub struct Cpu {
    /// The registers.
    pub registers: Registers,
    /// T-states so far.
    pub clock: u64,
    /// Waiting in a `halt`. PC is already past it.
    pub halted: bool,
    /// Opcode fetches so far. What lasts for one instruction only is stamped with this count and
    /// lapses at the next fetch, so no instruction spends time clearing it.
    pub(crate) fetches: u64,
    pub(crate) flags_computed_at: u64,
    pub(crate) interrupts_deferred_at: u64,
    pub(crate) iff2_read_at: u64,
    /// An opcode that is fetched but not yet executed.
    pub(crate) pending_opcode: Option<u8>,
    /// When the present chain of handlers must end.
    pub(crate) slice_end: u64,
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}

impl Cpu {
    /// A CPU just after power-on.
    pub fn new() -> Self {
        Self {
            registers: Registers {
                a: 0xFF,
                f: 0xFF,
                sp: 0xFFFF,
                af_alt: 0xFFFF,
                ..Registers::default()
            },
            clock: 0,
            halted: false,
            fetches: 0,
            flags_computed_at: NEVER,
            interrupts_deferred_at: NEVER,
            iff2_read_at: NEVER,
            pending_opcode: None,
            slice_end: 0,
        }
    }

    /// Executes one instruction, then more until the clock reaches `deadline`, a `halt` is
    /// executed, or [`Bus::stops_at`] the next one. A CPU that is already halted idles instead.
    pub fn run<B: Bus>(&mut self, bus: &mut B, deadline: u64) {
        if self.halted {
            self.idle(bus, deadline);
        } else {
            execute::run(self, bus, deadline);
        }
    }

    /// Executes one instruction, or one round of a repeating one.
    pub fn step<B: Bus>(&mut self, bus: &mut B) {
        self.run(bus, 0);
    }

    fn idle<B: Bus>(&mut self, bus: &mut B, deadline: u64) {
        loop {
            bus.fetch(self.registers.pc, &mut self.clock);
            self.refresh(1);
            if self.clock >= deadline {
                break;
            }
        }
    }

    /// Lets a halted CPU idle up to `deadline` in one go, for a machine that knows its bus adds
    /// no wait states at PC.
    pub fn skip_halt(&mut self, deadline: u64) {
        if self.halted {
            let rounds = deadline.saturating_sub(self.clock).div_ceil(4);
            self.clock += rounds * 4;
            self.refresh(rounds);
        }
    }

    fn refresh(&mut self, fetches: u64) {
        self.fetches += fetches;
        let r = self.registers.r;
        self.registers.r = r & 0x80 | r.wrapping_add(fetches as u8) & 0x7F;
    }

    /// Whether a maskable interrupt would be taken now: they are enabled, and this is not the
    /// moment just after an `ei` or a prefix.
    pub fn accepts_interrupt(&self) -> bool {
        self.registers.iff1
            && self.interrupts_deferred_at != self.fetches
            && self.pending_opcode.is_none()
    }

    /// Offers a maskable interrupt, with `data` on the bus, and says whether it was taken.
    /// In mode 0 `data` is executed as an opcode.
    pub fn interrupt<B: Bus>(&mut self, bus: &mut B, data: u8) -> bool {
        if !self.accepts_interrupt() {
            return false;
        }
        // On NMOS parts `ld a,i` and `ld a,r` see IFF2 after the interrupt has cleared it.
        if self.iff2_read_at == self.fetches {
            self.registers.f &= !flag::PV;
        }
        self.registers.iff1 = false;
        self.registers.iff2 = false;
        self.halted = false;
        self.refresh(1);
        if self.registers.im == 0 {
            self.clock += 6;
            self.pending_opcode = Some(data);
            self.step(bus);
            return true;
        }
        self.clock += 7;
        let vector = u16::from_be_bytes([self.registers.i, data]);
        let vectored = self.registers.im == 2;
        let mut core = Core::new(self, bus);
        core.call(MODE_1_HANDLER);
        if vectored {
            let handler = core.read_word(vector);
            core.jump(handler);
        }
        core.finish();
        true
    }

    /// Offers a non-maskable interrupt and says whether it was taken: only a run of prefixes
    /// holds one off.
    pub fn non_maskable_interrupt<B: Bus>(&mut self, bus: &mut B) -> bool {
        if self.pending_opcode.is_some() {
            return false;
        }
        self.registers.iff1 = false;
        self.halted = false;
        self.refresh(1);
        self.clock += 5;
        let mut core = Core::new(self, bus);
        core.call(NMI_HANDLER);
        core.finish();
        true
    }

    /// Sends the CPU to `address`, out of any `halt` or run of prefixes.
    pub fn jump(&mut self, address: u16) {
        self.registers.pc = address;
        self.halted = false;
        self.pending_opcode = None;
    }

    /// The Q latch: F if the last instruction computed flags, and otherwise 0.
    pub fn q(&self) -> u8 {
        if self.flags_computed_at == self.fetches {
            self.registers.f
        } else {
            0
        }
    }

    /// Says whether the last instruction is to count as having computed flags: see [`Self::q`].
    pub fn set_flags_computed(&mut self, computed: bool) {
        self.flags_computed_at = if computed { self.fetches } else { NEVER };
    }
}
