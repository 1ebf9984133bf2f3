//! Less waiting: seconds a move, and thinking on the player's time. The same for every game.

use zxkit_spectrum::TSTATES_PER_SECOND;

use crate::table::*;

/// Presses ENTER on a move that has been typed, and gives the seconds until the answer is chosen.
fn answer_time(table: &mut Table) -> f64 {
    table.machine_mut().queue_keys(&"\n".parse().unwrap());
    let [start, end] = ["turn_computer", "turn_new_seed"].map(|at| table.address(at).unwrap());
    let machine = table.machine_mut();
    machine.run_until(start, 5 * TSTATES_PER_SECOND).unwrap();
    let taken = machine.run_until(end, 100 * TSTATES_PER_SECOND).unwrap();
    table.settle(10.0).unwrap();
    taken as f64 / TSTATES_PER_SECOND as f64
}

#[test]
fn seconds_a_move_take_the_place_of_the_level_and_are_kept_to() {
    for (steps, seconds) in [(1, 2.0), (2, 5.0), (3, 10.0), (4, 20.0)] {
        let mut table = Table::in_the_midgame(0);
        table.keys(&format!("o\n\n\n\n\n{} ", "{right}".repeat(steps)));
        assert!(
            table
                .line(0, 152..256)
                .ends_with(&format!(" {seconds} sec"))
        );
        table.keys(&table.a_move());
        let taken = answer_time(&mut table);
        assert!(
            (seconds / 5.0..seconds).contains(&taken),
            "{seconds}: {taken}"
        );
    }
}

#[test]
fn the_questions_then_ask_for_seconds_and_l_goes_back_to_levels() {
    let mut table = Table::with("d\n\n\n\n\n\n5 1\n");
    table.assert_shows("Seconds a move? < 5 >");
    assert!(!table.shows("Level"));
    table.keys("\n\nl4\n");
    table.assert_shows("Level 4");
}

#[test]
fn after_a_long_wait_the_same_answer_comes_at_once() {
    let mut hasty = Table::in_the_midgame(4);
    hasty.keys("r");
    let advised = hasty.message().replace("I recommend ", "").to_lowercase();
    hasty.keys(&advised);
    let mut patient = Table(hasty.0.clone());
    patient.wait(120.0).unwrap();
    let times = [answer_time(&mut hasty), answer_time(&mut patient)];
    assert_eq!(
        [patient.list(), vec![patient.report()]],
        [hasty.list(), vec![hasty.report()]]
    );
    assert!(times[1] < 0.3 && times[0] > 1.0, "{times:?}");
}

#[test]
fn keys_are_taken_within_a_tenth_of_a_second_while_it_ponders() {
    let mut table = Table::in_the_midgame(8);
    let (typed, ponder) = (
        table.address("line_edit").unwrap(),
        table.address("engine_ponder").unwrap(),
    );
    for _ in 0..20 {
        table.wait(0.77).unwrap();
        let mut machine = table.machine().clone();
        machine.run_until(ponder, TSTATES_PER_SECOND / 10).unwrap();
        machine.set_key(zxkit_spectrum::Key::Digit3, true);
        machine.run_until(typed, TSTATES_PER_SECOND / 10).unwrap();
    }
}
