//! One row of a list: `Item` of `_shapes.py`.

use crate::board::Board;
use crate::errors::KEYWORDS;
use crate::settings::Settings;
use ninefold::{Grid, Puzzle, ReadError, Record};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyString, PyTuple};

/// A record that is invalid only for something unread. It knows its puzzle, so a job can say what that gives.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Withheld(pub Record);

pub enum Item {
    Text(PyBackedStr),
    Cells(Box<Grid>),
    Board(Py<Board>),
    Known(Box<Known>),
    Fault(String),
}

/// A record that was read before: `Known` of `_shapes.py`.
#[derive(FromPyObject)]
pub struct Known {
    /// The record in our JSON form, unless it has an error.
    json: Option<PyBackedStr>,
    error: Option<String>,
    withheld: Option<Py<Withheld>>,
    id: Option<String>,
    place: (String, u64),
    unread: Vec<String>,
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
            Self::Fault(item.to_string())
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
            Self::Fault(why) => Record::new(Err(why.clone())),
        }
    }

    /// Whether its record comes with a source and a line.
    pub fn has_place(&self) -> bool {
        matches!(self, Self::Known(_))
    }
}

impl Known {
    fn record(&self, settings: &Settings) -> Record {
        let record = match (&self.json, &self.withheld) {
            (Some(json), _) => or_invalid(settings.restating.parse(json)),
            // Under further rules, its verdict as read would be that of another puzzle.
            (None, Some(withheld)) if !settings.overrules() => return withheld.get().0.clone(),
            (None, _) => Record::new(Err(self.error.clone().unwrap_or_default())),
        };
        record.described(self.id.clone(), self.unread.clone()).placed(&self.place.0, self.place.1)
    }
}

/// A bare 9x9 line, which is nearly every row of a large set and needs no reader.
fn plain(text: &str) -> Option<Puzzle> {
    if text.len() == 81 { text.parse().ok() } else { None }
}

/// One row that cannot be read must not hide the others.
fn or_invalid(read: Result<Record, ReadError>) -> Record {
    read.unwrap_or_else(|error| Record::new(Err(KEYWORDS.error(&error))))
}
