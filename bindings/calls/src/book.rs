//! Puzzles as pages for print.

use nonetto::batch;
use nonetto::book::{Book, BookError, Design, Entry};

use crate::arguments::{self, whole};
use crate::{Call, Failure, Json, Kind, list, quoted};

impl From<BookError> for Failure {
    fn from(error: BookError) -> Self {
        let is_size = matches!(error, BookError::GridTooLarge(_));
        Self::new(if is_size { Kind::Unsupported } else { Kind::Argument }, error)
    }
}

impl Call {
    pub fn pdf(&mut self) -> Result<Vec<u8>, Failure> {
        Ok(self.book()?.to_pdf()?)
    }

    /// A list with each page's SVG.
    pub fn sheets(&mut self) -> Result<Json, Failure> {
        let book = self.book()?;
        let pages = book.to_svg()?.map(|page| self.limit.check().map(|()| quoted(page)));
        Ok(list(&pages.collect::<Result<Vec<_>, _>>()?))
    }

    fn book(&mut self) -> Result<Book, Failure> {
        let (mut book, solver, rater) = (Book::new(self.design()?)?, self.solver()?, self.rater()?);
        let (rater, inputs) =
            (self.arguments.flag("levels", true)?.then_some(rater), self.puzzles()?);
        self.arguments.finish()?;
        for input in &inputs {
            let grid = input.puzzle.grid();
            book.admits(grid.shape(), grid.symbols(), inputs.len() as u64)?;
            if !input.puzzle.is_fresh() {
                self.note("only the givens are printed, not entries or pencil marks");
            }
        }
        let (limit, mut index) = (self.limit.clone(), 0);
        let examine = |givens| Entry::examine(givens, &solver, rater.as_ref(), &limit);
        let work =
            |chunk: Vec<_>, _: &dyn Fn(_)| chunk.into_iter().map(examine).collect::<Vec<_>>();
        let givens = batch::chunks_of(inputs.iter().map(|input| input.puzzle.givens()));
        batch::run_in_order(solver.thread_count(), givens, work, |entries| {
            limit.check()?;
            for entry in entries {
                entry.lack().inspect(|lack| self.note(format!("puzzles[{index}]: {lack}")));
                let within = |error| Failure::from(error).within(format_args!("puzzles[{index}]"));
                book.add(entry).map_err(within)?;
                index += 1;
            }
            Ok::<_, Failure>(())
        })?;
        book.breaches()?.iter().for_each(|breach| self.note(breach.to_string()));
        Ok(book)
    }

    fn design(&mut self) -> Result<Design, Failure> {
        let (given, mut design) = (&mut self.arguments, Design::default());
        design.paper = given.take("paper", arguments::parsed)?.unwrap_or(design.paper);
        design.margin = given.take("margin", arguments::parsed)?;
        design.gutter = given.take("gutter", arguments::parsed)?;
        design.is_large_print = given.flag("large_print", false)?;
        design.per_page = given.take("per_page", whole(1..=6))?.map(|count| count as usize);
        design.title = given.take("title", arguments::text)?;
        design.has_title_page = given.flag("title_page", false)?;
        design.has_answers = given.flag("answers", false)?;
        design.has_page_numbers = given.flag("page_numbers", true)?;
        let first = given.take("first_number", whole(0..=u64::MAX))?.or(design.first_number);
        design.first_number = if given.flag("numbers", true)? { first } else { None };
        Ok(design)
    }
}
