//! The checker's own reading of the rules.
//!
//! `sat`, `native` and `check` each derive their units from `Rules` by themselves. The repetition is deliberate:
//! two engines that share a wrong table agree on a wrong answer. Never merge them.

use crate::puzzle::{Cell, Rules};
use std::fmt;

/// A group of cells in which no digit may repeat. Numbers count from 0 here and from 1 in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
    /// A jigsaw region, as in [`Rules::regions`].
    Region(usize),
    /// The diagonal from the top left to the bottom right.
    MainDiagonal,
    /// The diagonal from the top right to the bottom left.
    AntiDiagonal,
    /// The killer cage that starts in this cell. Unlike the others it need not hold every digit.
    Cage(Cell),
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::Region(index) => write!(f, "region {}", index + 1),
            Self::MainDiagonal => f.write_str("the main diagonal"),
            Self::AntiDiagonal => f.write_str("the anti-diagonal"),
            Self::Cage(cell) => write!(f, "the cage at {cell}"),
        }
    }
}

/// Every unit with its cells in row order: rows, columns, boxes or regions, diagonals, cages.
pub(crate) fn units(rules: &Rules) -> Vec<(Unit, Vec<Cell>)> {
    let size = rules.size();
    let mut units = Vec::new();
    let mut add = |unit: Unit, holds: &dyn Fn(usize, usize) -> bool| {
        let board = (0..size).flat_map(|row| (0..size).map(move |column| Cell::new(row as u8, column as u8)));
        units.push((unit, board.filter(|cell| holds(cell.row(), cell.column())).collect()));
    };
    (0..size).for_each(|n| add(Unit::Row(n), &|row, _| row == n));
    (0..size).for_each(|n| add(Unit::Column(n), &|_, column| column == n));
    if let Some((height, width)) = rules.box_shape() {
        (0..size).for_each(|n| add(Unit::Box(n), &|row, column| row / height * height + column / width == n));
    }
    if let Some(regions) = rules.regions() {
        (0..size).for_each(|n| add(Unit::Region(n), &|row, column| usize::from(regions[row * size + column]) == n));
    }
    if rules.diagonals().main() {
        add(Unit::MainDiagonal, &|row, column| row == column);
    }
    if rules.diagonals().anti() {
        add(Unit::AntiDiagonal, &|row, column| row + column + 1 == size);
    }
    units.extend(rules.cages().iter().map(|cage| (Unit::Cage(cage.cells()[0]), cage.cells().to_vec())));
    units
}
