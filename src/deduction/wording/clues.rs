//! A variant's rules in words: cages, lines, sums and regions, each by its rule's own name.

use std::collections::BTreeSet;

use super::phrases::{Speller, all_of, one_of};
use crate::deduction::{Claim, Clue, Confinement, Fit, Leftovers, Node, Sum, Total};
use crate::grid::{Candidate, Cell, Constraint, House};
use crate::rules::conditions::{Condition, Test};
use crate::rules::regions::{Region, RuleId};

/// More combinations than this are counted, and not listed. So are more sums.
const LONGEST_LIST: usize = 8;

/// It follows the technique's name at once.
pub(super) fn fit(Fit { clues, claim }: &Fit, spell: Speller) -> String {
    let mut names: Vec<_> = clues.iter().map(|it| spell.clue(it)).collect();
    names.dedup();
    let is_sum = matches!(&clues[..], [Clue::Total(total)] if !total.regions.is_empty());
    let subject = if is_sum { format!("the digits of {}", names[0]) } else { all_of(&names) };
    let reason = match (claim, &clues[..]) {
        (Claim::Partner(partner), [Clue::Rule { rule, cells }]) => format!(
            "{} {} {}, and {} ties it to {}",
            partner.cell,
            if partner.digits.len() == 1 { "is" } else { "can only be" },
            one_of(partner.digits.iter().map(|digit| spell.digit(digit))),
            spell.rule(*rule),
            all_of(cells.iter().filter(|&&cell| cell != partner.cell)),
        ),
        (Claim::Combinations(_), [Clue::Total(total)]) if total.left.terms.len() == 1 => {
            spell.clue(&clues[0]).replacen("the sum ", "", 1)
        }
        (Claim::Combinations(sets), _) if sets.len() <= LONGEST_LIST => {
            format!("{subject} can only be {}", one_of(sets.iter().map(|&set| spell.set(set))))
        }
        (Claim::Combinations(sets), _) => {
            format!("none of the {} combinations for {subject} has these digits", sets.len())
        }
        (Claim::Holds(digit), _) => format!("{subject} must include {}", spell.digit(*digit)),
        (Claim::Bounds, _) => format!("each digit of {subject} must leave room for the others"),
        (Claim::Blocked, _) => {
            format!("these digits would leave no way to fill {}", all_of(&names))
        }
        (_, [Clue::Rule { cells, .. }]) if cells.len() == 1 => format!("{subject} forbids it"),
        (_, [_]) => format!("no way to fill {} uses these digits", names[0]),
        _ => format!("no way to fill {subject} together uses these digits"),
    };
    format!(", as {reason}")
}

pub(super) fn confinement(own: &Confinement, victims: &[Candidate], spell: Speller) -> String {
    let (symbol, base) = (spell.digit(own.digit), spell.regions(&own.base));
    if !own.cover.is_empty() {
        return format!(
            "on {symbol} in {base}. A cell that sees all their places outside {cover}, and any that \
             they share, cannot hold it. That would leave them to put two {symbol}s in {cover}",
            cover = spell.regions(&own.cover),
        );
    }
    let places = own.places.iter().map(|&cell| Candidate::new(cell, own.digit));
    let pairs = places.flat_map(|place| victims.iter().map(move |&victim| (place, victim)));
    let rules = pairs.filter_map(|(place, victim)| spell.rule_against(place, victim));
    let rules = all_of(BTreeSet::from_iter(rules.filter(|names| !names.is_empty())));
    let by = if rules.is_empty() { rules } else { format!(", by {rules}") };
    let effect = match victims.iter().all(|victim| victim.digit == own.digit) {
        true => "A cell that sees all those places cannot hold it",
        false => "Each of those places rules out the same candidates",
    };
    format!("in {base}, where {symbol} can only be in {}. {effect}{by}", one_of(&own.places))
}

pub(super) fn leftovers(Leftovers { houses, cells }: &Leftovers, spell: Speller) -> String {
    format!(
        "in {}, against {}. They share all their cells but {} and {}, which must then hold the same digits",
        spell.regions(&houses[0]),
        spell.regions(&houses[1]),
        spell.cells(&cells[0]),
        spell.cells(&cells[1]),
    )
}

