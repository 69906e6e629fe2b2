//! Runs a program and collects what it does.

use std::io::Write;
use std::process::{Command, Stdio};

pub const RISOLVI: &str = env!("CARGO_BIN_EXE_RisolviSudoku");
pub const GENERA: &str = env!("CARGO_BIN_EXE_GeneraSudoku");
pub const VALUTA: &str = env!("CARGO_BIN_EXE_ValutaSudoku");
pub const NONETTO: &str = env!("CARGO_BIN_EXE_nonetto");

#[derive(Debug, PartialEq, Eq)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn new(status: i32, out: impl Into<String>, err: impl Into<String>) -> Self {
        Self { status, out: out.into(), err: err.into() }
    }

    /// Standard output, of a run that must have succeeded in silence.
    pub fn quiet_output(self) -> String {
        assert_eq!((self.status, self.err.as_str()), (0, ""));
        self.out
    }
}

/// All three streams are pipes.
pub fn command(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args).env_remove("RUST_LOG");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run(program: &str, args: &[&str], input: &str) -> Ran {
    finish(&mut command(program, args), input)
}

pub fn finish(command: &mut Command, input: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may exit before it has read everything.
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran::new(output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// A one-line grid as rows.
pub fn rows(line: &str) -> String {
    let cells: Vec<char> = line.chars().collect();
    cells.chunks(cells.len().isqrt()).flat_map(|row| row.iter().chain(&['\n'])).collect()
}

/// A one-line grid in the assignment's format.
pub fn file(symbols: &str, line: &str) -> String {
    format!("{}\n{symbols}\n{}", symbols.chars().count(), rows(line))
}

/// Runs `nonetto` with arguments that are separated by spaces.
pub fn nonetto(args: &str, input: &str) -> Ran {
    run(NONETTO, &args.split(' ').collect::<Vec<_>>(), input)
}
