//! NEX, the program file of the ZX Spectrum Next: a header, a loading screen, and banks of 16K.
//!
//! Version 1.2 is the official one. Version 1.3 adds larger screens, copper code and a checksum.

mod bitmap;

use byteorder::{ByteOrder, LittleEndian};

pub use bitmap::Bitmap;

pub const BANKS: u8 = 112;
/// A Next with no memory expansion has this many.
pub const UNEXPANDED_BANKS: u8 = 48;
/// 256 colours: `RRRGGGBB`, then the last bit of blue.
pub const PALETTE_BYTES: usize = 512;
pub const COPPER_BYTES: usize = 2048;

const HEADER_BYTES: usize = 512;
const CHECKSUM_AT: usize = HEADER_BYTES - 4;
/// In the header's screen flags.
const NO_PALETTE: u8 = 0x80;
const LATER_SCREEN: u8 = 0x40;

/// The banks in the order in which a file holds them.
pub fn bank_order() -> impl Iterator<Item = u8> {
    [5, 2, 0, 1, 3, 4].into_iter().chain(6..BANKS)
}

/// The palette that the Next starts with.
pub fn default_palette() -> Vec<u8> {
    (0..=u8::MAX)
        .flat_map(|colour| [colour, u8::from(colour & 3 != 0)])
        .collect()
}

/// The display mode of a loading screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Ula,
    HiColour,
    HiRes {
        ink: u8,
    },
    LoRes,
    Layer2,
    Layer2Wide {
        palette_offset: u8,
    },
    Layer2Fine {
        palette_offset: u8,
    },
    /// The registers 0x6B, 0x6C, 0x6E and 0x6F. The tiles themselves are in bank 5.
    Tiles([u8; 4]),
}

impl Mode {
    pub fn needs_version_3(self) -> bool {
        self.flags().0 == LATER_SCREEN
    }

    fn has_palette(self) -> bool {
        !matches!(self, Self::Ula | Self::HiColour | Self::HiRes { .. })
    }

    /// The header's first and second screen flags, and its colour.
    fn flags(self) -> (u8, u8, u8) {
        match self {
            Self::Layer2 => (0x01, 0, 0),
            Self::Ula => (0x02, 0, 0),
            Self::LoRes => (0x04, 0, 0),
            Self::HiRes { ink } => (0x08, 0, (ink & 7) << 3),
            Self::HiColour => (0x10, 0, 0),
            Self::Layer2Wide { palette_offset } => (LATER_SCREEN, 1, palette_offset),
            Self::Layer2Fine { palette_offset } => (LATER_SCREEN, 2, palette_offset),
            Self::Tiles(_) => (LATER_SCREEN, 3, 0),
        }
    }
}

/// The bar that shows the loading's progress.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bar {
    pub shown: u8,
    pub colour: u8,
    /// Frames to wait after the whole file, and after each bank.
    pub start_delay: u8,
    pub bank_delay: u8,
    /// On the screens that are 256 pixels high.
    pub y: u8,
}

/// What a NEX file holds.
#[derive(Clone, Debug, Default)]
pub struct Nex {
    pub is_version_3: bool,
    /// With 0, the file is only loaded.
    pub start: u16,
    pub stack: u16,
    /// The bank at 0xC000 when it starts.
    pub entry_bank: u8,
    /// The earliest core that will do.
    pub core: [u8; 3],
    pub border: u8,
    /// 0 closes the file, 1 passes its handle in BC, and an address gets the handle.
    pub file_handle: u16,
    pub keeps_registers: u8,
    pub needs_expansion: u8,
    pub bar: Bar,
    pub has_checksum: bool,
    pub keeps_expansion_bus: bool,
    /// The address and size of a buffer for the command line.
    pub arguments: [u16; 2],
    pub screen: Option<(Mode, Vec<u8>)>,
    pub palette: Option<Vec<u8>>,
    pub copper: Option<Vec<u8>>,
    /// In [`bank_order`].
    pub banks: Vec<(u8, Vec<u8>)>,
    /// For the program itself to read.
    pub appendix: Vec<u8>,
}

impl Nex {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = vec![0; HEADER_BYTES];
        if let Some((mode, pixels)) = &self.screen {
            file.extend(self.palette.iter().flatten().filter(|_| mode.has_palette()));
            file.extend(pixels);
        }
        file.extend(self.copper.iter().flatten());
        let banks_at = file.len() as u32;
        file.extend(self.banks.iter().flat_map(|(_, bytes)| bytes));
        file.extend(&self.appendix);

        let (header, body) = file.split_at_mut(HEADER_BYTES);
        self.fill_header(header, banks_at);
        if self.has_checksum {
            let algorithm = crc::Crc::<u32>::new(&crc::CRC_32_ISCSI);
            let mut digest = algorithm.digest();
            digest.update(body);
            digest.update(&header[..CHECKSUM_AT]);
            LittleEndian::write_u32(&mut header[CHECKSUM_AT..], digest.finalize());
        }
        file
    }

    fn fill_header(&self, header: &mut [u8], banks_at: u32) {
        let mode = self.screen.as_ref().map(|&(mode, _)| mode);
        let (mut screen, later_screen, colour) = mode.map_or((0, 0, 0), Mode::flags);
        if mode.is_some_and(Mode::has_palette) && self.palette.is_none() {
            screen |= NO_PALETTE;
        }
        let Bar {
            shown,
            colour: bar_colour,
            start_delay,
            bank_delay,
            y,
        } = self.bar;
        let mut put = |at: usize, bytes: &[u8]| header[at..at + bytes.len()].copy_from_slice(bytes);
        put(
            0,
            if self.is_version_3 {
                b"NextV1.3"
            } else {
                b"NextV1.2"
            },
        );
        put(
            8,
            &[
                self.needs_expansion,
                self.banks.len() as u8,
                screen,
                self.border,
            ],
        );
        put(12, &self.stack.to_le_bytes());
        put(14, &self.start.to_le_bytes());
        for &(bank, _) in &self.banks {
            put(18 + usize::from(bank), &[1]);
        }
        put(
            130,
            &[
                shown,
                bar_colour,
                bank_delay,
                start_delay,
                self.keeps_registers,
            ],
        );
        put(135, &self.core);
        put(138, &[colour, self.entry_bank]);
        put(140, &self.file_handle.to_le_bytes());
        if !self.is_version_3 {
            return;
        }
        put(
            142,
            &[self.keeps_expansion_bus.into(), self.has_checksum.into()],
        );
        put(144, &banks_at.to_le_bytes());
        put(148, self.arguments.map(u16::to_le_bytes).as_flattened());
        put(152, &[later_screen, self.copper.is_some().into()]);
        if let Some(Mode::Tiles(registers)) = mode {
            put(154, &registers);
        }
        put(158, &[y]);
    }
}
