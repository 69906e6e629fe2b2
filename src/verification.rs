//! Replays a JSON trace through the checker, with the shapes that a registry declares.

use std::fmt;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::deduction::check::{Board, Flaw, require, take_step};
use crate::deduction::{ClaimedStep, ProofShape, Step};
use crate::formats::Start;
use crate::grid::{CandidateGrid, Puzzle, TooLarge};
use crate::json::{self, Many};
use crate::limit::{Limit, Stopped};
use crate::registry::Registry;
use crate::rules::RuleRegistry;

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
    /// The verifier's limit ended the check, which says nothing about the trace.
    Stopped(Stopped),
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(cause) => write!(f, "not a trace: {cause}"),
            Self::Step { number, technique, flaw } => {
                write!(f, "step {number} ({}) fails: {flaw}", technique.escape_debug())
            }
            Self::Ending(cause) => write!(f, "the ending fails: {cause}"),
            Self::Stopped(stopped) => stopped.fmt(f),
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
    /// How many of those have no shape to check, as their technique is not in the registry or
    /// declares none.
    pub foreign_steps: usize,
    /// Whether they fill the grid.
    pub is_solved: bool,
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
    Verifier::default().verify(trace)
}

impl Step {
    /// Checks that it follows from its evidence in this position, as [`verify`] does.
    ///
    /// # Errors
    ///
    /// If it does not.
    pub fn verify(&self, position: &Puzzle) -> Result<(), Rejection> {
        Verifier::default().verify_step(self, position)
    }
}

/// [`verify`], with a registry of your own or under a limit.
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    registry: Registry,
    rules: RuleRegistry,
    limit: Limit,
}

#[derive(Deserialize)]
struct Trace {
    puzzle: String,
    start: Box<RawValue>,
    status: String,
    /// Parsed one at a time, so that a long trace takes little more memory than its text.
    steps: Many<Box<RawValue>>,
    solution: Option<String>,
}

impl Verifier {
    /// A verifier that holds each step to the shape that its technique declares here.
    pub fn new(registry: &Registry) -> Self {
        Self { registry: registry.clone(), ..Self::default() }
    }

    /// Reads the variant rules of a trace with this registry, in place of the built-in one.
    #[must_use]
    pub fn rules(self, rules: RuleRegistry) -> Self {
        Self { rules, ..self }
    }

    /// Gives up when the limit says so, with [`Rejection::Stopped`].
    #[must_use]
    pub fn limited(self, limit: Limit) -> Self {
        Self { limit, ..self }
    }

    /// Checks one trace.
    ///
    /// # Errors
    ///
    /// If the text is no trace, a step or its ending does not follow, or the limit stops it.
    pub fn verify(&self, trace: &str) -> Result<Verified, Rejection> {
        self.under_limit(|limit| match limit.can_stop() && trace.len() > json::SHORT_TEXT {
            true => self.replay_detached(trace, limit).map_err(Rejection::Stopped)?,
            false => self.replay(trace, limit),
        })
    }

    /// Checks that one step follows from its evidence in this position.
    ///
    /// # Errors
    ///
    /// If it does not, or the limit stops it.
    pub fn verify_step(&self, step: &Step, position: &Puzzle) -> Result<(), Rejection> {
        CandidateGrid::check_size(position.grid().shape()).map_err(unchecked)?;
        let text = step.to_json(position.grid().symbols());
        self.under_limit(|limit| {
            let board = &mut Board::new(position, limit);
            self.check(1, &read_claim(1, text.into(), board)?, board).map(drop)
        })
    }

    /// Reads back a [step's JSON](Step::to_json), to draw or to report it in this position. Its evidence
    /// is checked, unless it is a [`Pattern`](crate::Pattern). The step has no rating, and a technique
    /// only if the registry has its id.
    ///
    /// # Errors
    ///
    /// If the text is no step on this grid, the step does not follow, or the limit stops the check.
    pub fn read_step(&self, text: &str, position: &Puzzle) -> Result<Step, Rejection> {
        CandidateGrid::check_size(position.grid().shape()).map_err(unchecked)?;
        self.under_limit(|limit| {
            let board = &mut Board::new(position, limit);
            let claimed = read_claim(1, text.into(), board)?;
            if !claimed.is_in_own_words() {
                self.check(1, &claimed, board)?;
            }
            let (definition, mut step) =
                (self.registry.get(&claimed.technique), claimed.into_step(position.grid()));
            definition.inspect(|definition| step.sign(definition.id, definition.name, None));
            Ok(step)
        })
    }

