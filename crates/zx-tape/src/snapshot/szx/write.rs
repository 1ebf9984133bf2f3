//! Writes an SZX file.

use miniz_oxide::deflate::compress_to_vec_zlib;

use super::*;
use crate::snapshot::BankedSnapshot;

const COMPRESSION_LEVEL: u8 = 6;

pub(in crate::snapshot) fn write(snapshot: &BankedSnapshot) -> Vec<u8> {
    let model = snapshot.model;
    let machine = MODELS.iter().find(|known| known.1 == model);
    let flags = u8::from(snapshot.late_timings) * LATE_TIMINGS;
    let mut file = [
        SIGNATURE,
        &VERSION,
        &[machine.map_or(0, |known| known.0), flags],
    ]
    .concat();
    let mut chunk = |id: &[u8], parts: &[&[u8]]| {
        let body = parts.concat();
        file.extend([id, &(body.len() as u32).to_le_bytes(), &body].concat());
    };

    // A name of 32 bytes, a version that we leave as 0.0, and an empty text.
    chunk(id::CREATOR, &[b"zxkit", &[0; 32]]);
    chunk(id::CPU, &[&cpu(snapshot)]);
    let (border, paging) = (snapshot.border & 7, snapshot.paging);
    let ports = [
        border,
        paging.main,
        paging.plus3,
        border | snapshot.speaker_bits,
    ];
    chunk(id::PORTS, &[&ports, &[0; 4]]);

    let joystick = JOYSTICKS
        .iter()
        .find(|known| Some(known.1) == snapshot.joystick);
    let joystick = joystick.map_or(NO_JOYSTICK, |known| known.0);
    let flag = |condition, flag: u32| (if condition { flag } else { 0 }).to_le_bytes();
    let has_kempston = snapshot.joystick == Some(JoystickInterface::Kempston);
    chunk(
        id::JOYSTICK,
        &[&flag(has_kempston, HAS_KEMPSTON), &[joystick, NO_JOYSTICK]],
    );
    chunk(
        id::KEYBOARD,
        &[&flag(snapshot.issue2, ISSUE_2), &[joystick]],
    );

    for &bank in model.banks() {
        let packed = compress_to_vec_zlib(snapshot.bank(bank), COMPRESSION_LEVEL);
        chunk(
            id::BANK,
            &[&COMPRESSED.to_le_bytes(), &[bank as u8], &packed],
        );
    }
    if model.is_128k() {
        chunk(id::AY, &[&[0, snapshot.ay.selected], &snapshot.ay.values]);
    }
    file
}

fn cpu(snapshot: &BankedSnapshot) -> Vec<u8> {
    let r = &snapshot.registers;
    let pairs = [
        r.af, r.bc, r.de, r.hl, r.af_alt, r.bc_alt, r.de_alt, r.hl_alt, r.ix, r.iy, r.sp, r.pc,
    ];
    let mut body = pairs.map(u16::to_le_bytes).concat();
    body.extend([r.i, r.r, r.iff1.into(), r.iff2.into(), r.im]);
    body.extend(snapshot.tstates.to_le_bytes());
    let interrupt_left =
        (snapshot.model.timing().interrupt).saturating_sub(snapshot.tstates.into());
    let flags = (u8::from(snapshot.after_ei) * AFTER_EI)
        | (u8::from(snapshot.halted) * HALTED)
        | (u8::from(snapshot.flags_computed) * FLAGS_COMPUTED);
    body.extend([interrupt_left as u8, flags]);
    body.extend(snapshot.memptr.to_le_bytes());
    body
}
