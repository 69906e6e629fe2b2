//! A position as candidates and the constraints that link them, densely numbered.

use crate::cpu::with_wide_vectors;
use crate::grid::{Candidate, CandidateGrid, Cell, Constraint, Digit, House};

/// A candidate's number. [`Links`](super::links::Links) numbers its groups after the candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::techniques) struct NodeId(u32);

impl NodeId {
    pub(in crate::techniques) fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    pub(in crate::techniques) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The largest grid has 4 × 25² constraints, which 16 bits can number.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::techniques) struct ConstraintId(u16);

impl ConstraintId {
    pub(in crate::techniques) fn index(self) -> usize {
        self.0.into()
    }
}

pub(in crate::techniques) struct LinkGraph {
    /// Each candidate, row by row, with the constraints of its cell, box, row and column.
    candidates: Vec<(Candidate, [ConstraintId; 4])>,
    /// Each constraint that is not yet met, with its range in `options`.
    constraints: Vec<(Constraint, u32, u32)>,
    options: Vec<NodeId>,
    /// The constraints that have two options.
    pairs: Vec<ConstraintId>,
    /// For each house and each digit that it lacks.
    of_house_and_digit: Vec<ConstraintId>,
    /// The constraints of a variant's extra regions come last, and no candidate lists them.
    region_count: u16,
    /// For each candidate of a variant, its rivals by those regions and by the rules.
    rule_rivals: Vec<Vec<NodeId>>,
}

impl LinkGraph {
    pub(super) fn new(grid: &CandidateGrid) -> Self {
        with_wide_vectors(
            #[inline(always)]
            || Self::build(grid),
        )
    }

    #[inline(always)]
    fn build(grid: &CandidateGrid) -> Self {
        let (shape, cells) = (grid.shape(), grid.open_cells());
        let count: usize = cells.as_slice().iter().map(|(_, digits)| digits.len()).sum();
        // Each constraint is written, and kept only if it is not yet met. That takes no branch.
        let unused = (Constraint::Cell { cell: Cell::new(0, 0) }, 0, 0);
        let mut constraints = vec![unused; cells.len() + grid.missing_count() + 1];
        let mut pairs = vec![ConstraintId(0); constraints.len()];
        let (mut constraint_count, mut pair_count, mut reserved) = (0, 0, 0);
        let mut reserve = |constraint, size: usize, is_open: bool| {
            let id = ConstraintId(constraint_count as u16);
            (constraints[constraint_count], pairs[pair_count]) =
                ((constraint, reserved, reserved), id);
            constraint_count += usize::from(is_open);
            pair_count += usize::from(size == 2);
            reserved += size as u32;
            id
        };
        // The cells' constraints come first, in order, so `open_cells` numbers them.
        for &(cell, digits) in cells.as_slice() {
            reserve(Constraint::Cell { cell }, digits.len(), true);
        }
        let mut of_house_and_digit = vec![ConstraintId(0); 3 * shape.cell_count()];
        for (house, ids) in grid.houses().zip(of_house_and_digit.chunks_exact_mut(shape.size())) {
            let missing = grid.missing(house);
            for ((digit, id), slots) in shape.digits().zip(ids).zip(grid.slots_by_digit(house)) {
                *id = reserve(
                    Constraint::House { house, digit },
                    slots.len(),
                    missing.contains(digit),
                );
            }
        }
        constraints.truncate(constraint_count);
        pairs.truncate(pair_count);
        let (mut candidates, mut options) = (Vec::with_capacity(count), vec![NodeId(0); 4 * count]);
        for (of_cell, (cell, digits)) in (0..).map(ConstraintId).zip(cells) {
            let rows = grid.memberships(cell).map(|(house, _)| house * shape.size());
            for digit in digits.iter() {
                let [a, b, c] = rows.map(|row| of_house_and_digit[row + digit.index()]);
                for constraint in [of_cell, a, b, c] {
                    let end = &mut constraints[constraint.index()].2;
                    options[*end as usize] = NodeId::from_index(candidates.len());
                    *end += 1;
                }
                candidates.push((Candidate::new(cell, digit), [of_cell, a, b, c]));
            }
        }
        let (region_count, rule_rivals) = Default::default();
        Self {
            candidates,
            constraints,
            options,
            pairs,
            of_house_and_digit,
            region_count,
            rule_rivals,
        }
    }

