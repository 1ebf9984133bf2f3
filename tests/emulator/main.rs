//! The 48K machine, `zxkit run` and `zxkit play`.

mod command;
mod debugging;
mod devices;
mod fuse;
mod loading;
mod manual;
#[cfg(target_os = "linux")]
mod play;
mod profiler;
mod romless;
mod sinclair;
mod support;
mod timing;
