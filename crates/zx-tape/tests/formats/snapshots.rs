//! SNA, Z80 and SZX.

use zxkit_zx_model::Model;
use zxkit_zx_tape::{BankedSnapshot, Contents, Format, Snapshot, Z80Version};

use crate::samples::{banked, snapshot};

#[test]
fn registers_lie_where_the_specifications_put_them() {
    let z80 =
        b"\x01\x02\x04\x03\x08\x07\x18\x17\x02\x80\x19\x1A\x2B\x06\x05\x0C\x0B\x0E\x0D\x10\x0F\
                \x09\x0A\x14\x13\x12\x11\x01\x01\x02";
    assert_eq!(snapshot(0).to_z80(Z80Version::V1)[..30], *z80);
    let sna =
        b"\x19\x10\x0F\x0E\x0D\x0C\x0B\x0A\x09\x08\x07\x06\x05\x04\x03\x14\x13\x12\x11\x04\x9A\
                \x02\x01\x00\x80\x02\x05";
    let file = snapshot(0).to_sna().unwrap();
    assert_eq!(
        (&file[..27], &file[27 + 0x4000..][..2]),
        (&sna[..], &[0x18, 0x17][..])
    );
}

#[test]
fn every_format_round_trips() {
    for seed in 0..20 {
        let mut machine = snapshot(seed);
        machine.load(0x8000, &[0x18, 0x17]);
        assert_eq!(
            Snapshot::from_sna(&machine.to_sna().unwrap()).unwrap(),
            machine
        );
        for version in [Z80Version::V1, Z80Version::V2, Z80Version::V3] {
            if version == Z80Version::V3 {
                machine.tstates = seed as u32 * 3677;
            }
            assert_eq!(
                Snapshot::from_z80(&machine.to_z80(version)).unwrap(),
                machine
            );
        }
    }
}

#[test]
fn memory_that_will_not_shrink_and_a_pc_of_zero_round_trip() {
    let mut machine = Snapshot::default();
    machine.load(0x4000, &[0xED, 0xED, 1].repeat(0x4000));
    for version in [Z80Version::V1, Z80Version::V2, Z80Version::V3] {
        assert_eq!(
            Snapshot::from_z80(&machine.to_z80(version)).unwrap(),
            machine
        );
    }
}

#[test]
fn a_lone_0xed_keeps_the_next_byte_out_of_a_run() {
    let mut machine = snapshot(0);
    machine.load(0x4000, &[0xED, 0, 0, 0, 0, 0, 0, 1]);
    assert_eq!(
        machine.to_z80(Z80Version::V1)[30..36],
        [0xED, 0, 0xED, 0xED, 5, 0]
    );
}

#[test]
fn an_uncompressed_version_1_file_with_the_old_flags_is_read() {
    let machine = snapshot(1);
    let mut file = [&machine.to_z80(Z80Version::V1)[..30], &machine.ram[..]].concat();
    file[12] = 0xFF;
    assert_eq!(
        Snapshot::from_z80(&file).unwrap(),
        Snapshot {
            border: 0,
            ..machine
        }
    );
}

fn read(name: &str, bytes: &[u8]) -> BankedSnapshot {
    match Contents::read(name, bytes).unwrap() {
        Contents::Snapshot(snapshot) => snapshot,
        Contents::Tape(_) => panic!("{name} is a tape"),
    }
}

#[test]
fn every_model_round_trips_through_z80_and_szx() {
    for (model, seed) in Model::ALL.into_iter().zip(0..) {
        let mut machine = banked(model, seed);
        assert_eq!(
            read("a.z80", &machine.to_file(Format::Z80).unwrap()),
            machine
        );
        (machine.halted, machine.flags_computed) = (true, true);
        machine.late_timings = true;
        (machine.memptr, machine.speaker_bits) = (0x1234, 0x18);
        assert_eq!(read("a.szx", &machine.to_szx()), machine);
        assert_eq!(read("unnamed", &machine.to_szx()), machine);
    }
}

