//! Each technique for variants: an exact case, and a near miss.

use nonetto::{
    Candidate, Cell, Digit, Preset, Puzzle, Rater, Registry, TechniqueOrder, Uniqueness,
};

use super::parse;
use crate::common::{SAMPLE, minimal_puzzle, path, rater};

/// A 9×9 with these items, in which cells have only some candidates: `11:45` leaves r1c1 with 4 and 5, and
/// `13-5` takes 5 from r1c3.
pub fn position(items: &str, marks: &str) -> Puzzle {
    let mut puzzle = parse(items);
    for mark in marks.split_whitespace() {
        let [row, column, sign, digits @ ..] = mark.as_bytes() else { panic!("{mark}") };
        let cell = Cell::new(row - b'1', column - b'1');
        for index in 0..puzzle.grid().shape().size() as u8 {
            if digits.contains(&(b'1' + index)) == (*sign == b'-') {
                puzzle.erase(Candidate::new(cell, Digit::from_index(index))).unwrap();
            }
        }
    }
    puzzle
}

/// The technique's first step, which the checker must accept.
fn first(id: &str, items: &str, marks: &str) -> Option<String> {
    let puzzle = position(items, marks);
    let hint = rater(&[id]).hint(&puzzle).unwrap();
    assert!(
        hint.mistakes.is_empty() && hint.status != Some(nonetto::Status::NoSolution),
        "{items} {marks}"
    );
    let step = hint.steps.first()?;
    assert_eq!(step.verify(&puzzle), Ok(()));
    Some(step.text(puzzle.grid().symbols()))
}

/// The step is found with these marks, and no step with those of the near miss.
fn case(id: &str, [items, marks]: [&str; 2], text: &str, near_miss: [&str; 2]) {
    assert_eq!(first(id, items, marks).as_deref(), Some(text));
    assert_eq!(first(id, near_miss[0], near_miss[1]), None);
}

#[test]
fn marked_cell() {
    let text = "Marked Cell, as the even mark in r1c1 forbids it: r1c1 is not 1 or 3";
    case("marked-cell", [".Even~R1C1", "11:1234"], text, [".Even~R1C1", "11:24"]);
}

#[test]
fn combinations() {
    let text = "Combinations, as the 23 cage in r1c123 can only be {6,8,9}: \
                r1c1, r1c2 and r1c3 are not 1, 2, 3, 4, 5 or 7";
    case("combinations", [".Cage~23~R1C1~R1C2~R1C3", ""], text, [".Cage~15~R1C1~R1C2~R1C3", ""]);
    let text = "Combinations, as no way to fill the 35 sandwich in row 1 uses these digits: r1c1 and r1c9 \
                are not 2, 3, 4, 5, 6, 7 or 8; r1c2, r1c3, r1c4, r1c5, r1c6, r1c7 and r1c8 are not 1 or 9";
    case("combinations", [".Sandwich~35~R1", ""], text, [".Sandwich~0~R1", ""]);
}

#[test]
fn bounds() {
    let thermo = ".Thermo~R1C1~R2C2~R3C3";
    let text = "Bounds, as each digit of the thermometer in r1c1,r2c2,r3c3 must leave room for the others: \
                r1c1 is not 8 or 9; r2c2 is not 1 or 9; r3c3 is not 1 or 2";
    case("bounds", [thermo, ""], text, [thermo, "11-89 22-19 33-12"]);
    // The shaft's cells see each other, so they add up to 3 at least.
    let arrow = ".Arrow~R1C1~R1C2~R1C3";
    let text = "Bounds, as each digit of the arrow (r1c2 + r1c3 = r1c1) must leave room for the others: \
                r1c1 is not 1 or 2; r1c2 and r1c3 are not 9";
    case("bounds", [arrow, ""], text, [arrow, "11-12 12-9 13-9"]);
}

#[test]
fn dots_and_pairs() {
    let dot = ".WhiteDot~R1C1~R1C2";
    let text = "Dots and Pairs, as r1c1 can only be 1 or 5, and the white dot ties it to r1c2: \
                r1c2 is not 1, 3, 5, 7, 8 or 9";
    case("dots-and-pairs", [dot, "11:15"], text, [dot, "11:15 12:246"]);
    let text = "Dots and Pairs, as r1c1 is 5, and the non-consecutive rule ties it to r1c2 and r2c1: \
                r1c2 and r2c1 are not 4 or 6";
    case("dots-and-pairs", [".AntiConsecutive.~R1C1_5", ""], text, [".AntiConsecutive", "11:159"]);
}

#[test]
fn clue_fit() {
    let cage = ".Cage~7~R1C1~R1C2~R1C3";
    let text =
        "Clue Fit, as no way to fill the 7 cage in r1c123 uses these digits: r1c3 is not 1 or 2";
    case("clue-fit", [cage, "11:12 12:12 13:124"], text, [cage, "11:12 12:124 13:124"]);
}

