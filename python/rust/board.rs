//! One puzzle, and pictures of it.

use crate::cli::shared::rules::statement;
use crate::errors::bad_value;
use crate::rows::with_rows;
use crate::settings::Settings;
use ninefold::{Cell, Grid, Picture, Puzzle, Tone};
use pyo3::prelude::*;

#[pyclass(frozen, eq, hash, module = "ninefold._native")]
#[derive(PartialEq, Hash)]
pub struct Board(pub Puzzle);

#[pymethods]
impl Board {
    /// The puzzle in a batch of one row.
    #[new]
    fn new(rows: &Bound<'_, PyAny>, settings: &Settings) -> PyResult<Self> {
        with_rows(rows, settings, |rows| match rows.count {
            1 => (rows.puzzle)(0).map(Self).map_err(bad_value),
            count => Err(bad_value(format!("{count} puzzles, expected one"))),
        })
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn cells(&self) -> &[u8] {
        self.0.givens().cells()
    }

    fn line(&self) -> String {
        self.0.to_string()
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn statement(&self) -> String {
        statement(&self.0)
    }

    /// The puzzle, with the digits of `filled` and with cells marked as worth a look or as wrong.
    #[pyo3(signature = (filled = None, focus = Vec::new(), wrong = Vec::new()))]
    fn svg(&self, filled: Option<&[u8]>, focus: Vec<String>, wrong: Vec<String>) -> PyResult<String> {
        let filled = filled.map(Grid::from_cells).transpose().map_err(bad_value)?;
        let picture = filled.iter().fold(Picture::new(&self.0), Picture::filled);
        Ok(picture.mark(named(&focus)?, Tone::Focus).mark(named(&wrong)?, Tone::Wrong).svg())
    }

    fn text(&self) -> String {
        Picture::new(&self.0).text(false)
    }
}

/// The same rules with the grid as givens, which is how a solution goes to Python.
pub fn board_of(grid: &Grid, puzzle: &Puzzle) -> PyResult<Board> {
    Puzzle::with_rules(grid.clone(), puzzle.rules().clone()).map(Board).map_err(bad_value)
}

pub fn names<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> Vec<String> {
    cells.into_iter().map(Cell::to_string).collect()
}

fn named(names: &[String]) -> PyResult<Vec<Cell>> {
    names.iter().map(|name| name.parse().map_err(bad_value)).collect()
}
