//! From a line of text to glyphs, in any script and in either direction.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use rustybuzz::ttf_parser::{Face, GlyphId};
use rustybuzz::{Direction, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::font::Font;
use super::{BookError, Design};

/// What a text is, which decides its font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Style {
    Regular,
    Bold,
    /// In a grid. The built-in font comes first there, as cells and clues are drawn to suit its digits.
    Digit,
    BoldDigit,
}

/// One of the fonts of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FontId {
    Regular,
    Bold,
    OwnRegular,
    OwnBold,
}

/// A line of text as glyphs, from left to right. Its lengths are those at size 1.
pub(super) struct Line {
    pub(super) text: String,
    pub(super) glyphs: Vec<Glyph>,
    pub(super) width: f32,
    pub(super) is_bold: bool,
    /// Whether it runs from the left in a built-in font, so that any program can set it from its text.
    pub(super) is_plain: bool,
    has_ink: bool,
}

pub(super) struct Glyph {
    pub(super) font: FontId,
    pub(super) id: GlyphId,
    /// From the left end of the baseline, with y upwards.
    pub(super) at: [f32; 2],
    /// Its width in its font, which the distance to the next may differ from.
    pub(super) advance: f32,
    /// The part of the line's text that it stands for. That is empty if it is a piece of a letter.
    pub(super) source: Range<usize>,
}

type Lines = HashMap<String, Arc<Line>>;

/// The fonts of a book. It keeps each line that it has shaped, since most recur on every page.
#[derive(Clone)]
pub(super) struct Fonts {
    /// In the order of [`FontId`].
    all: [Font; 4],
    has_own: bool,
    /// Without one of its own, a heading is in no bold at all, lest the weights be mixed.
    has_own_bold: bool,
    shaped: Arc<Mutex<HashMap<Style, Lines>>>,
}

impl Fonts {
    pub(super) fn of(design: &Design) -> Self {
        let [regular, bold] = Font::built_in().clone();
        let own = design.font.as_ref().unwrap_or(&regular).clone();
        let own_bold = design.bold_font.as_ref().or(design.font.as_ref()).unwrap_or(&bold).clone();
        let has_own = design.font.is_some() || design.bold_font.is_some();
        Self {
            all: [regular, bold, own, own_bold],
            has_own,
            has_own_bold: design.bold_font.is_some(),
            shaped: Arc::default(),
        }
    }

    pub(super) fn get(&self, id: FontId) -> &Font {
        &self.all[id as usize]
    }

    /// The text on one line, with its accents composed. Its no-break spaces stay.
    pub(super) fn printable(&self, text: &str) -> Result<String, BookError> {
        let is_space = |it: char| it.is_whitespace() && !matches!(it, '\u{a0}' | '\u{202f}');
        let words: Vec<&str> = text.split(is_space).filter(|word| !word.is_empty()).collect();
        let text: String = words.join(" ").nfc().collect();
        let faces = [Style::Regular, Style::Bold].map(|style| self.faces(style));
        let is_missing = |it| faces.iter().any(|faces| first_with(faces, it).is_none());
        // These would reorder the text around them or be invalid in XML.
        let is_control = |it: char| {
            it.is_control()
                || matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
        };
        match text.chars().find(|&it| is_control(it) || !is_invisible(it) && is_missing(it)) {
            Some(character) => Err(BookError::Unprintable(character)),
            None => Ok(text),
        }
    }

    /// Whether the character, alone in a cell, would show.
    pub(super) fn shows(&self, character: char) -> bool {
        let has_ink = |style| self.line(character.encode_utf8(&mut [0; 4]), style).has_ink;
        [Style::Digit, Style::BoldDigit].into_iter().all(has_ink)
    }

    /// The text must be [printable](Self::printable).
    pub(super) fn line(&self, text: &str, style: Style) -> Arc<Line> {
        let mut shaped = self.shaped.lock().unwrap_or_else(PoisonError::into_inner);
        let lines = shaped.entry(style).or_default();
        if let Some(line) = lines.get(text) {
            return Arc::clone(line);
        }
        let line = Arc::new(self.shape(text, style));
        lines.insert(text.to_owned(), Arc::clone(&line));
        line
    }

    /// The fonts to try for each character, in order.
    fn faces(&self, style: Style) -> Vec<(FontId, Face<'_>)> {
        use FontId::{Bold, OwnBold, OwnRegular, Regular};
        let order: &[FontId] = match (style, self.has_own) {
            (Style::Regular | Style::Digit, false) => &[Regular],
            (Style::Bold | Style::BoldDigit, false) => &[Bold],
            (Style::Regular, true) => &[OwnRegular, Regular],
            (Style::Bold, true) if !self.has_own_bold => &[OwnRegular, Regular],
            (Style::Bold, true) => &[OwnBold, OwnRegular, Bold],
            (Style::Digit, true) => &[Regular, OwnRegular],
            (Style::BoldDigit, true) => &[Bold, OwnBold, OwnRegular],
        };
        order.iter().map(|&id| (id, self.get(id).face())).collect()
    }

