//! Truth from outside, since two engines can share a mistake.

use std::fs;

use zxkit_arena::reversi::positions::Positions;
use zxkit_arena::reversi::{Engine, Question, Task};
use zxkit_reversi::engine::{SCORE_PER_DISC, Verdict};
use zxkit_reversi::{Colour, Game, Move, Position, Problem, Square, read_obf};

use crate::support::{native, reversi, shared, z80};

const PERFT: [u64; 8] = [1, 4, 12, 56, 244, 1396, 8200, 55092];

#[test]
fn the_z80_counts_perft_to_depth_7() {
    let mut engine = z80();
    for (depth, count) in (0..).zip(PERFT) {
        assert_eq!(
            engine.perft(&Position::start(), depth).unwrap().0,
            count,
            "depth {depth}"
        );
    }
}

#[test]
fn the_z80_counts_passes_and_finished_games_as_the_rules_do() {
    let (mut engine, mut supply) = (z80(), Positions::new(3));
    for _ in 0..8 {
        for (position, depth) in [
            (supply.from_game(6), 10),
            (supply.pass(), 3),
            (supply.near_wipe_out(), 3),
            (supply.finished(), 2),
            (supply.set_up(), 2),
        ] {
            let count = engine.perft(&position, depth).unwrap().0;
            assert_eq!(count, position.perft(depth), "{position}");
        }
    }
}

#[test]
fn the_perft_command_prints_the_count() {
    assert_eq!(reversi(&["perft", "5"]).succeeded(), "1396\n");
    assert_eq!(
        reversi(&["perft", "9", "--engine", "native"]).succeeded(),
        "3005288\n"
    );
    reversi(&["perft", "13"]).failed(1, "32 bits");
}

/// The final disc difference under perfect play, by trying everything.
pub fn minimax(position: &Position) -> i32 {
    if position.is_over() {
        return position.final_score(position.to_move());
    }
    let placed = Square::all_in(position.legal_moves())
        .map(|square| value_of(position, Move::Place(square)));
    placed
        .max()
        .unwrap_or_else(|| value_of(position, Move::Pass))
}

fn value_of(position: &Position, choice: Move) -> i32 {
    -minimax(&position.play(choice).unwrap())
}

