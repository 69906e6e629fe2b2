//! `nonetto convert`, `canon` and `shuffle`, and labels in results.

use crate::common::{SAMPLE, SAMPLE_SOLUTION};
use crate::run::{Ran, nonetto};

#[test]
fn convert_says_once_what_a_format_drops() {
    let position = format!(":0000:x:+6{}:712::\n", &SAMPLE[1..]);
    let notes = "note: <stdin>:1: the line format drops the difference between givens and placed digits, here and wherever else it must\n\
                 note: <stdin>:1: the line format drops erased candidates, here and wherever else it must\n";
    assert_eq!(
        nonetto("convert", &position.repeat(2)),
        Ran::new(0, format!("6{}\n", &SAMPLE[1..]).repeat(2), notes)
    );
    for format in ["ss", "opensudoku", "json"] {
        let converted =
            nonetto(&format!("convert --format {format}"), &position.repeat(2)).quiet_output();
        assert_eq!(
            nonetto("convert --format hodoku", &converted).quiet_output(),
            position.repeat(2)
        );
    }
}

#[test]
fn a_bad_record_keeps_its_place_through_a_conversion() {
    for format in ["line", "grid", "csv", "json", "sdk"] {
        let converted = nonetto(
            &format!("convert --format {format}"),
            &format!("{SAMPLE}\n{}\n{SAMPLE}\n", &SAMPLE[1..]),
        );
        let solved = nonetto("solve", &converted.out);
        assert_eq!(
            (converted.status, solved.out),
            (2, format!("{SAMPLE_SOLUTION}\ninvalid\n{SAMPLE_SOLUTION}\n"))
        );
    }
}

#[test]
fn results_carry_ids_and_comments() {
    let input = format!("=7 {SAMPLE} # a, \"b\"\n8 {}\n", &SAMPLE[1..]);
    assert_eq!(
        nonetto("solve --format csv", &input).out,
        format!(
            "id,puzzle,status,solution,comment\n'=7,{SAMPLE},solved,{SAMPLE_SOLUTION},\"a, \"\"b\"\"\"\n8,,invalid,,\n"
        )
    );
    for command in ["solve", "solve --all", "count", "rate", "hint", "explain", "canon"] {
        let out = nonetto(&format!("{command} --format json"), &input).out;
        let objects: Vec<serde_json::Value> =
            out.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
        assert_eq!(
            [&objects[0]["id"], &objects[0]["comment"], &objects[1]["id"]],
            ["=7", "a, \"b\"", "8"],
            "{command}"
        );
    }
    assert_eq!(
        nonetto("rate --format csv --techniques naked-single", SAMPLE).quiet_output(),
        format!(
            "id,puzzle,status,level,hardest,effort,solution,Naked Single,comment\n,{SAMPLE},solved,easy,naked-single,13.1,{SAMPLE_SOLUTION},47,\n"
        )
    );
}

#[test]
fn dedup_sees_through_shuffles() {
    let originals = nonetto("generate --seed 1 --count 20", "").quiet_output();
    let disguised = nonetto("shuffle --seed 5 --count 3", &originals).quiet_output();
    assert_eq!(disguised, nonetto("shuffle --seed 5 --count 3 --threads 1", &originals).out);
    assert_eq!(disguised.lines().collect::<std::collections::BTreeSet<_>>().len(), 60);
    assert_eq!(
        nonetto("canon --dedup", &(originals.clone() + &disguised)).quiet_output(),
        originals
    );
    assert_eq!(
        nonetto("canon", "1...24....3....2"),
        Ran::new(2, "invalid\n", "error: <stdin>:1: only a 9×9 puzzle has a canonical form\n")
    );
}

