//! Where a program should not run: in its data, and past the ends of its sections.
//!
//! Good programs do run some bytes that were not assembled as instructions: opcodes written with
//! `db`, padding, and code that they make or load themselves. The debug information only says
//! where to look, and the bytes in memory decide.

use std::ops::Range;

use zxkit_spectrum::Spectrum;
use zxkit_z80_debug::{Content, Section, Statement};
use zxkit_z80_isa::{Flow, InstructionSet, instructions};
use zxkit_zx_model::Address;
use zxkit_zx_model::memory::{self, BANK_BYTES, BANKS, RAM_START};

use crate::program::{Program, decode, here, in_view, loaded_at, offset_by};

const DATA: u8 = 1;
/// A section's last instruction, which need not jump away.
const LAST: u8 = 2;
/// The address to which a call at the very end of a section would return.
const AFTER_LAST_CALL: u8 = 4;

/// Data is read as instructions as far as this many labels, to see whether it makes sense as code.
const LABELS_READ: usize = 4;
/// So many printable bytes are text.
const SHORTEST_TEXT: usize = 4;
const NOP: u8 = 0x00;

pub(super) struct CodeMap {
    /// For each byte of each bank.
    marks: Vec<u8>,
    /// The addresses that have had a mark.
    marked: Vec<Address>,
}

/// What the program is doing at a marked address.
pub(super) enum Finding {
    Nothing,
    /// It runs data that turns out to be code, and has lost its marks.
    CodeAfterAll,
    InData,
    PastSection(String),
}

fn cell(address: Address) -> Option<usize> {
    let bank = usize::from(address.bank?);
    (bank < BANKS).then(|| bank * BANK_BYTES + memory::offset(address.value))
}

fn addresses(statement: &Statement) -> impl Iterator<Item = Address> {
    let offsets = (0..=u16::MAX).take(statement.size as usize);
    offsets.filter_map(|offset| Some(loaded_at(offset_by(statement.address?, offset))))
}

impl CodeMap {
    pub fn of(program: &Program) -> Self {
        let mut map = Self {
            marks: vec![0; BANKS * BANK_BYTES],
            marked: Vec::new(),
        };
        let info = program.info();
        let (data, others): (Vec<_>, Vec<_>) =
            (info.statements.iter()).partition(|statement| statement.content == Content::Data);
        data.into_iter()
            .flat_map(addresses)
            .for_each(|address| map.mark(address, DATA));
        others.iter().for_each(|statement| map.unmark(statement));

        for statement in others.into_iter().filter(|it| it.content == Content::Code) {
            let section = &info.sections[statement.section as usize];
            let is_last = (statement.offset + statement.size) as usize == section.bytes.len();
            let Some(start) = statement.address.filter(|_| is_last) else {
                continue;
            };
            let last = instructions(info.bytes(statement), start.value, InstructionSet::Z80).last();
            let Some(last) = last.filter(|last| last.flow.falls_through()) else {
                continue;
            };
            let at = |value: u16| loaded_at(offset_by(start, value.wrapping_sub(start.value)));
            // The linker may well have put the routine that it jumps to straight after it.
            if last.flow.target() != Some(last.next_address()) {
                map.mark(at(last.address), LAST);
            }
            if matches!(last.flow, Flow::Call { .. }) {
                map.mark(at(last.next_address()), AFTER_LAST_CALL);
            }
        }
        map
    }

    fn mark(&mut self, address: Address, mark: u8) {
        if let Some(cell) = cell(address) {
            self.marks[cell] |= mark;
            self.marked.push(address);
        }
    }

    fn unmark(&mut self, statement: &Statement) {
        for cell in addresses(statement).filter_map(cell) {
            self.marks[cell] &= !DATA;
        }
    }

    fn marks_at(&self, address: Address) -> u8 {
        cell(address).map_or(0, |cell| self.marks[cell])
    }

    pub fn arm(&self, spectrum: &mut Spectrum) {
        for &address in self.marked.iter().filter(|&&at| self.marks_at(at) != 0) {
            spectrum.set_breakpoint_at(address, true);
        }
    }

    /// If the next instruction is the last of its section, the address that follows it.
    pub fn end_ahead(&self, spectrum: &Spectrum) -> Option<u16> {
        let here = here(spectrum);
        (self.marks_at(here) & LAST != 0).then(|| decode(spectrum, here).next_address())
    }

    /// Looks at the instruction that is next.
    pub fn inspect(&mut self, spectrum: &Spectrum, program: &Program) -> Finding {
        let here = here(spectrum);
        let marks = self.marks_at(here);
        if marks == 0 {
            return Finding::Nothing;
        }
        // A `ret` leaves its address just below SP, where a call would leave it on top.
        let is_here = |slot| spectrum.peek_word(slot) == here.value;
        let sp = spectrum.registers().sp;
        let has_returned = is_here(sp.wrapping_sub(2)) && !is_here(sp);
        if marks & AFTER_LAST_CALL != 0
            && has_returned
            && let Some(name) = section_left(spectrum, program)
        {
            return Finding::PastSection(name);
        }
        let Some(statement) = program.statement(here).filter(|_| marks & DATA != 0) else {
            return Finding::Nothing;
        };
        let Some(code) = (Reader { spectrum, program }).code_from(here, statement) else {
            return Finding::InData;
        };
        self.unmark(statement);
        let cells =
            code.filter_map(|offset| cell(in_view(spectrum, here.value.wrapping_add(offset))));
        cells.for_each(|cell| self.marks[cell] &= !DATA);
        Finding::CodeAfterAll
    }
}

