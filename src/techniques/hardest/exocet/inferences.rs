//! What follows from an exocet's base and targets holding the same two digits.

use std::ops::ControlFlow;

use super::{Pattern, locked_digits, possible};
use crate::deduction::{Evidence, Exocet, ExocetRule};
use crate::grid::{Candidate, CandidateGrid, Cell, CellSet, Digit, DigitSet};
use crate::techniques::Findings;

/// A rule, with the candidates that it eliminates.
type Inference = (ExocetRule, Vec<Candidate>);

/// Digits for the two base cells, and the same two for the first and the second target.
type Match = [Candidate; 4];

/// Reports each rule for all the patterns before the next, so that the simplest comes first.
pub(super) fn report(
    patterns: &[Pattern],
    grid: &CandidateGrid,
    findings: &mut Findings,
) -> ControlFlow<()> {
    let views =
        patterns.iter().map(|Pattern { exocet, outer_cells }| View { exocet, outer_cells, grid });
    let views: Vec<_> = views.collect();
    let mut report = |view: View, inferences: Vec<Inference>| {
        findings.check_time()?;
        inferences.into_iter().try_for_each(|(rule, victims)| {
            let evidence = || Evidence::Exocet(Exocet { rule, ..view.exocet.clone() }.into());
            findings.eliminate(victims.into_iter(), evidence)
        })
    };
    for rule in [View::matching, View::cross_lines, View::mirrors, View::known_digits] {
        views.iter().try_for_each(|&view| report(view, rule(view)))?;
    }
    for (at, &view) in views.iter().enumerate() {
        report(view, views[at + 1..].iter().filter_map(|&second| view.double(second)).collect())?;
    }
    ControlFlow::Continue(())
}

/// One exocet in its position.
#[derive(Clone, Copy)]
struct View<'a> {
    exocet: &'a Exocet,
    outer_cells: &'a [Vec<Cell>; 3],
    grid: &'a CandidateGrid,
}

