//! A bus with no wait states that writes down every cycle.

use zxkit_z80_emu::Bus;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Fetch,
    Read,
    Write,
    /// One T-state.
    Idle,
    Input,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub start: u64,
    pub kind: Kind,
    pub address: u16,
    pub data: u8,
}

pub struct Recorder {
    pub memory: Vec<u8>,
    pub cycles: Vec<Cycle>,
    /// What ports read; by default, the high byte of their address.
    pub port_value: Option<u8>,
}

impl Recorder {
    pub fn new() -> Self {
        Self {
            memory: vec![0; 0x10000],
            cycles: Vec::new(),
            port_value: None,
        }
    }

    #[inline(never)]
    fn record(&mut self, kind: Kind, address: u16, data: u8, clock: &mut u64) -> u8 {
        self.cycles.push(Cycle {
            start: *clock,
            kind,
            address,
            data,
        });
        *clock += match kind {
            Kind::Idle => 1,
            Kind::Read | Kind::Write => 3,
            Kind::Fetch | Kind::Input | Kind::Output => 4,
        };
        data
    }
}

impl Bus for Recorder {
    #[inline(never)]
    fn fetch(&mut self, address: u16, clock: &mut u64) -> u8 {
        self.record(
            Kind::Fetch,
            address,
            self.memory[usize::from(address)],
            clock,
        )
    }

    #[inline(never)]
    fn read(&mut self, address: u16, clock: &mut u64) -> u8 {
        self.record(
            Kind::Read,
            address,
            self.memory[usize::from(address)],
            clock,
        )
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8, clock: &mut u64) {
        self.memory[usize::from(address)] = self.record(Kind::Write, address, value, clock);
    }

    #[inline(never)]
    fn idle(&mut self, address: u16, tstates: u8, clock: &mut u64) {
        for _ in 0..tstates {
            self.record(Kind::Idle, address, 0, clock);
        }
    }

    fn input(&mut self, port: u16, clock: &mut u64) -> u8 {
        let value = self.port_value.unwrap_or((port >> 8) as u8);
        self.record(Kind::Input, port, value, clock)
    }

    fn output(&mut self, port: u16, value: u8, clock: &mut u64) {
        self.record(Kind::Output, port, value, clock);
    }
}
