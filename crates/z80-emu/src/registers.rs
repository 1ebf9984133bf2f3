//! The register file.

/// The bits of the F register.
pub mod flag {
    /// Carry.
    pub const C: u8 = 0x01;
    /// The last operation was a subtraction.
    pub const N: u8 = 0x02;
    /// Parity or overflow.
    pub const PV: u8 = 0x04;
    /// Undocumented: usually bit 3 of the result.
    pub const X: u8 = 0x08;
    /// Half carry.
    pub const H: u8 = 0x10;
    /// Undocumented: usually bit 5 of the result.
    pub const Y: u8 = 0x20;
    /// Zero.
    pub const Z: u8 = 0x40;
    /// Sign.
    pub const S: u8 = 0x80;
}

/// Every register of the Z80. Pairs are read and set through methods such as [`Self::hl`].
// The order is for speed. The host stalls on a load that is wider than a recent store, and the
// compiler would make such loads of the halves of a pair that lay side by side, and of anything
// at a multiple of four bytes. So those places go to what is seldom loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(4))]
#[allow(missing_docs)]
pub struct Registers {
    /// Interrupts are enabled.
    pub iff1: bool,
    pub a: u8,
    pub b: u8,
    pub d: u8,
    /// The copy of `iff1` that survives a non-maskable interrupt.
    pub iff2: bool,
    pub h: u8,
    pub ixh: u8,
    pub iyh: u8,
    /// The interrupt mode: 0, 1 or 2.
    pub im: u8,
    pub f: u8,
    pub c: u8,
    pub e: u8,
    pub r: u8,
    pub l: u8,
    pub ixl: u8,
    pub iyl: u8,
    pub pc: u16,
    pub sp: u16,
    /// The hidden address latch, also called WZ.
    pub memptr: u16,
    pub bc_alt: u16,
    pub af_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub i: u8,
}

macro_rules! pairs {
    ($($get:ident $set:ident $high:ident $low:ident,)*) => {
        impl Registers {$(
            #[doc = concat!("The pair `", stringify!($get), "`.")]
            #[inline(always)]
            pub fn $get(&self) -> u16 {
                u16::from(self.$high) << 8 | u16::from(self.$low)
            }

            #[doc = concat!("Sets the pair `", stringify!($get), "`.")]
            #[inline(always)]
            pub fn $set(&mut self, value: u16) {
                self.$high = (value >> 8) as u8;
                self.$low = value as u8;
            }
        )*}
    };
}

pairs! {
    af set_af a f,
    bc set_bc b c,
    de set_de d e,
    hl set_hl h l,
    ix set_ix ixh ixl,
    iy set_iy iyh iyl,
}

impl Registers {
    /// Whether the carry flag is set.
    pub fn carry(&self) -> bool {
        self.f & flag::C != 0
    }

    /// Whether the zero flag is set.
    pub fn zero(&self) -> bool {
        self.f & flag::Z != 0
    }
}
