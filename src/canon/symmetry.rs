//! Symmetries of the pattern that a puzzle's clues make.

use crate::puzzle::{Cell, Grid};
use std::{fmt, str::FromStr};

/// A way in which the pattern of clues, whatever their digits, maps onto itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No demand: every pattern has it.
    #[default]
    None,
    /// A half turn, as in most newspapers.
    Rotate180,
    /// A quarter turn, which implies the half turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// A reflection in the diagonal from the top left to the bottom right.
    Diagonal,
    /// A reflection in the diagonal from the top right to the bottom left.
    Antidiagonal,
}

impl Symmetry {
    /// Every symmetry, [`Symmetry::None`] first.
    pub const ALL: &[Self] =
        &[Self::None, Self::Rotate180, Self::Rotate90, Self::Mirror, Self::Flip, Self::Diagonal, Self::Antidiagonal];

    /// The name that it prints as and parses from, such as `rotate180`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Rotate180 => "rotate180",
            Self::Rotate90 => "rotate90",
            Self::Mirror => "mirror",
            Self::Flip => "flip",
            Self::Diagonal => "diagonal",
            Self::Antidiagonal => "antidiagonal",
        }
    }

    /// Whether the filled cells of the grid have this symmetry.
    pub fn holds_for(self, grid: &Grid) -> bool {
        self.unmatched(grid).next().is_none()
    }

    /// The cells that must be all filled or all blank together with `cell`, itself included, in row order.
    /// A cell that is off a board of that size has none.
    pub fn orbit(self, cell: Cell, size: usize) -> Vec<Cell> {
        if cell.row().max(cell.column()) >= size {
            return Vec::new();
        }
        let next = |&last: &Cell| Some(self.image(last, size)).filter(|&image| image != cell);
        let mut orbit: Vec<Cell> = std::iter::successors(Some(cell), next).take(4).collect();
        orbit.sort_unstable();
        orbit
    }

    /// The filled cells that this symmetry takes to a blank one.
    pub(crate) fn unmatched(self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let (size, cells) = (grid.size(), grid.cells());
        let board = (0..size as u8).flat_map(move |row| (0..size as u8).map(move |column| Cell::new(row, column)));
        let filled = move |cell: Cell| cells[cell.index(size)] != 0;
        board.filter(move |&cell| filled(cell) & !filled(self.image(cell, size)))
    }

    fn image(self, cell: Cell, size: usize) -> Cell {
        let (row, column, last) = (cell.row(), cell.column(), size - 1);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
            Self::Mirror => (row, last - column),
            Self::Flip => (last - row, column),
            Self::Diagonal => (column, row),
            Self::Antidiagonal => (last - column, last - row),
        };
        Cell::new(row as u8, column as u8)
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no [`Symmetry`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a symmetry; choose from {names}", names = itertools::join(Symmetry::ALL, ", "))]
pub struct UnknownSymmetry(String);

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(name: &str) -> Result<Self, UnknownSymmetry> {
        let known = Self::ALL.iter().find(|symmetry| symmetry.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| UnknownSymmetry(name.to_owned()))
    }
}
