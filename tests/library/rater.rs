use std::collections::HashSet;

use nonetto::{
    Candidate, Digit, Grid, Level, Preset, Puzzle, Rater, Shape, Solver, Status, TechniqueOrder,
};

use crate::common::{
    Random, SAMPLE, SAMPLE_SOLUTION, all_ids, minimal_puzzle, path, rater, with_fewer_clues,
};

fn spec() -> Rater {
    Rater::new(TechniqueOrder::preset(Preset::Spec))
}

fn status(text: &str) -> Status {
    spec().rate(&text.parse().unwrap()).unwrap().status()
}

#[test]
fn counters_add_up_to_the_steps_and_a_hint_is_the_next_step() {
    for puzzle in (0..20).map(|index| minimal_puzzle(9, index)) {
        let (rating, path) = (spec().rate(&puzzle).unwrap(), path(&spec(), &puzzle));
        assert_eq!(rating.counts().map(|(_, count)| count as usize).sum::<usize>(), path.len());
        for (position, step) in path {
            assert_eq!(spec().hint(&position).unwrap().steps, [step]);
        }
    }
}

/// A hint starts afresh, while a rating skips what has not changed since a technique last failed.
#[test]
fn what_a_rating_keeps_between_steps_changes_no_step() {
    let mut random = Random::new(21);
    let mut ids = all_ids();
    ids.retain(|id| {
        !["single", "unique-missing", "forcing", "mutant"].iter().any(|it| id.contains(it))
    });
    let mut hard_steps = 0;
    for (size, count) in [(6, 12), (9, 36), (12, 2)] {
        for index in 0..count {
            random.shuffle(&mut ids);
            let shuffled = rater(&[&["naked-single", "hidden-single"], &ids[..10]].concat());
            let preset = [Preset::Standard, Preset::Se][index as usize % 2];
            let usual = (size <= 9).then(|| Rater::new(TechniqueOrder::preset(preset)));
            for rater in [shuffled].into_iter().chain(usual) {
                for (position, step) in path(&rater, &minimal_puzzle(size, index)) {
                    hard_steps += usize::from(!step.is_single());
                    assert_eq!(rater.hint(&position).unwrap().steps, [step], "{:?}", rater.order());
                }
            }
        }
    }
    assert!(hard_steps > 300, "{hard_steps}");
}

#[test]
fn a_rating_is_the_same_whether_or_not_its_steps_are_read() {
    let mut raters =
        [Preset::Standard, Preset::Se].map(|it| Rater::new(TechniqueOrder::preset(it))).to_vec();
    let singles = ["unique-missing-candidate", "naked-single", "hidden-single"];
    for [a, b, c] in [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        raters.push(rater(&[singles[a], singles[b], singles[c], "locked-candidates", "aic"]));
        raters.push(rater(&[singles[a], "locked-candidates", singles[b], "aic"]));
    }
    let (mut random, mut statuses) = (Random::new(5), HashSet::new());
    for index in 0..150 {
        let mut puzzle =
            with_fewer_clues(&minimal_puzzle(9, index), usize::from(index % 10 == 0), &mut random);
        if index % 5 == 1 {
            let cell = Shape::CLASSIC.cells().nth(random.below(81)).unwrap();
            puzzle.erase(Candidate::new(cell, Digit::from_index(random.below(9) as u8))).unwrap();
        }
        for rater in &raters[usize::from(index % 10 == 0) * 2..] {
            let [unread, read] =
                [rater.rate(&puzzle), rater.rate_with(&puzzle, drop)].map(Result::unwrap);
            assert!(unread.counts().eq(read.counts()), "{puzzle:?} {:?}", rater.order());
            assert_eq!((unread.status(), unread.se()), (read.status(), read.se()));
            assert_eq!((unread.solution(), unread.effort()), (read.solution(), read.effort()));
            statuses.insert(read.status());
        }
    }
    assert_eq!(statuses.len(), 4, "{statuses:?}");
}

#[test]
fn singles_that_run_out_prove_nothing() {
    let solution: Puzzle = SAMPLE_SOLUTION.parse().unwrap();
    let mut random = Random::new(3);
    let statuses = (0..200).map(|_| {
        let puzzle = with_fewer_clues(&solution, 45, &mut random);
        let is_unique = Solver::new().count(&puzzle, Some(2)) == 1;
        (is_unique, spec().rate(&puzzle).unwrap().status())
    });
    let seen: HashSet<_> = statuses.collect();
    assert_eq!(seen, [(true, Status::Solved), (false, Status::SeveralSolutions)].into());
}

#[test]
fn each_status() {
    assert_eq!(status(SAMPLE), Status::Solved);
    assert_eq!(status(&SAMPLE.replacen('.', "4", 1)), Status::NoSolution);
    assert_eq!(status(&SAMPLE.replacen('.', "1", 1)), Status::NoSolution);
    assert_eq!(status(&SAMPLE_SOLUTION.replacen('6', "2", 1)), Status::NoSolution);
    assert_eq!(status(&".".repeat(81)), Status::SeveralSolutions);
    let stuck = rater(&["x-wing"]).rate(&SAMPLE.parse().unwrap()).unwrap();
    assert_eq!((stuck.status(), stuck.level(), stuck.solution()), (Status::Stuck, None, None));
}

#[test]
fn a_full_grid_is_easy_and_needs_no_technique() {
    let rating = spec().rate(&SAMPLE_SOLUTION.parse().unwrap()).unwrap();
    assert_eq!(
        (rating.status(), rating.level(), rating.hardest()),
        (Status::Solved, Some(Level::Easy), None)
    );
}

#[test]
fn a_position_with_no_solution_gets_no_hint() {
    let hint = spec().hint(&SAMPLE.replacen('.', "1", 1).parse().unwrap()).unwrap();
    assert_eq!((hint.steps, hint.status), (Vec::new(), Some(Status::NoSolution)));
}

#[test]
fn sizes_above_25_are_refused() {
    let empty = |size| Puzzle::from(Grid::new(Shape::square(size).unwrap()));
    assert_eq!(spec().rate(&empty(25)).unwrap().status(), Status::SeveralSolutions);
    assert_eq!(
        spec().rate(&empty(36)).unwrap_err().to_string(),
        "the rater takes grids up to 25×25, and this one is 36×36"
    );
}

#[test]
fn remote_pairs_count_only_when_they_come_before_xy_chains() {
    let uses = |preset| {
        let rater = Rater::new(TechniqueOrder::preset(preset));
        let steps = (0..400).flat_map(|index| path(&rater, &minimal_puzzle(9, index)));
        steps.filter(|(_, step)| step.technique() == "remote-pair").count()
    };
    assert_eq!(uses(Preset::Spec), 0);
    assert!(uses(Preset::Standard) > 0);
}

#[test]
fn a_game_can_take_a_hint_and_take_it_back() {
    let start: nonetto::Puzzle = crate::common::SAMPLE.parse().unwrap();
    let (mut position, step) =
        (start.clone(), nonetto::Rater::default().hint(&start).unwrap().steps.remove(0));
    let erased =
        nonetto::Candidate::new(nonetto::Cell::new(0, 0), nonetto::Digit::from_number(7).unwrap());
    step.apply_to(&mut position).unwrap();
    position.erase(erased).unwrap();
    assert_eq!((step.name(), step.placements()[0].digit.number()), ("Naked Single", 4));
    assert_eq!(position.entries().collect::<Vec<_>>(), step.placements());
    start.grid().shape().cells().for_each(|cell| position.clear(cell));
    position.restore(erased);
    assert_eq!(position, start);
}
