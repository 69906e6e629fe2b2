//! Asks clause learning whether a position has a solution.
//!
//! Backtracking can refute the same few cells over and over under guesses that have nothing to do
//! with them. A solver that learns from each conflict does it once.

mod beliefs;

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};
use smallvec::SmallVec;

use crate::grid::{Candidate, Grid};
use crate::limit::{Limit, Stopped};

/// The formula of more open candidates would take above a hundred megabytes.
pub(super) const MAX_CANDIDATES: usize = 100_000;
/// Beyond this many, the solver may take over ten milliseconds to tidy or free its clauses.
const MANY_CANDIDATES: usize = 8_000;
/// Exactly one of up to so many literals is written pair by pair, and of more in groups.
const MAX_PAIRWISE: usize = 12;
/// The solver tries a candidate as true first if it is at least this likely, and a group likewise.
const LIKELY: f32 = 0.35;
const LIKELY_GROUP: f32 = 0.6;

/// The open candidates of a position, and the constraints among them.
pub(super) struct Problem {
    /// Each with the numbers of the constraints of its cell, box, row and column.
    pub(super) candidates: Vec<(Candidate, [usize; 4])>,
    /// For each constraint, the positions of its candidates, in order.
    pub(super) options: Vec<SmallVec<[usize; 6]>>,
}

/// Where the solver gives up.
pub(super) struct Allowance<'a> {
    limit: &'a Limit,
    conflicts: u64,
    decisions: Cell<u64>,
}

impl<'a> Allowance<'a> {
    pub(super) fn within(limit: &'a Limit) -> Self {
        Self { limit, conflicts: u64::MAX, decisions: u64::MAX.into() }
    }

    pub(super) fn conflicts(self, conflicts: u64) -> Self {
        Self { conflicts, ..self }
    }

    /// On a large formula, they measure the time far better than conflicts do.
    pub(super) fn decisions(self, decisions: u64) -> Self {
        Self { decisions: decisions.into(), ..self }
    }
}

impl Callbacks for Allowance<'_> {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts = self.conflicts.saturating_sub(u64::from(kind == ClauseKind::Learnt));
    }

    /// The solver asks before each decision.
    fn stop(&self) -> bool {
        self.decisions.set(self.decisions.get().saturating_sub(1));
        self.conflicts == 0 || self.decisions.get() == 0 || self.limit.check().is_err()
    }
}

impl Problem {
    pub(super) fn new(candidates: Vec<(Candidate, [usize; 4])>, cell_count: usize) -> Self {
        let mut options = vec![SmallVec::new(); 4 * cell_count];
        for (position, (_, constraints)) in candidates.iter().enumerate() {
            constraints.iter().for_each(|&constraint| options[constraint].push(position));
        }
        Self { candidates, options }
    }

    /// The entries that fill the empty cells in one of the solutions, if there is any. It looks
    /// first near the given grid, or else where the beliefs point. The same question always gets the
    /// same entries, and fails if it passes either limit.
    pub(super) fn witness(
        self,
        near: Option<&Grid>,
        allowance: Allowance,
    ) -> Result<Option<Vec<Candidate>>, Stopped> {
        if self.candidates.len() < MANY_CANDIDATES {
            return self.solve(near, allowance);
        }
        let (near, conflicts, decisions) =
            (near.cloned(), allowance.conflicts, allowance.decisions.get());
        allowance.limit.detached(move |limit| {
            self.solve(
                near.as_ref(),
                Allowance::within(limit).conflicts(conflicts).decisions(decisions),
            )
        })
    }

    fn solve(
        &self,
        near: Option<&Grid>,
        allowance: Allowance,
    ) -> Result<Option<Vec<Candidate>>, Stopped> {
        let limit = allowance.limit;
        let agrees = |grid: &Grid, it: Candidate| f32::from(grid.get(it.cell) == Some(it.digit));
        let beliefs = match near {
            Some(grid) => self.candidates.iter().map(|it| agrees(grid, it.0)).collect(),
            None => beliefs::of(self, limit)?,
        };
        let mut formula = Formula {
            solver: batsat::Solver::new(SolverOpts::default(), allowance),
            clause: Vec::new(),
        };
        let terms: Vec<Term> = beliefs.into_iter().map(|it| formula.term(it, LIKELY)).collect();
        self.encode(&terms, &mut formula, limit)?;

        let answer = formula.solver.solve_limited(&[]);
        if answer == lbool::UNDEF {
            // To a caller who has set one, running out of an allowance is like running out of time.
            return Err(limit.check().err().unwrap_or(Stopped::TimedOut));
        }
        let is_true = |term: &Term| formula.solver.value_lit(term.literal) == lbool::TRUE;
        let chosen = self.candidates.iter().zip(&terms).filter(|(_, term)| is_true(term));
        Ok((answer == lbool::TRUE).then(|| chosen.map(|(it, _)| it.0).collect()))
    }

