//! The files that `zxkit run` makes of the machine: its picture, state, sound and saved tape.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zxkit_spectrum::Spectrum;
use zxkit_zx_tape::{Block, Format, Tape, Z80Version};

use super::has_extension;
use crate::commands::tape::{report_faults, snapshot_file};

const SAMPLE_RATE: u32 = 44_100;
/// The samples are kept in memory, at 318 MB an hour.
const LONGEST_AUDIO_SECONDS: u64 = 3600;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Save the last picture as a PNG, or screen memory if the name ends in .scr
    #[arg(long, value_name = "FILE", value_parser = picture_name)]
    screenshot: Option<PathBuf>,
    /// Make each pixel of the PNG this wide
    #[arg(long, value_name = "N", default_value_t = 1, requires = "screenshot", value_parser = clap::value_parser!(u8).range(1..=16))]
    scale: u8,
    /// Save the machine at the end, as .z80, .sna or .szx
    #[arg(long, value_name = "FILE", value_parser = name_in(&[Format::Z80, Format::Sna, Format::Szx]))]
    snapshot: Option<(PathBuf, Format)>,
    /// Record the beeper and the AY as .wav
    #[arg(long, value_name = "FILE", value_parser = name_in(&[Format::Wav]))]
    audio: Option<(PathBuf, Format)>,
    /// Keep what the program saves, as .tap or .tzx
    #[arg(long, value_name = "FILE", value_parser = name_in(&[Format::Tap, Format::Tzx]))]
    save_tape: Option<(PathBuf, Format)>,
}

fn picture_name(text: &str) -> Result<PathBuf, String> {
    let path = PathBuf::from(text);
    let known =
        path.extension().is_none() || has_extension(&path, "png") || has_extension(&path, "scr");
    known
        .then_some(path)
        .ok_or_else(|| "the name must end in .png or .scr".into())
}

fn name_in(
    formats: &'static [Format],
) -> impl Fn(&str) -> Result<(PathBuf, Format), String> + Clone {
    move |text| match Format::of_name(text).filter(|format| formats.contains(format)) {
        Some(format) => Ok((text.into(), format)),
        None => {
            let extensions: Vec<_> = formats.iter().map(|format| format.extension()).collect();
            Err(format!(
                "the name must end in .{}",
                extensions.join(" or .")
            ))
        }
    }
}

impl OutputArgs {
    /// The files that will be written, to check before the run.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let others = [&self.snapshot, &self.audio, &self.save_tape];
        let others = others.into_iter().flatten().map(|(path, _)| path);
        self.screenshot.iter().chain(others).map(PathBuf::as_path)
    }

    /// Starts the recordings, for a run of `tstates` after loading.
    pub fn begin(&self, spectrum: &mut Spectrum, tstates: u64) -> Result<()> {
        spectrum.follow_beam(self.screenshot.is_some());
        if self.audio.is_some() {
            ensure!(
                tstates <= LONGEST_AUDIO_SECONDS * spectrum.model().timing().second,
                "--audio records at most {LONGEST_AUDIO_SECONDS} seconds"
            );
            spectrum.record_audio(Some(SAMPLE_RATE));
        }
        if self.save_tape.is_some() {
            spectrum.record_saving();
        }
        Ok(())
    }

    /// Each file with its bytes. `time_up` is false if a stop or an error ended the run.
    pub fn finish(
        &self,
        spectrum: &mut Spectrum,
        time_up: bool,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let mut files = Vec::new();
        if let Some(path) = &self.screenshot {
            // Whoever stops a program wants to see what it has drawn so far. And the first frame
            // is followed only from part-way through.
            let picture = match time_up && spectrum.frames_followed() > 1 {
                true => spectrum.last_frame(),
                false => spectrum.screen(),
            };
            let bytes = match has_extension(path, "scr") {
                true => spectrum.screen_memory().to_vec(),
                false => picture.to_png(self.scale.into()),
            };
            files.push((path.clone(), bytes));
        }
        if let Some((path, format)) = &self.snapshot {
            let snapshot = spectrum.banked_snapshot();
            files.push((
                path.clone(),
                snapshot_file(&snapshot, path, *format, Z80Version::V3)?,
            ));
        }
        if let Some((path, _)) = &self.audio {
            files.push((path.clone(), wav(&spectrum.take_audio())?));
        }
        if let Some((path, format)) = &self.save_tape {
            let tape = saved_tape(spectrum, path, *format);
            let tape = tape.with_context(|| path.display().to_string())?;
            files.extend(tape.map(|bytes| (path.clone(), bytes)));
        } else if spectrum.rom_saves() > 0 {
            note!("hint: the program saved to tape; --save-tape FILE.tap keeps that");
        }
        Ok(files)
    }
}

fn wav(samples: &[i16]) -> Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    let mut data = writer.get_i16_writer(samples.len().try_into()?);
    samples.iter().for_each(|&sample| data.write_sample(sample));
    data.flush()?;
    writer.finalize()?;
    Ok(file.into_inner())
}

/// The file, unless the program has saved nothing that it can hold.
fn saved_tape(spectrum: &mut Spectrum, path: &Path, format: Format) -> Result<Option<Vec<u8>>> {
    let name = path.display();
    let mut tape = spectrum.saved_tape()?;
    if spectrum.is_saving() {
        note!(
            "warning: {name}: the program was still saving when the run ended; try more --seconds"
        );
    }
    let is_standard = |block: &Block| matches!(block, Block::Standard { .. });
    if format == Format::Tap && !tape.blocks().iter().all(is_standard) {
        note!(
            "warning: {name}: the program saves in a way of its own, and TAP keeps only the bytes, \
             at the ROM's speed; a .tzx file keeps the signal"
        );
        tape = Tape::new(tape.blocks().iter().filter_map(at_rom_speed).collect());
    }
    if tape.blocks().is_empty() {
        note!("warning: {name} is not written, as the program saved no block");
        return Ok(None);
    }
    report_faults("warning", path, &tape.faults());
    Ok(Some(match format {
        Format::Tap => tape.to_tap()?,
        _ => tape.to_tzx(),
    }))
}

fn at_rom_speed(block: &Block) -> Option<Block> {
    match block {
        Block::Standard { .. } => Some(block.clone()),
        Block::Turbo { data, pause_ms, .. } => Some(Block::Standard {
            data: data.bytes.clone(),
            pause_ms: *pause_ms,
        }),
        _ => None,
    }
}
