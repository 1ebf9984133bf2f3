//! Going back in time, against a record of the way forwards.

use zxkit_spectrum::{Key, Registers, Spectrum};
use zxkit_zx_workbench::debugger::{Debugger, Granularity, Held, Input, Mode, Step, Stop, Trigger};

use crate::support::{FRAME, Program, SECOND};

/// Mixes the keyboard, R and the interrupt's count into contended memory, and counts key presses.
const MIXER: &str = "main: ei | ld hl,0x6000
.loop: xor a | in a,(0xFE) | cpl | and 31 | call nz,pressed
       ld a,r | add a,(hl) | inc l | ld (hl),a | jr nz,.loop | halt | jr .loop
pressed: inc de | add a,(hl) | ld (hl),a | ret";

fn state(spectrum: &Spectrum) -> (u64, Registers, Vec<u8>) {
    (
        spectrum.tstates(),
        *spectrum.registers(),
        spectrum.memory()[0x5C00..0x6100].to_vec(),
    )
}

fn finish(debugger: &mut Debugger) -> Stop {
    std::iter::repeat_with(|| debugger.run(SECOND).unwrap())
        .take(1000)
        .flatten()
        .next()
        .unwrap()
}

fn hold(debugger: &mut Debugger, keys: &[Key]) {
    debugger.input(Input::Hold(Held {
        keys: keys.into(),
        joystick: None,
    }));
}

#[test]
fn every_step_back_restores_the_machine_exactly() {
    let program = Program::new(MIXER);
    let mut debugger = Debugger::new(
        program.machine(),
        program.symbols.clone().into(),
        None,
        Mode::Interactive,
    );
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..12 {
        debugger.run(rng.u64(..15 * FRAME)).unwrap();
        debugger.step(Step::Into, Granularity::Instruction);
        finish(&mut debugger);
        let mut states = Vec::new();
        for _ in 0..8 {
            hold(&mut debugger, &[Key::A][..rng.usize(..2)]);
            states.push(state(debugger.spectrum()));
            debugger.step(Step::Into, Granularity::Instruction);
            finish(&mut debugger);
        }
        while let Some(earlier) = states.pop() {
            debugger.step(Step::Back, Granularity::Instruction);
            finish(&mut debugger);
            assert_eq!(state(debugger.spectrum()), earlier);
        }
    }
}

#[test]
fn a_long_run_keeps_few_checkpoints_and_replays_its_keys() {
    let program = Program::new(MIXER);
    let mut debugger = Debugger::new(
        program.machine(),
        program.symbols.clone().into(),
        None,
        Mode::Interactive,
    );
    debugger.run(3 * SECOND).unwrap();
    hold(&mut debugger, &[Key::A]);
    debugger.run(FRAME).unwrap();
    hold(&mut debugger, &[]);
    let presses = debugger.spectrum().registers().de();
    debugger.run(60 * SECOND).unwrap();
    assert!(presses > 0 && debugger.checkpoints() <= 96);
    let end = state(debugger.spectrum());

    let id = debugger.add_breakpoint(Trigger::Code(vec![program.address("pressed").into()]).into());
    debugger.go_backwards();
    assert!(matches!(finish(&mut debugger), Stop::Breakpoint(_)));
    assert_eq!(debugger.spectrum().registers().de(), presses - 1);
    debugger.remove_breakpoint(id);
    debugger.go_backwards();
    assert!(matches!(finish(&mut debugger), Stop::HistoryStart));
    assert_eq!(debugger.spectrum().tstates(), 0);
    debugger.run(end.0).unwrap();
    assert_eq!(state(debugger.spectrum()), end);
}
