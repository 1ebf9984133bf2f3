use std::path::{Path, PathBuf};

use zxkit_spectrum::{
    Access, AccessKind, Error, Joystick, Key, Keystrokes, Output, Profile, Registers, Rom, Routine,
    Screen, Speaker, Spectrum, Stop, Symbols, TSTATES_PER_FRAME, TSTATES_PER_SECOND, TraceEntry,
    flag,
};
use zxkit_zx_tape::{Block, Header, Tape, basic};

/// `ld a, 0x12 : out (0xFE), a : ld (0x9000), a : in a, (0xFE) : ret`
const CODE: [u8; 10] = [0x3E, 0x12, 0xD3, 0xFE, 0x32, 0x00, 0x90, 0xDB, 0xFE, 0xC9];

fn machine() -> Spectrum {
    let mut spectrum = Spectrum::without_rom();
    spectrum.write(0x8000, &CODE);
    spectrum
}

#[test]
fn a_routine_is_called_and_observed() {
    let mut spectrum = machine();
    spectrum.record_execution();
    spectrum.record_outputs();
    spectrum.record_trace(10);
    spectrum.reset_lowest_sp();
    spectrum.start_profile(&Symbols::new([("main", 0x8000)]));
    let taken = spectrum.call(0x8000, 1000).unwrap();
    assert_eq!(
        (taken, spectrum.contention(), spectrum.is_halted()),
        (52, 0, false)
    );
    assert_eq!(
        (
            spectrum.border(),
            spectrum.beeper_edges(),
            spectrum.input_reads()
        ),
        (2, 1, 1)
    );
    assert_eq!(
        spectrum.executed_addresses(),
        [0x8000, 0x8002, 0x8004, 0x8007, 0x8009]
    );
    assert!(spectrum.lowest_sp() <= spectrum.registers().sp);

    let TraceEntry {
        tstates,
        registers,
        code,
        ..
    } = spectrum.take_trace().remove(0);
    assert_eq!(
        (registers.pc, code),
        (0x8000, Some([0x3E, 0x12, 0xD3, 0xFE]))
    );
    let outputs = spectrum.take_outputs();
    let Output {
        tstates: when,
        border,
        speaker,
        ..
    } = outputs.last().unwrap();
    assert!(*when > tstates && *border == 2 && *speaker);
    assert_eq!(
        Speaker::new(1000)
            .samples(&outputs, 0..TSTATES_PER_SECOND)
            .len(),
        1000
    );

    let profile = spectrum.profile().unwrap();
    let Profile {
        routines,
        tstates,
        contention,
        halted,
        deepest_stack,
        lowest_sp,
        ..
    } = &profile;
    assert!((*tstates, *contention, *halted) == (52, 0, 0) && deepest_stack < lowest_sp);
    let Routine {
        name,
        calls,
        own,
        inclusive,
        contention,
        ..
    } = &routines[0];
    assert_eq!(
        (&name[..], *own, *inclusive, *contention),
        ("main", 52, 52, 0)
    );
    assert!(
        *calls <= 1 && profile.folded().contains("main 52") && profile.to_string().contains("main")
    );
    assert_eq!(
        (profile.executions_at(0x8002), profile.tstates_at(0x8002)),
        (1, 11)
    );
}

#[test]
fn a_run_stops_where_it_is_told() {
    let mut spectrum = machine();
    spectrum.poke_word(0x8009, 0xFE18);
    spectrum.poke(0x9000, 1);
    let registers: &mut Registers = spectrum.registers_mut();
    registers.f = flag::C;
    spectrum.jump(0x8000);
    spectrum.set_breakpoint(0x8002, true);
    spectrum.set_watchpoint(0x9000..=0x9000, AccessKind::Write, true);
    assert!(matches!(spectrum.run(100), Ok(Stop::Breakpoint(0x8002))));
    let Ok(Stop::Watchpoint(Access {
        kind,
        address,
        old,
        value,
        pc,
        ..
    })) = spectrum.run(100)
    else {
        panic!("the write was missed");
    };
    assert!(kind != AccessKind::Read && (address, old, value, pc) == (0x9000, 1, 0x12, 0x8004));
    assert_eq!(spectrum.run_until(0x8009, 100).unwrap(), 11);
    assert_eq!(spectrum.run_until_any(&[0x7000], 100).unwrap(), None);
    assert!(matches!(
        spectrum.run_until(0x7000, 100),
        Err(Error::TimedOut {
            pc: 0x8009,
            limit: 100
        })
    ));
    assert!(matches!(spectrum.run(100), Ok(Stop::Elapsed)));
    spectrum.run_for(TSTATES_PER_FRAME).unwrap();
    assert!(spectrum.tstates() > TSTATES_PER_FRAME);

    let mut copy = Spectrum::without_rom();
    copy.load_snapshot(&spectrum.clone().snapshot());
    let memory: &[u8; 0x10000] = copy.memory();
    assert_eq!(
        (memory[0x9000], copy.peek(0x9000), copy.peek_word(0x8009)),
        (0x12, 0x12, 0xFE18)
    );
}