    pub(super) fn add_region(&mut self, constraint: Constraint, options: &[NodeId]) {
        let (id, start) = (ConstraintId(self.constraints.len() as u16), self.options.len() as u32);
        self.options.extend(options);
        self.constraints.push((constraint, start, self.options.len() as u32));
        self.pairs.extend((options.len() == 2).then_some(id));
        self.region_count += 1;
    }

    /// Each must be listed by its rivals too.
    pub(super) fn set_rule_rivals(&mut self, rivals: Vec<Vec<NodeId>>) {
        self.rule_rivals = rivals;
    }

    pub(in crate::techniques) fn has_rules(&self) -> bool {
        !self.rule_rivals.is_empty()
    }

    /// None for a group.
    pub(in crate::techniques) fn rule_rivals(&self, id: NodeId) -> &[NodeId] {
        self.rule_rivals.get(id.index()).map_or(&[], Vec::as_slice)
    }

    pub(in crate::techniques) fn region_ids(&self) -> impl Iterator<Item = ConstraintId> + use<> {
        let count = self.constraints.len() as u16;
        (count - self.region_count..count).map(ConstraintId)
    }

    pub(in crate::techniques) fn candidate_ids(
        &self,
    ) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        (0..self.candidates.len()).map(NodeId::from_index)
    }

    pub(in crate::techniques) fn constraint_ids(
        &self,
    ) -> impl ExactSizeIterator<Item = ConstraintId> + use<> {
        (0..self.constraints.len() as u16).map(ConstraintId)
    }

    pub(in crate::techniques) fn pairs(&self) -> &[ConstraintId] {
        &self.pairs
    }

    /// Whether one of the candidate's constraints has one other option at most. Eliminating such a
    /// candidate leaves a single.
    pub(in crate::techniques) fn is_decisive(&self, id: NodeId) -> bool {
        self.constraints_of(id).iter().fold(false, |any, &it| any | (self.option_count(it) <= 2))
    }

    pub(in crate::techniques) fn option_count(&self, id: ConstraintId) -> usize {
        let (_, start, end) = self.constraints[id.index()];
        (end - start) as usize
    }

    /// The two options of one of the [pairs](Self::pairs).
    pub(in crate::techniques) fn ends(&self, pair: ConstraintId) -> [NodeId; 2] {
        let start = self.constraints[pair.index()].1 as usize;
        [self.options[start], self.options[start + 1]]
    }

    /// Whether two candidates share a cell or a house's digit.
    pub(in crate::techniques) fn are_rivals(&self, a: NodeId, b: NodeId) -> bool {
        let both = self.constraints_of(a).iter().zip(self.constraints_of(b));
        (a != b) & both.fold(false, |any, (of_a, of_b)| any | (of_a == of_b))
    }

    pub(in crate::techniques) fn candidate(&self, id: NodeId) -> Candidate {
        self.candidates[id.index()].0
    }

    /// The constraints of a candidate's cell, box, row and column.
    pub(in crate::techniques) fn constraints_of(&self, id: NodeId) -> &[ConstraintId; 4] {
        &self.candidates[id.index()].1
    }

    pub(in crate::techniques) fn constraint(&self, id: ConstraintId) -> Constraint {
        self.constraints[id.index()].0
    }

    /// The house must lack the digit.
    pub(super) fn of_house(
        &self,
        house: House,
        digit: Digit,
        grid: &CandidateGrid,
    ) -> ConstraintId {
        self.of_house_and_digit[grid.house_digit_index(house, digit)]
    }

    /// The constraint's candidates, row by row. Exactly one of these is true.
    pub(in crate::techniques) fn options(&self, id: ConstraintId) -> &[NodeId] {
        let (_, start, end) = self.constraints[id.index()];
        &self.options[start as usize..end as usize]
    }
}
