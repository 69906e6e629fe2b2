use std::ops::ControlFlow;

use nonetto::{
    Candidate, CandidateGrid, Cell, Definition, Digit, Findings, Level, Pattern, Rater, Rating,
    Registry, Setting, Status, Step, Technique,
};

use crate::common::SAMPLE;

fn toml(entries: &[&str]) -> String {
    entries.iter().map(|entry| format!("[[technique]]\n{entry}\n")).collect()
}

fn rate(registry: &Registry, entries: &[&str]) -> Rating {
    Rater::new(registry.order_from_toml(&toml(entries)).unwrap())
        .rate(&SAMPLE.parse().unwrap())
        .unwrap()
}

fn counts(entries: &[&str]) -> Vec<String> {
    rate(&Registry::new(), entries)
        .counts()
        .map(|(label, count)| format!("{label}: {count}"))
        .collect()
}

/// The sample has 47 empty cells, and naked singles alone fill them. A house's last cell is one.
#[test]
fn the_order_decides_which_technique_counts() {
    let (last, naked) = ("id = 'unique-missing-candidate'", "id = 'naked-single'");
    assert_eq!(counts(&[last, naked]), ["Unique Missing Candidate: 21", "Naked Single: 26"]);
    assert_eq!(counts(&[naked, last]), ["Naked Single: 47", "Unique Missing Candidate: 0"]);
}

#[test]
fn a_list_of_ids_or_a_repeated_label_shares_a_counter() {
    assert_eq!(
        counts(&["id = ['hidden-single', 'naked-single']"]),
        ["Hidden Single / Naked Single: 47"]
    );
    let entries = [
        "id = 'unique-missing-candidate'\nlabel = 'Facili'",
        "id = 'bug'",
        "id = 'naked-single'\nlabel = 'Facili'",
    ];
    assert_eq!(counts(&entries), ["Facili: 47", "BUG+1: 0"]);
}

#[test]
fn an_entry_may_set_its_level() {
    let rating = rate(
        &Registry::new(),
        &["id = 'unique-missing-candidate'\nlevel = 'expert'", "id = 'naked-single'"],
    );
    assert_eq!(
        (rating.level(), rating.hardest()),
        (Some(Level::Expert), Some("unique-missing-candidate"))
    );
}

#[test]
fn errors_give_the_place_and_the_nearest_valid_name() {
    for (text, message) in [
        (
            toml(&["id = 'x-wing'", "id = 'swordfsh'"]),
            r#"4:6: unknown technique "swordfsh"; the nearest valid one is "swordfish""#,
        ),
        (
            toml(&["id = ['bug', 'X-Wing']"]),
            r#"2:14: unknown technique "X-Wing"; the nearest valid one is "x-wing""#,
        ),
        (
            toml(&["id = 'xy-chain'\nmax_cell = 6"]),
            r#"3:1: unknown key "max_cell"; the nearest valid one is "max_cells""#,
        ),
        (
            toml(&["id = 'xy-chain'\nmax_cells = 1"]),
            "3:13: max_cells must be a whole number from 2 to 625",
        ),
        (
            toml(&["id = 'xy-chain'\nmax_cells = -6"]),
            "3:13: max_cells must be a whole number from 2 to 625",
        ),
        (
            toml(&["id = 'xy-chain'\nmax_cells = '6'"]),
            "3:13: max_cells must be a whole number from 2 to 625",
        ),
        (
            toml(&["id = 'bug'\nlevel = 'hrad'"]),
            r#"3:9: unknown level "hrad"; the nearest valid one is "hard""#,
        ),
        (
            toml(&["id = 'bug'\nlabel = \"\\u001b[2J\""]),
            "3:9: a label must be one line of text, with no control characters",
        ),
        (toml(&["id = []"]), "2:6: the list of ids is empty"),
        (toml(&["id = 3"]), "2:6: an id must be a string in quotes"),
        (toml(&["label = 'A'"]), r#"1:1: this technique has no key "id""#),
        (
            "[[techniques]]\nid = 'bug'".into(),
            r#"1:3: unknown key "techniques"; the nearest valid one is "technique""#,
        ),
        (
            "[technique]\nid = 'bug'".into(),
            "1:2: each technique needs its own table, headed [[technique]]",
        ),
        (
            String::new(),
            "1:1: the list of techniques is empty; add a [[technique]] table with an id",
        ),
    ] {
        assert_eq!(Registry::new().order_from_toml(&text).unwrap_err().to_string(), message);
    }
    let syntax = Registry::new().order_from_toml("[[technique]]\nid = x-wing").unwrap_err();
    assert_eq!(syntax.position(), Some((2, 6)));
}

/// Naked singles, in the first rows only.
struct TopSingles {
    rows: usize,
}

impl Technique for TopSingles {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        for cell in grid.shape().cells().filter(|cell| usize::from(cell.row()) < self.rows) {
            if let Some(digit) = grid.candidates(cell).single() {
                findings.report(Step::placing(
                    Candidate::new(cell, digit),
                    Pattern::new("up there").cells([cell]),
                ))?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn top_singles() -> Definition {
    Definition::new("top-single", "Top Single", Level::Hard, |settings| TopSingles {
        rows: settings.get("rows").unwrap(),
    })
    .with_setting(Setting::new("rows", 1..=9, "How many rows.").with_default(1))
}

#[test]
fn a_technique_from_outside_the_crate_is_used_from_toml() {
    let mut registry = Registry::new();
    registry.register(top_singles()).unwrap();
    assert!(registry.register(top_singles()).is_err());
    // Row 1 has 7 empty cells and row 2 has 5.
    for (entry, top) in [("id = 'top-single'", 7), ("id = 'top-single'\nrows = 2", 12)] {
        let rating = rate(&registry, &[entry, "id = 'naked-single'"]);
        assert_eq!(
            rating.counts().collect::<Vec<_>>(),
            [("Top Single", top), ("Naked Single", 47 - top)]
        );
        assert_eq!((rating.level(), rating.hardest()), (Some(Level::Hard), Some("top-single")));
    }
}

struct Idle;

impl Technique for Idle {
    fn find(&self, _: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let (filled, outside) = (Cell::new(0, 2), Cell::new(200, 0));
        let victims = [filled, outside].map(|cell| Candidate::new(cell, Digit::from_index(0)));
        findings.report(Step::eliminating(victims, Pattern::new("nowhere")))
    }
}

#[test]
fn a_step_that_changes_nothing_cannot_make_the_rater_loop() {
    let mut registry = Registry::new();
    registry.register(Definition::new("idle", "Idle", Level::Easy, |_| Idle)).unwrap();
    assert_eq!(rate(&registry, &["id = 'idle'"]).status(), Status::Stuck);
}

#[test]
fn names_parse_back() {
    assert_eq!("se".parse(), Ok(nonetto::Preset::Se));
    assert_eq!(nonetto::Symmetry::Rotate90.to_string().parse(), Ok(nonetto::Symmetry::Rotate90));
    let error = "tough".parse::<nonetto::Level>().unwrap_err();
    assert_eq!(error.to_string(), "expected one of easy, medium, hard, expert, extreme");
}