#[test]
fn required_digit() {
    let text =
        "Required Digit, as the 8 cage in r1c3,r1c4,r2c4 must include 1: r1c5 and r1c6 are not 1";
    let cage = ".Cage~8~R1C3~R1C4~R2C4";
    case("required-digit", [cage, ""], text, [".Cage~10~R1C3~R1C4~R2C4", ""]);
}

#[test]
fn common_conflict() {
    let text = "Common Conflict in row 1, where 5 can only be in r1c3 or r1c4. Each of those \
                places rules out the same candidates, by the non-consecutive rule: r1c3 and r1c4 \
                are not 4 or 6";
    let marks = "11-5 12-5 15-5 16-5 17-5 18-5 19-5";
    case("common-conflict", [".AntiConsecutive", marks], text, [".AntiConsecutive", &marks[5..]]);
}

#[test]
fn innies_and_outies() {
    let cages = ".Cage~20~R1C1~R1C2~R1C3~R1C4.Cage~22~R1C5~R1C6~R1C7";
    let text = "Innies and Outies, as the digits of the sum r1c8 + r1c9 = 3 (what is left of the 45 in row 1 after the 20 cage \
                and the 22 cage) can only be {1,2}: r1c8 and r1c9 are not 3, 4, 5, 6, 7, 8 or 9";
    case("innies-and-outies", [cages, ""], text, [".Cage~20~R1C1~R1C2~R1C3~R1C4", ""]);
}

#[test]
fn wide_innies_and_outies() {
    let cages = ".Shape~4x4.Cage~5~R1C1~R2C1.Cage~5~R1C2~R2C2.Cage~9~R1C3~R2C3~R2C4";
    let near = ".Shape~4x4.Cage~5~R1C1~R2C1.Cage~5~R1C2~R2C2";
    let text = "Wide Innies and Outies, as r1c4 = 1 (what is left of the 20 in rows 1 and 2 after the 5 cage \
                at r1c1, the 5 cage at r1c2 and the 9 cage): r1c4 is not 2, 3 or 4";
    case("wide-innies-and-outies", [cages, ""], text, [near, ""]);
}

#[test]
fn law_of_leftovers() {
    let jigsaw = ".Shape~5x5.NoBoxes.Jigsaw~0000122011223112333434444";
    let text = "Law of Leftovers in row 1, against region 1. They share all their cells but r1c5 and r2c3, which must then hold \
                the same digits: r2c3 is not 1";
    case("law-of-leftovers", [jigsaw, "15-1"], text, [jigsaw, ""]);
}

#[test]
fn blocked_clue() {
    // Beside a 5 or a 6, one of the other two cells is 1.
    let (cage, marks) = (".Cage~9~R1C3~R1C4~R2C4", "13:156 14:123 24:123");
    let text = "Blocked Clue, as these digits would leave no way to fill the 9 cage in r1c3,r1c4,r2c4: \
                r1c5, r1c6, r2c5, r2c6, r3c4, r3c5, r3c6, r4c4, r5c4, r6c4, r7c4, r8c4 and r9c4 are not 1";
    case("blocked-clue", [cage, marks], text, [cage, ""]);
}

#[test]
fn region_fit() {
    // The cage takes 8 or 9, so the pair takes the other.
    let cage = ".Cage~15~R1C1~R1C4";
    let text = "Region Fit, as no way to fill the 15 cage in r1c14 and row 1 together uses these digits: \
                r1c2, r1c3, r1c5, r1c6, r1c8 and r1c9 are not 8 or 9";
    case("region-fit", [cage, "11:6789 14:6789 17:89"], text, [cage, "11:6789 14:6789 17:589"]);
}

#[test]
fn clue_interaction() {
    let marks = "11:1234 12:1234 13:1245 14:1245";
    let text = "Clue Interaction, as no way to fill the 5 cage in r1c12 and the 6 cage in r1c34 together uses \
                these digits: r1c1 and r1c2 are not 1 or 4; r1c3 and r1c4 are not 2 or 4";
    let [near, apart] =
        [".Cage~5~R1C1~R1C2.Cage~6~R1C3~R1C4", ".Cage~5~R1C1~R1C2.Cage~6~R5C3~R5C4"];
    case("clue-interaction", [near, marks], text, [apart, "11:1234 12:1234 53:1245 54:1245"]);
}

#[test]
fn region_fish() {
    // Rows 1 and 9 have their 1 on the diagonal or in column 5.
    let marks = "12-1 13-1 14-1 16-1 17-1 18-1 19-1 91-1 92-1 93-1 94-1 96-1 97-1 98-1";
    let text = "Region Fish on 1 in rows 1 and 9. A cell that sees all their places outside the \
                falling diagonal, and any that they share, cannot hold it. That would leave them \
                to put two 1s in the falling diagonal: r2c5, r3c5, r4c5, r5c5, r6c5, r7c5 and \
                r8c5 are not 1";
    case(
        "region-fish",
        [".Diagonal~-1", marks],
        text,
        [".Diagonal~-1", "12-1 13-1 14-1 91-1 92-1"],
    );
}

