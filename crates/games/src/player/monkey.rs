//! A seeded monkey: random keys at random moments, with the game's health checked after each.

use fastrand::Rng;
use zxkit_spectrum::{Joystick, Key, TSTATES_PER_FRAME};

use super::{Cassette, Player, PlayerError};

/// A live game looks at the keyboard's queue at least this often, even in a long display delay.
const LONGEST_DEAF_FRAMES: u64 = 500;

/// What a monkey needs to know about one game.
pub trait GameModel {
    /// The symbol of a place in the game at which [`Self::check`] must hold.
    const CHECKPOINT: &'static str;

    /// Some characters that make sense now, such as a legal move, so that games get somewhere.
    fn sensible_keys(&mut self, player: &Player, rng: &mut Rng) -> String;

    /// Checks the game against its rules. An error says what is wrong.
    fn check(&mut self, player: &Player) -> Result<(), String>;
}

/// What a monkey did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MonkeyReport {
    /// Keys pressed and joystick movements made.
    pub presses: u32,
    /// How many times [`GameModel::check`] ran.
    pub checks: u32,
}

#[derive(Clone, Copy)]
enum Press {
    Key(Option<Key>, Key),
    Stick(Joystick),
}

impl Press {
    fn typing(character: char) -> Option<Self> {
        Key::for_char(character).map(|(shift, key)| Self::Key(shift, key))
    }

    /// Anything but BREAK, which rightly ends the program.
    fn random(rng: &mut Rng) -> Self {
        const PLAIN: &str = "abcdefghijklmnopqrstuvwxyz0123456789 \n\n\n\n";
        const ARROWS_AND_DELETE: [Key; 5] = [
            Key::Digit5,
            Key::Digit6,
            Key::Digit7,
            Key::Digit8,
            Key::Digit0,
        ];
        let character = char::from(PLAIN.as_bytes()[rng.usize(..PLAIN.len())]);
        let key = Key::for_char(character).map_or(Key::Enter, |(_, key)| key);
        match rng.u8(..100) {
            0..72 => Self::Key(None, key),
            72..84 => Self::Key(Some(Key::CapsShift), ARROWS_AND_DELETE[rng.usize(..5)]),
            84..88 if key != Key::Space => Self::Key(Some(Key::CapsShift), key),
            84..91 => Self::Key(Some(Key::SymbolShift), key),
            _ => {
                let mut closed = || rng.u8(..4) == 0;
                Self::Stick(Joystick {
                    right: closed(),
                    left: closed(),
                    down: closed(),
                    up: closed(),
                    fire: closed(),
                })
            }
        }
    }
}

impl Player<'_> {
    /// Presses at least `presses` keys, some sensible and most not, often before the game is ready.
    /// Fails if the game crashes, stops listening, overruns its stack, changes its code, holds a
    /// saved game that is not legal, or fails the model's check.
    pub fn monkey<H: GameModel>(
        &mut self,
        seed: u64,
        presses: u32,
        model: &mut H,
    ) -> Result<MonkeyReport, PlayerError> {
        let mut run = Run {
            checkpoint: self.address(H::CHECKPOINT)?,
            idle: self.address("key_idle")?,
            player: self,
            model,
            tape: Cassette::default(),
            report: MonkeyReport::default(),
        };
        run.play(&mut Rng::with_seed(seed), presses)
            .map_err(|error| {
                let problem = match error {
                    PlayerError::Fault { problem, .. } => problem,
                    other => other.to_string(),
                };
                (run.player).fault(format!(
                    "monkey {seed}, key {}: {problem}",
                    run.report.presses
                ))
            })?;
        Ok(run.report)
    }
}

struct Run<'r, 'a, H> {
    player: &'r mut Player<'a>,
    model: &'r mut H,
    checkpoint: u16,
    idle: u16,
    tape: Cassette,
    report: MonkeyReport,
}

impl<H: GameModel> Run<'_, '_, H> {
    fn play(&mut self, rng: &mut Rng, presses: u32) -> Result<(), PlayerError> {
        let poll = self.player.address("key_poll")?;
        let mut percent_sensible = 30;
        while self.report.presses < presses {
            // Calm spells get games to their end, and wild ones get everywhere else.
            if rng.u8(..80) == 0 {
                percent_sensible = [0, 30, 95][rng.usize(..3)];
            }
            let sensible = rng.u8(..100) < percent_sensible;
            let burst: Vec<Press> = if sensible {
                let keys = self.model.sensible_keys(self.player, rng);
                keys.chars().filter_map(Press::typing).collect()
            } else {
                vec![Press::random(rng)]
            };
            for press in burst {
                let held = if rng.u8(..100) == 0 {
                    60
                } else {
                    rng.u64(2..4)
                };
                self.set(press, true);
                self.run(held, &[])?;
                self.set(press, false);
                self.run(2, &[])?;
                self.report.presses += 1;
            }
            if rng.u8(..4) != 0 && !self.run(LONGEST_DEAF_FRAMES, &[poll])? {
                return Err(self
                    .player
                    .fault("the game has stopped reading keys".into()));
            }
            let patience = if rng.u8(..20) == 0 || (sensible && percent_sensible > 50) {
                100
            } else {
                rng.u64(..10)
            };
            if self.run(patience, &[self.idle])? {
                self.player.saved_game()?;
            }
            self.player.check_health()?;
        }
        Ok(())
    }

    fn set(&mut self, press: Press, down: bool) {
        let machine = self.player.machine_mut();
        match press {
            Press::Key(shift, key) => shift
                .into_iter()
                .chain([key])
                .for_each(|key| machine.set_key(key, down)),
            Press::Stick(stick) => {
                machine.set_joystick(Some(if down { stick } else { Joystick::default() }))
            }
        }
    }

    /// Runs for some frames, checking at every checkpoint, and says if it reached a goal first.
    fn run(&mut self, frames: u64, goals: &[u16]) -> Result<bool, PlayerError> {
        let end = self.player.machine.tstates() + frames * TSTATES_PER_FRAME;
        let stops = [goals, &[self.checkpoint], &Cassette::ENTRIES].concat();
        loop {
            let left = end.saturating_sub(self.player.machine.tstates());
            match self.player.machine.run_until_any(&stops, left)? {
                Some(address) if address == self.checkpoint => {
                    self.report.checks += 1;
                    (self.model.check(self.player))
                        .map_err(|problem| self.player.fault(problem))?;
                }
                Some(address) if Cassette::ENTRIES.contains(&address) => {
                    self.tape.serve(&mut self.player.machine);
                }
                stop => return Ok(stop.is_some()),
            }
        }
    }
}
