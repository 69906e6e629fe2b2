//! A digit's templates: the ways to give it one place in every house that lacks it.
//!
//! Reasoning about one digit alone can eliminate only a candidate that lies on no template. So the
//! fish, turbots, X-chains and colouring look at those few suspects, and skip most digits.

use smallvec::SmallVec;

use super::classic_templates;
use super::matching::has_unusable_place;
use crate::grid::{
    CandidateGrid, Cell, CellSet, Digit, DigitSet, House, Revision, Shape, Slot, SlotSet,
};
use crate::limit::Limit;
use crate::rules::Rules;

/// How many places one candidate's search may try. No 9×9 search needs as many.
const BUDGET: u32 = 20_000;
/// A search that tries more places than this takes far longer than a look at the clock.
const LONG_SEARCH: u32 = 100;

/// Every digit's overlay.
#[derive(Default)]
pub(in crate::techniques) struct Overlays {
    suspects: Vec<CellSet>,
    /// The digits that have suspects.
    pub(in crate::techniques) digits: DigitSet,
    /// Those of them on which a fish of lines without fins could eliminate anything.
    pub(in crate::techniques) plain_fish_digits: DigitSet,
}

impl Overlays {
    pub(super) fn update(&mut self, grid: &CandidateGrid, since: Revision, limit: &Limit) {
        self.suspects.resize(grid.shape().size(), CellSet::default());
        for digit in grid.changed_digits(since).iter() {
            let suspects = Overlay::new(grid, digit, limit).suspects;
            self.suspects[digit.index()] = suspects;
            self.digits.set(digit, !suspects.is_empty());
            self.plain_fish_digits
                .set(digit, !suspects.is_empty() && has_unusable_place(digit, grid));
        }
    }

    pub(in crate::techniques) fn suspects(&self, digit: Digit) -> CellSet {
        self.suspects[digit.index()]
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::techniques) struct Overlay {
    /// The places for which no template was found.
    suspects: CellSet,
    /// The suspects that were proved to have none. Up to 9×9, that is all of them.
    pub(in crate::techniques) refuted: CellSet,
}

impl Overlay {
    pub(in crate::techniques) fn new(grid: &CandidateGrid, digit: Digit, limit: &Limit) -> Self {
        match grid.grid().rules() {
            Some(rules) => Self::of_variant(grid, rules, digit, limit),
            None if grid.shape() == Shape::CLASSIC => Self::of_classic(grid, digit),
            None => Self::of_any_size(grid, digit, limit),
        }
    }

    fn of_classic(grid: &CandidateGrid, digit: Digit) -> Self {
        let open: [SlotSet; 9] =
            std::array::from_fn(|row| grid.slots(House::Row(row as u8), digit));
        let rows = std::array::from_fn(|row| {
            let has_it = !grid.missing(House::Row(row as u8)).contains(digit);
            open[row] | SlotSet::first(9 * usize::from(has_it))
        });
        let (unsupported, mut refuted) = (classic_templates::unsupported(rows), CellSet::default());
        let lost: [SlotSet; 9] = std::array::from_fn(|row| unsupported[row] & open[row]);
        if lost != [SlotSet::default(); 9] {
            for (row, columns) in (0..).zip(lost) {
                refuted.extend(columns.iter().map(|column| Cell::new(row, column.0)));
            }
        }
        Self { suspects: refuted, refuted }
    }

    fn of_any_size(grid: &CandidateGrid, digit: Digit, limit: &Limit) -> Self {
        let shape = grid.shape();
        let open = (0..shape.side()).filter(|&row| grid.missing(House::Row(row)).contains(digit));
        let rows: SmallVec<[Row; 9]> = open
            .map(|index| Row {
                index,
                band: index / shape.box_height() as u8,
                columns: grid.slots(House::Row(index), digit),
            })
            .collect();
        let (supported, boxed) = Default::default();
        let mut search = TemplateSearch { grid, supported, boxed, budget: 0 };
        let mut others = rows.clone();
        let mut overlay = Self::default();
        for (at, row) in rows.iter().enumerate() {
            others.copy_from_slice(&rows);
            others.swap(0, at);
            for column in row.columns.iter() {
                search.budget = BUDGET;
                if !search.supported[usize::from(row.index)].contains(column)
                    && !search.completes(*row, column, &mut others[1..], SlotSet::default())
                {
                    let cell = Cell::new(row.index, column.0);
                    overlay.suspects.insert(cell);
                    if search.budget > 0 {
                        overlay.refuted.insert(cell);
                    }
                }
                if search.budget < BUDGET - LONG_SEARCH && limit.check().is_err() {
                    return overlay;
                }
            }
        }
        overlay
    }

