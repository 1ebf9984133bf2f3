//! Reads one TZX block.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use super::{CSW_RLE, CSW_ZLIB, id};
use crate::reader::{Cause, Reader};
use crate::tape::{Bits, Block, Generalized, Symbol, Timing};

/// Bytes that all of a tape's CSW blocks may inflate to: about two hours of recording.
pub(super) const CSW_LIMIT: usize = 1 << 24;

/// `room` is what is left of [`CSW_LIMIT`].
pub(super) fn block(r: &mut Reader<'_>, room: &mut usize) -> Result<Block, Cause> {
    Ok(match r.u8()? {
        id::STANDARD => Block::Standard {
            pause_ms: r.u16()?,
            data: r.counted(2)?.to_vec(),
        },
        id::TURBO => {
            let timing = Timing {
                pilot: r.u16()?,
                sync: [r.u16()?, r.u16()?],
                zero: r.u16()?,
                one: r.u16()?,
                pilot_count: r.u16()?,
            };
            let (used, pause_ms) = (r.u8()?, r.u16()?);
            Block::Turbo {
                timing,
                data: bits(r, used)?,
                pause_ms,
            }
        }
        id::TONE => Block::Tone {
            pulse: r.u16()?,
            count: r.u16()?,
        },
        id::PULSES => {
            let count = r.u8()?;
            Block::Pulses(r.many(count, Reader::u16)?)
        }
        id::PURE_DATA => {
            let (zero, one, used, pause_ms) = (r.u16()?, r.u16()?, r.u8()?, r.u16()?);
            Block::PureData {
                zero,
                one,
                data: bits(r, used)?,
                pause_ms,
            }
        }
        id::DIRECT => {
            let (sample, pause_ms, used) = (r.u16()?, r.u16()?, r.u8()?);
            Block::Direct {
                sample,
                data: bits(r, used)?,
                pause_ms,
            }
        }
        id::C64_ROM | id::C64_TURBO => {
            return Err("this is data for a Commodore 64, not a Spectrum".into());
        }
        id::CSW => csw(&mut Reader::new(r.counted(4)?), room)?,
        id::GENERALIZED => Block::Generalized(generalized(&mut Reader::new(r.counted(4)?))?),
        id::PAUSE => Block::Pause(r.u16()?),
        id::GROUP_START => Block::GroupStart(text(r)?),
        id::GROUP_END => Block::GroupEnd,
        id::JUMP => Block::Jump(r.i16()?),
        id::LOOP_START => Block::LoopStart(r.u16()?),
        id::LOOP_END => Block::LoopEnd,
        id::CALL => {
            let count = r.u16()?;
            Block::Call(r.many(count, Reader::i16)?)
        }
        id::RETURN => Block::Return,
        id::SELECT => Block::Select(list(r, |r| Ok((r.i16()?, text(r)?)))?),
        id::STOP_IF_48K => r.counted(4).map(|_| Block::StopIf48K)?,
        id::LEVEL => Block::Level(Reader::new(r.counted(4)?).u8()? != 0),
        id::TEXT => Block::Text(text(r)?),
        id::MESSAGE => Block::Message {
            seconds: r.u8()?,
            text: text(r)?,
        },
        id::ARCHIVE_INFO => Block::ArchiveInfo(list(r, |r| Ok((r.u8()?, text(r)?)))?),
        id::HARDWARE => {
            let count = r.u8()?;
            Block::Hardware(r.many(count, |r| Ok([r.u8()?, r.u8()?, r.u8()?]))?)
        }
        id => other(r, id)?,
    })
}

fn text(r: &mut Reader<'_>) -> Result<Vec<u8>, Cause> {
    r.counted(1).map(<[u8]>::to_vec)
}

fn bits(r: &mut Reader<'_>, used_in_last: u8) -> Result<Bits, Cause> {
    Ok(Bits {
        bytes: r.counted(3)?.to_vec(),
        used_in_last: used_in_last.min(8),
    })
}

