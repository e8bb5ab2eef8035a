//! Symmetries of the pattern that a puzzle's clues make.

use crate::puzzle::{Cell, Geometry, Grid};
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
        orbit_by(cell, |cell| self.image(cell, size, size))
    }

    /// As [`Symmetry::orbit`], on any board. An extra cell stands alone, and so does one with an image off the board.
    pub(crate) fn orbit_on(self, cell: Cell, geometry: &Geometry) -> Vec<Cell> {
        let image = |cell| self.image(cell, geometry.rows(), geometry.columns());
        if cell.extra_number().is_some() {
            return vec![cell];
        }
        orbit_by(cell, |cell| image(cell).filter(|&image| geometry.index(image).is_some()))
    }

    /// The filled grid cells that this symmetry takes to a blank one, or off the board.
    pub(crate) fn unmatched(self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let (geometry, cells) = (grid.geometry(), grid.cells());
        let (rows, columns) = (geometry.rows(), geometry.columns());
        let canvas = (0..rows as u8).flat_map(move |row| (0..columns as u8).map(move |column| Cell::new(row, column)));
        let filled = move |cell: Cell| geometry.index(cell).is_some_and(|index| cells[index] != 0);
        canvas.filter(move |&cell| filled(cell) && !self.image(cell, rows, columns).is_some_and(&filled))
    }

    /// `None` if it does not map a canvas of that shape onto itself.
    pub(crate) fn image(self, cell: Cell, rows: usize, columns: usize) -> Option<Cell> {
        let (row, column) = (cell.row(), cell.column());
        let (from_bottom, from_right) = (rows - 1 - row, columns - 1 - column);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (from_bottom, from_right),
            Self::Mirror => (row, from_right),
            Self::Flip => (from_bottom, column),
            _ if rows != columns => return None,
            Self::Rotate90 => (column, from_bottom),
            Self::Diagonal => (column, row),
            Self::Antidiagonal => (from_right, from_bottom),
        };
        Some(Cell::new(row as u8, column as u8))
    }
}

fn orbit_by(cell: Cell, image: impl Fn(Cell) -> Option<Cell>) -> Vec<Cell> {
    // Four steps lead back under any symmetry.
    let mut orbit: Vec<Cell> = std::iter::successors(Some(cell), |&last| image(last)).take(4).collect();
    if orbit.len() < 4 {
        return vec![cell];
    }
    orbit.sort_unstable();
    orbit.dedup();
    orbit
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
