//! Digits that are printed unlike the rest. Light and focus vary across a photo, so there the limits are wider.

use super::measure::{Style, Styled, excess, is_same_paper};
use crate::picture::{
    ink::Print,
    plane::{Point, mean, median, quantile},
};
use crate::puzzle::Cell;
use itertools::Itertools;

/// As a share of the usual height.
const MOST_HEIGHT: f32 = 0.25;
/// From the usual place, in cells.
const MOST_SHIFT: f32 = 0.17;
/// The tone of a stroke of fewer pixels depends on how it falls on them.
const HAIRLINE: f32 = 2.6;

fn usual(digits: &[Styled], measure: fn(&Style) -> f32) -> f32 {
    median(digits.iter().map(|(style, _)| measure(style)))
}

/// The cells whose digits differ from the rest in colour, stroke, size or place.
pub(super) fn odd_ones(digits: &[Styled], print: &Print) -> Vec<Cell> {
    let usual = |measure| usual(digits, measure);
    let (stroke, height) = (usual(|it| it.stroke), usual(|it| it.height));
    let hue = Point::new(usual(|it| it.hue.x), usual(|it| it.hue.y));
    let place = Point::new(usual(|it| it.place.x), usual(|it| it.place.y));
    let (most_hue, most_stroke) = if print.is_clean() { (30.0, 0.3) } else { (45.0, 0.6) };
    let is_odd = |&(at, (style, _)): &(usize, &Styled)| {
        let has_odd_tone = if print.is_clean() { has_odd_tone_on_screen } else { has_odd_tone_in_photo };
        // Blur widens every stroke, and fades the ends of a thin one by as much.
        let is_faded = !print.is_clean() && (0.0..stroke).contains(&(height - style.height));
        has_odd_tone(digits, at)
            || (style.hue - hue).length() > most_hue + 0.25 * hue.length()
            || excess(style.stroke, stroke) > most_stroke
            || excess(style.height, height) > MOST_HEIGHT && !is_faded
            || (style.place - place).length() > MOST_SHIFT
    };
    digits.iter().enumerate().filter(is_odd).map(|(_, (_, digit))| digit.contents.cell).collect()
}

fn has_odd_tone_on_screen(digits: &[Styled], at: usize) -> bool {
    let (tone, paper_tone) = (usual(digits, |it| it.tone), usual(digits, |it| it.paper_tone));
    let is_hairline = usual(digits, |it| it.stroke) < HAIRLINE;
    let most = if is_hairline { 45.0 } else { 32.0 };
    let is_odd = |style: &Style| (style.tone - tone).abs() > most + (style.paper_tone - paper_tone).abs().min(10.0);
    // However a hairline falls, it has the same ink in all. A greyer digit has less.
    let (style, digit) = &digits[at];
    let vouches = |(other, twin): &Styled| {
        twin.guess.symbol == digit.guess.symbol && !is_odd(other) && excess(style.mass, other.mass) < 0.07
    };
    is_odd(style) && !(is_hairline && digits.iter().any(vouches))
}

fn has_odd_tone_in_photo(digits: &[Styled], at: usize) -> bool {
    let style = &digits[at].0;
    let is_far_from = |tone: f32, paper_tone: f32, most: f32| {
        // A camera crushes its shadows, so ink seems blacker where there is less light.
        let shadow = if style.tone < tone { (1.0 - style.paper_tone / paper_tone.max(1.0)).max(0.0) } else { 0.0 };
        (style.tone - tone).abs() > most * (1.0 + shadow)
    };
    let nearby = |measure: fn(&Style) -> f32| nearby(digits, at, |other| measure(&digits[other].0));
    is_far_from(usual(digits, |it| it.tone), usual(digits, |it| it.paper_tone), 55.0)
        || is_far_from(nearby(|it| it.tone), nearby(|it| it.paper_tone), 35.0)
}

/// The cells of digits that have more or less ink than another of their value, as a bolder or a greyer face has.
pub(super) fn unequal_twins(digits: &[Styled], print: &Print) -> Vec<Cell> {
    /// By what share one twin's ink may exceed another's.
    const MOST_ON_SCREEN: f32 = 0.16;
    const MOST_IN_PHOTO: f32 = 0.35;
    let is_twin = |a: usize, b: usize| digits[a].1.guess.symbol == digits[b].1.guess.symbol;
    let (all, mass) = (0..digits.len(), |at: usize| digits[at].0.mass);
    let twins = all.clone().array_combinations().filter(|&[a, b]| is_twin(a, b)).collect_vec();
    // Haze takes the same share of ink from a digit and from its neighbours.
    let shares =
        all.clone().map(|at| mass(at) / mean(all.clone().filter(|&it| is_twin(at, it)).map(mass))).collect_vec();
    let levelled = all.map(|at| mass(at) / nearby(digits, at, |other| shares[other])).collect_vec();
    // The more alike most twins are, the less it takes to stand out.
    let scatter = quantile(twins.iter().map(|&[a, b]| excess(levelled[a], levelled[b])), 0.4);
    let is_unequal = |&[a, b]: &[usize; 2]| {
        if print.is_clean() {
            // A highlight changes how much ink a digit seems to have.
            let most = (12.0 * scatter).clamp(0.6 * MOST_ON_SCREEN, MOST_ON_SCREEN);
            return is_same_paper(&digits[a].1, &digits[b].1) && excess(mass(a), mass(b)) > most;
        }
        excess(levelled[a], levelled[b]) > (12.0 * scatter).clamp(0.2, 0.75)
            || excess(mass(a), mass(b)).min(excess(digits[a].0.cover, digits[b].0.cover)) > MOST_IN_PHOTO
    };
    twins.iter().copied().filter(is_unequal).flatten().map(|at| digits[at].1.contents.cell).collect()
}

/// The median of the values of the five digits nearest to one.
fn nearby(digits: &[Styled], at: usize, value: impl Fn(usize) -> f32) -> f32 {
    let cell = |at: usize| digits[at].1.contents.cell;
    let distance = |&other: &usize| {
        cell(at).row().abs_diff(cell(other).row()).pow(2) + cell(at).column().abs_diff(cell(other).column()).pow(2)
    };
    median((0..digits.len()).sorted_by_key(distance).skip(1).take(5).map(value))
}
