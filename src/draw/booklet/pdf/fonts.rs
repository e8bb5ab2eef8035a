//! Text as glyphs: one for each character, from left to right. What needs more than that is refused.

use super::error::PrintError;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider, charmap::Charmap, metrics::GlyphMetrics};

pub(super) struct Fonts {
    regular: Face,
    bold: Face,
}

pub(super) struct Face {
    pub font: Font,
    characters: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
}

impl Fonts {
    pub fn load() -> Option<Self> {
        Some(Self {
            regular: Face::load(dejavu::sans_condensed::regular())?,
            bold: Face::load(dejavu::sans_condensed::bold())?,
        })
    }

    pub fn face(&self, is_bold: bool) -> &Face {
        if is_bold { &self.bold } else { &self.regular }
    }
}

impl Face {
    fn load(bytes: &'static [u8]) -> Option<Self> {
        let tables = FontRef::new(bytes).ok()?;
        let metrics = tables.glyph_metrics(Size::unscaled(), LocationRef::default());
        Some(Self { font: Font::new(bytes.into(), 0)?, characters: tables.charmap(), metrics })
    }

    /// With their advances in ems.
    pub fn glyphs(&self, text: &str) -> Result<Vec<KrillaGlyph>, PrintError> {
        let glyph = |(at, character): (usize, char)| {
            let refusal = |cause| PrintError::Text { text: text.to_owned(), character, cause };
            if let Some(cause) = needs_layout(character) {
                return Err(refusal(cause));
            }
            let id = self.characters.map(character).ok_or_else(|| refusal("is not in its font"))?;
            let advance = self.metrics.advance_width(id).unwrap_or_default() / self.font.units_per_em();
            if advance == 0.0 {
                return Err(refusal("is a mark that must be placed on another character"));
            }
            Ok(KrillaGlyph::new(GlyphId::new(id.to_u32()), advance, 0.0, 0.0, 0.0, at..at + character.len_utf8(), None))
        };
        text.char_indices().filter(|&(_, character)| !is_invisible(character)).map(glyph).collect()
    }
}

/// Soft hyphens, spaces of no width, and what only chooses between an emoji and a plain sign.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}')
}

/// Why a row of glyphs would misspell a text with this character, even if the font has it.
fn needs_layout(character: char) -> Option<&'static str> {
    match u32::from(character) {
        0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfefc | 0x10800..=0x10fff | 0x1e800..=0x1efff => {
            Some("is written from right to left")
        }
        0x200f | 0x202a..=0x202e | 0x2066..=0x2069 => Some("changes the direction of writing"),
        0x900..=0x109f | 0x1780..=0x18af | 0x200c | 0x200d => Some("is of a script whose letters must be shaped"),
        _ => None,
    }
}
