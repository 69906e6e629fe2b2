//! One limit stops every kind of work. How soon is for `benches/cancel` to measure.

use std::time::Duration;

use nonetto::{
    CancelFlag, Generator, Grid, Limit, Preset, Puzzle, Rater, Rejection, Setter, SetterError,
    Shape, Solver, Status, Stopped, Symmetry, Targets, TechniqueOrder, Verifier,
};

use crate::common::{ESCARGOT, SAMPLE, minimal_puzzle};

fn empty(size: usize) -> Puzzle {
    Grid::new(Shape::of_size(size).unwrap()).into()
}

/// Limits that stop work that has already begun, each with the reason that it gives.
fn each_brief_limit(check: impl Fn(Limit, Stopped)) {
    let (brief, flag) = (Duration::from_millis(20), CancelFlag::new());
    check(Limit::none().deadline_in(brief), Stopped::TimedOut);
    check(Limit::none().per_puzzle(brief), Stopped::TimedOut);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(brief);
            flag.cancel();
        });
        check(Limit::none().cancelled_by(&flag), Stopped::Cancelled);
    });
}

#[test]
fn endless_searches_stop_at_every_size() {
    for size in [9, 16, 49, 121] {
        each_brief_limit(|limit, why| {
            assert_eq!(Solver::new().limited(limit).count(&empty(size), None), Err(why))
        });
        each_brief_limit(|limit, why| {
            assert_eq!(Solver::new().limited(limit).solutions(&empty(size)).last(), Some(Err(why)))
        });
    }
}

/// Clause learning on so large a formula has a thread of its own, which must change no answer.
#[test]
fn a_limit_that_is_never_reached_changes_no_solution() {
    let mut grid = Grid::new(Shape::of_size(36).unwrap());
    let solution = Solver::new().first_solution(&grid.clone().into()).unwrap();
    let disguised = nonetto::shuffled(&solution.into(), 1, 0);
    let mut random = crate::common::Random::new(1);
    for entry in disguised.grid().filled().filter(|_| random.below(5) == 0) {
        grid.set(entry.cell, Some(entry.digit)).unwrap();
    }
    let (puzzle, limit) = (grid.into(), Limit::none().cancelled_by(&CancelFlag::new()));
    let limited = Solver::new().limited(limit).solutions(&puzzle).next().unwrap().unwrap();
    assert_eq!(Some(limited), Solver::new().first_solution(&puzzle));
}

#[test]
fn the_setters_tools_stop() {
    let setter = |limit| Setter::new().limited(limit);
    each_brief_limit(|limit, why| {
        let facts = setter(limit).analyze(&empty(16));
        assert_eq!((facts.status, facts.clues, facts.true_candidates), (why.into(), 0, None));
    });
    let full = Solver::new().first_solution(&empty(16)).unwrap();
    let expired = setter(Limit::none().per_puzzle(Duration::ZERO));
    assert_eq!(
        expired.minimize(&full, 1, Symmetry::None),
        Err(SetterError::Stopped(Stopped::TimedOut))
    );
    each_brief_limit(|limit, why| {
        assert_eq!(setter(limit).neighbors(empty(9).grid(), 0, 9).unwrap().last(), Some(Err(why)));
    });
    let hopeless = Targets::new().pattern("xxx.........x...".parse().unwrap());
    let generator = Generator::new(Shape::of_size(4).unwrap()).targets(hopeless).unwrap();
    each_brief_limit(|limit, why| {
        assert_eq!(generator.series(1).limited(limit).get(0).err(), Some(why))
    });
}

