//! The `nonetto` command: one file for each subcommand.

mod analyze;
mod book;
mod canon;
mod completions;
mod convert;
mod count;
mod explain;
mod generate;
mod hint;
mod minimize;
mod neighbors;
mod print;
mod rate;
mod rules;
mod shuffle;
mod solve;
mod techniques;
mod verify;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::builder::TypedValueParser;
use clap::{Parser, Subcommand};
use nonetto::{Backend, Limit, LimitedSolver, Rater, Registry, RuleRegistry, Setter, Solver};

use super::console::{Console, Diagnostic, Failure};
use super::order::OrderArgs;
use super::progress::Progress;
use super::{logging, values};

/// Solves, generates and rates Sudoku puzzles of any size.
#[derive(Parser)]
#[command(
    name = "nonetto",
    version,
    after_help = "\
Example:
  nonetto generate --count 5 | nonetto rate

Exit status: 0 done; 1 a negative answer (no solution, several, stuck, timed out, a trace
that fails, an order not filled); 2 bad input or usage."
)]
struct Args {
    #[command(subcommand)]
    command: Command,

    /// The instruction set for 9×9 grids [default: the fastest that the CPU has]
    #[arg(long, global = true, value_name = "SET", value_parser = values::one_of(Backend::ALL, Backend::name), display_order = 100)]
    simd: Option<Backend>,

    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = threads_parser(), display_order = 100)]
    threads: Option<NonZeroUsize>,

    /// Log the work to standard error; RUST_LOG, if set, chooses the events
    #[arg(long, global = true, display_order = 100)]
    trace: bool,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Count(count::Args),
    Rate(rate::Args),
    Hint(hint::Args),
    Explain(explain::Args),
    Verify(verify::Args),
    Generate(generate::Args),
    Analyze(analyze::Args),
    Minimize(minimize::Args),
    Neighbors(neighbors::Args),
    Print(print::Args),
    Book(book::Args),
    Convert(convert::Args),
    Canon(canon::Args),
    Shuffle(shuffle::Args),
    Techniques(techniques::Args),
    Rules(rules::Args),
    Completions(completions::Args),
}

/// What the global flags settle.
pub(super) struct Engine {
    registry: Registry,
    pub(super) rules: RuleRegistry,
    pub(super) solver: Solver,
    pub(super) threads: NonZeroUsize,
    is_logging: bool,
}

impl Engine {
    fn rater(&self, order: &OrderArgs, limit: Limit) -> Result<Rater, Diagnostic> {
        Ok(Rater::new(order.load(&self.registry)?).solver(self.solver.clone()).limited(limit))
    }

    fn setter(&self, limit: Limit) -> Setter {
        Setter::new().solver(self.solver.clone()).limited(limit)
    }

    /// For the work on one chunk of a stream, whose threads are already running.
    fn chunk_solver(&self, limit: Limit) -> LimitedSolver {
        self.solver.clone().threads(NonZeroUsize::MIN).limited(limit)
    }
}

pub(super) fn run(arguments: Vec<OsString>, registry: Registry, rules: RuleRegistry) -> ExitCode {
    let args = Args::parse_from(arguments);
    Console::run(|console| dispatch(args, registry, rules, console))
}

fn dispatch(
    args: Args,
    registry: Registry,
    rules: RuleRegistry,
    console: &mut Console,
) -> Result<(), Failure> {
    let solver =
        args.simd.map_or(Ok(Solver::new()), Solver::with_backend).map_err(Diagnostic::new)?;
    let targets: &[_] = match args.command {
        Command::Rate(_) | Command::Hint(_) | Command::Explain(_) => &[logging::RATE],
        _ => &[logging::SOLVE, logging::GENERATE],
    };
    let is_logging = logging::start(args.trace, targets, console);
    // Events of several threads would be interleaved, and would tear a progress bar.
    let threads = if is_logging {
        NonZeroUsize::MIN
    } else {
        args.threads.unwrap_or_else(|| solver.thread_count())
    };
    if !is_logging {
        console.progress = Progress::on_terminal();
    }
    let engine = Engine { registry, rules, solver: solver.threads(threads), threads, is_logging };
    match args.command {
        Command::Solve(args) => solve::run(&args, engine, console),
        Command::Count(args) => count::run(&args, engine, console),
        Command::Rate(args) => rate::run(&args, engine, console),
        Command::Hint(args) => hint::run(&args, engine, console),
        Command::Explain(args) => explain::run(&args, engine, console),
        Command::Verify(args) => verify::run(&args, engine, console),
        Command::Generate(args) => generate::run(&args, engine, console),
        Command::Analyze(args) => analyze::run(&args, engine, console),
        Command::Minimize(args) => minimize::run(&args, engine, console),
        Command::Neighbors(args) => neighbors::run(&args, engine, console),
        Command::Print(args) => print::run(&args, engine, console),
        Command::Book(args) => book::run(&args, engine, console),
        Command::Convert(args) => convert::run(&args, engine, console),
        Command::Canon(args) => canon::run(&args, engine, console),
        Command::Shuffle(args) => shuffle::run(&args, engine, console),
        Command::Techniques(args) => techniques::run(&args, &engine.registry, console),
        Command::Rules(args) => rules::run(&args, &engine.rules, console),
        Command::Completions(args) => completions::run(&args, console),
    }
}

/// Each thread holds its share of a batch, so their number is bounded.
fn threads_parser() -> impl TypedValueParser<Value = NonZeroUsize> {
    clap::value_parser!(u16)
        .range(1..=1024)
        .try_map(|count| NonZeroUsize::try_from(usize::from(count)))
}
