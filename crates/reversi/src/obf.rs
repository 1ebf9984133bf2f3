//! OBF, the usual format for positions: 64 squares, the side to move, then `MOVE:score;` pairs.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::title::title_lines;
use crate::transcript::{MOST_ENTRIES, MOST_MEGABYTES};
use crate::{Colour, Move, Position, Square};

const CLASSIC: &str = "classic";

/// A position from an OBF file, with whatever is recorded about its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The line it is on, from 1.
    pub line: usize,
    /// The position.
    pub position: Position,
    /// Moves with their final disc difference for the side to move, in the file's order.
    pub scores: Vec<(Move, i32)>,
    /// The position's own score, where the line gives one with no move: `…; +18;`.
    pub score: Option<i32>,
}

impl Problem {
    /// The best of the recorded scores.
    pub fn best_score(&self) -> Option<i32> {
        let of_moves = self.scores.iter().map(|&(_, score)| score);
        of_moves.chain(self.score).max()
    }
}

/// Why text is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// A character that stands for no disc.
    #[error("{0:?} is not a square: write X for black, O for white and - for empty")]
    Symbol(char),
    /// Too many or too few squares.
    #[error("expected 64 squares and the side to move, but found {0} symbols instead of 65")]
    Length(usize),
    /// The side to move is missing.
    #[error("the 64 squares must be followed by the side to move, X or O")]
    Side,
    /// Something after the position is not `MOVE:score`.
    #[error("{0:?} is not a move and its score, such as G8:+18")]
    Score(String),
    /// The file has too much of something.
    #[error("the limit is {0} {1}")]
    Limit(usize, &'static str),
}

/// A bad line in an OBF file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ObfError {
    line: usize,
    fault: PositionError,
}

/// Reads an OBF file of up to 32 MB and 500,000 positions. A title, blank lines and comments,
/// which start with `%` or `#`, are skipped.
pub fn read_obf(text: &str) -> Result<Vec<Problem>, ObfError> {
    let over_limit = |line, most, unit| {
        let fault = PositionError::Limit(most, unit);
        Err(ObfError { line, fault })
    };
    if text.len() > MOST_MEGABYTES << 20 {
        return over_limit(1, MOST_MEGABYTES, "MB of positions");
    }
    let mut problems = Vec::new();
    for (line, text) in (1..)
        .zip(text.lines())
        .skip(title_lines(text, is_like_a_board))
    {
        let text = text.split(['%', '#']).next().unwrap_or(text).trim();
        if !text.is_empty() {
            problems.push(read_problem(line, text).map_err(|fault| ObfError { line, fault })?);
        }
        if problems.len() > MOST_ENTRIES {
            return over_limit(line, MOST_ENTRIES, "positions in a file");
        }
    }
    Ok(problems)
}

/// Whether a line has half a board's worth of discs and empty squares, some of them discs.
fn is_like_a_board(line: &str) -> bool {
    let count = |symbols: &str| line.chars().filter(|&c| symbols.contains(c)).count();
    count("XOxo*BW0-._") >= 32 && count("XxBW*") > 1
}

fn read_problem(line: usize, text: &str) -> Result<Problem, PositionError> {
    let mut fields = text.split(';').map(str::trim);
    let position = fields.next().unwrap_or(text).parse()?;
    let (mut scores, mut score) = (Vec::new(), None);
    for field in fields.filter(|field| !field.is_empty()) {
        let fault = || PositionError::Score(format!("{field:.40}"));
        let number = |text: &str| text.trim().replace('−', "-").parse().map_err(|_| fault());
        match field.split_once(':') {
            Some((choice, discs)) => {
                scores.push((choice.trim().parse().map_err(|_| fault())?, number(discs)?));
            }
            None => score = score.max(Some(number(field)?)),
        }
    }
    Ok(Problem {
        line,
        position,
        scores,
        score,
    })
}

impl FromStr for Position {
    type Err = PositionError;

