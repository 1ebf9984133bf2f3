//! What a front end reports.

use zxkit_spectrum::{Joystick, Key};

/// Something that the person has done.
///
/// PC keys have the names that the W3C's UI Events give them, which both browsers and `winit` use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A PC key has gone down, or is repeating.
    KeyDown {
        /// Where the key is, whatever the layout: `KeyA`, `Digit1`, `AltLeft`.
        code: String,
        /// What it means in the present layout: `q`, `&`, `Enter`.
        key: String,
    },
    /// The PC key in this place has come up.
    KeyUp { code: String },
    /// A key of an on-screen Spectrum keyboard has gone down, with a shift key or none.
    SpectrumKeyDown { shift: Option<Key>, key: Key },
    /// That key has come up.
    SpectrumKeyUp(Key),
    /// A gamepad or an on-screen joystick is in a new position.
    Joystick(Joystick),
    /// The pointer has moved to this pixel of the picture, counted from the border's top left.
    Hover { x: usize, y: usize },
    /// The pointer has been clicked or tapped there.
    Click { x: usize, y: usize },
    /// Keys now go to something else, so no more will be reported as coming up.
    FocusLost,
    /// The window has been closed.
    Closed,
}
