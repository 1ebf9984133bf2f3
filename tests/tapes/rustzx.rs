//! An emulator that is not ours, with Sinclair's ROMs in it.

use std::sync::OnceLock;
use std::time::Duration;

use rustzx_core::host::{self, BufferCursor, FrameBufferSource, StubIoExtender};
use rustzx_core::zx::keys::ZXKey;
use rustzx_core::zx::machine::ZXMachine;
use rustzx_core::zx::video::colors::{ZXBrightness, ZXColor};
use rustzx_core::{EmulationMode, EmulationStopReason, Emulator, RustzxSettings};
use zxkit_spectrum::Rom;

const BOOT_FRAMES: usize = 120;
const KEY_FRAMES: usize = 8;

/// Stands for everything that the emulator asks of its host and that these tests do without.
struct Headless;
struct Breakpoint(u16);

impl host::Host for Headless {
    type Context = Self;
    type TapeAsset = BufferCursor<Vec<u8>>;
    type FrameBuffer = Self;
    type EmulationStopwatch = Self;
    type IoExtender = StubIoExtender;
    type DebugInterface = Breakpoint;
}

impl host::HostContext<Self> for Headless {
    fn frame_buffer_context(&self) {}
}

impl host::FrameBuffer for Headless {
    type Context = ();

    fn new(_: usize, _: usize, _: FrameBufferSource, (): ()) -> Self {
        Self
    }

    fn set_color(&mut self, _: usize, _: usize, _: ZXColor, _: ZXBrightness) {}
}

impl host::Stopwatch for Headless {
    fn new() -> Self {
        Self
    }

    fn measure(&self) -> Duration {
        Duration::ZERO
    }
}

impl host::DebugInterface for Breakpoint {
    fn check_pc_breakpoint(&mut self, address: u16) -> bool {
        address == self.0
    }
}

pub struct Rustzx(Emulator<Headless>);

impl Rustzx {
    fn new(machine: ZXMachine) -> Self {
        let settings = RustzxSettings {
            machine,
            emulation_mode: EmulationMode::FrameCount(1),
            tape_fastload_enabled: true,
            kempston_enabled: false,
            mouse_enabled: false,
            load_default_rom: true,
        };
        Self(Emulator::new(settings, Headless).unwrap())
    }

    /// A machine at its prompt or menu, with a tape in the deck.
    pub fn with_tape(machine: ZXMachine, tap: Vec<u8>) -> Self {
        let mut this = Self::new(machine);
        this.run(BOOT_FRAMES);
        this.0
            .load_tape(host::Tape::Tap(BufferCursor::new(tap)))
            .unwrap();
        this
    }

    /// Presses each group of keys together, and lets go.
    pub fn press(&mut self, groups: &[&[ZXKey]]) {
        for group in groups {
            for down in [true, false] {
                group.iter().for_each(|&key| self.0.send_key(key, down));
                self.run(KEY_FRAMES);
            }
        }
    }

    /// Runs for some frames, and says whether the breakpoint cut that short.
    pub fn run(&mut self, frames: usize) -> bool {
        (0..frames).any(|_| {
            let outcome = self.0.emulate_frames(Duration::MAX).unwrap();
            outcome.stop_reason == EmulationStopReason::Breakpoint
        })
    }

    pub fn reaches(&mut self, address: u16, frames: usize) -> bool {
        self.0.set_debug_interface(Breakpoint(address));
        self.run(frames)
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.0.peek(address)
    }
}

/// The 48K ROM, for our own emulator.
pub fn sinclair_rom() -> &'static Rom {
    static ROM: OnceLock<Rom> = OnceLock::new();
    ROM.get_or_init(|| {
        let machine = Rustzx::new(ZXMachine::Sinclair48K);
        Rom::from_bytes(
            &(0..0x4000)
                .map(|address| machine.peek(address))
                .collect::<Vec<_>>(),
        )
        .unwrap()
    })
}
