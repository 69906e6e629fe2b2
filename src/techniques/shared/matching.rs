//! Whether a subset or a plain fish could eliminate anything.
//!
//! Reasoning about one house alone can eliminate only a candidate that no way to fill it uses. One
//! matching of cells to digits shows whether there is such a candidate, for subsets of all sizes. A
//! matching of a digit's rows to its columns does the same for fish.

use crate::grid::{CandidateGrid, Digit, House, ones};

/// A bit for each digit of a cell, or each column of a row.
type Options = u32;

/// Lengths that fill whole vectors.
const FEW: usize = 12;
const MOST: usize = CandidateGrid::MAX_SIZE.next_multiple_of(4);

/// Whether some candidate of the house is in no way to fill it.
pub(super) fn has_unusable_candidate(house: House, grid: &CandidateGrid) -> bool {
    has_unusable_option(grid.empty_cells_in(house).map(|(_, digits)| digits.bits()))
}

/// Whether some place of the digit is in no way to give each row a column.
pub(super) fn has_unusable_place(digit: Digit, grid: &CandidateGrid) -> bool {
    let rows = (0..grid.shape().side()).map(House::Row);
    let open = rows.filter(|&row| grid.missing(row).contains(digit));
    has_unusable_option(open.map(|row| grid.slots(row, digit).bits()))
}

#[inline(always)]
fn has_unusable_option(members: impl Iterator<Item = Options>) -> bool {
    let (mut matching, mut all) = (Matching { holder: [0; MOST], matched: 0 }, 0);
    for options in members {
        all |= options;
        if !matching.take_free(options) && !matching.displace(options, &mut 0) {
            return true;
        }
    }
    match matching.holder.first_chunk::<FEW>() {
        _ if all != matching.matched => true,
        Some(&few) if all >> FEW == 0 => has_one_way_move(few, all),
        _ => has_one_way_move(matching.holder, all),
    }
}

/// A member can take another option if that one's holder can move on in turn, and so on until some
/// member takes the first one's option. So every move must have a way back.
fn has_one_way_move<const N: usize>(mut leads_to: [Options; N], all: Options) -> bool {
    for via in ones(all.into()) {
        let onward = leads_to[via];
        leads_to = leads_to.map(|own| own | if own >> via & 1 == 1 { onward } else { 0 });
    }
    let mut rest = all;
    while rest != 0 {
        let part = leads_to[rest.trailing_zeros() as usize];
        if leads_to.iter().fold(false, |any, &own| any | (own & part != 0) & (own != part)) {
            return true;
        }
        rest &= !part;
    }
    false
}

struct Matching {
    /// For each matched option, all the options of the member that holds it.
    holder: [Options; MOST],
    matched: Options,
}

impl Matching {
    #[inline(always)]
    fn take_free(&mut self, options: Options) -> bool {
        let free = options & !self.matched;
        if free != 0 {
            self.holder[free.trailing_zeros() as usize] = options;
            self.matched |= free & free.wrapping_neg();
        }
        free != 0
    }

    /// Gives a member one of its options, all of which are held, by moving other members on.
    fn displace(&mut self, options: Options, tried: &mut Options) -> bool {
        let untried = options & !*tried;
        *tried |= options;
        let freed = ones(untried.into()).find(|&option| {
            self.take_free(self.holder[option]) || self.displace(self.holder[option], tried)
        });
        freed.inspect(|&option| self.holder[option] = options).is_some()
    }
}
