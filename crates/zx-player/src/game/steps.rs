//! Turns clicks and buttons into the keys that a game understands.
//!
//! One click may take several keys, and which comes next can depend on what the last one did. So
//! a click becomes a list of steps, each of which is worked out when the game is ready for it.

use super::view::{Action, Form, View};
use super::{Description, State};

/// How far to the right of a choice's left arrowhead a click still means that arrowhead.
const ARROW_REACH: usize = 10;

/// What the buttons round a game do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewGame,
    Undo,
    Redo,
    Advice,
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Sends a key's code.
    Send(u8),
    /// Acts on what is at a pixel of the paper.
    Click { x: usize, y: usize },
    /// Presses a key as its hint would.
    Hint(u8),
    /// Presses the key whose hint begins with these words, if there is one.
    HintFor(&'static str),
    /// Takes the line of a menu that has these words, if there is one.
    Choose(&'static str),
    /// Answers the row that the bar has been moved to, which was clicked at `x`.
    Answer { x: usize, was_chosen: bool },
    /// Presses ENTER if the form at this address is still up.
    Confirm(u16),
    /// Leaves whatever is going on for the title.
    Title,
}

impl Step {
    /// The simpler steps that this one comes to on the present screen.
    pub fn expand(self, game: &Description, view: &View) -> Vec<Step> {
        let send = |code: u16| vec![Step::Send(code as u8)];
        match (self, &view.form) {
            (Step::Click { x, y }, form) => match (view.target_at(x, y).map(|t| t.action), form) {
                (Some(Action::Square(square)), _) => send(game.key_square + u16::from(square)),
                (Some(Action::Key(code)), _) => vec![Step::Hint(code)],
                (Some(Action::Row(row)), Some(form)) => move_bar(game, form, row, x),
                // A page that waits for ENTER takes a click anywhere.
                _ if view.state == State::Page => {
                    let enter = Action::Key(game.key_enter as u8);
                    let waits = view.targets.iter().any(|target| target.action == enter);
                    if waits { send(game.key_enter) } else { vec![] }
                }
                _ => vec![],
            },
            // At a single question, a letter only picks the answer.
            (Step::Hint(code), Some(form)) if form.rows.len() == 1 && code.is_ascii_uppercase() => {
                vec![Step::Send(code), Step::Confirm(form.table)]
            }
            (Step::Hint(code), _) => vec![Step::Send(code)],
            (Step::HintFor(meaning), _) => Vec::from_iter(view.key_for(meaning).map(Step::Hint)),
            (Step::Choose(words), Some(_)) => {
                let line = view.targets.iter().find(|line| line.label.contains(words));
                Vec::from_iter(line.map(|line| Step::Click {
                    x: line.x.start,
                    y: line.y.start,
                }))
            }
            (Step::Answer { x, was_chosen }, Some(form)) => {
                answer(game, form, x, was_chosen).map_or(vec![], send)
            }
            (Step::Confirm(table), Some(form)) if form.table == table => send(game.key_enter),
            _ => vec![],
        }
    }
}

fn move_bar(game: &Description, form: &Form, row: usize, x: usize) -> Vec<Step> {
    let key = match row < form.chosen {
        true => game.key_up,
        false => game.key_down,
    };
    let was_chosen = row == form.chosen;
    let mut steps = vec![Step::Send(key as u8); row.abs_diff(form.chosen)];
    steps.push(Step::Answer { x, was_chosen });
    steps
}

/// A line of a menu is taken at once. A click on an answer changes it, and a click on the question
/// under the bar accepts it.
fn answer(game: &Description, form: &Form, x: usize, was_chosen: bool) -> Option<u16> {
    let arrow = |name| form.words.iter().find(|word| word.text.starts_with(name));
    let Some((left, right)) = arrow('<').zip(arrow('>')) else {
        let is_menu_line = form.words.first()?.text.len() == 1;
        return (is_menu_line || was_chosen).then_some(game.key_enter);
    };
    let (left, right) = (left.x.start, right.x.start);
    match () {
        () if x + ARROW_REACH < left => was_chosen.then_some(game.key_enter),
        () if was_chosen && x < left + ARROW_REACH => Some(game.key_left),
        () if form.rows.len() == 1 && x + ARROW_REACH < right => Some(game.key_enter),
        () => Some(game.key_right),
    }
}

impl Command {
    /// The steps that carry it out on the present screen, if it can be carried out.
    pub(super) fn steps(self, view: &View) -> Option<Vec<Step>> {
        let is_turn = view.key_for("quit").is_some();
        let is_offer = view.form.is_some() && view.key_for("review").is_some();
        let is_review = view.is_review();
        let stop_for = |meaning| vec![Step::Send(b'Q'), Step::HintFor(meaning)];
        Some(match self {
            Self::NewGame if is_turn => stop_for("yes"),
            Self::NewGame if is_offer => vec![Step::HintFor("yes")],
            Self::NewGame => vec![Step::Title, Step::Choose("Play against")],
            Self::Undo if is_turn || is_offer || is_review => vec![Step::Send(b'U')],
            Self::Redo if is_turn || is_review => vec![Step::Send(b'Y')],
            Self::Advice if is_turn && view.state == State::Square => vec![Step::Send(b'R')],
            Self::Review if is_turn => stop_for("review"),
            Self::Review if is_offer => vec![Step::HintFor("review")],
            _ => return None,
        })
    }
}
