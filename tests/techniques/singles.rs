use crate::sketch::{NOTHING, Sketch};

const SEVEN_IN_A_ROW: &str = "r1c1=1 r1c2=2 r1c3=3 r1c4=4 r1c6=6 r1c7=7 r1c8=8";

#[test]
fn the_last_empty_cell_of_a_house() {
    assert_eq!(
        Sketch::blank(9).fill(SEVEN_IN_A_ROW).fill("r1c9=9").texts("unique-missing-candidate"),
        ["Unique Missing Candidate in row 1, which has one empty cell left: r1c5 is 5"]
    );
}

#[test]
fn two_empty_cells_are_too_many_even_if_one_is_a_naked_single() {
    let position = Sketch::blank(9).fill(SEVEN_IN_A_ROW).fill("r5c5=9");
    assert_eq!(position.texts("unique-missing-candidate"), NOTHING);
    assert_eq!(
        position.texts("naked-single"),
        ["Naked Single in r1c5, which has one candidate left: r1c5 is 5"]
    );
}

#[test]
fn a_hidden_single_is_not_a_naked_one() {
    let position = Sketch::blank(9).fill("r2c4=7 r3c7=7 r4c2=7 r7c3=7");
    assert_eq!(
        position.texts("hidden-single"),
        ["Hidden Single in box 1, where 7 has one place left: r1c1 is 7"]
    );
    assert_eq!(position.texts("naked-single"), NOTHING);
}

#[test]
fn a_naked_single_is_not_a_hidden_one() {
    assert_eq!(Sketch::blank(9).pencil("r5c5=3").texts("hidden-single"), NOTHING);
}

#[test]
fn two_options_are_not_a_single() {
    let position = Sketch::blank(9).pencil("r5c5=34").confine('7', "column=r1c1,r9c1");
    assert_eq!(position.texts("naked-single"), NOTHING);
    assert_eq!(position.texts("hidden-single"), NOTHING);
}

#[test]
fn at_16x16() {
    let column: Vec<_> =
        (1..).zip("123456789ABCDEF".chars()).map(|(row, it)| format!("r{row}c16={it}")).collect();
    assert_eq!(
        Sketch::blank(16).fill(&column.join(" ")).conclusions("unique-missing-candidate"),
        ["r16c16 is G"]
    );
    assert_eq!(Sketch::blank(16).pencil("r12c13=G").conclusions("naked-single"), ["r12c13 is G"]);
    assert_eq!(
        Sketch::blank(16).confine('B', "row=r10c15").conclusions("hidden-single"),
        ["r10c15 is B"]
    );
}
