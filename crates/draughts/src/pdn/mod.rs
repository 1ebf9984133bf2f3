//! Whole games in PDN 3.0. It is read by the standard's liberal grammar and written by its
//! strict one.

mod tokens;

use std::fmt;
use std::iter::Peekable;

use crate::{Game, Move, NotationError, Position, Side, Status};
use tokens::{Token, Tokens};

/// PDN's number for English draughts.
const GAME_TYPE: &str = "21";
const MOST_MEGABYTES: usize = 32;
const MOST_HALF_MOVES: usize = 10_000;
const MOST_TAGS: usize = 1000;

/// A game with its PDN tags. It prints as PDN 3.0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    game: Game,
    tags: Vec<(String, String)>,
}

/// A fault in PDN text, and its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {fault}")]
pub struct PdnError {
    line: usize,
    column: usize,
    fault: NotationError,
}

impl Record {
    /// A game with its players' names and its result. PDN calls Red "Black".
    pub fn new(game: Game, red: &str, white: &str) -> Self {
        let result = match (game.winner(), game.status()) {
            (Some(Side::Red), _) => "1-0",
            (Some(Side::White), _) => "0-1",
            (None, Status::Playing) => "*",
            (None, _) => "1/2-1/2",
        };
        let tags = [("Black", red), ("White", white), ("Result", result)];
        let tags = Vec::from(tags.map(|(name, value)| (name.to_owned(), value.to_owned())));
        Self { game, tags }
    }

    /// The same record with a tag added or replaced, such as the `Result` of a resigned game.
    /// `GameType` and `FEN` always come from the game itself.
    #[must_use]
    pub fn with_tag(mut self, name: &str, value: &str) -> Self {
        match (self.tags.iter_mut()).find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_owned(),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
        self
    }

    /// The main line of the game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The value of a tag, such as `Black`, `White` or `Result`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let mut tags = self.tags.iter();
        let (_, value) = tags.find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(value)
    }

    fn add(&mut self, token: Token) -> Result<(), NotationError> {
        match token {
            Token::Tag(name, value) => {
                let game_type = value.split(',').next().unwrap_or_default().trim();
                if name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty() {
                    self.game = Game::new(value.parse()?);
                } else if name.eq_ignore_ascii_case("GameType")
                    && !["", "?", GAME_TYPE].contains(&game_type)
                {
                    return Err(NotationError::GameType(value));
                } else if self.tags.len() == MOST_TAGS {
                    return Err(NotationError::Limit(MOST_TAGS, "tags in a game"));
                }
                self.tags.push((name, value));
            }
            Token::SetUp(fen) => self.game = Game::new(fen.parse()?),
            Token::Move(_) if self.game.moves().len() == MOST_HALF_MOVES => {
                return Err(NotationError::Limit(
                    MOST_HALF_MOVES,
                    "half moves in a game",
                ));
            }
            Token::Move(text) => {
                let played = self.game.position().parse_move(&text);
                self.game
                    .play(played.map_err(|cause| NotationError::InGame {
                        number: self.game.moves().len() + 1,
                        cause: Box::new(cause),
                    })?);
            }
            Token::End(result) if result != "*" && self.tag("Result").is_none() => {
                self.tags.push(("Result".to_owned(), result));
            }
            Token::End(_) => {}
        }
        Ok(())
    }
}

/// Reads the games in PDN text, one by one. A game with no `FEN` tag begins at `first`.
///
/// Comments, variations, annotations and a title above the first game are skipped. A game with
/// an illegal move gives an error, and the next can still be read. The text may be up to 32 MB.
pub fn read_pdn(first: Position, text: &str) -> impl Iterator<Item = Result<Record, PdnError>> {
    let too_long = text.len() > MOST_MEGABYTES << 20;
    let refusal = too_long.then_some((0, NotationError::Limit(MOST_MEGABYTES, "MB of PDN")));
    let mut tokens = Tokens::new(if too_long { "" } else { text }).peekable();
    let records = std::iter::from_fn(move || next_record(first, &mut tokens));
    // Faults come in order, so the lines are counted once however many there are.
    let (mut counted, mut line, mut column) = (0, 1, 1);
    let results = refusal.map(Err).into_iter().chain(records);
    results.map(move |result| {
        result.map_err(|(offset, fault)| {
            for c in text[counted..offset].chars() {
                (line, column) = match c {
                    '\n' => (line + 1, 1),
                    _ => (line, column + 1),
                };
            }
            counted = offset;
            PdnError {
                line,
                column,
                fault,
            }
        })
    })
}

/// Reads up to a result, a `*` or the next game's first tag. A fault comes with its offset.
fn next_record(
    first: Position,
    tokens: &mut Peekable<Tokens>,
) -> Option<Result<Record, (usize, NotationError)>> {
    let is_end = |(_, token): &(_, _)| matches!(token, &Ok(Token::End(_)));
    while tokens.next_if(is_end).is_some() {}
    tokens.peek()?;
    let (game, tags) = (Game::new(first), Vec::new());
    let (mut outcome, mut in_body) = (Ok(Record { game, tags }), false);
    while let Some(item) = tokens.next_if(|(_, t)| !(in_body && matches!(t, Ok(Token::Tag(..))))) {
        let (ends, (offset, token)) = (is_end(&item), item);
        in_body = !matches!(token, Ok(Token::Tag(..)));
        if let Ok(record) = &mut outcome
            && let Err(fault) = token.and_then(|token| record.add(token))
        {
            outcome = Err((offset, fault));
        }
        if ends {
            break;
        }
    }
    Some(outcome)
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut position = *self.game.first();
        writeln!(f, "[GameType \"{GAME_TYPE}\"]")?;
        for (name, value) in &self.tags {
            if !name.eq_ignore_ascii_case("GameType") && !name.eq_ignore_ascii_case("FEN") {
                let value = value.replace(char::is_control, " ");
                let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
                writeln!(f, "[{name} \"{escaped}\"]")?;
            }
        }
        writeln!(f, "[FEN \"{position}\"]")?;
        let first_half = position.to_move() as usize;
        for (half, played) in (first_half..).zip(self.game.moves()) {
            match half % 2 {
                0 => write!(f, "{}. ", half / 2 + 1)?,
                _ if half == first_half => f.write_str("1... ")?,
                _ => {}
            }
            let gap = if half % 10 == 9 { '\n' } else { ' ' };
            write!(f, "{}{gap}", shortest(&position, played))?;
            position = position.after(played);
        }
        // The standard keeps the result for its tag.
        writeln!(f, "*")
    }
}

/// The standard wants a jump's middle squares only where another jump has the same ends.
fn shortest(position: &Position, played: &Move) -> String {
    let (from, to) = (played.from(), played.to());
    let mut alike = position.legal_moves();
    alike.retain(|legal| (legal.from(), legal.to()) == (from, to));
    if played.jumps() > 1 && alike == [*played] {
        format!("{}x{}", from.number(), to.number())
    } else {
        played.to_string()
    }
}

impl Game {
    /// Reads one game of PDN, as [`read_pdn`] does. Bare moves will do.
    pub fn from_pdn(first: Position, moves: &str) -> Result<Self, NotationError> {
        let mut records = read_pdn(first, moves);
        let record = records.next().transpose().map_err(|error| error.fault)?;
        if records.next().is_some() {
            return Err(NotationError::SeveralGames);
        }
        Ok(record.map_or(Self::new(first), |record| record.game))
    }

    /// The game as a PDN record, with its players' names.
    pub fn to_pdn(&self, red: &str, white: &str) -> String {
        Record::new(self.clone(), red, white).to_string()
    }
}

#[cfg(test)]
mod tests;
