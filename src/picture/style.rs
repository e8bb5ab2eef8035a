//! Tells the givens from a player's digits where their colour says so beyond doubt, and doubts any other difference.

use super::{
    digits::Digit,
    findings::{Doubt, Findings},
    glyph::OUTLINE,
    ink::Print,
    plane::{Point, mean, median, quantile},
    pyramid::{Colour, brightness},
    sheet::Sheet,
};
use crate::puzzle::Cell;
use itertools::Itertools;

/// No classic 9x9 with fewer givens has one solution, so fewer digits than this are not the puzzle.
const FEWEST_GIVENS: usize = 17;

#[derive(Debug)]
struct Style {
    /// Redness and blueness, against green.
    hue: Point,
    paper_hue: Point,
    /// The brightness of the ink at its fullest.
    tone: f32,
    /// The pixels that the ink would fill at its fullest, and the width of its strokes.
    cover: f32,
    stroke: f32,
    height: f32,
}

impl Style {
    fn of(digit: &Digit, sheet: &Sheet, print: &Print) -> Self {
        let (patch, mark) = (&digit.contents.patch, digit.figure.mark);
        let near = mark.area.widened(1).within(patch.inside);
        let fullest = quantile(patch.ink.values_in(near).filter(|&ink| ink > OUTLINE * mark.peak), 0.85);
        let share = |pixel| patch.ink[pixel] / fullest;
        let cover = near.pixels().map(share).sum::<f32>();
        let inked = || near.pixels().filter(|&pixel| share(pixel) > 0.25);
        // Most pixels mix ink and paper. This is the colour that they would have if they were all ink.
        let colour: Colour = [0, 1, 2].map(|channel| {
            let level = |(x, y)| sheet.colour((patch.place.left + x, patch.place.top + y))[channel];
            let change = mean(inked().map(|pixel| level(pixel) - patch.paper[channel])) / mean(inked().map(share));
            patch.paper[channel] + change
        });
        let hue_of = |[red, green, blue]: Colour| Point::new(red - green, blue - green);
        let (mut hue, mut tone, paper_hue) = (hue_of(colour), brightness(colour), hue_of(patch.paper));
        if !print.is_clean() && !print.is_light {
            // In a photo the paper shows the light, and JPEG smears the paper's hue over half of what the ink hides.
            let exposure = 255.0 / brightness(patch.paper).max(1.0);
            tone *= exposure;
            hue = (hue - paper_hue * (0.5 + tone / 510.0)) * exposure;
        }
        let slope = |(x, y)| Point::new(share((x + 1, y)) - share((x, y)), share((x, y + 1)) - share((x, y))).length();
        Self {
            hue,
            paper_hue,
            tone,
            cover,
            stroke: 2.0 * cover / near.pixels().map(slope).sum::<f32>().max(1.0),
            height: mark.area.height() as f32,
        }
    }
}

/// The digits that are givens, or are the likeliest to be.
pub(super) fn givens<'a>(
    digits: Vec<Digit<'a>>,
    sheet: &Sheet,
    print: &Print,
    findings: &mut Findings,
) -> Vec<Digit<'a>> {
    let styled = digits.into_iter().map(|digit| (Style::of(&digit, sheet, print), digit)).collect_vec();
    let (plain, coloured) = by_hue(styled, print);
    let givens = if coloured.is_empty() || are_entries(&coloured, &plain, sheet, print) {
        plain
    } else {
        let is_plain_likelier = plain.len() >= coloured.len().min(FEWEST_GIVENS);
        let (givens, others) = if is_plain_likelier { (plain, coloured) } else { (coloured, plain) };
        findings.doubt(Doubt::Styles, others.iter().map(|(_, digit)| digit.contents.cell));
        givens
    };
    findings.doubt(Doubt::Styles, odd_ones(&givens, print));
    givens.into_iter().map(|(_, digit)| digit).collect()
}

type Styled<'a> = (Style, Digit<'a>);

