//! A T-state-exact Zilog NMOS Z80, generic over its bus.
//!
//! [`Cpu`] holds the [`Registers`] and a clock. Each machine cycle is one call on a [`Bus`], which
//! advances the clock and so can add wait states. Everything undocumented is there: flag bits 3
//! and 5, MEMPTR, the Q latch behind `scf` and `ccf`, and the flags of a block instruction that
//! is interrupted. [`cpm`] is the smallest machine that can be built from it.
//!
//! ```
//! use zxkit_z80_emu::{Bus, Cpu};
//!
//! struct Ram(Vec<u8>);
//!
//! impl Bus for Ram {
//!     fn read(&mut self, address: u16, clock: &mut u64) -> u8 {
//!         *clock += 3;
//!         self.0[usize::from(address)]
//!     }
//!     fn write(&mut self, address: u16, value: u8, clock: &mut u64) {
//!         *clock += 3;
//!         self.0[usize::from(address)] = value;
//!     }
//! }
//!
//! let mut ram = Ram(vec![0; 0x10000]);
//! ram.0[..4].copy_from_slice(&[0x3E, 21, 0x87, 0x76]); // ld a,21 : add a,a : halt
//! let mut cpu = Cpu::new();
//! cpu.run(&mut ram, 1000);
//! assert_eq!((cpu.registers.a, cpu.clock, cpu.halted), (42, 15, true));
//! ```

mod bus;
pub mod cpm;
mod cpu;
mod execute;
mod registers;

pub use bus::Bus;
pub use cpu::Cpu;
pub use registers::{Registers, flag};
