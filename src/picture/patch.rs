//! The inside of one cell, parted into paper and ink.

use super::{
    plane::{Area, Plane, Point, mean, median, quantile},
    pyramid::Colour,
    sheet::{CELL, Sheet},
};

/// Where a digit stands, in a cell's pixels.
pub(super) const MIDDLE: Area = Area { left: CELL / 4, top: CELL / 4, right: 3 * CELL / 4, bottom: 3 * CELL / 4 };
/// The deepest that a line or a selected cell's frame reaches into a cell.
const DEEPEST_LINE: usize = 9;
/// What is wider than twice this is not a stroke, but a shadow or a fill.
const WIDEST_HALF_STROKE: usize = 10;
/// Keeps the grain of nearly black paper from counting as ink.
pub(super) const DIMMEST: f32 = 40.0;

pub(super) struct Patch {
    /// The share of the paper's light that is missing at each pixel. Light ink is taken as its negative. Lines are 0.
    pub ink: Plane,
    /// The part that is clear of the lines.
    pub inside: Area,
    /// How far the middle's paper differs from that of all four corners, as under a circle.
    pub blot: f32,
    /// Whether the middle's shade runs straight through the cell, as along a fold.
    pub is_banded: bool,
    pub paper: Colour,
    /// The cell's place on the sheet.
    pub place: Area,
}

/// How much darker, and how much lighter, than its paper the middle of a cell gets.
pub(super) fn extremes(sheet: &Sheet, place: Area) -> (f32, f32) {
    let inset = |by: usize| Area::new(place.left + by..place.right - by, place.top + by..place.bottom - by);
    let paper = median(sheet.grey.values_in(inset(CELL / 8)));
    let middle = || sheet.grey.values_in(inset(CELL / 4));
    (paper - quantile(middle(), 0.02), quantile(middle(), 0.98) - paper)
}

impl Patch {
    /// `is_light` says whether most digits are lighter than their paper. A highlighted cell may be the other way.
    pub fn new(sheet: &Sheet, place: Area, is_light: bool) -> Self {
        let (darker, lighter) = extremes(sheet, place);
        let is_reversed = if is_light { darker > 2.0 * lighter + 8.0 } else { lighter > 2.0 * darker + 8.0 };
        // A glint on grey paper is a large share of the little that it lacks of white.
        let (is_light, dimmest) = (is_light != is_reversed, if is_reversed { 160.0 } else { DIMMEST });
        let grey = Plane::from_fn(CELL, CELL, |x, y| {
            let level = sheet.grey[(place.left + x, place.top + y)];
            if is_light { 255.0 - level } else { level }
        });
        let inside = inside(&grey);
        let within = Plane::from_fn(inside.width(), inside.height(), |x, y| grey[(inside.left + x, inside.top + y)]);
        let paper = spread(&spread(&within, f32::max), f32::min);
        let missing = Plane::from_fn(within.width, within.height, |x, y| {
            (paper[(x, y)] - within[(x, y)]) / paper[(x, y)].max(dimmest)
        });
        let grain = quantile(missing.values.iter().copied(), 0.4);
        let mut ink = Plane::from_fn(CELL, CELL, |_, _| 0.0);
        for (x, y) in inside.pixels() {
            ink[(x, y)] = (missing[(x - inside.left, y - inside.top)] - grain).max(0.0);
        }
        let bare = inside.pixels().filter(|&pixel| ink[pixel] <= 0.0).map(|(x, y)| (place.left + x, place.top + y));
        let (blot, is_banded) = (blot(&paper), is_banded(&paper));
        Self { inside, blot, is_banded, paper: sheet.usual_colour(&Vec::from_iter(bare)), place, ink }
    }

    pub fn on_sheet(&self, (x, y): (usize, usize)) -> (usize, usize) {
        (self.place.left + x, self.place.top + y)
    }

    /// The darkest ink where a digit would stand.
    pub fn peak(&self) -> f32 {
        self.ink.highest(MIDDLE)
    }

    /// The joined pieces of ink that is darker than `level`.
    pub fn marks(&self, level: f32) -> Vec<Mark> {
        let mut open = Vec::from_iter(self.ink.values.iter().map(|&ink| ink > level));
        let mut marks = Vec::new();
        for start in self.inside.pixels() {
            let mut take = |(x, y): (usize, usize)| std::mem::take(&mut open[y * CELL + x]);
            if !take(start) {
                continue;
            }
            let (mut mark, mut waiting) = (Mark { area: Area::pixel(start), pixels: 0, peak: 0.0 }, vec![start]);
            while let Some(pixel) = waiting.pop() {
                mark = mark.joined(Mark { area: Area::pixel(pixel), pixels: 1, peak: self.ink[pixel] });
                waiting.extend(Area::pixel(pixel).widened(1).within(self.inside).pixels().filter(|&near| take(near)));
            }
            marks.push(mark);
        }
        marks
    }

