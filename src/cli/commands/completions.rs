//! `nonetto completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::console::{Console, Failure};

/// Print a script that completes nonetto's commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(nonetto completions bash)")]
pub(super) struct Args {
    /// The shell
    shell: Shell,
}

pub(super) fn run(args: &Args, console: &mut Console) -> Result<(), Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut super::Args::command(), "nonetto", &mut script);
    Ok(console.write_all(&script)?)
}
