//! `nonetto verify`.

use std::convert::Infallible;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::Engine;
use crate::batch;
use crate::cli::console::{Console, Diagnostic, Failure, Outcome};
use crate::cli::input::Input;
use crate::cli::records::TimeoutArg;
use crate::cli::results::{PlainFormat, invalid_json};
use crate::deduction::{Rejection, Verified, verify_by};
use crate::formats::{JsonRecords, counted};
use crate::solve::{Deadline, TimedOut};

/// Check the traces of `explain --format json`, step by step, without the techniques' code
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nonetto explain --format json examples/sample.txt | nonetto verify"
)]
pub(super) struct Args {
    /// Files of traces, or `-` for standard input
    #[arg(value_name = "INPUT", default_value = "-")]
    inputs: Vec<PathBuf>,

    /// How to write the results
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,

    #[command(flatten)]
    limit: TimeoutArg,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    for path in &args.inputs {
        if let Err(fault) = verify_input(path, args, &engine, console) {
            console.error(&fault);
        }
    }
    Ok(())
}

fn verify_input(
    path: &Path,
    args: &Args,
    engine: &Engine,
    console: &mut Console,
) -> Result<(), Diagnostic> {
    let Input { name, bytes, .. } = Input::open(path)?;
    let (mut records, mut fault, mut is_empty) = (JsonRecords::new(bytes), None, true);
    // A trace is work enough for a chunk, and so none waits for the next to arrive.
    let take = |_| records.next()?.map_err(|error| fault = Some(error)).ok();
    let work = |(line, text): (usize, String), _: &dyn Fn(_)| {
        let deadline = Deadline::after(args.limit.timeout);
        let verdict = verify_by(&text, deadline);
        (line, if verdict.is_ok() { Ok(verdict) } else { deadline.check().map(|()| verdict) })
    };
    let Ok(()) = batch::run_in_order(engine.threads, take, work, |(line, verdict)| {
        is_empty = false;
        console.write_or_exit(|console| write(verdict, (&name, line), args.format, console));
        Ok::<_, Infallible>(())
    });
    match fault {
        Some(error) => Err(Diagnostic::reading(&name, &error)),
        None if is_empty => Err(Diagnostic::new(format_args!("{name}: there is no trace in it"))),
        None => Ok(()),
    }
}

fn write(
    verdict: Result<Result<Verified, Rejection>, TimedOut>,
    (source, line): (&str, usize),
    format: PlainFormat,
    console: &mut Console,
) -> io::Result<()> {
    let (text, object) = match &verdict {
        Ok(Err(rejection @ Rejection::Malformed(_))) => {
            let diagnostic = Diagnostic::new(format_args!("{source}:{line}: {rejection}"));
            console.error(&diagnostic);
            ("invalid".to_owned(), invalid_json(&diagnostic))
        }
        Ok(Ok(Verified { start, steps, foreign_steps, is_solved })) => {
            let end = if *is_solved { "to the solution" } else { "which do not reach a solution" };
            let puzzle = start.grid().to_string();
            let object = json!({ "puzzle": puzzle, "status": "verified", "steps": steps, "foreign_steps": foreign_steps, "solved": is_solved });
            let foreign = if *foreign_steps > 0 {
                format!(" ({foreign_steps} by techniques that are not built in)")
            } else {
                String::new()
            };
            (format!("verified: {}{foreign}, {end}", counted(*steps, "step")), object)
        }
        Ok(Err(rejection)) => {
            let (step, technique) = match rejection {
                Rejection::Step { number, technique, .. } => (Some(number), Some(technique)),
                _ => (None, None),
            };
            let error = rejection.to_string();
            let object = json!({ "status": "rejected", "step": step, "technique": technique, "error": error });
            (format!("rejected: {error}"), object)
        }
        Err(TimedOut) => ("timed out".to_owned(), json!({ "status": "timed-out" })),
    };
    if !matches!(verdict, Ok(Ok(_))) {
        console.worsen(Outcome::Negative);
    }
    match format {
        PlainFormat::Text => writeln!(console, "{text}"),
        PlainFormat::Json => writeln!(console, "{object}"),
    }
}
