//! The units that hold every digit, and what they are called.

use crate::check::{Unit, units::units};
use crate::puzzle::{Cell, Rules};
use std::fmt;

/// A unit that holds every digit once. Numbers count from 0 in code and from 1 in text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum House {
    /// A box, in reading order.
    Box(usize),
    /// A jigsaw region, in the reading order of first cells.
    Region(usize),
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// The diagonal from the top left to the bottom right.
    MainDiagonal,
    /// The diagonal from the top right to the bottom left.
    AntiDiagonal,
    /// The cells that have this place in their boxes, under the rule of disjoint groups.
    DisjointGroup(usize),
    /// The extra region that starts in this cell.
    ExtraRegion(Cell),
    /// Among overlapping grids, the box that starts in this cell.
    BoxAt(Cell),
    /// Among overlapping grids, the row that starts in this cell.
    RowFrom(Cell),
    /// Among overlapping grids, the column that starts in this cell.
    ColumnFrom(Cell),
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Box(index) => Unit::Box(index).fmt(f),
            Self::Region(index) => Unit::Region(index).fmt(f),
            Self::Row(index) => Unit::Row(index).fmt(f),
            Self::Column(index) => Unit::Column(index).fmt(f),
            Self::MainDiagonal => Unit::MainDiagonal.fmt(f),
            Self::AntiDiagonal => Unit::AntiDiagonal.fmt(f),
            Self::DisjointGroup(index) => Unit::DisjointGroup(index).fmt(f),
            Self::ExtraRegion(cell) => write!(f, "the extra region at {cell}"),
            Self::BoxAt(cell) => write!(f, "the box at {cell}"),
            Self::RowFrom(cell) => write!(f, "the row from {cell}"),
            Self::ColumnFrom(cell) => write!(f, "the column from {cell}"),
        }
    }
}

/// The kinds of houses, in the order in which a board numbers them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Family {
    Boxes,
    Rows,
    Columns,
    Extra,
}

impl House {
    pub(super) fn family(self) -> Family {
        match self {
            Self::Box(_) | Self::Region(_) | Self::BoxAt(_) => Family::Boxes,
            Self::Row(_) | Self::RowFrom(_) => Family::Rows,
            Self::Column(_) | Self::ColumnFrom(_) => Family::Columns,
            Self::MainDiagonal | Self::AntiDiagonal | Self::DisjointGroup(_) | Self::ExtraRegion(_) => Family::Extra,
        }
    }
}

/// The units of a board, with their cells as places in board order.
#[derive(Default)]
pub(super) struct Units {
    /// By family.
    pub houses: Vec<(House, Vec<usize>)>,
    /// The groups whose digits differ, but which are not houses: cages, and cells a knight's move apart.
    pub others: Vec<Vec<usize>>,
}

impl Units {
    pub fn of(rules: &Rules) -> Self {
        let geometry = rules.geometry();
        let has_one_grid = geometry.corners().len() == 1;
        let mut found = Self::default();
        for (unit, cells) in units(rules) {
            let house = match unit {
                Unit::Row(index) => Some(if has_one_grid { House::Row(index) } else { House::RowFrom(cells[0]) }),
                Unit::Column(index) if has_one_grid => Some(House::Column(index)),
                Unit::Column(_) => Some(House::ColumnFrom(cells[0])),
                Unit::Box(index) => Some(if has_one_grid { House::Box(index) } else { House::BoxAt(cells[0]) }),
                Unit::Region(index) => Some(House::Region(index)),
                Unit::MainDiagonal => Some(House::MainDiagonal),
                Unit::AntiDiagonal => Some(House::AntiDiagonal),
                Unit::DisjointGroup(index) => Some(House::DisjointGroup(index)),
                Unit::Distinct(first) => Some(House::ExtraRegion(first)),
                Unit::Cage(_) | Unit::KnightsMove | Unit::KingsMove => None,
            };
            let places = Vec::from_iter(cells.iter().filter_map(|&cell| geometry.index(cell)));
            match house.filter(|_| places.len() == geometry.digit_count()) {
                Some(house) => found.houses.push((house, places)),
                None => found.others.push(places),
            }
        }
        found.houses.sort_by_cached_key(|(house, _)| house.family() as usize);
        found
    }
}
