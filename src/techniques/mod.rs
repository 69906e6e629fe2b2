//! Human solving techniques: the trait, and one file for each family.
//!
//! A technique reads the grid and reports steps. It never changes the grid or sees the solution,
//! and it is written once for every size.

mod coloring;
mod definition;
mod findings;
mod fish;
mod forcing;
mod locked_candidates;
mod locked_sets;
mod remote_pair;
mod singles;
mod smallest;
mod subsets;
mod uniqueness;
mod wings;
mod xy_chain;

use std::ops::ControlFlow;

pub use definition::{Definition, Level, Setting, Settings};
pub use findings::Findings;

use crate::grid::CandidateGrid;

/// A way to make deductions. Give it a [`Definition`] and register that to name it in TOML.
///
/// `examples/custom_technique.rs` is a whole one.
pub trait Technique: Send + Sync {
    /// Reports each step that it sees to `findings`, simplest first, and stops when that breaks.
    ///
    /// Every step must hold in every solution of the position, however many there are, unless the
    /// technique's definition asks for [uniqueness](Definition::assuming).
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings<'_>) -> ControlFlow<()>;
}

/// The built-in techniques, in the order of the reference page.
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
        wings::xy_wing(),
        wings::xyz_wing(),
        xy_chain::xy_chain(),
        coloring::simple_coloring(),
        coloring::multi_coloring(),
        remote_pair::remote_pair(),
        uniqueness::unique_rectangle(),
        uniqueness::hidden_rectangle(),
        uniqueness::avoidable_rectangle(),
        uniqueness::bug(),
        forcing::forcing_chain(),
        forcing::forcing_net(),
    ]
}
