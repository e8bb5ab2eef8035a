//! What is written in the cells: a digit in the middle, and small print around it.

use super::{
    lattice::{Lattice, Place},
    shapes::Shapes,
    unread::Unread,
};
use crate::pdf::{
    ink::{Mark, Turn},
    limits::{Budget, Refusal},
};
use itertools::Itertools;
use kurbo::Rect;
use std::{collections::BTreeMap, rc::Rc};

/// More marks than this in one cell are a drawing.
const MOST_IN_A_CELL: usize = 64;
/// Signs that some programs put in every empty cell.
const BLANKS: [&str; 5] = [".", "·", "_", "-", "•"];

/// Glyphs or shapes that stand side by side in a cell.
pub(super) struct Word<'s> {
    pub place: Place,
    pub bounds: Rect,
    pub marks: Vec<&'s Mark>,
}

#[derive(Default)]
pub(super) struct Writing<'s> {
    /// At most one in a cell.
    pub digits: Vec<Word<'s>>,
    pub small_print: Vec<Word<'s>>,
}

impl<'s> Writing<'s> {
    /// Sorts the outlines that are no larger than a cell.
    pub fn new(lattice: &Lattice, outlines: &[&'s Mark], has_cages: bool, unread: &mut Unread) -> Self {
        let mut cells = BTreeMap::<Place, Vec<&Mark>>::new();
        for &mark in outlines {
            let Some(place) = lattice.locate(mark.bounds.center()) else { continue };
            let own = cells.entry(place).or_default();
            if own.len() == MOST_IN_A_CELL || mark.is_text() && mark.turn() != Some(Turn::UPRIGHT) {
                unread.add("a drawing or slanted text", [place]);
            } else if !own.iter().any(|earlier| is_overprint(earlier, mark)) {
                own.push(mark);
            }
        }
        let mut all = Vec::from_iter(cells.into_iter().flat_map(|(place, marks)| words(place, marks)));
        let is_blank =
            |word: &Word| matches!(word.marks[..], [only] if only.text().is_some_and(|text| BLANKS.contains(&text)));
        if all.iter().map(|word| word.place).eq(lattice.cells()) {
            all.retain(|word| !is_blank(word));
        }
        let (central, mut small_print): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|word| word.is_central(lattice, has_cages));
        // A pencil mark may stand in the middle too, but not in an answer.
        let is_full = central.iter().map(|word| word.place).eq(lattice.cells());
        let height = central.iter().map(|word| word.bounds.height()).fold(0.0, f64::max);
        let type_size = central.iter().map(Word::type_size).fold(0.0, f64::max);
        let is_large = |word: &Word| word.bounds.height() >= 0.75 * height || word.type_size() > 0.8 * type_size;
        let counts = central.iter().filter(|word| is_large(word)).map(|word| word.place).counts();
        let is_digit = |word: &Word| is_full || is_large(word) && counts[&word.place] == 1;
        let (digits, others): (Vec<_>, Vec<_>) = central.into_iter().partition(is_digit);
        small_print.extend(others);
        Self { digits, small_print }
    }
}

/// Whether a mark repeats an earlier one, as for bold type or a shadow.
fn is_overprint(earlier: &Mark, mark: &Mark) -> bool {
    let is_same = earlier.outline().zip(mark.outline()).is_some_and(|(one, other)| Rc::ptr_eq(&one.face, &other.face));
    is_same && earlier.bounds.center().distance(mark.bounds.center()) < 0.12 * mark.bounds.height()
}

