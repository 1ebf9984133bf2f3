//! The models, and what each one has.

use std::fmt;
use std::str::FromStr;

use crate::{Bank, Page, Paging, ParseError, Timing};

/// A model of the ZX Spectrum. It prints and parses as its [`name`](Self::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Model {
    /// The 48K, with no paging and no sound chip.
    #[default]
    Spectrum48,
    /// Sinclair's 128K.
    Spectrum128,
    /// The grey +2: a 128K with other ROMs.
    Plus2,
    /// The black +2A, with Amstrad's timing and a second paging port.
    Plus2A,
    /// The +3: a +2A with a disk drive.
    Plus3,
}

impl Model {
    /// Every model, oldest first.
    pub const ALL: [Self; 5] = [
        Self::Spectrum48,
        Self::Spectrum128,
        Self::Plus2,
        Self::Plus2A,
        Self::Plus3,
    ];

    /// Its name on a command line or in a file: `48`, `128`, `plus2`, `plus2a` or `plus3`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Spectrum48 => "48",
            Self::Spectrum128 => "128",
            Self::Plus2 => "plus2",
            Self::Plus2A => "plus2a",
            Self::Plus3 => "plus3",
        }
    }

    /// Its name in a sentence: `48K`, `128K`, `+2`, `+2A` or `+3`.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Spectrum48 => "48K",
            Self::Spectrum128 => "128K",
            Self::Plus2 => "+2",
            Self::Plus2A => "+2A",
            Self::Plus3 => "+3",
        }
    }

    /// Whether it has eight banks, the paging port and the AY sound chip.
    pub const fn is_128k(self) -> bool {
        !matches!(self, Self::Spectrum48)
    }

    /// Whether it is a +2A or +3, which have the second paging port and no floating bus.
    pub const fn is_plus3(self) -> bool {
        matches!(self, Self::Plus2A | Self::Plus3)
    }

    /// How many 16K ROMs it has. The last is always 48 BASIC.
    pub const fn roms(self) -> u8 {
        match self {
            Self::Spectrum48 => 1,
            Self::Spectrum128 | Self::Plus2 => 2,
            Self::Plus2A | Self::Plus3 => 4,
        }
    }

    /// Its banks of RAM. A 48K's three have the numbers that a 128K has at the same addresses.
    pub const fn banks(self) -> &'static [Bank] {
        if self.is_128k() {
            &[0, 1, 2, 3, 4, 5, 6, 7]
        } else {
            &[0, 2, 5]
        }
    }

    /// Whether the CPU has to wait for the ULA to use this page.
    pub const fn is_contended(self, page: Page) -> bool {
        match page {
            Page::Rom(_) => false,
            Page::Ram(bank) if self.is_plus3() => bank >= 4,
            Page::Ram(bank) => bank % 2 == 1,
        }
    }

    /// Whether a bank is free of contention on every model. Only 0 and 2 are.
    pub fn is_never_contended(bank: Bank) -> bool {
        (Self::ALL.iter()).all(|model| !model.is_contended(Page::Ram(bank)))
    }

    /// Its clock and its frame.
    pub const fn timing(self) -> &'static Timing {
        match self {
            Self::Spectrum48 => &Timing::SPECTRUM_48,
            Self::Spectrum128 | Self::Plus2 => &Timing::SPECTRUM_128,
            Self::Plus2A | Self::Plus3 => &Timing::PLUS_3,
        }
    }

    /// The paging with which BASIC calls machine code: the ROM of 48 BASIC, and bank 0 on top.
    pub const fn basic_paging(self) -> Paging {
        Paging {
            main: if self.is_128k() { Paging::ROM_LOW } else { 0 },
            plus3: if self.is_plus3() { Paging::ROM_HIGH } else { 0 },
        }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Model {
    type Err = ParseError;

    /// Takes a name or a title, in either letter case.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let is_named = |model: &Self| {
            [model.name(), model.title()]
                .iter()
                .any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        Self::ALL.into_iter().find(is_named).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            ParseError(format!(
                "no machine is called `{text}`; choose from {names}"
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_titles_parse() {
        for model in Model::ALL {
            assert_eq!(model.to_string().parse(), Ok(model));
            assert_eq!(model.title().to_lowercase().parse(), Ok(model));
        }
        let message = "next".parse::<Model>().unwrap_err().to_string();
        assert!(message.ends_with("48, 128, plus2, plus2a, plus3"));
    }

    #[test]
    fn only_banks_0_and_2_are_fast_everywhere() {
        let fast: Vec<Bank> = (0..8).filter(|&b| Model::is_never_contended(b)).collect();
        assert_eq!(fast, [0, 2]);
    }

    #[test]
    fn basic_pages_in_the_last_rom() {
        for model in Model::ALL {
            assert_eq!(model.basic_paging().page_at(0), Page::Rom(model.roms() - 1));
        }
    }
}
