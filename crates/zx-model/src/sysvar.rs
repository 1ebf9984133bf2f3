//! BASIC's system variables, by their names in the manuals, and the memory around them.

use crate::screen::{self, BLACK_ON_WHITE};
use crate::{rom, token};

macro_rules! variables {
    ($($name:ident = $address:literal [$bytes:literal],)*) => {
        $(
            #[doc = concat!("A system variable of size ", $bytes, ".")]
            pub const $name: u16 = $address;
        )*

        /// Every variable in order: its address, its name and its size.
        pub const ALL: &[(u16, &str, u16)] = &[$(($address, stringify!($name), $bytes)),*];
    };
}

variables! {
    // 128 BASIC's copies of the two paging ports. The second is only on the +2A and +3.
    BANKM = 23388 [1],
    BANK678 = 23399 [1],

    KSTATE = 23552 [8],
    LAST_K = 23560 [1],
    REPDEL = 23561 [1],
    REPPER = 23562 [1],
    DEFADD = 23563 [2],
    K_DATA = 23565 [1],
    TVDATA = 23566 [2],
    STRMS = 23568 [38],
    CHARS = 23606 [2],
    RASP = 23608 [1],
    PIP = 23609 [1],
    ERR_NR = 23610 [1],
    FLAGS = 23611 [1],
    TV_FLAG = 23612 [1],
    ERR_SP = 23613 [2],
    LIST_SP = 23615 [2],
    MODE = 23617 [1],
    NEWPPC = 23618 [2],
    NSPPC = 23620 [1],
    PPC = 23621 [2],
    SUBPPC = 23623 [1],
    BORDCR = 23624 [1],
    E_PPC = 23625 [2],
    VARS = 23627 [2],
    DEST = 23629 [2],
    CHANS = 23631 [2],
    CURCHL = 23633 [2],
    PROG = 23635 [2],
    NXTLIN = 23637 [2],
    DATADD = 23639 [2],
    E_LINE = 23641 [2],
    K_CUR = 23643 [2],
    CH_ADD = 23645 [2],
    X_PTR = 23647 [2],
    WORKSP = 23649 [2],
    STKBOT = 23651 [2],
    STKEND = 23653 [2],
    BREG = 23655 [1],
    MEM = 23656 [2],
    FLAGS2 = 23658 [1],
    DF_SZ = 23659 [1],
    S_TOP = 23660 [2],
    OLDPPC = 23662 [2],
    OSPCC = 23664 [1],
    FLAGX = 23665 [1],
    STRLEN = 23666 [2],
    T_ADDR = 23668 [2],
    SEED = 23670 [2],
    FRAMES = 23672 [3],
    UDG = 23675 [2],
    COORDS = 23677 [2],
    P_POSN = 23679 [1],
    PR_CC = 23680 [2],
    ECHO_E = 23682 [2],
    DF_CC = 23684 [2],
    DF_CCL = 23686 [2],
    S_POSN = 23688 [2],
    SPOSNL = 23690 [2],
    SCR_CT = 23692 [1],
    ATTR_P = 23693 [1],
    MASK_P = 23694 [1],
    ATTR_T = 23695 [1],
    MASK_T = 23696 [1],
    P_FLAG = 23697 [1],
    MEMBOT = 23698 [30],
    NMIADD = 23728 [2],
    RAMTOP = 23730 [2],
    P_RAMT = 23732 [2],
}

/// The printer buffer of 48 BASIC. 128 BASIC keeps its paging routines and variables there.
pub const PRINTER_BUFFER: u16 = screen::END;
/// Where the channels start, just after the variables.
pub const CHANNELS: u16 = 23734;
/// Where a program starts, after the channels.
pub const PROGRAM: u16 = 23755;
/// Where the user-defined graphics start, just above BASIC's stack.
pub const GRAPHICS: u16 = 65368;
/// Ends the channels, the variables and the line being edited.
pub const END_MARK: u8 = 0x80;
/// In [`FLAGS`]: a new key is in [`LAST_K`].
pub const FLAGS_NEW_KEY: u8 = 0x20;
/// In [`FLAGS`]: 128 BASIC is running, and not 48 BASIC.
pub const FLAGS_128_BASIC: u8 = 0x10;

