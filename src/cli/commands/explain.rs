//! `nonetto explain`.

use std::io::{self, Write};

use super::Engine;
use super::hint::{DrawArgs, write_status};
use crate::cli::console::{Console, Diagnostic, Failure, Outcome};
use crate::cli::order::OrderArgs;
use crate::cli::records::{InputArgs, Job, Origin, TimeoutArg};
use crate::cli::results::{Format, Results, invalid_json, json_ending};
use crate::grid::{Puzzle, TooLarge};
use crate::rate::{Explanation, Rater, Status};
use crate::render::html;
use crate::render::terminal::{self, Ink};

/// Print every step from each position to the end
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  nonetto explain --format html examples/sample.txt > steps.html"
)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// How to write the steps
    #[arg(long, value_enum, default_value_t)]
    format: Layout,

    #[command(flatten)]
    limit: TimeoutArg,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    draw: DrawArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Layout {
    /// A line for each step
    #[default]
    Text,
    /// A trace on each line, which `nonetto verify` checks
    Json,
    /// One web page that steps through all the puzzles
    Html,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let rater = engine.rater(&args.order, args.limit.timeout)?;
    let results =
        Results::new(if args.format == Layout::Text { Format::Text } else { Format::Json }, []);
    let job = Explain { rater, results, layout: args.format, ink: args.draw.ink() };
    Ok(args.input.run(&job, engine.threads, console)?)
}

struct Explain {
    rater: Rater,
    results: Results,
    layout: Layout,
    /// `None` if nothing is drawn.
    ink: Option<Ink>,
}

impl Explain {
    fn text(&self, explanation: &Explanation) -> String {
        let (mut grid, mut text) = (explanation.start().clone(), String::new());
        for (number, step) in (1..).zip(explanation.steps()) {
            text += &format!("{number}. {}\n", step.text(explanation.symbols()));
            if let Some(ink) = self.ink {
                if !step.is_single() {
                    text += &(terminal::draw(step, &grid, ink) + "\n");
                }
                step.apply(&mut grid);
            }
        }
        text
    }
}

impl Job for Explain {
    /// With its text, which is made on the worker's thread.
    type Answer = Result<(Explanation, String), TooLarge>;

    fn results(&self) -> &Results {
        &self.results
    }

    fn frame(&self) -> [String; 2] {
        [html::OPENING, html::CLOSING]
            .map(|it| if self.layout == Layout::Html { it } else { "" }.to_owned())
    }

    fn is_multiline(&self) -> bool {
        true
    }

    fn answer(&self, puzzle: &Puzzle) -> Self::Answer {
        let explanation = self.rater.explain(puzzle)?;
        let text = match self.layout {
            Layout::Text => self.text(&explanation),
            Layout::Json => explanation.to_json(),
            Layout::Html => html::puzzle(&explanation),
        };
        Ok((explanation, text))
    }

    fn write(
        &self,
        _: &Puzzle,
        answer: Self::Answer,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        let (explanation, text) = match answer {
            Ok(answer) => answer,
            Err(error) => {
                return self.refuse(&origin.fault(error), origin, console);
            }
        };
        if explanation.status() != Status::Solved {
            console.worsen(Outcome::Negative);
        }
        match (self.layout, explanation.solution()) {
            (Layout::Html, _) => console.write_all(text.as_bytes()),
            (Layout::Json, _) => write!(
                console,
                "{}{}",
                text.strip_suffix('}').unwrap_or(&text),
                json_ending(origin.tags)
            ),
            (Layout::Text, Some(solution)) => writeln!(console, "{text}solved: {solution}"),
            (Layout::Text, None) => {
                console.write_all(text.as_bytes())?;
                write_status(
                    explanation.status(),
                    explanation.mistakes(),
                    explanation.symbols(),
                    console,
                )
            }
        }
    }

    fn write_invalid(
        &self,
        diagnostic: &Diagnostic,
        origin: Origin,
        console: &mut Console,
    ) -> io::Result<()> {
        match self.layout {
            Layout::Html => {
                console.write_all(html::data(&invalid_json(diagnostic).to_string()).as_bytes())
            }
            _ => self.results.write_invalid(diagnostic, origin.tags, console),
        }
    }
}
