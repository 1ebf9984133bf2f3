//! The same code timed here and in the Fuse emulator, from one snapshot.

use std::process::Command;

use zxkit_games::build::{Game, checkout};
use zxkit_games::call;
use zxkit_reversi::{Game as Reversi, Position};
use zxkit_spectrum::{Rom, Spectrum};
use zxkit_zx_tape::Z80Version;

use crate::support::{FRAME, Program, SECOND, set_time};

const OPENSE: &str = "/usr/share/spectrum-roms/opense.rom";

/// Runs to `end` in both, and gives the T-states and AF of each, ours first.
fn race(start: &Spectrum, end: u16) -> [(u64, u16); 2] {
    let snapshot = start.snapshot();
    let mut spectrum = Spectrum::new(&Rom::read(OPENSE.as_ref()).unwrap());
    spectrum.load_snapshot(&snapshot);
    let ours = spectrum.run_until(end, 1000 * SECOND).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("start.z80");
    std::fs::write(&path, snapshot.to_z80(Z80Version::V3)).unwrap();
    let script = format!(
        "break {end}\ncommands 1\nprint spectrum:frames\nprint ula:tstates\nprint z80:af\nexit 0\nend"
    );
    let mut command = Command::new("timeout");
    command
        .args([
            "120",
            "fuse-sdl",
            "--machine",
            "48",
            "--rom-48",
            OPENSE,
            "--no-sound",
        ])
        .args([
            "--speed",
            "2000",
            "--rate",
            "50",
            "--debugger-command",
            &script,
        ])
        .arg(path)
        .env("SDL_VIDEODRIVER", "dummy")
        .env("HOME", folder.path());
    // Fuse has been seen to crash on a heavily loaded host. Only that earns it another try.
    let mut attempts = (0..3).map(|_| command.output().unwrap());
    let fuse = attempts
        .find(|done| done.status.code().is_some())
        .expect("Fuse keeps crashing");
    let printed: Vec<u64> = (String::from_utf8_lossy(&fuse.stdout).lines())
        .filter_map(|line| u64::from_str_radix(line.strip_prefix("0x")?, 16).ok())
        .collect();
    let [frames, tstates, af] = printed[..] else {
        panic!("Fuse did not get there: {fuse:?}")
    };
    let theirs = frames * FRAME + tstates - u64::from(snapshot.tstates);
    println!("{ours} T-states here, {theirs} in Fuse");
    [(ours, spectrum.registers().af()), (theirs, af as u16)]
}

#[test]
#[ignore = "needs Fuse and OpenSE"]
fn a_reversi_search_takes_the_same_tstates() {
    const LEVEL: u8 = 5;
    // The search returns to the ROM's first byte, where nothing else goes.
    const END: u16 = 0;
    let game = Reversi::from_transcript(Position::start(), "f5d6c3d3c4f4f6f3e6e7d7g6d8c5c6c7c8f7");
    let position = game.unwrap().position().to_string();
    let contents = |square| b"-XO".iter().position(|&known| known == square).unwrap() as u8;
    let board: Vec<u8> = position.bytes().take(64).map(contents).collect();

    let mut program = call::Program::start_engine(checkout(Game::Reversi).unwrap()).unwrap();
    program.call("engine_new_game", 10).unwrap();
    program.write("engine_board", &board).unwrap();
    for (name, value) in [
        ("engine_side", contents(b'X')),
        ("engine_level", LEVEL),
        ("engine_options", 0),
    ] {
        program.write(name, &[value]).unwrap();
    }
    program.write("engine_seed", &[0, 0]).unwrap();
    let think = program.address("engine_think").unwrap();
    let spectrum = program.spectrum();
    spectrum.registers_mut().sp -= 2;
    spectrum.poke_word(spectrum.registers().sp, END);
    spectrum.jump(think);

    let [ours, theirs] = race(spectrum, END);
    assert_eq!(ours, theirs);
    assert!(ours.0 > SECOND, "too short to show anything");
}

#[test]
#[ignore = "needs Fuse and OpenSE"]
fn random_contended_code_takes_the_same_tstates() {
    // Each leaves the pointers in the screen, and SP where it was.
    const PIECES: &str = "nop; ld a,(hl); ld (hl),a; inc (hl); add a,(ix+9); ld (iy-3),7; rlc (ix+1); \
        bit 3,(hl) | or a; set 1,(hl); rld; push bc | pop bc; push ix | ex (sp),hl | pop hl; call back; \
        jr $+2; jr c,$+2; djnz $+2; jp pe,$+3; inc de; add ix,bc | ld ix,0x4100; ld a,r; ld (0x4800),a; \
        ld (0x5000),de; ld de,(0x5000) | ld de,0x5100; ldi; ld bc,3 | lddr; cpi; ld bc,4 | cpir | or a; \
        out (0xFE),a; in a,(0xFF); ld bc,0x40FF | in a,(c); ld bc,0x7FFE | out (c),a; ld bc,0x41FF | ini; \
        ld bc,0x02FE | otir; ld a,0x40 | ld i,a | inc bc | dec bc | ld a,0x90 | ld i,a";
    let pieces: Vec<&str> = PIECES.split("; ").collect();
    let mut random = fastrand::Rng::with_seed(69_888);
    let body: Vec<&str> = (0..600).map(|_| *random.choice(&pieces).unwrap()).collect();
    let program = Program::at(
        0x6000,
        &format!(
            "ld sp,0x7FF0 | im 2
again: ld hl,0x4400 | ld de,0x5100 | ld ix,0x4100 | ld iy,0x4200 | {}
       ld a,0x90 | ld i,a | ei | ld hl,rounds | dec (hl) | call z,last | jp again
last:  halt
end:   ret
back:  ret
rounds: db 0",
            body.join(" | ")
        ),
    );
    let mut spectrum = program.machine();
    // Both values of I lead to a handler at 0x9292 that just returns, until the next `ei`.
    spectrum.write(0x90FF, &[0x92, 0x92]);
    spectrum.write(0x40FF, &[0x92, 0x92]);
    spectrum.poke(0x9292, 0xC9);
    set_time(&mut spectrum, 12_345);
    let [ours, theirs] = race(&spectrum, program.address("end"));
    assert_eq!(ours, theirs);
}
