//! Sinclair's 48K ROM, read out of the emulator in the crate rustzx-core, which carries it.

use std::time::Duration;

use rustzx_core::host::{
    BufferCursor, FrameBuffer, FrameBufferSource, Host, HostContext, Stopwatch, StubDebugInterface,
    StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};
use zxkit_spectrum::Rom;

/// A host that is never asked to do anything.
struct Idle;

impl Host for Idle {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = StubDebugInterface;
}

impl HostContext<Self> for Idle {
    fn frame_buffer_context(&self) {}
}

impl FrameBuffer for Idle {
    type Context = ();
    fn new(_: usize, _: usize, _: FrameBufferSource, (): ()) -> Self {
        Self
    }
    fn set_color(&mut self, _: usize, _: usize, _: ZXColor, _: ZXBrightness) {}
}

impl Stopwatch for Idle {
    fn new() -> Self {
        Self
    }
    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}

pub fn rom_bytes() -> Vec<u8> {
    let settings = RustzxSettings {
        machine: ZXMachine::Sinclair48K,
        emulation_mode: EmulationMode::Max,
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    let emulator = Emulator::<Idle>::new(settings, Idle).unwrap();
    (0..0x4000).map(|address| emulator.peek(address)).collect()
}

pub fn rom() -> Rom {
    Rom::from_bytes(&rom_bytes()).unwrap()
}
