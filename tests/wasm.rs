//! The library where there are no threads and no `std::time::Instant`. `.ci/run` runs this in Node.

#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use nonetto::{
    CancelFlag, Generator, Grid, Level, Limit, Puzzle, Rater, Shape, Solver, Status, Stopped,
    Targets, Verifier,
};
use wasm_bindgen_test::wasm_bindgen_test;

const BRIEF: Duration = Duration::from_millis(20);
const AMPLE: Duration = Duration::from_secs(600);

#[wasm_bindgen_test]
fn batches_run_on_the_one_thread_and_give_what_other_machines_do() {
    let made = Generator::new(Shape::CLASSIC).generate_batch(2026, 280..300);
    let puzzles: Vec<Puzzle> = made.into_iter().map(|it| it.puzzle).collect();
    assert_eq!(
        puzzles[19].grid().to_string(),
        "..8....3..2.96...5..7.....29.5....1........6..1..53..4..9.7.4..3..42.....6...5..8"
    );
    assert_eq!(Solver::new().count_batch(&puzzles, Some(2)), [1; 20]);
    let ratings = Rater::default().timeout(AMPLE).rate_batch(&puzzles);
    assert!(ratings.into_iter().all(|it| it.unwrap().status() == Status::Solved));
    let hard = Generator::new(Shape::CLASSIC).targets(Targets::new().level(Level::Hard)).unwrap();
    assert_eq!(
        hard.generate(7, 0).puzzle.grid().to_string(),
        "..........2.74.....7.....31.3....1..1.....8..7..39..5..8...5..2.14..97.6...8...4."
    );
}

#[wasm_bindgen_test]
fn every_time_limit_ends_endless_work() {
    let [small, large] = [9, 25].map(|size| Puzzle::from(Grid::new(Shape::of_size(size).unwrap())));
    assert!(Solver::new().within(BRIEF).count(&small, None).is_err());
    assert!(Solver::new().within(BRIEF).solutions(&large).any(|it| it.is_err()));
    assert_eq!(Rater::default().timeout(BRIEF).rate(&large).unwrap().status(), Status::TimedOut);
    let rare = Generator::new(Shape::CLASSIC).targets(Targets::new().clues(17..=17)).unwrap();
    assert!(rare.generate_within(1, 0, BRIEF).is_err());
    let limit = Limit::none().deadline_in(BRIEF);
    assert_eq!(rare.series(1).limited(limit).batch(0..2).err(), Some(Stopped::TimedOut));
}

#[wasm_bindgen_test]
fn a_trace_verifies_until_the_flag_is_set() {
    let puzzle = Generator::new(Shape::CLASSIC).generate(1, 0).puzzle;
    let (trace, flag) = (Rater::default().explain(&puzzle).unwrap().to_json(), CancelFlag::new());
    let verifier = Verifier::default().limited(Limit::none().per_puzzle(AMPLE).cancelled_by(&flag));
    assert!(verifier.verify(&trace).unwrap().is_solved);
    flag.cancel();
    assert_eq!(verifier.verify(&trace), Err(nonetto::Rejection::Stopped(Stopped::Cancelled)));
}
