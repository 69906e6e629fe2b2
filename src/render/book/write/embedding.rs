//! The part of a font that a PDF uses.

use std::collections::BTreeMap;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::writers::FontDescriptor;
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use rustybuzz::ttf_parser::{Face, RawFace, Tag};
use subsetter::GlyphRemapper;

use crate::render::book::font::CAP_HEIGHT;
use crate::render::book::shaping::{FontId, Glyph};
use crate::render::book::{BookError, Font};

const COMPRESSION_LEVEL: u8 = 6;
/// PDF measures glyphs in thousandths of the type size.
pub(super) const GLYPH_UNITS: f32 = 1000.0;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) fn compress(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec_zlib(bytes, COMPRESSION_LEVEL)
}

pub(super) fn resource_name(font: FontId) -> Name<'static> {
    Name(match font {
        FontId::Regular => b"R",
        FontId::Bold => b"B",
        FontId::OwnRegular => b"OR",
        FontId::OwnBold => b"OB",
    })
}

/// Its glyphs are numbered in the order of their first use.
pub(super) struct Subset {
    numbers: GlyphRemapper,
    /// For each number, the glyph's width and the text that it stands for.
    used: BTreeMap<u16, (f32, String)>,
}

impl Default for Subset {
    fn default() -> Self {
        Self { numbers: GlyphRemapper::new(), used: BTreeMap::new() }
    }
}

impl Subset {
    /// The text is that of the glyph's line.
    pub(super) fn number(&mut self, glyph: &Glyph, text: &str) -> u16 {
        let number = self.numbers.remap(glyph.id.0);
        let (_, source) = self.used.entry(number).or_insert((glyph.advance, String::new()));
        if source.is_empty() {
            *source += &text[glyph.source.clone()];
        }
        number
    }

    /// Writes it as a composite font, with a map back to Unicode so that its text can be searched.
    pub(super) fn embed(
        &self,
        font: &Font,
        pdf: &mut Pdf,
        next: &mut Ref,
    ) -> Result<Ref, BookError> {
        let [composite, glyphs, descriptor, file, to_unicode] = [(); 5].map(|()| next.bump());
        let name = format!("{}+{}", self.tag(&font.name()), font.name());
        let (name, face) = (Name(name.as_bytes()), font.face());
        let subset = font.subset(&self.numbers).ok_or(BookError::DamagedFont)?;
        // An OpenType font with cubic outlines is embedded as that one table.
        let cff = RawFace::parse(&subset, 0).ok().and_then(|it| it.table(Tag::from_bytes(b"CFF ")));
        (pdf.type0_font(composite).base_font(name).encoding_predefined(Name(b"Identity-H")))
            .descendant_font(glyphs)
            .to_unicode(to_unicode);
        {
            let mut cid = pdf.cid_font(glyphs);
            cid.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
            match cff {
                Some(_) => cid.subtype(CidFontType::Type0),
                None => {
                    cid.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"))
                }
            };
            let first = self.used.keys().next().copied().unwrap_or_default();
            cid.widths()
                .consecutive(first, self.used.values().map(|(width, _)| width * GLYPH_UNITS));
        }
        let key = if cff.is_some() { b"FontFile3" } else { b"FontFile2" };
        describe(&face, pdf.font_descriptor(descriptor).name(name)).pair(Name(key), file);
        let bytes = compress(cff.unwrap_or(&subset));
        match cff {
            Some(_) => pdf
                .stream(file, &bytes)
                .filter(Filter::FlateDecode)
                .pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
            None => pdf
                .stream(file, &bytes)
                .filter(Filter::FlateDecode)
                .pair(Name(b"Length1"), subset.len() as i32),
        };
        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (&number, (_, text)) in self.used.iter().filter(|(_, (_, text))| !text.is_empty()) {
            map.pair_with_multiple(number, text.chars());
        }
        pdf.cmap(to_unicode, &map.finish());
        Ok(composite)
    }

    /// Six capitals that tell this subset from others of the font, as when two books are merged.
    fn tag(&self, name: &str) -> String {
        let numbers = name.bytes().map(u16::from).chain(self.numbers.remapped_gids());
        let hash = numbers.fold(0, |hash: u32, it| hash.wrapping_mul(31).wrapping_add(it.into()));
        (0..6).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8)).collect()
    }
}

fn describe<'a, 'b>(
    face: &Face,
    descriptor: &'a mut FontDescriptor<'b>,
) -> &'a mut FontDescriptor<'b> {
    let units = |length: i16| f32::from(length) * GLYPH_UNITS / f32::from(face.units_per_em());
    let bounds = face.global_bounding_box();
    let [left, bottom, right, top] =
        [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(units);
    (descriptor.flags(FontFlags::SYMBOLIC).bbox(Rect::new(left, bottom, right, top)))
        .italic_angle(face.italic_angle())
        .ascent(units(face.ascender()))
        .descent(units(face.descender()))
        .cap_height(face.capital_height().map_or(CAP_HEIGHT * GLYPH_UNITS, units))
        .stem_v(if face.is_bold() { 175.0 } else { 90.0 })
}
