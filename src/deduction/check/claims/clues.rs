//! The patterns that rest on a variant's rules.

use std::collections::{BTreeMap, BTreeSet};

use super::{Claims, of_cells};
use crate::deduction::check::fillings::Fillings;
use crate::deduction::check::{Argument, Flaw, Supposition, require};
use crate::deduction::{Claim, Clue, Confinement, Fit, Leftovers, RegionSubset, Sum, Total};
use crate::grid::{Candidate, Cell, Constraint, Digit};
use crate::rules::conditions::{Condition, Test};
use crate::rules::regions::{Region, RuleId};

/// Each cell's factor, with the total.
type Equation = (BTreeMap<Cell, i64>, i64);

impl Claims<'_> {
    pub(super) fn fit(self, Fit { clues, claim }: &Fit) -> Result<Argument, Flaw> {
        let (mut cells, mut conditions) = (Vec::new(), Vec::new());
        for clue in clues {
            let own = match clue {
                Clue::Region(region) => self.board.region(*region)?,
                _ => clue.cells(),
            };
            self.board.spend(own.len() * self.board.shape().cell_count())?;
            match clue {
                Clue::Rule { rule, .. } => {
                    let is_within =
                        |it: &&Condition| it.cells.iter().all(|cell| own.contains(cell));
                    let before = conditions.len();
                    conditions.extend(
                        self.conditions(*rule, own.len())?.iter().filter(is_within).cloned(),
                    );
                    require!(
                        conditions.len() > before,
                        "rule {} is not about those cells",
                        rule.0 + 1
                    );
                }
                Clue::Total(total) => conditions.push(self.total(total)?),
                Clue::Region(_) => {}
            }
            cells.extend(own);
        }
        self.board
            .spend(conditions.iter().map(|it| it.cells.len()).sum::<usize>() * cells.len())?;
        let mut fillings = Fillings::new(cells, conditions);
        let is_true = match claim {
            Claim::Ways | Claim::Bounds | Claim::Blocked => true,
            Claim::Partner(own) => {
                fillings.has(own.cell) && self.board.possible(own.cell) == own.digits
            }
            Claim::Combinations(sets) => fillings.are_all_among(sets, self.board)?,
            Claim::Holds(digit) => fillings.all_hold(*digit, self.board)?,
        };
        require!(is_true, "what it says of the cells' digits is not so at that point");
        Ok(Argument::Fillings(fillings))
    }

    /// `work` is what the caller will spend on each of their cells.
    fn conditions(&self, rule: RuleId, work: usize) -> Result<&[Condition], Flaw> {
        let all = self.board.grid().rules().and_then(|it| it.conditions().get(usize::from(rule.0)));
        let all = all.ok_or_else(|| format!("the puzzle has no rule {}", rule.0 + 1))?;
        self.board.spend(work * all.iter().map(|it| it.cells.len()).sum::<usize>())?;
        Ok(all)
    }

    /// The sum that is left, if the arithmetic is right and each sum that is taken is its rule's.
    fn total(self, Total { regions, taken, left }: &Total) -> Result<Condition, Flaw> {
        let whole: i32 = self.board.shape().digits().map(|digit| self.board.value(digit)).sum();
        let mut rest = Sum::default();
        for &region in regions {
            rest.terms.extend(self.board.full_region(region)?.into_iter().map(|cell| (cell, 1)));
            rest.total += i64::from(whole);
        }
        for (rule, sum) in taken {
            let claimed = equation(sum);
            let says_so = |it: &Condition| match &it.test {
                Test::Sum { factors, total } => {
                    let terms = it.cells.iter().copied().zip(factors.iter().copied()).collect();
                    equation(&Sum { terms, total: i64::from(*total) }) == claimed
                }
                _ => false,
            };
            self.board.spend(16 * sum.terms.len())?;
            let is_own = self.conditions(*rule, 16)?.iter().any(says_so);
            require!(is_own, "rule {} has no such sum", rule.0 + 1);
            rest.terms.extend(sum.terms.iter().map(|&(cell, factor)| (cell, -factor)));
            rest.total -= sum.total;
        }
        for (cell, factor) in &mut rest.terms {
            if let Some(digit) = self.board.grid().get(*cell) {
                rest.total -=
                    i64::from(std::mem::take(factor)) * i64::from(self.board.value(digit));
            }
        }
        require!(equation(&rest) == equation(left), "the sums do not leave what it says");
        let (cells, factors) = left.terms.iter().copied().unzip();
        let total = left.total.try_into().map_err(|_| "the sum is too large")?;
        Ok(Condition { cells, test: Test::Sum { factors, total } })
    }

    pub(super) fn region_subset(self, own: &RegionSubset) -> Result<Argument, Flaw> {
        let RegionSubset { region, cells, digits, is_hidden } = own;
        let all = self.board.region(*region)?;
        require!(cells.iter().all(|cell| all.contains(cell)), "a cell is not in the region");
        if !is_hidden {
            require!(self.digits_of(cells) == *digits, "the cells have other candidates");
            return self.cells_cover(cells, *digits);
        }
        let truths =
            self.truths(digits.iter().map(|digit| Constraint::in_region(*region, digit)))?;
        let is_confined = truths.iter().flatten().all(|place| cells.contains(&place.cell));
        require!(is_confined, "the digits have another place in the region");
        self.cover(truths, self.truths(of_cells(cells))?)
    }

    pub(super) fn confinement(self, own: &Confinement) -> Result<Argument, Flaw> {
        let Confinement { digit, base, cover, places } = own;
        require!(base.len() == cover.len() + 1 && base.len() <= 2, "it has too many regions");
        let truths = self.truths(base.iter().map(|&it| Constraint::in_region(it, *digit)))?;
        let found: BTreeSet<_> = truths.iter().flatten().map(|it| it.cell).collect();
        require!(found.iter().eq(places), "the digit has other places at that point");
        let limit = |&region: &Region| Ok(self.places(*digit, &self.board.region(region)?));
        self.cover(truths, cover.iter().map(limit).collect::<Result<_, Flaw>>()?)
    }

    pub(super) fn leftovers(
        self,
        Leftovers { houses, cells }: &Leftovers,
    ) -> Result<Argument, Flaw> {
        let mut difference = BTreeMap::<Cell, i64>::new();
        for (side, sign) in [(0, 1), (1, -1)] {
            for &region in &houses[side] {
                let own = self.board.full_region(region)?.into_iter();
                own.for_each(|cell| *difference.entry(cell).or_default() += sign);
            }
            cells[side].iter().for_each(|&cell| *difference.entry(cell).or_default() -= sign);
        }
        let is_rest = houses[0].len() == houses[1].len() && difference.values().all(|&it| it == 0);
        require!(is_rest, "the cells are not what is left over of those houses");
        let filled = |cells: &[Cell], digit: Digit| {
            cells.iter().filter(|&&cell| self.board.grid().get(cell) == Some(digit)).count()
        };
        let mut refuted = Vec::new();
        for (own, other) in [(&cells[0], &cells[1]), (&cells[1], &cells[0])] {
            for digit in self.board.shape().digits() {
                self.board.spend(own.len() * (own.len() + other.len()))?;
                let (places, here, there) =
                    (self.places(digit, own), filled(own, digit), filled(other, digit));
                let most_there = there + self.places(digit, other).len();
                let others = |place: &Candidate| places.iter().filter(|&it| it != place).count();
                let too_many = places.iter().filter(|_| here >= most_there);
                refuted.extend(too_many.map(|&it| Supposition::new(it, true)));
                let too_few = places.iter().filter(|it| here + others(it) < there);
                refuted.extend(too_few.map(|&it| Supposition::new(it, false)));
            }
        }
        Ok(Argument::Refuted(refuted))
    }
}

/// One form for all the ways to write a sum: each cell once, and the first with a positive factor.
fn equation(Sum { terms, total }: &Sum) -> Equation {
    let mut factors = BTreeMap::new();
    terms.iter().for_each(|&(cell, factor)| *factors.entry(cell).or_default() += i64::from(factor));
    factors.retain(|_, factor| *factor != 0);
    let sign = factors.values().next().map_or(1, |first: &i64| first.signum());
    (factors.into_iter().map(|(cell, factor)| (cell, sign * factor)).collect(), sign * total)
}
