//! What is drawn on the lines and around the grid, and what hides the lines.

use super::{
    boxes::Rule,
    findings::{Doubt, Findings, Unread},
    glyph::{Glyph, OUTLINE},
    ink::Print,
    network::{Alphabet, guess},
    patch::{Mark, Patch},
    plane::{Area, mean, median},
    sheet::{CELL, Sheet, Side},
};
use crate::puzzle::Cell;
use itertools::Itertools;

/// Dots, letters and signs between two cells, and lines that cross from one to the other.
pub(super) fn check_lines(sheet: &Sheet, with_notes: &[Cell], print: &Print, findings: &mut Findings) {
    let least = if print.is_clean() { 0.1 } else { (2.0 * print.visible()).max(0.16) };
    // Pencil marks may come close to a line from both sides.
    let has_notes = |side: Side| with_notes.contains(&side.0) && with_notes.contains(&side.1);
    let marked = sheet.sides().into_iter().filter(|&side| !has_notes(side) && bump(sheet, side, print) > least);
    findings.unread(Unread::OnLines, marked.flat_map(|side| [side.0, side.1]));
}

/// How far the middle of a side differs from both of its ends, in both cells. A tall digit reaches it from one only.
fn bump(sheet: &Sheet, side: Side, print: &Print) -> f32 {
    let level = |along: usize, into| mean((along - 1..=along + 1).map(|along| sheet.grey[side.pixel(along, into)]));
    let at_depth = |into: isize| {
        let (first, last) = (level(CELL / 5, into), level(CELL - CELL / 5, into));
        let middle = (CELL / 2 - 4..=CELL / 2 + 4).step_by(2).map(|along| level(along, into));
        middle.map(|level| (first.min(last) - level).max(level - first.max(last))).fold(0.0, f32::max)
    };
    let paper = mean([-8, 8].map(|into| level(CELL / 5, into)));
    let deepest = |depths: [isize; 4]| depths.map(at_depth).into_iter().fold(0.0, f32::max);
    deepest([-2, -3, -4, -5]).min(deepest([1, 2, 3, 4])) / if print.is_light { 255.0 - paper } else { paper }.max(40.0)
}

/// Glare, a thumb or a dialog takes a cell's lines along with its digit.
pub(super) fn check_hidden(rules: &[Rule], print: &Print, findings: &mut Findings) {
    let usual = median(rules.iter().map(|rule| rule.weight));
    let is_lost = |rule: &&Rule| rule.weight < 0.15 * usual && rule.lighter - rule.darker < 4.0 + 255.0 * print.grain;
    let lost = rules.iter().filter(is_lost).flat_map(|rule| [rule.side.0, rule.side.1]).counts();
    findings.doubt(Doubt::Hidden, lost.into_iter().filter(|&(_, sides)| sides >= 2).map(|(cell, _)| cell));
}

/// Numbers that stand alone at the ends of rows or columns, as the clues of a sandwich or a skyscraper do.
pub(super) fn check_outside(sheet: &Sheet, print: &Print, findings: &mut Findings) {
    let (size, last) = (sheet.rows, sheet.rows as u8 - 1);
    let place = |row: usize, column: usize| Area::new(column * CELL..(column + 1) * CELL, row * CELL..(row + 1) * CELL);
    let sides: [&dyn Fn(usize) -> (Area, Cell); 4] = [
        &|at| (place(0, at + 1), Cell::new(0, at as u8)),
        &|at| (place(size + 1, at + 1), Cell::new(last, at as u8)),
        &|at| (place(at + 1, 0), Cell::new(at as u8, 0)),
        &|at| (place(at + 1, size + 1), Cell::new(at as u8, last)),
    ];
    let mut clued = Vec::new();
    for side in sides {
        let patches = Vec::from_iter((0..size).map(|at| Patch::new(sheet, side(at).0, print.is_light)));
        let numbers = Vec::from_iter((0..size).filter_map(|at| Some((at, number(&patches[at], print)?))));
        // A caption or a clock has a number here and there among other ink.
        let inked = patches.iter().filter(|patch| patch.peak() >= 0.45 * print.peak).count();
        // Labels and keypads count along the side.
        let counting = numbers.iter().filter(|&&(at, number)| number == at + 1 || number == size - at).count();
        if 2 * numbers.len() >= inked && (counting < 3 || 3 * counting < 2 * numbers.len()) {
            clued.extend(numbers.iter().map(|&(at, _)| side(at).1));
        }
    }
    if clued.len() >= 2 {
        findings.unread(Unread::Outside, clued);
    }
}

/// The number of one or two digits that a patch holds, with nothing else but perhaps a little killer's arrow.
fn number(patch: &Patch, print: &Print) -> Option<usize> {
    if patch.peak() < 0.45 * print.peak {
        return None;
    }
    let mut marks = patch.marks(OUTLINE * patch.peak());
    marks.retain(|mark| mark.area.extent() > 3 && !patch.is_fringe(mark));
    marks.sort_by_key(|mark| mark.area.left);
    let whole = marks.iter().copied().reduce(Mark::joined).filter(|_| marks.len() <= 3)?;
    let digit = |mark: &Mark| {
        // A rule of the page looks like a 1, but runs on into the next patch.
        let height = mark.area.height();
        let is_sized = (0.45..1.3).contains(&(height as f32 / print.height)) && height + 2 < patch.inside.height();
        let guess = is_sized.then(|| guess(&Glyph::cut(&patch.ink, mark.area), Alphabet::All))?;
        guess.symbol.filter(|_| guess.is_likely())?.to_digit(10)
    };
    let digits = Vec::from_iter(marks.iter().filter_map(digit));
    let is_in_line = whole.offset().x.abs().min(whole.offset().y.abs()) < 0.12;
    let is_number = is_in_line && (1..=2).contains(&digits.len()) && marks.len() - digits.len() <= 1;
    is_number.then(|| digits.iter().fold(0, |number, &digit| 10 * number + digit as usize))
}
