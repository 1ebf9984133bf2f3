//! The registers and flags, by the names that source code gives them.

use zxkit_spectrum::{Registers, flag};

/// A register or a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    pub name: &'static str,
    /// Where it starts among the bytes of [`PAIRS`], high bytes first.
    first: usize,
    /// In bytes.
    pub width: usize,
}

/// Each pair, and the names of its halves.
const PAIRS: [[&str; 3]; 13] = [
    ["af", "a", "f"],
    ["bc", "b", "c"],
    ["de", "d", "e"],
    ["hl", "h", "l"],
    ["ix", "ixh", "ixl"],
    ["iy", "iyh", "iyl"],
    ["af'", "a'", "f'"],
    ["bc'", "b'", "c'"],
    ["de'", "d'", "e'"],
    ["hl'", "h'", "l'"],
    ["sp", "", ""],
    ["pc", "", ""],
    ["", "i", "r"],
];
/// The pairs before `pc` are those that a routine can be expected to keep.
const GENERAL_PAIRS: usize = 11;

fn pairs(r: &Registers) -> [u16; PAIRS.len()] {
    let (af, bc, de, hl, ix, iy) = (r.af(), r.bc(), r.de(), r.hl(), r.ix(), r.iy());
    let ir = u16::from_be_bytes([r.i, r.r]);
    [
        af, bc, de, hl, ix, iy, r.af_alt, r.bc_alt, r.de_alt, r.hl_alt, r.sp, r.pc, ir,
    ]
}

fn set_pairs(r: &mut Registers, pairs: [u16; PAIRS.len()]) {
    let [
        af,
        bc,
        de,
        hl,
        ix,
        iy,
        af_alt,
        bc_alt,
        de_alt,
        hl_alt,
        sp,
        pc,
        ir,
    ] = pairs;
    r.set_af(af);
    r.set_bc(bc);
    r.set_de(de);
    r.set_hl(hl);
    r.set_ix(ix);
    r.set_iy(iy);
    (r.af_alt, r.bc_alt, r.de_alt, r.hl_alt) = (af_alt, bc_alt, de_alt, hl_alt);
    (r.sp, r.pc) = (sp, pc);
    [r.i, r.r] = ir.to_be_bytes();
}

impl Register {
    /// Each pair, followed by its halves.
    fn all() -> impl Iterator<Item = Self> {
        (0..)
            .step_by(2)
            .zip(PAIRS)
            .flat_map(|(first, [pair, high, low])| {
                let places = [(pair, first, 2), (high, first, 1), (low, first + 1, 1)];
                places.map(|(name, first, width)| Self { name, first, width })
            })
            .filter(|register| !register.name.is_empty())
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|register| register.name.eq_ignore_ascii_case(name))
    }

    /// Whether it is any but `pc`, `i` and `r`.
    pub(crate) fn is_general(&self) -> bool {
        self.first < 2 * GENERAL_PAIRS
    }

    /// Every general register outside `excepted`, in pairs where that can be.
    pub(crate) fn all_but(excepted: &[Self]) -> Vec<Self> {
        let mut taken = excepted.to_vec();
        for register in Self::all().filter(Self::is_general) {
            if !taken.iter().any(|other| register.overlaps(other)) {
                taken.push(register);
            }
        }
        taken.split_off(excepted.len())
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.first < other.first + other.width && other.first < self.first + self.width
    }

    pub fn value(&self, registers: &Registers) -> u16 {
        let pair = pairs(registers)[self.first / 2];
        match self.width {
            1 => pair.to_be_bytes()[self.first % 2].into(),
            _ => pair,
        }
    }

    pub fn set(&self, registers: &mut Registers, value: u16) {
        let mut pairs = pairs(registers);
        let mut bytes = pairs[self.first / 2].to_be_bytes();
        bytes[self.first % 2..][..self.width]
            .copy_from_slice(&value.to_be_bytes()[2 - self.width..]);
        pairs[self.first / 2] = u16::from_be_bytes(bytes);
        set_pairs(registers, pairs);
    }
}

/// A signed or unsigned number as one byte or two hold it, if they can.
pub fn fit(value: i32, width: usize) -> Option<u16> {
    let range = 1 << (8 * width);
    (-range / 2..range)
        .contains(&value)
        .then(|| value.rem_euclid(range) as u16)
}

/// One of the documented flags.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Its name in an expression.
    pub name: &'static str,
    pub meaning: &'static str,
    pub mask: u8,
    /// The conditions for its being set and clear.
    conditions: [&'static str; 2],
}

impl Flag {
    pub const ALL: [Self; 6] = [
        Self::new("sf", "sign", flag::S, ["m", "p"]),
        Self::new("zf", "zero", flag::Z, ["z", "nz"]),
        Self::new("hf", "half carry", flag::H, ["h", "nh"]),
        Self::new("pf", "parity or overflow", flag::PV, ["pe", "po"]),
        Self::new("nf", "subtract", flag::N, ["n", "nn"]),
        Self::new("cf", "carry", flag::C, ["c", "nc"]),
    ];

    const fn new(
        name: &'static str,
        meaning: &'static str,
        mask: u8,
        conditions: [&'static str; 2],
    ) -> Self {
        Self {
            name,
            meaning,
            mask,
            conditions,
        }
    }

    pub fn named(wanted: &str) -> Option<Self> {
        let is_wanted = |flag: &Self| {
            flag.name.eq_ignore_ascii_case(wanted) || flag.meaning.eq_ignore_ascii_case(wanted)
        };
        Self::ALL.into_iter().find(is_wanted)
    }

    pub fn is_set(&self, registers: &Registers) -> bool {
        registers.f & self.mask != 0
    }
}

/// A state of one flag, by the name that a conditional jump gives it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    pub name: &'static str,
    pub opposite: &'static str,
    flag: Flag,
    set: bool,
}

impl Condition {
    pub fn named(wanted: &str) -> Option<Self> {
        let mut both = Flag::ALL.into_iter().flat_map(|flag| {
            let [on, off] = flag.conditions;
            [(on, off, true), (off, on, false)].map(|(name, opposite, set)| Self {
                name,
                opposite,
                flag,
                set,
            })
        });
        both.find(|condition| condition.name.eq_ignore_ascii_case(wanted))
    }

    pub fn holds(&self, registers: &Registers) -> bool {
        self.flag.is_set(registers) == self.set
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn setting_a_register_changes_it_and_no_other() {
        for register in Register::all() {
            let mut registers = Registers::default();
            let value = if register.width == 1 { 0x5A } else { 0x1234 };
            register.set(&mut registers, value);
            assert_eq!(register.value(&registers), value, "{}", register.name);
            for other in Register::all().filter(|other| !other.overlaps(&register)) {
                assert_eq!(other.value(&registers), 0, "{}", other.name);
            }
        }
    }
}
