//! The blocks of TZX 1.20. A TAP file holds only the first kind.

/// Pulse lengths in T-states, for a block shaped like the ROM's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Each pulse of the pilot tone.
    pub pilot: u16,
    /// How many pulses the pilot tone has.
    pub pilot_count: u16,
    /// The two pulses that end the pilot tone.
    pub sync: [u16; 2],
    /// Each of the two pulses of a 0 bit.
    pub zero: u16,
    /// Each of the two pulses of a 1 bit.
    pub one: u16,
}

impl Timing {
    /// The ROM's timing for a block that starts with this flag: headers get the longer pilot.
    pub fn rom(flag: u8) -> Self {
        Self {
            pilot: 2168,
            pilot_count: if flag < 0x80 { 8063 } else { 3223 },
            sync: [667, 735],
            zero: 855,
            one: 1710,
        }
    }

    /// Whether the ROM's loader would read it.
    pub(super) fn suits_rom(&self) -> bool {
        let rom = Self::rom(0);
        let near = |ours: u16, theirs: u16| ours.abs_diff(theirs) <= theirs / 10;
        near(self.pilot, rom.pilot) && near(self.zero, rom.zero) && near(self.one, rom.one)
    }
}

/// A string of bits, most significant first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bits {
    /// The bits, eight to a byte.
    pub bytes: Vec<u8>,
    /// How many bits of the last byte count, up to 8.
    pub used_in_last: u8,
}

impl From<Vec<u8>> for Bits {
    fn from(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            used_in_last: 8,
        }
    }
}

/// One letter of a [`Generalized`] block's alphabet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// How it starts: 0 with an edge, 1 without one, 2 low, 3 high.
    pub polarity: u8,
    /// Its pulses in T-states; a zero ends them early.
    pub pulses: Vec<u16>,
}

/// Data in an encoding that the block itself describes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generalized {
    /// Silence afterwards.
    pub pause_ms: u16,
    /// The alphabet of the pilot tone and sync.
    pub pilot_symbols: Vec<Symbol>,
    /// The pilot tone and sync, as symbols and their repeats.
    pub pilot: Vec<(u8, u16)>,
    /// The alphabet of the data.
    pub data_symbols: Vec<Symbol>,
    /// How many symbols the data has.
    pub data_count: u32,
    /// The symbols, packed in as few bits each as the alphabet allows.
    pub data: Vec<u8>,
}

impl Generalized {
    pub(super) fn bits_per_symbol(alphabet: usize) -> usize {
        alphabet.next_power_of_two().trailing_zeros() as usize
    }

    /// The data's symbol at `index`, if the data and the alphabet have it.
    pub(super) fn data_symbol(&self, index: usize) -> Option<&Symbol> {
        let width = Self::bits_per_symbol(self.data_symbols.len());
        let mut letter = 0;
        for bit in index * width..(index + 1) * width {
            letter = letter << 1 | usize::from(self.data.get(bit / 8)? >> (7 - bit % 8) & 1);
        }
        self.data_symbols.get(letter)
    }
}

