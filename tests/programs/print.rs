//! `nonetto print`. The ignored tests read its PDFs with qpdf and Poppler.

use std::fs;
use std::process::Command;

use tempfile::tempdir;

use crate::common::{SAMPLE, SAMPLE_SOLUTION};
use crate::folder::{names_in, read, run_in, texts, write};
use crate::measure::Measures;
use crate::run::{NONETTO, Ran, command, nonetto};

#[test]
fn a_variant_has_its_clues_and_rules_and_its_answer_has_the_digits() {
    let folder = tempdir().unwrap();
    let killer = "4x4~....24....3....2:.Cage~4~R1C1~R1C2.Thermo~R1C1~R1C2";
    let args = ["print", "-o", "a.svg", "--answers", "--no-levels", "--no-page-numbers"];
    assert_eq!(run_in(&folder, &args, killer).status, 0);
    assert_eq!(
        texts(&folder, "a.svg").join(" "),
        "1 4 2 4 3 2 Each row, column and box holds 1 to 4 once. In a dashed cage, digits differ and add up \
         to the total in its corner. Digits rise along a thermometer, from its bulb."
    );
    assert_eq!(texts(&folder, "a-2.svg").concat(), "Answers11324241342313142");
    // One without givens is no blank sheet.
    let note = "note: <stdin>:1: several solutions, so it has no level or answer\n";
    assert_eq!(run_in(&folder, &["print", "-o", "b.pdf"], ".AntiKing"), Ran::new(1, "", note));
}

#[test]
fn rules_that_do_not_fit_are_never_cut() {
    let folder = tempdir().unwrap();
    let apart = (10..99).map(|total| format!(".Sum~{total}~R1C1~R5C5"));
    let input = format!("{SAMPLE}{}", apart.collect::<String>());
    let Ran { status, err, .. } =
        run_in(&folder, &["print", "-o", "a.svg", "--paper", "9x12cm"], &input);
    let cause = "error: <stdin>:1: this variant and its rules would be too small to read";
    assert!(status == 2 && err.contains(cause) && names_in(&folder).is_empty(), "{err}");
    assert_eq!(run_in(&folder, &["print", "-o", "a.svg"], &input).status, 1);
    assert_eq!(texts(&folder, "a.svg").join(" ").matches("add up to").count(), 89);
}

#[test]
fn sheets_have_the_title_number_level_digits_and_page_number() {
    let folder = tempdir().unwrap();
    let args = [
        "print",
        "-o",
        "a.svg",
        "--answers",
        "--first-number",
        "41",
        "--title",
        "Cafe\u{301}\n<b>&",
    ];
    assert_eq!(
        run_in(&folder, &args, SAMPLE),
        Ran::new(0, "", "note: the 2 pages are in a.svg to a-2.svg\n")
    );
    let (title, givens) = ("Café &lt;b&gt;&amp;", SAMPLE.replace('.', ""));
    assert_eq!(texts(&folder, "a.svg").concat(), format!("{title}41Easy{givens}1"));
    assert_eq!(
        texts(&folder, "a-2.svg").concat(),
        format!("Answers{title}41Easy{SAMPLE_SOLUTION}2")
    );
}

#[test]
fn a_puzzle_without_one_solution_is_labelled_so() {
    let folder = tempdir().unwrap();
    let args = ["print", "-o", "a.svg", "--no-levels", "--no-numbers", "--no-page-numbers"];
    let note = "note: <stdin>:1: no solution, so it has no level or answer\n";
    assert_eq!(run_in(&folder, &args, "11.............."), Ran::new(1, "", note));
    assert_eq!(texts(&folder, "a.svg"), ["No solution", "1", "1"]);
}

