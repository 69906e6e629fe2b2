//! The hints that propagation gives: an assumption that ends in a contradiction, and a node that
//! follows in each of several cases.

use smallvec::{SmallVec, smallvec};

use super::branch::{Derivations, lemma_of};
use super::lemma::FindLemmas;
use super::propagation::{Node, Propagator, Rules, Trail};
use super::shortest::Shortest;
use crate::deduction::Evidence;
use crate::grid::{CandidateGrid, Constraint, DigitSet};
use crate::limit::{Limit, Stopped};
use crate::techniques::shared::bit_rows::{BitRows, has};
use crate::techniques::shared::graph::{ConstraintId, NodeId};
use crate::techniques::shared::implications::{Implications, Position};
use crate::techniques::shared::literal::Literal;

/// What a hint assumes.
#[derive(Clone, Copy)]
pub(super) enum Split {
    /// A candidate, and then its opposite.
    Double(NodeId),
    /// Each option of a cell or region.
    Options(ConstraintId),
    /// The opposite of its conclusion.
    Contradiction,
}

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) conclusion: Literal,
    /// Its nodes, counted once in each branch, and those of each distinct inner chain.
    pub(super) size: usize,
    pub(super) split: Split,
    /// What decides between equal sizes: its kind, and then when it was found.
    precedence: (u8, usize),
}

pub(super) struct CaseSearch<'a> {
    propagator: Propagator<'a>,
    /// For each literal that was assumed.
    trails: Vec<Option<Trail>>,
    /// For each candidate, the literals that follow from it. The last row is a false assumption's.
    consequences: BitRows,
    /// One for each branch of the widest split so far.
    branches: Vec<Derivations>,
    /// The best for each conclusion if all hints are wanted, and otherwise the one best.
    best: Vec<Option<Case>>,
    offers: usize,
}

impl<'a> CaseSearch<'a> {
    pub(super) fn new(
        implications: &'a Implications,
        grid: &'a CandidateGrid,
        start: &'a Position,
        rules: Rules,
        find_lemmas: FindLemmas,
        limit: &'a Limit,
    ) -> Self {
        let literals = Literal::count(&implications.graph);
        Self {
            propagator: Propagator::new(implications, grid, start, rules, find_lemmas, limit),
            trails: vec![None; literals],
            consequences: BitRows::new(
                implications.count() + 1,
                if rules.uses_cells { literals } else { 0 },
            ),
            branches: Vec::new(),
            best: Vec::new(),
            offers: 0,
        }
    }

    /// The best hint that starts from one of these digits or, if all are wanted, the best for each
    /// conclusion, best first.
    pub(super) fn find(&mut self, digits: DigitSet, wants_all: bool) -> Result<Vec<Case>, Stopped> {
        self.find_among(digits, wants_all, &|_| true)
    }

    /// The best hint, which is most likely among these.
    pub(super) fn find_shortest(
        &mut self,
        digits: DigitSet,
        shortest: &Shortest,
    ) -> Result<Vec<Case>, Stopped> {
        match self.find_among(digits, false, &|id| shortest.splits.contains(&id))? {
            found if found.first().is_some_and(|it| it.size == shortest.size) => Ok(found),
            _ => {
                // The trails may have been cut short at the size of what was found.
                self.trails.fill(None);
                self.find(digits, false)
            }
        }
    }

