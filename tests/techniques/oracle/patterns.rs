//! Singles, intersections, fish, wings, chains of cells and colouring.

use std::collections::BTreeSet;

use super::{seeing_all, subsets};
use crate::common::marks::{Digits, Mark, Marks};

pub fn last_cells(marks: &Marks) -> Vec<Mark> {
    let empty_in = |house: &Vec<usize>| {
        house.iter().copied().filter(|&it| marks.values[it].is_none()).collect::<Vec<_>>()
    };
    let last = marks.houses.iter().map(empty_in).filter(|empty| empty.len() == 1);
    last.flat_map(|empty| (0..marks.size).map(move |digit| (empty[0], digit))).collect()
}

pub fn naked_singles(marks: &Marks) -> Vec<Mark> {
    let singles = marks.cells().filter(|&cell| marks.candidates[cell].len() == 1);
    singles.flat_map(|cell| (0..marks.size).map(move |digit| (cell, digit))).collect()
}

pub fn hidden_singles(marks: &Marks) -> Vec<Mark> {
    house_digits(marks)
        .filter(|(_, _, it)| it.len() == 1)
        .map(|(_, digit, it)| (it[0], digit))
        .collect()
}

pub fn locked_candidates(marks: &Marks) -> Vec<Mark> {
    let mut found = Vec::new();
    for (base, digit, places) in house_digits(marks).filter(|(_, _, places)| places.len() >= 2) {
        for cover in marks.houses.iter().filter(|cover| places.iter().all(|it| cover.contains(it)))
        {
            found.extend(
                cover.iter().filter(|it| !marks.houses[base].contains(it)).map(|&it| (it, digit)),
            );
        }
    }
    found
}

pub fn naked_subsets(marks: &Marks, size: usize) -> Vec<Mark> {
    let mut found = Vec::new();
    for house in &marks.houses {
        let open: Vec<_> =
            house.iter().copied().filter(|&it| marks.candidates[it].len() >= 2).collect();
        for cells in subsets(&open, size) {
            let digits: Digits =
                cells.iter().flat_map(|&it| marks.candidates[it].clone()).collect();
            if digits.len() == size {
                found.extend(digits.iter().flat_map(|&digit| seeing_all(marks, digit, &cells)));
            }
        }
    }
    found
}

pub fn hidden_subsets(marks: &Marks, size: usize) -> Vec<Mark> {
    let mut found = Vec::new();
    for house in 0..marks.houses.len() {
        let open: Vec<_> =
            (0..marks.size).filter(|&it| marks.places(house, it).len() >= 2).collect();
        for digits in subsets(&open, size) {
            let cells: BTreeSet<_> =
                digits.iter().flat_map(|&it| marks.places(house, it)).collect();
            if cells.len() == size {
                let others = (0..marks.size).filter(|it| !digits.contains(it));
                found.extend(others.flat_map(|digit| cells.iter().map(move |&cell| (cell, digit))));
            }
        }
    }
    found
}

pub fn fish(marks: &Marks, size: usize) -> Vec<Mark> {
    let mut found = Vec::new();
    for (digit, direction) in (0..marks.size).flat_map(|digit| [(digit, 0), (digit, 1)]) {
        let lines = (0..marks.size).map(|line| direction * marks.size + line);
        let lines: Vec<_> = lines.filter(|&line| marks.places(line, digit).len() >= 2).collect();
        for base in subsets(&lines, size) {
            let places: Vec<_> = base.iter().flat_map(|&line| marks.places(line, digit)).collect();
            let cover: BTreeSet<_> =
                places.iter().map(|&it| marks.houses_of(it)[1 - direction]).collect();
            if cover.len() == size {
                let covered = cover.iter().flat_map(|&line| marks.places(line, digit));
                found.extend(covered.filter(|it| !places.contains(it)).map(|it| (it, digit)));
            }
        }
    }
    found
}

pub fn wings(marks: &Marks, pivot_has_z: bool) -> Vec<Mark> {
    let mut found = Vec::new();
    for (a, b) in bivalue(marks).flat_map(|a| bivalue(marks).map(move |b| (a, b))) {
        let (of_a, of_b) = (&marks.candidates[a], &marks.candidates[b]);
        let [z] = Vec::from_iter(of_a & of_b)[..] else { continue };
        let wanted = if pivot_has_z { of_a | of_b } else { of_a ^ of_b };
        for pivot in marks.cells().filter(|&it| marks.candidates[it] == wanted) {
            if marks.sees(pivot, a) && marks.sees(pivot, b) {
                found.extend(seeing_all(marks, z, &[a, b, pivot][..2 + usize::from(pivot_has_z)]));
            }
        }
    }
    found
}

