//! The players of a match, as they are written on the command line.

use clap::ValueEnum;
use zxkit_arena::matches::Contest;

use super::EngineKind;

/// What the `match` command needs to know of a game.
pub trait MatchWords: Contest {
    /// The help for the first player.
    const PLAYER_HELP: &str;

    /// The simple player that some lower-case text names, or `None` if it names none.
    fn yardstick(text: &str) -> Option<Result<Self::Yardstick, String>>;
}

#[derive(Clone)]
pub enum PlayerName<G: Contest> {
    Level(u8, Option<EngineKind>),
    Yardstick(G::Yardstick),
    Command(Vec<String>),
}

pub fn parse_player<G: MatchWords>(text: &str) -> Result<PlayerName<G>, String> {
    let plain = text.trim().to_lowercase();
    if let Some(yardstick) = G::yardstick(&plain) {
        return yardstick.map(PlayerName::Yardstick);
    }
    let plain = plain.trim_start_matches("level");
    let plain = plain.trim_start_matches([' ', ':', '=']);
    let (level, engine) = plain.split_once(':').unwrap_or((plain, ""));
    if level.trim_end_matches('s').parse::<u64>().is_err() {
        return split_command(text).map(PlayerName::Command);
    }
    let (lowest, highest) = G::LEVELS.numbered.into_inner();
    let timed = G::LEVELS.timed_names();
    let refusal = format!("levels run from {lowest} to {highest}, and the timed ones are {timed}");
    let engine = (!engine.is_empty()).then(|| EngineKind::from_str(engine, true));
    Ok(PlayerName::Level(
        (G::LEVELS.parse(level)).ok_or(refusal)?,
        (engine.transpose()).map_err(|_| "the engines are z80 and native")?,
    ))
}

/// Splits at spaces that are outside quotes. No shell is involved, so backslashes are literal.
pub fn split_command(text: &str) -> Result<Vec<String>, String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for c in text.chars() {
        match quote {
            Some(open) if c == open => quote = None,
            None if c.is_whitespace() => words.extend(word.take()),
            None if c == '"' || c == '\'' => {
                quote = Some(c);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(c),
        }
    }
    words.extend(word);
    match quote {
        Some(open) => Err(format!("a {open} in the command is never closed")),
        None if words.is_empty() => Err("expected a level, `random` or a command".to_owned()),
        None => Ok(words),
    }
}

#[cfg(test)]
mod tests {
    use zxkit_arena::reversi::Reversi;

    use super::*;

    #[test]
    fn players_are_levels_yardsticks_or_commands() {
        let read = |text| {
            parse_player::<Reversi>(text).map(|player| match player {
                PlayerName::Level(level, engine) => format!("{level} {engine:?}"),
                PlayerName::Yardstick(yardstick) => yardstick.to_string(),
                PlayerName::Command(words) => words.join("|"),
            })
        };
        for (text, expected) in [
            ("Level 10", "10 None"),
            ("5:Native", "5 Some(Native)"),
            ("2S:z80", "11 Some(Z80)"),
            ("Random", "random"),
            (
                r#" "C:\My Games\Edax"  -gtp '' "#,
                r"C:\My Games\Edax|-gtp|",
            ),
        ] {
            assert_eq!(read(text).unwrap(), expected);
        }
        for bad in ["11", "300", "3s", "5:6502", "", "edax 'gtp"] {
            assert!(read(bad).is_err(), "{bad}");
        }
    }
}
