//! The ink that is no digit: a player's pencil marks, or something that was not read.

use super::{
    findings::{Doubt, Findings, Unread},
    glyph::{Glyph, OUTLINE},
    ink::{Contents, Print},
    network::{Alphabet, guess},
    patch::Mark,
    sheet::CELL,
};
use itertools::Itertools;

/// How far a fill must stand out from the paper around it.
const BLOT: f32 = 0.1;

pub(super) fn check(cells: &[Contents], print: &Print, findings: &mut Findings) {
    let marked = Vec::from_iter(cells.iter().filter(|contents| !contents.strays.is_empty()));
    let noted = Vec::from_iter(marked.iter().map(|contents| notes(contents, print)));
    // One small digit alone may be a given, or a cage's sum. Several in one cell show that the player takes notes.
    let takes_notes = noted.iter().flatten().any(|&count| count >= 2);
    for (contents, notes) in marked.iter().zip(noted) {
        if takes_notes && notes.is_some() {
            continue;
        }
        let may_be_digit = |mark: &Mark| {
            let (size, height) = (mark.area.extent() as f32 / print.height, mark.area.height() as f32 / print.height);
            mark.offset().length() < 0.2 && size > 0.35 || (0.62..1.3).contains(&height) && mark.area.width() > 4
        };
        if contents.solid_figure(print).is_none() && contents.strays.iter().any(may_be_digit) {
            findings.doubt(Doubt::Stray, [contents.cell]);
        } else {
            findings.unread(Unread::Marks, [contents.cell]);
        }
    }
    let cells_with =
        |test: &dyn Fn(&Contents) -> bool| cells.iter().filter(|it| test(it)).map(|it| it.cell).collect_vec();
    findings.unread(Unread::Shading, cells_with(&|contents| contents.patch.blot > BLOT.max(print.visible())));
    // A stain lies in a cell or two. Pale lines and cages cross many.
    let crossed = cells_with(&|contents| has_pale_line(contents, print));
    if crossed.len() >= 3 {
        findings.unread(Unread::Marks, crossed);
    }
}

fn has_pale_line(contents: &Contents, print: &Print) -> bool {
    let is_line = |mark: &Mark| mark.area.extent() >= 2 * CELL / 3 && !contents.patch.is_fringe(mark);
    contents.solid_figure(print).is_none() && contents.patch.marks(print.visible().max(0.12)).iter().any(is_line)
}

/// How many pencil marks the cell holds, if it holds nothing else: small digits, each at its place on a keypad, or
/// rising along the middle.
fn notes(contents: &Contents, print: &Print) -> Option<usize> {
    if contents.solid_figure(print).is_some() {
        return None;
    }
    let patch = &contents.patch;
    let mut marks = patch.marks((OUTLINE * patch.ink.highest(patch.inside)).max(print.solid()));
    marks.retain(|mark| mark.area.extent() > 2 && !patch.is_fringe(mark));
    marks.sort_by_key(|mark| mark.area.left);
    let read = |mark: &Mark| guess(&Glyph::cut(&patch.ink, mark.area), Alphabet::Digits).symbol?.to_digit(10);
    let digits: Vec<u32> = marks.iter().map(read).collect::<Option<_>>()?;
    let third = |offset: f32| u32::from(offset > -0.14) + u32::from(offset > 0.14);
    let key = |mark: &Mark| 1 + 3 * third(mark.offset().y) + third(mark.offset().x);
    let is_keypad = marks.iter().map(key).eq(digits.iter().copied());
    let is_row = marks.iter().all(|mark| mark.offset().y.abs() < 0.1) && digits.is_sorted_by(|a, b| a < b);
    (!digits.is_empty() && (is_keypad || is_row && digits.len() >= 2)).then_some(digits.len())
}
