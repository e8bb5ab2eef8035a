//! SVG's plain shapes, in units of a hundredth of a cell.

use super::outline::{Point, outlines};
use crate::puzzle::Cell;
use itertools::Itertools;
use std::fmt::Display;

/// The side of a cell, large enough for whole numbers to place everything.
pub(super) const SIDE: i32 = 100;
pub(super) const INK: &str = "#111";
pub(super) const OUTLINED: &str = "fill=\"#fff\" stroke=\"#111\" stroke-width=\"2.5\"";

pub(super) fn corner(cell: Cell) -> (i32, i32) {
    (cell.column() as i32 * SIDE, cell.row() as i32 * SIDE)
}

pub(super) fn path(attributes: &str, data: &str) -> String {
    if data.is_empty() { String::new() } else { format!("<path {attributes} d=\"{data}\"/>") }
}

pub(super) fn square((x, y): (i32, i32), side: i32) -> String {
    format!("M{x} {y}h{side}v{side}h-{side}z")
}

/// Labels in one size and style, each centred on its point.
pub(super) fn labels(
    font_size: i32,
    attributes: &str,
    labels: impl Iterator<Item = ((i32, i32), impl Display)>,
) -> String {
    // Half a digit's height; not every renderer knows `dominant-baseline`.
    let drop = font_size * 36 / 100;
    let texts: String =
        labels.map(|((x, y), label)| format!("<text x=\"{x}\" y=\"{}\">{label}</text>", y + drop)).collect();
    if texts.is_empty() { texts } else { format!("<g font-size=\"{font_size}\" {attributes}>{texts}</g>") }
}

pub(super) fn label(at: Point, font_size: i32, colour: &str, text: impl Display) -> String {
    labels(font_size, &format!("fill=\"{colour}\""), std::iter::once((at, text)))
}

pub(super) fn outline(cells: &[Cell], inset: i32) -> String {
    let mut data = String::new();
    for corners in outlines(cells) {
        let mut last = None;
        for corner in corners {
            let (x, y) = (corner.at.0 * SIDE + corner.inward.0 * inset, corner.at.1 * SIDE + corner.inward.1 * inset);
            data += &match last.replace(x) {
                None => format!("M{x} {y}"),
                Some(last_x) if last_x == x => format!("V{y}"),
                Some(_) => format!("H{x}"),
            };
        }
        data.push('z');
    }
    data
}

/// The mean of the cells' centres: a cell's centre, the middle of an edge or a corner of the lattice.
pub(super) fn centre(cells: &[Cell]) -> Point {
    let (x, y) = cells.iter().map(|&cell| corner(cell)).fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
    (x / cells.len() as i32 + SIDE / 2, y / cells.len() as i32 + SIDE / 2)
}

pub(super) fn circle((x, y): Point, radius: i32, attributes: &str) -> String {
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {attributes}/>")
}

/// A line with round ends and joints.
pub(super) fn stroke(points: &[Point], colour: &str, width: i32) -> String {
    let data = points.iter().map(|(x, y)| format!("{x} {y}")).join("L");
    let style = "fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\"";
    path(&format!("{style} stroke=\"{colour}\" stroke-width=\"{width}\""), &format!("M{data}"))
}

/// The point `along` from `from` in the direction of `to`, and `aside` to the right of that.
pub(super) fn towards(from: Point, to: Point, along: i32, aside: i32) -> Point {
    let (dx, dy) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let (length, along, aside) = (dx.hypot(dy).max(1.0), f64::from(along), f64::from(aside));
    (
        from.0 + ((dx * along - dy * aside) / length).round() as i32,
        from.1 + ((dy * along + dx * aside) / length).round() as i32,
    )
}

/// An open arrowhead at `tip`, pointing away from `tail`.
pub(super) fn chevron(tip: Point, tail: Point, (length, spread): (i32, i32)) -> [Point; 3] {
    [towards(tip, tail, length, spread), tip, towards(tip, tail, length, -spread)]
}
