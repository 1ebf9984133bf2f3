//! An address that knows its bank.

use std::fmt;
use std::str::FromStr;

use crate::ParseError;

/// The number of a bank of RAM. A 128K has 0 to 7. An assembler's device may have thousands,
/// and of another size than 16K, as the Next has.
pub type Bank = u16;

/// An address as the CPU sees it, with the bank that has to be paged in there.
///
/// It is written `0xC000@3`, or `0xC000` with no bank. No bank means whatever is there: all of a
/// flat program's addresses are so, and those in ROM. Addresses sort by bank, then by value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// The bank, if it matters.
    pub bank: Option<Bank>,
    /// The 16 bits that the CPU uses.
    pub value: u16,
}

impl Address {
    /// An address in whichever bank is paged in.
    pub const fn flat(value: u16) -> Self {
        Self { bank: None, value }
    }

    /// An address in one bank.
    pub const fn banked(bank: Bank, value: u16) -> Self {
        Self {
            bank: Some(bank),
            value,
        }
    }

    /// The address so many bytes on, in the same bank.
    pub const fn wrapping_add(self, bytes: u16) -> Self {
        Self {
            bank: self.bank,
            value: self.value.wrapping_add(bytes),
        }
    }

    /// Whether the two can be in view together, as far as their banks go: they have the same
    /// one, or either has none.
    pub fn shares_bank(self, other: Self) -> bool {
        self.bank.zip(other.bank).is_none_or(|(a, b)| a == b)
    }

    /// Whether the two can mean the same byte: the values are equal, and the banks do not differ.
    pub fn matches(self, other: Self) -> bool {
        self.value == other.value && self.shares_bank(other)
    }

    /// Takes the `@BANK` off the end of some text, for callers that allow a label or an
    /// expression before it. An `@` that no decimal number follows is left in the text.
    pub fn split_bank(text: &str) -> (&str, Option<Bank>) {
        let split = text.rsplit_once('@').and_then(|(before, bank)| {
            let bank = digits(bank.trim(), 10)?;
            (!before.trim().is_empty()).then_some((before.trim_end(), Some(bank)))
        });
        split.unwrap_or((text, None))
    }
}

/// Unlike `from_str_radix`, takes no sign.
fn digits(text: &str, radix: u32) -> Option<u16> {
    u16::from_str_radix(text, radix)
        .ok()
        .filter(|_| !text.starts_with('+'))
}

impl From<u16> for Address {
    fn from(value: u16) -> Self {
        Self::flat(value)
    }
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bank = self.bank.map_or(String::new(), |bank| format!("@{bank}"));
        formatter.pad(&format!("{:#06X}{bank}", self.value))
    }
}

impl FromStr for Address {
    type Err = ParseError;

    /// Takes a decimal number, or a hexadecimal one after `0x`, `$` or `#`, and then any `@BANK`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (number, bank) = Self::split_bank(text.trim());
        let hexadecimal = ["0x", "0X", "$", "#"]
            .iter()
            .find_map(|prefix| number.strip_prefix(prefix));
        let value = hexadecimal.map_or_else(|| digits(number, 10), |hex| digits(hex, 16));
        value.map(|value| Self { bank, value }).ok_or_else(|| {
            ParseError(format!(
                "`{text}` is not an address such as 0x8000, or 0xC000@3 for one in bank 3"
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_parses_as_it_prints() {
        for (text, address) in [
            ("0x00FF", Address::flat(255)),
            ("0xC000@3", Address::banked(3, 0xC000)),
            ("0xE000@223", Address::banked(223, 0xE000)),
        ] {
            assert_eq!(address.to_string(), text);
            assert_eq!(text.parse(), Ok(address));
        }
        assert_eq!("$c000 @ 7".parse(), Ok(Address::banked(7, 49152)));
        for bad in ["", "@3", "65536", "0x", "+1", "0xC000@", "1@-1", "1@65536"] {
            assert!(bad.parse::<Address>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_label_keeps_its_own_at_sign() {
        assert_eq!(Address::split_bank("@draw+2@4"), ("@draw+2", Some(4)));
        assert_eq!(Address::split_bank("@draw"), ("@draw", None));
    }

    #[test]
    fn no_bank_matches_any() {
        let [one, three] = [1, 3].map(|bank| Address::banked(bank, 0xC000));
        assert!(one.matches(0xC000.into()) && !one.matches(three));
        assert!(!one.matches(one.wrapping_add(1)));
    }
}
