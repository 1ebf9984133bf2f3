//! The same code run here and in the Fuse emulator from one snapshot, and the snapshots themselves.

use std::process::Command;

use zxkit_games::build::{Game, checkout};
use zxkit_games::call;
use zxkit_reversi::{Game as Reversi, Position};
use zxkit_spectrum::{Address, Model, Rom, Spectrum};
use zxkit_zx_tape::{BankedSnapshot, Contents, Format, JoystickInterface};

use crate::models::out;
use crate::support::{Program, SECOND, set_time};

const OPENSE: &str = "/usr/share/spectrum-roms/opense.rom";
const REGISTERS: [&str; 8] = ["af", "bc", "de", "hl", "ix", "iy", "sp", "r"];

/// Runs to `end` in both, with OpenSE for every ROM, and gives the T-states and [`REGISTERS`] of
/// each, ours first.
fn race(start: &Spectrum, end: u16) -> [(u64, Vec<u64>); 2] {
    let (model, snapshot) = (start.model(), start.banked_snapshot());
    let mut spectrum = Spectrum::with_model(model, Some(&Rom::read(OPENSE.as_ref()).unwrap()));
    spectrum.restore(&snapshot).unwrap();
    let ours = spectrum.run_until(end, 1000 * SECOND).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("start.szx");
    std::fs::write(&path, snapshot.to_szx()).unwrap();
    let prints = REGISTERS.map(|name| format!("print z80:{name}\n")).concat();
    let script = format!(
        "break {end}\ncommands 1\nprint spectrum:frames\nprint ula:tstates\n{prints}exit 0\nend"
    );
    let mut command = Command::new("timeout");
    command.args(["120", "fuse-sdl", "--no-sound", "--machine", model.name()]);
    for number in 0..model.roms() {
        let suffix = if model.is_128k() {
            format!("-{number}")
        } else {
            String::new()
        };
        command.args([&format!("--rom-{model}{suffix}"), OPENSE]);
    }
    command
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
    let [frames, tstates, registers @ ..] = &printed[..] else {
        panic!("Fuse did not get there: {fuse:?}")
    };
    let theirs = frames * model.timing().frame + tstates - u64::from(snapshot.tstates);
    println!("{}: {ours} T-states here, {theirs} in Fuse", model.title());
    let r = spectrum.registers();
    let pairs = [
        r.af(),
        r.bc(),
        r.de(),
        r.hl(),
        r.ix(),
        r.iy(),
        r.sp,
        r.r.into(),
    ];
    [
        (ours, pairs.map(u64::from).into()),
        (theirs, registers.into()),
    ]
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

/// Each leaves the pointers in the first 6K of a bank, and SP where it was. `@` is the high byte of
/// a slot. What is read from a port is stored, so that it counts.
const PIECES: &str = "nop; ld a,(hl); ld (hl),a; inc (hl); add a,(ix+9); ld (iy-3),7; rlc (ix+1); \
    bit 3,(hl) | or a; set 1,(hl); rld; push bc | pop bc; push ix | ex (sp),hl | pop hl; call back; \
    jr $+2; jr c,$+2; djnz $+2; jp pe,$+3; inc de; add ix,bc | ld ix,@*256+0x100; ld a,r; \
    ld (@*256+0x800),a; ld (@*256+0x1000),de; ld de,(@*256+0x1000) | ld de,@*256+0x1100; ldi; \
    ld hl,@*256+0x400; ld bc,3 | lddr; cpi; ld bc,4 | cpir | or a; out (0xFE),a; \
    in a,(0xFF) | xor (hl) | ld (hl),a; ld bc,@*256+0xFF | in a,(c) | ld (de),a; \
    ld bc,@*256+0x3FFE | out (c),a; ld bc,@*256+0x1FF | ini; ld bc,0x02FE | otir; \
    ld a,0xFE | in a,(0xFE) | ld (de),a; call @*256+0x3F00; \
    ld a,0x40 | ld i,a | inc bc | dec bc | ld a,0xB0 | ld i,a; \
    di | ld a,@ | ld i,a | inc bc | add hl,bc | ld hl,0x4400 | ld a,0xB0 | ld i,a | ei; \
    ld a,r | and 0x1F | ld bc,0x7FFD | out (c),a; ld a,r | and 0x1F | out (0xFD),a; \
    ld bc,0xFFFD | out (c),l | ld b,0xBF | out (c),e; ld bc,0xFFFD | in a,(c) | ld (de),a; \
    ld a,r | and 7 | ld bc,0x1FFD | out (c),a | inc (hl) | ld a,(0x0400) | ld (0x0401),a | xor a | out (c),a";

/// After the last round: a read of the paging port, which some models take for a write. Then all
/// that is in view is summed into IX and IY, for each bank that can still be paged in.
const ENDING: &str = "halt | ld ix,0 | ld iy,0 | ld a,7
bank:  ld bc,0x7FFD | out (c),a | call sum | sub 1 | jr nc,bank
       in a,(c) | xor a | out (c),a | call sum
end:   ret
sum:   ld hl,0x4000 | ld d,0
.byte: ld e,(hl) | add ix,de | push ix | pop de | add iy,de | ld d,0 | inc l | jr nz,.byte
       inc h | jr nz,.byte
back:  ret";

fn random_code(model: Model, seed: u64) -> (Spectrum, u16) {
    let pieces: Vec<&str> = PIECES.split("; ").collect();
    let mut random = fastrand::Rng::with_seed(seed);
    let piece = |_| {
        let slot = random.choice(["0x40", "0xC0"]).unwrap();
        random.choice(&pieces).unwrap().replace('@', slot)
    };
    let body: Vec<String> = (0..600).map(piece).collect();
    let program = Program::at(
        0x6000,
        &format!(
            "ld sp,0x7FF0 | ld a,0xB0 | ld i,a | im 2
again: ld hl,0x4400 | ld de,0x5100 | ld ix,0x4100 | ld iy,0x4200 | {}
       ei | ld hl,rounds | dec (hl) | call z,last | jp again
rounds: db 0
last:  {ENDING}",
            body.join(" | ")
        ),
    );
    let mut spectrum = program.machine_of(model);
    for &bank in model.banks() {
        let mut put =
            |address, bytes: &[u8]| spectrum.write_at(Address::banked(bank, address), bytes);
        // Both values of I lead to a handler at 0xB2B2 that just returns, until the next `ei`.
        put(0xB0FF, &[0xB2, 0xB2]);
        put(0x40FF, &[0xB2, 0xB2]);
        put(0xB2B2, &[0xC9]);
        // A routine that tells the banks apart: xor n : rrca : ret.
        put(0xFF00, &[0xEE, bank as u8, 0x0F, 0xC9]);
        // With RAM in every slot, these take the place of bank 5.
        if bank == 1 || bank == 7 {
            put(program.origin, &program.code);
        }
    }
    set_time(&mut spectrum, 12_345);
    (spectrum, program.address("end"))
}

#[test]
#[ignore = "needs Fuse and OpenSE"]
fn random_contended_and_paged_code_runs_alike_on_every_model() {
    let early = Model::ALL.map(|model| (model, false));
    let late = [(Model::Spectrum48, true), (Model::Spectrum128, true)];
    for ((model, is_late), seed) in early.into_iter().chain(late).zip(69_888..) {
        let (mut spectrum, end) = random_code(model, seed);
        spectrum.set_late_timings(is_late);
        let [ours, theirs] = race(&spectrum, end);
        assert_eq!(ours, theirs, "{model}, late {is_late}");
    }
}

/// What Fuse's `snapconv` makes of a file that we wrote.
fn through_snapconv(snapshot: &BankedSnapshot, from: Format, to: Format) -> BankedSnapshot {
    let folder = tempfile::tempdir().unwrap();
    let [from_path, to_path] = [("in", from), ("out", to)]
        .map(|(stem, format)| folder.path().join(stem).with_extension(format.extension()));
    std::fs::write(&from_path, snapshot.to_file(from).unwrap()).unwrap();
    let converted = Command::new("snapconv")
        .args([&from_path, &to_path])
        .output()
        .unwrap();
    assert!(converted.status.success(), "{converted:?}");
    read(to, &std::fs::read(to_path).unwrap())
}

fn read(format: Format, file: &[u8]) -> BankedSnapshot {
    match Contents::read(&format!("a.{format}"), file).unwrap() {
        Contents::Snapshot(snapshot) => snapshot,
        Contents::Tape(_) => panic!("a {format} file was taken for a tape"),
    }
}

#[test]
#[ignore = "needs Fuse's snapconv"]
fn snapconv_agrees_on_every_model_and_format_in_both_directions() {
    const FORMATS: [Format; 3] = [Format::Sna, Format::Z80, Format::Szx];
    for model in Model::ALL {
        let (mut spectrum, _) = random_code(model, 1);
        spectrum.set_joystick_interface(Some(JoystickInterface::Kempston));
        spectrum.run_for(100_000).unwrap();
        let source = format!("{} | {} | halt", out(0x1FFD, 4), out(0x7FFD, 0x1B));
        spectrum.write(0x7000, &Program::at(0x7000, &source).code);
        spectrum.jump(0x7000);
        spectrum.run_for(200).unwrap();
        let mut snapshot = spectrum.banked_snapshot();
        snapshot.issue2 = true;
        for (from, to) in FORMATS.map(|from| FORMATS.map(|to| (from, to))).concat() {
            let stored = read(from, &snapshot.to_file(from).unwrap());
            let ours = read(to, &stored.to_file(to).unwrap());
            let mut theirs = through_snapconv(&snapshot, from, to);
            // SNA has no clock and no AY, so each reader makes them up.
            if from == Format::Sna {
                (theirs.tstates, theirs.ay.selected) = (ours.tstates, ours.ay.selected);
            }
            assert!(
                theirs.to_szx() == ours.to_szx(),
                "{model}, {from} to {to}: {theirs:?}\n{ours:?}"
            );
        }
    }
}
