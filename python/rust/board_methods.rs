//! What Python can ask of a [`Board`]: reading one, its forms as text and as a link, and pictures of it.

use crate::board::Board;
use crate::cells;
use crate::errors::{bad_value, disagreed};
use crate::interrupt;
use crate::reading::refusal;
use crate::rows::only_record;
use crate::settings::Settings;
use ninefold::internal::{Fault, LinkFlaw, LinkOptions, Tone};
use ninefold::{Cell, Disagreement, Form, Grid, Picture, PuzzleWriter, Verdict};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

#[pymethods]
impl Board {
    /// The puzzle in a batch of one row. `unread` and `puzzle_as_read` are those of an earlier reading.
    #[new]
    #[pyo3(signature = (rows, settings, unread = Vec::new(), puzzle_as_read = None))]
    fn new(
        rows: &Bound<'_, PyAny>,
        settings: &Settings,
        unread: Vec<String>,
        puzzle_as_read: Option<String>,
    ) -> PyResult<Self> {
        let (record, reading) = only_record(rows, settings)?;
        let puzzle = record.puzzle().map_err(|invalid| refusal(Fault::Invalid(invalid), reading.as_ref()))?;
        let mut board = Self::of(puzzle, &record, reading);
        board.unread.extend(unread);
        board.puzzle_as_read = board.puzzle_as_read.or(puzzle_as_read);
        Ok(board)
    }

    fn size(&self) -> usize {
        self.puzzle.size()
    }

    /// The rows and the columns of the canvas.
    fn shape(&self) -> (usize, usize) {
        let geometry = self.puzzle.geometry();
        (geometry.rows(), geometry.columns())
    }

    fn clues(&self) -> usize {
        self.puzzle.givens().clue_count()
    }

    /// The cells that exist or the whole canvas, whichever has `width` numbers.
    fn cells(&self, width: usize) -> PyResult<Vec<u8>> {
        let (geometry, mut numbers) = (self.puzzle.geometry(), Vec::with_capacity(width));
        if geometry.digits().contains(&0) {
            return Err(bad_value(format!("an array has 0 for a blank, and this board is {geometry}; use str()")));
        }
        cells::write(self.puzzle.givens(), width, &mut numbers);
        Ok(numbers)
    }

    /// For each place on the canvas, whether it lies between the grids.
    fn gaps(&self) -> Vec<bool> {
        let geometry = self.puzzle.geometry();
        let canvas = cells::places(&geometry, geometry.rows() * geometry.columns());
        canvas.into_iter().map(|cell| geometry.index(cell).is_none()).collect()
    }

    /// The line of each group of extra cells that is part of a solution, by its name.
    fn extra(&self) -> Vec<(String, String)> {
        self.puzzle.givens().extra_answer()
    }

    fn whole_line(&self) -> String {
        cells::whole_line(self.puzzle.givens())
    }

    fn line(&self) -> String {
        self.puzzle.to_string()
    }

    fn json(&self) -> String {
        self.puzzle.to_json()
    }

    /// The JSON form with what is unread, so that no reader takes it for the whole puzzle.
    fn whole_json(&self) -> String {
        if self.unread.is_empty() { self.json() } else { self.record().statement_of(&self.puzzle) }
    }

    /// The same rules with other givens.
    fn with_cells(&self, cells: &[u8]) -> PyResult<Self> {
        Self::filled(&Grid::from_cells(cells).map_err(bad_value)?, &self.puzzle)
    }

    fn statement(&self) -> String {
        self.puzzle.statement()
    }

    /// A link to play. A puzzle that is not unique gets none.
    fn sudokupad(
        &self,
        py: Python<'_>,
        title: Option<String>,
        author: Option<String>,
        settings: &Settings,
    ) -> PyResult<String> {
        let failed = |error: std::io::Error| error.downcast::<Disagreement>().map_or_else(bad_value, disagreed);
        interrupt::run(py, settings, |call| {
            let links = LinkOptions { title, author, verifier: call.verifier.clone() };
            let mut writer = PuzzleWriter::new(Vec::new(), Form::SudokuPad).links(links);
            writer.write_from(&self.puzzle, &self.record()).map_err(failed)?;
            match writer.flaw() {
                Some(LinkFlaw::NotUnique { verdict: Verdict::Undecided(limit), .. }) => {
                    Err(PyTimeoutError::new_err(format!("a link needs the verified solution, but {limit}")))
                }
                Some(LinkFlaw::NotUnique { verdict, .. }) => {
                    Err(bad_value(format!("a link needs a unique puzzle, and this one is {}", verdict.name())))
                }
                Some(LinkFlaw::WrongSolution) | None => {
                    Ok(String::from_utf8_lossy(writer.finish()?.trim_ascii_end()).into_owned())
                }
            }
        })
    }

    fn rules(&self) -> Vec<String> {
        self.puzzle.rules().summary()
    }

    /// The puzzle, with the digits of the line `filled` and with cells marked as worth a look or as wrong.
    #[pyo3(signature = (filled = None, focus = Vec::new(), wrong = Vec::new()))]
    fn svg(&self, filled: Option<&str>, focus: Vec<String>, wrong: Vec<String>) -> PyResult<String> {
        let filled =
            filled.map(|line| Grid::from_line(&self.puzzle.geometry(), line)).transpose().map_err(bad_value)?;
        let picture = filled.iter().fold(Picture::new(&self.puzzle).unread(&self.unread), Picture::filled);
        Ok(picture.mark(named(&focus)?, Tone::Focus).mark(named(&wrong)?, Tone::Wrong).svg())
    }

    fn text(&self) -> String {
        Picture::new(&self.puzzle).text(false)
    }
}

fn named(names: &[String]) -> PyResult<Vec<Cell>> {
    names.iter().map(|name| name.parse().map_err(bad_value)).collect()
}
