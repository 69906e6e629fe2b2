//! Detection: sends each line to the format that it belongs to.

use std::io::Read;

use super::{Mode, Reader};
use crate::formats::lines::Line;
use crate::formats::opensudoku::{self, Document};
use crate::formats::record::{Labels, Record};
use crate::formats::rows::{self, Row};
use crate::formats::table::Table;
use crate::formats::{
    FileFormat, ReadError, assignment, hodoku, json, json_records, one_line, prose, simple_sudoku,
};
use crate::grid::Puzzle;

/// The most lines that one record of a table may take.
const MAX_RECORD_LINES: usize = 100;

impl<R: Read> Reader<R> {
    #[inline(never)]
    pub(super) fn read_line(&mut self) {
        let outcome = self.lines.current().and_then(|line| self.dispatch(line));
        self.collect_grids();
        outcome.unwrap_or_else(|error| self.refuse(error));
    }

    /// An error here is the stream's. Those of a record go into `ready`.
    fn dispatch(&mut self, mut line: Line) -> Result<(), ReadError> {
        if matches!(self.mode, Mode::BeforeText) && !line.text.is_empty() {
            self.mode = Mode::Lines;
            // Among tabs, a lone number is a spreadsheet's row.
            if assignment::is_size_line(&line.text) && line.whole.matches('\t').count() < 3
                || self.hints.format == Some(FileFormat::Assignment)
            {
                return self.read_assignment(&line);
            }
        }
        if !matches!(self.mode, Mode::Xml(_)) {
            line.tidy();
        }
        let is_markup = |it: char| !self.hints.is_symbol(it);
        if opensudoku::is_start(&line.text) && !matches!(self.mode, Mode::Xml(_)) {
            self.close();
            self.mode = Mode::Xml(Document::default());
            return self.dispatch(line);
        } else if let Mode::Xml(document) = &mut self.mode {
            document.add_line(&line, &mut self.ready);
            if document.is_over() {
                self.mode = Mode::Lines;
            }
        } else if prose::is_comment(&line.text, &self.hints)
            && !matches!(&self.mode, Mode::Table(table) if table.fits(&line.text))
        {
            self.read_comment(&line.text);
        } else if json::is_start(&line.text) && is_markup('{') {
            let text = json_records::read_rest(&line, &mut self.lines)?;
            self.close();
            self.ready.extend(json::read(&text, &line, &self.hints));
        } else if hodoku::is_library_line(&line.text) && is_markup(':') {
            self.emit(Record::new(line.number, hodoku::read(&line)));
        } else if let Some(table) = Table::from_header(&line.whole)
            && one_line::find(&line, &self.hints).is_none()
        {
            self.close();
            self.mode = Mode::Table(table);
        } else if !self.read_table_row(&mut line)? {
            self.read_cells(line);
        }
        Ok(())
    }

    /// A number opens the assignment's format if a line of about as many symbols follows it.
    fn read_assignment(&mut self, size: &Line) -> Result<(), ReadError> {
        let is_other = |next: Line| {
            let length = next.text.chars().filter(|it| !it.is_whitespace()).count();
            let is_puzzle = length >= 81
                && one_line::find(&next, &self.hints).is_some_and(|it| it.puzzle.is_ok());
            is_puzzle || length.abs_diff(size.text.parse().unwrap_or(0)) > 2
        };
        if self.hints.format != Some(FileFormat::Assignment)
            && self.lines.peek_text()?.is_some_and(is_other)
        {
            self.emit(Record::failed(size.error(0, "expected a puzzle, but found a number")));
        } else {
            let grid = assignment::read_after(size, &mut self.lines, Some(&self.hints));
            self.emit(Record::new(size.number, grid.map(Puzzle::from)));
            self.mode = Mode::Ended;
        }
        Ok(())
    }

    /// The headers `#D` and `#C` of an `.sdk` label the grid after them.
    fn read_comment(&mut self, text: &str) {
        self.rows.add_blank_line(&self.hints);
        if let Some(tag @ ("#D" | "#C")) = text.get(..2) {
            self.rows.close(&self.hints);
            let Labels { id, comment } = &mut self.rows.labels;
            let label = if tag == "#D" { id } else { comment };
            // A title gives way to `#D`, and several `#C` lines make one comment.
            let earlier =
                label.take().filter(|it| tag == "#C" && it.len() < 4096).unwrap_or_default();
            *label = Labels::new(&format!("{earlier} {}", text[2..].trim()), "").id;
        }
    }

