//! The plain shapes that SVG and PDF are both written from, in units of a hundredth of a cell.

use super::outline::{Point, outlines};
use crate::puzzle::Cell;
use std::fmt::Display;

/// The side of a cell, large enough for whole numbers to place everything.
pub(super) const SIDE: i32 = 100;
pub(super) const INK: Colour = Colour::Ink(0x111111);
pub(super) const SOFT_INK: Colour = Colour::Ink(0x333333);
pub(super) const WHITE: Colour = Colour::Tint(0xffffff);
pub(super) const OUTLINED: Paint = Paint::line(INK, 2.5).on(WHITE);

/// Red, green and blue, a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Colour {
    /// Of type and fine lines. On paper it is black.
    Ink(u32),
    /// Of what digits are written over. On paper it is a grey.
    Tint(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub fill: Option<Colour>,
    pub line: Option<Line>,
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    pub colour: Colour,
    pub width: f32,
    /// Whether its ends and joints are round.
    pub is_round: bool,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[i32; 2]>,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Move(Point),
    Line(Point),
    /// A quadratic curve: its control point and its end.
    Curve(Point, Point),
    Close,
}

/// Which part of a text stands at its point.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub size: i32,
    pub colour: Colour,
    pub is_bold: bool,
    pub anchor: Anchor,
    /// Whether it sets the digits in cells, which a book is read back from.
    pub is_content: bool,
}

#[derive(Clone)]
pub(super) enum Shape {
    Path(Paint, Vec<Step>),
    Circle(Paint, Point, i32),
    /// Each text with a point on its baseline.
    Texts(Type, Vec<(Point, String)>),
    /// Shapes in smaller units, from that height down.
    Inset {
        top: i32,
        scale: f32,
        shapes: Vec<Shape>,
    },
}

impl Colour {
    pub fn rgb(self) -> u32 {
        let (Self::Ink(rgb) | Self::Tint(rgb)) = self;
        rgb
    }

    /// From 0 for black to 255 for white.
    pub fn lightness(self) -> u8 {
        let [_, red, green, blue] = self.rgb().to_be_bytes().map(u32::from);
        ((30 * red + 59 * green + 11 * blue) / 100) as u8
    }
}

impl Paint {
    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), line: None }
    }

    pub const fn line(colour: Colour, width: f32) -> Self {
        Self { fill: None, line: Some(Line { colour, width, is_round: false, dashes: None }) }
    }

    /// The same line around a fill.
    pub const fn on(self, fill: Colour) -> Self {
        Self { fill: Some(fill), ..self }
    }

    pub fn dashed(self, dashes: [i32; 2]) -> Self {
        Self { line: self.line.map(|line| Line { dashes: Some(dashes), ..line }), ..self }
    }
}

impl Type {
    pub fn new(size: i32, colour: Colour) -> Self {
        Self { size, colour, is_bold: false, anchor: Anchor::Middle, is_content: false }
    }

    pub fn flush_left(self) -> Self {
        Self { anchor: Anchor::Start, ..self }
    }
}

impl Shape {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Path(_, steps) => steps.is_empty(),
            Self::Circle(..) => false,
            Self::Texts(_, texts) => texts.is_empty(),
            Self::Inset { shapes, .. } => shapes.iter().all(Self::is_empty),
        }
    }
}

pub(super) fn corner(cell: Cell) -> Point {
    (cell.column() as i32 * SIDE, cell.row() as i32 * SIDE)
}

/// The cell of the canvas that has the point.
pub(crate) fn cell_at((x, y): (u32, u32)) -> Option<Cell> {
    let line = |length: u32| u8::try_from(length / SIDE as u32).ok().filter(|&line| line < 64);
    Some(Cell::new(line(y)?, line(x)?))
}

pub(super) fn path(paint: Paint, steps: impl IntoIterator<Item = Step>) -> Shape {
    Shape::Path(paint, steps.into_iter().collect())
}

pub(super) fn polyline(points: &[Point]) -> Vec<Step> {
    let step = |(at, &point)| if at == 0 { Step::Move(point) } else { Step::Line(point) };
    points.iter().enumerate().map(step).collect()
}

pub(super) fn polygon(points: &[Point]) -> Vec<Step> {
    [polyline(points), vec![Step::Close]].concat()
}

pub(super) fn rectangle((x, y): Point, width: i32, height: i32) -> Vec<Step> {
    polygon(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
}

pub(super) fn square(corner: Point, side: i32) -> Vec<Step> {
    rectangle(corner, side, side)
}

pub(super) fn rounded_square((left, top): Point, side: i32, radius: i32) -> Vec<Step> {
    let (right, bottom) = (left + side, top + side);
    let corners = [(right, top), (right, bottom), (left, bottom), (left, top)];
    let mut steps = vec![Step::Move((left + radius, top))];
    for (at, &corner) in corners.iter().enumerate() {
        let [before, after] = [3, 1].map(|turn| towards(corner, corners[(at + turn) % 4], radius, 0));
        steps.extend([Step::Line(before), Step::Curve(corner, after)]);
    }
    steps.push(Step::Close);
    steps
}

/// Labels in one type, each with the middle of its height at its point.
pub(super) fn labels(style: Type, labels: impl IntoIterator<Item = (Point, impl Display)>) -> Shape {
    // Half a digit's height; not every renderer knows `dominant-baseline`.
    let drop = style.size * 36 / 100;
    Shape::Texts(style, labels.into_iter().map(|((x, y), label)| ((x, y + drop), label.to_string())).collect())
}

pub(super) fn label(at: Point, size: i32, colour: Colour, text: impl Display) -> Shape {
    labels(Type::new(size, colour), [(at, text.to_string())])
}

pub(super) fn outline(cells: &[Cell], inset: i32) -> Vec<Step> {
    let mut steps = Vec::new();
    for corners in outlines(cells) {
        let points = corners
            .iter()
            .map(|corner| (corner.at.0 * SIDE + corner.inward.0 * inset, corner.at.1 * SIDE + corner.inward.1 * inset));
        steps.extend(polygon(&Vec::from_iter(points)));
    }
    steps
}

/// The mean of the cells' centres: a cell's centre, the middle of an edge or a corner of the lattice.
pub(super) fn centre(cells: &[Cell]) -> Point {
    let (x, y) = cells.iter().map(|&cell| corner(cell)).fold((0, 0), |sum, (x, y)| (sum.0 + x, sum.1 + y));
    (x / cells.len() as i32 + SIDE / 2, y / cells.len() as i32 + SIDE / 2)
}

pub(super) fn circle(centre: Point, radius: i32, paint: Paint) -> Shape {
    Shape::Circle(paint, centre, radius)
}

/// A line with round ends and joints.
pub(super) fn stroke(points: &[Point], colour: Colour, width: i32) -> Shape {
    let line = Line { colour, width: width as f32, is_round: true, dashes: None };
    Shape::Path(Paint { fill: None, line: Some(line) }, polyline(points))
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
