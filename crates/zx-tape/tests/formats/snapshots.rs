//! SNA and Z80.

use zxkit_zx_tape::{Snapshot, Z80Version};

use crate::samples::snapshot;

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