#[test]
fn classic_techniques_see_extra_regions_and_conflicts() {
    let (diagonal, lacks) = (".Diagonal~-1", "22-1 33-1 44-1 55-1 66-1 77-1 88-1 99-1");
    let text = "Hidden Single in the falling diagonal, where 1 has one place left: r1c1 is 1";
    case("hidden-single", [diagonal, lacks], text, [diagonal, &lacks[5..]]);
    let text = "Locked Candidates in the falling diagonal, where 1 can only be in r1c1 or r9c9. \
                A cell that sees all those places cannot hold it: r1c9 and r9c1 are not 1";
    case("locked-candidates", [diagonal, &lacks[..34]], text, [diagonal, &lacks[..29]]);
    let text = "Naked Pair on {1,2} in r3c3 and r4c4 of the cage at r3c3, which have no other \
                candidates. They use those digits up, so a cell that sees both can hold neither: \
                r3c4, r4c3 and r5c5 are not 1 or 2";
    let cage = ".Cage~0~R3C3~R4C4~R5C5";
    case("naked-pair", [cage, "33:12 44:12"], text, [cage, "33:12 44:123"]);
    let text = "XY-Wing with pivot r3c3 {1,2} and pincers r3c8 {1,3} and r5c4 {2,3}. If the \
                pivot is 1, r3c8 is 3, and if it is 2, r5c4 is. So a cell that sees both pincers \
                cannot be 3: r3c4, r3c5, r4c6, r5c7, r5c8 and r5c9 are not 3";
    let marks = "33:12 38:13 54:23";
    case("xy-wing", [".AntiKnight", marks], text, [".AntiKing", marks]);
}

#[test]
fn uniqueness_techniques_leave_variants_alone() {
    let registry = Registry::new();
    let assuming = registry.definitions().iter().filter(|it| it.assumes > Uniqueness::Unproved);
    let ids: Vec<_> = assuming.map(|it| it.id).collect();
    let mut found = 0;
    for index in 0..60 {
        let path = path(&Rater::default(), &minimal_puzzle(9, index));
        for (position, step) in path.iter().filter(|(_, step)| ids.contains(&step.technique())) {
            let mut variant = parse(&format!("{}.AllDifferent~R1C1", position.givens()));
            position.entries().for_each(|entry| variant.place(entry).unwrap());
            position.erased().for_each(|erased| variant.erase(erased).unwrap());
            assert_eq!(rater(&ids).hint(&variant).unwrap().steps, []);
            assert!(
                step.verify(&variant).unwrap_err().to_string().ends_with("tell the two ways apart")
            );
            found += 1;
        }
    }
    assert!(found > 0);
}

#[test]
fn only_a_variant_has_the_counters_for_variants() {
    let labels = |preset, text: &str| {
        let rating = Rater::new(TechniqueOrder::preset(preset)).rate(&parse(text)).unwrap();
        Vec::from_iter(rating.counts().map(|(label, _)| label.to_owned()))
    };
    for (preset, classic, more) in [(Preset::Spec, 14, 2), (Preset::Standard, 44, 14)] {
        let [own, variant] = [SAMPLE, &format!("{SAMPLE}.Even~R1C1")].map(|it| labels(preset, it));
        assert_eq!(
            (own.len(), variant.len(), &variant[..classic]),
            (classic, classic + more, &own[..])
        );
    }
}

#[test]
fn odd_clues_give_traces_that_verify() {
    let standard: &[&str] = &[];
    for (text, ids) in [
        (".Shape~3x3.Between~R1C1~R1C2~R2C2", &["clue-interaction", "required-digit"][..]),
        (".Shape~4x4~0-3.Arrow~R1C1~R2C2~R1C1", standard),
        (".Shape~6x6.Zipper~R1C5~R1C5~R2C5~R3C6", standard),
        (".Skyscraper~R1~8~2", &["clue-fit"]),
        (".Shape~12x12.Skyscraper~R1~3~3", &["clue-fit", "combinations"]),
        (".Shape~16x16.Sandwich~113~R1", &["clue-fit", "combinations"]),
        (
            ".Shape~16x16.Cage~45~R1C1~R1C2~R1C3~R1C4~R2C1~R2C2~R2C3~R2C4",
            &["combinations", "required-digit"],
        ),
    ] {
        let rater = if ids.is_empty() { Rater::default() } else { rater(ids) };
        let trace = rater.explain(&parse(text)).unwrap().to_json();
        assert_eq!(nonetto::verify(&trace).err(), None, "{text}");
    }
}

#[test]
fn each_tier_calls_a_jigsaws_box_a_region() {
    let puzzle =
        position(".Shape~5x5.NoBoxes.Jigsaw~0000122011223112333434444", "12-1 13-1 14-1 23-1");
    let (step, symbols) =
        (&rater(&["hidden-single"]).hint(&puzzle).unwrap().steps[0], puzzle.grid().symbols());
    assert_eq!(step.where_to_look(symbols), "Try Hidden Single in region 1");
    assert_eq!(
        step.text(symbols),
        "Hidden Single in region 1, where 1 has one place left: r1c1 is 1"
    );
}
