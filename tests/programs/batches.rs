//! Many puzzles at once: threads, back ends, neighbours and time limits.

use std::io::{BufRead, BufReader, Write};

use nonetto::Backend;

use crate::common::{Random, SAMPLE, SAMPLE_SOLUTION, minimal_puzzle, with_fewer_clues};
use crate::run::{self, NONETTO, Ran, command};

fn nonetto(args: &str, lines: &[String]) -> Ran {
    run::nonetto(args, &lines.join("\n"))
}

/// Lines with one solution, several and none, of two sizes, and some that are not puzzles.
fn mixed_lines(count: u64) -> Vec<String> {
    let mut random = Random::new(7);
    let line = |index| {
        let puzzle = minimal_puzzle(if index % 13 == 0 { 4 } else { 9 }, index);
        let line = with_fewer_clues(&puzzle, random.below(2), &mut random).grid().to_string();
        match index % 11 {
            0 => line.replacen('.', "1", 1),
            1 => line[1..].to_owned(),
            _ => line,
        }
    };
    (0..count).map(line).collect()
}

const COMMANDS: [&str; 6] =
    ["solve", "solve --all", "solve --limit 3", "solve --format json", "count", "count --limit 5"];

#[test]
fn threads_and_back_ends_change_no_byte() {
    let lines = mixed_lines(300);
    for command in COMMANDS.into_iter().chain([
        "hint",
        "rate --techniques hidden-single",
        "generate --seed 3 --count 40",
    ]) {
        let expected = nonetto(&format!("{command} --threads 1 --simd portable"), &lines);
        assert!(expected.out.lines().count() >= 40);
        for (backend, threads) in Backend::available().flat_map(|it| [(it, 1), (it, 2), (it, 7)]) {
            assert_eq!(
                nonetto(&format!("{command} --threads {threads} --simd {backend}"), &lines),
                expected
            );
        }
    }
}

#[test]
fn neighbours_change_no_answer() {
    let lines = mixed_lines(40);
    for command in ["solve", "solve --all", "solve --limit 3", "count --limit 5"] {
        let alone: Vec<_> = lines.chunks(1).map(|line| nonetto(command, line).out).collect();
        assert_eq!(
            nonetto(command, &lines).out,
            alone.join(if command.starts_with("solve --") { "\n" } else { "" })
        );
    }
}

#[test]
fn inputs_follow_each_other_and_a_missing_one_loses_no_other() {
    let ran = nonetto(
        "solve examples/sample.txt missing.txt - examples/sample.txt",
        &["11..............".into()],
    );
    assert_eq!(
        (ran.status, ran.out),
        (2, format!("{SAMPLE_SOLUTION}\nno solution\n{SAMPLE_SOLUTION}\n"))
    );
}

/// No machine counts the solutions of an empty grid, so these tests do not depend on its speed.
#[test]
fn a_puzzle_that_times_out_takes_no_other_with_it() {
    let mut lines = vec![SAMPLE.to_owned(); 200];
    let mut expected = ["1\n"; 200];
    for (at, size) in [(0, 9), (100, 9), (101, 9), (150, 16)] {
        (lines[at], expected[at]) = (".".repeat(size * size), "timed out\n");
    }
    assert_eq!(nonetto("count --timeout 0.2", &lines), Ran::new(1, expected.concat(), ""));
    let json = format!("{{\"puzzle\":\"{}\",\"count\":null,\"status\":\"timed-out\"}}\n", lines[0]);
    assert_eq!(nonetto("count --timeout 0.01 --format json", &lines[..1]), Ran::new(1, json, ""));
}

#[test]
fn a_list_that_times_out_keeps_what_it_found() {
    let ran = nonetto("solve --all --timeout 0.05", &[".".repeat(81)]);
    assert!(
        ran.status == 1 && ran.out.starts_with("123456789") && ran.out.ends_with("\ntimed out\n")
    );
}

#[test]
fn rating_and_hints_time_out() {
    let sample = [SAMPLE.to_owned()];
    assert_eq!(
        nonetto("rate --timeout 1e-12", &sample),
        Ran::new(1, format!("{SAMPLE} timed out\n"), "")
    );
    assert_eq!(nonetto("hint --timeout 1e-12", &sample), Ran::new(1, "timed out\n", ""));
    assert_eq!(nonetto("rate --timeout 1e300", &sample), nonetto("rate", &sample));
}

#[test]
fn absurd_limits_are_refused() {
    for flag in ["--timeout=0", "--timeout=-1", "--timeout=nan", "--threads=0", "--threads=5000"] {
        let ran = nonetto(&format!("solve {flag}"), &[]);
        assert!(ran.status == 2 && ran.err.starts_with("error: invalid value"), "{ran:?}");
    }
}

#[test]
fn answers_do_not_wait_for_an_endless_puzzle_behind_them() {
    let mut child = command(NONETTO, &["count"]).spawn().unwrap();
    let input = format!("{SAMPLE}\n").repeat(300) + &".".repeat(81) + "\n";
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let answers: Vec<_> = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .take(300)
        .map(Result::unwrap)
        .collect();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(answers, ["1"; 300]);
}

#[test]
fn a_closed_pipe_ends_the_run_while_another_thread_is_busy() {
    let mut child = command(NONETTO, &["count", "--threads", "2"]).spawn().unwrap();
    drop(child.stdout.take());
    let mut still_open = child.stdin.take().unwrap();
    still_open.write_all(format!("{SAMPLE}\n{}\n", ".".repeat(81)).as_bytes()).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}
