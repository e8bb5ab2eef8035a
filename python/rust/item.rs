//! One row of a list: `Item` of `_shapes.py`.

use crate::board::Board;
use crate::errors::KEYWORDS;
use crate::reading::Reading;
use crate::settings::Settings;
use ninefold::{Grid, Puzzle, ReadError, Record};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyString, PyTuple};
use std::io::Cursor;
use std::path::PathBuf;

/// A record that knows more than its JSON form says: the puzzle that is withheld for something unread, its page and
/// that of its answer, or a player's digits.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Original(pub Record);

#[pymethods]
impl Original {
    fn fields(&self) -> Vec<(String, String)> {
        self.0.fields()
    }
}

pub enum Item {
    Text(PyBackedStr),
    Cells(Box<Grid>),
    Board(Py<Board>),
    Known(Box<Known>),
    Document(Document),
    Fault(String),
}

/// A file that stands for its one puzzle: `Document` of `_items.py`.
#[derive(FromPyObject)]
pub enum Document {
    Bytes { content: PyBackedBytes },
    Path { content: PathBuf },
}

/// A record that was read before: `Known` of `_shapes.py`.
#[derive(FromPyObject)]
pub struct Known {
    /// The record in our JSON form, unless it has an error.
    json: Option<PyBackedStr>,
    error: Option<String>,
    original: Option<Py<Original>>,
    id: Option<String>,
    place: (String, u64),
    unread: Vec<String>,
    reading: Option<Reading>,
}

impl Item {
    pub fn new(item: Bound<'_, PyAny>) -> Self {
        let not_unicode = |_| Self::Fault("the text is not valid Unicode".into());
        if item.is_instance_of::<PyString>() {
            item.extract().map_or_else(not_unicode, Self::Text)
        } else if item.is_instance_of::<PyTuple>() {
            item.extract().map(Box::new).map_or_else(not_unicode, Self::Known)
        } else if let Ok(cells) = item.cast::<PyBytes>() {
            Grid::from_cells(cells.as_bytes())
                .map(Box::new)
                .map_or_else(|why| Self::Fault(why.to_string()), Self::Cells)
        } else if let Ok(board) = item.cast::<Board>() {
            Self::Board(board.clone().unbind())
        } else {
            item.extract().map_or_else(|_| Self::Fault(item.to_string()), Self::Document)
        }
    }

    pub fn record(&self, settings: &Settings) -> Record {
        match self {
            Self::Text(text) => match plain(text).filter(|_| settings.is_plain) {
                Some(puzzle) => Record::new(Ok(puzzle)),
                None => or_invalid(settings.reading.parse(text)),
            },
            Self::Cells(givens) => {
                Record::new(settings.rules(givens.size()).and_then(|rules| settings.puzzle(*givens.clone(), &rules)))
            }
            Self::Board(board) if settings.overrules() => {
                let board = board.get();
                or_invalid(settings.overruling.parse(&board.puzzle.to_json())).described(None, board.unread.clone())
            }
            Self::Board(board) => board.get().record(),
            Self::Known(known) => known.record(settings),
            Self::Document(document) => document.record(settings).unwrap_or_else(|why| Record::new(Err(why))),
            Self::Fault(why) => Record::new(Err(why.clone())),
        }
    }

    /// What it was read as earlier, if it is from a picture.
    pub fn reading(&self) -> Option<Reading> {
        match self {
            Self::Board(board) => board.get().puzzle_as_read.clone().map(|digits| Reading(digits, Vec::new())),
            Self::Known(known) => known.reading.clone(),
            _ => None,
        }
    }

    /// Whether its record comes with a source and a line.
    pub fn has_place(&self) -> bool {
        matches!(self, Self::Known(_))
    }
}

impl Known {
    fn record(&self, settings: &Settings) -> Record {
        let record = match (&self.json, &self.original) {
            // Under further rules it is another puzzle.
            (_, Some(original)) if !settings.overrules() => return original.get().0.clone(),
            (Some(json), _) => or_invalid(settings.restating.parse(json)),
            (None, _) => Record::new(Err(self.error.clone().unwrap_or_default())),
        };
        record.described(self.id.clone(), self.unread.clone()).placed(&self.place.0, self.place.1)
    }
}

impl Document {
    fn record(&self, settings: &Settings) -> Result<Record, String> {
        let reader = match self {
            Self::Bytes { content } => settings.decoding.read("", Cursor::new(content.to_vec())),
            Self::Path { content } => settings.decoding.open(content),
        };
        let first_two = reader.and_then(|reader| reader.take(2).collect::<Result<Vec<_>, _>>());
        let records = first_two.map_err(|error| KEYWORDS.error(&error))?;
        let several = "the file holds several puzzles, expected one (ninefold.read gives them all)";
        <[Record; 1]>::try_from(records).map(|[record]| record).map_err(|_| several.into())
    }
}

/// A bare 9x9 line, which is nearly every row of a large set and needs no reader.
fn plain(text: &str) -> Option<Puzzle> {
    // Other text of that length may hold more than a puzzle, such as an id or a player's digits.
    let is_cell = |byte: u8| byte.is_ascii_digit() || matches!(byte, b'.' | b'-' | b'_' | b'*');
    if text.len() == 81 && text.bytes().all(is_cell) { text.parse().ok() } else { None }
}

/// One row that cannot be read must not hide the others.
fn or_invalid(read: Result<Record, ReadError>) -> Record {
    read.unwrap_or_else(|error| Record::new(Err(KEYWORDS.error(&error))))
}
