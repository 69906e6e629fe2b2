//! One deduction.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Evidence, Pattern, SeRating};
use crate::grid::{Candidate, CandidateGrid, Grid, OutOfRange, Puzzle};
use crate::rules::Rules;

/// One placement, or all the eliminations of one pattern, with the evidence for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    technique: &'static str,
    name: &'static str,
    placements: SmallVec<[Candidate; 1]>,
    eliminations: SmallVec<[Candidate; 5]>,
    evidence: Evidence,
    /// Its technique's rating, if the order is on the Sudoku Explainer scale.
    base_rating: Option<SeRating>,
    /// What it adds to that, in tenths.
    surcharge: u16,
    /// A variant's, which its evidence names by number.
    rules: Option<Arc<Rules>>,
}

impl Step {
    /// A step that fills a cell.
    pub fn placing(placement: Candidate, pattern: Pattern) -> Self {
        Self::place(placement, Evidence::Pattern(pattern))
    }

    /// A step that removes candidates.
    pub fn eliminating(
        eliminations: impl IntoIterator<Item = Candidate>,
        pattern: Pattern,
    ) -> Self {
        Self::eliminate(eliminations, Evidence::Pattern(pattern))
    }

    /// The id of the technique that reported it; empty until it is reported.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// That technique's name for players, which makes a first, gentle hint.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The cells that it fills.
    pub fn placements(&self) -> &[Candidate] {
        &self.placements
    }

    /// The candidates that it removes, row by row. Those that a placement rules out are not listed.
    pub fn eliminations(&self) -> &[Candidate] {
        &self.eliminations
    }

    /// Its rating, if it comes from an order on the Sudoku Explainer scale.
    pub fn se_rating(&self) -> Option<SeRating> {
        self.base_rating.map(|it| it.raised(self.surcharge))
    }

    /// Makes its placements and eliminations in a position, as a player would.
    ///
    /// # Errors
    ///
    /// If the step comes from a larger grid.
    pub fn apply_to(&self, position: &mut Puzzle) -> Result<(), OutOfRange> {
        self.placements.iter().try_for_each(|&it| position.place(it))?;
        self.eliminations.iter().try_for_each(|&it| position.erase(it))
    }

    pub(crate) fn apply(&self, grid: &mut CandidateGrid) {
        self.placements.iter().for_each(|&it| grid.place(it));
        self.eliminations.iter().for_each(|&it| grid.eliminate(it));
    }

    /// Whether it is a single, which a player sees without pencil marks or a picture.
    pub fn is_single(&self) -> bool {
        matches!(self.evidence, Evidence::LastCell { .. } | Evidence::Single(_))
    }

    #[inline]
    pub(crate) fn place(placement: Candidate, evidence: Evidence) -> Self {
        Self::unsigned(SmallVec::from_buf([placement]), SmallVec::new(), evidence)
    }

    pub(crate) fn eliminate(
        victims: impl IntoIterator<Item = Candidate>,
        evidence: Evidence,
    ) -> Self {
        let mut eliminations: SmallVec<_> = victims.into_iter().collect();
        eliminations.sort_unstable();
        eliminations.dedup();
        Self::unsigned(SmallVec::new(), eliminations, evidence)
    }

    #[inline]
    fn unsigned(
        placements: SmallVec<[Candidate; 1]>,
        eliminations: SmallVec<[Candidate; 5]>,
        evidence: Evidence,
    ) -> Self {
        Self {
            technique: "",
            name: "",
            placements,
            eliminations,
            evidence,
            base_rating: None,
            surcharge: 0,
            rules: None,
        }
    }

    pub(super) fn with_placements(self, placements: Vec<Candidate>) -> Self {
        Self { placements: placements.into(), ..self }
    }

    /// A step that places the candidate if it holds, and otherwise eliminates it.
    pub(crate) fn decide((candidate, holds): (Candidate, bool), evidence: Evidence) -> Self {
        if holds {
            Self::place(candidate, evidence)
        } else {
            Self::eliminate([candidate], evidence)
        }
    }

    /// On the Sudoku Explainer scale, rates it so many tenths above the
    /// [easiest steps](crate::Definition::rated) of its technique.
    #[must_use]
    pub fn harder_by(mut self, tenths: u16) -> Self {
        self.surcharge = tenths;
        self
    }

    pub(crate) fn surcharge(&self) -> u16 {
        self.surcharge
    }

    /// Records the technique that found it.
    pub(crate) fn sign(&mut self, id: &'static str, name: &'static str, rating: Option<SeRating>) {
        (self.technique, self.name, self.base_rating) = (id, name, rating);
    }

    /// Records the rules of the grid that it was found in.
    pub(crate) fn word_by(&mut self, grid: &Grid) {
        self.rules = grid.shared_rules();
    }

    pub(super) fn rules(&self) -> Option<&Rules> {
        self.rules.as_deref()
    }

    /// Keeps the conclusions about these candidates, and says whether any is left.
    pub(crate) fn restrict(&mut self, is_candidate: impl Fn(Candidate) -> bool) -> bool {
        if !self.placements.iter().all(|&it| is_candidate(it)) {
            self.placements.retain(|it| is_candidate(*it));
        }
        if !self.eliminations.iter().all(|&it| is_candidate(it)) {
            self.eliminations.retain(|it| is_candidate(*it));
        }
        !self.placements.is_empty() || !self.eliminations.is_empty()
    }

    /// Each candidate that it decides, with whether it is true.
    pub(crate) fn conclusions(&self) -> impl Iterator<Item = (Candidate, bool)> {
        let placed = self.placements.iter().map(|&it| (it, true));
        placed.chain(self.eliminations.iter().map(|&it| (it, false)))
    }

    pub(crate) fn evidence(&self) -> &Evidence {
        &self.evidence
    }
}
