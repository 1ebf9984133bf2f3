//! OBF, the usual format for positions: 64 squares, the side to move, then `MOVE:score;` pairs.

use std::fmt::{self, Write};
use std::str::FromStr;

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
}

impl Problem {
    /// The best of the recorded scores.
    pub fn best_score(&self) -> Option<i32> {
        self.scores.iter().map(|&(_, score)| score).max()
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
}

/// A bad line in an OBF file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct ObfError {
    line: usize,
    fault: PositionError,
}

/// Reads an OBF file. Blank lines and comments, which start with `%` or `#`, are skipped.
pub fn read_obf(text: &str) -> Result<Vec<Problem>, ObfError> {
    (1..)
        .zip(text.lines())
        .map(|(line, text)| (line, text.split(['%', '#']).next().unwrap_or(text).trim()))
        .filter(|(_, text)| !text.is_empty())
        .map(|(line, text)| read_problem(line, text).map_err(|fault| ObfError { line, fault }))
        .collect()
}

fn read_problem(line: usize, text: &str) -> Result<Problem, PositionError> {
    let mut fields = text.split(';').map(str::trim);
    let position = fields.next().unwrap_or(text).parse()?;
    let scores = fields
        .filter(|field| !field.is_empty())
        .map(|field| read_score(field).ok_or_else(|| PositionError::Score(field.to_owned())))
        .collect::<Result<_, _>>()?;
    Ok(Problem {
        line,
        position,
        scores,
    })
}

fn read_score(field: &str) -> Option<(Move, i32)> {
    let (choice, score) = field.split_once(':')?;
    let score = score.trim().replace('−', "-").parse().ok()?;
    Some((choice.trim().parse().ok()?, score))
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
