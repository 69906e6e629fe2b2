//! The three views of a position's candidates, and the edits that keep them equal.

use super::geometry::{Geometry, Site};
use super::sets::ones_of_three;
use super::{CandidateGrid, CellSet, Digit, DigitSet, SlotSet};

/// A moment in a grid's history. The default is before the grid was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(u32);

impl Revision {
    const FIRST: Self = Self(1);
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DigitState {
    pub(super) places: CellSet,
    /// The rows and the columns in which it is given.
    pub(super) given_in: [SlotSet; 2],
    pub(super) changed: Revision,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HouseState {
    /// For each digit.
    pub(super) places: [SlotSet; CandidateGrid::MAX_SIZE],
    pub(super) empty: SlotSet,
    /// Filled, but not given.
    pub(super) placed: SlotSet,
    pub(super) missing: DigitSet,
    pub(super) given: DigitSet,
    /// The digits that have one place or none.
    pub(super) scarce: DigitSet,
    pub(super) changed: Revision,
}

/// What is known of the grid as a whole.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    /// The cells with one candidate, and with two.
    pub(super) univalue: CellSet,
    pub(super) bivalue: CellSet,
    /// The boxes, the rows and the columns that have one empty cell, with a bit for each.
    pub(super) nearly_full: [u32; 3],
    pub(super) empty_count: usize,
    pub(super) is_contradicted: bool,
    pub(super) revision: Revision,
}

#[derive(Clone, Debug)]
pub(super) struct Views {
    pub(super) by_cell: Vec<DigitSet>,
    pub(super) by_digit: Vec<DigitState>,
    pub(super) by_house: Vec<HouseState>,
    pub(super) totals: Totals,
}

impl Views {
    /// Those of an empty grid that has no candidates yet.
    pub(super) fn new(size: usize) -> Self {
        let (changed, missing) = (Revision::FIRST, DigitSet::first(size));
        let house =
            HouseState { empty: SlotSet::first(size), missing, changed, ..HouseState::default() };
        Self {
            by_cell: vec![DigitSet::default(); size * size],
            by_digit: vec![DigitState { changed, ..DigitState::default() }; size],
            by_house: vec![house; 3 * size],
            totals: Totals {
                nearly_full: [u32::from(size == 1); 3],
                empty_count: size * size,
                revision: changed,
                ..Totals::default()
            },
        }
    }

    /// Begins a new revision.
    #[inline(always)]
    pub(super) fn edit(&mut self) -> Edit<'_> {
        let Self { by_cell, by_digit, by_house, totals } = self;
        totals.revision.0 += 1;
        Edit { by_cell, by_digit, by_house, revision: totals.revision, totals }
    }
}

/// With slices in place of vectors, the compiler need not read their lengths again after each write.
pub(super) struct Edit<'a> {
    by_cell: &'a mut [DigitSet],
    by_digit: &'a mut [DigitState],
    by_house: &'a mut [HouseState],
    totals: &'a mut Totals,
    revision: Revision,
}

