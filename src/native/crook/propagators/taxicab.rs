//! Two cells that hold the digit d are not d apart, in rows plus columns.

use super::super::bits::at_most_one;
use crate::puzzle::Geometry;

pub(in super::super) struct Taxicab {
    /// The row and the column of each grid cell.
    positions: Vec<(isize, isize)>,
    /// For each row and column of the canvas, the cell there.
    canvas: Vec<Vec<Option<usize>>>,
    lowest: isize,
}

impl Taxicab {
    pub fn new(geometry: &Geometry) -> Self {
        let (mut canvas, mut positions) = (vec![vec![None; geometry.columns()]; geometry.rows()], Vec::new());
        for (index, cell) in geometry.grid_cells().enumerate() {
            canvas[cell.row()][cell.column()] = Some(index);
            positions.push((cell.row() as isize, cell.column() as isize));
        }
        Self { positions, canvas, lowest: geometry.lowest().into() }
    }

    fn cell_at(&self, row: isize, column: isize) -> Option<usize> {
        *self.canvas.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?
    }

    pub(super) fn narrow(&self, markups: &mut [u32]) -> Option<()> {
        for (cell, &(row, column)) in self.positions.iter().enumerate() {
            let digit = markups[cell];
            if digit == 0 {
                return None;
            } else if !at_most_one(digit) {
                continue;
            }
            let distance = digit.trailing_zeros() as isize + self.lowest;
            for (near, far) in (0..distance).map(|near| (near, distance - near)) {
                for (down, right) in [(near, far), (far, -near), (-near, -far), (-far, near)] {
                    if let Some(other) = self.cell_at(row + down, column + right) {
                        markups[other] &= !digit;
                    }
                }
            }
        }
        Some(())
    }
}
