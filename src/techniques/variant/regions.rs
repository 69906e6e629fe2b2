//! Singles, subsets, locked candidates and fish, by a variant's extra regions and conflicts.
//!
//! The first three run under the ids of the classic techniques, after those have searched the houses.

use std::ops::ControlFlow;

use super::define;
use crate::deduction::{ClueShape, Confinement, Evidence, RegionSubset, Step};
use crate::grid::{Candidate, CandidateGrid, CellSet, Constraint, Digit, Slot, SlotSet};
use crate::rules::regions::Region;
use crate::techniques::shared::links::Strong;
use crate::techniques::shared::locked_sets;
use crate::techniques::shared::variant::{Area, Position, digit_set, mask_of, once_and_twice};
use crate::techniques::{Definition, Findings, Level};

/// No candidate is in conflict with more places of a digit than it has neighbours, and those that it sees.
const MOST_PLACES: usize = 4;

pub(in crate::techniques) fn common_conflict() -> Definition {
    define(
        "common-conflict",
        "Common Conflict",
        Level::Medium,
        ClueShape::Confinement(1),
        conflicts,
    )
    .described(
        "Wherever a digit stands in a house, a rule then forbids this candidate. So in a \
             non-consecutive puzzle, two neighbours of which one must be 5 can be neither 4 nor 6.",
    )
}

pub(in crate::techniques) fn region_fish() -> Definition {
    define("region-fish", "Region Fish", Level::Expert, ClueShape::Confinement(2), fish).described(
        "An X-Wing, finned or not, with an extra region such as a diagonal or a cage among its base or \
         cover. A candidate is false if it would leave two regions their digit within one other.",
    )
}

fn places(area: &Area, digit: Digit, grid: &CandidateGrid) -> CellSet {
    area.set & grid.cells_with(digit)
}

pub(in crate::techniques) fn hidden_singles(
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let Some(Position { model, .. }) = findings.survey().variant(grid) else {
        return ControlFlow::Continue(());
    };
    for area in model.full_extra_areas() {
        for digit in grid.shape().digits() {
            let mut cells = places(area, digit, grid).iter();
            if let (Some(cell), None) = (cells.next(), cells.next()) {
                let evidence = Evidence::Single(Constraint::in_region(area.region, digit));
                findings.report(Step::place(Candidate::new(cell, digit), evidence).harder_by(3))?;
            }
        }
    }
    ControlFlow::Continue(())
}

fn confinement(digit: Digit, base: &[Region], cover: &[Region], places: CellSet) -> Evidence {
    let (base, cover, places) = (base.to_vec(), cover.to_vec(), places.iter().collect());
    Evidence::Confinement(Confinement { digit, base, cover, places }.into())
}

pub(in crate::techniques) fn locked_candidates(
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let Some(Position { model, digits, .. }) = findings.survey().variant(grid) else {
        return ControlFlow::Continue(());
    };
    for area in model.full_areas() {
        for digit in digit_set(once_and_twice(&area.cells, digits).1).iter() {
            let mut holders =
                area.cells.iter().filter(|&&it| digits[usize::from(it)] & mask_of(digit) != 0);
            let narrow = |seeing: CellSet, &cell| {
                Some(seeing & grid.peers(model.cell(cell))).filter(|it| !it.is_empty())
            };
            if let Some(seeing) = holders.try_fold(grid.cells_with(digit) - area.set, narrow) {
                let victims = seeing.iter().map(|cell| Candidate::new(cell, digit));
                findings.eliminate(victims, || {
                    confinement(digit, &[area.region], &[], places(area, digit, grid))
                })?;
            }
        }
    }
    ControlFlow::Continue(())
}

pub(in crate::techniques) fn naked_subsets(
    size: usize,
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let Some(Position { model, .. }) = findings.survey().variant(grid) else {
        return ControlFlow::Continue(());
    };
    for area in model.extra_areas() {
        let members =
            area.cells.iter().map(|&it| (model.cell(it), grid.candidates(model.cell(it))));
        locked_sets::report_naked(members, size, findings, |cells, digits| {
            let subset = RegionSubset { region: area.region, cells, digits, is_hidden: false };
            Evidence::RegionSubset(subset.into())
        })?;
    }
    ControlFlow::Continue(())
}

