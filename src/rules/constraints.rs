//! What a rule tells the solver.

use std::sync::Arc;

use super::primitive::{CellIndex, Cells, Edge, Equation, Mask, Masks, Primitive, digit_sets};
use super::{Layout, Rules};
use crate::grid::Cell;

/// Collects what a [`Rule`](super::Rule) asks of a solution. A digit is given as its value.
///
/// A constraint that follows from the others does no harm, and may speed the search.
///
/// # Panics
///
/// Each method does if a cell lies outside the grid.
#[derive(Debug)]
pub struct Constraints<'a> {
    rules: &'a Rules,
    primitives: Vec<Primitive>,
    /// Equal clues on different lines share their table.
    tables: Vec<Arc<[Masks]>>,
}

impl<'a> Constraints<'a> {
    pub(crate) fn new(rules: &'a Rules) -> Self {
        let expected = 3 * rules.layout().size() + 2 * rules.items().len();
        Self { rules, primitives: Vec::with_capacity(expected), tables: Vec::new() }
    }

    pub(crate) fn finish(self) -> Vec<Primitive> {
        self.primitives
    }

    /// The board.
    pub fn layout(&self) -> &'a Layout {
        self.rules.layout()
    }

    /// All the puzzle's rules, for one that depends on others.
    pub(crate) fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// A cell holds a value that passes the test.
    pub fn allow(&mut self, cell: Cell, is_allowed: impl Fn(i32) -> bool) {
        self.primitives.push(Primitive::Allowed(self.index(cell), self.mask(is_allowed)));
    }

    /// No two of these cells hold the same digit. A cell may be listed twice.
    pub fn all_different(&mut self, cells: &[Cell]) {
        let mut cells = self.indices(cells);
        cells.sort_unstable();
        cells.dedup();
        self.primitives.push(Primitive::Different(cells));
    }

    /// The values in each pair of cells pass the test.
    pub fn pairs(&mut self, pairs: &[[Cell; 2]], is_allowed: impl Fn(i32, i32) -> bool) {
        self.add_pairs(pairs, &is_allowed);
    }

    /// Each cell's value times its factor adds up to the total. A cell may be listed twice.
    ///
    /// # Panics
    ///
    /// If the factors, without their signs, add up to more than 2,000.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i16)>, total: i32) {
        let terms = terms.into_iter().map(|(cell, factor)| (self.index(cell), i32::from(factor)));
        let terms: Vec<_> = terms.collect();
        let factors: i64 = terms.iter().map(|&(_, factor)| i64::from(factor)).sum();
        let total = i64::from(total) - factors * i64::from(self.layout().lowest());
        let equation = Equation::new(terms, total);
        assert!(equation.weight() <= Equation::MAX_WEIGHT, "a sum's factors are too large");
        self.primitives.push(Primitive::Sum(equation));
    }

    /// Read along the cells, the values lead from the start to a state that is accepted. `step` gives
    /// the state after a value, or `None` if the value cannot come next.
    ///
    /// ```
    /// # fn constrain(constraints: &mut nonetto::Constraints, line: &[nonetto::Cell]) {
    /// // The line has exactly two odd digits.
    /// let step = |odd: &i32, value: i32| Some(odd + value % 2).filter(|&odd| odd <= 2);
    /// constraints.automaton(line, 0, step, |&odd| odd == 2);
    /// # }
    /// ```
    ///
    /// # Panics
    ///
    /// If more than 256 states can be reached at one cell.
    pub fn automaton<S: PartialEq>(
        &mut self,
        cells: &[Cell],
        start: S,
        step: impl Fn(&S, i32) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) {
        if cells.is_empty() && !accepts(&start) {
            return self.sum([], 1);
        }
        let (mut states, mut layers) = (vec![start], Vec::new());
        for cells_left in (0..cells.len()).rev() {
            let (mut reached, mut edges) = (Vec::new(), Vec::<Edge>::new());
            for (from, state) in (0..=u8::MAX).zip(&states) {
                for (digit, value) in self.layout().values().enumerate() {
                    let next = step(state, value).filter(|next| cells_left > 0 || accepts(next));
                    let Some(next) = next else { continue };
                    let to = reached.iter().position(|known| *known == next).unwrap_or_else(|| {
                        reached.push(next);
                        reached.len() - 1
                    });
                    let to = u8::try_from(to).expect("an automaton has up to 256 states at a cell");
                    match edges.last_mut().filter(|last| (last.from, last.to) == (from, to)) {
                        Some(last) => last.digits |= 1 << digit,
                        None => edges.push(Edge { from, to, digits: 1 << digit }),
                    }
                }
            }
            layers.push(edges);
            states = reached;
        }
        self.primitives.push(Primitive::Automaton { cells: self.indices(cells), layers });
    }

    /// The two lists have the same sum.
    pub(crate) fn equal_sums(&mut self, left: &[Cell], right: &[Cell]) {
        let signed = |cells: &[Cell], sign| cells.iter().map(|&it| (it, sign)).collect::<Vec<_>>();
        self.sum([signed(left, 1), signed(right, -1)].concat(), 0);
    }

    /// The cells differ, and their set of digits passes the test. No cell may be listed twice.
    pub(crate) fn combination(&mut self, cells: &[Cell], is_allowed: &dyn Fn(Mask) -> bool) {
        let sets = digit_sets(self.layout().size(), cells.len()).filter(|&set| is_allowed(set));
        self.all_different(cells);
        self.primitives
            .push(Primitive::Combination { cells: self.indices(cells), sets: sets.collect() });
    }

    /// Up to 16 cells fit one of the rows, which has every bit set past the last of them.
    pub(crate) fn table(&mut self, cells: &[Cell], rows: &[Masks]) {
        let known = self.tables.iter().position(|table| **table == *rows).unwrap_or_else(|| {
            self.tables.push(rows.into());
            self.tables.len() - 1
        });
        let rows = Arc::clone(&self.tables[known]);
        self.primitives.push(Primitive::Table { cells: self.indices(cells), rows });
    }

    /// Each of these values stands in one of the cells.
    pub(crate) fn contains(&mut self, cells: &[Cell], values: &[i32]) {
        let digits = self.mask(|value| values.contains(&value));
        self.primitives.push(Primitive::Contains(self.indices(cells), digits));
    }

    /// Two lists of the same length hold each digit equally often.
    pub(crate) fn same_digits(&mut self, left: &[Cell], right: &[Cell]) {
        self.primitives.push(Primitive::SameDigits([self.indices(left), self.indices(right)]));
    }

    /// The digits whose values pass the test.
    pub(crate) fn mask(&self, is_member: impl Fn(i32) -> bool) -> Mask {
        let values = self.layout().values().enumerate();
        values.fold(0, |mask, (digit, value)| mask | Mask::from(is_member(value)) << digit)
    }

    fn add_pairs(&mut self, pairs: &[[Cell; 2]], is_allowed: &dyn Fn(i32, i32) -> bool) {
        let mut relation = Masks::default();
        for (seconds, first) in relation.iter_mut().zip(self.layout().values()) {
            *seconds = self.mask(|second| is_allowed(first, second));
        }
        let pairs = pairs.iter().map(|pair| pair.map(|cell| self.index(cell))).collect();
        self.primitives.push(Primitive::Pairs { pairs, relation });
    }

    fn index(&self, cell: Cell) -> CellIndex {
        let shape = self.layout().shape();
        assert!(shape.has_cell(cell), "a rule constrains {cell}, which lies outside the grid");
        shape.cell_index(cell) as CellIndex
    }

    fn indices(&self, cells: &[Cell]) -> Cells {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }
}
