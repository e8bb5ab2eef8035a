//! The colours of the cells. Tinted boxes, tinted givens and an app's highlights are explained; the rest is unread.
//!
//! Colours are compared only across a line, so that uneven light does not count.

use super::{
    digits::Digit,
    findings::{Doubt, Findings, Unread},
    ink::{Contents, Print},
    plane::median,
    pyramid::Colour,
    sheet::{CELL, Sheet, Side},
};
use crate::puzzle::Cell;
use itertools::{Itertools, iproduct};

pub(super) struct Shading<'a> {
    sheet: &'a Sheet,
    cells: &'a [Contents],
    print: &'a Print,
    /// The sides across which the colour changes.
    steps: Vec<Side>,
}

/// The largest change of a channel, as a share of the brighter colour.
fn difference(a: Colour, b: Colour) -> f32 {
    let brightest = a.into_iter().chain(b).fold(100.0, f32::max);
    (0..3).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f32::max) / brightest
}

impl<'a> Shading<'a> {
    pub fn new(sheet: &'a Sheet, cells: &'a [Contents], print: &'a Print) -> Self {
        let mut shading = Self { sheet, cells, print, steps: sheet.sides() };
        shading.steps = sheet.sides().into_iter().filter(|&side| shading.is_step(side)).collect();
        shading
    }

    fn least_step(&self) -> f32 {
        if self.print.is_clean() { 0.025 } else { 0.08 }
    }

    fn paper(&self, cell: Cell) -> Colour {
        self.cells[self.sheet.index(cell)].patch.paper
    }

    fn is_blank(&self, cell: Cell) -> bool {
        self.cells[self.sheet.index(cell)].solid_figure(self.print).is_none()
    }

    /// A fill changes the whole cell, and does so at the line, all along it. A shadow seldom does both.
    fn is_step(&self, side: Side) -> bool {
        let beside = |along: usize, depths: [isize; 3]| {
            let pixels = iproduct!(along..along + 10, depths).map(|(along, into)| side.pixel(along, into));
            self.sheet.usual_colour(&pixels.collect_vec())
        };
        let at_line = [7, CELL - 17].map(|along| difference(beside(along, [-8, -9, -10]), beside(along, [7, 8, 9])));
        difference(self.paper(side.0), self.paper(side.1)) > self.least_step()
            && (self.print.is_clean() || at_line.iter().all(|&step| step > self.least_step()))
    }

    /// The steps that are left when those around tinted boxes, and around the likeliest chosen cell with its row, column
    /// and box, are taken away.
    fn unexplained(&self, boxes: (usize, usize)) -> Vec<Side> {
        let place = |cell: Cell| (cell.row() / boxes.0, cell.column() / boxes.1);
        let whole_border = |side: &Side| {
            let along = self.steps.iter().filter(|it| (place(it.0), place(it.1)) == (place(side.0), place(side.1)));
            side.parts(boxes) && along.count() + 1 >= if side.is_upright() { boxes.0 } else { boxes.1 }.max(3)
        };
        let left = Vec::from_iter(self.steps.iter().copied().filter(|side| !whole_border(side)));
        let around = |chosen: Cell| {
            let houses = |cell: Cell| {
                (cell.row() == chosen.row(), cell.column() == chosen.column(), place(cell) == place(chosen))
            };
            Vec::from_iter(left.iter().copied().filter(|side| houses(side.0) == houses(side.1)))
        };
        let beside = |chosen: Cell| Vec::from_iter(left.iter().copied().filter(|it| it.0 != chosen && it.1 != chosen));
        // A highlighted row or column shows along most of its length.
        let crosses =
            self.sheet.cells().map(around).filter(|rest| self.steps.len() - rest.len() >= 2 * self.sheet.rows);
        let between_blanks =
            |sides: &Vec<Side>| sides.iter().filter(|it| self.is_blank(it.0) && self.is_blank(it.1)).count();
        let choices = self.sheet.cells().map(beside).chain(crosses);
        choices.min_by_key(|rest| (between_blanks(rest), rest.len())).unwrap_or_default()
    }

    pub fn check(&self, boxes: (usize, usize), givens: &[Digit], findings: &mut Findings) {
        let left = self.unexplained(boxes);
        let shaded = left.iter().filter(|side| self.is_blank(side.0) && self.is_blank(side.1)).collect_vec();
        if shaded.len() >= 2 {
            return findings.unread(Unread::Shading, shaded.iter().flat_map(|side| [side.0, side.1]));
        }
        let (tinted, bare): (Vec<&Digit>, Vec<&Digit>) = givens.iter().partition(|it| self.is_tinted(it.contents.cell));
        // Apps also tint the cells of the chosen digit, and digits that clash.
        let values = tinted.iter().map(|digit| digit.guess.symbol).unique().count();
        if values < 4 || 4 * tinted.len() < givens.len() {
            return;
        }
        // The tint marks the givens, then. A digit without it is a player's, and a highlight hides which it is.
        findings.doubt(Doubt::Styles, bare.iter().map(|digit| digit.contents.cell));
        if self.print.is_clean() {
            let papers = Vec::from_iter(tinted.iter().map(|digit| digit.contents.patch.paper));
            let tint = [0, 1, 2].map(|channel| median(papers.iter().map(|paper| paper[channel])));
            let others = tinted.iter().filter(|it| difference(it.contents.patch.paper, tint) > self.least_step());
            findings.doubt(Doubt::Styles, others.map(|digit| digit.contents.cell));
        }
    }

    /// Whether no blank cell can be reached from this one without a change of colour.
    fn is_tinted(&self, cell: Cell) -> bool {
        let is_step = |side: &Side| self.steps.iter().any(|step| (step.0, step.1) == (side.0, side.1));
        let mut open = Vec::from_iter(self.sheet.sides().into_iter().filter(|side| !is_step(side)));
        let mut reached = vec![cell];
        while let Some(next) = open.iter().position(|side| reached.contains(&side.0) || reached.contains(&side.1)) {
            let side = open.swap_remove(next);
            if self.is_blank(side.0) || self.is_blank(side.1) {
                return false;
            }
            reached.extend([side.0, side.1]);
        }
        !self.steps.is_empty()
    }
}
