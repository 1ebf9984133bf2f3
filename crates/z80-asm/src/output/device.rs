//! The memory of sjasmplus's `device`, and the snapshot that it makes of it.

use std::ops::Range;

use crate::paging::Paging;

pub(super) const PAGE: usize = 0x4000;
const PAGES_OF_48K: u32 = 4;
const PAGES_OF_128K: u32 = 8;
const DEFAULT_RAMTOP: usize = 0x5D5B;
pub(super) const SCREEN: Range<usize> = 0x4000..0x5B00;
const ATTRIBUTES: Range<usize> = 0x5800..0x5B00;
const BLACK_ON_WHITE: u8 = 0x38;
/// The user-defined graphics, which the ROM fills with its letters A to U.
pub(super) const GRAPHICS: Range<usize> = 0xFF58..0x10000;
const ROM_LETTERS: Range<usize> = 0x3E08..0x3EB0;
/// The address of the ROM's error report, under the mark that ends the GO SUB stack.
const STACK: [u8; 4] = [0x03, 0x13, 0x00, 0x3E];
const ERR_SP: usize = 0x5C3D;
const RAMTOP: usize = 0x5CB2;

/// The system variables that are not zero in such a device: an address, and words from there on.
const SYSTEM_VARIABLES: &[(usize, &[u16])] = &[
    (0x5C00, &[0x00FF, 0, 0x00FF]),              // KSTATE: no key is down
    (0x5C09, &[0x0114]),                         // REPDEL, REPPER
    (0x5C10, &[1, 6, 11, 1, 1, 6, 16]),          // STRMS
    (0x5C36, &[0x3C00, 0x0040, 0xCCFF, 0x0001]), // CHARS, RASP, ERR_NR, FLAGS, TV_FLAG
    (0x5C48, &[0x0038]),                         // BORDCR
    (0x5C4B, &[0x5CCB, 0, 0x5CB6, 0x5CB6, 0x5CCB]), // VARS, DEST, CHANS, CURCHL, PROG
    (0x5C57, &[0x5CCA, 0x5CCC, 0x5CCC, 0x5CCC]), // DATADD, E_LINE, K_CUR, CH_ADD
    (0x5C61, &[0x5CCE, 0x5CCE, 0x5CCE]),         // WORKSP, STKBOT, STKEND
    (0x5C68, &[0x5C92, 0x0210]),                 // MEM, FLAGS2, DF_SZ
    (0x5C7B, &[0xFF58]),                         // UDG
    (0x5C7F, &[0x5B21]),                         // P_POSN, PR_CC
    (0x5C82, &[0x1721, 0x4000, 0x50E0, 0x1821, 0x1721]), // ECHO_E, DF_CC, DF_CCL, S_POSN, SPOSNL
    (0x5C8C, &[0x3801, 0x3800]),                 // SCR_CT, ATTR_P, MASK_P, ATTR_T
    (0x5CB4, &[0xFFFF]),                         // P_RAMT
    (0x5CB6, &[0x09F4, 0x10A8, b'K' as u16]),    // the channels: output, input, letter
    (0x5CBB, &[0x09F4, 0x15C4, b'S' as u16]),
    (0x5CC0, &[0x0F81, 0x15C4, b'R' as u16]),
    (0x5CC5, &[0x09F4, 0x15C4, b'P' as u16]),
    (0x5CCA, &[0x8080, 0x800D]), // no program, no variables, an empty line
];

/// What the user-defined graphics start as.
pub(super) fn letters(rom: Option<&[u8]>) -> &[u8] {
    rom.and_then(|rom| rom.get(ROM_LETTERS)).unwrap_or_default()
}

pub(super) struct Device {
    pub memory: Vec<u8>,
    pub paging: Paging,
    /// Where the stack of BASIC was put.
    stack: Option<usize>,
}

impl Device {
    /// A machine after `CLEAR ramtop`, or with nothing in its memory if that is -1.
    pub fn new(paging: Paging, ramtop: i32, rom: Option<&[u8]>) -> Self {
        let mut device = Self {
            memory: vec![0; (paging.pages * paging.page_size) as usize],
            paging,
            stack: None,
        };
        if ramtop == -1 {
            return device;
        }
        let ramtop = if (0x5D00..=0xFFFF).contains(&ramtop) {
            ramtop as usize
        } else {
            DEFAULT_RAMTOP
        };
        let stack = ramtop + 1 - STACK.len();
        device.write(ATTRIBUTES.start, &vec![BLACK_ON_WHITE; ATTRIBUTES.len()]);
        device.write(GRAPHICS.start, letters(rom));
        for &(address, words) in SYSTEM_VARIABLES
            .iter()
            .chain(&[(RAMTOP, &[ramtop as u16][..]), (ERR_SP, &[stack as u16])])
        {
            device.write(
                address,
                &words
                    .iter()
                    .flat_map(|word| word.to_le_bytes())
                    .collect::<Vec<_>>(),
            );
        }
        device.write(stack, &STACK);
        device.stack = Some(stack);
        device
    }

