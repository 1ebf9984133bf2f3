//! Parses expressions by precedence climbing, and folds them as it goes.

use std::ops::Range;

use nom::character::complete::char;
use nom::multi::many1_count;

use super::Operator::{self, *};
use super::environment::{Environment, Point, Query, Whereabouts};
use super::operators::{
    LOOSEST, Level, Prefix, could_be_function, infix, level_of, level_of_prefix,
};
use super::{Node, Value};
use crate::dialect::Rules;
use crate::limits;
use crate::syntax::{Cursor, Parsed, literal, mistake};

/// What an expression has in it, for comparing dialects and explaining assertions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    /// An operator on which dialects can disagree.
    pub contested: bool,
    /// A `not`, on which alone sjasmplus can.
    pub has_not: bool,
    /// Something that pasmo rejects.
    pub beyond_pasmo: bool,
    /// The two sides and the result of the last operator, if that is a comparison.
    pub compared: Option<[Value; 3]>,
}

pub(crate) struct Parser<'e, E> {
    environment: &'e mut E,
    /// Those that give operators their meaning. Words and literals follow the cursor's, so that
    /// the same text can be worked out as another dialect would.
    rules: &'static Rules,
    depth: u32,
    features: &'e mut Features,
}

impl<'e, E: Environment> Parser<'e, E> {
    #[inline(always)]
    pub fn new(environment: &'e mut E, rules: &'static Rules, features: &'e mut Features) -> Self {
        Self {
            environment,
            rules,
            depth: 0,
            features,
        }
    }

    #[inline(always)]
    pub fn expression(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let value = self.binary(cursor, LOOSEST)?;
        if cursor.peek() == b'?' {
            self.conditional(value, cursor)
        } else {
            Ok(value)
        }
    }

    fn apply(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        self.environment
            .apply_in(self.rules.arithmetic, operator, left, right)
    }

    fn mask(&mut self, value: Value, mask: i32) -> Value {
        self.apply(And, value, Value::number(mask))
    }

    fn conditional(&mut self, condition: Value, cursor: &mut Cursor) -> Parsed<Value> {
        cursor.advance(1);
        let when = self.nested(cursor, Self::expression)?;
        cursor.expect(b':')?;
        let unless = self.nested(cursor, Self::expression)?;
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
        if self.depth >= limits::BRACKETS {
            let message = format!(
                "this expression nests deeper than the limit of {}",
                limits::BRACKETS
            );
            return Err(mistake(cursor.at..cursor.at + 1, message));
        }
        self.depth += 1;
        let value = parse(self, cursor)?;
        self.depth -= 1;
        Ok(value)
    }

    /// Operands joined by operators that bind tighter than `floor`.
    #[inline(always)]
    fn binary(&mut self, cursor: &mut Cursor, floor: Level) -> Parsed<Value> {
        let left = match cursor.peek() {
            b'0'..=b'9' => self.number_or_label(cursor)?,
            b'a'..=b'z' | b'A'..=b'Z' => self.named(cursor, floor)?,
            _ => self.signed(cursor, floor)?,
        };
        match infix(cursor) {
            Some(first) => self.operators(left, first, cursor, floor),
            None => Ok(left),
        }
    }

    fn operators(
        &mut self,
        mut left: Value,
        first: (Operator, usize),
        cursor: &mut Cursor,
        floor: Level,
    ) -> Parsed<Value> {
        let mut next = Some(first);
        while let Some((operator, length)) = next {
            let level = level_of(operator, self.rules.precedence);
            if level <= floor {
                break;
            }
            if !matches!(operator, Add | Subtract | Multiply) {
                self.features.contested = true;
                self.features.beyond_pasmo |= matches!(
                    &cursor.rest()[..length],
                    b"==" | b"^" | b">>>" | b"<?" | b">?" | b"<>"
                );
            }
            cursor.advance(length);
            let mut right = self.binary(cursor, level)?;
            if self.rules.short_shift_counts
                && matches!(operator, ShiftLeft | ShiftRight | ShiftRightUnsigned)
            {
                right = self.mask(right, 31);
            }
            let result = self.apply(operator, left, right);
            self.features.compared = operator.compares().then_some([left, right, result]);
            (left, next) = (result, infix(cursor));
        }
        Ok(left)
    }

    /// An operand that begins with neither a letter nor a digit.
    fn signed(&mut self, cursor: &mut Cursor, floor: Level) -> Parsed<Value> {
        let prefix = match cursor.peek() {
            b'+' => Prefix::Plus,
            b'-' => Prefix::Minus,
            b'~' => Prefix::Complement,
            b'!' => Prefix::Not,
            b'(' => return self.bracketed(b')', cursor),
            b'[' => return self.bracketed(b']', cursor),
            b'"' | b'\'' => return self.characters(cursor),
            b'$' if !cursor.ahead(1).is_ascii_hexdigit() => return self.dollars(cursor),
            b'{' if cursor.rules().extended_operators || E::ALWAYS_READS_MEMORY => {
                return self.nested(cursor, Self::memory);
            }
            b'?' if cursor.rules().question_mark_quotes_name => {
                cursor.advance(1);
                return self.environment.symbol(cursor.name("a name")?, cursor);
            }
            b'$' | b'#' | b'&' | b'%' => return literal::number(cursor).map(Value::number),
            _ if cursor.peek_word().is_empty() => return Err(cursor.expected("a value")),
            _ => return self.named(cursor, floor),
        };
        cursor.advance(1);
        self.prefixed(prefix, cursor, floor)
    }

