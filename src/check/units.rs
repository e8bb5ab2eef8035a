//! The checker's own reading of the rules.
//!
//! `sat`, `native` and `check` each derive their units from `Rules` by themselves. The repetition is deliberate:
//! two engines that share a wrong table agree on a wrong answer. Never merge them.

use crate::puzzle::{Cell, Constraint, Rules};
use itertools::{Itertools, iproduct};
use std::fmt;

/// A group of cells in which no digit may repeat. Numbers count from 0 here and from 1 in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// A row of a grid, by its number on the canvas.
    Row(usize),
    /// A column of a grid, by its number on the canvas.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
    /// A jigsaw region, as in [`Rules::regions`].
    Region(usize),
    /// The diagonal from the top left to the bottom right.
    MainDiagonal,
    /// The diagonal from the top right to the bottom left.
    AntiDiagonal,
    /// The killer cage that starts in this cell. It need not hold every digit.
    Cage(Cell),
    /// The extra region, or the cage without a sum, that starts in this cell.
    Distinct(Cell),
    /// The cells that have this place in their boxes.
    DisjointGroup(usize),
    /// Two cells a knight's move apart.
    KnightsMove,
    /// Two cells that touch at a corner.
    KingsMove,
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
            Self::Distinct(cell) => write!(f, "the no-repeat region at {cell}"),
            Self::DisjointGroup(index) => write!(f, "disjoint group {}", index + 1),
            Self::KnightsMove => f.write_str("cells a knight's move apart"),
            Self::KingsMove => f.write_str("cells a king's move apart"),
        }
    }
}

/// Every unit with its cells in row order: rows, columns, boxes or regions, and then those of the constraints.
pub(crate) fn units(rules: &Rules) -> Vec<(Unit, Vec<Cell>)> {
    let geometry = rules.geometry();
    let (rows, columns) = geometry.grid_shape();
    // Every rectangle of that shape that tiles a grid, once and in reading order.
    let tiles = |height: usize, width: usize| {
        let starts = iproduct!(geometry.corners(), (0..rows).step_by(height), (0..columns).step_by(width));
        let starts = starts.map(|(corner, down, right)| (corner.row() + down, corner.column() + right));
        starts.sorted().dedup().map(move |(top, left)| {
            let places = iproduct!(top..top + height, left..left + width);
            places.map(|(row, column)| Cell::new(row as u8, column as u8)).collect_vec()
        })
    };
    let mut units = Vec::new();
    if rules.has_lines() {
        units.extend(tiles(1, columns).map(|cells| (Unit::Row(cells[0].row()), cells)));
        units.extend(tiles(rows, 1).map(|cells| (Unit::Column(cells[0].column()), cells)));
    }
    if let Some((height, width)) = rules.box_shape() {
        units.extend(tiles(height, width).enumerate().map(|(n, cells)| (Unit::Box(n), cells)));
    }
    for n in rules.regions().unwrap_or_default().iter().unique().map(|&n| usize::from(n)) {
        units.push((Unit::Region(n), grid_cells_where(rules, |cell| box_or_region(rules, cell) == Some(n))));
    }
    units.extend(rules.constraints().iter().flat_map(|constraint| units_of(constraint, rules)));
    units
}

/// The units that a constraint adds. Whatever more it asks is for [`obeys`](super::constraint::obeys) to know.
pub(crate) fn units_of(constraint: &Constraint, rules: &Rules) -> Vec<(Unit, Vec<Cell>)> {
    let geometry = rules.geometry();
    let pairs = |unit: Unit, steps: &[(isize, isize)]| {
        let pair = |(cell, &(down, right))| Some((unit, vec![cell, geometry.step(cell, down, right)?]));
        iproduct!(geometry.grid_cells(), steps).filter_map(pair).collect()
    };
    let group =
        |n: usize| (Unit::DisjointGroup(n), grid_cells_where(rules, |cell| place_in_box(rules, cell) == Some(n)));
    if let Constraint::MainDiagonal {} = constraint {
        vec![(Unit::MainDiagonal, grid_cells_where(rules, |cell| cell.row() == cell.column()))]
    } else if let Constraint::AntiDiagonal {} = constraint {
        vec![(Unit::AntiDiagonal, grid_cells_where(rules, |cell| cell.row() + cell.column() + 1 == geometry.rows()))]
    } else if let Constraint::AntiKnight {} = constraint {
        pairs(Unit::KnightsMove, &[(1, -2), (1, 2), (2, -1), (2, 1)])
    } else if let Constraint::AntiKing {} = constraint {
        pairs(Unit::KingsMove, &[(1, -1), (1, 1)])
    } else if let Constraint::DisjointGroups {} = constraint {
        (0..rules.box_shape().map_or(0, |(height, width)| height * width)).map(group).collect()
    } else if let Constraint::Distinct { cells } = constraint {
        vec![(Unit::Distinct(cells[0]), cells.clone())]
    } else if let Constraint::Cage(cage) = constraint {
        vec![(Unit::Cage(cage.cells()[0]), cage.cells().to_vec())]
    } else {
        Vec::new()
    }
}

/// The grid cells of any board that pass the test, in row order.
pub(crate) fn grid_cells_where(rules: &Rules, passes: impl Fn(Cell) -> bool) -> Vec<Cell> {
    rules.geometry().grid_cells().filter(|&cell| passes(cell)).collect()
}

/// The number of a grid cell's box or region, if there are any. Boxes are counted as if they tiled the whole canvas.
pub(crate) fn box_or_region(rules: &Rules, cell: Cell) -> Option<usize> {
    match rules.box_shape() {
        Some((height, width)) => {
            Some(cell.row() / height * rules.geometry().columns().div_ceil(width) + cell.column() / width)
        }
        None => rules.regions()?.get(rules.geometry().index(cell)?).map(|&region| region.into()),
    }
}

/// The cell's place in its box, from 0 in row order, if the grid has boxes.
pub(crate) fn place_in_box(rules: &Rules, cell: Cell) -> Option<usize> {
    rules.box_shape().map(|(height, width)| cell.row() % height * width + cell.column() % width)
}
