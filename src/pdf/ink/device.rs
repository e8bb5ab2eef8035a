//! Takes down hayro's drawing calls as marks, less what is clipped away.

use super::{
    face::Faces,
    mark::{Colour, Face, Form, Mark, Outline, Pixels, lightness, overlaps, samples},
    paths::{self, Pen},
};
use crate::pdf::{
    file::pixel_count,
    limits::{Budget, MAX_PIXELS, Refusal},
};
use hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageData, ImageDrawProps, LumaData,
    Paint, SoftMask, font::GlyphRun,
};
use kurbo::{Affine, BezPath, Rect, Shape};
use std::rc::Rc;

/// Marks further out than this are nonsense, and would spoil the arithmetic.
const EVERYWHERE: Rect = Rect::new(-1e6, -1e6, 1e6, 1e6);
const STEPS_A_MARK: usize = 3;

#[derive(Clone)]
struct Clip {
    bounds: Rect,
    /// The innermost clip that is no rectangle.
    shape: Option<Rc<Face>>,
}

/// What the groups around a mark do to it.
#[derive(Clone, Copy)]
struct Layer {
    opacity: f32,
    /// Whether a mask or a blend makes its look depend on something else.
    is_veiled: bool,
}

pub(in crate::pdf) struct Recorder<'r> {
    faces: &'r mut Faces,
    budget: &'r mut Budget,
    /// How many more pixels may be decoded, if pictures are to be decoded at all.
    pixels_left: Option<u64>,
    marks: Result<Vec<Mark>, Refusal>,
    clips: Vec<Clip>,
    layers: Vec<Layer>,
}

impl<'r> Recorder<'r> {
    pub fn new(faces: &'r mut Faces, budget: &'r mut Budget, decodes_pictures: bool) -> Self {
        let pixels_left = decodes_pictures.then_some(MAX_PIXELS);
        Self { faces, budget, pixels_left, marks: Ok(Vec::new()), clips: Vec::new(), layers: Vec::new() }
    }

    /// Ends the clips that a page has left open, which do not hold for its annotations.
    pub fn unclip(&mut self) {
        self.clips.clear();
    }

    /// The marks, from the lowest to the topmost.
    pub fn finish(self) -> Result<Vec<Mark>, Refusal> {
        self.marks
    }

    /// Whether there is budget left for it.
    fn pay(&mut self, steps: usize) -> bool {
        if let Err(refusal) = self.budget.spend(steps) {
            self.marks = Err(refusal);
        }
        self.marks.is_ok()
    }

    fn clip(&self) -> Clip {
        self.clips.last().cloned().unwrap_or(Clip { bounds: EVERYWHERE, shape: None })
    }

    fn layer(&self, opacity: f32, has_mask: bool, blend: BlendMode) -> Layer {
        let outer = self.layers.last().copied().unwrap_or(Layer { opacity: 1.0, is_veiled: false });
        // These two only darken, so what lies beneath still shows.
        let darkens = matches!(blend, BlendMode::Multiply | BlendMode::Darken);
        let is_veiled = outer.is_veiled || has_mask || !darkens && blend != BlendMode::Normal;
        Layer { opacity: outer.opacity * opacity.min(if darkens || is_veiled { 0.9 } else { 1.0 }), is_veiled }
    }

    fn ink(&self, props: &DrawProps) -> (Colour, Layer) {
        (colour_of(&props.paint), self.layer(1.0, props.soft_mask.is_some(), props.blend_mode))
    }

