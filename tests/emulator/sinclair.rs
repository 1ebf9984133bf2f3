//! Sinclair's 48K and 128K ROMs, read out of the emulator in the crate rustzx-core, which has them.

use std::time::Duration;

use rustzx_core::host::{
    BufferCursor, FrameBuffer, FrameBufferSource, Host, HostContext, Snapshot, Stopwatch,
    StubDebugInterface, StubIoExtender,
};
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, Emulator, RustzxSettings};
use zxkit_spectrum::{Model, Rom};
use zxkit_zx_tape::BankedSnapshot;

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

fn emulator(machine: ZXMachine) -> Emulator<Idle> {
    let settings = RustzxSettings {
        machine,
        emulation_mode: EmulationMode::Max,
        tape_fastload_enabled: false,
        kempston_enabled: false,
        mouse_enabled: false,
        load_default_rom: true,
    };
    Emulator::new(settings, Idle).unwrap()
}

fn visible_rom(emulator: &Emulator<Idle>) -> Vec<u8> {
    (0..0x4000).map(|address| emulator.peek(address)).collect()
}

pub fn rom_bytes() -> Vec<u8> {
    visible_rom(&emulator(ZXMachine::Sinclair48K))
}

/// Both of the 128K's. A snapshot pages in the second.
#[allow(dead_code, reason = "other test programs share this file")]
pub fn rom_128_bytes() -> Vec<u8> {
    let mut emulator = emulator(ZXMachine::Sinclair128K);
    let first = visible_rom(&emulator);
    let file = BankedSnapshot::booted(Model::Spectrum128).to_sna().unwrap();
    (emulator.load_snapshot(Snapshot::Sna(BufferCursor::new(file)))).unwrap();
    [first, visible_rom(&emulator)].concat()
}

#[allow(dead_code, reason = "other test programs share this file")]
pub fn rom_128() -> Rom {
    Rom::for_model(Model::Spectrum128, &rom_128_bytes()).unwrap()
}

pub fn rom() -> Rom {
    Rom::from_bytes(&rom_bytes()).unwrap()
}
