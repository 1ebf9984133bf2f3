//! The 128K models: paging, the second screen, their timing, their ROMs, and choosing one.

use zxkit_spectrum::{AccessKind, Address, Error, Model, Paging, Rom, Screen, Spectrum, Stop};
use zxkit_zx_model::token::{self, number};
use zxkit_zx_tape::{BankedSnapshot, Block, Header, JoystickInterface, Tape};

use crate::sinclair;
use crate::support::{Program, SECOND, set_time, step, zxkit};

/// Source that writes to a port.
pub fn out(port: u16, value: u8) -> String {
    format!("ld bc,{port} | ld a,{value} | out (c),a")
}

fn run(model: Model, source: &str) -> Spectrum {
    let mut spectrum = Program::new(&format!("{source} | halt")).machine_of(model);
    (0..8).for_each(|bank| spectrum.poke_at(Address::banked(bank, 0xFFFF), bank as u8));
    spectrum.run_for(10_000).unwrap();
    spectrum
}

/// The last byte of each slot, which `run` sets to the bank's number.
fn slots(spectrum: &Spectrum) -> [u8; 4] {
    [0x3FFF, 0x7FFF, 0xBFFF, 0xFFFF].map(|address| spectrum.memory()[address])
}

#[test]
fn the_paging_port_switches_banks_until_it_is_locked() {
    for model in Model::ALL {
        let source = [0x13, 0x36, 0x11]
            .map(|value| out(0x7FFD, value))
            .join(" | ");
        let spectrum = run(model, &source);
        let top = if model.is_128k() { 6 } else { 0 };
        assert_eq!(slots(&spectrum), [0xFF, 5, 2, top], "{model}");
        assert_eq!(spectrum.has_missed_paging(), !model.is_128k());
    }
}

#[test]
fn a_bank_in_two_slots_is_one_memory() {
    let source = format!("{} | ld (0xC123),a | ld hl,(0x4123)", out(0x7FFD, 0x15));
    let mut spectrum = run(Model::Plus2, &source);
    assert_eq!(
        (spectrum.registers().l, spectrum.memory()[0xC123]),
        (0x15, 0x15)
    );
    spectrum.poke(0x4123, 9);
    assert_eq!(spectrum.memory()[0xC123], 9);
    assert_eq!(spectrum.bank(0).unwrap()[0x123], 0);
}

#[test]
fn a_plus3_has_four_arrangements_with_no_rom() {
    for (mode, banks) in [[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 3], [4, 7, 6, 3]]
        .iter()
        .enumerate()
    {
        let source = format!(
            "{} | ld (0x100),a | jp 0x200",
            out(0x1FFD, 2 * mode as u8 + 1)
        );
        let program = Program::new(&source);
        let mut spectrum = run(Model::Plus3, "nop");
        for bank in [2, 6] {
            spectrum.write_at(Address::banked(bank, 0x8000), &program.code);
        }
        spectrum.write_at(Address::banked(banks[0].into(), 0x200), &[0x18, 0xFE]);
        spectrum.jump(0x8000);
        spectrum.run_for(1000).unwrap();
        assert_eq!(slots(&spectrum), *banks);
        assert_eq!(spectrum.peek(0x100), 2 * mode as u8 + 1);
        assert_eq!(
            (spectrum.registers().pc, spectrum.missing_rom_read()),
            (0x200, None)
        );
    }
}

#[test]
fn each_model_contends_its_own_banks() {
    for (model, slow) in [
        (Model::Spectrum128, [1, 3, 5, 7]),
        (Model::Plus2A, [4, 5, 6, 7]),
    ] {
        let is_slow = |&bank: &u16| {
            let mut spectrum = Program::new("ld a,(0xC000)").machine_of(model);
            set_time(&mut spectrum, 14_363 - 10);
            spectrum.set_paging(spectrum.paging().with_top_bank(bank));
            step(&mut spectrum) > 13
        };
        assert_eq!((0..8).filter(is_slow).collect::<Vec<_>>(), slow);
    }
}

