//! The tape deck with Sinclair's ROM.

use zxkit_spectrum::{Error, Rom, Spectrum};
use zxkit_zx_tape::{Block, Tape, Timing};

use crate::sinclair;
use crate::support::{Program, SECOND};

const PAYLOAD: [u8; 6] = [0x00, 0xFF, 0xA5, 0x01, 0x80, 0x3C];

fn load(rom: &Rom, tape: &Tape, instant: bool) -> Spectrum {
    let mut spectrum = Spectrum::new(rom);
    spectrum.set_instant_loading(instant);
    spectrum.load_tape(tape).unwrap();
    spectrum
}

fn loads_at_once_or_in_the_tapes_own_time(rom: &Rom) {
    let (program, limit) = (Program::new("jr $"), 60 * SECOND);
    let tape = program.tape();
    assert!(load(rom, &tape, true).run_until(0x8000, limit).unwrap() < SECOND);
    let taken = load(rom, &tape, false).run_until(0x8000, limit).unwrap();
    assert!(taken.abs_diff(tape.duration().unwrap()) < SECOND / 4);

    let mut spectrum = load(rom, &Tape::new(program.code_blocks()), true);
    spectrum.run_for(SECOND).unwrap();
    assert_eq!(spectrum.memory()[0x8000..0x8002], program.code);
    assert!(!spectrum.is_loading());
}

#[test]
fn sinclairs_rom_loads_a_tape() {
    loads_at_once_or_in_the_tapes_own_time(&sinclair::rom());
}

#[test]
#[ignore = "needs Debian's opense-basic"]
fn opense_loads_a_tape() {
    let rom = Rom::read("/usr/share/spectrum-roms/opense.rom".as_ref());
    loads_at_once_or_in_the_tapes_own_time(&rom.unwrap());
}

#[test]
fn instant_and_imitated_loading_end_as_the_real_routine_does() {
    let good = Block::standard(0xFF, &PAYLOAD);
    let mut data = good.rom_data().unwrap().to_vec();
    data[3] ^= 0x10;
    let damaged = Block::Standard {
        data,
        pause_ms: 1000,
    };
    let mut booted = Spectrum::new(&sinclair::rom());
    booted.run_frames(100).unwrap();

    for (flag, length, verifying, block, succeeds) in [
        (0xFF, 6, false, &good, true),
        (0xFF, 6, false, &damaged, false),
        (0x00, 6, false, &good, false),
        (0xFF, 4, false, &good, false),
        (0xFF, 9, false, &good, false),
        (0xFF, 0, false, &good, false),
        (0xFF, 6, true, &good, false),
    ] {
        let outcome = |mut spectrum: Spectrum, instant| {
            spectrum.set_instant_loading(instant);
            spectrum
                .insert_tape(&Tape::new(vec![block.clone()]))
                .unwrap();
            let registers = spectrum.registers_mut();
            (registers.a, registers.f) = (flag, u8::from(!verifying));
            registers.set_ix(0x9000);
            registers.set_de(length);
            spectrum.call(0x0556, 10 * SECOND).unwrap();
            let (r, memory) = (
                spectrum.registers(),
                spectrum.memory()[0x9000..0x9010].to_vec(),
            );
            (r.carry(), r.ix(), r.de(), r.h, r.iff1, memory)
        };
        let real = outcome(booted.clone(), false);
        assert_eq!(real.0, succeeds);
        assert_eq!(outcome(booted.clone(), true), real);
        assert_eq!(outcome(Spectrum::without_rom(), true), real);
    }
}

/// Polls the keyboard until SPACE, counting as games do for a random seed, and then reads six
/// bytes at four times the ROM's speed.
const TURBO_LOADER: &str = "di
wait: inc b | ld a,0x7F | in a,(0xFE) | rra | jr c,wait
      ld c,0
leader: ld d,0
.more: call edge | cp 12 | jr c,leader | dec d | jr nz,.more
sync: call edge | cp 12 | jr nc,sync | call edge
      ld hl,buffer | ld d,6
byte: ld e,1
.bit: call edge | call edge | cp 6 | ccf | rl e | jr nc,.bit
      ld (hl),e | inc hl | dec d | jr nz,byte
done: jr done
edge: ld b,0
.poll: inc b | in a,(0xFE) | and 0x40 | cp c | jr z,.poll | ld c,a | ld a,b | ret
buffer: ds 6";

#[test]
fn the_tape_waits_through_a_key_prompt_and_plays_for_a_turbo_loader() {
    let program = Program::new(TURBO_LOADER);
    let turbo = Block::Turbo {
        timing: Timing {
            pilot: 900,
            pilot_count: 1000,
            sync: [214, 214],
            zero: 214,
            one: 428,
        },
        data: PAYLOAD.to_vec().into(),
        pause_ms: 100,
    };
    let tape = program.tape_with(&[turbo, Block::standard(0xFF, &[0; 2000])]);
    let mut romless = Spectrum::without_rom();
    romless.load_tape(&tape).unwrap();
    for mut spectrum in [load(&sinclair::rom(), &tape, true), romless] {
        spectrum.run_for(3 * SECOND).unwrap();
        assert!(!spectrum.is_tape_playing());
        spectrum.type_text(" ").unwrap();
        spectrum
            .run_until(program.address("done"), 3 * SECOND)
            .unwrap();
        assert_eq!(
            spectrum.memory()[program.address("buffer").into()..][..6],
            PAYLOAD
        );
        spectrum.run_for(2 * SECOND).unwrap();
        assert!(!spectrum.is_tape_playing(), "the rest is kept for later");
    }
}

#[test]
fn a_rom_that_is_not_basic_is_reported() {
    assert!(matches!(
        Rom::from_bytes(&[0; 100]),
        Err(Error::RomSize(100))
    ));
    let mut spectrum = Spectrum::new(&Rom::from_bytes(&[0x76; 0x4000]).unwrap());
    let error = spectrum.load_tape(&Program::new("ret").tape());
    assert!(matches!(error, Err(Error::NoBasic(_))));
}