    /// Each constraint that is not met, with its kind: 0 to 3 for a cell, box, row or column.
    fn constraints(&self) -> impl Iterator<Item = (usize, &[usize])> {
        let kinds = self.options.chunks(self.options.len() / 4).enumerate();
        kinds.flat_map(|(kind, all)| {
            all.iter().filter(|it| !it.is_empty()).map(move |it| (kind, &it[..]))
        })
    }

    /// A digit's places in the crossing of a box and a line get a term of their own, which both
    /// houses choose among. So the solver sees locked candidates, and can learn about them.
    fn encode(&self, terms: &[Term], formula: &mut Formula, limit: &Limit) -> Result<(), Stopped> {
        let poller = limit.poller();
        let box_of = |&option: &usize| self.candidates[option].1[1];
        let terms_of = |options: &[usize]| options.iter().map(|&it| terms[it]).collect::<Terms>();
        // For each constraint of a box, its crossings with rows and with columns.
        let mut in_boxes: Vec<[Terms; 2]> = vec![Default::default(); self.options.len() / 2];
        for (kind, options) in self.constraints() {
            poller.check()?;
            if kind == 0 {
                formula.exactly_one(&terms_of(options));
            } else if kind >= 2 {
                let mut crossings = Terms::new();
                for crossing in options.chunk_by(|a, b| box_of(a) == box_of(b)) {
                    let term = formula.one_of(&terms_of(crossing));
                    in_boxes[box_of(&crossing[0])][kind - 2].push(term);
                    crossings.push(term);
                }
                formula.exactly_one(&crossings);
            }
        }
        for ([by_rows, by_columns], options) in in_boxes.iter().zip(&self.options) {
            poller.check()?;
            if !by_rows.is_empty() {
                formula.exactly_one(by_rows);
            }
            // With one place in each column, the columns would add nothing.
            if (1..options.len()).contains(&by_columns.len()) {
                formula.exactly_one(by_columns);
            }
        }
        Ok(())
    }
}

/// A statement, and how likely it is.
#[derive(Clone, Copy)]
struct Term {
    literal: Lit,
    belief: f32,
}

type Terms = SmallVec<[Term; 6]>;

struct Formula<'a> {
    solver: batsat::Solver<Allowance<'a>>,
    clause: Vec<Lit>,
}

impl Formula<'_> {
    fn term(&mut self, belief: f32, likely: f32) -> Term {
        let variable = self.solver.new_var(lbool::new(belief >= likely), true);
        Term { literal: Lit::new(variable, true), belief }
    }

    /// A term that is true if one of these is. No two of them may be.
    fn one_of(&mut self, terms: &[Term]) -> Term {
        if let [only] = terms {
            return *only;
        }
        let any = self.term(terms.iter().map(|it| it.belief).sum(), LIKELY_GROUP);
        let none = Term { literal: !any.literal, belief: 0.0 };
        self.exactly_one(&terms.iter().copied().chain([none]).collect::<Terms>());
        any
    }

    fn exactly_one(&mut self, terms: &[Term]) {
        if terms.len() > MAX_PAIRWISE {
            let groups: Terms =
                terms.chunks(terms.len().isqrt()).map(|it| self.one_of(it)).collect();
            return self.exactly_one(&groups);
        }
        self.require_any(terms.iter().map(|it| it.literal));
        for (at, first) in terms.iter().enumerate() {
            terms[..at]
                .iter()
                .for_each(|second| self.require_any([!first.literal, !second.literal]));
        }
    }

    fn require_any(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.clause.extend(literals);
        self.solver.add_clause_reuse(&mut self.clause);
    }
}
