//! Marks as grey pixels, for the reader of pictures.

use super::{
    mark::{Face, Form, Mark, Pixels},
    paths::subpaths,
};
use ab_glyph_rasterizer::{Rasterizer, point};
use itertools::iproduct;
use kurbo::{Affine, ParamCurve, PathEl, Point, Rect, Shape};

/// A part of the page, white to begin with.
pub(in crate::pdf) struct Canvas {
    pub width: usize,
    pub height: usize,
    /// Row by row, with 0 for black.
    pub tones: Vec<u8>,
    from_page: Affine,
}

impl Canvas {
    /// `scale` is in pixels to the point.
    pub fn new(area: Rect, scale: f64) -> Self {
        let [width, height] = [area.width(), area.height()].map(|length| ((length * scale).round() as usize).max(1));
        let from_page = Affine::scale(scale) * Affine::translate(-area.origin().to_vec2());
        Self { width, height, tones: vec![255; width * height], from_page }
    }

    /// How many pixels the mark may touch.
    pub fn cost(&self, mark: &Mark) -> usize {
        let passes = mark.outline().filter(|it| it.face.is_even_odd).map_or(1, |it| subpaths(&it.face.path).count());
        (self.window(mark.bounds).area() as usize).saturating_mul(passes)
    }

    pub fn draw(&mut self, mark: &Mark, tone: u8) {
        let (window, opacity) = (self.window(mark.bounds), mark.colour.opacity);
        match &mark.form {
            Form::Outline(outline) => self.fill(&outline.face, outline.transform, window, (tone, opacity)),
            Form::Bar { .. } => {
                self.fill(&Face::new(mark.bounds.to_path(0.1), false), Affine::IDENTITY, window, (tone, opacity));
            }
            Form::Curve { segment, .. } => {
                let dots = 1 + 2 * (window.width() + window.height()) as usize;
                for dot in 0..=dots {
                    // A curve may run far outside of what is painted.
                    let at = self.from_page * segment.eval(dot as f64 / dots as f64);
                    for (x, y) in iproduct!(0..3, 0..3).filter(|_| window.contains(at)) {
                        self.blend(at.x as usize + x, at.y as usize + y, tone, opacity);
                    }
                }
            }
            Form::Picture { pixels, .. } => pixels.iter().for_each(|pixels| self.copy(pixels, window, opacity)),
        }
    }

    /// The whole pixels under some bounds on the page.
    fn window(&self, bounds: Rect) -> Rect {
        let whole = Rect::new(0.0, 0.0, self.width as f64, self.height as f64);
        self.from_page.transform_rect_bbox(bounds).expand().intersect(whole)
    }

    fn blend(&mut self, x: usize, y: usize, tone: u8, opacity: f32) {
        if x < self.width && y < self.height {
            let pixel = &mut self.tones[y * self.width + x];
            *pixel = (f32::from(*pixel) * (1.0 - opacity) + f32::from(tone) * opacity + 0.5) as u8;
        }
    }

    fn copy(&mut self, pixels: &Pixels, window: Rect, opacity: f32) {
        let to_pixels = (self.from_page * pixels.transform).inverse();
        let opacity = if opacity > 0.95 { 1.0 } else { opacity };
        for (y, x) in iproduct!(window.y0 as usize..window.y1 as usize, window.x0 as usize..window.x1 as usize) {
            let at = to_pixels * Point::new(x as f64 + 0.5, y as f64 + 0.5);
            let is_inside = at.x >= 0.0 && at.y >= 0.0 && at.x < pixels.width as f64;
            let index = (at.y as usize).saturating_mul(pixels.width).saturating_add(at.x as usize);
            if let Some(&[tone, own]) = pixels.values.get(index).filter(|_| is_inside) {
                self.blend(x, y, tone, opacity * f32::from(own) / 255.0);
            }
        }
    }

    fn fill(&mut self, face: &Face, transform: Affine, window: Rect, (tone, opacity): (u8, f32)) {
        let (width, height) = (window.width() as usize, window.height() as usize);
        let to_window = Affine::translate(-window.origin().to_vec2()) * self.from_page * transform;
        // The rasteriser knows only the rule of non-zero winding, so under the other each part flips what it covers.
        let parts = Vec::from_iter(subpaths(&face.path));
        let mut cover = vec![0f32; width * height];
        for group in parts.chunks(if face.is_even_odd { 1 } else { parts.len().max(1) }).filter(|_| width * height > 0)
        {
            let mut rasterizer = Rasterizer::new(width + 1, height);
            group.iter().for_each(|part| trace(&mut rasterizer, part, to_window, (width, height)));
            rasterizer.for_each_pixel_2d(|x, y, share| {
                if (x as usize) < width {
                    let pixel = &mut cover[y as usize * width + x as usize];
                    *pixel = (*pixel - share.min(1.0)).abs();
                }
            });
        }
        for (at, share) in cover.into_iter().enumerate().filter(|&(_, share)| share > 0.002) {
            self.blend(window.x0 as usize + at % width, window.y0 as usize + at / width, tone, share * opacity);
        }
    }
}

/// Draws one closed part of a path as short lines, none of which leaves the window.
fn trace(rasterizer: &mut Rasterizer, part: &[PathEl], transform: Affine, (width, height): (usize, usize)) {
    const PIECES: u8 = 8;
    let within = |at: Point| point(at.x.max(0.0).min(width as f64) as f32, at.y.max(0.0).min(height as f64) as f32);
    for segment in kurbo::segments(part.iter().copied().chain([PathEl::ClosePath])) {
        let ends = (0..=PIECES).map(|piece| within(transform * segment.eval(f64::from(piece) / f64::from(PIECES))));
        ends.clone().zip(ends.skip(1)).for_each(|(from, to)| rasterizer.draw_line(from, to));
    }
}
