//! The one fish finder. It starts from a candidate that might be false, the target.
//!
//! Were the target true, the fins and one cover house would be empty. So it looks for k base houses
//! whose places out of the target's sight are disjoint, and lie in k − 1 houses.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{Fish, Form};
use crate::deduction::Evidence;
use crate::grid::{Candidate, CandidateGrid, Cell, CellSet, Digit, House, Slot};
use crate::techniques::Findings;

pub(super) fn run(fish: &Fish, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
    let (overlays, mut digits) = (findings.survey().overlays(grid), findings.suspect_digits());
    if !fish.may_have_fins() {
        digits &= overlays.plain_fish_digits;
    }
    let mut fallen: Vec<Candidate> = Vec::new();
    for size in fish.sizes.clone() {
        for digit in digits.iter() {
            for cell in overlays.suspects(digit).iter() {
                for (base_kinds, cover_kinds) in kinds(fish.form, grid) {
                    let target = Candidate::new(cell, digit);
                    let bases = bases(target, base_kinds, size, fish, grid);
                    let mut search = FishBuilder {
                        fish,
                        grid,
                        findings,
                        target,
                        size,
                        cover_kinds,
                        fallen: &mut fallen,
                    };
                    search.add_base(&bases, Houses::NONE, Houses::NONE)?;
                }
            }
        }
    }
    ControlFlow::Continue(())
}

/// A set of houses, by their indices.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Houses(u128);

impl Houses {
    const NONE: Self = Self(0);

    fn of(houses: impl IntoIterator<Item = House>, grid: &CandidateGrid) -> Self {
        Self(houses.into_iter().fold(0, |set, it| set | 1 << grid.shape().house_index(it)))
    }

    /// The boxes, the rows and the columns.
    fn by_kind(grid: &CandidateGrid) -> [Self; 3] {
        let size = grid.shape().size();
        [0, 1, 2].map(|kind| Self(((1 << size) - 1) << (kind * size)))
    }

    fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Its members that are in `allowed` and not in `taken`, each as a set of one.
    fn choices(self, allowed: Self, taken: Self) -> impl Iterator<Item = Self> {
        let mut rest = self.0 & allowed.0 & !taken.0;
        std::iter::from_fn(move || {
            let lowest = rest & rest.wrapping_neg();
            rest ^= lowest;
            (lowest != 0).then_some(Self(lowest))
        })
    }

    fn list(self, grid: &CandidateGrid) -> SmallVec<[House; 4]> {
        let singles = self.choices(self, Self::NONE);
        let mut list: SmallVec<_> =
            singles.map(|it| grid.house_at(it.0.trailing_zeros() as usize)).collect();
        list.sort_unstable();
        list
    }
}

/// The houses that the base and the cover may take, for each direction.
fn kinds(form: Form, grid: &CandidateGrid) -> impl Iterator<Item = (Houses, Houses)> + use<> {
    let [boxes, rows, columns] = Houses::by_kind(grid);
    let (first, second) = match form {
        Form::Lines => (rows, columns),
        Form::Franken => (rows.with(boxes), columns.with(boxes)),
        Form::Mutant => (rows.with(columns).with(boxes), rows.with(columns).with(boxes)),
    };
    [(first, second), (second, first)].into_iter().take(if first == second { 1 } else { 2 })
}

/// A house that could be in the base.
struct Base {
    house: Houses,
    /// The houses of each of its places that the target does not see.
    unseen: SmallVec<[Houses; 4]>,
}

fn bases(
    target: Candidate,
    kinds: Houses,
    size: usize,
    fish: &Fish,
    grid: &CandidateGrid,
) -> Vec<Base> {
    let own = grid.houses_of(target.cell);
    let (row, column) = (Slot(target.cell.row()), Slot(target.cell.column()));
    // Without fins, what the target sees within its box must still be covered.
    let (has_fins, mut bases) = (fish.may_have_fins(), Vec::new());
    for house in kinds.choices(kinds, Houses::of(own, grid)) {
        let named = grid.house_at(house.0.trailing_zeros() as usize);
        let slots = grid.slots(named, target.digit);
        if slots.is_empty() || slots.single().is_some() {
            continue;
        }
        let unseen = match named {
            _ if has_fins && grid.grid().rules().is_some() => slots
                .iter()
                .filter(|&it| !grid.sees(target.cell, grid.cell_at(named, it)))
                .collect(),
            House::Row(it) if has_fins && grid.band_of(row).contains(Slot(it)) => {
                slots - grid.stack_of(column)
            }
            House::Row(_) => slots.without(column),
            House::Column(it) if has_fins && grid.stack_of(column).contains(Slot(it)) => {
                slots - grid.band_of(row)
            }
            House::Column(_) => slots.without(row),
            House::Box(_) => {
                let seen = grid.crossings(named).iter().filter(|(line, _)| own.contains(line));
                seen.fold(slots, |rest, &(_, shared)| rest - shared)
            }
        };
        // A line covers one place of a crossing line.
        if !unseen.is_empty() && (fish.form != Form::Lines || unseen.len() < size) {
            let houses_of = |slot| Houses::of(grid.houses_of(grid.cell_at(named, slot)), grid);
            bases.push(Base { house, unseen: unseen.iter().map(houses_of).collect() });
        }
    }
    bases
}