/// The digits whose hue is that of the greyest, and the rest.
fn by_hue<'a>(mut digits: Vec<Styled<'a>>, print: &Print) -> (Vec<Styled<'a>>, Vec<Styled<'a>>) {
    let gap = |a: &Style, b: &Style| match print.is_clean() {
        // A highlight may lie over the digit, and tint it a little.
        true => 16.0 + (a.paper_hue - b.paper_hue).length().min(10.0),
        false => 30.0 + 0.15 * a.hue.length().min(b.hue.length()),
    };
    digits.sort_by(|a, b| b.0.hue.length().total_cmp(&a.0.hue.length()));
    let mut plain = Vec::from_iter(digits.pop());
    let is_near = |a: &Styled, b: &Styled| (a.0.hue - b.0.hue).length() < gap(&a.0, &b.0);
    while let Some(next) = digits.iter().position(|digit| plain.iter().any(|known| is_near(digit, known))) {
        plain.push(digits.remove(next));
    }
    (plain, digits)
}

/// Apps draw givens in black, white or grey, and entries in blue or green. But they also colour givens: red where they
/// clash, and in any colour those of the chosen digit.
fn are_entries(coloured: &[Styled], plain: &[Styled], sheet: &Sheet, print: &Print) -> bool {
    let is_cool = |(style, _): &Styled| style.hue.x < 0.0 && style.hue.length() > 40.0;
    let is_one_hue = coloured.iter().all(|(style, _)| (style.hue - coloured[0].0.hue).length() < 40.0);
    let is_one_digit = coloured.iter().map(|(_, digit)| digit.guess.symbol).all_equal();
    // If either colour could be the puzzle, the setter's symmetry must speak for the plain one.
    let is_settled = coloured.len() < FEWEST_GIVENS || is_symmetric(plain, sheet) && !is_symmetric(coloured, sheet);
    let could_be_puzzle = sheet.rows == 9 && plain.len() >= FEWEST_GIVENS;
    print.is_clean() && could_be_puzzle && is_settled && is_one_hue && !is_one_digit && coloured.iter().all(is_cool)
}

fn is_symmetric(digits: &[Styled], sheet: &Sheet) -> bool {
    let places = Vec::from_iter(digits.iter().map(|(_, digit)| sheet.index(digit.contents.cell)));
    places.iter().all(|place| places.contains(&(sheet.rows * sheet.columns - 1 - place)))
}

/// The cells whose digits differ from the rest in tone, weight or size. Light and focus vary across a photo, so there
/// the limits are wider.
fn odd_ones(digits: &[Styled], print: &Print) -> Vec<Cell> {
    let (most_tone, most_stroke, most_cover) = if print.is_clean() { (28.0, 1.28, 1.22) } else { (55.0, 1.45, 1.5) };
    let ratio = |a: f32, b: f32| a.max(b) / a.min(b).max(f32::EPSILON);
    let usual = |measure: fn(&Style) -> f32| median(digits.iter().map(|(style, _)| measure(style)));
    let (tone, stroke, height) = (usual(|it| it.tone), usual(|it| it.stroke), usual(|it| it.height));
    let offset = |digit: &Digit| digit.figure.mark.offset();
    let usual_offset = |axis: fn(Point) -> f32| median(digits.iter().map(|(_, digit)| axis(offset(digit))));
    let place = Point::new(usual_offset(|it| it.x), usual_offset(|it| it.y));
    let is_odd = |(style, digit): &&Styled| {
        let mut same = digits.iter().filter(|(_, other)| other.guess.symbol == digit.guess.symbol).map(|it| &it.0);
        (style.tone - tone).abs() > most_tone
            || ratio(style.stroke, stroke) > most_stroke
            || ratio(style.height, height) > 1.25
            || (offset(digit) - place).length() > 0.17
            || same.any(|other| ratio(style.cover, other.cover) > most_cover)
    };
    digits.iter().filter(is_odd).map(|(_, digit)| digit.contents.cell).collect()
}
