//! A deduction: what it concludes, the evidence for it, its text and JSON, and its checker.
//!
//! Evidence is data. Text and JSON are made from it on demand, so bulk rating formats nothing.

pub(crate) mod check;
mod clues;
mod evidence;
mod focus;
mod hardest;
mod proof;
mod proof_shape;
mod se_rating;
mod single;
mod step;
mod strong_link;
mod wire;
mod wording;

pub(crate) use clues::{Claim, Clue, Confinement, Fit, Leftovers, RegionSubset, Sum, Total};
pub use evidence::Pattern;
pub(crate) use evidence::{
    Cluster, EscapeRule, Evidence, Link, LockedPart, MedusaRule, PencilledCell, RectangleRule,
};
pub use focus::Focus;
pub(crate) use hardest::{
    DigitCover, Exocet, ExocetRule, HouseDigits, LockedCompanion, LockedSet, Tridagon, TridagonRule,
};
pub use proof::{Escape, Proof};
pub use proof_shape::{ChainShape, ClueShape, ForcingShape, ProofShape};
pub use se_rating::{ParseSeRatingError, SeRating};
pub(crate) use single::{Single, SingleKind};
pub use step::Step;
pub(crate) use strong_link::{Ground, sets_of};
pub use strong_link::{LinkKind, Node, StrongLink};
pub(crate) use wire::{ClaimedStep, SpelledStep};
pub(crate) use wording::branches_in_words;