#[test]
fn the_beam_shows_the_second_screen_from_where_it_was_chosen() {
    let source = format!("{} | halt", out(0x7FFD, 0x18));
    let mut spectrum = Program::new(&source).machine_of(Model::Spectrum128);
    spectrum.write_at(Address::banked(7, 0xD800), &[2 << 3; 768]);
    set_time(&mut spectrum, 14_362 + 100 * 228 - 60);
    spectrum.follow_beam(true);
    spectrum.run_frames(1).unwrap();
    let frame = spectrum.last_frame();
    let paper = |y: usize| frame.pixels()[(y + Screen::BORDER_HEIGHT) * Screen::WIDTH + 100];
    assert_eq!([paper(99), paper(100)], [7, 2]);
    assert_eq!(spectrum.screen_memory()[6144], 2 << 3);
}

#[test]
fn breakpoints_watchpoints_and_coverage_tell_banks_apart() {
    let visit = |bank: u8| format!("{} | call 0xC000", out(0x7FFD, 0x10 | bank));
    let source = format!("ld sp,0xBF00 | {} | halt", [1, 3, 4].map(visit).join(" | "));
    let mut spectrum = Program::new(&source).machine_of(Model::Spectrum128);
    for bank in 0..8 {
        if bank != 2 {
            spectrum.write_at(Address::banked(bank, 0xC000), &[0x32, 0x00, 0xD0, 0xC9]);
        }
    }
    spectrum.record_execution();
    spectrum.set_breakpoint_at(Address::banked(3, 0xC000), true);
    spectrum.set_watchpoint_at(Address::banked(4, 0xD000), 1, AccessKind::Write, true);
    assert_eq!(spectrum.run(1000).unwrap(), Stop::Breakpoint(0xC000));
    assert_eq!(spectrum.locate(0xC000).bank, Some(3));
    let Stop::Watchpoint(access) = spectrum.run(1000).unwrap() else {
        panic!("the write in bank 4 was missed");
    };
    assert_eq!(
        (access.bank, access.pc_bank, access.value),
        (Some(4), Some(4), 0x14)
    );
    let executed = spectrum.executed_at().into_iter();
    let entered: Vec<_> = executed
        .filter(|at| at.value == 0xC000)
        .map(|at| at.bank)
        .collect();
    assert_eq!(entered, [Some(1), Some(3), Some(4)]);
}

/// Pages, writes, plays the AY and reads the floating bus, under interrupts.
const RESTLESS: &str = "ld sp,0xBF00 | ld hl,0xE000 | ei
again: ld a,r | and 0x0F | or 0x10 | ld bc,0x7FFD | out (c),a | in a,(0xFF) | add a,(hl) | ld (hl),a
       inc l | ld b,0xFF | out (c),l | ld b,0xBF | out (c),a | out (0xFE),a
       jr nz,again | halt | jr again";

#[test]
fn a_run_is_the_same_however_it_is_divided_or_stored() {
    for model in Model::ALL {
        let mut whole = Program::new(RESTLESS).machine_of(model);
        let mut parts = whole.clone();
        let mut random = fastrand::Rng::with_seed(128);
        for round in 0..300 {
            parts.run_for(random.u64(1..3000)).unwrap();
            parts.follow_beam(random.bool());
            if round % 10 == 0 {
                let state = parts.banked_snapshot();
                let mut restored = Spectrum::with_model(model, None);
                restored.restore(&state).unwrap();
                let mut original = parts.clone();
                original.run_for(5000).unwrap();
                restored.run_for(5000).unwrap();
                assert_eq!(restored.banked_snapshot(), original.banked_snapshot());
            }
        }
        whole.run_for(parts.tstates()).unwrap();
        assert_eq!(whole.banked_snapshot(), parts.banked_snapshot(), "{model}");
    }
}

