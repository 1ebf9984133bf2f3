//! Taking the saved game out of a running game, and putting one in, with the game's own routines.
//! They run on a copy of the machine, so that a failure changes nothing.

use zxkit_spectrum::{Spectrum, TSTATES_PER_SECOND, flag};

use super::Description;

/// Longer than the game goes without looking at its keys.
const PATIENCE: u64 = 5 * TSTATES_PER_SECOND;

/// A copy that has run on until the game next looks at its keys.
pub(super) fn at_rest(spectrum: &Spectrum, game: &Description) -> Option<Spectrum> {
    let mut copy = spectrum.clone();
    copy.follow_beam(false);
    copy.record_audio(None);
    copy.release_keys();
    copy.run_until(game.key_poll, PATIENCE).ok()?;
    Some(copy)
}

fn call(spectrum: &mut Spectrum, routine: u16) -> Option<()> {
    spectrum.call(routine, PATIENCE).ok()?;
    (spectrum.registers().f & flag::C == 0).then_some(())
}

/// The saved game, if a game has begun. It includes a move that is still being drawn.
pub(super) fn take_out(spectrum: &Spectrum, game: &Description) -> Option<Vec<u8>> {
    let mut copy = at_rest(spectrum, game)?;
    call(&mut copy, game.saved_pack)?;
    let (start, length) = (copy.registers().hl(), copy.registers().de());
    let byte = |offset| copy.peek(start.wrapping_add(offset));
    Some((0..length).map(byte).collect())
}

/// A copy of the machine that has accepted the saved game, and is about to run `entry`.
pub(super) fn put_in(
    spectrum: &Spectrum,
    game: &Description,
    block: &[u8],
    entry: u16,
) -> Option<Spectrum> {
    let length = u16::try_from(block.len()).ok();
    let length = length.filter(|&length| length <= game.saved_max)?;
    let mut copy = at_rest(spectrum, game)?;
    copy.write(game.saved_buffer, block);
    copy.registers_mut().set_de(length);
    call(&mut copy, game.saved_accept)?;
    Some(sent_to(copy, game, entry))
}

/// Sends a machine that is at rest to one of the game's screens.
pub(super) fn sent_to(mut spectrum: Spectrum, game: &Description, entry: u16) -> Spectrum {
    // It no longer waits for what it did, and its screen is not to be read while it is drawn.
    spectrum.poke(game.state, 0);
    spectrum.jump(entry);
    spectrum
}
