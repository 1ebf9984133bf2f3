#[test]
fn reversi_is_played_and_written() {
    use zxkit_reversi::{
        Colour, Game, IllegalMove, Move, NotAMove, ObfError, Position, PositionError, Problem,
        Square, TranscriptError, read_obf,
    };

    let start = Position::start();
    let [black, white] = [Colour::Black, Colour::White].map(|colour| start.discs(colour));
    assert_eq!(Position::new(black, white, Colour::White.other()), start);
    assert_eq!(
        (start.mover(), start.opponent(), start.empty()),
        (black, white, !(black | white))
    );
    assert_eq!((start.perft(2), start.final_score(Colour::Black)), (12, 0));
    assert!(!start.is_over() && !start.must_pass() && start.passed().to_move() == Colour::White);
    assert!(Position::classic_start().is_filling_centre() && start.with_classic(true).is_classic());

    let square: Square = "f5".parse().unwrap();
    assert!(Square::new(square.index()) == Some(square) && start.at(square).is_none());
    assert!(Square::all_in(start.legal_moves()).any(|legal| legal.bit() == square.bit()));
    assert!(matches!(start.play(Move::Pass), Err(IllegalMove::MustMove)));
    let _: NotAMove = "z9".parse::<Move>().unwrap_err();

    let mut game = Game::new(start);
    game.play(Move::Place(square)).unwrap();
    assert_eq!(game.turns(), [(start, Move::Place(square))]);
    assert_eq!(
        Game::from_transcript(start, &game.to_string())
            .unwrap()
            .position(),
        game.position()
    );
    assert_eq!(
        Game::list_from_transcripts(start, "f5d6\nd3\n")
            .unwrap()
            .len(),
        2
    );
    let _: TranscriptError = Game::from_transcript(start, "f5f5").unwrap_err();

    let problem = read_obf(&format!("{start}; F5:+2;")).unwrap().remove(0);
    let Problem {
        line,
        position,
        scores,
        ..
    } = &problem;
    assert_eq!(
        (*line, *position, &scores[..]),
        (1, start, &[(Move::Place(square), 2)][..])
    );
    assert_eq!(problem.best_score(), Some(2));
    let _: ObfError = read_obf("XXOO X").unwrap_err();
    assert!(matches!(
        "XXOO X".parse::<Position>(),
        Err(PositionError::Length(_))
    ));
}

#[test]
fn draughts_is_played_and_written() {
    use zxkit_draughts::{
        Game, Move, NotationError, Piece, Position, QUIET_LIMIT, Side, Square, Status,
    };

    let start = Position::start();
    assert_eq!(start.to_string().parse::<Position>().unwrap(), start);
    assert_eq!(
        (
            start.to_move(),
            start.count(Side::Red.other()),
            start.perft(2)
        ),
        (Side::Red, 12, 49)
    );
    assert_ne!(Side::Red.far_row(), Side::White.far_row());
    let [from, to] = [11, 15].map(|number| Square::from_number(number).unwrap());
    assert!(Square::at(from.row(), from.column()) == Some(from) && Square::all().count() == 32);
    let king = Some(Piece {
        side: Side::White,
        king: true,
    });
    assert_eq!(Position::empty(Side::White).with(to, king).at(to), king);

    let step = start.parse_move("11-15").unwrap();
    assert_eq!(Move::along(&[from, to]), Some(step));
    assert_eq!(
        (
            step.from().number(),
            step.to(),
            step.landings(),
            step.jumps()
        ),
        (11, to, &[to][..], 0)
    );
    assert!(
        Move::parse_among(&step.to_string(), &start.steps()).unwrap() == step
            && !step.begins(&start.steps()[0])
    );
    assert!(matches!(
        start.parse_move("11-19"),
        Err(NotationError::Illegal { text: _, legal: _ })
    ));

    let mut game = Game::new(start);
    game.play(step);
    assert_eq!(
        (game.first(), game.moves(), game.position()),
        (&start, &[step][..], &start.after(&step))
    );
    assert!(
        game.quiet() < QUIET_LIMIT
            && game.winner().is_none()
            && game.to_pdn("a", "b").contains("11-15")
    );
    match game.status() {
        Status::Playing => {}
        Status::Lost | Status::Repeated | Status::Forty => panic!("the game is not over"),
    }
    assert_eq!(Game::random(start, 4, 1).moves().len(), 4);
    assert!(Game::scattered([2, 2], 1, 1).position().count(Side::Red) <= 2);

    let due = *Game::from_pdn(start, "1. 11-15 22-18").unwrap().position();
    let offence = due.offences()[0];
    assert!(due.dues(&offence) == due.legal_moves() && !due.huffs(&offence).is_empty());
}
