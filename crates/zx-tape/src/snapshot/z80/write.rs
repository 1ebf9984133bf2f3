//! Writes a Z80 file.

use byteorder::{ByteOrder, LittleEndian};
use zxkit_zx_model::memory::BANK_BYTES;

use super::*;
use crate::snapshot::{BankedSnapshot, JoystickInterface};

/// The caller has checked that the version can hold the machine.
pub(in crate::snapshot) fn write(snapshot: &BankedSnapshot, version: Z80Version) -> Vec<u8> {
    let whole = version == Z80Version::V1 && snapshot.registers.pc != 0;
    let mut bytes = header(snapshot, whole);
    if whole {
        bytes.extend(runs::shrink(&snapshot.visible_ram()));
        bytes.extend(V1_END);
        return bytes;
    }

    let is_v3 = version == Z80Version::V3;
    let extra = second_header(snapshot, is_v3);
    bytes.extend((extra.len() as u16).to_le_bytes());
    bytes.extend(extra);
    for (page, bank) in pages(snapshot.model) {
        let memory = &snapshot.bank(bank)[..];
        let shrunk = runs::shrink(memory);
        let (length, stored) = if is_v3 && shrunk.len() >= BANK_BYTES {
            (UNCOMPRESSED_PAGE, memory)
        } else {
            (shrunk.len() as u16, &shrunk[..])
        };
        bytes.extend(length.to_le_bytes());
        bytes.push(page);
        bytes.extend(stored);
    }
    bytes
}

/// The number of the kind of joystick, and its keys.
fn joystick(snapshot: &BankedSnapshot) -> (u8, [u8; 20]) {
    match snapshot.joystick {
        None | Some(JoystickInterface::Cursor) => (0, [0; 20]),
        Some(JoystickInterface::Kempston) => (JOYSTICK_KEMPSTON, [0; 20]),
        Some(JoystickInterface::Sinclair1) => (JOYSTICK_SINCLAIR_1, [0; 20]),
        Some(JoystickInterface::Sinclair2) => (JOYSTICK_PROGRAMMABLE, SINCLAIR_2_KEYS),
        Some(JoystickInterface::Programmable(keys)) => (JOYSTICK_PROGRAMMABLE, keys),
    }
}

fn header(snapshot: &BankedSnapshot, whole: bool) -> Vec<u8> {
    let r = &snapshot.registers;
    let mut bytes = r.af.to_be_bytes().to_vec();
    for word in [r.bc, r.hl, if whole { r.pc } else { 0 }, r.sp] {
        bytes.extend(word.to_le_bytes());
    }
    let flags = r.r >> 7 | (snapshot.border & 7) << 1 | if whole { COMPRESSED } else { 0 };
    bytes.extend([r.i, r.r & 0x7F, flags]);
    for word in [r.de, r.bc_alt, r.de_alt, r.hl_alt] {
        bytes.extend(word.to_le_bytes());
    }
    bytes.extend(r.af_alt.to_be_bytes());
    bytes.extend(r.iy.to_le_bytes());
    bytes.extend(r.ix.to_le_bytes());
    let issue = if snapshot.issue2 { ISSUE_2 } else { 0 };
    let mode = r.im & 3 | issue | joystick(snapshot).0 << JOYSTICK_SHIFT;
    bytes.extend([r.iff1.into(), r.iff2.into(), mode]);
    bytes
}

fn second_header(snapshot: &BankedSnapshot, is_v3: bool) -> Vec<u8> {
    let mut extra = vec![0; V2_EXTRA_BYTES];
    LittleEndian::write_u16(&mut extra, snapshot.registers.pc);
    extra[EXTRA_HARDWARE] = match snapshot.model {
        Model::Spectrum48 => 0,
        Model::Plus3 => 7,
        Model::Plus2 => 12,
        Model::Plus2A => 13,
        _ => 3 + u8::from(is_v3),
    };
    if snapshot.model.is_128k() {
        extra[EXTRA_PAGING] = snapshot.paging.main;
        extra[EXTRA_AY] = snapshot.ay.selected;
        extra[EXTRA_AY + 1..].copy_from_slice(&snapshot.ay.values);
    }
    if !is_v3 {
        return extra;
    }

    extra.resize(V3_EXTRA_BYTES, 0);
    let quarter_frame = quarter_frame(snapshot.model);
    let left = quarter_frame - 1 - snapshot.tstates % quarter_frame;
    LittleEndian::write_u16(&mut extra[EXTRA_CLOCK..], left as u16);
    extra[EXTRA_CLOCK + 2] = ((snapshot.tstates / quarter_frame + 3) % 4) as u8;
    if !snapshot.paging.is_all_ram() {
        extra[EXTRA_ROM_FLAGS..][..2].fill(0xFF);
    }
    let (_, keys) = joystick(snapshot);
    extra[EXTRA_JOYSTICK_KEYS..][..keys.len()].copy_from_slice(&keys);
    if snapshot.model.is_plus3() {
        extra.push(snapshot.paging.plus3);
    }
    extra
}
