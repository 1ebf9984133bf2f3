//! Writes one TZX block.

use super::{CSW_RLE, id};
use crate::tape::{Block, Generalized, Symbol};

/// Little-endian fields, one after another.
#[derive(Default)]
struct Fields(Vec<u8>);

impl Fields {
    fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    fn u8(self, byte: u8) -> Self {
        self.bytes(&[byte])
    }

    fn words(self, words: &[u16]) -> Self {
        self.each(words, |out, word| out.bytes(&word.to_le_bytes()))
    }

    fn uint(self, width: usize, value: usize) -> Self {
        self.bytes(&(value as u64).to_le_bytes()[..width])
    }

    fn each<T>(self, items: &[T], item: impl FnMut(Self, &T) -> Self) -> Self {
        items.iter().fold(self, item)
    }

    /// A count `width` bytes wide, then as many of the items as it can count.
    fn list<T>(self, width: usize, items: &[T], item: impl FnMut(Self, &T) -> Self) -> Self {
        let count = (items.len() as u64).min((1 << (8 * width)) - 1) as usize;
        self.uint(width, count).each(&items[..count], item)
    }

    fn counted(self, width: usize, bytes: &[u8]) -> Self {
        self.list(width, bytes, |out, &byte| out.u8(byte))
    }
}

pub(super) fn block(block: &Block) -> Vec<u8> {
    let start = |id| Fields::default().u8(id);
    let body = Fields::default();
    let fields = match block {
        Block::Standard { data, pause_ms } => {
            start(id::STANDARD).words(&[*pause_ms]).counted(2, data)
        }
        Block::Turbo {
            timing: t,
            data,
            pause_ms,
        } => start(id::TURBO)
            .words(&[t.pilot, t.sync[0], t.sync[1], t.zero, t.one, t.pilot_count])
            .u8(data.used_in_last)
            .words(&[*pause_ms])
            .counted(3, &data.bytes),
        Block::Tone { pulse, count } => start(id::TONE).words(&[*pulse, *count]),
        Block::Pulses(pulses) => start(id::PULSES).list(1, pulses, |out, &p| out.words(&[p])),
        Block::PureData {
            zero,
            one,
            data,
            pause_ms,
        } => start(id::PURE_DATA)
            .words(&[*zero, *one])
            .u8(data.used_in_last)
            .words(&[*pause_ms])
            .counted(3, &data.bytes),
        Block::Direct {
            sample,
            data,
            pause_ms,
        } => start(id::DIRECT)
            .words(&[*sample, *pause_ms])
            .u8(data.used_in_last)
            .counted(3, &data.bytes),
        Block::Csw {
            sample_rate,
            pulses,
            pause_ms,
        } => {
            let body = body.words(&[*pause_ms]).uint(3, *sample_rate as usize);
            let body = body.u8(CSW_RLE).uint(4, pulses.len());
            let body = body.each(pulses, |out, &pulse| match u8::try_from(pulse) {
                Ok(short @ 1..) => out.u8(short),
                _ => out.u8(0).uint(4, pulse as usize),
            });
            start(id::CSW).counted(4, &body.0)
        }
        Block::Generalized(block) => start(id::GENERALIZED).counted(4, &generalized(block).0),
        Block::Pause(ms) => start(id::PAUSE).words(&[*ms]),
        Block::GroupStart(name) => start(id::GROUP_START).counted(1, name),
        Block::GroupEnd => start(id::GROUP_END),
        Block::Jump(distance) => start(id::JUMP).bytes(&distance.to_le_bytes()),
        Block::LoopStart(turns) => start(id::LOOP_START).words(&[*turns]),
        Block::LoopEnd => start(id::LOOP_END),
        Block::Call(targets) => {
            start(id::CALL).list(2, targets, |out, target| out.bytes(&target.to_le_bytes()))
        }
        Block::Return => start(id::RETURN),
        Block::Select(choices) => {
            let body = body.list(1, choices, |out, (target, name)| {
                out.bytes(&target.to_le_bytes()).counted(1, name)
            });
            start(id::SELECT).counted(2, &body.0)
        }
        Block::StopIf48K => start(id::STOP_IF_48K).counted(4, &[]),
        Block::Level(high) => start(id::LEVEL).counted(4, &[u8::from(*high)]),
        Block::Text(text) => start(id::TEXT).counted(1, text),
        Block::Message { seconds, text } => start(id::MESSAGE).u8(*seconds).counted(1, text),
        Block::ArchiveInfo(texts) => {
            let body = body.list(1, texts, |out, (kind, text)| out.u8(*kind).counted(1, text));
            start(id::ARCHIVE_INFO).counted(2, &body.0)
        }
        Block::Hardware(items) => start(id::HARDWARE).list(1, items, |out, item| out.bytes(item)),
        Block::Other { id, body } => start(*id).bytes(body),
    };
    fields.0
}

fn generalized(block: &Generalized) -> Fields {
    let width = |symbols: &[Symbol]| symbols.iter().map(|s| s.pulses.len()).max().unwrap_or(0);
    let sizes = |out: Fields, uses: usize, symbols: &[Symbol]| {
        out.uint(4, uses)
            .uint(1, width(symbols))
            .uint(1, symbols.len())
    };
    let alphabet = |out: Fields, uses: usize, symbols: &[Symbol]| {
        out.each(if uses == 0 { &[] } else { symbols }, |out, symbol| {
            let padding = vec![0; width(symbols) - symbol.pulses.len()];
            out.u8(symbol.polarity)
                .words(&symbol.pulses)
                .words(&padding)
        })
    };
    let data_count = block.data_count as usize;
    let out = Fields::default().words(&[block.pause_ms]);
    let out = sizes(out, block.pilot.len(), &block.pilot_symbols);
    let out = sizes(out, data_count, &block.data_symbols);
    let out = alphabet(out, block.pilot.len(), &block.pilot_symbols);
    let out = out.each(&block.pilot, |out, &(letter, repeats)| {
        out.u8(letter).words(&[repeats])
    });
    alphabet(out, data_count, &block.data_symbols).bytes(&block.data)
}
