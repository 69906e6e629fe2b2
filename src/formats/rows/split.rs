//! Finds the cells of a line between its spaces, delimiters and bars.

use std::ops::Range;

use crate::formats::cells::HIGHLIGHTS;
use crate::formats::lines::Line;
use crate::formats::one_line::fields;
use crate::formats::record::Hints;

pub(super) fn is_bar(character: char) -> bool {
    "|!¦".contains(character) || ('\u{2500}'..='\u{257f}').contains(&character)
}

/// A ruled line, or part of a frame.
pub(in crate::formats) fn is_rule(text: &str, hints: &Hints) -> bool {
    let is_stroke = |it: char| "-=_~*—–".contains(it) || is_bar(it) && !"|!¦│┃║".contains(it);
    let is_drawn =
        |it: char| is_stroke(it) || is_bar(it) || it.is_whitespace() || "+.:'`,/\\".contains(it);
    let strokes = text.chars().filter(|&it| is_stroke(it)).count();
    strokes > text.matches('.').count()
        && text.chars().all(|it| is_drawn(it) && !hints.is_symbol(it))
}

/// Blanks out what stands outside a row's frame: a coordinate before it, and a remark after it.
pub(super) fn drop_margins(line: &mut Line, hints: &Hints) {
    let is_frame = |it: char| is_bar(it) && !hints.is_symbol(it);
    let (Some(start), 4..) = (line.whole.find(is_frame), line.whole.matches(is_frame).count())
    else {
        return;
    };
    let end = line.whole.trim_end_matches(|it| !is_frame(it)).len();
    let (before, inside, after) =
        (&line.whole[..start], &line.whole[start..end], &line.whole[end..]);
    // Without a frame, a bar follows a row's first cell or box, and its last comes after the last bar.
    let boxes = inside.split(is_frame).filter(|it| !it.is_empty());
    let has_coordinate = (1..=3).contains(&before.trim().len())
        && after.trim().len() <= 3
        && boxes.clone().all(|it| it.split_whitespace().count() == boxes.clone().count());
    if has_coordinate
        || before.trim().is_empty() && after.contains(|it: char| it.is_alphabetic() || it == '<')
    {
        *line = Line::new(line.number, " ".repeat(before.chars().count()) + inside);
    }
}

/// The fields of a row from a spreadsheet, or of a drawing with a bar between all its cells.
pub(super) fn delimited(
    text: &[char],
    delimiter: char,
    hints: &Hints,
) -> Option<Vec<Range<usize>>> {
    let is_delimiter = |it: char| if delimiter == '|' { is_bar(it) } else { it == delimiter };
    let is_padding =
        |it: char| (it.is_whitespace() || "\"'[]".contains(it)) && !hints.is_symbol(it);
    let (mut fields, mut start) = (Vec::new(), 0);
    for field in text.split(|&it| is_delimiter(it) && !hints.is_symbol(it)) {
        let leading = field.iter().take_while(|&&it| is_padding(it)).count();
        let trailing = field[leading..].iter().rev().take_while(|&&it| is_padding(it)).count();
        let content = &field[leading..field.len() - trailing];
        if content.iter().any(|&it| it.is_whitespace() || is_bar(it) && !hints.is_symbol(it)) {
            return None;
        }
        // A column of numbers with gaps is often saved as 4.0.
        let whole = content
            .strip_suffix(&['.', '0'])
            .filter(|it| !it.is_empty() && it.iter().all(char::is_ascii_digit));
        fields.push(start + leading..start + leading + whole.unwrap_or(content).len());
        start += field.len() + 1;
    }
    let is_size = |count: usize| count >= 4 && hints.shape_of_size(count).is_some();
    // A frame leaves an empty field at each end.
    if delimiter == '|'
        && fields.len() > 2
        && fields[0].is_empty()
        && fields[fields.len() - 1].is_empty()
    {
        fields = fields[1..fields.len() - 1].to_vec();
    }
    let is_by_box =
        fields.len() <= 5 && fields.iter().all(|it| it.len() == fields.len()) && delimiter != ',';
    let is_damaged =
        (fields.len() >= 7 || fields.len() == 5 && fields[4].is_empty()) && delimiter != '|';
    (!is_by_box && (is_size(fields.len()) || is_damaged)).then_some(fields)
}

/// The cells between spaces and bars. Where a few groups stand for the boxes, each character is a cell.
pub(super) fn spaced(text: &[char], hints: &Hints) -> Vec<Range<usize>> {
    let is_gap = |it: char| {
        (it.is_whitespace() || is_bar(it) || ",;:\"[]{}()".contains(it)) && !hints.is_symbol(it)
    };
    let is_framed = text.iter().any(|&it| is_bar(it));
    let mut tokens = fields(text, |it| is_gap(it) && !(is_framed && "()".contains(it)));
    let total: usize = tokens.iter().map(Range::len).sum();
    let is_small_marks = tokens.len() == 4
        && tokens.iter().all(|it| text[it.clone()].is_sorted())
        && (total < 15
            || text
                .iter()
                .all(|it| !it.is_alphanumeric() && *it != '.' || ('1'..='4').contains(it)));
    if tokens.len() <= 5 && !is_small_marks && !hints.wants_marks() {
        return tokens.into_iter().flatten().map(|at| at..at + 1).collect();
    }
    // Among pencil marks, a highlight may stand apart from its cell.
    let is_highlight = |token: &Range<usize>| {
        text[token.clone()].iter().all(|&it| HIGHLIGHTS.contains(it) && !hints.is_symbol(it))
    };
    if total > tokens.len() + 1 && tokens.len().isqrt().pow(2) != tokens.len() {
        tokens.retain(|token| !is_highlight(token));
    }
    tokens
}
