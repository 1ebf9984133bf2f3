//! The state of a Spectrum, and the files that hold it.

mod banked;
mod flat;
mod sna;
mod szx;
mod z80;

pub use banked::BankedSnapshot;
pub use flat::Snapshot;
pub(crate) use szx::SIGNATURE as SZX_SIGNATURE;
pub use z80::Z80Version;
use zxkit_zx_model::{Model, port};

use crate::{Error, Format};

/// The Z80's registers; those ending in `_alt` are the alternate set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Registers {
    pub af: u16,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub ix: u16,
    pub iy: u16,
    pub sp: u16,
    pub pc: u16,
    pub i: u8,
    pub r: u8,
    /// The interrupt mode, 0 to 2.
    pub im: u8,
    pub iff1: bool,
    pub iff2: bool,
}

/// The AY sound chip of a 128K.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AyRegisters {
    /// The register that the data port leads to.
    pub selected: u8,
    /// What each register holds.
    pub values: [u8; port::AY_REGISTERS],
}

/// How a joystick is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JoystickInterface {
    /// It has a port of its own.
    Kempston,
    /// It presses the keys 5 to 8 and 0.
    Cursor,
    /// It presses the keys 6 to 0.
    Sinclair1,
    /// It presses the keys 1 to 5.
    Sinclair2,
    /// It presses keys of the user's choice, as a Z80 file stores them: a half-row and a mask
    /// for each of left, right, down, up and fire, and then the five keys' names as words.
    Programmable([u8; 20]),
}

impl JoystickInterface {
    /// Its name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Kempston => "Kempston",
            Self::Cursor => "cursor",
            Self::Sinclair1 => "Sinclair 1",
            Self::Sinclair2 => "Sinclair 2",
            Self::Programmable(_) => "programmable",
        }
    }
}

/// Which machines a reader's caller can hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Accept {
    AnyModel,
    Only48K,
}

impl Accept {
    /// The model to use for a machine that a file names at `offset`, given the nearest that we
    /// have. If that is not the machine itself, the snapshot says so.
    fn snapshot_of(
        self,
        name: &str,
        nearest: Option<Model>,
        offset: usize,
    ) -> Result<BankedSnapshot, Error> {
        let model = name.to_owned();
        match nearest {
            Some(nearest) if self == Self::AnyModel || !nearest.is_128k() => {
                let mut snapshot = BankedSnapshot::new(nearest);
                if name != full_name(nearest) {
                    let title = nearest.title();
                    snapshot.omit(format!("the {name}'s own hardware (a {title} stands in)"));
                }
                Ok(snapshot)
            }
            _ if self == Self::Only48K => Err(Error::OtherModel { offset, model }),
            _ => Err(Error::UnsupportedModel { offset, model }),
        }
    }
}

fn full_name(model: Model) -> String {
    format!("Spectrum {}", model.title())
}

pub(crate) fn read(format: Format, bytes: &[u8], accept: Accept) -> Result<BankedSnapshot, Error> {
    format.check_size(bytes.len() as u64)?;
    match format {
        Format::Sna => sna::read(bytes, accept),
        Format::Szx => szx::read(bytes, accept),
        _ => z80::read(bytes, accept),
    }
}
