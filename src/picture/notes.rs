//! The ink that is no digit: a player's pencil marks, or something that was not read.

use super::{
    findings::{Doubt, Findings, Unread},
    glyph::{Glyph, OUTLINE},
    ink::{Contents, Print},
    network::{Alphabet, guess},
    patch::Mark,
    plane::median,
    pyramid::brightness,
    sheet::CELL,
};
use crate::puzzle::Cell;
use itertools::Itertools;

/// How far a fill must stand out from the paper around it.
const BLOT: f32 = 0.1;

/// Returns the cells that hold pencil marks and nothing else.
pub(super) fn check(cells: &[Contents], print: &Print, findings: &mut Findings) -> Vec<Cell> {
    let marked = Vec::from_iter(cells.iter().filter(|contents| !contents.strays.is_empty()));
    let small = Vec::from_iter(marked.iter().map(|contents| small_marks(contents, print)));
    // Small digits are hard to read. If most stand at their own place on a keypad, the others are pencil marks too.
    let at_home = Vec::from_iter(small.iter().flatten().filter(|note| note.is_at_home()).map(Note::key));
    let is_keypad = at_home.iter().unique().count() >= 3 && 3 * at_home.len() >= 2 * small.iter().flatten().count();
    let mut with_notes = Vec::new();
    for (contents, notes) in marked.iter().zip(&small) {
        if is_keypad && fit_keypad(notes) || rise_along_middle(notes) {
            with_notes.push(contents.cell);
            continue;
        }
        let may_be_digit = |mark: &Mark| {
            let (size, height) = (mark.area.extent() as f32 / print.height, mark.area.height() as f32 / print.height);
            let is_central = contents.solid_figure(print).is_none() && mark.offset().length() < 0.2;
            is_central && size > 0.35 || (0.62..1.3).contains(&height) && mark.area.width() > 4
        };
        if contents.strays.iter().any(may_be_digit) {
            findings.doubt(Doubt::Stray, [contents.cell]);
        } else {
            findings.unread(Unread::Marks, [contents.cell]);
        }
    }
    let cells_with =
        |test: &dyn Fn(&Contents) -> bool| cells.iter().filter(|it| test(it)).map(|it| it.cell).collect_vec();
    // Alone on paper, a pale blot is a stain.
    let is_pattern = print.is_clean() || cells_with(&|contents| contents.patch.blot > BLOT).len() >= 2;
    let least = if is_pattern { BLOT } else { 1.4 * BLOT };
    findings.unread(Unread::Shading, cells_with(&|contents| contents.patch.blot > least));
    // A blot as dark as the digits, or a whole cell that is, may have one under it.
    let is_inked_over = |contents: &Contents| {
        let level = |it: &Contents| {
            if print.is_light { 255.0 - brightness(it.patch.paper) } else { brightness(it.patch.paper) }
        };
        let darkness = contents.patch.blot.max(1.0 - level(contents) / median(cells.iter().map(level)).max(1.0));
        contents.solid_figure(print).is_none() && darkness > (0.75 * print.peak).max(0.65)
    };
    findings.doubt(Doubt::Hidden, cells_with(&is_inked_over));
    // A stain lies in a cell or two. Pale lines and cages cross many.
    let crossed = cells_with(&|contents| !with_notes.contains(&contents.cell) && has_pale_line(contents, print));
    if crossed.len() >= 3 {
        findings.unread(Unread::Marks, crossed);
    }
    with_notes
}

fn has_pale_line(contents: &Contents, print: &Print) -> bool {
    let is_line = |mark: &Mark| mark.area.extent() >= 2 * CELL / 3 && !contents.patch.is_fringe(mark);
    contents.solid_figure(print).is_none() && contents.patch.marks(print.visible().max(0.12)).iter().any(is_line)
}

/// A mark that may be a pencil mark, and the digit that it looks most like.
struct Note {
    mark: Mark,
    digit: Option<u32>,
}

impl Note {
    /// The digit whose place on a keypad it has.
    fn key(&self) -> u32 {
        let third = |offset: f32| u32::from(offset > -0.14) + u32::from(offset > 0.14);
        1 + 3 * third(self.mark.offset().y) + third(self.mark.offset().x)
    }

    fn is_at_home(&self) -> bool {
        self.digit == Some(self.key())
    }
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

fn fit_keypad(notes: &[Note]) -> bool {
    let is_small = |note: &Note| note.mark.area.extent() <= CELL / 3;
    // Alone in the middle, anything but a 5 may be a small given.
    let is_settled = notes.iter().any(|note| note.key() != 5 || note.is_at_home());
    is_settled && notes.iter().all(is_small) && notes.iter().map(Note::key).all_unique()
}

fn rise_along_middle(notes: &[Note]) -> bool {
    let is_level = notes.iter().all(|note| note.digit.is_some() && note.mark.offset().y.abs() < 0.1);
    notes.len() >= 2 && is_level && notes.is_sorted_by(|a, b| a.digit < b.digit)
}
