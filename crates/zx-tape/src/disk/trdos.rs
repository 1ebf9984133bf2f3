//! TR-DOS, the system of the Beta 128 disk interface: images of its disks, and Hobeta files, each
//! of which holds one file from such a disk.

use byteorder::{ByteOrder, LittleEndian};

use super::DiskError;

/// The bytes of a sector.
pub const SECTOR: usize = 256;
const SECTORS_A_TRACK: usize = 16;
/// On both sides of 80 cylinders.
const SECTORS: usize = 160 * SECTORS_A_TRACK;

// The catalogue opens the first track. These are the places in one of its entries.
const ENTRY: usize = 16;
const ENTRIES: usize = 128;
const KIND: usize = 8;
/// A load address, a BASIC program's whole length, or two more letters of the kind.
const START: usize = 9;
const LENGTH: usize = 11;
const SECTOR_COUNT: usize = 13;
const FIRST_SECTOR: usize = 14;
/// The first letter of a name that has been erased.
const ERASED: u8 = 1;
const BASIC: u8 = b'B';

// The sector after the catalogue describes the disk.
const FIRST_FREE: usize = 0x8E1;
const GEOMETRY: usize = 0x8E3;
const FILE_COUNT: usize = 0x8E4;
const FREE_COUNT: usize = 0x8E5;
const SIGNATURE: usize = 0x8E7;
const PASSWORD: std::ops::Range<usize> = 0x8EA..0x8F3;
const ERASED_COUNT: usize = 0x8F4;
const LABEL: usize = 0x8F5;
const TWO_SIDES_OF_80: u8 = 0x16;
const TR_DOS: u8 = 0x10;

const HOBETA_HEADER: usize = 17;

fn padded(text: &[u8], length: usize) -> Vec<u8> {
    text.iter()
        .copied()
        .chain(std::iter::repeat(b' '))
        .take(length)
        .collect()
}

/// `name.kind` as the catalogue has it: eight letters, and then one or three.
fn catalogue_name(written: &[u8]) -> Vec<u8> {
    let dot = written.iter().rposition(|&byte| byte == b'.');
    let (name, kind) = dot.map_or((written, &[][..]), |dot| {
        (&written[..dot], &written[dot + 1..])
    });
    [
        padded(name, KIND),
        padded(kind, if kind.len() > 1 { 3 } else { 1 }),
    ]
    .concat()
}

/// A sector and then its track, as a count of sectors.
fn position(bytes: &[u8]) -> usize {
    usize::from(bytes[0]) + usize::from(bytes[1]) * SECTORS_A_TRACK
}

fn set_position(bytes: &mut [u8], sectors: usize) {
    bytes[..2].copy_from_slice(
        &[sectors % SECTORS_A_TRACK, sectors / SECTORS_A_TRACK].map(|part| part as u8),
    );
}

/// The offsets of the entries in use, erased ones too.
fn entries(disk: &[u8]) -> Result<Vec<usize>, DiskError> {
    if disk.len() < LABEL + KIND || disk[SIGNATURE] != TR_DOS {
        return Err(DiskError::NotADisk);
    }
    let offsets = (0..ENTRIES).map(|index| index * ENTRY);
    Ok(offsets.take_while(|&entry| disk[entry] != 0).collect())
}

fn missing(name: &[u8]) -> DiskError {
    DiskError::Missing(String::from_utf8_lossy(name).into())
}

/// The bytes of the file `name.kind` on a disk.
pub fn contents<'d>(disk: &'d [u8], name: &[u8]) -> Result<&'d [u8], DiskError> {
    let wanted = catalogue_name(name);
    let mut entries = entries(disk)?.into_iter().map(|entry| &disk[entry..]);
    let entry = entries
        .find(|entry| entry.starts_with(&wanted))
        .ok_or_else(|| missing(name))?;
    let start = position(&entry[FIRST_SECTOR..]) * SECTOR;
    disk.get(start..start + usize::from(LittleEndian::read_u16(&entry[LENGTH..])))
        .ok_or(DiskError::CutShort)
}

/// A formatted disk with two sides of 80 tracks.
pub fn empty_disk(label: &[u8]) -> Vec<u8> {
    let mut disk = vec![0; SECTORS * SECTOR];
    set_position(&mut disk[FIRST_FREE..], SECTORS_A_TRACK);
    LittleEndian::write_u16(&mut disk[FREE_COUNT..], (SECTORS - SECTORS_A_TRACK) as u16);
    (disk[GEOMETRY], disk[SIGNATURE]) = (TWO_SIDES_OF_80, TR_DOS);
    disk[PASSWORD].fill(b' ');
    disk[LABEL..][..KIND].copy_from_slice(&padded(label, KIND));
    disk
}

/// A file to be saved.
pub struct File<'a> {
    pub name: &'a [u8],
    pub address: u16,
    pub bytes: &'a [u8],
    /// For BASIC: the line to start at, and the length without variables.
    pub line: Option<u16>,
    pub program_length: Option<u16>,
}

impl File<'_> {
    /// Its entry as far as the length.
    fn description(&self, name: &[u8]) -> [u8; SECTOR_COUNT] {
        let (mut entry, length) = ([0; SECTOR_COUNT], self.bytes.len() as u16);
        entry[..name.len()].copy_from_slice(name);
        LittleEndian::write_u16(&mut entry[LENGTH..], length);
        if name[KIND] == BASIC {
            let program = self.program_length.unwrap_or(length);
            LittleEndian::write_u16_into(&[length, program], &mut entry[START..]);
        } else if name.len() == START {
            LittleEndian::write_u16(&mut entry[START..LENGTH], self.address);
        }
        entry
    }
}

