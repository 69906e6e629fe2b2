//! `nonetto generate`.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use nonetto::record::{self, Table};
use nonetto::{
    FileFormat, Generator, Labels, Limit, Mask, SeriesItem, Shape, Stopped, Symbols, Targets,
    Variant,
};

use super::Engine;
use crate::cli::console::{Console, Diagnostic, Failure, Outcome};
use crate::cli::input::Input;
use crate::cli::printing::{LayoutArgs, Manuscript};
use crate::cli::progress::Progress;
use crate::cli::results::{Format, Results, Tags};
use crate::cli::targets::TargetArgs;
use crate::cli::{MAYBE_NOT_MINIMAL, chosen_seed, values};

/// Make puzzles with exactly one solution: minimal ones, unless a target needs more clues
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nonetto generate --count 100 --seed 7 --format json
  nonetto generate --variant killer,diagonal --level medium
  nonetto generate --pattern heart.txt --count 10
  nonetto generate --position-for swordfish | nonetto hint
  nonetto generate --count 200 --level hard --require x-wing --symmetry rotate-180 \\
      --output book.pdf --answers")]
#[group(skip)]
pub(super) struct Args {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The series of puzzles [default: a random one, reported on standard error]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Start after the first N puzzles of the series
    #[arg(long, value_name = "N", default_value_t = 0)]
    skip: u64,

    /// The variant rules that each puzzle has
    #[arg(
        long,
        value_name = "ID,ID,…",
        value_delimiter = ',',
        value_parser = values::one_of(Variant::ALL, Variant::name),
        conflicts_with_all = ["shape", "symbols"]
    )]
    variant: Vec<Variant>,

    /// The number of rows, up to 121 and not prime; for variants 4 to 16, and prime in a jigsaw [default: as the box, the symbols or the pattern say, or 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// A box's rows and columns [default: as near to square as can be]
    #[arg(long = "box", value_name = "RxC", value_parser = values::box_shape)]
    shape: Option<Shape>,

    /// The symbols, in order [default: 1-9, then A-Z and on]
    #[arg(long, allow_hyphen_values = true)]
    symbols: Option<Symbols>,

    /// How to write the puzzles; JSON and CSV add the solution and, up to 25×25, the rating
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// Also print the puzzles to this .pdf, .svg or .png file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Put the clues exactly where this has no blank: a character for each cell, with `.` or `0` for a blank; or a file of that
    #[arg(long, value_name = "MASK", allow_hyphen_values = true, help_heading = "Targets")]
    pattern: Option<String>,

    /// Make positions, with pencil marks, whose next step is this technique
    #[arg(long, value_name = "ID", conflicts_with = "output", help_heading = "Targets")]
    position_for: Option<String>,

    #[command(flatten)]
    targets: TargetArgs,

    #[command(flatten)]
    layout: LayoutArgs,
}

pub(super) fn run(args: &Args, engine: Engine, console: &mut Console) -> Result<(), Failure> {
    let mask = args.pattern.as_deref().map(read_mask).transpose()?;
    let generator = args.generator(mask.as_ref())?;
    let targets = mask.into_iter().fold(Targets::new(), Targets::pattern);
    let targets = args.position_for.iter().map(|id| id.trim()).fold(targets, Targets::position_for);
    let (shape, rater) = (generator.shape(), engine.rater(&args.targets.order, Limit::none())?);
    let generator =
        args.targets.aim(generator.solver(engine.solver.clone()), targets, || Ok(rater.clone()))?;
    let end = (args.skip.checked_add(args.count))
        .ok_or_else(|| Diagnostic::new("--skip and --count together must be below 2⁶⁴"))?;
    let mut manuscript = args.manuscript(shape)?;
    let seed = chosen_seed(args.seed, console);
    console.outlives_its_reader = manuscript.is_some();
    let states_its_box =
        args.format == Format::Json || !args.variant.is_empty() || args.position_for.is_some();
    if !states_its_box && !shape.is_detected() {
        let (height, width) = (shape.box_height(), shape.box_width());
        console.note(format_args!("to read these puzzles back, use --box {height}x{width}"));
    }
    if generator.searches() && !engine.is_logging {
        console.progress = Progress::searching(args.count);
    }
    let mut series = generator.series(seed).limited(args.targets.limit(&generator));
    if args.format != Format::Text || manuscript.is_some() && args.layout.shows_levels() {
        series = series.rated(rater);
    }
    let results = Results::new(args.format, Table::generated(&series));
    console.write_all(results.header().as_bytes())?;

    let mut written = 0;
    let outcome = series.stream(args.skip..end, |items| {
        let count = items.len();
        written += count as u64;
        console.write_or_exit(|console| {
            items
                .into_iter()
                .try_for_each(|item| write(item, &results, manuscript.as_mut(), console))
        });
        console.progress.advance(count, Some((written, args.count)));
        Ok::<_, Stopped>(())
    });
    if outcome.is_err() {
        // A second run would replace the book, so it must make the whole of it.
        let done = if manuscript.is_some() { 0 } else { written };
        let (skip, left) = (args.skip + done, args.count - done);
        console.worsen(Outcome::Negative);
        console.note(format_args!(
            "time ran out with {written} of {} puzzles found; to go on, use --seed {seed} \
             --skip {skip} --count {left} and a longer --timeout",
            args.count
        ));
        if args.pattern.is_some() && written == 0 {
            console
                .note("the pattern may have no such puzzle; one with more clues is easier to fill");
        }
    }
    let Some((manuscript, name)) = manuscript.zip(args.output.as_deref()) else { return Ok(()) };
    if written == 0 {
        console.note(format_args!("{} was not written", name.display()));
        return Ok(());
    } else if written < args.count {
        console.note(format_args!("{} has only the puzzles that were found", name.display()));
    }
    manuscript.publish(console)
}

