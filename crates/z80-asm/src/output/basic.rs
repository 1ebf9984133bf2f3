//! The BASIC programs that load and start some code.

use zxkit_zx_tape::{Block, Header};

const PI: u8 = 0xA7;
const CODE: u8 = 0xAF;
const VAL: u8 = 0xB0;
const SGN: u8 = 0xBC;
const USR: u8 = 0xC0;
const TO: u8 = 0xCC;
const OUT: u8 = 0xDF;
const FOR: u8 = 0xEB;
const LOAD: u8 = 0xEF;
const LET: u8 = 0xF1;
const NEXT: u8 = 0xF3;
const POKE: u8 = 0xF4;
const RANDOMIZE: u8 = 0xF9;
const CLEAR: u8 = 0xFD;
const LOAD_CODE: [u8; 4] = [LOAD, b'"', b'"', CODE];

/// The loader that pasmo's `--tapbas` gives, with a `LOAD` for each part. Its `POKE` clears ERR_NR,
/// or a +3 would report an error after loading.
pub(super) fn loader(ramtop: Option<u16>, parts: usize, run: u16) -> [Block; 2] {
    const ERR_NR: u16 = 23610;
    let number = |value: u16| {
        [
            value.to_string().as_bytes(),
            &[0x0E, 0, 0],
            &value.to_le_bytes(),
            &[0],
        ]
        .concat()
    };
    program(&[
        [vec![CLEAR], ramtop.map(number).unwrap_or_default()].concat(),
        [vec![POKE], number(ERR_NR), vec![b','], number(255)].concat(),
        vec![LOAD_CODE; parts].join(&b':'),
        [vec![RANDOMIZE, USR], number(run)].concat(),
    ])
}

/// A loader for a 128K machine, which puts a page at 0xC000 before each `LOAD`. It has to fit
/// below 0x5E00 with its stack, hence the loop and the numbers as text.
pub(super) fn paging_loader(ramtop: u16, pages: &[u8], run: u16) -> [Block; 2] {
    const PAGING_PORT: u16 = 0x7FFD;
    /// Where BASIC keeps its copy of that port.
    const BANK_M: u16 = 23388;
    const ROM_OF_48K: u8 = 0x10;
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
            &number((b'0' - ROM_OF_48K).into()),
        ]
        .concat(),
        [&[POKE][..], &number(BANK_M), b",p"].concat(),
        [&[OUT][..], &number(PAGING_PORT), b",p"].concat(),
        LOAD_CODE.into(),
        vec![NEXT, b'i'],
        [vec![RANDOMIZE, USR], number(run)].concat(),
    ];
    program(&[statements.join(&b':')])
}

fn program(lines: &[Vec<u8>]) -> [Block; 2] {
    const FIRST_LINE: u16 = 10;
    let mut program = Vec::new();
    for (line, index) in lines.iter().zip(1..) {
        program.extend(
            [
                &(FIRST_LINE * index).to_be_bytes()[..],
                &(line.len() as u16 + 1).to_le_bytes(),
                line,
                b"\r",
            ]
            .concat(),
        );
    }
    [
        Header::program("loader", Some(FIRST_LINE), program.len() as u16).to_block(),
        Block::standard(Block::DATA_FLAG, &program),
    ]
}
