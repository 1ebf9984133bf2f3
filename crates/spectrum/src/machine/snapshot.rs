//! The machine to and from a snapshot.

use zxkit_z80_emu::Cpu;
use zxkit_zx_model::memory::RAM_START;
use zxkit_zx_model::port::BORDER_BITS;
use zxkit_zx_model::{Page, Paging};
use zxkit_zx_tape::{BankedSnapshot, Registers, Snapshot};

use super::Spectrum;
use crate::Error;

const HALT: u8 = 0x76;

impl Spectrum {
    /// Takes on a snapshot's state, with its joystick, timings and board's issue. The clock moves on to
    /// the snapshot's place in a frame.
    ///
    /// The models may differ, so long as this one has the snapshot's memory. A 48K's snapshot
    /// puts a 128K in 48 BASIC, with its paging unlocked.
    pub fn restore(&mut self, snapshot: &BankedSnapshot) -> Result<(), Error> {
        let paging = self.paging_for(snapshot)?;
        self.restore_cpu(&snapshot.registers, snapshot.tstates);
        let (board, clock) = (&mut *self.board, self.cpu.clock);
        for &bank in snapshot.model.banks() {
            if let Some(memory) = board.memory.page_mut(Page::Ram(bank)) {
                *memory = *snapshot.bank(bank);
            }
        }
        board.set_paging(paging, clock);
        board.write_ula(snapshot.border & BORDER_BITS | snapshot.speaker_bits, clock);
        if board.model().is_128k() {
            board.sound.set_ay(snapshot.ay, clock);
        }
        board.ula.issue2 = snapshot.issue2;
        board.ula.set_late(snapshot.late_timings);
        board.keyboard.interface = snapshot.joystick;

        self.cpu.registers.memptr = snapshot.memptr;
        self.cpu.set_flags_computed(snapshot.flags_computed);
        self.after_ei_at = snapshot.after_ei.then_some(clock);
        if snapshot.halted {
            // Fuse leaves PC on the `halt`, and some other emulators put it after.
            let pc = snapshot.registers.pc;
            self.jump(pc.wrapping_add((self.peek(pc) == HALT).into()));
            self.cpu.halted = true;
        }
        Ok(())
    }

    /// The paging that gives this machine a snapshot's arrangement.
    fn paging_for(&self, snapshot: &BankedSnapshot) -> Result<Paging, Error> {
        let (needed, actual) = (snapshot.model, self.model());
        let (mut paging, basic) = (snapshot.paging, actual.basic_paging());
        if needed.is_128k() && !actual.is_128k() || paging.is_all_ram() && !actual.is_plus3() {
            return Err(Error::WrongModel { needed, actual });
        }
        if !needed.is_128k() {
            paging = basic;
        } else if !needed.is_plus3() && paging.main & Paging::ROM_LOW != 0 {
            paging.plus3 = basic.plus3;
        }
        Ok(paging)
    }

    /// Takes on a 48K snapshot's registers, border and memory, which goes to the banks in view.
    /// The clock moves on to the snapshot's place in a frame.
    pub fn load_snapshot(&mut self, snapshot: &Snapshot) {
        self.restore_cpu(&snapshot.registers, snapshot.tstates);
        self.write(RAM_START, &snapshot.ram[..]);
        self.board
            .write_ula(snapshot.border & BORDER_BITS, self.cpu.clock);
    }

    fn restore_cpu(&mut self, from: &Registers, tstates: u32) {
        let board = &mut *self.board;
        board.ula.catch_up_beam(&mut board.memory, self.cpu.clock);
        let frame = board.ula.timing().frame;
        let frame_start = self.cpu.clock.next_multiple_of(frame);
        board.ula.start_frame(frame_start, board.ula.is_late());
        self.cpu = Cpu::new();
        self.cpu.clock = frame_start + u64::from(tstates) % frame;
        self.after_ei_at = None;
        self.stand_in.basic_ended = false;

        let to = &mut self.cpu.registers;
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
    }

    /// The present state.
    pub fn banked_snapshot(&self) -> BankedSnapshot {
        let (from, ula) = (&self.cpu.registers, &self.board.ula);
        let mut snapshot = BankedSnapshot::new(self.model());
        snapshot.registers = Registers {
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
        };
        for &bank in self.model().banks() {
            if let Some(memory) = self.bank(bank) {
                *snapshot.bank_mut(bank) = *memory;
            }
        }
        (snapshot.paging, snapshot.ay) = (self.paging(), self.ay());
        (snapshot.border, snapshot.speaker_bits) = (ula.border(), ula.output() & !BORDER_BITS);
        snapshot.tstates = (self.cpu.clock % ula.timing().frame) as u32;
        (snapshot.halted, snapshot.memptr) = (self.cpu.halted, from.memptr);
        snapshot.after_ei = from.iff1 && !self.accepts_interrupt();
        snapshot.late_timings = ula.is_late();
        snapshot.flags_computed = self.cpu.q() != 0;
        (snapshot.issue2, snapshot.joystick) = (ula.issue2, self.joystick_interface());
        snapshot
    }

    /// The registers, the border and the RAM that is in view. If the CPU is halted, PC is put
    /// back on the `halt`.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::from(&self.banked_snapshot())
    }
}
