//! Enough of CP/M to run a console program such as ZEXALL: 64K of RAM and the console calls.

use std::collections::VecDeque;

use crate::{Bus, Cpu};

const WARM_BOOT: u16 = 0x0000;
const BDOS_ENTRY: u16 = 0x0005;
const PROGRAM_START: u16 = 0x0100;
/// Where the jump at [`BDOS_ENTRY`] leads. Programs read it to find the top of their memory.
const BDOS: u16 = 0xFE00;
const BIOS_WARM_BOOT: u16 = 0xFF03;
const JUMP: u8 = 0xC3;
const END_OF_FILE: u8 = 0x1A;
const VERSION_2_2: u16 = 0x22;

/// Why a CP/M program cannot be run, or run further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no program.
    #[error("the program is empty")]
    Empty,
    /// The program does not fit below the system.
    #[error("the program is {0} bytes, but CP/M has room for {room}", room = BDOS - PROGRAM_START - 2)]
    TooLarge(usize),
    /// The program made a call beyond the console.
    #[error(
        "the program calls BDOS function {function} (returning to {caller:#06X}), but only the console functions 0 to 2, 6 and 9 to 12 are provided"
    )]
    UnsupportedCall {
        /// The function number, from C.
        function: u8,
        /// The return address.
        caller: u16,
    },
    /// The program jumped into the system.
    #[error(
        "the program jumps to {0:#06X}, inside CP/M; only calls through address 5 are provided"
    )]
    SystemJump(u16),
    /// The string given to function 9 has no end.
    #[error("the string at {0:#06X} has no closing $")]
    EndlessString(u16),
    /// The program halted, and nothing interrupts it.
    #[error("the program halts at {0:#06X}, and nothing can wake it")]
    Halted(u16),
    /// The program goes on reading after it has been given the end-of-file character.
    #[error("the program waits for more console input than it was given")]
    InputExhausted,
}

#[derive(Clone)]
struct Ram([u8; 0x10000]);

impl Bus for Ram {
    #[inline(always)]
    fn read(&mut self, address: u16, clock: &mut u64) -> u8 {
        *clock += 3;
        self.0[usize::from(address)]
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8, clock: &mut u64) {
        *clock += 3;
        self.0[usize::from(address)] = value;
    }

    #[inline(always)]
    fn stops_at(&self, address: u16) -> bool {
        address >= BDOS
    }
}

/// A bare Z80 running one `.com` program. System calls take no emulated time.
#[derive(Clone)]
pub struct Machine {
    cpu: Cpu,
    ram: Box<Ram>,
    input: VecDeque<u8>,
    input_ended: bool,
    output: Vec<u8>,
}

impl Machine {
    /// Loads a program at 0x0100.
    pub fn new(program: &[u8]) -> Result<Self, Error> {
        if program.is_empty() {
            return Err(Error::Empty);
        }
        let mut ram = Box::new(Ram([0; 0x10000]));
        let stack = BDOS - 2;
        ram.0[usize::from(PROGRAM_START)..usize::from(stack)]
            .get_mut(..program.len())
            .ok_or(Error::TooLarge(program.len()))?
            .copy_from_slice(program);
        for (entry, target) in [(WARM_BOOT, BIOS_WARM_BOOT), (BDOS_ENTRY, BDOS)] {
            let [low, high] = target.to_le_bytes();
            ram.0[usize::from(entry)..][..3].copy_from_slice(&[JUMP, low, high]);
        }
        let mut cpu = Cpu::new();
        cpu.registers.pc = PROGRAM_START;
        cpu.registers.sp = stack; // holds 0, so that `ret` ends the program
        Ok(Self {
            cpu,
            ram,
            input: VecDeque::new(),
            input_ended: false,
            output: Vec::new(),
        })
    }

    /// Queues console input.
    pub fn type_input(&mut self, bytes: &[u8]) {
        self.input.extend(bytes);
        self.input_ended = false;
    }

    /// Runs for `tstates` more, and says whether the program has ended.
    pub fn run(&mut self, tstates: u64) -> Result<bool, Error> {
        let deadline = self.cpu.clock.saturating_add(tstates);
        loop {
            match self.cpu.registers.pc {
                pc if self.cpu.halted => return Err(Error::Halted(pc.wrapping_sub(1))),
                BIOS_WARM_BOOT => return Ok(true),
                _ if self.cpu.clock >= deadline => return Ok(false),
                BDOS => self.system_call()?,
                pc @ BDOS.. => return Err(Error::SystemJump(pc)),
                _ => self.cpu.run(&mut *self.ram, deadline),
            }
        }
    }

    /// What the program has printed since this was last called.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.output)
    }

    /// The CPU, for its registers and clock.
    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    fn byte(&mut self, address: u16) -> &mut u8 {
        &mut self.ram.0[usize::from(address)]
    }

    fn system_call(&mut self) -> Result<(), Error> {
        let registers = self.cpu.registers;
        let sp = registers.sp;
        let caller = u16::from_le_bytes([*self.byte(sp), *self.byte(sp.wrapping_add(1))]);
        let mut result = 0;
        match registers.c {
            0 => {
                self.cpu.jump(BIOS_WARM_BOOT);
                return Ok(());
            }
            1 => result = self.read_and_echo()?.into(),
            6 if registers.e == 0xFF => result = self.input.pop_front().unwrap_or(0).into(),
            2 | 6 => self.output.push(registers.e),
            9 => self.print_string(registers.de())?,
            10 => self.read_line(registers.de())?,
            11 => result = if self.input.is_empty() { 0 } else { 0xFF },
            12 => result = VERSION_2_2,
            function => return Err(Error::UnsupportedCall { function, caller }),
        }
        if caller == BDOS {
            // It would come straight back, and with no time passing no limit would end that.
            return Err(Error::SystemJump(caller));
        }
        let registers = &mut self.cpu.registers;
        registers.set_hl(result);
        (registers.a, registers.b) = (registers.l, registers.h);
        registers.sp = sp.wrapping_add(2);
        registers.pc = caller;
        Ok(())
    }

    fn print_string(&mut self, start: u16) -> Result<(), Error> {
        let (before, after) = self.ram.0.split_at(start.into());
        let text = after.iter().chain(before);
        let length = text.clone().position(|&byte| byte == b'$');
        let length = length.ok_or(Error::EndlessString(start))?;
        self.output.extend(text.take(length));
        Ok(())
    }

    fn read_and_echo(&mut self) -> Result<u8, Error> {
        match self.input.pop_front() {
            Some(byte) => {
                self.output.push(byte);
                Ok(byte)
            }
            None if std::mem::replace(&mut self.input_ended, true) => Err(Error::InputExhausted),
            None => Ok(END_OF_FILE),
        }
    }

    /// The buffer holds its size, then the count of characters, then the characters.
    fn read_line(&mut self, buffer: u16) -> Result<(), Error> {
        let mut count = 0;
        while count < *self.byte(buffer) {
            match self.read_and_echo()? {
                b'\r' | b'\n' | END_OF_FILE => break,
                byte => *self.byte(buffer.wrapping_add(2 + u16::from(count))) = byte,
            }
            count += 1;
        }
        *self.byte(buffer.wrapping_add(1)) = count;
        Ok(())
    }
}
