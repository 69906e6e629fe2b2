//! What other programs save, what stands around a grid, and what is refused by name.

use nonetto::{FileFormat, Labels, Puzzle, Reader, Shape};

use crate::common::{SAMPLE, SAMPLE_SOLUTION, read};

fn rows(cells: &str) -> String {
    (0..9).map(|row| format!("{}\n", &cells[9 * row..][..9])).collect()
}

fn written(format: FileFormat, text: &str) -> String {
    let puzzle: Puzzle = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
    format.write(&puzzle, &Labels::default()).unwrap().text
}

fn notes(text: &str) -> Vec<String> {
    let mut reader = Reader::new(text.as_bytes());
    reader.next().unwrap().unwrap();
    reader.notes().map(str::to_owned).collect()
}

#[test]
fn the_parts_of_a_save_are_one_position() {
    let filled = SAMPLE.replacen('.', "6", 1);
    let position = format!(":0000:x:+{filled}:712::\n");
    let (givens, state) = (rows(SAMPLE), rows(&filled));
    let marks = format!(",23,,,,,,,\n{}", ",,,,,,,,\n".repeat(8));
    let colours = "000000100\n".repeat(9);
    let game = |version: u8, spell: &dyn Fn(char, u16, u8) -> String| {
        let cell = |(at, mark): (usize, char)| {
            spell(mark, if at == 1 { 0b110 } else { 0 }, u8::from(at == 0 || mark == '0'))
        };
        let cells: String = filled.replace('.', "0").chars().enumerate().map(cell).collect();
        format!("<opensudoku><game cells_data=\"version: {version}&#10;{cells}\"/></opensudoku>")
    };
    for text in [
        format!("+{filled}:712"),
        format!("[Puzzle]\n{givens}[State]\n{state}[PencilMarks]\n{marks}[Colours]\n{colours}"),
        format!("{givens}\n{state}\n{}", written(FileFormat::PencilMarks, &position)),
        game(2, &|value, notes, editable| format!("{value}|{notes}||{editable}|")),
        game(4, &|value, notes, editable| {
            format!("{value}|{}|{}|{editable}|", notes & 2, notes & 4)
        }),
        game(5, &|value, notes, editable| format!("{value}|0|{notes}|3|{editable}|")),
    ] {
        assert_eq!(written(FileFormat::Hodoku, &text), position, "{text}");
    }
    let marks = written(FileFormat::PencilMarks, SAMPLE);
    assert_eq!(read(format!("{givens}\n{givens}\n{marks}").as_bytes()), [SAMPLE; 3]);
    let starred = format!("*---*\n{givens}*---*\n\n");
    assert_eq!(
        read(format!("{starred}{starred}*---*\n{marks}").replace("*\n+", "*+").as_bytes()),
        [SAMPLE]
    );
    let series = format!("{givens}\n{state}\n{}", rows(SAMPLE_SOLUTION));
    assert_eq!(read(series.as_bytes()), [SAMPLE, &filled, SAMPLE_SOLUTION]);
}

#[test]
fn links_and_solo_ids_give_their_givens() {
    let zeros = SAMPLE.replace('.', "0");
    for text in [
        format!("https://example.org/{zeros}"),
        format!("https://example.org/play?solution={SAMPLE_SOLUTION}&board={zeros}&theme=dark"),
        format!("See https://example.org/#{}", SAMPLE.replace('.', "%2E")),
        "3x3:b4_8f9a4_6b7b5d6_1_4_2_1a6b5b5_8a7a9a4_1b7b8a6_9_3_4_5d9b6b3_7a2f4_1b".to_owned(),
    ] {
        assert_eq!(read(text.as_bytes()), [SAMPLE], "{text}");
    }
    let puzzle: Puzzle = "https://example.org/solo.html#3x2:6zh1".parse().unwrap();
    assert_eq!(puzzle.grid().shape(), Shape::with_boxes(3, 2).unwrap());
    assert_eq!(puzzle.grid().to_string(), format!("6{}1", ".".repeat(34)));
}

