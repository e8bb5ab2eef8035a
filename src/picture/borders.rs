//! What is drawn on the grid's lines and across them, and what hides them.

use super::{
    boxes::Rule,
    findings::{Doubt, Findings, Unread},
    ink::Print,
    plane::{mean, median, quantile},
    sheet::{CELL, Sheet, Side},
};
use crate::puzzle::Cell;
use itertools::{Itertools, iproduct};

/// The ways from a crossing into its four cells, across and down. Opposite ways are neighbours here.
const QUARTERS: [(isize, isize); 4] = [(-1, -1), (1, 1), (-1, 1), (1, -1)];

/// Where four cells meet: the top left corner of this cell.
#[derive(Clone, Copy)]
struct Crossing(Cell);

impl Crossing {
    fn all(sheet: &Sheet) -> Vec<Self> {
        sheet.cells().filter(|cell| cell.row() > 0 && cell.column() > 0).map(Self).collect()
    }

    fn cell(self, (across, down): (isize, isize)) -> Cell {
        Cell::new(self.0.row() as u8 - u8::from(down < 0), self.0.column() as u8 - u8::from(across < 0))
    }

    /// The pixel that far from both lines in one quarter.
    fn pixel(self, (across, down): (isize, isize), x: usize, y: usize) -> (usize, usize) {
        let corner = Sheet::area(self.0);
        let from = |line: usize, way: isize, by: usize| if way < 0 { line - 1 - by } else { line + by };
        (from(corner.left, across, x), from(corner.top, down, y))
    }
}

/// The least ink that counts as a mark on a line, where blur and the line's own halo also change the paper.
fn least_mark(print: &Print) -> f32 {
    if print.is_clean() { 0.1 } else { (2.0 * print.visible()).max(0.16) }
}

/// Dots, letters and signs between two cells, and lines that cross from one to the other.
pub(super) fn check_sides(sheet: &Sheet, with_notes: &[Cell], print: &Print, findings: &mut Findings) {
    // Pencil marks may come close to a line from both sides.
    let has_notes = |side: Side| with_notes.contains(&side.0) && with_notes.contains(&side.1);
    let least_stroke = (2.0 * print.grain).max(0.1);
    let is_marked = |&side: &Side| {
        !has_notes(side) && (bump(sheet, side, print) > least_mark(print) || stroke(sheet, side, print) > least_stroke)
    };
    findings.unread(Unread::OnLines, sheet.sides().into_iter().filter(is_marked).flat_map(|side| [side.0, side.1]));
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
    print.as_ink(deepest([-2, -3, -4, -5]).min(deepest([1, 2, 3, 4])), paper)
}

/// The ink of a line that crosses the middle of a side and runs on in both cells. Its length lifts it out of the grain.
fn stroke(sheet: &Sheet, side: Side, print: &Print) -> f32 {
    const FLANK: usize = 6;
    let at = |along: usize| {
        let level = |along: usize, into: isize| sheet.grey[side.pixel(along, into)];
        let ink = |into| ridge([along - FLANK, along, along + FLANK].map(|along| level(along, into)), print);
        quantile((-11..-3).chain(3..11).map(ink), 0.2)
    };
    (CELL / 2 - 2..CELL / 2 + 2).map(at).fold(0.0, f32::max)
}

/// The ink that the middle one of three levels has beyond both others.
fn ridge(levels: [f32; 3], print: &Print) -> f32 {
    let [before, middle, after] = levels.map(|level| print.as_dark_on_light(level));
    print.as_ink(before.min(after) - middle, levels[0])
}

/// Dots and rings where four cells meet.
pub(super) fn check_crossings(sheet: &Sheet, boxes: (usize, usize), print: &Print, findings: &mut Findings) {
    let thick_lines = |Crossing(cell)| (cell.row() % boxes.0 == 0, cell.column() % boxes.1 == 0);
    let knots = Vec::from_iter(Crossing::all(sheet).into_iter().map(|it| (it, knot(sheet, it, print))));
    for &(crossing, knot) in &knots {
        // Rounded tiles and boxes leave the same knot at every crossing of a kind.
        let of_its_kind = knots.iter().filter(|(other, _)| thick_lines(*other) == thick_lines(crossing));
        if knot - quantile(of_its_kind.map(|(_, knot)| *knot), 0.25) > least_mark(print) {
            findings.unread(Unread::OnLines, QUARTERS.map(|quarter| crossing.cell(quarter)));
        }
    }
}

