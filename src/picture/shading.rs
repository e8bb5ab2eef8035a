//! The colours of the cells. Tinted boxes, tinted givens and an app's highlights are explained; the rest is unread.
//!
//! Colours are compared only across a line, so that uneven light does not count.

use super::{
    digits::Digit,
    findings::{Doubt, Findings, Unread},
    ink::{Contents, Print},
    plane::median,
    pyramid::{Colour, difference},
    sheet::{CELL, Sheet, Side, box_of},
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
        let whole = difference(self.paper(side.0), self.paper(side.1));
        whole > self.least_step() && (self.print.is_clean() || at_line.iter().all(|&step| step > 0.7 * whole))
    }

    /// The steps that are left when those around tinted boxes, and around the likeliest chosen cell with its row, column
    /// and box, are taken away. And whether its row and column were lit.
    fn unexplained(&self, boxes: (usize, usize)) -> (Vec<Side>, bool) {
        let place = |cell: Cell| box_of(cell, boxes);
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
        let beside = |chosen: Cell| Vec::from_iter(left.iter().copied().filter(|it| !it.has(chosen)));
        let sides = self.sheet.sides();
        let is_lit = |&chosen: &Cell| {
            let is_in_cross = |cell: Cell| cell.row() == chosen.row() || cell.column() == chosen.column();
            let edge = |it: &&Side| {
                is_in_cross(it.0) != is_in_cross(it.1) && place(it.0) != place(chosen) && place(it.1) != place(chosen)
            };
            // A highlighted row and column show along most of their length.
            3 * self.steps.iter().filter(edge).count() >= 2 * sides.iter().filter(edge).count()
        };
        let crosses = self.sheet.cells().filter(is_lit).map(|chosen| (around(chosen), true));
        // Paper has no chosen cell.
        let alone = self.sheet.cells().filter(|_| self.print.is_clean()).map(|chosen| (beside(chosen), false));
        let best = alone.chain(crosses).min_by_key(|(rest, _)| (self.between_blanks(rest), rest.len()));
        best.unwrap_or((left, false))
    }

    fn between_blanks(&self, sides: &[Side]) -> usize {
        sides.iter().filter(|side| self.is_blank(side.0) && self.is_blank(side.1)).count()
    }

    pub fn check(&self, boxes: (usize, usize), givens: &[Digit], findings: &mut Findings) {
        let (tinted, bare): (Vec<&Digit>, Vec<&Digit>) = givens.iter().partition(|it| self.is_tinted(it.contents.cell));
        let (mut steps, is_cross_lit) = self.unexplained(boxes);
        // The edge of a shadow may follow a line, but does not turn a corner with it.
        let meet = |(a, b): (&Side, &Side)| a.is_upright() != b.is_upright() && (a.has(b.0) || a.has(b.1));
        if self.print.is_clean() || iproduct!(&steps, &steps).any(meet) {
            // A tint under a digit is a matter of its style.
            let under_digits =
                self.sheet.cells().filter(|&cell| !self.is_blank(cell) && self.is_tinted(cell)).collect_vec();
            steps.retain(|side| !under_digits.iter().any(|&cell| side.has(cell)));
            if self.is_shading(&steps, is_cross_lit, &bare) {
                findings.unread(Unread::Shading, steps.iter().flat_map(|side| [side.0, side.1]));
            }
        }
        if self.print.is_clean() {
            findings.unread(Unread::Shading, self.sheet.cells().filter(|&cell| self.is_inset(cell)));
        }
        if self.print.is_clean() && !is_cross_lit {
            findings.unread(Unread::Shading, self.patchy_blanks(boxes));
        }
        self.check_tints(&tinted, &bare, findings);
    }

    /// Whether the cell's fill stops short of its lines, as the square on an even cell does and a highlight does not.
    fn is_inset(&self, cell: Cell) -> bool {
        let has_margin = |side: &&Side| {
            let (neighbour, into) = if side.0 == cell { (side.1, -4) } else { (side.0, 3) };
            let margin = self.sheet.colour(side.pixel(CELL / 2, into));
            difference(margin, self.paper(neighbour)) < 0.3 * difference(self.paper(cell), self.paper(neighbour))
        };
        self.steps.iter().filter(|side| side.has(cell)).filter(has_margin).count() >= 2
    }

    /// Steps miss shading that lies between digits and the borders of a box. On a screen the colours themselves tell.
    fn patchy_blanks(&self, boxes: (usize, usize)) -> Vec<Cell> {
        let blanks = Vec::from_iter(self.sheet.cells().filter(|&cell| self.is_blank(cell)));
        let differ = |&[a, b]: &[Cell; 2]| {
            box_of(a, boxes) == box_of(b, boxes) && difference(self.paper(a), self.paper(b)) > 2.0 * self.least_step()
        };
        let pairs = blanks.iter().copied().array_combinations().filter(differ).collect_vec();
        let sides = self.sheet.sides();
        let around = |sides: &[Side], cell: Cell| sides.iter().filter(|side| side.has(cell)).count();
        let is_chosen = |&cell: &Cell| {
            pairs.iter().all(|pair| pair.contains(&cell)) && around(&self.steps, cell) == around(&sides, cell)
        };
        if pairs.iter().flatten().any(is_chosen) { Vec::new() } else { pairs.concat() }
    }

    fn usual_paper(&self, cells: &[Cell]) -> Colour {
        [0, 1, 2].map(|channel| median(cells.iter().map(|&cell| self.paper(cell)[channel])))
    }

    /// Whether the steps are more than an accident.
    fn is_shading(&self, steps: &[Side], is_cross_lit: bool, bare: &[&Digit]) -> bool {
        if self.between_blanks(steps) >= 2 {
            return true;
        }
        if !is_cross_lit {
            return steps.len() >= 3;
        }
        // The cells of the chosen digit may have the colour of the lit row and column.
        let apart_from = |chosen: &&Digit| {
            let is_lit = |side: &Side| {
                bare.iter().any(|it| it.guess.symbol == chosen.guess.symbol && side.has(it.contents.cell))
            };
            steps.iter().filter(|side| !is_lit(side)).count()
        };
        bare.iter().map(apart_from).min() >= Some(6)
    }

    fn check_tints(&self, tinted: &[&Digit], bare: &[&Digit], findings: &mut Findings) {
        let cells = |digits: &[&Digit]| Vec::from_iter(digits.iter().map(|digit| digit.contents.cell));
        // Apps tint the cells of the chosen digit. Any other tint may be all that tells givens from entries.
        if tinted.is_empty() || self.print.is_clean() && tinted.iter().map(|digit| digit.guess.symbol).all_equal() {
            return;
        }
        if 2 * tinted.len() < bare.len() {
            return findings.doubt(Doubt::Styles, cells(tinted));
        }
        findings.doubt(Doubt::Styles, cells(bare));
        // A highlight then hides which a digit is.
        let tint = self.usual_paper(&cells(tinted));
        let is_lit = |cell: &Cell| self.print.is_clean() && difference(self.paper(*cell), tint) > self.least_step();
        findings.doubt(Doubt::Styles, cells(tinted).into_iter().filter(is_lit));
    }

    /// Whether no blank cell can be reached from this one without a change of colour.
    fn is_tinted(&self, cell: Cell) -> bool {
        // On a screen the same colour is the same anywhere, even beyond a highlight.
        let is_alike = |other: Cell| difference(self.paper(cell), self.paper(other)) < self.least_step() / 2.0;
        if self.print.is_clean() && self.sheet.cells().filter(|&it| self.is_blank(it) && is_alike(it)).count() >= 2 {
            return false;
        }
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
