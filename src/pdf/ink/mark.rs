//! The marks on a page. Lengths are in points, and y grows downwards.

use kurbo::{Affine, BezPath, PathSeg, Point, Rect, Shape};
use std::rc::Rc;

/// The thickest line of a grid.
pub(super) const THICKEST: f64 = 9.0;

#[derive(Clone)]
pub(in crate::pdf) struct Mark {
    pub form: Form,
    pub bounds: Rect,
    pub colour: Colour,
    /// Whether nothing shows through it.
    pub is_solid: bool,
    /// Whether it is partly cut off, covered, masked or too faint, so that a reader may or may not see it.
    pub is_obscured: bool,
}

#[derive(Clone)]
pub(in crate::pdf) enum Form {
    /// An upright rectangle that fills the bounds: a line or an area.
    Bar { is_dashed: bool },
    /// A piece of a stroke that is neither level nor upright.
    Curve { segment: PathSeg, is_dashed: bool },
    /// A glyph, or any other filled shape.
    Outline(Outline),
    /// Its pixels are there only if they were asked for, and could be decoded. The key is the same on every page.
    Picture { key: u128, pixels: Option<Pixels> },
}

#[derive(Clone)]
pub(in crate::pdf) struct Outline {
    pub face: Rc<Face>,
    pub transform: Affine,
    pub is_text: bool,
}

/// A shape. That of a glyph is 1,000 units to the em.
pub(in crate::pdf) struct Face {
    pub path: BezPath,
    pub bounds: Rect,
    pub is_even_odd: bool,
    /// What the font says that it means.
    pub text: Option<String>,
    /// How far the next glyph follows.
    pub advance: f64,
}

#[derive(Clone)]
pub(in crate::pdf) struct Pixels {
    /// The lightness and the opacity of each, row by row.
    pub values: Rc<Vec<[u8; 2]>>,
    pub width: usize,
    /// From pixels to the page.
    pub transform: Affine,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::pdf) struct Colour {
    /// `None` for a pattern or a picture.
    pub rgb: Option<[u8; 3]>,
    pub opacity: f32,
}

impl Colour {
    pub const PAPER: Self = Self { rgb: Some([255; 3]), opacity: 1.0 };

    pub fn is_opaque(self) -> bool {
        self.opacity > 0.98
    }

    pub fn lightness(self) -> u8 {
        self.rgb.map_or(128, lightness)
    }

    /// The greatest difference in any channel. An unknown colour differs from every other.
    pub fn contrast(self, other: Self) -> u8 {
        let Some((own, other)) = self.rgb.zip(other.rgb) else { return 128 };
        (0..3).map(|channel| own[channel].abs_diff(other[channel])).max().unwrap_or(0)
    }

    /// As it looks on that ground.
    pub fn over(self, ground: Self) -> Self {
        let (ground, opacity) = (ground.rgb.unwrap_or([255; 3]), self.opacity);
        let mix = |own: u8, ground: u8| (f32::from(own) * opacity + f32::from(ground) * (1.0 - opacity)).round() as u8;
        Self { rgb: self.rgb.map(|own| [0, 1, 2].map(|channel| mix(own[channel], ground[channel]))), opacity: 1.0 }
    }
}

pub(super) fn lightness([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

impl Face {
    pub fn new(path: BezPath, is_even_odd: bool) -> Self {
        Self { bounds: path.bounding_box(), path, is_even_odd, text: None, advance: 0.0 }
    }

    pub fn contains(&self, point: Point) -> bool {
        let winding = if self.bounds.contains(point) { self.path.winding(point) } else { 0 };
        if self.is_even_odd { winding % 2 != 0 } else { winding != 0 }
    }
}

/// How many quarter turns clockwise some text lies from upright.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(in crate::pdf) struct Turn(u8);

impl Turn {
    pub const UPRIGHT: Self = Self(0);
    pub const OTHERS: [Self; 3] = [Self(1), Self(2), Self(3)];

    /// What sets such text upright.
    pub fn undoing(self) -> Affine {
        let (cosine, sine) = [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)][usize::from(self.0)];
        Affine::new([cosine, sine, -sine, cosine, 0.0, 0.0])
    }
}

impl Mark {
    pub fn outline(&self) -> Option<&Outline> {
        if let Form::Outline(outline) = &self.form { Some(outline) } else { None }
    }

    pub fn is_picture(&self) -> bool {
        matches!(self.form, Form::Picture { .. })
    }

    pub fn is_text(&self) -> bool {
        self.outline().is_some_and(|outline| outline.is_text)
    }

    pub fn text(&self) -> Option<&str> {
        self.outline()?.face.text.as_deref()
    }

    /// `None` unless it is text that runs along a side of the page.
    pub fn turn(&self) -> Option<Turn> {
        let [right, down, ..] = self.outline().filter(|outline| outline.is_text)?.transform.as_coeffs();
        match (right.abs() > 10.0 * down.abs(), down.abs() > 10.0 * right.abs()) {
            (true, _) => Some(Turn(if right > 0.0 { 0 } else { 2 })),
            (_, true) => Some(Turn(if down > 0.0 { 1 } else { 3 })),
            _ => None,
        }
    }

    /// Whether it is an outline that is turned by other than quarters, however slightly.
    pub fn is_tilted(&self) -> bool {
        self.outline().is_some_and(|outline| {
            let [right, down, ..] = outline.transform.as_coeffs().map(f64::abs);
            right.min(down) > 0.0005 * right.max(down)
        })
    }

    pub fn contains(&self, point: Point) -> bool {
        self.bounds.contains(point)
            && match &self.form {
                Form::Bar { .. } | Form::Picture { .. } => true,
                Form::Curve { .. } => false,
                Form::Outline(outline) => outline.face.contains(outline.transform.inverse() * point),
            }
    }

    /// The same mark on a page that is turned by quarters.
    pub fn turned(&self, turn: Affine) -> Self {
        let form = match self.form.clone() {
            Form::Curve { segment, is_dashed } => Form::Curve { segment: turn * segment, is_dashed },
            Form::Outline(outline) => Form::Outline(Outline { transform: turn * outline.transform, ..outline }),
            Form::Picture { key, pixels } => {
                let turned = |pixels: Pixels| Pixels { transform: turn * pixels.transform, ..pixels };
                Form::Picture { key, pixels: pixels.map(turned) }
            }
            bar @ Form::Bar { .. } => bar,
        };
        Self { form, bounds: turn.transform_rect_bbox(self.bounds), ..*self }
    }
}

/// Whether a bar is thin enough to be a line or a piece of one, and not an area.
pub(in crate::pdf) fn is_line(bar: Rect) -> bool {
    let (thickness, length) = (bar.size().min_side(), bar.size().max_side());
    thickness <= THICKEST / 2.0 || thickness <= THICKEST && length >= 2.5 * thickness
}

/// Whether two rectangles share more than an edge.
pub(in crate::pdf) fn overlaps(one: Rect, other: Rect) -> bool {
    one.x0 < other.x1 && other.x0 < one.x1 && one.y0 < other.y1 && other.y0 < one.y1
}

/// Nine points spread over a rectangle.
pub(super) fn samples(bounds: Rect) -> impl Iterator<Item = Point> + Clone {
    const SHARES: [f64; 3] = [0.12, 0.5, 0.88];
    (0..9).map(move |at| {
        (bounds.x0 + bounds.width() * SHARES[at % 3], bounds.y0 + bounds.height() * SHARES[at / 3]).into()
    })
}
