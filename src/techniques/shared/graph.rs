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
    /// Each constraint that is not yet met: a cell's row and column, or a house's index and a digit's.
    labels: Vec<[u8; 2]>,
    cell_count: usize,
    houses: &'static [House],
    /// For each constraint, where it starts in `options`; and then the end of the last.
    starts: Vec<u32>,
    options: Vec<NodeId>,
    /// For each run, the options there of each constraint but the regions'.
    option_sets: Vec<CandidateSet>,
    /// The constraints that have two options.
    pairs: Vec<ConstraintId>,
    /// For each house and each digit that it lacks.
    of_house_and_digit: Vec<ConstraintId>,
    /// The constraints of a variant's extra regions come last, and no candidate lists them.
    regions: Vec<Constraint>,
    /// For each candidate of a variant, its rivals by those regions and by the rules.
    rule_rivals: Vec<Vec<NodeId>>,
}

/// Adds a run of candidates to their constraints. As a function of its own, it keeps all in registers.
#[inline(never)]
fn list_options(
    first: usize,
    candidates: &[(Candidate, [ConstraintId; 4])],
    ends: &mut [u32],
    options: &mut [NodeId],
    sets: &mut [CandidateSet],
) {
    let sets = &mut sets[..ends.len()];
    for (index, (_, own)) in (first..).zip(candidates) {
        for constraint in own.map(ConstraintId::index) {
            options[ends[constraint] as usize] = NodeId::from_index(index);
            ends[constraint] += 1;
            sets[constraint].insert(index);
        }
    }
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
        let (size, cell_count) = (shape.size(), cells.len());
        let constraint_count = cell_count + grid.missing_count();
        let (mut labels, mut starts) =
            (vec![[0; 2]; constraint_count], vec![0; constraint_count + 1]);
        let mut pairs = vec![ConstraintId(0); constraint_count];
        let mut of_house_and_digit = vec![ConstraintId(0); 3 * shape.cell_count()];
        // Until the options are listed, each constraint's start stands in the place of the next one's.
        let (all_labels, ends) =
            (&mut labels[..constraint_count], &mut starts[1..][..constraint_count]);
        let (all_pairs, ids) = (&mut pairs[..], &mut of_house_and_digit[..]);
        let (mut next, mut pair_count, mut reserved) = (0, 0, 0);
        let mut reserve = |label, option_count: usize| {
            let id = ConstraintId(next as u16);
            (all_labels[next], ends[next], all_pairs[pair_count]) = (label, reserved, id);
            (next, reserved) = (next + 1, reserved + option_count as u32);
            pair_count += usize::from(option_count == 2);
            id
        };
        // The cells' constraints come first, in order, so `open_cells` numbers them.
        for &(cell, digits) in cells.as_slice() {
            reserve([cell.row(), cell.column()], digits.len());
        }
        for ((house, ids), (missing, places)) in
            (0..).zip(ids.chunks_exact_mut(size)).zip(grid.places_by_house())
        {
            let places = &places[..ids.len()];
            for digit in missing.iter().map(Digit::index) {
                ids[digit] = reserve([house, digit as u8], places[digit].len());
            }
        }
        pairs.truncate(pair_count);
        let (mut candidates, mut options) = (Vec::with_capacity(count), vec![NodeId(0); 4 * count]);
        for (of_cell, (cell, digits)) in (0..).map(ConstraintId).zip(cells) {
            let [a, b, c] = grid.house_indices(cell);
            let [a, b, c] =
                [&ids[a * size..][..size], &ids[b * size..][..size], &ids[c * size..][..size]];
            for digit in digits.iter() {
                let at = digit.index();
                candidates.push((Candidate::new(cell, digit), [of_cell, a[at], b[at], c[at]]));
            }
        }
        let mut option_sets =
            vec![CandidateSet::NONE; count.div_ceil(RUN_LENGTH) * constraint_count];
        for (run, own) in candidates.chunks(RUN_LENGTH).enumerate() {
            let sets = &mut option_sets[run * constraint_count..][..constraint_count];
            list_options(run * RUN_LENGTH, own, ends, &mut options, sets);
        }
        let (regions, rule_rivals) = Default::default();
        let houses = grid.all_houses();
        Self {
            candidates,
            labels,
            cell_count,
            houses,
            starts,
            options,
            option_sets,
            pairs,
            of_house_and_digit,
            regions,
            rule_rivals,
        }
    }

    pub(in crate::techniques) fn run_count(&self) -> usize {
        self.candidates.len().div_ceil(RUN_LENGTH)
    }

    /// For each constraint but the regions', its options in a run. Past the last run, it is empty.
    pub(in crate::techniques) fn option_sets(&self, run: usize) -> &[CandidateSet] {
        let count = self.labels.len();
        self.option_sets.get(run * count..(run + 1) * count).unwrap_or_default()
    }

    pub(super) fn add_region(&mut self, constraint: Constraint, options: &[NodeId]) {
        self.pairs.extend(
            (options.len() == 2).then_some(ConstraintId(self.constraint_ids().len() as u16)),
        );
        self.options.extend(options);
        self.starts.push(self.options.len() as u32);
        self.regions.push(constraint);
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
        self.constraint_ids().skip(self.labels.len())
    }

    pub(in crate::techniques) fn candidate_ids(
        &self,
    ) -> impl ExactSizeIterator<Item = NodeId> + Clone + use<> {
        (0..self.candidates.len()).map(NodeId::from_index)
    }

    pub(in crate::techniques) fn constraint_ids(
        &self,
    ) -> impl ExactSizeIterator<Item = ConstraintId> + use<> {
        (0..self.starts.len() as u16 - 1).map(ConstraintId)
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
        (self.starts[id.index() + 1] - self.starts[id.index()]) as usize
    }

    /// The two options of one of the [pairs](Self::pairs).
    pub(in crate::techniques) fn ends(&self, pair: ConstraintId) -> [NodeId; 2] {
        let start = self.starts[pair.index()] as usize;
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
        match self.labels.get(id.index()) {
            Some(&[row, column]) if self.is_cell(id) => {
                Constraint::Cell { cell: Cell::new(row, column) }
            }
            Some(&[house, digit]) => Constraint::House {
                house: self.houses[usize::from(house)],
                digit: Digit::from_index(digit),
            },
            None => self.regions[id.index() - self.labels.len()],
        }
    }

    pub(in crate::techniques) fn is_cell(&self, id: ConstraintId) -> bool {
        id.index() < self.cell_count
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
        &self.options[self.starts[id.index()] as usize..self.starts[id.index() + 1] as usize]
    }
}
