//! Reading game transcripts as people paste them.

use crate::title::title_lines;
use crate::{Colour, Game, IllegalMove, Move, NotAMove, Position, PositionError};

/// The largest file of games or positions. All the recorded tournament games would fit.
pub(crate) const MOST_MEGABYTES: usize = 32;
/// The most games or positions in a list.
pub(crate) const MOST_ENTRIES: usize = 500_000;
/// A `[` that has not closed within so many characters does not begin a tag.
const LONGEST_TAG: usize = 1024;

/// Why a transcript is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {fault}")]
pub struct TranscriptError {
    line: usize,
    column: usize,
    fault: Fault,
}

impl TranscriptError {
    pub(crate) fn new((line, column): (usize, usize), fault: Fault) -> Self {
        Self {
            line,
            column,
            fault,
        }
    }

    /// The line and column that some text leads to from others.
    pub(crate) fn place_after(
        place: (usize, usize),
        text: impl Iterator<Item = char>,
    ) -> (usize, usize) {
        text.fold(place, |(line, column), c| match c {
            '\n' => (line + 1, 1),
            _ => (line, column + 1),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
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
    #[error("the limit is {0} {1}")]
    Limit(usize, &'static str),
    #[error("expected a property such as B[f5], or the ;) that ends a game")]
    Property,
    #[error("{0} is not Reversi on the usual board")]
    Variant(String),
    #[error(transparent)]
    Board(PositionError),
    #[error("{0} is given to the wrong colour")]
    OutOfTurn(Move),
}

impl Game {
    /// Reads one game, played from `start`.
    ///
    /// Moves may be in either letter case, run together or set apart by spaces and punctuation.
    /// Passes may be written (`pass`, `pa`, `ps`, `--`) or left out. Move numbers, colours, a result,
    /// `[Tag "…"]` headers, `{comments}` and `#` comments are skipped. So is a title above the
    /// moves, unless it holds something like a move. The text may be up to 32 MB.
    pub fn from_transcript(start: Position, text: &str) -> Result<Self, TranscriptError> {
        check_size(text)?;
        let title = title_lines(text, is_like_moves);
        let skipped: usize = text.split_inclusive('\n').take(title).map(str::len).sum();
        read(start, &text[skipped..], 1 + title)
    }

    /// Reads a list of up to 500,000 games or openings, one a line. A title and lines with no
    /// move are skipped.
    pub fn list_from_transcripts(
        start: Position,
        text: &str,
    ) -> Result<Vec<Self>, TranscriptError> {
        check_size(text)?;
        let mut games = Vec::new();
        for (number, line) in (1..)
            .zip(text.lines())
            .skip(title_lines(text, is_like_moves))
        {
            let game = read(start, line, number)?;
            games.extend((!game.turns().is_empty()).then_some(game));
            if games.len() > MOST_ENTRIES {
                let fault = Fault::Limit(MOST_ENTRIES, "games in a list");
                return Err(TranscriptError::new((number, 1), fault));
            }
        }
        Ok(games)
    }
}

pub(crate) fn check_size(text: &str) -> Result<(), TranscriptError> {
    let refusal = TranscriptError::new((1, 1), Fault::Limit(MOST_MEGABYTES, "MB of games"));
    (text.len() <= MOST_MEGABYTES << 20)
        .then_some(())
        .ok_or(refusal)
}

/// Whether a line may be meant as moves: it opens a comment, or it has a pass, a word that
/// starts like a square, or a word with two squares in it.
fn is_like_moves(line: &str) -> bool {
    let line: String = line.chars().map(narrow).collect();
    let is_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let is_like_a_move = |word: &str| {
        let word = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let mut pairs = word.as_bytes().windows(2).map(is_square);
        word.eq_ignore_ascii_case("pass")
            || pairs.next() == Some(true)
            || pairs.filter(|&found| found).count() > 1
    };
    let mut words = line.split(|c: char| !c.is_alphanumeric());
    line.starts_with('[') || line.contains('{') || words.any(is_like_a_move)
}

fn read(start: Position, text: &str, first_line: usize) -> Result<Game, TranscriptError> {
    let text: Vec<char> = text.chars().map(narrow).collect();
    let mut game = Game::new(start);
    let mut at = 0;
    while at < text.len() {
        at += read_item(&text[at..], &mut game).map_err(|fault| {
            let before = text[..at].iter().copied();
            TranscriptError::new(TranscriptError::place_after((first_line, 1), before), fault)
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
    let mut pairs = value.windows(2).take(LONGEST_TAG);
    let end = pairs.position(|pair| pair == ['"', ']'])?;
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

pub(crate) fn play(game: &mut Game, choice: Move) -> Result<(), Fault> {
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
            "Club games 2024\n\n1. f5 d6\n2. c3 d3",
            "Game 1: Black vs White\n=======\n# (round 2)\n名人戦\nf5d6c3d3",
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
            ("Moves: j6\nf5", "line 1, column 1: \"Moves\" is not a move"),
            ("First ff5d6\nf5", "line 1, column 1"),
            ("A title\n\nf5 a1", "line 3, column 4"),
            ("f5\nA title\nd6", "line 2, column 1"),
            ("nonsense", "is not a move"),
            (&" ".repeat(33 << 20), "the limit is 32 MB"),
            ("f5 {d6", "this { is never closed"),
        ] {
            let message = read(text).unwrap_err();
            assert!(message.contains(expected), "{text:.40}: {message}");
        }
    }

    #[test]
    fn a_list_counts_its_lines() {
        let list = |text| Game::list_from_transcripts(Position::start(), text);
        assert_eq!(list("# two\nf5d6\n\nc4\n").unwrap().len(), 2);
        assert_eq!(list("Our openings\nf5d6\nc4").unwrap().len(), 2);
        let error = list("f5\n\nf5a1").unwrap_err();
        assert!(error.to_string().starts_with("line 3, column 3"));
    }
}
