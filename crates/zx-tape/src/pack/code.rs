//! The bits of each field. The parser prices and the encoder writes through the same functions.

/// Where a field's bits go.
pub(super) trait Sink {
    /// The low `count` bits of `value`, top first.
    fn bits(&mut self, value: u32, count: u32);

    fn bit(&mut self, bit: bool) {
        self.bits(bit.into(), 1);
    }

    fn byte(&mut self, byte: u8) {
        self.bits(byte.into(), 8);
    }

    fn number(&mut self, value: u32, step: u32) {
        self.digits(value, step);
        self.bit(false);
    }

    fn digits(&mut self, value: u32, step: u32) {
        if let Some(less) = value.checked_sub(1) {
            self.digits(less >> step, step);
            self.bit(true);
            self.bits(less, step);
        }
    }
}

/// The price of some bits. A 1 takes twice as long to load as a 0, so it costs a little more:
/// enough to choose the quicker of two codings that are as short as each other.
pub(super) struct Price(u32);

impl Price {
    pub const BIT: u32 = 8;
    const EXTRA_FOR_ONE: u32 = 1;

    pub fn of(write: impl FnOnce(&mut Self)) -> u32 {
        let mut price = Self(0);
        write(&mut price);
        price.0
    }
}

impl Sink for Price {
    fn bits(&mut self, value: u32, count: u32) {
        let ones = (value & ((1 << count) - 1)).count_ones();
        self.0 += count * Self::BIT + ones * Self::EXTRA_FOR_ONE;
    }
}

/// The shortest copy from a new offset.
pub(super) const SHORTEST_COPY: usize = 2;

const NEAR_LOW_BITS: u32 = 6;

/// Two bytes are worth copying only from nearby, so they have a code that favours that.
pub(super) fn write_offset(sink: &mut impl Sink, length: usize, offset: usize) {
    let value = offset as u32 - 1;
    if length == SHORTEST_COPY {
        sink.number(value >> NEAR_LOW_BITS, 1);
        sink.bits(value, NEAR_LOW_BITS);
    } else {
        sink.number(value >> 8, 2);
        sink.byte(value as u8);
    }
}

/// How a chunk stores its literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LiteralCode {
    /// The Rice code's width, or 0 for whole bytes.
    pub width: u8,
    pub base: u8,
}

impl LiteralCode {
    pub const PLAIN: Self = Self { width: 0, base: 0 };

    pub fn write(self, sink: &mut impl Sink, literal: u8) {
        if self.width == 0 {
            return sink.byte(literal);
        }
        let signed = i32::from(literal.wrapping_sub(self.base) as i8);
        let folded = (signed << 1 ^ signed >> 31) as u32;
        for _ in 0..folded >> self.width {
            sink.bit(false);
        }
        sink.bit(true);
        sink.bits(folded, self.width.into());
    }

    /// The price of every byte.
    pub fn prices(self) -> [u32; 256] {
        std::array::from_fn(|byte| Price::of(|price| self.write(price, byte as u8)))
    }
}
