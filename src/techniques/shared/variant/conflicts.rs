//! The links that a variant adds for chains: its regions, and the candidates that its rules set against
//! each other.

use super::{Form, Position, digit_set, mask_of};
use crate::grid::{Candidate, Constraint, DigitSet};
use crate::rules::primitive::{CellIndex, Equation};
use crate::techniques::shared::graph::{LinkGraph, NodeId};

impl Position<'_> {
    pub(in crate::techniques::shared) fn add_links(self, graph: &mut LinkGraph) {
        let (grid, shape) = (self.grid, self.grid.shape());
        let mut ids = vec![NodeId::from_index(0); shape.cell_count() * shape.size()];
        let index = |it: Candidate| shape.cell_index(it.cell) * shape.size() + it.digit.index();
        graph.candidate_ids().for_each(|id| ids[index(graph.candidate(id))] = id);

        for area in self.model.full_extra_areas() {
            for digit in shape.digits() {
                let places = (area.set & grid.cells_with(digit)).iter();
                let options: Vec<_> =
                    places.map(|cell| ids[index(Candidate::new(cell, digit))]).collect();
                if !options.is_empty() {
                    graph.add_region(Constraint::in_region(area.region, digit), &options);
                }
            }
        }
        let mut rivals = vec![Vec::new(); graph.candidate_ids().len()];
        for (cell, digits) in grid.open_cells() {
            let houses = grid.houses_of(cell).map(|house| grid.cells_in(house));
            for peer in houses.into_iter().fold(grid.peers(cell), |rest, it| rest - it).iter() {
                for digit in (digits & grid.candidates(peer)).iter() {
                    let [own, rival] = [cell, peer].map(|it| ids[index(Candidate::new(it, digit))]);
                    rivals[own.index()].push(rival);
                }
            }
        }
        self.each_conflict(|pair| {
            let [a, b] = pair.map(|it| ids[index(it)]);
            rivals[a.index()].push(b);
            rivals[b.index()].push(a);
        });
        graph.set_rule_rivals(rivals);
    }

    /// Calls `visit` with the candidates that a pair forbids together, or a sum with two empty cells.
    fn each_conflict(self, mut visit: impl FnMut([Candidate; 2])) {
        let mut add = |cells: [CellIndex; 2], partners: &dyn Fn(usize) -> DigitSet| {
            let [a, b] = cells.map(|cell| self.model.cell(cell));
            for digit in self.grid.candidates(a).iter().filter(|_| a != b) {
                let seen = digit_set(if self.grid.sees(a, b) { mask_of(digit) } else { 0 });
                for other in (self.grid.candidates(b) - partners(digit.index()) - seen).iter() {
                    visit([Candidate::new(a, digit), Candidate::new(b, other)]);
                }
            }
        };
        for clue in &self.model.clues {
            if let Form::Pairs(pairs, relation) = &clue.form {
                pairs.iter().for_each(|&pair| add(pair, &|digit| digit_set(relation[digit])));
            }
        }
        for (_, Equation { terms, total }) in &self.model.sums {
            let mut open = terms.iter().filter(|it| self.is_open(it.0));
            let (Some(&(a, of_a)), Some(&(b, of_b)), None) =
                (open.next(), open.next(), open.next())
            else {
                continue;
            };
            let filled = terms.iter().filter(|it| !self.is_open(it.0));
            let known: i32 =
                filled.map(|&(cell, it)| it * self.digits[usize::from(cell)].ilog2() as i32).sum();
            add([a, b], &|first| {
                let sum =
                    |second: usize| i64::from(known + of_a * first as i32 + of_b * second as i32);
                self.grid.shape().digits().filter(|second| sum(second.index()) == *total).collect()
            });
        }
    }
}
