//! The machine on which each test starts.

use zxkit_spectrum::{Rom, Spectrum};
use zxkit_z80_debug::Storage;
use zxkit_zx_build::BuildError;
use zxkit_zx_model::memory::{BANK_BYTES, RAM_START};
use zxkit_zx_tape::BankedSnapshot;

use super::link::Linked;
use super::{Setup, UnitError};

/// On top of each test's stack, to catch a `ret` that has no `call`.
pub(super) const STRAY_RETURN: u16 = 0x3FFE;

/// The program in memory, interrupts off, and junk in registers and uninitialised sections, so
/// that code which counts on a zero fails here and not on a user's machine.
pub(super) fn fresh(linked: &Linked, setup: &Setup<'_>) -> Result<Spectrum, UnitError> {
    let (image, info) = (&linked.image, linked.program.info());
    let model = setup.model.or(info.machine).unwrap_or_default();
    image.check_machine(model).map_err(BuildError::from)?;

    let mut rng = fastrand::Rng::with_seed(0);
    let mut snapshot = BankedSnapshot::booted(model);
    let placed = || {
        info.sections
            .iter()
            .filter_map(|section| Some((section, section.address?)))
    };
    for (section, address) in placed().filter(|(section, _)| section.storage != Storage::Loaded) {
        let junk: Vec<u8> = section.bytes.iter().map(|_| rng.u8(1..)).collect();
        snapshot.load(address, &junk);
    }
    for (section, address) in placed().filter(|(section, _)| section.storage == Storage::Loaded) {
        snapshot.load(address, &section.bytes);
    }
    let r = &mut snapshot.registers;
    (r.af, r.bc, r.de, r.hl, r.ix) = (0xA7F5, 0xB1C2, 0xD3E4, 0x3526, 0x1718);
    (r.af_alt, r.bc_alt, r.de_alt, r.hl_alt) = (0xAAFA, 0xBBCB, 0xDCED, 0x3E2F);
    (r.iff1, r.iff2) = (false, false);
    r.sp = linked.stack_top.wrapping_sub(2);
    let sp = r.sp;
    snapshot.load(sp, &STRAY_RETURN.to_le_bytes());

    // Code assembled for the ROM's addresses is run as the ROM.
    let has_low_code = image
        .stored_ranges()
        .first()
        .is_some_and(|range| range.start < RAM_START.into());
    let own_rom = has_low_code
        .then(|| Rom::from_bytes(&image.memory()[..BANK_BYTES]).ok())
        .flatten();
    let rom = own_rom.map_or_else(|| (setup.rom)(model), |rom| Ok(Some(rom)));
    let mut spectrum = Spectrum::with_model(model, rom.map_err(UnitError::Machine)?.as_ref());
    spectrum
        .restore(&snapshot)
        .map_err(|error| UnitError::Machine(error.to_string()))?;
    spectrum.record_execution();
    Ok(spectrum)
}
