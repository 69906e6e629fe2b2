//! Junior exocets. The checker does not take the pattern's theorem on trust: for each way to fill
//! the base, it tries every way to give those two digits their places.

use super::Claims;
use crate::deduction::check::enumeration::Enumeration;
use crate::deduction::check::{Argument, Flaw, Supposition, require};
use crate::deduction::{Exocet, ExocetRule};
use crate::grid::{Candidate, Cell, Constraint, Digit, DigitSet, House};

/// One way to fill the base, and what must then be met.
struct Case {
    base: Vec<Candidate>,
    constraints: Vec<Constraint>,
}

impl Case {
    fn digits(&self) -> DigitSet {
        self.base.iter().map(|it| it.digit).collect()
    }

    fn joined(&self, other: &Self) -> Self {
        Self {
            base: [&self.base[..], &other.base].concat(),
            constraints: [&self.constraints[..], &other.constraints].concat(),
        }
    }
}

impl Claims<'_> {
    pub(super) fn exocet(self, exocet: &Exocet) -> Result<Argument, Flaw> {
        let mut cases = self.exocet_cases(exocet)?;
        match exocet.rule {
            ExocetRule::Targets | ExocetRule::CrossLines => {}
            ExocetRule::Mirror { target, ref cells, locked } => {
                let house = self.mirror_box(exocet, target, cells)?;
                let others =
                    DigitSet::first(self.board.shape().size()) - self.board.possible(target);
                let lock = locked.map(|(house, digit)| self.lock(house, digit, cells, others));
                let lock = lock.transpose()?;
                for case in &mut cases {
                    let places =
                        case.digits().iter().map(|digit| Constraint::House { house, digit });
                    case.constraints.extend(places.chain(lock));
                }
            }
            ExocetRule::KnownDigit(digit) => {
                let [left, right] = exocet.targets.map(|target| {
                    let possible = exocet.cells_of(target).map(|cell| self.board.possible(cell));
                    possible.fold(DigitSet::default(), |all, it| all | it)
                });
                let fits = |case: &&Case| {
                    let [a, b] = [0, 1].map(|at| case.base[at].digit);
                    left.contains(a) && right.contains(b) || left.contains(b) && right.contains(a)
                };
                let is_known = cases.iter().filter(fits).all(|it| it.digits().contains(digit));
                require!(is_known, "the base can do without that digit");
            }
            ExocetRule::Double(ref second) => {
                let digits = exocet.digits();
                let is_twin = second.digits() == digits && second.rule == ExocetRule::Targets;
                require!(is_twin && digits.len() == 4, "the bases have not the same four digits");
                let others = self.exocet_cases(second)?;
                let both = cases.iter().flat_map(|own| others.iter().map(|it| own.joined(it)));
                let sharing: Vec<_>;
                (cases, sharing) = both.partition(|case| case.digits() == digits);
                for case in &sharing {
                    let supposed = Supposition::new(case.base[0], true);
                    let is_refuted = self.enumeration(case)?.refutes(supposed, self.board)?;
                    require!(is_refuted, "the bases can share a digit");
                }
            }
        }
        let enumerations = cases.iter().map(|case| self.enumeration(case));
        enumerations.collect::<Result<_, _>>().map(Argument::Enumerations)
    }

    fn enumeration(self, case: &Case) -> Result<Enumeration, Flaw> {
        let open = Enumeration::of(case.constraints.iter().copied(), self.board)?;
        Ok(case.base.iter().fold(open, |all, &filled| all.and(vec![filled])))
    }

    /// Every way to fill the base, if the pattern is there.
    fn exocet_cases(self, exocet: &Exocet) -> Result<Vec<Case>, Flaw> {
        self.exocet_geometry(exocet)?;
        self.exocet_covers(exocet)?;
        let others = DigitSet::first(self.board.shape().size()) - exocet.digits();
        let locks = exocet.companions.iter();
        let locks = locks.map(|it| self.lock(it.house, it.digit, &[it.target, it.cell], others));
        let locks = locks.collect::<Result<Vec<_>, _>>()?;
        let case = |base: [Candidate; 2]| {
            let in_line = |&house| base.map(|it| Constraint::House { house, digit: it.digit });
            let places = exocet.cross_lines.iter().flat_map(in_line);
            Case { base: base.into(), constraints: places.chain(locks.iter().copied()).collect() }
        };
        let [first, second] = exocet.base.map(|cell| self.board.options(Constraint::Cell { cell }));
        let (first, second) = (first?, second?);
        let fillings = first.iter().flat_map(|&a| second.iter().map(move |&b| [a, b]));
        Ok(fillings.filter(|[a, b]| a.digit != b.digit).map(case).collect())
    }

    /// The digit's places in the house, if it is one of those `allowed` and has only these cells.
    fn lock(
        self,
        house: House,
        digit: Digit,
        cells: &[Cell],
        allowed: DigitSet,
    ) -> Result<Constraint, Flaw> {
        let lock = Constraint::House { house, digit };
        let is_locked = self.board.options(lock)?.iter().all(|it| cells.contains(&it.cell));
        require!(is_locked && allowed.contains(digit), "no other digit is locked in those cells");
        Ok(lock)
    }

    fn exocet_geometry(self, exocet: &Exocet) -> Result<(), Flaw> {
        let Exocet { base: [a, b], targets, cross_lines, .. } = exocet;
        require!(self.shared_house_count(*a, *b) == 2, "the base is not in one box and one line");
        let is_apart = |&target: &Cell| {
            self.is_in_band(exocet, target) && self.shared_house_count(*a, target) == 0
        };
        let [left, right] = targets.map(|it| self.box_of(it));
        require!(targets.iter().all(is_apart) && left != right, "a target is out of place");
        let through = |cell: Cell| match exocet.lies_along_rows() {
            true => House::Column(cell.column()),
            false => House::Row(cell.row()),
        };
        let &[own, first, second] = &cross_lines[..] else {
            return Err("an exocet has three cross-lines".to_owned());
        };
        let crosses_box = self.board.grid().cells_in(self.box_of(*a)).any(|it| through(it) == own);
        let misses_base = own != through(*a) && own != through(*b);
        require!(
            crosses_box && misses_base && [first, second] == targets.map(through),
            "a cross-line is out of place"
        );
        for (at, own) in exocet.companions.iter().enumerate() {
            let is_first = exocet.companions[..at].iter().all(|it| it.target != own.target);
            let is_beside = own.cell != own.target && through(own.cell) == through(own.target);
            require!(
                is_first && targets.contains(&own.target) && is_beside && is_apart(&own.cell),
                "a companion is out of place"
            );
        }
        Ok(())
    }

    fn exocet_covers(self, exocet: &Exocet) -> Result<(), Flaw> {
        let digits = exocet.covers.iter().map(|cover| cover.digit);
        require!(digits.eq(self.digits_of(&exocet.base).iter()), "the base has other candidates");
        for cover in &exocet.covers {
            require!(cover.houses.len() <= 2, "a base digit has more than two cover houses");
            let is_accounted_for = |cell: Cell| match self.is_in_band(exocet, cell) {
                true => {
                    exocet.targets.iter().any(|&it| exocet.cells_of(it).any(|own| own == cell))
                        || exocet.base.iter().all(|&it| self.board.sees(it, cell))
                }
                false => cover.houses.iter().any(|&house| self.board.is_in(house, cell)),
            };
            for cell in exocet.cross_lines.iter().flat_map(|&it| self.board.grid().cells_in(it)) {
                require!(
                    !self.board.possible(cell).contains(cover.digit) || is_accounted_for(cell),
                    "{} is neither in a target nor in a cover house",
                    self.board.name(Candidate::new(cell, cover.digit))
                );
            }
        }
        Ok(())
    }

    /// The other target's box, if the mirror is what that has for this target's digit.
    fn mirror_box(self, exocet: &Exocet, target: Cell, mirror: &[Cell]) -> Result<House, Flaw> {
        require!(exocet.companions.is_empty(), "a target of two cells has no mirror");
        let own = exocet.targets.iter().position(|&it| it == target);
        let other = 1 - own.ok_or_else(|| format!("{target} is not a target"))?;
        let house = self.box_of(exocet.targets[other]);
        let is_left = |&cell: &Cell| {
            !self.board.is_in(exocet.cross_lines[1 + other], cell)
                && [exocet.base[0], target].map(|it| self.shared_house_count(it, cell)) == [0, 0]
        };
        let left = self.board.grid().cells_in(house).filter(is_left);
        require!(left.eq(mirror.iter().copied()), "those cells are not the mirror of {target}");
        Ok(house)
    }

    fn box_of(self, cell: Cell) -> House {
        self.board.grid().houses_of(cell)[0]
    }

    /// Whether the cell's line along the band goes through the base's box.
    fn is_in_band(self, exocet: &Exocet, cell: Cell) -> bool {
        let corner = exocet.base[0];
        let level = match exocet.lies_along_rows() {
            true => Cell::new(cell.row(), corner.column()),
            false => Cell::new(corner.row(), cell.column()),
        };
        self.board.is_in(self.box_of(corner), level)
    }
}
