//! A piece of a clue that is small enough to try every way of filling it.

use crate::check::constraint::obeys;
use crate::puzzle::{Cell, Constraint, Grid, MAX_SIZE, Rules};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

pub(super) struct Part {
    test: Test,
    /// The cells that decide whether it is obeyed, as indices, each once.
    pub cells: Vec<usize>,
}

enum Test {
    Constraint(Constraint),
    Pair([usize; 2], PairTable),
}

impl Part {
    pub fn of(constraint: Constraint, size: usize) -> Self {
        let cells = if looks_further(&constraint) {
            (0..size * size).collect()
        } else {
            constraint.cells().into_iter().map(|cell| cell.index(size)).unique().collect()
        };
        Self { test: Test::Constraint(constraint), cells }
    }

    /// For a grid in which its cells are filled.
    pub fn is_obeyed(&self, rules: &Rules, grid: &Grid) -> bool {
        match &self.test {
            Test::Constraint(constraint) => obeys(constraint, rules, grid),
            Test::Pair(cells, table) => table.allows(cells.map(|cell| grid.cells()[cell])),
        }
    }

    /// Whether a part-filled grid fills it wrongly.
    pub fn is_broken(&self, rules: &Rules, grid: &Grid) -> bool {
        self.cells.iter().all(|&cell| grid.cells()[cell] != 0) && !self.is_obeyed(rules, grid)
    }
}

/// Whether cells that it does not name have a say in it.
fn looks_further(constraint: &Constraint) -> bool {
    use Constraint::*;
    match constraint {
        Or { of } | And { of } => of.iter().any(looks_further),
        Minimum { .. } | Maximum { .. } | ColumnIndex { .. } | RowIndex { .. } | BoxIndex { .. } | FullRank { .. } => {
            true
        }
        _ => constraint.cells().is_empty(),
    }
}

/// For each digit, a mask of those that may go with it. One rule may hold for hundreds of pairs, which share its table.
#[derive(Clone)]
pub(super) struct PairTable(Arc<[u32; MAX_SIZE + 1]>);

impl PairTable {
    pub fn listing(allowed: &[[u8; 2]]) -> Self {
        let mut masks = [0; MAX_SIZE + 1];
        allowed.iter().for_each(|&[a, b]| masks[usize::from(a)] |= 1 << b);
        Self(Arc::new(masks))
    }

    pub fn of(size: usize, allows: impl Fn(u8, u8) -> bool) -> Self {
        let pairs = iproduct!(1..=size as u8, 1..=size as u8).filter(|&(a, b)| allows(a, b));
        Self::listing(&Vec::from_iter(pairs.map(<[u8; 2]>::from)))
    }

    /// The digits that would break this mark on an edge.
    pub fn breaking(mark: impl Fn([Cell; 2]) -> Constraint, rules: &Rules) -> Self {
        let (size, mark) = (rules.size(), mark([Cell::new(0, 0), Cell::new(0, 1)]));
        Self::of(size, |a, b| {
            let mut cells = vec![0; size * size];
            cells[..2].copy_from_slice(&[a, b]);
            Grid::from_cells(&cells).is_ok_and(|grid| !obeys(&mark, rules, &grid))
        })
    }

    pub fn on(&self, pair: [Cell; 2], size: usize) -> Part {
        let pair = pair.map(|cell| cell.index(size));
        Part { test: Test::Pair(pair, self.clone()), cells: pair.into_iter().dedup().collect() }
    }

    fn allows(&self, [a, b]: [u8; 2]) -> bool {
        self.0[usize::from(a)] >> b & 1 != 0
    }
}