/// A length, a count and that many items. Some tools get the length wrong, so as in Fuse the items
/// decide where the block ends.
fn list<'a, T>(
    r: &mut Reader<'a>,
    item: impl FnMut(&mut Reader<'a>) -> Result<T, Cause>,
) -> Result<Vec<T>, Cause> {
    let end = usize::from(r.u16()?) + r.offset();
    let count = r.u8()?;
    let items = r.many(count, item)?;
    // No block starts with a zero, so that is padding within the length.
    while r.offset() < end && r.rest().starts_with(&[0]) {
        r.take(1)?;
    }
    Ok(items)
}

/// A block that is kept unread. All that the specification may yet add start with their length.
fn other(r: &mut Reader<'_>, id: u8) -> Result<Block, Cause> {
    let (all, start) = (r.rest(), r.offset());
    match id {
        id::EMULATION_INFO => r.take(8),
        id::CUSTOM_INFO => r.take(16).and_then(|_| r.counted(4)),
        id::SNAPSHOT => r.take(1).and_then(|_| r.counted(3)),
        id::GLUE => r.take(9),
        _ => r
            .counted(4)
            .map_err(|cause| format!("0x{id:02X} is no known kind of block, and it is {cause}")),
    }?;
    let body = all[..r.offset() - start].to_vec();
    Ok(Block::Other { id, body })
}

fn csw(r: &mut Reader<'_>, room: &mut usize) -> Result<Block, Cause> {
    let (pause_ms, sample_rate, method, _pulse_count) = (r.u16()?, r.u24()?, r.u8()?, r.u32()?);
    if sample_rate == 0 {
        return Err("its sample rate is zero".into());
    }
    let too_long = || format!("the tape's recordings are over {} MB", CSW_LIMIT >> 20);
    let runs =
        match method {
            CSW_RLE => r.rest().to_vec(),
            CSW_ZLIB => decompress_to_vec_zlib_with_limit(r.rest(), *room).map_err(|error| {
                match error.status {
                    TINFLStatus::HasMoreOutput => too_long(),
                    _ => format!("its recording does not inflate: {error}"),
                }
            })?,
            _ => return Err(format!("{method} is no known kind of CSW compression")),
        };
    *room = room.checked_sub(runs.len()).ok_or_else(too_long)?;
    let mut runs = Reader::new(&runs);
    let mut pulses = Vec::new();
    while !runs.is_empty() {
        pulses.push(match runs.u8()? {
            0 => runs.u32()?,
            short => short.into(),
        });
    }
    Ok(Block::Csw {
        sample_rate,
        pulses,
        pause_ms,
    })
}

fn generalized(r: &mut Reader<'_>) -> Result<Generalized, Cause> {
    let pause_ms = r.u16()?;
    let (pilot_count, pilot_width, pilot_letters) = (r.u32()?, r.u8()?, r.u8()?);
    let (data_count, data_width, data_letters) = (r.u32()?, r.u8()?, r.u8()?);
    let pilot_symbols = alphabet(r, pilot_count, pilot_letters, pilot_width)?;
    let pilot = r.many(pilot_count, |r| Ok((r.u8()?, r.u16()?)))?;
    let data_symbols = alphabet(r, data_count, data_letters, data_width)?;
    let bits = Generalized::bits_per_symbol(data_symbols.len()) as u64 * u64::from(data_count);
    let block = Generalized {
        pause_ms,
        pilot_symbols,
        pilot,
        data_symbols,
        data_count,
        data: r.take(bits.div_ceil(8) as usize)?.to_vec(),
    };
    let letters = block.pilot_symbols.len();
    if block.pilot.iter().any(|run| usize::from(run.0) >= letters)
        || bits > 0 && (0..data_count as usize).any(|index| block.data_symbol(index).is_none())
    {
        return Err("it uses a symbol that is not in its alphabet".into());
    }
    Ok(block)
}

/// An alphabet is stored only if it is used, and a size of 0 means 256.
fn alphabet(r: &mut Reader<'_>, uses: u32, size: u8, width: u8) -> Result<Vec<Symbol>, Cause> {
    let size = match (uses, size) {
        (0, _) => 0,
        (_, 0) => 256,
        _ => u16::from(size),
    };
    r.many(size, |r| {
        Ok(Symbol {
            polarity: r.u8()?,
            pulses: r.many(width, Reader::u16)?,
        })
    })
}
