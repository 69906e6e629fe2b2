//! Adds a technique from outside the crate, and names it in a TOML configuration.
//!
//! Run it with `cargo run --example custom_technique`.

use std::error::Error;
use std::ops::ControlFlow;

use nonetto::{
    Candidate, CandidateGrid, Definition, Findings, Level, Pattern, Puzzle, Rater, Registry, Step,
    Technique,
};

/// Two cells of a house have the same two candidates, so the rest of the house loses both.
struct Twins;

impl Technique for Twins {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        let shape = grid.shape();
        for house in shape.houses() {
            for first in shape.cells_in(house).filter(|&cell| grid.candidates(cell).len() == 2) {
                let digits = grid.candidates(first);
                for second in
                    shape.cells_in(house).filter(|&it| it > first && grid.candidates(it) == digits)
                {
                    let others = shape.cells_in(house).filter(|&it| it != first && it != second);
                    let victims = others
                        .flat_map(|cell| digits.iter().map(move |it| Candidate::new(cell, it)));
                    let pattern = Pattern::new(format!("in {first} and {second}"))
                        .cells([first, second])
                        .houses([house]);
                    // Candidates that are already gone are dropped, and so is a step with none left.
                    findings.report(Step::eliminating(victims, pattern))?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

const CONFIGURATION: &str = r#"
[[technique]]
id = "twins"

[[technique]]
id = ["naked-single", "hidden-single"]
label = "Singles"
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let mut registry = Registry::new();
    registry.register(Definition::new("twins", "Twins", Level::Medium, |_settings| Twins))?;
    let rater = Rater::new(registry.order_from_toml(CONFIGURATION)?);

    let puzzle: Puzzle = include_str!("sample.txt").parse()?;
    let rating =
        rater.rate_with(&puzzle, |step| println!("{}", step.text(puzzle.grid().symbols())))?;
    for (label, count) in rating.counts() {
        println!("{label}: {count}");
    }
    Ok(())
}