impl View<'_> {
    fn matches(self) -> Vec<Match> {
        let (grid, [a, b]) = (self.grid, self.exocet.base);
        let places = |target: usize, digit| {
            let cells = self.exocet.cells_of(self.exocet.targets[target]);
            let open = cells.filter(move |&cell| possible(cell, grid).contains(digit));
            open.map(move |cell| Candidate::new(cell, digit))
        };
        let mut ways = Vec::new();
        for first in grid.candidates(a).in_cell(a) {
            for second in grid.candidates(b).without(first.digit).in_cell(b) {
                for (one, other) in [(first.digit, second.digit), (second.digit, first.digit)] {
                    for left in places(0, one) {
                        ways.extend(places(1, other).map(|right| [first, second, left, right]));
                    }
                }
            }
        }
        ways
    }

    fn matching(self) -> Vec<Inference> {
        let Exocet { base, targets, companions, .. } = self.exocet;
        let mut fitting = self.matches().concat();
        for own in companions {
            fitting.extend([own.target, own.cell].map(|cell| Candidate::new(cell, own.digit)));
        }
        let cells = base.iter().chain(targets).copied().chain(companions.iter().map(|it| it.cell));
        let all = cells.flat_map(|cell| self.grid.candidates(cell).in_cell(cell));
        vec![(ExocetRule::Targets, all.filter(|it| !fitting.contains(it)).collect())]
    }

    /// With a digit in the first or second target, its ways to stand in the other two cross-lines.
    fn outer_pairs(self, target: usize, digit: Digit) -> Vec<[Cell; 2]> {
        let places = |line: usize| {
            let cells = self.outer_cells[line].iter().copied();
            cells.filter(move |&cell| possible(cell, self.grid).contains(digit))
        };
        let pairs = places(0).flat_map(|a| places(2 - target).map(move |b| [a, b]));
        pairs.filter(|&[a, b]| !self.grid.sees(a, b)).collect()
    }

    fn cross_lines(self) -> Vec<Inference> {
        let of_target = |(at, &target): (usize, &Cell)| {
            let of_cell = move |it| (self.grid.candidates(it) & self.exocet.digits()).in_cell(it);
            let own = self.exocet.cells_of(target).flat_map(of_cell);
            own.filter(move |it| self.outer_pairs(at, it.digit).is_empty())
        };
        let victims = self.exocet.targets.iter().enumerate().flat_map(of_target);
        vec![(ExocetRule::CrossLines, victims.collect())]
    }

    fn mirrors(self) -> Vec<Inference> {
        if !self.exocet.companions.is_empty() {
            return Vec::new();
        }
        let (grid, mut inferences) = (self.grid, Vec::new());
        for (at, &target) in self.exocet.targets.iter().enumerate() {
            let other_box = grid.houses_of(self.exocet.targets[1 - at])[0];
            let is_left = |&cell: &Cell| {
                let is_in_line = |with| grid.shared_houses(with, cell).next().is_some();
                !grid.houses_of(cell).contains(&self.exocet.cross_lines[2 - at])
                    && !is_in_line(target)
                    && !is_in_line(self.exocet.base[0])
            };
            let cells: Vec<Cell> = grid.cells_in(other_box).iter().filter(is_left).collect();
            let rule = |locked| ExocetRule::Mirror { target, cells: cells.clone(), locked };
            let own = possible(target, grid) & self.exocet.digits();
            let mut holders = cells.clone();
            holders.retain(|&cell| !(possible(cell, grid) & own).is_empty());
            let lacking = holders.iter().fold(own, |left, &cell| left - possible(cell, grid));
            let mut victims: Vec<_> = lacking.in_cell(target).collect();
            if let [holder] = holders[..] {
                victims.extend((grid.candidates(holder) - own).in_cell(holder));
            }
            inferences.push((rule(None), victims));

            // Of two cells, one takes the target's digit and the other a digit that is locked there.
            let &[a, b] = &cells[..] else { continue };
            for (house, digit) in locked_digits([a, b], grid) {
                if !possible(target, grid).contains(digit) {
                    let others = |it| (grid.candidates(it) - own).without(digit).in_cell(it);
                    let victims = others(a).chain(others(b)).collect();
                    inferences.push((rule(Some((house, digit))), victims));
                }
            }
        }
        inferences
    }

    fn known_digits(self) -> Vec<Inference> {
        let matches = self.matches();
        let is_known = |&digit: &Digit| {
            !matches.is_empty() && matches.iter().all(|way| digits_of(way).contains(digit))
        };
        let infer = |digit: Digit| {
            let victims = self.victims(digit, matches.iter().map(|way| self.seen(way, digit)));
            (ExocetRule::KnownDigit(digit), victims.collect())
        };
        self.exocet.digits().iter().filter(is_known).map(infer).collect()
    }

    /// Where the two bases have four digits between them, each is known to be in one or the other.
    fn double(self, second: Self) -> Option<Inference> {
        let digits = self.exocet.digits();
        if digits.len() != 4 || second.exocet.digits() != digits {
            return None;
        }
        let (own, others) = (self.matches(), second.matches());
        let mut both: Vec<_> =
            own.iter().flat_map(|a| others.iter().map(move |b| (a, b))).collect();
        both.retain(|(own, other)| {
            !own.iter().any(|&a| other.iter().any(|&b| self.grid.are_rivals(a, b)))
        });
        if both.is_empty() || both.iter().any(|(a, b)| digits_of(a) | digits_of(b) != digits) {
            return None;
        }
        let of_digit = |digit| {
            let seen = move |&(own, other): &(&Match, &Match)| match digits_of(own).contains(digit)
            {
                true => self.seen(own, digit),
                false => second.seen(other, digit),
            };
            self.victims(digit, both.iter().map(seen))
        };
        let rule = ExocetRule::Double(second.exocet.clone().into());
        Some((rule, digits.iter().flat_map(of_digit).collect()))
    }

    /// The places of one of a match's digits that see it there, wherever the cross-lines have it.
    fn seen(self, &[a, b, left, right]: &Match, digit: Digit) -> CellSet {
        let in_base = if a.digit == digit { a } else { b };
        let (at, in_target) = if left.digit == digit { (0, left) } else { (1, right) };
        let peers = |cell| self.grid.peers(cell);
        let in_band = peers(in_base.cell) | peers(in_target.cell);
        let pairs = self.outer_pairs(at, digit).into_iter();
        pairs.fold(self.grid.cells_with(digit), |all, [a, b]| all & (in_band | peers(a) | peers(b)))
    }

    /// The places of the digit that are in all the sets.
    fn victims(
        self,
        digit: Digit,
        seen: impl Iterator<Item = CellSet>,
    ) -> impl Iterator<Item = Candidate> {
        let cells = seen.fold(self.grid.cells_with(digit), |all, it| all & it);
        cells.iter().map(move |cell| Candidate::new(cell, digit))
    }
}

fn digits_of([a, b, ..]: &Match) -> DigitSet {
    DigitSet::of(a.digit) | DigitSet::of(b.digit)
}