#[test]
fn a_failure_leaves_the_existing_file_as_it_was() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.svg");
    fs::write(&path, "old").unwrap();
    fs::create_dir(folder.path().join("a-2.svg")).unwrap();
    let large = ".".repeat(36 * 36);
    for (flags, input, cause) in [
        (&["--answers"][..], SAMPLE, "a-2.svg: cannot write it: it is not a regular file"),
        (&[], &format!("{SAMPLE}\n77"), "<stdin>:2:1: expected a puzzle, but found \"77\""),
        (&[], "", "<stdin>: "),
        (&["--title", "数独"], SAMPLE, "--title: '数' cannot be printed"),
        (&["--title", "a\x1b[2J"], SAMPLE, "--title: '\\u{1b}' cannot be printed"),
        (&["--margin", "2000mm"], SAMPLE, "<stdin>:1: a 9×9 would be too small to read"),
        (
            &["--paper", "50x50mm", "--answers"],
            "1...24....3....2",
            "<stdin>:1: a 4×4 would be too small",
        ),
        (
            &["--symbols", "123\u{200d}"],
            "1...2.....3....2",
            "<stdin>:1: '\\u{200d}' cannot be printed",
        ),
        (&[], &large, "<stdin>:1: a book takes grids up to 25×25"),
    ] {
        let ran = run_in(&folder, &[&["print", "-o", "a.svg"], flags].concat(), input);
        assert!(ran.status == 2 && ran.err.starts_with(&format!("error: {cause}")), "{ran:?}");
        assert_eq!((fs::read(&path).unwrap(), names_in(&folder).len()), (b"old".to_vec(), 2));
    }
}

#[test]
fn generate_prints_the_book_that_print_would() {
    let folder = tempdir().unwrap();
    let args = ["generate", "--seed", "1", "--count", "7", "--answers", "-o", "a.pdf"];
    let puzzles = run_in(&folder, &args, "").quiet_output();
    run_in(&folder, &["print", "--answers", "-o", "b.pdf"], &puzzles).quiet_output();
    let [a, b] = ["a.pdf", "b.pdf"].map(|name| fs::read(folder.path().join(name)).unwrap());
    assert!(a.starts_with(b"%PDF-") && a == b);
    assert_eq!(names_in(&folder), ["a.pdf", "b.pdf"]);
}

#[test]
fn a_closed_pipe_does_not_lose_the_book() {
    let folder = tempdir().unwrap();
    let args = ["generate", "--seed", "1", "--count", "50", "--no-levels", "-o", "a.pdf"];
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(
        command(NONETTO, &args).current_dir(&folder).stdout(writer).status().unwrap().success()
    );
    assert_eq!(names_in(&folder), ["a.pdf"]);
}

#[test]
fn the_default_layouts_meet_the_printers_minimums() {
    let folder = tempdir().unwrap();
    let generated = |flags: &str| nonetto(&format!("generate --seed 1 {flags}"), "").quiet_output();
    let orders = [
        "--count 13",
        "--size 4 --count 13",
        "--size 16 --clues 200..",
        "--variant killer --count 3",
    ];
    let others = ["--variant kropki,xv --size 6", "--variant sandwich,arrow,thermo --size 6"];
    let puzzles: String = orders.into_iter().chain(others).map(generated).collect();
    let title = "A title that goes on and on, ".repeat(4);
    for paper in ["6x9in", "5x8in", "a5", "a4", "letter"] {
        let args = [
            "print",
            "-o",
            "a.pdf",
            "--answers",
            "--title-page",
            "--title",
            &title,
            "--paper",
            paper,
        ];
        run_in(&folder, &[&args[..], &["--no-levels"]].concat(), &puzzles).quiet_output();
        let measures = Measures::of(&read(&folder, "a.pdf"));
        assert!(
            measures.thinnest_line >= 0.75 && measures.smallest_type >= 7.0,
            "{paper}: {measures:?}"
        );
        assert!(measures.inside.min(measures.outside) >= 36.0, "{paper}: {measures:?}");
    }
}

#[test]
fn a_long_title_shrinks_rather_than_crowd_out_the_grid() {
    let (folder, title) = (tempdir().unwrap(), "W".repeat(120));
    let args =
        ["print", "-o", "a.pdf", "--paper", "100x100mm", "--margin", "1in", "--title", &title];
    let ran = run_in(&folder, &args, SAMPLE);
    assert!(ran.status == 0 && ran.err.starts_with("note: page 1 has type of 1 pt"), "{ran:?}");
}

