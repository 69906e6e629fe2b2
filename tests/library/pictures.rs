//! Positions and steps as SVG, and steps read back from their JSON.

use nonetto::{
    Candidate, CandidateGrid, Cell, Digit, Highlight, Puzzle, Rater, Rejection, Role, Scene,
    Verifier,
};

use crate::common::{SAMPLE, minimal_puzzle, path};

fn texts(svg: &str) -> String {
    svg.split("</text>")
        .filter_map(|part| part.rsplit_once('>'))
        .map(|(_, text)| text.trim())
        .collect()
}

#[test]
fn a_position_shows_its_candidates_only_if_some_are_erased() {
    let mut puzzle: Puzzle = r#"{"puzzle": "<&ab ab<& &<ba ....", "symbols": ["<", "&", "a", "b"]}"#
        .replace(' ', "")
        .parse()
        .unwrap();
    let givens = "&lt;&amp;abab&lt;&amp;&amp;&lt;ba";
    assert_eq!(texts(&puzzle.to_svg()), givens);
    puzzle.erase(Candidate::new(Cell::new(3, 3), Digit::from_index(0))).unwrap();
    assert_eq!(texts(&puzzle.to_svg()), format!("{givens}ba&amp;"));
}

#[test]
fn a_step_read_back_has_the_same_sentence_and_picture() {
    let (rater, verifier, mut arrows) = (Rater::default(), Verifier::default(), 0);
    for (size, index) in (0..40).map(|index| ([9, 9, 9, 6][index as usize % 4], index)) {
        for (position, step) in path(&rater, &minimal_puzzle(size, index)) {
            let (symbols, grid) =
                (position.grid().symbols(), CandidateGrid::new(&position).unwrap());
            let back = verifier.read_step(&step.to_json(symbols), &position).unwrap();
            assert_eq!(back.to_json(symbols), step.to_json(symbols));

            let (scene, svg) = (Scene::of(&step, &grid), Scene::of(&back, &grid).to_svg());
            assert_eq!(svg, scene.to_svg());
            let is_link = |it: &&Highlight| matches!(it, Highlight::Link(_, Role::Strong));
            let links = scene.highlights().iter().filter(is_link).count();
            assert_eq!(svg.matches(r#"stroke-width="2.2""#).count(), links);
            assert_eq!(svg.matches("#ffd9d9").count(), 2 * step.eliminations().len());
            assert!(!svg.contains("NaN"));
            arrows += links;
        }
    }
    assert!(arrows > 20);
}

#[test]
fn a_step_that_does_not_follow_is_not_read() {
    let puzzle: Puzzle = SAMPLE.parse().unwrap();
    let text = Rater::default().hint(&puzzle).unwrap().steps[0].to_json(puzzle.grid().symbols());
    let forged = text.replace(r#""symbol":"4""#, r#""symbol":"3""#);
    for text in [&forged, "{}", ""] {
        let read = Verifier::default().read_step(text, &puzzle);
        assert!(matches!(read, Err(Rejection::Step { number: 1, .. })), "{read:?}");
    }
}

#[test]
fn a_single_after_a_chain_with_no_links_is_not_read() {
    let step = r#"{"technique":"mine","placements":[{"row":1,"col":4,"symbol":"4"}],"eliminations":[],
        "evidence":{"kind":"direct","house":{"kind":"row","number":1},"symbol":"4",
        "after":{"kind":"chain","links":[],"closed":false}}}"#;
    let read = Verifier::default().read_step(step, &"123.............".parse().unwrap());
    assert_eq!(read.unwrap_err().to_string(), "step 1 (mine) fails: the chain has no links");
}
