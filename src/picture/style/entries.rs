//! Which digits are coloured, and whether that makes them a player's.

use super::measure::{Style, Styled, excess, is_same_paper};
use crate::picture::{
    ink::Print,
    plane::{Point, median},
    sheet::Sheet,
};
use itertools::Itertools;

/// No classic 9x9 with fewer givens has one solution, so fewer digits than this are not the puzzle.
pub(super) const FEWEST_GIVENS: usize = 17;
/// Hues that lie this far apart, or this far from grey, are plainly different colours.
const DISTINCT: f32 = 40.0;

/// The digits whose hue is that of the greyest, and the rest.
pub(super) fn by_hue<'a>(mut digits: Vec<Styled<'a>>, print: &Print) -> (Vec<Styled<'a>>, Vec<Styled<'a>>) {
    let gap = |a: &Style, b: &Style| match print.is_clean() {
        // A highlight may lie over the digit, and tint it a little.
        true => 16.0 + (a.paper_hue - b.paper_hue).length().min(10.0),
        false => 18.0 + 0.15 * a.hue.length().min(b.hue.length()),
    };
    digits.sort_by(|a, b| b.0.hue.length().total_cmp(&a.0.hue.length()));
    let mut plain = Vec::from_iter(digits.pop());
    let is_near = |a: &Styled, b: &Styled| (a.0.hue - b.0.hue).length() < gap(&a.0, &b.0);
    while let Some(next) = digits.iter().position(|digit| plain.iter().any(|known| is_near(digit, known))) {
        plain.push(digits.remove(next));
    }
    (plain, digits)
}

pub(super) fn are_entries(coloured: &[Styled], plain: &[Styled], sheet: &Sheet, print: &Print) -> bool {
    let usual = |measure: fn(Point) -> f32| median(coloured.iter().map(|(style, _)| measure(style.hue)));
    let hue = Point::new(usual(|hue| hue.x), usual(|hue| hue.y));
    let is_one_hue = coloured.iter().all(|(style, _)| (style.hue - hue).length() < DISTINCT);
    let are_digits = coloured.iter().all(|(_, digit)| digit.guess.symbol.is_some());
    let could_be_puzzle = sheet.rows == 9 && plain.len() >= FEWEST_GIVENS;
    let are_a_players = if print.is_clean() { are_typed(coloured, plain, sheet) } else { are_penned(coloured, plain) };
    could_be_puzzle && is_one_hue && are_digits && are_a_players
}

/// Apps draw givens in black, white or grey, and entries in blue or green. But they also colour givens: red where they
/// clash, and in any colour those of the chosen digit or cell.
fn are_typed(coloured: &[Styled], plain: &[Styled], sheet: &Sheet) -> bool {
    let is_cool = |(style, _): &Styled| style.hue.x < 0.0 && style.hue.length() > DISTINCT;
    let has_plain_twin = |(_, digit): &Styled| plain.iter().any(|(_, other)| other.guess.symbol == digit.guess.symbol);
    let shares_paper = |(_, digit): &Styled| plain.iter().any(|(_, other)| is_same_paper(digit, other));
    // A highlight would leave no digit of the same value plain, or none on the same paper. Digits of two values that
    // have both kinds of kin show what the colour means, and then one kind will do for the rest.
    let proofs = coloured.iter().filter(|it| has_plain_twin(it) && shares_paper(it));
    let are_no_highlight = proofs.unique_by(|(_, digit)| digit.guess.symbol).count() >= 2
        && coloured.iter().all(|it| has_plain_twin(it) || shares_paper(it));
    // If either colour could be the puzzle, the setter's symmetry must speak for the plain one.
    let is_settled = coloured.len() < FEWEST_GIVENS || is_symmetric(plain, sheet) && !is_symmetric(coloured, sheet);
    is_settled && are_no_highlight && coloured.iter().all(is_cool)
}

/// A press may print givens in two colours, but in one size. A pen's digits differ from the print and from each other.
fn are_penned(coloured: &[Styled], plain: &[Styled]) -> bool {
    const OTHER_SIZE: f32 = 0.2;
    let heights = |digits: &[Styled]| Vec::from_iter(digits.iter().map(|(style, _)| style.height));
    let (printed, penned) = (median(heights(plain)), heights(coloured));
    let vary = penned.iter().array_combinations().any(|[&a, &b]| excess(a, b) > OTHER_SIZE / 2.0);
    penned.len() >= 3 && vary && penned.iter().all(|&height| excess(height, printed) > OTHER_SIZE)
}

fn is_symmetric(digits: &[Styled], sheet: &Sheet) -> bool {
    let places = Vec::from_iter(digits.iter().map(|(_, digit)| sheet.index(digit.contents.cell)));
    places.iter().all(|place| places.contains(&(sheet.rows * sheet.columns - 1 - place)))
}
