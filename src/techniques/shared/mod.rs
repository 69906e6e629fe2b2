//! The parts that several families of techniques are built from.

pub(super) mod almost_locked;
pub(super) mod bit_rows;
pub(super) mod bits;
pub(super) mod board;
pub(super) mod case_splits;
mod classic_templates;
pub(super) mod graph;
pub(super) mod implications;
pub(super) mod links;
pub(super) mod literal;
pub(super) mod locked_sets;
mod matching;
pub(super) mod overlay;
pub(super) mod reach;
pub(super) mod rectangle;
pub(super) mod smallest;
mod survey;
pub(super) mod variant;
pub(super) mod weak_links;

pub(crate) use survey::Survey;
