//! Writes chunks and tokens out, following the unpacker's two pointers as it goes.

use super::code::{SHORTEST_COPY, Sink, write_offset};
use super::literals::Chunk;
use super::parse::Token;

pub(super) struct Encoded {
    pub bytes: Vec<u8>,
    /// The most that the unpacker will ever have written beyond what it has read.
    pub best_gain: isize,
    /// How much it has written when it last has that lead.
    pub best_gain_at: usize,
}

struct Stream {
    out: Encoded,
    /// The byte that bits are going into, and the mask of its next bit (0 when it is full).
    bit_byte: usize,
    bit_mask: u8,
}

impl Sink for Stream {
    fn bits(&mut self, value: u32, count: u32) {
        for bit in (0..count).rev() {
            if self.bit_mask == 0 {
                (self.bit_byte, self.bit_mask) = (self.out.bytes.len(), 0x80);
                self.out.bytes.push(0);
            }
            if value >> bit & 1 != 0 {
                self.out.bytes[self.bit_byte] |= self.bit_mask;
            }
            self.bit_mask >>= 1;
        }
    }

    fn byte(&mut self, byte: u8) {
        self.out.bytes.push(byte);
    }
}

impl Stream {
    fn note_written(&mut self, written: usize) {
        let gain = written as isize - self.out.bytes.len() as isize;
        if gain >= self.out.best_gain {
            (self.out.best_gain, self.out.best_gain_at) = (gain, written);
        }
    }
}

/// Encodes `data`, which may stop short of the plan, but not within a copy.
pub(super) fn encode(data: &[u8], chunks: &[Chunk], tokens: &[Token]) -> Encoded {
    let mut stream = Stream {
        out: Encoded {
            bytes: Vec::new(),
            best_gain: isize::MIN,
            best_gain_at: 0,
        },
        bit_byte: 0,
        bit_mask: 0,
    };
    let mut tokens = tokens.iter();
    let mut position = 0;
    for chunk in chunks {
        let end = chunk.end.min(data.len());
        let another = end < data.len();
        let [low, high] = ((end - position) as u16).to_le_bytes();
        let mode = chunk.code.width << 1 | u8::from(another);
        stream.out.bytes.extend([low, high, mode, chunk.code.base]);

        let mut after_literals = false;
        while position < end
            && let Some(&token) = tokens.next()
        {
            let length = token.length().min(end - position);
            match token {
                Token::Literals { .. } => {
                    stream.bit(false);
                    stream.number(length as u32 - 1, 1);
                    for (place, &literal) in (position..).zip(&data[position..][..length]) {
                        chunk.code.write(&mut stream, literal);
                        stream.note_written(place + 1);
                    }
                }
                Token::Repeat { .. } => {
                    stream.bit(true);
                    stream.number(length as u32 - 1, 1);
                }
                Token::Copy { offset, .. } => {
                    stream.bit(!after_literals);
                    stream.number((length - SHORTEST_COPY) as u32, 1);
                    write_offset(&mut stream, length, offset);
                }
            }
            after_literals = matches!(token, Token::Literals { .. });
            position += length;
            stream.note_written(position);
        }
        if !another {
            break;
        }
    }
    stream.out
}
