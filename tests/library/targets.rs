//! Generated puzzles, checked afresh against their targets.

use std::collections::BTreeSet;
use std::time::Duration;

use nonetto::{
    Backend, Cell, Generated, Generator, Grid, Level, Preset, Rater, SeRating, Shape, Solver,
    Symmetry, Targets, TechniqueOrder, canonical_form,
};

use crate::common::marks::Marks;
use crate::common::{rater, solves};

fn preset(preset: Preset) -> Rater {
    Rater::new(TechniqueOrder::preset(preset))
}

/// Each is unique by the naive solver.
fn order(targets: Targets, count: u64) -> Vec<Generated> {
    let made =
        Generator::new(Shape::CLASSIC).targets(targets).unwrap().generate_batch(11, 0..count);
    for Generated { puzzle, solution, .. } in &made {
        assert!(
            solves(solution, puzzle) && Marks::of(puzzle).solutions(2).len() == 1,
            "{puzzle:?}"
        );
    }
    assert_eq!(made.len() as u64, count);
    made
}

fn er(text: &str) -> SeRating {
    text.parse().unwrap()
}

/// The cell and all that the symmetry makes of it.
fn orbit(symmetry: Symmetry, cell: Cell) -> BTreeSet<Cell> {
    let moves = |row: u8, column: u8| match symmetry.name() {
        "rotate-180" => vec![(8 - row, 8 - column)],
        "rotate-90" => vec![(column, 8 - row)],
        "mirror" => vec![(row, 8 - column)],
        "flip" => vec![(8 - row, column)],
        "diagonal" => vec![(column, row)],
        "full" => vec![(column, 8 - row), (column, row)],
        _ => vec![],
    };
    (0..4).fold(BTreeSet::from([cell]), |cells, _| {
        let images = cells.iter().flat_map(|it| moves(it.row(), it.column()));
        images.map(|(row, column)| Cell::new(row, column)).chain(cells.iter().copied()).collect()
    })
}

fn assert_symmetric_and_minimal(clues: &Grid, symmetry: Symmetry) {
    for clue in clues.filled() {
        let mut fewer = clues.clone();
        for cell in orbit(symmetry, clue.cell) {
            assert!(clues.get(cell).is_some(), "{clues} lacks {cell} for {symmetry}");
            fewer.set(cell, None).unwrap();
        }
        assert_eq!(
            Solver::new().count(&fewer.into(), Some(2)),
            2,
            "{clues} can spare {}",
            clue.cell
        );
    }
}

#[test]
fn a_level_holds_and_gives_the_same_puzzles_in_a_batch_or_alone() {
    for (&level, symmetry) in
        Level::ALL.iter().flat_map(|it| [(it, Symmetry::None), (it, Symmetry::Rotate180)])
    {
        let targets = Targets::new().level(level).symmetry(symmetry);
        let made = order(targets.clone(), 24);
        for (index, made) in (0..).zip(&made) {
            assert_eq!(Rater::default().rate(&made.puzzle).unwrap().level(), Some(level));
            if level > Level::Easy {
                assert_symmetric_and_minimal(made.puzzle.grid(), symmetry);
            }
            let backend = Backend::available().nth(index as usize % 3).unwrap_or(Backend::Portable);
            let generator =
                Generator::new(Shape::CLASSIC).solver(Solver::with_backend(backend).unwrap());
            assert_eq!(&generator.targets(targets.clone()).unwrap().generate(11, index), made);
        }
    }
}

#[test]
fn each_symmetry_gives_puzzles_that_are_minimal_within_it() {
    for &symmetry in Symmetry::ALL {
        for made in order(Targets::new().symmetry(symmetry), 25) {
            assert!(made.is_minimal);
            assert_symmetric_and_minimal(made.puzzle.grid(), symmetry);
        }
    }
}

#[test]
fn each_level_is_met_and_effort_rises_with_it() {
    let rater = Rater::default();
    let median_effort = |level| {
        let effort = |made: &Generated| {
            let rating = rater.rate(&made.puzzle).unwrap();
            assert_eq!(
                (rating.level(), made.is_minimal || level == Level::Easy),
                (Some(level), true)
            );
            rating.effort().unwrap()
        };
        let count = if level == Level::Extreme { 9 } else { 151 };
        let mut efforts: Vec<f64> =
            order(Targets::new().level(level), count).iter().map(effort).collect();
        efforts.sort_by(f64::total_cmp);
        assert!(level != Level::Easy || efforts.iter().all(|&it| it <= 20.0));
        efforts[efforts.len() / 2]
    };
    let medians: Vec<_> = Level::ALL.iter().copied().map(median_effort).collect();
    assert!(medians.is_sorted_by(|a, b| a < b), "{medians:?}");
}

#[test]
fn targets_hold_together() {
    let targets = (Targets::new().level(Level::Hard).require("x-wing").require("naked-pair"))
        .symmetry(Symmetry::Rotate180)
        .clues(0..=27)
        .effort(80.0..=150.0)
        .se(er("3.2")..=er("6.6"));
    for Generated { puzzle, .. } in order(targets, 6) {
        let mut used = BTreeSet::new();
        let rating = preset(Preset::Standard)
            .rate_with(&puzzle, |it| _ = used.insert(it.technique()))
            .unwrap();
        assert!(used.contains("x-wing") && used.contains("naked-pair"));
        assert_eq!(rating.level(), Some(Level::Hard));
        assert!(
            (80.0..=150.0).contains(&rating.effort().unwrap())
                && puzzle.grid().filled_count() <= 27
        );
        let own = preset(Preset::Se).rate(&puzzle).unwrap().se().unwrap().er;
        assert!((er("3.2")..=er("6.6")).contains(&own));
        assert_symmetric_and_minimal(puzzle.grid(), Symmetry::Rotate180);
    }
}

