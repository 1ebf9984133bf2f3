//! Splits PDN into tags, moves and the ends of games, and skips everything else.

use crate::notation::{NotationError, SEPARATORS};

/// The results that may end a game, as the PDN 3.0 reading grammar lists them.
const RESULTS: [&str; 7] = ["1-0", "0-1", "1/2-1/2", "2-0", "0-2", "1-1", "0-0"];
/// A tag that has not closed within so many bytes never will.
const LONGEST_TAG: usize = 4096;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag(String, String),
    /// A move of the main line, without spaces or annotations.
    Move(String),
    /// `/FEN "…"/`, which sets up a position in the middle of a game.
    SetUp(String),
    /// `*` or a result.
    End(String),
}

/// Yields each token with its offset in the text, and stops after an error.
pub(super) struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let rest = after_title(text.trim_start_matches('\u{FEFF}'));
        Self { text, rest }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// Takes what comes before `end`, and drops `end`.
    fn take_until(&mut self, end: char) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_once(end)?;
        self.rest = rest;
        Some(taken)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    /// Reads one item, which may be nothing that matters.
    fn item(&mut self, first: char) -> Result<Option<Token>, NotationError> {
        let unclosed = NotationError::Unclosed(first);
        if first.is_alphanumeric() {
            return Ok(self.word());
        }
        self.rest = &self.rest[first.len_utf8()..];
        match first {
            '[' => return self.tag().map(Some).ok_or(NotationError::Tag),
            '*' => return Ok(Some(Token::End("*".to_owned()))),
            '/' => {
                let command = self.take_until('/').ok_or(unclosed)?;
                return Ok(Some(Token::SetUp(command.to_owned())));
            }
            '{' => _ = self.take_until('}').ok_or(unclosed)?,
            '(' => self.skip_variation().ok_or(unclosed)?,
            '%' | ';' | '#' => _ = self.take_while(|c| c != '\n'),
            '$' => _ = self.take_while(|c| c.is_ascii_digit()),
            '.' | '…' | ',' | '!' | '?' | '\u{FEFF}' => {}
            _ if first.is_whitespace() => {}
            _ => return Err(NotationError::Stray(first)),
        }
        Ok(None)
    }

    fn skip_variation(&mut self) -> Option<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            self.take_while(|c| !"(){%".contains(c));
            let (mark, rest) = self.rest.split_at_checked(1)?;
            self.rest = rest;
            match mark {
                "(" => depth += 1,
                ")" => depth -= 1,
                "{" => _ = self.take_until('}')?,
                _ => _ = self.take_until('\n')?,
            }
        }
        Some(())
    }

    fn tag(&mut self) -> Option<Token> {
        let is_quote = |c| matches!(c, '"' | '“' | '”');
        self.rest = self.rest.trim_start();
        let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
        let quoted = self.rest.trim_start().strip_prefix(is_quote)?;
        let (mut value, mut chars) = (String::new(), quoted.chars());
        while value.len() < LONGEST_TAG {
            let c = chars.next()?;
            let rest = chars.as_str();
            if is_quote(c)
                && let Some(after) = rest.trim_start().strip_prefix(']')
            {
                self.rest = after;
                return Some(Token::Tag(name.to_owned(), value));
            }
            // A value that ends in a backslash, as a Windows folder may, is not an open string.
            let ends_line = rest.starts_with("\"]\n") || rest.starts_with("\"]\r");
            let is_escape = c == '\\' && rest.starts_with(['"', '\\']) && !ends_line;
            value.push(if is_escape { chars.next()? } else { c });
        }
        None
    }

    /// A move, a result or a move number.
    fn word(&mut self) -> Option<Token> {
        let in_word = |c: char| c.is_alphanumeric() || c == '/' || SEPARATORS.contains(&c);
        let mut word = self.take_while(in_word).to_owned();
        // Old files have spaces inside a move: `11 - 15`.
        loop {
            let ahead = self.rest.trim_start_matches([' ', '\t', '\u{A0}']);
            let goes_on = ahead.starts_with(SEPARATORS)
                || (word.ends_with(SEPARATORS) && ahead.starts_with(char::is_alphanumeric));
            if !goes_on {
                break;
            }
            self.rest = ahead;
            word += self.take_while(in_word);
        }
        if word.bytes().all(|byte| byte.is_ascii_digit()) && self.rest.starts_with(['.', '…']) {
            return None;
        }
        let plain = word.replace('½', "1/2").replace(SEPARATORS, "-");
        if RESULTS.contains(&plain.as_str()) && !word.contains(['x', 'X', '×']) {
            return Some(Token::End(plain));
        }
        self.skip_forced_mark();
        if let [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8'] = word.as_bytes() {
            word.insert(2, '-');
        }
        Some(Token::Move(word))
    }

    /// Books mark the only good move as `11-15*`. The star ends the game if another begins.
    fn skip_forced_mark(&mut self) {
        if let Some(after) = self.rest.strip_prefix('*') {
            let next = after.trim_start();
            if !next.starts_with('[') && !next.starts_with("1.") {
                self.rest = after;
            }
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = (usize, Result<Token, NotationError>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (offset, first) = (self.offset(), self.rest.chars().next()?);
            if let Some(token) = self.item(first).transpose() {
                if token.is_err() {
                    self.rest = "";
                }
                return Some((offset, token));
            }
        }
    }
}

/// The text without any lines of prose above its first game. Prose has a real word and nothing
/// like a move, and is a title only if a game follows.
fn after_title(text: &str) -> &str {
    let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    let is_like_a_move = |word: &str| {
        let bare = word.trim_matches(|c: char| !c.is_alphanumeric());
        let mut squares = bare.rsplit('.').next().unwrap_or(bare).split(SEPARATORS);
        squares.clone().count() > 1 && squares.all(|square| (1..=2).contains(&square.len()))
    };
    let (mut rest, mut has_title) = (text, false);
    for line in text.split_inclusive('\n') {
        let mut words = line.split(|c: char| c.is_whitespace() || c == ',');
        let is_prose = words.clone().any(is_word) && !words.any(is_like_a_move);
        let is_rule = has_title && !line.contains(char::is_alphanumeric);
        let opens = line.trim_start().starts_with(['[', '/', '(']) || line.contains('{');
        if opens || !(is_prose || is_rule || line.trim().is_empty()) {
            return rest;
        }
        has_title |= is_prose;
        rest = &rest[line.len()..];
    }
    text
}
