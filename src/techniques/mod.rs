//! Human solving techniques: the trait, and one file for each family.
//!
//! A technique reads the grid and reports steps. It never changes the grid or sees the solution,
//! and it is written once for every size.

mod chains;
mod coloring;
mod death_blossom;
mod definition;
mod findings;
mod fish;
mod forcing;
mod hardest;
mod links;
mod locked_candidates;
mod medusa;
mod on_board;
mod remote_pair;
mod se;
mod shared;
mod singles;
mod subsets;
mod sue_de_coq;
mod template;
mod turbots;
mod uniqueness;
mod variant;
mod wings;
mod wxyz_wing;

use std::ops::ControlFlow;

pub(crate) use definition::PuzzleKind;
pub use definition::{Definition, Level, Setting, Settings};
pub use findings::Findings;
pub(crate) use findings::Found;
pub use links::Links;
pub(crate) use shared::Survey;

use crate::grid::CandidateGrid;

/// For a search that would take too long on a large grid.
const MAX_GRID: Setting =
    Setting::new("max_grid", 1..=CandidateGrid::MAX_SIZE, "The largest grid that it is tried on.")
        .with_default(9);

/// A way to make deductions. Give it a [`Definition`] and register that to name it in TOML.
///
/// `docs/writing-a-technique.md` has a whole one.
pub trait Technique: Send + Sync {
    /// Reports each step that it sees to `findings`, simplest first, and stops when that breaks.
    ///
    /// Every step must hold in every solution of the position, however many there are, unless the
    /// technique's definition asks for [uniqueness](Definition::assuming).
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings<'_>) -> ControlFlow<()>;
}

/// The built-in techniques, in the order of the reference page. Programs may have read that order
/// from a release, so a new technique goes after the released ones.
pub(crate) fn built_in() -> Vec<Definition> {
    vec![
        singles::unique_missing_candidate(),
        singles::naked_single(),
        singles::hidden_single(),
        locked_candidates::locked_candidates(),
        subsets::naked_pair(),
        subsets::naked_triple(),
        subsets::hidden_pair(),
        subsets::hidden_triple(),
        subsets::naked_quad(),
        subsets::hidden_quad(),
        fish::x_wing(),
        fish::swordfish(),
        fish::jellyfish(),
        fish::finned_x_wing(),
        fish::finned_swordfish(),
        fish::finned_jellyfish(),
        fish::franken_fish(),
        fish::mutant_fish(),
        turbots::skyscraper(),
        turbots::two_string_kite(),
        turbots::turbot_fish(),
        turbots::empty_rectangle(),
        template::template(),
        wings::w_wing(),
        wings::xy_wing(),
        wings::xyz_wing(),
        wxyz_wing::wxyz_wing(),
        coloring::simple_coloring(),
        coloring::multi_coloring(),
        medusa::medusa(),
        uniqueness::unique_rectangle(),
        uniqueness::hidden_rectangle(),
        uniqueness::avoidable_rectangle(),
        uniqueness::bug(),
        remote_pair::remote_pair(),
        chains::x_chain(),
        chains::xy_chain(),
        chains::aic(),
        chains::grouped_aic(),
        sue_de_coq::sue_de_coq(),
        chains::als_xz(),
        chains::als_xy_wing(),
        chains::als_chain(),
        chains::als_aic(),
        death_blossom::death_blossom(),
        forcing::forcing_chain(),
        forcing::forcing_net(),
        se::direct::direct_locked_candidates(),
        se::direct::direct_hidden_pair(),
        se::direct::direct_hidden_triple(),
        uniqueness::unique_loop(),
        uniqueness::bug_plus_n(),
        se::exclusion::aligned_pair_exclusion(),
        se::exclusion::aligned_triple_exclusion(),
        se::chains::cycle_or_chain(),
        se::chains::nishio(),
        se::chains::multiple_forcing_chain(),
        se::chains::dynamic_forcing_chain(),
        se::chains::dynamic_forcing_chain_plus(),
        se::chains::nested_forcing_chain(),
        hardest::tridagon(),
        hardest::sk_loop(),
        hardest::junior_exocet(),
        hardest::msls(),
        variant::marked_cell(),
        variant::combinations(),
        variant::bounds(),
        variant::dots_and_pairs(),
        variant::clue_fit(),
        variant::required_digit(),
        variant::common_conflict(),
        variant::innies_and_outies(),
        variant::wide_innies_and_outies(),
        variant::law_of_leftovers(),
        variant::blocked_clue(),
        variant::region_fit(),
        variant::region_fish(),
        variant::clue_interaction(),
    ]
}
