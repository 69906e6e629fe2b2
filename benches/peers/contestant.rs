//! A solver, as a command to run.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Clone)]
pub struct Contestant {
    pub name: String,
    words: Vec<String>,
}

impl Contestant {
    /// From `NAME=COMMAND`. The command is split at spaces and runs without a shell.
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let (name, command) = text.split_once('=').ok_or("expected NAME=COMMAND")?;
        if !command.contains("{in}") {
            return Err("the command must have {in} for the puzzle file");
        }
        Ok(Self { name: name.into(), words: command.split_whitespace().map(Into::into).collect() })
    }

    pub fn nonetto(subcommand: &str, flags: &str) -> Self {
        let words = [env!("CARGO_BIN_EXE_nonetto"), subcommand, "{in}"].into_iter();
        Self {
            name: "nonetto".into(),
            words: words.chain(flags.split_whitespace()).map(Into::into).collect(),
        }
    }

    /// The seconds from its start to its exit. Its answers, not its exit status, say how it did.
    pub fn run(&self, input: &Path, output: &Path) -> Result<f64, Box<dyn Error>> {
        // Freeing the last run's output is no part of this one.
        let _ = fs::remove_file(output);
        let fill = |word: &String| {
            word.replace("{in}", &input.to_string_lossy())
                .replace("{out}", &output.to_string_lossy())
        };
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(fill)).stdin(Stdio::null());
        if self.words.iter().any(|word| word.contains("{out}")) {
            command.stdout(Stdio::null());
        } else {
            command.stdout(File::create(output)?);
        }
        let start = Instant::now();
        command.status().map_err(|error| format!("cannot run {}: {error}", self.words[0]))?;
        Ok(start.elapsed().as_secs_f64())
    }
}