    fn find_among(
        &mut self,
        digits: DigitSet,
        wants_all: bool,
        may_split: &dyn Fn(ConstraintId) -> bool,
    ) -> Result<Vec<Case>, Stopped> {
        let Propagator { implications, start, rules, .. } = self.propagator;
        self.best = vec![None; if wants_all { self.trails.len() } else { 1 }];
        for cell in implications.graph.constraint_ids() {
            let count = start.tally(cell).count();
            if !implications.graph.is_cell(cell) || count < if rules.is_dynamic { 2 } else { 3 } {
                continue;
            }
            self.propagator.check_time()?;
            let options = implications.options(cell, start);
            for id in options.filter(|&it| digits.contains(implications.graph.candidate(it).digit))
            {
                if rules.is_dynamic {
                    self.refute(Literal::of(id))?;
                    self.refute(!Literal::of(id))?;
                }
                if rules.is_dynamic && rules.uses_cells && count >= 3 {
                    self.split(Split::Double(id))?;
                }
                for &region in
                    implications.graph.constraints_of(id)[1..].iter().filter(|_| rules.uses_cells)
                {
                    if may_split(region)
                        && start.tally(region).count() >= 2
                        && implications.options(region, start).next() == Some(id)
                    {
                        self.split(Split::Options(region))?;
                    }
                }
            }
            if rules.uses_cells && may_split(cell) {
                self.split(Split::Options(cell))?;
            }
        }
        let mut cases: Vec<Case> = self.best.iter().flatten().copied().collect();
        cases.sort_unstable_by_key(|it| (it.size, it.precedence));
        Ok(cases)
    }

    /// Visits each node of each branch of a hint that was found, with the lemma behind it.
    pub(super) fn walk(&mut self, case: &Case, mut visit: impl FnMut(Node)) {
        self.load(&self.assumptions(case.split, case.conclusion));
        for (branch, goal) in self.goals(case.split, case.conclusion) {
            self.branches[branch].walk(goal, &self.propagator, |node| {
                visit(node);
                true
            });
        }
    }

    /// The evidence of a hint that was found, and all the constraints whose lost options it needs.
    pub(super) fn explain(
        &mut self,
        case: &Case,
    ) -> Result<(Evidence, Vec<ConstraintId>), Stopped> {
        let assumptions = self.assumptions(case.split, case.conclusion);
        if self.propagator.rules.depth > 0 {
            self.propagator.explains = true;
            for &assumption in &assumptions {
                self.trails[assumption.index()] =
                    Some(self.propagator.assume(assumption, usize::MAX)?);
            }
        }
        self.load(&assumptions);
        let (goals, mut grounds) = (self.goals(case.split, case.conclusion), Vec::new());
        let links = |(branch, &assumption): (usize, &Literal)| {
            let own: Vec<Node> = goals.iter().filter(|it| it.0 == branch).map(|it| it.1).collect();
            self.branches[branch].links(assumption, &own, &self.propagator, &mut grounds)
        };
        let mut branches: Vec<_> = assumptions.iter().enumerate().map(links).collect();
        let evidence = match case.split {
            Split::Contradiction => Evidence::Contradiction { links: branches.remove(0) },
            Split::Double(_) => {
                Evidence::Dilemma { branches: [branches.remove(0), branches.remove(0)] }
            }
            Split::Options(constraint) => {
                grounds.push(constraint);
                Evidence::Cases {
                    of: self.propagator.implications.graph.constraint(constraint),
                    branches,
                }
            }
        };
        Ok((evidence, grounds))
    }

    fn assumptions(&self, split: Split, conclusion: Literal) -> SmallVec<[Literal; 8]> {
        let Propagator { implications, start, .. } = self.propagator;
        match split {
            Split::Double(id) => smallvec![Literal::of(id), !Literal::of(id)],
            Split::Options(constraint) => {
                implications.options(constraint, start).map(Literal::of).collect()
            }
            Split::Contradiction => smallvec![!conclusion],
        }
    }

    /// Where the hint's branches end, each with its position in `branches`, which must be loaded.
    fn goals(&self, split: Split, conclusion: Literal) -> SmallVec<[(usize, Node); 8]> {
        let count = match split {
            Split::Double(_) => 2,
            Split::Options(constraint) => self.propagator.start.tally(constraint).count(),
            Split::Contradiction => {
                let clash = self.trails[(!conclusion).index()].iter().flat_map(|it| it.clash);
                let both = |it: Node| [(0, self.branches[0].node(it.literal.node())), (0, it)];
                return clash.flat_map(both).collect();
            }
        };
        self.branches[..count].iter().map(|it| it.node(conclusion.node())).enumerate().collect()
    }

