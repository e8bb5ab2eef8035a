//! The rows of a batch, which any thread can turn into puzzles without the GIL.

use crate::board::Board;
use crate::errors::{bad_value, in_keywords};
use crate::settings::Settings;
use ninefold::{Cell, Grid, Note, Puzzle, ReadOptions};
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyList, PyString};
use std::fmt::Display;
use std::io::Cursor;

const MOST_CELLS: usize = 25 * 25;

pub struct Rows<'a> {
    pub count: usize,
    /// The cells in each row, if the rows are those of an array of numbers.
    pub width: Option<usize>,
    /// The puzzle in a row, or why there is none.
    pub puzzle: &'a (dyn Fn(usize) -> Result<Puzzle, String> + Sync),
}

/// Lends out the rows of a contiguous 2-D array of numbers, or of a list of text, boards and exceptions.
pub fn with_rows<T>(
    source: &Bound<'_, PyAny>,
    settings: &Settings,
    work: impl FnOnce(&Rows<'_>) -> PyResult<T>,
) -> PyResult<T> {
    macro_rules! arrays {
        ($($number:ty),*) => {$(
            if let Ok(array) = source.cast::<PyArray2<$number>>() {
                return with_numbers(array, settings, work);
            }
        )*};
    }
    arrays!(u8, i8, u16, i16, u32, i32, u64, i64, f32, f64);
    let items: Vec<Item> = source.cast::<PyList>()?.iter().map(Item::new).collect();
    work(&Rows { count: items.len(), width: None, puzzle: &|row| items[row].puzzle(settings) })
}

/// The rows as JSON Lines for an audit, which takes records. A bad row gets a stand-in, and its error by row.
#[pyfunction]
pub fn rows_as_json(rows: &Bound<'_, PyAny>, settings: &Settings) -> PyResult<(String, Vec<(usize, String)>)> {
    let py = rows.py();
    with_rows(rows, settings, |rows| {
        crate::interrupt::run(py, settings, |job| {
            let (mut lines, mut errors) = (String::new(), Vec::new());
            for row in 0..rows.count {
                job.proceed()?;
                match (rows.puzzle)(row) {
                    Ok(puzzle) => lines += &puzzle.to_json(),
                    Err(why) => {
                        lines += r#"{"givens":"not a board"}"#;
                        errors.push((row, why));
                    }
                }
                lines.push('\n');
            }
            Ok((lines, errors))
        })
    })
}

trait Number: Element + Copy + Display {
    /// The value if it is whole and fits, and else one that is no digit at any size.
    fn digit(self) -> u8;
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Number for $number {
            fn digit(self) -> u8 {
                let digit = self as u8;
                if digit as Self == self { digit } else { u8::MAX }
            }
        }
    )*};
}
numbers!(i8, u16, i16, u32, i32, u64, i64, f32, f64);

impl Number for u8 {
    fn digit(self) -> u8 {
        self
    }
}

fn with_numbers<N: Number, T>(
    array: &Bound<'_, PyArray2<N>>,
    settings: &Settings,
    work: impl FnOnce(&Rows<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let (count, width) = (array.shape()[0], array.shape()[1]);
    let size = Grid::from_cells(&vec![0; width]).map_err(bad_value)?.size();
    let rules = settings.rules(size).map_err(bad_value)?;
    if !array.is_c_contiguous() {
        return Err(PyTypeError::new_err("the rows must be contiguous"));
    }
    let borrowed = array.try_readonly()?;
    let numbers = borrowed.as_slice()?;
    let puzzle = |row: usize| {
        let givens = grid(&numbers[row * width..][..width], size)?;
        Puzzle::with_rules(givens, rules.clone()).map_err(|error| error.to_string())
    };
    work(&Rows { count, width: Some(width), puzzle: &puzzle })
}

fn grid<N: Number>(numbers: &[N], size: usize) -> Result<Grid, String> {
    let mut room = [0; MOST_CELLS];
    let cells = &mut room[..numbers.len()];
    cells.iter_mut().zip(numbers).for_each(|(cell, number)| *cell = number.digit());
    Grid::from_cells(cells).map_err(|error| match cells.iter().position(|&digit| usize::from(digit) > size) {
        Some(at) => {
            let cell = Cell::new((at / size) as u8, (at % size) as u8);
            format!("{cell} holds {}, expected 1-{size} or 0 for a blank", numbers[at])
        }
        None => error.to_string(),
    })
}

enum Item {
    Text(PyBackedStr),
    Board(Py<Board>),
    Fault(String),
}

impl Item {
    fn new(item: Bound<'_, PyAny>) -> Self {
        if item.is_instance_of::<PyString>() {
            return item.extract().map_or_else(|_| Self::Fault("the text is not valid Unicode".into()), Self::Text);
        }
        item.cast::<Board>().map_or_else(|_| Self::Fault(item.to_string()), |board| Self::Board(board.clone().unbind()))
    }

    fn puzzle(&self, settings: &Settings) -> Result<Puzzle, String> {
        match self {
            Self::Text(text) => match plain(text).filter(|_| settings.is_plain()) {
                Some(puzzle) => Ok(puzzle),
                None => parse(text.to_string(), &settings.reading).map_err(in_keywords),
            },
            Self::Board(board) => match settings.overruling() {
                Some(options) => parse(board.get().0.to_json(), &options).map_err(in_keywords),
                None => Ok(board.get().0.clone()),
            },
            Self::Fault(why) => Err(why.clone()),
        }
    }
}

/// A bare 9x9 line, which is nearly every row of a large set and needs no reader.
fn plain(text: &str) -> Option<Puzzle> {
    if text.len() == 81 { text.parse().ok() } else { None }
}

/// As `str::parse`, with options: exactly one puzzle, and text that would draw a warning is an error.
fn parse(text: String, options: &ReadOptions) -> Result<Puzzle, String> {
    let mut reader = options.read("", Cursor::new(text)).map_err(|error| error.to_string())?;
    let record = reader.next().ok_or("no puzzle found")?.map_err(|error| error.to_string())?;
    let puzzle = record.into_puzzle().map_err(|invalid| invalid.to_string())?;
    if let Some(second) = reader.next() {
        let line = second.map_err(|error| error.to_string())?.line();
        return Err(format!("line {line}: a second puzzle starts here, but one was expected"));
    }
    reader.take_notes().into_iter().find(Note::is_warning).map_or(Ok(puzzle), |warning| Err(warning.to_string()))
}
