//! The bytes of a BASIC program. Each keyword is one byte, its token.

macro_rules! tokens {
    ($($name:ident = $byte:literal $text:literal,)*) => {
        $(
            #[doc = concat!("The keyword `", $text, "`.")]
            pub const $name: u8 = $byte;
        )*

        /// A token's keyword, with the spaces that the ROM prints round it.
        pub const fn keyword(byte: u8) -> Option<&'static str> {
            match byte {
                $($byte => Some($text),)*
                _ => None,
            }
        }
    };
}

tokens! {
    RND = 0xA5 "RND",
    INKEY = 0xA6 "INKEY$",
    PI = 0xA7 "PI",
    FN = 0xA8 "FN ",
    POINT = 0xA9 "POINT ",
    SCREEN = 0xAA "SCREEN$ ",
    ATTR = 0xAB "ATTR ",
    AT = 0xAC "AT ",
    TAB = 0xAD "TAB ",
    VAL_STRING = 0xAE "VAL$ ",
    CODE = 0xAF "CODE ",
    VAL = 0xB0 "VAL ",
    LEN = 0xB1 "LEN ",
    SIN = 0xB2 "SIN ",
    COS = 0xB3 "COS ",
    TAN = 0xB4 "TAN ",
    ASN = 0xB5 "ASN ",
    ACS = 0xB6 "ACS ",
    ATN = 0xB7 "ATN ",
    LN = 0xB8 "LN ",
    EXP = 0xB9 "EXP ",
    INT = 0xBA "INT ",
    SQR = 0xBB "SQR ",
    SGN = 0xBC "SGN ",
    ABS = 0xBD "ABS ",
    PEEK = 0xBE "PEEK ",
    IN = 0xBF "IN ",
    USR = 0xC0 "USR ",
    STR = 0xC1 "STR$ ",
    CHR = 0xC2 "CHR$ ",
    NOT = 0xC3 "NOT ",
    BIN = 0xC4 "BIN ",
    OR = 0xC5 " OR ",
    AND = 0xC6 " AND ",
    LESS_OR_EQUAL = 0xC7 "<=",
    MORE_OR_EQUAL = 0xC8 ">=",
    NOT_EQUAL = 0xC9 "<>",
    LINE = 0xCA " LINE ",
    THEN = 0xCB " THEN ",
    TO = 0xCC " TO ",
    STEP = 0xCD " STEP ",
    DEF_FN = 0xCE " DEF FN ",
    CAT = 0xCF " CAT ",
    FORMAT = 0xD0 " FORMAT ",
    MOVE = 0xD1 " MOVE ",
    ERASE = 0xD2 " ERASE ",
    OPEN = 0xD3 " OPEN #",
    CLOSE = 0xD4 " CLOSE #",
    MERGE = 0xD5 " MERGE ",
    VERIFY = 0xD6 " VERIFY ",
    BEEP = 0xD7 " BEEP ",
    CIRCLE = 0xD8 " CIRCLE ",
    INK = 0xD9 " INK ",
    PAPER = 0xDA " PAPER ",
    FLASH = 0xDB " FLASH ",
    BRIGHT = 0xDC " BRIGHT ",
    INVERSE = 0xDD " INVERSE ",
    OVER = 0xDE " OVER ",
    OUT = 0xDF " OUT ",
    LPRINT = 0xE0 " LPRINT ",
    LLIST = 0xE1 " LLIST ",
    STOP = 0xE2 " STOP ",
    READ = 0xE3 " READ ",
    DATA = 0xE4 " DATA ",
    RESTORE = 0xE5 " RESTORE ",
    NEW = 0xE6 " NEW ",
    BORDER = 0xE7 " BORDER ",
    CONTINUE = 0xE8 " CONTINUE ",
    DIM = 0xE9 " DIM ",
    REM = 0xEA " REM ",
    FOR = 0xEB " FOR ",
    GO_TO = 0xEC " GO TO ",
    GO_SUB = 0xED " GO SUB ",
    INPUT = 0xEE " INPUT ",
    LOAD = 0xEF " LOAD ",
    LIST = 0xF0 " LIST ",
    LET = 0xF1 " LET ",
    PAUSE = 0xF2 " PAUSE ",
    NEXT = 0xF3 " NEXT ",
    POKE = 0xF4 " POKE ",
    PRINT = 0xF5 " PRINT ",
    PLOT = 0xF6 " PLOT ",
    RUN = 0xF7 " RUN ",
    SAVE = 0xF8 " SAVE ",
    RANDOMIZE = 0xF9 " RANDOMIZE ",
    IF = 0xFA " IF ",
    CLS = 0xFB " CLS ",
    DRAW = 0xFC " DRAW ",
    CLEAR = 0xFD " CLEAR ",
    RETURN = 0xFE " RETURN ",
    COPY = 0xFF " COPY ",
}

/// Ends a line.
pub const ENTER: u8 = 0x0D;
/// Follows a number's digits, and starts the five bytes of its value, which are what counts.
pub const NUMBER_MARK: u8 = 0x0E;
/// The highest number that a line can have.
pub const LAST_LINE: u16 = 9999;

/// A whole number as a line holds it: its digits, then its value.
pub fn number(value: u16) -> Vec<u8> {
    let [low, high] = value.to_le_bytes();
    let hidden = [NUMBER_MARK, 0, 0, low, high, 0];
    [value.to_string().as_bytes(), &hidden].concat()
}

/// The number that five bytes after a [`NUMBER_MARK`] stand for.
pub fn value(stored: [u8; 5]) -> f64 {
    match stored {
        [0, sign, low, high, _] => {
            f64::from(u16::from_le_bytes([low, high])) - if sign == 0 { 0.0 } else { 65536.0 }
        }
        [exponent, top, b, c, d] => {
            let size = f64::from(u32::from_be_bytes([top | 0x80, b, c, d]));
            let sign = if top & 0x80 == 0 { 1.0 } else { -1.0 };
            sign * size * 2f64.powi(i32::from(exponent) - 160)
        }
    }
}

/// A line as a program holds it: its number, its length, the statements and [`ENTER`].
pub fn line(number: u16, statements: &[u8]) -> Vec<u8> {
    let length = (statements.len() as u16).wrapping_add(1).to_le_bytes();
    [&number.to_be_bytes(), &length, statements, &[ENTER]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keywords_run_from_rnd_to_copy() {
        assert!((0..=255).all(|byte| keyword(byte).is_some() == (byte >= RND)));
        assert_eq!([CODE, USR, LOAD, COPY], [0xAF, 0xC0, 0xEF, 0xFF]);
    }

    #[test]
    fn a_line_has_its_number_high_byte_first() {
        assert_eq!(line(10, &number(7)), b"\0\x0A\x08\x007\x0E\0\0\x07\0\0\r");
    }
}
