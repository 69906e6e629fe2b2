//! What the techniques work out about a position, kept so that none of it is worked out twice.

use std::cell::{OnceCell, Ref, RefCell};
use std::rc::Rc;

use super::almost_locked::{self, AlmostLockedSet};
use super::bits::Bits;
use super::board::AnyBoard;
use super::graph::LinkGraph;
use super::implications::Implications;
use super::links::{Links, Strong};
use super::matching::has_unusable_candidate;
use super::overlay::Overlays;
use super::reach::Reach;
use super::rectangle::Rectangle;
use super::variant::{Digits, Model, Position, digits_of};
use super::weak_links::Sources;
use crate::grid::{CandidateGrid, Revision};
use crate::limit::Limit;

/// A set of houses, by their indices.
pub(in crate::techniques) type HouseSet = Bits<2>;

/// Each part is built when first asked for. One survey follows one grid from step to step.
///
/// Once its limit has stopped the work, parts may be incomplete, and no step found with them counts.
#[derive(Default)]
pub(crate) struct Survey {
    limit: Limit,
    /// A variant's clues.
    model: OnceCell<Box<Model>>,
    parts: OnceCell<Box<Parts>>,
    suspect_houses: Tracked<HouseSet>,
    overlays: Tracked<Overlays>,
    board: Tracked<Option<AnyBoard>>,
}

/// What holds for one position only.
#[derive(Default)]
struct Parts {
    graph: OnceCell<Rc<LinkGraph>>,
    /// A variant's digits, and the graph with its links too.
    digits: OnceCell<Box<Digits>>,
    variant_graph: OnceCell<Rc<LinkGraph>>,
    implications: OnceCell<Implications>,
    /// Those of the last kind of chain, which the next in the order often shares.
    links: Kept<(Strong, Option<usize>), Links>,
    /// The chains over those links against the last run of candidates, which is mostly the only one.
    reach: Kept<(Strong, Option<usize>, usize), RefCell<Reach>>,
    /// By the most cells that a set may have.
    sets: Kept<usize, Vec<AlmostLockedSet>>,
    rectangles: OnceCell<Vec<Rectangle>>,
}

impl Survey {
    pub(crate) fn new(limit: Limit) -> Self {
        Self { limit, ..Self::default() }
    }

    pub(crate) fn limit(&self) -> &Limit {
        &self.limit
    }

    /// To be called whenever the grid has changed.
    #[inline]
    pub(crate) fn advance(&mut self) {
        self.parts.take();
    }

    fn parts(&self) -> &Parts {
        self.parts.get_or_init(Box::default)
    }

    /// `None` for a classic puzzle.
    #[inline]
    pub(in crate::techniques) fn variant<'a>(
        &'a self,
        grid: &'a CandidateGrid,
    ) -> Option<Position<'a>> {
        let rules = grid.grid().rules()?;
        let model = self.model.get_or_init(|| Model::new(rules, grid).into());
        Some(Position {
            model,
            grid,
            digits: self.parts().digits.get_or_init(|| digits_of(grid).into()),
        })
    }

    fn graph_for_chains(&self, grid: &CandidateGrid) -> &Rc<LinkGraph> {
        let Some(position) = self.variant(grid) else { return self.graph(grid) };
        self.parts().variant_graph.get_or_init(|| {
            let mut graph = LinkGraph::new(grid);
            position.add_links(&mut graph);
            graph.into()
        })
    }

    /// That of the cells and houses alone.
    pub(in crate::techniques) fn graph(&self, grid: &CandidateGrid) -> &Rc<LinkGraph> {
        self.parts().graph.get_or_init(|| Rc::new(LinkGraph::new(grid)))
    }

    pub(in crate::techniques) fn implications(&self, grid: &CandidateGrid) -> &Implications {
        self.parts().implications.get_or_init(|| Implications::new(Rc::clone(self.graph(grid))))
    }

    /// With the almost locked sets of up to so many cells, or with none.
    pub(in crate::techniques) fn links(
        &self,
        grid: &CandidateGrid,
        strong: Strong,
        max_set_cells: Option<usize>,
    ) -> Rc<Links> {
        self.parts().links.get((strong, max_set_cells), || {
            let sets = max_set_cells.map(|it| {
                self.parts().sets.get(it, || almost_locked::index(grid, it, &self.limit))
            });
            Links::new(
                grid,
                Rc::clone(self.graph_for_chains(grid)),
                strong,
                sets.as_deref().map_or(&[], Vec::as_slice),
                &self.limit,
            )
        })
    }

    /// For the chains over such [links](Self::links) against one run of candidates.
    pub(in crate::techniques) fn reach(
        &self,
        grid: &CandidateGrid,
        strong: Strong,
        max_set_cells: Option<usize>,
        run: usize,
    ) -> Rc<RefCell<Reach>> {
        let start =
            || Reach::new(&self.links(grid, strong, max_set_cells), Sources::Bonded, run).into();
        self.parts().reach.get((strong, max_set_cells, run), start)
    }

    pub(in crate::techniques) fn rectangles(&self, grid: &CandidateGrid) -> &[Rectangle] {
        self.parts().rectangles.get_or_init(|| Rectangle::all_open(grid))
    }

    pub(in crate::techniques) fn overlays(&self, grid: &CandidateGrid) -> Ref<'_, Overlays> {
        self.overlays.get(grid, |overlays, since| overlays.update(grid, since, &self.limit))
    }

    pub(in crate::techniques) fn board(&self, grid: &CandidateGrid) -> Ref<'_, AnyBoard> {
        let board = self.board.get(grid, |board, _| match board {
            Some(board) => board.update(grid),
            None => *board = Some(AnyBoard::new(grid)),
        });
        Ref::map(board, |board| board.as_ref().expect("every update leaves a board"))
    }

    /// The houses in which a subset could eliminate anything.
    pub(in crate::techniques) fn suspect_houses(&self, grid: &CandidateGrid) -> HouseSet {
        *self.suspect_houses.get(grid, |suspects, since| {
            let with_more_than = |count| {
                let is_wide = |house| grid.empty_slots(house).has_more_than(count);
                Bits::from_answers(grid.houses().map(is_wide))
            };
            // In a variant, a subset may eliminate from cells that see it by a rule.
            if grid.grid().rules().is_some() {
                return *suspects = with_more_than(1);
            }
            let changed = Bits::from_answers(grid.houses().map(|it| grid.has_changed(it, since)));
            *suspects -= changed;
            for house in (changed & with_more_than(2)).iter() {
                suspects.insert_if(house, has_unusable_candidate(grid.house_at(house), grid));
            }
        })
    }
}

/// A value that lasts from step to step, with the moment up to which it has followed the grid.
#[derive(Default)]
struct Tracked<T>(RefCell<(Revision, T)>);

impl<T> Tracked<T> {
    fn get(&self, grid: &CandidateGrid, update: impl FnOnce(&mut T, Revision)) -> Ref<'_, T> {
        if self.0.borrow().0 != grid.revision() {
            let (since, value) = &mut *self.0.borrow_mut();
            update(value, std::mem::replace(since, grid.revision()));
        }
        Ref::map(self.0.borrow(), |(_, value)| value)
    }
}

/// The last value made, with the key that it was made for.
struct Kept<K, V>(RefCell<Option<(K, Rc<V>)>>);

impl<K, V> Default for Kept<K, V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<K: PartialEq, V> Kept<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> Rc<V> {
        match &mut *self.0.borrow_mut() {
            Some((known, value)) if *known == key => Rc::clone(value),
            kept => Rc::clone(&kept.insert((key, Rc::new(make()))).1),
        }
    }
}