/// One block of a tape. Lengths are in T-states, and texts are in Latin-1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Block {
    /// A block as the ROM saves it.
    Standard {
        /// The flag, the contents and the checksum.
        data: Vec<u8>,
        /// Silence afterwards.
        pause_ms: u16,
    },
    /// The ROM's shape with other timing.
    Turbo {
        /// The pulse lengths.
        timing: Timing,
        /// Everything after the sync pulses.
        data: Bits,
        /// Silence afterwards.
        pause_ms: u16,
    },
    /// Equal pulses.
    Tone {
        /// The length of each.
        pulse: u16,
        /// How many.
        count: u16,
    },
    /// Up to 255 pulses of any lengths.
    Pulses(Vec<u16>),
    /// Data with no pilot tone or sync.
    PureData {
        /// Each of the two pulses of a 0 bit.
        zero: u16,
        /// Each of the two pulses of a 1 bit.
        one: u16,
        /// The bits.
        data: Bits,
        /// Silence afterwards.
        pause_ms: u16,
    },
    /// Samples of the signal, one bit each.
    Direct {
        /// The length of each.
        sample: u16,
        /// The samples; 1 is high.
        data: Bits,
        /// Silence afterwards.
        pause_ms: u16,
    },
    /// A recording, as pulse lengths in samples.
    Csw {
        /// Samples a second.
        sample_rate: u32,
        /// The pulses.
        pulses: Vec<u32>,
        /// Silence afterwards.
        pause_ms: u16,
    },
    /// Data in an encoding of its own.
    Generalized(Generalized),
    /// Milliseconds of silence; 0 stops the tape.
    Pause(u16),
    /// Names the blocks up to the next [`Block::GroupEnd`].
    GroupStart(Vec<u8>),
    /// Ends a group.
    GroupEnd,
    /// Goes on this many blocks from here.
    Jump(i16),
    /// Plays the blocks up to the next [`Block::LoopEnd`] this many times.
    LoopStart(u16),
    /// Ends a loop.
    LoopEnd,
    /// Plays from each of these distances in turn, up to a [`Block::Return`].
    Call(Vec<i16>),
    /// Ends a called sequence.
    Return,
    /// A menu of places to go on from, as distances and names. Playing ignores it.
    Select(Vec<(i16, Vec<u8>)>),
    /// Stops the tape on a 48K machine.
    StopIf48K,
    /// Sets the level of the signal; true is high.
    Level(bool),
    /// A description.
    Text(Vec<u8>),
    /// A text to show while the tape plays.
    Message {
        /// For how long.
        seconds: u8,
        /// The text.
        text: Vec<u8>,
    },
    /// Title, author and the like, each with the code of its kind.
    ArchiveInfo(Vec<(u8, Vec<u8>)>),
    /// Hardware that the program does or does not suit: type, identifier and verdict.
    Hardware(Vec<[u8; 3]>),
    /// Any other block, kept as it is and never played.
    Other {
        /// Its TZX identifier.
        id: u8,
        /// Everything after the identifier.
        body: Vec<u8>,
    },
}

impl Block {
    /// The flag that the ROM gives a header.
    pub const HEADER_FLAG: u8 = 0x00;
    /// The flag that the ROM gives data.
    pub const DATA_FLAG: u8 = 0xFF;
    /// The silence that the ROM leaves after a header, and that a TAP file implies everywhere.
    pub(crate) const STANDARD_PAUSE_MS: u16 = 1000;

    /// The block that the ROM would save for this flag and contents.
    pub fn standard(flag: u8, contents: &[u8]) -> Self {
        let mut data = [&[flag], contents].concat();
        data.push(parity(&data));
        Self::Standard {
            data,
            pause_ms: Self::STANDARD_PAUSE_MS,
        }
    }

    /// The flag, contents and checksum, if this is a block that the ROM's loader can read.
    pub fn rom_data(&self) -> Option<&[u8]> {
        match self {
            Self::Standard { data, .. } => Some(data),
            Self::Turbo { timing, data, .. } if timing.suits_rom() && data.used_in_last == 8 => {
                Some(&data.bytes)
            }
            _ => None,
        }
    }

    /// What kind of block this is, in words.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Standard { .. } => "standard-speed data",
            Self::Turbo { .. } => "turbo data",
            Self::Tone { .. } => "tone",
            Self::Pulses(_) => "pulses",
            Self::PureData { .. } => "pure data",
            Self::Direct { .. } => "direct recording",
            Self::Csw { .. } => "CSW recording",
            Self::Generalized(_) => "generalized data",
            Self::Pause(0) => "stop the tape",
            Self::Pause(_) => "pause",
            Self::GroupStart(_) => "group",
            Self::GroupEnd => "end of group",
            Self::Jump(_) => "jump",
            Self::LoopStart(_) => "loop",
            Self::LoopEnd => "end of loop",
            Self::Call(_) => "call",
            Self::Return => "return",
            Self::Select(_) => "menu",
            Self::StopIf48K => "stop the tape on a 48K",
            Self::Level(_) => "signal level",
            Self::Text(_) => "text",
            Self::Message { .. } => "message",
            Self::ArchiveInfo(_) => "archive information",
            Self::Hardware(_) => "hardware information",
            Self::Other { .. } => "other",
        }
    }
}

/// The ROM's checksum: all the bytes XORed.
pub(crate) fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// Why the ROM would reject this flag, contents and checksum, if it would.
pub(super) fn checksum_fault(data: &[u8]) -> Option<String> {
    match data {
        // Some tapes use a lone byte as a marker; it has no checksum to be wrong.
        [] | [_] => None,
        [summed @ .., stored] => (parity(summed) != *stored).then(|| {
            let actual = parity(summed);
            format!("bad checksum: the block says 0x{stored:02X}, its bytes give 0x{actual:02X}")
        }),
    }
}
