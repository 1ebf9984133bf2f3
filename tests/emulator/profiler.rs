//! The profiler, against T-states added up from Zilog's manual.

use zxkit_spectrum::{Profile, Symbols};

use crate::support::{FRAME, Program, SECOND, set_time};

fn profile_call(program: &Program, symbols: &Symbols) -> Profile {
    let mut spectrum = program.machine();
    spectrum.start_profile(symbols);
    let tstates = spectrum.call(program.origin, SECOND).unwrap();
    let profile = spectrum.profile().unwrap();
    assert_eq!(profile.tstates, tstates);
    profile
}

fn profile(source: &str) -> Profile {
    let program = Program::new(source);
    profile_call(&program, &program.symbols)
}

/// Calls, own and inclusive T-states.
fn row(profile: &Profile, name: &str) -> (u64, u64, u64) {
    let routine = profile.routines.iter().find(|routine| routine.name == name);
    routine
        .map(|r| (r.calls, r.own, r.inclusive))
        .unwrap_or_else(|| panic!("no {name} in\n{profile}"))
}

const NESTED: &str = "outer: call inner | call leaf | ret
inner: push bc | call leaf | pop bc | ret
leaf: xor a | call nz,outer | ret";

#[test]
fn calls_nest() {
    let profile = profile(NESTED);
    assert_eq!(row(&profile, "outer"), (1, 44, 140));
    assert_eq!(row(&profile, "inner"), (1, 48, 72));
    assert_eq!(row(&profile, "leaf"), (2, 48, 48));
    assert_eq!(
        profile.folded(),
        "outer 44\nouter;inner 48\nouter;inner;leaf 24\nouter;leaf 24\n"
    );
    assert_eq!(profile.deepest_stack, 8);
    assert_eq!(
        (profile.executions_at(0x800D), profile.tstates_at(0x800D)),
        (2, 8)
    );
}

#[test]
fn without_symbols_routines_are_named_by_address() {
    let profile = profile_call(&Program::new(NESTED), &Symbols::default());
    assert_eq!(row(&profile, "sub_8007"), (1, 48, 72));
}

#[test]
fn a_modules_routines_are_not_local_labels() {
    let profile = profile(
        "top: call gfx.draw | ret | module gfx\ndraw: nop\n.row: call plot | ret\nplot: ret | endmodule",
    );
    assert_eq!(
        profile.folded(),
        "top 27\ntop;gfx.draw 31\ntop;gfx.draw;gfx.plot 10\n"
    );
}

#[test]
fn recursion_is_counted_once() {
    let profile = profile("top: ld b,3 | call down | ret\ndown: dec b | call nz,down | ret");
    assert_eq!(row(&profile, "down"), (3, 86, 86));
}

#[test]
fn a_tail_jump_counts_as_a_call() {
    let profile = profile("top: call first | ret\nfirst: jp second\nsecond: nop | ret");
    assert_eq!(row(&profile, "first"), (1, 10, 24));
    assert_eq!(row(&profile, "second"), (1, 14, 14));
}

#[test]
fn stack_tricks_do_not_derail_it() {
    let profile = profile(
        "top: call print | db 1 | call walk | call patched | ret
print: pop hl | inc hl | jp (hl)
walk: ld (saved),sp | ld sp,0x5000 | push de | pop de | pop de | ld sp,(saved) | ret
patched: ld a,0\noperand equ $-1\n nop | ret
saved: dw 0",
    );
    assert_eq!(
        profile.folded(),
        "top 61\ntop;patched 21\ntop;print 20\ntop;walk 91\n"
    );
    assert_eq!(profile.deepest_stack, 4);
}

#[test]
fn interrupts_halts_and_contention_are_set_apart() {
    let program = Program::new(
        "main: ld sp,0xC000 | ld a,0x90 | ld i,a | ld hl,handler | ld (0x90FF),hl | im 2 | ei
.again: call peek | halt | jr .again
peek: ld hl,0x4000 | ld bc,1000 | ld a,1 | cpir | ret
handler: push af | pop af | ei | ret",
    );
    let mut spectrum = program.machine();
    set_time(&mut spectrum, 100);
    spectrum.start_profile(&program.symbols);
    spectrum.run_for(3 * FRAME + 1000).unwrap();
    let profile = spectrum.profile().unwrap();
    assert_eq!(row(&profile, "handler"), (3, 3 * 54, 3 * 54));
    assert_eq!(row(&profile, "main").2, profile.tstates - 3 * 54);
    assert!(profile.contention > 0 && profile.contention == spectrum.contention());
    assert_eq!(profile.routines[1].contention, profile.contention);
    assert!((FRAME..3 * FRAME).contains(&profile.halted));
    assert_eq!((profile.deepest_stack, profile.lowest_sp), (4, 0xBFFC));
}
