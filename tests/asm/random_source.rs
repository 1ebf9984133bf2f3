//! Seeded programs in pasmo's language.

use fastrand::Rng;

const LABELS: usize = 12;
const CONSTANTS: usize = 6;

/// pasmo's operators from the loosest to the tightest, and whether they come before one operand.
const LEVELS: [(&[&str], bool); 9] = [
    (&["high", "LOW"], true),
    (&["||"], false),
    (&["&&"], false),
    (&["or", "|", "XOR"], false),
    (&["and", "&"], false),
    (&["not", "~", "!", "-", "+"], true),
    (
        &[
            "=", "!=", "<", ">", "<=", ">=", "eq", "ne", "lt", "le", "gt", "ge",
        ],
        false,
    ),
    (&["+", "-"], false),
    (&["*", "/", "mod", "%", "shl", "shr", "<<", ">>"], false),
];

pub struct Author {
    random: Rng,
    /// The names that an expression may use.
    names: Vec<String>,
}

impl Author {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Rng::with_seed(seed),
            names: vec!["$".into()],
        }
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.random.usize(..choices.len())]
    }

    fn number(&mut self) -> String {
        let value = if self.random.bool() {
            self.random.u16(..20)
        } else {
            self.random.u16(..)
        };
        match self.random.u8(..11) {
            0 => format!("${value:X}"),
            1 => format!("#{value:04x}"),
            2 => format!("&H{value:X}"),
            3 => format!("0x{value:x}"),
            4 => format!("0{value:X}h"),
            5 => format!("%{value:b}"),
            6 => format!("{value:b}b"),
            7 => format!("{value:o}q"),
            8 => format!("'{}'", self.random.alphanumeric()),
            _ => format!("{value:03}"),
        }
    }

    pub fn expression(&mut self, depth: u8) -> String {
        let first = self.level(0, depth);
        if depth > 0 && self.random.u8(..12) == 0 {
            return format!(
                "{first} ? {} : {}",
                self.expression(depth - 1),
                self.expression(depth - 1)
            );
        }
        first
    }

    fn level(&mut self, level: usize, depth: u8) -> String {
        let Some(&(operators, is_prefix)) = LEVELS.get(level) else {
            return match self.random.u8(..6) {
                0 if depth > 0 => format!("({})", self.expression(depth - 1)),
                1 | 2 => self.random.choice(&self.names).unwrap().clone(),
                _ => self.number(),
            };
        };
        // Logical operators and comparisons leave little of a value, so they are rarer.
        let rarity = [12, 30, 30, 7, 7, 8, 15, 3, 3][level];
        if self.random.u8(..rarity) > 0 {
            return self.level(level + 1, depth);
        }
        let operator = self.pick(operators);
        if is_prefix {
            return format!("{operator} {}", self.level(level, depth));
        }
        let (left, right) = (self.level(level, depth), self.level(level + 1, depth));
        if ["/", "mod", "%"].contains(&operator) {
            format!("{left} {operator} ({right} | 1)")
        } else {
            format!("{left} {operator} {right}")
        }
    }

    fn instruction(&mut self) -> String {
        let register = self.pick(&["a", "B", "c", "d", "E", "h", "l"]);
        let pair = self.pick(&["bc", "DE", "hl", "sp", "ix", "IY"]);
        let condition = self.pick(&["", "nz,", "Z,", "nc,", "c,", "po,", "pe,", "p,", "m,"]);
        let indexed = format!(
            "({}{}{})",
            self.pick(&["ix", "iy"]),
            self.pick(&["+", "-"]),
            self.random.u8(..128)
        );
        let value = format!("0 + ({})", self.expression(1));
        match self.random.u8(..12) {
            0 => format!("ld {register}, {value}"),
            1 => format!("LD {pair}, {value}"),
            2 => format!("ld {pair}, ({value})"),
            3 => format!("ld [{value}], a"),
            4 => format!("ld {indexed}, {value}"),
            5 => format!("{} {condition} {value}", self.pick(&["jp", "call"])),
            6 => format!(
                "{} $ + 129 - {}",
                self.pick(&["jr", "djnz", "jr nc,"]),
                self.random.u8(..)
            ),
            7 => format!(
                "{} {value}",
                self.pick(&["add a,", "sbc a,", "sub", "and", "cp"])
            ),
            8 => format!(
                "{} ({value}) & 7, {indexed}",
                self.pick(&["bit", "res", "set"])
            ),
            9 => format!("{} {register}", self.pick(&["inc", "rlc", "sll", "xor"])),
            10 => format!("dw {}, {}", self.expression(2), self.expression(2)),
            _ => format!(
                "defb {}, \"{}\", 'it''s'",
                self.expression(1),
                self.pick(&["", "a;b", "\\n\\x41\\101\\e\\\"", "\\\\"])
            ),
        }
    }

    /// An expression of what is known on pasmo's first pass.
    fn known(&mut self) -> String {
        let all = std::mem::replace(&mut self.names, vec!["count".into(), "$".into()]);
        let expression = self.expression(1);
        self.names = all;
        expression
    }

    fn block(&mut self, depth: u8) -> String {
        (0..self.random.u8(1..4))
            .map(|_| self.statement(depth))
            .collect()
    }

    fn statement(&mut self, depth: u8) -> String {
        let indent = self.pick(&["\t", "  ", ""]);
        match self.random.u8(..if depth == 0 { 9 } else { 14 }) {
            0 => format!("count defl {}\n", self.known()),
            1 => format!("{indent}ds ({}) & 3, {}\n", self.known(), self.number()),
            2 => format!(
                "{indent}twice {}, {}\n",
                self.expression(0),
                self.pick(&["", "b", "ixh", "(hl)"])
            ),
            9 | 10 => format!(
                " if ({}) & 1\n{} else\n{} endif\n",
                self.known(),
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            11 => format!(
                " rept {}, turn, 5, 3\n db turn\n{} endm\n",
                self.random.u8(..3),
                self.block(depth - 1)
            ),
            12 => format!(
                " irp item{depth}, 1, {}\n dw item{depth}\n{} endm\n",
                self.expression(0),
                self.block(depth - 1)
            ),
            13 => format!(
                " proc\n local here\n dw here\n{}here: endp\n",
                self.block(depth - 1)
            ),
            _ => format!("{indent}{} ; don't\n", self.instruction()),
        }
    }

    pub fn program(&mut self) -> String {
        let mut source = format!(" org {}\ncount defl 0\n", self.random.u16(200..40_000));
        source += "twice macro value, register\n local again\nagain: dw (value), again\n if not nul register\n inc register\n endif\n endm\n";
        self.names
            .extend((0..LABELS).map(|label| format!("label{label}")));
        for constant in 0..CONSTANTS {
            source += &format!("constant{constant} equ {}\n", self.expression(1));
            self.names.push(format!("constant{constant}"));
        }
        for label in 0..LABELS {
            source += &format!("label{label}{}\n{}", self.pick(&[":", ""]), self.block(2));
            if self.random.u8(..8) == 0 {
                source += &format!(" org $ + 20 - {}\n", self.random.u8(..30));
            }
        }
        source
    }
}