#[test]
fn a_128k_sna_has_the_banks_in_view_first_and_repeats_one_that_is_there_twice() {
    for (top, order) in [(3, "52301467"), (5, "525013467")] {
        let mut machine = BankedSnapshot::new(Model::Spectrum128);
        (machine.paging.main, machine.registers.pc) = (0x10 | top, 0x1234);
        (0..8).for_each(|bank| machine.bank_mut(bank).fill(b'0' + bank as u8));
        let file = machine.to_sna().unwrap();
        assert_eq!(file[49179..49183], [0x34, 0x12, 0x10 | top, 0]);
        let memory = [&file[27..49179], &file[49183..]].concat();
        let firsts: Vec<u8> = memory.into_iter().step_by(0x4000).collect();
        assert_eq!(firsts, order.as_bytes());
        assert_eq!(read("a.sna", &file), machine);
    }
}

#[test]
fn the_issue_and_every_joystick_survive_a_z80_file() {
    for version in [Z80Version::V1, Z80Version::V2, Z80Version::V3] {
        for bits in [0x04, 0x40, 0x84, 0xC0] {
            let mut file = snapshot(0).to_z80(version);
            file[29] |= bits;
            let machine = read("a.z80", &file);
            assert_eq!(machine.issue2, bits & 4 != 0);
            assert_eq!(machine.to_z80(version).unwrap()[29], 2 | bits);
            assert_eq!(read("a.z80", &machine.to_z80(version).unwrap()), machine);
        }
    }
}

#[test]
fn what_is_not_kept_is_named() {
    let machine = banked(Model::Spectrum128, 0);
    let mut z80 = machine.to_file(Format::Z80).unwrap();
    z80[34] = 5;
    assert_eq!(read("a.z80", &z80).omitted(), ["Interface 1"]);
    z80[34] = 9;
    assert!(read("a.z80", &z80).omitted()[0].contains("Pentagon"));
    z80[34] = 10;
    let error = Contents::read("a.z80", &z80).unwrap_err().to_string();
    assert!(error.starts_with("offset 34: this is a snapshot of a Scorpion"));

    let others = b"ZXPR\x02\0\0\0\0\0MFCE\x01\0\0\0\0NEW!\x01\0\0\0\x07";
    let szx = [&machine.to_szx()[..], others].concat();
    let omitted = ["a Multiface", "an unknown chunk \"NEW!\""];
    assert_eq!(read("a.szx", &szx).omitted(), omitted);
    assert!(machine.lost_in(Format::Sna)[0].contains("AY"));
    assert!(machine.lost_in(Format::Szx).is_empty());
}

#[test]
fn a_format_too_small_for_the_machine_is_refused() {
    let mut machine = banked(Model::Plus3, 0);
    assert!(machine.to_z80(Z80Version::V2).is_err());
    machine.paging.plus3 = 1;
    assert!(machine.to_sna().is_err());
    assert!(banked(Model::Plus2, 0).to_z80(Z80Version::V1).is_err());
}

#[test]
fn no_cut_of_an_szx_file_loses_memory_in_silence() {
    let file = BankedSnapshot::booted(Model::Spectrum48).to_szx();
    assert!((0..file.len()).all(|length| Contents::read("a.szx", &file[..length]).is_err()));
}

#[test]
fn a_128k_file_that_lacks_some_banks_is_read_with_a_warning() {
    let file = BankedSnapshot::new(Model::Plus3)
        .to_file(Format::Z80)
        .unwrap();
    let (header, page) = (32 + 55, (file.len() - 32 - 55) / 8);
    let contents = Contents::read("a.z80", &file[..header + 6 * page]).unwrap();
    assert!(
        contents
            .warning()
            .unwrap()
            .ends_with("taken as zeros: 6, 7")
    );
    assert!(Contents::read("a.z80", &file[..header]).is_err());
    assert_eq!(Contents::read("a.z80", &file).unwrap().warning(), None);
}