impl Speller<'_> {
    /// "the 23 cage".
    fn rule(self, rule: RuleId) -> String {
        let item = self.rules.and_then(|rules| rules.items().get(usize::from(rule.0)));
        item.map_or("a rule".to_owned(), |item| item.rule.name())
    }

    /// "row 3", "the falling diagonal", "the window at r2c2".
    pub(super) fn region(self, region: Region) -> String {
        let (id, regions) = match (region, self.rules) {
            (Region::House(house), _) => return self.house(house),
            (Region::Extra(id), Some(rules)) => (id, rules.regions()),
            (Region::Extra(_), None) => return "a region".to_owned(),
        };
        let is_alone =
            regions.full_extra().filter(|it| it.0.rule == id.rule).map(|it| it.0).eq([id]);
        let first = regions.cells_in(region).first().copied().filter(|_| !is_alone);
        self.rule(id.rule) + &first.map(|cell| format!(" at {cell}")).unwrap_or_default()
    }

    /// The region of a constraint on a digit.
    pub(super) fn place_of(self, constraint: Constraint) -> String {
        constraint.region_and_digit().map(|(region, _)| self.region(region)).unwrap_or_default()
    }

    pub(super) fn regions(self, regions: &[Region]) -> String {
        let house = |region: &Region| if let Region::House(it) = region { Some(*it) } else { None };
        match regions.iter().map(house).collect::<Option<Vec<House>>>() {
            Some(all) => self.houses(&all),
            None => all_of(regions.iter().map(|&region| self.region(region))),
        }
    }

    /// "the 23 cage in r1c123", "the arrow r1c2 + r1c3 = r1c1".
    pub(super) fn clue(self, clue: &Clue) -> String {
        match clue {
            Clue::Rule { rule, cells } => format!("{} in {}", self.rule(*rule), self.place(cells)),
            Clue::Region(region) => self.region(*region),
            Clue::Total(Total { regions, taken, left }) => {
                let name = |(rule, sum): &(RuleId, Sum)| {
                    let own = self.rule(*rule);
                    let is_shared = taken.iter().filter(|it| self.rule(it.0) == own).count() > 1;
                    let first = sum.terms.first().filter(|_| is_shared);
                    first.into_iter().fold(own, |name, (cell, _)| format!("{name} at {cell}"))
                };
                let names = taken.iter().map(name);
                if regions.is_empty() {
                    return format!("{} ({})", all_of(names), equation(left));
                }
                let names = match taken.len() {
                    ..=LONGEST_LIST => all_of(names),
                    count => format!("{count} sums"),
                };
                let whole = self.rules.map_or(0, |rules| rules.layout().values().sum::<i32>());
                format!(
                    "the sum {} (what is left of the {} in {} after {names})",
                    equation(left),
                    whole * regions.len() as i32,
                    self.regions(regions),
                )
            }
        }
    }

    /// A clue that has been named before, without saying again where a sum comes from.
    pub(super) fn known_clue(self, clue: &Clue) -> String {
        match clue {
            Clue::Total(total) if !total.regions.is_empty() => {
                format!("the sum {}", equation(&total.left))
            }
            _ => self.clue(clue),
        }
    }

    /// A whole line by its name.
    fn place(self, cells: &[Cell]) -> String {
        let is_whole = cells.len() == self.symbols.as_slice().len() && cells.len() > 1;
        let is_on = |of: fn(Cell) -> u8| is_whole && cells.iter().all(|&it| of(it) == of(cells[0]));
        match cells {
            [first, ..] if is_on(Cell::row) => House::Row(first.row()).to_string(),
            [first, ..] if is_on(Cell::column) => House::Column(first.column()).to_string(),
            _ => self.cells(&Vec::from_iter(BTreeSet::from_iter(cells.iter().copied()))),
        }
    }

    /// What makes two rivals so, unless it is a cell or a house.
    pub(super) fn rule_between(self, a: &Node, b: &Node) -> Option<String> {
        let (rules, &[first], &[second]) = (self.rules?, &a.cells[..], &b.cells[..]) else {
            return None;
        };
        let [of_a, of_b] = [first, second].map(|cell| rules.regions().houses_of(cell));
        if first == second || a.digit == b.digit && of_a.iter().any(|house| of_b.contains(house)) {
            return None;
        }
        let value =
            |&cell: &Cell| rules.layout().value(if cell == first { a.digit } else { b.digit });
        let may_forbid = |it: &Condition| match it.test {
            _ if !it.cells.contains(&first) || !it.cells.contains(&second) => false,
            Test::Different => a.digit == b.digit,
            _ => it.cells.len() > 2 || !it.is_met_by(&Vec::from_iter(it.cells.iter().map(value))),
        };
        let mut names: Vec<_> = rules
            .all_conditions()
            .filter(|it| may_forbid(it.1))
            .map(|it| self.rule(it.0))
            .collect();
        names.dedup();
        Some(one_of(names))
    }

    /// [`rule_between`](Self::rule_between), for two candidates.
    pub(super) fn rule_against(self, a: Candidate, b: Candidate) -> Option<String> {
        self.rule_between(&a.into(), &b.into())
    }
}

/// "r1c2 + r1c3 = r1c1 + 4".
fn equation(Sum { terms, total }: &Sum) -> String {
    let side = |sign: i32| {
        let own = terms.iter().filter(|(_, factor)| factor.signum() == sign);
        let term = |&(cell, factor): &(Cell, i32)| match factor.abs() {
            1 => cell.to_string(),
            times => format!("{times} × {cell}"),
        };
        let constant = (total.signum() == i64::from(-sign)).then(|| total.abs().to_string());
        let parts: Vec<_> = own.map(term).chain(constant).collect();
        if parts.is_empty() { "0".to_owned() } else { parts.join(" + ") }
    };
    format!("{} = {}", side(1), side(-1))
}
