//! Sends each line outside JSON and XML to its format.

use std::collections::VecDeque;

use super::error::excerpt;
use super::hints::Hints;
use super::line::Line;
use super::record::{Drawing, Labels, Record};
use super::saves::Saves;
use super::table::{Outcome, Table};
use super::text::{Text, one_line};
use super::window::{MAX_LINE, Step, Window};
use super::{
    FileFormat, ReadError, Remedy, alphabet, hodoku, link, list, run, sdk, simple_sudoku, solo,
    strict, variant,
};

#[derive(Default)]
pub(super) struct Lines {
    /// The last header's table. Lines of other formats may stand among its rows.
    table: Option<Box<Table>>,
    pub(super) text: Text,
    saves: Saves,
    iss: variant::iss::Continued,
    /// Whether the last line was refused for not being in the one allowed format.
    is_in_other_format: bool,
    /// Whether a puzzle has come outside a table, though the user named a column. No more is read.
    pub(super) lacks_column: bool,
    /// The finished records of every format, in order.
    pub(super) ready: VecDeque<Record>,
}

impl Lines {
    /// Whether no record or title is held.
    pub(super) fn is_idle(&self) -> bool {
        self.text.is_idle() && self.saves.is_idle()
    }

    /// Whether a line of 81 digits and dots could be nothing but a puzzle.
    pub(super) fn takes_bare(&self, hints: &Hints) -> bool {
        self.table.is_none()
            && matches!(hints, Hints { symbols: None, column: None, .. })
            && hints.allows(FileFormat::Line)
            && !hints.wants_rows()
    }

    /// The record of a common line, which needs no search: a 9×9 in a table, or before a comment.
    pub(super) fn read_plain(
        &mut self,
        window: &mut Window,
        hints: &Hints,
    ) -> Step<Option<Record>> {
        let (length, number) = (window.line_length(MAX_LINE)?, window.place().line);
        let line = Some(&window.rest()[..length]).filter(|_| length <= MAX_LINE);
        let takes_bare = self.takes_bare(hints);
        let record = line.and_then(|line| match &mut self.table {
            Some(table) => table.read_plain(line, number, hints),
            None => {
                let (cells, rest) = line.split_at_checked(81).filter(|_| takes_bare)?;
                let grid = run::read_bare(cells).filter(|grid| grid.filled_count() < 81)?;
                let rest = Some(rest).filter(|rest| !variant::may_be_rules(rest))?;
                Some(Record::new(number, Ok(grid.into())).labelled(one_line::plain_comment(rest)?))
            }
        });
        Ok(record.inspect(|_| window.skip_line(length)))
    }

    /// Reads and uses up the window's next line, with any others of its record.
    pub(super) fn read(&mut self, mut line: Line, window: &mut Window, hints: &Hints) -> Step {
        line.tidy();
        if self.table.is_none()
            && let Some(record) = self.iss.read(&line, window, hints)?
        {
            self.close(hints);
            self.add(record, None, hints);
            return Ok(());
        }
        let found = lone_puzzle(&line, hints);
        if hints.allows(FileFormat::Csv)
            && found.is_none()
            && let Some(table) = Table::from_header(&line, hints)
            && !self.table.as_mut().is_some_and(|open| open.could_have_row(&line))
        {
            self.close(hints);
            self.table = Some(Box::new(table));
            return window.discard_line();
        }
        match self.table.as_mut().map(|table| table.read(&line, window, hints)).transpose()? {
            Some(Outcome::Record(record)) => {
                self.emit(*record, hints);
                return Ok(());
            }
            Some(Outcome::Empty) => return window.discard_line(),
            Some(Outcome::Ended) => {
                let title = self.table.take().and_then(|table| table.into_title());
                title.into_iter().for_each(|title| self.read_text(title, hints));
            }
            Some(Outcome::OtherText) | None => {}
        }
        if self.saves.takes_in_section(&line, hints) {
            return window.discard_line();
        }
        let (text, only) = (line.text(), hints.only_format());
        let has_rows = only.is_none_or(FileFormat::is_rows);
        if (has_rows || only == Some(FileFormat::Line)) && one_line::is_comment(text, hints) {
            self.read_comment(text, hints);
        } else if let Some(record) = found {
            self.close(hints);
            self.add(record, None, hints);
        } else if let Some(format) = only.filter(|_| !has_rows && !text.is_empty()) {
            self.refuse_other_format(format, &line, hints);
        } else if hints.allows(FileFormat::Grid)
            && let Some(records) = list::read(&line, window, hints)?
        {
            self.add_list(records, hints);
            return Ok(());
        } else {
            self.read_text(line, hints);
        }
        window.discard_line()
    }