    fn add(&mut self, form: Form, whole: Rect, (colour, layer): (Colour, Layer)) {
        let (clip, colour) = (self.clip(), Colour { opacity: colour.opacity * layer.opacity, ..colour });
        let corners = clip.shape.as_ref().map_or(0, |shape| shape.path.elements().len());
        if !self.pay(STEPS_A_MARK + corners / 2)
            || !whole.is_finite()
            || !overlaps(whole, clip.bounds)
            || colour.opacity < 0.01
        {
            return;
        }
        let mut mark = Mark {
            form,
            bounds: whole.intersect(clip.bounds),
            colour,
            is_solid: colour.is_opaque(),
            is_obscured: layer.is_veiled,
        };
        if mark.outline().is_some() {
            let is_shown = |point: &_| clip.bounds.contains(*point) && clip.shape.iter().all(|it| it.contains(*point));
            let shown = samples(whole).filter(is_shown).count();
            if shown == 0 && mark.is_text() {
                return;
            }
            // A table's cell may clip the foot of a digit.
            mark.is_obscured |= shown < 6;
        }
        self.marks.iter_mut().for_each(|marks| marks.push(mark.clone()));
    }

    fn fill(&mut self, path: &BezPath, rule: FillRule, ink: (Colour, Layer)) {
        let clip = self.clip();
        let floods =
            |shape: &Rc<Face>| is_rectangle(path) && path.bounding_box().inflate(0.1, 0.1).contains_rect(shape.bounds);
        // A shape may be painted by flooding a clip that has its outline.
        match clip.shape.filter(floods) {
            Some(shape) if self.pay(shape.path.elements().len()) => {
                self.clips.push(Clip { shape: None, ..clip });
                paths::fill(&shape.path, shape.is_even_odd, &mut |form, bounds| self.add(form, bounds, ink));
                self.clips.pop();
            }
            _ => paths::fill(path, rule == FillRule::EvenOdd, &mut |form, bounds| self.add(form, bounds, ink)),
        }
    }

    fn pixels(&mut self, image: &Image, transform: Affine) -> Option<Pixels> {
        let left = self.pixels_left?;
        let count = match image {
            Image::Stencil(stencil) => pixel_count(stencil.stream()),
            Image::Raster(raster) => pixel_count(raster.stream()),
        }?;
        self.pixels_left = Some(left.checked_sub(count)?);
        self.pay(count as usize / 64).then(|| decode(image, transform))?
    }
}

fn colour_of(paint: &Paint) -> Colour {
    let Paint::Color(colour) = paint else { return Colour { rgb: None, opacity: 0.9 } };
    let [red, green, blue, alpha] = colour.to_rgba().to_rgba8();
    Colour { rgb: Some([red, green, blue]), opacity: f32::from(alpha) / 255.0 }
}

fn is_rectangle(path: &BezPath) -> bool {
    path.elements().len() <= 6 && path.area().abs() >= 0.999 * path.bounding_box().area()
}

fn decode(image: &Image, transform: Affine) -> Option<Pixels> {
    let mut pixels = None;
    let mut keep = |values: Vec<[u8; 2]>, width: u32, (across, down): (f32, f32)| {
        let transform = transform * Affine::scale_non_uniform(across.into(), down.into());
        pixels = (width > 0).then_some(Pixels { values: Rc::new(values), width: width as usize, transform });
    };
    match image {
        Image::Stencil(stencil) => stencil.with_stencil(
            |ink, paint| {
                let tone = colour_of(paint).lightness();
                keep(ink.data.iter().map(|&opacity| [tone, opacity]).collect(), ink.width, ink.scale_factors);
            },
            None,
        ),
        Image::Raster(raster) => {
            raster.with_rgba(|data, mask| keep(tones(&data, mask.as_ref()), data.width(), data.scale_factors()), None);
        }
    }
    pixels
}

