//! Playing samples.
//!
//! On macOS and Windows they go straight to the sound device. On Linux that would add ALSA's
//! headers to what every build needs, so they are piped to the system's own player, unless the
//! `sound` feature is on.

#[cfg_attr(
    any(feature = "sound", target_os = "macos", windows),
    path = "direct.rs"
)]
#[cfg_attr(
    not(any(feature = "sound", target_os = "macos", windows)),
    path = "piped.rs"
)]
mod device;
mod queue;

use std::sync::Arc;

use device::Device;
use queue::Queue;

/// Why there is no sound.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SoundError(String);

/// The way to the loudspeaker.
pub struct Sound {
    queue: Arc<Queue>,
    device: Device,
}

impl Sound {
    /// Opens the system's usual output.
    pub fn open() -> Result<Self, SoundError> {
        let queue = Arc::new(Queue::default());
        let device = Device::open(queue.clone())?;
        Ok(Self { queue, device })
    }

    /// The samples a second that it wants. This changes if another device takes over.
    pub fn rate(&self) -> u32 {
        self.device.rate()
    }

    /// Queues mono samples, without waiting. After an error it is of no more use.
    pub fn play(&mut self, samples: &[i16]) -> Result<(), SoundError> {
        self.queue.push(samples, self.rate());
        self.device.recover()
    }
}
