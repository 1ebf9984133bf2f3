//! Sinclair BASIC: loaders written in it, and listings of it.

mod listing;
pub(crate) mod system;

pub(crate) use listing::{list, text};

use crate::{Block, Header};

pub(crate) const CODE: u8 = 0xAF;
pub(crate) const USR: u8 = 0xC0;
pub(crate) const LOAD: u8 = 0xEF;
pub(crate) const RANDOMIZE: u8 = 0xF9;
const CLEAR: u8 = 0xFD;
/// Starts the five-byte value that is hidden after a number's digits.
const NUMBER_MARK: u8 = 0x0E;
pub(crate) const ENTER: u8 = 0x0D;
pub(crate) const LOAD_CODE: [u8; 4] = [LOAD, b'"', b'"', CODE];
const FIRST_LINE: u16 = 10;

/// The header and data of `10 CLEAR clear: LOAD ""CODE : RANDOMIZE USR usr`, which runs by itself.
pub fn loader(name: &str, clear: u16, usr: u16) -> [Block; 2] {
    let statements = [
        [&[CLEAR], &number(clear)[..]].concat(),
        LOAD_CODE.to_vec(),
        [&[RANDOMIZE, USR], &number(usr)[..]].concat(),
    ];
    one_line_program(name, &statements.join(&b':'))
}

pub(crate) fn one_line_program(name: &str, statements: &[u8]) -> [Block; 2] {
    let length = statements.len() as u16 + 1;
    let line = [
        &FIRST_LINE.to_be_bytes(),
        &length.to_le_bytes(),
        statements,
        &[ENTER],
    ]
    .concat();
    [
        Header::program(name, Some(FIRST_LINE), line.len() as u16).to_block(),
        Block::standard(Block::DATA_FLAG, &line),
    ]
}

/// A whole number as a line holds it: its digits, then its value.
pub(crate) fn number(value: u16) -> Vec<u8> {
    let [low, high] = value.to_le_bytes();
    let hidden = [NUMBER_MARK, 0, 0, low, high, 0];
    [value.to_string().as_bytes(), &hidden].concat()
}
