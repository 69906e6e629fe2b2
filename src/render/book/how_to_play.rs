//! The page that states the rules, from those of the book's own puzzles.

use std::collections::HashMap;

use super::flow::Block;
use super::sheet::legend;
use super::{Chapter, Entry};

pub(super) const TITLE: &str = "How to play";
const AIM: &str = "Write one digit in each empty cell, so that the rules below hold. \
                   Every puzzle has exactly one solution.";
const FIRST_STEPS: &str = "To begin, look for a digit that has just one place left in a row or a column, \
                           or for a cell in which just one digit can stand. When those run out, pencil in \
                           what each cell may still hold, and strike out what the rules forbid.";
const FOR_SOME: &str =
    "These hold only where they are stated with the puzzle, or its grid shows them:";
const OWN_RULES: &str = "Some puzzles have further rules, which are stated below their grids.";

/// What the puzzles of a chapter ask.
#[derive(PartialEq, Eq)]
struct Statement {
    of_all: Vec<String>,
    of_some: Vec<String>,
    /// Whether any has a rule that names cells, which means nothing away from its grid.
    has_more: bool,
}

/// Chapters that have the same rules share a list of them.
pub(super) fn blocks(chapters: &[Chapter], entries: &[Vec<Entry>]) -> Vec<Block> {
    let mut groups: Vec<(Statement, Vec<&str>)> = Vec::new();
    for (chapter, entries) in chapters.iter().zip(entries) {
        let (own, title) = (Statement::of(entries), chapter.opening.title.as_str());
        match groups.iter_mut().find(|(statement, _)| *statement == own) {
            Some((_, titles)) => titles.push(title),
            None => groups.push((own, vec![title])),
        }
    }
    let (mut blocks, are_several) = (vec![Block::Paragraph(AIM.into())], groups.len() > 1);
    blocks.push(Block::Paragraph(FIRST_STEPS.into()));
    for (Statement { of_all, of_some, has_more }, titles) in groups {
        let heading = if are_several { titles.join(" · ") } else { "The rules".to_owned() };
        blocks.push(Block::Subheading(heading));
        blocks.extend(of_all.into_iter().map(Block::Item));
        blocks.extend((!of_some.is_empty()).then(|| Block::Paragraph(FOR_SOME.into())));
        blocks.extend(of_some.into_iter().map(Block::Item));
        blocks.extend(has_more.then(|| Block::Paragraph(OWN_RULES.into())));
    }
    blocks
}

impl Statement {
    fn of(entries: &[Entry]) -> Self {
        let (mut in_order, mut counts, mut has_more) = (Vec::new(), HashMap::new(), false);
        for sentence in entries.iter().flat_map(sentences) {
            if names_a_cell(&sentence) {
                has_more = true;
                continue;
            }
            let count = counts.entry(sentence.clone()).or_insert(0);
            in_order.extend((*count == 0).then_some(sentence));
            *count += 1;
        }
        let (of_all, of_some) = in_order.into_iter().partition(|it| counts[it] == entries.len());
        Self { of_all, of_some, has_more }
    }
}

/// None stands twice.
fn sentences(entry: &Entry) -> Vec<String> {
    match &entry.diagram {
        Some(diagram) => diagram.sentences.clone(),
        None => vec![match legend(entry.givens.symbols()) {
            Some(symbols) => {
                format!("Each row, column and box holds each of these once: {symbols}.")
            }
            None => {
                format!("Each row, column and box holds 1 to {} once.", entry.givens.shape().size())
            }
        }],
    }
}

/// As in `r4c12`.
fn names_a_cell(sentence: &str) -> bool {
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    let mut words = sentence.split(|it: char| !it.is_alphanumeric());
    words.any(|word| {
        let parts = word.strip_prefix('r').and_then(|rest| rest.split_once('c'));
        parts.is_some_and(|(row, column)| is_number(row) && is_number(column))
    })
}
