//! How one digit is printed.

use crate::picture::{
    digits::Digit,
    glyph::OUTLINE,
    ink::Print,
    plane::{Point, mean, quantile},
    pyramid::{Colour, brightness, difference, hue},
    sheet::Sheet,
};

pub(super) type Styled<'a> = (Style, Digit<'a>);

pub(super) struct Style {
    pub hue: Point,
    pub paper_hue: Point,
    pub paper_tone: f32,
    /// The brightness of the ink at its fullest.
    pub tone: f32,
    /// All its ink, which blur does not change, and the pixels that this would fill at its fullest, which haze does not.
    pub mass: f32,
    pub cover: f32,
    /// The width of its strokes.
    pub stroke: f32,
    pub height: f32,
    /// From the middle of the cell, in cells.
    pub place: Point,
}

impl Style {
    pub fn of(digit: &Digit, sheet: &Sheet, print: &Print) -> Self {
        let (patch, mark) = (&digit.contents.patch, digit.figure.mark);
        let near = mark.area.widened(1).within(patch.inside);
        let fullest = quantile(patch.ink.values_in(near).filter(|&ink| ink > OUTLINE * mark.peak), 0.85);
        let share = |pixel| patch.ink[pixel] / fullest;
        let cover = near.pixels().map(share).sum::<f32>();
        let inked = || near.pixels().filter(|&pixel| share(pixel) > 0.25);
        // Most pixels mix ink and paper. This is the colour that they would have if they were all ink.
        let colour: Colour = [0, 1, 2].map(|channel| {
            let level = |pixel| sheet.colour(patch.on_sheet(pixel))[channel];
            let change = mean(inked().map(|pixel| level(pixel) - patch.paper[channel])) / mean(inked().map(share));
            patch.paper[channel] + change
        });
        let (mut hue, mut tone, paper_hue) = (hue(colour), brightness(colour), hue(patch.paper));
        if !print.is_clean() && !print.is_light {
            // In a photo the paper shows the light, and JPEG smears the paper's hue over half of what the ink hides.
            let exposure = 255.0 / brightness(patch.paper).max(1.0);
            tone *= exposure;
            hue = (hue - paper_hue * (0.5 + tone / 510.0)) * exposure.min(2.0);
        }
        let slope = |(x, y)| Point::new(share((x + 1, y)) - share((x, y)), share((x, y + 1)) - share((x, y))).length();
        Self {
            hue,
            paper_hue,
            paper_tone: brightness(patch.paper),
            tone,
            mass: cover * fullest,
            cover,
            stroke: 2.0 * cover / near.pixels().map(slope).sum::<f32>().max(1.0),
            height: mark.area.height() as f32,
            place: mark.offset(),
        }
    }
}

pub(super) fn is_same_paper(a: &Digit, b: &Digit) -> bool {
    difference(a.contents.patch.paper, b.contents.patch.paper) < 0.02
}

/// By what share the larger exceeds the smaller.
pub(super) fn excess(a: f32, b: f32) -> f32 {
    a.max(b) / a.min(b).max(f32::EPSILON) - 1.0
}