#[test]
fn a_snapshot_runs_on_any_model_that_has_its_memory() {
    let mut plus3 = Spectrum::with_model(Model::Plus3, None);
    for model in Model::ALL {
        plus3.restore(&BankedSnapshot::booted(model)).unwrap();
        assert_eq!(
            plus3.paging(),
            Paging {
                main: 0x10,
                plus3: 4
            }
        );
    }
    let refused = Spectrum::without_rom().restore(&BankedSnapshot::booted(Model::Plus2));
    assert!(matches!(refused, Err(Error::WrongModel { .. })));
}

/// A BASIC loader that fills banks 1, 3 and 4 in a loop, and then runs some code.
fn banked_tape() -> Tape {
    use token::{CLEAR, CODE, FOR, LET, LOAD, NEXT, OUT, PI, POKE, RANDOMIZE, SGN, TO, USR, VAL};
    let load = [LOAD, b'"', b'"', CODE];
    let statements: [&[&[u8]]; 9] = [
        &[&[CLEAR], &number(32767)],
        &[&[FOR, b'i', b'=', SGN, PI, TO, VAL], b"\"3\""],
        &[&[LET, b'p', b'=', CODE], b"\"134\"(i)-", &number(32)],
        &[&[POKE], &number(23388), b",p"],
        &[&[OUT], &number(32765), b",p"],
        &[&load],
        &[&[NEXT, b'i']],
        &[&load],
        &[&[RANDOMIZE, USR], &number(32768)],
    ];
    let line = token::line(10, &statements.map(<[_]>::concat).join(&b':'));
    let header = Header::program("banks", Some(10), line.len() as u16);
    let mut blocks = vec![header.to_block(), Block::standard(0xFF, &line)];
    for byte in [11, 33, 44] {
        blocks.extend(Program::at(0xC000, &format!("db {byte}")).code_blocks());
    }
    Tape::new([blocks, Program::new("jr $").code_blocks()].concat())
}

fn assert_loads_banks(model: Model, rom: Option<&Rom>) {
    let mut spectrum = Spectrum::with_model(model, rom);
    spectrum.load_tape(&banked_tape()).unwrap();
    spectrum.run_for(2 * SECOND).unwrap();
    let loaded = [1, 3, 4].map(|bank| spectrum.bank(bank).unwrap()[0]);
    assert_eq!(
        (loaded, spectrum.registers().pc),
        ([11, 33, 44], 0x8000),
        "{model}"
    );

    let mut spectrum = Spectrum::with_model(model, rom);
    spectrum
        .load_tape(&Tape::new(Program::new("db 77").code_blocks()))
        .unwrap();
    spectrum.run_for(SECOND).unwrap();
    assert_eq!(spectrum.peek(0x8000), 77, "{model}");
}

#[test]
fn a_basic_loader_fills_banks_from_the_menu_from_48_basic_and_with_no_rom() {
    assert_loads_banks(Model::Spectrum128, Some(&sinclair::rom_128()));
    for model in [Model::Spectrum128, Model::Plus3] {
        assert_loads_banks(model, Some(&sinclair::rom()));
        assert_loads_banks(model, None);
    }
}

#[test]
fn a_model_gets_its_own_roms_or_else_48_basic() {
    let find = |model, files: &[&str]| {
        let home = |name: &str| (name == "HOME").then(|| "/home".into());
        let found = Rom::find_for(model, home, |path| {
            path.starts_with("/home/.spectrum-roms")
                && files.iter().any(|file| path.ends_with(file))
        });
        let name = |path: &std::path::PathBuf| path.file_name().unwrap().display().to_string();
        found
            .unwrap_or_default()
            .iter()
            .map(name)
            .collect::<Vec<_>>()
    };
    let files = ["128-0.rom", "128-1.rom", "plus2-0.rom", "opense.rom"];
    assert_eq!(find(Model::Spectrum128, &files), files[..2]);
    assert_eq!(find(Model::Plus2, &files), ["opense.rom"]);
    assert!(find(Model::Plus3, &files[..3]).is_empty());
    let message = Rom::for_model(Model::Plus3, &[0; 0x8000])
        .err()
        .unwrap()
        .to_string();
    assert!(message.starts_with("a +3 takes 4 ROMs"), "{message}");
}