/// What follows along two-candidate cells from a cell not being `spare`. A walk may pass a cell
/// twice, so this finds a little more than chains do.
pub fn xy_chains(marks: &Marks) -> Vec<Mark> {
    let other = |cell: usize, digit| {
        marks.candidates[cell].iter().copied().find(|&it| it != digit).unwrap()
    };
    let mut found = Vec::new();
    for (start, spare) in
        bivalue(marks).flat_map(|cell| marks.candidates[cell].iter().map(move |&it| (cell, it)))
    {
        let (mut reached, mut pending) = (BTreeSet::new(), vec![(start, other(start, spare))]);
        while let Some((cell, digit)) = pending.pop() {
            if reached.insert((cell, digit)) {
                let next =
                    bivalue(marks).filter(|&it| marks.sees(cell, it) && marks.has((it, digit)));
                pending.extend(next.map(|it| (it, other(it, digit))));
            }
        }
        for &(end, _) in reached.iter().filter(|&&(_, digit)| digit == spare) {
            found.extend(seeing_all(marks, spare, &[start, end]));
        }
    }
    found
}

pub fn remote_pairs(marks: &Marks) -> Vec<Mark> {
    let mut found = Vec::new();
    let mut chains: Vec<_> = bivalue(marks).map(|cell| vec![cell]).collect();
    while let Some(chain) = chains.pop() {
        let (digits, last) = (&marks.candidates[chain[0]], chain[chain.len() - 1]);
        let twins =
            bivalue(marks).filter(|&it| marks.candidates[it] == *digits && !chain.contains(&it));
        chains.extend(
            twins.filter(|&it| marks.sees(last, it)).map(|it| [&chain[..], &[it]].concat()),
        );
        if chain.len() >= 4 {
            for (&even, &odd) in chain
                .iter()
                .step_by(2)
                .flat_map(|a| chain[1..].iter().step_by(2).map(move |b| (a, b)))
            {
                found.extend(
                    digits.iter().flat_map(|&digit| seeing_all(marks, digit, &[even, odd])),
                );
            }
        }
    }
    found
}

pub fn simple_coloring(marks: &Marks) -> Vec<Mark> {
    let mut found = Vec::new();
    for digit in 0..marks.size {
        for (a, not_a) in colors(marks, digit) {
            let sees_both = |&cell: &usize| {
                touch(marks, &[cell].into(), &a) && touch(marks, &[cell].into(), &not_a)
            };
            found.extend(marks.cells().filter(sees_both).map(|cell| (cell, digit)));
            found.extend(a.iter().filter(|_| touch(marks, &a, &a)).map(|&cell| (cell, digit)));
        }
    }
    found
}

pub fn multi_coloring(marks: &Marks) -> Vec<Mark> {
    let mut found = Vec::new();
    for digit in 0..marks.size {
        let colors = colors(marks, digit);
        for ((a, not_a), (b, not_b)) in
            colors.iter().flat_map(|a| colors.iter().map(move |b| (a, b)))
        {
            if a != b && a != not_b && touch(marks, a, b) {
                let sees_both = |&cell: &usize| {
                    touch(marks, &[cell].into(), not_a) && touch(marks, &[cell].into(), not_b)
                };
                found.extend(marks.cells().filter(sees_both).map(|cell| (cell, digit)));
                found
                    .extend(a.iter().filter(|_| touch(marks, a, not_b)).map(|&cell| (cell, digit)));
            }
        }
    }
    found
}

/// Each colour with its opposite.
fn colors(marks: &Marks, digit: usize) -> BTreeSet<(Digits, Digits)> {
    let pairs: Vec<_> = (0..marks.houses.len())
        .map(|it| marks.places(it, digit))
        .filter(|it| it.len() == 2)
        .collect();
    let links: Vec<_> = pairs.iter().flat_map(|it| [(it[0], it[1]), (it[1], it[0])]).collect();
    let partners = |color: &Digits| {
        links.iter().filter(|(from, _)| color.contains(from)).map(|&(_, to)| to).collect()
    };
    let grow = |&(seed, _): &(usize, usize)| {
        let color = links.iter().fold(Digits::from([seed]), |color, _| partners(&partners(&color)));
        let opposite = partners(&color);
        (color, opposite)
    };
    links.iter().map(grow).collect()
}

fn touch(marks: &Marks, a: &Digits, b: &Digits) -> bool {
    a.iter().any(|&x| b.iter().any(|&y| marks.sees(x, y)))
}

fn bivalue(marks: &Marks) -> impl Iterator<Item = usize> {
    marks.cells().filter(|&cell| marks.candidates[cell].len() == 2)
}

fn house_digits(marks: &Marks) -> impl Iterator<Item = (usize, usize, Vec<usize>)> {
    (0..marks.houses.len()).flat_map(move |house| {
        (0..marks.size).map(move |digit| (house, digit, marks.places(house, digit)))
    })
}
