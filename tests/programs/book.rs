//! `nonetto book`.

use nonetto::{Puzzle, Rater, shuffled};
use tempfile::{TempDir, tempdir};

use crate::common::{SAMPLE, SAMPLE_SOLUTION};
use crate::folder::{names_in, read, run_in, texts, write};
use crate::measure::Measures;
use crate::run::{Ran, nonetto};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/book.toml");

fn book(folder: &TempDir, toml: &str, output: &str) -> Ran {
    write(folder, "b.toml", toml);
    run_in(folder, &["book", "b.toml", "-o", output], "")
}

/// The texts of each page of `a.svg`, without the dots of the contents.
fn pages(folder: &TempDir) -> Vec<Vec<String>> {
    let count = names_in(folder).iter().filter(|name| name.ends_with(".svg")).count();
    let name = |page| if page == 1 { "a.svg".to_owned() } else { format!("a-{page}.svg") };
    let page =
        |page| texts(folder, &name(page)).into_iter().filter(|it| !it.starts_with(". .")).collect();
    (1..=count).map(page).collect()
}

fn clues(line: &str) -> String {
    line.trim().replace('.', "")
}

#[test]
fn the_example_is_a_paperback_that_a_printer_accepts() {
    let folder = tempdir().unwrap();
    let out = run_in(&folder, &["book", EXAMPLE, "--output", "a.pdf"], "").quiet_output();
    assert_eq!(out, "200 puzzles on 168 pages\n");
    let measures = Measures::of(&read(&folder, "a.pdf"));
    assert_eq!((measures.pages, measures.size), (168, [432.0, 648.0]));
    assert_eq!((measures.thinnest_line, measures.smallest_type), (0.75, 7.0));
    // Printers ask for half an inch at the binding of so many pages, and it has an eighth more.
    assert!((45.0..48.0).contains(&measures.inside), "{measures:?}");
    for margin in [measures.outside, measures.top, measures.bottom] {
        assert!((36.0..40.0).contains(&margin), "{measures:?}");
    }
}

#[test]
fn the_parts_start_on_the_right_and_the_pages_point_to_each_other() {
    let folder = tempdir().unwrap();
    write(&folder, "own.txt", format!("{SAMPLE}\n"));
    let toml = r#"
        title = "T <b>&"
        subtitle = "S"
        author = "A"
        copyright = "© A\n\nISBN 1"
        first_number = 8
        seed = 1
        [[page]]
        title = "Last"
        text = "Z"
        place = "back"
        [[page]]
        title = "First"
        text = "one\nline\n\ntwo\n- item"
        [[chapter]]
        title = "Own"
        text = "Mine"
        file = "own.txt"
        [[chapter]]
        title = "Diagonal"
        count = 1
        size = 4
        variant = "Diagonal"
    "#;
    let note = "note: the 18 pages are in a.svg to a-18.svg\n";
    assert_eq!(book(&folder, toml, "a.svg"), Ran::new(0, "2 puzzles on 18 pages\n", note));
    let pages = pages(&folder);
    let page = |number: usize| pages[number - 1].join("|");
    let spaced = |digits: &str| digits.chars().map(String::from).collect::<Vec<_>>().join("|");
    assert_eq!(page(1), "T &lt;b&gt;&amp;|S|A");
    assert_eq!(page(2), "© A|ISBN 1");
    assert_eq!(page(3), "Contents|First|5|How to play|7|Own|9|Diagonal|11|Answers|13|Last|17|3");
    assert_eq!(page(5), "First|one line|two|•|item|5");
    assert!(page(7).ends_with(
        "|Own|•|Each row, column and box holds 1 to 9 once.|Diagonal|•|Each row, column and box holds 1 to 4 once.\
         |•|No digit repeats on a marked diagonal.|7"
    ));
    assert_eq!(page(9), "Own|8|Mine|9");
    assert_eq!(
        page(10),
        format!("T &lt;b&gt;&amp;|8|Easy · Answer on page 14|{}|10", spaced(&clues(SAMPLE)))
    );
    assert!(page(12).contains("|9|Easy · Answer on page 15|"));
    assert_eq!(page(13), "Answers|8–9|13");
    assert_eq!(page(14), format!("Answers|Own|8|Page 10|{}|14", spaced(SAMPLE_SOLUTION)));
    assert!(page(15).starts_with("Answers|Diagonal|9|Page 12|"));
    assert_eq!(page(17), "Last|Z|17");
    assert_eq!([4, 6, 8, 16, 18].map(page), [""; 5]);
}

