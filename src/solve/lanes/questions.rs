//! Long series of yes-or-no questions, such as a generator asks: has this node a solution?
//!
//! Each question depends on the answer before it, so each lane serves one source.

use super::alone::{Ended, LoneLanes};
use super::node::{ALL, DIGITS, FIELD_WIDTH, Node};
use super::simd::{Kernel, LaneSet, Simd};
use crate::grid::{Candidate, Cell, ones};

pub(crate) struct Question(Node);

pub(crate) trait QuestionSource {
    /// The next question, given the answer to the last; `None` once there are no more.
    fn ask(&mut self, has_solution: Option<bool>) -> Option<Question>;
}

/// A 9×9 grid's clues, laid out as a node is, so that a question costs a few operations.
#[derive(Default)]
pub(crate) struct Clues {
    digits: Node,
    /// Every candidate in the fields of the cells that have a clue.
    filled: Node,
    /// The digits given in each row of a band, each column and each stack's boxes.
    in_rows: [u32; 3],
    in_columns: [u32; 9],
    in_boxes: [u32; 3],
}

impl Clues {
    /// Adds a clue, or takes it away if it is there.
    #[inline]
    pub(crate) fn toggle(&mut self, Candidate { cell, digit }: Candidate) {
        let (row, column, shift) = locate(cell);
        let bit = 1 << digit.index();
        self.digits[9 * row + column] ^= bit << shift;
        self.filled[9 * row + column] ^= DIGITS << shift;
        self.in_rows[row] ^= bit << shift;
        self.in_columns[column] ^= bit * (ALL / DIGITS);
        self.in_boxes[column / 3] ^= bit << shift;
    }

    /// A bit for each digit that no clue keeps out of an empty cell.
    #[inline]
    pub(crate) fn candidates(&self, cell: Cell) -> u32 {
        let (row, column, shift) = locate(cell);
        !self.seen(row, column) >> shift & DIGITS
    }

    /// Is there a solution in which this candidate is false?
    #[inline]
    pub(crate) fn denying(&self, Candidate { cell, digit }: Candidate) -> Question {
        let mut node = self.digits;
        for (row, words) in node.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            for (column, word) in words.iter_mut().enumerate() {
                *word |= ALL & !(self.filled[9 * row + column] | self.seen(row, column));
            }
        }
        let (row, column, shift) = locate(cell);
        node[9 * row + column] &= !(1 << digit.index() << shift);
        Question(node)
    }

    #[inline]
    fn seen(&self, row: usize, column: usize) -> u32 {
        self.in_rows[row] | self.in_columns[column] | self.in_boxes[column / 3]
    }
}

/// A cell's row within its band, its column, and where its field starts.
#[inline]
fn locate(cell: Cell) -> (usize, usize, u32) {
    (usize::from(cell.row() % 3), cell.column().into(), u32::from(cell.row() / 3) * FIELD_WIDTH)
}

/// Answers all the questions of all the sources.
pub(super) struct QuestionLoop<I>(pub(super) I);

impl<A: QuestionSource, I: Iterator<Item = A>> Kernel for QuestionLoop<I> {
    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) {
        let mut lanes = LoneLanes::new(simd);
        let mut sources: Vec<Option<A>> = Vec::new();
        sources.resize_with(S::LANES, || None);
        let mut busy: LaneSet = (1 << S::LANES) - 1;
        let mut ended = Ended { lanes: busy, solved: 0 };
        loop {
            for lane in ones(ended.lanes.into()) {
                let has_solution = ended.solved >> lane & 1 == 1;
                if has_solution || !lanes.backtrack(lane) {
                    match next_question(&mut sources[lane], has_solution, &mut self.0) {
                        Some(Question(root)) => lanes.start(lane, &root),
                        None => busy &= !(1 << lane),
                    }
                }
            }
            if busy == 0 {
                return;
            }
            ended = lanes.round(busy);
        }
    }
}

/// Gives a lane's source its answer. When that has no more to ask, the lane takes another.
#[inline(always)]
fn next_question<A: QuestionSource>(
    source: &mut Option<A>,
    has_solution: bool,
    unstarted: &mut impl Iterator<Item = A>,
) -> Option<Question> {
    let mut question = source.as_mut().and_then(|source| source.ask(Some(has_solution)));
    while question.is_none() {
        question = source.insert(unstarted.next()?).ask(None);
    }
    question
}
