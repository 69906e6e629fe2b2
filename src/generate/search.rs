//! The search for one puzzle that meets its targets.
//!
//! It digs a few random puzzles, and keeps the one that comes nearest. It then puts some clues back
//! into that one and digs again, and moves on to any result that is no further off. When that stops
//! helping, it starts afresh from new solutions.

use super::Generator;
use super::dig::{Cap, Pit};
use super::judge::{Judge, Miss};
use crate::grid::Shape;
use crate::random::Random;
use crate::solve::{Deadline, TimedOut};
use crate::techniques::Level;

/// So many 9×9 puzzles are dug together. It is not the CPU's lane count, which must change nothing.
const BROOD: usize = 8;
/// A mutation puts back up to this many orbits.
const MOST_REFILLED: usize = 3;
/// Minimal puzzles are sought if two in a sample of this many are easy enough.
const SAMPLE: u64 = 256;
/// The most effort of a beginner's 9×9. Smaller grids are for children, and get less for each cell.
const BEGINNERS_EFFORT: f64 = 20.0;

pub(super) struct Search<'a> {
    pub(super) generator: &'a Generator,
    pub(super) judge: &'a Judge,
    pub(super) random: Random,
    pub(super) deadline: Deadline,
}

impl Search<'_> {
    pub(super) fn run(mut self) -> Result<Pit, TimedOut> {
        let (judge, deadline) = (self.judge, self.deadline);
        let is_under_caps = |clues: &_| judge.is_under_caps(clues, deadline);
        let cap = self.needs_more_clues()?.then_some::<Cap>(&is_under_caps);
        let (mut nearest, mut stale): (Option<(Miss, Pit)>, _) = (None, 0);
        loop {
            deadline.check()?;
            let parent = nearest.as_ref().map(|(_, pit)| pit);
            let brood = self.brood(parent, cap)?;
            stale += brood.len().max(1);
            for pit in brood {
                let Some(miss) = judge.miss(&pit.clues, deadline)? else { return self.eased(pit) };
                if nearest.as_ref().is_none_or(|(least, _)| miss < *least) {
                    stale = 0;
                }
                if nearest.as_ref().is_none_or(|(least, _)| miss <= *least) {
                    nearest = Some((miss, pit));
                }
            }
            nearest.take_if(|(miss, _)| stale >= miss.patience());
        }
    }

    /// New puzzles, or else mutations that differ from their parent.
    fn brood(&mut self, parent: Option<&Pit>, cap: Option<Cap>) -> Result<Vec<Pit>, TimedOut> {
        let (Generator { empty, plan, .. }, random) = (self.generator, &mut self.random);
        let count = if cap.is_none() && empty.shape() == Shape::CLASSIC { BROOD } else { 1 };
        let start = |_| match parent {
            Some(parent) => parent.refilled(1 + random.below(MOST_REFILLED), plan, random),
            None => self.generator.full_pit(random),
        };
        let mut brood: Vec<Pit> = (0..count).map(start).collect();
        plan.dig(&mut brood, cap, self.deadline)?;
        brood.retain(|pit| parent.is_none_or(|parent| pit.clues != parent.clues));
        Ok(brood)
    }

    /// Whether minimal puzzles are nearly all too hard, so that digging must stay under the caps.
    /// The sample is a fixed one, so the answer rests on the generator's settings alone.
    fn needs_more_clues(&self) -> Result<bool, TimedOut> {
        let Generator { empty, needs_more_clues, .. } = self.generator;
        if !self.judge.has_caps() || empty.shape().is_large() {
            return Ok(self.judge.has_caps());
        } else if let Some(&known) = needs_more_clues.get() {
            return Ok(known);
        }
        let (mut passed, mut index) = (0, 0);
        while passed < 2 && index < SAMPLE {
            let mut pit = [self.generator.full_pit(&mut Random::new(0, index))];
            self.generator.plan.dig(&mut pit, None, self.deadline)?;
            passed += u32::from(self.judge.is_under_caps(&pit[0].clues, self.deadline)?);
            index += 1;
        }
        Ok(*needs_more_clues.get_or_init(|| passed < 2))
    }

    /// For a beginner, puts back the fewest of a random series of orbits that make the effort low.
    fn eased(&mut self, pit: Pit) -> Result<Pit, TimedOut> {
        let (targets, deadline) = (&self.judge.targets, self.deadline);
        if targets.level != Some(Level::Easy) || targets.effort.is_some() {
            return Ok(pit);
        }
        let scale = pit.clues.shape().size() as f64 / 9.0;
        let most_effort = BEGINNERS_EFFORT * scale * scale * scale.min(1.0);
        let most_clues = targets.clues.as_ref().map_or(usize::MAX, |range| *range.end());
        let gone = self.generator.plan.orbits.iter().filter(|it| pit.clues.get(it[0]).is_none());
        let (mut orbits, mut clues) = (self.random.shuffled(gone), pit.clue_count());
        orbits.retain(|orbit| {
            clues += orbit.len();
            clues <= most_clues
        });
        let with = |count: usize| pit.with(orbits[..count].iter().copied());
        let (mut low, mut high) = (0, orbits.len());
        while low < high {
            let middle = low + (high - low) / 2;
            match self.judge.effort(&with(middle).clues, deadline)? {
                Some(effort) if effort <= most_effort => high = middle,
                _ => low = middle + 1,
            }
        }
        let eased = with(high);
        Ok(if self.judge.miss(&eased.clues, deadline)?.is_none() { eased } else { pit })
    }
}
