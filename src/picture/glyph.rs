//! One shape, centred and scaled as the network expects it. `training/distort.py` frames its samples alike.

use super::plane::{Area, Plane, Point, mean};
use itertools::iproduct;

pub(super) const SIDE: usize = 28;
/// The pixels that a glyph's longer side takes.
const SPAN: f32 = 20.0;
/// A glyph's outline runs where its ink has this share of its darkest.
pub(super) const OUTLINE: f32 = 0.4;

#[derive(Clone)]
pub(super) struct Glyph {
    /// From 0 for paper to 1 for the darkest ink.
    pub pixels: Plane,
}

impl Glyph {
    /// The ink in and just around `area`.
    pub fn cut(ink: &Plane, area: Area) -> Self {
        let near = area.widened((area.extent() + 5) / 10).within(ink.area());
        // A blank pixel all round, as sampling repeats the edge.
        let alone = Plane::from_fn(near.width() + 2, near.height() + 2, |x, y| {
            let is_inside = (1..=near.width()).contains(&x) && (1..=near.height()).contains(&y);
            if is_inside { ink[(near.left + x - 1, near.top + y - 1)] } else { 0.0 }
        });
        let centre = area.centre() - Point::new(near.left as f32 - 1.0, near.top as f32 - 1.0);
        let step = area.extent() as f32 / SPAN;
        let samples = step as usize + 1;
        let place = |pixel: usize, sample: usize| {
            (pixel as f32 + (sample as f32 + 0.5) / samples as f32 - SIDE as f32 / 2.0) * step
        };
        let mut pixels = Plane::from_fn(SIDE, SIDE, |x, y| {
            mean(
                iproduct!(0..samples, 0..samples)
                    .map(|(i, j)| alone.sample(centre + Point::new(place(x, i), place(y, j)))),
            )
        });
        let darkest = pixels.highest(pixels.area()).max(f32::EPSILON);
        pixels.values.iter_mut().for_each(|value| *value /= darkest);
        Self { pixels }
    }

    /// All the ink of a picture whose corners are background.
    #[cfg(any(test, feature = "pdf"))]
    pub fn alone(picture: &image::GrayImage) -> Option<Self> {
        let (right, bottom) = (picture.width().checked_sub(1)?, picture.height().checked_sub(1)?);
        let level = |x: u32, y: u32| f32::from(picture.get_pixel(x, y)[0]);
        let corners = [level(0, 0), level(right, 0), level(0, bottom), level(right, bottom)];
        let paper = super::plane::median(corners);
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let ink = Plane::from_fn(width, height, |x, y| (level(x as u32, y as u32) - paper).abs());
        let outline = OUTLINE * ink.highest(ink.area());
        let area = ink.area().pixels().filter(|&pixel| ink[pixel] > outline).map(Area::pixel).reduce(Area::union)?;
        let is_surrounded = corners.iter().all(|corner| (corner - paper).abs() < outline / 4.0);
        (is_surrounded && (8..16 * area.width()).contains(&area.height())).then(|| Self::cut(&ink, area))
    }

    pub fn turned(&self) -> Self {
        Self { pixels: self.pixels.turned() }
    }

    /// Softened, so that a hairline still meets its like half a pixel away.
    pub fn softened(&self) -> Self {
        let around = |x: usize, y: usize| mean(self.pixels.values_in(Area::pixel((x, y)).widened(1)));
        Self { pixels: Plane::from_fn(SIDE, SIDE, |x, y| (self.pixels[(x, y)] + 3.0 * around(x, y)) / 4.0) }
    }

    /// The correlation of two glyphs, at the best of the shifts by a pixel: 1 for the same shape.
    pub fn likeness(&self, other: &Self) -> f32 {
        let (ours, theirs) = (&self.pixels.values, &other.pixels.values);
        let count = ours.len() as f32;
        let covariance = |a: &[f32], b: &[f32], sums: f32| dot(a, b) - sums / count;
        let (our_sum, their_sum) = (ours.iter().sum::<f32>(), theirs.iter().sum::<f32>());
        let spread = covariance(ours, ours, our_sum * our_sum) * covariance(theirs, theirs, their_sum * their_sum);
        // The rim is blank, so a shift may run from one row into the next.
        let shifts = [0, 1, SIDE - 1, SIDE, SIDE + 1].into_iter();
        let pairs = shifts.flat_map(|shift| [(&ours[shift..], &theirs[..]), (&ours[..], &theirs[shift..])]);
        let best = pairs.map(|(a, b)| covariance(a, b, our_sum * their_sum)).fold(0.0, f32::max);
        best / spread.sqrt().max(f32::EPSILON)
    }
}

/// Eight running sums, which the compiler can keep in vectors without changing the order of any addition.
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum()
}
