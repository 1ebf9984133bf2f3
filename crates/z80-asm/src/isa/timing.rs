//! How long instructions take, without contention.

/// T-states of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timing {
    /// When a condition fails or a block instruction ends.
    pub falling_through: u8,
    /// When a condition holds or a block instruction repeats.
    pub taken: u8,
}

impl Timing {
    /// The time of the instruction that starts with these bytes, given whether a prefix turns its
    /// `(hl)` into an indexed operand.
    pub(super) fn of(first: u8, second: u8, fourth: u8, indexed: bool) -> Self {
        let is_bit_test = |opcode: u8| opcode >> 6 == 1;
        let (falling_through, taken) = match first {
            0xCB if second & 7 != 6 => (8, 8),
            0xCB if is_bit_test(second) => (12, 12),
            0xCB => (15, 15),
            0xED => extended(second),
            0xDD | 0xFD if second == 0xCB && is_bit_test(fourth) => (20, 20),
            0xDD | 0xFD if second == 0xCB => (23, 23),
            0xDD | 0xFD if second == 0x36 => (19, 19),
            0xDD | 0xFD => {
                let time = plain(second).0 + if indexed { 12 } else { 4 };
                (time, time)
            }
            _ => plain(first),
        };
        Self {
            falling_through,
            taken,
        }
    }
}

fn plain(opcode: u8) -> (u8, u8) {
    let (y, z) = (opcode >> 3 & 7, opcode & 7);
    let time = match (opcode >> 6, z, y) {
        (0, 0, 2) => return (8, 13),
        (0, 0, 3) => 12,
        (0, 0, 4..) => return (7, 12),
        (0, 1, _) => 10 + (y & 1),
        (0, 2, ..4) => 7,
        (0, 2, 4 | 5) => 16,
        (0, 2, _) => 13,
        (0, 3, _) => 6,
        (0, 4 | 5, 6) => 11,
        (0, 6, 6) => 10,
        (1, 6, 6) => 4,
        (_, 6, _) | (1, _, 6) => 7,
        (3, 0, _) => return (5, 11),
        (3, 1, 3 | 5) => 4,
        (3, 1, 7) => 6,
        (3, 1 | 2, _) | (3, 3, 0) => 10,
        (3, 3, 2 | 3) => 11,
        (3, 3, 4) => 19,
        (3, 4, _) => return (10, 17),
        (3, 5, 1) => 17,
        (3, 5 | 7, _) => 11,
        _ => 4,
    };
    (time, time)
}

fn extended(opcode: u8) -> (u8, u8) {
    let time = match (opcode >> 6, opcode & 7, opcode >> 3 & 7) {
        (1, 0 | 1, _) => 12,
        (1, 2, _) => 15,
        (1, 3, _) => 20,
        (1, 5, _) => 14,
        (1, 7, ..4) => 9,
        (1, 7, 4 | 5) => 18,
        (2, ..4, 4 | 5) => 16,
        (2, ..4, 6 | 7) => return (16, 21),
        _ => 8,
    };
    (time, time)
}
