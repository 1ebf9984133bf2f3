//! GGF, the Generic Game Format of the Othello servers: `(;GM[Othello]BO[8 …]B[f5]W[d6];)`.

use std::fmt::Write;

use crate::transcript::{Fault, TranscriptError, check_size};
use crate::{Colour, Game, Move, Position};

const OPENING: &str = "(;";
const CLOSING: &str = ";)";
/// Our own property, for a game that fills the centre first. Other programs skip it.
const CLASSIC: (&str, &str) = ("RU", "classic");

/// A game with its players' names, which are empty if they are not known.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The moves.
    pub game: Game,
    /// Who played black.
    pub black: String,
    /// Who played white.
    pub white: String,
}

/// Reads the games of a GGF file, one by one, or else the one game of a transcript, as
/// [`Game::from_transcript`] does. A game with no position of its own begins at `start`.
pub fn read_games(
    start: Position,
    text: &str,
) -> impl Iterator<Item = Result<Record, TranscriptError>> {
    let is_ggf = text.contains(OPENING) && text.contains("GM[") && check_size(text).is_ok();
    let transcript =
        (!is_ggf).then(|| Ok(Record::new(Game::from_transcript(start, text)?, "", "")));
    let (mut rest, mut counted, mut place) = (if is_ggf { text } else { "" }, 0, (1, 1));
    let games = std::iter::from_fn(move || {
        rest = rest.split_once(OPENING)?.1;
        Some(read_game(start, &mut rest).map_err(|fault| {
            let offset = text.len() - rest.len();
            place = TranscriptError::place_after(place, text[counted..offset].chars());
            counted = offset;
            TranscriptError::new(place, fault)
        }))
    });
    transcript.into_iter().chain(games)
}

/// Reads properties up to the end of a game. After a fault, `rest` starts where it is.
fn read_game(start: Position, rest: &mut &str) -> Result<Record, Fault> {
    let mut record = Record::new(Game::new(start), "", "");
    let mut classic = start.is_classic();
    loop {
        *rest = rest.trim_start();
        if let Some(after) = rest.strip_prefix(CLOSING) {
            *rest = after;
            return Ok(record);
        }
        let after_name = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        let name = &rest[..rest.len() - after_name.len()];
        let bracketed = after_name.strip_prefix('[').ok_or(Fault::Property)?;
        let Some((value, after)) = bracketed.split_once(']') else {
            *rest = "";
            return Err(Fault::Unclosed('['));
        };
        classic |= (name, value) == CLASSIC;
        record.add(name, value.trim(), classic)?;
        *rest = after;
    }
}

impl Record {
    /// A game and its players.
    pub fn new(game: Game, black: &str, white: &str) -> Self {
        let (black, white) = (black.to_owned(), white.to_owned());
        Self { game, black, white }
    }

