//! Round trips through an unpacker written from the format's description.

use super::*;

/// Unpacks within one memory, as the Z80 does, so that writing can spoil what is still unread.
struct Unpacker {
    memory: Vec<u8>,
    read: usize,
    bits: Vec<bool>,
}

impl Unpacker {
    fn byte(&mut self) -> usize {
        self.read += 1;
        self.memory[self.read - 1].into()
    }

    fn bit(&mut self) -> bool {
        if self.bits.is_empty() {
            let byte = self.byte();
            self.bits = (0..8).map(|bit| byte >> bit & 1 != 0).collect();
        }
        self.bits.pop().unwrap()
    }

    fn below(&mut self, value: usize, count: usize) -> usize {
        (0..count).fold(value, |value, _| value << 1 | usize::from(self.bit()))
    }

    fn number(&mut self, step: usize) -> usize {
        let mut value = 0;
        while self.bit() {
            value = self.below(value, step) + 1;
        }
        value
    }

    fn literal(&mut self, width: usize, base: usize) -> u8 {
        if width == 0 {
            return self.byte() as u8;
        }
        let zeros = std::iter::repeat_with(|| self.bit()).position(|bit| bit);
        let folded = self.below(zeros.unwrap(), width);
        let complement = if folded & 1 == 0 { 0 } else { 0xFF };
        (base + (folded >> 1 ^ complement)) as u8
    }

    /// Unpacks to the start of memory, and gives the length.
    fn run(&mut self) -> usize {
        let (mut written, mut offset) = (0, 0);
        loop {
            let end = written + self.byte() + 256 * self.byte();
            let (mode, base) = (self.byte(), self.byte());
            let mut after_literals = false;
            while written != end {
                let (bit, count) = (self.bit(), self.number(1));
                let (literals, copy) = (!bit && !after_literals, bit != after_literals);
                if copy && count == 0 {
                    let high = self.number(1);
                    offset = self.below(high, 6) + 1;
                } else if copy {
                    offset = self.number(2) * 256 + self.byte() + 1;
                }
                for _ in 0..count + 1 + usize::from(copy) {
                    self.memory[written] = match literals {
                        true => self.literal(mode >> 1, base),
                        false => self.memory[written - offset],
                    };
                    written += 1;
                }
                after_literals = literals;
            }
            if mode & 1 == 0 {
                return written;
            }
        }
    }
}

fn unpack(gap: usize, packed: &[u8]) -> (Vec<u8>, usize) {
    let mut unpacker = Unpacker {
        memory: [&vec![0xAA; gap], packed].concat(),
        read: gap,
        bits: Vec::new(),
    };
    let written = unpacker.run();
    (unpacker.memory, written)
}

fn assert_round_trips(data: &[u8]) {
    let (memory, written) = unpack(data.len(), &pack(data).unwrap());
    assert!(memory[..written] == *data, "apart, {} bytes", data.len());
    let InPlace { bytes, is_packed } = pack_in_place(data).unwrap();
    let memory = match is_packed {
        true => unpack(data.len() - bytes.len(), &bytes).0,
        false => bytes,
    };
    assert!(memory == data, "in place, {} bytes", data.len());
}

fn small_values(rng: &mut fastrand::Rng, count: usize, centre: u8) -> Vec<u8> {
    let mut value = || (rng.i8(-8..8) + rng.i8(-8..8)) as u8;
    (0..count).map(|_| value().wrapping_add(centre)).collect()
}

#[test]
fn mixtures_of_noise_runs_copies_and_tables_round_trip() {
    for seed in 0..400 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut data = vec![rng.u8(..)];
        for _ in 0..rng.usize(0..30) {
            let scale = 1 << rng.usize(1..10);
            let (count, byte) = (rng.usize(1..scale), rng.u8(..));
            let from = rng.usize(..data.len());
            match rng.u8(0..5) {
                0 => data.extend((0..count).map(|_| rng.u8(..))),
                1 => data.resize(data.len() + count, byte),
                2 => data.extend(small_values(&mut rng, count, byte)),
                _ => (from..from + count).for_each(|index| data.push(data[index])),
            }
        }
        assert_round_trips(&data);
    }
}

#[test]
fn the_smallest_and_largest_inputs_round_trip() {
    let mut rng = fastrand::Rng::with_seed(1);
    for length in [0, 1, 2, 3, 255, 256, 257, LONGEST_INPUT] {
        assert_round_trips(&vec![0; length]);
        assert_round_trips(&(0..length).map(|_| rng.u8(..)).collect::<Vec<_>>());
    }
    let mut far: Vec<u8> = (0..LONGEST_INPUT).map(|_| rng.u8(..)).collect();
    far.copy_within(..100, LONGEST_INPUT - 100);
    assert_round_trips(&far);
    assert!(pack(&vec![0; LONGEST_INPUT + 1]).is_err());
}

#[test]
fn a_table_of_small_values_packs_to_near_its_entropy() {
    // The sum of two even draws from 16 values carries 4.72 bits.
    for centre in [0, 0x40, 0x80] {
        let table = small_values(&mut fastrand::Rng::with_seed(2), 8000, centre);
        let bits_each = pack(&table).unwrap().len() as f64 * 8.0 / 8000.0;
        assert!(bits_each < 5.05, "{bits_each} bits round {centre}");
    }
}

#[test]
fn noise_at_the_end_is_left_in_place() {
    let mut rng = fastrand::Rng::with_seed(3);
    let noise: Vec<u8> = (0..500).map(|_| rng.u8(..)).collect();
    let packed = pack_in_place(&[&[0; 1000], &noise[..]].concat()).unwrap();
    assert!(packed.is_packed && packed.bytes.ends_with(&noise) && packed.bytes.len() < 515);
    assert!(!pack_in_place(&noise).unwrap().is_packed);
}

#[test]
fn version_1_of_the_format_is_unchanged() {
    // Literals 0, three 110; a copy 0, of six 10110, from 0 and a whole byte.
    let packed = [9, 0, 0, 0, 0b0110_0101, 0x11, 0x66, 0xBB, 0x80, 2];
    assert_eq!(pack(&[0x11, 0x66, 0xBB].repeat(3)).unwrap(), packed);
}