#[test]
fn keys_are_pressed_and_the_screen_is_seen() {
    let mut spectrum = machine();
    assert_eq!(Key::for_char('"'), Some((Some(Key::SymbolShift), Key::P)));
    spectrum.set_key(Key::CapsShift, true);
    spectrum.call(0x8000, 1000).unwrap();
    assert_eq!(spectrum.registers().a & 1, 0);
    spectrum.release_keys();
    spectrum.set_joystick(Some(Joystick {
        right: true,
        left: false,
        down: false,
        up: false,
        fire: false,
    }));
    let keys: Keystrokes = "a".parse().unwrap();
    assert!(keys.tstates() > 0 && !keys.use_joystick());
    spectrum.queue_keys(&keys);
    assert!(spectrum.is_typing());
    assert!(matches!(
        spectrum.type_text("{nonsense"),
        Err(Error::Keys {
            column: _,
            cause: _
        })
    ));

    spectrum.write(0x8100, &[0x18, 0xFE]);
    spectrum.jump(0x8100);
    spectrum.follow_beam(true);
    spectrum.run_frames(3).unwrap();
    let memory: &[u8; Screen::BYTES] = spectrum.screen_memory().try_into().unwrap();
    let screen = Screen::from_scr(memory, 2);
    assert!(
        spectrum.screen().pixels() == screen.pixels()
            && spectrum.last_frame().pixels() == screen.pixels()
    );
    assert_eq!(
        (
            Screen::WIDTH - 2 * Screen::BORDER_WIDTH,
            Screen::HEIGHT - 2 * Screen::BORDER_HEIGHT
        ),
        (256, 192)
    );
    let mut window = vec![0; Screen::WIDTH * Screen::HEIGHT];
    screen.fill(&mut window, Screen::WIDTH);
    assert_eq!(window[0].to_be_bytes()[1..], Screen::PALETTE[2]);
    assert!(screen.to_png(1).starts_with(b"\x89PNG"));
}

#[test]
fn a_tape_is_loaded() {
    let code = [
        Header::code("a", 0x8000, 10).to_block(),
        Block::standard(Block::DATA_FLAG, &CODE),
    ];
    let mut spectrum = Spectrum::without_rom();
    spectrum.set_instant_loading(true);
    let tape = Tape::new([basic::loader("a", 0x7FFF, 0x8000), code].concat());
    spectrum.load_tape(&tape).unwrap();
    assert!(spectrum.peek(0x8001) == 0x12 && !spectrum.is_loading());
    spectrum.insert_tape(&tape).unwrap();
    spectrum.play_tape();
    assert!(spectrum.is_tape_playing());

    let mut blank = Spectrum::new(&Rom::from_bytes(&[0x76; 0x4000]).unwrap());
    assert!(matches!(
        blank.load_tape_as_code(&tape),
        Err(Error::NoBasic(_))
    ));
    assert!(matches!(Rom::from_bytes(&[0; 3]), Err(Error::RomSize(3))));
    assert!(matches!(
        Rom::read(Path::new("none")),
        Err(Error::RomUnreadable { path: _, cause: _ })
    ));
    let _: fn() -> Option<PathBuf> = Rom::find;
}

#[test]
fn symbols_are_read_and_evaluated() {
    let symbols: Symbols = "main EQU 0x8000\n".parse().unwrap();
    assert_eq!(
        (symbols.get("main"), symbols.evaluate("main+2").unwrap()),
        (Some(0x8000), 0x8002)
    );
    assert_eq!(
        (symbols.locate(0x8002), &symbols.describe(0x8002)[..]),
        (Some(("main", 2)), "main+2")
    );
    assert!(matches!(symbols.evaluate("other"), Err(Error::Address(_))));
    assert!(matches!(
        "?".parse::<Symbols>(),
        Err(Error::Symbols { line: 1, text: _ })
    ));
}
