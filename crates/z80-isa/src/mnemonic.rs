//! The names of the instructions, and what each does.

use crate::InstructionSet;

macro_rules! mnemonics {
    ($($set:ident { $($variant:ident $name:literal $summary:literal)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Mnemonic {
            $($($variant,)*)*
        }

        /// In the order of the variants.
        const MNEMONICS: &[(Mnemonic, &str, &str, InstructionSet)] =
            &[$($((Mnemonic::$variant, $name, $summary, InstructionSet::$set),)*)*];

        impl Mnemonic {
            /// The mnemonic with this usual name, in lower case.
            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($($name => Some(Self::$variant),)*)*
                    _ => None,
                }
            }
        }
    };
}

mnemonics! {
    Z80 {
        Ld "ld" "Load"
        Push "push" "Push on the stack"
        Pop "pop" "Pop from the stack"
        Ex "ex" "Exchange"
        Exx "exx" "Exchange bc, de and hl with their alternates"
        Ldi "ldi" "Copy (hl) to (de), step both up, and count bc down"
        Ldd "ldd" "Copy (hl) to (de), step both down, and count bc down"
        Ldir "ldir" "Copy bc bytes from (hl) to (de), upwards"
        Lddr "lddr" "Copy bc bytes from (hl) to (de), downwards"
        Cpi "cpi" "Compare a with (hl), step hl up, and count bc down"
        Cpd "cpd" "Compare a with (hl), step hl down, and count bc down"
        Cpir "cpir" "Search bc bytes from (hl) upwards for a"
        Cpdr "cpdr" "Search bc bytes from (hl) downwards for a"
        Add "add" "Add"
        Adc "adc" "Add with carry"
        Sub "sub" "Subtract from a"
        Sbc "sbc" "Subtract with carry"
        And "and" "Bitwise AND with a"
        Xor "xor" "Bitwise exclusive OR with a"
        Or "or" "Bitwise OR with a"
        Cp "cp" "Compare with a"
        Inc "inc" "Add one"
        Dec "dec" "Subtract one"
        Daa "daa" "Correct a after arithmetic on decimal digits"
        Cpl "cpl" "Invert the bits of a"
        Neg "neg" "Negate a"
        Scf "scf" "Set the carry flag"
        Ccf "ccf" "Invert the carry flag"
        Rlca "rlca" "Rotate a left"
        Rrca "rrca" "Rotate a right"
        Rla "rla" "Rotate a left through the carry"
        Rra "rra" "Rotate a right through the carry"
        Rlc "rlc" "Rotate left"
        Rrc "rrc" "Rotate right"
        Rl "rl" "Rotate left through the carry"
        Rr "rr" "Rotate right through the carry"
        Sla "sla" "Shift left"
        Sra "sra" "Shift right, keeping the sign"
        Sll "sll" "Shift left, bringing in a 1"
        Srl "srl" "Shift right, bringing in a 0"
        Rld "rld" "Rotate four bits left through (hl) and the low half of a"
        Rrd "rrd" "Rotate four bits right through (hl) and the low half of a"
        Bit "bit" "Test a bit"
        Res "res" "Clear a bit"
        Set "set" "Set a bit"
        Jp "jp" "Jump"
        Jr "jr" "Jump a short way"
        Djnz "djnz" "Count b down, and jump unless it is zero"
        Call "call" "Call a routine"
        Rst "rst" "Call one of eight fixed addresses"
        Ret "ret" "Return"
        Reti "reti" "Return from an interrupt"
        Retn "retn" "Return from a non-maskable interrupt"
        Nop "nop" "Do nothing"
        Halt "halt" "Wait for an interrupt"
        Di "di" "Disable interrupts"
        Ei "ei" "Enable interrupts"
        Im "im" "Set the interrupt mode"
        In "in" "Read a port"
        Out "out" "Write to a port"
        Ini "ini" "Read port bc into (hl), step hl up, and count b down"
        Ind "ind" "Read port bc into (hl), step hl down, and count b down"
        Inir "inir" "Read b bytes from port bc into (hl), upwards"
        Indr "indr" "Read b bytes from port bc into (hl), downwards"
        Outi "outi" "Count b down, write (hl) to port bc, and step hl up"
        Outd "outd" "Count b down, write (hl) to port bc, and step hl down"
        Otir "otir" "Write b bytes from (hl) to port bc, upwards"
        Otdr "otdr" "Write b bytes from (hl) to port bc, downwards"
        Jmp "jmp" "Jump with `jr` when that reaches, and otherwise with `jp`"
        Exa "exa" "Exchange af with its alternate"
        Exd "exd" "Exchange de and hl"
        Inf "inf" "Read port bc and only set the flags"
    }
    Z80N {
        Swapnib "swapnib" "Exchange the halves of a"
        Mirror "mirror" "Reverse the bits of a"
        Test "test" "Set the flags as `and` does, keeping a"
        Bsla "bsla" "Shift de left by b"
        Bsra "bsra" "Shift de right by b, keeping the sign"
        Bsrl "bsrl" "Shift de right by b, bringing in 0s"
        Bsrf "bsrf" "Shift de right by b, bringing in 1s"
        Brlc "brlc" "Rotate de left by b"
        Mul "mul" "Multiply d by e, into de"
        Outinb "outinb" "Write (hl) to port bc, and step hl up"
        Nextreg "nextreg" "Write to one of the Next's registers"
        Pixeldn "pixeldn" "Move the screen address in hl one line down"
        Pixelad "pixelad" "Put in hl the screen address of row d, column e"
        Setae "setae" "Put in a the mask of the pixel in column e"
        Ldix "ldix" "As `ldi`, but skip a byte that equals a"
        Ldws "ldws" "Copy (hl) to (de), then add one to l and d"
        Lddx "lddx" "As `ldix`, but step hl down"
        Ldirx "ldirx" "Repeat `ldix` until bc is zero"
        Ldpirx "ldpirx" "As `ldirx`, from the eight bytes at hl over and over"
        Lddrx "lddrx" "Repeat `lddx` until bc is zero"
    }
    CSpect {
        Exit "exit" "Close CSpect"
        Break "break" "Enter CSpect's debugger"
        Setbrk "setbrk" "Set a breakpoint in CSpect"
        Clrbrk "clrbrk" "Clear a breakpoint in CSpect"
    }
}

