//! The board as the search sees it. The Z80 walks rays over a grid of bytes; this gives the
//! same answers from bit sets, and counts the squares that the Z80 would have walked.

use crate::{Position, bitboard};

/// A ray needs two squares to outflank anything, so the Z80 walks no shorter one.
static LONG_RAYS: [[u64; 8]; 64] = {
    let mut rays = bitboard::RAYS;
    let mut entry = 0;
    while entry < 64 * 8 {
        if rays[entry / 8][entry % 8].count_ones() < 2 {
            rays[entry / 8][entry % 8] = 0;
        }
        entry += 1;
    }
    rays
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) mover: u64,
    pub(crate) opponent: u64,
}

/// What the mover would find on playing an empty square.
#[derive(Clone, Copy)]
pub(super) struct Rays {
    pub(super) flips: u64,
    /// The opposing discs in a row from the square, whether or not they are outflanked.
    pub(super) walked: u32,
}

impl Board {
    pub(crate) const START: Self = Self {
        mover: 0x0008_1000_0000,
        opponent: 0x0010_0800_0000,
    };

    pub(crate) fn of(position: &Position) -> Self {
        Self {
            mover: position.mover(),
            opponent: position.opponent(),
        }
    }

    #[inline]
    pub(crate) fn empty(self) -> u64 {
        !(self.mover | self.opponent)
    }

    #[inline]
    pub(super) fn is_empty(self, square: u8) -> bool {
        self.empty() >> square & 1 != 0
    }

    #[inline]
    pub(super) fn rays(self, square: u8) -> Rays {
        let (rising, falling) = LONG_RAYS[usize::from(square & 63)].split_at(4);
        let (mut flips, mut walked) = (0, 0);
        let mut follow = |run: u64, stop: u64| {
            walked |= run;
            flips |= if stop & self.mover != 0 { run } else { 0 };
        };
        for ray in rising {
            let stops = ray & !self.opponent;
            let stop = stops & stops.wrapping_neg();
            follow(ray & stop.wrapping_sub(1), stop);
        }
        for ray in falling {
            let stops = ray & !self.opponent;
            let from_stop_down = u64::MAX.checked_shr(stops.leading_zeros()).unwrap_or(0);
            follow(ray & !from_stop_down, from_stop_down ^ from_stop_down >> 1);
        }
        Rays {
            flips,
            walked: walked.count_ones(),
        }
    }

    #[inline]
    pub(super) fn played(self, square: u8, flips: u64) -> Self {
        Self {
            mover: self.opponent ^ flips,
            opponent: self.mover | flips | 1 << square,
        }
    }

    #[inline]
    pub(crate) fn legal_moves(self) -> u64 {
        bitboard::legal_moves(self.mover, self.opponent)
    }

    /// The board after a legal move.
    #[inline]
    pub(crate) fn after(self, square: u8) -> Self {
        self.played(square, bitboard::flips(self.mover, self.opponent, square))
    }

    #[inline]
    pub(crate) fn passed(self) -> Self {
        Self {
            mover: self.opponent,
            opponent: self.mover,
        }
    }

    /// The mover's lead in discs if the game ends here, empty squares going to the winner.
    #[inline]
    pub(crate) fn final_lead(self) -> i16 {
        let lead = self.mover.count_ones() as i16 - self.opponent.count_ones() as i16;
        lead + lead.signum() * self.empty().count_ones() as i16
    }
}
