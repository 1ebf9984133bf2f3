//! Getting from one instruction to the next.
//!
//! Each opcode has a handler of its own: the decoder, called with that opcode as a constant and
//! inlined, so that only straight-line code is left. A handler ends by fetching the next opcode
//! and calling its handler. The compiler makes that call a jump, and PC and the clock, being
//! arguments, stay in host registers. This is much faster than a loop around a `match`.
//!
//! Rust does not promise that jump. So a chain of handlers lasts only [`SLICE`] T-states, which
//! bounds the stack in builds where it stays a call.
//!
//! WebAssembly has no such jump, so there the opcodes with no prefix do get a loop around a `match`.

use std::marker::PhantomData;

use super::{Core, HALT, Index, base};
use crate::{Bus, Cpu};

const SLICE: u64 = if cfg!(debug_assertions) { 64 } else { 4096 };

const IS_WASM: bool = cfg!(target_family = "wasm");

const SCF: u8 = 0x37;
const CCF: u8 = 0x3F;
const PREFIX_BITS: u8 = 0xCB;
const PREFIX_IX: u8 = 0xDD;
const PREFIX_EXTENDED: u8 = 0xED;
const PREFIX_IY: u8 = 0xFD;

/// The arguments are the fields of a [`Core`].
type Handler<B> = fn(&mut Cpu, &mut B, u16, u64, u64);