    /// The memory of a source that names no device.
    pub fn plain() -> Self {
        let paging = Paging::new(PAGE as i32, PAGES_OF_48K as i32, &[]);
        Self::new(
            paging.expect("these are the pages of a 48K Spectrum"),
            -1,
            None,
        )
    }

    /// Tapes and snapshots take it for a Spectrum if it has the pages of one.
    pub fn check_spectrum(&self) -> Result<(), String> {
        let Paging {
            page_size, pages, ..
        } = self.paging;
        if page_size as usize == PAGE && (pages == PAGES_OF_48K || pages >= PAGES_OF_128K) {
            Ok(())
        } else {
            Err("this needs a Spectrum for its `device`".into())
        }
    }

    pub fn is_48k(&self) -> bool {
        self.paging.pages == PAGES_OF_48K
    }

    /// A Spectrum's page.
    pub fn page(&self, number: u32) -> &[u8] {
        &self.memory[number as usize * PAGE..][..PAGE]
    }

    /// The page at 0xC000.
    pub fn top_page(&self) -> u32 {
        self.paging.slots[3].page
    }

    /// Writes all but the `gaps` of some bytes. What would lie past 0xFFFF is lost.
    pub fn write_around(&mut self, address: u32, bytes: &[u8], gaps: &[Range<u32>]) {
        let mut gaps = gaps.iter().peekable();
        for run in self.paging.runs(address, bytes.len() as u32) {
            for (index, place) in run.bytes.zip(run.place as usize..) {
                while gaps.next_if(|gap| gap.end <= index).is_some() {}
                if gaps.peek().is_none_or(|gap| index < gap.start) {
                    self.memory[place] = bytes[index as usize];
                }
            }
        }
    }

    fn write(&mut self, address: usize, bytes: &[u8]) {
        self.write_around(address as u32, bytes, &[]);
    }

    pub fn read(&self, addresses: Range<usize>) -> Vec<u8> {
        addresses
            .map(|address| self.memory[self.paging.place_of(address as u16) as usize])
            .collect()
    }

    pub fn has_picture(&self) -> bool {
        let is_blank = |range, blank| self.read(range).iter().all(|&byte| byte == blank);
        !is_blank(SCREEN.start..ATTRIBUTES.start, 0)
            || !is_blank(ATTRIBUTES, BLACK_ON_WHITE) && !is_blank(ATTRIBUTES, 0)
    }

    /// BASIC's stack, if the program has left it and so many bytes below it alone.
    pub fn intact_stack(&self, below: usize) -> Option<Range<usize>> {
        let stack = self.stack?..self.stack? + STACK.len();
        (self.read(stack.start - below..stack.end) == [&vec![0; below][..], &STACK].concat())
            .then_some(stack)
    }

    /// An SNA file, with the registers as `USR start` leaves them but interrupts off. A 48K one has
    /// the start on its stack, which goes in the screen if BASIC's has been overwritten.
    pub fn snapshot(&mut self, start: u16) -> Vec<u8> {
        const INTERRUPT_PAGE: u8 = 0x3F;
        const WHITE: u8 = 7;
        const BASIC_48K_ROM: u8 = 0x10;
        let sp = match (
            self.is_48k(),
            self.intact_stack(if self.is_48k() { 2 } else { 0 }),
        ) {
            (true, stack) => stack.map_or(SCREEN.start, |stack| stack.start - 2),
            (false, stack) => stack.map_or(0x6000, |stack| stack.start),
        };
        // hl', de', bc', af', hl, de, bc, iy, ix, the interrupt state with r, af, sp
        let words = [
            0x2758, 0x369B, 0, 0x0044, 0x2D2B, 0x5CDC, start, 0x5C3A, 0xFF3C, 0, 0x0054, sp as u16,
        ];
        let mut file = [
            &[INTERRUPT_PAGE][..],
            &words.map(u16::to_le_bytes).concat(),
            &[1, WHITE],
        ]
        .concat();
        if self.is_48k() {
            self.write(sp, &start.to_le_bytes());
            file.extend(&self.memory[PAGE..]);
            return file;
        }
        let page = |number| self.page(number);
        let first = [5, 2, self.top_page()];
        file.extend(first.iter().flat_map(|&number| page(number)));
        file.extend(
            start
                .to_le_bytes()
                .into_iter()
                .chain([BASIC_48K_ROM.wrapping_add(self.top_page() as u8), 0]),
        );
        file.extend(
            (0..PAGES_OF_128K)
                .filter(|number| !first.contains(number))
                .flat_map(page),
        );
        file
    }
}