#[test]
fn canon_keeps_a_tables_other_columns_or_says_that_it_does_not() {
    let form = nonetto("canon", SAMPLE).quiet_output().trim_end().to_owned();
    let table = format!(
        "Score,puzzle,Status,,note,note\n-1.5,{SAMPLE},new,x,\"a, b\",=1+1\n2,{form},old,,,\n"
    );
    let header =
        "id,puzzle,canonical,status,comment,Score,Status (input),column 4,note,note (column 6)\n";
    let kept = format!("{header},{SAMPLE},{form},,,-1.5,new,x,\"a, b\",'=1+1\n");
    assert_eq!(nonetto("canon --dedup --format csv", &table).quiet_output(), kept);
    assert_eq!(
        nonetto("canon --format csv", &table).quiet_output(),
        format!("{kept},{form},{form},,,2,old,,,\n")
    );
    assert!(nonetto("canon --dedup --format json", &table).quiet_output().ends_with(
        ",\"columns\":{\"Score\":\"-1.5\",\"Status\":\"new\",\"column 4\":\"x\",\"note\":\"a, b\",\"note (column 6)\":\"=1+1\"}}\n"
    ));
    assert_eq!(
        nonetto("canon --dedup", &table).err,
        "note: <stdin>:2: only the puzzles are printed; --format csv keeps the other columns\n"
    );
    assert_eq!(
        nonetto(&format!("canon --format csv {SAMPLE} -"), &format!("puzzle,score\n{SAMPLE},1"))
            .err,
        "note: <stdin>:2: the column \"score\" is dropped, as the first record has none of that name; --format json keeps it\n"
    );
}

#[test]
fn canon_adds_no_columns_to_its_own_output() {
    let canon = |table: &str| nonetto("canon --dedup --format csv", table).quiet_output();
    let once = canon(&format!("puzzle,source\n{SAMPLE},web\n"));
    assert!(once.starts_with("id,puzzle,canonical,status,comment,source\n"));
    assert_eq!(canon(&once), once);
}

#[test]
fn a_fault_within_a_step_gives_no_position_within_the_step() {
    let trace = nonetto("explain --format json", SAMPLE).out;
    let forged = trace.replacen("\"kind\":\"single\"", "\"kind\":0", 1);
    let verdict = nonetto("verify", &forged).out;
    assert!(
        verdict.ends_with("invalid type: integer `0`, expected variant identifier\n"),
        "{verdict}"
    );
}

#[test]
fn no_json_output_has_a_control_character() {
    let record =
        serde_json::json!({ "id": "a\u{9b}2J\u{7f}\u{85}\u{202e}\u{200f}", "puzzle": SAMPLE })
            .to_string();
    for command in [
        "solve",
        "solve --all",
        "count",
        "rate",
        "hint",
        "explain",
        "canon",
        "convert",
        "shuffle --seed 1",
    ] {
        let out = nonetto(&format!("{command} --format json"), &record).quiet_output();
        assert!(
            out.is_ascii() && out.contains(r#""id":"a\u009b2J\u007f\u0085\u202e\u200f""#),
            "{command}"
        );
    }
    let trace = nonetto("explain --format json", SAMPLE)
        .out
        .replacen("\"naked-single\"", "\"\u{9b}\"", 1)
        .replacen("\"kind\":\"single\"", "\"kind\":0", 1);
    assert!(nonetto("verify --format json", &trace).out.contains(r#""technique":"\u009b""#));
}

#[test]
fn a_doubt_names_its_flag() {
    let lines = format!("1{}\n", ".".repeat(15)).repeat(16);
    let message = "error: <stdin>:1:1: these lines could be 4×4 puzzles, or the rows of a 16×16\n\
                   help: say which with --from line or --from grid\n";
    assert_eq!(nonetto("convert", &lines), Ran::new(2, "invalid\n", message));
    assert_eq!(nonetto("convert --from line", &lines).quiet_output(), lines);
    assert_eq!(
        nonetto("solve", include_str!("../../LICENSE-MIT")),
        Ran::new(2, "", "error: <stdin>: there is no puzzle in it\n")
    );
}

#[test]
fn nothing_beside_a_puzzle_is_dropped_or_left_stale_in_silence() {
    let table = nonetto("convert", &format!("puzzle,solution\n{SAMPLE},{SAMPLE_SOLUTION}"));
    assert_eq!(
        table.err,
        "note: <stdin>:2: of the table's columns, only the puzzle, the id and the comment are kept\n"
    );
    let shuffled = nonetto("shuffle --seed 1 --format csv", &format!("{SAMPLE},{SAMPLE_SOLUTION}"));
    assert!(
        !shuffled.out.contains(SAMPLE_SOLUTION)
            && shuffled.err.contains("a comment that holds a grid is dropped")
    );
    assert_eq!(nonetto("canon --dedup", &format!(":0000:x:{SAMPLE}:712::")).out, "invalid\n");
}
