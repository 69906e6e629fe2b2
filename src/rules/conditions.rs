//! A rule's naive test, as conditions on a few cells each. The checker knows a rule by these alone.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::{Layout, Rules};
use crate::grid::Cell;

/// Collects the naive test of a [`Rule`](super::Rule). A digit is given as its value.
///
/// A full grid obeys the rule if it meets every condition. The fewer cells each one has, the sooner
/// a proof that rests on it is checked.
#[derive(Debug)]
pub struct Conditions<'a> {
    rules: &'a Rules,
    all: Vec<Condition>,
}

/// A cell may be listed twice.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub(crate) cells: Vec<Cell>,
    pub(crate) test: Test,
}

/// What a scan remembers of the values so far.
pub(crate) type Tally = [i32; 2];

type Passes = dyn Fn(&[i32]) -> bool + Send + Sync + RefUnwindSafe;

#[derive(Clone)]
pub(crate) enum Test {
    Different,
    /// Each value times its factor adds up to the total.
    Sum {
        factors: Vec<i32>,
        total: i32,
    },
    Passes(Arc<Passes>),
    /// The first half of the cells holds each digit as often as the second.
    SameDigits,
    /// From a tally of zeros, each value in turn leads to the next tally. The last one's second
    /// number is the goal, and that number never falls.
    /// A whole line can be checked so without trying each of its orders.
    Scan {
        next: fn(Tally, i32, usize) -> Tally,
        goal: i32,
    },
}

impl<'a> Conditions<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        Self { rules, all: Vec::new() }
    }

    pub(super) fn finish(self) -> Vec<Condition> {
        self.all
    }

    /// The board.
    pub fn layout(&self) -> &'a Layout {
        self.rules.layout()
    }

    /// All the puzzle's rules, for one that depends on others.
    pub(crate) fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// No two of these cells hold the same digit, so they *see* each other as those of a row do. A cell
    /// may be listed twice.
    pub fn different(&mut self, cells: &[Cell]) {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        cells.dedup();
        self.all.push(Condition { cells, test: Test::Different });
    }

    /// Each cell's value times its factor adds up to the total.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i16)>, total: i32) {
        let mut all = BTreeMap::<Cell, i32>::new();
        terms.into_iter().for_each(|(cell, it)| *all.entry(cell).or_default() += i32::from(it));
        // A cell that cancels out, as a bulb on its own arrow does, is not one of the condition's.
        let (cells, factors) = all.into_iter().filter(|&(_, factor)| factor != 0).unzip();
        self.all.push(Condition { cells, test: Test::Sum { factors, total } });
    }

    /// The values of each list of cells pass the test.
    pub fn each(
        &mut self,
        lists: impl IntoIterator<Item = impl Into<Vec<Cell>>>,
        passes: impl Fn(&[i32]) -> bool + Send + Sync + RefUnwindSafe + 'static,
    ) {
        let test = Test::Passes(Arc::new(passes));
        for cells in lists {
            self.all.push(Condition { cells: cells.into(), test: test.clone() });
        }
    }

    pub(crate) fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) {
        self.sum(left.iter().map(|&it| (it, 1)).chain(right.iter().map(|&it| (it, -1))), 0);
    }

    /// The two lists are as long.
    pub(crate) fn same_digits(&mut self, left: &[Cell], right: &[Cell]) {
        self.all.push(Condition { cells: [left, right].concat(), test: Test::SameDigits });
    }

    /// See [`Test::Scan`]. `next` is also given the number of cells.
    pub(crate) fn scan(
        &mut self,
        cells: Vec<Cell>,
        next: fn(Tally, i32, usize) -> Tally,
        goal: i32,
    ) {
        self.all.push(Condition { cells, test: Test::Scan { next, goal } });
    }
}

impl Condition {
    /// Given a value for each of its cells.
    pub(crate) fn is_met_by(&self, values: &[i32]) -> bool {
        match &self.test {
            Test::Different => (0..values.len()).all(|at| !values[..at].contains(&values[at])),
            Test::Sum { factors, total } => {
                factors.iter().zip(values).map(|(factor, it)| factor * it).sum::<i32>() == *total
            }
            Test::Passes(passes) => passes(values),
            Test::SameDigits => {
                let (left, right) = values.split_at(values.len() / 2);
                let count = |half: &[i32], value| half.iter().filter(|&it| it == value).count();
                left.iter().all(|value| count(left, value) == count(right, value))
            }
            Test::Scan { next, goal } => {
                values.iter().fold([0; 2], |tally, &it| next(tally, it, values.len()))[1] == *goal
            }
        }
    }
}

impl fmt::Debug for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Test").finish_non_exhaustive()
    }
}
