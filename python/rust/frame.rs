//! A table in memory, which the library reads as it would the rows of a Parquet file.

use crate::errors::{bad_value, unreadable};
use ninefold::{ReadError, ReadOptions, Record};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

pub type Records = Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>;

/// `Frame` of `_frames.py`.
#[derive(FromPyObject)]
pub struct Frame {
    names: Vec<String>,
    #[pyo3(from_py_with = columns)]
    columns: Vec<Column>,
    /// How many of the first rows are there only to give the columns their roles.
    lead: usize,
}

/// Texts end to end, since a table with a column for each cell has very many short ones.
struct Column {
    text: String,
    /// Where each starts, and where the last ends.
    bounds: Vec<usize>,
}

fn columns(lists: &Bound<'_, PyAny>) -> PyResult<Vec<Column>> {
    let column = |list: Bound<'_, PyAny>| {
        let (mut text, mut bounds) = (String::new(), vec![0]);
        for value in list.cast::<PyList>()? {
            text.push_str(&value.cast::<PyString>()?.to_string_lossy());
            bounds.push(text.len());
        }
        Ok(Column { text, bounds })
    };
    lists.cast::<PyList>()?.iter().map(column).collect()
}

impl Frame {
    /// A record for each row after the lead, the first of them on `first_line`.
    pub fn records(self, name: &str, first_line: u64, options: &ReadOptions) -> PyResult<Records> {
        let Self { names, columns, lead } = self;
        let height = columns.iter().map(|column| column.bounds.len() - 1).min().unwrap_or(0);
        let row = move |at: usize| columns.iter().map(|it| it.text[it.bounds[at]..it.bounds[at + 1]].into()).collect();
        let mut reader = options.read_rows(name, names, Box::new((0..height).map(row))).map_err(unreadable)?;
        let first = reader.next().transpose().map_err(unreadable)?;
        // What is not found to be a table is searched as text, and its records would not line up with the rows.
        if first.as_ref().is_none_or(|record| record.columns().is_empty()) {
            return Err(bad_value(format!("{name}: no column of the table holds puzzles; choose one with column=")));
        }
        let records = first.map(Ok).into_iter().chain(reader).skip(lead);
        let name = name.to_owned();
        let placed = move |(line, record): (u64, Result<Record, ReadError>)| {
            record.map(|record| if record.line() == line { record } else { record.placed(&name, line) })
        };
        Ok(Box::new((first_line..).zip(records).map(placed)))
    }
}

/// The cells of each row of a table that has a column for each.
#[pyfunction]
pub fn cells_of(frame: Frame) -> PyResult<Vec<Vec<u8>>> {
    let cells = |record: Result<Record, ReadError>| {
        Ok(record.map_err(unreadable)?.puzzle().map_err(bad_value)?.givens().cells().to_vec())
    };
    frame.records("<puzzles>", 1, &ReadOptions::new())?.map(cells).collect()
}