/// A mask may have another size than its picture.
fn tones(picture: &ImageData, mask: Option<&LumaData>) -> Vec<[u8; 2]> {
    let mut values: Vec<[u8; 2]> = match picture {
        ImageData::Luma(grey) => grey.data.iter().map(|&tone| [tone, 255]).collect(),
        ImageData::Rgb(colours) => colours.data.as_chunks().0.iter().map(|&rgb| [lightness(rgb), 255]).collect(),
    };
    let Some(mask) = mask else { return values };
    let (width, height) = (u64::from(picture.width().max(1)), u64::from(picture.height().max(1)));
    for (at, value) in (0u64..).zip(&mut values) {
        let (x, y) = (at % width * u64::from(mask.width) / width, at / width * u64::from(mask.height) / height);
        value[1] = mask.data.get((y * u64::from(mask.width) + x) as usize).copied().unwrap_or(255);
    }
    values
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let (ink, path) = (self.ink(&props), props.transform * path);
        if !path.is_finite() || self.marks.is_err() {
            return;
        }
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.fill(&path, *rule, ink);
        }
        if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
            let ([a, b, c, d, ..], width) = (props.transform.as_coeffs(), f64::from(pen.line_width).abs());
            let is_dashed = pen.dash_array.len() == 1 || pen.dash_array.iter().skip(1).step_by(2).any(|&gap| gap > 0.0);
            let pen = Pen { width: (width * a.hypot(c), width * b.hypot(d)), is_dashed };
            paths::stroke(&path, pen, &mut |form, bounds| self.add(form, bounds, ink));
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if matches!(mode, DrawMode::Invisible) || self.marks.is_err() {
            return;
        }
        let ink = self.ink(&props);
        for glyph in run.glyphs() {
            let (face, is_new) = self.faces.of(glyph, &props.paint);
            if is_new && !self.pay(20 + face.path.elements().len()) {
                return;
            }
            // A digit that its font lacks is no blank cell, though it prints as one.
            let is_lost =
                face.path.is_empty() && face.text.as_ref().is_some_and(|text| text.contains(char::is_numeric));
            if is_lost || !face.path.is_empty() {
                let transform = props.transform * glyph.transform();
                let bounds = transform.transform_rect_bbox(if is_lost {
                    Rect::new(0.0, 0.0, 500.0, 700.0)
                } else {
                    face.bounds
                });
                let layer = Layer { is_veiled: ink.1.is_veiled || is_lost, ..ink.1 };
                self.add(Form::Outline(Outline { face, transform, is_text: true }), bounds, (ink.0, layer));
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let (width, height) = (f64::from(image.width()), f64::from(image.height()));
        let bounds = props.transform.transform_rect_bbox(Rect::new(0.0, 0.0, width, height));
        let layer = self.layer(1.0, props.soft_mask.is_some(), props.blend_mode);
        let is_opaque = match &image {
            // TeX's drivers draw a rule as one stretched pixel.
            Image::Stencil(stencil) if width * height == 1.0 && pixel_count(stencil.stream()) == Some(1) => {
                let rule = |ink: LumaData, paint: &Paint| {
                    if ink.data.first().is_some_and(|&opacity| opacity > 127) {
                        self.add(Form::Bar { is_dashed: false }, bounds, (colour_of(paint), layer));
                    }
                };
                return stencil.with_stencil(rule, None);
            }
            Image::Stencil(_) => false,
            Image::Raster(raster) => !["SMask", "Mask"].iter().any(|key| raster.stream().dict().contains_key(key)),
        };
        let pixels = self.pixels(&image, props.transform);
        let colour = Colour { rgb: None, opacity: if is_opaque { 1.0 } else { 0.97 } };
        self.add(Form::Picture { key: image.cache_key(), pixels }, bounds, (colour, layer));
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let outer = self.clip();
        let path = BezPath::from_iter(paths::subpaths(&clip.path).flatten().copied());
        let face = Face::new(if path.is_finite() { path } else { BezPath::new() }, clip.fill == FillRule::EvenOdd);
        let bounds = outer.bounds.intersect(face.bounds);
        self.clips
            .push(Clip { bounds, shape: if is_rectangle(&face.path) { outer.shape } else { Some(Rc::new(face)) } });
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.layers.push(self.layer(opacity, mask.is_some(), blend));
    }

    fn pop_transparency_group(&mut self) {
        self.layers.pop();
    }
}