    fn add(&mut self, name: &str, value: &str, classic: bool) -> Result<(), Fault> {
        let variant = || Fault::Variant(format!("{name}[{value:.12}]"));
        match name {
            "GM" if !["othello", "reversi"].contains(&value.to_lowercase().as_str()) => {
                return Err(variant());
            }
            // In an anti game, fewer discs win.
            "TY" if value.contains('a') => return Err(variant()),
            "PB" => self.black = value.to_owned(),
            "PW" => self.white = value.to_owned(),
            "BO" => {
                let (size, board) = value.split_once(char::is_whitespace).unzip();
                let board = board.filter(|_| size == Some("8")).ok_or_else(variant)?;
                let position: Position = board.parse().map_err(Fault::Board)?;
                self.game = Game::new(position.with_classic(classic));
            }
            "B" | "W" => {
                // An evaluation and a time may follow the move.
                let choice = value.split('/').next().unwrap_or(value).trim();
                let choice = choice.parse().map_err(Fault::NotAMove)?;
                let position = self.game.position();
                let skips_pass = choice != Move::Pass && position.must_pass();
                let is_blacks = (position.to_move() == Colour::Black) != skips_pass;
                if (name == "B") != is_blacks && !position.is_over() {
                    return Err(Fault::OutOfTurn(choice));
                }
                crate::transcript::play(&mut self.game, choice)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The game as one line of GGF. The format cannot escape brackets, so those in a name
    /// become round ones.
    pub fn to_ggf(&self) -> String {
        let (turns, last) = (self.game.turns(), self.game.position());
        let first = turns.first().map_or(last, |&(position, _)| position);
        let mut text = format!("{OPENING}GM[Othello]PC[zxkit]");
        let mut add = |name: &str, value: &str| {
            let value = value.replace(char::is_control, " ");
            let value = value.replace('[', "(").replace(']', ")");
            _ = write!(text, "{name}[{value}]");
        };
        add("PB", &self.black);
        add("PW", &self.white);
        match last.is_over() {
            true => add("RE", &format!("{:+}.000", last.final_score(Colour::Black))),
            false => add("RE", "?"),
        }
        add("TY", "8");
        if first.is_classic() {
            add(CLASSIC.0, CLASSIC.1);
        }
        let symbols = first.to_string().replace('X', "*");
        let rows = (0..8).map(|row| &symbols[8 * row..][..8]);
        let board: Vec<&str> = ["8"].into_iter().chain(rows).collect();
        add("BO", &(board.join(" ") + &symbols[64..66]));
        for (position, choice) in turns {
            let name = ["B", "W"][position.to_move() as usize];
            match choice {
                Move::Place(square) => add(name, &square.to_string().to_uppercase()),
                Move::Pass => add(name, "PA"),
            }
        }
        text + CLOSING + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str =
        "BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *]";

    fn read(text: &str) -> Vec<String> {
        let results = read_games(Position::start(), text);
        let show = |record: Record| format!("{} {}", record.black, record.game);
        Vec::from_iter(results.map(|result| result.map_or_else(|e| e.to_string(), show)))
    }

    #[test]
    fn a_servers_file_gives_its_games() {
        let text = format!(
            "2 (;GM[Othello]PC[GGS/os]PB[Ann (;)]RB[2197.72]TY[s8r16]RE[+2.000:r]{BOARD}\n\
             B[f5//0.01]W[D6/-1.50/3] ;)(;GM[othello]B[c4];)\n"
        );
        assert_eq!(read(&text), ["Ann (;) f5d6", " c4"]);
        assert_eq!(read("1. F5 d6"), [" f5d6"]);
    }

    #[test]
    fn faults_are_named_with_their_places() {
        for (body, expected) in [
            ("\nB[a1];)", "line 2, column 1: move 1, a1 by black"),
            ("B[f5]B[d6];)", "column 19: d6 is given to the wrong"),
            ("TY[8a];)", "TY[8a] is not Reversi"),
            ("BO[10 --];)", "BO[10 --] is not Reversi"),
            ("BO[8 -- *];)", "found 3 symbols"),
            ("B[f5", "never closed"),
            ("B[f5]", "expected a property"),
        ] {
            let found = read(&format!("(;GM[Othello]{body}"));
            assert!(found[0].contains(expected), "{found:?}");
        }
    }

    #[test]
    fn written_games_read_back() {
        let game = |start, moves| Game::from_transcript(start, moves).unwrap();
        let short = Record::new(game(Position::start(), "f5"), "a]\n", "b").to_ggf();
        let expected = format!("(;GM[Othello]PC[zxkit]PB[a) ]PW[b]RE[?]TY[8]{BOARD}B[F5];)\n");
        assert_eq!(short, expected);
        for game in [
            game(Position::start(), "d3c3b3b2f5a3a1c1e3"),
            game(Position::start().passed(), "e3"),
            game(Position::classic_start(), "d4d5e4e5c6"),
        ] {
            let record = Record::new(game, "Ann", "Bé");
            let found = Vec::from_iter(read_games(Position::start(), &record.to_ggf()));
            assert_eq!(found, [Ok(record)]);
        }
    }
}
