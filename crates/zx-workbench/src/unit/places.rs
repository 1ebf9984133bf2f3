//! The registers and flags that a test can name.

use zxkit_spectrum::{Registers, flag};

/// A register or a pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Register {
    pub name: &'static str,
    /// Which bytes of [`bytes`] it is made of, high first.
    first: usize,
    pub width: usize,
}

/// The whole processor as a test sees it: each pair, and the names of its halves.
const PAIRS: [[&str; 3]; 11] = [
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
];

fn bytes(r: &Registers) -> Vec<u8> {
    let main = [r.af(), r.bc(), r.de(), r.hl(), r.ix(), r.iy()];
    let others = [r.af_alt, r.bc_alt, r.de_alt, r.hl_alt, r.sp];
    main.into_iter()
        .chain(others)
        .flat_map(u16::to_be_bytes)
        .collect()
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

    /// Every register outside `excepted`, in pairs where that can be.
    pub fn all_but(excepted: &[Self]) -> Vec<Self> {
        let mut taken = excepted.to_vec();
        for register in Self::all() {
            if !taken.iter().any(|other| register.overlaps(other)) {
                taken.push(register);
            }
        }
        taken.split_off(excepted.len())
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.first < other.first + other.width && other.first < self.first + self.width
    }

    pub fn value(&self, registers: &Registers) -> u32 {
        let bytes = &bytes(registers)[self.first..][..self.width];
        bytes
            .iter()
            .fold(0, |value, &byte| value << 8 | u32::from(byte))
    }
}

/// A state of one flag, by the name that a conditional jump gives it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Condition {
    pub name: &'static str,
    pub opposite: &'static str,
    mask: u8,
    set: bool,
}

const FLAGS: [(u8, &str, &str); 6] = [
    (flag::C, "c", "nc"),
    (flag::Z, "z", "nz"),
    (flag::S, "m", "p"),
    (flag::PV, "pe", "po"),
    (flag::H, "h", "nh"),
    (flag::N, "n", "nn"),
];

impl Condition {
    pub fn named(wanted: &str) -> Option<Self> {
        let both = FLAGS.into_iter().flat_map(|(mask, on, off)| {
            [(on, off, true), (off, on, false)].map(|(name, opposite, set)| Self {
                name,
                opposite,
                mask,
                set,
            })
        });
        both.into_iter()
            .find(|condition| condition.name.eq_ignore_ascii_case(wanted))
    }

    pub fn holds(&self, registers: &Registers) -> bool {
        (registers.f & self.mask != 0) == self.set
    }
}
