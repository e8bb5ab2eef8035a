//! Checks that need no search: is this grid a solution, and do the givens clash?

use super::constraint::broken_constraint;
use super::units::{Unit, units};
use crate::puzzle::{Cell, Grid, Puzzle};
use itertools::Itertools;
use std::fmt;

/// Whether `grid` is full, extra cells too, keeps the givens and obeys every rule of the puzzle.
#[inline]
pub fn is_solution(puzzle: &Puzzle, grid: &Grid) -> bool {
    match (puzzle.as_nine(), grid.as_nine()) {
        (Some(givens), Some(cells)) => solves_classic_nine(givens, cells),
        _ => obeys_every_rule(puzzle, grid),
    }
}

/// [`obeys_every_rule`] for the puzzles that come in millions.
fn solves_classic_nine(givens: &[u8; 81], cells: &[u8; 81]) -> bool {
    // The three rows of a band lie side by side in one word, ten bits apart, each with a bit for each digit.
    const ONE_TO_NINE: u32 = 0b11_1111_1110;
    const EACH_ROW: u32 = 1 | 1 << 10 | 1 << 20;
    static BITS: [[u32; 256]; 3] = [digit_bits(0), digit_bits(10), digit_bits(20)];
    let merge_rows = |word: u32| word | word >> 10 | word >> 20;

    let changed = givens.iter().zip(cells).fold(0, |changed, (&given, &digit)| changed | given.min(given ^ digit));
    let (mut in_every_row, mut in_every_other_unit) = (ONE_TO_NINE * EACH_ROW, ONE_TO_NINE);
    let mut columns = [0; 9];
    for band in cells.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for column in 0..9 {
            let bit = |row: usize| BITS[row][usize::from(band[row * 9 + column])];
            let three = bit(0) | bit(1) | bit(2);
            columns[column] |= three;
            boxes[column / 3] |= three;
        }
        in_every_row &= boxes[0] | boxes[1] | boxes[2];
        in_every_other_unit &= merge_rows(boxes[0]) & merge_rows(boxes[1]) & merge_rows(boxes[2]);
    }
    columns.into_iter().for_each(|column| in_every_other_unit &= merge_rows(column));
    changed == 0 && in_every_row == ONE_TO_NINE * EACH_ROW && in_every_other_unit == ONE_TO_NINE
}

const fn digit_bits(shift: usize) -> [u32; 256] {
    let (mut bits, mut digit) = ([0; 256], 1);
    while digit <= 9 {
        bits[digit] = 1 << (digit + shift);
        digit += 1;
    }
    bits
}

pub(super) fn obeys_every_rule(puzzle: &Puzzle, grid: &Grid) -> bool {
    let rules = puzzle.rules();
    let geometry = puzzle.geometry();
    grid.geometry() == geometry
        && geometry.cells().all(|cell| grid.get(cell).is_some_and(|digit| geometry.digits().contains(&digit)))
        && puzzle.givens().filled().all(|(cell, given)| grid.get(cell) == Some(given))
        && units(rules).iter().all(|(_, cells)| repeats(grid, cells).next().is_none())
        && broken_constraint(rules, grid).is_none()
}

/// A digit that is given twice in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    digit: u8,
    unit: Unit,
    cells: [Cell; 2],
}

impl Clash {
    /// The repeated digit.
    pub fn digit(&self) -> u8 {
        self.digit
    }

    /// Where it repeats.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The two cells that hold it.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} twice in {}: {} and {}", self.digit, self.unit, self.cells[0], self.cells[1])
    }
}

/// The givens that repeat in a unit, found without solving. A puzzle with no clash may still be unsolvable.
///
/// ```
/// let puzzle = ninefold::Puzzle::new("1..1............".parse()?)?;
/// assert_eq!(ninefold::clashes(&puzzle)[0].to_string(), "1 twice in row 1: r1c1 and r1c4");
/// # Ok::<(), ninefold::BoardError>(())
/// ```
pub fn clashes(puzzle: &Puzzle) -> Vec<Clash> {
    let units = units(puzzle.rules());
    let in_unit = |(unit, cells): &(Unit, Vec<Cell>)| {
        repeats(puzzle.givens(), cells).map(|(digit, cells)| Clash { digit, unit: *unit, cells }).collect::<Vec<_>>()
    };
    // Overlapping grids may share two cells of a row or a column.
    let is_overlapping = puzzle.geometry().corners().len() > 1;
    let all = units.iter().flat_map(in_unit);
    if is_overlapping { all.unique_by(|clash| (clash.unit, clash.cells)).collect() } else { all.collect() }
}

/// Each cell that repeats the digit of an earlier one, paired with the first of those.
fn repeats(grid: &Grid, cells: &[Cell]) -> impl Iterator<Item = (u8, [Cell; 2])> {
    cells.iter().enumerate().filter_map(|(at, &cell)| {
        let digit = grid.get(cell)?;
        let first = cells[..at].iter().find(|&&earlier| grid.get(earlier) == Some(digit))?;
        Some((digit, [*first, cell]))
    })
}
