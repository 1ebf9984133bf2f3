//! Addresses that Sinclair's ROM and its replacements agree on.

pub(crate) const RAM_START: u16 = 0x4000;
pub(crate) const ATTRIBUTES: u16 = 0x5800;
pub(crate) const SCREEN_END: u16 = 0x5B00;

pub(crate) const KSTATE: u16 = 23552;
pub(crate) const LAST_K: u16 = 23560;
pub(crate) const CHARS: u16 = 23606;
pub(crate) const ERR_NR: u16 = 23610;
pub(crate) const FLAGS: u16 = 23611;
pub(crate) const ERR_SP: u16 = 23613;
pub(crate) const BORDCR: u16 = 23624;
pub(crate) const VARS: u16 = 23627;
pub(crate) const PROG: u16 = 23635;
pub(crate) const NXTLIN: u16 = 23637;
pub(crate) const E_LINE: u16 = 23641;
pub(crate) const CH_ADD: u16 = 23645;
pub(crate) const FRAMES: u16 = 23672;
pub(crate) const ATTR_P: u16 = 23693;
pub(crate) const RAMTOP: u16 = 23730;

/// The routine that loads a block.
pub(crate) const LD_BYTES: u16 = 0x0556;
/// Its loop that waits for a signal. Loaders that enter it part-way still come through here.
pub(crate) const LD_BREAK: u16 = 0x056B;
/// The `ret` that ends it.
pub(crate) const LD_BYTES_END: u16 = 0x05E2;
