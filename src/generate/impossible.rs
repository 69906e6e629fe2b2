//! The refusal of targets that no puzzle can meet.

use std::ops::RangeInclusive;

use super::targets::classic_trials;
use super::{Mask, Targets, Variant};
use crate::config::{self, Preset};
use crate::deduction::{ProofShape, SeRating};
use crate::grid::{CandidateGrid, Cell, Grid, Shape, Uniqueness};
use crate::limit::UNLIMITED;
use crate::rate::{Rater, Status};
use crate::registry::{TechniqueOrder, Trial};
use crate::techniques::PuzzleKind;

/// Why no puzzle can meet some [`Targets`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct ImpossibleTargets {
    target: Target,
    cause: String,
}

/// The part of some [`Targets`] that is to blame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// The grid is too large to rate, or has a size that the variants cannot have.
    Size,
    /// The number of clues, alone or with the symmetry.
    Clues,
    /// The SE range.
    Se,
    /// The effort.
    Effort,
    /// The level, or the allowed or required techniques, alone or with the size or SE range.
    Techniques,
    /// The variants, for which there is no grid of the size.
    Variants,
    /// The pattern, alone or with the size, the symmetry or the number of clues.
    Pattern,
}

impl ImpossibleTargets {
    pub(super) fn new(target: Target, cause: String) -> Self {
        Self { target, cause }
    }

    /// What is to blame.
    pub fn target(&self) -> Target {
        self.target
    }
}

impl Targets {
    /// The rater must have been set if one is needed.
    pub(super) fn check(
        &self,
        shape: Shape,
        variants: &[Variant],
    ) -> Result<(), ImpossibleTargets> {
        let is_rated = self.rater.is_some() || self.se.is_some();
        let too_large = CandidateGrid::check_size(shape).err().filter(|_| is_rated);
        let blame = |target, cause: Option<String>| {
            cause.map_or(Ok(()), |cause| Err(ImpossibleTargets { target, cause }))
        };
        let (rater, is_classic) = (self.rater.as_ref(), variants.is_empty());
        let clues_fault = |range| self.clues_fault(range, shape, is_classic);
        let pattern_fault = |mask| self.pattern_fault(mask, shape, is_classic);
        let techniques_fault = |rater: &Rater| self.techniques_fault(rater.order(), variants);
        let is_on_scale = self.se.is_some() || rater.is_some_and(|it| it.order().is_on_se_scale);
        let off_scale = "the SE scale is for classic puzzles; aim for a level or an effort";
        blame(Target::Size, too_large.map(|error| error.to_string()))?;
        blame(Target::Clues, self.clues.as_ref().and_then(clues_fault))?;
        blame(Target::Pattern, self.pattern.as_ref().and_then(pattern_fault))?;
        blame(Target::Se, (is_on_scale && !is_classic).then(|| off_scale.to_owned()))?;
        blame(Target::Se, self.se.as_ref().and_then(se_fault))?;
        blame(Target::Effort, self.effort.as_ref().and_then(effort_fault))?;
        blame(Target::Techniques, rater.and_then(techniques_fault))?;
        let boxed = if is_classic { shape } else { Shape::CLASSIC };
        blame(Target::Techniques, rater.and_then(|rater| last_cell_fault(rater, boxed)))?;
        blame(Target::Techniques, self.singles_fault(shape).filter(|_| is_classic))
    }

    fn clues_fault(
        &self,
        range: &RangeInclusive<usize>,
        shape: Shape,
        is_classic: bool,
    ) -> Option<String> {
        let (size, cells) = (shape.size(), shape.cell_count());
        let fewest = if is_classic { fewest_clues(size) } else { 0 };
        let mut is_reachable = vec![false; cells + 1];
        is_reachable[0] = true;
        let mut total = 0;
        for orbit in self.symmetry.orbits(shape) {
            total += orbit.len();
            (orbit.len()..=total)
                .rev()
                .for_each(|it| is_reachable[it] |= is_reachable[it - orbit.len()]);
        }
        if range.is_empty() {
            Some(backwards("clues"))
        } else if *range.end() < fewest {
            Some(format!(
                "no {size}×{size} puzzle with fewer than {fewest} clues has just one solution"
            ))
        } else if *range.start() > cells {
            Some(format!("a {size}×{size} grid has only {cells} cells"))
        } else {
            let fits = (fewest..=cells).any(|count| is_reachable[count] && range.contains(&count));
            (!fits)
                .then(|| format!("the symmetry {} allows no such number of clues", self.symmetry))
        }
    }