impl Edit<'_> {
    /// Notes in its houses that a cell is filled.
    #[inline(always)]
    pub(super) fn occupy(&mut self, site: &Site, digit: Digit, is_given: bool) {
        for (kind, member) in site.memberships.iter().enumerate() {
            let house = &mut self.by_house[member.house()];
            if !house.missing.contains(digit) {
                self.totals.is_contradicted = true;
            }
            (house.missing, house.empty) =
                (house.missing.without(digit), house.empty - member.slot);
            let nearly_full = &mut self.totals.nearly_full[kind];
            *nearly_full =
                *nearly_full & !member.bit | (member.bit * u32::from(house.empty.has_one()));
            if is_given { house.given.insert(digit) } else { house.placed |= member.slot }
        }
        if is_given {
            let [rows, columns] = &mut self.by_digit[digit.index()].given_in;
            (*rows, *columns) =
                (*rows | site.memberships[2].slot, *columns | site.memberships[1].slot);
        }
        self.totals.empty_count -= 1;
    }

    /// Gives an empty cell every digit that its houses lack. [`count_places`](Self::count_places) must
    /// follow the last.
    #[inline(always)]
    pub(super) fn add_allowed_candidates(&mut self, site: &Site) {
        let [in_box, in_row, in_column] = &site.memberships;
        let [a, b, c] = (self.by_house)
            .get_disjoint_mut([in_box.house(), in_row.house(), in_column.house()])
            .expect("a cell has three houses");
        let allowed = a.missing & b.missing & c.missing;
        for digit in allowed.iter() {
            self.by_digit[digit.index()].places.insert_at(site.spot);
            a.places[digit.index()] |= in_box.slot;
            b.places[digit.index()] |= in_row.slot;
            c.places[digit.index()] |= in_column.slot;
        }
        self.totals.is_contradicted |= allowed.is_empty();
        self.set_candidates(site, allowed);
    }

    pub(super) fn count_places(&mut self) {
        for house in &mut *self.by_house {
            let (mut scarce, mut is_homeless) = (DigitSet::default(), false);
            for digit in house.missing.iter() {
                let places = house.places[digit.index()];
                scarce |= DigitSet::of(digit).when(!places.has_more_than(1));
                is_homeless |= places.is_empty();
            }
            house.scarce = scarce;
            self.totals.is_contradicted |= is_homeless;
        }
    }

    /// Fills the cell with this index, which must have the candidate, and clears the digit from its houses.
    #[inline(always)]
    pub(super) fn place(&mut self, index: usize, digit: Digit, geometry: &Geometry) {
        let (sites, members) = (&geometry.sites[..], &geometry.members[..]);
        let site = &sites[index];
        self.occupy(site, digit, false);
        for other in std::mem::take(&mut self.by_cell[index]).without(digit).iter() {
            self.remove_place(site, other);
        }
        self.totals.univalue.set_at(site.spot, false);
        self.totals.bivalue.set_at(site.spot, false);
        let state = &mut self.by_digit[digit.index()];
        state.places.set_at(site.spot, false);
        state.changed = self.revision;
        let mut rivals = [0; 3];
        for (kind, member) in site.memberships.iter().enumerate() {
            let house = &mut self.by_house[member.house()];
            let places = std::mem::take(&mut house.places[digit.index()]);
            rivals[kind] = (places & member.new_peers).bits();
            house.changed = self.revision;
        }
        for (kind, slot) in ones_of_three(rivals) {
            let rival = members[site.memberships[kind].house()][slot];
            self.eliminate(&sites[usize::from(rival)], digit);
        }
    }

    /// The cell must have the candidate.
    #[inline(always)]
    pub(super) fn eliminate(&mut self, site: &Site, digit: Digit) {
        let left = self.by_cell[site.index()].without(digit);
        if left.is_empty() {
            self.totals.is_contradicted = true;
        }
        self.set_candidates(site, left);
        self.remove_place(site, digit);
    }

    /// In the view by cell.
    #[inline(always)]
    fn set_candidates(&mut self, site: &Site, digits: DigitSet) {
        self.by_cell[site.index()] = digits;
        self.totals.univalue.set_at(site.spot, digits.has_one());
        self.totals.bivalue.set_at(site.spot, digits.has_two());
    }

    /// In the views by digit and by house.
    #[inline(always)]
    fn remove_place(&mut self, site: &Site, digit: Digit) {
        let (own, state) = (DigitSet::of(digit), &mut self.by_digit[digit.index()]);
        state.places.set_at(site.spot, false);
        state.changed = self.revision;
        for member in &site.memberships {
            let house = &mut self.by_house[member.house()];
            let left = house.places[digit.index()] - member.slot;
            (house.places[digit.index()], house.changed) = (left, self.revision);
            house.scarce |= own.when(!left.has_more_than(1));
            if left.bits() | (own - house.missing).bits() == 0 {
                self.totals.is_contradicted = true;
            }
        }
    }
}