impl Mnemonic {
    /// Every spelling for the Z80, and whether it is Zilog's own or `sll`: those that every
    /// assembler reserves.
    pub fn all() -> impl Iterator<Item = (&'static str, Self, bool)> {
        let is_standard = |it| !matches!(it, Self::Jmp | Self::Exa | Self::Exd | Self::Inf);
        (MNEMONICS.iter().filter(|row| row.3 == InstructionSet::Z80))
            .map(move |&(mnemonic, name, ..)| (name, mnemonic, is_standard(mnemonic)))
            .chain([("sli", Self::Sll, false), ("sl1", Self::Sll, false)])
    }

    /// The mnemonics that the Next and CSpect add, each with the first set that has it.
    pub fn next() -> impl Iterator<Item = (&'static str, Self, InstructionSet)> {
        (MNEMONICS.iter().filter(|row| row.3 != InstructionSet::Z80))
            .map(|&(mnemonic, name, _, set)| (name, mnemonic, set))
    }

    pub fn name(self) -> &'static str {
        MNEMONICS[self as usize].1
    }

    /// What it does, in a few words.
    pub fn summary(self) -> &'static str {
        MNEMONICS[self as usize].2
    }

    /// Whether it takes the address of code, or returns.
    #[inline]
    pub fn branches(self) -> bool {
        self.takes_condition() || self == Self::Djnz
    }

    #[inline]
    pub fn takes_condition(self) -> bool {
        matches!(
            self,
            Self::Jp | Self::Jr | Self::Jmp | Self::Call | Self::Ret
        )
    }

    /// Whether it works on `a` although Zilog's spelling does not name it, as in `sub b`.
    #[inline]
    pub fn accumulator_is_optional(self) -> bool {
        matches!(
            self,
            Self::Sub | Self::And | Self::Xor | Self::Or | Self::Cp
        )
    }
}
