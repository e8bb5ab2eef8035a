//! Cells, lines and numbers from arbitrary bytes, for the constraints of one board.

use arbitrary::{Result, Unstructured};
use ninefold::{Cell, Geometry, Grid};

pub struct Draw<'a, 'b> {
    pub bytes: &'a mut Unstructured<'b>,
    pub geometry: Geometry,
    /// The number of digits.
    pub size: usize,
    solution: &'a Grid,
}

impl<'a, 'b> Draw<'a, 'b> {
    pub fn new(bytes: &'a mut Unstructured<'b>, solution: &'a Grid) -> Self {
        let geometry = solution.geometry();
        Self { bytes, size: geometry.digits().len(), geometry, solution }
    }

    pub fn number(&mut self, most: u32) -> Result<u32> {
        self.bytes.int_in_range(1..=most)
    }

    pub fn digit(&self, cell: Cell) -> u32 {
        self.solution.get(cell).unwrap_or(0).into()
    }

    /// The solution's total, or now and then one more.
    pub fn total(&mut self, cells: &[Cell]) -> Result<u32> {
        let error = u32::from(self.bytes.arbitrary::<u8>()? > 224);
        Ok(cells.iter().map(|&cell| self.digit(cell)).sum::<u32>() + error)
    }

    pub fn cell(&mut self) -> Result<Cell> {
        if self.geometry.plain_size().is_none() {
            return self.bytes.choose(&self.board()).copied();
        }
        Ok(Cell::new(self.bytes.choose_index(self.size)? as u8, self.bytes.choose_index(self.size)? as u8))
    }

    pub fn board(&self) -> Vec<Cell> {
        self.solution.filled().map(|(cell, _)| cell).collect()
    }

    pub fn step(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        self.geometry.step(cell, down, right)
    }

    pub fn neighbour(&mut self, cell: Cell, steps: &[(isize, isize)]) -> Result<Cell> {
        let neighbours = Vec::from_iter(steps.iter().filter_map(|&step| self.step(cell, step)));
        self.bytes.choose(&neighbours).copied()
    }

    pub fn edge(&mut self) -> Result<[Cell; 2]> {
        let cell = self.cell()?;
        Ok([cell, self.neighbour(cell, &[(0, 1), (1, 0), (0, -1), (-1, 0)])?])
    }

    /// Two or more king's steps, which may come back to a cell.
    pub fn walk(&mut self, start: Cell, longest: usize) -> Result<Vec<Cell>> {
        let steps = [(0, 1), (1, 0), (1, 1), (1, -1), (0, -1), (-1, 0), (-1, 1), (-1, -1)];
        let mut cells = vec![start];
        for _ in 1..self.bytes.int_in_range(2..=longest)? {
            let mut next = self.neighbour(cells[cells.len() - 1], &steps)?;
            if cells.contains(&next) {
                next = self.neighbour(cells[cells.len() - 1], &steps)?;
            }
            cells.push(next);
        }
        Ok(cells)
    }

    pub fn line(&mut self) -> Result<Vec<Cell>> {
        let start = self.cell()?;
        let mut cells = self.walk(start, 7)?;
        if self.bytes.arbitrary::<u8>()? > 224 {
            cells.push(start);
        }
        Ok(cells)
    }

    /// Up to `most` different cells that hang together.
    pub fn patch(&mut self, most: usize) -> Result<Vec<Cell>> {
        let mut cells = vec![self.cell()?];
        for _ in 1..self.bytes.int_in_range(1..=most)? {
            let from = *self.bytes.choose(&cells)?;
            let next = self.neighbour(from, &[(0, 1), (1, 0), (0, -1), (-1, 0)])?;
            if !cells.contains(&next) {
                cells.push(next);
            }
        }
        Ok(cells)
    }

    /// Up to `most` different cells anywhere, mostly those with small digits.
    pub fn scatter(&mut self, most: usize) -> Result<Vec<Cell>> {
        let least = self.board().into_iter().map(|cell| self.digit(cell)).min().unwrap();
        let largest = self.number(self.size as u32)?.max(least);
        let pool = Vec::from_iter(self.board().into_iter().filter(|&cell| self.digit(cell) <= largest));
        let count = self.bytes.int_in_range(1..=most)?;
        let mut cells = (0..count).map(|_| self.bytes.choose(&pool).copied()).collect::<Result<Vec<_>>>()?;
        cells.sort();
        cells.dedup();
        Ok(cells)
    }

    /// For each cell, one that has its digit.
    pub fn twins(&mut self, cells: &[Cell]) -> Result<Vec<Cell>> {
        let mut twins = Vec::new();
        for &cell in cells {
            let alike = Vec::from_iter(self.board().into_iter().filter(|&other| self.digit(other) == self.digit(cell)));
            twins.push(*self.bytes.choose(&alike)?);
        }
        Ok(twins)
    }

    pub fn ray(&mut self, steps: &[(isize, isize)]) -> Result<Vec<Cell>> {
        let (through, (down, right)) = (self.cell()?, *self.bytes.choose(steps)?);
        let start = std::iter::successors(Some(through), |&cell| self.step(cell, (-down, -right))).last();
        Ok(std::iter::successors(start, |&cell| self.step(cell, (down, right))).collect())
    }

    pub fn row_or_column(&mut self) -> Result<Vec<Cell>> {
        self.ray(&[(0, 1), (1, 0), (0, -1), (-1, 0)])
    }
}
