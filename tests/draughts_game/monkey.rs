//! Random keys, with the reference rules judging the record and the screen at every turn.

use fastrand::Rng;
use rayon::prelude::*;
use zxkit_draughts::Piece;
use zxkit_games::player::{GameModel, Player};
use zxkit_saved_game::Ending;
use zxkit_saved_game::draughts::{Ruling, Saved};
use zxkit_spectrum::TSTATES_PER_SECOND;

use crate::table::*;

/// What has come up in the turns checked.
#[derive(Clone, Copy, Debug, Default)]
struct Referee {
    position: Option<Position>,
    turns: u32,
    huffs: u32,
    endings: u32,
}

fn dark(index: u8) -> Result<Square, String> {
    Square::at(index / 8, index % 8).ok_or(format!("{index} is not a dark square"))
}

fn stored_position(player: &Player, board: &str, side: &str) -> Result<Position, String> {
    let side_of = |code: u8| {
        (SIDES.get(usize::from(code.wrapping_sub(1))).copied()).ok_or(format!("{code} is no side"))
    };
    let squares = player.bytes(board, 64).unwrap();
    let mut position = Position::empty(side_of(byte(player, side))?);
    for (index, &code) in (0..).zip(squares).filter(|(_, code)| **code != 0) {
        let (side, king) = (side_of(code & !4)?, code & 4 != 0);
        position = position.with(dark(index)?, Some(Piece { side, king }));
    }
    Ok(position)
}

impl GameModel for Referee {
    const CHECKPOINT: &'static str = "turn_shown";

    fn sensible_keys(&mut self, player: &Player, rng: &mut Rng) -> String {
        let prompt = player.line(160, 0..256);
        let any_of = |squares: String, rng: &mut Rng| {
            let squares: Vec<&str> = squares.split(' ').collect();
            format!("{}\n", rng.choice(squares).unwrap())
        };
        let slow = byte(player, "option_level") > 2 || byte(player, "setting_delay") > 3;
        if byte(player, "setting_numbers") == 1 && prompt.contains(" from?") {
            let tutor = if player.address("tutor_check").is_ok() {
                "\n"
            } else {
                ""
            };
            format!("o\n\n\n\n\n\n{tutor}n ")
        } else if prompt.starts_with("Square to change") {
            ["rwnnknrnwnnwr", "p"][rng.usize(..2)].into()
        } else if prompt.starts_with("Insist") {
            ["i\n", "l\n", "h\n"][rng.usize(..3)].into()
        } else if prompt.contains("huff which") {
            any_of(Board(player).flashing(), rng)
        } else if prompt.contains(" to?") {
            any_of(Board(player).marked(), rng)
        } else if slow && rng.u8(..8) == 0 {
            "mo0 l1\n".into()
        } else if let Some(position) = self.position.filter(|_| prompt.contains(" from?")) {
            let offence = rng.choice(position.offences()).filter(|_| rng.bool());
            let played = offence.or(rng.choice(position.legal_moves()));
            let stop = if offence.is_some_and(|cut| cut.jumps() > 0) {
                "\n"
            } else {
                ""
            };
            played.map_or(String::new(), |played| keys_for(&played) + stop)
        } else {
            "\n".into()
        }
    }

    fn check(&mut self, player: &Player) -> Result<(), String> {
        let block = player.saved_game().map_err(|error| error.to_string())?;
        let saved = Saved::from_bytes(&block.ok_or("there is no game")?).unwrap();
        let mut game = Game::new(saved.first());
        for &(played, ruling) in saved.moves() {
            same("the status before a move", game.status(), Status::Playing)?;
            game.play(played);
            if let Ruling::Huffed(square) = ruling {
                game = Game::new(game.position().with(square, None));
            }
        }
        let huffed = matches!(saved.moves().last(), Some((_, Ruling::Huffed(_))));
        self.huffs += u32::from(huffed);
        let (position, board) = (*game.position(), Board(player));
        let held = stored_position(player, "engine_board", "engine_side")?;
        same("the engine's position", held, position)?;
        same(
            "the pieces shown",
            board.position(position.to_move()),
            position,
        )?;
        same("the counts shown", counts(player), piece_counts(&position))?;
        same(
            "what is picked out",
            board.chosen() + &board.flashing(),
            String::new(),
        )?;

        let message = player.line(148, 0..256);
        let announced = match message.strip_prefix("Game over: ") {
            None => Status::Playing,
            Some("a draw by repetition") => Status::Repeated,
            Some("a draw by the 40-move rule") => Status::Forty,
            Some(_) => Status::Lost,
        };
        let wiped_out = SIDES.iter().any(|&side| position.count(side) == 0);
        let status = if saved.common.ending != Ending::None || wiped_out {
            Status::Lost
        } else {
            game.status()
        };
        same("the result", announced, status)?;
        let person = player.bytes("game_seats", 2).unwrap()[position.to_move() as usize] != 0;
        let marked = person && announced == Status::Playing && byte(player, "setting_marks") == 1;
        let marks = marked.then(|| first_landings(&position));
        same("the marks", board.marked(), marks.unwrap_or_default())?;

        self.position = Some(position);
        self.turns += 1;
        self.endings += u32::from(announced != Status::Playing);
        Ok(())
    }
}

