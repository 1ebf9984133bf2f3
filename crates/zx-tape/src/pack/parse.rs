//! Finds the cheapest series of tokens: a shortest path through the data.
//!
//! What a token costs depends on the last offset and on whether literals came before, so each
//! position keeps its cheapest few ways of being reached that differ in those.

use super::code::{Price, SHORTEST_COPY, Sink, write_offset};
use super::literals::Chunk;
use super::matches::{LONG_MATCH, Matches, Ruler};

/// Ways kept at each position. Twice as many gain about one byte in 4,000.
pub(super) const THOROUGH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Literals { length: usize },
    Repeat { length: usize },
    Copy { length: usize, offset: usize },
}

impl Token {
    pub fn length(self) -> usize {
        match self {
            Self::Literals { length } | Self::Repeat { length } | Self::Copy { length, .. } => {
                length
            }
        }
    }
}

/// A way of reaching a position.
#[derive(Clone, Copy)]
struct Way {
    price: u32,
    /// The last offset, or 0 if there has been none.
    offset: u16,
    /// How many literals it ends with.
    literals: u16,
    /// How far its last step came, and from which of that position's ways.
    stride: u16,
    from: u8,
    step: Step,
}

#[derive(Clone, Copy)]
enum Step {
    Literal,
    Repeat,
    Copy,
}

impl Way {
    const NONE: Self = Self {
        price: u32::MAX,
        offset: 0,
        literals: 0,
        stride: 0,
        from: 0,
        step: Step::Literal,
    };
}

/// Adds a way to a list that is sorted by price, unless it has an equal that is no dearer.
fn offer<const N: usize>(ways: &mut [Way; N], way: Way) {
    if way.price >= ways[N - 1].price {
        return;
    }
    let equal = |old: &Way| old.offset == way.offset && (old.literals == 0) == (way.literals == 0);
    let mut slot = ways.iter().position(equal).unwrap_or(N - 1);
    if ways[slot].price <= way.price {
        return;
    }
    while slot > 0 && ways[slot - 1].price > way.price {
        ways[slot] = ways[slot - 1];
        slot -= 1;
    }
    ways[slot] = way;
}

/// Every length up to `longest`, but of a long match only the whole.
fn lengths(shortest: usize, longest: usize) -> std::ops::RangeInclusive<usize> {
    (if longest < LONG_MATCH {
        shortest
    } else {
        longest
    })..=longest
}

/// The tokens for all the chunks; none crosses from one chunk to the next.
pub(super) fn parse<const N: usize>(
    data: &[u8],
    matches: &Matches,
    chunks: &[Chunk],
) -> Vec<Token> {
    let count_prices: Vec<u32> = (0..=data.len() as u32)
        .map(|count| Price::of(|price| price.number(count, 1)))
        .collect();
    let offset_prices = [SHORTEST_COPY, SHORTEST_COPY + 1].map(|length| {
        (1..=data.len())
            .map(|offset| Price::of(|price| write_offset(price, length, offset)))
            .collect::<Vec<_>>()
    });
    let flag = |bit| Price::of(|price| price.bit(bit));

    let mut ways = vec![[Way::NONE; N]; data.len() + 1];
    ways[0][0].price = 0;
    let mut ruler = Ruler::new(data);
    let mut start = 0;
    for chunk in chunks {
        let literal_prices = chunk.code.prices();
        ways[start].iter_mut().for_each(|way| way.literals = 0);
        let mut position = start;
        while position < chunk.end {
            let room = chunk.end - position;
            let here = ways[position];
            let mut reach = 0;
            let mut copy =
                |ways: &mut [[Way; N]], from: usize, length: usize, offset, price, step| {
                    reach = reach.max(length);
                    let way = Way {
                        price: here[from].price + price,
                        offset,
                        literals: 0,
                        stride: length as u16,
                        from: from as u8,
                        step,
                    };
                    offer(&mut ways[position + length], way);
                };

            for (from, way) in here.iter().enumerate() {
                if way.price == u32::MAX {
                    break;
                }
                let run = usize::from(way.literals);
                // A longer count may be cheaper, having more zeros.
                let price = match run {
                    0 => way.price + flag(false) + count_prices[0],
                    _ => way.price + count_prices[run] - count_prices[run - 1],
                };
                let literal = Way {
                    price: price + literal_prices[usize::from(data[position])],
                    literals: way.literals + 1,
                    stride: 1,
                    from: from as u8,
                    step: Step::Literal,
                    offset: way.offset,
                };
                offer(&mut ways[position + 1], literal);
                if run > 0 && way.offset > 0 {
                    let longest = ruler.length(position, way.offset.into()).min(room);
                    for length in lengths(1, longest) {
                        let price = flag(true) + count_prices[length - 1];
                        copy(&mut ways, from, length, way.offset, price, Step::Repeat);
                    }
                }
            }

            // A new offset forgets the old one, so only the cheapest way need lead to it.
            for found in matches.at(position) {
                let longest = usize::from(found.longest).min(room);
                for length in lengths(found.shortest.into(), longest) {
                    let offset_prices = &offset_prices[usize::from(length > SHORTEST_COPY)];
                    let price = flag(here[0].literals == 0)
                        + count_prices[length - SHORTEST_COPY]
                        + offset_prices[usize::from(found.offset) - 1];
                    copy(&mut ways, 0, length, found.offset, price, Step::Copy);
                }
            }
            position += if reach >= LONG_MATCH { reach } else { 1 };
        }
        start = chunk.end;
    }
    trace_back(&ways, chunks)
}

fn trace_back<const N: usize>(ways: &[[Way; N]], chunks: &[Chunk]) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut position, mut slot) = (ways.len() - 1, 0);
    while position > 0 {
        let way = ways[position][slot];
        let (length, offset) = (way.stride.into(), way.offset.into());
        let ends_chunk = chunks.binary_search_by_key(&position, |c| c.end).is_ok();
        match (way.step, tokens.last_mut()) {
            (Step::Literal, Some(Token::Literals { length })) if !ends_chunk => *length += 1,
            (Step::Literal, _) => tokens.push(Token::Literals { length }),
            (Step::Repeat, _) => tokens.push(Token::Repeat { length }),
            (Step::Copy, _) => tokens.push(Token::Copy { length, offset }),
        }
        (position, slot) = (position - length, way.from.into());
    }
    tokens.reverse();
    tokens
}
