//! Plain backtracking: the first empty cell, digits in ascending order. Slow, and short enough to be read as right.

mod areas;
mod breaks;
mod runs;

use crate::puzzle::{Cell, Constraint, Geometry, Grid, Puzzle, Rules};
use crate::search::{Answer, Deadline, Query};
use breaks::Placement;

/// The clock is read after this many tests of a constraint or a cell.
const TESTS_BETWEEN_CLOCKS: usize = 4096;
/// What one test of a constraint that is not plain counts as.
const HEAVY_TEST: usize = 512;

pub(crate) fn solve(puzzle: &Puzzle, query: &Query) -> Answer {
    let (rules, geometry) = (puzzle.rules(), puzzle.geometry());
    let peers = geometry.cells().map(|cell| peers(rules, &geometry, cell)).collect();
    let mut search = Backtracker {
        rules,
        peers,
        watchers: watchers(rules, &geometry),
        geometry,
        grid: puzzle.givens().clone(),
        deadline: query.deadline(),
        tests: 0,
        answer: Answer::default(),
    };
    if puzzle.givens().filled().all(|(cell, _)| search.fits(cell)) {
        search.count(query.limit);
    }
    search.answer
}

/// The places in board order of the cells that share a house with this one.
fn peers(rules: &Rules, geometry: &Geometry, cell: Cell) -> Vec<usize> {
    let (rows, columns) = geometry.grid_shape();
    let within = |corner: &Cell, cell: Cell| {
        let place = cell.row().checked_sub(corner.row()).zip(cell.column().checked_sub(corner.column()));
        place.filter(|&(row, column)| row < rows && column < columns)
    };
    let own_grids = Vec::from_iter(geometry.corners().iter().filter_map(|at| Some((at, within(at, cell)?))));
    let shares_house = |other: Cell| {
        own_grids.iter().filter_map(|&(corner, own)| Some((own, within(corner, other)?))).any(|(a, b)| {
            rules.has_lines() && (a.0 == b.0 || a.1 == b.1)
                || rules
                    .box_shape()
                    .is_some_and(|(down, across)| (a.0 / down, a.1 / across) == (b.0 / down, b.1 / across))
        })
    };
    let region = |cell: Cell| rules.regions()?.get(geometry.index(cell)?);
    let is_peer =
        |other: Cell| other != cell && (shares_house(other) || region(cell).is_some() && region(cell) == region(other));
    (0..geometry.grid_cell_count()).filter(|&index| is_peer(geometry.cell(index))).collect()
}

/// For each cell in board order, the constraints that its digit may break.
fn watchers<'a>(rules: &'a Rules, geometry: &Geometry) -> Vec<Vec<&'a Constraint>> {
    let mut watchers = vec![Vec::new(); geometry.cell_count()];
    for constraint in rules.constraints() {
        let mut cells = if looks_further(constraint) { geometry.cells().collect() } else { constraint.cells() };
        cells.sort_unstable();
        cells.dedup();
        cells.into_iter().filter_map(|cell| geometry.index(cell)).for_each(|index| watchers[index].push(constraint));
    }
    watchers
}

/// Whether it depends on cells that it does not name.
fn looks_further(constraint: &Constraint) -> bool {
    use Constraint::*;
    matches!(constraint, Minimum { .. } | Maximum { .. } | FullRank { .. })
        || matches!(constraint, ColumnIndex { .. } | RowIndex { .. } | BoxIndex { .. })
        || constraint.cells().is_empty()
        || constraint.parts().iter().any(looks_further)
}

struct Backtracker<'a> {
    rules: &'a Rules,
    geometry: Geometry,
    peers: Vec<Vec<usize>>,
    watchers: Vec<Vec<&'a Constraint>>,
    grid: Grid,
    deadline: Deadline,
    tests: usize,
    answer: Answer,
}

impl Backtracker<'_> {
    /// The working cells are filled last, and their first filling is enough.
    fn count(&mut self, limit: u64) {
        let blanks = self.geometry.cells().filter(|&cell| self.grid.get(cell).is_none());
        let (working, counted): (Vec<Cell>, Vec<Cell>) = blanks.partition(|&cell| self.geometry.is_working(cell));
        let blanks = [&counted[..], &working].concat();
        // The blanks before this one are filled.
        let mut depth = 0;
        while self.answer.count < limit && !self.answer.gave_up {
            if depth == blanks.len() {
                self.answer.found(|| self.grid.clone());
                working.iter().for_each(|&cell| self.put(cell, None));
                depth = counted.len();
            } else if self.advance(blanks[depth]) {
                depth += 1;
                continue;
            }
            let Some(previous) = depth.checked_sub(1) else { return };
            depth = previous;
        }
    }

    /// Gives the cell the next digit that fits, or blanks it if there is none.
    fn advance(&mut self, cell: Cell) -> bool {
        let first = self.grid.get(cell).map_or(self.geometry.lowest(), |digit| digit + 1);
        for digit in first..=self.geometry.highest() {
            self.put(cell, Some(digit));
            if self.fits(cell) {
                self.answer.effort += 1;
                return true;
            }
        }
        self.put(cell, None);
        false
    }

    fn put(&mut self, cell: Cell, digit: Option<u8>) {
        self.grid.put(cell, digit).expect("the cell and the digit are the board's");
    }

    /// Whether the digit in this cell breaks no rule so far. Nothing fits once time has run out.
    fn fits(&mut self, cell: Cell) -> bool {
        let (index, held) = (self.geometry.index(cell).expect("the cell is the board's"), self.grid.ordinals());
        let watchers = &self.watchers[index];
        self.tests += 1 + watchers.len() * if self.rules.is_plain() { 1 } else { HEAVY_TEST };
        if self.tests >= TESTS_BETWEEN_CLOCKS {
            self.tests = 0;
            self.answer.gave_up |= self.deadline.passed();
        }
        let placement = Placement { rules: self.rules, geometry: &self.geometry, grid: &self.grid, cell };
        !self.answer.gave_up
            && self.peers[index].iter().all(|&peer| held[peer] != held[index])
            && !watchers.iter().any(|constraint| placement.breaks(constraint))
    }
}
