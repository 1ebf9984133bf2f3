//! The machine to and from a [`Snapshot`].

use zxkit_z80_emu::Cpu;
use zxkit_zx_tape::{Registers, Snapshot};

use super::Spectrum;
use crate::sysvars::RAM_START;
use crate::timing::TSTATES_PER_FRAME;

impl Spectrum {
    /// Takes on a snapshot's state. The clock moves on to the snapshot's place in a frame.
    pub fn load_snapshot(&mut self, snapshot: &Snapshot) {
        let frame_start = self.cpu.clock.next_multiple_of(TSTATES_PER_FRAME);
        self.board.frame_start = frame_start;
        self.cpu = Cpu::new();
        self.cpu.clock = frame_start + u64::from(snapshot.tstates) % TSTATES_PER_FRAME;
        self.basic_ended = false;

        let (from, to) = (&snapshot.registers, &mut self.cpu.registers);
        to.set_af(from.af);
        to.set_bc(from.bc);
        to.set_de(from.de);
        to.set_hl(from.hl);
        to.set_ix(from.ix);
        to.set_iy(from.iy);
        (to.af_alt, to.bc_alt) = (from.af_alt, from.bc_alt);
        (to.de_alt, to.hl_alt) = (from.de_alt, from.hl_alt);
        (to.sp, to.pc, to.i, to.r) = (from.sp, from.pc, from.i, from.r);
        (to.im, to.iff1, to.iff2) = (from.im, from.iff1, from.iff2);

        self.board.memory[RAM_START.into()..].copy_from_slice(&*snapshot.ram);
        self.board.write_ula(snapshot.border & 7, self.cpu.clock);
    }

    /// The present state. The formats cannot say "halted", so then PC is put back on the `halt`.
    pub fn snapshot(&self) -> Snapshot {
        let from = &self.cpu.registers;
        let mut snapshot = Snapshot {
            registers: Registers {
                af: from.af(),
                bc: from.bc(),
                de: from.de(),
                hl: from.hl(),
                af_alt: from.af_alt,
                bc_alt: from.bc_alt,
                de_alt: from.de_alt,
                hl_alt: from.hl_alt,
                ix: from.ix(),
                iy: from.iy(),
                sp: from.sp,
                pc: from.pc.wrapping_sub(self.cpu.halted.into()),
                i: from.i,
                r: from.r,
                im: from.im,
                iff1: from.iff1,
                iff2: from.iff2,
            },
            border: self.border(),
            tstates: (self.cpu.clock % TSTATES_PER_FRAME) as u32,
            ..Snapshot::default()
        };
        snapshot
            .ram
            .copy_from_slice(&self.board.memory[RAM_START.into()..]);
        snapshot
    }
}