    fn pattern_fault(&self, mask: &Mask, shape: Shape, is_classic: bool) -> Option<String> {
        let (size, own) = (shape.size(), mask.size());
        if own != size {
            return Some(format!("the pattern is {own}×{own}, but the grid is {size}×{size}"));
        }
        let (count, fewest) = (mask.cells(shape).len(), fewest_clues(size));
        if is_classic && count < fewest {
            Some(format!(
                "the pattern has {count} clues, and no {size}×{size} puzzle with fewer than \
                 {fewest} has just one solution"
            ))
        } else if self.clues.as_ref().is_some_and(|range| !range.contains(&count)) {
            Some(format!("the pattern has {count} clues, which is outside the range of clues"))
        } else if !mask.has_symmetry(self.symmetry, shape) {
            Some(format!("the pattern lacks the symmetry {}", self.symmetry))
        } else if count == shape.cell_count() && !self.required.is_empty() {
            Some("the pattern has no blank, so no technique can be needed".to_owned())
        } else {
            mask.blank_lines_fault(shape).filter(|_| is_classic)
        }
    }

    fn techniques_fault(&self, order: &TechniqueOrder, variants: &[Variant]) -> Option<String> {
        for id in &self.required {
            let trial = order.trials.iter().find(|it| it.definition.id == id);
            if let Some(puzzles) = trial.and_then(|it| unsuited(it, variants)) {
                return Some(format!("{id} is required, but does not apply to {puzzles}"));
            }
            let levels = order.trials.iter().filter(|it| it.definition.id == id).map(|it| it.level);
            match (levels.min(), self.level) {
                (None, _) => return Some(not_allowed(id, order)),
                (Some(own), Some(wanted)) if own > wanted => {
                    return Some(format!(
                        "a puzzle that needs {id} is at least {own}, not {wanted}"
                    ));
                }
                _ => {}
            }
        }
        let mut suited = order.trials.iter().filter(|it| unsuited(it, variants).is_none());
        let level = self.level.filter(|&level| suited.all(|it| it.level != level))?;
        Some(format!("none of the allowed techniques is of the level {level}"))
    }

    /// Singles solve every 4×4 and every puzzle with an ER up to 1.5, and none with one above 2.3.
    fn singles_fault(&self, shape: Shape) -> Option<String> {
        let trials: Vec<_> = self.rater.iter().flat_map(|it| classic_trials(it.order())).collect();
        let [er_min, er_max] = match &self.se {
            Some(range) => [range.start().tenths(), range.end().tenths()],
            None => [0, u16::MAX],
        };
        let allowed =
            || trials.iter().filter(|it| self.level.is_none_or(|level| it.level <= level));
        let singles = &trials[..trials.iter().take_while(|it| is_single(it)).count()];
        let has = |id: &str| singles.iter().any(|it| it.definition.id == id);
        let shapes = || singles.iter().map(|it| it.definition.shape);
        let needs_more = shapes().any(|shape| matches!(shape, ProofShape::NakedSubset(1)))
            && shapes().any(|shape| matches!(shape, ProofShape::HiddenSubset(1)))
            && (self.level.is_some_and(|level| singles.iter().all(|it| it.level != level))
                || !self.required.iter().all(|id| has(id)));
        if shape.size() <= 4 && (needs_more || er_min > 23) {
            Some(format!("singles solve every {0}×{0} puzzle", shape.size()))
        } else if needs_more && er_max <= 15 {
            Some("singles solve every puzzle with an ER up to 1.5".to_owned())
        } else if !trials.is_empty() && allowed().all(|it| is_single(it)) && er_min > 23 {
            Some("no puzzle that singles solve has an ER above 2.3".to_owned())
        } else {
            None
        }
    }
}

