//! Decides which brackets of a watch expression or a condition read memory.
//!
//! In an instruction, brackets read memory when they enclose a whole operand. An expression has no
//! operands, so here it depends on what is inside. Those that do are rewritten in the form that
//! the assembler's parser knows: `{b address}` for a byte and `{address}` for a word.

/// What the first term between brackets is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Term {
    /// A register pair.
    Pointer,
    /// A label, or a number that lies in RAM.
    Address,
    /// Any other number or constant.
    Number,
    /// A single register or a flag.
    Other,
}

/// Deeper brackets are left to the parser, which refuses them.
const DEEPEST: usize = 64;
const OPERATOR_WORDS: [&str; 13] = [
    "and", "or", "xor", "not", "mod", "shl", "shr", "eq", "ne", "lt", "le", "gt", "ge",
];

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_.@$#?'".contains(c)
}

pub(super) fn rewrite(text: &str, term: &dyn Fn(&str) -> Term) -> String {
    rewrite_within(text, term, DEEPEST)
}

fn rewrite_within(mut text: &str, term: &dyn Fn(&str) -> Term, depth: usize) -> String {
    let mut out = String::new();
    while let Some((before, opening, inside, after)) = first_group(text).filter(|_| depth > 0) {
        out += before;
        let before = out.trim_end();
        let stem = before.trim_end_matches(is_in_name);
        let word = before[stem.len()..].to_ascii_lowercase();
        let inner = rewrite_within(inside, term, depth - 1);
        let is_function = !word.is_empty() && !OPERATOR_WORDS.contains(&&*word);
        if word == "word" {
            out = format!("{stem}{{{inner}}}");
        } else if is_function {
            out += &format!("({inner})");
        } else if opening == '[' || reads_memory(before, inside, after, term) {
            out += &format!("{{b ({inner})}}");
        } else {
            out += &format!("({inner})");
        }
        text = after;
    }
    out + text
}

/// What is before the first brackets, their kind, what is inside, and what is after.
pub(crate) fn first_group(text: &str) -> Option<(&str, char, &str, &str)> {
    let (mut start, mut depth, mut quote, mut previous) = (None, 0, None, ' ');
    for (at, c) in text.char_indices() {
        match c {
            _ if quote.is_some() => quote = quote.filter(|&open| open != c),
            '"' => quote = Some(c),
            '\'' if !previous.is_alphanumeric() => quote = Some(c),
            '(' | '[' => {
                start.get_or_insert((at, c));
                depth += 1;
            }
            ')' | ']' if depth > 1 => depth -= 1,
            ')' | ']' => {
                let (start, opening) = start.filter(|&(_, open)| (open == '(') == (c == ')'))?;
                return Some((
                    &text[..start],
                    opening,
                    &text[start + 1..at],
                    &text[at + 1..],
                ));
            }
            _ => {}
        }
        previous = c;
    }
    None
}

fn reads_memory(before: &str, inside: &str, after: &str, term: &dyn Fn(&str) -> Term) -> bool {
    let inside = inside.trim();
    let rest = inside.trim_start_matches(is_in_name);
    let first = term(&inside[..inside.len() - rest.len()]);
    let rest = rest.trim_start();
    let is_sum = rest.starts_with(['+', '-'])
        && (rest.chars()).all(|c| is_in_name(c) || c.is_whitespace() || "+-*()[]".contains(c));
    let is_distance = |subtracted: &str| {
        let name = subtracted.trim_start().split(|c| !is_in_name(c)).next();
        matches!(
            term(name.unwrap_or_default()),
            Term::Address | Term::Pointer
        )
    };
    let is_in_arithmetic = ["+", "-", "*", "/", "%", "<<", ">>"]
        .iter()
        .any(|sign| before.ends_with(sign) || after.trim_start().starts_with(sign));
    match first {
        Term::Other => false,
        _ if rest.is_empty() => true,
        _ if !is_sum || rest.split('-').skip(1).any(is_distance) => false,
        Term::Pointer => true,
        Term::Address => !is_in_arithmetic,
        Term::Number => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_read_memory_around_an_address_and_group_anything_else() {
        let term = |name: &str| match name {
            "hl" | "ix" => Term::Pointer,
            "board" | "top" => Term::Address,
            "a" | "" => Term::Other,
            _ => Term::Number,
        };
        for (text, expected) in [
            ("(hl) == 3", "{b (hl)} == 3"),
            ("(ix+2)*2", "{b (ix+2)}*2"),
            ("(board + 9) & 3", "{b (board + 9)} & 3"),
            ("(board + (hl))", "{b (board + {b (hl)})}"),
            ("word (board+2) > 1", "{board+2} > 1"),
            ("[1+2] and (23560)", "{b (1+2)} and {b (23560)}"),
            ("a == '(' or (hl)", "a == '(' or {b (hl)}"),
        ] {
            assert_eq!(rewrite(text, &term), expected);
        }
        for text in [
            "(1+2)*3",
            "(a & 1) == 0",
            "(a)",
            "(hl & 255) == 0",
            "(top - board) == 4",
            "(board+1)/2",
            "high(board) + bank(top)",
            "(hl",
            "(hl]",
        ] {
            assert_eq!(rewrite(text, &term), text);
        }
    }
}
