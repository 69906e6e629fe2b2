use crate::sketch::{NOTHING, Sketch};

fn x_wing() -> Sketch {
    Sketch::blank(9)
        .confine('4', "row=r1c2,r1c6 row=r5c2,r5c6 column=r1c2,r5c2 column=r1c6,r3c6,r5c6")
}

#[test]
fn an_x_wing_in_rows() {
    assert_eq!(
        x_wing().texts("x-wing"),
        ["X-Wing on 4 in rows 1 and 5, columns 2 and 6: r3c6 is not 4"]
    );
    assert_eq!(x_wing().texts("swordfish"), NOTHING);
}

#[test]
fn a_step_as_json() {
    let expected = concat!(
        r#"{"technique":"x-wing","placements":[],"eliminations":[{"row":3,"col":6,"symbol":"4"}],"#,
        r#""text":"X-Wing on 4 in rows 1 and 5, columns 2 and 6: r3c6 is not 4","#,
        r#""evidence":{"kind":"fish","symbol":"4","#,
        r#""base":[{"kind":"row","number":1},{"kind":"row","number":5}],"#,
        r#""cover":[{"kind":"column","number":2},{"kind":"column","number":6}]}}"#,
    );
    assert_eq!(x_wing().json("x-wing"), [expected]);
}

#[test]
fn a_swordfish_in_columns() {
    let position =
        Sketch::blank(9).confine('7', "column=r1c1,r5c1 column=r5c4,r9c4 column=r1c8,r5c8,r9c8");
    assert_eq!(
        position.texts("swordfish"),
        [
            "Swordfish on 7 in columns 1, 4 and 8, rows 1, 5 and 9: r1c2, r1c3, r1c5, r1c6, r1c7, r1c9, r5c2, r5c3, r5c5, \
          r5c6, r5c7, r5c9, r9c2, r9c3, r9c5, r9c6, r9c7 and r9c9 are not 7"
        ]
    );
    assert_eq!(position.texts("x-wing"), NOTHING);
}

#[test]
fn a_jellyfish() {
    let rows = "row=r1c1,r1c4 row=r4c4,r4c7 row=r7c7,r7c9 row=r9c1,r9c9";
    let columns = "column=r1c1,r9c1 column=r1c4,r4c4 column=r4c7,r7c7 column=r2c9,r7c9,r9c9";
    let position = Sketch::blank(9).confine('3', rows).confine('3', columns);
    assert_eq!(
        position.texts("jellyfish"),
        ["Jellyfish on 3 in rows 1, 4, 7 and 9, columns 1, 4, 7 and 9: r2c9 is not 3"]
    );
    assert_eq!(Sketch::blank(9).confine('3', &format!("{rows},r9c2")).texts("jellyfish"), NOTHING);
}

#[test]
fn a_fin_spoils_it() {
    assert_eq!(
        Sketch::blank(9).confine('4', "row=r1c2,r1c6 row=r5c2,r5c5,r5c6").texts("x-wing"),
        NOTHING
    );
    let finned =
        Sketch::blank(9).confine('7', "column=r1c1,r5c1 column=r5c4,r9c4 column=r1c8,r8c8,r9c8");
    assert_eq!(finned.texts("swordfish"), NOTHING);
}

#[test]
fn at_16x16() {
    let x_wing = "row=r1c2,r1c16 row=r15c2,r15c16 column=r1c2,r15c2 column=r1c16,r11c16,r15c16";
    assert_eq!(Sketch::blank(16).confine('G', x_wing).conclusions("x-wing"), ["r11c16 is not G"]);
    let rows = "row=r1c1,r1c10 row=r10c10,r10c16 row=r16c1,r16c16";
    let columns = "column=r1c1,r16c1 column=r1c10,r10c10 column=r5c16,r10c16,r16c16";
    assert_eq!(
        Sketch::blank(16).confine('A', rows).confine('A', columns).conclusions("swordfish"),
        ["r5c16 is not A"]
    );
}
