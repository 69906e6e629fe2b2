//! The search for one puzzle that meets its targets.
//!
//! It digs a few random puzzles, and keeps the one that comes nearest. It then puts some clues back
//! into that one and digs again, and moves on to any result that is no further off. When that stops
//! helping, it starts afresh from new solutions.

use super::Generator;
use super::dig::{Cap, Draft};
use super::judge::{Judge, Miss};
use crate::grid::Shape;
use crate::limit::{Limit, Stopped};
use crate::random::Random;

/// So many 9×9 puzzles are dug together. It is not the CPU's lane count, which must change nothing.
const POPULATION: usize = 8;
/// A mutation puts back up to this many orbits.
const MOST_REFILLED: usize = 3;
/// Minimal puzzles are sought if two in a sample of this many are easy enough.
const SAMPLE: u64 = 256;

pub(super) struct HillClimb<'a> {
    pub(super) generator: &'a Generator,
    pub(super) judge: &'a Judge,
    pub(super) random: Random,
    pub(super) limit: &'a Limit,
}

impl HillClimb<'_> {
    pub(super) fn run(mut self) -> Result<Draft, Stopped> {
        let (judge, limit) = (self.judge, self.limit);
        let is_under_caps = |clues: &_| judge.is_under_caps(clues, limit);
        let cap = self.needs_more_clues()?.then_some::<Cap>(&is_under_caps);
        let (mut nearest, mut stale): (Option<(Miss, Draft)>, _) = (None, 0);
        loop {
            limit.check()?;
            let parent = nearest.as_ref().map(|(_, draft)| draft);
            let population = self.population(parent, cap)?;
            stale += population.len().max(1);
            for draft in population {
                let Some(miss) = judge.miss(&draft.clues, limit)? else { return self.eased(draft) };
                if nearest.as_ref().is_none_or(|(least, _)| miss < *least) {
                    stale = 0;
                }
                if nearest.as_ref().is_none_or(|(least, _)| miss <= *least) {
                    nearest = Some((miss, draft));
                }
            }
            nearest.take_if(|(miss, _)| stale >= miss.patience());
        }
    }

    /// New puzzles, or else mutations that differ from their parent.
    fn population(
        &mut self,
        parent: Option<&Draft>,
        cap: Option<Cap>,
    ) -> Result<Vec<Draft>, Stopped> {
        let (Generator { empty, plan, .. }, random) = (self.generator, &mut self.random);
        let count = if cap.is_none() && empty.shape() == Shape::CLASSIC { POPULATION } else { 1 };
        let start = |_| match parent {
            Some(parent) => Ok(parent.refilled(1 + random.below(MOST_REFILLED), plan, random)),
            None => self.generator.full_draft(random, self.limit),
        };
        let mut population: Vec<Draft> = (0..count).map(start).collect::<Result<_, _>>()?;
        plan.dig(&mut population, cap, self.limit)?;
        population.retain(|draft| parent.is_none_or(|parent| draft.clues != parent.clues));
        Ok(population)
    }

    /// Whether minimal puzzles are nearly all too hard, so that digging must stay under the caps.
    /// The sample is a fixed one, so the answer rests on the generator's settings alone.
    fn needs_more_clues(&self) -> Result<bool, Stopped> {
        let Generator { empty, needs_more_clues, .. } = self.generator;
        if !self.judge.has_caps() || empty.shape().is_large() {
            return Ok(self.judge.has_caps());
        } else if let Some(&known) = needs_more_clues.get() {
            return Ok(known);
        }
        let (mut passed, mut index) = (0, 0);
        while passed < 2 && index < SAMPLE {
            let mut draft = [self.generator.full_draft(&mut Random::new(0, index), self.limit)?];
            self.generator.plan.dig(&mut draft, None, self.limit)?;
            passed += u32::from(self.judge.is_under_caps(&draft[0].clues, self.limit)?);
            index += 1;
        }
        Ok(*needs_more_clues.get_or_init(|| passed < 2))
    }

    /// For a beginner, puts back the fewest of a random series of orbits that make the effort low.
    pub(super) fn eased(&mut self, draft: Draft) -> Result<Draft, Stopped> {
        let Some(most_effort) = self.judge.beginners_effort(draft.clues.shape()) else {
            return Ok(draft);
        };
        let (most_clues, limit) = (self.judge.most_clues(), self.limit);
        let gone = self.generator.plan.orbits.iter().filter(|it| draft.clues.get(it[0]).is_none());
        let (mut orbits, mut clues) = (self.random.shuffled(gone), draft.clue_count());
        orbits.retain(|orbit| {
            clues += orbit.len();
            clues <= most_clues
        });
        let with = |count: usize| draft.with(orbits[..count].iter().copied());
        let (mut low, mut high) = (0, orbits.len());
        while low < high {
            let middle = low + (high - low) / 2;
            match self.judge.effort(&with(middle).clues, limit)? {
                Some(effort) if effort <= most_effort => high = middle,
                _ => low = middle + 1,
            }
        }
        let eased = with(high);
        Ok(if self.judge.miss(&eased.clues, limit)?.is_none() { eased } else { draft })
    }
}
