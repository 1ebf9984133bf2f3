//! The engine's side of its contract with the game: the hook, "move now", quitting and the stack.

use zxkit_arena::draughts::{Choice, Engine, Question, positions};
use zxkit_draughts::{Game, Position};
use zxkit_games::call::seconds;
use zxkit_z80_asm::{Layout, MemoryFiles, Options, build};

use crate::support::{game, native, question, z80};

/// The hook and its count of calls live in the screen, which the engine never touches.
const CALLS: u16 = 0x4000;

/// An engine whose hook counts, fills every register with the count, and then runs `ending`.
fn with_hook(ending: &str) -> Engine {
    let source = format!(
        "       section hook, at {CALLS}
                dw 0
        main:   ld hl, ({CALLS})
                inc hl
                ld ({CALLS}), hl
                irp pair, af, bc, de, ix, iy
                push hl
                pop pair
                endr
                push hl
                exx
                ex af, af'
                pop hl
                irp pair, af, bc, de
                push hl
                pop pair
                endr
                {ending}
                ret"
    );
    let mut files = MemoryFiles::default();
    files.insert("hook.asm".as_ref() as &std::path::Path, source.into_bytes());
    let image = build(
        &["hook.asm".into()],
        &files,
        &Options::default(),
        &Layout::default(),
    );
    let mut engine = z80();
    let program = engine.program().unwrap();
    program
        .spectrum()
        .write(CALLS, &image.unwrap().memory()[CALLS.into()..][..100]);
    program
        .write("engine_hook", &(CALLS + 2).to_le_bytes())
        .unwrap();
    engine
}

fn questions() -> [Question; 3] {
    [
        question(Game::new(Position::start()), 4, ""),
        question(game("B:WK5,K28:BK14,K18,K19", ""), 4, ""),
        question(game("B:W21-32:B1-12", "11-15 22-18"), 4, "9-13"),
    ]
}

#[test]
fn the_hook_is_called_about_ten_times_a_second_and_may_change_everything() {
    for question in questions() {
        let mut engine = with_hook("or a");
        let (report, tstates) = engine.search(&question).unwrap();
        assert_eq!(report, native().search(&question).unwrap().0);
        let calls = engine.program().unwrap().spectrum().peek_word(CALLS);
        let rate = f64::from(calls) / seconds(tstates);
        assert!((9.0..13.0).contains(&rate), "{rate} calls a second");
    }
}

#[test]
fn move_now_gives_a_searched_answer_at_once() {
    for mut question in questions() {
        question.settings.level = 8;
        let (report, tstates) = with_hook("scf").search(&question).unwrap();
        assert!(
            report.depth > 0 && seconds(tstates) < 0.25,
            "{report:?} {tstates}"
        );
        if let Choice::Move(choice) = report.choice {
            assert!(
                question
                    .game
                    .position()
                    .legal_moves()
                    .contains(&choice.unwrap())
            );
        }
    }
}

#[test]
fn a_search_that_the_hook_abandons_leaves_the_engine_sound() {
    let mut engine = with_hook("jr $");
    let [question, ..] = questions();
    assert!(engine.search(&question).is_err());
    assert_eq!(engine.perft(question.game.position(), 5), Ok(7361));
    let program = engine.program().unwrap();
    let no_hook = program.address("work_no_hook").unwrap();
    program
        .write("engine_hook", &no_hook.to_le_bytes())
        .unwrap();
    assert_eq!(
        engine.search(&question).unwrap().0,
        native().search(&question).unwrap().0
    );
}

/// The longest lines come from tiny endings, searched to the greatest depth, and from thickets.
#[test]
fn the_engine_stays_within_its_own_stack() {
    const UNUSED: u8 = 0xA5;
    let mut engine = z80();
    let program = engine.program().unwrap();
    let size = program.address("engine_stack_top").unwrap()
        - program.address("engine_stack_bottom").unwrap();
    program
        .write("engine_stack_bottom", &vec![UNUSED; size.into()])
        .unwrap();
    let endings = ["B:W29,32:B1,4", "B:W30:B2,3", "B:WK32:BK1"].map(|fen| (game(fen, ""), 6));
    for (game, level) in endings
        .into_iter()
        .chain((0..20).map(|seed| (positions::set_up(seed), 4)))
    {
        engine.search(&question(game, level, "")).unwrap();
    }
    let stack = engine
        .program()
        .unwrap()
        .bytes("engine_stack_bottom", size.into())
        .unwrap();
    let spare = stack.iter().take_while(|&&byte| byte == UNUSED).count();
    assert!(
        (64..usize::from(size) / 2).contains(&spare),
        "{spare} of {size} bytes were spare"
    );
}