/// With PC just past a section's last instruction: the section's name, unless the program is
/// meant to go on here.
pub(super) fn section_left(spectrum: &Spectrum, program: &Program) -> Option<String> {
    let (reader, pc) = (Reader { spectrum, program }, spectrum.registers().pc);
    let section = |statement: &Statement| -> &Section {
        &program.info().sections[statement.section as usize]
    };
    let last = reader
        .statement(pc.wrapping_sub(1))
        .filter(|it| reader.is_intact(it))?;
    let left = section(last);
    let is_meant = match reader.statement(pc).map(section) {
        Some(next) => left.is_fixed && next.is_fixed || !left.is_named && !next.is_named,
        // Something else may have been loaded there.
        None => {
            let is_blank = |byte| (0..4).all(|at| spectrum.peek(pc.wrapping_add(at)) == byte);
            left.is_fixed && pc >= RAM_START && !is_blank(0x00) && !is_blank(0xFF)
        }
    };
    (!is_meant).then(|| left.name.clone())
}

/// Reads memory beside what was assembled there.
struct Reader<'a> {
    spectrum: &'a Spectrum,
    program: &'a Program,
}

impl<'a> Reader<'a> {
    fn statement(&self, address: u16) -> Option<&'a Statement> {
        self.program.statement(in_view(self.spectrum, address))
    }

    fn is_data(&self, address: u16) -> bool {
        self.statement(address)
            .is_some_and(|it| it.content == Content::Data)
    }

    fn has_label(&self, address: u16) -> bool {
        let located = self.program.locate(in_view(self.spectrum, address));
        located.is_some_and(|(_, offset)| offset == 0)
    }

    /// Of an instruction only the opcode counts, as programs change operands freely.
    fn is_intact(&self, statement: &Statement) -> bool {
        let counted = if statement.content == Content::Code {
            1
        } else {
            usize::MAX
        };
        let mut bytes = addresses(statement)
            .zip(self.program.info().bytes(statement))
            .take(counted);
        bytes.all(|(address, &byte)| self.spectrum.peek(address.value) == byte)
    }

    /// Whether the program's own code, unchanged, leads straight into an address.
    fn follows_code(&self, address: u16) -> bool {
        self.statement(address.wrapping_sub(1))
            .is_some_and(|before| {
                let bytes = self.program.info().bytes(before);
                let last = instructions(bytes, 0, InstructionSet::Z80).last();
                before.content == Content::Code
                    && self.is_intact(before)
                    && last.is_some_and(|last| last.flow.falls_through())
            })
    }

    /// If the data at `start` is code after all: its extent, as offsets from there.
    fn code_from(&self, start: Address, statement: &Statement) -> Option<Range<u16>> {
        let (follows_code, is_changed) =
            (self.follows_code(start.value), !self.is_intact(statement));
        if is_changed && !follows_code {
            return Some(0..1);
        }
        let (mut length, mut count, mut labels) = (0_u16, 0, 0);
        // Code that runs on into a label of data has most likely lost its `ret`.
        let lacks_return = follows_code && self.has_label(start.value);
        // `db` is used for prefixed and swallowing opcodes, and for padding.
        let mut is_likely_coded = true;
        let next = loop {
            let decoded = decode(self.spectrum, offset_by(start, length));
            (length, count) = (length.checked_add(decoded.length as u16)?, count + 1);
            let next = decoded.next_address();
            let (is_data, has_label) = (self.is_data(next), self.has_label(next));
            is_likely_coded &= decoded.length > 1 || decoded.bytes() == [NOP];
            // Data may hold a jump's opcode by chance, but seldom ends exactly with it.
            let ends_data = (has_label || !is_data) && (count == 1 || !lacks_return);
            if !decoded.flow.falls_through() && (is_changed || ends_data) {
                return Some(0..length);
            }
            labels += usize::from(has_label);
            if !is_data {
                break next;
            } else if labels == LABELS_READ {
                return None;
            }
        };

        let rejoins_code = self.statement(next).is_some_and(|it| {
            it.content != Content::Data && it.address.is_some_and(|at| at.value == next)
        });
        let bytes = (0..length).map(|at| self.spectrum.peek(start.value.wrapping_add(at)));
        let is_text = usize::from(length) >= SHORTEST_TEXT
            && bytes
                .take(SHORTEST_TEXT)
                .all(|byte| matches!(byte, b' '..=b'~'));
        // An opcode that swallows the next instruction, or one that the assembler does not know.
        let is_one_instruction = count == 1 && length > 1;
        let is_amid_code =
            follows_code && !lacks_return && is_likely_coded || !self.has_label(next);
        (rejoins_code && (is_one_instruction || is_amid_code && !is_text)).then_some(0..length)
    }
}
