//! A position as candidates and the constraints that link them, densely numbered.

use std::ops::Not;

use crate::grid::{Candidate, CandidateGrid, Constraint};

/// The statement that a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    pub(super) fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn holds(self) -> bool {
        self.0 & 1 == 0
    }

    /// The same for a literal and its negation.
    pub(super) fn candidate_index(self) -> usize {
        self.index() / 2
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ConstraintId(u16);

impl ConstraintId {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// The largest grid has 2 × 25³ literals, which 16 bits can number.
pub(super) struct LinkGraph {
    /// Each candidate, with its four constraints.
    candidates: Vec<(Candidate, [ConstraintId; 4])>,
    /// Each constraint that is not yet met, with its range in `options`.
    constraints: Vec<(Constraint, usize, usize)>,
    options: Vec<Literal>,
}

impl LinkGraph {
    pub(super) fn new(grid: &CandidateGrid) -> Self {
        let shape = grid.shape();
        let mut graph =
            Self { candidates: Vec::new(), constraints: Vec::new(), options: Vec::new() };
        let mut first_of_cell = vec![0; shape.cell_count()];
        for (cell, digits) in grid.open_cells() {
            let first = graph.candidates.len();
            first_of_cell[shape.cell_index(cell)] = first;
            let unlinked = |digit| (Candidate::new(cell, digit), [ConstraintId(0); 4]);
            graph.candidates.extend(digits.iter().map(unlinked));
            graph.add(Constraint::Cell { cell }, 0, first..graph.candidates.len());
        }
        for house in grid.houses() {
            for digit in grid.missing(house).iter() {
                let options = grid.places(house, digit).map(|cell| {
                    let rank = grid.candidates(cell).iter().take_while(|&it| it != digit).count();
                    first_of_cell[shape.cell_index(cell)] + rank
                });
                let role = 1 + shape.house_index(house) / shape.size();
                graph.add(Constraint::House { house, digit }, role, options);
            }
        }
        graph
    }

    fn add(&mut self, constraint: Constraint, role: usize, options: impl Iterator<Item = usize>) {
        let (id, start) = (ConstraintId(self.constraints.len() as u16), self.options.len());
        for candidate in options {
            self.candidates[candidate].1[role] = id;
            self.options.push(Literal::from_index(2 * candidate));
        }
        self.constraints.push((constraint, start, self.options.len()));
    }

    pub(super) fn literal_count(&self) -> usize {
        2 * self.candidates.len()
    }

    /// "It is true", for each candidate.
    pub(super) fn affirmations(&self) -> impl Iterator<Item = Literal> + Clone {
        (0..self.literal_count()).step_by(2).map(Literal::from_index)
    }

    pub(super) fn constraint_ids(&self) -> impl ExactSizeIterator<Item = ConstraintId> {
        (0..self.constraints.len() as u16).map(ConstraintId)
    }

    /// The literal's candidate, and whether the literal says that it is true.
    pub(super) fn meaning(&self, literal: Literal) -> (Candidate, bool) {
        (self.candidates[literal.candidate_index()].0, literal.holds())
    }

    pub(super) fn constraints_of(&self, literal: Literal) -> [ConstraintId; 4] {
        self.candidates[literal.candidate_index()].1
    }

    pub(super) fn constraint(&self, id: ConstraintId) -> Constraint {
        self.constraints[id.index()].0
    }

    /// "It is true", for each of the constraint's candidates. Exactly one of these is right.
    pub(super) fn options(&self, id: ConstraintId) -> &[Literal] {
        let (_, start, end) = self.constraints[id.index()];
        &self.options[start..end]
    }
}
