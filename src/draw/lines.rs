//! Lines through cells, in the colours and with the ends that setters use.

use super::outline::Point;
use super::shapes::Colour::{self, Tint};
use super::shapes::{INK, Paint, Shape, WHITE, centre, chevron, circle, label, path, polygon, stroke, towards};
use crate::puzzle::Cell;

pub(super) const GREY: Colour = Tint(0xc8c8c8);
pub(super) const GREEN: Colour = Tint(0x8fe38f);
pub(super) const ORANGE: Colour = Tint(0xffb866);
pub(super) const PURPLE: Colour = Tint(0xe6a3f0);
pub(super) const OLIVE: Colour = Tint(0xd6cf7a);
pub(super) const BLUE: Colour = Tint(0x8fd8ff);
pub(super) const LILAC: Colour = Tint(0xc3b1ec);
pub(super) const TEAL: Colour = Tint(0x74d4c4);
pub(super) const PEACH: Colour = Tint(0xffcdb0);
pub(super) const ROSE: Colour = Tint(0xe08cb4);
pub(super) const STEEL: Colour = Tint(0x8ea6e8);
const ARROW: Colour = Tint(0x8a8a8a);

const WIDE: i32 = 17;
const THIN: i32 = 6;
const BULB: i32 = 38;

fn points(cells: &[Cell]) -> Vec<Point> {
    cells.iter().map(|&cell| centre(&[cell])).collect()
}

pub(super) fn plain(cells: &[Cell], colour: Colour) -> Shape {
    stroke(&points(cells), colour, WIDE)
}

/// What tells a line's kind where no colour does. It sits on the line's first step.
pub(super) fn letter(cells: &[Cell], letter: char) -> [Shape; 2] {
    let place = centre(&cells[..2]);
    [circle(place, 21, Paint::fill(GREY)), label(place, 32, INK, letter)]
}

pub(super) fn thermo(cells: &[Cell]) -> [Shape; 2] {
    [stroke(&points(cells), GREY, 26), circle(centre(&cells[..1]), BULB, Paint::fill(GREY))]
}

/// Hollow, to tell it from a thermometer.
pub(super) fn slow_thermo(cells: &[Cell]) -> Vec<Shape> {
    let hollow = [stroke(&points(cells), WHITE, 12), circle(centre(&cells[..1]), BULB - 7, Paint::fill(WHITE))];
    [thermo(cells), hollow].concat()
}

/// With a spot on the middle, be that a cell or an edge.
pub(super) fn zipper(cells: &[Cell]) -> [Shape; 2] {
    let middle = centre(&cells[(cells.len() - 1) / 2..=cells.len() / 2]);
    [plain(cells, LILAC), circle(middle, 21, Paint::fill(LILAC))]
}

/// With a bead on each cell, and a larger one on the first, since the order of a pair may count.
pub(super) fn beaded(cells: &[Cell], colour: Colour) -> Vec<Shape> {
    let bead = |(at, point)| circle(point, if at == 0 { 19 } else { 12 }, Paint::fill(colour));
    [stroke(&points(cells), colour, THIN)].into_iter().chain(points(cells).into_iter().enumerate().map(bead)).collect()
}

pub(super) fn thin(cells: &[Cell], colour: Colour) -> Shape {
    stroke(&points(cells), colour, THIN + 2)
}

pub(super) fn round_ends(cells: &[Cell], colour: Colour) -> [Shape; 2] {
    ends(cells).map(|end| circle(end, BULB, Paint::line(colour, THIN as f32).on(WHITE)))
}

pub(super) fn diamond_ends(cells: &[Cell]) -> [Shape; 2] {
    let paint = Paint::line(STEEL, 4.0).on(Tint(0xeef1ff));
    ends(cells).map(|(x, y)| path(paint, polygon(&[(x, y - 44), (x + 44, y), (x, y + 44), (x - 44, y)])))
}

fn ends(cells: &[Cell]) -> [Point; 2] {
    [centre(&cells[..1]), centre(&cells[cells.len() - 1..])]
}

/// From the nearest cell of the bulb.
pub(super) fn shaft(bulb: &[Cell], cells: &[Cell]) -> [Shape; 2] {
    let mut line = points(cells);
    let (x, y) = line[0];
    let start = points(bulb).into_iter().min_by_key(|from| (from.0 - x).pow(2) + (from.1 - y).pow(2));
    line.splice(0..0, start);
    let (tail, last) = (line[line.len() - 2], line.len() - 1);
    line[last] = towards(line[last], tail, -14, 0);
    [stroke(&line, ARROW, 5), stroke(&chevron(line[last], tail, (20, 16)), ARROW, 5)]
}

/// A circle, or a pill around several cells.
pub(super) fn bulb(cells: &[Cell]) -> Vec<Shape> {
    match &points(cells)[..] {
        &[only] => vec![circle(only, BULB, Paint::line(ARROW, 5.0).on(WHITE))],
        line => vec![stroke(line, ARROW, 2 * BULB + 5), stroke(line, WHITE, 2 * BULB - 5)],
    }
}