pub(in crate::techniques) fn hidden_subsets(
    size: usize,
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let Some(Position { model, .. }) = findings.survey().variant(grid) else {
        return ControlFlow::Continue(());
    };
    for area in model.full_extra_areas() {
        let cell_at = |slot: Slot| model.cell(area.cells[slot.index()]);
        let slots = |digit| {
            SlotSet::first(model.size)
                .iter()
                .filter(|&it| grid.candidates(cell_at(it)).contains(digit))
                .collect::<SlotSet>()
        };
        let places = grid.shape().digits().map(|digit| (digit, slots(digit)));
        locked_sets::report_hidden(places, cell_at, size, findings, |cells, digits| {
            let subset = RegionSubset { region: area.region, cells, digits, is_hidden: true };
            Evidence::RegionSubset(subset.into())
        })?;
    }
    ControlFlow::Continue(())
}

fn conflicts(Position { grid, model, .. }: Position, findings: &mut Findings) -> ControlFlow<()> {
    if model.clues.is_empty() {
        return ControlFlow::Continue(());
    }
    let links = findings.survey().links(grid, Strong::Pairs, None);
    let graph = links.graph();
    for id in graph.constraint_ids() {
        let options = graph.options(id);
        let Some((region, digit)) = graph.constraint(id).region_and_digit() else { continue };
        if !(2..=MOST_PLACES).contains(&options.len())
            || options.iter().all(|&it| graph.rule_rivals(it).is_empty())
        {
            continue;
        }
        let mut common = links.rivals(options[0]);
        for rivals in options[1..].iter().map(|&option| links.rivals(option)) {
            common.retain(|it| rivals.contains(it));
        }
        let victims =
            common.into_iter().map(|it| graph.candidate(it)).filter(|it| it.digit != digit);
        let places = || options.iter().map(|&it| graph.candidate(it).cell).collect();
        findings.eliminate(victims, || confinement(digit, &[region], &[], places()))?;
    }
    ControlFlow::Continue(())
}

fn fish(Position { grid, model, .. }: Position, findings: &mut Findings) -> ControlFlow<()> {
    for digit in grid.shape().digits().filter(|_| model.extra_areas().next().is_some()) {
        let suspects = findings.survey().overlays(grid).suspects(digit);
        for target in suspects.iter() {
            findings.check_time()?;
            let unseen = |area| (area, places(area, digit, grid) - grid.peers(target));
            let bases = model.full_areas().filter(|area| !area.set.contains(target)).map(unseen);
            let bases: Vec<_> = bases.filter(|(_, left)| !left.is_empty()).collect();
            for cover in model.areas() {
                let covered: Vec<_> = bases
                    .iter()
                    .filter(|it| it.0.region != cover.region && (it.1 - cover.set).is_empty())
                    .collect();
                let pairs =
                    (0..covered.len()).flat_map(|at| (0..at).map(move |earlier| [earlier, at]));
                for [(a, of_a), (b, of_b)] in pairs.map(|pair| pair.map(|at| covered[at])) {
                    let has_extra =
                        [a, b, &cover].iter().any(|it| matches!(it.region, Region::Extra(_)));
                    if has_extra && (*of_a & *of_b).is_empty() {
                        let all = places(a, digit, grid) | places(b, digit, grid);
                        let fins = (all - cover.set) | (a.set & b.set & all);
                        let victims =
                            grid.seeing_all(digit, fins.iter()).filter(|it| !all.contains(it.cell));
                        findings.eliminate(victims, || {
                            confinement(digit, &[a.region, b.region], &[cover.region], all)
                        })?;
                    }
                }
            }
        }
    }
    ControlFlow::Continue(())
}
