//! The BASIC programs with which other assemblers load and start some code.

use zxkit_zx_model::token::{
    self, CLEAR, CODE, FOR, LET, NEXT, OUT, PI, POKE, RANDOMIZE, SGN, TO, USR, VAL, number,
};
use zxkit_zx_model::{Paging, port, sysvar};

use super::{FIRST_LINE, LOAD_CODE};
use crate::{Block, Header};

/// The loader that pasmo's `--tapbas` gives, with a `LOAD` for each part. Its `POKE` clears ERR_NR,
/// or a +3 would report an error after loading.
pub fn pasmo_loader(ramtop: Option<u16>, parts: usize, run: Option<u16>) -> [Block; 2] {
    let mut lines = vec![
        [vec![CLEAR], ramtop.map(number).unwrap_or_default()].concat(),
        [vec![POKE], number(sysvar::ERR_NR), vec![b','], number(255)].concat(),
        vec![LOAD_CODE; parts].join(&b':'),
    ];
    lines.extend(run.map(|run| [vec![RANDOMIZE, USR], number(run)].concat()));
    program(&lines)
}

/// A loader for a 128K machine, which puts a page at 0xC000 before each `LOAD`. It has to fit
/// below 0x5E00 with its stack, hence the loop and the numbers as text.
pub fn paging_loader(ramtop: u16, pages: &[u8], run: u16) -> [Block; 2] {
    let number = |value: u16| [&[VAL], format!("\"{value}\"").as_bytes()].concat();
    let digits: Vec<u8> = pages.iter().map(|page| b'0' + page).collect();
    let statements = [
        [vec![CLEAR], number(ramtop)].concat(),
        [
            vec![FOR, b'i', b'=', SGN, PI, TO],
            number(pages.len() as u16),
        ]
        .concat(),
        [
            &[LET, b'p', b'=', CODE, b'"'][..],
            &digits,
            b"\"(i)-",
            &number((b'0' - Paging::ROM_LOW).into()),
        ]
        .concat(),
        [&[POKE][..], &number(sysvar::BANKM), b",p"].concat(),
        [&[OUT][..], &number(port::PAGING), b",p"].concat(),
        LOAD_CODE.into(),
        vec![NEXT, b'i'],
        [vec![RANDOMIZE, USR], number(run)].concat(),
    ];
    program(&[statements.join(&b':')])
}

fn program(lines: &[Vec<u8>]) -> [Block; 2] {
    let lines = lines.iter().zip(1..);
    let program: Vec<u8> =
        (lines.flat_map(|(line, index)| token::line(FIRST_LINE * index, line))).collect();
    [
        Header::program("loader", Some(FIRST_LINE), program.len() as u16).to_block(),
        Block::standard(Block::DATA_FLAG, &program),
    ]
}
