//! A puzzle's steps to the end, and their JSON trace.

use std::fmt::Write;

use serde_json::{Value, json};

use super::{Mistake, Status};
use crate::deduction::{self, Step};
use crate::grid::{CandidateGrid, Grid, Puzzle, Symbols};

/// The outcome of [`Rater::explain`](crate::Rater::explain).
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(super) puzzle: Puzzle,
    pub(super) start: CandidateGrid,
    pub(super) steps: Vec<Step>,
    pub(super) status: Status,
    pub(super) solution: Option<Grid>,
    pub(super) mistakes: Vec<Mistake>,
}

impl Explanation {
    /// The steps, in order. A position with no solution gets none.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How far they get.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, if they reach it.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// Why the position has no solution, where that can be told.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// A JSON object on one line, with `puzzle`, `start`, `status`, `steps` and `solution`.
    /// [`verify`](crate::verify) checks it.
    pub fn to_json(&self) -> String {
        self.json_with(|step, symbols| step.json(symbols))
    }

    /// The trace, with each step written in the caller's way. Steps go straight to text, as their
    /// trees would take many times the memory.
    pub(crate) fn json_with(&self, mut step_json: impl FnMut(&Step, &Symbols) -> Value) -> String {
        let symbols = self.symbols();
        let mut text = format!(
            r#"{{"puzzle":{},"start":{},"status":"{}","steps":["#,
            json!(self.puzzle.grid().to_string()),
            deduction::write_start(&self.puzzle, &self.start),
            self.status,
        );
        for (at, step) in self.steps.iter().enumerate() {
            let _ = write!(text, "{}{}", if at > 0 { "," } else { "" }, step_json(step, symbols));
        }
        let _ = write!(text, r#"],"solution":{}"#, json!(self.solution().map(Grid::to_string)));
        if !self.mistakes.is_empty() {
            let _ = write!(text, r#","mistakes":{}"#, Mistake::json(&self.mistakes, symbols));
        }
        text + "}"
    }

    pub(crate) fn symbols(&self) -> &Symbols {
        self.puzzle.grid().symbols()
    }

    /// The position before the first step.
    pub(crate) fn start(&self) -> &CandidateGrid {
        &self.start
    }
}
