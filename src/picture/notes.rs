//! The marks that are no digit: a player's pencil marks, or something that was not read.

use super::{
    findings::{Doubt, Findings, Unread},
    glyph::{Glyph, OUTLINE},
    ink::{Contents, Print, SHORTEST_FIGURE},
    network::{Alphabet, guess},
    patch::Mark,
    sheet::CELL,
};
use crate::puzzle::Cell;
use itertools::Itertools;

/// Returns the cells that hold pencil marks and nothing else.
pub(super) fn check(cells: &[Contents], print: &Print, findings: &mut Findings) -> Vec<Cell> {
    let marked = Vec::from_iter(cells.iter().filter(|contents| !contents.strays.is_empty()));
    let small = Vec::from_iter(marked.iter().map(|contents| small_marks(contents, print)));
    let keypad = [Keypad::Phone, Keypad::Calculator].into_iter().find(|keypad| keypad.holds(&small));
    let mut with_notes = Vec::new();
    for (contents, notes) in marked.iter().zip(&small) {
        if keypad.is_some_and(|keypad| keypad.fits(notes)) || rise_along_middle(notes) {
            with_notes.push(contents.cell);
            continue;
        }
        let may_be_digit = |mark: &Mark| {
            let (size, height) = (mark.area.extent() as f32 / print.height, mark.area.height() as f32 / print.height);
            let is_central = contents.solid_figure(print).is_none() && mark.offset().length() < 0.2;
            is_central && size > 0.35 || (SHORTEST_FIGURE..1.3).contains(&height) && mark.area.width() > 4
        };
        if contents.strays.iter().any(may_be_digit) {
            findings.doubt(Doubt::Stray, [contents.cell]);
        } else {
            findings.unread(Unread::Marks, [contents.cell]);
        }
    }
    with_notes
}

/// Apps lay out pencil marks as on a phone, with 1 at the top, or as on a calculator, with 1 at the bottom.
#[derive(Clone, Copy)]
enum Keypad {
    Phone,
    Calculator,
}

impl Keypad {
    /// Small digits are hard to read. If most stand at their own place, the others are pencil marks too.
    fn holds(self, cells: &[Vec<Note>]) -> bool {
        let notes = || cells.iter().flatten();
        let at_home = Vec::from_iter(notes().filter_map(|note| note.digit.filter(|&it| it == self.key(note))));
        at_home.iter().unique().count() >= 3 && 3 * at_home.len() >= 2 * notes().count()
    }

    /// The digit whose place the note has.
    fn key(self, note: &Note) -> u32 {
        let third = |offset: f32| u32::from(offset > -0.14) + u32::from(offset > 0.14);
        let offset = note.mark.offset();
        let row = match self {
            Self::Phone => third(offset.y),
            Self::Calculator => third(-offset.y),
        };
        1 + 3 * row + third(offset.x)
    }

    fn fits(self, notes: &[Note]) -> bool {
        let is_small = |note: &Note| note.mark.area.extent() <= CELL / 3;
        // Alone in the middle, anything but a 5 may be a small given.
        let is_settled = notes.iter().any(|note| self.key(note) != 5 || note.digit == Some(5));
        is_settled && notes.iter().all(is_small) && notes.iter().map(|note| self.key(note)).all_unique()
    }
}

/// A mark that may be a pencil mark, and the digit that it looks most like.
struct Note {
    mark: Mark,
    digit: Option<u32>,
}

/// The marks of a cell that has no digit, from left to right.
fn small_marks(contents: &Contents, print: &Print) -> Vec<Note> {
    if contents.solid_figure(print).is_some() {
        return Vec::new();
    }
    let patch = &contents.patch;
    let mut marks = patch.marks((OUTLINE * patch.ink.highest(patch.inside)).max(print.solid()));
    marks.retain(|mark| mark.area.extent() > 3 && !patch.is_fringe(mark));
    marks.sort_by_key(|mark| mark.area.left);
    let read = |mark: Mark| guess(&Glyph::cut(&patch.ink, mark.area), Alphabet::Digits).symbol?.to_digit(10);
    marks.into_iter().map(|mark| Note { mark, digit: read(mark) }).collect()
}

fn rise_along_middle(notes: &[Note]) -> bool {
    let is_level = notes.iter().all(|note| note.digit.is_some() && note.mark.offset().y.abs() < 0.1);
    notes.len() >= 2 && is_level && notes.is_sorted_by(|a, b| a.digit < b.digit)
}
