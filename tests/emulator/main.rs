//! The machines, `zxkit run` and `zxkit play`.

mod adapter;
mod command;
mod debugging;
mod devices;
mod fuse;
mod history;
mod loading;
mod manual;
mod models;
#[cfg(target_os = "linux")]
mod play;
mod player;
mod profiler;
mod romless;
mod saving;
mod sinclair;
mod sound;
mod source_level;
mod support;
mod tape_flaws;
mod timing;
