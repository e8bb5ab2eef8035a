//! Where the houses, edges and lines of a board are.

use crate::puzzle::{Cell, Geometry, Rules};
use itertools::{Itertools, iproduct};
use std::collections::HashSet;

pub(super) const SIDES: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

pub(super) struct Places {
    pub rules: Rules,
    pub board: Geometry,
}

impl Places {
    pub fn of(rules: &Rules) -> Self {
        Self { rules: rules.clone(), board: rules.geometry() }
    }

    /// The cell's place in board order.
    pub fn index(&self, cell: Cell) -> usize {
        let extra = cell.extra_number().map(|number| self.board.grid_cell_count() + number);
        extra.or_else(|| self.board.index(cell)).expect("the rules name only cells of their board")
    }

    pub fn indexes(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.index(cell)).collect()
    }

    /// Rows, columns, and boxes or regions. One that two grids share comes once.
    pub fn houses(&self) -> Vec<Vec<Cell>> {
        let mut houses = Vec::new();
        if self.rules.has_lines() {
            houses.extend(self.in_each_grid(|row, _| row));
            houses.extend(self.in_each_grid(|_, column| column));
        }
        if let Some((height, width)) = self.rules.box_shape() {
            let across = self.board.grid_shape().1 / width;
            houses.extend(self.in_each_grid(|row, column| row / height * across + column / width));
        }
        if let Some(regions) = self.rules.regions() {
            houses.extend(gathered(regions.iter().map(|&region| region.into()).zip(self.board.grid_cells())));
        }
        houses
    }

    /// The cells at each place of the boxes.
    pub fn disjoint_groups(&self) -> Vec<Vec<Cell>> {
        let Some((height, width)) = self.rules.box_shape() else { return Vec::new() };
        self.in_each_grid(|row, column| row % height * width + column % width)
    }

    /// Parts each grid by a number that depends on a cell's row and column in that grid.
    fn in_each_grid(&self, part_of: impl Fn(usize, usize) -> usize) -> Vec<Vec<Cell>> {
        let (rows, columns) = self.board.grid_shape();
        let parts = |corner: &Cell| {
            let cell = |row, column| Cell::new((corner.row() + row) as u8, (corner.column() + column) as u8);
            gathered(iproduct!(0..rows, 0..columns).map(|(row, column)| (part_of(row, column), cell(row, column))))
        };
        match self.board.corners() {
            [only] => parts(only),
            corners => corners.iter().flat_map(parts).unique().collect(),
        }
    }

    /// A grid cell's box or region, where boxes are counted across the whole canvas.
    pub fn block(&self, cell: Cell) -> Option<usize> {
        match self.rules.box_shape() {
            Some((height, width)) => Some(cell.row() / height * self.board.columns() + cell.column() / width),
            None => self.rules.regions()?.get(self.index(cell)).map(|&region| region.into()),
        }
    }

    pub fn grid_cells_where(&self, passes: impl Fn(Cell) -> bool) -> Vec<Cell> {
        self.board.grid_cells().filter(|&cell| passes(cell)).collect()
    }

    /// The stretches of a line within one box or region.
    pub fn pieces(&self, line: &[Cell]) -> Vec<Vec<Cell>> {
        let is_loop = line.first() == line.last();
        let line = &line[..line.len() - usize::from(is_loop)];
        let mut pieces = line.chunk_by(|&a, &b| self.block(a) == self.block(b)).map(<[Cell]>::to_vec).collect_vec();
        if is_loop && pieces.len() > 1 && self.block(line[0]) == self.block(line[line.len() - 1]) {
            let last = pieces.pop().unwrap_or_default();
            pieces[0].extend(last);
        }
        pieces
    }

    /// Every grid cell with each cell that is one of these steps, down and right, away.
    pub fn pairs_at(&self, steps: &[(isize, isize)]) -> Vec<[Cell; 2]> {
        let pair = |(cell, &(down, right)): (Cell, _)| Some([cell, self.board.step(cell, down, right)?]);
        self.board.grid_cells().cartesian_product(steps).filter_map(pair).collect()
    }

    pub fn edges_but(&self, except: &[[Cell; 2]]) -> Vec<[Cell; 2]> {
        let except: HashSet<[Cell; 2]> = except.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        self.pairs_at(&[(0, 1), (1, 0)]).into_iter().filter(|edge| !except.contains(edge)).collect()
    }

    /// The edges from one of the cells to a cell that is not among them.
    pub fn edges_leaving(&self, cells: &[Cell]) -> Vec<[Cell; 2]> {
        let edge = |(&cell, (down, right)): (&Cell, _)| Some([cell, self.board.step(cell, down, right)?]);
        let edges = cells.iter().cartesian_product(SIDES).filter_map(edge);
        edges.filter(|[_, neighbour]| !cells.contains(neighbour)).collect()
    }

    /// The rows and the columns of one grid as they read from the left, the right, the top and the bottom.
    pub fn readings(&self) -> Vec<Vec<Vec<usize>>> {
        let both_ways = |lines: Vec<Vec<Cell>>| {
            let forwards = lines.iter().map(|line| self.indexes(line)).collect_vec();
            let backwards = forwards.iter().map(|line| line.iter().rev().copied().collect()).collect();
            [forwards, backwards]
        };
        [self.in_each_grid(|row, _| row), self.in_each_grid(|_, column| column)].map(both_ways).concat()
    }

    /// The cells of a group of extra cells, or with no name the grid cells.
    pub fn group(&self, name: Option<&str>) -> Vec<usize> {
        let group = name.and_then(|name| self.board.group(name));
        group.map_or(0..self.board.grid_cell_count(), |(_, places)| places).collect()
    }

    /// For each cell of a group, the places in the group of those that share a side with it.
    pub fn neighbours(&self, group: &[usize]) -> Vec<Vec<usize>> {
        let beside = |&index: &usize| {
            let cells = SIDES.iter().filter_map(|&(down, right)| self.board.step(self.board.cell(index), down, right));
            cells.map(|cell| self.index(cell) - group[0]).collect()
        };
        group.iter().map(beside).collect()
    }
}

/// The cells of each number, in the order of the numbers.
fn gathered(numbered: impl Iterator<Item = (usize, Cell)>) -> Vec<Vec<Cell>> {
    let mut parts = Vec::new();
    for (number, cell) in numbered {
        parts.resize(parts.len().max(number + 1), Vec::new());
        parts[number].push(cell);
    }
    parts
}

/// Each cell of the line with each that comes at most that many steps later.
pub(super) fn within(line: &[Cell], steps: usize) -> impl Iterator<Item = [Cell; 2]> {
    let later = move |(at, &cell): (usize, &Cell)| line[at + 1..].iter().take(steps).map(move |&other| [cell, other]);
    line.iter().enumerate().flat_map(later)
}

/// The two ends of the line, then the two cells next to them, and so on. A middle cell is left out.
pub(super) fn mirrored(line: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    (0..line.len() / 2).map(|at| [line[at], line[line.len() - 1 - at]])
}

pub(super) fn ends_and_inner(line: &[Cell]) -> ([Cell; 2], &[Cell]) {
    let last = line.len() - 1;
    ([line[0], line[last]], &line[1..last])
}
