//! Times `Solver::solve` on one puzzle at a time, with no batch to share the lanes.
//!
//! ```text
//! cargo bench --bench single_call -- FILE…
//! ```

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::time::{Duration, Instant};

use nonetto::{Puzzle, Reader, Solver};

const ROUNDS: usize = 5;
const ROUND_LENGTH: Duration = Duration::from_secs(1);

fn main() -> Result<(), Box<dyn Error>> {
    let solver = Solver::new();
    for path in std::env::args().skip(1).filter(|argument| argument != "--bench") {
        let puzzles: Vec<Puzzle> = Reader::new(File::open(&path)?).collect::<Result<_, _>>()?;
        let round = || {
            let (start, mut calls) = (Instant::now(), 0);
            while start.elapsed() < ROUND_LENGTH {
                puzzles.iter().for_each(|puzzle| drop(black_box(solver.solve(puzzle))));
                calls += puzzles.len();
            }
            start.elapsed().as_secs_f64() * 1e6 / calls as f64
        };
        let mut times = [(); ROUNDS].map(|()| round());
        times.sort_by(f64::total_cmp);
        println!("{path}: {:.2} µs a call", times[ROUNDS / 2]);
    }
    Ok(())
}
