//! What programs save to tape.

use zxkit_spectrum::{Key, Model, Spectrum};
use zxkit_zx_tape::{Block, Header, Signal, Tape};

use crate::sinclair;
use crate::support::{Program, SECOND, zxkit};

const PAYLOAD: [u8; 5] = [0x00, 0xFF, 0xA5, 0x01, 0x80];

fn data_of(tape: &Tape) -> Vec<Vec<u8>> {
    let data = |block: &Block| block.rom_data().expect("a standard block").to_vec();
    tape.blocks().iter().map(data).collect()
}

#[test]
fn instant_and_imitated_saving_end_as_the_real_routine_does() {
    let mut booted = Spectrum::new(&sinclair::rom());
    booted.run_frames(100).unwrap();
    for (entry, flag) in [(0x04C2, 0xFF), (0x04C6, 0x00)] {
        let outcome = |mut spectrum: Spectrum, instant| {
            spectrum.set_instant_loading(instant);
            spectrum.record_saving();
            spectrum.write(0x9000, &PAYLOAD);
            let registers = spectrum.registers_mut();
            registers.a = flag;
            registers.set_ix(0x9000);
            registers.set_de(PAYLOAD.len() as u16);
            let tstates = spectrum.call(entry, 10 * SECOND).unwrap();
            assert_eq!(tstates < SECOND, instant);
            let r = *spectrum.registers();
            let saved = data_of(&spectrum.saved_tape().unwrap());
            (saved, [r.af(), r.bc(), r.de(), r.hl(), r.ix()], r.iff1)
        };
        let real = outcome(booted.clone(), false);
        assert_eq!(
            real.0,
            [Block::standard(flag, &PAYLOAD).rom_data().unwrap()]
        );
        assert_eq!(outcome(booted.clone(), true), real);
        assert_eq!(
            outcome(Spectrum::with_model(Model::Plus2, None), true),
            real
        );
    }
}

#[test]
fn basics_save_gives_a_header_and_its_data() {
    let mut spectrum = Spectrum::new(&sinclair::rom());
    spectrum.record_saving();
    spectrum.run_frames(100).unwrap();
    spectrum
        .type_text("s\"rom\"{extend}i0,2\n {wait 2}")
        .unwrap();
    let expected = vec![
        Header::code("rom", 0, 2).to_block(),
        Block::standard(0xFF, &[0xF3, 0xAF]),
    ];
    assert_eq!(spectrum.saved_tape().unwrap(), Tape::new(expected));
}

/// Saves the payload with its flag and checksum. A pulse is about 13 T-states a count.
fn own_routine(pilot: u8, zero: u8) -> Program {
    let bytes = Block::standard(0xFF, &PAYLOAD).rom_data().unwrap().to_vec();
    let bytes: Vec<String> = bytes.iter().map(u8::to_string).collect();
    Program::new(&format!(
        "di | ld c,0 | ld de,1500
tone: ld b,{pilot} | call pulse | dec de | ld a,d | or e | jr nz,tone
      ld b,45 | call pulse | ld b,50 | call pulse
      ld hl,data
byte: ld e,(hl) | ld d,8
each: sla e | ld b,{zero} | jr nc,both | ld b,2*{zero}+6
both: push bc | call pulse | pop af | ld b,a | call pulse | dec d | jr nz,each
      inc hl | ld a,l | cp end & 255 | jr nz,byte
      jr $
pulse: ld a,c | xor 8 | ld c,a | out (0xFE),a | djnz $ | ret
data: db {}
end:  nop",
        bytes.join(",")
    ))
}

#[test]
fn a_routine_of_the_programs_own_is_decoded_at_any_speed() {
    let block = Block::standard(0xFF, &PAYLOAD);
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let save = |name: &str| {
        let ran = zxkit(
            folder,
            &format!("run test.tap --no-rom --seconds 2 --save-tape {name}"),
        );
        (
            std::fs::read(folder.join(name)).unwrap(),
            ran.notes.contains("warning"),
        )
    };
    let tap = Tape::new(vec![block.clone()]).to_tap().unwrap();
    own_routine(160, 59).save(folder);
    assert_eq!(save("slow.tap"), (tap.clone(), false));

    own_routine(90, 20).save(folder);
    assert_eq!(save("fast.tap"), (tap, true));
    let (tzx, warned) = save("fast.tzx");
    let tape = Tape::from_tzx(&tzx).unwrap();
    let [Block::Turbo { timing, data, .. }] = tape.blocks() else {
        panic!("{tape:?}");
    };
    assert_eq!(
        (&data.bytes[..], warned),
        (block.rom_data().unwrap(), false)
    );
    assert!((1200..1300).contains(&timing.pilot) && (330..400).contains(&timing.zero));
}

#[test]
fn a_signal_of_no_known_shape_is_kept_pulse_by_pulse() {
    let source = "xor a | ld e,100\nagain: xor 8 | out (0xFE),a | ld b,e | djnz $ | dec e | jr nz,again | halt";
    let mut spectrum = Program::new(source).machine();
    spectrum.record_saving();
    spectrum.run_for(SECOND).unwrap();
    let signal = spectrum.saved_tape().unwrap().play().unwrap().take(99);
    for (signal, count) in signal.zip((2..=100).rev()) {
        let Signal::Pulse { tstates, .. } = signal else {
            panic!("the tape stops");
        };
        assert!(
            tstates.abs_diff(33 + 13 * count) <= 6,
            "{tstates} for {count}"
        );
    }
}

#[test]
fn what_one_run_saves_the_next_can_load() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let transfer =
        |routine| format!("ld ix,0x9000 | ld de,2 | ld a,0x47 | scf | call {routine} | jr $");
    Program::new(&transfer(0x04C2)).save(folder);
    let ran = zxkit(folder, "run test.tap --no-rom --seconds 0.1");
    assert!(
        ran.notes.contains("--save-tape FILE.tap keeps that"),
        "{}",
        ran.notes
    );
    Program::new(&format!(
        "ld hl,0xCDAB | ld (0x9000),hl | {}",
        transfer(0x04C2)
    ))
    .save(folder);
    assert_eq!(
        zxkit(folder, "run test.tap --no-rom --save-tape game.tzx").status,
        0
    );

    Program::new(&transfer(0x0556)).save(folder);
    let ran = zxkit(
        folder,
        "run test.tap --no-rom --next-tape game.tzx --dump 0x9000:2 --save-tape none.tap",
    );
    assert!(ran.output.contains("AB CD"), "{}{}", ran.output, ran.notes);
    assert!(ran.notes.contains("saved no block") && !folder.join("none.tap").exists());
}

#[test]
fn with_no_rom_a_loader_can_wait_for_a_tape_or_for_break() {
    let mut waiting =
        Program::new("ld ix,0x9000 | ld de,5 | ld a,0xFF | scf | call 0x0556 | di | halt")
            .machine();
    waiting.set_waiting_for_tape(true);
    waiting.run_for(SECOND).unwrap();
    assert!(!waiting.is_halted());
    let [mut fed, mut broken] = [waiting.clone(), waiting];
    fed.insert_tape(&Tape::new(vec![Block::standard(0xFF, &PAYLOAD)]))
        .unwrap();
    broken.set_key(Key::Space, true);
    for (mut spectrum, succeeds) in [(fed, true), (broken, false)] {
        spectrum.run_for(10_000).unwrap();
        assert_eq!(
            (spectrum.is_halted(), spectrum.registers().carry()),
            (true, succeeds)
        );
    }
}
