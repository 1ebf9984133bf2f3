//! The engine's side of its contract with the game: the hook, "move now" and the stack.

use std::path::Path;

use zxkit_arena::reversi::positions::Positions;
use zxkit_arena::reversi::{Engine, Question, Task};
use zxkit_games::call::seconds;
use zxkit_z80_asm::{Layout, MemoryFiles, Options};

use crate::support::{native, z80};

/// The hook lives in the screen, which the engine never touches. It starts with its counter.
const COUNTER: u16 = 0x4000;
const HOOK: u16 = COUNTER + 2;

/// The worst that a hook may do: it changes every register and 100 bytes of stack.
const HOOK_SOURCE: &str = "
        section hook, at COUNTER
calls:  dw      0
main:   ld      hl, (calls)
        inc     hl
        ld      (calls), hl
        ld      b, 50
.down:  push    hl
        djnz    .down
        ld      b, 50
.up:    pop     de
        djnz    .up
        rept    2
        exx
        ex      af, af'
        ld      bc, 0x5AA5
        ld      de, 0x0FF0
        ld      hl, (calls)
        ld      a, l
        add     a, a
        endr
        ld      ix, 0x1234
        ld      iy, 0x2345
        ld      de, -STOP_AT
        add     hl, de                  ; carry, for \"move now\", from call number STOP_AT on
        ret
";

fn with_hook(stop_at: u16) -> Engine {
    let mut files = MemoryFiles::default();
    let source = format!("COUNTER equ {COUNTER}\nSTOP_AT equ {stop_at}\n{HOOK_SOURCE}");
    files.insert(Path::new("hook.asm"), source.into_bytes());
    let image = zxkit_z80_asm::build(
        &["hook.asm".into()],
        &files,
        &Options::default(),
        &Layout::default(),
    );
    let image = image.unwrap_or_else(|errors| panic!("{errors}"));

    let mut engine = z80();
    let program = engine.program().unwrap();
    program
        .spectrum()
        .write(COUNTER, &image.memory()[COUNTER.into()..][..256]);
    program.write("engine_hook", &HOOK.to_le_bytes()).unwrap();
    engine
}

fn calls(engine: &mut Engine) -> u16 {
    engine.program().unwrap().spectrum().peek_word(COUNTER)
}

fn questions(level: u8) -> Vec<Question> {
    let mut supply = Positions::new(8);
    let mut questions = Vec::new();
    for empties in [44, 24, 13] {
        for task in [Task::Think, Task::ScoreMoves] {
            questions.push(Question::new(supply.from_game(empties), task, level));
        }
    }
    questions.push(Question::new(supply.from_game(12), Task::Solve, level));
    questions
}

#[test]
fn the_hook_is_called_steadily_and_may_change_every_register() {
    for question in questions(3) {
        let mut engine = with_hook(u16::MAX);
        let (answer, tstates) = engine.ask(&question).unwrap();
        assert_eq!(answer, native().ask(&question).unwrap().0, "{question}");
        let (calls, seconds) = (f64::from(calls(&mut engine)), seconds(tstates));
        let steady = 5.0 * seconds - 2.0..20.0 * seconds + 10.0;
        assert!(
            steady.contains(&calls),
            "{question}: {calls} calls in {seconds} s"
        );
    }
}

#[test]
fn move_now_gives_a_legal_move_at_once_and_leaves_the_engine_sound() {
    for stop_at in [1, 2, 5, 17] {
        for question in questions(10).into_iter().filter(|q| q.task != Task::Solve) {
            let mut engine = with_hook(stop_at);
            let (answer, tstates) = engine.ask(&question).unwrap();
            let context = format!("{question}, stopped at call {stop_at}: {answer}");
            assert!(
                question
                    .position
                    .play(answer.report.choice.unwrap())
                    .is_ok(),
                "{context}"
            );
            assert!(
                seconds(tstates) < 1.0 + f64::from(stop_at) / 5.0,
                "{context}"
            );

            let next = Question::new(question.position, Task::Think, 1);
            let program = engine.program().unwrap();
            let quiet_hook = z80().program().unwrap().bytes("engine_hook", 2).unwrap();
            program.write("engine_hook", &quiet_hook).unwrap();
            engine.new_game().unwrap();
            assert_eq!(
                engine.ask(&next).unwrap().0,
                native().ask(&next).unwrap().0,
                "{context}"
            );
        }
    }
}

#[test]
fn the_engine_keeps_off_the_screen_and_within_its_stack() {
    /// What the game may have on the stack when it calls the engine.
    const CALLERS_STACK: u16 = 100;
    const PAINT: [u8; 2] = [0xA7, 0x3C];

    let mut supply = Positions::new(9);
    let mut questions = questions(3);
    questions.extend((0..6).map(|_| Question::new(supply.set_up(), Task::Think, 3)));
    for question in questions {
        let mut engine = with_hook(u16::MAX);
        let program = engine.program().unwrap();
        program.write("stack_bottom", &PAINT).unwrap();
        program.spectrum().registers_mut().sp -= CALLERS_STACK;
        let screen = |engine: &mut Engine| {
            engine.program().unwrap().spectrum().memory()[HOOK.into()..0x5B00].to_vec()
        };
        let before = screen(&mut engine);
        assert_eq!(
            engine.ask(&question).unwrap().0,
            native().ask(&question).unwrap().0,
            "{question}"
        );
        assert!(screen(&mut engine) == before, "{question}");
        assert_eq!(
            engine.program().unwrap().bytes("stack_bottom", 2).unwrap(),
            PAINT,
            "{question}"
        );
    }
}
