//! Parses expressions by precedence, folding as it goes.

use std::ops::Range;

use super::Assembler;
use super::passes::Question;
use crate::diagnostic::Severity;
use crate::dialect::{Dialect, Precedence, Rules};
use crate::expression::Operator::{self, *};
use crate::expression::{Arithmetic, Node, Value};
use crate::isa::letters;
use crate::limits;
use crate::object::{Part, Radix, Report, SymbolKind};
use crate::syntax::{Cursor, Parsed, literal, mistake};

pub(super) struct Parser {
    /// The dialect's own, except while an expression is read again as another would read it.
    rules: &'static Rules,
    depth: u32,
    /// The expression has an operator on which dialects can disagree.
    contested: bool,
    /// It has a `not`, on which alone sjasmplus can.
    has_not: bool,
    /// It has something that pasmo rejects.
    beyond_pasmo: bool,
    /// The two sides and the result of the last operator, if that is a comparison.
    pub compared: Option<[Value; 3]>,
}

impl Parser {
    pub fn new(rules: &'static Rules) -> Self {
        Self {
            rules,
            depth: 0,
            contested: false,
            has_not: false,
            beyond_pasmo: false,
            compared: None,
        }
    }
}

#[derive(Clone, Copy)]
enum Prefix {
    Plus,
    Minus,
    Complement,
    Not,
    High,
    Low,
    Word,
    Absolute,
}

/// How tightly an operator binds.
type Level = u8;
const LOOSEST: Level = 0;
const TIGHTEST: Level = 20;

fn level_of(operator: Operator, precedence: Precedence) -> Level {
    let (in_c, in_pasmo) = match operator {
        Multiply | Divide | Remainder => (12, 9),
        Add | Subtract => (11, 8),
        ShiftLeft | ShiftRight | ShiftRightUnsigned => (10, 9),
        Minimum | Maximum => (9, 7),
        Less | LessOrEqual | Greater | GreaterOrEqual => (8, 7),
        Equal | NotEqual => (7, 7),
        And => (6, 5),
        Xor => (5, 4),
        Or => (4, 4),
        LogicalAnd => (3, 3),
        LogicalOr | When | Unless => (2, 2),
    };
    if precedence == Precedence::C {
        in_c
    } else {
        in_pasmo
    }
}

fn level_of_prefix(prefix: Prefix, precedence: Precedence) -> Level {
    match (precedence, prefix) {
        (Precedence::C, _) => TIGHTEST,
        (_, Prefix::High | Prefix::Low) => 1,
        _ => 6,
    }
}

/// Rules out nearly every name by its first three letters.
fn could_be_function(word: &[u8]) -> bool {
    let start = word.get(..3).map(letters);
    matches!(
        start.as_ref(),
        Some(
            b"hig"
                | b"ban"
                | b"far"
                | b"low"
                | b"not"
                | b"abs"
                | b"u16"
                | b"nor"
                | b"nul"
                | b"def"
                | b"exi"
                | b"siz"
                | b"tst"
                | b"pai"
        )
    )
}

/// The binary operator at the cursor, and its length.
#[inline(always)]
fn infix(cursor: &Cursor) -> Option<(Operator, usize)> {
    if matches!(cursor.peek(), 0 | b',' | b')') {
        None
    } else {
        spelled_infix(cursor)
    }
}