    /// Whether the mark is what is left of a line, or of a rounded corner.
    pub fn is_fringe(&self, mark: &Mark) -> bool {
        let (area, inside) = (mark.area, self.inside);
        let core = Area::new(inside.left + 3..inside.right - 3, inside.top + 3..inside.bottom - 3);
        let is_in_corner = (area.left == inside.left || area.right == inside.right)
            && (area.top == inside.top || area.bottom == inside.bottom);
        let in_core = area.within(core).pixels().filter(|&pixel| self.ink[pixel] > 0.5 * mark.peak).count();
        in_core == 0 || is_in_corner && in_core <= 6
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub area: Area,
    pub pixels: usize,
    pub peak: f32,
}

impl Mark {
    pub fn joined(self, other: Self) -> Self {
        Self { area: self.area.union(other.area), pixels: self.pixels + other.pixels, peak: self.peak.max(other.peak) }
    }

    /// From the middle of the cell, in cells.
    pub fn offset(&self) -> Point {
        self.area.centre() * (1.0 / CELL as f32) - Point::new(0.5, 0.5)
    }
}

/// Walks in from each side until the line has faded into paper.
fn inside(grey: &Plane) -> Area {
    let mut grey = grey.clone();
    let [top, left, bottom, right] = [(); 4].map(|()| {
        // A line runs the whole way, and a digit that comes close does not.
        let row = |y: usize| Vec::from_iter(grey.values_in(Area::new(4..CELL - 4, y..y + 1)));
        let levels = Vec::from_iter((0..=DEEPEST_LINE + 2).map(|y| quantile(row(y), 0.65)));
        let paper = median(levels[DEEPEST_LINE - 2..].iter().copied());
        let strongest = levels[..5].iter().map(|level| (level - paper).abs()).fold(0.0, f32::max);
        let is_line = |y: &usize| (levels[*y] - paper).abs() > (0.2 * strongest).max(3.0);
        let first = (0..5).rfind(is_line).unwrap_or(0);
        grey = grey.turned();
        (first..DEEPEST_LINE).take_while(is_line).last().unwrap_or(first) + 2
    });
    Area::new(left..CELL - right, top..CELL - bottom)
}

/// Each pixel becomes the highest, or the lowest, of the square around it.
fn spread(plane: &Plane, pick: impl Fn(f32, f32) -> f32) -> Plane {
    let down_and_flip = |plane: &Plane| {
        let mut picked = plane.clone();
        for (y, row) in picked.values.chunks_exact_mut(plane.width).enumerate() {
            let rows = plane.values.chunks_exact(plane.width).take(y + WIDEST_HALF_STROKE + 1);
            for other in rows.skip(y.saturating_sub(WIDEST_HALF_STROKE)) {
                row.iter_mut().zip(other).for_each(|(value, &other)| *value = pick(*value, other));
            }
        }
        Plane::from_fn(plane.height, plane.width, |x, y| picked[(y, x)])
    };
    down_and_flip(&down_and_flip(plane))
}

fn blot(paper: &Plane) -> f32 {
    let around = |x: usize, y: usize| mean(paper.values_in(Area::pixel((x, y)).widened(1)));
    let (right, bottom) = (paper.width - 2, paper.height - 2);
    let middle = around(paper.width / 2, paper.height / 2);
    let corners = [around(1, 1), around(right, 1), around(1, bottom), around(right, bottom)];
    // A line may cover one corner. A shadow covers at least one as deeply as the middle.
    let [darkest, darker, lighter, _] = [0.0, 0.25, 0.5, 0.75].map(|share| quantile(corners, share));
    let around = if darkest > middle * 1.03 { lighter } else { darker };
    (around - middle) / around.max(DIMMEST)
}

fn is_banded(paper: &Plane) -> bool {
    let (right, bottom, x, y) = (paper.width - 2, paper.height - 2, paper.width / 2, paper.height / 2);
    let lightest = paper.highest(paper.area());
    let is_shaded = |pixel| lightest - paper[pixel] > 0.6 * (lightest - paper[(x, y)]);
    [(1, y), (right, y)].into_iter().all(is_shaded) != [(x, 1), (x, bottom)].into_iter().all(is_shaded)
}