    /// Black may be `X`, `*` or `B`, white `O`, `0` or `W`, and an empty square `-`, `.` or `_`,
    /// in either letter case. Spaces count for nothing, nor does anything after a semicolon.
    fn from_str(text: &str) -> Result<Self, PositionError> {
        let text = text.split(';').next().unwrap_or(text).trim().to_lowercase();
        let without_rule = text.strip_suffix(CLASSIC);
        let symbols = without_rule.unwrap_or(&text).chars();
        let discs = symbols
            .filter(|symbol| !symbol.is_whitespace())
            .map(|symbol| match symbol {
                'x' | '*' | 'b' => Ok(Some(Colour::Black)),
                'o' | '0' | 'w' => Ok(Some(Colour::White)),
                '-' | '.' | '_' => Ok(None),
                _ => Err(PositionError::Symbol(symbol)),
            })
            .collect::<Result<Vec<_>, _>>()?;
        let to_move = match discs.len() {
            64 => return Err(PositionError::Side),
            65 => discs[64].ok_or(PositionError::Side)?,
            length => return Err(PositionError::Length(length)),
        };
        let set_of = |colour| {
            let squares = Square::all_in(!0).zip(&discs);
            squares
                .filter(|(_, disc)| **disc == Some(colour))
                .fold(0, |set, (square, _)| set | square.bit())
        };
        let position = Self::new(set_of(Colour::Black), set_of(Colour::White), to_move);
        Ok(position.with_classic(without_rule.is_some()))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |disc| match disc {
            Some(Colour::Black) => 'X',
            Some(Colour::White) => 'O',
            None => '-',
        };
        Square::all_in(!0).try_for_each(|square| f.write_char(symbol(self.at(square))))?;
        write!(f, " {}", symbol(Some(self.to_move())))?;
        if self.is_classic() {
            write!(f, " {CLASSIC}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = "---------------------------OX------XO--------------------------- X";

    #[test]
    fn positions_print_and_parse_alike() {
        assert_eq!(Position::start().to_string(), START);
        let white_to_move = Position::start().passed();
        for position in [Position::start(), Position::classic_start(), white_to_move] {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
        let other_symbols = START.replace('-', ".").replace('X', "*").to_lowercase();
        assert_eq!(other_symbols.parse(), Ok(Position::start()));
    }

    #[test]
    fn a_file_gives_positions_scores_and_lines() {
        let text = format!("% a title\n\n{START}; d3:-2; F5 : +0;\r\n{START} # bare\n");
        let problems = read_obf(&text).unwrap();
        let summary: Vec<_> = problems.iter().map(|p| (p.line, p.best_score())).collect();
        assert_eq!(summary, [(3, Some(0)), (4, None)]);
    }

    #[test]
    fn a_title_is_skipped_and_a_score_needs_no_move() {
        let problems = read_obf(&format!("Endgames 1-19\n-----\n{START}; +18;")).unwrap();
        let found: Vec<_> = problems.iter().map(|p| (p.line, p.best_score())).collect();
        assert_eq!(found, [(3, Some(18))]);
        for mistyped in [format!("first {START}"), START[2..].to_owned()] {
            let error = read_obf(&format!("{mistyped}\n{START}")).unwrap_err();
            assert_eq!(error.line, 1);
        }
    }

    #[test]
    fn a_bad_line_is_named_with_its_fault() {
        for (line, expected) in [
            (START[2..].to_owned(), "found 63 symbols"),
            (START[..64].to_owned(), "followed by the side to move"),
            (START.replace('O', "Q"), "'q' is not a square"),
            (format!("{START}; F9:+2;"), "\"F9:+2\" is not a move"),
        ] {
            let message = read_obf(&format!("{START}\n{line}"))
                .unwrap_err()
                .to_string();
            assert!(message.starts_with("line 2: "), "{message}");
            assert!(message.contains(expected), "{message}");
        }
    }
}
