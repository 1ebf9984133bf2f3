//! Z80, versions 1 to 3: 30 bytes of registers, then either a 48K's RAM whole (version 1), or a
//! second header that names the machine and then RAM in pages.

mod read;
mod runs;
mod write;

pub(super) use read::read;
pub(super) use write::write;
use zxkit_zx_model::memory::DEFAULT_BANKS;
use zxkit_zx_model::{Bank, Model};

/// A version of the Z80 snapshot format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Z80Version {
    /// RAM in one piece.
    V1,
    /// RAM in pages.
    V2,
    /// Also the time within the frame.
    #[default]
    V3,
}

const HEADER_BYTES: usize = 30;
const FLAGS_OFFSET: usize = 12;
const COMPRESSED: u8 = 0x20;
const V1_END: [u8; 4] = [0x00, 0xED, 0xED, 0x00];

/// This byte has the interrupt mode, the board's issue and the kind of joystick.
const MODE_OFFSET: usize = 29;
const ISSUE_2: u8 = 0x04;
const JOYSTICK_SHIFT: u8 = 6;
const JOYSTICK_KEMPSTON: u8 = 1;
/// Before version 3 it always has the keys of the second Sinclair joystick.
const JOYSTICK_PROGRAMMABLE: u8 = 2;
const JOYSTICK_SINCLAIR_1: u8 = 3;
/// Those keys, in the bytes by which Fuse knows them.
const SINCLAIR_2_KEYS: [u8; 20] =
    *b"\x03\x0F\x03\x08\x03\x04\x03\x02\x03\x011\x002\x003\x004\x005\0";

/// Lengths of the second header, and places within it.
const V2_EXTRA_BYTES: usize = 23;
const V3_EXTRA_BYTES: usize = 54;
/// The last byte is then port 0x1FFD.
const PLUS3_EXTRA_BYTES: usize = 55;
const EXTRA_HARDWARE: usize = 2;
const EXTRA_PAGING: usize = 3;
const EXTRA_FLAGS: usize = 5;
const EXTRA_AY: usize = 6;
const EXTRA_CLOCK: usize = 23;
const EXTRA_MULTIFACE: usize = 28;
const EXTRA_ROM_FLAGS: usize = 29;
const EXTRA_JOYSTICK_KEYS: usize = 31;

const AY_IN_USE: u8 = 0x04;
const FULLER_BOX: u8 = 0x44;
/// Turns a 48K into a 16K, a 128K into a +2 and a +3 into a +2A.
const MODIFIED_HARDWARE: u8 = 0x80;

const FIRST_RAM_PAGE: u8 = 3;
/// The format has numbers for 19.
const MOST_PAGES: usize = 64;
const UNCOMPRESSED_PAGE: u16 = 0xFFFF;

/// The number of each page that a model has, with its bank.
fn pages(model: Model) -> Vec<(u8, Bank)> {
    if model.is_128k() {
        (FIRST_RAM_PAGE..).zip(model.banks().to_vec()).collect()
    } else {
        [8, 4, 5].into_iter().zip(DEFAULT_BANKS).collect()
    }
}

/// The stored clock counts down through each quarter of a frame.
fn quarter_frame(model: Model) -> u32 {
    model.timing().frame as u32 / 4
}
