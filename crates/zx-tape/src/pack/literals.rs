//! Splits the data into chunks, each with the code that suits its literals.

use std::collections::BTreeMap;

use super::code::{LiteralCode, Price};
use super::parse::Token;

/// A chunk's header and the token that it cuts in two, with something for the guesswork.
const CHUNK_PRICE: u32 = 56 * Price::BIT;
/// Bases for Rice codes are the medians of stretches this long.
const STRETCH: usize = 128;
const MOST_BASES: usize = 12;
const WIDEST: u8 = 6;
/// Copies this short are often dearer than their bytes would be under a good code.
const DOUBTFUL_COPY: usize = 3;

/// The data from the previous chunk's end to this one's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk {
    pub end: usize,
    pub code: LiteralCode,
}

pub(super) fn one_chunk(data: &[u8]) -> Vec<Chunk> {
    vec![Chunk {
        end: data.len(),
        code: LiteralCode::PLAIN,
    }]
}

/// The cheapest series of codes for the bytes that a rough parse left as literals.
pub(super) fn choose_chunks(data: &[u8], rough: &[Token]) -> Vec<Chunk> {
    let mut places = Vec::new();
    let mut position = 0;
    for &token in rough {
        let end = position + token.length();
        if matches!(token, Token::Literals { .. }) || token.length() < DOUBTFUL_COPY {
            places.extend(position..end);
        }
        position = end;
    }
    let literals: Vec<u8> = places.iter().map(|&place| data[place]).collect();
    let codes = candidates(&literals);
    let prices: Vec<[u32; 256]> = codes.iter().map(|code| code.prices()).collect();

    // For each code, the cheapest total that ends in it, and the literal at which it took over.
    let mut paths = vec![(0, 0); codes.len()];
    // For each count of literals, the code that the cheapest path ends in, and where it began.
    let mut leaders = vec![(0, 0)];
    for (index, &literal) in literals.iter().enumerate() {
        let switched = (paths[leaders[index].0].0 + CHUNK_PRICE, index);
        for (path, prices) in paths.iter_mut().zip(&prices) {
            *path = switched.min(*path);
            path.0 += prices[usize::from(literal)];
        }
        let leader = (0..codes.len()).min_by_key(|&code| paths[code].0);
        leaders.extend(leader.map(|code| (code, paths[code].1)));
    }

    let mut chunks = Vec::new();
    let (mut count, mut end) = (literals.len(), data.len());
    loop {
        let (leader, began) = leaders[count];
        let code = codes[leader];
        chunks.push(Chunk { end, code });
        if began == 0 {
            chunks.reverse();
            return chunks;
        }
        (count, end) = (began, places[began]);
    }
}

/// Whole bytes, and Rice codes round the values that stretches of literals most often centre on.
fn candidates(literals: &[u8]) -> Vec<LiteralCode> {
    let mut votes = BTreeMap::from([(0, usize::MAX / 2)]);
    for stretch in literals.chunks(STRETCH) {
        // Small signed values lie either side of 0, so try the median of both orders.
        let median = |origin: u8| {
            let mut sorted: Vec<u8> = stretch.iter().map(|byte| byte ^ origin).collect();
            *sorted.select_nth_unstable(stretch.len() / 2).1 ^ origin
        };
        let spread = |centre: u8| -> usize {
            let distance =
                |byte: &u8| usize::from((byte.wrapping_sub(centre) as i8).unsigned_abs());
            stretch.iter().map(distance).sum()
        };
        let centre = std::cmp::min_by_key(median(0), median(0x80), |&centre| spread(centre));
        // A tight stretch has more to gain, so its vote counts for more.
        *votes.entry(centre).or_default() += (32 * stretch.len()).saturating_sub(spread(centre));
    }
    let mut bases: Vec<(u8, usize)> = votes.into_iter().collect();
    bases.sort_by_key(|&(_, votes)| std::cmp::Reverse(votes));
    let rice = |&(base, _): &(u8, _)| (1..=WIDEST).map(move |width| LiteralCode { width, base });
    let mut codes = vec![LiteralCode::PLAIN];
    codes.extend(bases.iter().take(MOST_BASES).flat_map(rice));
    codes
}
