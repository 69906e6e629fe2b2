//! Subsets, fish and wings in words. Each says what is there, and why that rules anything out.

use super::phrases::{Speller, all_of, in_words, one_of, seer_of};
use crate::deduction::{LockedPart, PencilledCell};
use crate::grid::{Cell, Digit, DigitSet, House};
use crate::rules::regions::Region;

/// A house goes without saying, so only a variant's `region` is named.
pub(super) fn naked_subset(
    region: Option<Region>,
    cells: &[Cell],
    digits: DigitSet,
    spell: Speller,
) -> String {
    format!(
        "on {} in {}{}, which have no other candidates. They use those digits up, so {} can hold {}",
        spell.set(digits),
        all_of(cells),
        region.map(|it| format!(" of {}", spell.region(it))).unwrap_or_default(),
        seer_of(cells.len()),
        if cells.len() == 2 { "neither" } else { "none" },
    )
}

pub(super) fn hidden_subset(
    region: Region,
    cells: &[Cell],
    digits: DigitSet,
    spell: Speller,
) -> String {
    format!(
        "on {} in {}, where those have no place but {}. They fill these cells, and leave no room \
         for other digits",
        spell.set(digits),
        spell.region(region),
        all_of(cells),
    )
}

pub(super) fn fish(
    digit: Digit,
    [base, cover]: [&[House]; 2],
    fins: &[Cell],
    spell: Speller,
) -> String {
    let (symbol, from, to) = (spell.digit(digit), spell.houses(base), spell.houses(cover));
    if base.len() == 1 && fins.is_empty() {
        return format!(
            "in {from}, where every place for {symbol} lies in {to}, so the rest of {to} cannot hold it"
        );
    }
    let count = in_words(base.len());
    let needed = format!("{count} {symbol}{}", if base.len() == 1 { "" } else { "s" });
    let (places, demand, victim) = match (lines(base), lines(cover)) {
        (Some(of_base), Some(of_cover)) if of_base != of_cover => (
            format!("in {from}, whose places for it lie in {to}"),
            format!(
                "{count} {of_base} need {needed}, which is all that the {count} {of_cover} can hold"
            ),
            format!("other cell of those {of_cover}"),
        ),
        // A candidate in two houses of the cover would use up both.
        _ => (
            format!("with the base {from}, whose places for it lie in the cover, {to}"),
            format!("base needs {needed}, which is all that the cover can hold"),
            "cell that is in the cover but not the base, or in the cover twice,".to_owned(),
        ),
    };
    let (noun, one, all) = match fins {
        [] => return format!("on {symbol} {places}. The {demand}. So no {victim} can be {symbol}"),
        [_] => ("fin", "the fin", "the fin"),
        _ => ("fins", "a fin", "every fin"),
    };
    format!(
        "on {symbol} {places}, but for the {noun} {}. Unless {one} is {symbol}, the {demand}. So no \
         {victim} can be {symbol} if it sees {all}",
        all_of(fins),
    )
}

/// "rows" or "columns", if the houses are several of those.
fn lines(houses: &[House]) -> Option<&'static str> {
    let are_all = |is: fn(&House) -> bool| houses.len() > 1 && houses.iter().all(is);
    let rows = are_all(|it| matches!(it, House::Row(_))).then_some("rows");
    rows.or(are_all(|it| matches!(it, House::Column(_))).then_some("columns"))
}

pub(super) fn wing(
    digit: Digit,
    pivot: PencilledCell,
    pincers: [PencilledCell; 2],
    spell: Speller,
) -> String {
    let shared = pincers.map(|pincer| pincer.digits.without(digit));
    // Another crate's technique may call any three cells with three digits a wing.
    if shared.iter().any(|it| it.len() != 1) || pivot.digits.without(digit) != shared[0] | shared[1]
    {
        return bent_subset(digit, &[pivot, pincers[0], pincers[1]], spell);
    }
    let [first, second] = shared.map(|digits| one_of(digits.iter().map(|it| spell.digit(it))));
    let symbol = spell.digit(digit);
    let (otherwise, holders) = match pivot.digits.contains(digit) {
        true => (format!(" Otherwise it is {symbol} itself."), "all three"),
        false => (String::new(), "both pincers"),
    };
    format!(
        "with pivot {} and pincers {}. If the pivot is {first}, {} is {symbol}, and if it is \
         {second}, {} is.{otherwise} So a cell that sees {holders} cannot be {symbol}",
        spell.pencilled(pivot),
        pencilled(&pincers, spell),
        pincers[0].cell,
        pincers[1].cell,
    )
}

pub(super) fn bent_subset(digit: Digit, cells: &[PencilledCell], spell: Speller) -> String {
    format!(
        "in {}. Only {symbol} could stand in two of these {} cells, and their other digits are too \
         few to fill them. So one of them is {symbol}, and a cell that sees all its places there \
         cannot be",
        pencilled(cells, spell),
        in_words(cells.len()),
        symbol = spell.digit(digit),
    )
}

pub(super) fn sue_de_coq(
    crossing: &[PencilledCell],
    parts: &[LockedPart; 2],
    spell: Speller,
) -> String {
    let helpers = parts
        .each_ref()
        .map(|it| format!("{} in {}", pencilled(&it.cells, spell), spell.house(it.house)));
    let locked =
        parts.each_ref().map(|it| format!("{} in {}", spell.set(it.digits), spell.house(it.house)));
    let [first, second] = parts
        .each_ref()
        .map(|part| part.cells.iter().fold(DigitSet::default(), |all, it| all | it.digits));
    let twice = match first & second {
        digits if digits.is_empty() => "none".to_owned(),
        digits => format!("only {}", all_of(digits.iter().map(|it| spell.digit(it)))),
    };
    format!(
        "in {}, with {}, and {}. These {} cells have {} digits, and {twice} can stand in two of \
         them. So they have none to spare, and use up {}",
        pencilled(crossing, spell),
        helpers[0],
        helpers[1],
        in_words(crossing.len() + parts[0].cells.len() + parts[1].cells.len()),
        in_words((parts[0].digits | parts[1].digits).len()),
        all_of(locked),
    )
}

pub(super) fn alignment(
    cells: &[PencilledCell],
    excluders: &[PencilledCell],
    spell: Speller,
) -> String {
    let (seen, proviso) = match excluders {
        [] => (String::new(), ""),
        [_] => (
            format!(", which all see {}", pencilled(excluders, spell)),
            " and leaves that cell a candidate",
        ),
        _ => (
            format!(", which all see {}", pencilled(excluders, spell)),
            " and leaves each of those a candidate",
        ),
    };
    format!(
        "on {}{seen}. Try every way to fill the first {} cells that repeats no digit in a \
         house{proviso}. In all of them",
        pencilled(cells, spell),
        in_words(cells.len()),
    )
}

fn pencilled(cells: &[PencilledCell], spell: Speller) -> String {
    all_of(cells.iter().map(|&it| spell.pencilled(it)))
}
