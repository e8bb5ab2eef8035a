//! Shapes and words on a page of a PDF.

use super::error::PrintError;
use super::fonts::Fonts;
use crate::draw::booklet::sheet::Words;
use crate::draw::booklet::words::Face;
use crate::draw::medium::LEAST_LINE;
use crate::draw::shapes::{Anchor, Colour, Line, Paint, Shape, Step};
use krilla::color::luma;
use krilla::geom::{PathBuilder, Point, Transform};
use krilla::paint::{Fill, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;

const BLACK: Colour = Colour::Ink(0);
/// How far along its tangents a cubic curve's control points lie, if it is a quarter of a unit circle.
const KAPPA: f32 = 0.552_284_8;

pub(super) struct Canvas<'a> {
    surface: Surface<'a>,
    fonts: &'a Fonts,
}

type Drawn = Result<(), PrintError>;

impl<'a> Canvas<'a> {
    pub fn new(surface: Surface<'a>, fonts: &'a Fonts) -> Self {
        Self { surface, fonts }
    }

    /// Draws from another origin and in other units.
    pub fn within(&mut self, (x, y): (f32, f32), scale: f32, draw: impl FnOnce(&mut Self) -> Drawn) -> Drawn {
        self.surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, x, y));
        let drawn = draw(self);
        self.surface.pop();
        drawn
    }

    pub fn words(&mut self, words: &Words) -> Drawn {
        self.paint_with(Paint::fill(BLACK));
        self.text(&words.text, words.face, words.anchor, (words.x, words.baseline))
    }

    pub fn rule(&mut self, left: f32, y: f32, width: f32) {
        let mut path = PathBuilder::new();
        path.move_to(left, y);
        path.line_to(left + width, y);
        self.path(Paint::line(BLACK, LEAST_LINE), path);
    }

    pub fn shapes(&mut self, shapes: &[Shape]) -> Drawn {
        for shape in shapes.iter().filter(|shape| !shape.is_empty()) {
            match shape {
                Shape::Path(paint, steps) => self.path(*paint, path_of(steps)),
                &Shape::Circle(paint, (x, y), radius) => self.path(paint, circle(x as f32, y as f32, radius as f32)),
                Shape::Texts(style, texts) => {
                    self.paint_with(Paint::fill(style.colour));
                    let face = Face { size: style.size as f32, is_bold: style.is_bold };
                    for ((x, y), text) in texts {
                        self.text(text, face, style.anchor, (*x as f32, *y as f32))?;
                    }
                }
                Shape::Inset { top, scale, shapes } => {
                    self.within((0.0, *top as f32), *scale, |canvas| canvas.shapes(shapes))?;
                }
            }
        }
        Ok(())
    }

    fn text(&mut self, text: &str, face: Face, anchor: Anchor, (x, y): (f32, f32)) -> Drawn {
        let typeface = self.fonts.face(face.is_bold);
        let glyphs = typeface.glyphs(text)?;
        let width = face.size * glyphs.iter().map(|glyph| glyph.x_advance).sum::<f32>();
        let left = match anchor {
            Anchor::Start => x,
            Anchor::Middle => x - width / 2.0,
            Anchor::End => x - width,
        };
        if !glyphs.is_empty() {
            self.surface.draw_glyphs(Point::from_xy(left, y), &glyphs, typeface.font.clone(), text, face.size, false);
        }
        Ok(())
    }

    fn path(&mut self, paint: Paint, path: PathBuilder) {
        if let Some(path) = path.finish() {
            self.paint_with(paint);
            self.surface.draw_path(&path);
        }
    }

    fn paint_with(&mut self, paint: Paint) {
        self.surface.set_fill(paint.fill.map(|colour| Fill { paint: grey(colour), ..Fill::default() }));
        self.surface.set_stroke(paint.line.map(stroke));
    }
}

/// A press makes it from black ink alone, where it might mix an RGB black from four.
fn grey(colour: Colour) -> krilla::paint::Paint {
    luma::Color::new(colour.lightness()).into()
}

fn stroke(line: Line) -> Stroke {
    let (line_cap, line_join) =
        if line.is_round { (LineCap::Round, LineJoin::Round) } else { (LineCap::Butt, LineJoin::Miter) };
    let dash =
        line.dashes.map(|lengths| StrokeDash { array: lengths.map(|length| length as f32).to_vec(), offset: 0.0 });
    Stroke { paint: grey(line.colour), width: line.width, line_cap, line_join, dash, ..Stroke::default() }
}

fn path_of(steps: &[Step]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for &step in steps {
        match step {
            Step::Move((x, y)) => path.move_to(x as f32, y as f32),
            Step::Line((x, y)) => path.line_to(x as f32, y as f32),
            Step::Curve(control, (x, y)) => path.quad_to(control.0 as f32, control.1 as f32, x as f32, y as f32),
            Step::Close => path.close(),
        }
    }
    path
}

fn circle(x: f32, y: f32, radius: f32) -> PathBuilder {
    let mut path = PathBuilder::new();
    path.move_to(x + radius, y);
    let (mut dx, mut dy) = (radius, 0.0);
    for _ in 0..4 {
        let (next_x, next_y) = (-dy, dx);
        let first = (x + dx + KAPPA * next_x, y + dy + KAPPA * next_y);
        let second = (x + next_x + KAPPA * dx, y + next_y + KAPPA * dy);
        path.cubic_to(first.0, first.1, second.0, second.1, x + next_x, y + next_y);
        (dx, dy) = (next_x, next_y);
    }
    path.close();
    path
}