#[test]
fn a_chapter_has_the_series_of_its_targets_and_may_rise_in_effort() {
    let folder = tempdir().unwrap();
    let series = nonetto("generate --seed 3 --count 12 --level medium", "").quiet_output();
    let mut series: Vec<&str> = series.lines().collect();
    let chapter = "[[chapter]]\ntitle = 'C'\ncount = 6\nlevel = 'medium'\n";
    let head = "title = 'T'\nseed = 3\nper_page = 1\nanswers = false\nlevels = false\n";
    assert_eq!(
        book(&folder, &format!("{head}{chapter}{chapter}sort = 'effort'"), "a.svg").status,
        0
    );
    // The second chapter goes on with the same series.
    let effort =
        |line: &str| Rater::default().rate(&line.parse().unwrap()).unwrap().effort().unwrap();
    assert!(!series[6..].is_sorted_by_key(|line| effort(line)));
    series[6..].sort_by(|a, b| effort(a).total_cmp(&effort(b)));
    let grids = pages(&folder).into_iter().filter(|page| page.len() > 20);
    let printed: Vec<String> = grids.map(|page| page[2..page.len() - 1].concat()).collect();
    assert_eq!(printed, series.into_iter().map(clues).collect::<Vec<_>>());
}

#[test]
fn a_repeat_in_a_file_is_left_out_and_named() {
    let folder = tempdir().unwrap();
    let disguised = shuffled(&SAMPLE.parse::<Puzzle>().unwrap(), 1, 0);
    let fuller = SAMPLE_SOLUTION[..2].to_owned() + &SAMPLE[2..];
    write(
        &folder,
        "own.txt",
        format!("{SAMPLE}\n{}\n{fuller}\n1...24....3....2\n", disguised.grid()),
    );
    let toml = "title = 'T'\n[[chapter]]\ntitle = 'C'\nfile = 'own.txt'\n";
    let notes = "note: own.txt:2: it is left out, as it is equivalent to own.txt:1\n\
                 note: own.txt:3: it is left out, as it has the solution of own.txt:1\n";
    assert_eq!(book(&folder, toml, "a.pdf"), Ran::new(0, "2 puzzles on 14 pages\n", notes));
    let short = "note: b.toml:3:9: own.txt has only 2 of the 3 different puzzles that this chapter needs\n\
                 note: c.pdf was not written\n";
    assert_eq!(
        book(&folder, &format!("{toml}count = 3"), "c.pdf"),
        Ran::new(1, "", format!("{notes}{short}"))
    );
}

#[test]
fn a_book_that_cannot_be_whole_is_not_written() {
    let folder = tempdir().unwrap();
    write(&folder, "open.txt", format!("{SAMPLE}\n1...............\n"));
    write(&folder, "blank.txt", ".".repeat(81));
    write(&folder, "bad.txt", format!("{SAMPLE}\n77\n"));
    for (keys, status, cause) in [
        (
            "file = 'open.txt'",
            1,
            "note: open.txt:2: several solutions, so it cannot be in a book\n",
        ),
        (
            "file = 'blank.txt'",
            1,
            "note: blank.txt:1: it has no givens, so it cannot be in a book\n",
        ),
        ("file = 'bad.txt'", 2, "error: bad.txt:2:1: expected a puzzle"),
        // This size has only a few dozen minimal puzzles.
        ("size = 4\ncount = 100", 1, "note: b.toml:4:9: only "),
        (
            "clues = 17\ncount = 1",
            1,
            "note: b.toml:4:9: time ran out with 0 of this chapter's 1 puzzles found",
        ),
    ] {
        write(
            &folder,
            "b.toml",
            format!("title = 'T'\nseed = 1\n[[chapter]]\ntitle = 'C'\n{keys}"),
        );
        let timeout = if keys.contains("clues") { "0.01" } else { "60" };
        let ran = run_in(&folder, &["book", "b.toml", "-o", "a.pdf", "--timeout", timeout], "");
        assert!(ran.status == status && ran.err.starts_with(cause), "{ran:?}");
        assert!(ran.err.ends_with("note: a.pdf was not written\n") && names_in(&folder).len() == 4);
    }
}

