//! Our games under the logic that the window and the web page share, with a make-believe clock.

use std::cell::Cell;
use std::time::Duration;

use zxkit_games::build::{Edition, Game, checkout_edition};
use zxkit_saved_game::{draughts, reversi};
use zxkit_spectrum::{Screen, Spectrum};
use zxkit_zx_player::{Command, Description, Event, Options, Player};

/// The clock moves on this much whenever it is read, so a frame takes a 200th of its true time.
const TICK: Duration = Duration::from_micros(100);

struct Person {
    player: Player,
    now: Cell<Duration>,
    saved: Vec<u8>,
}

impl Person {
    fn new(game: Game, edition: Edition, options: Options) -> Self {
        let built = checkout_edition(game, edition).unwrap();
        let description = Description::from_symbols(|name| built.symbol(name)).unwrap();
        assert_eq!(
            description.to_string().parse().ok(),
            Some(description.clone())
        );
        let mut spectrum = Spectrum::with_model(edition.model(), None);
        spectrum.restore(&built.machine(edition.model())).unwrap();
        let mut person = Self {
            player: Player::new(spectrum, Some(description), options),
            now: Cell::default(),
            saved: Vec::new(),
        };
        person.hears("Play against the Spectrum");
        person
    }

    fn in_each_edition(game: Game) -> [Self; 2] {
        Edition::ALL.map(|edition| Self::new(game, edition, Options::default()))
    }

    fn step(&mut self) {
        let clock = || self.now.replace(self.now.get() + TICK);
        let rest = self.player.advance(clock).unwrap();
        self.now.set(self.now.get() + rest);
        if let Some(saved) = self.player.take_saved() {
            self.saved = saved.into();
        }
    }

    fn wait(&mut self, seconds: f64) {
        let end = self.now.get() + Duration::from_secs_f64(seconds);
        while self.now.get() < end {
            self.step();
        }
    }

    /// Waits for these words, and gives how long they took to come.
    #[track_caller]
    fn hears(&mut self, words: &str) -> Duration {
        let start = self.now.get();
        loop {
            self.step();
            let (waited, view) = (self.now.get() - start, self.player.view().unwrap());
            if view.speech.contains(words) {
                return waited;
            }
            assert!(waited.as_secs() < 70, "no {words:?} in {:?}", view.speech);
        }
    }

    /// Clicks the target whose label begins so, at a fraction of its width.
    #[track_caller]
    fn click_at(&mut self, label: &str, across: f64) {
        let targets = &self.player.view().unwrap().targets;
        let found = targets.iter().find(|it| it.label.starts_with(label));
        let labels = Vec::from_iter(targets.iter().map(|it| &it.label));
        let target = found.unwrap_or_else(|| panic!("no {label:?} in {labels:?}"));
        let x = Screen::BORDER_WIDTH + target.x.start + (target.x.len() as f64 * across) as usize;
        let y = Screen::BORDER_HEIGHT + target.y.start + target.y.len() / 2;
        self.player.handle(Event::Hover { x, y });
        assert!(self.player.is_pointing());
        self.player.handle(Event::Click { x, y });
    }

    #[track_caller]
    fn click(&mut self, label: &str, expected: &str) {
        self.click_at(label, 0.4);
        self.wait(0.1);
        self.hears(expected);
    }

    fn hold(&mut self, key: &str, seconds: f64) {
        let (code, key) = (key.to_string(), key.into());
        let up = Event::KeyUp { code: code.clone() };
        self.player.handle(Event::KeyDown { code, key });
        self.wait(seconds);
        self.player.handle(up);
    }

    fn resume(&mut self, moves: &str) {
        self.player
            .resume(&reversi::import(moves).unwrap())
            .unwrap();
        self.hears("your move?");
    }
}

#[test]
fn the_pointer_works_menus_questions_and_the_editor() {
    for mut person in Person::in_each_edition(Game::Reversi) {
        person.click("I Instructions", "Black");
        person.click("go back", "against the Spectrum");
        person.click("2 Two players", "?");
        person.click_at("Set up the board", 0.8);
        person.hears("Set up the board? Yes");
        person.click("done", "Square to change");
        person.click("A1", "Square to change");
        person.click("play from here", "colour");
        person.click("done", "your move?");
        person.click("F5", "Black played F5");
        person.wait(0.5);
        let text = reversi::export(&person.saved).unwrap();
        assert!(text.contains("BO[8 *-------"), "{text}");
    }
}

