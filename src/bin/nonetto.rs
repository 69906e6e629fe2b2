//! The `nonetto` program.

fn main() -> std::process::ExitCode {
    nonetto::cli::nonetto()
}
