//! Files written out by hand from the formats' specifications.

use zxkit_zx_model::{Model, Paging};
use zxkit_zx_tape::{BankedSnapshot, Block, Header, JoystickInterface, Registers, Snapshot, Tape};

pub fn tzx(blocks: &[&[u8]]) -> Vec<u8> {
    [b"ZXTape!\x1A\x01\x14", &blocks.concat()[..]].concat()
}

/// One block of each kind in TZX 1.20, and one of a kind yet to come.
pub const EVERY_BLOCK: [&[u8]; 27] = [
    b"\x10\xE8\x03\x03\x00\xFF\x55\xAA",
    b"\x11\x01\x01\x02\x01\x03\x01\x04\x01\x05\x01\x06\x00\x07\x0A\x00\x02\x00\x00\x80\xFE",
    b"\x12\x64\x00\x03\x00",
    b"\x13\x02\x0A\x00\x14\x00",
    b"\x14\x0B\x00\x16\x00\x02\x00\x00\x01\x00\x00\x40",
    b"\x15\x4F\x00\x00\x00\x03\x01\x00\x00\xA0",
    b"\x18\x10\x00\x00\x00\x00\x00\xB8\x88\x00\x01\x02\x00\x00\x00\x05\x00\x00\x01\x00\x00",
    b"\x19\x1F\x00\x00\x00\x00\x00\x01\x00\x00\x00\x01\x01\x03\x00\x00\x00\x02\x02\
      \x00\x32\x00\x00\x02\x00\x00\x0A\x00\x0A\x00\x03\x1E\x00\x00\x00\x40",
    b"\x20\x02\x00",
    b"\x21\x02Hi",
    b"\x22",
    b"\x23\x01\x00",
    b"\x24\x02\x00",
    b"\x25",
    b"\x26\x01\x00\x02\x00",
    b"\x23\x02\x00",
    b"\x27",
    b"\x28\x05\x00\x01\x01\x00\x01A",
    b"\x2A\x00\x00\x00\x00",
    b"\x2B\x01\x00\x00\x00\x01",
    b"\x30\x03\xA3\x1B5",
    b"\x31\x05\x02Go",
    b"\x32\x05\x00\x01\x00\x02Ab",
    b"\x33\x01\x00\x01\x00",
    b"\x35POKEs           \x01\x00\x00\x00\x00",
    b"\x5AXTape!\x1A\x01\x14",
    b"\x7F\x02\x00\x00\x00ab",
];

pub fn code_tape() -> Tape {
    let mut blocks = zxkit_zx_tape::basic::loader("demo", 32767, 32768).to_vec();
    blocks.push(Header::code("demo", 32768, 3).to_block());
    blocks.push(Block::standard(Block::DATA_FLAG, &[0x3E, 0x02, 0xC9]));
    Tape::new(blocks)
}

/// A machine whose registers all differ, and whose memory has runs, noise and many 0xED.
pub fn snapshot(seed: u64) -> Snapshot {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut snapshot = Snapshot {
        registers: Registers {
            af: 0x0102,
            bc: 0x0304,
            de: 0x0506,
            hl: 0x0708,
            af_alt: 0x090A,
            bc_alt: 0x0B0C,
            de_alt: 0x0D0E,
            hl_alt: 0x0F10,
            ix: 0x1112,
            iy: 0x1314,
            sp: 0x8002,
            pc: 0x1718,
            i: 0x19,
            r: 0x9A,
            im: 2,
            iff1: true,
            iff2: true,
        },
        border: 5,
        ..Snapshot::default()
    };
    let mut address = 0x4000;
    while address <= 0xFFFF {
        let byte = if rng.bool() { 0xED } else { rng.u8(..) };
        let run = rng.choice([1, 1, 1, 2, 3, 5, 300]).unwrap();
        snapshot.load(address as u16, &vec![byte; run]);
        address += run;
    }
    snapshot
}

/// The same for any model, with everything set that a Z80 file can hold.
pub fn banked(model: Model, seed: u64) -> BankedSnapshot {
    let mut machine = BankedSnapshot::from(&snapshot(seed));
    machine.model = model;
    for &bank in model.banks() {
        let memory = snapshot(seed * 8 + u64::from(bank)).ram;
        machine.bank_mut(bank).copy_from_slice(&memory[..0x4000]);
    }
    machine.paging = Paging {
        main: 0x1B,
        plus3: 4,
    }
    .limited_to(model);
    if model.is_128k() {
        machine.ay.selected = 7;
        machine.ay.values = std::array::from_fn(|index| index as u8);
    }
    machine.tstates = model.timing().frame as u32 - 5;
    (machine.issue2, machine.joystick) = (true, Some(JoystickInterface::Kempston));
    machine
}
