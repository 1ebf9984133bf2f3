//! What a game's screen offers: the things that can be pointed at, and the words to speak.
//!
//! The games name their keys in yellow, each followed by its meaning in white. Those hints are
//! read off the screen, so a new screen needs nothing here.

use std::ops::Range;

use zxkit_spectrum::Spectrum;

use super::text::{self, Font, HEIGHT, LINE_HEIGHT, WIDTH, Word};
use super::{Command, Description, State};

const INK: u8 = 7;
const YELLOW: u8 = 6;
const WHITE: u8 = 7;
/// A key's meaning is never further from it than this, nor its words from each other.
const WIDEST_GAP: usize = 18;
/// How far beyond its text a hint can be clicked.
const SLACK: usize = 2;

/// What pointing at something does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Names a square, from 0 at the top left.
    Square(u8),
    /// Moves a form's bar to a row, and answers it.
    Row(usize),
    /// Presses the key with this code.
    Key(u8),
}

/// Something to point at. Its pixels count from the top left of the paper.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub x: Range<usize>,
    pub y: Range<usize>,
    pub label: String,
    pub action: Action,
}

/// A menu, a page of questions or a single question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Form {
    pub table: u16,
    pub x: Range<usize>,
    /// The top of each row.
    pub rows: Vec<usize>,
    pub pitch: usize,
    /// The row that the bar is on, and its words.
    pub chosen: usize,
    pub words: Vec<Word>,
}

/// A game's screen, as it stands while the game waits or thinks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct View {
    /// What can be pointed at.
    pub targets: Vec<Target>,
    /// What a screen reader should say.
    pub speech: String,
    /// If the board is at the top left of the screen, its width and height with its frame.
    pub board_size: Option<usize>,
    pub(super) state: State,
    pub(super) form: Option<Form>,
}

impl View {
    /// Whether the player is waiting for a search.
    pub fn is_thinking(&self) -> bool {
        self.state == State::Thinking
    }

    /// Whether a command can be carried out.
    pub fn allows(&self, command: Command) -> bool {
        command.steps(self).is_some()
    }

    /// The target at a pixel of the paper.
    pub fn target_at(&self, x: usize, y: usize) -> Option<&Target> {
        let mut targets = self.targets.iter();
        targets.find(|target| target.x.contains(&x) && target.y.contains(&y))
    }

    pub(super) fn is_review(&self) -> bool {
        self.key_for("worst").is_some()
    }

    /// The code of the key whose hint begins with these words.
    pub(super) fn key_for(&self, meaning: &str) -> Option<u8> {
        self.targets.iter().find_map(|target| match target.action {
            Action::Key(code) if target.label.starts_with(meaning) => Some(code),
            _ => None,
        })
    }
}

/// Works out the [`View`] of one screen.
pub(super) struct Reader<'a> {
    pub game: &'a Description,
    pub font: &'a Font,
    pub screen: &'a [u8],
    pub spectrum: &'a Spectrum,
}

