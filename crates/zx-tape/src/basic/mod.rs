//! Sinclair BASIC: loaders written in it, and listings of it.

mod listing;
mod loaders;

pub(crate) use listing::{list, text};
#[doc(hidden)]
pub use loaders::{paging_loader, pasmo_loader};
use zxkit_zx_model::token::{self, CLEAR, CODE, LOAD, RANDOMIZE, USR, number};

use crate::{Block, Header};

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
    let line = token::line(FIRST_LINE, statements);
    [
        Header::program(name, Some(FIRST_LINE), line.len() as u16).to_block(),
        Block::standard(Block::DATA_FLAG, &line),
    ]
}