    /// A variant's template meets its extra regions too, and keeps to cells that do not see each other.
    fn of_variant(grid: &CandidateGrid, rules: &Rules, digit: Digit, limit: &Limit) -> Self {
        let places = grid.cells_with(digit);
        let extra = rules.regions().full_extra().map(|(_, cells)| cells.iter().copied().collect());
        let mut regions: Vec<CellSet> =
            grid.houses().map(|it| grid.cells_in(it)).chain(extra).collect();
        regions.retain(|&region| !(region & places).is_empty());
        let [mut supported, mut refuted, mut suspects] = [CellSet::default(); 3];
        for cell in places.iter() {
            let (mut budget, mut unmet) = (BUDGET / 10, regions.clone());
            if !supported.contains(cell)
                && !completes(cell, places - refuted, &mut unmet, &mut supported, &mut budget, grid)
            {
                suspects.insert(cell);
                refuted.set(cell, budget > 0);
                if limit.check().is_err() {
                    break;
                }
            }
        }
        Self { suspects, refuted }
    }
}

/// Whether the `unmet` regions can each get one of the `free` places, once this cell has the digit. It
/// reorders them, and adds the cells of the template that it finds to the `supported`.
fn completes(
    cell: Cell,
    free: CellSet,
    unmet: &mut [CellSet],
    supported: &mut CellSet,
    budget: &mut u32,
    grid: &CandidateGrid,
) -> bool {
    let Some(left) = budget.checked_sub(1) else { return false };
    *budget = left;
    let (free, mut count) = (free - grid.peers(cell), 0);
    for at in 0..unmet.len() {
        if !unmet[at].contains(cell) {
            unmet.swap(at, count);
            count += 1;
        }
    }
    let unmet = &mut unmet[..count];
    let tightest = unmet.iter().map(|&region| region & free).min_by_key(CellSet::len);
    let is_complete = tightest.is_none_or(|places| {
        let mut cells = (places - *supported).iter().chain((places & *supported).iter());
        cells.any(|next| completes(next, free, unmet, supported, budget, grid))
    });
    if is_complete {
        supported.insert(cell);
    }
    is_complete
}

/// A row that lacks the digit, with its places.
#[derive(Clone, Copy)]
struct Row {
    index: u8,
    band: u8,
    columns: SlotSet,
}

struct TemplateSearch<'a> {
    grid: &'a CandidateGrid,
    /// For each row, the columns that lie on a template found so far.
    supported: [SlotSet; CandidateGrid::MAX_SIZE],
    /// For each band, the columns of the boxes that the template in hand has filled.
    boxed: [SlotSet; CandidateGrid::MAX_SIZE],
    budget: u32,
}

impl TemplateSearch<'_> {
    /// Whether the `rest` can be filled when the row takes this column. It reorders them.
    fn completes(&mut self, row: Row, column: Slot, rest: &mut [Row], taken: SlotSet) -> bool {
        if self.budget == 0 {
            return false;
        }
        self.budget -= 1;
        let (band, taken) = (usize::from(row.band), taken | SlotSet::of(column));
        let boxed_before = self.boxed[band];
        self.boxed[band] |= self.grid.stack_of(column);
        let free = |row: &Row| row.columns - taken - self.boxed[usize::from(row.band)];
        // There are as many columns to fill as rows.
        let reachable = rest.iter().map(free).fold(SlotSet::default(), |all, it| all | it);
        // Among few rows, a dead end costs less than the choice of the tightest.
        let mut choices = rest.iter().map(free).enumerate();
        let next = if rest.len() > 6 {
            choices.min_by_key(|(_, free)| free.len())
        } else {
            choices.next()
        };
        let is_complete = reachable.len() == rest.len()
            && next.is_none_or(|(at, free)| {
                rest.swap(0, at);
                // Places without a template go first, so that few templates support them all.
                let (next, known) = (rest[0], free & self.supported[usize::from(rest[0].index)]);
                let mut columns = (free - known).iter().chain(known.iter());
                columns.any(|column| self.completes(next, column, &mut rest[1..], taken))
            });
        self.boxed[band] = boxed_before;
        if is_complete {
            self.supported[usize::from(row.index)].insert(column);
        }
        is_complete
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Candidate, Grid};
    use crate::limit::UNLIMITED;
    use crate::random::Random;

    #[test]
    fn the_tables_for_nine_by_nine_agree_with_the_search() {
        let (mut random, digit, mut refuted) = (Random::new(1, 0), Digit::from_index(0), 0);
        for round in 0..2000 {
            let mut grid = CandidateGrid::new(&Grid::new(Shape::CLASSIC).into()).unwrap();
            for (at, cell) in random.shuffled(Shape::CLASSIC.cells()).into_iter().enumerate() {
                let candidate = Candidate::new(cell, digit);
                if at < round % 7 && grid.has(candidate) {
                    grid.place(candidate);
                } else if at < round % 60 {
                    grid.eliminate(candidate);
                }
            }
            let overlay = Overlay::of_classic(&grid, digit);
            assert_eq!(overlay, Overlay::of_any_size(&grid, digit, &UNLIMITED));
            refuted += usize::from(!overlay.refuted.is_empty());
        }
        assert!(refuted > 200, "{refuted}");
    }
}
