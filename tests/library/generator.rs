use std::collections::BTreeSet;

use nonetto::{Backend, Digging, Generator, Shape, Solver, Verdict};

use crate::common::marks::Marks;
use crate::common::solves;

fn generator(size: usize) -> Generator {
    Generator::new(Shape::square(size).unwrap())
}

#[test]
fn minimal_puzzles_are_unique_by_a_naive_solver_and_need_every_clue() {
    for (size, index) in
        [1, 4, 9].into_iter().flat_map(|size| (0..15).map(move |index| (size, index)))
    {
        let made = generator(size).generate(3, index);
        assert!(made.is_minimal && solves(&made.solution, &made.puzzle));
        assert_eq!(Marks::of(&made.puzzle).solutions(2).len(), 1);
        for clue in made.puzzle.grid().filled() {
            let mut fewer = made.puzzle.givens();
            fewer.set(clue.cell, None).unwrap();
            assert_eq!(Solver::new().solve(&fewer.into()), Verdict::Several);
        }
    }
}

#[test]
fn the_assignments_procedure_stops_on_the_way_to_the_minimal_puzzle() {
    for index in 0..20 {
        let minimal = generator(9).generate(3, index).puzzle;
        let easy = generator(9).digging(Digging::UntilFirstFailure).generate(3, index);
        assert!(
            !easy.is_minimal && easy.puzzle.grid().filled_count() > minimal.grid().filled_count()
        );
        assert!(
            minimal.grid().filled().all(|it| easy.puzzle.grid().get(it.cell) == Some(it.digit))
        );
    }
}

#[test]
fn large_grids_are_valid_and_unique() {
    for size in [16, 25, 36] {
        let made = generator(size).digging(Digging::UntilFirstFailure).generate(3, 0);
        assert!(solves(&made.solution, &made.puzzle));
        assert_eq!(Solver::new().solve(&made.puzzle), Verdict::Unique(made.solution));
    }
}

#[test]
fn a_puzzle_depends_on_its_seed_and_index_alone() {
    let pairs = (0..8).flat_map(|seed| (0..8).map(move |index| (seed, index)));
    let series = |backend| {
        let generator = generator(9).solver(Solver::with_backend(backend).unwrap());
        pairs
            .clone()
            .map(|(seed, index)| generator.generate(seed, index).puzzle.grid().to_string())
            .collect::<Vec<_>>()
    };
    let portable = series(Backend::Portable);
    assert_eq!(BTreeSet::from_iter(&portable).len(), 64);
    Backend::available().for_each(|backend| assert_eq!(series(backend), portable));
}

#[test]
fn every_4x4_grid_can_come_out() {
    let grids: BTreeSet<_> =
        (0..4000).map(|index| generator(4).generate(3, index).solution.to_string()).collect();
    assert_eq!(grids.len(), 288);
}