fn write(
    item: SeriesItem,
    results: &Results,
    manuscript: Option<&mut Manuscript>,
    console: &mut Console,
) -> io::Result<()> {
    let (grid, index) = (item.generated.puzzle.grid(), item.index);
    match results {
        Results::Text => write_text(&item, console)?,
        _ => results.write(
            record::Generated::new(&item),
            Tags { grid: Some(grid), ..Tags::default() },
            console,
        )?,
    }
    if item.generated.has_undecided_clues {
        console.note(format_args!("index {index}: {MAYBE_NOT_MINIMAL}"));
    }
    if let Some(manuscript) = manuscript {
        let added = manuscript.add(0, format_args!("index {index}"), item.into(), console);
        // The book has admitted the size, but not each variant's own drawing.
        if let Err(error) = added {
            console.worsen(Outcome::Failed);
            console.note(format_args!("index {index}: {error}"));
        }
    }
    Ok(())
}

/// A position is one line for a program, and a grid of pencil marks for a person.
fn write_text(item: &SeriesItem, console: &mut Console) -> io::Result<()> {
    let puzzle = &item.generated.puzzle;
    let Some(line) = item.position_line() else { return puzzle.grid().write_line(console) };
    if io::stdout().is_terminal()
        && let Ok(marks) = FileFormat::PencilMarks.write(puzzle, &Labels::default())
    {
        return writeln!(console, "{}{line}\n", marks.text);
    }
    writeln!(console, "{line}")
}

/// The argument itself, or the file or standard input that it names.
fn read_mask(argument: &str) -> Result<Mask, Diagnostic> {
    /// Many times what the largest pattern takes with its frame.
    const MOST_BYTES: u64 = 1 << 16;
    let refuse = |cause: String| Diagnostic::new(format_args!("--pattern: {cause}"));
    let path = Path::new(argument);
    // The name of a missing file may have just as many characters as a small grid has cells.
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let is_name = argument.contains('/') || ["txt", "sdk", "ss", "pat"].contains(&extension);
    if argument != "-" && !is_name && !path.is_file() {
        return argument.parse().map_err(|error| refuse(format!("{error}; nor is it a file")));
    }
    let (input, mut text) = (Input::open(path)?, String::new());
    let name = input.name;
    let read = input.bytes.take(MOST_BYTES + 1).read_to_string(&mut text);
    if read.map_err(|error| refuse(format!("{name}: {error}")))? as u64 > MOST_BYTES {
        return Err(refuse(format!("{name} is too long for a pattern")));
    }
    text.parse().map_err(|error| refuse(format!("{name}: {error}")))
}

impl Args {
    fn generator(&self, mask: Option<&Mask>) -> Result<Generator, Diagnostic> {
        if !self.variant.is_empty() {
            let size = self.size.or(mask.map(Mask::size)).unwrap_or(Shape::CLASSIC.size());
            return Generator::with_variants(size, &self.variant).map_err(Diagnostic::new);
        }
        let mut symbols = self.symbols.iter().cloned();
        let generator = symbols.try_fold(Generator::new(self.shape(mask)?), Generator::symbols);
        generator.map_err(|error| Diagnostic::new(format_args!("--symbols: {error}")))
    }

    fn shape(&self, mask: Option<&Mask>) -> Result<Shape, Diagnostic> {
        let count = self.symbols.as_ref().map(|symbols| symbols.as_slice().len());
        let of_size = |flag, size| Shape::of_size(size).map_err(|error| format!("{flag}: {error}"));
        let shape = match (self.shape, self.size, count) {
            (Some(shape), Some(size), _) if shape.size() != size => {
                Err(format!("--size is {size}, but --box makes it {}", shape.size()))
            }
            (Some(shape), ..) => Ok(shape),
            (_, Some(size), _) => of_size("--size", size),
            (.., Some(count)) => of_size("--symbols", count),
            _ => mask.map_or(Ok(Shape::CLASSIC), |mask| of_size("--pattern", mask.size())),
        };
        shape.map_err(Diagnostic::new)
    }

    /// Whatever would keep the book from being printed is refused before any search.
    fn manuscript(&self, shape: Shape) -> Result<Option<Manuscript>, Diagnostic> {
        let Some(output) = &self.output else {
            return match self.layout.is_given() {
                true => Err(Diagnostic::new("the layout flags need --output FILE")),
                false => Ok(None),
            };
        };
        let inputs = self.pattern.iter().map(Path::new).chain(self.targets.order.config());
        let manuscript = self.layout.start(output, inputs)?;
        let symbols = self.symbols.clone().unwrap_or(Symbols::standard(shape));
        manuscript.book.admits(shape, &symbols, self.count)?;
        Ok(Some(manuscript))
    }
}
