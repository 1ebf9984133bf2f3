//! The ports. Each device looks at only a few address lines, and so answers to many addresses.

use crate::Model;

/// The ULA: the border and speaker when written, the keyboard and tape when read.
pub const ULA: u16 = 0x00FE;
/// A Kempston joystick interface.
pub const KEMPSTON: u16 = 0x001F;
/// The main paging port of a 128K.
pub const PAGING: u16 = 0x7FFD;
/// The second paging port of a +2A or +3.
pub const PLUS3_PAGING: u16 = 0x1FFD;
/// Chooses a register of the AY when written, and gives its value when read.
pub const AY_SELECT: u16 = 0xFFFD;
/// Sets the chosen register of the AY.
pub const AY_DATA: u16 = 0xBFFD;

/// In a write to the ULA: the border's colour.
pub const BORDER_BITS: u8 = 0x07;
/// In a write to the ULA: the signal to the tape recorder.
pub const MIC_BIT: u8 = 0x08;
/// In a write to the ULA: the speaker.
pub const SPEAKER_BIT: u8 = 0x10;
/// In a read from the ULA: five keys, each 0 when it is down.
pub const KEY_BITS: u8 = 0x1F;
/// In a read from the ULA: the signal from the tape recorder.
pub const EAR_BIT: u8 = 0x40;

/// The AY's registers.
pub const AY_REGISTERS: usize = 16;

/// Whether `port` agrees with `device` on the address lines that the device looks at.
const fn selects(port: u16, device: u16, lines: u16) -> bool {
    (port ^ device) & lines == 0
}

/// Whether the ULA answers.
#[inline]
pub const fn is_ula(port: u16) -> bool {
    selects(port, ULA, 0x0001)
}

/// Whether a Kempston interface answers, if there is one.
#[inline]
pub const fn is_kempston(port: u16) -> bool {
    selects(port, KEMPSTON, 0x00E0)
}

/// Whether this is the model's main paging port.
#[inline]
pub const fn is_paging(model: Model, port: u16) -> bool {
    let lines = if model.is_plus3() { 0xC002 } else { 0x8002 };
    model.is_128k() && selects(port, PAGING, lines)
}

/// Whether this is the model's second paging port.
#[inline]
pub const fn is_plus3_paging(model: Model, port: u16) -> bool {
    model.is_plus3() && selects(port, PLUS3_PAGING, 0xF002)
}

/// Whether this is the model's [`AY_SELECT`].
#[inline]
pub const fn is_ay_select(model: Model, port: u16) -> bool {
    model.is_128k() && selects(port, AY_SELECT, 0xC002)
}

/// Whether this is the model's [`AY_DATA`].
#[inline]
pub const fn is_ay_data(model: Model, port: u16) -> bool {
    model.is_128k() && selects(port, AY_DATA, 0xC002)
}
