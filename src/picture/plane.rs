//! Points, rectangles of pixels, and planes of one number a pixel.

use std::ops::{Add, Index, IndexMut, Mul, Range, Sub};

/// A place or a step in a picture. The first pixel covers 0 to 1 each way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive if `other` points clockwise of this.
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Whole pixels. `right` and `bottom` lie just outside.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    pub fn new(across: Range<usize>, down: Range<usize>) -> Self {
        Self { left: across.start, top: down.start, right: across.end, bottom: down.end }
    }

    pub fn pixel((x, y): (usize, usize)) -> Self {
        Self::new(x..x + 1, y..y + 1)
    }

    pub fn width(self) -> usize {
        self.right.saturating_sub(self.left)
    }

    pub fn height(self) -> usize {
        self.bottom.saturating_sub(self.top)
    }

    pub fn extent(self) -> usize {
        self.width().max(self.height())
    }

    pub fn centre(self) -> Point {
        Point::new((self.left + self.right) as f32, (self.top + self.bottom) as f32) * 0.5
    }

    pub fn pixels(self) -> impl Iterator<Item = (usize, usize)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }

    pub fn widened(self, by: usize) -> Self {
        Self::new(self.left.saturating_sub(by)..self.right + by, self.top.saturating_sub(by)..self.bottom + by)
    }

    pub fn union(self, other: Self) -> Self {
        let across = self.left.min(other.left)..self.right.max(other.right);
        Self::new(across, self.top.min(other.top)..self.bottom.max(other.bottom))
    }

    pub fn within(self, other: Self) -> Self {
        let across = self.left.max(other.left)..self.right.min(other.right);
        Self::new(across, self.top.max(other.top)..self.bottom.min(other.bottom))
    }

    pub fn contains(self, other: Self) -> bool {
        self.left <= other.left && self.top <= other.top && other.right <= self.right && other.bottom <= self.bottom
    }

    pub fn meets(self, other: Self) -> bool {
        let shared = self.within(other);
        shared.width() > 0 && shared.height() > 0
    }
}

#[derive(Clone)]
pub(super) struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<f32>,
}

impl Plane {
    pub fn from_fn(width: usize, height: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self { width, height, values }
    }

    pub fn area(&self) -> Area {
        Area::new(0..self.width, 0..self.height)
    }

    pub fn values_in(&self, area: Area) -> impl Iterator<Item = f32> {
        area.within(self.area()).pixels().map(|pixel| self[pixel])
    }

    pub fn highest(&self, area: Area) -> f32 {
        self.values_in(area).fold(0.0, f32::max)
    }

    /// The value between pixels. Beyond the edge it is the edge's.
    pub fn sample(&self, at: Point) -> f32 {
        blend(self.width, self.height, at).iter().map(|&(index, share)| self.values[index] * share).sum()
    }

    /// A quarter turn clockwise.
    pub fn turned(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| self[(y, self.height - 1 - x)])
    }
}

impl Index<(usize, usize)> for Plane {
    type Output = f32;
    fn index(&self, (x, y): (usize, usize)) -> &f32 {
        &self.values[y * self.width + x]
    }
}

impl IndexMut<(usize, usize)> for Plane {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut f32 {
        &mut self.values[y * self.width + x]
    }
}

/// The four pixels around a point, by index, with their shares in bilinear interpolation.
#[inline]
pub(super) fn blend(width: usize, height: usize, at: Point) -> [(usize, f32); 4] {
    let split = |place: f32, length: usize| {
        let place = (place - 0.5).clamp(0.0, (length - 1) as f32);
        let before = place as u32;
        (before as usize, (before as usize + 1).min(length - 1), place - before as f32)
    };
    let ((left, right, across), (top, bottom, down)) = (split(at.x, width), split(at.y, height));
    [
        (top * width + left, (1.0 - across) * (1.0 - down)),
        (top * width + right, across * (1.0 - down)),
        (bottom * width + left, (1.0 - across) * down),
        (bottom * width + right, across * down),
    ]
}

/// The value that this share of the values lies below, or 0 if there are none.
pub(super) fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    fn select(mut values: Vec<f32>, share: f32) -> f32 {
        let Some(last) = values.len().checked_sub(1) else { return 0.0 };
        let rank = ((values.len() as f32 * share) as usize).min(last);
        *values.select_nth_unstable_by(rank, f32::total_cmp).1
    }
    select(values.into_iter().collect(), share)
}

pub(super) fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

pub(super) fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
