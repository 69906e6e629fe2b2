use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use nonetto::{Backend, Candidate, Grid, Puzzle, Shape, Solver, Verdict};

use crate::common::marks::Marks;
use crate::common::{HARDEST, Random, minimal_puzzle, solves, with_fewer_clues};

const LIMIT: usize = 40;

fn solvers() -> impl Iterator<Item = Solver> {
    Backend::available().map(|backend| Solver::with_backend(backend).unwrap())
}

fn digits(grid: &Grid) -> Vec<usize> {
    grid.filled().map(|it| it.digit.index()).collect()
}

fn empty(size: usize) -> Puzzle {
    Grid::new(Shape::square(size).unwrap()).into()
}

/// Minimal puzzles as they are, with a clue or two fewer, with a random entry, and with erasures.
fn mixed_puzzles(size: usize, count: u64) -> Vec<Puzzle> {
    let mut random = Random::new(size as u64);
    let variant = |index: u64| {
        let mut puzzle =
            with_fewer_clues(&minimal_puzzle(size, index), random.below(3), &mut random);
        let shape = puzzle.grid().shape();
        let mut any_candidate = || {
            let cell = shape.cells().nth(random.below(size * size)).unwrap();
            Candidate::new(cell, shape.digits().nth(random.below(size)).unwrap())
        };
        match index % 3 {
            0 => puzzle.place(any_candidate()).unwrap(),
            1 => (0..size).for_each(|_| puzzle.erase(any_candidate()).unwrap()),
            _ => {}
        }
        puzzle
    };
    (0..count).map(variant).collect()
}

#[test]
fn every_back_end_agrees_with_a_naive_solver() {
    let mut puzzles = [mixed_puzzles(1, 6), mixed_puzzles(4, 150), mixed_puzzles(9, 240)].concat();
    puzzles.rotate_left(200);
    let expected: Vec<_> = puzzles.iter().map(|it| Marks::of(it).solutions(LIMIT)).collect();
    for count in [0, 1, 2, LIMIT] {
        assert!(expected.iter().any(|it| it.len() == count), "no puzzle has {count} solutions");
    }
    for solver in solvers() {
        for limit in [0, 1, 2, 3, LIMIT] {
            let counts: Vec<_> = expected.iter().map(|it| it.len().min(limit) as u64).collect();
            assert_eq!(solver.count_batch(&puzzles, Some(limit as u64)), counts, "{solver:?}");
        }
        for ((puzzle, expected), verdict) in
            puzzles.iter().zip(&expected).zip(solver.solve_batch(&puzzles))
        {
            assert_eq!(solver.solve(puzzle), verdict);
            match (&verdict, &expected[..]) {
                (Verdict::NoSolution, []) | (Verdict::Several, [_, _, ..]) => {}
                (Verdict::Unique(found), [only]) => assert_eq!(&digits(found), only),
                _ => panic!("{solver:?} says {verdict:?} of {puzzle:?}"),
            }
            if expected.len() < LIMIT {
                let mut listed: Vec<_> = solver.solutions(puzzle).map(|it| digits(&it)).collect();
                listed.sort();
                assert!(listed.iter().eq(BTreeSet::from_iter(expected)), "{puzzle:?}");
                assert_eq!(solver.count(puzzle, None), expected.len() as u64);
            }
        }
    }
}

#[test]
fn a_batch_that_begins_with_open_puzzles_gets_the_same_verdicts() {
    let mut random = Random::new(2);
    let open =
        |index| with_fewer_clues(&minimal_puzzle(9, index), 1 + index as usize % 20, &mut random);
    let mut puzzles: Vec<Puzzle> = (0..60).map(open).collect();
    puzzles.extend(mixed_puzzles(9, 200));
    puzzles.extend(HARDEST.map(|it| it.parse().unwrap()).into_iter().chain([empty(9)]));
    for solver in solvers().map(|it| it.threads(NonZeroUsize::MIN)) {
        let one_by_one: Vec<_> = puzzles.iter().map(|it| solver.solve(it)).collect();
        assert_eq!(solver.solve_batch(&puzzles), one_by_one, "{solver:?}");
    }
}

#[test]
fn both_engines_count_many_solutions_alike() {
    let mut random = Random::new(5);
    let puzzles: Vec<_> =
        (0..12).map(|index| with_fewer_clues(&minimal_puzzle(9, index), 3, &mut random)).collect();
    let listed: Vec<_> =
        puzzles.iter().map(|it| Solver::new().solutions(it).count() as u64).collect();
    assert!(listed.iter().sum::<u64>() > 10_000);
    solvers().for_each(|solver| assert_eq!(solver.count_batch(&puzzles, None), listed));
}

