//! Font files: a publisher's own, and DejaVu Sans, whose licence allows embedding.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use rustybuzz::ttf_parser::{Face, FaceParsingError, Permissions, name_id};
use subsetter::GlyphRemapper;

use super::BookError;

/// The family of the built-in fonts.
pub(super) const FAMILY: &str = "DejaVu Sans";
/// The height of its digits and capitals, at size 1.
pub(super) const CAP_HEIGHT: f32 = 0.729;

/// A TrueType or OpenType font. Clones share its bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Font {
    file: Arc<Cow<'static, [u8]>>,
    /// Its position in a collection.
    index: u32,
}

impl Font {
    /// The font in a `.ttf` or `.otf` file, whose index is 0; or that with this index in a `.ttc`.
    ///
    /// # Errors
    ///
    /// If the bytes have no such font with outlines, or its maker forbids embedding it.
    pub fn new(file: Vec<u8>, index: u32) -> Result<Self, BookError> {
        let face = Face::parse(&file, index).map_err(|error| match error {
            FaceParsingError::FaceIndexOutOfBounds => BookError::NoSuchFont,
            _ => BookError::NoFont,
        })?;
        let has_outlines = face.tables().glyf.is_some() || face.tables().cff.is_some();
        if face.permissions() == Some(Permissions::Restricted) {
            return Err(BookError::RestrictedFont);
        }
        let font = Self { file: Arc::new(Cow::Owned(file)), index };
        let is_sound = has_outlines && font.subset(&GlyphRemapper::new()).is_some();
        is_sound.then_some(font).ok_or(BookError::NoFont)
    }

    /// The regular one and the bold.
    pub(super) fn built_in() -> &'static [Self; 2] {
        static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
            let files = [dejavu::sans::regular(), dejavu::sans::bold()];
            files.map(|file| Font { file: Arc::new(Cow::Borrowed(file)), index: 0 })
        });
        &FONTS
    }

    /// A font file with just these glyphs. `None` if any of them is damaged.
    pub(super) fn subset(&self, glyphs: &GlyphRemapper) -> Option<Vec<u8>> {
        subsetter::subset(&self.file, self.index, glyphs).ok()
    }

    pub(super) fn face(&self) -> Face<'_> {
        Face::parse(&self.file, self.index).expect("`new` has parsed it")
    }

    /// Its PostScript name, without any character that a PDF would have to escape.
    pub(super) fn name(&self) -> String {
        let names = self.face().names().into_iter();
        let mut names = names.filter(|name| name.name_id == name_id::POST_SCRIPT_NAME);
        let name = names.find_map(|name| name.to_string()).unwrap_or_else(|| "Font".to_owned());
        name.chars().filter(|&it| it.is_ascii_alphanumeric() || it == '-').take(63).collect()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.name()).finish()
    }
}
