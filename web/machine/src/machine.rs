//! A [`Player`], with the page's clock. Each `take…` gives what is new since it was last called.

use std::time::Duration;

use wasm_bindgen::prelude::*;
use zxkit_spectrum::{Joystick, Key, Screen};
use zxkit_zx_player::{Event, Options, Player, Request};

use crate::start::{self, ROM_ADVICE};
use crate::view::{Command, View};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

#[wasm_bindgen]
pub struct Machine {
    name: String,
    player: Player,
    screen: Option<Screen>,
    view: Option<zxkit_zx_player::View>,
    has_warned: bool,
}

/// A key of the on-screen keyboard.
fn key_named(name: &str) -> Option<Key> {
    match name {
        "CAPS" => Some(Key::CapsShift),
        "SYMBOL" => Some(Key::SymbolShift),
        "ENTER" => Some(Key::Enter),
        "SPACE" => Some(Key::Space),
        _ => Some(Key::for_char(name.parse().ok()?)?.1),
    }
}

#[wasm_bindgen]
impl Machine {
    /// A machine with a tape or snapshot in it. One of our games comes with its description.
    #[wasm_bindgen(constructor)]
    pub fn new(
        name: String,
        bytes: &[u8],
        model: Option<String>,
        rom: Option<Vec<u8>>,
        description: Option<String>,
    ) -> Result<Machine, JsError> {
        let model = model.map(|name| name.parse()).transpose()?;
        let description = description.map(|text| text.parse()).transpose()?;
        let contents = start::read(&name, bytes)?;
        let spectrum = start::switch_on(&contents, model, rom.as_deref());
        let spectrum = spectrum.map_err(|error| start::explain(&name, error))?;
        Ok(Self {
            name,
            player: Player::new(spectrum, description, Options::default()),
            screen: None,
            view: None,
            has_warned: false,
        })
    }

    /// The model, as `--machine` names it.
    #[wasm_bindgen(getter)]
    pub fn model(&self) -> String {
        self.player.spectrum().model().to_string()
    }

    /// Whether it is a 48K whose program has tried to page memory.
    #[wasm_bindgen(getter = hasMissedPaging)]
    pub fn has_missed_paging(&self) -> bool {
        self.player.spectrum().has_missed_paging()
    }

    /// How long the machine has run, by its own clock.
    #[wasm_bindgen(getter)]
    pub fn seconds(&self) -> f64 {
        let spectrum = self.player.spectrum();
        spectrum.model().timing().seconds(spectrum.tstates())
    }

    /// Whether one of our games is thinking as fast as it can.
    #[wasm_bindgen(getter = isSearching)]
    pub fn is_searching(&self) -> bool {
        self.player.is_flat_out() && self.view.as_ref().is_some_and(|view| view.is_thinking())
    }

    #[wasm_bindgen(js_name = setOptions)]
    pub fn set_options(&mut self, real_speed: bool, kempston: bool) {
        self.player.set_options(Options {
            real_speed,
            kempston,
            real_tape: false,
        });
    }

