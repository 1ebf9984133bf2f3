//! Places in a program as users write them: `board+9`, `0xC000@3`, `tune:64` and `game.asm:42`.

use std::path::Path;

use zxkit_zx_model::Address;
use zxkit_zx_model::memory::{ADDRESS_SPACE, BANKS, RAM_START};

use super::{ExpressionError, Program, offset_by};

/// Some bytes of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: Address,
    /// From 1, and not past the end of memory.
    pub length: u16,
}

impl Span {
    /// As many of `length` bytes as there are before the end of memory.
    pub fn up_to(start: Address, length: u16) -> Self {
        let length = start.value.saturating_add(length.max(1) - 1) - start.value + 1;
        Self { start, length }
    }

    pub fn addresses(self) -> impl Iterator<Item = Address> {
        (0..self.length).map(move |offset| offset_by(self.start, offset))
    }

    pub fn contains(self, address: Address) -> bool {
        let offset = address.value.checked_sub(self.start.value);
        offset.is_some_and(|offset| {
            offset < self.length && offset_by(self.start, offset).matches(address)
        })
    }
}

fn mistake<T>(message: impl Into<String>) -> Result<T, ExpressionError> {
    Err(ExpressionError(message.into()))
}

impl Program {
    /// An expression of symbols and numbers, perhaps with `@BANK` after it.
    pub fn address(&self, text: &str) -> Result<Address, ExpressionError> {
        // A symbol file may have names that no expression could hold.
        if let Some(address) = self.symbols.address(text.trim()) {
            return Ok(address);
        }
        let (expression, bank) = Address::split_bank(text);
        let address = match self.constant(expression) {
            Ok(value) => value.address,
            // Numbers as symbol files have them, such as `C000h`.
            Err(error) => Some(self.symbols.evaluate(expression).map_err(|_| error)?.into()),
        };
        match (address, bank) {
            (None, _) => mistake(format!("`{expression}` is not from 0 to 65535")),
            (_, Some(bank)) if usize::from(bank) >= BANKS => mistake(format!(
                "there is no bank {bank}; they are 0 to {}",
                BANKS - 1
            )),
            (Some(address), _) => Ok(Address {
                bank: bank.or(address.bank),
                ..address
            }),
        }
    }

    /// `PLACE` or `PLACE:BYTES`.
    pub fn span(&self, text: &str, default_length: u16) -> Result<Span, ExpressionError> {
        let Some((place, length)) = text.split_once(':') else {
            return Ok(Span::up_to(self.address(text)?, default_length));
        };
        let (start, length) = (self.address(place)?, self.address(length)?.value);
        match usize::from(start.value) + usize::from(length) {
            _ if length == 0 => mistake("the length is 0"),
            end if end > ADDRESS_SPACE => mistake("that runs past the end of memory"),
            _ => Ok(Span { start, length }),
        }
    }

    /// `PLACE=BYTE,BYTE`.
    pub fn poke(&self, text: &str) -> Result<(Address, Vec<u8>), ExpressionError> {
        let Some((place, values)) = text.split_once('=') else {
            return mistake("expected PLACE=BYTE");
        };
        let byte = |value| match u8::try_from(self.address(value)?.value) {
            Ok(byte) => Ok(byte),
            Err(_) => mistake(format!("`{value}` is more than a byte")),
        };
        let address = self.address(place)?;
        let bytes: Vec<u8> = values.split(',').map(byte).collect::<Result<_, _>>()?;
        let is_in_rom = address.value < RAM_START && address.bank.is_none();
        if is_in_rom || usize::from(address.value) + bytes.len() > ADDRESS_SPACE {
            return mistake("that is not all in RAM");
        }
        Ok((address, bytes))
    }

    /// Where to stop for a `PLACE` or a `FILE:LINE`. A line in a macro has an address for each use.
    pub fn code_addresses(&self, text: &str) -> Result<Vec<Address>, ExpressionError> {
        let split = text.rsplit_once(':');
        let Some((name, Ok(line))) = split.map(|(name, line)| (name.trim(), line.trim().parse()))
        else {
            return Ok(vec![self.address(text)?]);
        };
        if !self.has_source() {
            return mistake(
                "a line of source needs debug information, which `zxkit asm --debug NAME.dbg` \
                 writes; put it beside the program",
            );
        }
        Ok(self.line_addresses(self.file_named(name)?, line)?.1)
    }

    /// The line on which a breakpoint at `line` lands, and its addresses.
    pub fn line_addresses(
        &self,
        file: u32,
        line: u32,
    ) -> Result<(u32, Vec<Address>), ExpressionError> {
        let path = &self.info.files[file as usize].path;
        match self.code_from(file, line) {
            None => mistake(format!("{path} has no instruction at or after line {line}")),
            Some((line, addresses)) if addresses.is_empty() => mistake(format!(
                "line {line} of {path} is not in the program: nothing refers to its section"
            )),
            Some(found) => Ok(found),
        }
    }

    /// The file with this path, or else the one whose path ends as this does, or the other way round.
    fn file_named(&self, name: &str) -> Result<u32, ExpressionError> {
        let name = Path::new(name);
        let name = name.strip_prefix(".").unwrap_or(name);
        let path = |file: u32| &self.info.files[file as usize].path;
        let all = 0..self.info.files.len() as u32;
        if let Some(file) = all.clone().find(|&file| name == Path::new(path(file))) {
            return Ok(file);
        }
        let mut found: Vec<u32> = self.info.files_named(name).collect();
        if found.is_empty() {
            found.extend(all.filter(|&file| name.ends_with(path(file))));
        }
        match found[..] {
            [file] => Ok(file),
            [] => mistake(format!("the program has no source file {}", name.display())),
            _ => {
                let paths: Vec<&str> = found.iter().map(|&file| &**path(file)).collect();
                mistake(format!("that could be {}", paths.join(" or ")))
            }
        }
    }
}
