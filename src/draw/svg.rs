//! A drawing as SVG, in plain shapes and presentation attributes so that layout programs read it as browsers do.

use super::drawing::Drawing;
use super::medium::Medium;
use super::picture::Picture;
use super::shapes::{Anchor, Colour, Paint, SIDE, Shape, Step};

/// The class of the groups that hold the digits in cells.
pub(crate) const CONTENT_CLASS: &str = "digits";

impl Picture {
    /// One `<svg>` element that stands alone as a file, and has no ids or styles to clash inside a page.
    pub fn svg(&self) -> String {
        self.svg_for(Medium::Screen)
    }

    /// As a book has it, with cells of that many points.
    pub(crate) fn printed_svg(&self, cell: f32) -> String {
        self.svg_for(Medium::Paper(cell))
    }

    fn svg_for(&self, medium: Medium) -> String {
        let Drawing { margin, width, height, shapes } = Drawing::of(self, medium);
        let geometry = self.puzzle.geometry();
        let (rows, columns) = (geometry.rows(), geometry.columns());
        let side = rows.max(columns) as i64;
        let pixels =
            |length: i32| i64::from(length) * side * if side > 9 { 40 } else { 50 } / (side * i64::from(SIDE) + 12);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-{margin} -{margin} {width} {height}\" \
             width=\"{}\" height=\"{}\" role=\"img\" aria-label=\"{rows} by {columns} Sudoku\" \
             font-family=\"Helvetica,Arial,sans-serif\" text-anchor=\"middle\">",
            pixels(width),
            pixels(height),
        );
        if medium == Medium::Screen {
            svg += &format!("<path fill=\"#fff\" d=\"M-{margin}-{margin}h{width}v{height}h-{width}z\"/>");
        }
        svg + &elements(&shapes) + "</svg>"
    }
}

fn elements(shapes: &[Shape]) -> String {
    shapes.iter().filter(|shape| !shape.is_empty()).map(element).collect()
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Path(paint, steps) => format!("<path {} d=\"{}\"/>", attributes(paint), path_data(steps)),
        Shape::Circle(paint, (x, y), radius) => {
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>", attributes(paint))
        }
        Shape::Texts(style, texts) => {
            let mut group = format!("<g font-size=\"{}\" fill=\"{}\"", style.size, hex(style.colour));
            group.extend(style.is_bold.then_some(" font-weight=\"bold\""));
            group.extend(style.is_content.then(|| format!(" class=\"{CONTENT_CLASS}\"")));
            group += match style.anchor {
                Anchor::Start => " text-anchor=\"start\">",
                Anchor::Middle => ">",
                Anchor::End => " text-anchor=\"end\">",
            };
            let text = |((x, y), text): &(_, String)| maud::html! { text x=(x) y=(y) { (text) } }.into_string();
            group + &String::from_iter(texts.iter().map(text)) + "</g>"
        }
        Shape::Inset { top, scale, shapes } => {
            format!("<g transform=\"translate(0 {top}) scale({scale})\">{}</g>", elements(shapes))
        }
    }
}

fn attributes(paint: &Paint) -> String {
    let mut text = format!("fill=\"{}\"", paint.fill.map_or_else(|| "none".to_owned(), hex));
    if let Some(line) = paint.line {
        text.extend(line.is_round.then_some(" stroke-linecap=\"round\" stroke-linejoin=\"round\""));
        text += &format!(" stroke=\"{}\" stroke-width=\"{}\"", hex(line.colour), line.width);
        text.extend(line.dashes.map(|[dash, gap]| format!(" stroke-dasharray=\"{dash} {gap}\"")));
    }
    text
}

fn hex(colour: Colour) -> String {
    let rgb = colour.rgb();
    if rgb.is_multiple_of(0x111111) { format!("#{:03x}", rgb & 0xfff) } else { format!("#{rgb:06x}") }
}

fn path_data(steps: &[Step]) -> String {
    let (mut data, mut at) = (String::new(), (0, 0));
    for &step in steps {
        data += &match step {
            Step::Move((x, y)) => format!("M{x} {y}"),
            Step::Line((x, y)) if x == at.0 => format!("V{y}"),
            Step::Line((x, y)) if y == at.1 => format!("H{x}"),
            Step::Line((x, y)) => format!("L{x} {y}"),
            Step::Curve(control, (x, y)) => format!("Q{} {} {x} {y}", control.0, control.1),
            Step::Close => "z".to_owned(),
        };
        if let Step::Move(end) | Step::Line(end) | Step::Curve(_, end) = step {
            at = end;
        }
    }
    data
}
