//! The ROM's routines that load and save a block, done at once.

use zxkit_z80_emu::{Cpu, Registers, flag};
use zxkit_zx_model::rom::{LD_BREAK, LD_BYTES_END, SA_BYTES_END, SA_FLAG};
use zxkit_zx_tape::{Block, Playback};

use crate::board::Board;
use crate::memory::Memory;

/// Where a ROM's routines can be cut short: those of the usual places that have the usual code.
pub(crate) fn traps(rom: &[u8]) -> impl Iterator<Item = u16> {
    const RET_NZ_CALL_LD_EDGE_1: &[u8] = &[0xC0, 0xCD, 0xE7, 0x05];
    const EX_AF: &[u8] = &[0x08];
    const RET: u8 = 0xC9;
    [
        (LD_BREAK, RET_NZ_CALL_LD_EDGE_1, LD_BYTES_END),
        (SA_FLAG, EX_AF, SA_BYTES_END),
    ]
    .into_iter()
    .filter(|&(trap, code, end)| {
        rom[trap.into()..].starts_with(code) && rom[usize::from(end)] == RET
    })
    .map(|(trap, ..)| trap)
}

/// Called where LD-BYTES waits for a signal. Says whether it loaded the block itself.
pub(crate) fn intercept_loader(cpu: &mut Cpu, board: &mut Board) -> bool {
    // The loop is entered with Z reset only to report BREAK.
    if !cpu.registers.zero() {
        return false;
    }
    if !board.deck.real_time
        && let Some(block) = board.deck.take_block(cpu.clock, Playback::take_rom_block)
    {
        let [flag_byte, flags] = cpu.registers.af_alt.to_be_bytes();
        let expected = (flags & flag::Z == 0).then_some(flag_byte);
        let verifying = flags & flag::C == 0;
        receive_block(
            &mut cpu.registers,
            &mut board.memory,
            &block,
            expected,
            verifying,
        );
        cpu.jump(LD_BYTES_END);
        return true;
    }
    board.deck.play(cpu.clock);
    false
}

/// Does to memory and the registers what LD-BYTES would on hearing `block`: IX is the
/// address and DE the length, and carry reports success.
pub(crate) fn receive_block(
    registers: &mut Registers,
    memory: &mut Memory,
    block: &[u8],
    flag_byte: Option<u8>,
    verifying: bool,
) {
    let mut bytes = block.iter().copied();
    let mut awaited_flag = flag_byte;
    let mut parity = 0;
    let (a, flags) = loop {
        let Some(byte) = bytes.next() else {
            // The routine times out while it waits for an edge.
            (registers.b, registers.l) = (0, 1);
            break (0, flag::Z | flag::H);
        };
        parity ^= byte;
        (registers.b, registers.h, registers.l) = (0xB0, parity, byte);
        let (address, left) = (registers.ix(), registers.de());
        if left == 0 {
            break (parity, parity_check_flags(parity));
        }
        let is_flag = awaited_flag.is_some();
        let wanted = awaited_flag
            .take()
            .or(verifying.then(|| memory.peek(address)));
        if let Some(wanted) = wanted.filter(|&wanted| wanted != byte) {
            break (wanted ^ byte, 0);
        }
        if !is_flag {
            memory.poke(address, byte);
            registers.set_ix(address.wrapping_add(1));
            registers.set_de(left - 1);
        }
    };
    (registers.a, registers.f, registers.c) = (a, flags, 1);
}

/// The flags of the `cp 1` that ends LD-BYTES.
fn parity_check_flags(parity: u8) -> u8 {
    let when = |condition, flags| if condition { flags } else { 0 };
    flag::N
        | parity.wrapping_sub(1) & flag::S
        | when(parity == 1, flag::Z)
        | when(parity & 0x0F == 0, flag::H)
        | when(parity == 0x80, flag::PV)
        | when(parity == 0, flag::C)
}

/// The block that SA-BYTES would save, leaving the registers as it does: A is the flag, IX the
/// address and DE the length.
pub(crate) fn send_block(registers: &mut Registers, memory: &Memory) -> Block {
    let (start, length) = (registers.ix(), registers.de());
    let contents: Vec<u8> = (0..length)
        .map(|offset| memory.peek(start.wrapping_add(offset)))
        .collect();
    let block = Block::standard(registers.a, &contents);
    registers.set_ix(start.wrapping_add(length).wrapping_add(1));
    registers.set_de(0xFFFF);
    registers.set_hl(0);
    registers.set_bc(0x000E);
    (registers.a, registers.f) = (0, flag::Z | flag::H | flag::C);
    (registers.iff1, registers.iff2) = (false, false);
    block
}
