//! What the Sudoku Explainer scale needs beyond the other families: its scan orders, direct hints,
//! aligned exclusion and chains. Its unique loops and BUGs are with the uniqueness techniques.

pub(super) mod chains;
pub(super) mod direct;
pub(super) mod exclusion;
pub(super) mod scan;