/// The ink that all four corners at a crossing have beyond that of their two lines.
fn knot(sheet: &Sheet, crossing: Crossing, print: &Print) -> f32 {
    /// So far along a line, it is clear of a dot on the crossing.
    const CLEAR: usize = 12;
    let in_quarter = |quarter| {
        let level = |x, y| print.as_dark_on_light(sheet.grey[crossing.pixel(quarter, x, y)]);
        let paper = median((6..CLEAR).map(|at| level(at, CLEAR))).max(1.0);
        let beyond_lines = |at: usize| level(at, CLEAR) * level(CLEAR, at) / paper - level(at, at);
        print.as_ink((2..9).map(beyond_lines).fold(0.0, f32::max), print.as_dark_on_light(paper))
    };
    QUARTERS.map(in_quarter).into_iter().fold(f32::MAX, f32::min)
}

/// Lines that run through a crossing from one cell to the opposite one. Taken along its length, even a hairline that is
/// lost in the grain shows.
pub(super) fn check_diagonals(sheet: &Sheet, with_notes: &[Cell], print: &Print, findings: &mut Findings) {
    let least = print.grain.max(0.03);
    let mut crossed = Vec::new();
    for (crossing, &ways) in iproduct!(Crossing::all(sheet), QUARTERS.as_chunks::<2>().0) {
        let cells = ways.map(|quarter| crossing.cell(quarter));
        let strength =
            ways.map(|quarter| diagonal(sheet, crossing, quarter, print)).into_iter().fold(f32::MAX, f32::min);
        if strength > least && !cells.iter().all(|cell| with_notes.contains(cell)) {
            crossed.push((cells, strength));
        }
    }
    // Grain may fake one pale piece.
    if crossed.len() >= 2 || crossed.iter().any(|&(_, strength)| strength > 2.0 * least) {
        findings.unread(Unread::Marks, crossed.into_iter().flat_map(|(cells, _)| cells));
    }
}

/// The ink, in any one colour, that a cell's diagonal has beyond both of its flanks, between a corner and the digit.
fn diagonal(sheet: &Sheet, crossing: Crossing, quarter: (isize, isize), print: &Print) -> f32 {
    const FLANK: usize = 3;
    let along = |(aside, channel): (isize, usize)| {
        let level =
            |x: usize, y: usize| sheet.colour(crossing.pixel(quarter, x.saturating_add_signed(aside), y))[channel];
        let ink =
            |at: usize| ridge([level(at + FLANK, at - FLANK), level(at, at), level(at - FLANK, at + FLANK)], print);
        quantile((7..15).map(ink), 0.25)
    };
    iproduct!(-1..=1, 0..3).map(along).fold(0.0, f32::max)
}

/// Glare, a thumb or a dialog takes a cell's lines along with its digit.
pub(super) fn check_hidden(rules: &[Rule], print: &Print, findings: &mut Findings) {
    /// A line with less than this share of the usual weight is gone.
    const LOST: f32 = 0.15;
    let usual = median(rules.iter().map(|rule| rule.weight));
    // On a screen, the edge of a highlight may take a line's place.
    let is_edge = |rule: &Rule| print.is_clean() && rule.lighter - rule.darker >= 4.0 + 255.0 * print.grain;
    let is_lost = |rule: &&Rule| rule.weight < LOST * usual && !is_edge(rule);
    let lost = rules.iter().filter(is_lost).flat_map(|rule| [rule.side.0, rule.side.1]).counts();
    findings.doubt(Doubt::Hidden, lost.into_iter().filter(|&(_, sides)| sides >= 2).map(|(cell, _)| cell));
}
