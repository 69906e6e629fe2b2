//! The moves that turn a puzzle into an equivalent one: relabelling, transposition, and reordering
//! the bands, the stacks, the rows of a band and the columns of a stack.

mod canon;
mod shuffle;

pub use canon::canonical_form;
pub use shuffle::shuffled;
