//! From bytes to one instruction.

use super::{ALU_NAMES, CONDITION_NAMES, Mnemonic, SHIFT_NAMES, Timing};

/// A decoded instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// The instruction as source, such as `ld a, (ix+5)`. Bytes that do nothing give a `db`.
    pub text: String,
    /// Its bytes: 1 to 4.
    pub length: usize,
    /// The address that it jumps to, calls or accesses, or the word that it loads.
    pub target: Option<u16>,
    /// Its T-states when a condition fails or a block instruction ends.
    pub tstates: u8,
    /// Its T-states when a condition holds or a block instruction repeats.
    pub tstates_taken: u8,
    /// `text` assembles to these very bytes, and not to another encoding of the same thing.
    pub(crate) canonical: bool,
    pub(crate) branches: bool,
}

/// Decodes the instruction at the start of `bytes`, which lie at `address`. Missing bytes read as 0.
pub fn decode(bytes: &[u8], address: u16) -> Instruction {
    decode_with(bytes, address, &|_| None)
}

/// Decodes with `name` giving the labels of addresses.
pub(crate) fn decode_with(
    bytes: &[u8],
    address: u16,
    name: &dyn Fn(u16) -> Option<String>,
) -> Instruction {
    let bytes: [u8; 4] = std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0));
    let mut decoder = Decoder {
        bytes,
        address,
        name,
        length: 0,
        pair: "hl",
        used_pair: false,
        indexed: false,
        target: None,
        canonical: true,
        branches: false,
    };
    let mut text = match decoder.byte() {
        prefix @ (0xDD | 0xFD) => {
            decoder.pair = if prefix == 0xDD { "ix" } else { "iy" };
            let opcode = decoder.byte();
            decoder.plain(opcode)
        }
        0xED => decoder.extended(),
        opcode => decoder.plain(opcode),
    };
    let mut timing = Timing::of(bytes[0], bytes[1], bytes[3], decoder.indexed);
    if decoder.pair != "hl" && !decoder.used_pair {
        text = format!("db 0x{:02X}", bytes[0]);
        (decoder.length, decoder.target, decoder.branches) = (1, None, false);
        timing = Timing {
            falling_through: 4,
            taken: 4,
        };
    }
    Instruction {
        text,
        length: decoder.length,
        target: decoder.target,
        tstates: timing.falling_through,
        tstates_taken: timing.taken,
        canonical: decoder.canonical,
        branches: decoder.branches,
    }
}

struct Decoder<'a> {
    bytes: [u8; 4],
    address: u16,
    name: &'a dyn Fn(u16) -> Option<String>,
    length: usize,
    /// `hl`, or what a prefix has put in its place.
    pair: &'static str,
    used_pair: bool,
    indexed: bool,
    target: Option<u16>,
    canonical: bool,
    branches: bool,
}

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];

fn name_of(mnemonic: Mnemonic) -> Option<String> {
    Mnemonic::all()
        .find(|&(_, known, classic)| classic && known == mnemonic)
        .map(|(name, ..)| name.into())
}

