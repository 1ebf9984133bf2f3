//! Starts a tape from the ROM's keyboard, as a person would.

use zxkit_zx_model::{rom, sysvar, token};
use zxkit_zx_tape::{FileKind, Header, Tape};

use crate::{Error, Key, Spectrum};

const BOOT_FRAMES: u64 = 500;
/// From the first key scan to a prompt that takes keys.
const SETTLING_FRAMES: u64 = 10;
/// The same for the menu of a 128K, and again for its editor.
const MENU_FRAMES: u64 = 60;
/// From ENTER to the tape routine. A +3 first looks for a disk.
const COMMAND_SECONDS: u64 = 5;

/// Whether a tape has code and no program, and so needs `LOAD "" CODE`.
pub(crate) fn holds_only_code(tape: &Tape) -> Result<bool, Error> {
    let mut playback = tape.play()?;
    let mut has_code = false;
    while let Some(block) = playback.find_rom_block(Header::BLOCK_BYTES) {
        match Header::parse(&block).map(|header| header.kind) {
            Some(FileKind::Program) => return Ok(false),
            kind => has_code |= kind == Some(FileKind::Code),
        }
    }
    Ok(has_code)
}

/// Takes a machine that has just been switched on as far as the ROM's tape routine.
pub(crate) fn enter_load(spectrum: &mut Spectrum, code: bool) -> Result<(), Error> {
    let has_menu = spectrum.board.memory.has_128_basic();
    wait_for_keyboard(spectrum)?;
    spectrum.run_frames(if has_menu {
        MENU_FRAMES
    } else {
        SETTLING_FRAMES
    })?;
    if !has_menu {
        type_in_48_basic(spectrum, code)?;
    } else if code {
        // The menu opens on its loader, with 128 BASIC below that.
        spectrum.type_text("{down}\n")?;
        spectrum.run_frames(MENU_FRAMES)?;
        spectrum.type_text("load \"\"code")?;
    }

    spectrum.set_key(Key::Enter, true);
    let reached = run_to_loader(spectrum);
    spectrum.set_key(Key::Enter, false);
    reached
}

fn wait_for_keyboard(spectrum: &mut Spectrum) -> Result<(), Error> {
    let frame = spectrum.model().timing().frame;
    let give_up = spectrum.tstates() + BOOT_FRAMES * frame;
    while spectrum.input_reads() == 0 || !spectrum.registers().iff1 {
        if spectrum.tstates() > give_up {
            return Err(Error::NoBasic("it never reads the keyboard"));
        }
        spectrum.run_frames(1)?;
        spectrum.run_for(frame / 2)?;
    }
    Ok(())
}

fn type_in_48_basic(spectrum: &mut Spectrum, code: bool) -> Result<(), Error> {
    // Sinclair's ROM makes a keyword of one key; others have it spelt out.
    let mut trial = spectrum.clone();
    trial.type_text("j")?;
    let keywords = trial.peek(trial.peek_word(sysvar::E_LINE)) == token::LOAD;
    spectrum.type_text(match (keywords, code) {
        (true, false) => "j\"\"",
        (true, true) => "j\"\"{extend}i",
        (false, false) => "load \"\"",
        (false, true) => "load \"\"code",
    })
}

fn run_to_loader(spectrum: &mut Spectrum) -> Result<(), Error> {
    let model = spectrum.model();
    let give_up = spectrum.tstates() + COMMAND_SECONDS * model.timing().second;
    let left = |spectrum: &Spectrum| give_up.saturating_sub(spectrum.tstates());
    while (spectrum.run_until_any(&[rom::LD_BYTES], left(spectrum))?).is_some() {
        // A 128K's other ROMs have other code at that address.
        if spectrum.board.memory.shows_basic() {
            return Ok(());
        }
    }
    Err(Error::NoBasic("LOAD does not call its tape routine"))
}
