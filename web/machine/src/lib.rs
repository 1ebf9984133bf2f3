//! The emulator as the web page's script sees it. `web/build` compiles this to WebAssembly; for any
//! other target it is empty.

#![cfg(target_arch = "wasm32")]

mod games;
mod machine;
mod start;
mod view;