#[test]
fn a_fault_in_the_file_is_refused_with_its_place() {
    let folder = tempdir().unwrap();
    let long = format!("subtitle = '{}'", "a".repeat(121));
    for (head, keys, cause) in [
        ("auther = 'A'", "count = 1", "2:1: unknown field `auther`, expected one of `title`"),
        ("paper = 'b5'", "count = 1", "2:9: expected a4, letter"),
        ("margin = 5", "count = 1", "2:10: expected a length in mm"),
        (
            "margin = '1e30in'",
            "count = 1",
            "2:10: the margins leave too little of the page for text",
        ),
        ("per_page = 3", "count = 1", "2:12: a page takes 1, 2, 4 or 6 puzzles"),
        ("author = '数'", "count = 1", "2:10: '数' cannot be printed"),
        (&long, "count = 1", "2:12: a title has up to 120 characters"),
        ("", "count = 1\ntext = \"a\\u001b[2J\"", "6:8: '\\u{1b}' cannot be printed"),
        ("words.answer_page = 'Seite'", "count = 1", "2:21: these words must have {} in the place"),
        ("words.answers = '解'", "count = 1", "2:17: '解' cannot be printed"),
        (
            "words.awnsers = 'A'",
            "count = 1",
            "2:7: unknown word; expected one of contents, answers",
        ),
        ("font = 'none.ttf'", "count = 1", "2:8: none.ttf: "),
        ("", "count = 1\n[[page]]\ntitle = ' '\ntext = ''", "7:9: this title is empty"),
        ("", "", "4:9: this chapter needs a `count`, or a `file`"),
        ("", "count = 0", "5:9: expected a whole number above 0"),
        ("", "count = 10001", "4:9: a book takes up to 10000 puzzles"),
        ("", "count = 1\nlevel = 'evil'", "6:9: expected one of easy, medium"),
        ("", "count = 1\nlevel = true", "6:9: expected a text in quotes"),
        ("", "count = 1\nsort = 'level'", "6:8: expected effort or none"),
        ("", "count = 1\nsize = 36", "4:9: a book takes grids up to 25×25"),
        ("", "count = 1\nsize = 9\nbox = '2x3'", "4:9: `size` is 9, but `box` makes it 6"),
        ("", "count = 1\nrequire = 'x-wong'", "4:9: unknown technique \"x-wong\""),
        (
            "",
            "file = 'b.toml'\nlevel = 'easy'",
            "6:9: a chapter has a file or targets, but not both",
        ),
        ("", "file = 'none.txt'", "5:8: none.txt: "),
    ] {
        let ran = book(
            &folder,
            &format!("title = 'T'\n{head}\n[[chapter]]\ntitle = 'C'\n{keys}"),
            "a.pdf",
        );
        assert!(
            ran.status == 2 && ran.err.starts_with(&format!("error: b.toml:{cause}")),
            "{ran:?}"
        );
        assert_eq!(names_in(&folder), ["b.toml"]);
    }
    assert!(
        book(&folder, "title = 'T'", "a.pdf")
            .err
            .starts_with("error: b.toml: the book has no chapter")
    );
}

#[test]
fn the_file_may_be_saved_by_any_editor_and_names_files_from_its_own_folder() {
    let folder = tempdir().unwrap();
    std::fs::create_dir(folder.path().join("in")).unwrap();
    write(&folder, "in/own.txt", SAMPLE);
    let toml =
        "title = 'Été'\ncopyright = '''\na\nb'''\n[[chapter]]\ntitle = 'C'\nfile = 'own.txt'\n";
    let print = |bytes: &[u8]| {
        write(&folder, "in/b.toml", bytes);
        run_in(&folder, &["book", "in/b.toml", "-o", "a.pdf"], "").quiet_output();
        read(&folder, "a.pdf")
    };
    let windows = format!("\u{feff}{}", toml.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(
        print(toml.as_bytes()) == print(windows.as_bytes())
            && print(toml.as_bytes()) == print(&utf16)
    );
    write(&folder, "b.toml", b"\ntitle = '\xc9t\xe9'");
    let cause = "error: b.toml:2:10: this is not UTF-8; save the file so\n";
    assert_eq!(run_in(&folder, &["book", "b.toml", "-o", "a.pdf"], ""), Ran::new(2, "", cause));
}

#[test]
fn long_texts_and_contents_flow_on_within_the_margins_and_lose_no_word() {
    let folder = tempdir().unwrap();
    let words: Vec<String> = (0..1500).map(|number| format!("w{number}")).collect();
    let chapters: String =
        (0..30).map(|it| format!("[[chapter]]\ntitle = 'c{it}'\ncount = 1\nsize = 6\n")).collect();
    let text = format!("{} {}", words.join(" "), "x".repeat(300));
    let toml = format!(
        "title = 'T'\nseed = 1\nanswers = false\n[words]\ncontents = 'Inhalt'\n[[page]]\ntitle = 'P'\ntext = '{text}'\n{chapters}"
    );
    book(&folder, &toml, "a.pdf").quiet_output();
    let measures = Measures::of(&read(&folder, "a.pdf"));
    assert!(
        measures.inside >= 45.0 && measures.outside.min(measures.bottom) >= 36.0,
        "{measures:?}"
    );
    assert_eq!(book(&folder, &toml, "a.svg").status, 0);
    let pages = pages(&folder);
    let all = pages.concat().join(" ");
    assert_eq!(
        all.split(' ')
            .filter(|word| word.starts_with('w') && word.ends_with(char::is_numeric))
            .collect::<Vec<_>>(),
        words
    );
    assert_eq!(
        all.split(' ').filter(|word| word.starts_with('x')).collect::<String>(),
        "x".repeat(300)
    );
    assert_eq!(pages[2][0], "Inhalt");
    let listed = [&pages[2][1..pages[2].len() - 1], &pages[3][..pages[3].len() - 1]].concat();
    assert_eq!(listed.len(), 2 * 32);
    for line in listed.chunks(2) {
        let page: usize = line[1].parse().unwrap();
        assert!(page % 2 == 1 && pages[page - 1][0] == line[0], "{line:?}");
    }
}
