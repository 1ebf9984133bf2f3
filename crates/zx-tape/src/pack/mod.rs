//! Compression for the Z80: an LZ format whose unpacker is `z80src/lib/loader/unpack.asm`.
//!
//! # Format, version 1
//!
//! Packed data is a series of chunks. Whole bytes, and bytes that are read a bit at a time (top
//! bit first), are interleaved in the order that the unpacker comes to need them.
//!
//! A chunk starts with four whole bytes: the word of how many bytes it unpacks to, a mode and
//! a base. Bit 0 of the mode says that another chunk follows, and the rest is a width. If that
//! is 0, literals are whole bytes. Otherwise a literal is the base plus a small signed number in
//! a Rice code: `q` zeros, a one, and `width` more bits to put below `q`, the last of which says
//! to complement the others. Tables of weights pack well that way.
//!
//! Tokens follow until the chunk is full:
//!
//! | After | Bit | Token | Fields |
//! |---|---|---|---|
//! | a copy, or the start | 0 | literals | number(1) + 1 of them |
//! | literals | 1 | repeat | a copy of number(1) + 1 bytes from the last offset |
//! | either | the other | copy | length number(1) + 2, then the offset less 1 |
//!
//! number(*step*) starts at 0; for each 1 bit it takes *step* more bits at its low end and goes
//! up by 1; a 0 bit ends it. The offset of a copy of two bytes is number(1) with six more
//! bits below it. That of a longer copy is number(2) with a whole byte below it.

mod code;
mod encode;
mod literals;
mod matches;
mod parse;
#[cfg(test)]
mod tests;

use crate::Error;
use encode::Encoded;
use literals::Chunk;
use parse::Token;

/// The most that the unpacker's 16-bit counts can hold.
const LONGEST_INPUT: usize = u16::MAX as usize;

/// Compresses up to 65,535 bytes.
pub fn pack(data: &[u8]) -> Result<Vec<u8>, Error> {
    let (chunks, tokens) = plan(data)?;
    Ok(encode::encode(data, &chunks, &tokens).bytes)
}

/// Data compressed so that it unpacks over itself, needing not one byte beyond its own place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InPlace {
    /// What to put in memory so that it ends where the data will end: the packed bytes, then
    /// the last bytes of the data as they are. It is never longer than the data.
    pub bytes: Vec<u8>,
    /// False if nothing could be gained, so that `bytes` is simply the data.
    pub is_packed: bool,
}

/// Compresses up to 65,535 bytes for unpacking in place.
///
/// The unpacker's writing gains on its reading, and must never pass it. So packing stops at the
/// point where it has gained most. There the two meet, and what is left lies in place already.
pub fn pack_in_place(data: &[u8]) -> Result<InPlace, Error> {
    let (chunks, tokens) = plan(data)?;
    let mut end = data.len();
    loop {
        let Encoded {
            mut bytes,
            best_gain,
            best_gain_at,
        } = encode::encode(&data[..end], &chunks, &tokens);
        if best_gain <= 0 {
            let (bytes, is_packed) = (data.to_vec(), false);
            return Ok(InPlace { bytes, is_packed });
        }
        if best_gain_at == end {
            bytes.extend(&data[end..]);
            let is_packed = true;
            return Ok(InPlace { bytes, is_packed });
        }
        end = best_gain_at;
    }
}

/// Chooses the chunks and the tokens. Each choice depends on the other, so they take turns.
fn plan(data: &[u8]) -> Result<(Vec<Chunk>, Vec<Token>), Error> {
    if data.len() > LONGEST_INPUT {
        return Err(Error::Unwritable(format!(
            "{} bytes are too many to pack: the limit is {LONGEST_INPUT}",
            data.len()
        )));
    }
    let matches = matches::Matches::find(data);
    let rough = parse::parse::<1>(data, &matches, &literals::one_chunk(data));
    let chunks = literals::choose_chunks(data, &rough);
    let tokens = parse::parse::<{ parse::THOROUGH }>(data, &matches, &chunks);
    Ok((chunks, tokens))
}
