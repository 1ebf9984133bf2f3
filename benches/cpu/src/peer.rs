//! z80emu as a CP/M machine, run in its fastest way: one long `execute_with_limit`, which only
//! a system call breaks out of.

use std::num::NonZeroU16;

use z80emu::host::TsCounter;
use z80emu::{Cpu, Io, Memory, StkReg16, Z80NMOS};

use crate::Outcome;

const BDOS: u16 = 0xFE00;
/// `out (n),a`, which stands at [`BDOS`] to end the run.
const OUT: u8 = 0xD3;
const OUT_TSTATES: i32 = 11;

struct Ram([u8; 0x10000]);

impl Io for Ram {
    type Timestamp = i32;
    type WrIoBreak = ();
    type RetiBreak = ();

    fn write_io(&mut self, _: u16, _: u8, _: i32) -> (Option<()>, Option<NonZeroU16>) {
        (Some(()), None)
    }
}

impl Memory for Ram {
    type Timestamp = i32;

    #[inline(always)]
    fn read_debug(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    #[inline(always)]
    fn write_mem(&mut self, address: u16, value: u8, _: i32) {
        self.0[usize::from(address)] = value;
    }
}

pub fn run(program: &[u8], tstates: u64) -> Outcome {
    let mut ram = Box::new(Ram([0; 0x10000]));
    ram.0[0x100..][..program.len()].copy_from_slice(program);
    ram.0[5..8].copy_from_slice(&[0xC3, BDOS as u8, (BDOS >> 8) as u8]);
    ram.0[usize::from(BDOS)] = OUT;
    let mut cpu = Z80NMOS::default();
    cpu.reset();
    cpu.set_pc(0x100);
    let mut clock = TsCounter::<i32>::default();
    let mut output = Vec::new();
    while cpu
        .execute_with_limit(&mut *ram, &mut clock, tstates as i32)
        .is_err()
    {
        let argument = cpu.get_reg16(StkReg16::DE);
        match cpu.get_reg16(StkReg16::BC) as u8 {
            2 => output.push(argument as u8),
            _ => output.extend(
                ram.0[argument.into()..]
                    .iter()
                    .take_while(|&&byte| byte != b'$'),
            ),
        }
        // Return in no time, as zxkit's machine does.
        clock.0.0 -= OUT_TSTATES;
        let sp = cpu.get_sp();
        cpu.set_pc(ram.read_mem16(sp, 0));
        cpu.set_sp(sp + 2);
    }
    Outcome {
        tstates: clock.0.0 as u64,
        pc: cpu.get_pc(),
        hl: cpu.get_reg16(StkReg16::HL),
        output,
    }
}
