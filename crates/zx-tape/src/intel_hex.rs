//! Intel HEX: bytes and their addresses as lines of text.

use std::fmt::Write;

const BYTES_A_LINE: usize = 16;
const DATA: u8 = 0;
const END: u8 = 1;
const START: u8 = 3;

/// Stretches of bytes, each with its address.
#[derive(Default)]
pub struct Hex(Vec<(u32, Vec<u8>)>);

impl Hex {
    /// Adds bytes, which go on in the same line if they follow the last ones.
    pub fn add(&mut self, address: u32, bytes: &[u8]) {
        match self.0.last_mut() {
            Some((start, last)) if *start + last.len() as u32 == address => last.extend(bytes),
            _ if bytes.is_empty() => {}
            _ => self.0.push((address, bytes.to_vec())),
        }
    }

    /// Begins a new line for these bytes, wherever they lie.
    pub fn add_apart(&mut self, address: u32, bytes: &[u8]) {
        self.0.push((address, bytes.to_vec()));
    }

    /// The text, with the address to start at if there is one.
    pub fn file(&self, start: Option<u16>) -> Vec<u8> {
        let mut text = String::new();
        for (first, bytes) in &self.0 {
            for (bytes, address) in bytes
                .chunks(BYTES_A_LINE)
                .zip((*first..).step_by(BYTES_A_LINE))
            {
                line(&mut text, DATA, address as u16, bytes);
            }
        }
        if let Some(start) = start {
            line(&mut text, START, 0, &u32::from(start).to_be_bytes());
        }
        line(&mut text, END, 0, &[]);
        text.into_bytes()
    }
}

fn line(text: &mut String, kind: u8, address: u16, data: &[u8]) {
    let mut bytes = [
        &[data.len() as u8],
        &address.to_be_bytes()[..],
        &[kind],
        data,
    ]
    .concat();
    bytes.push(bytes.iter().fold(0, |sum, &byte| sum.wrapping_sub(byte)));
    text.push(':');
    for byte in bytes {
        let _ = write!(text, "{byte:02X}");
    }
    text.push('\n');
}