fn spelled_infix(cursor: &Cursor) -> Option<(Operator, usize)> {
    Some(match cursor.rest() {
        [b'+', ..] => (Add, 1),
        [b'-', ..] => (Subtract, 1),
        [b'*', ..] => (Multiply, 1),
        [b'/', ..] => (Divide, 1),
        [b'%', ..] => (Remainder, 1),
        [b'<', b'<', ..] => (ShiftLeft, 2),
        [b'>', b'>', b'>', ..] => (ShiftRightUnsigned, 3),
        [b'>', b'>', ..] => (ShiftRight, 2),
        [b'<', b'?', ..] => (Minimum, 2),
        [b'>', b'?', ..] => (Maximum, 2),
        [b'<', b'=', ..] => (LessOrEqual, 2),
        [b'>', b'=', ..] => (GreaterOrEqual, 2),
        [b'<', b'>', ..] | [b'!', b'=', ..] => (NotEqual, 2),
        [b'<', ..] => (Less, 1),
        [b'>', ..] => (Greater, 1),
        [b'=', b'=', ..] => (Equal, 2),
        [b'=', ..] => (Equal, 1),
        [b'&', b'&', ..] => (LogicalAnd, 2),
        [b'&', ..] => (And, 1),
        [b'|', b'|', ..] => (LogicalOr, 2),
        [b'|', ..] => (Or, 1),
        [b'^', ..] => (Xor, 1),
        _ => {
            let word = cursor.peek_word();
            let operator = match &letters(word) {
                b"mod" => Remainder,
                b"shl" => ShiftLeft,
                b"shr" => ShiftRight,
                b"and" => And,
                b"xor" => Xor,
                b"or\0" => Or,
                b"eq\0" => Equal,
                b"ne\0" => NotEqual,
                b"lt\0" => Less,
                b"le\0" => LessOrEqual,
                b"gt\0" => Greater,
                b"ge\0" => GreaterOrEqual,
                _ => return None,
            };
            (operator, word.len())
        }
    })
}

