//! Two measures of how far a puzzle is beyond singles: its depth of trial and error, and its backdoor.
//!
//! Both rest on this: whatever singles find in a position, they also find once more is known. So no order
//! of trials can change the outcome.

use super::singles::{Board, Choice, Contradiction, MAX_CELLS, Singles, has_several};
use crate::grid::{Candidate, Grid, ones};
use crate::limit::{Limit, Poller, Stopped};

/// For each cell, some of its digits as bits.
type Marks = [u16; MAX_CELLS];

/// The least depth at which trial and error solves the board.
pub(crate) fn trial_and_error(
    singles: &Singles,
    start: &Board,
    solution: &Grid,
    limit: &Limit,
) -> Result<usize, Stopped> {
    let mut true_digits: Marks = [0; MAX_CELLS];
    for Choice { cell, digit } in solution.filled().map(|entry| singles.choice(entry)) {
        true_digits[usize::from(cell)] = 1 << digit;
    }
    let (trials, mut board, mut depth) =
        (Trials { singles, poller: limit.poller() }, start.clone(), 0);
    while !board.is_solved() {
        depth += 1;
        match trials.eliminate_all(&mut board, depth, &true_digits) {
            Ok(()) => {}
            Err(End::Stopped(stopped)) => return Err(stopped),
            Err(End::Contradiction) => unreachable!("the solution's digits are never tried"),
        }
    }
    Ok(depth)
}

struct Trials<'a> {
    singles: &'a Singles,
    poller: Poller<'a>,
}

enum End {
    Contradiction,
    Stopped(Stopped),
}

impl From<Contradiction> for End {
    fn from(_: Contradiction) -> Self {
        Self::Contradiction
    }
}

impl Trials<'_> {
    /// Eliminates each candidate that fails at the depth below, until all that are left have passed since
    /// the last elimination. The exempt ones are known to pass.
    fn eliminate_all(&self, board: &mut Board, depth: usize, exempt: &Marks) -> Result<(), End> {
        let mut passed = *exempt;
        // A failed trial fills a cell that has two candidates, so those cells come first.
        let mut cells: Vec<u8> = (0..MAX_CELLS as u8).filter(|&cell| board.is_open(cell)).collect();
        cells.sort_by_key(|&cell| board.cells()[usize::from(cell)].count_ones());
        let mut since_change = 0;
        for &cell in cells.iter().cycle() {
            if since_change == cells.len() {
                break;
            }
            since_change += 1;
            let at = usize::from(cell);
            for digit in ones(board.cells()[at].into()) {
                if !board.is_open(cell) || board.cells()[at] & !passed[at] & 1 << digit == 0 {
                    continue;
                }
                let (choice, mut trial) = (Choice { cell, digit: digit as u8 }, board.clone());
                match self.assume(&mut trial, choice, depth - 1) {
                    Ok(()) => mark_filled(&trial, &mut passed),
                    Err(End::Contradiction) => {
                        self.singles.eliminate(board, choice)?;
                        (passed, since_change) = (*exempt, 0);
                    }
                    Err(stopped) => return Err(stopped),
                }
            }
        }
        Ok(())
    }

    /// Places a candidate, and finds all that follows at this depth. The shallower depths come first, as
    /// they cost far less.
    fn assume(&self, board: &mut Board, choice: Choice, depth: usize) -> Result<(), End> {
        self.poller.check().map_err(End::Stopped)?;
        self.singles.place(board, choice)?;
        (1..=depth).try_for_each(|depth| self.eliminate_all(board, depth, &[0; MAX_CELLS]))
    }
}

/// Whatever a trial that passed has placed would pass too, as it can lead to nothing more.
fn mark_filled(trial: &Board, passed: &mut Marks) {
    for (passed, &digits) in passed.iter_mut().zip(trial.cells()) {
        *passed |= if has_several(digits) { 0 } else { digits };
    }
}

/// The first, row by row, of the smallest sets of the solution's digits with which singles finish.
pub(crate) fn backdoor(
    singles: &Singles,
    start: &Board,
    solution: &Grid,
    limit: &Limit,
) -> Result<Vec<Candidate>, Stopped> {
    let (entries, poller) = (Vec::from_iter(solution.filled()), limit.poller());
    let mut size = 0;
    loop {
        if let Some(backdoor) = backdoor_among(singles, start, &entries, size, &poller)? {
            return Ok(backdoor);
        }
        size += 1;
    }
}

/// One of this size. There must be no smaller one, so a cell that singles have filled is never in it.
fn backdoor_among(
    singles: &Singles,
    board: &Board,
    entries: &[Candidate],
    size: usize,
    poller: &Poller,
) -> Result<Option<Vec<Candidate>>, Stopped> {
    if size == 0 {
        return Ok(board.is_solved().then(Vec::new));
    }
    for (at, &entry) in entries.iter().enumerate() {
        let choice = singles.choice(entry);
        if !board.is_open(choice.cell) {
            continue;
        }
        poller.check()?;
        let mut next = board.clone();
        assert!(singles.place(&mut next, choice).is_ok(), "singles keep the solution");
        if let Some(mut rest) =
            backdoor_among(singles, &next, &entries[at + 1..], size - 1, poller)?
        {
            rest.insert(0, entry);
            return Ok(Some(rest));
        }
    }
    Ok(None)
}
