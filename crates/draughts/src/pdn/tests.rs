use super::*;

const GAME: &str = "11-15 23-19 8-11 22-17";

/// Each game's moves, or its error.
fn read(text: &str) -> Vec<String> {
    let show = |record: Record| Vec::from_iter(record.game.moves().iter().map(Move::to_string));
    let results = read_pdn(Position::start(), text);
    let lines = results.map(|result| result.map_or_else(|e| e.to_string(), |r| show(r).join(" ")));
    lines.collect()
}

#[test]
fn every_spelling_gives_the_same_game() {
    for text in [
        "1.11-15!, 23-19?! 2.08-11(!) 22–17.",
        "1. 11 - 15 1... 23 -19 2. 8-11* 2. ... 22-17*",
        "[Event \"a \\\"big\\\" [one]\"] [ Site \"C:\\\"]\r\n[GameType \"21,B,8,8,N1,0\"]\n\
         {(} 1. 11-15 $1 {*} 23-19 (1... 24-20 (22-18 {)} 1-0) % )\n) 2. 8-11 % 1-0\n22-17",
        "\u{FEFF}Club games, 2024-05-01\n=====\n\n1. 11-15 23-19\n2. 8-11 22-17 *\n{the end}",
        "[FEN \"W:W21:B1\"] 21-17 /FEN \"B:W21-32:B1-12\"/ 11-15 23-19 8-11 22-17",
        "f6-e5 e3f4 g7-f6 c3-b4",
    ] {
        assert_eq!(read(text), [GAME], "{text}");
    }
}

#[test]
fn every_result_ends_a_game() {
    for end in [
        "*",
        "1-0",
        "0-1",
        "1/2-1/2",
        "2-0",
        "0-2",
        "1-1",
        "0-0",
        "½–½",
        "1/2 - 1/2",
        "1-0 *",
        "[Round \"2\"]",
    ] {
        assert_eq!(read(&format!("{GAME} {end} 9-13")), [GAME, "9-13"], "{end}");
    }
    let record = read_pdn(Position::start(), "9-13 ½-½").next().unwrap();
    assert_eq!(record.unwrap().tag("result"), Some("1/2-1/2"));
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, expected) in [
        ("11-15\n 15-19", "line 2, column 2: half move 2: `15-19` is"),
        ("11-15 {a", "column 7: this { is never closed"),
        ("11-15 (9-13 (", "column 7: this ( is never closed"),
        ("11-15 )", "`)` means nothing here"),
        ("[Event Open]", "a tag is written"),
        ("[GameType \"20\"] 32-28", "game type 20 is not English"),
        ("Game 11-l5\n9-13", "`Game` is not a square"),
        ("nonsense", "`nonsense` is not a square"),
        (&" ".repeat(33 << 20), "the limit is 32 MB of PDN"),
    ] {
        let found = read(text);
        assert!(found[0].contains(expected), "{found:?}");
    }
    assert_eq!(read("1-32 9-13 * 11-15")[1], "11-15");
    let error = Game::from_pdn(Position::start(), "1.11-15!, 22-18 2. 9-13").unwrap_err();
    let message = error.to_string();
    assert!(message.starts_with("half move 3: `9-13` is not a legal move"));
    let several = Game::from_pdn(Position::start(), "9-13 * 9-14");
    assert_eq!(several, Err(NotationError::SeveralGames));
}

#[test]
fn games_are_written_as_the_standard_asks() {
    let written = |fen: &str, moves| {
        let game = Game::from_pdn(fen.parse().unwrap(), moves).unwrap();
        game.to_pdn("é \"x\"\n", "b")
    };
    let expected = "[GameType \"21\"]\n[Black \"é \\\"x\\\" \"]\n[White \"b\"]\n\
                    [Result \"0-1\"]\n[FEN \"W:W27:B14,23\"]\n1... 27x9 *\n";
    assert_eq!(written("W:W27:B14,23", "27x18x9"), expected);
    assert!(written("B:W14,15,22,23:B10", "10x17x26").ends_with("\n1. 10x17x26 *\n"));
}

#[test]
fn written_games_read_back() {
    let name = "C:\\\"x\"]\\";
    let games = (0..200).map(|seed| {
        let first = *Game::scattered([8, 8], 50, seed).position();
        Game::random([first, Position::start()][seed as usize % 2], 300, seed)
    });
    let text: String = games.clone().map(|game| game.to_pdn(name, "b")).collect();
    let records = Vec::from_iter(read_pdn(Position::start(), &text).map(Result::unwrap));
    assert!(games.eq(records.iter().map(|record| record.game.clone())));
    assert_eq!(records[0].tag("Black"), Some(name));
}