impl Decoder<'_> {
    fn byte(&mut self) -> u8 {
        self.length += 1;
        self.bytes[self.length - 1]
    }

    fn immediate(&mut self) -> String {
        format!("0x{:02X}", self.byte())
    }

    fn named(&mut self, address: u16) -> String {
        self.target = Some(address);
        (self.name)(address).unwrap_or_else(|| format!("0x{address:04X}"))
    }

    fn word(&mut self) -> String {
        let word = u16::from_le_bytes([self.byte(), self.byte()]);
        self.named(word)
    }

    fn destination(&mut self) -> String {
        self.branches = true;
        self.word()
    }

    fn relative(&mut self) -> String {
        self.branches = true;
        let distance = i16::from(self.byte() as i8) + 2;
        let text = self.named(self.address.wrapping_add_signed(distance));
        // Not every assembler lets a jump wrap round the ends of memory.
        if self.address.checked_add_signed(distance).is_some() {
            text
        } else {
            format!("${distance:+}")
        }
    }

    fn pair(&mut self, number: u8, last: &'static str) -> &'static str {
        self.used_pair |= number == 2;
        ["bc", "de", self.pair, last][usize::from(number)]
    }

    fn register(&mut self, number: u8) -> String {
        let plain = REGISTERS[usize::from(number)];
        if self.pair == "hl" || !(4..7).contains(&number) {
            return plain.into();
        }
        self.used_pair = true;
        if number != 6 {
            return format!("{}{plain}", self.pair);
        }
        self.indexed = true;
        let displacement = self.byte() as i8;
        format!("({}{displacement:+})", self.pair)
    }

    fn plain(&mut self, opcode: u8) -> String {
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        let (p, odd) = (y >> 1, y & 1 == 1);
        let condition = CONDITION_NAMES[usize::from(y)];
        let alu = |operand: String| {
            let accumulator = if matches!(y, 0 | 1 | 3) { "a, " } else { "" };
            format!("{} {accumulator}{operand}", ALU_NAMES[usize::from(y)])
        };
        let either_way = |memory: String, register: &str| match odd {
            true => format!("ld {register}, ({memory})"),
            false => format!("ld ({memory}), {register}"),
        };
        match (opcode >> 6, z, y) {
            (0, 0, 1) => "ex af, af'".into(),
            (0, 0, 2) => format!("djnz {}", self.relative()),
            (0, 0, 3) => format!("jr {}", self.relative()),
            (0, 0, 4..) => format!(
                "jr {}, {}",
                CONDITION_NAMES[usize::from(y - 4)],
                self.relative()
            ),
            (0, 1, _) if odd => format!("add {}, {}", self.pair(2, ""), self.pair(p, "sp")),
            (0, 1, _) => format!("ld {}, {}", self.pair(p, "sp"), self.word()),
            (0, 2, ..4) => either_way(self.pair(p, "").into(), "a"),
            (0, 2, 4 | 5) => either_way(self.word(), self.pair(2, "")),
            (0, 2, _) => either_way(self.word(), "a"),
            (0, 3, _) => format!("{} {}", if odd { "dec" } else { "inc" }, self.pair(p, "sp")),
            (0, 4, _) => format!("inc {}", self.register(y)),
            (0, 5, _) => format!("dec {}", self.register(y)),
            (0, 6, _) => format!("ld {}, {}", self.register(y), self.immediate()),
            (1, 6, 6) => "halt".into(),
            (1, 6, _) => format!("ld {}, {}", REGISTERS[usize::from(y)], self.register(z)),
            (1, _, 6) => format!("ld {}, {}", self.register(y), REGISTERS[usize::from(z)]),
            (1, ..) => format!("ld {}, {}", self.register(y), self.register(z)),
            (2, ..) => alu(self.register(z)),
            (3, 0, _) => format!("ret {condition}"),
            (3, 1, 1) => "ret".into(),
            (3, 1, 5) => format!("jp ({})", self.pair(2, "")),
            (3, 1, 7) => format!("ld sp, {}", self.pair(2, "")),
            (3, 1, _) if !odd => format!("pop {}", self.pair(p, "af")),
            (3, 2, _) => format!("jp {condition}, {}", self.destination()),
            (3, 3, 0) => format!("jp {}", self.destination()),
            (3, 3, 1) => self.bitwise(),
            (3, 3, 2) => format!("out ({}), a", self.immediate()),
            (3, 3, 3) => format!("in a, ({})", self.immediate()),
            (3, 3, 4) => format!("ex (sp), {}", self.pair(2, "")),
            (3, 3, 5) => "ex de, hl".into(),
            (3, 4, _) => format!("call {condition}, {}", self.destination()),
            (3, 5, 1) => format!("call {}", self.destination()),
            (3, 5, _) if !odd => format!("push {}", self.pair(p, "af")),
            (3, 6, _) => alu(self.immediate()),
            (3, 7, _) => format!("rst 0x{:02X}", y * 8),
            // All that has no name here is a prefix after a prefix, which the caller discards.
            _ => name_of(Mnemonic::Plain(opcode)).unwrap_or_default(),
        }
    }

    fn bitwise(&mut self) -> String {
        let memory = (self.pair != "hl").then(|| self.register(6));
        let opcode = self.byte();
        let (kind, y, z) = (usize::from(opcode >> 6), opcode >> 3 & 7, opcode & 7);
        let register = REGISTERS[usize::from(z)];
        self.canonical = memory.is_none() || z == 6 || kind != 1;
        let operand = match memory {
            None => register.into(),
            Some(memory) if z == 6 || kind == 1 => memory,
            Some(memory) => format!("{memory}, {register}"),
        };
        match kind {
            0 => format!("{} {operand}", SHIFT_NAMES[usize::from(y)]),
            _ => format!("{} {y}, {operand}", ["bit", "res", "set"][kind - 1]),
        }
    }

    fn extended(&mut self) -> String {
        let opcode = self.byte();
        let (y, z) = (opcode >> 3 & 7, opcode & 7);
        let (pair, odd) = (self.pair(y >> 1, "sp"), y & 1 == 1);
        let register = REGISTERS[usize::from(y)];
        if let Some(name) = name_of(Mnemonic::Extended(opcode)) {
            return name;
        }
        self.canonical =
            opcode >> 6 != 1 || !matches!((z, y), (3, 4 | 5) | (4 | 5, _) | (6, 1 | 4..));
        match (opcode >> 6, z, y) {
            (1, 0, 6) => "in f, (c)".into(),
            (1, 0, _) => format!("in {register}, (c)"),
            (1, 1, 6) => "out (c), 0".into(),
            (1, 1, _) => format!("out (c), {register}"),
            (1, 2, _) => format!("{} hl, {pair}", if odd { "adc" } else { "sbc" }),
            (1, 3, _) if odd => format!("ld {pair}, ({})", self.word()),
            (1, 3, _) => format!("ld ({}), {pair}", self.word()),
            (1, 4, _) => "neg".into(),
            (1, 5, _) => "retn".into(),
            (1, 6, _) => format!("im {}", (y & 3).saturating_sub(1)),
            (1, 7, ..4) => ["ld i, a", "ld r, a", "ld a, i", "ld a, r"][usize::from(y)].into(),
            _ => format!("db 0xED, 0x{opcode:02X}"),
        }
    }
}
