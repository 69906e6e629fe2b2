//! Ratings on the Sudoku Explainer scale.

use std::time::Duration;

use nonetto::{Preset, Puzzle, Rater, Registry, SeRating, Status, TechniqueOrder, verify};

use crate::common::{ESCARGOT, SAMPLE, SAMPLE_SOLUTION};

/// Random minimal puzzles with their ratings by sukaku-forge 0.6.0, one for each number that occurred.
const RATED: &str = include_str!("se_ratings.tsv");

fn se() -> Rater {
    Rater::new(TechniqueOrder::preset(Preset::Se))
}

fn score(rater: &Rater, puzzle: &str) -> Option<String> {
    rater.rate(&puzzle.parse().unwrap()).unwrap().se().map(|it| it.to_string())
}

fn edited(from: &str, to: &str) -> Rater {
    assert!(Preset::Se.toml().contains(from));
    Rater::new(Registry::new().order_from_toml(&Preset::Se.toml().replace(from, to)).unwrap())
}

#[test]
fn ratings_equal_the_reference_and_their_traces_verify() {
    let rows: Vec<_> = RATED.lines().map(|row| row.split_once('\t').unwrap()).collect();
    assert!(rows.len() > 40);
    for (puzzle, expected) in rows.into_iter().chain([(ESCARGOT, "10.5/1.2/1.2")]) {
        assert_eq!(score(&se(), puzzle).unwrap(), expected, "{puzzle}");
        let explanation = se().explain(&puzzle.parse().unwrap()).unwrap();
        let highest = explanation.steps().iter().map(|it| it.se_rating().unwrap()).max().unwrap();
        assert!(expected.starts_with(&format!("{highest}/")));
        assert!(verify(&explanation.to_json()).unwrap().is_solved, "{puzzle}");
    }
}

#[test]
fn only_a_solved_or_stuck_puzzle_on_the_scale_has_a_score() {
    assert_eq!(score(&se(), SAMPLE_SOLUTION).unwrap(), "0.0/0.0/0.0");
    assert_eq!(score(&Rater::new(TechniqueOrder::preset(Preset::Standard)), SAMPLE), None);
    assert_eq!(score(&se(), &".".repeat(81)), None);
    assert_eq!(score(&se(), &format!("11{}", ".".repeat(79))), None);
    let singles =
        Registry::new().order_from_toml("scale = 'se'\n[[technique]]\nid = 'hidden-single'");
    assert_eq!(score(&Rater::new(singles.unwrap()), ESCARGOT).unwrap(), "20.0/1.2/1.2");
}

#[test]
fn an_edited_copy_keeps_the_scale() {
    assert_eq!(score(&se(), SAMPLE).unwrap(), "1.2/1.2/1.2");
    assert_eq!(score(&edited("rating = 1.2", "rating = 3"), SAMPLE).unwrap(), "3.0/3.0/3.0");
    let naked_first = edited("scale = \"se\"", "scale = 'se'\n[[technique]]\nid = 'naked-single'");
    assert_eq!(score(&naked_first, SAMPLE).unwrap(), "2.3/2.3/2.3");
}

#[test]
fn a_fault_in_the_scale_names_its_place() {
    let error = |text: &str| Registry::new().order_from_toml(text).unwrap_err().to_string();
    let entry = |line: &str| error(&format!("[[technique]]\nid = 'x-wing'\n{line}"));
    assert_eq!(
        error("scale = 'SE1'"),
        "1:9: unknown scale \"SE1\"; the nearest valid one is \"se\""
    );
    assert_eq!(entry("scale = 'se'"), "3:1: the scale must stand before the first [[technique]]");
    assert_eq!(entry("se_scan = 1"), "3:11: se_scan must be true or false");
    for bad in ["3.25", "-1", "20.1", "'3'", "nan", "inf", "0x3"] {
        let expected = "3:10: a rating is a number from 0.0 to 20.0, with one decimal at most";
        assert_eq!(entry(&format!("rating = {bad}")), expected);
    }
}

#[test]
fn every_rating_parses_as_it_displays() {
    for rating in (0..=200).map(SeRating::from_tenths) {
        assert_eq!(rating.to_string().parse(), Ok(rating));
    }
}

#[test]
fn a_time_limit_ends_the_deepest_nesting() {
    let order =
        Registry::new().order_from_toml("[[technique]]\nid = 'nested-forcing-chain'\ndepth = 7");
    let rater = Rater::new(order.unwrap()).timeout(Duration::from_millis(20));
    let puzzle: Puzzle = ESCARGOT.parse().unwrap();
    assert_eq!(rater.rate(&puzzle).unwrap().status(), Status::TimedOut);
}
