//! Keeps the smallest proofs of a search that meets them in no useful order.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use crate::deduction::Step;
use crate::grid::Candidate;
use crate::techniques::Findings;

/// Keeps the smallest step overall or, if all steps are wanted, the smallest for each conclusion.
/// Of equal sizes, the first wins.
pub(in crate::techniques) struct Smallest {
    wants_all: bool,
    bound: usize,
    size_by_conclusion: HashMap<(Candidate, bool), usize>,
    steps: Vec<(usize, Step)>,
}

impl Smallest {
    pub(in crate::techniques) fn new(findings: &Findings, max_size: Option<usize>) -> Self {
        Self {
            wants_all: findings.wants_all(),
            bound: max_size.map_or(usize::MAX, |size| size + 1),
            size_by_conclusion: HashMap::new(),
            steps: Vec::new(),
        }
    }

    /// No proof of this size or more is of use.
    pub(in crate::techniques) fn bound(&self) -> usize {
        self.bound
    }

    /// What that would be, once a proof of this size was offered.
    pub(in crate::techniques) fn bound_after(&self, size: usize) -> usize {
        if self.wants_all { self.bound } else { self.bound.min(size) }
    }

    /// Whether a proof of this size that the candidate is true, or false, would be kept.
    pub(in crate::techniques) fn wants(&self, size: usize, conclusion: (Candidate, bool)) -> bool {
        size < self.bound
            && (!self.wants_all
                || self.size_by_conclusion.get(&conclusion).is_none_or(|&it| size < it))
    }

    pub(in crate::techniques) fn offer(&mut self, size: usize, step: Step) {
        if !step.conclusions().any(|conclusion| self.wants(size, conclusion)) {
            return;
        }
        if self.wants_all {
            for conclusion in step.conclusions() {
                let best = self.size_by_conclusion.entry(conclusion).or_insert(size);
                *best = size.min(*best);
            }
        } else {
            self.bound = size;
            self.steps.clear();
        }
        self.steps.push((size, step));
    }

    /// Reports, smallest first, each step that concludes something that no smaller one does.
    pub(in crate::techniques) fn report(mut self, findings: &mut Findings) -> ControlFlow<()> {
        if !self.wants_all {
            return self.steps.into_iter().try_for_each(|(_, step)| findings.report(step));
        }
        self.steps.sort_by_cached_key(|&(size, _)| size);
        let mut concluded = HashSet::new();
        for (_, step) in self.steps {
            let known = concluded.len();
            concluded.extend(step.conclusions());
            if concluded.len() > known {
                findings.report(step)?;
            }
        }
        ControlFlow::Continue(())
    }
}