const EDIT_LINE: u16 = PROGRAM + 1;
/// The output routine, input routine and letter of each channel.
const CHANNEL_TABLE: [(u16, u16, u8); 4] = [
    (0x09F4, 0x10A8, b'K'),
    (0x09F4, 0x15C4, b'S'),
    (0x0F81, 0x15C4, b'R'),
    (0x09F4, 0x15C4, b'P'),
];
/// For streams -3 to 3, the channel's place in that table plus one.
const STREAMS: [u16; 7] = [1, 6, 11, 1, 1, 6, 16];

const BYTES: [(u16, u8); 17] = [
    (KSTATE, 0xFF), // both sets are free
    (KSTATE + 4, 0xFF),
    (REPDEL, 35),
    (REPPER, 5),
    (RASP, 64),
    (ERR_NR, 0xFF), // no error
    (FLAGS, 0xCC),  // running, in L mode
    (NSPPC, 0xFF),  // no jump
    (SUBPPC, 1),
    (BORDCR, BLACK_ON_WHITE),
    (DF_SZ, 2),
    (P_POSN, 33),
    (SCR_CT, 1),
    (ATTR_P, BLACK_ON_WHITE),
    (ATTR_T, BLACK_ON_WHITE),
    (PROGRAM - 1, END_MARK),
    (PROGRAM, END_MARK),
];

const WORDS: [(u16, u16); 24] = [
    (CHARS, rom::FONT - 0x100),
    (PPC, 0xFFFE), // a direct command
    (VARS, PROGRAM),
    (CHANS, CHANNELS),
    (CURCHL, CHANNELS + 5), // the upper screen
    (PROG, PROGRAM),
    (DATADD, PROGRAM - 1),
    (E_LINE, EDIT_LINE),
    (K_CUR, EDIT_LINE),
    (CH_ADD, EDIT_LINE),
    (WORKSP, EDIT_LINE + 2),
    (STKBOT, EDIT_LINE + 2),
    (STKEND, EDIT_LINE + 2),
    (MEM, MEMBOT),
    (UDG, GRAPHICS),
    (PR_CC, PRINTER_BUFFER),
    (ECHO_E, 0x1721),
    (DF_CC, screen::START),
    (DF_CCL, 0x50E0),
    (S_POSN, 0x1821),
    (SPOSNL, 0x1721),
    (RAMTOP, GRAPHICS - 1),
    (P_RAMT, 0xFFFF),
    (EDIT_LINE, u16::from_le_bytes([token::ENTER, END_MARK])),
];

/// The variables and channels while 48 BASIC runs its first command after a reset, as addresses
/// and the bytes to store there. The rest is zero, but for [`ERR_SP`], which follows the stack.
pub fn at_boot() -> Vec<(u16, Vec<u8>)> {
    let channel = |(output, input, letter): (u16, u16, u8)| {
        [&output.to_le_bytes()[..], &input.to_le_bytes(), &[letter]].concat()
    };
    let mut stores = vec![
        (STRMS, STREAMS.map(u16::to_le_bytes).concat()),
        (CHANNELS, CHANNEL_TABLE.map(channel).concat()),
    ];
    stores.extend(BYTES.map(|(address, byte)| (address, vec![byte])));
    stores.extend(WORDS.map(|(address, word)| (address, word.to_le_bytes().to_vec())));
    stores
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variables_leave_no_gap_up_to_the_channels() {
        let mut next = KSTATE;
        for &(address, name, bytes) in ALL.iter().filter(|variable| variable.0 >= KSTATE) {
            assert_eq!(address, next, "{name}");
            next += bytes;
        }
        assert_eq!((next, ERR_NR, FRAMES), (CHANNELS, 0x5C3A, 23672));
    }
}
