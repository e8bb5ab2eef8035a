//! A picture at ever smaller sizes, so that each step can work where a cell has the pixels that it expects.

use super::plane::{Plane, Point, blend};
use image::RgbImage;
use std::borrow::Cow;

/// Finer detail than this tells nothing more about a page of grids.
const MOST_PIXELS: usize = 5_000_000;
const SHORTEST_SIDE: u32 = 32;

pub(super) type Colour = [f32; 3];

pub(super) fn brightness([red, green, blue]: Colour) -> f32 {
    0.3 * red + 0.55 * green + 0.15 * blue
}

/// Redness and blueness, against green.
pub(super) fn hue([red, green, blue]: Colour) -> Point {
    Point::new(red - green, blue - green)
}

/// The largest change of a channel, as a share of the brighter colour.
pub(super) fn difference(a: Colour, b: Colour) -> f32 {
    let brightest = a.into_iter().chain(b).fold(100.0, f32::max);
    (0..3).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f32::max) / brightest
}

pub(super) struct Level<'a> {
    /// How many of the picture's pixels make one here, each way.
    pub scale: f32,
    pub grey: Plane,
    colours: Cow<'a, RgbImage>,
}

impl Level<'_> {
    /// The colour at a point of the whole picture.
    pub fn colour(&self, at: Point) -> Colour {
        let pixels = self.colours.as_raw();
        let around = blend(self.grey.width, self.grey.height, at * (1.0 / self.scale));
        [0, 1, 2].map(|channel| around.iter().map(|&(at, share)| f32::from(pixels[3 * at + channel]) * share).sum())
    }
}

pub(super) struct Pyramid<'a> {
    /// The finest first. A tiny picture has none.
    pub levels: Vec<Level<'a>>,
    size: Point,
}

impl<'a> Pyramid<'a> {
    pub fn new(picture: &'a RgbImage) -> Self {
        let (mut levels, mut colours, mut scale) = (Vec::new(), Cow::Borrowed(picture), 1.0);
        while colours.width().min(colours.height()) >= SHORTEST_SIDE {
            let half = Cow::Owned(halved(&colours));
            let (width, height) = (colours.width() as usize, colours.height() as usize);
            if width * height <= MOST_PIXELS {
                let values = colours.pixels().map(|pixel| brightness(pixel.0.map(f32::from))).collect();
                levels.push(Level { scale, grey: Plane { width, height, values }, colours });
            }
            (colours, scale) = (half, 2.0 * scale);
        }
        Self { levels, size: Point::new(picture.width() as f32, picture.height() as f32) }
    }

    /// The finest level at which `length` is at most that many pixels.
    pub fn level(&self, length: f32, pixels: f32) -> &Level<'a> {
        let finest = self.levels.iter().position(|level| length <= pixels * level.scale);
        &self.levels[finest.unwrap_or(self.levels.len() - 1)]
    }

    pub fn contains(&self, at: Point) -> bool {
        (0.0..=self.size.x).contains(&at.x) && (0.0..=self.size.y).contains(&at.y)
    }
}

fn halved(picture: &RgbImage) -> RgbImage {
    let mut half = RgbImage::new(picture.width() / 2, picture.height() / 2);
    let (line, half_line) = (3 * picture.width() as usize, 3 * half.width() as usize);
    for (row, rows) in half.chunks_exact_mut(half_line).zip(picture.chunks_exact(2 * line)) {
        let (upper, lower) = rows.split_at(line);
        for (pixel, (above, below)) in row.chunks_exact_mut(3).zip(upper.chunks_exact(6).zip(lower.chunks_exact(6))) {
            for (channel, level) in pixel.iter_mut().enumerate() {
                let four = [above[channel], above[channel + 3], below[channel], below[channel + 3]];
                *level = ((four.into_iter().map(u16::from).sum::<u16>() + 2) / 4) as u8;
            }
        }
    }
    half
}
