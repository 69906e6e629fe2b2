//! Generates puzzles, rates each, and checks every step against the solution.
//!
//! ```text
//! cargo run --release --example audit -- COUNT SEED
//! ```

use std::error::Error;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::thread;

use nonetto::{Candidate, Generated, Generator, Rater, Shape, Solver, Status, Verdict};

const BATCH: u64 = 1000;

#[derive(Default)]
struct Tally {
    steps: usize,
    stuck: usize,
    faults: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|it| it.parse()).collect::<Result<_, _>>()?;
    let [count, seed] = numbers[..] else { return Err("usage: audit COUNT SEED".into()) };
    let threads = thread::available_parallelism()?.get();
    let tallies: Vec<Tally> = thread::scope(|scope| {
        let batches = |thread: usize| {
            let starts = (thread as u64 * BATCH..count).step_by(threads * BATCH as usize);
            starts.map(move |start| start..count.min(start + BATCH))
        };
        let workers: Vec<_> =
            (0..threads).map(|it| scope.spawn(move || audit(seed, batches(it)))).collect();
        workers.into_iter().map(|worker| worker.join().expect("no thread panics")).collect()
    });
    let total = |of: fn(&Tally) -> usize| tallies.iter().map(of).sum::<usize>();
    let (steps, stuck, faults) =
        (total(|it| it.steps), total(|it| it.stuck), total(|it| it.faults));
    println!("{count} puzzles, {steps} steps, {stuck} stuck, {faults} faults");
    if faults == 0 { Ok(()) } else { Err("the audit failed".into()) }
}

fn audit(seed: u64, batches: impl Iterator<Item = Range<u64>>) -> Tally {
    let generator = Generator::new(Shape::CLASSIC).solver(Solver::new().threads(NonZeroUsize::MIN));
    let (rater, mut tally) = (Rater::default(), Tally::default());
    for Generated { puzzle, solution, .. } in
        batches.flat_map(|it| generator.generate_batch(seed, it))
    {
        let is_true = |it: &Candidate| solution.get(it.cell) == Some(it.digit);
        let mut is_sound = Solver::new().solve(&puzzle) == Verdict::Unique(solution.clone());
        let rating = rater.rate_with(&puzzle, |step| {
            is_sound &=
                step.placements().iter().all(is_true) && !step.eliminations().iter().any(is_true);
            tally.steps += 1;
        });
        tally.stuck += usize::from(rating.is_ok_and(|it| it.status() == Status::Stuck));
        if !is_sound {
            println!("fault in {}", puzzle.grid());
            tally.faults += 1;
        }
    }
    tally
}
