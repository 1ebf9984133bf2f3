//! The beeper, heard.
//!
//! Linking to a sound system would add a package to what every build needs. So samples are piped
//! to the system's own player where there is one, and the `sound` feature plays them directly.

use std::ops::Range;
use std::sync::mpsc::{SyncSender, sync_channel};

use zxkit_spectrum::{Output, Speaker};

/// Frames of sound that may wait for the device. More are dropped, so that it never lags.
const QUEUED_FRAMES: usize = 6;

pub struct Sound {
    speaker: Speaker,
    frames: SyncSender<Vec<i16>>,
    _device: device::Device,
}

impl Sound {
    pub fn open() -> Option<Self> {
        let (frames, queue) = sync_channel(QUEUED_FRAMES);
        let (device, rate) = device::open(queue)
            .inspect_err(|error| note!("no sound: {error:#}"))
            .ok()?;
        Some(Self {
            speaker: Speaker::new(rate),
            frames,
            _device: device,
        })
    }

    /// Plays the changes that were made in a span of the machine's clock.
    pub fn play(&mut self, outputs: &[Output], span: Range<u64>) {
        let _ = self.frames.try_send(self.speaker.samples(outputs, span));
    }
}

#[cfg(not(feature = "sound"))]
mod device {
    use std::io::Write;
    use std::process::{Child, Command, Stdio};
    use std::sync::mpsc::Receiver;

    use anyhow::{Context, Result};

    const RATE: u32 = 44_100;
    const PLAYERS: [(&str, &str); 2] = [
        (
            "pacat",
            "--raw --format=s16le --channels=1 --rate=44100 --latency-msec=60",
        ),
        ("aplay", "-q -t raw -f S16_LE -c 1 -r 44100 -B 80000"),
    ];

    pub struct Device(Child);

    impl Drop for Device {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }

    pub fn open(queue: Receiver<Vec<i16>>) -> Result<(Device, u32)> {
        let start = |(program, arguments): (&str, &str)| {
            let mut command = Command::new(program);
            command.args(arguments.split(' ')).stdin(Stdio::piped());
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .ok()
        };
        let mut player = PLAYERS.into_iter().find_map(start).context(
            "neither pacat nor aplay is installed; a zxkit built with `--features sound` needs neither",
        )?;
        let mut pipe = player
            .stdin
            .take()
            .context("the sound player takes no input")?;
        std::thread::spawn(move || {
            for samples in queue {
                let bytes: Vec<u8> = samples.into_iter().flat_map(i16::to_le_bytes).collect();
                if pipe.write_all(&bytes).is_err() {
                    return note!("no sound: the system's player has stopped");
                }
            }
        });
        Ok((Device(player), RATE))
    }
}

#[cfg(feature = "sound")]
mod device {
    use std::collections::VecDeque;
    use std::sync::mpsc::Receiver;

    use anyhow::{Context, Result};
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    pub type Device = cpal::Stream;

    pub fn open(queue: Receiver<Vec<i16>>) -> Result<(Device, u32)> {
        let device = cpal::default_host().default_output_device();
        let device = device.context("there is no output device")?;
        let config = device.default_output_config()?.config();
        let channels = usize::from(config.channels);
        let mut ready = VecDeque::new();
        let fill = move |buffer: &mut [f32], _: &cpal::OutputCallbackInfo| {
            while ready.len() * channels < buffer.len()
                && let Ok(samples) = queue.try_recv()
            {
                ready.extend(samples);
            }
            // When short, a whole buffer of silence builds the reserve that stops it recurring.
            if ready.len() * channels < buffer.len() {
                return buffer.fill(0.0);
            }
            for instant in buffer.chunks_mut(channels) {
                instant.fill(f32::from(ready.pop_front().unwrap_or(0)) / 32768.0);
            }
        };
        let stream = device.build_output_stream(&config, fill, |_| {}, None)?;
        stream.play()?;
        Ok((stream, config.sample_rate.0))
    }
}
