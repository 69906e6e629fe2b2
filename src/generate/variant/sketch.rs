//! The start of a puzzle: regions, a solution, and more clues than it will need.

use super::board::Board;
use super::cages::{Cages, Style};
use super::lines::{Lines, Wish};
use super::regions::Regions;
use super::{Clue, Maker, Variant, marks};
use crate::generate::fill::random_solution;
use crate::grid::Grid;
use crate::limit::Stopped;
use crate::solve::Sought;

/// A search for a full grid that takes more sweeps than this for each cell is best started anew.
const SWEEPS_PER_CELL: u64 = 3;

pub(super) struct Sketch {
    /// The items that are no clues, and so stay.
    pub(super) rules: Vec<String>,
    pub(super) solution: Grid,
    pub(super) clues: Vec<Clue>,
}

impl Maker<'_> {
    /// `None` if this try has failed. Some later ones search for longer, so that a rare grid is found too.
    pub(super) fn sketch(&mut self, board: &Board, tries: u32) -> Result<Option<Sketch>, Stopped> {
        let Some(mut sketch) = self.grid(board, tries)? else { return Ok(None) };
        if !self.setter.is_all_cages() {
            self.mark(&mut sketch, board)?;
            let is_shown = |&variant: &Variant| sketch.clues.iter().any(|it| it.variant == variant);
            if !self.setter.variants.iter().filter(|it| it.has_marks()).all(is_shown) {
                return Ok(None);
            }
        }
        Ok(Some(sketch))
    }

    /// A solution of these items, near the given one or else at random.
    pub(super) fn fill(
        &mut self,
        items: &[String],
        near: Option<&Grid>,
        patience: u64,
    ) -> Result<Sought, Stopped> {
        let shape = self.setter.layout.shape();
        let guide: Vec<u8> = match near {
            Some(near) => near.numbers().to_vec(),
            None => shape.cells().map(|_| 1 + self.random.below(shape.size()) as u8).collect(),
        };
        let grid = self.setter.empty_grid(&mut items.iter());
        let sweeps = patience * SWEEPS_PER_CELL * shape.cell_count() as u64;
        match grid.rules() {
            Some(_) => self.solver.variant_search(&grid).seek_any(&guide, sweeps, self.limit),
            None => random_solution(&grid, &mut self.random, self.limit).map(Sought::Found),
        }
    }

    fn grid(&mut self, board: &Board, tries: u32) -> Result<Option<Sketch>, Stopped> {
        let (setter, shape) = (self.setter, self.setter.layout.shape());
        let with = |regions: &Regions| [&regions.items(), &setter.shared_items()[..]].concat();
        let mut regions = setter.has(Variant::Jigsaw).then(|| Regions::regular(board, shape));
        // Few jigsaws have a solution that can be found if they are large, or have more rules. Their
        // regions are then fitted to a solution instead.
        let is_fitted = tries.is_multiple_of(if shape.is_large() { 2 } else { 16 });
        if !is_fitted && regions.as_mut().is_some_and(|it| !it.distort(None, &mut self.random)) {
            return Ok(None);
        }
        let mut rules = regions.as_ref().map_or_else(|| setter.shared_items(), with);
        let Sought::Found(solution) = self.fill(&rules, None, 1 << tries.trailing_zeros())? else {
            return Ok(None);
        };
        if let Some(regions) = regions.as_mut().filter(|_| is_fitted) {
            if !regions.distort(Some(solution.numbers()), &mut self.random) {
                return Ok(None);
            }
            rules = with(regions);
        }
        Ok(Some(Sketch { rules, solution, clues: Vec::new() }))
    }

    fn mark(&mut self, sketch: &mut Sketch, board: &Board) -> Result<(), Stopped> {
        let setter = self.setter;
        let mut lines = Lines::new(board);
        if board.is_symmetric() {
            self.lay_out(sketch, &mut lines, board)?;
        }
        let (solution, random) = (sketch.solution.numbers(), &mut self.random);
        for variant in setter.among([Variant::Arrow, Variant::Thermo]) {
            for length in Lines::lengths(variant, board.size).rev() {
                for bulb in random.shuffled(board.cells()) {
                    if lines.cells_of(variant) < setter.room_for_lines() {
                        lines.add(bulb, Wish { variant, length, solution: Some(solution) }, random);
                    }
                }
            }
        }
        let (is_taken, clues) = (lines.taken(), &mut sketch.clues);
        if setter.has(Variant::Killer) {
            let style = Style::of(self.level(), board.size);
            clues.extend(Cages::new(board, solution, &is_taken, style, &mut self.random).clues());
        }
        let mut kinds: Vec<_> = setter.among([Variant::Kropki, Variant::Xv]).collect();
        if !kinds.is_empty() {
            for edges in board.orbits(&mut board.edges().filter(|edge| !lines.passes(edge))) {
                // An edge has room for one mark, so the kinds take turns at choosing first.
                kinds.reverse();
                clues.extend(
                    kinds.iter().find_map(|&it| marks::on_edges(it, &edges, board, solution)),
                );
            }
        }
        if setter.has(Variant::EvenOdd) {
            clues.extend(marks::parities(board, solution, &is_taken));
        }
        if setter.has(Variant::Sandwich) {
            clues.extend(marks::sandwiches(board, solution));
        }
        clues.extend(lines.clues);
        Ok(())
    }

    /// A random solution has few lines or dots whose images fit it too. So these are drawn first, and each
    /// stays if the solution can be changed to suit it.
    fn lay_out(
        &mut self,
        sketch: &mut Sketch,
        lines: &mut Lines,
        board: &Board,
    ) -> Result<(), Stopped> {
        let (setter, mut items) = (self.setter, sketch.rules.clone());
        let kinds: Vec<_> =
            setter.among([Variant::Thermo, Variant::Arrow, Variant::Kropki, Variant::Xv]).collect();
        let bulbs = self.random.shuffled(board.cells());
        let turns = kinds.iter().cycle().zip(bulbs).take(board.cells().len() / board.maps.len());
        for (&variant, cell) in turns {
            let (mut more, known) = (lines.clone(), items.len());
            if matches!(variant, Variant::Kropki | Variant::Xv) {
                let beside =
                    board.neighbours[cell][self.random.below(board.neighbours[cell].len())];
                let name = marks::edge_names(variant)[self.random.below(3) / 2];
                items.extend(board.images(&[cell, beside]).iter().map(|it| board.item(name, it)));
            } else {
                let (least, most) = Lines::lengths(variant, board.size).into_inner();
                let length = least + self.random.below((most - least).max(1));
                let wish = Wish { variant, length, solution: None };
                if lines.cells_of(variant) >= setter.room_for_lines()
                    || !more.add(cell, wish, &mut self.random)
                {
                    continue;
                }
                items.extend_from_slice(&more.clues[lines.clues.len()].items);
            }
            match self.fill(&items, Some(&sketch.solution), 1)? {
                Sought::Found(solution) => (sketch.solution, *lines) = (solution, more),
                _ => items.truncate(known),
            }
        }
        Ok(())
    }
}