#[test]
fn the_gutter_grows_with_the_pages() {
    let folder = tempdir().unwrap();
    for (pages, inches) in
        [(300, 0.5), (301, 0.625), (500, 0.625), (501, 0.75), (700, 0.75), (701, 0.875)]
    {
        let args = [
            "print",
            "-o",
            "a.pdf",
            "--paper",
            "6x9in",
            "--per-page",
            "1",
            "--no-levels",
            "--title",
            "T",
        ];
        run_in(&folder, &args, &"1...24....3....2\n".repeat(pages)).quiet_output();
        let measures = Measures::of(&read(&folder, "a.pdf"));
        assert_eq!(measures.pages, pages);
        // The ink starts a little within the margins.
        assert!((0.0..3.0).contains(&(measures.inside - 72.0 * inches)), "{measures:?}");
        assert!((36.0..39.0).contains(&measures.outside), "{measures:?}");
    }
}

#[test]
fn a_chosen_layout_says_which_minimum_it_breaks() {
    let (folder, blanks) = (tempdir().unwrap(), "1...24....3....2\n".repeat(151));
    let gutter = |width, least, pages| {
        format!(
            "note: the gutter (the inside margin) is {width} in, and printers ask for at least {least} in for {pages}\n"
        )
    };
    let of_type = |size, who| {
        format!(
            "note: page 1 has type of {size} pt, and {who} pt; use larger paper or, if a page has several puzzles, fewer\n"
        )
    };
    for (flags, input, note) in [
        ("--margin 0.25in", SAMPLE, gutter("0.25", "0.375", "1 page")),
        ("--gutter 0.4in --per-page 1", &blanks, gutter("0.4", "0.5", "151 pages")),
        ("--margin 0.25in --gutter 0.375in", SAMPLE, String::new()),
        ("--paper 4x6in --per-page 6", SAMPLE, of_type("6.5", "printers ask for at least 7")),
        (
            "--paper 6x9in --per-page 4 --large-print",
            SAMPLE,
            of_type("11.9", "large print needs at least 16"),
        ),
    ] {
        let args: Vec<_> = "print -o a.pdf".split(' ').chain(flags.split(' ')).collect();
        assert_eq!(run_in(&folder, &args, input), Ran::new(0, "", note), "{flags}");
    }
}

#[test]
fn large_print_covers_the_answers_and_a_killers_totals() {
    let folder = tempdir().unwrap();
    let killer = nonetto("generate --seed 1 --variant killer", "").quiet_output();
    let puzzles = format!("{SAMPLE}\n").repeat(13) + &killer;
    for paper in ["letter", "a4", "7x10in"] {
        let args = [
            "print",
            "-o",
            "a.pdf",
            "--answers",
            "--large-print",
            "--title-page",
            "--paper",
            paper,
        ];
        run_in(&folder, &args, &puzzles).quiet_output();
        assert_eq!(Measures::of(&read(&folder, "a.pdf")).smallest_type, 16.0, "{paper}");
    }
}

