//! Forcing chains and nets: assume a candidate, and follow what it forces.
//!
//! A proof's size is its number of links, assumptions included.

mod chain;
mod derivation;
mod literal;
mod net;

pub(super) use chain::forcing_chain;
pub(super) use net::forcing_net;

use super::Setting;
use crate::deduction::{Evidence, Step};
use crate::grid::Candidate;

const MAX_LINKS: Setting =
    Setting::new("max_links", 2..=100_000, "The most links in a proof, over all its branches.");

fn step((candidate, holds): (Candidate, bool), evidence: Evidence) -> Step {
    if holds { Step::place(candidate, evidence) } else { Step::eliminate([candidate], evidence) }
}
