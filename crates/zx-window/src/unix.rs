//! What X11 and Wayland need besides `winit`.

use winit::window::Window;
use x11rb::protocol::xproto::{ConnectionExt, InputFocus};

use crate::WindowError;

/// `winit` panics if it cannot load the libraries that read keyboard layouts.
pub fn check_display() -> Result<(), WindowError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !is_wayland && !is_set("DISPLAY") {
        Err(WindowError::NoDisplay)
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        Err(WindowError::NoLibrary("libxkbcommon"))
    } else if !is_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err(WindowError::NoLibrary("libxkbcommon-x11"))
    } else {
        Ok(())
    }
}

/// With no window manager, as under Xvfb, nothing gives a window the focus, and `winit` drops
/// its keys. X11's focus is then "wherever the pointer is", which no window manager leaves it as.
pub fn take_unmanaged_focus(window: &Window) -> Option<()> {
    let (id, unmanaged) = (crate::x11::id_of(window)?, InputFocus::POINTER_ROOT);
    let (server, _) = x11rb::connect(None).ok()?;
    if server.get_input_focus().ok()?.reply().ok()?.focus == u32::from(unmanaged) {
        let request = server.set_input_focus(unmanaged, id, x11rb::CURRENT_TIME);
        request.ok()?.check().ok()?;
    }
    Some(())
}
