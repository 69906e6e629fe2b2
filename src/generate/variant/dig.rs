//! Taking clues out of a sketch: first the givens, so that the variant's own clues carry the puzzle, and
//! then those of its clues that it can do without.

use tracing::info;

use super::sketch::Sketch;
use super::{Clue, Maker, Variant};
use crate::generate::dig::Finding;
use crate::generate::judge::Judge;
use crate::generate::{Digging, Generated, TRACE_TARGET};
use crate::grid::Grid;
use crate::limit::Stopped;
use crate::solve::{Sought, VariantSearch};
use crate::techniques::Level;

/// The sweeps for a first try at a clue. One that takes more is put off until the others have had theirs.
/// By then it is mostly needed, which is quicker to show.
const QUICK_SWEEPS: u64 = 40;
/// Those for the second try, up to 9×9 and above.
const PATIENT_SWEEPS: u64 = 20_000;
const LARGE_SWEEPS: u64 = 400;

/// What goes or stays as a whole, by its position among the plan's orbits or the sketch's clues.
#[derive(Clone, Copy)]
enum Part {
    Givens(usize),
    Clue(usize),
}

pub(super) struct Dug {
    pub(super) made: Generated,
    /// Whether it could do without one of its variants.
    pub(super) has_idle_variant: bool,
}

struct Digger<'a> {
    maker: &'a Maker<'a>,
    sketch: &'a Sketch,
    cap: Option<&'a Judge>,
    /// The givens, under the rules and the clues that are left.
    puzzle: Grid,
    is_kept: Vec<bool>,
    /// Set up for `puzzle`, if its rules have not changed since.
    search: Option<VariantSearch>,
    put_off: Vec<Part>,
    has_spared: bool,
}

impl Maker<'_> {
    /// `None` if more givens are left than the targets allow.
    pub(super) fn dig(&mut self, sketch: &Sketch) -> Result<Option<Dug>, Stopped> {
        let for_beginners = self.judge_for_beginners();
        // Up to 9×9, few minimal puzzles are more than extreme, and one rating at the end tells.
        let is_open_ended = |judge: &Judge| {
            self.level() == Some(Level::Extreme)
                && judge.targets.effort.is_none()
                && !self.setter.shape().is_large()
        };
        let cap =
            for_beginners.as_ref().or(self.judge.filter(|it| it.has_caps() && !is_open_ended(it)));
        let orbits = self.random.shuffled((0..self.plan.orbits.len()).map(Part::Givens));
        let clues = self.random.shuffled((0..sketch.clues.len()).map(Part::Clue));
        let is_kept = vec![true; clues.len()];
        let puzzle = self.puzzle(sketch, &is_kept, &sketch.solution);
        let (search, put_off, has_spared) = Default::default();
        let mut digger =
            Digger { maker: self, sketch, cap, puzzle, is_kept, search, put_off, has_spared };
        if for_beginners.is_some() {
            digger.remove_first(&orbits)?;
        } else {
            digger.remove_all(&orbits)?;
        }
        let most_givens = self.judge.map_or(usize::MAX, Judge::most_clues);
        if digger.puzzle.filled_count() > most_givens {
            digger.retry()?;
            if digger.puzzle.filled_count() > most_givens {
                return Ok(None);
            }
        }
        digger.remove_all(&clues)?;
        let has_idle_variant = digger.retry()? || for_beginners.is_some() && digger.is_classic()?;
        let Digger { puzzle, put_off, has_spared, .. } = digger;
        let made = Generated {
            puzzle: puzzle.into(),
            solution: sketch.solution.clone(),
            is_minimal: !has_spared && !has_idle_variant && put_off.is_empty(),
            has_undecided_clues: !put_off.is_empty(),
        };
        Ok(Some(Dug { made, has_idle_variant }))
    }

    /// A beginner gets more givens, unless the variant has clues of its own or the targets limit them.
    fn judge_for_beginners(&self) -> Option<Judge> {
        let has_marks = self.setter.variants.iter().any(|it| it.has_marks());
        let judge = self.judge.filter(|it| !has_marks && it.most_clues() == usize::MAX)?;
        let effort = judge.beginners_effort(self.setter.shape())?;
        let mut judge = judge.clone();
        judge.targets.effort = Some(0.0..=effort);
        Some(judge)
    }

    fn puzzle(&self, sketch: &Sketch, is_kept: &[bool], givens: &Grid) -> Grid {
        let clues = kept(&sketch.clues, is_kept).flat_map(|clue| &clue.items);
        let mut puzzle = self.setter.empty_grid(&mut sketch.rules.iter().chain(clues));
        givens.filled().for_each(|given| puzzle.put(given.cell, Some(given.digit)));
        puzzle
    }
}

fn kept<'a>(clues: &'a [Clue], is_kept: &[bool]) -> impl Iterator<Item = &'a Clue> {
    clues.iter().zip(is_kept).filter_map(|(clue, &is_kept)| is_kept.then_some(clue))
}

