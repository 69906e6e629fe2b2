//! Links to web players, which have the cells in their path or in a parameter.

use percent_encoding::percent_decode_str;

use super::hints::Hints;
use super::line::Line;
use super::{ReadError, field, solo};
use crate::grid::{Puzzle, Shape};

/// A part of a link that is longer than this is rather a puzzle than a name or a key.
const MAX_NAME: usize = 60;

/// What sites call their pages of variants, whose links have only the cells.
const VARIANTS: [&str; 8] =
    ["sudokux", "xsudoku", "diagonal", "jigsaw", "killer", "windoku", "hyper", "colour"];

/// `None` if the line has no link, or if it is a title that cites one or names only a site.
pub(super) fn read(line: &Line, hints: &Hints) -> Option<Result<Puzzle, ReadError>> {
    let link = links_in(line).next()?;
    let place = line.place_of(line.whole.find(link)?);
    let hints = &own_hints(link, hints).unwrap_or_else(|| hints.clone());
    let parts = link.split(['/', '?', '&', '=', '#', '"', '<', '>', ')']);
    let parts: Vec<_> = parts.map(|part| percent_decode_str(part).decode_utf8_lossy()).collect();
    if let Some(puzzle) = parts.iter().find_map(|part| solo::read(part, place, hints)) {
        return Some(puzzle);
    }
    // Other sizes could not be told from keys and hashes.
    let size = hints.size().unwrap_or(9);
    let long = parts.iter().filter(|part| part.len() >= size * size || part.contains('~'));
    let puzzles = long.filter_map(|part| field::read(part, place, hints).ok());
    // Beside the givens, a link may have a later state or the solution.
    let givens = puzzles
        .filter(|puzzle| puzzle.grid().shape().size() == size || puzzle.grid().rules().is_some())
        .min_by_key(|puzzle| puzzle.grid().filled_count());
    let cause = match givens {
        Some(puzzle) => return Some(Ok(puzzle)),
        None if parts.iter().any(|part| {
            part.len() > MAX_NAME || part.contains("..") || part.contains("0000") && part.len() > 20
        }) =>
        {
            "this link does not spell out a puzzle's cells: it is damaged, or in its site's own code"
        }
        None if link == line.text() && parts.iter().filter(|part| !part.is_empty()).count() > 2 => {
            "this link holds no cells, so any puzzle is on its server"
        }
        None => return None,
    };
    // The cells alone would lose a variant's rules.
    let cure =
        match ["sudokupad", "f-puzzles", "crackingthecryptic"].iter().any(|it| link.contains(it)) {
            true => {
                "open it in a browser, and export the puzzle for f-puzzles, which gives a long link"
            }
            false => "open it in a browser, and copy the puzzle from there as 81 cells",
        };
    Some(Err(place.error(cause).with_help(Some(cure))))
}

/// What was left out of a classic puzzle that stands in a link.
pub(super) fn note(line: &Line, puzzle: &Puzzle) -> Option<&'static str> {
    let cell_count = puzzle.grid().shape().cell_count();
    let has_cells =
        |link: &&str| link.split(['/', '?', '&', '=', '#']).any(|it| it.len() >= cell_count);
    let link = links_in(line).find(has_cells)?;
    let lower_case = link.to_ascii_lowercase().replace(['-', '_'], "");
    if ["e", "n", "x"].iter().any(|name| own_parameter(link, name).is_some_and(|it| !it.is_empty()))
    {
        Some(
            "only the givens of this link are read, and not the digits and marks that a player entered",
        )
    } else if puzzle.grid().rules().is_none() && VARIANTS.iter().any(|it| lower_case.contains(it)) {
        Some(
            "this link names a variant, but only its cells are read, so only the classic rules apply",
        )
    } else {
        None
    }
}

fn links_in(line: &Line) -> impl Iterator<Item = &str> {
    line.text().split_whitespace().filter(|word| word.contains("://") || word.starts_with("www."))
}

/// One of a link to nonetto's own app, as in `#/play?p=…&box=2x3`.
fn own_parameter(link: &str, name: &str) -> Option<String> {
    let (_, query) = link.split_once("#/")?.1.split_once('?')?;
    let value = query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
    Some(percent_decode_str(value).decode_utf8_lossy().into_owned())
}

/// Such a link states any unusual symbols and boxes.
fn own_hints(link: &str, hints: &Hints) -> Option<Hints> {
    let (symbols, sides) = (own_parameter(link, "symbols")?, own_parameter(link, "box")?);
    let (height, width) = sides.split_once('x')?;
    let shape = Shape::with_boxes(height.parse().ok()?, width.parse().ok()?).ok()?;
    Some(Hints { symbols: Some(symbols.parse().ok()?), shape: Some(shape), ..hints.clone() })
}
