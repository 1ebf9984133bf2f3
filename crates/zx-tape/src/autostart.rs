//! The data of a tape that starts by itself. Its code is in `z80src/lib/loader`.
//!
//! The tape opens with the program `10 LOAD "" CODE`, which that same command skips if it is
//! typed. Either way the next block lands on the system variables, and points BASIC at the text
//! `:RANDOMIZE USR 23850`, where it goes on when the `LOAD` ends.

use zxkit_zx_model::Model;
use zxkit_zx_model::memory::RAM_START;
use zxkit_zx_model::screen::{self, PIXEL_BYTES, pixel_offset};
use zxkit_zx_model::{sysvar, token};

use crate::{Block, Header, Snapshot, basic};

/// Where the loader's code is loaded and entered.
pub const LOADER_START: u16 = 23850;
/// BASIC's work space while it calls the loader: between the text and the code.
const WORK_SPACE: u16 = 23780;

/// To Sinclair's ROM these two bytes say that the printer's line is full, which is harmless.
/// OpenSE keeps its `ON ERR` line there, and with any others it would swallow a loading error.
const FULL_PRINTER_LINE: [u8; 2] = [1, 0xFF];

/// The bytes of a screen: 6,144 of pixels, then 768 of attributes.
pub const SCREEN_BYTES: usize = screen::BYTES;

/// The four blocks that start `loader`, which was assembled for [`LOADER_START`]. Its
/// [`crc`] is put after it, high byte first, so that the CRC of the two together is zero.
pub fn bootstrap(name: &str, loader: &[u8]) -> Vec<Block> {
    let command = [
        &[b':', token::RANDOMIZE, token::USR],
        &token::number(LOADER_START)[..],
        &[token::ENTER, sysvar::END_MARK],
    ];
    let mut machine = Snapshot::booted();
    machine.load(sysvar::PROGRAM, &command.concat());
    machine.load(sysvar::CH_ADD, &sysvar::PROGRAM.to_le_bytes());
    for variable in [sysvar::WORKSP, sysvar::STKBOT, sysvar::STKEND] {
        machine.load(variable, &WORK_SPACE.to_le_bytes());
    }
    machine.load(sysvar::P_POSN, &FULL_PRINTER_LINE);
    let in_ram = |address| usize::from(address - RAM_START);
    let variables = &machine.ram[in_ram(sysvar::CH_ADD)..in_ram(LOADER_START)];
    let code = [variables, loader, &crc(loader).to_be_bytes()].concat();

    let mut blocks = basic::one_line_program(name, &basic::LOAD_CODE).to_vec();
    blocks.push(Header::code(name, sysvar::CH_ADD, code.len() as u16).to_block());
    blocks.push(Block::standard(Block::DATA_FLAG, &code));
    blocks
}

/// A TZX block that tells an emulator which machine to choose.
pub fn hardware(model: Model) -> Block {
    const COMPUTERS: u8 = 0;
    const USES_IT: u8 = 1;
    let id = match model {
        Model::Spectrum128 => 3,
        Model::Plus2 => 4,
        Model::Plus2A | Model::Plus3 => 5,
        _ => 1,
    };
    Block::Hardware(vec![[COMPUTERS, id, USES_IT]])
}

/// CRC-16 with the polynomial 0x1021, starting from 0xFFFF.
pub fn crc(bytes: &[u8]) -> u16 {
    let shift = |crc: u16, _| crc << 1 ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
    let add = |crc: u16, &byte: &u8| (0..8).fold(crc ^ u16::from(byte) << 8, shift);
    bytes.iter().fold(0xFFFF, add)
}

/// A screen's pixels column by column, then its attributes. That packs better, because bytes
/// that touch in the picture become neighbours.
pub fn by_columns(screen: &[u8; SCREEN_BYTES]) -> Vec<u8> {
    let pixels = (0..PIXEL_BYTES).map(|index| screen[pixel_offset(index / 192, index % 192)]);
    pixels
        .chain(screen[PIXEL_BYTES..].iter().copied())
        .collect()
}

/// The colour that most of a screen's edge has, which suits its border.
pub fn edge_colour(screen: &[u8; SCREEN_BYTES]) -> u8 {
    let mut counts = [0; 8];
    for (x, y) in (0..256).flat_map(|x| (0..192).map(move |y| (x, y))) {
        if x == 0 || x == 255 || y == 0 || y == 191 {
            let attribute = screen[PIXEL_BYTES + y / 8 * 32 + x / 8];
            let is_ink = screen[pixel_offset(x / 8, y)] << (x % 8) & 0x80 != 0;
            counts[usize::from(if is_ink { attribute } else { attribute >> 3 } & 7)] += 1;
        }
    }
    (0..8)
        .max_by_key(|&colour| counts[usize::from(colour)])
        .unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crc_is_ccitt_false() {
        assert_eq!(crc(b"123456789"), 0x29B1);
        assert_eq!(crc(b"123456789\x29\xB1"), 0);
    }

    #[test]
    fn the_edge_colour_follows_pixels_and_ignores_the_middle() {
        let mut screen = [0xFF; SCREEN_BYTES];
        screen[PIXEL_BYTES..].fill(0x0C);
        screen[PIXEL_BYTES + 64..SCREEN_BYTES - 256].fill(0x0A);
        assert_eq!(edge_colour(&screen), 4);
        screen[..PIXEL_BYTES].fill(0);
        assert_eq!(edge_colour(&screen), 1);
    }
}