/// The score and node count of one search, which depend on the tables that the engine has built.
fn opening_search(mut table: Table) -> Vec<u8> {
    table.keys("{wait 0.2}{caps+1 1.5}");
    let quiet_hook = table.address("key_poll").unwrap();
    for (name, value) in [("engine_hook", quiet_hook), ("engine_seed", 0)] {
        let address = table.address(name).unwrap();
        table.machine_mut().poke_word(address, value);
    }
    let [level, new_game, think] = ["engine_level", "engine_new_game", "engine_think"]
        .map(|name| table.address(name).unwrap());
    let options = table.address("engine_options").unwrap();
    table.machine_mut().poke(options, 0);
    table.machine_mut().poke(level, 3);
    for routine in [new_game, think] {
        table.call_engine(routine, 4 * TSTATES_PER_SECOND);
    }
    [
        table.bytes("engine_score", 2).unwrap(),
        table.bytes("engine_nodes", 4).unwrap(),
    ]
    .concat()
}

/// The engine's code and constants, and the last bytes of its own stack. None may change.
fn engine_bytes(table: &Table) -> Vec<u8> {
    let sections = built().linked().sections().iter();
    let stored = sections.filter(|section| section.stored && section.file.contains("engine"));
    let memory = table.machine().memory();
    let code = stored.flat_map(|at| {
        let address = usize::from(at.address);
        let bank = at.bank.and_then(|bank| table.machine().bank(bank));
        let from = bank.map_or(&memory[address..], |bank| &bank[address % bank.len()..]);
        &from[..at.size as usize]
    });
    let guard = table.bytes("engine_stack_bottom", 8).unwrap();
    code.chain(guard).copied().collect()
}

fn run(seed: u64, presses: u32) -> Referee {
    let mut table = Table::with(&format!("d\n0 {}\n1\n\n", 1 + seed % 2));
    let mut referee = Referee::default();
    let sound_engine = engine_bytes(&table);
    if let Err(error) = table.monkey(seed, presses, &mut referee) {
        panic!("{error}");
    }
    assert!(engine_bytes(&table) == sound_engine, "monkey {seed}");
    assert_eq!(opening_search(table), opening_search(Table::with("")));
    referee
}

#[test]
fn a_short_monkey_run_does_no_harm() {
    assert!(run(1, 1_000).turns + run(2, 1_000).turns > 50);
}

#[test]
fn nor_does_one_that_starts_on_each_screen_of_the_128k_edition() {
    for (seed, keys) in (0..).zip(OUT_OF_THE_WAY) {
        let report = Table::on_128(keys).monkey(seed, 250, &mut Referee::default());
        assert!(report.unwrap_or_else(|error| panic!("{error}")).presses >= 250);
    }
}

#[test]
#[ignore = "100,000 key presses take a minute or two"]
fn a_hundred_thousand_random_keys_do_no_harm() {
    let runs: Vec<Referee> = (10..50)
        .into_par_iter()
        .map(|seed| run(seed, 2_500))
        .collect();
    let total = |count: fn(&Referee) -> u32| runs.iter().map(count).sum::<u32>();
    let seen = [
        total(|run| run.turns),
        total(|run| run.huffs),
        total(|run| run.endings),
    ];
    println!("turns checked, after a huff, and at the end of a game: {seen:?}");
    assert!(seen[0] > 2_000 && seen[1] > 20 && seen[2] > 10, "{seen:?}");
}

#[test]
fn the_referee_disputes_a_wrong_board_and_a_wrong_record() {
    for (symbol, offset, value, complaint) in [
        ("engine_board", 1, 0, "the engine's position"),
        ("record_moves", 1, 28, "move 1 is not legal"),
        ("record_moves", 0, 0xC0 + 17, "move 1 is not legal"),
    ] {
        let mut table = Table::start(2, 1);
        table.play("32-41");
        assert_eq!(Referee::default().check(&table), Ok(()));
        let address = table.address(symbol).unwrap() + offset;
        table.machine_mut().poke(address, value);
        let problem = Referee::default().check(&table).unwrap_err();
        assert!(problem.contains(complaint), "{problem}");
    }
}