/// The handlers for all 256 opcodes.
macro_rules! table {
    ($handler:ident) => {
        table!($handler, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($handler:ident, $($high:literal)*) => {
        [$(table!($handler, $high: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*]
    };
    ($handler:ident, $high:literal: $($low:literal)*) => {
        [$($handler::<B, { $high * 16 + $low }> as Handler<B>),*]
    };
}

/// Calls `$core.unprefixed`, with the value of `$opcode` as its constant.
macro_rules! switch {
    ($core:ident, $opcode:ident) => {
        switch!($core, $opcode, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($core:ident, $opcode:ident, $($high:literal)*) => {
        switch!($core, $opcode; $($high: [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15])*)
    };
    ($core:ident, $opcode:ident; $($high:literal: [$($low:literal)*])*) => {
        match $opcode {
            $($(opcode if opcode == $high * 16 + $low => $core.unprefixed::<{ $high * 16 + $low }>(),)*)*
            _ => false,
        }
    };
}

type Table<B> = [[Handler<B>; 16]; 16];

struct Tables<B>(PhantomData<B>);

impl<B: Bus> Tables<B> {
    const PLAIN: Table<B> = table!(plain);
    const BITS: Table<B> = table!(bits);
    const EXTENDED: Table<B> = table!(extended);
    const IX: Table<B> = table!(with_ix);
    const IY: Table<B> = table!(with_iy);
}

/// Does the work of [`Cpu::run`] for a CPU that is not halted.
#[inline]
pub(crate) fn run<B: Bus>(cpu: &mut Cpu, bus: &mut B, deadline: u64) {
    loop {
        cpu.slice_end = if IS_WASM {
            0
        } else {
            deadline.min(cpu.clock + SLICE)
        };
        let pending = cpu.pending_opcode.take();
        let mut core = Core::new(cpu, bus);
        let opcode = pending.unwrap_or_else(|| core.fetch());
        if const { IS_WASM } {
            core.switch(opcode, deadline);
        } else {
            core.dispatch(&Tables::PLAIN, opcode);
        }
        let stopped = || cpu.pending_opcode.is_none() && bus.stops_at(cpu.registers.pc);
        if cpu.clock >= deadline || cpu.halted || stopped() {
            return;
        }
    }
}

impl<B: Bus> Core<'_, B> {
    #[inline(always)]
    fn dispatch(self, table: &Table<B>, opcode: u8) {
        let handler = table.as_flattened()[usize::from(opcode)];
        handler(self.cpu, self.bus, self.pc, self.clock, self.fetches);
    }

    #[inline(always)]
    fn fetch_and_dispatch(mut self, table: &Table<B>) {
        let opcode = self.fetch();
        self.dispatch(table, opcode);
    }

    #[inline(always)]
    fn next_instruction(self) {
        if self.clock >= self.cpu.slice_end || self.bus.stops_at(self.pc) {
            leave(self.cpu, self.bus, self.pc, self.clock, self.fetches);
        } else {
            self.fetch_and_dispatch(&Tables::PLAIN);
        }
    }

    /// Runs to the deadline, or through the first instruction that needs a handler.
    #[inline(always)]
    fn switch(mut self, mut opcode: u8, deadline: u64) {
        while switch!(self, opcode) {
            if self.clock >= deadline || self.bus.stops_at(self.pc) {
                return self.finish();
            }
            opcode = self.fetch();
        }
        self.dispatch(&Tables::PLAIN, opcode);
    }

    /// Executes an opcode, unless it needs a handler, and says whether it did.
    #[inline(always)]
    fn unprefixed<const OPCODE: u8>(&mut self) -> bool {
        let is_special = const {
            matches!(
                OPCODE,
                HALT | PREFIX_BITS | PREFIX_EXTENDED | PREFIX_IX | PREFIX_IY
            )
        };
        if !is_special {
            self.base(OPCODE, Index::Hl);
        }
        !is_special
    }

    /// Executes what follows an index prefix.
    #[inline(always)]
    fn indexed<const OPCODE: u8>(mut self, index: Index) {
        if const { OPCODE == PREFIX_BITS } {
            self.indexed_bits(index);
            self.next_instruction();
        } else if const { base::mentions_hl(OPCODE) } {
            self.base(OPCODE, index);
            self.next_instruction();
        } else if matches!(OPCODE, PREFIX_IX | PREFIX_IY) && self.clock >= self.cpu.slice_end {
            // Prefixes can follow each other for ever, so the deadline has to cut in.
            self.cpu.pending_opcode = Some(OPCODE);
            self.finish();
        } else {
            // `scf` and `ccf` look past the prefix, at the instruction before it.
            if matches!(OPCODE, SCF | CCF) && self.cpu.flags_computed_at + 2 == self.fetches {
                self.cpu.flags_computed_at += 1;
            }
            self.dispatch(&Tables::PLAIN, OPCODE);
        }
    }
}

#[cold]
#[inline(never)]
fn leave<B: Bus>(cpu: &mut Cpu, bus: &mut B, pc: u16, clock: u64, fetches: u64) {
    Core {
        cpu,
        bus,
        pc,
        clock,
        fetches,
    }
    .finish();
}

/// Defines generic handlers, in whose bodies `$core` is the [`Core`].
macro_rules! handlers {
    ($(fn $name:ident($core:pat) $body:block)*) => {$(
        #[inline(never)]
        fn $name<B: Bus, const OPCODE: u8>(cpu: &mut Cpu, bus: &mut B, pc: u16, clock: u64, fetches: u64) {
            let $core = Core { cpu, bus, pc, clock, fetches };
            $body
        }
    )*};
}

handlers! {
    fn plain(mut core) {
        match OPCODE {
            HALT => {
                core.cpu.halted = true;
                core.finish();
            }
            PREFIX_BITS => core.fetch_and_dispatch(&Tables::BITS),
            PREFIX_EXTENDED => core.fetch_and_dispatch(&Tables::EXTENDED),
            PREFIX_IX => core.fetch_and_dispatch(&Tables::IX),
            PREFIX_IY => core.fetch_and_dispatch(&Tables::IY),
            _ => {
                core.base(OPCODE, Index::Hl);
                core.next_instruction();
            }
        }
    }

    fn bits(mut core) {
        core.bits(OPCODE);
        core.next_instruction();
    }

    fn extended(mut core) {
        core.extended(OPCODE);
        core.next_instruction();
    }

    fn with_ix(core) {
        core.indexed::<OPCODE>(Index::Ix);
    }

    fn with_iy(core) {
        core.indexed::<OPCODE>(Index::Iy);
    }
}
