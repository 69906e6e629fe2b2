use crate::common::SAMPLE;
use crate::run::{GENERA, RISOLVI, Ran, VALUTA, rows, run};

fn assert_refused(programs: &[&str], input: &str, message: &str) {
    for program in programs {
        assert_eq!(
            run(program, &["-"], input),
            Ran::new(2, "", format!("error: <stdin>:{message}\n"))
        );
    }
}

#[test]
fn faults_in_the_header() {
    let sizes = "\nhelp: the sizes are 1, 4, 9, 16, 25, 36, 49, 64, 81, 100 and 121";
    for (input, message) in [
        ("", "1:1: the file is empty; its first line must be the size"),
        ("8\n12345678\n", &format!("1:1: the size 8 is not a perfect square{sizes}")),
        ("\n  0\n", &format!("2:3: the size must be at least 1{sizes}")),
        ("144\n", &format!("1:1: the size is above the limit of 121{sizes}")),
        ("100000000000000000000\n", &format!("1:1: the size is above the limit of 121{sizes}")),
        ("-4\n1234\n", r#"1:1: expected the size, a whole number, but found "-4""#),
        ("4\n", "2:1: the symbol line is missing; it must have 4 characters"),
        ("4\n123\n", "2:4: the symbol line has 3 characters, but the size is 4"),
        ("4\n12345\n", "2:5: the symbol line has 5 characters, but the size is 4"),
        ("4\né2é4\n", "2:3: the symbol 'é' is repeated"),
        ("4\n12.4\n", "2:3: '.' marks an empty cell and cannot be a symbol"),
        (
            "4\n1 2 3 4\n",
            "2:2: white space (' ') cannot be a symbol\nhelp: write the symbols with nothing between them",
        ),
        ("4\n123\u{1b}\n", r"2:4: a control character ('\u{1b}') cannot be a symbol"),
    ] {
        assert_refused(&[RISOLVI, GENERA, VALUTA], input, message);
    }
}

#[test]
fn faults_in_the_grid() {
    for (grid, message) in [
        ("....\n....\n....\n", "6:1: the grid has 3 rows, but the size is 4"),
        (
            "....\nAB.\n....\n....\n",
            "4:4: row 2 is too short: it has 3 characters, but the size is 4\nhelp: write '.' for each empty cell",
        ),
        (
            "....\n.....\n....\n....\n",
            "4:5: row 2 is too long: it has 5 characters, but the size is 4",
        ),
        ("....\n..?.\n....\n....\n", "4:3: '?' is not one of the symbols ABCD"),
        (
            "....\n..0.\n....\n....\n",
            "4:3: '0' is not one of the symbols ABCD\nhelp: write '.' for an empty cell, not '0'",
        ),
        (
            "....\n  ..b.\n....\n....\n",
            "4:5: 'b' is not one of the symbols ABCD\nhelp: case matters: write 'B'",
        ),
        ("....\n....\n....\n....\n\n# end\n", r##"8:1: text after the last row: "# end""##),
    ] {
        assert_refused(&[RISOLVI, VALUTA], &format!("4\nABCD\n{grid}"), message);
    }
}

#[test]
fn another_format_is_named() {
    for (input, help) in [
        (SAMPLE.replace('.', "0"), "help: this looks like a one-line puzzle"),
        (format!(":0000:x:{SAMPLE}:::"), "help: this looks like a HoDoKu library line"),
        (rows(&SAMPLE.replace('.', "0")), "help: this looks like a grid with no header"),
        (format!("#A author\n{}", rows(SAMPLE)), "help: this format has no comments or titles"),
    ] {
        let ran = run(RISOLVI, &["-"], &input);
        assert!(ran.status == 2 && ran.err.lines().nth(1).unwrap().starts_with(help), "{ran:?}");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for path in ["no-such-file.txt", "examples"] {
        let ran = run(RISOLVI, &[path], "");
        assert!(
            ran.status == 2
                && ran.out.is_empty()
                && ran.err.starts_with(&format!("error: {path}: cannot be read: "))
        );
    }
}