#[test]
fn what_cannot_be_read_is_refused_once_and_by_name() {
    let cells = "<cell x=\"1\" y=\"2\">4</cell>\n".repeat(81);
    for (bytes, cause) in [
        (b"PK\x03\x04\x14\0\n\0".to_vec(), "a workbook or another zip archive"),
        (b"version https://git-lfs.github.com/spec/v1\nsize 12345\n".to_vec(), "a Git LFS pointer"),
        (b"%PDF-1.7\n1 0 obj\n".to_vec(), "a PDF"),
        (
            format!("<?xml version=\"1.0\"?>\n<grid>\n{cells}</grid>").into(),
            "another program's XML",
        ),
        (format!("<grid>\n{cells}</grid>").into(), "another program's XML"),
        ("https://example.org/daily/17".into(), "on its server"),
        (format!("https://example.org/?load={}", "Zq7x".repeat(30)).into(), "its site's own code"),
        ("3x3k:zzzc,_a_,9a".into(), "walls do not fit its size"),
        ("3x3#123456789012345".into(), "a random seed"),
        (
            SAMPLE.replace('.', "0").chars().flat_map(|it| [it as u8, b'\n']).collect(),
            "rows of 1 cell",
        ),
    ] {
        let records = read(&bytes[..]);
        assert!(
            matches!(&records[..], [error] if error.starts_with("1:1: ") && error.contains(cause)),
            "{records:?}"
        );
    }
}

#[test]
fn a_title_is_never_an_error() {
    let titles = "[2026-01-31]|https://example.org/|2026-01-31|31/01/2026|31.01.26|2026-01-31 12:30:00|2026-01-31T12:30:00Z|12:30|2026|20260131|\
                  % 17|// 17|17.|(17)|9|3 3|9x9|n = 9;|1/100|-- 12 --|SE 7.2/1.2|640x480:24 JPG|EASY|v1.2.3|\
                  550e8400-e29b-41d4-a716-446655440000|Puzzle 1 of 100 (easy)|From https://example.org/daily";
    for title in titles.split('|') {
        for puzzle in [SAMPLE.to_owned(), rows(SAMPLE)] {
            assert_eq!(
                read(format!("{title}\n{puzzle}\n{title}\n{puzzle}").as_bytes()),
                [SAMPLE; 2],
                "{title}"
            );
        }
    }
    let numbered: String = (1..=30).map(|number| format!("{number}\n{SAMPLE}\n")).collect();
    assert_eq!(read(numbered.as_bytes()), [SAMPLE; 30]);
}

#[test]
fn size_lines_name_the_boxes() {
    for (lines, height, width) in
        [("3\n2", 3, 2), ("2 3", 2, 3), ("6", 2, 3), ("15", 3, 5), ("7x2", 7, 2)]
    {
        let size = height * width;
        let text = format!("{lines}\n{}", format!("{}\n", "0 ".repeat(size)).repeat(size));
        let shape =
            text.parse::<Puzzle>().unwrap_or_else(|it| panic!("{it}: {lines}")).grid().shape();
        assert_eq!(shape, Shape::with_boxes(height, width).unwrap());
    }
}

#[test]
fn what_could_be_damage_gets_a_note() {
    let sheet = |cells: &str| -> String {
        let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(",") + "\n";
        rows(cells).lines().map(row).collect::<String>().replace('.', "")
    };
    let blank_row = sheet(&format!(".........{}", &SAMPLE[9..]));
    assert_eq!(
        notes(&blank_row),
        ["an empty or ruled line at the grid's edge is read as a row of blanks"]
    );
    let counting = rows(&format!("123456789{}", ".".repeat(72)));
    assert_eq!(
        notes(&counting),
        ["the first row could be a heading; if it is, the grid lacks a row"]
    );
    let ragged = sheet(SAMPLE).replacen("7,\n", "7,,\n", 1);
    assert_eq!(
        notes(&ragged),
        ["a row has more fields than the others, and the empty ones at its end are ignored"]
    );
    assert_eq!(
        notes(&format!("{SAMPLE} {SAMPLE}")),
        ["a line holds one puzzle, so a second is only part of its comment"]
    );
    assert_eq!(
        notes(&format!("{SAMPLE}:712")),
        ["three digits after a colon are read as an erased candidate"]
    );
    assert!(
        notes(&sheet(SAMPLE)).is_empty()
            && notes(&format!("{SAMPLE} {SAMPLE_SOLUTION}")).is_empty()
    );
    assert_eq!(
        read(
            (sheet(&format!(
                ".........{}",
                "1........2........3........4........5........6........7........8........"
            )) + ",,,,,,,,")
                .as_bytes()
        ),
        ["2:1: empty rows or columns at the grid's edges leave it unclear where it lies"]
    );
}

