//! Reading game transcripts as people paste them.

use crate::{Colour, Game, IllegalMove, Move, NotAMove, Position};

/// Why a transcript is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {fault}")]
pub struct TranscriptError {
    line: usize,
    column: usize,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    NotAMove(NotAMove),
    #[error("move {number}, {choice} by {colour}, is illegal: {reason}")]
    Illegal {
        number: usize,
        choice: Move,
        colour: Colour,
        reason: IllegalMove,
    },
    #[error("this {0} is never closed")]
    Unclosed(char),
}

impl Game {
    /// Reads one game, played from `start`.
    ///
    /// Moves may be in either letter case, run together or set apart by spaces and punctuation.
    /// Passes may be written (`pass`, `pa`, `ps`, `--`) or left out. Move numbers, colours, a result,
    /// `[Tag "…"]` headers, `{comments}` and `#` comments are skipped.
    pub fn from_transcript(start: Position, text: &str) -> Result<Self, TranscriptError> {
        read(start, text, 1)
    }

    /// Reads a list of games or openings, one a line. Lines with no move are skipped.
    pub fn list_from_transcripts(
        start: Position,
        text: &str,
    ) -> Result<Vec<Self>, TranscriptError> {
        (1..)
            .zip(text.lines())
            .map(|(number, line)| read(start, line, number))
            .filter(|game| !game.as_ref().is_ok_and(|game| game.turns().is_empty()))
            .collect()
    }
}

fn read(start: Position, text: &str, first_line: usize) -> Result<Game, TranscriptError> {
    let text: Vec<char> = text.chars().map(narrow).collect();
    let mut game = Game::new(start);
    let mut at = 0;
    while at < text.len() {
        at += read_item(&text[at..], &mut game).map_err(|fault| {
            let before = &text[..at];
            TranscriptError {
                line: first_line + before.iter().filter(|&&c| c == '\n').count(),
                column: 1 + before.iter().rev().take_while(|&&c| c != '\n').count(),
                fault,
            }
        })?;
    }
    Ok(game)
}

/// Turns the full-width letters and digits of Japanese game records into ASCII.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        _ => c,
    }
}

/// Plays or skips whatever `text` starts with, and gives its length.
fn read_item(text: &[char], game: &mut Game) -> Result<usize, Fault> {
    let through = |end: char| text.iter().position(|&c| c == end).map(|at| at + 1);
    match text[0] {
        '#' => Ok(through('\n').unwrap_or(text.len())),
        '{' => through('}').ok_or(Fault::Unclosed('{')),
        '[' => Ok(tag_length(text).unwrap_or(1)),
        first if first.is_alphabetic() => {
            if let Some(length) = colour_length(text) {
                return Ok(length);
            }
            let (choice, length) = leading_move(text).ok_or_else(|| {
                let word = text.iter().take_while(|c| c.is_alphanumeric()).take(8);
                Fault::NotAMove(NotAMove(word.collect()))
            })?;
            play(game, choice)?;
            Ok(length)
        }
        _ => Ok(1),
    }
}

/// The length of a header such as `[Event "Open"]`. Other brackets are just punctuation.
fn tag_length(text: &[char]) -> Option<usize> {
    let name = text[1..].iter().take_while(|c| c.is_alphabetic()).count();
    let value = text[1 + name..].strip_prefix(&[' ', '"'])?;
    let end = value.windows(2).position(|pair| pair == ['"', ']'])?;
    Some(text.len() - value.len() + end + 2)
}

/// The length of a colour that labels a move: `Black`, `white`, or `B` or `W` standing alone.
fn colour_length(text: &[char]) -> Option<usize> {
    let word = text.iter().take_while(|c| c.is_alphanumeric()).take(6);
    let word = word.collect::<String>().to_ascii_lowercase();
    matches!(word.as_str(), "black" | "white" | "b" | "w").then_some(word.len())
}

fn leading_move(text: &[char]) -> Option<(Move, usize)> {
    let (choice, length) = [4, 2].into_iter().find_map(|length| {
        let word: String = text.get(..length)?.iter().collect();
        Some((word.parse().ok()?, length))
    })?;
    // In `1.f52.d6` the digits after a square number the next move; `a10` is a mistake.
    let rest = &text[length..];
    let digits = rest.iter().take_while(|c| c.is_ascii_digit()).count();
    let numbered = matches!(rest.get(digits), Some('.' | ')' | ':'));
    (digits == 0 || numbered).then_some((choice, length))
}

fn play(game: &mut Game, choice: Move) -> Result<(), Fault> {
    let position = game.position();
    // Some programs end a game with a pass or two.
    if choice == Move::Pass && position.is_over() {
        return Ok(());
    }
    game.play(choice).map_err(|reason| {
        let placed = game.turns().iter().filter(|turn| turn.1 != Move::Pass);
        Fault::Illegal {
            number: placed.count() + 1,
            choice,
            colour: if position.must_pass() {
                position.to_move().other()
            } else {
                position.to_move()
            },
            reason,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black has to pass after these moves.
    const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

    fn read(text: &str) -> Result<Game, String> {
        Game::from_transcript(Position::start(), text).map_err(|error| error.to_string())
    }

    #[test]
    fn every_spelling_gives_the_same_game() {
        for text in [
            "F5D6C3D3",
            "1. Black: F5\n2. White: D6\n3 b c3\n4 w d3",
            "B[f5]W[d6]B[c3]W[d3]",
            " f5 d6\tc3\r\nd3\n",
            "1. f5 d6 2. c3 d3",
            "1.f52.d63.c34.d3",
            "1) F5, 2) d6; 3: C3 - 4 d3!?",
            "[Event \"Open [a1]\"]\n[Result \"33-31\"]\n1. F5 D6 {or f6} 2. C3 D3 33-31",
            "# a game\nf5-d6-c3-d3 35-29 2023",
            "[\"f5\", \"d6\", \"c3\", \"d3\"]",
            "Ｆ５ｄ６\u{3000}c3\u{A0}d3",
        ] {
            assert_eq!(read(text).unwrap().to_string(), "f5d6c3d3", "{text}");
        }
    }

    #[test]
    fn passes_may_be_written_or_left_out() {
        let game = read(&format!("{BEFORE_A_PASS}e3")).unwrap();
        assert_eq!(game.turns()[8].1, Move::Pass);
        for pass in ["pass", " PASS ", "PA", "ps", "--", " (pass) "] {
            assert_eq!(read(&format!("{BEFORE_A_PASS}{pass}e3")), Ok(game.clone()));
        }
    }

    #[test]
    fn the_first_fault_is_named_with_its_place() {
        for (text, expected) in [
            (
                "f5 d6\n a1 z9",
                "line 2, column 2: move 3, a1 by black, is illegal: it flips no discs",
            ),
            (
                "f5f5",
                "move 2, f5 by white, is illegal: the square is taken",
            ),
            ("f5 pass", "a player who can move may not pass"),
            (&format!("{BEFORE_A_PASS}h8"), "move 9, h8 by white"),
            ("f5 i6", "column 4: \"i6\" is not a move"),
            ("f5 d60", "\"d60\" is not a move"),
            ("f5 d", "\"d\" is not a move"),
            ("f5 {d6", "this { is never closed"),
        ] {
            let message = read(text).unwrap_err();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }

    #[test]
    fn a_list_counts_its_lines() {
        let list = |text| Game::list_from_transcripts(Position::start(), text);
        assert_eq!(list("# two\nf5d6\n\nc4\n").unwrap().len(), 2);
        let error = list("f5\n\nf5a1").unwrap_err();
        assert!(error.to_string().starts_with("line 3, column 3"));
    }
}
