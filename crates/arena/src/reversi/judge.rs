//! Who says what a position is worth: the reference engine, or an outside program that speaks the
//! NBoard protocol.

use zxkit_reversi::engine::{Engine as Reference, SCORE_PER_DISC};
use zxkit_reversi::{Game, Move, Position, Record, Square};

use crate::matches::child::{Child, ChildError, Fault, Program};

/// An engine that searches to any depth that it is asked to.
pub struct Judge(Kind);

enum Kind {
    Reference(Reference),
    Outside(Child),
}

/// A judge's view of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opinion {
    /// The best move, or `None` if the game is over.
    pub choice: Option<Move>,
    /// The mover's lead.
    pub discs: f64,
}

impl Judge {
    /// The reference engine as a judge.
    pub fn reference(engine: Reference) -> Self {
        Self(Kind::Reference(engine))
    }

    /// Starts an outside program.
    pub fn outside(program: &Program) -> Result<Self, ChildError> {
        let mut child = Child::start(program)?;
        child.farewell = Some("quit");
        child.tell("nboard 2");
        Ok(Self(Kind::Outside(child)))
    }

    /// Searches a position. An outside program's move has been checked to be legal.
    pub fn ask(&mut self, position: &Position, depth: u8) -> Result<Opinion, ChildError> {
        match &mut self.0 {
            Kind::Outside(child) => ask_outside(child, position, depth),
            Kind::Reference(engine) => {
                let report = engine.think_to_depth(position, depth);
                Ok(Opinion {
                    choice: report.choice,
                    discs: f64::from(report.score) / f64::from(SCORE_PER_DISC),
                })
            }
        }
    }
}

fn ask_outside(child: &mut Child, position: &Position, depth: u8) -> Result<Opinion, ChildError> {
    // A program need not score a forced move, so it is asked only where there is a choice.
    if position.legal_moves().count_ones() < 2 {
        let only = Square::all_in(position.legal_moves()).next();
        let choice = only.map_or(Move::Pass, Move::Place);
        return Ok(match position.play(choice) {
            Ok(after) => Opinion {
                choice: Some(choice),
                discs: -ask_outside(child, &after, depth)?.discs,
            },
            Err(_) => Opinion {
                choice: None,
                discs: position.final_score(position.to_move()).into(),
            },
        });
    }
    let game = Record::new(Game::new(*position), "", "").to_ggf();
    child.tell(&format!("set depth {depth}"));
    child.tell(&format!("set game {}", game.trim_end()));
    let reply = child.ask("go", |line| {
        Some(line.strip_prefix("===")?.trim().to_owned())
    })?;
    read_reply(position, &reply).ok_or_else(|| child.error(Fault::Unscored { reply }))
}

/// The protocol has slashes between the move, its score and the time. Edax has spaces.
fn read_reply(position: &Position, reply: &str) -> Option<Opinion> {
    let mut fields = reply.split(['/', ' ']);
    let choice = fields.next()?.parse().ok()?;
    let discs: f64 = fields.next()?.parse().ok()?;
    let choice = position.play(choice).ok().map(|_| choice);
    (choice.is_some() && discs.is_finite()).then_some(Opinion { choice, discs })
}