impl Reader<'_> {
    pub fn view(&self, state: State) -> View {
        let game = self.game;
        let has_board = self.has_board();
        let status = [game.message_y, game.prompt_y, game.report_y, game.hints_y].map(usize::from);
        let tops = 0..=HEIGHT - LINE_HEIGHT;
        let lines = Vec::from_iter(tops.map(|y| (y, self.font.read(self.screen, y))));

        let form = (state == State::Form).then(|| self.form()).flatten();
        let mut targets = form.as_ref().map_or(Vec::new(), |form| self.rows(form));
        if state == State::Square {
            targets.extend(self.squares());
        }
        for (y, words) in &lines {
            if !form.as_ref().is_some_and(|form| form.rows.contains(y)) {
                targets.extend(self.hints(*y, words));
            }
        }

        let is_spoken = |(y, words): &&(usize, Vec<Word>)| match &form {
            Some(form) => *y == form.rows[form.chosen] || has_board && *y == status[0],
            None if state == State::Thinking => status[..2].contains(y),
            None if has_board => status[..3].contains(y),
            None => words.iter().any(is_real_word),
        };
        let speech = lines.iter().filter(is_spoken);
        let speech = speech.map(|(_, words)| text::spoken(words));
        let speech = Vec::from_iter(speech.filter(|line| !line.is_empty()));
        let mut view = View {
            targets,
            speech: speech
                .join(if has_board { ". " } else { " " })
                .replace("?.", "?"),
            board_size: has_board.then_some(usize::from(2 * game.board_x + 8 * game.square_size)),
            state,
            form,
        };
        if let Some(size) = view.board_size.filter(|_| view.is_review()) {
            let steps = self.steps_of_review(size);
            for target in &mut view.targets {
                if let Some(step) = steps.iter().find(|step| step.action == target.action) {
                    target.label.clone_from(&step.label);
                }
            }
            view.targets.extend(steps);
        }
        view
    }

    /// The message under the board, if the last view did not begin with it.
    pub fn news(&self, last: &View) -> Option<String> {
        let words = self.font.read(self.screen, self.game.message_y.into());
        let message = text::spoken(&words);
        (self.has_board() && !last.speech.starts_with(&message)).then_some(message)
    }

    fn has_board(&self) -> bool {
        u16::from(text::attribute(self.screen, 0, 0)) == self.game.frame_colour
    }

    /// In the review, the halves of the board stand for left and right.
    fn steps_of_review(&self, size: usize) -> [Target; 2] {
        let half = |x, label: &str, key: u16| Target {
            x,
            y: 0..size,
            label: label.into(),
            action: Action::Key(key as u8),
        };
        [
            half(0..size / 2, "back", self.game.key_left),
            half(size / 2..size, "forward", self.game.key_right),
        ]
    }

    fn form(&self) -> Option<Form> {
        let byte = |address: u16, offset: u16| self.spectrum.peek(address.wrapping_add(offset));
        let table = u16::from_le_bytes([0, 1].map(|offset| byte(self.game.form_table, offset)));
        let [top, pitch, margin] = [0, 1, 2].map(|offset| usize::from(byte(table, offset)));
        let bottom = usize::from(byte(self.game.form_bottom, 0)).min(HEIGHT);
        let rows = Vec::from_iter((top..bottom).step_by(pitch.max(1)));
        let has_bar =
            |&y: &usize| u16::from(text::attribute(self.screen, margin, y)) == self.game.bar_colour;
        let chosen = rows.iter().position(has_bar)?;
        let is_in_bar = |&x: &usize| {
            u16::from(text::attribute(self.screen, x, rows[chosen])) == self.game.bar_colour
        };
        let x = margin..(margin..WIDTH).take_while(is_in_bar).last()? + 1;
        Some(Form {
            table,
            words: self.words_within(rows[chosen], &x),
            x,
            rows,
            pitch,
            chosen,
        })
    }

    fn words_within(&self, y: usize, x: &Range<usize>) -> Vec<Word> {
        let mut words = self.font.read(self.screen, y);
        words.retain(|word| x.contains(&word.x.start));
        words
    }

    fn rows(&self, form: &Form) -> Vec<Target> {
        let slack = form.pitch.saturating_sub(LINE_HEIGHT) / 2;
        let row = |(row, &y): (usize, &usize)| Target {
            x: form.x.clone(),
            y: y.saturating_sub(slack)..y + LINE_HEIGHT + slack,
            label: text::spoken(&self.words_within(y, &form.x)),
            action: Action::Row(row),
        };
        form.rows.iter().enumerate().map(row).collect()
    }

    fn squares(&self) -> impl Iterator<Item = Target> {
        let game = self.game;
        let span = |first: u16, index: u8| {
            let start = usize::from(first + u16::from(index) * game.square_size);
            start..start + usize::from(game.square_size)
        };
        let columns = self.words_within(0, &span(game.board_x, 0));
        let first_label = columns.first().map(|word| word.text.clone());
        let turned = self.spectrum.peek(game.board_turned) % 64;
        // A square is named as the game names it. With no labels, the dark ones are numbered.
        let name = move |square: u8| match (first_label.as_deref(), square / 8, square % 8) {
            (Some("A"), row, column) => format!("{}{}", char::from(b'A' + column), row + 1),
            (Some(_), row, column) => format!("Square {}{}", row + 1, column + 1),
            (None, row, column) if (row + column) % 2 == 0 => "Light square".into(),
            (None, ..) => format!("Square {}", square / 2 + 1),
        };
        (0..64).map(move |square| Target {
            x: span(game.board_x, square % 8),
            y: span(game.board_y, square / 8),
            label: name(square ^ turned),
            action: Action::Square(square),
        })
    }

    /// The keys that a line names.
    fn hints(&self, y: usize, words: &[Word]) -> Vec<Target> {
        let is_prompt = y == usize::from(self.game.prompt_y);
        let mut targets = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let Some(code) = self.code(&word.text) else {
                continue;
            };
            let is_hint = word.attribute & INK == YELLOW
                && u16::from(word.attribute) != self.game.frame_colour;
            // A prompt names its key in plain white: "press P to pass", "ENTER plays on".
            let follows_press = index > 0 && words[index - 1].text.eq_ignore_ascii_case("press");
            let is_asked = is_prompt && (follows_press || word.text == "ENTER");
            let meaning = meaning(&words[index..]);
            let label = match word.text.as_str() {
                _ if !is_hint && !is_asked => continue,
                "<" => "left".into(),
                ">" => "right".into(),
                "ENTER" if meaning.first().is_some_and(|word| word.text == "or") => "enter".into(),
                _ if meaning.iter().any(is_real_word) => text::spoken(meaning),
                "ENTER" => "enter".into(),
                _ => continue,
            };
            let end = meaning.last().unwrap_or(word).x.end;
            targets.push(Target {
                x: word.x.start.saturating_sub(SLACK)..end + SLACK,
                y: y.saturating_sub(SLACK)..(y + LINE_HEIGHT + SLACK).min(HEIGHT),
                label: label.trim_start_matches("to ").into(),
                action: Action::Key(code),
            });
        }
        targets
    }

    /// The code of the key with this name. A digit is more often a number than a key.
    fn code(&self, name: &str) -> Option<u8> {
        let code = match name.as_bytes() {
            b"ENTER" => self.game.key_enter,
            b"<" => self.game.key_left,
            b">" => self.game.key_right,
            b"SPACE" => b' '.into(),
            &[letter @ b'A'..=b'Z'] => letter.into(),
            _ => return None,
        };
        Some(code as u8)
    }
}

/// The white words that follow the first, as far as a gap or a comma.
fn meaning(words: &[Word]) -> &[Word] {
    let follows = |pair: &&[Word]| {
        pair[1].attribute & INK == WHITE
            && pair[1].x.start - pair[0].x.end <= WIDEST_GAP
            && !pair[0].text.ends_with(',')
    };
    &words[1..][..words.windows(2).take_while(follows).count()]
}

/// Pictures can look like a letter here and there, but not like two together.
fn is_real_word(word: &Word) -> bool {
    let is_letters = |pair: &[u8]| pair.iter().all(u8::is_ascii_alphabetic);
    word.text.as_bytes().windows(2).any(is_letters)
}