#[test]
fn short_endgames_match_plain_minimax() {
    let (mut engine, mut supply) = (z80(), Positions::new(4));
    let units = |discs: i32| discs as i16 * SCORE_PER_DISC;
    for empties in (2..=7).cycle().take(60) {
        let mut position = supply.from_game(empties);
        if empties % 3 == 0 && !position.passed().is_over() {
            position = position.passed();
        }
        engine.new_game().unwrap();
        let solved = engine
            .ask(&Question::new(position, Task::Solve, 0))
            .unwrap()
            .0
            .report;
        assert_eq!(solved.score, units(minimax(&position)), "{position}");
        assert_eq!(
            solved.score,
            units(value_of(&position, solved.choice.unwrap())),
            "{position}"
        );

        let scored = engine
            .ask(&Question::new(position, Task::ScoreMoves, 5))
            .unwrap()
            .0;
        let expected: Vec<_> = Square::all_in(position.legal_moves())
            .map(|square| (square, units(value_of(&position, Move::Place(square)))))
            .collect();
        assert_eq!(scored.scores, expected, "{position}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn tournament_games_replay_to_their_recorded_scores() {
    let text = fs::read_to_string(shared("tournament-games.txt")).unwrap();
    let games = Game::list_from_transcripts(Position::start(), &text).unwrap();
    assert_eq!(games.len(), 7248);
    for (game, line) in games.iter().zip(text.lines()) {
        let black = 32 + game.position().final_score(Colour::Black) / 2;
        assert!(game.position().is_over(), "{line}");
        assert!(
            line.starts_with(&format!("{game} {black}-{} ", 64 - black)),
            "{line}"
        );
    }
}

fn problems(file: &str, most_empties: u32) -> Vec<Problem> {
    let mut problems = read_obf(&fs::read_to_string(shared(file)).unwrap()).unwrap();
    problems.retain(|problem| problem.position.empty().count_ones() <= most_empties);
    assert!(!problems.is_empty());
    problems
}

/// Checks each score and move against the file, and gives the T-states taken.
fn assert_solved(engine: &Engine, problems: &[Problem]) -> Vec<u64> {
    let questions: Vec<_> = problems
        .iter()
        .map(|p| Question::new(p.position, Task::Solve, 0))
        .collect();
    let answers = engine.ask_each(&questions, 0, &|_, _| {}).unwrap();
    for (problem, (answer, _)) in problems.iter().zip(&answers) {
        let (report, best) = (&answer.report, problem.best_score().unwrap());
        let context = format!("line {}: {answer}", problem.line);
        assert_eq!(
            i32::from(report.score),
            best * i32::from(SCORE_PER_DISC),
            "{context}"
        );
        assert!(
            problem.scores.contains(&(report.choice.unwrap(), best)),
            "{context}"
        );
        assert_eq!(report.verdict, Verdict::Exact, "{context}");
    }
    answers.into_iter().map(|(_, tstates)| tstates).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn the_reference_solves_every_endgame_and_ffo_1_to_19() {
    for (file, count) in [("endgames.obf", 100), ("fforum-1-19.obf", 19)] {
        assert_eq!(assert_solved(&native(), &problems(file, 16)).len(), count);
    }
}

#[test]
#[ignore = "needs ../shared, and emulates many minutes"]
fn the_z80_solves_the_endgames_up_to_14_empties_in_good_time() {
    let problems = problems("endgames.obf", 14);
    let tstates = assert_solved(&z80(), &problems);
    for (empties, limit) in [(12, 10.0), (14, 45.0)] {
        let mut times: Vec<_> = (problems.iter().zip(&tstates))
            .filter(|(problem, _)| problem.position.empty().count_ones() == empties)
            .map(|(_, &tstates)| tstates)
            .collect();
        times.sort_unstable();
        let middle = times[(times.len() - 1) / 2] + times[times.len() / 2];
        let median = zxkit_games::call::seconds(middle) / 2.0;
        assert!(median < limit, "median {median} s at {empties} empties");
    }
}

#[test]
#[ignore = "needs ../shared, and emulates an hour"]
fn the_z80_solves_ffo_1_to_19() {
    assert_eq!(
        assert_solved(&z80(), &problems("fforum-1-19.obf", 16)).len(),
        19
    );
}

#[test]
#[ignore = "needs ../shared"]
fn every_proved_score_and_outcome_is_the_recorded_one() {
    let mut proved = 0;
    for problem in problems("endgames.obf", 16) {
        let best = problem.best_score().unwrap();
        for (task, level) in [
            (Task::Think, 3),
            (Task::Think, 5),
            (Task::ScoreMoves, 5),
            (Task::ScoreMoves, 6),
        ] {
            let question = Question::new(problem.position, task, level);
            let answer = native().ask(&question).unwrap().0;
            let view: fn(i32) -> i32 = match answer.report.verdict {
                Verdict::Exact => |score| score,
                Verdict::Outcome => i32::signum,
                _ => continue,
            };
            let seen = |discs: i32| view(discs * i32::from(SCORE_PER_DISC));
            let recorded = |choice| {
                problem
                    .scores
                    .iter()
                    .find(|s| s.0 == choice)
                    .map(|s| seen(s.1))
            };
            assert_eq!(
                view(answer.report.score.into()),
                seen(best),
                "{question}: {answer}"
            );
            assert_eq!(
                answer.report.choice.and_then(recorded),
                Some(seen(best)),
                "{question}: {answer}"
            );
            for &(square, score) in &answer.scores {
                assert_eq!(
                    recorded(Move::Place(square)),
                    Some(view(score.into())),
                    "{question}: {answer}"
                );
            }
            proved += 1;
        }
    }
    assert!(proved > 150, "only {proved} answers were proved");
}

/// Whether the side to move can take all the other's discs at a stroke.
fn can_wipe_out(position: &Position) -> bool {
    after_each_move(position).any(|after| after.mover() == 0)
}

fn after_each_move(position: &Position) -> impl Iterator<Item = Position> {
    Square::all_in(position.legal_moves()).map(|square| position.play(Move::Place(square)).unwrap())
}

#[test]
fn the_search_does_not_walk_into_a_wipe_out() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut traps = vec![
        Game::from_transcript(Position::start(), "d3c3b3d2e1d6d7")
            .unwrap()
            .position(),
    ];
    while traps.len() < 40 {
        let mut position = Position::start();
        for _ in 0..14 {
            let choices: Vec<_> = after_each_move(&position).collect();
            let fatal = choices.iter().filter(|after| can_wipe_out(after)).count();
            if 0 < fatal && fatal < choices.len() / 2 {
                traps.push(position);
            }
            position = random.choice(choices).unwrap_or(position);
        }
    }
    let mut engine = native();
    for (trap, level) in traps
        .iter()
        .flat_map(|&trap| [2, 4, 5].map(|level| (trap, level)))
    {
        let mut question = Question::new(trap, Task::Think, level);
        question.settings.analyse = level == 2;
        let choice = engine.ask(&question).unwrap().0.report.choice.unwrap();
        assert!(!can_wipe_out(&trap.play(choice).unwrap()), "{question}");
    }
}