#[test]
fn the_flag_or_else_the_file_chooses_the_model() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let program = Program::new(&format!(
        "ld sp,0xBF00 | {} | ld (0xC000),a | jr $",
        out(0x7FFD, 0x13)
    ));
    program.save(folder);
    let marked = program.tape_with(&[Block::Hardware(vec![[0, 1, 3], [0, 4, 1]])]);
    std::fs::write(folder.join("marked.tzx"), marked.to_tzx()).unwrap();
    for (index, rom) in sinclair::rom_128_bytes().chunks(0x4000).enumerate() {
        std::fs::write(folder.join(format!("my-{index}.rom")), rom).unwrap();
    }
    for (arguments, title) in [
        ("test.tap --no-rom", "48K"),
        ("test.tap --machine 128 --rom my-0.rom", "128K"),
        ("test.tap --no-rom --machine plus2a", "+2A"),
        ("last.szx --no-rom", "+2A"),
        ("marked.tzx --no-rom", "+2"),
        ("marked.tzx --no-rom --machine 48", "48K"),
    ] {
        let ran = zxkit(
            folder,
            &format!("run {arguments} --seconds 0.2 --snapshot next.szx"),
        );
        assert_eq!(ran.status, 0, "{}", ran.notes);
        assert_eq!(ran.notes.contains("try --machine 128"), title == "48K");
        std::fs::rename(folder.join("next.szx"), folder.join("last.szx")).unwrap();
        let listed = zxkit(folder, "tape list last.szx").output;
        assert!(
            listed.starts_with(&format!("snapshot of a {title} Spectrum")),
            "{listed}"
        );
        assert_eq!(
            listed.contains("bank 2, bank 3; screen in bank 5"),
            title != "48K"
        );
    }
    assert_eq!(zxkit(folder, "run test.tap --machine 16").status, 2);
}

#[test]
fn a_snapshots_issue_and_joystick_are_honoured() {
    let program = Program::new(
        "ld a,8 | out (0xFE),a\nagain: ld a,0xEF | in a,(0xFE) | ld d,a | in a,(0x1F) | ld e,a | jr again",
    );
    let reads = |issue2, joystick| {
        let mut snapshot = program.machine().banked_snapshot();
        (snapshot.issue2, snapshot.joystick) = (issue2, joystick);
        let mut spectrum = Spectrum::without_rom();
        spectrum.restore(&snapshot).unwrap();
        spectrum.queue_keys(&"{joy-left}".parse().unwrap());
        spectrum.run_frames(2).unwrap();
        spectrum.registers().de()
    };
    assert_eq!(reads(false, None), 0xBF02);
    assert_eq!(reads(true, Some(JoystickInterface::Kempston)), 0xFF02);
    assert_eq!(reads(false, Some(JoystickInterface::Sinclair1)), 0xAFFF);
}

#[test]
fn a_screenshot_follows_the_beam() {
    let folder = tempfile::tempdir().unwrap();
    let stripes = "ei\nagain: halt | ld a,2 | out (0xFE),a | ld bc,1200
wait: dec bc | ld a,b | or c | jr nz,wait | inc a | out (0xFE),a | jr again";
    Program::new(stripes).save(folder.path());
    let ran = zxkit(
        folder.path(),
        "run test.tap --no-rom --seconds 1 --screenshot a.png",
    );
    assert_eq!(ran.status, 0);
    let file = std::io::Cursor::new(std::fs::read(folder.path().join("a.png")).unwrap());
    let mut pixels = vec![0; Screen::WIDTH * Screen::HEIGHT];
    (png::Decoder::new(file)
        .read_info()
        .unwrap()
        .next_frame(&mut pixels))
    .unwrap();
    assert_eq!([pixels[0], pixels[pixels.len() - 1]], [2, 1]);
}

#[test]
fn a_program_for_the_next_is_told_so() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.nex"), b"NextV1.2").unwrap();
    let ran = zxkit(folder.path(), "run a.nex");
    assert_eq!(ran.status, 1);
    assert!(
        ran.notes.contains("assembles for but does not emulate"),
        "{}",
        ran.notes
    );
}
