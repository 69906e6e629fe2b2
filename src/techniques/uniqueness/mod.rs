//! Techniques that rest on the puzzle having one solution.
//!
//! Four cells on two rows, two columns and two boxes that hold only a and b could swap them, and
//! give a second solution. The swap is a solution of the *position* only if each corner still has
//! both candidates. Otherwise it is a solution of the *givens*, which must then be unique alone.

mod avoidable;
mod bug;
mod escapes;
mod hidden;
mod loops;
mod unique;

pub(super) use avoidable::avoidable_rectangle;
pub(super) use bug::{bug, bug_plus_n};
pub(super) use hidden::hidden_rectangle;
pub(super) use loops::unique_loop;
pub(super) use unique::unique_rectangle;
