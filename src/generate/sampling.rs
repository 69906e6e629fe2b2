//! 9×9 puzzles of a level, for which it is enough to dig until one has it.
//!
//! Each puzzle has one solution, and digs it in one random order after another. The first dig that has
//! the level counts. So several puzzles can share the lanes, or one can dig ahead, with the same result.

use super::Generator;
use super::dig::Draft;
use super::judge::Judge;
use crate::limit::{Limit, Stopped};
use crate::random::Random;
use crate::solve::Marks;
use crate::techniques::Level;

/// Each level comes of one dig in nine or more, but a symmetry may make it rare.
const MOST_DIGS: usize = 96;
/// Enough digs to keep the lanes busy to the end.
const DIGS_AT_ONCE: usize = 16;
const MOST_AHEAD: usize = 6;

struct Sample {
    position: usize,
    random: Random,
    full: Draft,
}

/// For each stream of random numbers, a puzzle of the level, unless that is too rare.
pub(super) fn sample(
    generator: &Generator,
    judge: &Judge,
    level: Level,
    streams: impl Iterator<Item = Random>,
    limit: &Limit,
) -> Result<Vec<Option<Draft>>, Stopped> {
    let (plan, mut open) = (&generator.plan, Vec::new());
    for (position, mut random) in streams.enumerate() {
        open.push(Sample { position, full: generator.full_draft(&mut random, limit)?, random });
    }
    let (mut found, mut digs) = (vec![None; open.len()], 0);
    let has_level = |draft: &Draft| match level {
        Level::Extreme => judge.is_extreme(draft, limit),
        _ => judge.miss(&draft.clues, limit).map(|miss| miss.is_none()),
    };
    while !open.is_empty() && digs < MOST_DIGS {
        let each = DIGS_AT_ONCE.div_ceil(open.len()).min(MOST_AHEAD).min(MOST_DIGS - digs);
        let mut drafts = Vec::with_capacity(each * open.len());
        for Sample { random, full, .. } in &mut open {
            for _ in 0..each {
                let draft = Draft::new(full.solution.clone(), plan, random);
                drafts.push(if level == Level::Extreme { draft.scattered(plan) } else { draft });
            }
        }
        plan.dig(&mut drafts, None, limit)?;
        let mut marks: Vec<_> = drafts.iter().map(|draft| Marks::of(&draft.clues)).collect();
        plan.solver.settle(&mut marks);
        for (at, (draft, marks)) in drafts.into_iter().zip(marks).enumerate() {
            let found = &mut found[open[at / each].position];
            if found.is_none() && may_have(level, &marks) && has_level(&draft)? {
                *found = Some(draft);
            }
        }
        open.retain(|sample| found[sample.position].is_none());
        digs += each;
    }
    Ok(found)
}

/// Singles and locked candidates solve every easy puzzle, and none above medium.
fn may_have(level: Level, settled: &Marks) -> bool {
    level == Level::Medium || (level == Level::Easy) == settled.is_solved()
}
