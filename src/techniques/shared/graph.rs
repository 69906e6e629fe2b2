//! A position as candidates and the constraints that link them, densely numbered.

use super::bits::{AsVector, Bits};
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

/// A set within one *run* of candidates. Those of nearly every 9×9 position fit the first run.
pub(in crate::techniques) type CandidateSet = Bits<4, AsVector>;

pub(in crate::techniques) const RUN_LENGTH: usize = CandidateSet::CAPACITY;

pub(in crate::techniques) struct LinkGraph {
    /// Each candidate, row by row, with the constraints of its cell, box, row and column.
    candidates: Vec<(Candidate, [ConstraintId; 4])>,
    /// Each constraint that is not yet met, with its range in `options`.
    constraints: Vec<(Constraint, u32, u32)>,
    options: Vec<NodeId>,
    /// For each run, the options there of each constraint but the regions'.
    option_sets: Vec<CandidateSet>,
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
        let unused = (Constraint::Cell { cell: Cell::new(0, 0) }, 0, 0);
        let mut constraints = vec![unused; cells.len() + grid.missing_count()];
        let mut pairs = vec![ConstraintId(0); constraints.len()];
        let mut of_house_and_digit = vec![ConstraintId(0); 3 * shape.cell_count()];
        let (all, ids) = (&mut constraints[..], &mut of_house_and_digit[..]);
        let (all_pairs, mut next, mut pair_count, mut reserved) = (&mut pairs[..], 0, 0, 0);
        let mut reserve = |constraint, size: usize| {
            let id = ConstraintId(next as u16);
            (all[next], all_pairs[pair_count]) = ((constraint, reserved, reserved), id);
            (next, reserved) = (next + 1, reserved + size as u32);
            pair_count += usize::from(size == 2);
            id
        };
        // The cells' constraints come first, in order, so `open_cells` numbers them.
        for &(cell, digits) in cells.as_slice() {
            reserve(Constraint::Cell { cell }, digits.len());
        }
        for (house, ids) in grid.houses().zip(ids.chunks_exact_mut(shape.size())) {
            let places = grid.slots_by_digit(house);
            for digit in grid.missing(house).iter() {
                ids[digit.index()] =
                    reserve(Constraint::House { house, digit }, places[digit.index()].len());
            }
        }
        pairs.truncate(pair_count);
        let unused = (Candidate::new(Cell::new(0, 0), Digit::from_index(0)), Default::default());
        let (mut candidates, mut options) = (vec![unused; count], vec![NodeId(0); 4 * count]);
        let (mut unwritten, size) = (candidates.iter_mut(), shape.size());
        for (of_cell, (cell, digits)) in (0..).map(ConstraintId).zip(cells) {
            let [a, b, c] = grid.house_indices(cell);
            for (digit, next) in digits.iter().zip(&mut unwritten) {
                let of = |house: usize| ids[house * size + digit.index()];
                *next = (Candidate::new(cell, digit), [of_cell, of(a), of(b), of(c)]);
            }
        }
        let mut option_sets = vec![CandidateSet::NONE; count.div_ceil(RUN_LENGTH) * all.len()];
        let (mut id, listed) = (NodeId(0), &mut options[..]);
        for (run, sets) in
            candidates.chunks(RUN_LENGTH).zip(option_sets.chunks_mut(all.len().max(1)))
        {
            let sets = &mut sets[..all.len()];
            for (_, own) in run {
                for constraint in own {
                    let end = all[constraint.index()].2;
                    all[constraint.index()].2 = end + 1;
                    listed[end as usize] = id;
                    sets[constraint.index()].insert(id.index());
                }
                id.0 += 1;
            }
        }
        let (region_count, rule_rivals) = Default::default();
        Self {
            candidates,
            constraints,
            options,
            option_sets,
            pairs,
            of_house_and_digit,
            region_count,
            rule_rivals,
        }
    }

    pub(in crate::techniques) fn run_count(&self) -> usize {
        self.candidates.len().div_ceil(RUN_LENGTH)
    }

    /// For each constraint but the regions', its options in a run. Past the last run, it is empty.
    pub(in crate::techniques) fn option_sets(&self, run: usize) -> &[CandidateSet] {
        let count = self.constraints.len() - usize::from(self.region_count);
        self.option_sets.get(run * count..(run + 1) * count).unwrap_or_default()
    }

    /// The candidates that are [decisive](Self::is_decisive), in order.
    pub(super) fn decisive(&self) -> Vec<NodeId> {
        let mut all = Vec::with_capacity(self.candidates.len());
        for run in 0..self.run_count() {
            let sets = self.option_sets(run).iter().zip(&self.constraints);
            let narrow = sets.map(|(set, &(_, start, end))| set.when(end - start <= 2));
            let own = narrow.fold(CandidateSet::NONE, |all, set| all | set);
            own.iter().for_each(|at| all.push(NodeId::from_index(run * RUN_LENGTH + at)));
        }
        all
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
