//! What stands in the cells of a drawing: digits, candidates, and the marks and links of an explanation.

use super::cages::USUAL_SUM;
use super::outline::Point;
use super::picture::{Content, Link, Picture, Tone};
use super::shapes::{Colour, INK, Paint, SIDE, SOFT_INK, Shape, Step, Type};
use super::shapes::{circle, corner, labels, path, polygon, polyline, rounded_square, square, towards};
use crate::puzzle::{Cell, Geometry};

const LINK: Colour = Colour::Ink(0x7a3db8);

/// A tone's strong and pale colours.
fn colours(tone: Tone) -> (Colour, Colour) {
    let (strong, pale) = match tone {
        Tone::Focus => (0x1d5fbf, 0xd6e6ff),
        Tone::Alternate => (0xa86400, 0xffe9b8),
        Tone::Placed => (0x17753a, 0xcff0d8),
        Tone::Wrong => (0xc4202b, 0xffdad8),
    };
    (Colour::Ink(strong), Colour::Tint(pale))
}

pub(super) fn cell_marks(picture: &Picture, cells: &[(Cell, Point)]) -> Vec<Shape> {
    let mark = |(cell, corner): &(Cell, Point)| Some(cell_mark(*corner, *picture.cell_tones.get(cell)?));
    cells.iter().filter_map(mark).flatten().collect()
}

fn cell_mark((x, y): Point, tone: Tone) -> Vec<Shape> {
    let ((strong, pale), inner) = (colours(tone), (x + 6, y + 6));
    let mut shapes = vec![path(Paint::fill(pale), square((x, y), SIDE))];
    shapes.extend(match tone {
        Tone::Focus => None,
        Tone::Alternate => Some(path(Paint::line(strong, 2.0).dashed([3, 5]), square(inner, 88))),
        Tone::Placed => Some(path(Paint::line(strong, 3.0), rounded_square(inner, 88, 20))),
        Tone::Wrong => Some(path(Paint::line(strong, 5.0), square(inner, 88))),
    });
    shapes
}

/// Where the digit and each candidate sit within a cell.
pub(super) struct Slots {
    lowest: u8,
    columns: i32,
    origin: (i32, i32),
    pitch: (i32, i32),
    font_size: i32,
    digit_size: i32,
    /// How far below the middle of the cell a digit stands, to leave room for a cage's sum.
    digit_drop: i32,
}

impl Slots {
    /// For cells that may have a cage's sum of that size in their corner.
    pub fn new(geometry: &Geometry, sums: Option<i32>) -> Self {
        let columns = (geometry.digit_count() - 1).isqrt() + 1;
        let (columns, rows) = (columns as i32, geometry.digit_count().div_ceil(columns) as i32);
        let (side, top) = if sums.is_some() { (14, 28) } else { (7, 7) };
        let pitch = ((SIDE - 2 * side) / columns, (SIDE - top - side.min(10)) / rows);
        let origin = ((SIDE - pitch.0 * (columns - 1)) / 2, top + pitch.1 / 2 + 1);
        let is_wide = geometry.highest() > 9;
        let font_size = (pitch.0 * if is_wide { 76 } else { 90 } / 100).min(pitch.1 * 95 / 100).min(30);
        let (digit_size, digit_drop) = match sums.map(|size| size - USUAL_SUM) {
            None => (64, 0),
            Some(growth) => (56 - growth * 2 / 5, 5 + growth / 3),
        };
        let digit_size = digit_size - if is_wide { 6 } else { 0 };
        Self { lowest: geometry.lowest(), columns, origin, pitch, font_size, digit_size, digit_drop }
    }

    /// Of a candidate in the cell with that corner.
    fn centre(&self, (x, y): Point, digit: u8) -> Point {
        let slot = i32::from(digit - self.lowest);
        (x + self.origin.0 + slot % self.columns * self.pitch.0, y + self.origin.1 + slot / self.columns * self.pitch.1)
    }

    fn radius(&self) -> i32 {
        (self.pitch.0.min(self.pitch.1) / 2).min(18)
    }
}

fn candidate_mark((x, y): Point, tone: Tone, slots: &Slots) -> Vec<Shape> {
    let (r, (strong, pale)) = (slots.radius(), colours(tone));
    let paint = |width: f32| Paint::line(strong, width).on(pale);
    let slant = r * 7 / 10;
    match tone {
        Tone::Focus => vec![circle((x, y), r, paint(2.0))],
        Tone::Alternate => vec![path(paint(2.0), square((x - r + 1, y - r + 1), 2 * r - 2))],
        Tone::Placed => vec![circle((x, y), r, paint(5.0))],
        Tone::Wrong => {
            let slash = polyline(&[(x - slant, y + slant), (x + slant, y - slant)]);
            vec![circle((x, y), r, paint(2.0)), path(paint(2.0), slash)]
        }
    }
}

/// Bowed, so that it misses the candidates in line with its ends and the link that comes back the other way.
pub(super) fn arrow(link: &Link, slots: &Slots) -> [Shape; 2] {
    let [from, to] = [link.from, link.to].map(|(cell, digit)| slots.centre(corner(cell), digit));
    let length = f64::from(to.0 - from.0).hypot(f64::from(to.1 - from.1)) as i32;
    let control = towards(from, to, length / 2, -(length / 8).clamp(30, 50));
    let point = |end: Point, along: i32, aside: i32| towards(end, control, along + slots.radius(), aside);
    let paint = if link.strong { Paint::line(LINK, 3.0) } else { Paint::line(LINK, 3.0).dashed([9, 6]) };
    let shaft = [Step::Move(point(from, 0, 0)), Step::Curve(control, point(to, 10, 0))];
    [path(paint, shaft), path(Paint::fill(LINK), polygon(&[point(to, 0, 0), point(to, 14, 6), point(to, 14, -6)]))]
}

/// The digits and the candidates of these cells, each of which comes with its corner.
pub(super) fn contents(picture: &Picture, cells: &[(Cell, Point)], slots: &Slots) -> Vec<Shape> {
    let (mut givens, mut filled, mut candidates, mut shapes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for &(cell, (x, y)) in cells {
        let centre = (x + SIDE / 2, y + SIDE / 2 + slots.digit_drop);
        match picture.content(cell) {
            Content::Given(digit) => givens.push((centre, digit)),
            Content::Filled(digit) => filled.push((centre, digit)),
            Content::Candidates(set) => {
                for digit in set.iter() {
                    let (slot, tone) = (slots.centre((x, y), digit), picture.candidate_tones.get(&(cell, digit)));
                    shapes.extend(tone.into_iter().flat_map(|&tone| candidate_mark(slot, tone, slots)));
                    candidates.push((slot, digit));
                }
            }
        }
    }
    let digits = |colour: Colour| Type { is_content: true, ..Type::new(slots.digit_size, colour) };
    // Weight tells givens from the rest on a black-and-white printer.
    shapes.push(labels(Type { is_bold: !filled.is_empty(), ..digits(INK) }, givens));
    shapes.push(labels(digits(Colour::Ink(0x35598f)), filled));
    shapes.push(labels(Type::new(slots.font_size, SOFT_INK), candidates));
    shapes
}