    fn shape(&self, text: &str, style: Style) -> Line {
        let mut line = Line {
            text: text.to_owned(),
            glyphs: Vec::new(),
            width: 0.0,
            is_bold: matches!(style, Style::Bold | Style::BoldDigit),
            is_plain: true,
            has_ink: false,
        };
        if text.is_empty() {
            return line;
        }
        let faces = self.faces(style);
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for run in runs {
            let is_from_right = levels[run.start].is_rtl();
            let mut parts = parts(text, run, &faces);
            if is_from_right {
                parts.reverse();
            }
            for Part { range, face, .. } in parts {
                line.append(range, &faces[face], is_from_right);
            }
        }
        line
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.all).finish()
    }
}

impl Line {
    /// Sets a part of the text at the right end.
    fn append(&mut self, part: Range<usize>, (font, face): &(FontId, Face), is_from_right: bool) {
        let (text, mut buffer) = (&self.text[part.clone()], UnicodeBuffer::new());
        buffer.push_str(text);
        buffer.set_direction(match is_from_right {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        });
        let shaped = rustybuzz::shape(&rustybuzz::Face::from_face(face.clone()), &[], buffer);
        let scaled = |units: i32| units as f32 / f32::from(face.units_per_em());
        // A cluster is some characters that became some glyphs together. It is known by its first byte.
        let mut clusters: Vec<usize> =
            shaped.glyph_infos().iter().map(|glyph| glyph.cluster as usize).collect();
        clusters.sort_unstable();
        for (glyph, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let (id, start) = (GlyphId(glyph.glyph_id as u16), glyph.cluster as usize);
            let first = clusters.partition_point(|&other| other < start);
            let next = clusters.partition_point(|&other| other <= start);
            let cluster = &text[start..clusters.get(next).copied().unwrap_or(text.len())];
            let own = cluster.char_indices().find(|&(_, it)| face.glyph_index(it) == Some(id));
            let (offset, length) = match own {
                _ if next - first == 1 => (0, cluster.len()),
                Some((offset, character)) => (offset, character.len_utf8()),
                None => (0, 0),
            };
            let source = part.start + start + offset;
            if !cluster.chars().all(is_invisible) {
                self.glyphs.push(Glyph {
                    font: *font,
                    id,
                    at: [self.width + scaled(position.x_offset), scaled(position.y_offset)],
                    advance: scaled(face.glyph_hor_advance(id).unwrap_or(0).into()),
                    source: source..source + length,
                });
                self.has_ink |=
                    id.0 != 0 && position.x_advance > 0 && face.glyph_bounding_box(id).is_some();
            }
            self.width += scaled(position.x_advance);
        }
        self.is_plain &= !is_from_right && *font <= FontId::Bold;
    }
}

/// A stretch of text in one font and one script, which is what can be shaped at once.
struct Part {
    range: Range<usize>,
    /// Its position among the faces.
    face: usize,
    /// `None` so long as it has only what all scripts share, such as spaces and digits.
    script: Option<Script>,
}

fn parts(text: &str, run: Range<usize>, faces: &[(FontId, Face)]) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for (offset, character) in text[run.clone()].char_indices() {
        let range = run.start + offset..run.start + offset + character.len_utf8();
        let own = character.script();
        let script = Some(own).filter(|it| !matches!(it, Script::Common | Script::Inherited));
        // An accent stays with its letter, if that one's font has it.
        let is_attached = |last: &&Part| {
            let has_it = faces[last.face].1.glyph_index(character).is_some();
            is_invisible(character) || own == Script::Inherited && has_it
        };
        let attached = parts.last().filter(is_attached).map(|last| last.face);
        let face = attached.or_else(|| first_with(faces, character)).unwrap_or(0);
        match parts.last_mut() {
            Some(last) if last.face == face && last.script.or(script) == script.or(last.script) => {
                (last.range.end, last.script) = (range.end, last.script.or(script));
            }
            _ => parts.push(Part { range, face, script }),
        }
    }
    parts
}

fn first_with(faces: &[(FontId, Face)], character: char) -> Option<usize> {
    faces.iter().position(|(_, face)| face.glyph_index(character).is_some_and(|id| id.0 != 0))
}

/// Joiners, marks of direction and variation selectors guide the shaping, and need no glyph.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}
