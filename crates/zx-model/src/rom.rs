//! Places in the ROM of 48 BASIC that programs rely on, and that its replacements keep.
//! Most have their names from Logan and O'Hara's disassembly.

use std::ops::Range;

macro_rules! entries {
    ($($name:ident = $address:literal $purpose:literal,)*) => {
        $(
            #[doc = concat!("Entered to ", $purpose, ".")]
            pub const $name: u16 = $address;
        )*

        /// Every entry point in order: its address, its name, and what it is entered to do.
        pub const ENTRIES: &[(u16, &str, &str)] = &[$(($address, stringify!($name), $purpose)),*];
    };
}

entries! {
    START = 0x0000 "reset the machine",
    ERROR_1 = 0x0008 "report an error",
    PRINT_A = 0x0010 "print",
    FP_CALC = 0x0028 "calculate",
    MASK_INT = 0x0038 "handle the interrupt",
    BARE_RET = 0x0052 "do nothing but return",
    NMI = 0x0066 "handle the non-maskable interrupt",
    KEY_SCAN = 0x028E "read the keyboard",
    KEYBOARD = 0x02BF "read the keyboard",
    BEEPER = 0x03B5 "beep",
    BEEP = 0x03F8 "beep",
    SA_BYTES = 0x04C2 "save a block",
    SA_BYTES_BODY = 0x04C6 "save a block, leaving interrupts off and BREAK unreported",
    SA_FLAG = 0x04D0 "save a block's pilot tone and bytes",
    SA_BYTES_END = 0x053E "return from saving a block",
    SA_LD_RET = 0x053F "restore the border and interrupts after using the tape",
    LD_BYTES = 0x0556 "load a block",
    LD_BYTES_BODY = 0x0562 "load a block, leaving interrupts off and BREAK unreported",
    LD_BREAK = 0x056B "wait for a signal from the tape",
    LD_BYTES_END = 0x05E2 "return from loading a block",
    LD_EDGE_2 = 0x05E3 "time two edges on the tape",
    LD_EDGE_1 = 0x05E7 "time one edge on the tape",
    CLS = 0x0D6B "clear the screen",
    CL_ALL = 0x0DAF "clear the screen",
    MAIN_4 = 0x1303 "print a report and go back to the editor",
    CHAN_OPEN = 0x1601 "open a channel",
    OUT_NUM_1 = 0x1A1B "print",
    PR_STRING = 0x203C "print",
    BORDER = 0x229B "set the border",
    STACK_BC = 0x2D2B "give BC to BASIC, as a `USR` routine does by returning",
    PRINT_FP = 0x2DE3 "print",
}

/// What a program wants when it calls an address, such as "clear the screen".
pub fn purpose(address: u16) -> Option<&'static str> {
    let entry = ENTRIES.iter().find(|entry| entry.0 == address);
    entry.map(|entry| entry.2)
}

/// The glyphs of the characters 0x20 to 0x7F, 8 bytes each.
pub const FONT: u16 = 0x3D00;
/// The glyphs of A to U, which BASIC copies as the first user-defined graphics.
pub const GRAPHICS_LETTERS: Range<u16> = 0x3E08..0x3EB0;
/// Whole pages that hold only 0xFF in the 48K's ROM, and that programs use as an IM 2 table.
pub const BLANK: Range<u16> = 0x3900..FONT;

/// The I register as BASIC sets it.
pub const BASIC_I: u8 = 0x3F;
/// HL' as BASIC leaves it for `USR`, and needs it back.
pub const BASIC_HL_ALT: u16 = 0x2758;
/// What lies on top of BASIC's stack, to mark the end of the GO SUB stack.
pub const STACK_END_MARK: u16 = 0x3E00;