    /// Whatever fails once the limit has stopped the work may have failed for that reason alone.
    fn under_limit<T>(
        &self,
        check: impl FnOnce(&Limit) -> Result<T, Rejection>,
    ) -> Result<T, Rejection> {
        let limit = self.limit.started();
        check(&limit).map_err(|rejection| limit.check().err().map_or(rejection, Rejection::Stopped))
    }

    /// `serde_json` scans each raw value a second time once it has read it, and no limit can stop that.
    fn replay_detached(
        &self,
        text: &str,
        limit: &Limit,
    ) -> Result<Result<Verified, Rejection>, Stopped> {
        let (verifier, mut copy) = (self.clone(), Vec::with_capacity(text.len()));
        for part in text.as_bytes().chunks(json::SHORT_TEXT) {
            limit.check()?;
            copy.extend_from_slice(part);
        }
        limit.detached(move |limit| {
            Ok(verifier.replay(str::from_utf8(&copy).expect("it is a copy of a text"), limit))
        })
    }

    fn replay(&self, text: &str, limit: &Limit) -> Result<Verified, Rejection> {
        limit.check().map_err(Rejection::Stopped)?;
        let Trace { puzzle, start, status, steps, solution } =
            json::parse(text, limit).map_err(Rejection::Malformed)?;
        let start = read_start(start.get(), &self.rules, limit)?;
        if puzzle != start.grid().to_string() {
            return Err(Rejection::Malformed("\"puzzle\" and \"start\" differ".to_owned()));
        }
        let (mut board, count, mut foreign_steps) = (Board::new(&start, limit), steps.0.len(), 0);
        for (number, step) in (1..).zip(steps.0) {
            let shape =
                self.check(number, &read_claim(number, step.into(), &board)?, &mut board)?;
            foreign_steps += usize::from(matches!(shape, ProofShape::Any));
        }
        check_ending(&status, solution, &board).map_err(Rejection::Ending)?;
        Ok(Verified { steps: count, foreign_steps, is_solved: status == "solved", start })
    }

    /// Takes the step on the board, and returns the shape that it was held to.
    fn check(
        &self,
        number: usize,
        step: &ClaimedStep,
        board: &mut Board,
    ) -> Result<ProofShape, Rejection> {
        let shape = self.registry.get(&step.technique).map_or(ProofShape::Any, |it| it.shape);
        take_step(step, shape, board).map_err(|flaw| reject(number, &step.technique, flaw))?;
        Ok(shape)
    }
}

fn read_claim(number: usize, text: Box<str>, board: &Board) -> Result<ClaimedStep, Rejection> {
    ClaimedStep::read(text, board.grid().symbols(), board.limit()).map_err(|unread| {
        reject(number, unread.technique.as_deref().unwrap_or("no technique"), unread.flaw)
    })
}

fn reject(number: usize, technique: &str, flaw: Flaw) -> Rejection {
    Rejection::Step { number, technique: technique.chars().take(60).collect(), flaw }
}

fn read_start(text: &str, rules: &RuleRegistry, limit: &Limit) -> Result<Puzzle, Rejection> {
    let malformed = |cause| Rejection::Malformed(format!("in \"start\", {cause}"));
    let start: Start = json::parse_part(text, limit).map_err(malformed)?;
    if !start.is_variant() {
        CandidateGrid::check_size(start.shape().map_err(malformed)?).map_err(unchecked)?;
    }
    start.read(rules).map_err(malformed)
}

fn unchecked(error: TooLarge) -> Rejection {
    Rejection::Malformed(error.to_string())
}

fn check_ending(status: &str, solution: Option<String>, board: &Board) -> Result<(), Flaw> {
    let claimed = match status {
        "no-solution" => Some(0),
        "solved" | "stuck" => Some(1),
        "several-solutions" => Some(2),
        "timed-out" | "cancelled" => None,
        _ => return Err("the status is unknown".to_owned()),
    };
    let is_full = board.grid().filled_count() == board.grid().shape().cell_count();
    let is_solved = status == "solved";
    require!(is_full || !is_solved, "it says \"solved\", but its steps leave empty cells");
    require!(!is_full || status != "stuck", "it says \"stuck\", but its steps fill the grid");
    let reached = is_solved.then(|| board.grid().without_rules().to_string());
    require!(solution == reached, "its solution is not the grid that its steps reach");
    if let Some(claimed) = claimed {
        let count = board.solution_count(false)?;
        let found = ["no solution", "one solution", "several solutions"][count.min(2) as usize];
        require!(count == claimed, "it says {status:?}, but the position has {found}");
    }
    Ok(())
}
