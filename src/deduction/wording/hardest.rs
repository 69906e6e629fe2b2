//! The patterns of the hardest puzzles in words.

use super::forcing::Outline;
use super::phrases::{Speller, all_of, one_of};
use crate::deduction::{Exocet, ExocetRule, LockedSet, Tridagon, TridagonRule};
use crate::grid::{Cell, House};

pub(super) fn locked_set(LockedSet { cells, links, pivots }: &LockedSet, spell: Speller) -> String {
    let count = cells.len();
    let lines = |line_of: fn(&Cell) -> House| {
        let mut lines: Vec<_> = cells.iter().map(line_of).collect();
        lines.sort_by_key(|line| line.number());
        lines.dedup();
        spell.houses(&lines)
    };
    let place = match pivots[..] {
        [] => format!(
            "in the {count} empty cells where {} cross {}",
            lines(|cell| House::Row(cell.row())),
            lines(|cell| House::Column(cell.column())),
        ),
        _ => format!(
            "in the {count} empty cells that share a box and a line with {}",
            one_of(pivots)
        ),
    };
    format!(
        "{place}.\n  They can take their digits only from {}.\n  \
         A house has each digit once, so that makes {count} digits for {count} cells. The cells need \
         them all, so the rest of each house loses those digits",
        all_of(links.iter().map(|link| format!("{} in {}", spell.set(link.digits), link.house))),
    )
}

pub(super) fn tridagon(own: &Tridagon, spell: Speller) -> String {
    let triples: Vec<_> = own.cells.chunks(3).map(|cells| spell.cells(cells)).collect();
    let guardians = all_of(own.guardians.iter().map(|&it| spell.candidate(it)));
    let opening = format!(
        "on {} in the diagonals ({}).\n  \
         If those digits filled all twelve cells, the two diagonals of a band would have them in \
         the same cyclic order from the top, and those of a stack from the left.\n  \
         But one diagonal slopes against the other three, which turns its order round.\n  \
         So {} {guardians}, is true",
        spell.set(own.digits),
        triples.join("), ("),
        match own.guardians.len() {
            1 => "their one other candidate, the guardian",
            _ => "one of their other candidates, the guardians",
        },
    );
    let outline = match &own.rule {
        TridagonRule::Direct if own.guardians.len() == 1 => return opening,
        TridagonRule::Direct => " Whichever it is".to_owned(),
        TridagonRule::Cases(branches) => Outline::new(spell).by_cases(branches),
        TridagonRule::Refutation(links) => {
            Outline::new(spell).by_refutation(links, "rules out every guardian")
        }
    };
    format!("{opening}.{outline}")
}

pub(super) fn exocet(own: &Exocet, spell: Speller) -> String {
    let band = band_of(own);
    let pattern = format!(
        "{}.\n  \
         The three cross-lines need a digit three times, and two houses give it twice at most. So a \
         digit of the base is also in a cross-line within the {band}, where only a target can take it.\n  \
         So the targets hold the same two digits as the base",
        exocet_parts(own, spell)
    );
    match &own.rule {
        ExocetRule::Targets => pattern,
        ExocetRule::CrossLines => format!(
            "{pattern}.\n  A target can only take a digit that has room in both other cross-lines \
             outside the {band}"
        ),
        ExocetRule::Mirror { target, cells, locked } => {
            let mirror = format!(
                "{pattern}.\n  In the other target's box, that leaves the digit of {target} no place \
                 but its mirror, {}",
                one_of(cells)
            );
            match locked {
                Some((house, digit)) => format!(
                    "{mirror}. Those are also the only places for {} in {house}, so the two digits \
                     fill them",
                    spell.digit(*digit)
                ),
                None => format!("{mirror}. So the target and its mirror have a digit in common"),
            }
        }
        ExocetRule::KnownDigit(digit) => format!(
            "{pattern}.\n  Every pair that fits both has {}, so it is in the base, in one target, and \
             in the other two cross-lines outside the {band}. Wherever it stands there",
            spell.digit(*digit)
        ),
        ExocetRule::Double(second) => format!(
            "{pattern}.\n  So do those of a second exocet, {}.\n  \
             The two bases and their targets have no room for a digit in common. So each of the four \
             digits is in one base, in one of its targets, and in its other two cross-lines outside \
             the {band}. Wherever they stand there",
            exocet_parts(second, spell)
        ),
    }
}

fn band_of(exocet: &Exocet) -> &'static str {
    if exocet.lies_along_rows() { "band" } else { "stack" }
}

fn exocet_parts(own: &Exocet, spell: Speller) -> String {
    let targets = own.targets.map(|it| spell.cells(&Vec::from_iter(own.cells_of(it))));
    let locks = own.companions.iter().map(|it| {
        let (cells, digit) = (spell.cells(&[it.target, it.cell]), spell.digit(it.digit));
        format!(" The cells {cells} count as one, since {} has its {digit} there too.", it.house)
    });
    let covers = own.covers.iter().map(|cover| match cover.houses[..] {
        [] => format!("{} nowhere", spell.digit(cover.digit)),
        _ => format!("{} only in {}", spell.digit(cover.digit), spell.houses(&cover.houses)),
    });
    let mut cross_lines = own.cross_lines.clone();
    cross_lines.sort_by_key(|line| line.number());
    format!(
        "with base {} {} and targets {}.{}\n  Outside their {}, the cross-lines, {}, can have {}",
        spell.cells(&own.base),
        spell.set(own.digits()),
        all_of(targets),
        locks.collect::<String>(),
        band_of(own),
        spell.houses(&cross_lines),
        covers.collect::<Vec<_>>().join("; "),
    )
}