#[test]
fn no_number_is_read_as_another() {
    let spaced = |cells: &str, blank: &str| {
        let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n";
        rows(cells).lines().map(row).collect::<String>().replace('.', blank)
    };
    assert_eq!(
        read(spaced(SAMPLE, "-2").as_bytes()),
        ["1:1: -2 is negative, and only -1 is a blank"]
    );
    let doubt = "1:1: the puzzle has both '.' and '0', so 0 could be a blank or a symbol";
    assert_eq!(read(spaced(&SAMPLE.replace('9', "0"), "null").as_bytes()), [doubt]);
    let key = "1:1: this link holds no cells, so any puzzle is on its server";
    assert_eq!(read(&b"https://example.org/p/0000000000000012"[..]), [key]);
}

#[test]
fn a_link_says_what_is_left_out_of_it() {
    let small = "64..1....5..4...5..5...4..3....1..65";
    for (link, cells, note) in [
        (format!("https://example.org/#/play?p={SAMPLE}"), SAMPLE, ""),
        (
            format!("https://example.org/#/play?p={SAMPLE}&e=7"),
            SAMPLE,
            "only the givens of this link",
        ),
        (format!("https://example.org/#/play?p={small}&symbols=123456&box=2x3"), small, ""),
        (
            format!("https://example.org/SudokuX.aspx?bd={SAMPLE}"),
            SAMPLE,
            "this link names a variant",
        ),
        (format!("{SAMPLE} # no https://example.org/killer"), SAMPLE, ""),
    ] {
        let mut reader = nonetto::Reader::new(link.as_bytes());
        assert_eq!(reader.next().unwrap().unwrap().grid().to_string(), cells);
        let notes: String = reader.notes().collect();
        assert!(notes.starts_with(note) && notes.is_empty() == note.is_empty(), "{link}: {notes}");
    }
}

#[test]
fn wide_margins_hold_one_grid() {
    let row = |row: &str| {
        let cells = row.chars().map(String::from).collect::<Vec<_>>().join(",").replace('.', "");
        format!("{0}{cells}{0}\n", ",".repeat(10))
    };
    let margin = row(".........").repeat(14);
    let sheet = [&*margin, &rows(SAMPLE).lines().map(row).collect::<String>(), &margin].concat();
    assert_eq!(read(sheet.as_bytes()), [SAMPLE]);
}

#[test]
fn labels_hide_no_puzzle() {
    let other = crate::common::ESCARGOT;
    let sections = format!(
        "[Puzzle]\n{}[Hard]\n{}[Solution]\n{}",
        rows(SAMPLE),
        rows(other),
        rows(SAMPLE_SOLUTION)
    );
    assert_eq!(read(sections.as_bytes()), [SAMPLE, other]);
    assert_eq!(read(&b"Game ID: 2x2:1c2_4d3d2 easy"[..]), ["1...24....3....2"]);
    assert_eq!(read(format!("{SAMPLE}:712 711 hard").as_bytes()), [SAMPLE]);
    let short = "3:1: the row has 1 field, but the header has 2";
    assert_eq!(
        read(format!("id,puzzle\n1,{SAMPLE}\n2\n3,{SAMPLE}").as_bytes()),
        [SAMPLE, short, SAMPLE]
    );
}
