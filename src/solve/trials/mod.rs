//! Trial and error by singles alone, on classic grids up to 9×9.

mod depth;
mod singles;

pub(crate) use depth::{backdoor, trial_and_error};
pub(crate) use singles::Singles;