#[test]
fn a_piece_and_its_target_can_be_clicked_in_one_breath() {
    for mut person in Person::in_each_edition(Game::Draughts) {
        person.click("1 Play", "Level");
        person.click("done", "move from?");
        person.click_at("Square 36", 0.5);
        person.click_at("Square 45", 0.5);
        person.hears("White played");
        let text = draughts::export(&person.saved).unwrap();
        assert!(text.contains("1. 11-15"), "{text}");
    }
}

#[test]
fn numbered_squares_are_named_by_their_numbers() {
    for mut person in Person::in_each_edition(Game::Draughts) {
        person.click("D Display", "?");
        person.click_at("Squares 1 to 32", 0.9);
        person.hears("Squares 1 to 32");
        person.click("done", "Play against");
        person.click("1 Play", "Level");
        person.click("done", "move from?");
        person.click("Square 11", "from 11 to?");
        person.click("Square 15", "White played");
    }
}

#[test]
fn the_buttons_reach_advice_undo_the_review_and_a_new_game() {
    for mut person in Person::in_each_edition(Game::Reversi) {
        assert!(!person.player.view().unwrap().allows(Command::Undo));
        person.resume("f5d6c3d3");
        for (command, expected) in [
            (Command::Advice, "I recommend"),
            (Command::Undo, "White played D6"),
            (Command::Redo, "White played D3"),
            (Command::Review, "Worst move"),
            (Command::NewGame, "Level"),
        ] {
            person.player.obey(command);
            person.hears(expected);
        }
        person.hold("Escape", 0.1);
        person.hears("the last game");
        person.click("C Continue", "White played D3");
        person.hears("your move?");
        person.player.obey(Command::NewGame);
        person.hears("Level");
    }
}

#[test]
fn escape_and_break_lose_no_game() {
    for mut person in Person::in_each_edition(Game::Reversi) {
        person.resume("f5d6");
        person.click("menu", "Play on");
        person.click("K Keys", "undo");
        person.hold("Escape", 2.0);
        person.hears("your move?");
        person.hold("Escape", 2.0);
        person.hears("Another game?");
        person.hold("F12", 2.0);
        person.hears("Continue the last game");
        person.click("C Continue", "White played D6");
    }
}

#[test]
fn a_damaged_saved_game_is_refused_and_changes_nothing() {
    let mut person = Person::new(Game::Reversi, Edition::Spectrum48, Options::default());
    person.resume("f5d6");
    let mut damaged = reversi::import("d3").unwrap();
    damaged[50] ^= 1;
    for block in [&damaged[..], &[], &[0; 70_000]] {
        assert!(person.player.resume(block).is_err());
    }
    person.player.obey(Command::Undo);
    person.wait(1.0);
    person.player.obey(Command::Redo);
    person.hears("White played D6");
}

#[test]
fn fast_thinking_gives_the_same_move_sooner_and_animation_keeps_its_speed() {
    let moves = "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1b1";
    let mut saved = reversi::Saved::from_bytes(&reversi::import(moves).unwrap()).unwrap();
    saved.common.seats.reverse();
    *saved.common.settings.last_mut().unwrap() = 5;
    for edition in Edition::ALL {
        let [fast, real] = [false, true].map(|real_speed| {
            let options = Options {
                real_speed,
                ..Options::default()
            };
            let mut person = Person::new(Game::Reversi, edition, options);
            person.player.resume(&saved.to_bytes()).unwrap();
            let waited = person.hears("Black played").as_secs_f64();
            person.wait(0.5);
            (reversi::export(&person.saved).unwrap(), waited)
        });
        assert_eq!(fast.0.trim().len(), moves.len() + 2);
        assert_eq!(fast.0, real.0);
        assert!(
            real.1 > 10.0 && (0.5..2.0).contains(&fast.1),
            "{real:?} {fast:?}"
        );
    }
}