#[test]
fn rating_and_generating_stop() {
    let rater = Rater::new(TechniqueOrder::preset(Preset::Se));
    each_brief_limit(|limit, why| {
        assert_eq!(rater.clone().limited(limit).rate(&empty(25)).unwrap().status(), why.into())
    });
    each_brief_limit(|limit, why| {
        let hint = rater.clone().limited(limit).all_hints(&empty(25)).unwrap();
        assert_eq!((hint.steps, hint.status), (vec![], Some(why.into())));
    });
    let rare = Generator::new(Shape::CLASSIC).targets(Targets::new().clues(17..=17)).unwrap();
    for generator in [rare, Generator::new(Shape::of_size(121).unwrap())] {
        each_brief_limit(|limit, why| {
            assert_eq!(generator.series(1).limited(limit).batch(0..3).err(), Some(why))
        });
    }
}

#[test]
fn a_stopped_check_is_no_verdict_on_the_trace() {
    let trace = Rater::default().explain(&SAMPLE.parse().unwrap()).unwrap().to_json();
    let late = Verifier::default().limited(Limit::none().per_puzzle(Duration::ZERO));
    assert_eq!(late.verify(&trace), Err(Rejection::Stopped(Stopped::TimedOut)));
}

#[test]
fn a_long_trace_has_the_same_verdict_under_a_limit() {
    let trace = Rater::default().explain(&SAMPLE.parse().unwrap()).unwrap().to_json();
    let long = trace.replacen("\"text\":\"", &format!("\"text\":\"{}", "€".repeat(1 << 20)), 1);
    let flag = CancelFlag::new();
    let limited = Verifier::default().limited(Limit::none().cancelled_by(&flag));
    assert_eq!(limited.verify(&long), Ok(nonetto::verify(&trace).unwrap()));
    let forged = long.replace("\"solved\"", "\"stuck\"");
    let flaw = "it says \"stuck\", but its steps fill the grid";
    assert_eq!(limited.verify(&forged), Err(Rejection::Ending(flaw.to_owned())));
    flag.cancel();
    assert_eq!(limited.verify(&long), Err(Rejection::Stopped(Stopped::Cancelled)));
}

#[test]
fn after_a_cancellation_each_puzzle_of_a_batch_keeps_its_place() {
    let (flag, puzzles) = (CancelFlag::new(), vec![ESCARGOT.parse::<Puzzle>().unwrap(); 1000]);
    let limit = Limit::none().cancelled_by(&flag);
    let (solver, rater) = (Solver::new().limited(limit.clone()), Rater::default().limited(limit));
    assert_eq!(solver.count_batch(&puzzles, None), [Ok(1); 1000]);
    flag.cancel();
    assert_eq!(solver.count_batch(&puzzles, None), [Err(Stopped::Cancelled); 1000]);
    let statuses: Vec<_> =
        rater.rate_batch(&puzzles).iter().map(|it| it.as_ref().unwrap().status()).collect();
    assert_eq!(statuses, [Status::Cancelled; 1000]);
    let trace = rater.explain(&puzzles[0]).unwrap().to_json();
    assert!(
        trace.contains(r#""status":"cancelled""#) && !nonetto::verify(&trace).unwrap().is_solved
    );
}

#[test]
fn each_puzzle_gets_its_own_time_and_the_earlier_deadline_holds() {
    let solver = Solver::new().limited(Limit::none().per_puzzle(Duration::from_millis(300)));
    let counts = solver
        .count_batch(&[empty(16), minimal_puzzle(6, 0), empty(9), minimal_puzzle(9, 0)], None);
    assert_eq!(counts, [Err(Stopped::TimedOut), Ok(1), Err(Stopped::TimedOut), Ok(1)]);
    let limit = Limit::none().deadline_in(Duration::ZERO).deadline_in(Duration::MAX);
    assert_eq!(limit.check(), Err(Stopped::TimedOut));
    assert_eq!(Limit::none().deadline_in(Duration::MAX).check(), Ok(()));
}

#[test]
fn a_limit_keeps_the_timeout_that_came_before_it() {
    let stop_button = Limit::none().cancelled_by(&CancelFlag::new());
    let rater = Rater::default().timeout(Duration::ZERO).limited(stop_button);
    assert_eq!(rater.rate(&SAMPLE.parse().unwrap()).unwrap().status(), Status::TimedOut);
}
