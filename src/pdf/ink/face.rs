//! The shapes of glyphs, each worked out once.

use super::mark::Face;
use crate::pdf::file::pixel_count;
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageDrawProps, LumaData, Paint,
    SoftMask,
    font::{Glyph, GlyphIdentifier, GlyphRun},
    hayro_cmap::BfString,
};
use kurbo::{Affine, BezPath, Rect, Shape};
use std::{collections::HashMap, rc::Rc};

/// The most pixels in a glyph of a bitmap font.
const MOST_PIXELS: u64 = 1 << 18;

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Outline(GlyphIdentifier, Option<String>),
    Drawn(u128),
}

#[derive(Default)]
pub(in crate::pdf) struct Faces(HashMap<Key, Rc<Face>>);

impl Faces {
    /// Also tells whether the face is new.
    pub(super) fn of<'a>(&mut self, glyph: &Glyph<'a>, paint: &Paint<'a>) -> (Rc<Face>, bool) {
        let text = glyph.as_unicode().map(|text| match text {
            BfString::Char(character) => character.to_string(),
            BfString::String(text) => text,
        });
        // A font that lacks characters often says so with these.
        let is_void =
            |c: char| c.is_control() && !c.is_whitespace() || matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{fffd}');
        let text = text.filter(|text| !text.is_empty() && !text.contains(is_void));
        let key = match glyph {
            Glyph::Outline(glyph) => Key::Outline(glyph.identifier(), text.clone()),
            Glyph::Type3(glyph) => Key::Drawn(glyph.cache_key()),
        };
        let count = self.0.len();
        let face = self.0.entry(key).or_insert_with(|| {
            let (face, advance) = match glyph {
                Glyph::Outline(glyph) => (Face::new(glyph.outline(), false), glyph.advance_width()),
                Glyph::Type3(glyph) => {
                    let mut tracer = Tracer::default();
                    glyph.interpret(&mut tracer, Affine::IDENTITY, Affine::IDENTITY, paint);
                    (Face::new(tracer.path, tracer.is_even_odd), glyph.advance_width())
                }
            };
            Rc::new(Face { text, advance: advance.unwrap_or(0.0).into(), ..face })
        });
        (face.clone(), self.0.len() > count)
    }
}

/// Gathers what a glyph of a Type 3 font draws into one path.
#[derive(Default)]
struct Tracer {
    path: BezPath,
    is_even_odd: bool,
}

impl<'a> Device<'a> for Tracer {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.is_even_odd |= matches!(mode, DrawMode::Fill(FillRule::EvenOdd));
        super::paths::subpaths(path).flatten().for_each(|&element| self.path.push(props.transform * element));
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let Image::Stencil(stencil) = image else { return };
        if pixel_count(stencil.stream()).is_none_or(|pixels| pixels > MOST_PIXELS) {
            return;
        }
        let trace = |ink: LumaData, _: &Paint| {
            for (y, row) in ink.data.chunks(ink.width.max(1) as usize).enumerate() {
                let mut x = 0.0;
                for run in row.chunk_by(|left, right| (*left > 127) == (*right > 127)) {
                    let bar = Rect::new(x, y as f64, x + run.len() as f64, y as f64 + 1.0);
                    self.path.extend(bar.path_elements(0.1).filter(|_| run[0] > 127).map(|it| props.transform * it));
                    x = bar.x1;
                }
            }
        };
        stencil.with_stencil(trace, None);
    }

    /// A glyph made of glyphs could contain itself, so it stands as their boxes, which no digit resembles.
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            self.path.extend(props.transform * glyph.transform() * Rect::new(0.0, 0.0, 500.0, 700.0).to_path(0.1));
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