    /// Whether the line was one of the table's.
    fn read_table_row(&mut self, line: &mut Line) -> Result<bool, ReadError> {
        let Mode::Table(table) = &self.mode else { return Ok(false) };
        // A grid's row ends the table, whose header may even have been a title.
        let is_short = line.text.len() < 81 && !table.is_blank(&line.text);
        if is_short
            && Row::new(Line::new(line.number, line.whole.clone()), &self.hints)
                .is_whole(&self.hints)
        {
            self.mode = Mode::Lines;
            return Ok(false);
        }
        for _ in 1..MAX_RECORD_LINES {
            if !table.is_unfinished(&line.whole) {
                break;
            }
            let Some(next) = self.lines.peek_text()?.filter(|it| !table.starts_record(&it.whole))
            else {
                break;
            };
            self.lines.next_text()?;
            line.whole = format!("{}\n{}", line.whole, next.whole);
        }
        if table.is_blank(&line.text) && !line.text.is_empty() {
            return Ok(true);
        }
        let record = table.read(line, &self.hints).filter(|_| !line.text.is_empty());
        Ok(record.map(|record| self.emit(record)).is_some())
    }

    /// A line that is a puzzle, a row, a move, a rule or a title.
    fn read_cells(&mut self, line: Line) {
        let hints = &self.hints;
        if let Some(grid) = one_line::read_spaced(&line.whole)
            .filter(|_| hints.symbols.is_none() && !hints.wants_rows())
        {
            return self.emit(Record::new(line.number, Ok(grid.into())));
        } else if simple_sudoku::is_move(&line.text) && self.read_move(&line) {
            return;
        }
        let hints = &self.hints;
        // A small puzzle's cells alone may be a row, so the gatherer decides.
        let has_rows = hints.format != Some(FileFormat::Line);
        let may_be_row = has_rows && one_line::SMALL_PUZZLES.contains(&line.text.chars().count());
        if let Some(record) = (!may_be_row).then(|| one_line::find(&line, hints)).flatten() {
            return self.emit(record);
        }
        let is_rule = rows::is_rule(&line.text, hints);
        let row = Row::new(line, hints);
        if let Some(puzzle) = row.whole_puzzle(hints) {
            self.emit(Record::new(self.lines.number(), puzzle));
        } else if has_rows
            && (row.doubtful_blank().is_some() || !is_rule && row.is_plausible(hints))
        {
            self.rows.add_row(row, hints);
        } else if is_rule {
            self.rows.add_rule(hints);
        } else {
            self.read_prose(&row.into_line());
        }
    }

    fn read_prose(&mut self, line: &Line) {
        if line.text.chars().all(|it| ",;\"[]".contains(it) || it.is_whitespace()) {
            self.rows.add_blank_line(&self.hints);
        } else if line.text == "." {
            self.emit(Record::new(line.number, one_line::read_field(&['.'], 0, line, &self.hints)));
        } else if let Some(error) = prose::fault(line, &self.hints) {
            self.emit(Record::failed(error));
        } else {
            self.rows.close(&self.hints);
            self.collect_grids();
            if !line.text.eq_ignore_ascii_case("[Puzzle]") {
                let title = line.text.trim_end_matches([',', ';']);
                self.rows.labels.id =
                    Labels::new(title, "").id.filter(|_| !title.starts_with("```"));
            }
        }
    }

    /// Whether there was a grid to make the move on.
    fn read_move(&mut self, line: &Line) -> bool {
        self.rows.close(&self.hints);
        self.collect_grids();
        let Some(grid) = &mut self.open_grid else { return false };
        if let Ok(puzzle) = &mut grid.puzzle
            && let Err(error) = simple_sudoku::apply(line, puzzle)
        {
            grid.puzzle = Err(error);
        }
        true
    }

    /// Each new grid closes the one before, unless it is that one's `[State]`.
    fn collect_grids(&mut self) {
        while let Some(record) = self.rows.done.pop_front() {
            match &mut self.open_grid {
                Some(open) if record.labels.id().eq_ignore_ascii_case("[State]") => {
                    open.advance_to(record)
                }
                earlier => self.ready.extend(earlier.replace(record)),
            }
        }
        // Only a 9×9 can have moves or a state, so no other need wait for the next line.
        let is_final =
            |it: &mut Record| it.puzzle.as_ref().is_ok_and(|it| it.grid().shape().size() != 9);
        self.ready.extend(self.open_grid.take_if(is_final));
    }

    /// Hands over all that is held, as no later line can belong to it.
    fn close(&mut self) {
        self.rows.close(&self.hints);
        self.collect_grids();
        self.ready.extend(self.open_grid.take());
        self.rows.labels = Labels::default();
    }

    fn emit(&mut self, record: Record) {
        self.close();
        self.ready.push_back(record);
    }

    /// Among puzzles, a binary or endless line is one bad record. Before any, it is what the file is.
    pub(super) fn refuse(&mut self, error: ReadError) {
        let goes_on = self.has_puzzles && error.position().is_some();
        self.emit(Record::failed(error));
        if !goes_on {
            self.mode = Mode::Ended;
        }
    }

    pub(super) fn end(&mut self) {
        self.close();
        if let Mode::Xml(mut document) = std::mem::replace(&mut self.mode, Mode::Ended) {
            self.ready.extend(document.finish());
        }
    }
}
