//! The system variables of a 48K Spectrum that has just started, by their names in its manual.

use super::ENTER;

/// Where they start.
pub(crate) const START: u16 = 23552;
pub(crate) const ERR_SP: u16 = 23613;
pub(crate) const BORDCR: u16 = 23624;
pub(crate) const CH_ADD: u16 = 23645;
pub(crate) const WORKSP: u16 = 23649;
pub(crate) const STKBOT: u16 = 23651;
pub(crate) const STKEND: u16 = 23653;
pub(crate) const P_POSN: u16 = 23679;
pub(crate) const RAMTOP: u16 = 23730;
/// Where a program starts, after the system variables and the channels.
pub(crate) const PROGRAM: u16 = 23755;
/// Where the user-defined graphics start, just above the stack.
pub(crate) const GRAPHICS: u16 = 65368;
/// Ends the channels, the variables and the line being edited.
pub(crate) const END_MARK: u8 = 0x80;
/// Black ink on white paper.
pub(crate) const BLACK_ON_WHITE: u8 = 0x38;

const CHANNELS: u16 = 23734;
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
    (23552, 0xFF), // KSTATE: both sets are free
    (23556, 0xFF), // KSTATE + 4
    (23561, 35),   // REPDEL
    (23562, 5),    // REPPER
    (23608, 64),   // RASP
    (23610, 0xFF), // ERR_NR: no error
    (23611, 0xCC), // FLAGS: running, in L mode
    (23620, 0xFF), // NSPPC: no jump
    (23623, 1),    // SUBPPC
    (BORDCR, BLACK_ON_WHITE),
    (23659, 2), // DF_SZ
    (P_POSN, 33),
    (23692, 1),              // SCR_CT
    (23693, BLACK_ON_WHITE), // ATTR_P
    (23695, BLACK_ON_WHITE), // ATTR_T
    (PROGRAM - 1, END_MARK),
    (PROGRAM, END_MARK),
];

const WORDS: [(u16, u16); 24] = [
    (23606, 0x3C00),       // CHARS
    (23621, 0xFFFE),       // PPC: a direct command
    (23627, PROGRAM),      // VARS
    (23631, CHANNELS),     // CHANS
    (23633, CHANNELS + 5), // CURCHL: the upper screen
    (23635, PROGRAM),      // PROG
    (23639, PROGRAM - 1),  // DATADD
    (23641, EDIT_LINE),    // E_LINE
    (23643, EDIT_LINE),    // K_CUR
    (CH_ADD, EDIT_LINE),
    (WORKSP, EDIT_LINE + 2),
    (STKBOT, EDIT_LINE + 2),
    (STKEND, EDIT_LINE + 2),
    (23656, 23698),    // MEM
    (23675, GRAPHICS), // UDG
    (23680, 0x5B00),   // PR_CC
    (23682, 0x1721),   // ECHO_E
    (23684, 0x4000),   // DF_CC
    (23686, 0x50E0),   // DF_CCL
    (23688, 0x1821),   // S_POSN
    (23690, 0x1721),   // SPOSNL
    (RAMTOP, GRAPHICS - 1),
    (23732, 0xFFFF), // P_RAMT
    (EDIT_LINE, u16::from_le_bytes([ENTER, END_MARK])),
];

/// Everything to store, as addresses and bytes; the rest is zero.
pub(crate) fn at_boot() -> Vec<(u16, Vec<u8>)> {
    let channel = |(output, input, letter): (u16, u16, u8)| {
        [&output.to_le_bytes()[..], &input.to_le_bytes(), &[letter]].concat()
    };
    let mut stores = vec![
        (START + 16, STREAMS.map(u16::to_le_bytes).concat()),
        (CHANNELS, CHANNEL_TABLE.map(channel).concat()),
    ];
    stores.extend(BYTES.map(|(address, byte)| (address, vec![byte])));
    stores.extend(WORDS.map(|(address, word)| (address, word.to_le_bytes().to_vec())));
    stores
}
