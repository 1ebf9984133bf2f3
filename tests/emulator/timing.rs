//! Contention, the floating bus and the interrupt, against the published figures for the 48K.

use crate::support::{FRAME, Program, set_time, step};

/// The T-states of one instruction that starts at `time`, with HL, DE, BC and A set from `word`.
fn cost(origin: u16, source: &str, word: u16, time: u32) -> u64 {
    let mut spectrum = Program::at(origin, source).machine();
    set_time(&mut spectrum, time);
    let registers = spectrum.registers_mut();
    registers.set_hl(word);
    registers.set_de(word);
    registers.set_bc(word);
    step(&mut spectrum)
}

#[test]
fn the_delay_counts_down_across_each_pair_of_cells_and_only_over_the_paper() {
    let delays = |from: u32| -> Vec<u64> {
        (from..from + 10)
            .map(|time| cost(0x6000, "nop", 0, time) - 4)
            .collect()
    };
    assert_eq!(delays(14334), [0, 6, 5, 4, 3, 2, 1, 0, 0, 6]);
    assert_eq!(delays(14335 + 120), [6, 5, 4, 3, 2, 1, 0, 0, 0, 0]);
    assert_eq!(
        delays(14335 + 191 * 224 - 2),
        [0, 0, 6, 5, 4, 3, 2, 1, 0, 0]
    );
    assert_eq!(delays(14335 + 192 * 224), [0; 10]);
}

#[test]
fn only_the_lower_16k_of_ram_is_contended() {
    for source in ["ld a,(hl)", "ld (hl),a"] {
        let costs =
            [0x3FFF, 0x4000, 0x7FFF, 0x8000].map(|address| cost(0x9000, source, address, 14331));
        assert_eq!(costs, [7, 13, 13, 7]);
    }
    // Both cycles: 6 + 4, then 4 + 3.
    assert_eq!(cost(25000, "ld (hl),a", 26000, 14335), 17);
}

#[test]
fn internal_cycles_are_contended_at_the_address_left_on_the_bus() {
    // 4, 6 + 3, then 5 + 1 inside the CPU, 0 + 3.
    assert_eq!(cost(0x9000, "inc (hl)", 0x4000, 14331), 22);
    // With I in contended memory: 4, then 6 + 1, 0 + 1.
    let mut spectrum = Program::new("inc hl").machine();
    spectrum.registers_mut().i = 0x40;
    set_time(&mut spectrum, 14331);
    assert_eq!((step(&mut spectrum), spectrum.contention()), (12, 6));
}

#[test]
fn ports_are_contended_in_four_ways() {
    for source in ["in a,(c)", "out (c),a"] {
        let costs = [0x00FF, 0x00FE, 0x40FE, 0x40FF].map(|port| cost(0x9000, source, port, 14327));
        assert_eq!(costs, [12, 17, 18, 24]);
    }
}

#[test]
fn an_unattached_port_reads_what_the_ula_is_fetching() {
    let read_at = |time: u32| {
        let mut spectrum = Program::new("in a,(c)").machine();
        spectrum.write(0x4000, &[1, 2, 3]);
        spectrum.write(0x5800, &[0x11, 0x12, 0x13]);
        spectrum.registers_mut().set_bc(0x001F);
        set_time(&mut spectrum, time - 11);
        step(&mut spectrum);
        spectrum.registers().a
    };
    let values: Vec<u8> = (14337..14348).map(read_at).collect();
    assert_eq!(
        values,
        [0xFF, 1, 0x11, 2, 0x12, 0xFF, 0xFF, 0xFF, 0xFF, 3, 0x13]
    );
}

#[test]
fn the_interrupt_lasts_32_tstates() {
    for (time, taken) in [(0, true), (31, true), (32, false), (69887, false)] {
        let mut spectrum = Program::new("nop").machine();
        spectrum.registers_mut().iff1 = true;
        set_time(&mut spectrum, time);
        step(&mut spectrum);
        assert_eq!(spectrum.registers().pc == 0x38, taken, "at {time}");
    }
}

/// Contended code, a `halt`, and an IM 2 handler that counts in DE.
const BUSY: &str = "ld a,0x90 | ld i,a | ld hl,handler | ld (0x90FF),hl | im 2 | ei
again: ld hl,0x4000 | ld bc,3000
fill: ld a,r | ld (hl),a | out (0xFE),a | cpi | jp pe,fill | halt | jr again
handler: inc de | ex (sp),hl | ex (sp),hl | ei | ret";

#[test]
fn neither_observers_nor_the_size_of_the_steps_change_the_outcome() {
    for origin in [0x6000, 0x8000] {
        let program = Program::at(origin, BUSY);
        let end = 20 * FRAME - 1000;
        let mut plain = program.machine();
        plain.run_for(end).unwrap();
        assert_eq!(plain.registers().de(), 19);

        let [mut stepped, mut observed, mut beamed] = [(); 3].map(|()| program.machine());
        while stepped.tstates() < end {
            step(&mut stepped);
        }
        observed.start_profile(&program.symbols);
        observed.record_execution();
        observed.set_watchpoint(0x4000..=0x5000, zxkit_spectrum::AccessKind::Write, true);
        observed.run_for(end).unwrap();
        beamed.follow_beam(true);
        beamed.run_for(end).unwrap();
        for other in [stepped, observed, beamed] {
            assert_eq!(
                (other.tstates(), other.contention()),
                (plain.tstates(), plain.contention())
            );
            assert!(other.snapshot() == plain.snapshot());
        }
    }
}

#[test]
fn a_contended_halt_is_skipped_to_where_stepping_gets() {
    for time in [100, 101, 102, 103, 14330, 14333, 14336, 30000] {
        let mut skipped = Program::at(0x6000, "halt").machine();
        set_time(&mut skipped, time);
        let mut stepped = skipped.clone();
        skipped.run_frames(2).unwrap();
        while stepped.tstates() < 2 * FRAME {
            step(&mut stepped);
        }
        let state = |s: &zxkit_spectrum::Spectrum| (s.tstates(), s.contention(), s.registers().r);
        assert_eq!(state(&skipped), state(&stepped), "from {time}");
    }
}

#[test]
fn a_snapshot_carries_on_as_the_machine_does() {
    let mut original = Program::at(0x6000, BUSY).machine();
    original.run_for(2 * FRAME + 20_000).unwrap();
    let mut restored = zxkit_spectrum::Spectrum::without_rom();
    restored.load_snapshot(&original.snapshot());
    for spectrum in [&mut original, &mut restored] {
        spectrum.run_frames(9).unwrap();
    }
    assert!(original.snapshot() == restored.snapshot());
}