struct FishBuilder<'a, 'f> {
    fish: &'a Fish,
    grid: &'a CandidateGrid,
    findings: &'a mut Findings<'f>,
    target: Candidate,
    size: usize,
    cover_kinds: Houses,
    /// The victims of franken or mutant fish so far. Each may have thousands, and one is enough.
    fallen: &'a mut Vec<Candidate>,
}

impl FishBuilder<'_, '_> {
    fn add_base(&mut self, unused: &[Base], base: Houses, cover: Houses) -> ControlFlow<()> {
        let wanted = self.size - base.len();
        if wanted == 0 {
            return self.complete(base, cover);
        } else if wanted > 3 {
            self.findings.check_time()?;
        }
        for (at, next) in unused[..(unused.len() + 1).saturating_sub(wanted)].iter().enumerate() {
            if self.fallen.contains(&self.target) {
                break;
            }
            if !next.house.meets(cover) && !next.unseen.iter().any(|place| place.meets(base)) {
                self.add_covers(&next.unseen, &unused[at + 1..], base.with(next.house), cover)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Covers these places of the last base house in every way, and goes on to the next.
    fn add_covers(
        &mut self,
        places: &[Houses],
        unused: &[Base],
        base: Houses,
        cover: Houses,
    ) -> ControlFlow<()> {
        let Some(at) = places.iter().position(|place| !place.meets(cover)) else {
            return self.add_base(unused, base, cover);
        };
        if cover.len() + 1 < self.size {
            for house in places[at].choices(self.cover_kinds, base) {
                self.add_covers(&places[at + 1..], unused, base, cover.with(house))?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds one of the target's houses to the cover, and reports the fish if it is of the right kind.
    fn complete(&mut self, base: Houses, cover: Houses) -> ControlFlow<()> {
        if cover.len() + 1 < self.size {
            return ControlFlow::Continue(());
        }
        let (grid, digit) = (self.grid, self.target.digit);
        let own = Houses::of(grid.houses_of(self.target.cell), grid);
        let (in_base, endo_fins) = places(base, digit, grid);
        for last in own.choices(self.cover_kinds, base) {
            let cover = cover.with(last);
            let (in_cover, covered_twice) = places(cover, digit, grid);
            let outer_fins = in_base - in_cover - endo_fins;
            if form_of(base, cover, grid) != self.fish.form
                || !self.fish.fins.contains(&outer_fins.len())
                || endo_fins.len() > self.fish.max_endo_fins
                || (places(last, digit, grid).0 & in_base).is_empty()
            {
                continue;
            }
            let fins: Vec<Cell> = (outer_fins | endo_fins).iter().collect();
            let exposed = (in_cover - in_base) | covered_twice;
            let victims: Vec<_> = grid
                .seeing_all(digit, fins.iter().copied())
                .filter(|it| exposed.contains(it.cell))
                .collect();
            self.findings.eliminate(victims.iter().copied(), || Evidence::Fish {
                digit,
                base: base.list(grid),
                cover: cover.list(grid),
                fins,
            })?;
            if self.fish.form != Form::Lines {
                self.fallen.extend(victims);
                break;
            }
        }
        ControlFlow::Continue(())
    }
}

/// The digit's places that lie in one of the houses, and those that lie in two.
fn places(houses: Houses, digit: Digit, grid: &CandidateGrid) -> (CellSet, CellSet) {
    houses.list(grid).into_iter().fold(Default::default(), |(once, twice), house| {
        let own = grid.cells_in(house) & grid.cells_with(digit);
        (once | own, twice | once & own)
    })
}

fn form_of(base: Houses, cover: Houses, grid: &CandidateGrid) -> Form {
    let [boxes, rows, columns] = Houses::by_kind(grid);
    let runs_along = |a, b| !base.meets(b) && !cover.meets(a);
    if !runs_along(rows, columns) && !runs_along(columns, rows) {
        Form::Mutant
    } else if base.with(cover).meets(boxes) {
        Form::Franken
    } else {
        Form::Lines
    }
}
