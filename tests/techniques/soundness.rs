//! No step contradicts a solution, in any order of the techniques and with any number of solutions.

use std::collections::BTreeSet;

use nonetto::{
    Candidate, Cell, Digit, Generator, Grid, Mistake, Puzzle, Rater, Shape, Solver, Status,
};

use crate::common::{
    PATTERNS, Random, agrees, all_ids, minimal_puzzle, path, rater, with_fewer_clues,
};

const WIDEST: [&str; 10] = [
    "als-aic",
    "death-blossom",
    "mutant-fish",
    "template",
    "forcing-chain",
    "forcing-net",
    "multiple-forcing-chain",
    "dynamic-forcing-chain",
    "dynamic-forcing-chain-plus",
    "nested-forcing-chain",
];

/// Rates the puzzle in a shuffled order, and now and then asks for every step of every technique.
/// Returns the ids that gave a step.
fn check(puzzle: &Puzzle, solutions: &[Grid], random: &mut Random) -> BTreeSet<&'static str> {
    assert!(!solutions.is_empty());
    // The widest searches find nearly everything, so mostly they stay last and leave the others work.
    let (mut ids, widest): (Vec<_>, Vec<_>) = all_ids()
        .into_iter()
        .filter(|id| !PATTERNS.contains(id))
        .partition(|id| !WIDEST.contains(id));
    let is_mixed = random.below(8) == 0 && puzzle.grid().shape().size() <= 9;
    ids.extend(widest.iter().filter(|_| is_mixed));
    // A grave is left only where the simple techniques have gone first.
    if random.below(3) == 0 {
        let graves =
            if random.below(4) == 0 { ["bug-plus-n", "bug"] } else { ["bug", "bug-plus-n"] };
        ids.splice(0..0, graves);
    } else {
        random.shuffle(&mut ids);
    }
    // These seldom apply, and then only where nothing else does.
    ids.extend(PATTERNS);
    let (all, patterns) = (rater(&[&ids[..], &widest].concat()), rater(&ids));
    let mut used = BTreeSet::new();
    for (position, step) in path(&all, puzzle) {
        let others =
            if random.below(if position.grid().shape().size() <= 9 { 60 } else { 300 }) == 0 {
                patterns.all_hints(&position).unwrap().steps
            } else {
                Vec::new()
            };
        for step in others.iter().chain([&step]) {
            assert!(
                solutions.iter().all(|it| agrees(step, it)),
                "{step:?} is wrong in {position:?}"
            );
            used.insert(step.technique());
        }
    }
    used
}

fn solutions(puzzle: &Puzzle) -> Vec<Grid> {
    Solver::new().solutions(puzzle).take(2000).collect()
}

const UNIQUENESS: [&str; 7] = [
    "unique-rectangle",
    "hidden-rectangle",
    "avoidable-rectangle",
    "bug",
    "unique-loop",
    "bug-plus-n",
    "nested-forcing-chain",
];

#[test]
fn with_one_solution() {
    let (mut random, mut used) = (Random::new(1), BTreeSet::new());
    for puzzle in (0..300).map(|index| minimal_puzzle(9, index)) {
        used.extend(check(&puzzle, &solutions(&puzzle), &mut random));
    }
    // `hardest.rs` meets those in puzzles that have them.
    used.extend(PATTERNS);
    assert_eq!(used, all_ids().into_iter().collect());
}

#[test]
fn with_several_solutions() {
    let (mut random, mut used) = (Random::new(2), BTreeSet::new());
    for index in 0..100 {
        let puzzle = with_fewer_clues(&minimal_puzzle(9, index), 1, &mut random);
        assert_eq!(rater(&UNIQUENESS).rate(&puzzle).unwrap().status(), Status::SeveralSolutions);
        used.extend(check(&puzzle, &solutions(&puzzle), &mut random));
    }
    used.extend(PATTERNS);
    assert_eq!(used, all_ids().into_iter().filter(|id| !UNIQUENESS.contains(id)).collect());
}

/// Here rectangles with a missing candidate, and avoidable ones, would remove true digits.
#[test]
fn when_only_erased_candidates_make_the_position_unique() {
    let (mut random, mut used) = (Random::new(3), BTreeSet::new());
    for index in 0..150 {
        let mut puzzle = with_fewer_clues(&minimal_puzzle(9, index), 2, &mut random);
        while let [kept, other] = &Solver::new().solutions(&puzzle).take(2).collect::<Vec<_>>()[..]
        {
            let differences: Vec<_> =
                other.filled().filter(|it| kept.get(it.cell) != Some(it.digit)).collect();
            puzzle.erase(differences[random.below(differences.len())]).unwrap();
        }
        used.extend(check(&puzzle, &solutions(&puzzle), &mut random));
    }
    assert!(used.contains("unique-rectangle") && !used.contains("avoidable-rectangle"));
}

#[test]
fn at_other_sizes() {
    let mut random = Random::new(4);
    for (size, count) in [(1, 1), (4, 100), (6, 10), (8, 3), (12, 1), (16, 1)] {
        for puzzle in (0..count).map(|index| minimal_puzzle(size, index)) {
            assert!(!check(&puzzle, &solutions(&puzzle), &mut random).is_empty());
        }
    }
    // A dense 25×25 is quick to solve, and still has most patterns among its candidates.
    let full = Generator::new(Shape::square(25).unwrap())
        .digging(nonetto::Digging::UntilFirstFailure)
        .generate(1, 0);
    let puzzle = with_fewer_clues(&full.solution.into(), 290, &mut random);
    let (steps, solutions) =
        (rater(&all_ids()).all_hints(&puzzle).unwrap().steps, solutions(&puzzle));
    for step in &steps {
        assert!(
            solutions.iter().all(|it| agrees(step, it)) && step.verify(&puzzle).is_ok(),
            "{step:?}"
        );
    }
    assert!(steps.iter().map(|it| it.technique()).collect::<BTreeSet<_>>().len() >= 20);
}

#[test]
fn a_full_grid_is_solved_only_if_it_keeps_its_rules() {
    let (rater, cells) = (Rater::default(), "1324241342313142");
    for (rule, status) in [
        ("Cage~4~R1C1~R1C2", Status::Solved),
        ("Cage~5~R1C1~R1C2", Status::NoSolution),
        ("AntiKing", Status::NoSolution),
    ] {
        let puzzle: Puzzle = format!("4x4~{cells}:.{rule}").parse().unwrap();
        let rating = rater.rate(&puzzle).unwrap();
        assert_eq!(rating.status(), status, "{rule}");
        assert_eq!(rating.solution().is_some(), status == Status::Solved, "{rule}");
    }
}

#[test]
fn entries_that_fill_the_grid_and_break_a_cage_are_mistakes() {
    // The houses allow 1 and 2 to change places in the four blanks, but the cage does not.
    let mut puzzle: Puzzle = "4x4~..343412..434321:.Cage~4~R1C1~R2C1".parse().unwrap();
    let entries = [(0, 0, 2), (0, 1, 1), (2, 0, 1), (2, 1, 2)].map(|(row, column, number)| {
        Candidate::new(Cell::new(row, column), Digit::from_number(number).unwrap())
    });
    entries.iter().for_each(|&entry| puzzle.place(entry).unwrap());
    let explanation = Rater::default().explain(&puzzle).unwrap();
    assert_eq!(explanation.status(), Status::NoSolution);
    assert_eq!(explanation.mistakes(), entries.map(Mistake::Entered));
}