#[test]
fn a_low_cap_gets_more_clues() {
    let last_cells = rater(&["unique-missing-candidate"]);
    for made in order(Targets::new().rater(last_cells.clone()), 3) {
        assert_eq!(last_cells.rate(&made.puzzle).unwrap().solution(), Some(&made.solution));
        assert!(!made.is_minimal && !made.has_undecided_clues);
    }
    for made in order(Targets::new().effort(7.0..=9.0), 3) {
        let effort = preset(Preset::Standard).rate(&made.puzzle).unwrap().effort().unwrap();
        assert!((7.0..=9.0).contains(&effort));
    }
}

#[test]
fn a_clue_count_is_met_from_either_side() {
    for (count, symmetry) in
        [(21, Symmetry::None), (40, Symmetry::None), (33, Symmetry::Rotate90), (32, Symmetry::Full)]
    {
        for made in order(Targets::new().clues(count..=count).symmetry(symmetry), 4) {
            assert_eq!(made.puzzle.grid().filled_count(), count);
        }
    }
}

#[test]
fn other_sizes_meet_their_levels() {
    for (size, level) in [
        (4, Level::Easy),
        (6, Level::Medium),
        (8, Level::Hard),
        (12, Level::Medium),
        (16, Level::Easy),
    ] {
        let generator =
            Generator::new(Shape::of_size(size).unwrap()).targets(Targets::new().level(level));
        let made = generator.unwrap().generate(11, 0);
        let rating = preset(Preset::Standard).rate(&made.puzzle).unwrap();
        assert_eq!((rating.level(), rating.solution()), (Some(level), Some(&made.solution)));
    }
}

#[test]
fn neither_batches_nor_back_ends_change_a_puzzle() {
    for targets in [Targets::new().symmetry(Symmetry::Mirror), Targets::new().require("xy-wing")] {
        let generator = Generator::new(Shape::CLASSIC).targets(targets).unwrap();
        let alone: Vec<_> = (5..45).map(|index| generator.generate(2, index)).collect();
        for backend in Backend::available() {
            let generator = generator.clone().solver(Solver::with_backend(backend).unwrap());
            assert_eq!(generator.generate_batch(2, 5..45), alone);
        }
    }
}

#[test]
fn no_two_puzzles_are_equivalent() {
    let made = Generator::new(Shape::CLASSIC).generate_batch(1, 0..10_000);
    let forms: BTreeSet<_> =
        made.iter().map(|it| canonical_form(it.puzzle.grid()).unwrap().to_string()).collect();
    assert_eq!(forms.len(), 10_000);
}

#[test]
fn impossible_targets_are_refused_with_the_reason() {
    let any = Targets::new;
    for (size, targets, reason) in [
        (9, any().clues(0..=16), "no 9×9 puzzle with fewer than 17 clues has just one solution"),
        (4, any().clues(17..=20), "a 4×4 grid has only 16 cells"),
        (
            9,
            any().clues(26..=27).symmetry(Symmetry::Rotate90),
            "the symmetry rotate-90 allows no such number of clues",
        ),
        (
            9,
            any().require("xwing"),
            r#"unknown technique "xwing"; the nearest valid one is "x-wing""#,
        ),
        (
            9,
            any().require("template"),
            "template is required, but is not among the allowed techniques",
        ),
        (
            9,
            any().require("x-wing").level(Level::Easy),
            "a puzzle that needs x-wing is at least hard, not easy",
        ),
        (
            9,
            any().rater(rater(&["naked-single"])).level(Level::Hard),
            "none of the allowed techniques is of the level hard",
        ),
        (9, any().se(er("1.3")..=er("1.4")), "no puzzle has an ER from 1.3 to 1.4"),
        (
            9,
            any().se(er("7")..=er("9")).level(Level::Easy),
            "no puzzle that singles solve has an ER above 2.3",
        ),
        (
            9,
            any().effort(9.0..=8.0),
            "the range of effort is empty: its minimum is above its maximum",
        ),
        (9, any().effort(f64::NAN..=8.0), "effort is a number from 0 up"),
        (
            9,
            any().rater(rater(&["x-wing"])),
            "the allowed techniques cannot finish any puzzle; add the singles to them",
        ),
        (4, any().level(Level::Medium), "singles solve every 4×4 puzzle"),
        (36, any().level(Level::Easy), "the rater takes grids up to 25×25, and this one is 36×36"),
    ] {
        let refusal = Generator::new(Shape::of_size(size).unwrap()).targets(targets).unwrap_err();
        assert_eq!(refusal.to_string(), reason);
    }
}

#[test]
fn an_unlikely_search_ends_at_its_time_limit() {
    let targets = Targets::new().clues(17..=17).symmetry(Symmetry::Full);
    let generator = Generator::new(Shape::CLASSIC).targets(targets).unwrap();
    assert!(generator.generate_within(1, 0, Duration::from_millis(20)).is_err());
}
