//! A deduction: what it concludes, the evidence for it, and its text and JSON.
//!
//! Evidence is data. Text and JSON are made from it on demand, so bulk rating formats nothing.

mod chain_wording;
mod evidence;
mod json;
mod phrases;
mod step;
mod strong_link;
mod wording;

pub use evidence::Pattern;
pub(crate) use evidence::{
    Cluster, Evidence, Extras, Link, LockedPart, MedusaRule, PencilledCell, RectangleRule,
};
pub use step::Step;
pub(crate) use strong_link::{Ground, Node, StrongLink};