/// A classic puzzle with one solution has at least so many. The first four were settled by exhaustive
/// searches. Two missing digits could always swap.
fn fewest_clues(size: usize) -> usize {
    match size {
        4 => 4,
        6 => 8,
        8 => 14,
        9 => 17,
        _ => size - 1,
    }
}

/// Techniques that cannot fill a grid's last cell solve no puzzle at all.
fn last_cell_fault(rater: &Rater, shape: Shape) -> Option<String> {
    let mut nearly_full = Grid::new(shape).cyclic_solution();
    nearly_full.put(Cell::new(0, 0), None);
    let is_stuck = rater
        .rate_under(&nearly_full.into(), &UNLIMITED, |_, _| {})
        .is_ok_and(|it| it.status() == Status::Stuck);
    is_stuck.then(|| {
        "the allowed techniques cannot finish any puzzle; add the singles to them".to_owned()
    })
}

/// The kind of puzzle that these variants make, if the technique does not apply to it.
fn unsuited(trial: &Trial, variants: &[Variant]) -> Option<&'static str> {
    let (kind, name) = match variants {
        [] => (PuzzleKind::Classic, "classic puzzles"),
        _ if trial.definition.assumes != Uniqueness::Unproved => return Some("variants"),
        _ if variants.contains(&Variant::Jigsaw) => (PuzzleKind::Jigsaw, "jigsaws"),
        _ => (PuzzleKind::Variant, "variants"),
    };
    (!trial.definition.suits(kind)).then_some(name)
}

fn is_single(trial: &Trial) -> bool {
    trial.definition.shape.is_single()
}

fn backwards(what: &str) -> String {
    format!("the range of {what} is empty: its minimum is above its maximum")
}

fn not_allowed(id: &str, order: &TechniqueOrder) -> String {
    match config::look_up(id, order.registry.definitions()) {
        Ok(_) => {
            let has_it = |preset: &&Preset| {
                TechniqueOrder::preset(**preset).trials.iter().any(|it| it.definition.id == id)
            };
            let standard = std::iter::once(&Preset::Standard);
            let preset = standard.chain(Preset::ALL).find(has_it);
            let help = preset.map(|preset| format!("; the preset {preset} has it"));
            format!(
                "{id} is required, but is not among the allowed techniques{}",
                help.unwrap_or_default()
            )
        }
        Err(unknown) => unknown.to_string(),
    }
}

fn se_fault(range: &RangeInclusive<SeRating>) -> Option<String> {
    /// The ratings that a step can have below 4.4, in tenths. From there on, nearly all occur.
    const LOW: [u16; 17] = [10, 12, 15, 17, 19, 20, 23, 25, 26, 28, 30, 32, 34, 36, 38, 40, 42];
    /// No puzzle is known above 11.9.
    const HIGHEST: u16 = 125;
    let mut ratings = LOW.into_iter().chain(44..=54).chain(56..=62).chain(65..=HIGHEST);
    match ratings.any(|it| range.contains(&SeRating::from_tenths(it))) {
        true => None,
        false if range.is_empty() => Some(backwards("SE ratings")),
        false => Some(format!("no puzzle has an ER from {} to {}", range.start(), range.end())),
    }
}

fn effort_fault(range: &RangeInclusive<f64>) -> Option<String> {
    let (min, max) = (*range.start(), *range.end());
    if !min.is_finite() || max.is_nan() || max < 0.0 {
        Some("effort is a number from 0 up".to_owned())
    } else if range.is_empty() {
        Some(backwards("effort"))
    } else {
        let has_tenth = range.contains(&((min * 10.0).ceil() / 10.0))
            || range.contains(&((min * 10.0).round() / 10.0));
        (!has_tenth)
            .then(|| "effort has one decimal, and the range holds no such number".to_owned())
    }
}