fn words(place: Place, mut marks: Vec<&Mark>) -> Vec<Word<'_>> {
    marks.sort_by(|one, other| one.bounds.x0.total_cmp(&other.bounds.x0));
    let mut words: Vec<Word> = Vec::new();
    for mark in marks {
        let continues = |word: &&mut Word| {
            let (own, next) = (word.bounds, mark.bounds);
            let (height, shared) = (own.height().max(next.height()), own.y1.min(next.y1) - own.y0.max(next.y0));
            shared >= 0.55 * height && next.x0 - own.x1 < 0.7 * height
        };
        match words.iter_mut().find(continues) {
            Some(word) => {
                word.bounds = word.bounds.union(mark.bounds);
                word.marks.push(mark);
            }
            None => words.push(Word { place, bounds: mark.bounds, marks: vec![mark] }),
        }
    }
    words
}

impl Word<'_> {
    /// A large digit may be set far from the middle, as long as it keeps within its cell. A cage's sum may come close.
    fn is_central(&self, lattice: &Lattice, has_cages: bool) -> bool {
        let cell = lattice.cell(self.place);
        let offset = self.bounds.center() - cell.center();
        let is_large = self.bounds.height() >= 0.36 * cell.height();
        let reach = if is_large { 0.36 } else { 0.22 };
        let is_sum = has_cages && !is_large && offset.y < -0.1 * cell.height();
        !is_sum && offset.x.abs() <= reach * cell.width() && offset.y.abs() <= reach * cell.height()
    }

    /// Old-style figures differ in height, but not in this. It is 0 for shapes that are no text.
    fn type_size(&self) -> f64 {
        let outline = self.marks[0].outline().filter(|outline| outline.is_text);
        outline.map_or(0.0, |outline| outline.transform.determinant().abs().sqrt())
    }
}

/// Spells out the words of one grid.
pub(super) struct Speller<'r> {
    shapes: &'r mut Shapes,
    budget: &'r mut Budget,
    trusts_fonts: bool,
    pub has_used_shapes: bool,
}

impl<'r> Speller<'r> {
    /// A font's characters may be arbitrary codes, which would give another puzzle that is just as unique. So they
    /// are held against the shapes, and dropped if those are clearly other digits.
    pub fn new(digits: &[Word], shapes: &'r mut Shapes, budget: &'r mut Budget) -> Result<Self, Refusal> {
        let marks = digits.iter().flat_map(|word| &word.marks).filter(|mark| mark.text().is_some());
        let (mut glyphs, mut letters, mut other_digits, mut said_digits) = (0, 0, Vec::new(), Vec::new());
        for mark in marks.unique_by(|mark| mark.outline().map(|outline| Rc::as_ptr(&outline.face))) {
            let (shown, text) =
                (shapes.digit(mark, budget)?.filter(|&digit| digit > 0), mark.text().unwrap_or_default());
            glyphs += 1;
            match (shown, text.parse::<u8>()) {
                (_, Ok(said)) => {
                    said_digits.push(said);
                    other_digits.extend(shown.filter(|&shown| shown != said));
                }
                (Some(_), Err(_)) => letters += 1,
                (None, Err(_)) => {}
            }
        }
        // A B or an I may pass for a digit, and one odd digit for another that has a glyph of its own.
        let is_slip = other_digits.len() < 2 && other_digits.iter().all(|shown| said_digits.contains(shown));
        let trusts_fonts = is_slip && (other_digits.len() + letters) * 3 <= glyphs * 2;
        Ok(Self { shapes, budget, trusts_fonts, has_used_shapes: false })
    }

    /// `None` if some shape is in doubt.
    pub fn spell(&mut self, word: &Word) -> Result<Option<String>, Refusal> {
        let mut spelled = String::new();
        for mark in &word.marks {
            if let Some(text) = mark.text().filter(|_| self.trusts_fonts) {
                spelled += text;
                continue;
            }
            // A ring by itself is a mark, and no sign for a blank.
            let digit = self.shapes.digit(mark, self.budget)?.filter(|&digit| digit > 0 || !spelled.is_empty());
            self.has_used_shapes |= digit.is_some();
            let Some(digit) = digit else { return Ok(None) };
            spelled.push(char::from(b'0' + digit));
        }
        Ok(Some(spelled))
    }
}
