//! Tells the givens from a player's digits where their colour says so beyond doubt, and doubts any other difference.

mod entries;
mod measure;
mod outliers;

use super::{
    digits::Digit,
    findings::{Doubt, Findings},
    ink::Print,
    sheet::Sheet,
};
use entries::{FEWEST_GIVENS, are_entries, by_hue};
use itertools::Itertools;
use measure::Style;
use outliers::{odd_ones, unequal_twins};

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
