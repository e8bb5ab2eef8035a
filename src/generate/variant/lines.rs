//! Laying thermometers or arrows on a grid, so that none shares a cell with another, crosses one or curls up.

use super::canvas::Canvas;
use super::filler::Filler;
use super::shape::{Line, LineKind};
use crate::generate::random::Random;
use itertools::Itertools;

/// Clockwise, with the steps along a row or column at the even places.
const COMPASS: [(isize, isize); 8] = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];
/// Turns are in eighths of the compass. A right angle between two diagonals would look like a zigzag.
const TURNS_OFF_A_DIAGONAL: &[usize] = &[0, 0, 1, 7];
/// Lines are laid until they cover this share of the cells, in per cent, and must cover the lesser one.
const COVER: usize = 40;
const LEAST_COVER: usize = 25;
const TRIES_PER_CELL: usize = 100;
/// For this many lines that the solution does not obey, another solution is sought. Later lines have to be lucky.
const REFILLS: usize = 60;
const DEAD_ENDS_OF_A_REFILL: usize = 100;

/// The lines, with `solution` changed to obey them; `None` if too few would fit.
pub fn lay(
    kind: LineKind,
    canvas: &Canvas,
    filler: &Filler,
    solution: &mut Vec<u8>,
    random: &mut Random,
) -> Option<Vec<Line>> {
    let cells = canvas.cells.len();
    let mut sheet = Sheet { canvas, lines: Vec::new(), is_taken: vec![false; cells] };
    let mut refills = 0..REFILLS;
    for _ in 0..cells * TRIES_PER_CELL {
        let Some(trial) = sheet.walk(kind, random).and_then(|line| sheet.with_images_of(&line)) else { continue };
        if !trial.lines.iter().all(|line| line.is_obeyed(solution)) {
            let refill = |_| filler.fill(&trial.lines, solution, DEAD_ENDS_OF_A_REFILL, random);
            let Some(other) = refills.next().and_then(refill) else { continue };
            *solution = other;
        }
        sheet = trial;
        if sheet.cover() >= COVER {
            break;
        }
    }
    (sheet.cover() >= LEAST_COVER).then_some(sheet.lines)
}

#[derive(Clone)]
struct Sheet<'a> {
    canvas: &'a Canvas,
    lines: Vec<Line>,
    is_taken: Vec<bool>,
}

impl Sheet<'_> {
    fn cover(&self) -> usize {
        self.is_taken.iter().filter(|&&is_taken| is_taken).count() * 100 / self.is_taken.len()
    }

    /// A random line over free cells, which mostly runs straight and never turns by more than a right angle.
    fn walk(&self, kind: LineKind, random: &mut Random) -> Option<Line> {
        let size = self.canvas.size;
        let (length, turns): (usize, &[usize]) = match kind {
            LineKind::Thermo => (3 + random.below((size * 2 / 3).clamp(3, 7) - 2), &[0, 0, 0, 0, 0, 2, 2, 6, 6, 1, 7]),
            LineKind::Arrow => (if size < 6 { 3 } else { *random.pick(&[3, 3, 4, 4, 4]) }, &[0, 0, 0, 0, 1, 7, 2, 6]),
        };
        let mut heading = 2 * random.below(4) + usize::from(random.below(6) == 0);
        let mut cells = vec![self.roomy_cell(random)?];
        while cells.len() < length {
            let next = self.canvas.step(cells[cells.len() - 1], COMPASS[heading])?;
            let touches = |&earlier: &usize| matches!(self.canvas.gap(earlier, next), (0..=1, 0..=1));
            if self.is_taken[next] || cells.iter().rev().skip(2).any(touches) {
                return None;
            }
            cells.push(next);
            let turns = if heading.is_multiple_of(2) { turns } else { TURNS_OFF_A_DIAGONAL };
            heading = (heading + random.pick(turns)) % COMPASS.len();
        }
        Some(Line { kind, cells })
    }

    /// Of a few free cells, the one with the fewest taken cells near it. That spreads the lines over the grid.
    fn roomy_cell(&self, random: &mut Random) -> Option<usize> {
        let crowd = |&cell: &usize| {
            let taken = self.lines.iter().flat_map(|line| &line.cells);
            taken.filter(|&&other| matches!(self.canvas.gap(cell, other), (0..=1, 0..=1))).count()
        };
        (0..4).map(|_| random.below(self.is_taken.len())).filter(|&cell| !self.is_taken[cell]).min_by_key(crowd)
    }

    /// With the line and its images under the symmetry, if they all fit.
    fn with_images_of(&self, line: &Line) -> Option<Self> {
        let (mut sheet, mut image) = (self.clone(), line.clone());
        loop {
            let crosses = image.cells.iter().tuple_windows().any(|(&from, &to)| sheet.is_squeeze(from, to));
            if crosses || image.cells.iter().any(|&cell| std::mem::replace(&mut sheet.is_taken[cell], true)) {
                return None;
            }
            sheet.lines.push(image.clone());
            image.cells.iter_mut().for_each(|cell| *cell = self.canvas.image[*cell]);
            if image == *line {
                return Some(sheet);
            }
        }
    }

    /// Whether a step is diagonal and passes between two taken cells.
    fn is_squeeze(&self, from: usize, to: usize) -> bool {
        let neighbours = &self.canvas.neighbours;
        neighbours[from].iter().filter(|&&cell| self.is_taken[cell] && neighbours[to].contains(&cell)).count() == 2
    }
}
