//! What an instruction does take, for the message when it is given something else.

use crate::Operand::{self, Address, Immediate, Memory, Through};
use crate::{HL, IX, IY, InstructionSet, Mnemonic, encoding};

/// One operand of each kind, and how a manual writes it.
fn samples() -> impl Iterator<Item = (&'static str, Operand<()>)> {
    let registers = "a b c d e h l ixh ixl iyh iyl i r bc de hl sp ix iy".split(' ');
    let named = registers.filter_map(|name| Some((name, Operand::named(name.as_bytes())?.0)));
    named.chain([
        ("(bc)", Through(0)),
        ("(de)", Through(1)),
        ("(hl)", Memory(HL, ())),
        ("(ix+d)", Memory(IX, ())),
        ("(iy+d)", Memory(IY, ())),
        ("(address)", Address(())),
        ("a value", Immediate(())),
    ])
}

impl Mnemonic {
    /// The operands that can follow `first` on a Z80, if any can.
    pub fn second_operands<Value>(self, first: Operand<Value>) -> Option<String> {
        if !matches!(self, Self::Ld | Self::Add | Self::Adc | Self::Sbc)
            && !self.accumulator_is_optional()
        {
            return None;
        }
        let first = first.without_value();
        let fits = |second| {
            encoding(self, &[first, second]).is_some_and(|form| form.set == InstructionSet::Z80)
        };
        let names: Vec<&str> = samples()
            .filter(|&(_, second)| fits(second))
            .map(|(name, _)| name)
            .collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// The operands that it takes, in words.
    pub fn forms(self) -> &'static str {
        match self {
            Self::Add => {
                "`a,` and an 8-bit register, (hl), (ix+d) or value; or `hl,` `ix,` `iy,` and bc, de, sp or itself"
            }
            Self::Adc | Self::Sbc => {
                "`a,` and an 8-bit register, (hl), (ix+d) or value; or `hl,` and bc, de, hl or sp"
            }
            Self::Sub | Self::And | Self::Xor | Self::Or | Self::Cp => {
                "an 8-bit register, (hl), (ix+d), (iy+d) or a value"
            }
            Self::Rlc
            | Self::Rrc
            | Self::Rl
            | Self::Rr
            | Self::Sla
            | Self::Sra
            | Self::Sll
            | Self::Srl => "a, b, c, d, e, h, l, (hl), (ix+d) or (iy+d)",
            Self::Bit | Self::Res | Self::Set => {
                "a bit number, then a, b, c, d, e, h, l, (hl), (ix+d) or (iy+d)"
            }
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
            Self::Test => "a value",
            Self::Bsla | Self::Bsra | Self::Bsrl | Self::Bsrf | Self::Brlc => "`de,b`",
            Self::Mul => "`d,e`",
            Self::Nextreg => "a register's number, then a value or a",
            Self::Setbrk | Self::Clrbrk => "a kind of breakpoint, a first address and a last",
            _ => "no operands",
        }
    }
}
