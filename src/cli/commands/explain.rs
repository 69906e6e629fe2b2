//! `nonetto explain`.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use super::Engine;
use super::hint::{DrawArgs, write_status};
use crate::cli::console::{Console, Diagnostic, Failure, Outcome};
use crate::cli::order::OrderArgs;
use crate::cli::records::{self, Format, Job, Origin, RecordArgs};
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
    records: RecordArgs<Layout>,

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

impl From<Layout> for Format {
    fn from(layout: Layout) -> Self {
        if layout == Layout::Text { Self::Text } else { Self::Json }
    }
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let rater = engine.rater(&args.order, args.records.timeout)?;
    let job = Explain {
        rater,
        layout: args.records.format,
        ink: args.draw.ink(),
        has_page: false.into(),
    };
    args.records.run(&job, engine.threads, console);
    if job.has_page.into_inner() {
        console.write_all(html::CLOSING.as_bytes())?;
    }
    Ok(())
}

struct Explain {
    rater: Rater,
    layout: Layout,
    /// `None` if nothing is drawn.
    ink: Option<Ink>,
    has_page: AtomicBool,
}

impl Explain {
    /// The page starts with its first record, so that an input that cannot be opened makes none.
    fn add_to_page(&self, element: &str, console: &mut Console) -> io::Result<()> {
        if !self.has_page.swap(true, Ordering::Relaxed) {
            console.write_all(html::OPENING.as_bytes())?;
        }
        console.write_all(element.as_bytes())
    }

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
                return self.write_invalid(&origin.fault(error), self.layout.into(), console);
            }
        };
        if explanation.status() != Status::Solved {
            console.worsen(Outcome::Negative);
        }
        match (self.layout, explanation.solution()) {
            (Layout::Html, _) => self.add_to_page(&text, console),
            (Layout::Json, _) => writeln!(console, "{text}"),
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
        format: Format,
        console: &mut Console,
    ) -> io::Result<()> {
        if self.layout != Layout::Html {
            return records::write_invalid(diagnostic, format, console);
        }
        self.add_to_page(&html::data(&records::invalid_json(diagnostic).to_string()), console)?;
        console.error(diagnostic);
        Ok(())
    }
}
