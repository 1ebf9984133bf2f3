//! Where a tape or snapshot puts its bytes, and where its code starts.

use zxkit_z80_isa::{Flow, decode};
use zxkit_zx_model::memory::{self, ADDRESS_SPACE, BANK_BYTES, BANKS, RAM_START};
use zxkit_zx_model::{Address, Bank, screen, sysvar};
use zxkit_zx_tape::{BankedSnapshot, FileKind, TapeFile};

use crate::{Program, Region};

/// How many words at the top of the stack are tried as return addresses.
const STACK_DEPTH: u16 = 16;
const LONGEST_INSTRUCTION: usize = 4;

impl Program {
    /// The CODE files of a tape, and any BASIC that has code inside it. The program starts where the
    /// BASIC's last `USR` leads. `only` picks one block by its number.
    pub fn from_tape(files: &[TapeFile], only: Option<usize>) -> Self {
        let listings = files.iter().filter_map(TapeFile::listing).flatten();
        let calls: Vec<u16> = listings.flat_map(|line| usr_addresses(&line)).collect();
        let mut program = Self::default();
        for file in files
            .iter()
            .filter(|file| only.is_none_or(|block| block == file.block))
        {
            let start = match file.header.map(|header| (header.kind, header.param1)) {
                Some((FileKind::Code, address)) => address,
                Some((FileKind::Program, _)) => sysvar::PROGRAM,
                _ => continue,
            };
            let room = ADDRESS_SPACE - usize::from(start);
            let bytes = &file.bytes[..file.bytes.len().min(room)];
            let is_called = calls
                .iter()
                .any(|call| usize::from(call.wrapping_sub(start)) < bytes.len());
            if file.listing().is_some() && !is_called {
                continue;
            }
            let is_picture = (RAM_START..RAM_START + screen::BYTES as u16).contains(&start);
            if !is_called && !is_picture {
                let places = if calls.is_empty() {
                    &mut program.entries
                } else {
                    &mut program.hints
                };
                places.push(start.into());
            }
            program.regions.push(Region {
                start: start.into(),
                bytes: bytes.into(),
                title: Some(format!(
                    "Block {}: \"{}\"",
                    file.block,
                    file.name().unwrap_or_default()
                )),
            });
        }
        let calls = calls.into_iter().map(Address::flat);
        let calls: Vec<_> = calls.filter(|&call| program.holds(call)).collect();
        program.start = calls.last().copied();
        program.entries.extend(calls);
        program
    }

    /// All of a snapshot's RAM, but for the zeros at the end of each bank of a 128K.
    pub fn from_snapshot(snapshot: &BankedSnapshot) -> Self {
        let mut program = Self::default();
        let region = |start, bytes: &[u8]| Region {
            start,
            bytes: bytes.into(),
            title: None,
        };
        if snapshot.model.is_128k() {
            let slots = snapshot
                .paging
                .slots()
                .into_iter()
                .zip((0..=u16::MAX).step_by(BANK_BYTES));
            let in_view = slots.filter_map(|(page, start)| Some((page.bank()?, start)));
            let others = (0..BANKS as Bank).map(|bank| (bank, memory::home(bank)));
            for (bank, start) in in_view.chain(others) {
                let bytes = snapshot.bank(bank);
                let is_new = program.regions.iter().all(|it| it.start.bank != Some(bank));
                if let Some(last) = bytes.iter().rposition(|&byte| byte != 0).filter(|_| is_new) {
                    // The last instruction may end in zeros.
                    let end = BANK_BYTES.min(last + LONGEST_INSTRUCTION);
                    program
                        .regions
                        .push(region(Address::banked(bank, start), &bytes[..end]));
                }
            }
        } else {
            program
                .regions
                .push(region(RAM_START.into(), &snapshot.visible_ram()));
        }
        let registers = &snapshot.registers;
        program.start = Some(registers.pc.into());
        if registers.im == 2 {
            let handler = program.word_at(u16::from_be_bytes([registers.i, 0xFF]));
            program.entries.extend(handler.map(Address::flat));
        }
        let stack = (0..STACK_DEPTH).filter_map(|depth| registers.sp.checked_add(2 * depth));
        let calls: Vec<_> = stack
            .filter_map(|at| program.call_before(program.word_at(at)?))
            .collect();
        program.hints.extend(calls);
        program
    }

    fn word_at(&self, address: u16) -> Option<u16> {
        let byte = |address: u16| Some(self.bytes_from(self.find(address.into())?)[0]);
        Some(u16::from_le_bytes([
            byte(address)?,
            byte(address.wrapping_add(1))?,
        ]))
    }

    /// The call that would return to an address, if one is there.
    fn call_before(&self, address: u16) -> Option<Address> {
        let call = Address::flat(address.wrapping_sub(3));
        let instruction = decode(self.bytes_from(self.find(call)?), call.value, self.set);
        (matches!(instruction.flow, Flow::Call { .. }) && instruction.length == 3).then_some(call)
    }
}

/// The numbers after `USR` in a line of a listing: `32768`, `VAL "32768"`, or `0{32768}` where the
/// digits lie.
fn usr_addresses(line: &str) -> Vec<u16> {
    let number = |text: &str| {
        let text = text.trim_start_matches(['(', ' ']);
        let text = text
            .trim_start_matches("VAL")
            .trim_start_matches(['"', ' ']);
        let is_in_number = |letter: char| letter.is_ascii_digit() || ".eE{".contains(letter);
        let digits = text.split(|letter| !is_in_number(letter)).next()?;
        let value: f64 = digits.rsplit('{').next()?.parse().ok()?;
        (value < ADDRESS_SPACE as f64).then_some(value as u16)
    };
    line.split("USR").skip(1).filter_map(number).collect()
}