    fn bracketed(&mut self, closing: u8, cursor: &mut Cursor) -> Parsed<Value> {
        cursor.advance(1);
        let value = self.nested(cursor, Self::expression)?;
        cursor.expect(closing).map(|()| value)
    }

    fn prefixed(&mut self, prefix: Prefix, cursor: &mut Cursor, floor: Level) -> Parsed<Value> {
        let level = level_of_prefix(prefix, self.rules.precedence);
        self.features.contested = true;
        self.features.beyond_pasmo |= level < floor;
        let value = self.nested(cursor, |this, cursor| this.binary(cursor, level.max(floor)))?;
        Ok(match prefix {
            Prefix::Plus => value,
            Prefix::Pinned => self.environment.pin(value),
            Prefix::Minus => self.apply(Subtract, Value::ZERO, value),
            Prefix::Complement => self.apply(Xor, value, Value::number(-1)),
            Prefix::Not => self.apply(Equal, value, Value::ZERO),
            Prefix::Low => self.mask(value, 0xFF),
            Prefix::Word => self.mask(value, 0xFFFF),
            Prefix::High => {
                let shifted = self.apply(ShiftRight, value, Value::number(8));
                self.mask(shifted, 0xFF)
            }
            Prefix::Absolute => {
                let negated = self.apply(Subtract, Value::ZERO, value);
                self.apply(Maximum, value, negated)
            }
        })
    }

    /// A symbol, or an operator or function that is written as a word.
    #[inline(always)]
    fn named(&mut self, cursor: &mut Cursor, floor: Level) -> Parsed<Value> {
        let name = cursor.placed_word();
        if could_be_function(name.word)
            && let Some(value) = self.function(name.word, cursor, floor)
        {
            return value;
        }
        self.environment.symbol(name, cursor)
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
        let (name, rules, called) = (&*name, cursor.rules(), cursor.peek() == b'(');
        self.features.beyond_pasmo |= matches!(
            name,
            b"abs" | b"u16" | b"norel" | b"exist" | b"sizeof" | b"pair"
        );
        let prefix = match name {
            b"high" => Prefix::High,
            b"low" => Prefix::Low,
            b"not" if self.rules.logical_not => Prefix::Not,
            b"not" => Prefix::Complement,
            b"abs" if rules.extended_operators => Prefix::Absolute,
            b"u16" if rules.extended_operators => Prefix::Word,
            b"norel" if rules.extended_operators => Prefix::Pinned,
            b"nul" if rules.nul_operator && !self.environment.is_defined(word) => {
                return Some(Ok(rules.arithmetic.truth(cursor.take_rest().is_empty())));
            }
            b"defined" | b"exist" | b"sizeof" if called || !cursor.peek_word().is_empty() => {
                return infix(cursor)
                    .is_none()
                    .then(|| self.about_name(name, cursor));
            }
            b"tstates" | b"tstates_max" if called => {
                return Some(self.tstates(name == b"tstates_max", cursor));
            }
            b"bank" if called => return Some(self.nested(cursor, Self::bank)),
            b"pair" if called => return Some(self.nested(cursor, Self::pair)),
            b"far" if called => return Some(self.nested(cursor, Self::far)),
            _ => return None,
        };
        // These words are reserved only where an operand follows, and could not be a name's sum.
        let is_name = match cursor.peek() {
            0 | b',' | b')' | b']' => true,
            b'+' | b'-' | b'&' | b'%' => self.environment.is_defined(word),
            _ => infix(cursor).is_some(),
        };
        self.features.has_not |= name == b"not";
        (!is_name).then(|| self.prefixed(prefix, cursor, floor))
    }

    /// `defined`, `exist` or `sizeof`.
    fn about_name(&mut self, function: &[u8], cursor: &mut Cursor) -> Parsed<Value> {
        let bracketed = cursor.eat(b'(');
        let name = cursor.name("a name")?;
        if bracketed {
            cursor.expect(b')')?;
        }
        let at = name.at.clone();
        let query = match function {
            b"sizeof" => Query::Size(name),
            b"exist" => Query::Exists(name),
            _ => Query::Defined(name),
        };
        self.environment.answer(query, at)
    }