/// Takes sectors from the free ones, and gives the first.
fn claim(disk: &mut Vec<u8>, sectors: usize) -> Result<usize, DiskError> {
    let (first, free) = (
        position(&disk[FIRST_FREE..]),
        LittleEndian::read_u16(&disk[FREE_COUNT..]),
    );
    let left = usize::from(free).checked_sub(sectors);
    let left = left.ok_or(DiskError::Full {
        needed: sectors,
        free,
    })?;
    LittleEndian::write_u16(&mut disk[FREE_COUNT..], left as u16);
    set_position(&mut disk[FIRST_FREE..], first + sectors);
    // An image may leave out its empty tracks.
    disk.resize(disk.len().max((first + sectors) * SECTOR), 0);
    Ok(first)
}

fn sector_count(sectors: usize) -> Result<u8, DiskError> {
    u8::try_from(sectors).map_err(|_| DiskError::TooLong(sectors))
}

fn erase(disk: &mut [u8], entry: usize) {
    disk[entry] = ERASED;
    disk[ERASED_COUNT] = disk[ERASED_COUNT].wrapping_add(1);
}

/// Erases all but the last file of a name, and gives the entry of that one.
fn last_of_name(disk: &mut [u8], name: &[u8]) -> Result<Option<usize>, DiskError> {
    let (mut alike, wanted) = (entries(disk)?, catalogue_name(name));
    alike.retain(|&entry| disk[entry..].starts_with(&wanted));
    let last = alike.pop();
    alike.into_iter().for_each(|entry| erase(disk, entry));
    Ok(last)
}

/// Adds a file after the last one, even if its name is taken.
pub fn add(disk: &mut Vec<u8>, file: &File) -> Result<(), DiskError> {
    const BEFORE_LINE: [u8; 2] = [0x80, 0xAA];
    let (name, count) = (catalogue_name(file.name), entries(disk)?.len());
    if count == ENTRIES {
        return Err(DiskError::CatalogueFull);
    }
    let mut bytes = file.bytes.to_vec();
    if let Some(line) = file.line.filter(|_| name[KIND] == BASIC) {
        bytes.extend(BEFORE_LINE.into_iter().chain(line.to_le_bytes()));
    }
    let sectors = sector_count(bytes.len().div_ceil(SECTOR))?;
    let first = claim(disk, sectors.into())?;
    disk[first * SECTOR..][..bytes.len()].copy_from_slice(&bytes);
    let entry = &mut disk[count * ENTRY..];
    entry[..SECTOR_COUNT].copy_from_slice(&file.description(&name));
    entry[SECTOR_COUNT] = sectors;
    set_position(&mut entry[FIRST_SECTOR..], first);
    disk[FILE_COUNT] = count as u8 + 1;
    Ok(())
}

/// Adds a file in place of any with its name. Only the last file on a disk gives its sectors back.
pub fn replace(disk: &mut Vec<u8>, file: &File) -> Result<(), DiskError> {
    if let Some(entry) = last_of_name(disk, file.name)? {
        let (first, sectors) = (
            position(&disk[entry + FIRST_SECTOR..]),
            disk[entry + SECTOR_COUNT],
        );
        if entries(disk)?.last() == Some(&entry)
            && first + usize::from(sectors) == position(&disk[FIRST_FREE..])
        {
            let free = LittleEndian::read_u16(&disk[FREE_COUNT..]);
            LittleEndian::write_u16(&mut disk[FREE_COUNT..], free.saturating_add(sectors.into()));
            set_position(&mut disk[FIRST_FREE..], first);
            disk[entry] = 0;
        } else {
            erase(disk, entry);
        }
    }
    add(disk, file)
}

/// Adds sectors to a file but leaves its length, as a loader that reads on from its own end wants.
pub fn extend(disk: &mut Vec<u8>, file: &File) -> Result<(), DiskError> {
    let entry = last_of_name(disk, file.name)?.ok_or_else(|| missing(file.name))?;
    let (had, more) = (
        usize::from(disk[entry + SECTOR_COUNT]),
        file.bytes.len().div_ceil(SECTOR),
    );
    let end = position(&disk[entry + FIRST_SECTOR..]) + had;
    disk[entry + SECTOR_COUNT] = sector_count(had + more)?;
    let free = claim(disk, more)?;
    if end > free {
        return Err(DiskError::Damaged);
    }
    disk.copy_within(end * SECTOR..free * SECTOR, (end + more) * SECTOR);
    disk[end * SECTOR..][..file.bytes.len()].copy_from_slice(file.bytes);
    for later in entries(disk)?.into_iter().filter(|&other| other > entry) {
        let first = &mut disk[later + FIRST_SECTOR..];
        set_position(first, position(first) + more);
    }
    Ok(())
}

/// What comes before the file's sectors in a Hobeta file.
pub fn hobeta_header(file: &File) -> Result<Vec<u8>, DiskError> {
    let mut header = file
        .description(&catalogue_name(file.name)[..START])
        .to_vec();
    header.extend([0, sector_count(file.bytes.len().div_ceil(SECTOR))?]);
    let terms = header
        .iter()
        .zip(0..)
        .map(|(&byte, index)| u16::from(byte).wrapping_mul(257).wrapping_add(index));
    let checksum = terms.fold(0, u16::wrapping_add);
    header.extend(checksum.to_le_bytes());
    Ok(header)
}

/// The bytes of the file in a Hobeta file.
pub fn hobeta_contents(file: &[u8]) -> Result<&[u8], DiskError> {
    let parts = file.split_at_checked(HOBETA_HEADER);
    parts
        .and_then(|(header, rest)| rest.get(..LittleEndian::read_u16(&header[LENGTH..]).into()))
        .ok_or(DiskError::NotHobeta)
}
