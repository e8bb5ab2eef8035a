//! One puzzle, as Python holds it.

use crate::errors::bad_value;
use crate::reading::Reading;
use ninefold::{Cell, Grid, Puzzle, Record};
use pyo3::prelude::*;
use std::hash::{Hash, Hasher};

#[pyclass(frozen, eq, hash, module = "ninefold._native")]
pub struct Board {
    pub puzzle: Puzzle,
    /// What stood beside the puzzle and was left out. It goes with every verdict, but makes no other puzzle of it.
    #[pyo3(get)]
    pub unread: Vec<String>,
    /// If it is from a picture, the digits that were read there.
    #[pyo3(get)]
    pub puzzle_as_read: Option<String>,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.puzzle == other.puzzle
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.puzzle.hash(state);
    }
}

impl Board {
    /// A puzzle of no record.
    pub fn bare(puzzle: Puzzle) -> Self {
        Self { puzzle, unread: Vec::new(), puzzle_as_read: None }
    }

    /// A puzzle that was read from the record, or made from the record's.
    pub fn of(puzzle: &Puzzle, record: &Record, reading: Option<Reading>) -> Self {
        let puzzle_as_read = reading.map(|reading| reading.0);
        Self { puzzle: puzzle.clone(), unread: record.unread().to_vec(), puzzle_as_read }
    }

    /// The same rules with the grid as givens, which is how a solution goes to Python.
    pub fn filled(grid: &Grid, puzzle: &Puzzle) -> PyResult<Self> {
        Puzzle::with_rules(grid.clone(), puzzle.rules().clone()).map(Self::bare).map_err(bad_value)
    }

    pub fn record(&self) -> Record {
        let record = Record::new(Ok(self.puzzle.clone()));
        if self.unread.is_empty() { record } else { record.described(None, self.unread.clone()) }
    }
}

pub fn names<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Vec<String> {
    cells.into_iter().map(Cell::to_string).collect()
}
