//! The machine with no ROM.

use zxkit_spectrum::{Error, Spectrum};
use zxkit_zx_tape::{Block, Header, Tape};

use crate::sinclair;
use crate::support::{Program, SECOND};

/// A tape with one line of BASIC, which starts by itself.
fn basic_tape(line: &[u8], more: &[Block]) -> Tape {
    let text = [&[0, 10, line.len() as u8 + 1, 0], line, b"\r"].concat();
    let header = Header::program("loader", Some(10), text.len() as u16).to_block();
    Tape::new([&[header, Block::standard(Block::DATA_FLAG, &text)], more].concat())
}

fn run(tape: &Tape) -> Result<Spectrum, Error> {
    let mut spectrum = Spectrum::without_rom();
    spectrum.load_tape(tape)?;
    spectrum.run_for(SECOND)?;
    Ok(spectrum)
}

#[test]
fn an_ordinary_loader_leaves_what_the_rom_would() {
    // BORDER 1: PAPER 2: INK 6: CLEAR 32767: LOAD "code" CODE 36864: POKE 36865,9: RANDOMIZE USR 36864
    let line = b"\xE7\xB0\"1\":\xDA2\x0E\0\0\x02\0\0:\xD9\xB0\"6\":\xFD\xB0\"32767\":\
        \xEF\"code\"\xAF\xB0\"36864\":\xF4\xB0\"36865\",\xB0\"9\":\xF9\xC0\xB0\"36864\"";
    let tape = basic_tape(line, &Program::new("ld a,0 | ret").code_blocks());
    let [real, imitated] =
        [Spectrum::new(&sinclair::rom()), Spectrum::without_rom()].map(|mut spectrum| {
            spectrum.load_tape(&tape).unwrap();
            spectrum.run_until(0x9002, SECOND).unwrap();
            let r = spectrum.registers();
            let registers = [
                r.a.into(),
                r.bc(),
                r.iy(),
                r.sp,
                r.i.into(),
                r.im.into(),
                r.iff1.into(),
            ];
            (
                registers,
                spectrum.border(),
                spectrum.peek(0x5900),
                spectrum.peek_word(r.sp),
            )
        });
    assert_eq!(imitated, real);
    assert_eq!((real.0[0], real.1, real.2), (9, 1, 0x16));
}

#[test]
fn frames_are_counted_and_a_return_to_basic_idles() {
    let spectrum = run(&Program::new("ld b,10\nwait: halt | djnz wait | ret").tape()).unwrap();
    assert!(spectrum.has_basic_ended());
    assert_eq!(spectrum.peek_word(23672), 11);
}

#[test]
fn keys_reach_last_k_as_the_rom_decodes_them() {
    let program = Program::new(
        "ld hl,0x9000 | set 3,(iy+1) | res 5,(iy+1)
wait: halt | bit 5,(iy+1) | jr z,wait | res 5,(iy+1) | ld a,(23560) | ld (hl),a | inc hl | jr wait",
    );
    let [real, imitated] =
        [Spectrum::new(&sinclair::rom()), Spectrum::without_rom()].map(|mut spectrum| {
            spectrum.load_tape(&program.tape()).unwrap();
            spectrum.run_for(SECOND).unwrap();
            spectrum
                .type_text("aaZ7 £?\n{delete}{edit}{left}{down}{up}{right}")
                .unwrap();
            spectrum.memory()[0x9000..0x9010].to_vec()
        });
    assert_eq!(imitated, real);
    assert_eq!(real[..8], *b"aaZ7 `?\r");
}

#[test]
fn what_a_tape_needs_is_said() {
    let code = |source| Program::new(source).tape();
    let header = Header::code("lost", 0x8000, 10).to_block();
    for (tape, message) in [
        (
            code("rst 0x10"),
            "the program calls 0x0010 to print (returning to 0x8001), which needs a Spectrum ROM",
        ),
        (code("rst 0"), "the program resets the machine"),
        (
            code("scf | call 0x0556"),
            "the program asks for another block, but the tape has no more",
        ),
        (
            basic_tape(b"\xF5\"hi\"", &[]),
            "line 10 of the tape's BASIC does more than load",
        ),
        (
            basic_tape(b"\xEF\"\"\xAF", &[]),
            "BASIC looks for code to load, but the tape has no more",
        ),
        (
            basic_tape(b"\xEF\"\"\xAF", &[header, Block::standard(0xFF, b"short")]),
            "\"lost\" is damaged",
        ),
    ] {
        let error = run(&tape).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn reading_the_missing_font_is_noticed() {
    let read = |source| {
        run(&Program::new(source).tape())
            .unwrap()
            .missing_rom_read()
    };
    assert_eq!(read("ld a,(0x3E08) | ret"), Some(0x3E00));
    assert_eq!(read("ld hl,(0x39FF) | ret"), None);
}

#[test]
fn random_basic_and_random_code_always_come_to_an_end() {
    let mut random = fastrand::Rng::with_seed(48);
    let pieces: [&[u8]; 12] = [
        b":",
        b"\xEF\"\"",
        b"\xAF",
        b"\xF4",
        b",",
        b"\xF9\xC0",
        b"\xFD",
        b"\r",
        b"\xB0\"23645\"",
        b"\xB0\"65535\"",
        b"\xB0\"32768\"",
        b"0\x0E\0\0\0\0\0",
    ];
    for _ in 0..300 {
        let line: Vec<u8> = (0..random.usize(..9))
            .flat_map(|_| random.choice(pieces).unwrap().to_vec())
            .collect();
        let junk: Vec<u8> = (0..400).map(|_| random.u8(..)).collect();
        let address = random.choice([23600, 0x8000, 0xFF00]).unwrap();
        let more = [
            Header::code("junk", address, 400).to_block(),
            Block::standard(0xFF, &junk),
        ];
        let mut spectrum = Spectrum::without_rom();
        spectrum.start_profile(&Default::default());
        let loaded =
            spectrum.load_tape(&basic_tape(&[b"\xEF\"\"\xAF:", &line[..]].concat(), &more));
        spectrum.jump(address);
        if loaded.and(spectrum.run_for(100_000)).is_ok() {
            assert_eq!(spectrum.profile().unwrap().tstates, spectrum.tstates());
        }
    }
}
