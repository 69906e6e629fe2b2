use nonetto::{Digit, Grid, Level, Preset, Puzzle, Rater, Shape, TechniqueOrder, shuffled};

use crate::common::marks::{Mark, Marks};
use crate::common::{Random, SAMPLE, SAMPLE_SOLUTION, minimal_puzzle, path, rater};

fn standard() -> Rater {
    Rater::new(TechniqueOrder::preset(Preset::Standard))
}

fn effort(rater: &Rater, puzzle: &Puzzle) -> Option<f64> {
    rater.rate(puzzle).unwrap().effort()
}

fn puzzles_of(level: Level, size: usize) -> impl Iterator<Item = Puzzle> {
    let rater = standard();
    let puzzles = (0..).map(move |index| minimal_puzzle(size, index));
    puzzles.filter(move |it| rater.rate(it).unwrap().level() == Some(level))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[test]
fn known_values() {
    let of = |text: &str| effort(&standard(), &text.parse().unwrap());
    assert_eq!(of(SAMPLE_SOLUTION), Some(0.0));
    // One cell, searched for a round or two.
    assert_eq!(of(&SAMPLE_SOLUTION.replacen('6', ".", 1)), Some(0.1));
    assert_eq!(of(SAMPLE), Some(13.1));
}

#[test]
fn only_a_solved_puzzle_has_one() {
    for text in [SAMPLE.replacen('.', "1", 1), ".".repeat(81)] {
        assert_eq!(effort(&standard(), &text.parse().unwrap()), None);
    }
    assert_eq!(effort(&rater(&["x-wing"]), &SAMPLE.parse().unwrap()), None);
}

/// The cost to one player, who works from the rules and not from the solution.
fn naive_play(puzzle: &Puzzle, random: &mut Random) -> f64 {
    let (mut marks, mut looking, mut cost) = (Marks::of(puzzle), Vec::new(), 0);
    for round in 0.. {
        let empty = marks.values.iter().filter(|it| it.is_none()).count();
        if empty == 0 {
            break;
        }
        let open = marks.cells().flat_map(|cell| (0..marks.size).map(move |digit| (cell, digit)));
        let open = open.filter(|&it| marks.has(it));
        let is_hidden = |&(cell, digit): &Mark| {
            marks.houses_of(cell).iter().any(|&house| marks.places(house, digit).len() == 1)
        };
        let (mut singles, mut others): (Vec<_>, Vec<_>) = open.partition(is_hidden);
        cost += if singles.is_empty() { 3 * empty } else { empty };
        if singles.is_empty() {
            others.retain(|it| marks.candidates[it.0].len() == 1);
            singles = others;
        }
        looking = match round % 2 {
            0 => marks.cells().map(|_| random.below(2) == 0).collect(),
            _ => looking.iter().map(|it: &bool| !it).collect(),
        };
        for (cell, digit) in singles.into_iter().filter(|it| looking[it.0]) {
            marks.values[cell] = Some(digit);
            marks.candidates[cell].clear();
            for other in marks.cells() {
                if marks.sees(cell, other) {
                    marks.candidates[other].remove(&digit);
                }
            }
        }
    }
    cost as f64 / 20.0
}

#[test]
fn it_is_the_mean_cost_to_naive_players() {
    let mut random = Random::new(1);
    for puzzle in puzzles_of(Level::Easy, 9).take(12) {
        let mean = (0..100).map(|_| naive_play(&puzzle, &mut random)).sum::<f64>() / 100.0;
        let effort = effort(&standard(), &puzzle).unwrap();
        assert!((effort / mean - 1.0).abs() < 0.08, "{effort} for {mean}: {}", puzzle.grid());
    }
}

#[test]
fn with_singles_only_equivalents_and_other_orders_agree_exactly() {
    let singles_last = rater(&["locked-candidates", "x-wing", "hidden-single", "naked-single"]);
    let standard = standard();
    for size in [4, 9] {
        for (index, puzzle) in (0..40).zip(puzzles_of(Level::Easy, size)) {
            let expected = effort(&standard, &puzzle);
            assert_eq!(effort(&standard, &shuffled(&puzzle, 1, index)), expected);
            assert_eq!(effort(&singles_last, &puzzle), expected);
        }
    }
}

#[test]
fn harder_equivalents_mostly_agree() {
    let rater = standard();
    let agrees = |(index, puzzle): &(u64, Puzzle)| {
        let [a, b] = [puzzle, &shuffled(puzzle, 1, *index)].map(|it| effort(&rater, it).unwrap());
        (a / b - 1.0).abs() < 0.1
    };
    assert!((0..60).zip(puzzles_of(Level::Expert, 9)).filter(agrees).count() >= 45);
}

#[test]
fn it_rises_with_the_level() {
    let rater = standard();
    let medians = [Level::Easy, Level::Medium, Level::Hard, Level::Expert]
        .map(|level| median(puzzles_of(level, 9).take(100).map(|it| effort(&rater, &it).unwrap())));
    assert!(medians.is_sorted_by(|a, b| a < b), "{medians:?}");
}

#[test]
fn erased_candidates_count() {
    let (rater, puzzle) = (standard(), puzzles_of(Level::Medium, 9).next().unwrap());
    let mut erased = puzzle.clone();
    for (_, step) in path(&rater, &puzzle) {
        step.eliminations().iter().for_each(|&it| erased.erase(it).unwrap());
    }
    assert!(effort(&rater, &erased).unwrap() < effort(&rater, &puzzle).unwrap());
    assert_eq!(effort(&rater, &shuffled(&erased, 1, 0)), effort(&rater, &erased));
}

#[test]
fn an_order_may_lack_a_single() {
    let rater = rater(&["naked-single", "forcing-net"]);
    let efforts = puzzles_of(Level::Medium, 9).take(10).filter_map(|it| effort(&rater, &it));
    assert!(median(efforts) > 20.0);
}

#[test]
fn larger_grids_take_more() {
    let efforts = [2, 3, 4, 5].map(|side: u8| {
        let (size, mut random) = (side * side, Random::new(2));
        let mut grid = Grid::new(Shape::square(size.into()).unwrap());
        // Rows that shift by a box, with a blank in about every fifth cell.
        for cell in grid.shape().cells().filter(|_| random.below(5) > 0) {
            let (row, column) = (cell.row(), cell.column());
            let digit = Digit::from_index((row % side * side + row / side + column) % size);
            grid.set(cell, Some(digit)).unwrap();
        }
        let puzzle = Puzzle::from(grid);
        assert_eq!(effort(&standard(), &shuffled(&puzzle, 1, 0)), effort(&standard(), &puzzle));
        effort(&standard(), &puzzle).unwrap()
    });
    assert!(efforts.is_sorted_by(|a, b| a < b), "{efforts:?}");
}