    #[wasm_bindgen(js_name = setSampleRate)]
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        self.player.set_sample_rate(rate);
    }

    pub fn restart(&mut self) {
        self.player.restart();
    }

    /// Runs the frames that are due, and gives the milliseconds until the next one is.
    pub fn advance(&mut self) -> Result<f64, JsError> {
        let clock = || Duration::from_secs_f64(milliseconds() / 1000.0);
        let rest = self.player.advance(clock);
        let rest = rest.map_err(|error| start::explain(&self.name, error))?;
        Ok(rest.as_secs_f64() * 1000.0)
    }

    /// Red, green, blue and alpha for each pixel.
    #[wasm_bindgen(js_name = takePicture)]
    pub fn take_picture(&mut self) -> Option<Vec<u8>> {
        let screen = self.player.screen();
        if self.screen.as_ref() == Some(&screen) {
            return None;
        }
        let palette = Screen::PALETTE.map(|[red, green, blue]| [red, green, blue, u8::MAX]);
        let pixels = self.screen.insert(screen).pixels().iter();
        Some(Vec::from_iter(pixels.map(|&pixel| palette[usize::from(pixel)])).into_flattened())
    }

    #[wasm_bindgen(js_name = takeSamples)]
    pub fn take_samples(&mut self) -> Vec<i16> {
        self.player.take_samples()
    }

    #[wasm_bindgen(js_name = takeSaved)]
    pub fn take_saved(&mut self) -> Option<Vec<u8>> {
        self.player.take_saved().map(<[u8]>::to_vec)
    }

    /// As `takeSaved`, but without waiting: for when play is about to stop.
    #[wasm_bindgen(js_name = takeLastSaved)]
    pub fn take_last_saved(&mut self) -> Option<Vec<u8>> {
        self.player.take_last_saved().map(<[u8]>::to_vec)
    }

    #[wasm_bindgen(js_name = takeView)]
    pub fn take_view(&mut self) -> Option<View> {
        let view = self.player.view()?;
        (self.view.as_ref() != Some(view)).then(|| View(self.view.insert(view.clone()).clone()))
    }

    /// Whether the game has tried to save to tape or to load.
    #[wasm_bindgen(js_name = takeTapeRequest)]
    pub fn take_tape_request(&mut self) -> bool {
        self.player.take_tape_request()
    }

    /// Says once that the program has read the ROM, if there is none.
    #[wasm_bindgen(js_name = takeWarning)]
    pub fn take_warning(&mut self) -> Option<String> {
        let address = self.player.spectrum().missing_rom_read()?;
        let name = &self.name;
        (!std::mem::replace(&mut self.has_warned, true)).then(|| {
            format!("{name}: the program read the ROM near {address:#06X}, but there is no ROM\n{ROM_ADVICE}")
        })
    }

    /// Goes to the board of a saved game.
    pub fn resume(&mut self, saved: &[u8]) -> Result<(), JsError> {
        Ok(self.player.resume(saved)?)
    }

    /// Says whether it is the key that switches the sound.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, code: String, key: String) -> bool {
        self.player.handle(Event::KeyDown { code, key }) == Some(Request::ToggleSound)
    }

    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, code: String) {
        self.player.handle(Event::KeyUp { code });
    }

    #[wasm_bindgen(js_name = focusLost)]
    pub fn focus_lost(&mut self) {
        self.player.handle(Event::FocusLost);
    }

    #[wasm_bindgen(js_name = spectrumKeyDown)]
    pub fn spectrum_key_down(&mut self, name: &str, shift: Option<String>) {
        if let Some(key) = key_named(name) {
            let shift = shift.as_deref().and_then(key_named);
            self.player.handle(Event::SpectrumKeyDown { shift, key });
        }
    }

    #[wasm_bindgen(js_name = spectrumKeyUp)]
    pub fn spectrum_key_up(&mut self, name: &str) {
        if let Some(key) = key_named(name) {
            self.player.handle(Event::SpectrumKeyUp(key));
        }
    }

    /// The switches are in the order of their bits at the Kempston's port.
    #[wasm_bindgen(js_name = setJoystick)]
    pub fn set_joystick(&mut self, bits: u8) {
        let [right, left, down, up, fire] = [0, 1, 2, 3, 4].map(|bit| bits >> bit & 1 == 1);
        self.player.handle(Event::Joystick(Joystick {
            right,
            left,
            down,
            up,
            fire,
        }));
    }

    pub fn click(&mut self, x: usize, y: usize) {
        self.player.handle(Event::Click { x, y });
    }

    /// Does what a click on the hint for a key would do.
    pub fn press(&mut self, code: u8) {
        self.player.press(code);
    }

    pub fn obey(&mut self, command: Command) {
        self.player.obey(command.into());
    }
}
