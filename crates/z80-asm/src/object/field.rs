//! The ways in which a value goes into code, and the range of each.

use crate::diagnostic::Severity;
use crate::expression::Arithmetic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Byte,
    Word,
    Triple,
    Long,
    /// The `d` of `(ix+d)`.
    Displacement,
    /// The distance from the end of a `jr` or `djnz` to its target.
    Relative,
    BitNumber,
    Restart,
    InterruptMode,
    /// The 0 of `out (c),0`.
    Zero,
    /// The Z80N's `push`.
    WordHighFirst,
}

/// Why a value does not suit its field.
pub(crate) struct Misfit {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
}

#[cold]
fn misfit(severity: Severity, message: String, help: Option<&str>) -> Result<(), Box<Misfit>> {
    Err(Box::new(Misfit {
        severity,
        message,
        help: help.map(String::from),
    }))
}

impl Field {
    pub fn width(self) -> usize {
        match self {
            Self::Word | Self::WordHighFirst => 2,
            Self::Triple => 3,
            Self::Long => 4,
            _ => 1,
        }
    }

    /// Puts a number at the start of `bytes`. One that is too large is cut, with a warning.
    #[inline]
    pub fn store(
        self,
        number: i32,
        arithmetic: Arithmetic,
        bytes: &mut [u8],
    ) -> Result<(), Box<Misfit>> {
        let error = |message| misfit(Severity::Error, message, None);
        let sixteen_bits = arithmetic == Arithmetic::Unsigned16;
        let number = if sixteen_bits || self == Self::Relative {
            i32::from(number as i16)
        } else {
            number
        };
        match self {
            Self::Byte | Self::Word | Self::WordHighFirst | Self::Triple | Self::Long => {
                let width = self.width();
                match self {
                    Self::Byte => bytes[0] = number as u8,
                    Self::Word => bytes[..2].copy_from_slice(&(number as u16).to_le_bytes()),
                    Self::WordHighFirst => {
                        bytes[..2].copy_from_slice(&(number as u16).to_be_bytes())
                    }
                    _ => bytes[..width].copy_from_slice(&number.to_le_bytes()[..width]),
                }
                if width < 4 && !matches!(number >> (8 * width), 0 | -1) {
                    return self.truncated(arithmetic.wrap(number));
                }
            }
            Self::Displacement => {
                bytes[0] = number as u8;
                // pasmo takes 128 to 255 as the negative displacements with the same bits.
                if !(-128..if sixteen_bits { 256 } else { 128 }).contains(&number) {
                    let help = format!(
                        "pasmo takes it as {}: write that, or pass `--dialect pasmo`",
                        number as i8
                    );
                    let message = format!("the displacement {number} is outside -128 to 127");
                    return misfit(
                        Severity::Error,
                        message,
                        (128..256).contains(&number).then_some(&help),
                    );
                }
            }
            Self::Relative => {
                bytes[0] = number as u8;
                let excess = number - number.clamp(-128, 127);
                if excess != 0 {
                    let plural = if excess.abs() == 1 { "" } else { "s" };
                    let message = format!(
                        "this jump is {} byte{plural} out of range: its distance is {number:+}, and the reach is -128 to +127",
                        excess.abs()
                    );
                    return misfit(
                        Severity::Error,
                        message,
                        Some("use `jp`, or `jmp`, which is `jr` only when that reaches"),
                    );
                }
            }
            Self::BitNumber if (0..8).contains(&number) => bytes[0] |= (number as u8) << 3,
            Self::BitNumber => {
                return error(format!("there is no bit {number}: bits go from 0 to 7"));
            }
            Self::Restart if number & !0x38 == 0 => bytes[0] |= number as u8,
            Self::Restart => {
                return error(format!(
                    "there is no `rst {number}`: it takes a multiple of 8 from 0 to 0x38"
                ));
            }
            Self::InterruptMode if (0..3).contains(&number) => {
                bytes[0] = [0x46, 0x56, 0x5E][number as usize]
            }
            Self::InterruptMode => {
                return error(format!(
                    "there is no `im {number}`: the modes are 0, 1 and 2"
                ));
            }
            Self::Zero if number == 0 => {}
            Self::Zero => {
                return error(format!(
                    "`out (c)` can send a register or 0, but not {number}"
                ));
            }
        }
        Ok(())
    }

    #[cold]
    fn truncated(self, number: i32) -> Result<(), Box<Misfit>> {
        let bits = 8 * self.width();
        let kept = number & ((1 << bits) - 1);
        let message = format!(
            "{number} (0x{number:X}) does not fit in {bits} bits and is truncated to 0x{kept:02X}"
        );
        misfit(
            Severity::Warning,
            message,
            (self == Self::Byte).then_some("write `low(…)` if that is meant"),
        )
    }
}