    fn refuse_other_format(&mut self, format: FileFormat, line: &Line, hints: &Hints) {
        if !self.is_in_other_format {
            self.emit(Record::failed(strict::refusal(format, line)), hints);
        }
        self.is_in_other_format = true;
    }

    /// The title before a list is its first puzzle's id.
    fn add_list(&mut self, mut records: Vec<Record>, hints: &Hints) {
        self.close_text(hints);
        if let Some(first) = records.first_mut().filter(|it| it.details.labels.id.is_none()) {
            first.details.labels = std::mem::take(&mut self.text.labels);
        }
        self.close(hints);
        records.into_iter().for_each(|record| self.add(record, None, hints));
    }

    /// The headers of an `.sdk` label the grid after them.
    fn read_comment(&mut self, text: &str, hints: &Hints) {
        self.text.add_blank_line(hints);
        if sdk::is_header(text) {
            self.close_text(hints);
            sdk::read_header(text, &mut self.text.labels);
        }
        self.collect_text(hints);
    }

    /// A line that is a move or a section of the grid before it, or else free text.
    fn read_text(&mut self, line: Line, hints: &Hints) {
        let is_move = simple_sudoku::is_move(line.text());
        if let Some(format) = hints.only_format().filter(|&only| is_move && only != FileFormat::Ss)
        {
            return self.refuse_other_format(format, &line, hints);
        }
        let section = sdk::section(line.text()).filter(|_| hints.allows(FileFormat::Sdk));
        if is_move || section.is_some() {
            self.close_text(hints);
        }
        let is_taken = is_move && self.saves.takes_move(&line)
            || section.is_some_and(|section| self.saves.opens(section, &line, &mut self.ready));
        if !is_taken {
            self.text.add_line(line, hints);
            self.collect_text(hints);
        }
    }

    fn collect_text(&mut self, hints: &Hints) {
        while let Some((record, drawing)) = self.text.done.pop_front() {
            self.add(strict::admit(record, drawing.unwrap_or_default(), hints), drawing, hints);
        }
    }

    fn close_text(&mut self, hints: &Hints) {
        self.text.close(hints);
        self.collect_text(hints);
    }

    /// Takes a record that is no row of a table. A named column must not be passed over, or another of
    /// its table's would be read instead.
    fn add(&mut self, record: Record, drawing: Option<Drawing>, hints: &Hints) {
        self.is_in_other_format = false;
        let Some(name) = hints.column.as_ref().filter(|_| self.table.is_none()) else {
            return self.saves.add(alphabet::noted(record, hints), drawing, &mut self.ready);
        };
        if !std::mem::replace(&mut self.lacks_column, true) {
            let cause = format!("no header before this line has a column {}", excerpt(name));
            let error = ReadError::at(record.line, 1, cause);
            self.ready.push_back(Record::failed(error.with_remedy(Remedy::Column, "name another")));
        }
    }

    /// Hands over all that is held, as no later line can belong to it.
    pub(super) fn close(&mut self, hints: &Hints) {
        self.is_in_other_format = false;
        if !self.is_idle() {
            self.close_text(hints);
            self.saves.close(&mut self.ready);
            self.text.labels = Labels::default();
        }
    }

    pub(super) fn emit(&mut self, record: Record, hints: &Hints) {
        self.close(hints);
        self.ready.push_back(record);
    }
}

/// The record of a line that holds a puzzle of its own, or was meant to.
fn lone_puzzle(line: &Line, hints: &Hints) -> Option<Record> {
    if let Some(record) = variant::find(line, hints) {
        return Some(record);
    } else if let Some(format) = hints.only_format() {
        return strict::read_line(format, line, hints);
    } else if hodoku::is_library_line(line.text()) && !hints.spells_cells(line.text()) {
        return Some(Record::new(line.place.line, hodoku::read(line)));
    }
    let found = one_line::find(line, hints);
    // A short run in a link's path is rather a key.
    let is_key = |record: &Record, size| size < 9 && record.details.labels.id().ends_with('/');
    let is_read = |record: &Record| {
        record.puzzle.as_ref().is_ok_and(|puzzle| !is_key(record, puzzle.grid().shape().size()))
    };
    let noted = |record: Record| {
        let note = record.puzzle.as_ref().ok().and_then(|puzzle| link::note(line, puzzle));
        record.noting(note)
    };
    if found.as_ref().is_some_and(is_read) {
        return found.map(noted);
    }
    let linked = link::read(line, hints).map(|puzzle| Record::new(line.place.line, puzzle));
    linked.map(noted).or_else(|| solo::find(line, hints)).or(found)
}
