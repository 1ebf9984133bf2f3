//! Our engine as a GTP program.

use fastrand::Rng;
use zxkit_reversi::{Colour, Move, Position, Square};

use crate::reversi::{Answer, Engine, Question, Task};
use zxkit_games::call::CallError;

const COMMANDS: [&str; 19] = [
    "boardsize",
    "clear_board",
    "final_score",
    "genmove",
    "known_command",
    "komi",
    "last_search",
    "list_commands",
    "list_games",
    "name",
    "play",
    "protocol_version",
    "quit",
    "reg_genmove",
    "set_game",
    "set_position",
    "showboard",
    "undo",
    "version",
];

/// Failures, in the protocol's own words where it has them.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("unknown command")]
    Unknown,
    #[error("syntax error")]
    Syntax,
    #[error("illegal move")]
    Illegal,
    #[error("unacceptable size")]
    Size,
    #[error("unsupported game")]
    Game,
    #[error("cannot undo")]
    Undo,
    #[error("cannot score")]
    Score,
    #[error("it is {0}'s turn")]
    Turn(Colour),
    #[error("no search yet")]
    NoSearch,
    #[error(transparent)]
    Position(#[from] zxkit_reversi::PositionError),
    #[error(transparent)]
    Engine(#[from] CallError),
}

/// All that a move changes. The engine is part of it, since it remembers earlier searches:
/// after `undo`, it answers as if the move had never been made.
#[derive(Clone)]
struct State {
    position: Position,
    engine: Engine,
}

/// Answers GTP commands, a line at a time.
pub struct Server {
    state: State,
    history: Vec<State>,
    level: u8,
    book: bool,
    variety: Option<Rng>,
    last_search: Option<(Answer, u64)>,
    has_quit: bool,
}

impl Server {
    /// A server at the start of a game. Without a seed it always plays alike.
    pub fn new(engine: Engine, level: u8, book: bool, seed: Option<u64>) -> Self {
        Self {
            state: State {
                position: Position::start(),
                engine,
            },
            history: Vec::new(),
            level,
            book,
            variety: seed.map(Rng::with_seed),
            last_search: None,
            has_quit: false,
        }
    }

    /// Whether `quit` has been received.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// The response to a line, without the blank line that must follow it. An empty line or a
    /// comment has none.
    pub fn respond(&mut self, line: &str) -> Option<String> {
        let line = line.split('#').next()?.to_lowercase();
        let line = line.replace(
            |c: char| c == '\u{FEFF}' || (c.is_control() && c != '\t'),
            "",
        );
        let words: Vec<&str> = line.split_whitespace().collect();
        let numbered = words.first()?.bytes().all(|byte| byte.is_ascii_digit());
        let (id, words) = words.split_at(usize::from(numbered));
        let id = id.concat();
        Some(match self.execute(words) {
            Ok(reply) => format!("={id} {reply}"),
            Err(refusal) => format!("?{id} {refusal}"),
        })
    }

    fn execute(&mut self, words: &[&str]) -> Result<String, Refusal> {
        match *words {
            ["protocol_version"] => return Ok("2".to_owned()),
            ["name"] => return Ok("zxkit Reversi".to_owned()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", name] => return Ok(COMMANDS.contains(&name).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["list_games"] => return Ok("Othello".to_owned()),
            ["showboard"] => return Ok(diagram(&self.state.position)),
            ["final_score"] => return self.final_score(),
            ["last_search"] => return self.last_search(),
            ["genmove", colour] => return self.generate(read_colour(colour)?, true),
            ["reg_genmove", colour] => return self.generate(read_colour(colour)?, false),
            ["play", colour, vertex] => self.play(read_colour(colour)?, read_vertex(vertex)?)?,
            ["undo"] => self.state = self.history.pop().ok_or(Refusal::Undo)?,
            ["clear_board"] | ["boardsize", "8"] | ["set_game", "othello" | "reversi"] => {
                self.begin(Position::start())?;
            }
            ["set_position", _, ..] => self.begin(words[1..].concat().parse()?)?,
            ["boardsize", size] if size.parse::<u32>().is_ok() => return Err(Refusal::Size),
            ["set_game", _, ..] => return Err(Refusal::Game),
            // Reversi has no komi, but the protocol requires the command.
            ["komi", komi] if komi.parse::<f64>().is_ok() => {}
            ["quit"] => self.has_quit = true,
            [name, ..] if COMMANDS.contains(&name) => return Err(Refusal::Syntax),
            _ => return Err(Refusal::Unknown),
        }
        Ok(String::new())
    }

    fn begin(&mut self, position: Position) -> Result<(), Refusal> {
        self.state.engine.new_game()?;
        self.state.position = position;
        self.history.clear();
        self.last_search = None;
        Ok(())
    }

    /// The position with `colour` to move, allowing for a pass that was left out.
    fn turn_of(&self, colour: Colour) -> Option<Position> {
        let position = self.state.position;
        if position.to_move() == colour {
            Some(position)
        } else {
            (position.legal_moves() == 0).then(|| position.passed())
        }
    }

    fn play(&mut self, colour: Colour, choice: Move) -> Result<(), Refusal> {
        let before = self.turn_of(colour).ok_or(Refusal::Illegal)?;
        let position = after(before, choice)?;
        self.history.push(self.state.clone());
        self.state.position = position;
        Ok(())
    }

    fn generate(&mut self, colour: Colour, and_play: bool) -> Result<String, Refusal> {
        let before = self.turn_of(colour).ok_or(Refusal::Turn(colour.other()))?;
        let mut question = Question::new(before, Task::Think, self.level);
        question.settings.book = self.book;
        question.settings.seed = self.variety.as_mut().map_or(0, |random| random.u16(1..));
        let mut engine = self.state.engine.clone();
        let search = engine.ask(&question)?;
        let choice = search.0.report.choice.unwrap_or(Move::Pass);
        self.last_search = Some(search);
        if and_play {
            self.play(colour, choice)?;
            self.state.engine = engine;
        }
        Ok(choice.to_string())
    }

    fn last_search(&self) -> Result<String, Refusal> {
        let (Answer { report, .. }, tstates) =
            self.last_search.as_ref().ok_or(Refusal::NoSearch)?;
        let (depth, score, nodes) = (report.depth, report.score, report.nodes);
        Ok(format!(
            "depth {depth} score {score} nodes {nodes} tstates {tstates}"
        ))
    }

    fn final_score(&self) -> Result<String, Refusal> {
        let position = &self.state.position;
        match position.final_score(Colour::Black) {
            _ if !position.is_over() => Err(Refusal::Score),
            0 => Ok("0".to_owned()),
            lead @ 1.. => Ok(format!("B+{lead}")),
            lead => Ok(format!("W+{}", -lead)),
        }
    }
}

/// Plays a move. Controllers made for Go end a game with passes, so those are allowed too.
fn after(position: Position, choice: Move) -> Result<Position, Refusal> {
    if choice == Move::Pass && position.is_over() {
        return Ok(position.passed());
    }
    position.play(choice).map_err(|_| Refusal::Illegal)
}

fn read_colour(word: &str) -> Result<Colour, Refusal> {
    match word {
        "b" | "black" => Ok(Colour::Black),
        "w" | "white" => Ok(Colour::White),
        _ => Err(Refusal::Syntax),
    }
}

fn read_vertex(word: &str) -> Result<Move, Refusal> {
    word.parse().map_err(|_| Refusal::Syntax)
}

fn diagram(position: &Position) -> String {
    let mut text = "\n  a b c d e f g h".to_owned();
    for square in Square::all_in(u64::MAX) {
        if square.index() % 8 == 0 {
            text += &format!("\n{}", square.index() / 8 + 1);
        }
        text += match position.at(square) {
            Some(Colour::Black) => " X",
            Some(Colour::White) => " O",
            None => " -",
        };
    }
    let [black, white] = [Colour::Black, Colour::White].map(|c| position.discs(c).count_ones());
    let state = if position.is_over() {
        "game over".to_owned()
    } else {
        format!("{} to move", position.to_move())
    };
    format!("{text}\nblack (X) {black}, white (O) {white}, {state}")
}
