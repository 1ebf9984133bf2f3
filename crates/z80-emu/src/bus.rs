//! What the CPU is wired to.

/// Memory and ports, one method for each kind of machine cycle.
///
/// A method is called with `clock` at the start of its cycle, and advances it by the cycle's
/// length plus any wait states. For speed make the memory methods `#[inline(always)]` and
/// have them call nothing out of line, even rarely: a call makes every instruction save registers.
pub trait Bus {
    /// Reads memory: 3 T-states.
    fn read(&mut self, address: u16, clock: &mut u64) -> u8;

    /// Writes memory: 3 T-states.
    fn write(&mut self, address: u16, value: u8, clock: &mut u64);

    /// Fetches an opcode: 4 T-states.
    #[inline(always)]
    fn fetch(&mut self, address: u16, clock: &mut u64) -> u8 {
        let opcode = self.read(address, clock);
        *clock += 1;
        opcode
    }

    /// Spends `tstates` inside the CPU, with `address` left on the bus.
    #[inline(always)]
    fn idle(&mut self, _address: u16, tstates: u8, clock: &mut u64) {
        *clock += u64::from(tstates);
    }

    /// Reads a port: 4 T-states.
    #[inline(always)]
    fn input(&mut self, _port: u16, clock: &mut u64) -> u8 {
        *clock += 4;
        0xFF
    }

    /// Writes a port: 4 T-states.
    #[inline(always)]
    fn output(&mut self, _port: u16, _value: u8, clock: &mut u64) {
        *clock += 4;
    }

    /// Whether [`Cpu::run`](crate::Cpu::run) should return before the instruction at `address`.
    #[inline(always)]
    fn stops_at(&self, _address: u16) -> bool {
        false
    }

    /// Notes that a push, call or interrupt has brought the stack pointer down to `sp`.
    #[inline(always)]
    fn pushed(&mut self, _sp: u16) {}
}
