//! Replays a JSON trace through the checker.

use std::fmt;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Step;
use super::check::{self, Board, Flaw, require};
use super::json;
use crate::formats::{describe, read_start};
use crate::grid::{CandidateGrid, Puzzle};
use crate::solve::Deadline;

/// Why a trace or a step is not accepted. Text from the trace is quoted and safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// The text is not a trace.
    Malformed(String),
    /// This is the first step that fails.
    #[non_exhaustive]
    Step {
        /// Its position in the trace, from 1.
        number: usize,
        /// The id that it names.
        technique: String,
        /// What is wrong with it.
        flaw: String,
    },
    /// Every step holds, but the trace's status or solution is not what they lead to.
    Ending(String),
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(cause) => write!(f, "not a trace: {cause}"),
            Self::Step { number, technique, flaw } => {
                write!(f, "step {number} ({}) fails: {flaw}", technique.escape_debug())
            }
            Self::Ending(cause) => write!(f, "the ending fails: {cause}"),
        }
    }
}

impl std::error::Error for Rejection {}

/// A trace whose every step follows from its evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// The position that it starts from.
    pub start: Puzzle,
    /// The number of its steps.
    pub steps: usize,
    /// How many of those name a technique that is not built in, and so have no shape to check.
    pub foreign_steps: usize,
    /// Whether they fill the grid.
    pub is_solved: bool,
}

#[derive(Deserialize)]
struct Trace<'a> {
    puzzle: String,
    start: Value,
    status: String,
    /// Read one at a time, so that a long trace takes little more memory than its text.
    #[serde(borrow)]
    steps: Vec<&'a RawValue>,
    solution: Option<String>,
}

/// Checks one trace, as [`Explanation::to_json`](crate::Explanation::to_json) writes it, without the
/// techniques' code and without the solution. It does not read the steps' `text`, or any `mistakes`.
///
/// ```
/// use nonetto::{Preset, Rater, Rejection, TechniqueOrder};
///
/// let rater = Rater::new(TechniqueOrder::preset(Preset::Standard));
/// let trace = rater.explain(&"1...24....3....2".parse()?)?.to_json();
/// assert_eq!(nonetto::verify(&trace)?.steps, 11);
///
/// let forged = trace.replace("naked-single", "x-wing");
/// assert!(matches!(nonetto::verify(&forged), Err(Rejection::Step { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the text is no trace, or a step or its ending does not follow.
pub fn verify(trace: &str) -> Result<Verified, Rejection> {
    verify_by(trace, Deadline::after(None))
}

/// If the deadline passes, the rejection says nothing about the trace.
pub(crate) fn verify_by(text: &str, deadline: Deadline) -> Result<Verified, Rejection> {
    let mut trace: Trace =
        serde_json::from_str(text).map_err(|error| Rejection::Malformed(describe(error)))?;
    let start = read_start(trace.start.take())
        .map_err(|cause| Rejection::Malformed(format!("in \"start\", {cause}")))?;
    check_size(&start)?;
    if trace.puzzle != start.grid().to_string() {
        return Err(Rejection::Malformed("\"puzzle\" and \"start\" differ".to_owned()));
    }
    let (mut board, mut foreign_steps) = (Board::new(&start, deadline), 0);
    for (number, step) in (1..).zip(&trace.steps) {
        deadline.check().map_err(|error| Rejection::Ending(error.to_string()))?;
        let is_built_in =
            take(number, serde_json::from_str(step.get()).unwrap_or_default(), &mut board)?;
        foreign_steps += usize::from(!is_built_in);
    }
    let is_full = board.grid().filled_count() == board.grid().shape().cell_count();
    check_ending(&trace, is_full, &board).map_err(Rejection::Ending)?;
    Ok(Verified {
        steps: trace.steps.len(),
        foreign_steps,
        is_solved: trace.status == "solved",
        start,
    })
}

pub(super) fn verify_step(step: &Step, position: &Puzzle) -> Result<(), Rejection> {
    check_size(position)?;
    take(1, step.json(position.grid().symbols()), &mut Board::new(position, Deadline::after(None)))
        .map(drop)
}

fn check_size(position: &Puzzle) -> Result<(), Rejection> {
    CandidateGrid::check_size(position.grid().shape())
        .map_err(|it| Rejection::Malformed(it.to_string()))
}

/// Whether the step's technique is built in.
fn take(number: usize, step: Value, board: &mut Board) -> Result<bool, Rejection> {
    let technique = step["technique"].as_str().unwrap_or("no technique").chars().take(60).collect();
    let outcome = json::read(step, board.grid()).and_then(|it| check::take_step(&it, board));
    outcome.map_err(|flaw| Rejection::Step { number, technique, flaw })
}

fn check_ending(trace: &Trace, is_full: bool, board: &Board) -> Result<(), Flaw> {
    let claimed = match trace.status.as_str() {
        "no-solution" => Some(0),
        "solved" | "stuck" => Some(1),
        "several-solutions" => Some(2),
        "timed-out" => None,
        _ => return Err("the status is unknown".to_owned()),
    };
    let is_solved = trace.status == "solved";
    require!(is_full || !is_solved, "it says \"solved\", but its steps leave empty cells");
    require!(!is_full || trace.status != "stuck", "it says \"stuck\", but its steps fill the grid");
    let solution = is_solved.then(|| board.grid().to_string());
    require!(trace.solution == solution, "its solution is not the grid that its steps reach");
    if let Some(claimed) = claimed {
        let count = board.solution_count(false)?;
        let found = ["no solution", "one solution", "several solutions"][count.min(2) as usize];
        require!(count == claimed, "it says {:?}, but the position has {found}", trace.status);
    }
    Ok(())
}
