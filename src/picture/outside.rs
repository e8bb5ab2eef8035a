//! Clues at the ends of rows and columns, told from the captions, labels and keypads that also stand around a grid.

use super::{
    findings::{Findings, Unread},
    glyph::{Glyph, OUTLINE},
    ink::{Print, SOLID},
    network::{Alphabet, guess},
    patch::{Mark, Patch},
    plane::{Area, quantile},
    sheet::{CELL, Sheet},
};
use crate::puzzle::Cell;
use itertools::{
    Either::{Left, Right},
    Itertools,
};

/// How far, in cells, a clue may stand from the middle of its row or column.
const IN_LINE: f32 = 0.12;

/// What stands in one cell's worth of the margin.
enum Item {
    Nothing,
    /// One or two digits, perhaps with a little killer's arrow.
    Number {
        value: usize,
        /// Whether it is whole, and stands in the middle of its row or column or has an arrow.
        is_aimed: bool,
    },
    /// Any other single shape in the middle of its row or column, such as an arrow.
    Sign(Glyph),
    /// Text, a rule of the page, or the paper's edge.
    Other,
}

pub(super) fn check(sheet: &Sheet, print: &Print, findings: &mut Findings) {
    let size = sheet.rows;
    for (is_above_or_below, line) in [(true, 0), (true, size + 1), (false, 0), (false, size + 1)] {
        // From corner to corner of the margin, in the sheet's rows and columns.
        let place = |at: usize| if is_above_or_below { (line, at) } else { (at, line) };
        let item = |(row, column): (usize, usize)| {
            let area = Area::new(column * CELL..(column + 1) * CELL, row * CELL..(row + 1) * CELL);
            item(sheet, &Patch::new(sheet, area, print.is_light), is_above_or_below, print)
        };
        let items = Vec::from_iter((0..size + 2).map(place).map(item));
        let inwards = |at: usize| at.clamp(1, size) as u8 - 1;
        let clues = numbers(&items).into_iter().chain(signs(&items)).map(place);
        findings.unread(Unread::Outside, clues.map(|(row, column)| Cell::new(inwards(row), inwards(column))));
    }
}

/// The places of the numbers along one side that are clues.
fn numbers(items: &[Item]) -> Vec<usize> {
    let number = |(at, item): (usize, &Item)| match item {
        Item::Number { value, .. } => Some((at, *value)),
        _ => None,
    };
    let numbers = Vec::from_iter(items.iter().enumerate().filter_map(number));
    // Labels and keypads count along the side.
    let counting = numbers.iter().filter(|&&(at, number)| number == at || number + at + 1 == items.len()).count();
    if counting >= 3 && 3 * counting >= 2 * numbers.len() {
        return Vec::new();
    }
    // A caption or a clock has a number here and there, next to other ink.
    let is_other = |item: &Item| matches!(item, Item::Sign(_) | Item::Other);
    let are_most = numbers.len() >= items.iter().filter(|item| is_other(item)).count().max(2);
    let is_lone_clue = |at: usize| {
        let neighbours = &items[at.saturating_sub(1)..items.len().min(at + 2)];
        matches!(items[at], Item::Number { is_aimed: true, .. }) && !neighbours.iter().any(is_other)
    };
    numbers.into_iter().map(|(at, _)| at).filter(|&at| are_most || is_lone_clue(at)).collect()
}

/// The places of the signs that repeat along one side. An app's buttons all differ, and letters label every line.
fn signs(items: &[Item]) -> Vec<usize> {
    const ALIKE: f32 = 0.9;
    if items.iter().filter(|item| !matches!(item, Item::Nothing)).count() + 2 >= items.len() {
        return Vec::new();
    }
    let are_alike = |&[a, b]: &[usize; 2]| match (&items[a], &items[b]) {
        (Item::Sign(a), Item::Sign(b)) => a.likeness(b).max(a.likeness(&b.turned().turned())) > ALIKE,
        _ => false,
    };
    (0..items.len()).array_combinations().filter(are_alike).flatten().collect()
}

fn item(sheet: &Sheet, patch: &Patch, is_above_or_below: bool, print: &Print) -> Item {
    let peak = patch.ink.highest(patch.inside);
    let mut marks = patch.marks(OUTLINE * peak);
    marks.retain(|mark| mark.area.extent() > 3 && !patch.is_fringe(mark));
    marks.sort_by_key(|mark| mark.area.left);
    let whole = marks.iter().copied().reduce(Mark::joined);
    let Some(whole) = whole.filter(|whole| whole.peak >= SOLID * print.peak) else { return Item::Nothing };
    if marks.len() > 3 || !is_on_bare_paper(sheet, patch, whole, print) {
        return Item::Other;
    }
    let (digits, others): (Vec<_>, Vec<_>) =
        marks.iter().partition_map(|&mark| digit(patch, mark, print).map_or(Right(mark), |digit| Left((digit, mark))));
    let offset = whole.offset();
    let is_whole = patch.inside.contains(whole.area.widened(1));
    let is_centred = is_whole && if is_above_or_below { offset.x } else { offset.y }.abs() < IN_LINE;
    let is_aimed = match (&digits[..], &others[..]) {
        ([], [sign]) if is_centred && sign.area.extent() <= 2 * sign.area.width().min(sign.area.height()) => {
            return Item::Sign(Glyph::cut(&patch.ink, sign.area));
        }
        ([_] | [_, _], []) => is_centred,
        // The other signs of a caption stand level with its digits.
        ([(_, digit)] | [(_, digit), _], [arrow]) => (arrow.offset().y - digit.offset().y).abs() > 1.5 * IN_LINE,
        _ => return Item::Other,
    };
    if !is_aimed && offset.x.abs().min(offset.y.abs()) >= IN_LINE {
        return Item::Other;
    }
    Item::Number { value: digits.iter().fold(0, |number, (digit, _)| 10 * number + digit), is_aimed }
}

fn digit(patch: &Patch, mark: Mark, print: &Print) -> Option<usize> {
    let (width, height) = (mark.area.width(), mark.area.height());
    let is_sized = (0.35..1.4).contains(&(height as f32 / print.height)) && width <= height;
    let guess = is_sized.then(|| guess(&Glyph::cut(&patch.ink, mark.area), Alphabet::All))?;
    Some(guess.symbol.filter(|_| guess.is_likely())?.to_digit(10)? as usize)
}

/// A rule of the page looks like a 1, but runs on into the next patch. So does the paper's edge, which also has
/// different colours on its two sides.
fn is_on_bare_paper(sheet: &Sheet, patch: &Patch, mark: Mark, print: &Print) -> bool {
    let (area, inside) = (mark.area, patch.inside);
    let runs_through = area.height() + 2 >= inside.height() || area.width() + 2 >= inside.width();
    let around = area.widened(4).within(inside).pixels().filter(|&pixel| patch.ink[pixel] < 0.2 * mark.peak);
    let levels = Vec::from_iter(around.map(|pixel| sheet.grey[patch.on_sheet(pixel)]));
    let [low, usual, high] = [0.1, 0.5, 0.9].map(|share| quantile(levels.iter().copied(), share));
    !runs_through && print.as_ink(high - low, usual) < 0.4 * mark.peak
}
