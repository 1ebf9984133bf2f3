use zxkit_draughts::{Game, Position};

use crate::block::CRC;
use crate::{Error, Seat, draughts, reversi};

fn resealed(mut block: Vec<u8>) -> Vec<u8> {
    block.truncate(block.len() - 2);
    block.extend(CRC.checksum(&block).to_le_bytes());
    block
}

#[test]
fn any_bytes_under_a_right_checksum_give_a_game_or_an_error() {
    let pdn = Game::random(Position::start(), 60, 1).to_pdn("Ann", "Bob");
    let blocks = [reversi::import("f5d6c3d3c4"), draughts::import(&pdn)].map(Result::unwrap);
    let (mut rng, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for round in 0..4000 {
        let mut block = blocks[round % 2].clone();
        block[rng.usize(..120)] = rng.u8(..) >> rng.u8(..8);
        let block = resealed(block);
        let text = [reversi::export, draughts::export][round % 2](&block);
        refused += usize::from(text.is_err());
    }
    assert!((2000..4000).contains(&refused), "{refused}");
}

#[test]
fn a_later_version_and_a_short_block_are_told_apart() {
    let mut block = reversi::import("f5").unwrap();
    assert!(matches!(draughts::export(&block), Err(Error::Foreign(_))));
    for length in 0..block.len() {
        assert!(reversi::export(&block[..length]).is_err());
    }
    block[1] = 2;
    assert!(matches!(
        reversi::export(&resealed(block)),
        Err(Error::Version(2))
    ));
}

#[test]
fn names_are_cut_to_what_the_game_can_show_and_seat_the_players() {
    let seated = |tags: &str| {
        let block = draughts::import(&format!("{tags} 1. 11-15 *")).unwrap();
        let common = draughts::Saved::from_bytes(&block).unwrap().common;
        (common.players().map(String::from), common.seats)
    };
    let (names, seats) = seated(r#"[Black "<b>Tinsley, Marion"] [White "Spectrum"]"#);
    assert_eq!(names, ["bTinsley", "Spectrum"]);
    assert_eq!(seats, [Seat::FirstPerson, Seat::Computer]);
    assert_eq!(
        seated(r#"[Black "?"]"#).1,
        [Seat::Computer, Seat::FirstPerson]
    );
}

#[test]
fn a_resignation_and_another_starting_position_survive_the_round_trip() {
    let pdn = draughts::export(&draughts::import("1. 11-15 22-18 0-1").unwrap()).unwrap();
    assert!(pdn.contains(r#"[Result "0-1"]"#), "{pdn}");

    let start = zxkit_reversi::Position::classic_start();
    let game = zxkit_reversi::Game::from_transcript(start, "d4d5e4e5d6").unwrap();
    let ggf = zxkit_reversi::Record::new(game, "Ann", "Bob").to_ggf();
    assert_eq!(
        reversi::export(&reversi::import(&ggf).unwrap()).unwrap(),
        ggf
    );
}
