//! What a release wrote and printed, every later version still reads and prints.
//!
//! Each folder here is named after a release, and holds files that it wrote. Its `transcript.txt`
//! has commands that run in that folder, each with the output that the release gave. To record a
//! new release's, set `NONETTO_RECORD` to the folder of its programs. Never record an old one again.

mod compare;
mod pipeline;

use std::fs;
use std::path::{Path, PathBuf};

use compare::assert_compatible;
use pipeline::{current_programs, run};

fn folder_of(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(release)
}

/// Each command of a transcript, with its output.
fn entries(transcript: &str) -> Vec<(&str, &str)> {
    let entries = transcript.strip_prefix("$ ").unwrap().split("\n$ ");
    entries.map(|entry| entry.split_once('\n').unwrap_or((entry, ""))).collect()
}

fn replay(release: &str) {
    let (folder, path) = (folder_of(release), folder_of(release).join("transcript.txt"));
    let transcript = fs::read_to_string(&path).unwrap();
    if let Some(programs) = std::env::var_os("NONETTO_RECORD") {
        let record =
            |(command, _)| format!("$ {command}\n{}", run(command, programs.as_ref(), &folder));
        fs::write(&path, entries(&transcript).into_iter().map(record).collect::<String>()).unwrap();
        panic!("the transcript was recorded, and nothing was checked");
    }
    for (command, released) in entries(&transcript) {
        assert_compatible(command, released, &run(command, &current_programs(), &folder));
    }
    for kind in ["configs", "puzzles", "traces"] {
        for file in fs::read_dir(folder.join(kind)).unwrap() {
            let name = format!("{kind}/{}", file.unwrap().file_name().display());
            assert!(transcript.contains(&name), "no command reads {name}");
        }
    }
}

#[test]
fn the_transcript_of_0_1_0_still_holds() {
    replay("0.1.0");
}

#[test]
fn the_transcript_of_0_2_0_still_holds() {
    replay("0.2.0");
}

/// `NONETTO_RELEASE` names the folder of a release's programs.
#[test]
#[ignore = "needs NONETTO_RELEASE and NONETTO_DATA"]
fn the_public_data_gives_the_results_of_the_release() {
    let [release, data] = ["NONETTO_RELEASE", "NONETTO_DATA"]
        .map(|name| PathBuf::from(std::env::var_os(name).expect(name)));
    for command in [
        "nonetto solve speed/random-minimal.txt speed/17-clue.txt speed/hardest-1106.txt",
        "nonetto solve --limit 5 speed/many-solutions.txt",
        "nonetto rate --format csv speed/random-minimal.txt speed/top1465.txt",
        "nonetto rate --format csv --preset spec speed/random-minimal.txt",
        "nonetto explain --format json speed/top1465.txt | steps",
        "nonetto explain --format json --preset se ratings/se-diabolical.tsv | steps",
        "nonetto generate --seed 3 --count 2000 --format csv",
    ] {
        let [released, current] =
            [&release, &current_programs()].map(|programs| run(command, programs, &data));
        assert!(released.lines().count() > 100, "{command} gave {released}");
        assert_compatible(command, &released, &current);
    }
}
