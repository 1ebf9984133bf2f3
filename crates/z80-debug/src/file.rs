//! The `.dbg` file: `zxkitdbg`, the version in four bytes, the [`Tables`] in the encoding of the
//! `postcard` crate, and a CRC-32 of all that. Numbers of fixed size have their low byte first.
//!
//! A release that changes the tables takes the next version, keeps a copy of the old types to
//! read the older files with, and adds a sample to `tests/stored`.

use crate::{DebugInfo, Place, Tables};

const MAGIC: &[u8; 8] = b"zxkitdbg";
const VERSION: u32 = 1;

/// Why some bytes are not debug information.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DebugError {
    #[error("it is not zxkit's debug information; `zxkit asm --debug FILE.dbg` writes that")]
    NotDebugInfo,
    #[error(
        "it is debug information of version {0}, and this zxkit reads version {VERSION}; \
         build the program again"
    )]
    Version(u32),
    #[error("it is damaged or cut short: its checksum is wrong")]
    Checksum,
    #[error("it is damaged: its {0} make no sense")]
    Damaged(&'static str),
}

impl Tables {
    /// Notes a tape, snapshot or binary that the same build writes.
    pub fn add_program(&mut self, file: &[u8]) {
        self.programs.push(crc32fast::hash(file));
    }

    /// Whether a program's file is none of those that were built with this.
    pub fn is_stale_for(&self, file: &[u8]) -> bool {
        !self.programs.is_empty() && !self.programs.contains(&crc32fast::hash(file))
    }

    /// The contents of a `.dbg` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(self, header).expect("a vector takes any length");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Checks every index, so that questions need not.
    fn check(&self) -> Result<(), DebugError> {
        let require = |holds: bool, what| holds.then_some(()).ok_or(DebugError::Damaged(what));
        let below = |index: Option<u32>, count: usize| index.is_none_or(|it| (it as usize) < count);
        let is_place = |place: &Place| {
            self.files.get(place.file as usize).is_some_and(|file| {
                (1..=file.line_count()).contains(&place.line)
                    && file.line(place.line).get(place.columns()).is_some()
            })
        };
        let expansions = self.expansions.iter().zip(0..).all(|(expansion, own)| {
            below(Some(expansion.file), self.files.len())
                && (expansion.from).is_none_or(|(call, outer)| is_place(&call) && outer < own)
        });
        require(expansions, "includes and macro calls")?;
        let sections = self.sections.iter().all(|it| is_place(&it.definition));
        require(sections, "sections")?;
        let statements = self.statements.iter().all(|statement| {
            let end = u64::from(statement.offset) + u64::from(statement.size);
            let section = self.sections.get(statement.section as usize);
            is_place(&statement.place)
                && below(Some(statement.expansion), self.expansions.len())
                && section.is_some_and(|section| end <= section.bytes.len() as u64)
        });
        require(statements, "statements")?;
        let symbols = self.symbols.iter().all(|symbol| {
            below(symbol.parent, self.symbols.len())
                && below(symbol.module, self.symbols.len())
                && below(symbol.section, self.sections.len())
                && is_place(&symbol.definition)
                && symbol.references.iter().all(is_place)
        });
        require(symbols, "symbols")?;
        let remarks = self.remarks.iter().all(|remark| {
            is_place(&remark.place) && below(Some(remark.expansion), self.expansions.len())
        });
        require(remarks, "remarks")
    }
}

impl DebugInfo {
    /// Reads what [`Tables::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DebugError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(DebugError::NotDebugInfo)?;
        let (version, rest) = rest.split_first_chunk().ok_or(DebugError::Checksum)?;
        match u32::from_le_bytes(*version) {
            VERSION => {}
            other => return Err(DebugError::Version(other)),
        }
        let (body, sum) = rest.split_last_chunk().ok_or(DebugError::Checksum)?;
        if crc32fast::hash(&bytes[..bytes.len() - sum.len()]) != u32::from_le_bytes(*sum) {
            return Err(DebugError::Checksum);
        }
        let Ok((tables, [])) = postcard::take_from_bytes::<Tables>(body) else {
            return Err(DebugError::Damaged("tables"));
        };
        tables.check()?;
        Ok(Self::new(tables))
    }
}

/// An address is stored as its bank and its value.
pub(crate) mod stored_address {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use zxkit_zx_model::Address;

    pub fn serialize<S: Serializer>(address: &Option<Address>, out: S) -> Result<S::Ok, S::Error> {
        address.map(|it| (it.bank, it.value)).serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Address>, D::Error> {
        Ok(Option::deserialize(input)?.map(|(bank, value)| Address { bank, value }))
    }
}

/// A model is stored as its name.
pub(crate) mod stored_model {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
    use zxkit_zx_model::Model;

    pub fn serialize<S: Serializer>(model: &Option<Model>, out: S) -> Result<S::Ok, S::Error> {
        model.map(Model::name).serialize(out)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<Option<Model>, D::Error> {
        let name = Option::<String>::deserialize(input)?;
        name.map(|name| name.parse().map_err(D::Error::custom))
            .transpose()
    }
}
