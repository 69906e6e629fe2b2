//! A deduction: what it concludes, the evidence for it, and its text and JSON.
//!
//! Evidence is data. Text and JSON are made from it on demand, so bulk rating formats nothing.

mod evidence;
mod json;
mod phrases;
mod step;
mod wording;

pub use evidence::Pattern;
pub(crate) use evidence::{Cluster, Evidence, Extras, Link, PencilledCell, RectangleRule, XyLink};
pub use step::Step;