    fn load(&mut self, assumptions: &[Literal]) {
        while self.branches.len() < assumptions.len() {
            self.branches.push(Derivations::new(self.propagator.implications.count()));
        }
        for (branch, assumption) in self.branches.iter_mut().zip(assumptions) {
            self.trails[assumption.index()].iter().for_each(|it| branch.load(it, &self.propagator));
        }
    }

    /// The row of `consequences` for an assumption.
    fn row(&self, assumption: Literal) -> usize {
        if assumption.holds() {
            assumption.node().index()
        } else {
            self.propagator.implications.count()
        }
    }

    /// Follows an assumption, unless that is done.
    fn follow(&mut self, assumption: Literal) -> Result<Trail, Stopped> {
        if let Some(trail) = &self.trails[assumption.index()] {
            return Ok(trail.clone());
        }
        let bound = match self.best[..] {
            [Some(best)] => best.size,
            _ => usize::MAX,
        };
        let (trail, row) = (self.propagator.assume(assumption, bound)?, self.row(assumption));
        if self.propagator.rules.uses_cells {
            let nodes = &self.propagator.nodes[trail.nodes.clone()];
            self.consequences.set_row(row, nodes.iter().map(|node| node.literal.index()));
        }
        Ok(self.trails[assumption.index()].insert(trail).clone())
    }

    fn refute(&mut self, assumption: Literal) -> Result<(), Stopped> {
        if self.follow(assumption)?.clash.is_some() {
            self.load(&[assumption]);
            self.offer(Split::Contradiction, !assumption);
        }
        Ok(())
    }

    fn split(&mut self, split: Split) -> Result<(), Stopped> {
        let assumptions = self.assumptions(split, Literal::from_index(0));
        let first = self.follow(assumptions[0])?;
        let mut common =
            SmallVec::<[u64; 16]>::from_slice(self.consequences.row(self.row(assumptions[0])));
        for &assumption in &assumptions[1..] {
            self.follow(assumption)?;
            let row = self.consequences.row(self.row(assumption));
            common.iter_mut().zip(row).for_each(|(word, other)| *word &= other);
            if common.iter().all(|&word| word == 0) {
                return Ok(());
            }
        }
        self.load(&assumptions);
        for at in first.nodes {
            let literal = self.propagator.nodes[at].literal;
            if has(&common, literal.index()) {
                self.offer(split, literal);
            }
        }
        Ok(())
    }

    /// The hint's trails must be loaded.
    fn offer(&mut self, split: Split, conclusion: Literal) {
        let kind = match split {
            Split::Double(_) => 0,
            Split::Options(of) => match self.propagator.implications.graph.constraint(of) {
                Constraint::Cell { .. } => 1,
                Constraint::House { .. } | Constraint::Region { .. } => 2,
            },
            Split::Contradiction => 3,
        };
        let slot = if self.best.len() == 1 { 0 } else { conclusion.index() };
        let bound =
            self.best[slot].map_or(usize::MAX, |it| it.size + usize::from(kind < it.precedence.0));
        let goals = self.goals(split, conclusion);
        // The branches that are not yet measured count at their least.
        let mut least: usize = goals.iter().map(|it| usize::from(it.1.depth)).sum();
        let (mut size, mut inner_chains) = (0, SmallVec::<[u64; 16]>::new());
        for (branch, goal) in goals {
            if size + least >= bound {
                return;
            }
            least -= usize::from(goal.depth);
            self.branches[branch].walk(goal, &self.propagator, |node| {
                size += 1;
                if let Some(lemma) = lemma_of(node, &self.propagator)
                    && !inner_chains.contains(&lemma.fingerprint)
                {
                    inner_chains.push(lemma.fingerprint);
                    size += lemma.size;
                }
                size + least < bound
            });
        }
        if size < bound {
            self.offers += 1;
            self.best[slot] =
                Some(Case { conclusion, size, split, precedence: (kind, self.offers) });
        }
    }
}
