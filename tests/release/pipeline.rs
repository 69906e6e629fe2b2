//! Runs a transcript's command: programs and filters joined by `|`, with no quoting.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub fn current_programs() -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_nonetto")).parent().unwrap().to_owned()
}

/// Standard output, and then each exit status that is not 0. `SCRATCH` stands for a folder to write in.
pub fn run(command: &str, programs: &Path, folder: &Path) -> String {
    let (mut text, mut failures) = (String::new(), String::new());
    let scratch = tempfile::tempdir().unwrap();
    for stage in command.split(" | ") {
        text = match stage.split(' ').collect::<Vec<_>>()[..] {
            ["digest"] => digest(&text),
            ["steps"] => text.lines().map(steps).collect(),
            ["head", count] => text.split_inclusive('\n').take(count.parse().unwrap()).collect(),
            [program, ref args @ ..] => {
                let mut input = tempfile::tempfile().unwrap();
                input.write_all(text.as_bytes()).and_then(|()| input.rewind()).unwrap();
                let mut child = Command::new(programs.join(program));
                let args =
                    args.iter().map(|it| it.replace("SCRATCH", scratch.path().to_str().unwrap()));
                child.args(args).current_dir(folder).env_remove("RUST_LOG").stdin(input);
                let output = child.output().unwrap();
                if !output.status.success() {
                    failures += &format!("[{program} exits with {:?}]\n", output.status.code());
                }
                String::from_utf8(output.stdout).unwrap()
            }
            [] => unreachable!(),
        };
    }
    text + &failures
}

/// The number of lines, and their FNV-1a hash.
fn digest(text: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!(
        "{} lines, {:016x}\n",
        text.lines().count(),
        text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
    )
}

/// A digest of the steps of a trace or a hint: their order, techniques, conclusions and ratings.
fn steps(record: &str) -> String {
    let record: Value = serde_json::from_str(record).unwrap();
    let line = |step: &Value| {
        let fields = ["technique", "placements", "eliminations", "rating"];
        fields.map(|key| step[key].to_string()).join(" ") + "\n"
    };
    let lines: String = record["steps"].as_array().unwrap().iter().map(line).collect();
    format!("{} {}", record["status"], digest(&lines))
}