impl Digger<'_> {
    /// The first parts can nearly all go, so they are tried many at a time.
    fn remove_all(&mut self, mut parts: &[Part]) -> Result<(), Stopped> {
        let is_thorough = self.maker.plan.digging == Digging::Minimal;
        let mut count = if is_thorough { parts.len() / 3 } else { 1 };
        while !parts.is_empty() && (is_thorough || !self.has_spared) {
            let (some, others) = parts.split_at(count.clamp(1, parts.len()));
            count = 2 * count / 3;
            let finding = match self.drops_variant(some) {
                true => Finding::Undecided,
                false => self.remove(some, QUICK_SWEEPS)?,
            };
            if finding != Finding::Removable {
                if some.len() > 1 {
                    continue;
                }
                self.put_off
                    .extend((finding == Finding::Undecided && is_thorough).then_some(some[0]));
                self.has_spared |= finding == Finding::TooHard || !is_thorough;
            }
            parts = others;
        }
        Ok(())
    }

    /// Takes out about as many as can go from the start of the list, which bisection finds in a few ratings.
    fn remove_first(&mut self, mut parts: &[Part]) -> Result<(), Stopped> {
        let tolerance = 1 + parts.len() / 32;
        while parts.len() > tolerance {
            let (first, second) = parts.split_at(parts.len() / 2);
            parts = if self.remove(first, QUICK_SWEEPS)? == Finding::Removable {
                second
            } else {
                first
            };
        }
        self.has_spared = true;
        Ok(())
    }

    /// Whether the givens have one solution under the classic rules alone.
    fn is_classic(&self) -> Result<bool, Stopped> {
        let givens = self.puzzle.without_rules();
        Ok(!self.maker.setter.has(Variant::Jigsaw) && self.is_unique(givens)?)
    }

    fn is_unique(&self, classic: Grid) -> Result<bool, Stopped> {
        let solver = self.maker.solver.limited(self.maker.limit.clone());
        Ok(solver.count(&classic.into(), Some(2))? == 1)
    }

    /// Tries again what was put off, and tells whether a variant's last clue is not needed.
    fn retry(&mut self) -> Result<bool, Stopped> {
        let mut has_idle_variant = false;
        let sweeps = if self.puzzle.shape().is_large() { LARGE_SWEEPS } else { PATIENT_SWEEPS };
        for part in std::mem::take(&mut self.put_off) {
            let before =
                self.drops_variant(&[part]).then(|| (self.puzzle.clone(), self.is_kept.clone()));
            match (self.remove(&[part], sweeps)?, before) {
                (Finding::Removable, Some(before)) => {
                    ((self.puzzle, self.is_kept), self.search) = (before, None);
                    has_idle_variant = true;
                }
                (Finding::Undecided, _) => self.put_off.push(part),
                (Finding::TooHard, _) => self.has_spared = true,
                _ => {}
            }
        }
        Ok(has_idle_variant)
    }

    fn kept_without(&self, parts: &[Part]) -> Vec<bool> {
        let mut is_kept = self.is_kept.clone();
        for part in parts {
            if let &Part::Clue(at) = part {
                is_kept[at] = false;
            }
        }
        is_kept
    }

    fn drops_variant(&self, parts: &[Part]) -> bool {
        let variants = |is_kept: &[bool]| {
            kept(&self.sketch.clues, is_kept).fold(0_u32, |all, it| all | 1 << it.variant as u32)
        };
        variants(&self.is_kept) != variants(&self.kept_without(parts))
    }

    /// Takes them out if the puzzle can do without them all. They are all givens, or all clues.
    fn remove(&mut self, parts: &[Part], sweeps: u64) -> Result<Finding, Stopped> {
        let Maker { plan, solver, limit, .. } = *self.maker;
        let (is_kept, mut puzzle, mut emptied) =
            (self.kept_without(parts), self.puzzle.clone(), Vec::new());
        for part in parts {
            if let &Part::Givens(at) = part {
                emptied.extend(plan.orbits[at].iter().map(|&cell| puzzle.shape().cell_index(cell)));
                plan.orbits[at].iter().for_each(|&cell| puzzle.put(cell, None));
            }
        }
        if emptied.is_empty() {
            (puzzle, self.search) = (self.maker.puzzle(self.sketch, &is_kept, &puzzle), None);
        } else if puzzle.filled_count() < plan.fewest_clues {
            return Ok(Finding::TooHard);
        }
        let sought = match puzzle.rules() {
            Some(_) => {
                let search = self.search.get_or_insert_with(|| solver.variant_search(&puzzle));
                let differing = emptied.first().copied().filter(|_| emptied.len() == 1);
                search.seek_other(&puzzle, &self.sketch.solution, differing, sweeps, limit)?
            }
            // Only `retry` takes out the last rule, and it puts that back. So nothing is stored.
            None if self.is_unique(puzzle.clone())? => return Ok(Finding::Removable),
            None => return Ok(Finding::Needed),
        };
        // The easier techniques get stuck sooner than a long search ends.
        let is_quickly_rated = self.maker.level().is_some_and(|level| level <= Level::Medium);
        let cap = self.cap.filter(|_| is_quickly_rated || matches!(sought, Sought::Absent));
        let finding = match (sought, cap) {
            (Sought::Found(_), _) => Finding::Needed,
            (_, Some(cap)) if !cap.is_under_caps(&puzzle, limit)? => Finding::TooHard,
            (Sought::Undecided, _) => Finding::Undecided,
            (Sought::Absent, _) => Finding::Removable,
        };
        let removed = finding == Finding::Removable;
        info!(target: TRACE_TARGET, givens = emptied.len(), parts = parts.len(), removed, "removal");
        if removed {
            (self.puzzle, self.is_kept) = (puzzle, is_kept);
        } else if emptied.is_empty() {
            self.search = None;
        }
        Ok(finding)
    }
}
