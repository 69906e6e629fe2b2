//! Techniques that work with sets of cells. Each is written once, and compiled for both widths of set.

use std::ops::ControlFlow;

use super::shared::board::{AnyBoard, Board};
use super::{Findings, Technique};
use crate::grid::CandidateGrid;

/// A [`Technique`], once it is wrapped in [`OnBoard`].
pub(super) trait BoardTechnique: Send + Sync {
    fn find<const WORDS: usize>(
        &self,
        board: &Board<WORDS>,
        grid: &CandidateGrid,
        findings: &mut Findings,
    ) -> ControlFlow<()>;
}

pub(super) struct OnBoard<T>(pub(super) T);

impl<T: BoardTechnique> Technique for OnBoard<T> {
    fn find(&self, grid: &CandidateGrid, findings: &mut Findings) -> ControlFlow<()> {
        match &*findings.survey().board(grid) {
            AnyBoard::Compact(board) => self.0.find(board, grid, findings),
            AnyBoard::Wide(board) => self.0.find(board, grid, findings),
        }
    }
}
