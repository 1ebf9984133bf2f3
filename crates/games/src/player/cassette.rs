//! A tape recorder that stands in for the ROM's routines, as emulators' traps do.

use std::collections::VecDeque;

use zxkit_spectrum::Spectrum;
use zxkit_zx_model::rom::{LD_BYTES_BODY, SA_BYTES_BODY};

const CARRY: u8 = 1;

/// Blocks on tape, each with its flag byte first. Saving adds to them, and loading takes the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cassette(pub VecDeque<Vec<u8>>);

impl Cassette {
    /// Where the games enter the ROM.
    pub(super) const ENTRIES: [u16; 2] = [SA_BYTES_BODY, LD_BYTES_BODY];

    /// Does what the routine at which the machine has stopped would do, and returns from it.
    pub(super) fn serve(&mut self, machine: &mut Spectrum) {
        let registers = machine.registers();
        let (start, length) = (registers.ix(), usize::from(registers.de()));
        let loaded = if registers.pc == SA_BYTES_BODY {
            let bytes = &machine.memory()[usize::from(start)..][..length];
            self.0.push_back([&[registers.a], bytes].concat());
            true
        } else {
            let flag = registers.af_alt.to_be_bytes()[0];
            let block = self.0.pop_front().unwrap_or_default();
            let bytes = block.strip_prefix(&[flag]).unwrap_or_default();
            machine.write(start, &bytes[..length.min(bytes.len())]);
            bytes.len() == length
        };
        let caller = machine.peek_word(machine.registers().sp);
        let registers = machine.registers_mut();
        registers.sp += 2;
        registers.f = if loaded { CARRY } else { 0 };
        machine.jump(caller);
    }
}
