//! Finding the puzzles that a book has already, in whatever disguise, at any size and with any rules.
//!
//! A solved puzzle is taken as its cells, given or not, and some sets of them: the lines, the regions,
//! the places of each digit, and the cells of each of a variant's conditions. Two puzzles are
//! equivalent if one's cells can be renamed so that it has the other's givens and sets. For classic
//! puzzles those are just the moves of [`shuffled`](crate::shuffled). A variant's numbers and
//! directions play no part, so two that differ in no more than those count as one.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::BookError;
use crate::grid::{Cell, Grid, House};

/// The puzzles so far, each known by its position.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen {
    /// Their givens and solutions.
    puzzles: Vec<[Grid; 2]>,
    by_solution: HashMap<Vec<u8>, usize>,
    by_invariant: HashMap<Color, Vec<usize>>,
}

impl Seen {
    /// Takes the puzzle, unless it repeats one.
    pub(super) fn insert(&mut self, givens: &Grid, solution: &Grid) -> Result<(), BookError> {
        let own = Structure::of(givens, solution);
        let colors = own.refined(own.start.clone());
        let alike = self.by_invariant.entry(own.invariant(&colors)).or_default();
        let is_equivalent = |&&earlier: &&usize| {
            let [givens, solution] = &self.puzzles[earlier];
            let other = Structure::of(givens, solution);
            own.maps_to(&colors, &other, &other.refined(other.start.clone()))
        };
        if let Some(&earlier) = alike.iter().find(is_equivalent) {
            return Err(BookError::Equivalent(earlier));
        } else if let Some(&earlier) = self.by_solution.get(solution.numbers()) {
            return Err(BookError::SameSolution(earlier));
        }
        alike.push(self.puzzles.len());
        self.by_solution.insert(solution.numbers().to_vec(), self.puzzles.len());
        self.puzzles.push([givens.clone(), solution.clone()]);
        Ok(())
    }
}

/// A hash of all that is known of a cell or a set, except where it is.
type Color = u64;

struct Structure {
    /// For each cell, whether it is given.
    start: Vec<Color>,
    /// The kind of each set, and the indices of its cells.
    sets: Vec<(Color, Vec<usize>)>,
}

impl Structure {
    fn of(givens: &Grid, solution: &Grid) -> Self {
        let shape = givens.shape();
        let mut sets = Vec::new();
        let mut add = |kind: &str, cells: &mut dyn Iterator<Item = Cell>| {
            sets.push((hash(kind), cells.map(|cell| shape.cell_index(cell)).collect()));
        };
        for house in shape.houses() {
            match house {
                House::Box(_) if givens.rules().is_some() => {}
                House::Box(_) => add("a region", &mut shape.cells_in(house)),
                _ => add("a line", &mut shape.cells_in(house)),
            }
        }
        for digit in shape.digits() {
            add("a digit", &mut shape.cells().filter(|&cell| solution.get(cell) == Some(digit)));
        }
        if let Some(rules) = givens.rules() {
            for region in rules.layout().regions() {
                add("a region", &mut region.iter().copied());
            }
            for ((id, _), conditions) in rules.iter().zip(rules.conditions()) {
                conditions.iter().for_each(|it| add(id, &mut it.cells.iter().copied()));
            }
        }
        Self { start: givens.numbers().iter().map(|&number| hash(number != 0)).collect(), sets }
    }

    /// Colour refinement: each cell learns the colours in its sets, until that tells no more cells apart.
    fn refined(&self, mut colors: Vec<Color>) -> Vec<Color> {
        let mut count = distinct_count(&colors);
        loop {
            let mut next = colors.clone();
            for (kind, cells) in &self.sets {
                let color = hash((kind, sum(cells.iter().map(|&cell| colors[cell]))));
                cells.iter().for_each(|&cell| next[cell] = next[cell].wrapping_add(color));
            }
            colors = next.into_iter().map(hash).collect();
            let before = std::mem::replace(&mut count, distinct_count(&colors));
            if count <= before {
                return colors;
            }
        }
    }

    fn singled_out(&self, colors: &[Color], cell: usize) -> Vec<Color> {
        let mut colors = colors.to_vec();
        colors[cell] = hash(colors[cell]);
        self.refined(colors)
    }

    /// What equivalent puzzles share, and others hardly ever. Where most cells are still alike, as in a full
    /// grid, each in turn is singled out; or every such puzzle would have to be matched with every other.
    fn invariant(&self, colors: &[Color]) -> Color {
        match 4 * distinct_count(colors) < colors.len() {
            true => {
                sum((0..colors.len())
                    .map(|cell| hash(fingerprint(&self.singled_out(colors, cell)))))
            }
            false => fingerprint(colors),
        }
    }

    /// Whether some renaming that keeps the refined colours makes it the other. Where cells are still
    /// alike, one of them is matched with each that it could be, which tells more of the rest apart.
    fn maps_to(&self, colors: &[Color], other: &Self, other_colors: &[Color]) -> bool {
        if fingerprint(colors) != fingerprint(other_colors) {
            return false;
        }
        let is_shared = |&cell: &usize| colors[..cell].contains(&colors[cell]);
        let Some(cell) = (0..colors.len()).find(is_shared) else { return true };
        let own = self.singled_out(colors, cell);
        let mut images = (0..other_colors.len()).filter(|&it| other_colors[it] == colors[cell]);
        images.any(|image| self.maps_to(&own, other, &other.singled_out(other_colors, image)))
    }
}

fn hash(value: impl Hash) -> Color {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// It does not depend on their order.
fn sum(colors: impl Iterator<Item = Color>) -> Color {
    colors.fold(0, Color::wrapping_add)
}

fn fingerprint(colors: &[Color]) -> Color {
    sum(colors.iter().copied())
}

fn distinct_count(colors: &[Color]) -> usize {
    let mut sorted = colors.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    sorted.len()
}
