//! Tells digits by their shapes, each shape once.

use crate::pdf::ink::{Canvas, Colour, Mark};
use crate::pdf::limits::{Budget, Refusal};
use crate::picture;
use image::GrayImage;
use kurbo::{Affine, PathEl};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The height at which a shape is drawn, in pixels.
const HEIGHT: f64 = 40.0;
const STEPS_A_SHAPE: usize = 500;

#[derive(Default)]
pub(in crate::pdf) struct Shapes(HashMap<u64, Option<u8>>);

impl Shapes {
    /// The digit that an outline shows beyond doubt.
    pub(super) fn digit(&mut self, mark: &Mark, budget: &mut Budget) -> Result<Option<u8>, Refusal> {
        let bounds = mark.bounds;
        let Some(outline) = mark.outline().filter(|_| bounds.width() < 1.5 * bounds.height()) else { return Ok(None) };
        budget.glance(4 * outline.face.path.elements().len())?;
        let scale = HEIGHT / bounds.height();
        let to_pixels = Affine::scale(scale) * Affine::translate(-bounds.origin().to_vec2()) * outline.transform;
        let mut hasher = DefaultHasher::new();
        outline.face.is_even_odd.hash(&mut hasher);
        for end in outline.face.path.elements().iter().filter_map(PathEl::end_point).map(|end| to_pixels * end) {
            (end.x.round() as i32, end.y.round() as i32).hash(&mut hasher);
        }
        if let Some(&known) = self.0.get(&hasher.finish()) {
            return Ok(known);
        }
        let mut canvas = Canvas::new(bounds.inflate(bounds.height() / 4.0, bounds.height() / 4.0), scale);
        budget.spend(STEPS_A_SHAPE + canvas.cost(mark) / 64)?;
        canvas.draw(&Mark { colour: Colour::PAPER, ..mark.clone() }, 0);
        let digit = GrayImage::from_raw(canvas.width as u32, canvas.height as u32, canvas.tones)
            .as_ref()
            .and_then(picture::digit);
        self.0.insert(hasher.finish(), digit);
        Ok(digit)
    }
}
