//! The machine's picture, sound and tape.

use zxkit_zx_tape::{AyRegisters, Contents, Tape};

use super::Spectrum;
use crate::sound::Mixer;
use crate::tape::{Recorder, typist};
use crate::{Error, Output, Screen};

impl Spectrum {
    /// The border's colour, 0 to 7.
    pub fn border(&self) -> u8 {
        self.board.ula.border()
    }

    /// The screen memory that is shown, as a `.scr` file holds it.
    pub fn screen_memory(&self) -> &[u8] {
        self.board.memory.screen()
    }

    /// The picture that screen memory and the border's colour make at this instant.
    pub fn screen(&self) -> Screen {
        self.board.ula.still_picture(&self.board.memory)
    }

    /// Starts or stops drawing every frame as the beam would, for [`Self::last_frame`]. This
    /// costs little speed.
    pub fn follow_beam(&mut self, follow: bool) {
        self.board.ula.follow_beam(follow, &self.board.memory);
    }

    /// How many frames have ended since [`Self::follow_beam`].
    pub fn frames_followed(&self) -> u64 {
        self.board.ula.frames_followed()
    }

    /// The last whole frame that the beam drew, with its border stripes and flicker; or, when
    /// the beam is not followed, [`Self::screen`].
    pub fn last_frame(&self) -> Screen {
        self.board.ula.last_frame().unwrap_or_else(|| self.screen())
    }

    /// How often the speaker has moved.
    pub fn beeper_edges(&self) -> u64 {
        self.board.ula.speaker_edges
    }

    /// Starts keeping each change of the border and speaker for [`Self::take_outputs`].
    pub fn record_outputs(&mut self) {
        self.board.ula.outputs.get_or_insert_default();
    }

    /// The changes kept since this was last called.
    pub fn take_outputs(&mut self) -> Vec<Output> {
        (self.board.ula.outputs.as_mut()).map_or_else(Vec::new, std::mem::take)
    }

    /// The AY's registers, which on a 48K stay 0.
    pub fn ay(&self) -> AyRegisters {
        self.board.sound.ay()
    }

    /// Whether the AY is set to play a tone, noise or an envelope that has not ended.
    pub fn is_ay_sounding(&self) -> bool {
        self.board.sound.is_ay_sounding(self.cpu.clock)
    }

    /// Starts afresh making so many samples a second, from 8,000 to 192,000, for
    /// [`Self::take_audio`]. `None` stops it, and then sound costs nothing.
    pub fn record_audio(&mut self, rate: Option<u32>) {
        self.pass_on_sound();
        let (board, clock) = (&self.board, self.cpu.clock);
        self.mixer = rate.map(|rate| Box::new(Mixer::new(rate, &board.sound, &board.ula, clock)));
        self.pass_on_sound();
    }

    /// The speaker and the AY since this was last called, as band-limited 16-bit mono samples.
    pub fn take_audio(&mut self) -> Vec<i16> {
        self.pass_on_sound();
        (self.mixer.as_mut()).map_or_else(Vec::new, |mixer| std::mem::take(&mut mixer.samples))
    }

    /// Gives the changes so far to the mixer and the recorder, and has more noted if either is there.
    pub(super) fn pass_on_sound(&mut self) {
        let mut changes = self.board.sound.changes.take().unwrap_or_default();
        if let Some(mixer) = &mut self.mixer {
            mixer.play(&changes, self.cpu.clock);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.hear(&changes);
        }
        changes.clear();
        let is_heard = self.mixer.is_some() || self.recorder.is_some();
        self.board.sound.changes = is_heard.then_some(changes);
    }

    /// On a machine just switched on, restores a snapshot, or does [`Self::load_tape`].
    pub fn load(&mut self, contents: &Contents) -> Result<(), Error> {
        match contents {
            Contents::Tape(tape) => self.load_tape(tape),
            Contents::Snapshot(snapshot) => self.restore(snapshot),
        }
    }

    /// Puts a tape in the deck, rewound. It plays whenever a program listens for it.
    pub fn insert_tape(&mut self, tape: &Tape) -> Result<(), Error> {
        let playback = tape.play()?.for_model(self.model());
        self.board.deck.insert(Some(playback), self.cpu.clock);
        Ok(())
    }

    /// On a machine just switched on, inserts a tape and enters `LOAD ""`, or `LOAD "" CODE` if
    /// the tape has code and no program. Running then loads and starts it. On a 128K with its own
    /// ROMs, the first is the menu's loader and the second is typed in 128 BASIC.
    pub fn load_tape(&mut self, tape: &Tape) -> Result<(), Error> {
        self.start_loading(tape, typist::holds_only_code(tape)?)
    }

    /// Like [`Self::load_tape`], but always enters `LOAD "" CODE`.
    pub fn load_tape_as_code(&mut self, tape: &Tape) -> Result<(), Error> {
        self.start_loading(tape, true)
    }

    fn start_loading(&mut self, tape: &Tape, code: bool) -> Result<(), Error> {
        if self.board.memory.has_rom() {
            typist::enter_load(self, code)?;
            self.insert_tape(tape)
        } else {
            self.insert_tape(tape)?;
            self.imitation().enter_load(code)
        }
    }

    /// Chooses whether ROM-speed blocks load and save at once, as they do by default, or by their
    /// pulses like any other. With no ROM it is always at once.
    pub fn set_instant_loading(&mut self, instant: bool) {
        self.board.deck.real_time = !instant;
    }

    /// With no ROM, chooses what happens when machine code asks for a block that the tape does not
    /// have. By default that is an [`Error::Loading`]. It can wait instead, as the ROM would, for
    /// another tape or for BREAK.
    pub fn set_waiting_for_tape(&mut self, waits: bool) {
        self.stand_in.waits_for_tape = waits;
    }

    /// Presses PLAY, so that the tape runs on whether or not the program is listening.
    pub fn play_tape(&mut self) {
        self.board.deck.press_play(self.cpu.clock);
    }

    /// The index of the block that the tape has got to, or `None` past its end or with no tape.
    pub fn tape_position(&self) -> Option<usize> {
        self.board.deck.block_index()
    }

    /// Whether the tape is moving.
    pub fn is_tape_playing(&self) -> bool {
        self.board.deck.is_playing()
    }

    /// Whether the tape is moving, or has more on it and moved within the last ten seconds.
    pub fn is_loading(&self) -> bool {
        self.board.deck.is_loading(self.cpu.clock)
    }

    /// Puts a blank tape in the recorder, for [`Self::saved_tape`].
    pub fn record_saving(&mut self) {
        self.pass_on_sound();
        self.recorder = Some(Recorder::new(self.board.ula.output()));
        self.pass_on_sound();
    }

    /// What the program has saved since [`Self::record_saving`], through the ROM or with a routine
    /// of its own.
    pub fn saved_tape(&mut self) -> Result<Tape, Error> {
        self.pass_on_sound();
        (self.recorder.as_ref()).map_or_else(|| Ok(Tape::default()), Recorder::tape)
    }

    /// Whether the recorder was in the middle of a block when the last frame ended.
    pub fn is_saving(&self) -> bool {
        (self.recorder.as_ref()).is_some_and(|recorder| recorder.is_busy(self.cpu.clock))
    }

    /// How many blocks the program has asked the ROM to save, with or without a recorder.
    pub fn rom_saves(&self) -> u64 {
        self.rom_saves
    }
}
