use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};

use crate::common::{SAMPLE, SAMPLE_FILE, SAMPLE_SOLUTION, solves};
use crate::run::{GENERA, RISOLVI, Ran, VALUTA, command, file, rows, run};

const LABELS: [&str; 14] = [
    "Unique Missing Candidate",
    "Naked Singles",
    "Hidden Singles",
    "Locked Candidates",
    "X-Wings",
    "Swordfish",
    "XY-Wing",
    "XYZ-Wing",
    "XY-Chains",
    "Simple coloring",
    "Multi-coloring",
    "Remote Naked Pairs",
    "Unique Solution Constraints",
    "Forcing Chains",
];

/// The fourteen counters: these first, then zeros.
fn counters(first: &[u32]) -> String {
    let counts = first.iter().chain(std::iter::repeat(&0));
    LABELS.iter().zip(counts).map(|(label, count)| format!("{label}: {count}\n")).collect()
}

fn classic(line: &str) -> String {
    file("123456789", line)
}

#[test]
fn risolvi_solves_the_sample_from_a_file() {
    assert_eq!(run(RISOLVI, &["examples/sample.txt"], "").quiet_output(), rows(SAMPLE_SOLUTION));
}

#[test]
fn risolvi_lists_the_288_grids_of_size_4_with_a_blank_line_between() {
    let empty = file("1234", &".".repeat(16));
    let output = run(RISOLVI, &["-"], &empty).quiet_output();
    assert_eq!(output.len(), 288 * 21 - 1);
    let grids: BTreeSet<_> = output.split("\n\n").map(|it| it.replace('\n', "")).collect();
    assert_eq!(grids.len(), 288);
    assert!(
        grids.iter().all(|it| solves(
            it.parse::<nonetto::Puzzle>().unwrap().grid(),
            &empty.parse().unwrap()
        ))
    );
    assert_eq!(run(RISOLVI, &["--limit", "3", "-"], &empty).quiet_output(), output[..3 * 21 - 1]);
}

#[test]
fn risolvi_is_silent_when_there_is_no_solution() {
    for text in [
        classic(&SAMPLE.replacen('.', "4", 1)),
        classic(&SAMPLE.replacen('.', "1", 1)),
        file("ab#0", "a..a............"),
    ] {
        assert_eq!(run(RISOLVI, &["-"], &text), Ran::new(0, "", ""));
    }
}

#[test]
fn risolvi_ends_quietly_when_its_reader_leaves() {
    let mut child = command(RISOLVI, &["-"]).spawn().unwrap();
    child.stdin.take().unwrap().write_all(classic(&".".repeat(81)).as_bytes()).unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "123456789");
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let ended = command(RISOLVI, &["examples/sample.txt"]).stdout(full).output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(ended.stderr.starts_with(b"error: cannot write the output: "));
}

#[test]
fn what_genera_prints_has_exactly_one_solution() {
    let unusual = "0#|-é:+,aAßЖ字🙂\"\\'_*Xx;$%~";
    for size in [1, 4, 9, 16, 25] {
        for alphabet in ["123456789ABCDEFGHIJKLMNOP", unusual] {
            let header = format!("{size}\n{}\n", alphabet.chars().take(size).collect::<String>());
            for flags in
                [&["-"][..], &["-", "--minimal"]].into_iter().take(if size <= 9 { 2 } else { 1 })
            {
                let puzzle =
                    run(GENERA, &[flags, &["--seed", "5"]].concat(), &header).quiet_output();
                assert!(puzzle.starts_with(&header) && puzzle.contains('.'));
                let solution = run(RISOLVI, &["-"], &puzzle).quiet_output();
                assert_eq!(solution.lines().count(), size);
                let solved: nonetto::Puzzle = format!("{header}{solution}").parse().unwrap();
                assert!(solves(solved.grid(), &puzzle.parse().unwrap()));
            }
        }
    }
}

#[test]
fn genera_uses_only_the_header_and_repeats_only_with_a_seed() {
    let generate = |args: &[&str], input| run(GENERA, args, input).quiet_output();
    assert_eq!(
        generate(&["-", "--seed", "1"], SAMPLE_FILE),
        generate(&["-", "--seed", "1"], "9\n123456789")
    );
    assert_ne!(
        generate(&["-", "--seed", "1"], SAMPLE_FILE),
        generate(&["-", "--seed", "2"], SAMPLE_FILE)
    );
    assert_ne!(generate(&["-"], SAMPLE_FILE), generate(&["-"], SAMPLE_FILE));
}

#[test]
fn valuta_prints_every_counter_and_then_the_solution() {
    assert_eq!(
        run(VALUTA, &["-"], SAMPLE_FILE).quiet_output(),
        counters(&[21, 26]) + &rows(SAMPLE_SOLUTION)
    );
}

#[test]
fn valuta_notes_a_grid_without_exactly_one_solution() {
    let rate = |line: &str| run(VALUTA, &["-"], &classic(line));
    assert_eq!(
        rate(&SAMPLE.replacen('.', "4", 1)),
        Ran::new(0, counters(&[]), "note: the puzzle has no solution\n")
    );
    assert_eq!(
        rate(&".".repeat(81)),
        Ran::new(0, counters(&[]), "note: the puzzle has several solutions\n")
    );
}

#[test]
fn valuta_takes_a_configuration_in_any_encoding_and_may_get_stuck() {
    let mut config = tempfile::NamedTempFile::new().unwrap();
    let text = "\u{feff}[[technique]]\r\nid = 'x-wing'\r\nlabel = 'Difficoltà'\r\n";
    config.write_all(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let output = run(VALUTA, &["--config", config.path().to_str().unwrap(), "-"], SAMPLE_FILE)
        .quiet_output();
    assert!(output.starts_with("Difficoltà: ") && output.lines().count() == 1, "{output}");
}

#[test]
fn valuta_refuses_sizes_above_25() {
    let empty = file("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", &".".repeat(36 * 36));
    let message = "error: <stdin>: the rater takes grids up to 25×25, and this one is 36×36\n";
    assert_eq!(run(VALUTA, &["-"], &empty), Ran::new(2, "", message));
}
