//! What the techniques work out about a position, kept so that none of it is worked out twice.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use smallvec::SmallVec;

use super::almost_locked::{self, AlmostLockedSet};
use super::graph::LinkGraph;
use super::matching::has_unusable_candidate;
use super::overlay::Overlay;
use crate::grid::{CandidateGrid, Digit, House, Revision};

/// Each part is built when first asked for. One survey follows one grid from step to step.
#[derive(Default)]
pub(crate) struct Survey {
    graph: OnceCell<LinkGraph>,
    /// With the most cells that a set was allowed.
    sets: RefCell<Option<(usize, Rc<[AlmostLockedSet]>)>>,
    /// The houses in which a subset could eliminate something, and when they were sought.
    suspect_houses: RefCell<(Revision, SmallVec<[House; 8]>)>,
    /// For each digit. An overlay holds until a step touches its digit.
    overlays: RefCell<Vec<Option<Rc<Overlay>>>>,
}

impl Survey {
    /// To be called whenever the grid has changed.
    pub(crate) fn advance(&mut self) {
        self.graph.take();
        self.sets.take();
    }

    pub(in crate::techniques) fn graph(&self, grid: &CandidateGrid) -> &LinkGraph {
        self.graph.get_or_init(|| LinkGraph::new(grid))
    }

    pub(in crate::techniques) fn almost_locked_sets(
        &self,
        grid: &CandidateGrid,
        max_cells: usize,
    ) -> Rc<[AlmostLockedSet]> {
        match &mut *self.sets.borrow_mut() {
            Some((bound, sets)) if *bound == max_cells => Rc::clone(sets),
            kept => {
                let sets = almost_locked::index(grid, max_cells).into();
                Rc::clone(&kept.insert((max_cells, sets)).1)
            }
        }
    }

    pub(in crate::techniques) fn overlay(&self, grid: &CandidateGrid, digit: Digit) -> Rc<Overlay> {
        let mut overlays = self.overlays.borrow_mut();
        overlays.resize(grid.shape().size(), None);
        match &mut overlays[digit.index()] {
            Some(overlay) if overlay.is_current(grid, digit) => Rc::clone(overlay),
            kept => Rc::clone(kept.insert(Rc::new(Overlay::new(grid, digit)))),
        }
    }

    /// The houses in which a subset could eliminate anything, in order.
    pub(in crate::techniques) fn suspect_houses(
        &self,
        grid: &CandidateGrid,
    ) -> SmallVec<[House; 8]> {
        let (sought, houses) = &mut *self.suspect_houses.borrow_mut();
        if *sought != grid.revision() {
            let is_suspect = |&house: &House| match grid.has_changed(house, *sought) {
                true => grid.empty_slots(house).len() > 2 && has_unusable_candidate(house, grid),
                false => houses.contains(&house),
            };
            *houses = grid.houses().filter(is_suspect).collect();
            *sought = grid.revision();
        }
        houses.clone()
    }

    /// The digits on which a technique of one digit could eliminate anything.
    pub(in crate::techniques) fn suspect_digits(
        &self,
        grid: &CandidateGrid,
    ) -> impl Iterator<Item = Digit> {
        grid.shape().digits().filter(|&digit| !self.overlay(grid, digit).suspects.is_empty())
    }
}