impl Assembler<'_> {
    pub(super) fn expression(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let at = cursor.at;
        self.parser = Parser::new(self.rules);
        let value = self.conditional(cursor)?;
        if self.parser.contested && self.minds_others() {
            let compared = self.parser.compared;
            let mut start = *cursor;
            start.at = at;
            self.compare_with_others(value, start, cursor.since(at));
            self.parser.compared = compared;
        }
        Ok(value)
    }

    /// Has the linker warn if another assembler would find a different value.
    #[inline(never)]
    fn compare_with_others(&mut self, ours: Value, start: Cursor, at: Range<usize>) {
        let has_not = self.parser.has_not;
        for other in Dialect::OTHERS
            .into_iter()
            .filter(|&other| has_not || other == Dialect::Pasmo)
        {
            self.parser = Parser::new(other.rules());
            let mut again = start;
            let theirs = self.conditional(&mut again);
            let rejected =
                again.taken != at.end || other == Dialect::Pasmo && self.parser.beyond_pasmo;
            self.parser = Parser::new(self.rules);
            let Some(theirs) = theirs.ok().filter(|theirs| !rejected && *theirs != ours) else {
                continue;
            };
            let [ours, theirs] =
                [ours, theirs].map(|value| self.apply(And, value, Value::number(0xFFFF)));
            let same = self.apply(Equal, ours, theirs);
            if same.as_number().is_none_or(|same| same == 0) {
                self.reader.work += limits::DEAR_STATEMENT;
                let parts = vec![
                    Part::Text("this is ".into()),
                    Part::Number(ours, Radix::Hexadecimal),
                    Part::Text(format!(", but {} would make it ", other.rules().name)),
                    Part::Number(theirs, Radix::Hexadecimal),
                ];
                let (help, span) = (Some(other.advice()), self.span(at.clone()));
                self.unit.reports.push(Report {
                    unless: same,
                    severity: Severity::Warning,
                    parts,
                    help,
                    span,
                });
            }
        }
    }

    pub(super) fn apply(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        self.apply_in(self.parser.rules.arithmetic, operator, left, right)
    }

    pub(super) fn apply_in(
        &mut self,
        arithmetic: Arithmetic,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Value {
        match operator.fold(arithmetic, left, right) {
            Some(value) => value,
            None => self.node(Node::Apply(operator, arithmetic, left, right)),
        }
    }

    fn conditional(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let condition = self.binary(cursor, LOOSEST)?;
        if cursor.peek() != b'?' {
            return Ok(condition);
        }
        cursor.advance(1);
        let when = self.nested(cursor, Self::conditional)?;
        cursor.expect(b':')?;
        let unless = self.nested(cursor, Self::conditional)?;
        let (when, unless) = (
            self.apply(When, condition, when),
            self.apply(Unless, condition, unless),
        );
        Ok(self.apply(Add, when, unless))
    }

    fn nested(
        &mut self,
        cursor: &mut Cursor,
        parse: impl FnOnce(&mut Self, &mut Cursor) -> Parsed<Value>,
    ) -> Parsed<Value> {
        if self.parser.depth >= limits::BRACKETS {
            let message = format!(
                "this expression nests deeper than the limit of {}",
                limits::BRACKETS
            );
            return Err(mistake(cursor.at..cursor.at + 1, message));
        }
        self.parser.depth += 1;
        let value = parse(self, cursor)?;
        self.parser.depth -= 1;
        Ok(value)
    }

    /// Operands joined by operators that bind tighter than `floor`.
    fn binary(&mut self, cursor: &mut Cursor, floor: Level) -> Parsed<Value> {
        let mut left = self.operand(cursor, floor)?;
        while let Some((operator, length)) = infix(cursor) {
            let level = level_of(operator, self.parser.rules.precedence);
            if level <= floor {
                break;
            }
            if !matches!(operator, Add | Subtract | Multiply) {
                self.parser.contested = true;
                let written = &cursor.rest()[..length];
                self.parser.beyond_pasmo |=
                    matches!(written, b"==" | b"^" | b">>>" | b"<?" | b">?" | b"<>");
            }
            cursor.advance(length);
            let mut right = self.binary(cursor, level)?;
            if self.parser.rules.short_shift_counts
                && matches!(operator, ShiftLeft | ShiftRight | ShiftRightUnsigned)
            {
                right = self.apply(And, right, Value::number(31));
            }
            let result = self.apply(operator, left, right);
            self.parser.compared = operator.compares().then_some([left, right, result]);
            left = result;
        }
        Ok(left)
    }

    fn operand(&mut self, cursor: &mut Cursor, floor: Level) -> Parsed<Value> {
        let prefix = match cursor.peek() {
            b'+' => Prefix::Plus,
            b'-' => Prefix::Minus,
            b'~' => Prefix::Complement,
            b'!' => Prefix::Not,
            opening @ (b'(' | b'[') => {
                cursor.advance(1);
                let value = self.nested(cursor, Self::conditional)?;
                return cursor
                    .expect(if opening == b'(' { b')' } else { b']' })
                    .map(|()| value);
            }
            b'"' | b'\'' => return self.characters(cursor),
            b'$' if !cursor.ahead(1).is_ascii_hexdigit() => return self.dollar(cursor),
            b'{' if !self.rules.classic => return self.nested(cursor, Self::peek_memory),
            b'0'..=b'9' => return self.number_or_label(cursor),
            // An old way to say that the name which follows is not an operator.
            b'?' if self.rules.forgiving => {
                cursor.advance(1);
                let (start, name) = (cursor.at, cursor.name("a name")?);
                let symbol = self.symbol(name);
                return Ok(self.reference(symbol, cursor.since(start)));
            }
            b'$' | b'#' | b'&' | b'%' => return literal::number(cursor).map(Value::number),
            _ => return self.named(cursor, floor),
        };
        cursor.advance(1);
        self.prefixed(prefix, cursor, floor)
    }

    fn prefixed(&mut self, prefix: Prefix, cursor: &mut Cursor, floor: Level) -> Parsed<Value> {
        let level = level_of_prefix(prefix, self.parser.rules.precedence);
        self.parser.contested = true;
        self.parser.beyond_pasmo |= level < floor;
        let value = self.nested(cursor, |this, cursor| this.binary(cursor, level.max(floor)))?;
        let mask = |this: &mut Self, value, mask| this.apply(And, value, Value::number(mask));
        Ok(match prefix {
            Prefix::Plus => value,
            Prefix::Minus => self.apply(Subtract, Value::ZERO, value),
            Prefix::Complement => self.apply(Xor, value, Value::number(-1)),
            Prefix::Not => self.apply(Equal, value, Value::ZERO),
            Prefix::Low => mask(self, value, 0xFF),
            Prefix::Word => mask(self, value, 0xFFFF),
            Prefix::High => {
                let shifted = self.apply(ShiftRight, value, Value::number(8));
                mask(self, shifted, 0xFF)
            }
            Prefix::Absolute => {
                let negated = self.apply(Subtract, Value::ZERO, value);
                self.apply(Maximum, value, negated)
            }
        })
    }

    pub(super) fn truth(&self, holds: bool) -> Value {
        Value::number(self.rules.arithmetic.wrap(-i32::from(holds)))
    }

    /// A symbol, or an operator or function that is written as a word.
    fn named(&mut self, cursor: &mut Cursor, floor: Level) -> Parsed<Value> {
        let start = cursor.at;
        let word = cursor.word();
        if word.is_empty() {
            return Err(cursor.expected("a value"));
        }
        let at = cursor.since(start);
        if could_be_function(word)
            && let Some(value) = self.function(word, cursor, floor)
        {
            return value;
        }
        let symbol = self.symbol(word);
        Ok(self.reference(symbol, at))
    }

    #[inline(never)]
    fn function(
        &mut self,
        word: &[u8],
        cursor: &mut Cursor,
        floor: Level,
    ) -> Option<Parsed<Value>> {
        let mut lower = [0; "tstates_max".len()];
        let name = lower.get_mut(..word.len())?;
        name.copy_from_slice(word);
        name.make_ascii_lowercase();
        let name = &*name;
        let extended = !self.rules.classic;
        self.parser.beyond_pasmo |= matches!(
            name,
            b"abs" | b"u16" | b"norel" | b"exist" | b"sizeof" | b"pair"
        );
        let prefix = match name {
            b"high" => Prefix::High,
            b"low" => Prefix::Low,
            b"not" if self.parser.rules.logical_not => Prefix::Not,
            b"not" => Prefix::Complement,
            b"abs" if extended => Prefix::Absolute,
            b"u16" if extended => Prefix::Word,
            b"norel" if extended => Prefix::Plus,
            b"nul" if !self.rules.logical_not && !self.is_defined(word) => {
                return Some(Ok(self.truth(cursor.take_rest().is_empty())));
            }
            b"defined" | b"exist" | b"sizeof"
                if cursor.peek() == b'(' || !cursor.peek_word().is_empty() =>
            {
                return (infix(cursor).is_none()).then(|| self.about_name(name, cursor));
            }
            b"tstates" | b"tstates_max" if cursor.peek() == b'(' => {
                self.parser.beyond_pasmo = true;
                return Some(self.tstates(name == b"tstates_max", cursor));
            }
            b"bank" if cursor.peek() == b'(' => return Some(self.nested(cursor, Self::bank_of)),
            b"far" if cursor.peek() == b'(' => return Some(self.nested(cursor, Self::far)),
            b"pair" if cursor.peek() == b'(' => return Some(self.nested(cursor, Self::pair)),
            _ => return None,
        };
        // These words are reserved only where an operand follows, and could not be a name's sum.
        let is_name = match cursor.peek() {
            0 | b',' | b')' | b']' => true,
            b'+' | b'-' | b'&' | b'%' => self.is_defined(word),
            _ => infix(cursor).is_some(),
        };
        self.parser.has_not |= name == b"not";
        (!is_name).then(|| self.prefixed(prefix, cursor, floor))
    }

    pub(super) fn is_defined(&mut self, word: &[u8]) -> bool {
        let symbol = self.symbol(word);
        self.names
            .visible(symbol)
            .is_some_and(|found| self.names.symbols[found as usize].kind != SymbolKind::Undefined)
    }

    /// `defined`, `exist` or `sizeof`.
    fn about_name(&mut self, function: &[u8], cursor: &mut Cursor) -> Parsed<Value> {
        let bracketed = cursor.eat(b'(');
        let start = cursor.at;
        let name = cursor.name("a name")?;
        let (symbol, at) = (self.symbol(name), cursor.since(start));
        if bracketed {
            cursor.expect(b')')?;
        }
        let holds = match function {
            b"sizeof" => return Ok(self.size_of(symbol, at)),
            b"exist" => self.foresee(symbol, Question::Defined),
            _ => self.is_defined(name),
        };
        Ok(self.truth(holds))
    }

    fn bank_of(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        cursor.expect(b'(')?;
        let start = cursor.at;
        let has_pages = (self.devices.current.as_ref()).is_some_and(|it| it.paging.pages >= 8);
        let value = if has_pages && !self.output.has_named_sections {
            let symbol = self.symbol(cursor.name("a label")?);
            self.locate_labels();
            self.whereabouts_of(
                symbol,
                super::memory::Whereabouts::Page,
                cursor.since(start),
            )
        } else {
            let address = self.conditional(cursor)?;
            self.node(Node::Bank(address))
        };
        cursor.expect(b')').map(|()| value)
    }

    /// The same address, but one that the linker cannot trace to a bank and so does not warn of.
    fn far(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        cursor.expect(b'(')?;
        let address = self.conditional(cursor)?;
        cursor.expect(b')')?;
        Ok(self.node(Node::Apply(Or, self.rules.arithmetic, address, Value::ZERO)))
    }

    fn pair(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        cursor.expect(b'(')?;
        let high = self.conditional(cursor)?;
        cursor.expect(b',')?;
        let low = self.conditional(cursor)?;
        cursor.expect(b')')?;
        let [high, low] = [high, low].map(|half| self.apply(And, half, Value::number(0xFF)));
        let high = self.apply(ShiftLeft, high, Value::number(8));
        Ok(self.apply(Or, high, low))
    }

    /// `{address}` or `{b address}`: what the source has put in memory there.
    #[inline(never)]
    fn peek_memory(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let start = cursor.at;
        cursor.advance(1);
        let width = if cursor.eat_word("b") { 1 } else { 2 };
        let address = self.conditional(cursor)?;
        cursor.expect(b'}')?;
        let address = self.number_now(address, cursor.since(start))?;
        self.read_memory(address, width, cursor.since(start))
    }

    /// A number, or a numbered label such as `1_b`.
    fn number_or_label(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let start = *cursor;
        let number = literal::number(cursor);
        let written = &start.text[start.at..cursor.taken.max(start.at)];
        if let [digits @ .., b'_', direction @ (b'b' | b'B' | b'f' | b'F')] = written
            && let Some(value) = self.numbered_label(digits, *direction, cursor.since(start.at))
        {
            return Ok(value);
        }
        // sjasmplus drops a fraction, for the sake of numbers that a script has printed.
        if self.rules.forgiving && cursor.peek() == b'.' && cursor.ahead(1).is_ascii_digit() {
            cursor.word();
        }
        number.map(Value::number)
    }

    pub(super) fn numbered_label(
        &mut self,
        digits: &[u8],
        direction: u8,
        at: Range<usize>,
    ) -> Option<Value> {
        let number = std::str::from_utf8(digits).ok()?.parse().ok()?;
        let forwards = direction.eq_ignore_ascii_case(&b'f');
        if self.rules.classic
            || !forwards && !self.has_numbered(number) && self.rules.warns_of_others
        {
            return None;
        }
        let symbol = self.numbered_symbol(number, forwards);
        Some(self.reference(symbol, at))
    }

    /// Up to four characters as a number, the first one highest.
    fn characters(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let start = cursor.at;
        let bytes = self.string(cursor)?;
        if !(1..=4).contains(&bytes.len()) {
            let message = format!(
                "a string used as a number needs 1 to 4 bytes, and this has {}",
                bytes.len()
            );
            // sjasmplus keeps the last four.
            if !self.rules.forgiving {
                return Err(mistake(cursor.since(start), message));
            }
            self.warn(mistake(cursor.since(start), message));
        }
        self.parser.beyond_pasmo |= bytes.len() > 1;
        Ok(Value::number(
            bytes
                .iter()
                .fold(0, |sum, &byte| sum << 8 | i32::from(byte)),
        ))
    }
}
