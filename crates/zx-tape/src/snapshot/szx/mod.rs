//! SZX, also called ZX-State: a header that names the machine, then a chunk for each of its parts.
//! A chunk is four letters, a 32-bit length and a body.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;
use zxkit_zx_model::Model;

use super::JoystickInterface;

pub(crate) const SIGNATURE: &[u8] = b"ZXST";
const VERSION: [u8; 2] = [1, 5];

mod id {
    pub const CREATOR: &[u8] = b"CRTR";
    pub const CPU: &[u8] = b"Z80R";
    pub const PORTS: &[u8] = b"SPCR";
    pub const BANK: &[u8] = b"RAMP";
    pub const AY: &[u8] = b"AY\0\0";
    pub const KEYBOARD: &[u8] = b"KEYB";
    pub const JOYSTICK: &[u8] = b"JOY\0";
}

const MODELS: [(u8, Model); 5] = [
    (1, Model::Spectrum48),
    (2, Model::Spectrum128),
    (3, Model::Plus2),
    (4, Model::Plus2A),
    (5, Model::Plus3),
];

const JOYSTICKS: [(u8, JoystickInterface); 4] = [
    (0, JoystickInterface::Kempston),
    (2, JoystickInterface::Cursor),
    (3, JoystickInterface::Sinclair1),
    (4, JoystickInterface::Sinclair2),
];
const NO_JOYSTICK: u8 = 8;

/// In the header.
const LATE_TIMINGS: u8 = 1;
/// In the CPU's chunk.
const AFTER_EI: u8 = 1;
const HALTED: u8 = 2;
const FLAGS_COMPUTED: u8 = 4;
/// In a bank's chunk.
const COMPRESSED: u16 = 1;
/// In the keyboard's chunk.
const ISSUE_2: u32 = 1;
/// In the joystick's chunk: the interface is there, whether or not a player uses it.
const HAS_KEMPSTON: u32 = 1;
