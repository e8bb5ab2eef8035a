//! Where the cells of a board lie: its houses, its regions and each cell's neighbours.

use super::Lowering;
use crate::puzzle::Cell;
use itertools::{Itertools, iproduct};

impl Lowering<'_> {
    /// Every house of a plain board holds every digit, so none is left over.
    pub(super) fn plain_houses(&mut self) -> Vec<Vec<usize>> {
        let (size, mut houses) = (self.size, std::mem::take(&mut self.model.houses));
        houses.extend(0..size * size);
        (0..size).for_each(|column| houses.extend((0..size).map(|row| row * size + column)));
        self.each_region(|cells| houses.extend(cells));
        (self.model.side, self.model.partitions) = (size, houses.len() / (size * size));
        self.model.houses = houses;
        Vec::new()
    }

    /// Adds the engine's own cells and the houses. Returns those of the rules' houses that need not hold every digit.
    pub(super) fn general_houses(&mut self) -> Vec<Vec<usize>> {
        // Boards often have further digits for their extra cells alone, and take them from the grid again.
        self.rules.constraints().iter().for_each(|constraint| self.restriction(constraint));
        self.model.add_constants();
        self.add_ties();
        let (rows, columns) = self.geometry.grid_shape();
        let mut all = Vec::new();
        if self.rules.has_lines() {
            self.each_tile(1, columns, |cells| all.push(cells.to_vec()));
            self.each_tile(rows, 1, |cells| all.push(cells.to_vec()));
        }
        self.each_region(|cells| all.push(cells.to_vec()));
        let is_one_grid = self.geometry.corners().len() == 1;
        if !is_one_grid {
            all.sort_unstable();
            all.dedup();
        }
        let are_partitions =
            is_one_grid && !all.is_empty() && all.iter().all(|cells| cells.len() == rows) && rows == columns;
        all.retain(|cells| !self.model.try_house(cells));
        if are_partitions && all.is_empty() {
            (self.model.side, self.model.partitions) = (rows, self.model.houses.len() / (self.size * rows));
        }
        all
    }

    /// Shows the cells of each box or region, in row order.
    pub(super) fn each_region(&self, mut visit: impl FnMut(&[usize])) {
        if let Some((height, width)) = self.rules.box_shape() {
            self.each_tile(height, width, visit);
        } else if let Some(regions) = self.rules.regions() {
            for region in 0..=regions.iter().copied().max().unwrap_or(0) {
                visit(&regions.iter().positions(|&other| other == region).collect_vec());
            }
        }
    }

    /// Tiles each grid with rectangles of that shape, and shows the cells of each.
    fn each_tile(&self, height: usize, width: usize, mut visit: impl FnMut(&[usize])) {
        let ((rows, columns), mut cells) = (self.geometry.grid_shape(), Vec::with_capacity(height * width));
        for corner in self.geometry.corners() {
            for (top, left) in iproduct!((0..rows).step_by(height), (0..columns).step_by(width)) {
                cells.clear();
                for row in top..top + height {
                    let first = self.index(Cell::new((corner.row() + row) as u8, (corner.column() + left) as u8));
                    cells.extend(first..first + width);
                }
                visit(&cells);
            }
        }
    }

    /// A number for a grid cell's box or region. On one grid they count in row order.
    pub(super) fn region_of(&self, cell: usize) -> usize {
        let Some((height, width)) = self.rules.box_shape() else {
            return self.rules.regions().expect("rules that speak of regions have them")[cell].into();
        };
        let cell = self.geometry.cell(cell);
        cell.row() / height * self.geometry.columns().div_ceil(width) + cell.column() / width
    }

    pub(super) fn index(&self, cell: Cell) -> usize {
        match cell.extra_number() {
            Some(number) => self.geometry.grid_cell_count() + number,
            None => self.geometry.index(cell).expect("rules name only cells of their board"),
        }
    }

    pub(super) fn indices(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    fn step(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        self.geometry.step(self.geometry.cell(cell), down, right).map(|cell| self.index(cell))
    }

    /// The cells that share a side with this one.
    pub(super) fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].into_iter().filter_map(move |step| self.step(cell, step))
    }

    /// Each grid cell with each that is one of the steps, down and right, away from it.
    pub(super) fn moves(&self, steps: &[(isize, isize)]) -> Vec<(usize, usize)> {
        let moves = iproduct!(0..self.geometry.grid_cell_count(), steps);
        moves.filter_map(|(cell, &step)| Some((cell, self.step(cell, step)?))).collect()
    }
}
