//! What a drawing is for: a screen, or paper that is printed in black.

use super::shapes::{Colour, SIDE, Shape, WHITE};

/// What printers on demand ask for, in points.
pub(super) const LEAST_TYPE: f32 = 7.0;
pub(super) const LEAST_LINE: f32 = 0.75;
/// A paler grey than a tenth of black may not print at all.
const PALEST_GREY: u8 = 228;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Medium {
    Screen,
    /// With the side of a cell in points.
    Paper(f32),
}

impl Medium {
    /// The size for small type: the usual one, or more if paper needs it, up to the largest that there is room for.
    pub fn type_size(self, usual: i32, largest: i32) -> i32 {
        (self.units(LEAST_TYPE).ceil() as i32).clamp(usual, largest)
    }

    /// The width of the finest line.
    pub fn hairline(self) -> f32 {
        (self.units(LEAST_LINE) * 10.0).ceil() / 10.0
    }

    /// The width of the borders of boxes, which must stand out from the lines between cells.
    pub fn border(self, usual: f32) -> f32 {
        // Three times as wide looks best, but would crowd small cells.
        let wide = (3.0 * self.hairline()).min(10.0).max(2.4 * self.hairline());
        usual.max((wide * 10.0).round() / 10.0)
    }

    fn units(self, points: f32) -> f32 {
        match self {
            Self::Screen => 0.0,
            Self::Paper(cell) => points * SIDE as f32 / cell,
        }
    }

    /// Turns ink black and tints grey, and widens the lines that are too fine.
    pub fn adapt(self, shapes: &mut [Shape]) {
        let Self::Paper(cell) = self else { return };
        for shape in shapes {
            match shape {
                Shape::Path(paint, _) | Shape::Circle(paint, ..) => {
                    paint.fill = paint.fill.map(printed);
                    if let Some(line) = &mut paint.line {
                        (line.colour, line.width) = (printed(line.colour), line.width.max(self.hairline()));
                    }
                }
                Shape::Texts(style, _) => style.colour = printed(style.colour),
                Shape::Inset { scale, shapes, .. } => Self::Paper(cell * *scale).adapt(shapes),
            }
        }
    }
}

fn printed(colour: Colour) -> Colour {
    match colour {
        WHITE => WHITE,
        Colour::Ink(_) => Colour::Ink(0),
        Colour::Tint(_) => Colour::Tint(u32::from(colour.lightness().min(PALEST_GREY)) * 0x010101),
    }
}
