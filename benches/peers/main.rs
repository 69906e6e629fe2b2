//! Times `nonetto` beside other solvers, whole process against whole process, and checks every answer.
//!
//! `docs/performance.md` has the method; `cargo bench --bench peers -- --help` has the flags.

mod check;
mod contestant;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use check::Expected;
use clap::Parser;
use contestant::Contestant;

/// Times nonetto and its peers in turn on files of one-line 9×9 puzzles.
#[derive(Parser)]
struct Args {
    /// Files with 81 characters on each line
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// A peer, as NAME=COMMAND. In the command, {in} is the puzzle file and {out} the file for its
    /// answers; without {out} they are read from standard output. One line for each puzzle
    #[arg(long = "peer", value_name = "NAME=COMMAND", value_parser = Contestant::parse)]
    peers: Vec<Contestant>,

    /// Count all solutions, instead of proving uniqueness
    #[arg(long)]
    count: bool,

    /// The flags of nonetto
    #[arg(long, default_value = "--threads 1", allow_hyphen_values = true)]
    flags: String,

    /// How many times each contestant runs; the median counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,

    /// Repeat each file until a run of nonetto lasts about this many seconds
    #[arg(long, default_value_t = 1.0)]
    seconds: f64,

    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args = Args::parse();
    let ours = Contestant::nonetto(if args.count { "count" } else { "solve" }, &args.flags);
    let contestants: Vec<_> = std::iter::once(&ours).chain(&args.peers).collect();
    let names: Vec<_> = contestants.iter().map(|it| it.name.as_str()).collect();
    println!("| µs a puzzle | {} | Lead over the fastest peer |", names.join(" | "));
    println!("{}|", "|---".repeat(names.len() + 2));
    for file in &args.files {
        let times =
            race(file, &contestants, &args).map_err(|it| format!("{}: {it}", file.display()))?;
        let lead = times[1..].iter().map(|peer| peer / times[0]).min_by(f64::total_cmp);
        println!(
            "| {} | {} | {} |",
            file.file_stem().unwrap_or_default().display(),
            times.iter().map(|time| format!("{time:.2}")).collect::<Vec<_>>().join(" | "),
            lead.map_or("–".into(), |lead| format!("{lead:.1}×")),
        );
    }
    Ok(())
}

/// Each contestant's median time, in microseconds a puzzle. The first is nonetto.
fn race(file: &Path, contestants: &[&Contestant], args: &Args) -> Result<Vec<f64>, Box<dyn Error>> {
    let expected = Expected::of(&fs::read_to_string(file)?, args.count)?;
    let scratch = tempfile::tempdir()?;
    let (input, output) = (scratch.path().join("puzzles.txt"), scratch.path().join("answers.txt"));
    let mut copies = 1;
    // The first estimate is mostly start-up time, so it is refined once.
    for _ in 0..2 {
        fs::write(&input, expected.puzzle_lines().repeat(copies))?;
        let seconds = contestants[0].run(&input, &output)?;
        copies = (copies as f64 * args.seconds / seconds).ceil().max(1.0) as usize;
    }
    fs::write(&input, expected.puzzle_lines().repeat(copies))?;

    let mut times = vec![Vec::new(); contestants.len()];
    for _ in 0..args.rounds {
        for (index, contestant) in contestants.iter().enumerate() {
            times[index].push(contestant.run(&input, &output)?);
            let answers = fs::read_to_string(&output)?;
            expected
                .check(&answers, copies, index == 0)
                .map_err(|it| format!("{}: {it}", contestant.name))?;
        }
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2] * 1e6 / (copies * expected.len()) as f64
    };
    Ok(times.into_iter().map(median).collect())
}
