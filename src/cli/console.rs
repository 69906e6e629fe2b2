//! Standard output, diagnostics and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};
use std::process::ExitCode;

use nonetto::{ConfigError, ConfigErrorKind, ReadError, Remedy};

use super::progress::Progress;

/// The exit status. The worst one of a run wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Outcome {
    #[default]
    Done = 0,
    /// No solution, several, stuck or timed out.
    Negative = 1,
    /// Bad input, configuration or usage, or output that could not be written.
    Failed = 2,
}

/// A message for standard error: `SOURCE:LINE:COLUMN: cause`, and perhaps the fix.
#[derive(Debug)]
pub(super) struct Diagnostic {
    message: String,
    help: Option<String>,
}

impl Diagnostic {
    pub(super) fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), help: None }
    }

    pub(super) fn with_help(self, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    pub(super) fn reading(source: &str, error: &ReadError) -> Self {
        let help = error.help().map(|help| help.to_owned() + &flags_for(error.remedy()));
        Self { help, ..Self::within(source, error.position(), error) }
    }

    pub(super) fn configuring(source: &str, error: &ConfigError) -> Self {
        let is_lost =
            matches!(error.kind(), ConfigErrorKind::UnknownTechnique { nearest: None, .. });
        let help = is_lost.then(|| "`nonetto techniques` lists the ids".to_owned());
        Self { help, ..Self::within(source, error.position(), error) }
    }

    pub(super) fn message(&self) -> &str {
        &self.message
    }

    /// The error's own text starts with its position, if it has one.
    fn within(source: &str, position: Option<(usize, usize)>, error: impl Display) -> Self {
        Self::new(format_args!("{source}:{}{error}", if position.is_some() { "" } else { " " }))
    }
}

/// The end of a sentence of help, which says how to do it on the command line.
fn flags_for(remedy: Option<Remedy>) -> String {
    match remedy {
        Some(Remedy::Symbols) => ", with --symbols".to_owned(),
        Some(Remedy::Shape(shape)) => {
            format!(" with --box {}x{}", shape.box_height(), shape.box_width())
        }
        Some(Remedy::Format(formats)) => {
            let flags: Vec<_> = formats.iter().map(|format| format!("--from {format}")).collect();
            format!(" with {}", flags.join(" or "))
        }
        Some(Remedy::Column) => " with --column".to_owned(),
        Some(Remedy::AnyFormat) => ", which `nonetto solve` and `nonetto rate` read".to_owned(),
        _ => String::new(),
    }
}

/// Why a program stops early.
pub(super) enum Failure {
    Refused(Diagnostic),
    Output(io::Error),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Results are written to this; it buffers them for standard output.
pub(super) struct Console {
    results: BufWriter<Stdout>,
    outcome: Outcome,
    noted: Vec<String>,
    pub(super) progress: Progress,
    /// Whether there is a file to write too, so that a closed pipe must not end the run.
    pub(super) outlives_its_reader: bool,
}

impl Console {
    /// Runs a program to its exit status. A closed pipe ends it quietly.
    pub(super) fn run(program: impl FnOnce(&mut Self) -> Result<(), Failure>) -> ExitCode {
        let results = BufWriter::with_capacity(1 << 16, io::stdout());
        let mut console = Self {
            results,
            outcome: Outcome::Done,
            noted: Vec::new(),
            progress: Progress::hidden(),
            outlives_its_reader: false,
        };
        if let Err(failure) = program(&mut console).and_then(|()| Ok(console.flush()?)) {
            console.report(&failure);
        }
        ExitCode::from(console.outcome as u8)
    }

    /// Writes and flushes. If that fails it ends the process, since other threads may be deep in a
    /// puzzle or waiting for input, and nothing that they find could be written.
    pub(super) fn write_or_exit(&mut self, write: impl FnOnce(&mut Self) -> io::Result<()>) {
        if let Err(error) = write(self).and_then(|()| self.flush()) {
            self.progress = Progress::hidden();
            self.report(&Failure::Output(error));
            std::process::exit(self.outcome as i32);
        }
    }

    fn excuse(&self, error: io::Error) -> io::Result<()> {
        let is_harmless = self.outlives_its_reader && error.kind() == ErrorKind::BrokenPipe;
        if is_harmless { Ok(()) } else { Err(error) }
    }

    fn report(&mut self, failure: &Failure) {
        match failure {
            Failure::Output(error) if error.kind() == ErrorKind::BrokenPipe => {}
            Failure::Output(error) => {
                self.error(&Diagnostic::new(format_args!("cannot write the output: {error}")))
            }
            Failure::Refused(diagnostic) => self.error(diagnostic),
        }
    }

    pub(super) fn worsen(&mut self, outcome: Outcome) {
        self.outcome = self.outcome.max(outcome);
    }

    pub(super) fn error(&mut self, diagnostic: &Diagnostic) {
        self.worsen(Outcome::Failed);
        self.say("error", &diagnostic.message);
        if let Some(help) = &diagnostic.help {
            self.say("help", help);
        }
    }

    pub(super) fn note(&mut self, message: impl Display) {
        self.say("note", &message.to_string());
    }

    /// A note that may hold for many records, and is given for the first alone.
    pub(super) fn note_once(&mut self, place: impl Display, message: impl Display) {
        let message = message.to_string();
        if !self.noted.contains(&message) {
            self.note(format_args!("{place}: {message}"));
            self.noted.push(message);
        }
    }

    /// Such a note, if a person is there to read it.
    pub(super) fn advise_once(&mut self, place: impl Display, advice: &str) {
        if io::stderr().is_terminal() {
            self.note_once(place, advice);
        }
    }

    fn say(&mut self, kind: &str, message: &str) {
        self.aside(&format!("{kind}: {}\n", printable(message)));
    }

    /// Writes whole lines to standard error. They must be safe to print.
    pub(super) fn aside(&mut self, lines: &str) {
        // Earlier results go first, in case both streams share a screen. A failure to write them
        // comes back at the next flush; one on standard error has nowhere to be reported.
        let _ = self.flush();
        let _ = self.progress.suspend(|| io::stderr().write_all(lines.as_bytes()));
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.results.write_all(bytes).or_else(|error| self.excuse(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        let flushed = match self.progress.is_among_results() {
            true => self.progress.suspend(|| self.results.flush()),
            false => self.results.flush(),
        };
        flushed.or_else(|error| self.excuse(error))
    }
}

/// File names may hold control codes, which a terminal would obey.
fn printable(text: &str) -> String {
    let spell =
        |it: char| if it.is_control() { it.escape_default().to_string() } else { it.into() };
    text.chars().map(spell).collect()
}
