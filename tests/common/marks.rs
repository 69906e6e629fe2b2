//! A position as plain vectors, with a naive solver. It shares no logic with the library.

use std::collections::BTreeSet;

use nonetto::{Candidate, Cell, Puzzle};

/// A cell's index, row by row, and a digit's index.
pub type Mark = (usize, usize);
pub type Digits = BTreeSet<usize>;

#[derive(Clone)]
pub struct Marks {
    pub size: usize,
    box_height: usize,
    pub values: Vec<Option<usize>>,
    pub givens: Vec<bool>,
    pub candidates: Vec<Digits>,
    /// The rows, then the columns, then the boxes.
    pub houses: Vec<Vec<usize>>,
}

impl Marks {
    pub fn of(puzzle: &Puzzle) -> Self {
        let (shape, size) = (puzzle.grid().shape(), puzzle.grid().shape().size());
        let mut marks = Self {
            size,
            box_height: shape.box_height(),
            values: shape.cells().map(|it| puzzle.grid().get(it).map(|it| it.index())).collect(),
            givens: shape.cells().map(|it| puzzle.is_given(it)).collect(),
            candidates: Vec::new(),
            houses: vec![Vec::new(); 3 * size],
        };
        for cell in marks.cells() {
            marks.houses_of(cell).into_iter().for_each(|house| marks.houses[house].push(cell));
        }
        let allowed = |cell: usize| {
            let is_allowed =
                |&digit: &usize| marks.values[cell].is_none() && marks.allows((cell, digit));
            (0..size).filter(is_allowed).collect()
        };
        marks.candidates = marks.cells().map(allowed).collect();
        for erased in puzzle.erased() {
            let (cell, digit) = marks.mark(erased);
            marks.candidates[cell].remove(&digit);
        }
        marks
    }

    pub fn mark(&self, Candidate { cell, digit }: Candidate) -> Mark {
        (self.index(cell), digit.index())
    }

    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row()) * self.size + usize::from(cell.column())
    }

    pub fn cells(&self) -> std::ops::Range<usize> {
        0..self.size * self.size
    }

    pub fn houses_of(&self, cell: usize) -> [usize; 3] {
        let (size, height) = (self.size, self.box_height);
        let (row, column) = (cell / size, cell % size);
        [row, size + column, 2 * size + row / height * height + column / (size / height)]
    }

    pub fn sees(&self, a: usize, b: usize) -> bool {
        a != b && self.houses_of(a).iter().zip(self.houses_of(b)).any(|(x, y)| *x == y)
    }

    pub fn has(&self, (cell, digit): Mark) -> bool {
        self.candidates[cell].contains(&digit)
    }

    pub fn places(&self, house: usize, digit: usize) -> Vec<usize> {
        self.houses[house].iter().copied().filter(|&cell| self.has((cell, digit))).collect()
    }

    /// The candidates of each empty cell, and the places of each missing digit in each house.
    pub fn constraints(&self) -> Vec<Vec<Mark>> {
        let of_cell =
            |cell: usize| self.candidates[cell].iter().map(|&digit| (cell, digit)).collect();
        let mut all: Vec<_> =
            self.cells().filter(|&it| self.values[it].is_none()).map(of_cell).collect();
        for (house, cells) in self.houses.iter().enumerate() {
            for digit in (0..self.size)
                .filter(|&digit| cells.iter().all(|&it| self.values[it] != Some(digit)))
            {
                all.push(self.places(house, digit).into_iter().map(|cell| (cell, digit)).collect());
            }
        }
        all
    }

    /// Whether no other filled cell of the cell's houses has the digit.
    fn allows(&self, (cell, digit): Mark) -> bool {
        let mut peers = self.houses_of(cell).into_iter().flat_map(|house| &self.houses[house]);
        peers.all(|&peer| peer == cell || self.values[peer] != Some(digit))
    }

    /// Up to `limit` solutions, as digit indices, by plain backtracking.
    pub fn solutions(&self, limit: usize) -> Vec<Vec<usize>> {
        let mut found = Vec::new();
        if self.cells().all(|cell| self.values[cell].is_none_or(|digit| self.allows((cell, digit))))
        {
            self.clone().backtrack(limit, &mut found);
        }
        found
    }

    fn backtrack(&mut self, limit: usize, found: &mut Vec<Vec<usize>>) {
        let options = |cell: usize| {
            let digits = self.candidates[cell].iter().copied();
            (cell, digits.filter(|&digit| self.allows((cell, digit))).collect::<Vec<_>>())
        };
        let empty = self.cells().filter(|&cell| self.values[cell].is_none());
        let Some((cell, digits)) = empty.map(options).min_by_key(|(_, digits)| digits.len()) else {
            return found.push(self.values.iter().flatten().copied().collect());
        };
        for digit in digits {
            if found.len() < limit {
                self.values[cell] = Some(digit);
                self.backtrack(limit, found);
            }
        }
        self.values[cell] = None;
    }
}
