//! Rectangles and BUG+1.

use std::collections::BTreeSet;

use super::{seeing_all, subsets};
use crate::common::marks::{Digits, Mark, Marks};

pub fn unique_rectangles(marks: &Marks) -> Vec<Mark> {
    let mut found = Vec::new();
    for (corners, a, b) in open_rectangles(marks) {
        let extras_of = |corner: usize| &marks.candidates[corner] - &[a, b].into();
        let holders: Vec<_> = corners.into_iter().filter(|&it| !extras_of(it).is_empty()).collect();
        let extras: Digits = corners.into_iter().flat_map(extras_of).collect();
        if let [corner] = holders[..] {
            found.push((corner, a));
        } else if let [extra] = Vec::from_iter(&extras)[..] {
            found.extend(seeing_all(marks, *extra, &holders));
        }
        let [first, second] = holders[..] else { continue };
        for house in
            marks.houses_of(first).into_iter().filter(|it| marks.houses_of(second).contains(it))
        {
            found.extend(naked_subsets(marks, house, &holders, &extras));
            if confined(marks, a, house, &holders) {
                found.extend([(first, b), (second, b)]);
            }
        }
        let mut lines = corners.into_iter().flat_map(|it| marks.houses_of(it).into_iter().take(2));
        if !marks.sees(first, second) && lines.all(|line| confined(marks, a, line, &corners)) {
            found.extend([(first, a), (second, a)]);
        }
    }
    found
}

fn naked_subsets(marks: &Marks, house: usize, holders: &[usize], extras: &Digits) -> Vec<Mark> {
    let is_other = |cell: &usize| marks.values[*cell].is_none() && !holders.contains(cell);
    let others: Vec<_> = marks.houses[house].iter().copied().filter(is_other).collect();
    let mut found = Vec::new();
    for cells in (1..7).filter(|_| extras.len() > 1).flat_map(|size| subsets(&others, size)) {
        let digits = cells.iter().fold(extras.clone(), |all, &it| &all | &marks.candidates[it]);
        if digits.len() == cells.len() + 1 {
            found.extend(
                digits.iter().flat_map(|&it| seeing_all(marks, it, &[holders, &cells].concat())),
            );
        }
    }
    found
}

pub fn hidden_rectangles(marks: &Marks) -> Vec<Mark> {
    let mut found = Vec::new();
    for (corners, a, b) in open_rectangles(marks) {
        for at in (0..4).filter(|&at| marks.candidates[corners[3 - at]] == [a, b].into()) {
            if marks.houses_of(corners[at])[..2]
                .iter()
                .all(|&line| confined(marks, a, line, &corners))
            {
                found.push((corners[at], b));
            }
        }
    }
    found
}

pub fn avoidable_rectangles(marks: &Marks) -> Vec<Mark> {
    let mut found = Vec::new();
    for corners in rectangles(marks).filter(|corners| corners.iter().all(|&it| !marks.givens[it])) {
        for (a, b) in digit_pairs(marks) {
            let pattern = corners.into_iter().zip([a, b, b, a]);
            let open: Vec<Mark> =
                pattern.filter(|&(cell, digit)| marks.values[cell] != Some(digit)).collect();
            match open[..] {
                [last] => found.push(last),
                [first, second] => {
                    let fits = |(cell, digit): Mark, c| {
                        c != digit && marks.candidates[cell] == [digit, c].into()
                    };
                    for c in (0..marks.size).filter(|&c| fits(first, c) && fits(second, c)) {
                        found.extend(seeing_all(marks, c, &[first.0, second.0]));
                    }
                }
                _ => {}
            }
        }
    }
    found
}

pub fn bug(marks: &Marks) -> Vec<Mark> {
    let constraints = marks.constraints();
    let leaves_grave = |extra: &Mark| {
        constraints.iter().all(|options| options.iter().filter(|&it| it != extra).count() == 2)
    };
    constraints.concat().into_iter().filter(leaves_grave).collect()
}

/// With both orders of the two digits.
fn open_rectangles(marks: &Marks) -> BTreeSet<([usize; 4], usize, usize)> {
    let no_given_excludes = |cell, digit| {
        marks.cells().all(|it| {
            !(marks.givens[it] && marks.values[it] == Some(digit) && marks.sees(it, cell))
        })
    };
    let mut found = BTreeSet::new();
    for corners in rectangles(marks) {
        for anchor in corners {
            let [a, b] = Vec::from_iter(marks.candidates[anchor].clone())[..] else { continue };
            let fits = |it| {
                (marks.has((it, a)) || marks.has((it, b)))
                    && no_given_excludes(it, a)
                    && no_given_excludes(it, b)
            };
            if corners.into_iter().all(fits) {
                found.extend([(corners, a, b), (corners, b, a)]);
            }
        }
    }
    found
}

fn rectangles(marks: &Marks) -> impl Iterator<Item = [usize; 4]> {
    let n = marks.size;
    let pairs = move || (0..n).flat_map(move |low| (low + 1..n).map(move |high| (low, high)));
    pairs()
        .flat_map(move |(r, s)| {
            pairs().map(move |(c, d)| [r * n + c, r * n + d, s * n + c, s * n + d])
        })
        .filter(|corners| BTreeSet::from(corners.map(|it| marks.houses_of(it)[2])).len() == 2)
}

fn digit_pairs(marks: &Marks) -> impl Iterator<Item = (usize, usize)> {
    (0..marks.size).flat_map(|a| (0..marks.size).map(move |b| (a, b))).filter(|(a, b)| a != b)
}

fn confined(marks: &Marks, digit: usize, house: usize, cells: &[usize]) -> bool {
    let places = marks.places(house, digit);
    !places.is_empty() && places.iter().all(|it| cells.contains(it))
}
