//! A deduction: what it concludes, the evidence for it, its text and JSON, and its checker.
//!
//! Evidence is data. Text and JSON are made from it on demand, so bulk rating formats nothing.

mod chain_wording;
mod check;
mod deadly_wording;
mod evidence;
mod json;
mod phrases;
mod se_rating;
mod step;
mod strong_link;
mod trace;
mod verify;
mod wording;

pub use evidence::Pattern;
pub(crate) use evidence::{
    Cluster, EscapeRule, Evidence, Extras, Link, LockedPart, MedusaRule, PencilledCell,
    RectangleRule,
};
pub(crate) use json::spelled;
pub use se_rating::{ParseSeRatingError, SeRating};
pub use step::Step;
pub(crate) use strong_link::{Ground, Node, StrongLink};
pub(crate) use trace::write_start;
#[cfg(feature = "cli")]
pub(crate) use verify::verify_by;
pub use verify::{Rejection, Verified, verify};
