//! Keyboard, joystick, screen, border and beeper.

use zxkit_spectrum::{Joystick, Key, Keystrokes, Screen, Speaker, Spectrum};

use crate::sinclair;
use crate::support::{FRAME, Program, SECOND, set_time};

fn read_port(spectrum: &mut Spectrum, port: u16) -> u8 {
    spectrum.write(0xF000, &[0xED, 0x78, 0xC9]); // in a,(c) : ret
    spectrum.registers_mut().set_bc(port);
    spectrum.call(0xF000, 100).unwrap();
    spectrum.registers().a
}

#[test]
fn keys_pull_down_their_bit_in_the_selected_half_rows() {
    let mut spectrum = Spectrum::without_rom();
    for key in [Key::CapsShift, Key::Digit6, Key::M] {
        spectrum.set_key(key, true);
    }
    let rows = [0xFEFE, 0xEFFE, 0x7FFE, 0xFBFE, 0x00FE].map(|port| read_port(&mut spectrum, port));
    assert_eq!(rows, [0xBE, 0xAF, 0xBB, 0xBF, 0xAA]);
    spectrum.set_key(Key::M, false);
    assert_eq!(read_port(&mut spectrum, 0x7FFE), 0xBF);
}

#[test]
fn the_joystick_answers_only_when_plugged_in() {
    let mut spectrum = Spectrum::without_rom();
    assert_eq!(read_port(&mut spectrum, 0x001F), 0xFF);
    spectrum.set_joystick(Some(Joystick {
        left: true,
        fire: true,
        ..Joystick::default()
    }));
    assert_eq!(read_port(&mut spectrum, 0x001F), 0x12);

    let mut spectrum = Program::new("halt").machine();
    spectrum.queue_keys(&"{joy-up+joy-right}".parse().unwrap());
    spectrum.run_frames(1).unwrap();
    assert_eq!(read_port(&mut spectrum, 0x001F), 0x09);
    spectrum.type_text("").unwrap();
    assert_eq!(read_port(&mut spectrum, 0x001F), 0);
}

#[test]
fn the_rom_reads_typed_text_as_it_was_written() {
    const E_LINE: u16 = 23641;
    const REM: u8 = 0xEA;
    let mut spectrum = Spectrum::new(&sinclair::rom());
    spectrum.run_frames(100).unwrap();
    let text = "Hello, Z80: !@#$%&'()_<>;\"^-+=?/*. 1990";
    spectrum
        .type_text(&format!("e{text}xx{{delete}}{{left}}£"))
        .unwrap();
    let line = &spectrum.memory()[spectrum.peek_word(E_LINE).into()..];
    let expected = [&[REM], text.as_bytes(), b"\x60x\r"].concat();
    assert_eq!(line[..expected.len()], expected);
}

#[test]
fn every_spelling_of_a_key_is_the_same_key() {
    let parse = |text: &str| text.parse::<Keystrokes>().unwrap();
    for enter in ["\\n", "\r\n", "\r", "{enter}", "{ ENTER }"] {
        assert_eq!(parse(enter), parse("\n"));
    }
    assert_eq!(parse("A{left}\""), parse("{caps+a}{caps+5}{symbol+p}"));
    assert_eq!(parse("a{wait 2}").tstates(), 110 * FRAME);
}

#[test]
fn text_that_cannot_be_typed_is_refused_at_its_column() {
    for (text, message) in [
        ("£é", "column 2: no Spectrum key types 'é'"),
        ("ab{up", "column 3: this { is never closed"),
        ("{retrun}", "column 1: no key is called `retrun`"),
        ("{}", "column 1: no key is called ``"),
        ("a{wait -1}", "column 2: `-1` is not a number of seconds"),
        ("{wait nan}", "column 1: `nan` is not a number of seconds"),
    ] {
        let error = text.parse::<Keystrokes>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

fn paper_pixel(screen: &Screen, x: usize, y: usize) -> u8 {
    screen.pixels()[(y + Screen::BORDER_HEIGHT) * Screen::WIDTH + x + Screen::BORDER_WIDTH]
}

#[test]
fn pixels_follow_the_interleaved_layout_and_flash() {
    let mut spectrum = Program::new("ld a,2 | out (0xFE),a | halt").machine();
    spectrum.poke(0x4B45, 0x80); // column 5 of line 83
    spectrum.poke(0x5800 + 10 * 32 + 5, 0b1100_1110); // flashing bright yellow on blue
    for (frames, ink, paper) in [(15, 14, 9), (1, 9, 14), (16, 14, 9)] {
        spectrum.run_frames(frames).unwrap();
        let screen = spectrum.screen();
        assert_eq!(
            [39, 40, 41].map(|x| paper_pixel(&screen, x, 83)),
            [7, ink, paper]
        );
        assert_eq!(screen.pixels()[0], 2);
    }
}

#[test]
fn the_beam_shows_changes_only_from_where_it_was() {
    // Half-way along paper line 100: a red border, and black for the first and last cells.
    let mut spectrum =
        Program::new("out (0xFE),a | xor a | ld (0x5800),a | ld (0x5AFF),a | halt").machine();
    spectrum.registers_mut().a = 2;
    set_time(&mut spectrum, 14336 + 100 * 224 + 64);
    spectrum.follow_beam(true);
    spectrum.run_frames(1).unwrap();
    let frame = spectrum.last_frame();
    assert_eq!([99, 100].map(|y| paper_pixel(&frame, 260, y)), [7, 2]);
    assert_eq!(
        [paper_pixel(&frame, 0, 0), paper_pixel(&frame, 255, 191)],
        [7, 0]
    );
    spectrum.run_frames(1).unwrap();
    assert_eq!(spectrum.last_frame(), spectrum.screen());
}

#[test]
fn a_window_of_any_size_gets_square_pixels_and_more_border() {
    let mut bytes = [0; Screen::BYTES];
    (bytes[0], bytes[6144]) = (0x80, 0x47);
    let screen = Screen::from_scr(&bytes, 1);
    let mut pixels = vec![1; 700 * 500];
    screen.fill(&mut pixels, 700);
    let white: Vec<usize> = (0..pixels.len())
        .filter(|&at| pixels[at] == 0xFF_FFFF)
        .collect();
    let corner = (10 + 48) * 700 + 30 + 64;
    assert_eq!(white, [corner, corner + 1, corner + 700, corner + 701]);
    assert_eq!([pixels[0], pixels[700 * 500 - 1]], [0xD7; 2]);
    for (width, height) in [(0, 0), (1, 1), (319, 700)] {
        screen.fill(&mut vec![0; width * height], width);
    }
}

#[test]
fn a_square_wave_comes_out_at_its_pitch() {
    let mut spectrum = Program::new("again: xor 0x10 | out (0xFE),a | djnz $ | jr again").machine();
    spectrum.record_outputs();
    spectrum.run_for(SECOND).unwrap();
    let outputs = spectrum.take_outputs();
    assert_eq!(outputs.len() as u64, spectrum.beeper_edges());
    assert_eq!(
        outputs[1].tstates - outputs[0].tstates,
        7 + 11 + 255 * 13 + 8 + 12
    );
    let samples = Speaker::new(44_100).samples(&outputs, 0..SECOND);
    assert_eq!(samples.len(), 44_100);
    let crossings = samples
        .windows(2)
        .filter(|pair| (pair[0] < 0) != (pair[1] < 0))
        .count();
    assert!(
        crossings.abs_diff(outputs.len()) <= 2,
        "{crossings} of {}",
        outputs.len()
    );
}
