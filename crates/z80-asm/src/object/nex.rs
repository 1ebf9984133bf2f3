//! The commands of `savenex`: what the assembler reads, and an action then carries.

use std::ops::RangeInclusive;

/// An action's first value is the command's place in [`NexForm::ALL`], so add only at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NexCommand {
    Open,
    Core,
    Config,
    Config3,
    Bar,
    NoPalette,
    DefaultPalette,
    MemoryPalette,
    BitmapPalette,
    Layer2,
    LoRes,
    Layer2Wide,
    Layer2Fine,
    BitmapScreen,
    Ula,
    HiColour,
    HiRes,
    Tiles,
    Copper,
    Bank,
    Auto,
    Close,
}

/// A number that a command takes: what it is, and the values that make sense.
pub(crate) type NexOperand = (&'static str, RangeInclusive<i32>);

/// How a command is written.
pub(crate) struct NexForm {
    pub command: NexCommand,
    pub words: &'static str,
    /// The numbers that follow the words, or the name of a file if there is one.
    pub operands: &'static [NexOperand],
    /// How many of those may be given.
    pub counts: &'static [usize],
}

const fn form(
    command: NexCommand,
    words: &'static str,
    operands: &'static [NexOperand],
    counts: &'static [usize],
) -> NexForm {
    NexForm {
        command,
        words,
        operands,
        counts,
    }
}

const fn flag(name: &'static str) -> NexOperand {
    (name, 0..=1)
}

const fn byte(name: &'static str) -> NexOperand {
    (name, 0..=255)
}

const fn word(name: &'static str) -> NexOperand {
    (name, -0x8000..=0xFFFF)
}

const BANK: NexOperand = ("bank", 0..=111);
/// A page of -1 stands for the default.
const PAGE: NexOperand = ("page", -1..=223);
const OFFSET: NexOperand = ("offset", i32::MIN..=i32::MAX);
const PIXELS_AND_PALETTE: &[NexOperand] = &[PAGE, OFFSET, PAGE, OFFSET];

impl NexForm {
    #[rustfmt::skip]
    pub const ALL: [Self; 22] = {
        use NexCommand::*;
        [
            form(Open, "open", &[word("start"), word("stack"), BANK, ("version", 0..=3)], &[0, 1, 2, 3, 4]),
            form(Core, "core", &[("major", 0..=15), ("minor", 0..=15), byte("subminor")], &[3]),
            form(Config, "cfg", &[("border", 0..=7), ("handle", 0..=0xFFFE), flag("keep registers"), flag("needs 2 MB")], &[1, 2, 3, 4]),
            form(Config3, "cfg3", &[flag("checksum"), flag("keep bus"), word("buffer"), ("size", 0..=2048)], &[1, 2, 4]),
            form(Bar, "bar", &[flag("shown"), byte("colour"), byte("start delay"), byte("bank delay"), byte("y")], &[2, 3, 4, 5]),
            form(NoPalette, "palette none", &[], &[0]),
            form(DefaultPalette, "palette default", &[], &[0]),
            form(MemoryPalette, "palette mem", &[PAGE, OFFSET], &[2]),
            form(BitmapPalette, "palette bmp", &[], &[0]),
            form(Layer2, "screen l2", PIXELS_AND_PALETTE, &[0, 2, 4]),
            form(LoRes, "screen lr", PIXELS_AND_PALETTE, &[0, 2, 4]),
            form(Layer2Wide, "screen l2_320", PIXELS_AND_PALETTE, &[0, 2, 4]),
            form(Layer2Fine, "screen l2_640", PIXELS_AND_PALETTE, &[0, 2, 4]),
            form(BitmapScreen, "screen bmp", &[flag("with palette"), ("palette offset", -1..=15)], &[0, 1, 2]),
            form(Ula, "screen scr", &[], &[0]),
            form(HiColour, "screen shc", &[], &[0]),
            form(HiRes, "screen shr", &[("ink", 0..=7)], &[0, 1]),
            form(Tiles, "screen tile", &[byte("register 0x6B"), byte("register 0x6C"), byte("register 0x6E"), byte("register 0x6F"), flag("with bank 5")], &[4, 5]),
            form(Copper, "copper", &[PAGE, OFFSET], &[2]),
            form(Bank, "bank", &[BANK], &[1]),
            form(Auto, "auto", &[BANK, BANK], &[0, 1, 2]),
            form(Close, "close", &[], &[0]),
        ]
    };
}