    fn tstates(&mut self, taken: bool, cursor: &mut Cursor) -> Parsed<Value> {
        self.features.beyond_pasmo = true;
        let start = cursor.at;
        cursor.expect(b'(')?;
        let from = point(cursor)?;
        cursor.expect(b',')?;
        let to = point(cursor)?;
        cursor.expect(b')')?;
        self.environment
            .answer(Query::Time { from, to, taken }, cursor.since(start))
    }

    fn bank(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        self.features.beyond_pasmo = true;
        cursor.expect(b'(')?;
        let (start, mut after) = (cursor.at, *cursor);
        let query = match after.name("a label") {
            Ok(label) if after.peek() == b')' => {
                *cursor = after;
                Query::BankOfLabel(label)
            }
            _ => Query::BankOfAddress(self.expression(cursor)?),
        };
        let at = cursor.since(start);
        cursor.expect(b')')?;
        self.environment.answer(query, at)
    }

    fn pair(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        cursor.expect(b'(')?;
        let high = self.expression(cursor)?;
        cursor.expect(b',')?;
        let low = self.expression(cursor)?;
        cursor.expect(b')')?;
        let [high, low] = [high, low].map(|half| self.mask(half, 0xFF));
        let high = self.apply(ShiftLeft, high, Value::number(8));
        Ok(self.apply(Or, high, low))
    }

    /// `far(x)` is `x | 0`: the same number, but one that the linker does not check against a bank.
    fn far(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        self.features.beyond_pasmo = true;
        cursor.expect(b'(')?;
        let target = self.expression(cursor)?;
        cursor.expect(b')')?;
        Ok(match target.as_number() {
            Some(_) => target,
            None => {
                self.environment
                    .node(Node::Apply(Or, self.rules.arithmetic, target, Value::ZERO))
            }
        })
    }

    /// `{address}` or `{b address}`
    fn memory(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let start = cursor.at;
        cursor.advance(1);
        let is_word = !cursor.eat_word("b");
        let address = self.expression(cursor)?;
        cursor.expect(b'}')?;
        self.environment
            .answer(Query::Memory { address, is_word }, cursor.since(start))
    }

    /// `$`, or more dollars with or without a label.
    fn dollars(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let start = cursor.at;
        let asked = match cursor.parse(many1_count(char('$'))) {
            Some(1) => return self.environment.answer(Query::Here, cursor.since(start)),
            Some(2) => Whereabouts::Page,
            Some(3) => Whereabouts::StoredAddress,
            Some(4) => Whereabouts::StoredPage,
            _ => {
                return Err(mistake(
                    cursor.since(start),
                    "there can be at most four `$` together",
                ));
            }
        };
        let has_label = cursor.at == cursor.taken && !cursor.peek_word().is_empty();
        let label = has_label.then(|| cursor.placed_word());
        self.environment
            .answer(Query::Whereabouts(asked, label), cursor.since(start))
    }

    /// A number, or a numbered label such as `1_b`.
    #[inline(always)]
    fn number_or_label(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let start = cursor.at;
        let number = literal::number(cursor);
        if let [digits @ .., b'_', direction] = &cursor.text[cursor.since(start)]
            && let Some(value) =
                numbered_label(self.environment, digits, *direction, cursor.since(start))
        {
            return Ok(value);
        }
        if cursor.peek() == b'.'
            && cursor.rules().drops_fractions
            && cursor.ahead(1).is_ascii_digit()
        {
            cursor.word();
        }
        number.map(Value::number)
    }

    /// Up to four characters as a number, the first one highest.
    fn characters(&mut self, cursor: &mut Cursor) -> Parsed<Value> {
        let start = cursor.at;
        let bytes = self.environment.string(cursor)?;
        if !(1..=4).contains(&bytes.len()) {
            let message = format!(
                "a string used as a number needs 1 to 4 bytes, and this has {}",
                bytes.len()
            );
            let too_long = mistake(cursor.since(start), message);
            if !cursor.rules().long_strings_are_numbers {
                return Err(too_long);
            }
            self.environment.warn(too_long);
        }
        self.features.beyond_pasmo |= bytes.len() > 1;
        Ok(Value::number(
            bytes
                .iter()
                .fold(0, |sum, &byte| sum << 8 | i32::from(byte)),
        ))
    }
}

fn point<'t>(cursor: &mut Cursor<'t>) -> Parsed<Point<'t>> {
    (!cursor.eat(b'$'))
        .then(|| cursor.name("a label or `$`"))
        .transpose()
}

/// The label that some digits and a `b` or `f` name, if they name one.
#[cold]
pub(crate) fn numbered_label(
    environment: &mut impl Environment,
    digits: &[u8],
    direction: u8,
    at: Range<usize>,
) -> Option<Value> {
    let forwards = match direction {
        b'f' | b'F' => true,
        b'b' | b'B' => false,
        _ => return None,
    };
    environment.numbered_label(
        std::str::from_utf8(digits).ok()?.parse().ok()?,
        forwards,
        at,
    )
}
