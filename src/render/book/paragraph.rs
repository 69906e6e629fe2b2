//! Breaking a paragraph into lines.

use unicode_bidi::{Direction, get_base_direction};
use unicode_normalization::char::is_combining_mark;

use super::shaping::{Fonts, Style};

/// A paragraph that is measured once, and can then be broken to any width. Its lengths are those at size 1.
pub(super) struct Paragraph<'a> {
    fonts: &'a Fonts,
    style: Style,
    /// Each reaches to the next place where a line may end.
    words: Vec<Word<'a>>,
    pub(super) is_from_right: bool,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    width: f32,
    /// That of the space at its end, which takes no room at the end of a line.
    space: f32,
}

impl<'a> Paragraph<'a> {
    /// The text must be [printable](Fonts::printable).
    pub(super) fn new(text: &'a str, style: Style, fonts: &'a Fonts) -> Self {
        let (space, mut start) = (fonts.line(" ", style).width, 0);
        let word = |(end, _)| {
            let text = &text[std::mem::replace(&mut start, end)..end];
            let width = fonts.line(text.trim_end_matches(' '), style).width;
            Word { text, width, space: if text.ends_with(' ') { space } else { 0.0 } }
        };
        let words = unicode_linebreak::linebreaks(text).map(word).collect();
        Self { fonts, style, words, is_from_right: get_base_direction(text) == Direction::Rtl }
    }

    /// The width of the word that is widest.
    pub(super) fn widest_word(&self) -> f32 {
        self.words.iter().map(|word| word.width).fold(0.0, f32::max)
    }

    /// As few lines as fit. A word that is wider than a line is cut between its letters.
    pub(super) fn lines(&self, room: f32) -> Vec<String> {
        let (mut lines, mut taken) = (Vec::<String>::new(), f32::INFINITY);
        let mut add = |word: Word| {
            match lines.last_mut().filter(|_| taken + word.width <= room) {
                Some(line) => *line += word.text,
                None => {
                    lines.push(word.text.to_owned());
                    taken = 0.0;
                }
            }
            taken += word.width + word.space;
        };
        for &word in &self.words {
            if word.width <= room {
                add(word);
            } else {
                self.letters(word.text).for_each(&mut add);
            }
        }
        lines.iter().map(|line| self.directed(line.trim_end_matches(' '))).collect()
    }

    /// Each keeps its accents.
    fn letters(&self, word: &'a str) -> impl Iterator<Item = Word<'a>> {
        let starts = word.char_indices().skip(1).filter(|&(_, it)| !is_combining_mark(it));
        let mut start = 0;
        starts.map(|(at, _)| at).chain([word.len()]).map(move |end| {
            let text = &word[std::mem::replace(&mut start, end)..end];
            let width = self.fonts.line(text, self.style).width;
            match text {
                " " => Word { text, width: 0.0, space: width },
                _ => Word { text, width, space: 0.0 },
            }
        })
    }

    /// A line's first letter would decide its direction, so a mark gives it the paragraph's.
    fn directed(&self, line: &str) -> String {
        let mark = match (self.is_from_right, get_base_direction(line) == Direction::Rtl) {
            (true, false) => "\u{200f}",
            (false, true) => "\u{200e}",
            _ => "",
        };
        format!("{mark}{line}")
    }
}
