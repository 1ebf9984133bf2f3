//! Sound straight to the device.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample, Stream, StreamConfig, StreamError};

use super::{Queue, SoundError};

/// A device that fails again within this time of being opened again is given up.
const SHORTEST_LIFE: Duration = Duration::from_secs(1);

pub struct Device {
    queue: Arc<Queue>,
    _stream: Stream,
    rate: u32,
    errors: Receiver<StreamError>,
    reopened: Option<Instant>,
}

fn failed(error: impl ToString) -> SoundError {
    SoundError(error.to_string())
}

impl Device {
    pub fn open(queue: Arc<Queue>) -> Result<Self, SoundError> {
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or_else(|| failed("there is no output device"))?;
        let config = device.default_output_config().map_err(failed)?;
        let build = match config.sample_format() {
            SampleFormat::I8 => build::<i8>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::I64 => build::<i64>,
            SampleFormat::U8 => build::<u8>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::U32 => build::<u32>,
            SampleFormat::U64 => build::<u64>,
            SampleFormat::F32 => build::<f32>,
            SampleFormat::F64 => build::<f64>,
            other => return Err(failed(format!("the device takes only {other} samples"))),
        };
        let (sender, errors) = channel();
        let stream = build(&device, &config.config(), queue.clone(), sender)?;
        stream.play().map_err(failed)?;
        Ok(Self {
            queue,
            _stream: stream,
            rate: config.sample_rate().0,
            errors,
            reopened: None,
        })
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// After an error, such as when headphones are unplugged, opens what is now the usual output.
    pub fn recover(&mut self) -> Result<(), SoundError> {
        let Ok(error) = self.errors.try_recv() else {
            return Ok(());
        };
        if (self.reopened).is_some_and(|time| time.elapsed() < SHORTEST_LIFE) {
            return Err(failed(error));
        }
        *self = Self::open(self.queue.clone())?;
        self.reopened = Some(Instant::now());
        Ok(())
    }
}

fn build<T: SizedSample + FromSample<i16>>(
    device: &cpal::Device,
    config: &StreamConfig,
    queue: Arc<Queue>,
    errors: Sender<StreamError>,
) -> Result<Stream, SoundError> {
    let channels = usize::from(config.channels);
    let mut mono = Vec::new();
    let fill = move |buffer: &mut [T], _: &_| fill(buffer, channels, &queue, &mut mono);
    let report = move |error| _ = errors.send(error);
    let stream = device.build_output_stream(config, fill, report, None);
    stream.map_err(failed)
}

/// `mono` is only room to work in, kept so that the device's thread need not allocate.
fn fill<T: SizedSample + FromSample<i16>>(
    buffer: &mut [T],
    channels: usize,
    queue: &Queue,
    mono: &mut Vec<i16>,
) {
    mono.clear();
    mono.resize(buffer.len() / channels, 0);
    queue.take(mono);
    for (instant, &mut sample) in buffer.chunks_mut(channels).zip(mono) {
        instant.fill(T::from_sample(sample));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard<T: SizedSample + FromSample<i16>>() -> [T; 4] {
        let queue = Queue::default();
        queue.push(&[0x4000, -0x4000].repeat(50), 1000);
        let mut buffer = [T::EQUILIBRIUM; 4];
        fill(&mut buffer, 2, &queue, &mut Vec::new());
        buffer
    }

    #[test]
    fn every_channel_gets_the_sample_in_the_devices_own_format() {
        assert_eq!(heard::<f32>(), [0.5, 0.5, -0.5, -0.5]);
        assert_eq!(heard::<u8>(), [0xC0, 0xC0, 0x40, 0x40]);
        assert_eq!(heard::<i32>(), [1 << 30, 1 << 30, -1 << 30, -1 << 30]);
    }
}
