//! Move generation on sets of squares: bit 0 is a1, bit 1 is b1, bit 63 is h8.

/// Files b to g. Only discs there can be flipped along a row or a diagonal, so masking with
/// this also stops a shift from wrapping round the side of the board.
const INNER_FILES: u64 = 0x7E7E_7E7E_7E7E_7E7E;

/// Steps in (file, rank): four towards higher bits, then their opposites.
const DIRECTIONS: [(i8, i8); 8] = [
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
    (-1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
];

/// For each square and direction, the squares from there to the edge.
pub(crate) static RAYS: [[u64; 8]; 64] = {
    let mut rays = [[0; 8]; 64];
    let mut entry = 0;
    while entry < 64 * 8 {
        let (square, direction) = (entry / 8, entry % 8);
        let (across, up) = DIRECTIONS[direction];
        let (mut file, mut rank) = (square as i8 % 8 + across, square as i8 / 8 + up);
        while 0 <= file && file < 8 && 0 <= rank && rank < 8 {
            rays[square][direction] |= 1 << (rank * 8 + file);
            file += across;
            rank += up;
        }
        entry += 1;
    }
    rays
};

/// The empty squares on which `mover` would flip something.
#[inline]
pub(crate) fn legal_moves(mover: u64, opponent: u64) -> u64 {
    let inner = opponent & INNER_FILES;
    let run_ends = past_runs::<1>(mover, inner)
        | past_runs::<7>(mover, inner)
        | past_runs::<8>(mover, opponent)
        | past_runs::<9>(mover, inner);
    run_ends & !(mover | opponent)
}

/// The squares just past each run of `opponent` that starts beside `mover`, both ways on a line.
#[inline]
fn past_runs<const STEP: u32>(mover: u64, opponent: u64) -> u64 {
    let mut up = opponent & (mover << STEP);
    let mut down = opponent & (mover >> STEP);
    up |= opponent & (up << STEP);
    down |= opponent & (down >> STEP);
    // A run is at most six long: two squares are done, and each round adds two more.
    let (pairs_up, pairs_down) = (opponent & (opponent << STEP), opponent & (opponent >> STEP));
    for _ in 0..2 {
        up |= pairs_up & (up << (2 * STEP));
        down |= pairs_down & (down >> (2 * STEP));
    }
    (up << STEP) | (down >> STEP)
}

/// The discs that `mover` flips by playing on the empty `square`; none if that is illegal.
#[inline]
pub(crate) fn flips(mover: u64, opponent: u64, square: u8) -> u64 {
    let (rising, falling) = RAYS[usize::from(square & 63)].split_at(4);
    let mut flipped = 0;
    for ray in rising {
        let stops = ray & !opponent;
        let anchor = stops & stops.wrapping_neg() & mover;
        flipped |= anchor.saturating_sub(1) & ray;
    }
    for ray in falling {
        // Bit 0 is a harmless extra stop: nothing lies beyond it.
        let nearest = 1 << ((ray & !opponent) | 1).ilog2();
        let anchor = nearest & ray & mover;
        flipped |= (anchor.wrapping_neg() << 1) & ray;
    }
    flipped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flips_by_walking(mover: u64, opponent: u64, square: u8) -> u64 {
        let mut flipped = 0;
        for (across, up) in DIRECTIONS {
            let (mut file, mut rank, mut run) = (square as i8 % 8, square as i8 / 8, 0);
            loop {
                (file, rank) = (file + across, rank + up);
                if !(0..8).contains(&file) || !(0..8).contains(&rank) {
                    break;
                }
                let bit = 1 << (rank * 8 + file);
                if mover & bit != 0 {
                    flipped |= run;
                }
                if opponent & bit == 0 {
                    break;
                }
                run |= bit;
            }
        }
        flipped
    }

    #[test]
    fn agrees_with_walking_the_board() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let occupied = random.u64(..) | random.u64(..);
            let mover = occupied & random.u64(..) & random.u64(..);
            let opponent = occupied & !mover;
            let mut legal = 0;
            for square in (0..64).filter(|square| occupied >> square & 1 == 0) {
                let expected = flips_by_walking(mover, opponent, square);
                assert_eq!(flips(mover, opponent, square), expected);
                legal |= u64::from(expected != 0) << square;
            }
            assert_eq!(legal_moves(mover, opponent), legal);
        }
    }
}