#[test]
fn a_png_has_the_pages_size_its_resolution_and_its_ink() {
    let folder = tempdir().unwrap();
    let args =
        ["print", "-o", "a.png", "--paper", "6x9in", "--dpi", "100", "--no-numbers", "--no-levels"];
    run_in(&folder, &[&args[..], &["--no-page-numbers"]].concat(), SAMPLE).quiet_output();
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(read(&folder, "a.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).and_then(|_| reader.finish()).unwrap();
    let info = reader.info();
    assert_eq!((info.size(), info.pixel_dims.unwrap().xppu), ((600, 900), 3937));
    let inked: Vec<_> =
        (0..pixels.len()).filter(|&at| pixels[at] < 128).map(|at| [at % 600, at / 600]).collect();
    let ([left, top], [right, bottom]) = (inked[0], inked[inked.len() - 1]);
    assert!(
        (50..53).contains(&left)
            && (547..550).contains(&right)
            && (bottom - top).abs_diff(right - left) <= 1
    );
    // Just the cells with givens have ink in their middle.
    let has_ink = |cell: usize| {
        let centre = [
            left + (right - left) * (2 * (cell % 9) + 1) / 18,
            top + (bottom - top) * (2 * (cell / 9) + 1) / 18,
        ];
        inked.iter().any(|[x, y]| x.abs_diff(centre[0]) < 15 && y.abs_diff(centre[1]) < 15)
    };
    assert!(SAMPLE.chars().enumerate().all(|(cell, symbol)| has_ink(cell) == (symbol != '.')));
    for (flags, cause) in [
        (["-o", "b.pdf", "--paper", "a4"], "error: b.pdf: --dpi is only for a .png\n"),
        (
            ["-o", "b.png", "--paper", "2000x2000mm"],
            "error: --dpi: a page may have up to 100000000 pixels; use a lower resolution\n",
        ),
    ] {
        assert_eq!(
            run_in(&folder, &[&["print", "--dpi", "300"], &flags[..]].concat(), SAMPLE),
            Ran::new(2, "", cause)
        );
    }
}

#[test]
fn a_font_of_ones_own_sets_what_the_built_in_one_lacks() {
    let (folder, title) = (tempdir().unwrap(), "Sudoku \u{1d434}");
    write(&folder, "own.ttf", dejavu::serif::regular());
    let print = |name, flags: &[&str]| {
        run_in(&folder, &[&["print", "-o", name, "--title", title], flags].concat(), SAMPLE)
    };
    assert!(print("a.pdf", &[]).err.ends_with("help: name a font file that has it, with --font or, in a book's file, with the key `font`\n"));
    print("a.pdf", &["--font", "own.ttf"]).quiet_output();
    let pdf = String::from_utf8_lossy(&read(&folder, "a.pdf")).into_owned();
    assert!(
        pdf.contains("+DejaVuSerif\n")
            && pdf.contains("+DejaVuSans\n")
            && pdf.contains("<D835DC34>")
    );
    // An SVG cannot count on that font, and draws its glyphs. The grid's digits stay text.
    print("a.svg", &["--font", "own.ttf"]).quiet_output();
    assert!(
        String::from_utf8(read(&folder, "a.svg"))
            .unwrap()
            .contains(&format!("Z\" fill=\"#000000\" aria-label=\"{title}\""))
    );
    assert_eq!(texts(&folder, "a.svg").concat(), format!("1{}1", SAMPLE.replace('.', "")));
    let cause = "error: own.ttf#1: the file has no font at this position\n";
    assert_eq!(print("b.pdf", &["--font", "own.ttf#1"]), Ran::new(2, "", cause));
    for damaged in [&b""[..], b"wOFF", &dejavu::serif::regular()[..20_000]] {
        write(&folder, "own.ttf", damaged);
        let cause = "error: own.ttf: expected a whole TrueType or OpenType font with outlines (.ttf, .otf or .ttc)\n";
        assert_eq!(print("b.pdf", &["--font", "own.ttf"]), Ran::new(2, "", cause));
    }
}

#[test]
#[ignore = "needs qpdf and Poppler"]
fn a_book_is_sound_has_its_fonts_and_can_be_searched() {
    let folder = tempdir().unwrap();
    let tool = |name: &str, args: &[&str]| {
        let output = Command::new(name).args(args).current_dir(&folder).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let puzzles = nonetto("generate --seed 1 --count 12", "").quiet_output();
    for (per_page, paper, pages, size) in [
        ("1", "a4", 14, "595.276 x 841.89"),
        ("2", "6x9in", 9, "432 x 648"),
        ("4", "letter", 5, "612 x 792"),
        ("6", "a4", 4, "595.276 x 841.89"),
    ] {
        let args = [
            "print",
            "-o",
            "a.pdf",
            "--answers",
            "--title-page",
            "--title",
            "Città Ωж",
            "--paper",
            paper,
            "--per-page",
            per_page,
        ];
        run_in(&folder, &args, &puzzles).quiet_output();
        tool("qpdf", &["--check", "a.pdf"]);
        assert_eq!(tool("qpdf", &["--show-npages", "a.pdf"]), format!("{pages}\n"), "{paper}");
        assert!(tool("pdfinfo", &["a.pdf"]).contains(size));
        assert_eq!(tool("pdffonts", &["a.pdf"]).matches("yes yes yes").count(), 2);
        assert!(
            tool("pdftotext", &["a.pdf", "-"]).starts_with("Città Ωж\n12 puzzles with answers\n")
        );
    }
}
