//! The endings in which the 128K's review is exact.

use std::cmp::Ordering;
use std::sync::LazyLock;

use zxkit_draughts::Piece;
use zxkit_draughts::outcomes::Outcomes;

use crate::table::*;

static OUTCOMES: LazyLock<Outcomes> = LazyLock::new(Outcomes::solve);

/// The same ending with the colours changed, and White to move.
fn turned(ending: &Position) -> Position {
    Square::all().fold(Position::empty(Side::White), |position, square| {
        let piece = ending.at(square).map(|Piece { side, king }| Piece {
            side: side.other(),
            king,
        });
        position.with(Square::from_number(33 - square.number()).unwrap(), piece)
    })
}

#[test]
fn the_list_of_exceptions_is_up_to_date_and_known_endings_come_out_right() {
    let committed = built().sources().file("draughts/data/outcomes.bin");
    assert!(committed.unwrap() == OUTCOMES.to_bytes());
    let kings = zxkit_draughts::endgame::EndgameTable::new(2, 1);
    let mut compared = 0;
    for ending in OUTCOMES.endings() {
        use zxkit_draughts::endgame::Outcome::{Draw, Loss, Win};
        let expected = match kings.outcome(ending) {
            Some(Win(_)) => Ordering::Greater,
            Some(Draw) => Ordering::Equal,
            Some(Loss(_)) => Ordering::Less,
            None => continue,
        };
        assert_eq!(OUTCOMES.of(ending), expected, "{ending}");
        compared += 1;
    }
    assert_eq!(compared, 32 * 31 + 32 * 31 * 30 / 2);
}

#[test]
fn the_z80_finds_the_same_outcomes() {
    let mut table = Table::on_128("{wait 0.1}");
    let [board, forget, look_up] =
        ["engine_board", "engine_forget", "outcomes_look_up"].map(|at| table.address(at).unwrap());
    // Those that do not go by the number of pieces, with few of the many in which a jump is due.
    let is_unusual = |ending: &&Position| {
        OUTCOMES.of(ending) != ending.count(Side::Red).cmp(&ending.count(Side::White))
    };
    let is_quiet = |ending: &&Position| ending.legal_moves().iter().all(|legal| legal.jumps() == 0);
    let unusual = OUTCOMES.endings().iter().filter(is_unusual);
    let (quiet, jumping): (Vec<_>, Vec<_>) = unusual.partition(is_quiet);
    let exceptions = quiet.into_iter().chain(jumping.into_iter().step_by(50));
    let others = OUTCOMES.endings().iter().step_by(4999);
    for (number, ending) in exceptions.chain(others).enumerate() {
        let position = [*ending, turned(ending)][number % 2];
        let mut bytes = [0; 65];
        for square in Square::all() {
            let code = |piece: Piece| piece.side as u8 + 1 + 4 * u8::from(piece.king);
            bytes[index(square)] = position.at(square).map_or(0, code);
        }
        bytes[64] = position.to_move() as u8 + 1;
        table.machine_mut().write(board, &bytes);
        table.call_engine(forget, 1_000_000);
        table.machine_mut().call(look_up, 10_000_000).unwrap();
        let found = table.machine().registers().a.cmp(&1);
        assert_eq!(found, OUTCOMES.of(ending), "{position}");
    }
}

#[test]
fn the_review_faults_just_the_move_that_changes_the_outcome() {
    // White draws by coming between the two men, which wins one of them.
    let mut table = Table::on_128("2\n1\n{up}{up}y\n");
    table.pose(&position("21 34", "K12", Side::Red));
    table.keys("p");
    table.play("21-32 12-23");
    table.keys("qr{wait 1}{up}");
    assert_eq!(table.prompt(), "Red can force a win D look deeper");
    table.keys("{right}");
    assert_eq!(table.prompt(), "Best play draws D look deeper");
    assert!(table.message().starts_with("Red played 21-32; 34-"));
    let better = parse(table.message().split(' ').nth(3).unwrap());
    let first = position("21 34", "K12", Side::Red);
    assert!(OUTCOMES.of(&first.after(&better)).is_lt());
    assert_eq!(table.report(), "Worst move: 1. Red 21-32, which lost 1.5");
    table.keys("{right}");
    assert_eq!(table.message(), "White played 12-23");
}