#[test]
fn deep_searches_share_the_stack_without_loss() {
    let puzzles: Vec<_> = (0..60)
        .map(|index| if index % 2 == 0 { empty(9) } else { minimal_puzzle(9, index) })
        .collect();
    let expected: Vec<_> = (0..60).map(|index| if index % 2 == 0 { 500 } else { 1 }).collect();
    solvers().for_each(|solver| assert_eq!(solver.count_batch(&puzzles, Some(500)), expected));
}

#[test]
fn any_two_clashing_givens_are_seen_at_once() {
    let shape = Shape::CLASSIC;
    let mut puzzles = Vec::new();
    for (house, digit) in shape.houses().zip(shape.digits().cycle()) {
        for (a, b) in shape.cells_in(house).flat_map(|a| shape.cells_in(house).map(move |b| (a, b)))
        {
            let mut grid = Grid::new(shape);
            [a, b].into_iter().for_each(|cell| grid.set(cell, Some(digit)).unwrap());
            puzzles.extend((a < b).then(|| Puzzle::from(grid)));
        }
    }
    solvers().for_each(|solver| assert_eq!(solver.count_batch(&puzzles, None), [0; 27 * 36]));
}

#[test]
fn the_stream_has_one_order_on_every_back_end() {
    let first: Vec<_> = Solver::new().solutions(&empty(9)).take(100).collect();
    assert_eq!(first.iter().map(digits).collect::<BTreeSet<_>>().len(), 100);
    for solver in solvers() {
        assert!(solver.solutions(&empty(9)).take(100).eq(first.iter().cloned()));
        assert_eq!(solver.first_solution(&empty(9)).as_ref(), first.first());
    }
}

#[test]
fn an_empty_grid_of_every_size_has_a_first_solution() {
    for puzzle in (1..=11).map(|side| empty(side * side)) {
        assert!(solves(&Solver::new().first_solution(&puzzle).unwrap(), &puzzle));
    }
    assert_eq!(Solver::new().count(&empty(4), None), 288);
}

#[test]
fn sparse_grids_get_the_same_verdict_from_both_engines() {
    let (mut random, shape) = (Random::new(8), Shape::CLASSIC);
    // A few digits crowded into one band and stack make contradictions that lie deep.
    let cells: Vec<_> =
        shape.cells().filter(|it| it.row() / 3 == 1 || it.column() / 3 == 1).collect();
    let sparse = |_| {
        let mut grid = Grid::new(shape);
        for _ in 0..20 {
            let (cell, digit) =
                (cells[random.below(cells.len())], shape.digits().nth(random.below(4)));
            let mut peers =
                shape.houses_of(cell).into_iter().flat_map(|house| shape.cells_in(house));
            if peers.all(|peer| grid.get(peer) != digit) {
                grid.set(cell, digit).unwrap();
            }
        }
        Puzzle::from(grid)
    };
    let puzzles: Vec<_> = (0..2000).map(sparse).collect();
    // A traced search runs on the backtracking engine alone.
    let backtrack = || puzzles.iter().map(|it| Solver::new().solve(it)).collect::<Vec<_>>();
    let expected = tracing::subscriber::with_default(SearchListener, backtrack);
    assert!(expected.contains(&Verdict::NoSolution) && expected.contains(&Verdict::Several));
    solvers().for_each(|solver| assert_eq!(solver.solve_batch(&puzzles), expected));
}

/// Wants the search's events, and drops them.
struct SearchListener;

impl tracing::Subscriber for SearchListener {
    fn enabled(&self, event: &tracing::Metadata) -> bool {
        *event.level() == tracing::Level::DEBUG
    }
    fn new_span(&self, _: &tracing::span::Attributes) -> tracing::Id {
        tracing::Id::from_u64(1)
    }
    fn record(&self, _: &tracing::Id, _: &tracing::span::Record) {}
    fn record_follows_from(&self, _: &tracing::Id, _: &tracing::Id) {}
    fn event(&self, _: &tracing::Event) {}
    fn enter(&self, _: &tracing::Id) {}
    fn exit(&self, _: &tracing::Id) {}
}

#[test]
fn a_stream_hands_back_each_puzzle_in_order_and_stops_at_an_error() {
    let puzzles = mixed_puzzles(9, 50);
    let expected: Vec<_> = puzzles.iter().map(|it| (it.clone(), Solver::new().solve(it))).collect();
    let mut wanted = expected.iter().cycle().take(5000);
    let solver = Solver::new().threads(3.try_into().unwrap());
    let outcome = solver.solve_stream(puzzles.iter().cloned().cycle(), |puzzle, verdict| {
        assert_eq!(wanted.next().ok_or("enough")?, &(puzzle, verdict));
        Ok(())
    });
    assert_eq!(outcome, Err("enough"));
}

#[test]
fn a_time_limit_ends_an_endless_count_and_list() {
    let solver = Solver::new().within(std::time::Duration::from_millis(20));
    for puzzle in [empty(9), empty(16)] {
        assert!(solver.count(&puzzle, None).is_err());
        assert!(solver.solutions(&puzzle).last().unwrap().is_err());
    }
}
