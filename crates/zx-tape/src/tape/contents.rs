//! What a tape holds, in words.

use super::block::checksum_fault;
use super::checks::without_spare_bytes;
use super::{Block, FileKind, Header, Tape, signal};
use crate::basic;

/// One block of a tape, described.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Where the block starts in its file.
    pub offset: usize,
    /// How long it plays, once, with its pause.
    pub tstates: u64,
    /// Its stored checksum and whether that is right, if it has the ROM's shape.
    pub checksum: Option<(u8, bool)>,
    /// What it is.
    pub summary: String,
    /// Lines of BASIC, or of information.
    pub details: Vec<String>,
}

impl Tape {
    /// Describes every block.
    pub fn contents(&self) -> Result<Vec<Entry>, crate::Error> {
        let durations = self.durations()?;
        let mut entries = Vec::new();
        let mut announced = None;
        for (index, block) in self.blocks.iter().enumerate() {
            let data = match block {
                Block::Standard { data, .. } => &data[..],
                Block::Turbo { data, .. } => &data.bytes,
                _ => &[],
            };
            let data = without_spare_bytes(data, announced.as_ref()).unwrap_or(data);
            let header = Header::parse(data);
            let (summary, details) = match (header, data) {
                (Some(header), _) => (describe_header(&header), Vec::new()),
                (_, [flag, contents @ .., _]) => describe_data(*flag, contents, announced),
                _ => describe_other(block, index),
            };
            let speed = match block {
                Block::Turbo { timing, .. } => {
                    format!(" (turbo: pulses of {} and {} T)", timing.zero, timing.one)
                }
                _ => String::new(),
            };
            let stored = data.last().filter(|_| data.len() > 1);
            entries.push(Entry {
                offset: self.offsets[index],
                tstates: durations[index],
                checksum: stored.map(|&stored| (stored, checksum_fault(data).is_none())),
                summary: summary + &speed,
                details,
            });
            if signal::has_pulses(block) {
                announced = header;
            }
        }
        Ok(entries)
    }
}

fn describe_header(header: &Header) -> String {
    let name = basic::text(&header.name);
    let (name, length, first) = (name.trim_end(), header.length, header.param1);
    let letter = char::from((first >> 8) as u8 & 0x1F | 0x60);
    match header.kind {
        FileKind::Program if first < Header::UNUSED => {
            format!("Program: \"{name}\" LINE {first}, {length} bytes")
        }
        FileKind::Program => format!("Program: \"{name}\", {length} bytes"),
        FileKind::NumberArray => {
            format!("Number array: \"{name}\" DATA {letter}(), {length} bytes")
        }
        FileKind::CharacterArray => {
            format!("Character array: \"{name}\" DATA {letter}$(), {length} bytes")
        }
        FileKind::Code => format!("Bytes: \"{name}\" CODE {first},{length} (0x{first:04X})"),
    }
}

fn describe_data(flag: u8, contents: &[u8], header: Option<Header>) -> (String, Vec<String>) {
    let length = contents.len();
    let Some(header) = header.filter(|_| flag == Block::DATA_FLAG) else {
        return (
            format!("headerless data, flag 0x{flag:02X}, {length} bytes"),
            Vec::new(),
        );
    };
    let mut summary = format!("data, {length} bytes");
    if length != usize::from(header.length) {
        summary += &format!(", though its header says {}", header.length);
    }
    let lines = match header.kind {
        FileKind::Program => basic::list(&contents[..length.min(header.param2.into())]),
        _ => Vec::new(),
    };
    (summary, lines)
}

fn describe_other(block: &Block, index: usize) -> (String, Vec<String>) {
    let target = |distance: &i16| (index as isize + 1 + isize::from(*distance)).to_string();
    let mut details = Vec::new();
    let more = match block {
        Block::Standard { data, .. } if data.is_empty() => ", empty".into(),
        Block::Standard { data, .. } => format!(", a fragment of length {}", data.len()),
        Block::Tone { pulse, count } => format!(", {count} pulses of {pulse} T"),
        Block::Pulses(pulses) => format!(" of {pulses:?} T"),
        Block::PureData {
            zero, one, data, ..
        } => {
            format!(
                ", {} bytes in pulses of {zero} and {one} T",
                data.bytes.len()
            )
        }
        Block::Direct { sample, data, .. } => {
            format!(", {} bytes at {sample} T a sample", data.bytes.len())
        }
        Block::Csw {
            sample_rate,
            pulses,
            ..
        } => {
            format!(", {} pulses at {sample_rate} Hz", pulses.len())
        }
        Block::Generalized(block) => format!(", {} symbols", block.data_count),
        Block::Pause(ms @ 1..) => format!(" of {ms} ms"),
        Block::GroupStart(text) | Block::Text(text) | Block::Message { text, .. } => {
            format!(": {}", latin1(text))
        }
        Block::Jump(distance) => format!(" to block {}", target(distance)),
        Block::LoopStart(turns) => format!(", {turns} times"),
        Block::Call(targets) => {
            let targets: Vec<String> = targets.iter().map(target).collect();
            format!(" to blocks {}", targets.join(", "))
        }
        Block::Select(choices) => {
            let choice =
                |(to, name): &(_, Vec<u8>)| format!("block {}: {}", target(to), latin1(name));
            details.extend(choices.iter().map(choice));
            String::new()
        }
        Block::Level(high) => (if *high { " high" } else { " low" }).into(),
        Block::ArchiveInfo(texts) => {
            let line = |(kind, text): &(u8, Vec<u8>)| {
                let kind = ARCHIVE_KINDS.get(usize::from(*kind)).unwrap_or(&"Comment");
                format!("{kind}: {}", latin1(text))
            };
            details.extend(texts.iter().map(line));
            String::new()
        }
        Block::Other { id, body } => format!(" (0x{id:02X}), {} bytes", body.len()),
        _ => String::new(),
    };
    (format!("{}{more}", block.kind()), details)
}

const ARCHIVE_KINDS: [&str; 9] = [
    "Title",
    "Publisher",
    "Author",
    "Year",
    "Language",
    "Type",
    "Price",
    "Loader",
    "Origin",
];

/// Text on one line, with nothing in it that could steer a terminal.
fn latin1(bytes: &[u8]) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    bytes.iter().map(|&byte| printable(byte.into())).collect()
}
