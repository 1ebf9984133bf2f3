//! What an instruction does take, for the message when it is given something else.

use super::Operand::{self, *};
use super::{ADC, ADD, Code, HL, IX, IY, Mnemonic, SBC};
use crate::expression::Value;

/// One operand of each kind, and how a manual writes it.
fn samples() -> impl Iterator<Item = (&'static str, Operand)> {
    let registers = "a b c d e h l ixh ixl iyh iyl i r bc de hl sp ix iy".split(' ');
    let named = registers.filter_map(|name| Some((name, Operand::named(name.as_bytes())?.0)));
    named.chain([
        ("(bc)", Through(0)),
        ("(de)", Through(1)),
        ("(hl)", Memory(HL, Value::ZERO)),
        ("(ix+d)", Memory(IX, Value::ZERO)),
        ("(iy+d)", Memory(IY, Value::ZERO)),
        ("(address)", Address(Value::ZERO)),
        ("a value", Immediate(Value::ZERO)),
    ])
}

impl Mnemonic {
    /// The operands that can follow `first`, if any can.
    pub fn second_operands(self, first: Operand) -> Option<String> {
        if !matches!(self, Self::Ld | Self::Alu(_)) {
            return None;
        }
        let fits = |second| {
            Code::default()
                .instruction(self, &[first, second])
                .is_some()
        };
        let names: Vec<&str> = samples()
            .filter(|&(_, second)| fits(second))
            .map(|(name, _)| name)
            .collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    pub fn forms(self) -> &'static str {
        match self {
            Self::Plain(_) | Self::Extended(_) => "no operands",
            Self::Alu(ADD) => {
                "`a,` and an 8-bit register, (hl), (ix+d) or value; or `hl,` `ix,` `iy,` and bc, de, sp or itself"
            }
            Self::Alu(ADC | SBC) => {
                "`a,` and an 8-bit register, (hl), (ix+d) or value; or `hl,` and bc, de, hl or sp"
            }
            Self::Alu(_) => "an 8-bit register, (hl), (ix+d), (iy+d) or a value",
            Self::Shift(_) => "a, b, c, d, e, h, l, (hl), (ix+d) or (iy+d)",
            Self::Bit(_) => "a bit number, then a, b, c, d, e, h, l, (hl), (ix+d) or (iy+d)",
            Self::Ld => {
                "a register or memory to load, then the register, memory or value to load it from"
            }
            Self::Inc | Self::Dec => {
                "an 8-bit register, bc, de, hl, sp, ix, iy, (hl), (ix+d) or (iy+d)"
            }
            Self::Push | Self::Pop => "af, bc, de, hl, ix or iy",
            Self::Ex => "`de,hl`, `af,af'`, `(sp),hl`, `(sp),ix` or `(sp),iy`",
            Self::Jp => {
                "an address, perhaps after nz, z, nc, c, po, pe, p or m; or (hl), (ix) or (iy)"
            }
            Self::Jmp | Self::Call => "an address, perhaps after nz, z, nc, c, po, pe, p or m",
            Self::Jr => "an address, perhaps after nz, z, nc or c",
            Self::Djnz => "an address",
            Self::Ret => "nothing, or one of nz, z, nc, c, po, pe, p and m",
            Self::Rst => "0, 8, 0x10, 0x18, 0x20, 0x28, 0x30 or 0x38",
            Self::Im => "0, 1 or 2",
            Self::In => "`a,(port)`; or a, b, c, d, e, h, l or f and `(c)`",
            Self::Out => "`(port),a`; or `(c),` and a, b, c, d, e, h, l or 0",
        }
    }
}
