//! Tells the givens from a player's digits where their colour says so beyond doubt, and doubts any other difference.

use super::{
    digits::Digit,
    findings::{Doubt, Findings},
    glyph::OUTLINE,
    ink::Print,
    plane::{Point, mean, median, quantile},
    pyramid::{Colour, brightness, difference},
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
    paper_tone: f32,
    /// The brightness of the ink at its fullest.
    tone: f32,
    /// All its ink, which blur does not change, and the pixels that this would fill at its fullest, which haze does not.
    mass: f32,
    cover: f32,
    /// The width of its strokes.
    stroke: f32,
    height: f32,
    place: Point,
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
    findings.doubt(Doubt::Styles, unequal_twins(&givens, print));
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
    // The colour is no highlight if it leaves some digit of the same value, and some on the same paper, plain.
    let has_plain_kin = |(_, digit): &Styled| {
        plain.iter().any(|(_, other)| other.guess.symbol == digit.guess.symbol)
            && plain.iter().any(|(_, other)| is_same_paper(digit, other))
    };
    let are_no_highlight = !is_one_digit && coloured.iter().all(has_plain_kin);
    // If either colour could be the puzzle, the setter's symmetry must speak for the plain one.
    let is_settled = coloured.len() < FEWEST_GIVENS || is_symmetric(plain, sheet) && !is_symmetric(coloured, sheet);
    let could_be_puzzle = sheet.rows == 9 && plain.len() >= FEWEST_GIVENS;
    print.is_clean() && could_be_puzzle && is_settled && is_one_hue && are_no_highlight && coloured.iter().all(is_cool)
}

fn is_same_paper(a: &Digit, b: &Digit) -> bool {
    difference(a.contents.patch.paper, b.contents.patch.paper) < 0.02
}

fn is_symmetric(digits: &[Styled], sheet: &Sheet) -> bool {
    let places = Vec::from_iter(digits.iter().map(|(_, digit)| sheet.index(digit.contents.cell)));
    places.iter().all(|place| places.contains(&(sheet.rows * sheet.columns - 1 - place)))
}

/// The cells whose digits differ from the rest in colour, stroke, size or place. Light and focus vary across a photo, so
/// there the limits are wider.
fn odd_ones(digits: &[Styled], print: &Print) -> Vec<Cell> {
    let usual = |measure: fn(&Style) -> f32| median(digits.iter().map(|(style, _)| measure(style)));
    let (tone, stroke, height) = (usual(|it| it.tone), usual(|it| it.stroke), usual(|it| it.height));
    let (hue, paper_tone) = (Point::new(usual(|it| it.hue.x), usual(|it| it.hue.y)), usual(|it| it.paper_tone));
    let place = Point::new(usual(|it| it.place.x), usual(|it| it.place.y));
    let (most_hue, most_stroke) = if print.is_clean() { (30.0, 0.3) } else { (45.0, 0.6) };
    let tones = Vec::from_iter(digits.iter().map(|(style, _)| style.tone));
    let is_odd = |&(at, (style, _)): &(usize, &Styled)| {
        let has_odd_tone = if print.is_clean() {
            // The tone of a hairline depends on how it falls on the pixels.
            let most = if stroke < 2.6 { 45.0 } else { 32.0 };
            (style.tone - tone).abs() > most + (style.paper_tone - paper_tone).abs().min(10.0)
        } else {
            (style.tone - tone).abs() > 55.0 || (style.tone - nearby(digits, at, &tones)).abs() > 35.0
        };
        has_odd_tone
            || (style.hue - hue).length() > most_hue + 0.25 * hue.length()
            || excess(style.stroke, stroke) > most_stroke
            || excess(style.height, height) > 0.25
            || (style.place - place).length() > 0.17
    };
    digits.iter().enumerate().filter(is_odd).map(|(_, (_, digit))| digit.contents.cell).collect()
}

/// The cells of digits that have more or less ink than another of their value, as a bolder or a greyer face has.
fn unequal_twins(digits: &[Styled], print: &Print) -> Vec<Cell> {
    let is_twin = |a: usize, b: usize| digits[a].1.guess.symbol == digits[b].1.guess.symbol;
    let (all, mass) = (0..digits.len(), |at: usize| digits[at].0.mass);
    let twins = all.clone().array_combinations().filter(|&[a, b]| is_twin(a, b)).collect_vec();
    // Haze takes the same share of ink from a digit and from its neighbours.
    let shares =
        all.clone().map(|at| mass(at) / mean(all.clone().filter(|&it| is_twin(at, it)).map(mass))).collect_vec();
    let levelled = all.map(|at| mass(at) / nearby(digits, at, &shares)).collect_vec();
    let scatter = quantile(twins.iter().map(|&[a, b]| excess(levelled[a], levelled[b])), 0.4);
    let is_unequal = |&[a, b]: &[usize; 2]| {
        if print.is_clean() {
            // A highlight changes how much ink a digit seems to have.
            return is_same_paper(&digits[a].1, &digits[b].1) && excess(mass(a), mass(b)) > 0.16;
        }
        excess(levelled[a], levelled[b]) > (12.0 * scatter).clamp(0.2, 0.75)
            || excess(mass(a), mass(b)).min(excess(digits[a].0.cover, digits[b].0.cover)) > 0.35
    };
    twins.iter().copied().filter(is_unequal).flatten().map(|at| digits[at].1.contents.cell).collect()
}

/// By what share the larger exceeds the smaller.
fn excess(a: f32, b: f32) -> f32 {
    a.max(b) / a.min(b).max(f32::EPSILON) - 1.0
}

/// The median of the values of the five digits nearest to one.
fn nearby(digits: &[Styled], at: usize, values: &[f32]) -> f32 {
    let cell = |at: usize| digits[at].1.contents.cell;
    let distance = |&other: &usize| {
        cell(at).row().abs_diff(cell(other).row()).pow(2) + cell(at).column().abs_diff(cell(other).column()).pow(2)
    };
    median((0..digits.len()).sorted_by_key(distance).skip(1).take(5).map(|other| values[other]))
}
